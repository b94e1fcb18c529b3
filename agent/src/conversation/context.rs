//! What a question carries from the terminal, so that the user need paste nothing.

use pillion_term::{Command, Phase};

use super::Chip;
use crate::redact::{Json, Redacted};
use crate::tools::{Toolbox, command_report, screen_text, surroundings};

const MAX_COMMANDS: usize = 3;
const LATEST_OUTPUT_BYTES: usize = 12 << 10;
const EARLIER_OUTPUT_BYTES: usize = 2 << 10;

/// Describes the terminal, with one command, or else the latest ones that the model has not seen.
pub(super) fn gather(toolbox: &Toolbox, about: Option<u64>) -> (Redacted, Vec<Chip>) {
    let (commands, records_tell_all) = toolbox.pane.read(|terminal| {
        let shell = terminal.shell();
        let latest = shell.commands().iter().rev().take(MAX_COMMANDS).rev();
        let commands: Vec<Command> = match about {
            Some(id) => {
                shell.commands().iter().filter(|command| command.id == id).cloned().collect()
            }
            None => latest
                .filter(|command| !toolbox.reported.lock().contains(&command.id))
                .cloned()
                .collect(),
        };
        let at_prompt = shell.is_hooked() && shell.phase() == Phase::Prompt;
        (commands, at_prompt && !shell.commands().is_empty())
    });
    let reports = commands.iter().enumerate().map(|(index, command)| {
        let bytes =
            if index + 1 == commands.len() { LATEST_OUTPUT_BYTES } else { EARLIER_OUTPUT_BYTES };
        Json::object(command_report(toolbox, command, bytes))
    });
    let seen = [
        ("commands", Json::array(reports)),
        ("screen", (!records_tell_all).then(|| screen_text(toolbox)).into()),
    ];
    let context = Json::object(surroundings(toolbox).into_iter().chain(seen));

    let chip =
        |command: Command| Chip::Command { text: command.text, exit_code: command.exit_code };
    let chips = commands.into_iter().map(chip).chain((!records_tell_all).then_some(Chip::Screen));
    (Json::object([("terminal_context", context)]).into(), chips.collect())
}
