//! Sends a key to a binding, or else to whatever has the focus.

use std::time::Instant;

use pillion_term::Direction;
use pillion_term::input::{Key, KeyAction, KeyEvent, Modifiers};
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event::{Ime, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::Window;
use crate::action::Action;
use crate::ui::{Focus, Intent};
use crate::{keys, platform};

#[derive(Default)]
pub(super) struct KeyboardState {
    pub held: winit::event::Modifiers,
    /// The keys whose press the program got. It gets the repeats and release of no other.
    pressed_in_terminal: Vec<PhysicalKey>,
    composing: bool,
    input_method_area: Option<egui::Rect>,
}

impl Window {
    pub(super) fn keyboard_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::ModifiersChanged(held) => {
                self.keyboard.held = *held;
                self.chrome.iter_mut().for_each(|chrome| chrome.handle(&self.os, event));
            }
            WindowEvent::Ime(ime) => {
                self.keyboard.composing = matches!(ime, Ime::Preedit(text, _) if !text.is_empty());
                if self.focus == Focus::Terminal {
                    self.compose(ime)
                } else {
                    self.send_to_chrome(event)
                }
            }
            // While composing, keys are the input method's: its Enter neither runs nor sends.
            WindowEvent::KeyboardInput { event: raw, is_synthetic: false, .. }
                if !self.keyboard.composing =>
            {
                if let Some(key) = keys::translate(
                    raw,
                    &self.keyboard.held,
                    self.shared.config.keyboard.option_as_alt,
                ) {
                    self.key(&key, raw.physical_key, event);
                }
            }
            _ => {}
        }
    }

    fn key(&mut self, key: &KeyEvent, physical: PhysicalKey, event: &WindowEvent) {
        let pressed = &mut self.keyboard.pressed_in_terminal;
        if key.action != KeyAction::Press && pressed.contains(&physical) {
            pressed.retain(|other| *other != physical || key.action == KeyAction::Repeat);
            return self.type_key(key);
        }
        pressed.retain(|other| *other != physical);
        if self.question.is_some() {
            if key.action == KeyAction::Press && matches!(key.key, Key::Enter | Key::Escape) {
                self.reply(key.key == Key::Enter);
            }
            return;
        }
        let bound = self.shared.config.keys.action(key).filter(|&action| self.applies(action));
        match (bound, key.action) {
            (Some(action), KeyAction::Repeat) if !action.repeats() => {}
            (Some(action), KeyAction::Press | KeyAction::Repeat) => {
                if self.focus != Focus::Terminal {
                    self.run_chrome();
                }
                self.perform(action);
            }
            _ if self.focus != Focus::Terminal => self.edit_text(key, event),
            _ if self.copy_mode_key(key) => {}
            (_, KeyAction::Press) => {
                self.keyboard.pressed_in_terminal.push(physical);
                self.type_key(key);
            }
            _ => {}
        }
    }

    fn type_key(&mut self, key: &KeyEvent) {
        self.tabs.pane_mut().key(key);
        if key.is_typing() {
            self.pacer.note_key(Instant::now());
        }
    }

    /// A key for one of egui's text fields.
    fn edit_text(&mut self, key: &KeyEvent, event: &WindowEvent) {
        let command = platform::COMMAND;
        let letter = key
            .us_layout
            .filter(|_| !matches!(key.key, Key::Character('a'..='z')))
            .map_or(key.key, Key::Character);
        self.pacer.note_key(Instant::now());
        match letter {
            _ if key.action == KeyAction::Release => self.send_to_chrome(event),
            Key::Character('c') if key.modifiers == command => self.perform(Action::Copy),
            Key::Character('v') if key.modifiers == command => self.perform(Action::Paste),
            Key::Character('x') if key.modifiers == command => {
                self.send_event_to_chrome(egui::Event::Cut)
            }
            _ if self.focus == Focus::Picker && self.picker_key(key.key) => {}
            Key::Escape if self.focus == Focus::Find => {
                self.run_chrome();
                self.close_find();
            }
            Key::Enter if self.focus == Focus::Find => {
                let shift = key.modifiers.contains(Modifiers::SHIFT);
                self.enter_in_find(if shift { Direction::Newer } else { Direction::Older });
            }
            Key::Escape
                if self.tabs.assistant().agent().is_some_and(|agent| agent.transcript().busy) =>
            {
                self.carry_out(Intent::Stop);
            }
            Key::Escape => {
                self.run_chrome();
                self.leave_agent();
            }
            Key::Enter => {
                self.send_to_chrome(event);
                self.run_chrome();
            }
            _ => self.send_to_chrome(event),
        }
    }

    fn compose(&mut self, ime: &Ime) {
        self.tabs.pane_mut().preedit.clear();
        match ime {
            Ime::Preedit(text, _) => self.tabs.pane_mut().preedit.push_str(text),
            Ime::Commit(text)
                if self.question.is_none() && !self.tabs.pane().snapshot.copy_mode =>
            {
                self.type_key(&KeyEvent {
                    text: text.replace(char::is_control, ""),
                    ..KeyEvent::press(Key::Text, Modifiers::empty())
                });
            }
            _ => {}
        }
        self.signals.grid.raise();
    }

    /// Tells the input method where to put its candidates.
    pub(super) fn place_input_method(&mut self) {
        let area = match self.focus {
            Focus::Terminal => self.tabs.pane().snapshot.cursor.map(|(row, column)| {
                self.layout.pane(self.tabs.active().panes.index()).cell(row, column)
            }),
            _ => self.chrome.as_ref().and_then(|chrome| chrome.text_cursor()),
        };
        if let Some(area) =
            area.filter(|area| self.keyboard.input_method_area.replace(*area) != Some(*area))
        {
            let (position, size) = (LogicalPosition::new(area.min.x, area.min.y), area.size());
            self.os.set_ime_cursor_area(position, LogicalSize::new(size.x, size.y));
        }
    }
}
