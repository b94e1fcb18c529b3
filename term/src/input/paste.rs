//! The one way in for text that the user did not type: pastes, drops and the agent's commands.

use super::InputModes;

/// Text without any control but tab and newline, so it cannot end a paste or act as a key.
#[derive(Clone, Debug, PartialEq)]
pub struct Paste(String);

impl Paste {
    pub fn new(text: &str) -> Self {
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        text.retain(|character| !character.is_control() || matches!(character, '\t' | '\n'));
        Self(text)
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Whether the program would take a line of it as entered.
    pub fn would_run(&self, modes: &InputModes) -> bool {
        !modes.bracketed_paste && self.0.contains('\n')
    }

    pub fn encode(&self, modes: &InputModes) -> Vec<u8> {
        if modes.bracketed_paste {
            format!("\x1b[200~{}\x1b[201~", self.0).into_bytes()
        } else {
            self.0.replace('\n', "\r").into_bytes()
        }
    }
}

/// A path as one word, for POSIX shells and fish alike.
pub fn quote_path(path: &str) -> String {
    if path.chars().all(|c| c.is_alphanumeric() || "/._-+,:@".contains(c)) {
        return path.to_owned();
    }
    // Within single quotes fish reads a backslash as an escape, so those stand outside too.
    format!("'{}'", path.replace('\\', "\0").replace('\'', r"'\''").replace('\0', r"'\\'"))
}
