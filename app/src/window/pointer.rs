//! Sends the mouse to the grid or to egui, whichever it is over or was pressed in.

use pillion_term::input::MouseButton;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use winit::window::CursorIcon;

use super::Window;
use crate::clipboard::Selection;
use crate::pane::{Pointer, TerminalPane};
use crate::ui::Focus;
use crate::{keys, platform};

const ROWS_PER_NOTCH: f64 = 3.0;

#[derive(Default)]
pub(super) struct PointerState {
    position: PhysicalPosition<f64>,
    /// The index of the pane that gets the mouse. With none, egui does.
    pane: Option<usize>,
    buttons_held: usize,
    shape: CursorIcon,
}

impl Window {
    /// The pane under the pointer, or else the focused one.
    fn pointed(&mut self) -> &mut TerminalPane {
        let panes = &mut self.tabs.active_mut().panes;
        let index =
            self.pointer.pane.filter(|&index| index < panes.all().len()).unwrap_or(panes.index());
        &mut panes.all_mut()[index]
    }

    fn pointer_point(&self) -> egui::Pos2 {
        egui::pos2(self.pointer.position.x as f32, self.pointer.position.y as f32)
            / self.layout.scale
    }

    fn grid_pointer(&self) -> Pointer {
        let pane = self.layout.pane(self.pointer.pane.unwrap_or_default());
        let (position, (left, top)) =
            (self.pointer.position, pane.place(self.layout.scale, 0).origin);
        let modifiers = keys::modifiers(&self.keyboard.held);
        Pointer { x: position.x - f64::from(left), y: position.y - f64::from(top), modifiers }
    }

    pub(super) fn pointer_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::CursorMoved { position, .. } => self.pointer.position = *position,
            WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } => {}
            WindowEvent::CursorLeft { .. } | WindowEvent::Touch(_) => {
                self.pointed().leave();
                return self.send_to_chrome(event);
            }
            _ => return,
        }
        if self.pointer.buttons_held == 0 {
            self.choose_receiver();
        }
        if let WindowEvent::MouseInput { state, .. } = event {
            self.pointer.buttons_held = self
                .pointer
                .buttons_held
                .saturating_add_signed(if state.is_pressed() { 1 } else { -1 });
        }
        if self.pointer.pane.is_some() {
            self.grid_event(event);
        } else if let WindowEvent::MouseInput { .. } = event {
            // In one pass with the movement around it, a quick drag would be lost.
            self.run_chrome();
            self.send_to_chrome(event);
            self.run_chrome();
        } else {
            self.send_to_chrome(event);
        }
        self.update_pointer_shape();
    }

    fn choose_receiver(&mut self) {
        let point = self.pointer_point();
        let modal = self.question.is_some() || self.picker.is_some();
        let covered = modal || self.chrome.as_ref().is_some_and(|chrome| chrome.floats_at(point));
        let pane = self.layout.grid_at(point).filter(|_| !covered).map(|pane| pane.index);
        if pane != self.pointer.pane {
            self.pointed().leave();
            self.pointer.pane = pane;
            self.send_event_to_chrome(if pane.is_some() {
                egui::Event::PointerGone
            } else {
                egui::Event::PointerMoved(point)
            });
        }
    }

    fn grid_event(&mut self, event: &WindowEvent) {
        let pointer = self.grid_pointer();
        match event {
            WindowEvent::MouseInput { state, button, .. } => {
                self.grid_button(*state, *button, pointer)
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let (width, height) = self.pointed().snapshot.size.cell_pixels();
                // A program that reads the wheel chooses for itself how far a notch goes.
                let notch = if self.pointed().program_has_mouse(pointer.modifiers) {
                    1.0
                } else {
                    ROWS_PER_NOTCH
                };
                let cells = match *delta {
                    MouseScrollDelta::LineDelta(x, y) => {
                        [x, y].map(|notches| -f64::from(notches) * notch)
                    }
                    MouseScrollDelta::PixelDelta(moved) => {
                        [-moved.x / width as f64, -moved.y / height as f64]
                    }
                };
                self.pointed().wheel(cells, pointer);
            }
            _ if self.pointed().move_pointer(pointer) => {}
            _ => return,
        }
        self.signals.grid.raise();
    }

    fn grid_button(
        &mut self,
        state: ElementState,
        button: winit::event::MouseButton,
        pointer: Pointer,
    ) {
        use winit::event::MouseButton as Button;
        let button = match button {
            Button::Left => MouseButton::Left,
            Button::Middle => MouseButton::Middle,
            Button::Right => MouseButton::Right,
            Button::Back => MouseButton::Back,
            Button::Forward => MouseButton::Forward,
            Button::Other(_) => return,
        };
        if state == ElementState::Released {
            let selected = self.pointed().release(button, pointer);
            return selected.into_iter().for_each(|text| self.copy(Selection::Primary, text));
        }
        let index = self.pointer.pane.unwrap_or_default();
        self.change_tabs(|tabs| tabs.active_mut().panes.focus(index));
        self.set_focus(Focus::Terminal);
        let is_ours = !self.pointed().program_has_mouse(pointer.modifiers);
        // The link that opens is the one whose target is on show.
        let link = self.pointed().snapshot.link.clone().filter(|_| button == MouseButton::Left);
        if let Some(link) = link.filter(|_| pointer.modifiers.contains(platform::COMMAND)) {
            self.open_link(link);
        } else if button == MouseButton::Right && is_ours {
            let point = self.pointed().view_point(pointer);
            let command = self.pointed().session.terminal().command_at(point);
            self.open_grid_menu(self.pointer_point(), command);
        } else if button == MouseButton::Middle && is_ours {
            self.paste_from(Selection::Primary);
        } else {
            self.pointed().press(button, pointer);
        }
    }

    pub(super) fn update_pointer_shape(&mut self) {
        let modifiers = self.grid_pointer().modifiers;
        let over_chrome = self
            .chrome
            .as_ref()
            .filter(|_| self.pointer.pane.is_none())
            .map(|chrome| chrome.pointer_shape());
        let pane = self.pointed();
        let asked = pane.session.terminal().pointer_shape().and_then(|name| name.parse().ok());
        let shape = match over_chrome {
            Some(shape) => shape,
            None if pane.snapshot.link.is_some() => CursorIcon::Pointer,
            None if pane.program_has_mouse(modifiers) => asked.unwrap_or_default(),
            None => asked.unwrap_or(CursorIcon::Text),
        };
        if std::mem::replace(&mut self.pointer.shape, shape) != shape {
            self.os.set_cursor(shape);
        }
    }
}
