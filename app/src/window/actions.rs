//! Does what the user asked for, by key or by click.

use pillion_agent::PanePosition;
use pillion_agent::gate::Answer;
use pillion_term::{Direction, Scroll};

use super::{Request, Window};
use crate::action::Action;
use crate::clipboard::Selection;
use crate::picker::Picker;
use crate::saved::SavedTab;
use crate::ui::{Focus, Intent, Question, Scope};
use crate::workspace::{Axis, Side};

const FULLSCREEN: winit::window::Fullscreen = winit::window::Fullscreen::Borderless(None);
const ZOOM_STEP: f32 = 1.1;
const RESIZE_STEP: f32 = 0.04;

impl Window {
    /// An action that does not apply just now leaves its key to the program.
    pub(super) fn applies(&self, action: Action) -> bool {
        use Action::*;
        let (has_agent, has_splits) =
            (self.shared.config.agent.enabled, self.tabs.active().panes.all().len() > 1);
        let has_commands = || !self.tabs.pane().session.terminal().shell().commands().is_empty();
        let has_history = || {
            self.focus == Focus::Terminal
                && !self.tabs.pane().session.terminal().is_alternate_screen()
        };
        match action {
            FocusAgent | NewChat => has_agent,
            HideAgent => self.tabs.assistant().open,
            AskAboutCommand => has_agent && has_commands(),
            Approve | Deny => self.tabs.assistant().card().is_some(),
            NextTab | PreviousTab | MoveTabLeft | MoveTabRight | GoToTab(_) => {
                self.tabs.all().len() > 1
            }
            ReopenTab => !self.closed_tabs.is_empty(),
            FocusSplit(_) | ZoomSplit => has_splits,
            ResizeSplit(_) => has_splits || self.focus == Focus::Agent,
            SelectOutput | CopyOutput | PreviousPrompt | NextPrompt => {
                has_history() && has_commands()
            }
            ScrollPageUp | ScrollPageDown | ScrollToTop | ScrollToBottom => has_history(),
            _ => true,
        }
    }

    pub fn perform_from_menu(&mut self, action: Action) {
        if self.question.is_none() && self.applies(action) {
            self.perform(action);
        }
    }

    pub(super) fn perform(&mut self, action: Action) {
        use Action::*;
        let command = self.target_command.take();
        if !matches!(action, Copy | Paste | PastePrimary) {
            self.close_picker();
        }
        let (front, session) = (self.tabs.index(), self.tabs.pane().session.clone());
        match action {
            FocusAgent if self.focus == Focus::Agent => self.leave_agent(),
            FocusAgent => self.enter_agent(),
            AskAboutCommand => {
                self.tabs.assistant_mut().ask_about(&session, command);
                self.enter_agent();
            }
            Close if self.focus != Focus::Agent => self.close_or_ask(Scope::Pane),
            Close | HideAgent => self.tabs.assistant_mut().open = false,
            NewChat => self.tabs.assistant_mut().connect(&self.shared.settings),
            Approve => {
                self.tabs.pane_mut().scroll(Scroll::Bottom);
                self.tabs.assistant().answer(Answer::Approve);
            }
            Deny => self.tabs.assistant().answer(Answer::Deny),

            Palette => self.open_palette(),
            ChooseTheme => self.open_themes(),
            RenameTab => self.open_rename(),
            OpenSettings => self.open_settings(),
            NewWindow => self.requests.push_back(Request::NewWindow(self.tabs.pane().folder())),
            NewTab => self.open_tab(&SavedTab::in_folder(self.tabs.pane().folder())),
            ReopenTab => self.closed_tabs.pop().iter().for_each(|saved| self.open_tab(saved)),
            NextTab => self.change_tabs(|tabs| tabs.cycle(1)),
            PreviousTab => self.change_tabs(|tabs| tabs.cycle(-1)),
            GoToTab(index) => self.change_tabs(|tabs| tabs.activate(index.into())),
            MoveTabLeft => self.tabs.move_active(front.saturating_sub(1)),
            MoveTabRight => self.tabs.move_active(front + 1),
            SplitRight => self.split(Axis::Across),
            SplitDown => self.split(Axis::Down),
            FocusSplit(side) => {
                self.change_tabs(|tabs| tabs.active_mut().panes.focus_towards(side))
            }
            ResizeSplit(side) if self.focus == Focus::Agent => self.resize_agent(side),
            ResizeSplit(side) => self.tabs.active_mut().panes.nudge(side, RESIZE_STEP),
            ZoomSplit => self.tabs.active_mut().panes.toggle_zoom(),
            CloseTab => self.close_or_ask(Scope::Tab),
            Quit => self.close_or_ask(Scope::Everything),

            Copy if self.focus == Focus::Terminal => self.copy_selection(),
            Copy => self.send_event_to_chrome(egui::Event::Copy),
            Paste => self.paste_from(Selection::Clipboard),
            PastePrimary => self.paste_from(Selection::Primary),
            SelectAll => session.terminal().select_all(),
            SelectOutput | CopyOutput if !session.terminal().select_output(command) => {
                self.show_notice("That command printed nothing.".into());
            }
            SelectOutput => {}
            CopyOutput => self.copy_selection(),
            Find => self.open_find(),
            CopyMode => {
                session.terminal().toggle_copy_mode();
                self.set_focus(Focus::Terminal);
            }
            PreviousPrompt => session.terminal().scroll_to_prompt(Direction::Older),
            NextPrompt => session.terminal().scroll_to_prompt(Direction::Newer),
            ScrollPageUp => self.tabs.pane_mut().scroll(Scroll::Pages(-1)),
            ScrollPageDown => self.tabs.pane_mut().scroll(Scroll::Pages(1)),
            ScrollToTop => self.tabs.pane_mut().scroll(Scroll::ToLine(0)),
            ScrollToBottom => self.tabs.pane_mut().scroll(Scroll::Bottom),
            FontLarger => self.zoom = (self.zoom * ZOOM_STEP).min(4.0),
            FontSmaller => self.zoom = (self.zoom / ZOOM_STEP).max(0.4),
            FontReset => self.zoom = 1.0,
            Fullscreen => self.os.set_fullscreen(self.os.fullscreen().xor(Some(FULLSCREEN))),
        }
        self.rearrange();
    }

