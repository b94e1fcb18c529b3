//! SGR: sets the pen's colours and attributes, and describes them for DECRQSS.

use std::fmt::Write;

use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::vte::ansi::{Color, NamedColor, Rgb};

use super::Screen;
use crate::history::{BLINK, NAMED_COLORS};
use crate::scanner::Csi;

/// The attributes that codes 1 to 9 set, and 21 to 29 clear.
const ATTRIBUTES: [Flags; 10] = [
    Flags::empty(),
    Flags::BOLD,
    Flags::DIM,
    Flags::ITALIC,
    Flags::UNDERLINE,
    BLINK,
    Flags::empty(),
    Flags::INVERSE,
    Flags::HIDDEN,
    Flags::STRIKEOUT,
];

/// The styles of `4:0` to `4:5`.
const UNDERLINES: [Flags; 6] = [
    Flags::empty(),
    Flags::UNDERLINE,
    Flags::DOUBLE_UNDERLINE,
    Flags::UNDERCURL,
    Flags::DOTTED_UNDERLINE,
    Flags::DASHED_UNDERLINE,
];

impl Screen {
    #[inline]
    pub fn set_graphic_rendition(&mut self, csi: &Csi) {
        let (pen, params) = (self.pen_mut(), csi.params());
        let mut index = 0;
        while let Some(&code) = params.get(index) {
            let subs = csi.sub_params(index);
            let mut used = subs;
            match usize::from(code) {
                0 => {
                    pen.fg = Color::Named(NamedColor::Foreground);
                    pen.bg = Color::Named(NamedColor::Background);
                    pen.flags = Flags::empty();
                    if pen.extra.is_some() {
                        pen.set_underline_color(None);
                    }
                }
                38 | 48 | 58 => {
                    let color;
                    (color, used) = extended_color(&params[index + 1..], subs);
                    match (code, color) {
                        (38, Some(color)) => pen.fg = color,
                        (48, Some(color)) => pen.bg = color,
                        (_, Some(color)) => pen.set_underline_color(Some(color)),
                        (_, None) => {}
                    }
                }
                4 | 21 | 24 => {
                    let style = match code {
                        4 if subs > 0 => csi.param(index + 1).into(),
                        4 => 1,
                        21 => 2,
                        _ => 0,
                    };
                    pen.flags.remove(Flags::ALL_UNDERLINES);
                    pen.flags.insert(*UNDERLINES.get(style).unwrap_or(&Flags::UNDERLINE));
                }
                code @ 1..=9 => pen.flags.insert(ATTRIBUTES[code]),
                22 => pen.flags.remove(Flags::DIM_BOLD),
                code @ 23..=29 => pen.flags.remove(ATTRIBUTES[code - 20]),
                code @ 30..=37 => pen.fg = Color::Named(NAMED_COLORS[code - 30]),
                39 => pen.fg = Color::Named(NamedColor::Foreground),
                code @ 40..=47 => pen.bg = Color::Named(NAMED_COLORS[code - 40]),
                49 => pen.bg = Color::Named(NamedColor::Background),
                59 => pen.set_underline_color(None),
                code @ 90..=97 => pen.fg = Color::Named(NAMED_COLORS[code - 82]),
                code @ 100..=107 => pen.bg = Color::Named(NAMED_COLORS[code - 92]),
                _ => {}
            }
            index += 1 + used;
        }
    }

    /// The parameters of an SGR that would set the pen as it is.
    pub fn graphic_rendition(&self) -> String {
        let pen = self.pen();
        let is_set = |(_, flag): &(usize, &Flags)| pen.flags.intersects(**flag);
        let attributes = ATTRIBUTES.iter().enumerate().filter(is_set);
        let underlines = UNDERLINES.iter().enumerate().skip(2).filter(is_set);
        let mut params = String::from("0");
        params.extend(attributes.map(|(code, _)| format!(";{code}")));
        params.extend(underlines.map(|(style, _)| format!(";4:{style}")));
        for (base, color) in [(30, Some(pen.fg)), (40, Some(pen.bg)), (50, pen.underline_color())] {
            let _ = match color {
                Some(Color::Named(named)) => match named as usize {
                    index @ ..8 => write!(params, ";{}", base + index),
                    index @ ..16 => write!(params, ";{}", base + 52 + index),
                    _ => Ok(()),
                },
                Some(Color::Indexed(index)) => write!(params, ";{}:5:{index}", base + 8),
                Some(Color::Spec(Rgb { r, g, b })) => {
                    write!(params, ";{}:2::{r}:{g}:{b}", base + 8)
                }
                None => Ok(()),
            };
        }
        params
    }
}

/// The colour after 38, 48 or 58, and how many parameters it took.
#[inline]
fn extended_color(params: &[u16], subs: usize) -> (Option<Color>, usize) {
    let (color, used) = match (subs, params) {
        (0 | 2.., [5, index, ..]) => (u8::try_from(*index).ok().map(Color::Indexed), 2),
        // With colons, a colour space may come before the channels.
        (0 | 4, [2, r, g, b, ..]) | (5.., [2, _, r, g, b, ..]) => {
            let rgb = Rgb { r: *r as u8, g: *g as u8, b: *b as u8 };
            (((r | g | b) < 256).then_some(Color::Spec(rgb)), 4)
        }
        (_, [2, ..]) => (None, params.len()),
        _ => (None, 1),
    };
    (color, if subs > 0 { subs } else { used })
}
