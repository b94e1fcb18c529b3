//! Sends the mouse to the grid or to egui, whichever it is over or was pressed in.

use pillion_term::input::MouseButton;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use winit::window::CursorIcon;

use super::Window;
use crate::clipboard::Selection;
use crate::pane::Pointer;
use crate::ui::Focus;
use crate::{keys, platform};

const ROWS_PER_NOTCH: f64 = 3.0;

#[derive(Default)]
pub(super) struct PointerState {
    position: PhysicalPosition<f64>,
    in_grid: bool,
    buttons_held: usize,
    shape: CursorIcon,
}

impl Window {
    fn grid_pointer(&self) -> Pointer {
        let (position, (left, top)) = (self.pointer.position, self.layout.grid_origin());
        let modifiers = keys::modifiers(&self.keyboard.held);
        Pointer { x: position.x - f64::from(left), y: position.y - f64::from(top), modifiers }
    }

    pub(super) fn pointer_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::CursorMoved { position, .. } => self.pointer.position = *position,
            WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. } => {}
            WindowEvent::CursorLeft { .. } | WindowEvent::Touch(_) => {
                self.pane.leave();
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
        if self.pointer.in_grid {
            self.grid_event(event);
        } else {
            self.send_to_chrome(event);
            if matches!(event, WindowEvent::MouseInput { .. }) {
                self.run_chrome();
            }
        }
        self.update_pointer_shape();
    }

    fn choose_receiver(&mut self) {
        let point = egui::pos2(self.pointer.position.x as f32, self.pointer.position.y as f32)
            / self.layout.scale;
        let covered = self.question.is_some()
            || self.chrome.as_ref().is_some_and(|chrome| chrome.floats_at(point));
        let in_grid = self.layout.is_over_grid(point) && !covered;
        if in_grid && !self.pointer.in_grid {
            self.send_event_to_chrome(egui::Event::PointerGone);
        }
        if !in_grid {
            self.pane.leave();
        }
        self.pointer.in_grid = in_grid;
    }

    fn grid_event(&mut self, event: &WindowEvent) {
        let pointer = self.grid_pointer();
        match event {
            WindowEvent::MouseInput { state, button, .. } => {
                self.grid_button(*state, *button, pointer)
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let (width, height) = self.layout.size.cell_pixels();
                // A program that reads the wheel chooses for itself how far a notch goes.
                let notch = if self.pane.program_has_mouse(pointer.modifiers) {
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
                self.pane.wheel(cells, pointer);
            }
            _ if self.pane.move_pointer(pointer) => {}
            _ => return,
        }
        self.redraw.raise();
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
            let selected = self.pane.release(button, pointer);
            return selected.into_iter().for_each(|text| self.copy(Selection::Primary, text));
        }
        self.set_focus(Focus::Terminal);
        // The link that opens is the one whose target is on show.
        let link = self.pane.snapshot.link.clone().filter(|_| button == MouseButton::Left);
        if let Some(link) = link.filter(|_| pointer.modifiers.contains(platform::COMMAND)) {
            self.open_link(link);
        } else if button == MouseButton::Middle && !self.pane.program_has_mouse(pointer.modifiers) {
            self.paste_from(Selection::Primary);
        } else {
            self.pane.press(button, pointer);
        }
    }

    pub(super) fn update_pointer_shape(&mut self) {
        let asked = self.pane.session.terminal().pointer_shape().and_then(|name| name.parse().ok());
        let shape = match &self.chrome {
            Some(chrome) if !self.pointer.in_grid => chrome.pointer_shape(),
            _ if self.pane.snapshot.link.is_some() => CursorIcon::Pointer,
            _ if self.pane.program_has_mouse(self.grid_pointer().modifiers) => {
                asked.unwrap_or_default()
            }
            _ => asked.unwrap_or(CursorIcon::Text),
        };
        if std::mem::replace(&mut self.pointer.shape, shape) != shape {
            self.os.set_cursor(shape);
        }
    }
}
