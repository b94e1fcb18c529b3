//! Colours as the user's theme gives them.

use serde::Deserialize;

/// An sRGB colour, written `#rrggbb` or `0xrrggbb` in files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// This colour moved `share` of the way towards `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// Relative luminance, as WCAG defines it.
    pub fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|channel| match f32::from(channel) / 255.0 {
            value @ ..=0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// The contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    pub fn is_dark(self) -> bool {
        // Here black and white text have the same contrast.
        self.luminance() < 0.18
    }
}

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.strip_prefix('#')
            .or(text.strip_prefix("0x"))
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(|value| Self([(value >> 16) as u8, (value >> 8) as u8, value as u8]))
            .ok_or_else(|| format!("{text:?} is not a colour of the form \"#rrggbb\""))
    }
}

/// The colours of the grid, before a program changes any.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Palette {
    pub foreground: Rgb,
    pub background: Rgb,
    pub cursor: Rgb,
    pub selection: Rgb,
    pub ansi: [Rgb; 16],
}

impl Palette {
    pub(crate) const FOREGROUND: usize = 256;
    pub(crate) const BACKGROUND: usize = 257;
    pub(crate) const CURSOR: usize = 258;

    /// The colour at an index of xterm's table, which the three above extend.
    pub(crate) fn indexed(&self, index: usize) -> Rgb {
        match index {
            0..16 => self.ansi[index],
            16..232 => Rgb([36, 6, 1].map(|stride| match (index - 16) / stride % 6 {
                0 => 0,
                level => 55 + 40 * level as u8,
            })),
            232..=255 => Rgb([8 + 10 * (index - 232) as u8; 3]),
            Self::BACKGROUND => self.background,
            Self::CURSOR => self.cursor,
            _ => self.foreground,
        }
    }
}
