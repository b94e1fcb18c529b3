//! Does what the user asked for, by key or by click.

use std::path::Path;

use pillion_agent::gate::Answer;
use pillion_term::Scroll;
use pillion_term::input::{Paste, quote_path};

use super::Window;
use crate::action::Action;
use crate::clipboard::Selection;
use crate::desktop;
use crate::ui::{Focus, Intent, Question};

const ZOOM_STEP: f32 = 1.1;

impl Window {
    /// An action that does not apply just now leaves its key to the program.
    pub(super) fn applies(&self, action: Action) -> bool {
        match action {
            Action::FocusAgent | Action::HideAgent | Action::NewChat => self.config.agent.enabled,
            Action::Approve | Action::Deny => self.assistant.card().is_some(),
            Action::ScrollPageUp
            | Action::ScrollPageDown
            | Action::ScrollToTop
            | Action::ScrollToBottom => {
                self.focus == Focus::Terminal && !self.pane.session.terminal().is_alternate_screen()
            }
            _ => true,
        }
    }

    pub(super) fn perform(&mut self, action: Action) {
        let in_terminal = self.focus == Focus::Terminal;
        match action {
            Action::FocusAgent if self.focus == Focus::Agent => self.set_focus(Focus::Terminal),
            Action::FocusAgent => {
                self.assistant.connect_if_needed(&self.settings);
                self.assistant.open = true;
                self.set_focus(Focus::Agent);
            }
            Action::Close if self.focus != Focus::Agent => self.close_or_ask(),
            Action::Close | Action::HideAgent => {
                self.assistant.open = false;
                self.set_focus(Focus::Terminal);
            }
            Action::NewChat => self.assistant.connect(&self.settings),
            Action::Approve => {
                self.pane.scroll(Scroll::Bottom);
                self.assistant.answer(Answer::Approve);
            }
            Action::Deny => self.assistant.answer(Answer::Deny),
            Action::Copy if in_terminal => {
                let text = self.pane.session.terminal().selected_text();
                text.into_iter().for_each(|text| self.copy(Selection::Clipboard, text));
            }
            Action::Copy => self.send_event_to_chrome(egui::Event::Copy),
            Action::Paste => self.paste_from(Selection::Clipboard),
            Action::PastePrimary => self.paste_from(Selection::Primary),
            Action::SelectAll => self.pane.session.terminal().select_all(),
            Action::Find => self.open_find(),
            Action::CopyMode => {
                self.pane.session.terminal().toggle_copy_mode();
                self.set_focus(Focus::Terminal);
            }
            Action::ScrollPageUp => self.pane.scroll(Scroll::Pages(-1)),
            Action::ScrollPageDown => self.pane.scroll(Scroll::Pages(1)),
            Action::ScrollToTop => self.pane.scroll(Scroll::ToLine(0)),
            Action::ScrollToBottom => self.pane.scroll(Scroll::Bottom),
            Action::FontLarger => self.zoom = (self.zoom * ZOOM_STEP).min(4.0),
            Action::FontSmaller => self.zoom = (self.zoom / ZOOM_STEP).max(0.4),
            Action::FontReset => self.zoom = 1.0,
        }
        self.redraw_chrome.raise();
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Perform(action) => self.perform(action),
            Intent::Focus(focus) => self.set_focus(focus),
            Intent::Send => {
                self.assistant.connect_if_needed(&self.settings);
                self.assistant.send();
            }
            Intent::Stop => self.assistant.agent().into_iter().for_each(|agent| agent.stop()),
            Intent::Resume => self.assistant.agent().into_iter().for_each(|agent| agent.resume()),
            Intent::MoveDivider { share } => self.assistant.share = share,
            Intent::Scroll(scroll) => self.pane.scroll(scroll),
            Intent::Copy(text) => self.copy(Selection::Clipboard, text),
            Intent::Reply { yes } => self.reply(yes),
            Intent::Find => self.find_pattern(),
            Intent::FindAgain(direction) => self.find_again(direction),
            Intent::CloseFind => self.close_find(),
            Intent::DismissNotice => self.notice = None,
        }
        self.redraw_chrome.raise();
    }

    pub(super) fn reply(&mut self, yes: bool) {
        match self.question.take().filter(|_| yes) {
            Some(Question::Paste(paste)) => self.pane.paste(&paste),
            Some(Question::Close { .. }) => self.closed = true,
            None => {}
        }
        self.redraw_chrome.raise();
    }

    fn ask(&mut self, question: Question) {
        self.question = Some(question);
        self.redraw_chrome.raise();
    }

    /// Asking to close a second time is an answer too.
    pub(super) fn close_or_ask(&mut self) {
        let foreground = self.pane.session.foreground();
        if foreground.is_first_program || matches!(self.question, Some(Question::Close { .. })) {
            self.closed = true;
        } else {
            self.ask(Question::Close {
                program: foreground.name.unwrap_or_else(|| "A program".into()),
            });
        }
    }

    pub(super) fn send_event_to_chrome(&mut self, event: egui::Event) {
        self.chrome.iter_mut().for_each(|chrome| chrome.push_event(event.clone()));
        self.redraw_chrome.raise();
    }

    pub(super) fn paste_from(&mut self, selection: Selection) {
        match self.clipboard.read(selection) {
            Ok(text) => self.paste(&text),
            Err(error) => self.show_notice(error),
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

    pub(super) fn drop_file(&mut self, path: &Path) {
        self.paste(&(quote_path(&path.to_string_lossy()) + " "));
    }

    fn paste(&mut self, text: &str) {
        let paste = Paste::new(text);
        if self.focus != Focus::Terminal {
            self.send_event_to_chrome(egui::Event::Paste(paste.text().to_owned()));
        } else if paste.would_run(&self.pane.modes()) {
            self.ask(Question::Paste(paste));
        } else {
            self.pane.paste(&paste);
        }
    }
}
