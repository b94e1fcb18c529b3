//! Keys as xterm sends them, with its modifyOtherKeys option.

use super::{InputModes, Key, KeyAction, KeyEvent, Keypad, Modifiers};

pub(super) fn encode(event: &KeyEvent, modes: &InputModes) -> String {
    if event.action == KeyAction::Release {
        return String::new();
    }
    application_keypad(event, modes)
        .or_else(|| function_key(event.key, event.modifiers, modes))
        .or_else(|| modified_other_key(event, modes.modify_other_keys))
        .unwrap_or_else(|| typed(event, modes))
}

/// Digits stay digits, as they do in xterm while Num Lock is on.
fn application_keypad(event: &KeyEvent, modes: &InputModes) -> Option<String> {
    if !modes.application_keypad || event.keypad == Keypad::No || !event.modifiers.is_empty() {
        return None;
    }
    let letter = match event.key {
        Key::Enter => 'M',
        Key::Character('*') => 'j',
        Key::Character('+') => 'k',
        Key::Character('-') => 'm',
        Key::Character('/') => 'o',
        Key::Character('=') => 'X',
        _ => return None,
    };
    Some(format!("\x1bO{letter}"))
}

fn function_key(key: Key, modifiers: Modifiers, modes: &InputModes) -> Option<String> {
    let (number, last) = match key {
        // terminfo names the shifted and control keys F13 to F36.
        Key::Function(number @ 13..=36) => {
            let added = if number <= 24 { Modifiers::SHIFT } else { Modifiers::CONTROL };
            return function_key(Key::Function((number - 1) % 12 + 1), modifiers | added, modes);
        }
        Key::Menu => (29, '~'),
        _ => key.csi_form()?,
    };
    Some(match last {
        _ if !modifiers.is_empty() => format!("\x1b[{number};{}{last}", modifiers.bits() + 1),
        '~' => format!("\x1b[{number}~"),
        _ if modes.application_cursor || matches!(key, Key::Function(_)) => format!("\x1bO{last}"),
        _ => format!("\x1b[{last}"),
    })
}

fn modified_other_key(event: &KeyEvent, level: u8) -> Option<String> {
    let modifiers = event.modifiers;
    let is_control_key = event.key.control_code().is_some();
    let code = event.key.control_code().or_else(|| shortcut_character(event))?;
    let only_shift = modifiers == Modifiers::SHIFT;
    let applies = match level {
        _ if modifiers.is_empty() || (only_shift && event.key == Key::Tab) => false,
        // Only what would otherwise arrive as if no modifier were held.
        1 if is_control_key => {
            matches!(event.key, Key::Enter | Key::Tab) && modifiers != Modifiers::ALT
        }
        1 => modifiers.contains(Modifiers::CONTROL) && control_character(code).is_none(),
        2 => !only_shift || is_control_key || code == ' ',
        _ => false,
    };
    applies.then(|| format!("\x1b[27;{};{}~", modifiers.bits() + 1, u32::from(code)))
}

/// The character that Ctrl acts on. In a non-Latin layout it is the US one, so Ctrl+C works.
fn shortcut_character(event: &KeyEvent) -> Option<char> {
    let Key::Character(unshifted) = event.key else { return None };
    let typed = event.character().unwrap_or(unshifted);
    let foreign = !typed.is_ascii() && event.modifiers.contains(Modifiers::CONTROL);
    event.us_layout.filter(|_| foreign).or(Some(typed))
}

fn control_character(character: char) -> Option<char> {
    let code = match character {
        '@'..='_' | 'a'..='z' => character as u8 & 0x1f,
        ' ' | '2' | '`' => 0,
        '3'..='7' => character as u8 - b'3' + 0x1b,
        '~' => 0x1e,
        '/' | '-' => 0x1f,
        '8' | '?' => 0x7f,
        _ => return None,
    };
    Some(code.into())
}

fn typed(event: &KeyEvent, modes: &InputModes) -> String {
    let held = |modifier| event.modifiers.contains(modifier);
    let text = match event.key {
        Key::Enter if modes.new_line => "\r\n".to_owned(),
        Key::Tab if held(Modifiers::SHIFT) => "\x1b[Z".to_owned(),
        Key::Backspace if held(Modifiers::CONTROL) => "\x08".to_owned(),
        // These belong to the desktop.
        Key::Character(_) if held(Modifiers::SUPER) => String::new(),
        Key::Character(_) if held(Modifiers::CONTROL) => {
            let character = shortcut_character(event);
            character.and_then(control_character).or(character).into_iter().collect()
        }
        key => key.control_code().map_or_else(|| event.text.clone(), String::from),
    };
    if held(Modifiers::ALT) && !text.is_empty() { format!("\x1b{text}") } else { text }
}
