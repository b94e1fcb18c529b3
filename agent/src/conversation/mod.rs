//! One conversation beside a terminal, on a thread of its own.

mod context;
mod transcript;
mod turn;

use std::io;
use std::sync::Arc;

use parking_lot::MutexGuard;
use pillion_term::Session;
use tokio::sync::mpsc;
use transcript::SharedTranscript;
pub use transcript::{Chip, Entry, Transcript};
use turn::Conversation;

use crate::gate::{Gate, Pane};
use crate::provider::{Model, Provider};
use crate::redact::Redactor;
use crate::settings::AgentSettings;
use crate::tools::Toolbox;
use crate::variables::Variables;

pub struct Question {
    pub text: String,
    /// The terminal that this turn reads and types into.
    pub session: Arc<Session>,
    /// The id of a command to send in place of the latest ones.
    pub about: Option<u64>,
}

enum Request {
    /// With no question, the model goes on from where it was.
    Turn(Option<Question>),
    Stop,
}

/// Dropping it stops any turn and ends the thread.
pub struct Agent {
    requests: mpsc::UnboundedSender<Request>,
    transcript: SharedTranscript,
    gate: Arc<Gate>,
}

impl Agent {
    /// `wake` is called, from any thread, when the transcript or the card has changed.
    pub fn start(
        model: Model,
        settings: &AgentSettings,
        variables: Variables,
        session: Arc<Session>,
        wake: Arc<dyn Fn() + Send + Sync>,
    ) -> io::Result<Self> {
        let (requests, inbox) = mpsc::unbounded_channel();
        let agent = Self {
            requests,
            transcript: SharedTranscript::new(wake.clone()),
            gate: Arc::new(Gate::new(wake)),
        };
        let (transcript, gate, settings) =
            (agent.transcript.clone(), agent.gate.clone(), settings.clone());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::Builder::new().name("agent".into()).spawn(move || {
            let mut redactor = Redactor::new(variables.0);
            redactor.know(model.key().unwrap_or_default());
            let toolbox =
                Toolbox { pane: Pane::new(session), gate, redactor, reported: Default::default() };
            runtime.block_on(serve(
                Conversation::new(Provider::new(model), toolbox, transcript, &settings),
                inbox,
            ));
        })?;
        Ok(agent)
    }

    /// Returns false, and does nothing, while a turn is under way.
    pub fn ask(&self, question: Question) -> bool {
        self.start_turn(Some(question))
    }

    /// Goes on after an error, a stop or a pause.
    pub fn resume(&self) {
        self.start_turn(None);
    }

    fn start_turn(&self, question: Option<Question>) -> bool {
        let was_busy = std::mem::replace(&mut self.transcript.lock().busy, true);
        !was_busy && self.requests.send(Request::Turn(question)).is_ok()
    }

    /// Ends the turn at once. A command that is already running is left to the user.
    pub fn stop(&self) {
        let _ = self.requests.send(Request::Stop);
    }

    pub fn transcript(&self) -> MutexGuard<'_, Transcript> {
        self.transcript.lock()
    }

    pub fn gate(&self) -> &Gate {
        &self.gate
    }
}

async fn serve(mut conversation: Conversation, mut inbox: mpsc::UnboundedReceiver<Request>) {
    while let Some(request) = inbox.recv().await {
        let Request::Turn(question) = request else { continue };
        if let Some(question) = question {
            conversation.add_question(question);
        }
        // No turn is requested during another, so whatever arrives now is a stop.
        let last_word = tokio::select! {
            biased;
            _ = inbox.recv() => Some(Entry::Paused("Stopped.".into())),
            last_word = conversation.run() => last_word,
        };
        conversation.settle(last_word);
    }
}
