//! Glyphs that we draw ourselves, because they must fill their cell exactly to join up.

mod blocks;
mod boxes;
mod braille;
mod powerline;

use std::ops::Range;

use glyphon::{ContentType, CustomGlyphId, RasterizeCustomGlyphRequest, RasterizedCustomGlyph};
use tiny_skia::{FillRule, Mask, PathBuilder, Stroke, Transform};

/// The id under which a character is drawn: the low half of its code.
pub(crate) fn id(character: char) -> Option<CustomGlyphId> {
    let drawn = matches!(
        character,
        '\u{23ba}'..='\u{23bd}' | '\u{2500}'..='\u{259f}' | '\u{2800}'..='\u{28ff}' | '\u{e0b0}'..='\u{e0bf}' | '\u{1fb00}'..='\u{1fb3b}'
    );
    drawn.then_some(character as CustomGlyphId)
}

pub(crate) fn rasterize(request: RasterizeCustomGlyphRequest) -> Option<RasterizedCustomGlyph> {
    let mut canvas = Canvas { mask: Mask::new(request.width.into(), request.height.into())? };
    match request.id {
        0x23ba..=0x23bd => boxes::scan_line(&mut canvas, request.id),
        0x2500..=0x257f => boxes::draw(&mut canvas, request.id),
        0x2800..=0x28ff => braille::draw(&mut canvas, request.id as u8),
        0xe0b0..=0xe0bf => powerline::draw(&mut canvas, request.id),
        _ => blocks::draw(&mut canvas, request.id),
    }
    Some(RasterizedCustomGlyph {
        data: canvas.mask.data().to_vec(),
        content_type: ContentType::Mask,
    })
}

/// One cell's coverage.
struct Canvas {
    mask: Mask,
}

impl Canvas {
    fn size(&self) -> (usize, usize) {
        (self.mask.width() as usize, self.mask.height() as usize)
    }

    /// The thickness of a light line.
    fn line(&self) -> usize {
        ((self.size().0 + 3) / 9).max(1)
    }

    fn paint(&mut self, xs: Range<usize>, ys: Range<usize>, coverage: u8) {
        let width = self.size().0;
        for row in self.mask.data_mut().chunks_mut(width).take(ys.end).skip(ys.start) {
            row.iter_mut().take(xs.end).skip(xs.start).for_each(|pixel| *pixel = coverage);
        }
    }

    fn fill(&mut self, path: PathBuilder) {
        if let Some(path) = path.finish() {
            self.mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        }
    }

    fn stroke(&mut self, path: PathBuilder) {
        let stroke = Stroke { width: self.line() as f32, ..Stroke::default() };
        if let Some(outline) = path.finish().and_then(|path| path.stroke(&stroke, 1.0)) {
            self.mask.fill_path(&outline, FillRule::Winding, true, Transform::identity());
        }
    }

    /// Straight lines through points given as shares of the cell.
    fn polyline(&self, points: &[(f32, f32)]) -> PathBuilder {
        let (width, height) = self.size();
        let mut path = PathBuilder::new();
        for (index, (x, y)) in points.iter().enumerate() {
            let (x, y) = (x * width as f32, y * height as f32);
            if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pixels(character: char, width: u16, height: u16) -> Vec<u8> {
        let (x_bin, y_bin) = (glyphon::SubpixelBin::Zero, glyphon::SubpixelBin::Zero);
        let id = id(character).unwrap();
        let request = RasterizeCustomGlyphRequest { id, width, height, x_bin, y_bin, scale: 1.0 };
        rasterize(request).unwrap().data
    }

    fn sizes() -> impl Iterator<Item = (u16, u16)> {
        (6..30).flat_map(|width| [(width, width * 2), (width, width * 2 + 1), (width, width * 3)])
    }

    #[test]
    fn lines_meet_their_neighbours_at_any_size() {
        for (width, height) in sizes() {
            let top = |c| pixels(c, width, height)[..width.into()].to_vec();
            let left =
                |c| pixels(c, width, height).into_iter().step_by(width.into()).collect::<Vec<_>>();
            for (straight, others) in [('│', "┼┘├╪╽"), ('┃', "╋┛╂"), ('║', "╬╝╫")]
            {
                assert!(top(straight).contains(&255));
                others
                    .chars()
                    .for_each(|c| assert_eq!(top(c), top(straight), "{c} {width}x{height}"));
            }
            for (straight, others) in [('─', "┼┐┬╫╼"), ('━', "╋┓┿"), ('═', "╬╗╪")]
            {
                assert!(left(straight).contains(&255));
                others
                    .chars()
                    .for_each(|c| assert_eq!(left(c), left(straight), "{c} {width}x{height}"));
            }
        }
    }

    #[test]
    fn complementary_blocks_tile_the_cell() {
        for (width, height) in sizes() {
            for (a, b) in [('▀', '▄'), ('▌', '▐'), ('▚', '▞'), ('▔', '▇'), ('🬀', '🬻')]
            {
                let both = pixels(a, width, height).into_iter().zip(pixels(b, width, height));
                assert!(both.into_iter().all(|(a, b)| a ^ b == 255), "{a}{b} {width}x{height}");
            }
        }
    }

    #[test]
    fn every_glyph_draws_even_in_a_tiny_cell() {
        for character in ('\u{2300}'..='\u{1fb3b}').filter(|&c| id(c).is_some() && c != '\u{2800}')
        {
            assert_eq!(pixels(character, 1, 2).len(), 2);
            assert!(pixels(character, 10, 21).iter().any(|&pixel| pixel > 0), "{character}");
        }
    }
}
