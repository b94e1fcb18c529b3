//! The palette, the list of themes, context menus, and renaming a tab.

use pillion_term::input::Key;

use super::Window;
use crate::action::{ACTIONS, Action};
use crate::config::Theme;
use crate::picker::{Item, Picker, PickerKind};
use crate::ui::Focus;

const PAGE: isize = 9;

impl Window {
    fn open_picker(&mut self, picker: Picker) {
        self.picker = Some(picker);
        self.set_focus(Focus::Picker);
    }

    fn open_actions(&mut self, kind: PickerKind, actions: impl IntoIterator<Item = Action>) {
        self.close_picker();
        self.set_focus(Focus::Terminal);
        let items = actions
            .into_iter()
            .filter(|&action| self.applies(action))
            .map(|action| Item::of(action, &self.shared.config.keys));
        self.open_picker(Picker::new(kind, items.collect()));
    }

    /// A card is answered only while it is in full view, so its actions are left out.
    pub(super) fn open_palette(&mut self) {
        let listed = |action: &Action| {
            !matches!(action, Action::Palette | Action::Approve | Action::Deny | Action::GoToTab(_))
        };
        self.open_actions(
            PickerKind::Commands,
            ACTIONS.iter().map(|info| info.action).filter(listed),
        );
    }

    pub(super) fn open_grid_menu(&mut self, at: egui::Pos2, command: Option<u64>) {
        use Action::*;
        let on_command =
            [AskAboutCommand, CopyOutput, SelectOutput].into_iter().filter(|_| command.is_some());
        let copy = self.tabs.pane().session.terminal().selected_text().map(|_| Copy);
        let actions = copy
            .into_iter()
            .chain([Paste])
            .chain(on_command)
            .chain([Find, SplitRight, SplitDown, Palette]);
        self.open_actions(PickerKind::Menu(at), actions);
        self.target_command = command;
    }

    pub(super) fn open_tab_menu(&mut self, at: egui::Pos2) {
        use Action::*;
        self.open_actions(
            PickerKind::Menu(at),
            [RenameTab, MoveTabLeft, MoveTabRight, NewTab, ReopenTab, CloseTab],
        );
    }

    pub(super) fn open_themes(&mut self) {
        let names = Theme::names(self.shared.settings.folder());
        let current = self.shared.config.theme.name(self.shared.system_is_dark);
        let index = names.iter().position(|name| name == current).unwrap_or(0);
        let items = names.into_iter().map(|label| Item { label, key: String::new(), action: None });
        let mut picker = Picker::new(PickerKind::Themes, items.collect());
        picker.select(index as isize);
        self.open_picker(picker);
    }

    pub(super) fn open_rename(&mut self) {
        self.open_picker(Picker::new(PickerKind::Rename, Vec::new()));
    }

    /// Takes back a theme that was only previewed.
    pub(super) fn close_picker(&mut self) -> Option<Picker> {
        let picker = self.picker.take()?;
        if picker.kind == PickerKind::Themes {
            self.show_theme(self.shared.theme());
        }
        self.target_command = None;
        self.set_focus(Focus::Terminal);
        Some(picker)
    }

    pub(super) fn change_picker(&mut self, change: impl FnOnce(&mut Picker)) {
        let Some(picker) = &mut self.picker else { return };
        change(picker);
        let name = picker.selected().filter(|_| picker.kind == PickerKind::Themes);
        if let Some(Ok(theme)) =
            name.map(|item| Theme::load(&item.label, self.shared.settings.folder()))
        {
            self.show_theme(theme);
        }
        self.signals.chrome.raise();
    }

    pub(super) fn choose(&mut self) {
        let (command, previewed) = (self.target_command, self.theme.clone());
        let Some(picker) = self.close_picker() else { return };
        match (picker.kind, picker.selected()) {
            (PickerKind::Rename, _) => {
                self.tabs.active_mut().name =
                    Some(picker.query.trim().to_owned()).filter(|name| !name.is_empty());
            }
            (PickerKind::Themes, Some(theme)) => {
                let half = if self.shared.system_is_dark { "theme.dark" } else { "theme.light" };
                let key = if self.shared.config.theme.follows_system() { half } else { "theme" };
                match self.shared.settings.set(key, &toml::Value::from(&*theme.label).to_string()) {
                    Ok(()) => self.show_theme(previewed),
                    Err(error) => self.show_notice(error.to_string()),
                }
            }
            (_, item) => {
                self.target_command = command;
                item.and_then(|item| item.action)
                    .into_iter()
                    .for_each(|action| self.perform(action));
            }
        }
    }

    /// Returns false for a key that is the field's.
    pub(super) fn picker_key(&mut self, key: Key) -> bool {
        let step = match key {
            Key::Up => -1,
            Key::Down | Key::Tab => 1,
            Key::PageUp => -PAGE,
            Key::PageDown => PAGE,
            Key::Enter | Key::Escape => 0,
            _ => return false,
        };
        self.run_chrome();
        match key {
            Key::Enter => self.choose(),
            Key::Escape => drop(self.close_picker()),
            _ => self.change_picker(|picker| picker.select(picker.index() as isize + step)),
        }
        true
    }
}
