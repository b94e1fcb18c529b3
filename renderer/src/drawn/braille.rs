//! Braille Patterns, U+2800 to U+28FF, spread evenly because programs plot with them.

use super::Canvas;

/// The column and row of each bit's dot.
const DOTS: [(usize, usize); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];

pub(super) fn draw(canvas: &mut Canvas, bits: u8) {
    let (width, height) = canvas.size();
    let size = ((width + 1) / 4).max(1);
    let span = |index: usize, count: usize, length: usize| {
        let start = ((2 * index + 1) * length / count).saturating_sub(size) / 2;
        start..start + size
    };
    for (_, (column, row)) in DOTS.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1) {
        canvas.paint(span(column, 2, width), span(row, 4, height), 255);
    }
}
