//! What to start in a terminal, and in which surroundings.

use std::ffi::OsString;
use std::path::PathBuf;

use portable_pty::CommandBuilder;

use crate::color::Palette;
use crate::platform;
use crate::settings::ScrollbackSettings;
use crate::size::Size;

/// These describe the terminal that Pillion was started from, not this one.
const STALE_VARIABLES: [&str; 14] = [
    "ALACRITTY_SOCKET",
    "ALACRITTY_WINDOW_ID",
    "COLUMNS",
    "DESKTOP_STARTUP_ID",
    "ITERM_SESSION_ID",
    "KITTY_PID",
    "KITTY_WINDOW_ID",
    "LINES",
    "TMUX",
    "TMUX_PANE",
    "VTE_VERSION",
    "WEZTERM_PANE",
    "WINDOWID",
    "XDG_ACTIVATION_TOKEN",
];

pub struct Launch {
    /// The program, then its arguments.
    pub command: Vec<OsString>,
    pub folder: PathBuf,
    /// Set on top of this process's own environment.
    pub environment: Vec<(OsString, OsString)>,
    pub size: Size,
    pub scrollback: ScrollbackSettings,
    pub palette: Palette,
}

#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    #[error("cannot start in {}: it is not a folder", .0.display())]
    NoFolder(PathBuf),
    #[error("cannot start {program:?}: {reason}")]
    Program { program: OsString, reason: String },
    #[error("cannot open a pseudo-terminal: {0}")]
    Pty(String),
}

impl Launch {
    pub(super) fn builder(&self) -> Result<CommandBuilder, LaunchError> {
        // portable-pty would silently start in the home folder instead.
        if !self.folder.is_dir() {
            return Err(LaunchError::NoFolder(self.folder.clone()));
        }
        let mut command = CommandBuilder::from_argv(self.command.clone());
        command.cwd(&self.folder);
        STALE_VARIABLES.iter().for_each(|name| command.env_remove(name));
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env("TERM_PROGRAM", "pillion");
        command.env("TERM_PROGRAM_VERSION", env!("CARGO_PKG_VERSION"));
        self.environment.iter().for_each(|(name, value)| command.env(name, value));
        let is_set = |name| command.get_env(name).is_some_and(|value| !value.is_empty());
        if let Some(locale) = platform::default_locale()
            && !["LANG", "LC_ALL", "LC_CTYPE"].into_iter().any(is_set)
        {
            command.env("LANG", locale);
        }
        Ok(command)
    }
}
