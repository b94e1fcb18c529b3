//! Text on its way in or out: copying, pasting, dropped files and links.

use std::path::Path;

use pillion_term::input::{Paste, quote_path};

use super::Window;
use crate::clipboard::Selection;
use crate::desktop;
use crate::ui::{Focus, Question};

impl Window {
    pub(super) fn copy(&mut self, to: Selection, text: String) {
        if let Err(error) = self.clipboard.write(to, text) {
            self.show_notice(error);
        }
    }

    pub(super) fn copy_selection(&mut self) {
        let text = self.tabs.pane().session.terminal().selected_text();
        text.into_iter().for_each(|text| self.copy(Selection::Clipboard, text));
    }

    pub(super) fn paste_from(&mut self, selection: Selection) {
        match self.clipboard.read(selection) {
            Ok(text) => self.paste(&text),
            Err(error) => self.show_notice(error),
        }
    }

    pub(super) fn drop_file(&mut self, path: &Path) {
        self.paste(&(quote_path(&path.to_string_lossy()) + " "));
    }

    fn paste(&mut self, text: &str) {
        let paste = Paste::new(text);
        if self.focus != Focus::Terminal {
            self.send_event_to_chrome(egui::Event::Paste(paste.text().to_owned()));
        } else if paste.would_run(&self.tabs.pane().modes()) {
            self.question = Some(Question::Paste(paste));
            self.signals.chrome.raise();
        } else {
            self.tabs.pane_mut().paste(&paste);
        }
    }

    pub(super) fn open_link(&mut self, link: String) {
        if !desktop::opens_directly(&link) {
            self.show_notice(
                "Only web and mail links open directly. This one is on the clipboard.".into(),
            );
            self.copy(Selection::Clipboard, link);
        } else if let Err(error) = desktop::open(&link) {
            self.show_notice(error);
        }
    }
}
