//! A key event, free of any window system.

bitflags::bitflags! {
    /// The bits are those of xterm's and kitty's modifier parameter.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        const SHIFT = 1;
        const ALT = 2;
        const CONTROL = 4;
        const SUPER = 8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// What the key types in the current layout with no modifier held.
    Character(char),
    Escape,
    Enter,
    Tab,
    Backspace,
    Insert,
    Delete,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    /// The middle of the keypad, with Num Lock off.
    Begin,
    Function(u8),
    CapsLock,
    ScrollLock,
    NumLock,
    PrintScreen,
    Pause,
    Menu,
    Modifier {
        which: Modifiers,
        right: bool,
    },
    /// Text that no one key stands for, as from a compose sequence.
    Text,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyAction {
    #[default]
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keypad {
    #[default]
    No,
    Yes,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeyEvent {
    pub key: Key,
    pub action: KeyAction,
    pub modifiers: Modifiers,
    pub keypad: Keypad,
    /// What the key types, with Shift, AltGr and dead keys applied but not Ctrl.
    pub text: String,
    /// What a key in this place types on a US keyboard.
    pub us_layout: Option<char>,
}

impl KeyEvent {
    pub fn press(key: Key, modifiers: Modifiers) -> Self {
        Self {
            key,
            action: KeyAction::Press,
            modifiers,
            keypad: Keypad::No,
            text: String::new(),
            us_layout: None,
        }
    }

    /// Whether this is the user typing, as opposed to reaching for a shortcut or letting go.
    pub fn is_typing(&self) -> bool {
        self.action != KeyAction::Release
            && !matches!(self.key, Key::Modifier { .. } | Key::CapsLock | Key::NumLock)
    }

    /// The text, if it is a single character.
    pub(super) fn character(&self) -> Option<char> {
        let mut characters = self.text.chars();
        characters.next().filter(|_| characters.next().is_none())
    }
}

impl Key {
    /// The number and final byte of the CSI form that xterm and kitty share.
    pub(super) fn csi_form(self) -> Option<(u32, char)> {
        Some(match self {
            Self::Up => (1, 'A'),
            Self::Down => (1, 'B'),
            Self::Right => (1, 'C'),
            Self::Left => (1, 'D'),
            Self::Begin => (1, 'E'),
            Self::End => (1, 'F'),
            Self::Home => (1, 'H'),
            Self::Insert => (2, '~'),
            Self::Delete => (3, '~'),
            Self::PageUp => (5, '~'),
            Self::PageDown => (6, '~'),
            Self::Function(number @ 1..=4) => (1, char::from(b'O' + number)),
            Self::Function(number @ 5..=12) => {
                ([15, 17, 18, 19, 20, 21, 23, 24][usize::from(number - 5)], '~')
            }
            _ => return None,
        })
    }

    /// The code of a key that types a control character.
    pub(super) fn control_code(self) -> Option<char> {
        match self {
            Self::Escape => Some('\x1b'),
            Self::Enter => Some('\r'),
            Self::Tab => Some('\t'),
            Self::Backspace => Some('\x7f'),
            _ => None,
        }
    }
}
