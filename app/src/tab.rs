//! A tab: its terminals, and the agent that sits beside them.

use std::convert::Infallible;

use pillion_term::State;

use crate::assistant::Assistant;
use crate::pane::TerminalPane;
use crate::saved::SavedTab;
use crate::workspace::{Splits, Tabs};

pub struct Tab {
    pub panes: Splits<TerminalPane>,
    pub assistant: Assistant,
    /// The user's own, in place of the program's title.
    pub name: Option<String>,
}

/// What the bar shows of a tab.
#[derive(Clone, PartialEq)]
pub struct TabLabel {
    pub title: String,
    pub badge: Option<State>,
    pub percent: Option<u8>,
}

impl Tab {
    pub fn label(&self) -> TabLabel {
        let statuses: Vec<_> = self
            .panes
            .all()
            .iter()
            .filter_map(|pane| pane.session.terminal().status().cloned())
            .collect();
        let missed = self.panes.all().iter().filter_map(|pane| pane.missed);
        let card = self.assistant.is_waiting().then_some(State::Blocked);
        TabLabel {
            title: self.name.clone().unwrap_or_else(|| self.panes.focused().title()),
            badge: statuses
                .iter()
                .map(|status| status.state)
                .chain(missed)
                .chain(card)
                .max()
                .filter(|state| *state != State::Idle),
            percent: statuses.iter().find_map(|status| status.percent),
        }
    }

    pub fn save(&self) -> SavedTab {
        let Ok(folders) = self.panes.try_map(|pane| Ok::<_, Infallible>(pane.folder()));
        SavedTab { name: self.name.clone(), folders }
    }
}

impl Tabs<Tab> {
    /// The terminal that keys go to.
    pub fn pane(&self) -> &TerminalPane {
        self.active().panes.focused()
    }

    pub fn pane_mut(&mut self) -> &mut TerminalPane {
        self.active_mut().panes.focused_mut()
    }

    pub fn assistant(&self) -> &Assistant {
        &self.active().assistant
    }

    pub fn assistant_mut(&mut self) -> &mut Assistant {
        &mut self.active_mut().assistant
    }
}
