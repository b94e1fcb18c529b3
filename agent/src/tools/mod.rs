//! The one registry of tools.

mod context;
mod read_terminal;
mod run_command;

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use context::{command_report, surroundings};
pub(crate) use read_terminal::screen_text;

use crate::gate::{Gate, Pane};
use crate::redact::{Json, Redacted, Redactor};

pub(crate) const TOOLS: [Tool; 3] = [read_terminal::TOOL, context::TOOL, run_command::TOOL];

/// What tools work with.
pub(crate) struct Toolbox {
    pub pane: Pane,
    pub gate: Arc<Gate>,
    pub redactor: Redactor,
    /// The finished commands that the model has been told of.
    pub reported: Mutex<HashSet<u64>>,
}

pub(crate) struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    /// The JSON Schema of its arguments.
    pub schema: fn() -> Value,
    /// How the user is told of a call.
    title: &'static str,
    run: for<'a> fn(&'a Toolbox, &'a str) -> BoxFuture<'a, Result<Finished, Redacted>>,
}

/// A call as the user sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub title: &'static str,
    pub command: Option<String>,
    /// `None` while it waits or runs.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Done,
    Exited(i32),
    /// It ran, and how it ended is not known.
    Open(&'static str),
    Denied,
    Stopped,
    Failed(String),
}

pub(crate) struct Finished {
    pub result: Json,
    pub outcome: Outcome,
}

fn find(name: &str) -> Option<&'static Tool> {
    const { &TOOLS }.iter().find(|tool| tool.name == name)
}

impl Step {
    pub(crate) fn of(name: &str, arguments: &str) -> Self {
        let arguments: Value = serde_json::from_str(arguments).unwrap_or_default();
        Self {
            title: find(name).map_or("Unknown tool", |tool| tool.title),
            command: arguments["command"].as_str().map(|command| command.trim().to_owned()),
            outcome: None,
        }
    }
}

impl Toolbox {
    /// A mistake of the model's comes back as a result that it can learn from.
    pub async fn call(&self, name: &str, arguments: &str) -> Finished {
        let finished = match find(name) {
            Some(tool) => (tool.run)(self, arguments).await,
            None => Err("There is no tool of that name.".into()),
        };
        finished.unwrap_or_else(|error| Finished {
            outcome: Outcome::Failed(error.as_str().to_owned()),
            result: Json::object([("error", error.into())]),
        })
    }

    fn parse<T: DeserializeOwned>(&self, arguments: &str) -> Result<T, Redacted> {
        let arguments = if arguments.trim().is_empty() { "{}" } else { arguments };
        serde_json::from_str(arguments).map_err(|error| {
            self.redactor.redact(&format!("The arguments are not valid: {error}."))
        })
    }

    fn text(&self, text: &str) -> Json {
        self.redactor.redact(text).into()
    }
}