    fn enter_agent(&mut self) {
        let assistant = self.tabs.assistant_mut();
        assistant.connect_if_needed(&self.shared.settings);
        assistant.open = true;
        self.set_focus(Focus::Agent);
    }

    /// The keyboard never goes to a shell that the pane hides entirely.
    pub(super) fn leave_agent(&mut self) {
        self.tabs.assistant_mut().open &=
            self.shared.config.agent.pane.position != PanePosition::Full;
        self.focus = Focus::Terminal;
        self.rearrange();
    }

    fn resize_agent(&mut self, side: Side) {
        let grows = matches!(
            (self.shared.config.agent.pane.position, side),
            (PanePosition::Right, Side::Left)
                | (PanePosition::Left, Side::Right)
                | (PanePosition::Top, Side::Down)
                | (PanePosition::Bottom, Side::Up)
        );
        let share = &mut self.tabs.assistant_mut().share;
        *share = (*share + if grows { RESIZE_STEP } else { -RESIZE_STEP }).clamp(0.1, 0.9);
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Perform(action) => self.perform(action),
            Intent::Focus(focus) => {
                self.focus = if self.picker.is_some() { self.focus } else { focus }
            }
            Intent::Send => {
                let tab = self.tabs.active_mut();
                tab.assistant.connect_if_needed(&self.shared.settings);
                tab.assistant.send(&tab.panes.focused().session);
            }
            Intent::Stop => {
                self.tabs.assistant().agent().into_iter().for_each(|agent| agent.stop())
            }
            Intent::Resume => {
                self.tabs.assistant().agent().into_iter().for_each(|agent| agent.resume())
            }
            Intent::ResizeAgent { share } => self.tabs.assistant_mut().share = share,
            Intent::MoveDivider { index, share } => {
                self.tabs.active_mut().panes.set_share(index, share)
            }
            Intent::Scroll { pane, to } => self
                .tabs
                .active_mut()
                .panes
                .all_mut()
                .get_mut(pane)
                .into_iter()
                .for_each(|pane| pane.scroll(to)),
            Intent::ShowTab(index) => self.change_tabs(|tabs| tabs.activate(index)),
            Intent::MoveTab(index) => self.tabs.move_active(index),
            Intent::CloseTab(index) => {
                self.change_tabs(|tabs| tabs.activate(index));
                self.close_or_ask(Scope::Tab);
            }
            Intent::TabMenu(at) => self.open_tab_menu(at),
            Intent::Filter => self.change_picker(Picker::filter),
            Intent::Highlight(index) => self.change_picker(|picker| picker.select(index as isize)),
            Intent::Choose => self.choose(),
            Intent::ClosePicker => drop(self.close_picker()),
            Intent::Copy(text) => self.copy(Selection::Clipboard, text),
            Intent::Reply { yes } => self.reply(yes),
            Intent::Find => self.find_pattern(),
            Intent::FindAgain(direction) => self.find_again(direction),
            Intent::CloseFind => self.close_find(),
            Intent::DismissNotice => self.notice = None,
        }
        self.rearrange();
    }

    pub(super) fn reply(&mut self, yes: bool) {
        match self.question.take().filter(|_| yes) {
            Some(Question::Paste(paste)) => self.tabs.pane_mut().paste(&paste),
            Some(Question::Close { scope, .. }) => self.close(scope),
            None => {}
        }
        self.signals.chrome.raise();
    }
}
