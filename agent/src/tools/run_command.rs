//! `run_command`: asks, types, and waits for the shell to say how it went.

use std::time::Duration;

use pillion_term::Phase;
use serde::Deserialize;
use serde_json::json;
use tokio::time::timeout;

use super::{Finished, Outcome, Tool, Toolbox, command_report, screen_text};
use crate::gate::{CommandLine, NotTyped, Pane, Refusal, Typed};
use crate::redact::{Json, Redacted};

const DEFAULT_SECONDS: f64 = 120.0;
const MAX_SECONDS: f64 = 3600.0;
const MAX_OUTPUT_BYTES: usize = 24 << 10;
/// With no mark to wait for, this long a pause in the output ends the wait.
const QUIET: Duration = Duration::from_secs(1);

pub(super) const TOOL: Tool = Tool {
    name: "run_command",
    description: "Propose a command. If the user approves, it is typed at their prompt, and you \
                  get its exit code and output, or word that it is still running.",
    schema: || {
        json!({
            "type": "object",
            "properties": {
                "command": {"type": "string", "description": "Exactly what to type."},
                "explanation": {"type": "string", "description": "One short sentence for the user."},
                "timeout_seconds": {"type": "number", "description": "How long to wait; 120 if left out."},
            },
            "required": ["command"],
        })
    },
    title: "Run",
    run: |toolbox, arguments| Box::pin(run(toolbox, arguments)),
};

#[derive(Deserialize)]
struct Arguments {
    command: String,
    explanation: Option<String>,
    timeout_seconds: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Finished,
    Incomplete,
    FullScreen,
    Quiet,
    TimedOut,
    ShellEnded,
}

async fn run(toolbox: &Toolbox, arguments: &str) -> Result<Finished, Redacted> {
    let Arguments { command, explanation, timeout_seconds } = toolbox.parse(arguments)?;
    let (command, pane) = (CommandLine::new(&command)?, &toolbox.pane);
    let typed = loop {
        let approved = match toolbox
            .gate
            .request(pane, &command, explanation.as_deref().unwrap_or(""))
            .await
        {
            Ok(approved) => approved,
            Err(Refusal::ShellEnded) => {
                return Err("The shell has ended. Nothing was typed.".into());
            }
            Err(Refusal::Denied) => {
                let note = "The user denied this command. Nothing was typed.";
                let result = Json::object([("status", "denied".into()), ("note", note.into())]);
                return Ok(Finished { result, outcome: Outcome::Denied });
            }
        };
        match pane.type_command(approved).await {
            Ok(typed) => break typed,
            Err(NotTyped::Changed) => {}
            Err(NotTyped::LineEditorSilent) => {
                return Err(
                    "The shell's line editor did not answer. The command was not typed.".into()
                );
            }
        }
    };
    let limit =
        Duration::from_secs_f64(timeout_seconds.unwrap_or(DEFAULT_SECONDS).clamp(0.1, MAX_SECONDS));
    let ending = timeout(limit, wait(pane, &typed)).await.unwrap_or(Ending::TimedOut);
    Ok(report(toolbox, &typed, ending))
}

async fn wait(pane: &Pane, typed: &Typed) -> Ending {
    loop {
        let change = pane.next_change();
        let (prompts, phase, full_screen) = pane.read(|terminal| {
            (terminal.shell().prompts(), terminal.shell().phase(), terminal.is_alternate_screen())
        });
        match () {
            _ if pane.has_ended() => return Ending::ShellEnded,
            _ if typed.confirmed && prompts > typed.prompts => return Ending::Finished,
            _ if typed.confirmed && phase == Phase::Continuation => return Ending::Incomplete,
            _ if typed.confirmed && !full_screen => change.await,
            _ if timeout(QUIET, change).await.is_ok() => {}
            _ if typed.confirmed => return Ending::FullScreen,
            _ => return Ending::Quiet,
        }
    }
}

fn report(toolbox: &Toolbox, typed: &Typed, ending: Ending) -> Finished {
    let record = toolbox.pane.read(|terminal| {
        let commands = terminal.shell().commands();
        commands.iter().find(|command| typed.confirmed && command.id == typed.command_id).cloned()
    });
    let (status, note) = match ending {
        Ending::Finished if record.is_some() => ("finished", None),
        Ending::Finished => {
            ("nothing ran", Some("The shell took the line and started no command."))
        }
        Ending::Incomplete => (
            "incomplete",
            Some(
                "The shell waits for more, such as a closing quote. The user has to finish it or press Ctrl+C.",
            ),
        ),
        Ending::FullScreen => (
            "still running",
            Some("A full-screen program, such as a pager or an editor, waits for the user."),
        ),
        Ending::TimedOut => {
            ("still running", Some("The wait timed out. The command was not interrupted."))
        }
        Ending::Quiet => (
            "exit unknown",
            Some("Output paused. This shell does not report whether or how a command ended."),
        ),
        Ending::ShellEnded => ("shell ended", None),
    };
    let mut fields = vec![("status", status.into()), ("note", note.into())];
    match &record {
        Some(command) => fields.extend(command_report(toolbox, command, MAX_OUTPUT_BYTES)),
        None => fields.push(("output", output_since(toolbox, typed).into())),
    }
    if ending == Ending::FullScreen {
        fields.push(("screen", screen_text(toolbox).into()));
    }
    let folder = toolbox.pane.folder().filter(|_| typed.confirmed);
    fields.push(("cwd", folder.map(|folder| toolbox.text(&folder.to_string_lossy())).into()));
    let exit_code = record.and_then(|command| command.exit_code);
    Finished {
        result: Json::object(fields),
        outcome: exit_code.map_or(Outcome::Open(status), Outcome::Exited),
    }
}

/// What followed the typed line, or the screen if that line cannot be found.
fn output_since(toolbox: &Toolbox, typed: &Typed) -> Redacted {
    let text = toolbox.pane.read(|terminal| {
        let start =
            terminal.find_bookmark(&typed.start).filter(|_| !terminal.is_alternate_screen())?;
        let view = terminal.view();
        Some(view.text(view.logical_line(start).end..view.end()))
    });
    match text {
        Some(text) => toolbox.redactor.redact(text.trim_matches('\n')).clipped(MAX_OUTPUT_BYTES),
        None => screen_text(toolbox),
    }
}
