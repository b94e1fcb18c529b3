//! The menu bar of macOS. It replaces winit's, whose Quit would neither ask nor save.

use muda::{Menu, MenuEvent, MenuItem, PredefinedMenuItem, Submenu};

use crate::action::Action::{self, *};
use crate::keys::Bindings;

/// A card's actions are left out, since it is answered only while it is in full view.
const MENUS: [(&str, &[Action]); 6] = [
    ("Pillion", &[OpenSettings, ChooseTheme, Quit]),
    ("Shell", &[NewWindow, NewTab, ReopenTab, SplitRight, SplitDown, Close, CloseTab]),
    ("Edit", &[Copy, Paste, SelectAll, CopyOutput, Find, CopyMode]),
    ("View", &[Palette, FontLarger, FontSmaller, FontReset, ZoomSplit, Fullscreen]),
    ("Agent", &[FocusAgent, AskAboutCommand, NewChat, HideAgent]),
    ("Window", &[NextTab, PreviousTab, RenameTab, MoveTabLeft, MoveTabRight]),
];

/// The menus work for as long as it lives.
pub struct MenuBar {
    _menu: Menu,
}

impl MenuBar {
    pub fn show(keys: &Bindings) -> Option<Self> {
        let menu = Menu::new();
        for (title, actions) in MENUS {
            let submenu = Submenu::new(title, true);
            for &action in actions {
                let item = MenuItem::with_id(action.title(), action.title(), true, None);
                // A menu takes its keys even when they do not apply, so it gets none of a program's.
                let key = Some(keys.label(action)).filter(|key| key.contains("Cmd"));
                item.set_key_accelerator(key.and_then(|key| key.parse().ok())).ok()?;
                submenu.append(&item).ok()?;
            }
            match title {
                "Pillion" => submenu.insert(&PredefinedMenuItem::hide(None), actions.len() - 1),
                "Window" => submenu.prepend(&PredefinedMenuItem::minimize(None)),
                _ => Ok(()),
            }
            .and_then(|()| menu.append(&submenu))
            .ok()?;
        }
        menu.init_for_nsapp();
        Some(Self { _menu: menu })
    }

    pub fn take_chosen(&self) -> Option<Action> {
        let event = MenuEvent::receiver().try_recv().ok()?;
        let mut actions = MENUS.into_iter().flat_map(|(_, actions)| actions).copied();
        actions.find(|action| event.id == action.title())
    }
}
