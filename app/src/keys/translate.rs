//! From winit's key events to the terminal's.

use pillion_term::input::{Key, KeyAction, KeyEvent, Keypad, Modifiers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use winit::event::ElementState;
use winit::keyboard::{self, KeyCode, KeyLocation, ModifiersKeyState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::platform;

/// Which Option keys of a Mac act as Alt. The others type their special characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum OptionAsAlt {
    #[default]
    None,
    Left,
    Right,
    Both,
}

impl OptionAsAlt {
    /// The left key and the right one.
    pub fn sides(self) -> (bool, bool) {
        (matches!(self, Self::Left | Self::Both), matches!(self, Self::Right | Self::Both))
    }

    fn applies(self, left_held: bool, right_held: bool) -> bool {
        (left_held && self.sides().0) || (right_held && self.sides().1)
    }
}

pub fn modifiers(held: &winit::event::Modifiers) -> Modifiers {
    let (state, mut modifiers) = (held.state(), Modifiers::empty());
    modifiers.set(Modifiers::SHIFT, state.shift_key());
    modifiers.set(Modifiers::ALT, state.alt_key());
    modifiers.set(Modifiers::CONTROL, state.control_key());
    modifiers.set(Modifiers::SUPER, state.super_key());
    modifiers
}

/// `None` for a dead key, a step of a compose sequence, and keys that terminals do not have.
pub fn translate(
    event: &winit::event::KeyEvent,
    held: &winit::event::Modifiers,
    option: OptionAsAlt,
) -> Option<KeyEvent> {
    let mut modifiers = modifiers(held);
    let keypad = if event.location == KeyLocation::Numpad { Keypad::Yes } else { Keypad::No };
    let mut text = event.text.as_deref().unwrap_or_default().to_owned();
    let pressed = event.state == ElementState::Pressed;
    // On the keypad, Num Lock is one of the modifiers that must not be taken away.
    let unmodified = if keypad == Keypad::Yes {
        event.logical_key.clone()
    } else {
        event.key_without_modifiers()
    };
    let key = match (&event.logical_key, unmodified) {
        (keyboard::Key::Dead(_), _) if text.is_empty() => return None,
        (keyboard::Key::Named(named), _) => named_key(*named, event.location)?,
        (_, keyboard::Key::Character(name)) => {
            name.to_lowercase().parse().map_or(Key::Text, Key::Character)
        }
        _ => Key::Text,
    };
    match key {
        Key::Character(_) | Key::Text => {
            let [left, right] = [held.lalt_state(), held.ralt_state()]
                .map(|side| side == ModifiersKeyState::Pressed);
            if platform::IS_MAC && !option.applies(left, right) {
                modifiers.remove(Modifiers::ALT);
            }
            if pressed && text.is_empty() && modifiers.difference(Modifiers::SHIFT).is_empty() {
                return None;
            }
        }
        // The window system reports the change of modifiers only after the key.
        Key::Modifier { which, .. } => modifiers.set(which, pressed),
        _ => text.clear(),
    }
    let action = match event.state {
        ElementState::Pressed if event.repeat => KeyAction::Repeat,
        ElementState::Pressed => KeyAction::Press,
        ElementState::Released => KeyAction::Release,
    };
    Some(KeyEvent {
        key,
        action,
        modifiers,
        keypad,
        text,
        us_layout: us_character(event.physical_key),
    })
}

fn named_key(key: NamedKey, location: KeyLocation) -> Option<Key> {
    use NamedKey::*;
    const FUNCTIONS: [NamedKey; 35] = [
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20,
        F21, F22, F23, F24, F25, F26, F27, F28, F29, F30, F31, F32, F33, F34, F35,
    ];
    let modifier = |which| Key::Modifier { which, right: location == KeyLocation::Right };
    Some(match key {
        Space => Key::Character(' '),
        Escape => Key::Escape,
        Enter => Key::Enter,
        Tab => Key::Tab,
        Backspace => Key::Backspace,
        Insert => Key::Insert,
        Delete => Key::Delete,
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        Home => Key::Home,
        End => Key::End,
        Clear => Key::Begin,
        CapsLock => Key::CapsLock,
        ScrollLock => Key::ScrollLock,
        NumLock => Key::NumLock,
        PrintScreen => Key::PrintScreen,
        Pause => Key::Pause,
        ContextMenu => Key::Menu,
        Shift => modifier(Modifiers::SHIFT),
        Control => modifier(Modifiers::CONTROL),
        Alt => modifier(Modifiers::ALT),
        Super => modifier(Modifiers::SUPER),
        _ => Key::Function(FUNCTIONS.iter().position(|&function| function == key)? as u8 + 1),
    })
}

fn us_character(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    const CODES: [KeyCode; 47] = [
        KeyA,
        KeyB,
        KeyC,
        KeyD,
        KeyE,
        KeyF,
        KeyG,
        KeyH,
        KeyI,
        KeyJ,
        KeyK,
        KeyL,
        KeyM,
        KeyN,
        KeyO,
        KeyP,
        KeyQ,
        KeyR,
        KeyS,
        KeyT,
        KeyU,
        KeyV,
        KeyW,
        KeyX,
        KeyY,
        KeyZ,
        Digit0,
        Digit1,
        Digit2,
        Digit3,
        Digit4,
        Digit5,
        Digit6,
        Digit7,
        Digit8,
        Digit9,
        Backquote,
        Minus,
        Equal,
        BracketLeft,
        BracketRight,
        Backslash,
        Semicolon,
        Quote,
        Comma,
        Period,
        Slash,
    ];
    let index = CODES.iter().position(|&code| key == code)?;
    r"abcdefghijklmnopqrstuvwxyz0123456789`-=[]\;',./".chars().nth(index)
}

#[cfg(test)]
mod tests {
    use super::OptionAsAlt;

    #[test]
    fn each_option_key_is_alt_only_if_it_is_set_to_be() {
        let sides =
            |option: OptionAsAlt| (option.applies(true, false), option.applies(false, true));
        let all = [OptionAsAlt::None, OptionAsAlt::Left, OptionAsAlt::Right, OptionAsAlt::Both];
        assert_eq!(all.map(sides), [(false, false), (true, false), (false, true), (true, true)]);
    }
}
