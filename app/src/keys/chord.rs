//! A key with its modifiers, such as `ctrl+shift+i`.

use std::fmt;
use std::str::FromStr;

use pillion_term::input::{Key, KeyEvent, Modifiers};

use crate::platform;

/// In the order in which they are shown. The first name of each is the one shown.
const MODIFIERS: [(&str, Modifiers); 7] = [
    ("Ctrl", Modifiers::CONTROL),
    (if platform::IS_MAC { "Option" } else { "Alt" }, Modifiers::ALT),
    (if platform::IS_MAC { "Cmd" } else { "Super" }, Modifiers::SUPER),
    ("Shift", Modifiers::SHIFT),
    ("Alt", Modifiers::ALT),
    ("Cmd", Modifiers::SUPER),
    ("Super", Modifiers::SUPER),
];

const NAMED_KEYS: [(&str, Key); 16] = [
    ("Escape", Key::Escape),
    ("Enter", Key::Enter),
    ("Tab", Key::Tab),
    ("Backspace", Key::Backspace),
    ("Insert", Key::Insert),
    ("Delete", Key::Delete),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("Home", Key::Home),
    ("End", Key::End),
    ("Space", Key::Character(' ')),
    ("Plus", Key::Character('+')),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub modifiers: Modifiers,
    pub key: Key,
}

impl Chord {
    /// In a non-Latin layout, a key counts as the US one in its place.
    pub fn of(event: &KeyEvent) -> Self {
        let key = match (event.key, event.us_layout) {
            (Key::Character('\u{250}'..), Some(us)) => Key::Character(us),
            (key, _) => key,
        };
        Self { modifiers: event.modifiers, key }
    }
}

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| *value)
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let mut parts = lower.rsplit('+').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let function = name.strip_prefix('f').and_then(|number| number.parse().ok());
        let key = named(&NAMED_KEYS, name)
            .or(function.filter(|number| (1..=35).contains(number)).map(Key::Function))
            .or(name.parse().ok().map(Key::Character))
            .ok_or_else(|| format!("{text:?} does not end in the name of a key"))?;
        let modifier = |name| {
            named(&MODIFIERS, name).ok_or_else(|| {
                format!("{name:?} in {text:?} is not ctrl, shift, alt, cmd or super")
            })
        };
        Ok(Self { modifiers: parts.map(modifier).collect::<Result<_, _>>()?, key })
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (name, _) in MODIFIERS[..4].iter().filter(|(_, held)| self.modifiers.contains(*held)) {
            write!(out, "{name}+")?;
        }
        match (NAMED_KEYS.iter().find(|(_, key)| *key == self.key), self.key) {
            (Some((name, _)), _) => out.write_str(name),
            (None, Key::Function(number)) => write!(out, "F{number}"),
            (None, Key::Character(character)) => write!(out, "{}", character.to_uppercase()),
            (None, key) => write!(out, "{key:?}"),
        }
    }
}
