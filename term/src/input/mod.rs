//! Turns keys, mouse events and pastes into the bytes that a program expects.

mod key;
mod kitty;
mod legacy;
mod mouse;
mod paste;

pub use key::{Key, KeyAction, KeyEvent, Keypad, Modifiers};
pub use kitty::KeyboardFlags;
pub use mouse::{MouseAction, MouseButton, MouseEncoding, MouseEvent, MouseTracking};
pub use paste::{Paste, quote_path};

/// The modes that decide how input is encoded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputModes {
    pub application_cursor: bool,
    pub application_keypad: bool,
    /// Enter sends a line feed too.
    pub new_line: bool,
    pub bracketed_paste: bool,
    pub focus_reports: bool,
    pub wheel_sends_arrows: bool,
    pub keyboard: KeyboardFlags,
    pub modify_other_keys: u8,
    pub mouse_tracking: MouseTracking,
    pub mouse_encoding: MouseEncoding,
}

impl InputModes {
    /// The bytes for a key, which are none for most releases and for modifiers.
    pub fn encode_key(&self, event: &KeyEvent) -> Vec<u8> {
        let enhanced = kitty::encode(event, self.keyboard);
        enhanced.unwrap_or_else(|| legacy::encode(event, self)).into_bytes()
    }

    pub fn encode_focus(&self, focused: bool) -> &'static [u8] {
        match (self.focus_reports, focused) {
            (false, _) => b"",
            (true, true) => b"\x1b[I",
            (true, false) => b"\x1b[O",
        }
    }
}
