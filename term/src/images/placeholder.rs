//! Cells that stand for a part of an image: kitty's Unicode placeholders.
//!
//! The text colour names the image and the underline's colour the placement. Combining marks
//! give the row, the column and the top byte of the image's id.

use alacritty_terminal::term::cell::Cell;
use alacritty_terminal::vte::ansi::{Color, Rgb};

use crate::history::{Glyph, PLACEHOLDER, PackedColor};

/// The marks for 0 to 296, as first code and count. They are those of combining class 230 in
/// Unicode 6.0 that neither decompose nor compose.
#[rustfmt::skip]
const MARKS: &[(u32, u32)] = &[
    (0x305, 1), (0x30d, 2), (0x310, 1), (0x312, 1), (0x33d, 3), (0x346, 1), (0x34a, 3), (0x350, 3),
    (0x357, 1), (0x35b, 1), (0x363, 13), (0x483, 5), (0x592, 4), (0x597, 3), (0x59c, 6), (0x5a8, 2),
    (0x5ab, 2), (0x5af, 1), (0x5c4, 1), (0x610, 8), (0x657, 5), (0x65d, 2), (0x6d6, 7), (0x6df, 4),
    (0x6e4, 1), (0x6e7, 2), (0x6eb, 2), (0x730, 1), (0x732, 2), (0x735, 2), (0x73a, 1), (0x73d, 1),
    (0x73f, 3), (0x743, 1), (0x745, 1), (0x747, 1), (0x749, 2), (0x7eb, 7), (0x7f3, 1), (0x816, 4),
    (0x81b, 9), (0x825, 3), (0x829, 5), (0x951, 1), (0x953, 2), (0xf82, 2), (0xf86, 2),
    (0x135d, 3), (0x17dd, 1), (0x193a, 1), (0x1a17, 1), (0x1a75, 8), (0x1b6b, 1), (0x1b6d, 7),
    (0x1cd0, 3), (0x1cda, 2), (0x1ce0, 1), (0x1dc0, 2), (0x1dc3, 7), (0x1dcb, 2), (0x1dd1, 22),
    (0x1dfe, 1), (0x20d0, 2), (0x20d4, 4), (0x20db, 2), (0x20e1, 1), (0x20e7, 1), (0x20e9, 1),
    (0x20f0, 1), (0x2cef, 3), (0x2de0, 32), (0xa66f, 1), (0xa67c, 2), (0xa6f0, 2), (0xa8e0, 18),
    (0xaab0, 1), (0xaab2, 2), (0xaab7, 2), (0xaabe, 2), (0xaac1, 1), (0xfe20, 7), (0x10a0f, 1),
    (0x10a38, 1), (0x1d185, 5), (0x1d1aa, 4), (0x1d242, 3),
];

/// Our own cells count from here instead, which has no limit that a sixel image could reach.
const OWN_MARKS: u32 = 0xf0000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tile {
    pub image: u32,
    pub placement: u32,
    pub row: usize,
    pub column: usize,
}

fn number(mark: char) -> Option<u32> {
    let listed = || {
        MARKS
            .iter()
            .flat_map(|&(first, count)| first..first + count)
            .position(|code| code == u32::from(mark))
    };
    u32::from(mark).checked_sub(OWN_MARKS).or_else(|| Some(listed()? as u32))
}

fn id(color: PackedColor) -> u32 {
    match color.index() {
        Ok(index @ ..=255) => index as u32,
        Ok(_) => 0,
        Err(rgb) => u32::from_be_bytes([0, rgb.0[0], rgb.0[1], rgb.0[2]]),
    }
}

impl Tile {
    /// Marks that are left out continue the tile to the left.
    pub fn read(glyph: Glyph, left: Option<Self>) -> Option<Self> {
        let mut marks = glyph.text.strip_prefix(PLACEHOLDER)?.chars().map(number);
        let [row, column, top_byte] = std::array::from_fn(|_| marks.next().flatten());
        let (row, column) = (row.map(|row| row as usize), column.map(|column| column as usize));
        let image = id(glyph.style.foreground);
        let placement = glyph
            .extra
            .and_then(|extra| extra.underline)
            .map_or(0, |color| id(PackedColor::new(color)));
        let left = left.filter(|left| {
            (left.image & 0xff_ffff, left.placement) == (image, placement)
                && row.is_none_or(|row| row == left.row)
                && column.is_none_or(|column| column == left.column + 1)
        });
        Some(Self {
            image: image | top_byte.or(left.map(|left| left.image >> 24)).unwrap_or(0) << 24,
            placement,
            row: row.or(left.map(|left| left.row)).unwrap_or(0),
            column: column.or(left.map(|left| left.column + 1)).unwrap_or(0),
        })
    }

    pub(super) fn write(self, background: Color) -> Cell {
        let [top_byte, r, g, b] = self.image.to_be_bytes();
        let mut cell =
            Cell { c: PLACEHOLDER, fg: Color::Spec(Rgb { r, g, b }), ..Cell::from(background) };
        let numbers = [self.row as u32, self.column as u32, top_byte.into()];
        numbers
            .into_iter()
            .filter_map(|number| char::from_u32(OWN_MARKS + number))
            .for_each(|mark| cell.push_zerowidth(mark));
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marks_count_as_the_protocol_says() {
        let marks = ['\u{305}', '\u{30d}', '\u{483}', '\u{1d244}', '\u{301}'];
        assert_eq!(marks.map(number), [Some(0), Some(1), Some(30), Some(296), None]);
    }
}
