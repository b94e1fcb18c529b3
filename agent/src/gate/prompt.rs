//! What would become of a command that was typed into a pane just now.

use pillion_term::Phase;

use super::{CommandLine, Pane};

/// Shells, and the programs through which people reach one.
const CARRIERS: [&str; 26] = [
    "ash",
    "bash",
    "cmd",
    "csh",
    "dash",
    "docker",
    "elvish",
    "fish",
    "ksh",
    "kubectl",
    "mksh",
    "mosh-client",
    "nu",
    "podman",
    "powershell",
    "pwsh",
    "screen",
    "sh",
    "ssh",
    "su",
    "sudo",
    "tcsh",
    "tmux",
    "xonsh",
    "zellij",
    "zsh",
];

/// A terminal in line mode drops the rest of a longer line. The limit is 1,024 on macOS.
const MAX_UNBRACKETED_BYTES: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Prompt {
    /// Our hooks say that the shell waits for a command.
    Confirmed,
    /// It may be a prompt. This is the line that the cursor is on.
    Unconfirmed { line: String },
    /// Nothing can be approved until this has passed.
    Blocked(String),
}

impl Prompt {
    pub(super) fn of(pane: &Pane, command: &CommandLine) -> Self {
        let foreground = pane.foreground();
        let name = foreground.name.as_deref().unwrap_or(pane.program());
        let (hooked, phase, modes, line) = pane.read(|terminal| {
            let (shell, view) = (terminal.shell(), terminal.view());
            let line = view.text(view.logical_line(terminal.cursor_position()));
            (shell.is_hooked(), shell.phase(), terminal.input_modes(), line)
        });
        let is_carrier = CARRIERS.contains(&name);
        // A shell that was `exec`ed over ours has no hooks, but its line editor shows itself.
        let is_own_work = hooked && foreground.is_first_program && !modes.bracketed_paste;
        let blocked = |reason: &str| Self::Blocked(reason.to_owned());
        let is_simple =
            command.text().len() <= MAX_UNBRACKETED_BYTES && !command.text().contains(['\n', '\t']);
        let prompt = match phase {
            _ if foreground.reads_password => blocked("A program is asking for a password."),
            Phase::Prompt if hooked => Self::Confirmed,
            Phase::BeforePrompt if hooked => blocked("Waiting for the prompt."),
            Phase::Continuation => {
                blocked("The shell waits for the rest of a command. Finish it, or press Ctrl+C.")
            }
            _ if !is_carrier || is_own_work => {
                Self::Blocked(format!("Waiting for {name} to finish."))
            }
            _ if pane.session.line_typed() => {
                blocked("Finish the line that you typed, or clear it with Ctrl+C.")
            }
            _ => Self::Unconfirmed { line },
        };
        match prompt {
            Self::Confirmed | Self::Unconfirmed { .. } if !is_simple && !modes.bracketed_paste => {
                blocked(
                    "This prompt cannot take a long command, a tab or several lines in one piece.",
                )
            }
            _ => prompt,
        }
    }
}
