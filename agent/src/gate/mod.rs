//! The one gate. Whatever an agent wants done is a request here, and only the user's answer to
//! its card turns that into the value which the code that does it takes.

mod command;
mod pane;
mod prompt;
mod typing;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use command::CommandLine;
pub use pane::Pane;
use parking_lot::Mutex;
use pillion_term::Binding;
use pillion_term::input::InputModes;
pub use prompt::Prompt;
use tokio::sync::oneshot;
pub use typing::{NotTyped, Typed};

/// Leave to type exactly this text, into the pane exactly as it was when the card was shown.
///
/// ```compile_fail
/// use pillion_agent::gate::{Approved, CommandLine};
/// fn forge<'a>(real: Approved<'a>, command: &'a CommandLine) -> Approved<'a> {
///     Approved { command, ..real }
/// }
/// ```
pub struct Approved<'a> {
    command: &'a CommandLine,
    binding: Binding,
    confirmed: bool,
    modes: InputModes,
}

/// A question to the user. When the pane changes, a card with a new id takes its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub id: u64,
    pub command: String,
    /// The model's own words.
    pub explanation: String,
    pub program: String,
    /// Unknown if the prompt may belong to another shell or machine.
    pub folder: Option<PathBuf>,
    pub prompt: Prompt,
}

impl Card {
    pub fn can_be_approved(&self) -> bool {
        !matches!(self.prompt, Prompt::Blocked(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Approve,
    Deny,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    Denied,
    ShellEnded,
}

pub struct Gate {
    shown: Mutex<Option<(Card, oneshot::Sender<Answer>)>>,
    /// A second request waits here, and never replaces the first.
    turn: tokio::sync::Mutex<()>,
    cards: AtomicU64,
    wake: Arc<dyn Fn() + Send + Sync>,
}

/// Takes the card down however the request ends, also when it is dropped.
struct Shown<'a>(&'a Gate);

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        self.0.shown.lock().take();
        (self.0.wake)();
    }
}

impl Gate {
    /// `wake` is called when the card changes.
    pub fn new(wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        Self { shown: Mutex::default(), turn: Default::default(), cards: AtomicU64::new(0), wake }
    }

    pub fn card(&self) -> Option<Card> {
        self.shown.lock().as_ref().map(|(card, _)| card.clone())
    }

    /// An answer to a card that has been replaced, or approval of a blocked one, does nothing.
    pub fn answer(&self, id: u64, answer: Answer) {
        let fits = |(card, _): &mut (Card, _)| {
            card.id == id && (answer == Answer::Deny || card.can_be_approved())
        };
        if let Some((_, reply)) = self.shown.lock().take_if(fits) {
            let _ = reply.send(answer);
        }
    }

    /// Asks the user whether to run a command in a pane.
    pub async fn request<'a>(
        &self,
        pane: &Pane,
        command: &'a CommandLine,
        explanation: &str,
    ) -> Result<Approved<'a>, Refusal> {
        let _turn = self.turn.lock().await;
        let _shown = Shown(self);
        let state = || (pane.session.binding(), Prompt::of(pane, command));
        while !pane.has_ended() {
            let seen @ (binding, _) = &state();
            let modes = pane.read(|terminal| terminal.input_modes());
            let confirmed = seen.1 == Prompt::Confirmed;
            let card = Card {
                id: self.cards.fetch_add(1, Ordering::Relaxed),
                command: command.text().to_owned(),
                explanation: explanation.to_owned(),
                program: pane.foreground().name.unwrap_or_else(|| pane.program().to_owned()),
                folder: pane.folder().filter(|_| confirmed),
                prompt: seen.1.clone(),
            };
            let (reply, answer) = oneshot::channel();
            *self.shown.lock() = Some((card, reply));
            (self.wake)();
            tokio::select! {
                biased;
                Ok(answer) = answer => return match answer {
                    Answer::Approve => Ok(Approved { command, binding: *binding, confirmed, modes }),
                    Answer::Deny => Err(Refusal::Denied),
                },
                () = pane.wait_for(|| (pane.has_ended() || state() != *seen).then_some(())) => {}
            }
        }
        Err(Refusal::ShellEnded)
    }
}
