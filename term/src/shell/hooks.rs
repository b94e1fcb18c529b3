//! Loads our hooks into bash and zsh without touching the user's files.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use portable_pty::CommandBuilder;
use tempfile::TempDir;

/// Asks the hooks to empty the line editor and keep what it held.
pub const SET_LINE_ASIDE: &[u8] = b"\x1b[9001~";
/// Asks the hooks to put that text back.
pub(super) const RESTORE_LINE: &[u8] = b"\x1b[9002~";

const BASH: &str = include_str!("../../../assets/shell/pillion.bash");
const ZSH: &str = include_str!("../../../assets/shell/pillion.zsh");

/// A script in an owner-only folder. The nonce is in the script, where no child inherits it.
pub(crate) struct Hooks {
    pub nonce: String,
    pub folder: TempDir,
}

impl Hooks {
    /// Changes a command to load the hooks, if it starts a known shell in the usual way.
    pub fn inject(command: &mut CommandBuilder) -> io::Result<Option<Self>> {
        let Some((program, arguments)) = command.get_argv().split_first() else { return Ok(None) };
        let is_login = |argument: &OsString| argument == "-l" || argument == "--login";
        if !arguments.iter().all(|argument| argument == "-i" || is_login(argument)) {
            return Ok(None);
        }
        let login = arguments.iter().any(is_login);
        match Path::new(program).file_stem().and_then(|name| name.to_str()) {
            Some("bash") => {
                // A login bash ignores `--rcfile`, so the script reads the profile itself.
                let script = BASH.replace("@LOGIN@", if login { "yes" } else { "no" });
                let hooks = Self::write("bashrc", &script)?;
                command.get_argv_mut().truncate(1);
                command.arg("--rcfile");
                command.arg(hooks.folder.path().join("bashrc"));
                Ok(Some(hooks))
            }
            Some("zsh") => {
                let hooks = Self::write(".zshenv", ZSH)?;
                if let Some(original) = command.get_env("ZDOTDIR").map(OsString::from) {
                    command.env("PILLION_ZDOTDIR", original);
                }
                command.env("ZDOTDIR", hooks.folder.path());
                Ok(Some(hooks))
            }
            _ => Ok(None),
        }
    }

    fn write(name: &str, script: &str) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        let nonce = format!("{:032x}", u128::from_ne_bytes(random));
        let folder = crate::platform::private_folder()?;
        fs::write(folder.path().join(name), script.replace("@NONCE@", &nonce))?;
        Ok(Self { nonce, folder })
    }
}
