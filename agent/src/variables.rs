//! The environment as the user knows it.

use std::time::Duration;

/// An rc file may hang, or wait for an answer.
const LOGIN_SHELL_TIMEOUT: Duration = Duration::from_secs(5);

/// Names and values. Where a name stands twice, the first counts.
#[derive(Clone, Default)]
pub struct Variables(pub Vec<(String, String)>);

impl Variables {
    /// This process's own, then the login shell's: started from a dock, we have none of the keys
    /// that the user's rc files export. It blocks while the shell starts.
    pub fn gather() -> Self {
        Self([Self::own().0, pillion_term::login_variables(LOGIN_SHELL_TIMEOUT)].concat())
    }

    pub fn own() -> Self {
        let text = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
        Self(std::env::vars_os().map(|(name, value)| (text(name), text(value))).collect())
    }

    /// Fills in `$VAR`, `${VAR}`, `${VAR:-default}` and `$$`.
    pub(crate) fn expand(&self, text: &str) -> Result<String, String> {
        let lookup = |wanted: &str| {
            self.0.iter().find(|(name, _)| name == wanted).map(|(_, value)| Some(value)).ok_or(())
        };
        let expanded = shellexpand::env_with_context(text, lookup);
        expanded
            .map(String::from)
            .map_err(|error| format!("the variable {} is not set", error.var_name))
    }
}
