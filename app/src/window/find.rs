//! Finding text, and copy mode, which shares the search.

use pillion_term::input::KeyEvent;
use pillion_term::{CopyRequest, Direction, Matches};

use super::Window;
use crate::clipboard::Selection;
use crate::ui::{Find, Focus};

impl Window {
    pub(super) fn open_find(&mut self) {
        self.find.get_or_insert(Find { pattern: String::new(), result: Ok(Matches::default()) });
        self.set_focus(Focus::Find);
    }

    pub(super) fn close_find(&mut self) {
        self.find = None;
        self.tabs.pane().session.terminal().end_search();
        self.set_focus(Focus::Terminal);
    }

    pub(super) fn find_pattern(&mut self) {
        if let Some(find) = &mut self.find {
            find.result = self.tabs.pane().session.terminal().search(&find.pattern);
        }
    }

    pub(super) fn find_again(&mut self, direction: Direction) {
        if let Some(Find { result: Ok(matches), .. }) = &mut self.find {
            *matches = self.tabs.pane().session.terminal().search_again(direction);
        }
        self.signals.chrome.raise();
    }

    /// In copy mode, Enter returns to the cursor, which the search has moved.
    pub(super) fn enter_in_find(&mut self, direction: Direction) {
        self.run_chrome();
        let in_copy_mode = self.tabs.pane().session.terminal().in_copy_mode();
        if in_copy_mode { self.close_find() } else { self.find_again(direction) }
    }

    /// Returns false outside copy mode.
    pub(super) fn copy_mode_key(&mut self, key: &KeyEvent) -> bool {
        let mut terminal = self.tabs.pane().session.terminal();
        if !terminal.in_copy_mode() {
            return false;
        }
        let request = terminal.copy_mode_key(key);
        drop(terminal);
        match request {
            Some(CopyRequest::Copy(text)) => self.copy(Selection::Clipboard, text),
            Some(CopyRequest::Find) => self.open_find(),
            None => {}
        }
        self.signals.grid.raise();
        true
    }
}
