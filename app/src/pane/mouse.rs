//! The mouse over a grid: reported to the program if it asked, or else selecting and scrolling.

use std::time::{Duration, Instant};

use pillion_term::input::{
    Key, KeyEvent, Modifiers, MouseAction, MouseButton, MouseEncoding, MouseEvent, MouseTracking,
};
use pillion_term::{Scroll, SelectionKind, ViewPoint};

use super::TerminalPane;

const MULTI_CLICK: Duration = Duration::from_millis(400);
const AUTOSCROLL_STEP: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, Default)]
pub struct Pointer {
    /// Pixels from the grid's top left corner. They may lie outside it.
    pub x: f64,
    pub y: f64,
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy)]
enum Drag {
    Reported(MouseButton),
    Selecting,
}

#[derive(Default)]
pub(super) struct MouseState {
    pointer: Pointer,
    hovering: bool,
    drag: Option<Drag>,
    /// When and where the last click was, and how many came just before it.
    last_click: Option<(Instant, (usize, usize), usize)>,
    /// The part of a cell that a touchpad has scrolled, across and down.
    scrolled: [f64; 2],
}

impl TerminalPane {
    pub fn view_point(&self, pointer: Pointer) -> ViewPoint {
        let size = self.session.terminal().size();
        let (width, height) = size.cell_pixels();
        let halves = ((pointer.x * 2.0) as usize / width).min(2 * size.columns() - 1);
        let y = (pointer.y as usize).min(size.pixels().1 - 1);
        let row = (y + self.slide_pixels() as usize) / height;
        ViewPoint { row, column: halves / 2, right_half: halves % 2 == 1 }
    }

    /// The cell in which to look for a link.
    pub(super) fn hovered(&self) -> Option<ViewPoint> {
        let pointer = self.mouse.pointer;
        let free = self.mouse.hovering
            && self.mouse.drag.is_none()
            && !self.program_has_mouse(pointer.modifiers);
        free.then(|| self.view_point(pointer))
    }

    pub fn leave(&mut self) {
        self.mouse.hovering = false;
    }

    /// Shift keeps the mouse for selecting, whatever the program asked for.
    pub fn program_has_mouse(&self, modifiers: Modifiers) -> bool {
        self.modes().mouse_tracking != MouseTracking::Off && !modifiers.contains(Modifiers::SHIFT)
    }

    fn report(&self, action: MouseAction, pointer: Pointer) {
        let (point, (width, height)) =
            (self.view_point(pointer), self.session.terminal().size().pixels());
        let bytes = self.modes().encode_mouse(&MouseEvent {
            action,
            modifiers: pointer.modifiers,
            cell: (point.column, point.row),
            pixel: ((pointer.x as usize).min(width - 1), (pointer.y as usize).min(height - 1)),
        });
        match action {
            MouseAction::Press(_) => self.session.point(bytes),
            _ => self.session.report(bytes),
        }
    }

    pub fn press(&mut self, button: MouseButton, pointer: Pointer) {
        self.mouse.pointer = pointer;
        if self.program_has_mouse(pointer.modifiers) {
            self.mouse.drag = Some(Drag::Reported(button));
            return self.report(MouseAction::Press(button), pointer);
        }
        if button != MouseButton::Left {
            return;
        }
        let (point, now) = (self.view_point(pointer), Instant::now());
        let cell = (point.row, point.column);
        let repeated = self
            .mouse
            .last_click
            .filter(|(then, there, _)| now - *then < MULTI_CLICK && *there == cell);
        let clicks = repeated.map_or(0, |(_, _, clicks)| clicks + 1);
        (self.mouse.last_click, self.mouse.drag) =
            (Some((now, cell, clicks)), Some(Drag::Selecting));

        let extends =
            pointer.modifiers == Modifiers::SHIFT && !self.program_has_mouse(Modifiers::empty());
        let mut terminal = self.session.terminal();
        match clicks % 3 {
            0 if extends => terminal.extend_selection(point),
            0 if pointer.modifiers.contains(Modifiers::ALT) => {
                terminal.start_selection(point, SelectionKind::Block)
            }
            0 => terminal.start_selection(point, SelectionKind::Characters),
            1 => terminal.start_selection(point, SelectionKind::Words),
            _ => terminal.start_selection(point, SelectionKind::Lines),
        }
    }

    /// Returns the text of a selection that this ends.
    pub fn release(&mut self, button: MouseButton, pointer: Pointer) -> Option<String> {
        match self.mouse.drag.take() {
            Some(Drag::Selecting) => return self.session.terminal().selected_text(),
            Some(Drag::Reported(_)) => self.report(MouseAction::Release(button), pointer),
            None => {}
        }
        None
    }

    /// Returns whether the picture may have changed.
    pub fn move_pointer(&mut self, pointer: Pointer) -> bool {
        let before = std::mem::replace(&mut self.mouse.pointer, pointer);
        let (old, new) = (self.view_point(before), self.view_point(pointer));
        let entered = !std::mem::replace(&mut self.mouse.hovering, true);
        let held = match self.mouse.drag {
            Some(Drag::Selecting) => {
                self.session.terminal().extend_selection(new);
                return true;
            }
            Some(Drag::Reported(button)) => Some(button),
            None if self.program_has_mouse(pointer.modifiers) => None,
            None => return entered || (old.row, old.column) != (new.row, new.column),
        };
        if (old.row, old.column) != (new.row, new.column)
            || self.modes().mouse_encoding == MouseEncoding::SgrPixels
        {
            self.report(MouseAction::Move(held), pointer);
        }
        false
    }

    /// Scrolls while a selection is dragged beyond the grid. Returns when to do so again.
    pub(super) fn autoscroll(&mut self) -> Option<Instant> {
        let Some(Drag::Selecting) = self.mouse.drag else { return None };
        let (pointer, point) = (self.mouse.pointer, self.view_point(self.mouse.pointer));
        let mut terminal = self.session.terminal();
        let beyond = pointer.y - pointer.y.clamp(0.0, terminal.size().pixels().1 as f64);
        let rows = beyond / terminal.size().cell_pixels().1 as f64;
        (rows != 0.0).then(|| {
            terminal.scroll(Scroll::Rows((rows.signum() + rows / 2.0) as isize));
            terminal.extend_selection(point);
            Instant::now() + AUTOSCROLL_STEP
        })
    }

    /// Scrolls by cells, rightwards and downwards. A program gets whole steps.
    pub fn wheel(&mut self, cells: [f64; 2], pointer: Pointer) {
        let [columns, rows] = [0, 1].map(|axis| {
            let total = self.mouse.scrolled[axis] + cells[axis];
            self.mouse.scrolled[axis] = total.fract();
            total as isize
        });
        let modes = self.modes();
        if self.program_has_mouse(pointer.modifiers) {
            let down = if rows < 0 { MouseButton::WheelUp } else { MouseButton::WheelDown };
            let across = if columns < 0 { MouseButton::WheelLeft } else { MouseButton::WheelRight };
            for (button, steps) in [(down, rows), (across, columns)] {
                (0..steps.abs()).for_each(|_| self.report(MouseAction::Press(button), pointer));
            }
        } else if modes.wheel_sends_arrows {
            let arrow =
                KeyEvent::press(if rows < 0 { Key::Up } else { Key::Down }, Modifiers::empty());
            self.session.point(modes.encode_key(&arrow).repeat(rows.unsigned_abs()));
        } else {
            self.slide_by(cells[1]);
        }
    }
}
