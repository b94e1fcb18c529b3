//! `read_terminal`: the screen and recent history.

use serde::Deserialize;
use serde_json::json;

use super::{Finished, Outcome, Tool, Toolbox};
use crate::redact::{Json, Redacted};

const DEFAULT_LINES: usize = 100;
const MAX_LINES: usize = 2000;
const MAX_BYTES: usize = 48 << 10;
/// The redactor also sees this many lines further up, where a secret's start may be.
const LEAD_LINES: usize = 100;

pub(super) const TOOL: Tool = Tool {
    name: "read_terminal",
    description: "Read the last lines of the user's terminal: the screen and the history above it.",
    schema: || {
        let max_lines =
            json!({"type": "integer", "description": "100 if left out, and at most 2000."});
        json!({"type": "object", "properties": {"max_lines": max_lines}})
    },
    title: "Read the terminal",
    run: |toolbox, arguments| Box::pin(async move { read(toolbox, arguments) }),
};

#[derive(Deserialize)]
struct Arguments {
    max_lines: Option<usize>,
}

fn read(toolbox: &Toolbox, arguments: &str) -> Result<Finished, Redacted> {
    let Arguments { max_lines } = toolbox.parse(arguments)?;
    let text = last_lines(toolbox, max_lines.unwrap_or(DEFAULT_LINES).clamp(1, MAX_LINES));
    Ok(Finished { result: Json::object([("text", text.into())]), outcome: Outcome::Done })
}

/// About a screenful.
pub(crate) fn screen_text(toolbox: &Toolbox) -> Redacted {
    last_lines(toolbox, toolbox.pane.read(|terminal| terminal.size().rows()))
}

fn last_lines(toolbox: &Toolbox, count: usize) -> Redacted {
    let text = toolbox.pane.read(|terminal| {
        let view = terminal.view();
        view.text(view.logical_lines_up(view.screen_start(), count + LEAD_LINES)..view.end())
    });
    toolbox.redactor.redact(text.trim_end()).last_lines(count).clipped(MAX_BYTES)
}
