//! The conversation as the user sees it.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use crate::provider::Usage;
use crate::tools::Step;

/// Something from the terminal that went with a question.
#[derive(Clone, Debug, PartialEq)]
pub enum Chip {
    Command { text: String, exit_code: Option<i32> },
    Screen,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Question {
        text: String,
        chips: Vec<Chip>,
    },
    /// Markdown.
    Answer(String),
    Step(Step),
    /// The turn ended early, and can be resumed.
    Paused(String),
    /// The turn failed, and can be resumed.
    Error(String),
}

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub entries: Vec<Entry>,
    pub busy: bool,
    pub usage: Usage,
    /// How many different secrets were kept from the model.
    pub redacted: usize,
}

#[derive(Clone)]
pub(super) struct SharedTranscript {
    transcript: Arc<Mutex<Transcript>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl SharedTranscript {
    pub fn new(wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        Self { transcript: Arc::default(), wake }
    }

    pub fn lock(&self) -> MutexGuard<'_, Transcript> {
        self.transcript.lock()
    }

    pub fn update(&self, change: impl FnOnce(&mut Transcript)) {
        change(&mut self.lock());
        (self.wake)();
    }

    pub fn push(&self, entry: Entry) {
        self.update(|transcript| transcript.entries.push(entry));
    }
}
