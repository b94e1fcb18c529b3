//! Shapes a cell's text, and fits it to the grid.

use std::hash::BuildHasher;

use glyphon::cosmic_text::{FeatureTag, FontFeatures, Hinting};
use glyphon::fontdb::ID;
use glyphon::{Attrs, Buffer, Family, Metrics, Shaping, Style, Weight, Wrap};
use pillion_term::FontStyle;

use super::fallback::{Lookup, has_character};
use super::{Fonts, is_emoji};

/// The main font's advance may exceed its cells by this much, from their rounding alone.
const OVERHANG: f32 = 1.2;

/// Shaped text without a colour. Offsets are from the top left corner of its first cell.
pub(crate) struct Shaped {
    pub buffer: Buffer,
    pub left: f32,
    pub top: f32,
    pub scale: f32,
}

/// One cluster, or a run of ASCII that may hold a ligature.
#[derive(Hash)]
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    pub style: FontStyle,
    pub cells: u32,
    /// A blank follows, into which an icon may reach.
    pub has_room: bool,
}

/// The box around a buffer's pixels, from the start of its baseline.
struct Ink {
    left: f32,
    right: f32,
    above: f32,
    below: f32,
}

impl Fonts {
    /// The index in `shaped` of a piece, or `None` while its font is being looked for.
    pub(crate) fn shape(&mut self, piece: &Piece) -> Option<usize> {
        let key = self.shaped_index.hasher().hash_one(piece);
        if let Some(&index) = self.shaped_index.get(&key) {
            return Some(index);
        }
        let shaped = self.shape_anew(piece)?;
        self.shaped.push(shaped);
        self.shaped_index.insert(key, self.shaped.len() - 1);
        Some(self.shaped.len() - 1)
    }

    fn shape_anew(&mut self, piece: &Piece) -> Option<Shaped> {
        let first = piece.text.chars().next()?;
        let emoji = piece.cells == 2 && is_emoji(piece.text);
        let main = self.main_face(piece.style);
        let fallback = match !emoji && has_character(&mut self.system, main, first) {
            true => None,
            false => match self.fallbacks.find(&mut self.system, first, emoji) {
                Lookup::Face(face) => Some(face),
                Lookup::Pending => return None,
                Lookup::Missing => None,
            },
        };
        let buffer = self.buffer(piece, fallback.unwrap_or(main), fallback.is_none());
        let run = buffer.layout_runs().next()?;
        let (advance, line_y, cell) = (run.line_w, run.line_y, self.metrics);
        let (width, height) = ((piece.cells * cell.width) as f32, cell.height as f32);
        let (mut left, mut baseline, mut scale) = (0.0, cell.baseline as f32, 1.0_f32);

        if (fallback.is_some() || advance > width * OVERHANG)
            && let Some(ink) = self.ink(&buffer)
        {
            let room = width + if piece.has_room { cell.width as f32 } else { 0.0 };
            let fit = (room / (ink.right - ink.left)).min(height / (ink.above + ink.below));
            scale = fit.min(1.0);
            left = if scale < 1.0 || emoji {
                (width.max((ink.right - ink.left) * scale) - (ink.left + ink.right) * scale) / 2.0
            } else {
                ((width - advance) / 2.0).min(room - ink.right).max(-ink.left)
            };
            let is_icon = matches!(first, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
            baseline = if emoji || is_icon {
                (height + (ink.above - ink.below) * scale) / 2.0
            } else {
                baseline.min(height - ink.below * scale).max(ink.above * scale)
            };
        } else if piece.text.chars().nth(1).is_none() {
            left = (width - advance) / 2.0;
        }
        Some(Shaped {
            left: left.round(),
            top: baseline.round() - (line_y * scale).round(),
            scale,
            buffer,
        })
    }

    fn buffer(&mut self, piece: &Piece, face: ID, is_main: bool) -> Buffer {
        let mut attrs = Attrs::new();
        let info = self.system.db().face(face).cloned();
        if let Some(info) = &info {
            let family =
                info.families.first().map_or(Family::Monospace, |(name, _)| Family::Name(name));
            attrs =
                attrs.family(family).weight(info.weight).style(info.style).stretch(info.stretch);
        }
        if is_main && piece.style.bold && self.has_weight_axis(face) {
            attrs = attrs.weight(Weight::BOLD);
        }
        if is_main && piece.style.italic && attrs.style == Style::Normal {
            // cosmic-text slants an upright face when it is asked for an italic.
            attrs = attrs.style(Style::Italic);
        }
        let mut features = FontFeatures::new();
        features.disable(FeatureTag::KERNING);

        let mut buffer = Buffer::new_empty(Metrics::new(self.pixels, self.metrics.height as f32));
        buffer.set_wrap(Wrap::None);
        // This rounds each advance as the cell's width is rounded, so a run stays on the grid.
        buffer.set_hinting(Hinting::Enabled);
        buffer.set_text(piece.text, &attrs.font_features(features), Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        buffer
    }

    fn has_weight_axis(&mut self, face: ID) -> bool {
        let font = self.system.get_font(face, Weight::NORMAL);
        font.is_some_and(|font| {
            font.as_swash().variations().find_by_tag(u32::from_be_bytes(*b"wght")).is_some()
        })
    }

    fn ink(&mut self, buffer: &Buffer) -> Option<Ink> {
        let boxes = buffer.layout_runs().flat_map(|run| run.glyphs).filter_map(|glyph| {
            let glyph = glyph.physical((0.0, 0.0), 1.0);
            let image = self.swash.get_image_uncached(&mut self.system, glyph.cache_key)?.placement;
            let (left, above) = ((glyph.x + image.left) as f32, (image.top - glyph.y) as f32);
            let (right, below) = (left + image.width as f32, image.height as f32 - above);
            (image.width > 0 && image.height > 0).then_some(Ink { left, right, above, below })
        });
        boxes.reduce(|a, b| Ink {
            left: a.left.min(b.left),
            right: a.right.max(b.right),
            above: a.above.max(b.above),
            below: a.below.max(b.below),
        })
    }
}
