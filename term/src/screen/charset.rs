//! Character sets. The library maps DEC's line drawing; the British set and single shifts are ours.

use alacritty_terminal::vte::ansi::{CharsetIndex, StandardCharset};

use super::Screen;

#[derive(Default)]
pub(super) struct Charsets {
    locked: CharsetIndex,
    /// Applies to the next character only.
    single: Option<CharsetIndex>,
    british: [bool; 4],
}

impl Screen {
    /// `name` is the last byte of the sequence. Any set that we do not know counts as ASCII.
    pub fn designate_charset(&mut self, index: CharsetIndex, name: u8) {
        self.charsets.british[index as usize] = name == b'A';
        self.library_cursor().charsets[index] = match name {
            b'0' => StandardCharset::SpecialCharacterAndLineDrawing,
            _ => StandardCharset::Ascii,
        };
    }

    pub fn select_charset(&mut self, index: CharsetIndex) {
        self.charsets.locked = index;
    }

    pub fn select_charset_once(&mut self, index: CharsetIndex) {
        self.charsets.single = Some(index);
    }

    #[inline]
    pub(super) fn maps_characters(&self) -> bool {
        let Charsets { locked, single, british } = &self.charsets;
        (self.term.grid().cursor.charsets[*locked] != StandardCharset::Ascii)
            | single.is_some()
            | british[*locked as usize]
    }

    pub(super) fn map_character(&mut self, character: char) -> char {
        let index = self.charsets.single.take().unwrap_or(self.charsets.locked);
        match character {
            '#' if self.charsets.british[index as usize] => '£',
            _ => self.term.grid().cursor.charsets[index].map(character),
        }
    }
}
