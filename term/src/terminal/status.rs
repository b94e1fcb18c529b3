//! What a program says of its own work: progress (OSC 9;4) and status (OSC 7501).

use super::Terminal;
use super::osc::label;
use crate::base64::{BASE64, Engine};

const MAX_REPORT_BYTES: usize = 4096;
/// The oldest gives way to a further one.
const MAX_TASKS: usize = 32;

/// The later ones ask for more attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Idle,
    Done,
    Working,
    Failed,
    Blocked,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub state: State,
    pub percent: Option<u8>,
    /// The program's own words, if any.
    pub text: String,
}

/// Each task's id and status, oldest first. OSC 9;4 reports on one that has no id.
#[derive(Default)]
pub(super) struct Tasks(Vec<(Option<String>, Status)>);

impl Tasks {
    fn set(&mut self, id: Option<String>, status: Option<Status>) {
        self.0.retain(|(other, _)| *other != id);
        if self.0.len() == MAX_TASKS {
            self.0.remove(0);
        }
        self.0.extend(status.map(|status| (id, status)));
    }

    /// A program that has ended neither works nor waits.
    pub fn end_command(&mut self) {
        self.0.retain(|(id, status)| {
            id.is_some() && matches!(status.state, State::Done | State::Failed)
        });
    }
}

impl Terminal {
    /// The task that most asks for attention.
    pub fn status(&self) -> Option<&Status> {
        self.tasks.0.iter().map(|(_, status)| status).max_by_key(|status| status.state)
    }

    /// What follows `9;4;`.
    pub(super) fn report_progress(&mut self, text: &str) {
        let mut numbers = text.split(';').map(|field| field.parse::<u8>().ok());
        let (kind, given) = (numbers.next().flatten(), numbers.next().flatten());
        let earlier =
            self.tasks.0.iter().find(|(id, _)| id.is_none()).and_then(|(_, status)| status.percent);
        let percent = given.or(earlier).filter(|_| kind != Some(3)).map(|percent| percent.min(100));
        let state = match kind {
            Some(1 | 3) => Some(State::Working),
            Some(2) => Some(State::Failed),
            Some(4) => Some(State::Blocked),
            _ => None,
        };
        self.tasks.set(None, state.map(|state| Status { state, percent, text: String::new() }));
    }

    pub(super) fn report_program_status(&mut self, text: &str, terminator: &str) {
        if text == "?" {
            return self.reply(&format!("\x1b]7501;?{terminator}"));
        }
        let field =
            |name| text.split(':').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        let decoded =
            |name| Some(String::from_utf8_lossy(&BASE64.decode(field(name)?).ok()?).into_owned());
        let state = match field("state").filter(|_| text.len() <= MAX_REPORT_BYTES) {
            Some("idle") => State::Idle,
            Some("working") => State::Working,
            Some("blocked") => State::Blocked,
            Some("done") => State::Done,
            Some("error") => State::Failed,
            Some("clear") if field("id").is_none() => {
                return self.tasks.0.retain(|(id, _)| id.is_none());
            }
            Some("clear") => return self.tasks.set(field("id").map(String::from), None),
            _ => return,
        };
        let percent = field("progress")
            .and_then(|percent| percent.parse::<u8>().ok())
            .map(|percent| percent.min(100));
        let what = decoded("msg").or(decoded("title")).or(field("kind").map(String::from));
        let words: Vec<&str> = [field("app"), what.as_deref()].into_iter().flatten().collect();
        let status = Status { state, percent, text: label(&words.join(": ")) };
        self.tasks.set(Some(field("id").unwrap_or_default().to_owned()), Some(status));
    }
}
