//! Opens tabs and splits, and keeps the rest of the window in step with them.

use super::Window;
use super::opening::Spawner;
use crate::saved::SavedTab;
use crate::tab::Tab;
use crate::ui::Focus;
use crate::workspace::{Axis, Tabs};

impl Window {
    fn spawner(&self) -> Spawner<'_> {
        let size = self.tabs.pane().snapshot.size;
        Spawner {
            config: &self.shared.config,
            theme: &self.theme,
            signals: &self.signals,
            size,
            program: &[],
        }
    }

    pub(super) fn open_tab(&mut self, saved: &SavedTab) {
        match self.spawner().tab(saved) {
            Ok(tab) => self.change_tabs(|tabs| tabs.open(tab)),
            Err(error) => self.show_notice(error.to_string()),
        }
    }

    pub(super) fn split(&mut self, axis: Axis) {
        match self.spawner().pane(&self.tabs.pane().folder()) {
            Ok(pane) => self.change_tabs(|tabs| tabs.active_mut().panes.split(axis, pane)),
            Err(error) => self.show_notice(error.to_string()),
        }
    }

    /// Makes a change after which another terminal may have the keyboard. What was meant for the
    /// old one ends with it.
    pub(super) fn change_tabs(&mut self, change: impl FnOnce(&mut Tabs<Tab>)) {
        let before = self.tabs.pane().session.clone();
        change(&mut self.tabs);
        if !std::sync::Arc::ptr_eq(&before, &self.tabs.pane().session) {
            if self.find.take().is_some() {
                before.terminal().end_search();
            }
            self.close_picker();
            (self.question, self.focus) = (None, Focus::Terminal);
            self.tabs.assistant_mut().about = None;
        }
        self.rearrange();
    }

    /// Call after any change to tabs, splits or the agent pane, before anything reads the layout.
    pub(super) fn rearrange(&mut self) {
        self.lay_out();
        let front = self.tabs.index();
        for (tab_index, tab) in self.tabs.all_mut().iter_mut().enumerate() {
            for (index, pane) in tab.panes.all_mut().iter_mut().enumerate() {
                pane.set_visible(
                    tab_index == front
                        && self.layout.panes.iter().any(|shown| shown.index == index),
                );
            }
            if tab_index != front {
                tab.assistant.refresh_card(false);
            }
        }
        let agent_gone = self.focus == Focus::Agent && !self.tabs.assistant().open;
        self.set_focus(if agent_gone { Focus::Terminal } else { self.focus });
        self.update_labels();
    }
}
