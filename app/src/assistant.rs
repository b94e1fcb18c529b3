//! The state behind the agent pane.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use pillion_agent::gate::{Answer, Card};
use pillion_agent::{Agent, Model, Question, Variables};
use pillion_term::Session;

use crate::config::{Config, Source};

/// A key or a click that was already on its way must not answer a card that has just appeared.
const ARMING_TIME: Duration = Duration::from_millis(400);

pub enum Connection {
    NoModel,
    /// Waiting for the login shell's variables. `send` is set if the user has sent the draft.
    Starting {
        config: Box<Config>,
        variables: mpsc::Receiver<Variables>,
        send: bool,
    },
    /// Why the settings give no model.
    Misconfigured(String),
    Ready {
        agent: Agent,
        model: String,
    },
}

pub struct Assistant {
    pub open: bool,
    /// Of the window's width.
    pub share: f32,
    pub draft: String,
    /// The id and text of a command that the next question is about.
    pub about: Option<(u64, String)>,
    pub connection: Connection,
    /// The card on the screen, and since when.
    shown: Option<(Card, Instant)>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Assistant {
    pub fn new(percent: f32, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        Self {
            open: false,
            share: percent / 100.0,
            draft: String::new(),
            about: None,
            connection: Connection::NoModel,
            shown: None,
            wake,
        }
    }

    /// Starts a new conversation, with the settings as they are on disk now.
    pub fn connect(&mut self, settings: &Source) {
        self.shown = None;
        self.connection = match settings.load() {
            Err(error) => Connection::Misconfigured(error.to_string()),
            Ok(config) if config.agent.model.is_none() => Connection::NoModel,
            Ok(config) => {
                let ((sender, variables), wake) = (mpsc::channel(), self.wake.clone());
                std::thread::spawn(move || sender.send(Variables::gather()).map(|()| wake()));
                Connection::Starting { config: Box::new(config), variables, send: false }
            }
        };
    }

    /// Reads the settings again, unless they have given a model already.
    pub fn connect_if_needed(&mut self, settings: &Source) {
        if matches!(self.connection, Connection::NoModel | Connection::Misconfigured(_)) {
            self.connect(settings);
        }
    }

    /// Starts the agent once the variables have come.
    pub fn finish_connecting(&mut self, session: &Arc<Session>) {
        let Connection::Starting { config, variables, send } = &self.connection else { return };
        let (Ok(variables), send) = (variables.try_recv(), *send) else { return };
        let model = Model::from_settings(&config.agent, &config.providers, &variables);
        let agent = model.map_err(|error| error.to_string()).and_then(|model| {
            let agent =
                Agent::start(model, &config.agent, variables, session.clone(), self.wake.clone());
            agent.map_err(|error| format!("The agent cannot start: {error}"))
        });
        let model = config.agent.model.clone().unwrap_or_default();
        self.connection = agent
            .map_or_else(Connection::Misconfigured, |agent| Connection::Ready { agent, model });
        if send {
            self.send(session);
        }
    }

    pub fn agent(&self) -> Option<&Agent> {
        match &self.connection {
            Connection::Ready { agent, .. } => Some(agent),
            _ => None,
        }
    }

    /// Sends the draft. It stays if the agent is busy or there is none.
    pub fn send(&mut self, session: &Arc<Session>) {
        if let Connection::Starting { send, .. } = &mut self.connection {
            *send = true;
        }
        let (text, about) = (self.draft.trim().to_owned(), self.about.as_ref().map(|(id, _)| *id));
        if !text.is_empty()
            && self
                .agent()
                .is_some_and(|agent| agent.ask(Question { text, session: session.clone(), about }))
        {
            (self.draft, self.about) = Default::default();
        }
    }

    /// Attaches a command, or the latest one, and offers a question to send or change.
    pub fn ask_about(&mut self, session: &Session, id: Option<u64>) {
        let terminal = session.terminal();
        let Some(command) = terminal
            .shell()
            .commands()
            .iter()
            .rfind(|command| id.is_none_or(|id| command.id == id))
        else {
            return;
        };
        self.about = Some((command.id, command.text.clone()));
        if self.draft.is_empty() {
            let failed = command.exit_code.is_some_and(|code| code != 0);
            self.draft = if failed { "Why did this fail? " } else { "Explain this. " }.into();
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.agent().is_some_and(|agent| agent.gate().card().is_some())
    }

    /// Takes the card that the next frame will show. Returns when it can first be answered.
    pub fn refresh_card(&mut self, visible: bool) -> Option<Instant> {
        let card =
            self.agent().and_then(|agent| agent.gate().card()).filter(|_| self.open && visible);
        if card.as_ref() != self.card() {
            self.shown = card.map(|card| (card, Instant::now()));
        }
        self.shown.as_ref().filter(|_| !self.is_armed()).map(|(_, since)| *since + ARMING_TIME)
    }

    pub fn card(&self) -> Option<&Card> {
        self.shown.as_ref().map(|(card, _)| card)
    }

    pub fn is_armed(&self) -> bool {
        self.shown.as_ref().is_some_and(|(_, since)| since.elapsed() >= ARMING_TIME)
    }

    pub fn answer(&self, answer: Answer) {
        if let (Some(agent), Some(card), true) = (self.agent(), self.card(), self.is_armed()) {
            agent.gate().answer(card.id, answer);
        }
    }
}
