//! A cell's look, in a form that packs and compares cheaply.

use alacritty_terminal::term::cell::{Cell, Flags, Hyperlink};
use alacritty_terminal::vte::ansi::{self, Color, NamedColor};
use bytemuck::{Pod, Zeroable};

use crate::color::{Palette, Rgb};

/// The library's sixteen named colours, in the order of their indices.
pub(crate) const NAMED_COLORS: [NamedColor; 16] = {
    use NamedColor::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        White,
        BrightBlack,
        BrightRed,
        BrightGreen,
        BrightYellow,
        BrightBlue,
        BrightMagenta,
        BrightCyan,
        BrightWhite,
    ]
};

/// The library has no flag for blinking, but keeps one that it does not know.
pub(crate) const BLINK: Flags = Flags::from_bits_retain(1 << 15);

/// A palette index, or a true colour marked by the top byte.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PackedColor(u32);

impl PackedColor {
    const TRUE_COLOR: u32 = 1 << 24;

    #[inline]
    pub fn new(color: Color) -> Self {
        Self(match color {
            Color::Named(named) => named as u32,
            Color::Indexed(index) => index.into(),
            Color::Spec(rgb) => u32::from_be_bytes([1, rgb.r, rgb.g, rgb.b]),
        })
    }

    /// The palette index, or else the colour itself.
    pub fn index(self) -> Result<usize, Rgb> {
        let [_, rgb @ ..] = self.0.to_be_bytes();
        if self.0 < Self::TRUE_COLOR { Ok(self.0 as usize) } else { Err(Rgb(rgb)) }
    }

    fn unpack(self) -> Color {
        match self.index() {
            Ok(index @ ..16) => Color::Named(NAMED_COLORS[index]),
            Ok(index @ ..=255) => Color::Indexed(index as u8),
            Ok(Palette::BACKGROUND) => Color::Named(NamedColor::Background),
            Ok(_) => Color::Named(NamedColor::Foreground),
            Err(Rgb([r, g, b])) => Color::Spec(ansi::Rgb { r, g, b }),
        }
    }
}

/// The parts of a look that few cells have. Each page keeps a table of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Extra {
    pub underline: Option<Color>,
    pub link: Option<Hyperlink>,
}

/// Width and clustering count as style, so packed text needs no Unicode tables to read back.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    pub foreground: PackedColor,
    pub background: PackedColor,
    /// The library's cell flags, and `CLUSTER`.
    pub(super) bits: u16,
    /// One more than an index into the page's extras, or zero.
    pub(super) extra: u16,
}

impl Style {
    pub const DEFAULT: Self = Self {
        foreground: PackedColor(Palette::FOREGROUND as u32),
        background: PackedColor(Palette::BACKGROUND as u32),
        bits: 0,
        extra: 0,
    };

    /// All characters of the span share one cell. It takes a bit that packing leaves out.
    pub(super) const CLUSTER: u16 = Flags::WRAPLINE.bits();

    const LAYOUT: Flags =
        Flags::WRAPLINE.union(Flags::WIDE_CHAR_SPACER).union(Flags::LEADING_WIDE_CHAR_SPACER);

    #[inline]
    pub(super) fn of(cell: &Cell) -> Self {
        Self {
            foreground: PackedColor::new(cell.fg),
            background: PackedColor::new(cell.bg),
            bits: cell.flags.difference(Self::LAYOUT).bits(),
            extra: 0,
        }
    }

    pub fn flags(self) -> Flags {
        Flags::from_bits_retain(self.bits & !Self::CLUSTER)
    }

    pub fn width(self) -> usize {
        1 + usize::from(self.flags().contains(Flags::WIDE_CHAR))
    }

    /// A blank, narrow cell with this look.
    pub fn to_cell(self, extra: Option<&Extra>) -> Cell {
        let mut cell = Cell {
            fg: self.foreground.unpack(),
            bg: self.background.unpack(),
            flags: self.flags().difference(Flags::WIDE_CHAR),
            ..Cell::default()
        };
        if let Some(extra) = extra {
            cell.set_underline_color(extra.underline);
            cell.set_hyperlink(extra.link.clone());
        }
        cell
    }
}

/// Bytes of a line that have a style other than the default.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
    pub style: Style,
}
