//! The state behind the agent pane.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pillion_agent::gate::{Answer, Card};
use pillion_agent::{Agent, Model, SetupError};
use pillion_term::Session;

use crate::config::Source;

/// A key or a click that was already on its way must not answer a card that has just appeared.
const ARMING_TIME: Duration = Duration::from_millis(400);

pub enum Connection {
    NoModel,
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
            connection: Connection::NoModel,
            shown: None,
            wake,
        }
    }

    /// Starts a new conversation, with the settings as they are on disk now.
    pub fn connect(&mut self, settings: &Source, session: &Arc<Session>) {
        let connect = || {
            let config = settings.load().map_err(|error| error.to_string())?;
            let model = match Model::from_settings(&config.agent, &config.providers) {
                Err(SetupError::NoModel) => return Ok(Connection::NoModel),
                model => model.map_err(|error| error.to_string())?,
            };
            let agent = Agent::start(model, &config.agent, session.clone(), self.wake.clone());
            let agent = agent.map_err(|error| format!("The agent cannot start: {error}"))?;
            Ok(Connection::Ready { agent, model: config.agent.model.unwrap_or_default() })
        };
        self.connection = connect().unwrap_or_else(Connection::Misconfigured);
        self.shown = None;
    }

    pub fn agent(&self) -> Option<&Agent> {
        match &self.connection {
            Connection::Ready { agent, .. } => Some(agent),
            _ => None,
        }
    }

    /// Sends the draft. It stays if the agent is busy or there is none.
    pub fn send(&mut self) {
        let question = self.draft.trim();
        if !question.is_empty() && self.agent().is_some_and(|agent| agent.ask(question)) {
            self.draft.clear();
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
