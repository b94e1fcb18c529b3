//! Closes a pane, a tab, the window or all of Pillion, and asks first if a program is running.

use super::{Request, Window};
use crate::pane::TerminalPane;
use crate::ui::{Question, Scope};

const MAX_CLOSED_TABS: usize = 20;

impl Window {
    pub fn busy_program(&self) -> Option<String> {
        self.tabs.all().iter().flat_map(|tab| tab.panes.all()).find_map(TerminalPane::busy_program)
    }

    pub fn quit_or_ask(&mut self, busy_program: Option<String>) {
        self.close_unless_busy(Scope::Everything, busy_program);
    }

    pub(super) fn close_or_ask(&mut self, scope: Scope) {
        let program = match scope {
            Scope::Pane => self.tabs.pane().busy_program(),
            Scope::Tab => {
                self.tabs.active().panes.all().iter().find_map(TerminalPane::busy_program)
            }
            Scope::Window => self.busy_program(),
            Scope::Everything => return self.requests.push_back(Request::AskToQuit),
        };
        self.close_unless_busy(scope, program);
    }

    /// Asking to close a second time is an answer too.
    fn close_unless_busy(&mut self, scope: Scope, program: Option<String>) {
        let asked = matches!(self.question.take(), Some(Question::Close { scope: asked, .. }) if asked == scope);
        match program.filter(|_| !asked) {
            Some(program) => self.question = Some(Question::Close { program, scope }),
            None => self.close(scope),
        }
        self.signals.chrome.raise();
    }

    pub(super) fn close(&mut self, scope: Scope) {
        match scope {
            Scope::Pane => self.remove_pane(self.tabs.index(), self.tabs.active().panes.index()),
            Scope::Tab => self.remove_tab(self.tabs.index()),
            Scope::Window => self.requests.push_back(Request::Close),
            Scope::Everything => self.requests.push_back(Request::Quit),
        }
    }

    pub(super) fn remove_pane(&mut self, tab: usize, pane: usize) {
        if self.tabs.all()[tab].panes.all().len() == 1 {
            return self.remove_tab(tab);
        }
        self.change_tabs(|tabs| drop(tabs.all_mut()[tab].panes.close(pane)));
    }

    fn remove_tab(&mut self, tab: usize) {
        if self.tabs.all().len() == 1 {
            return self.requests.push_back(Request::Emptied);
        }
        self.closed_tabs.drain(..self.closed_tabs.len().saturating_sub(MAX_CLOSED_TABS));
        self.closed_tabs.push(self.tabs.all()[tab].save());
        self.change_tabs(|tabs| drop(tabs.close(tab)));
    }
}
