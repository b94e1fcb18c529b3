//! Refuses, before anyone is asked, a command that could not arrive as it is shown.

use pillion_term::input::Paste;

use crate::redact::PLACEHOLDER;

const MAX_COMMAND_BYTES: usize = 16 << 10;

/// Text that a shell will take exactly as it stands.
#[derive(Debug)]
pub struct CommandLine(pub(super) Paste);

impl CommandLine {
    /// The error is for the model.
    pub fn new(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        let paste = Paste::new(text);
        match () {
            _ if text.is_empty() => Err("The command is empty."),
            _ if text.len() > MAX_COMMAND_BYTES => Err("The command is longer than 16 KiB."),
            _ if paste.text() != text => Err("The command holds control characters."),
            _ if text.contains(PLACEHOLDER) => Err(
                "The command holds a placeholder for a secret. Refer to a variable or a file instead.",
            ),
            _ if expands_history(text) => Err(
                "The shell would expand the `!` or `^` from its history. Put it in single quotes.",
            ),
            _ => Ok(Self(paste)),
        }
    }

    pub fn text(&self) -> &str {
        self.0.text()
    }
}

/// Quotes are followed within a line only, so that an apostrophe in a heredoc hides nothing.
fn expands_history(text: &str) -> bool {
    text.lines().any(|line| {
        let (mut quote, mut characters) = (None, line.char_indices());
        while let Some((at, character)) = characters.next() {
            match (character, quote) {
                ('\'' | '"', None) => quote = Some(character),
                _ if quote == Some(character) => quote = None,
                (_, Some('\'')) => {}
                ('\\', _) => _ = characters.next(),
                ('^', _) if at == 0 => return true,
                ('!', _) => {
                    let (before, after) = (&line[..at], &line[at + 1..]);
                    let harmless = after.is_empty() || after.starts_with([' ', '\t', '=']);
                    if !harmless && !before.ends_with('$') && !before.ends_with("${") {
                        return true;
                    }
                }
                _ => {}
            }
        }
        false
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_arrives_unchanged_passes() {
        for text in [
            "ls\n",
            "echo 'hi!there'",
            "[ ! -f a ] && [ a != b ]",
            "kill $!; echo ${!x}",
            "a\tb\nc",
        ] {
            assert_eq!(
                CommandLine::new(text).map(|line| line.text().to_owned()),
                Ok(text.trim().into())
            );
        }
        let long = "x".repeat(MAX_COMMAND_BYTES + 1);
        let placeholder = "login [REDACTED:secret-1]";
        for text in [
            " ",
            "a\x1b[201~b",
            "a\rb",
            "sudo !!",
            "echo \"it's !x\"",
            "# it's\n!ls",
            "^a^b",
            placeholder,
            &long,
        ] {
            assert!(CommandLine::new(text).is_err(), "{text:?}");
        }
    }
}
