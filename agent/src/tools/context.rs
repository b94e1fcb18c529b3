//! `get_terminal_context`, and the descriptions of a pane and a command that others share.

use pillion_term::{Command, Phase};
use serde_json::json;

use super::{Finished, Outcome, Tool, Toolbox};
use crate::redact::Json;

const MAX_COMMAND_BYTES: usize = 2 << 10;

pub(super) const TOOL: Tool = Tool {
    name: "get_terminal_context",
    description: "Tell the terminal's folder, shell, system, size, foreground program and modes.",
    schema: || json!({"type": "object", "properties": {}}),
    title: "Checked the folder and shell",
    run: |toolbox, _| Box::pin(async move { Ok(describe(toolbox)) }),
};

fn describe(toolbox: &Toolbox) -> Finished {
    let details = toolbox.pane.read(|terminal| {
        [
            ("columns", Json::number(terminal.size().columns())),
            ("rows", Json::number(terminal.size().rows())),
            ("alternate_screen", terminal.is_alternate_screen().into()),
            ("bracketed_paste", terminal.input_modes().bracketed_paste.into()),
            ("exit_codes_reported", terminal.shell().is_hooked().into()),
        ]
    });
    let result = Json::object(surroundings(toolbox).into_iter().chain(details));
    Finished { result, outcome: Outcome::Done }
}

/// Where a command would run.
pub(crate) fn surroundings(toolbox: &Toolbox) -> [(&'static str, Json); 5] {
    let pane = &toolbox.pane;
    let at_prompt = pane.read(|terminal| {
        terminal.shell().is_hooked().then(|| terminal.shell().phase() == Phase::Prompt)
    });
    [
        ("cwd", pane.folder().map(|folder| toolbox.text(&folder.to_string_lossy())).into()),
        ("shell", toolbox.text(pane.program())),
        ("os", std::env::consts::OS.into()),
        ("foreground_program", pane.foreground().name.map(|name| toolbox.text(&name)).into()),
        ("at_prompt", at_prompt.into()),
    ]
}

/// A command with its folder, output and exit code.
pub(crate) fn command_report(
    toolbox: &Toolbox,
    command: &Command,
    max_bytes: usize,
) -> Vec<(&'static str, Json)> {
    let output = toolbox.pane.read(|terminal| terminal.output(command));
    toolbox.reported.lock().extend(command.duration.map(|_| command.id));
    vec![
        ("command", toolbox.redactor.redact(&command.text).clipped(MAX_COMMAND_BYTES).into()),
        ("ran_in", command.folder.as_ref().map(|folder| toolbox.text(&folder.path)).into()),
        ("exit_code", command.exit_code.map(Json::number).into()),
        ("still_running", command.duration.is_none().then_some(true).into()),
        ("start_of_output_lost", output.lost_start.then_some(true).into()),
        ("output", toolbox.redactor.redact(&output.text).clipped(max_bytes).into()),
    ]
}
