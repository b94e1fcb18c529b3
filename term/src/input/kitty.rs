//! Keys in the kitty keyboard protocol.

use std::fmt::Write;

use super::{Key, KeyAction, KeyEvent, Keypad, Modifiers};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct KeyboardFlags: u8 {
        const DISAMBIGUATE = 1;
        const EVENT_TYPES = 2;
        const ALTERNATE_KEYS = 4;
        const ALL_KEYS = 8;
        const TEXT = 16;
    }
}

/// `None` leaves the key to the legacy encoding.
pub(super) fn encode(event: &KeyEvent, flags: KeyboardFlags) -> Option<String> {
    let has = |flag| flags.contains(flag);
    let released = event.action == KeyAction::Release;
    if !flags.intersects(!(KeyboardFlags::ALTERNATE_KEYS | KeyboardFlags::TEXT))
        || (released && !has(KeyboardFlags::EVENT_TYPES))
    {
        return None;
    }
    let types_text = !event.text.is_empty()
        && !event.text.contains(char::is_control)
        && event.modifiers.difference(Modifiers::SHIFT).is_empty();
    if !has(KeyboardFlags::ALL_KEYS) {
        // Enter, Tab and Backspace stay plain, so that `reset` can be typed after a crash.
        let stays_plain = match event.key {
            Key::Enter | Key::Tab | Key::Backspace if event.keypad == Keypad::No => {
                event.modifiers.is_empty()
            }
            Key::Modifier { .. } | Key::CapsLock | Key::NumLock | Key::Text => true,
            _ => types_text && !released,
        };
        let ambiguous = matches!(event.key, Key::Character(_) | Key::Escape);
        let first_press = event.action == KeyAction::Press;
        if stays_plain || (ambiguous && first_press && !has(KeyboardFlags::DISAMBIGUATE)) {
            return None;
        }
    } else if event.key == Key::Text && !has(KeyboardFlags::TEXT) {
        return None;
    }

    let (number, last) = code(event)?;
    let mut key = number.to_string();
    if let (Key::Character(unshifted), Keypad::No) = (event.key, event.keypad)
        && has(KeyboardFlags::ALTERNATE_KEYS)
    {
        let other = |character: &char| *character != unshifted;
        let shifted = event.character().filter(|_| event.modifiers.contains(Modifiers::SHIFT));
        let number = |character: char| u32::from(character).to_string();
        let alternates = [shifted, event.us_layout].map(|c| c.filter(other).map(number));
        key = join(':', [Some(key), alternates[0].clone(), alternates[1].clone()]);
    }
    let action = match event.action {
        KeyAction::Repeat if has(KeyboardFlags::EVENT_TYPES) => ":2",
        KeyAction::Release => ":3",
        _ => "",
    };
    let modifiers = (!event.modifiers.is_empty() || !action.is_empty())
        .then(|| format!("{}{action}", event.modifiers.bits() + 1));
    let text = (types_text && !released && has(KeyboardFlags::ALL_KEYS | KeyboardFlags::TEXT))
        .then(|| join(':', event.text.chars().map(|c| Some(u32::from(c).to_string()))));
    let key = (number != 1 || modifiers.is_some()).then_some(key);
    Some(format!("\x1b[{}{last}", join(';', [key, modifiers, text])))
}

/// Joins fields, and leaves out the empty ones at the end.
fn join(separator: char, fields: impl IntoIterator<Item = Option<String>>) -> String {
    let mut joined = String::new();
    for field in fields {
        let _ = write!(joined, "{}{separator}", field.unwrap_or_default());
    }
    joined.trim_end_matches(separator).to_owned()
}

fn code(event: &KeyEvent) -> Option<(u32, char)> {
    if event.keypad == Keypad::Yes
        && let Some(number) = keypad_code(event.key)
    {
        return Some((number, 'u'));
    }
    let number = match event.key {
        Key::Character(character) => character.into(),
        Key::Text => 0,
        // `CSI R` would read as a cursor report.
        Key::Function(3) => return Some((13, '~')),
        Key::Function(number @ 13..=35) => 57363 + u32::from(number),
        Key::CapsLock => 57358,
        Key::ScrollLock => 57359,
        Key::NumLock => 57360,
        Key::PrintScreen => 57361,
        Key::Pause => 57362,
        Key::Menu => 57363,
        Key::Modifier { which, right } => {
            let order = [Modifiers::SHIFT, Modifiers::CONTROL, Modifiers::ALT, Modifiers::SUPER];
            57441 + order.iter().position(|&other| other == which)? as u32 + 6 * u32::from(right)
        }
        key => return key.control_code().map(|code| (code.into(), 'u')).or(key.csi_form()),
    };
    Some((number, 'u'))
}

fn keypad_code(key: Key) -> Option<u32> {
    use Key::*;
    let after_digits = [
        Character('.'),
        Character('/'),
        Character('*'),
        Character('-'),
        Character('+'),
        Enter,
        Character('='),
        Character(','),
        Left,
        Right,
        Up,
        Down,
        PageUp,
        PageDown,
        Home,
        End,
        Insert,
        Delete,
    ];
    let mut keys = ('0'..='9').map(Character).chain(after_digits);
    keys.position(|other| other == key).map(|index| 57399 + index as u32)
}
