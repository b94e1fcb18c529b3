//! Mouse reports.

use super::{InputModes, Modifiers};

/// Each level reports all that the one before it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum MouseTracking {
    #[default]
    Off,
    Presses,
    Clicks,
    Drags,
    AnyMotion,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MouseEncoding {
    #[default]
    Bytes,
    Utf8,
    Sgr,
    SgrPixels,
}

/// The values are the protocol's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left = 0,
    Middle = 1,
    Right = 2,
    WheelUp = 64,
    WheelDown = 65,
    WheelLeft = 66,
    WheelRight = 67,
    Back = 128,
    Forward = 129,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Press(MouseButton),
    Release(MouseButton),
    /// With the button that is held.
    Move(Option<MouseButton>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MouseEvent {
    pub action: MouseAction,
    pub modifiers: Modifiers,
    /// Column and row, from zero.
    pub cell: (usize, usize),
    /// From the grid's top left corner.
    pub pixel: (usize, usize),
}

const NO_BUTTON: usize = 3;
const MOTION: usize = 32;

impl InputModes {
    /// The bytes for a mouse event, which are none if the program did not ask for it.
    pub fn encode_mouse(&self, event: &MouseEvent) -> Vec<u8> {
        let sgr = matches!(self.mouse_encoding, MouseEncoding::Sgr | MouseEncoding::SgrPixels);
        let (needed, mut code) = match event.action {
            MouseAction::Press(button) => (MouseTracking::Presses, button as usize),
            MouseAction::Release(button) if sgr => (MouseTracking::Clicks, button as usize),
            MouseAction::Release(_) => (MouseTracking::Clicks, NO_BUTTON),
            MouseAction::Move(Some(button)) => (MouseTracking::Drags, MOTION + button as usize),
            MouseAction::Move(None) => (MouseTracking::AnyMotion, MOTION + NO_BUTTON),
        };
        if self.mouse_tracking < needed {
            return Vec::new();
        }
        if self.mouse_tracking > MouseTracking::Presses {
            code += 4 * usize::from(event.modifiers.difference(Modifiers::SUPER).bits());
        }
        let in_pixels = self.mouse_encoding == MouseEncoding::SgrPixels;
        let (x, y) = if in_pixels { event.pixel } else { event.cell };
        if sgr {
            let last = if matches!(event.action, MouseAction::Release(_)) { 'm' } else { 'M' };
            return format!("\x1b[<{code};{};{}{last}", x + 1, y + 1).into_bytes();
        }
        let mut report = b"\x1b[M".to_vec();
        for value in [code + 32, x + 33, y + 33] {
            match (self.mouse_encoding, value) {
                (MouseEncoding::Utf8, 0x80..0x800) => {
                    report.extend([0xc0 | (value >> 6) as u8, 0x80 | (value & 0x3f) as u8]);
                }
                (_, ..0x100) => report.push(value as u8),
                _ => return Vec::new(),
            }
        }
        report
    }
}
