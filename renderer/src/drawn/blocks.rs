//! Block Elements, U+2580 to U+259F, and the sextants from U+1FB00.

use std::ops::Range;

use super::Canvas;

/// U+2596 to U+259F, with a bit for each quarter in reading order.
const QUADRANTS: [u8; 10] = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

pub(super) fn draw(canvas: &mut Canvas, code: u16) {
    let code = usize::from(code);
    match code {
        0x2580 => parts(canvas, 0..8, 0..4, (8, 8), 255),
        0x2581..=0x2588 => parts(canvas, 0..8, 0x2588 - code..8, (8, 8), 255),
        0x2589..=0x258f => parts(canvas, 0..0x2590 - code, 0..8, (8, 8), 255),
        0x2590 => parts(canvas, 4..8, 0..8, (8, 8), 255),
        0x2591..=0x2593 => parts(canvas, 0..1, 0..1, (1, 1), 64 * (code - 0x2590) as u8),
        0x2594 => parts(canvas, 0..8, 0..1, (8, 8), 255),
        0x2595 => parts(canvas, 7..8, 0..8, (8, 8), 255),
        0x2596..=0x259f => mosaic(canvas, QUADRANTS[code - 0x2596].into(), 2),
        _ => {
            // The sextants count upwards, and skip the two that are half blocks.
            let index = code - 0xfb00;
            mosaic(canvas, index + 1 + index / 20, 3);
        }
    }
}

fn mosaic(canvas: &mut Canvas, bits: usize, rows: usize) {
    for bit in (0..2 * rows).filter(|bit| bits >> bit & 1 == 1) {
        parts(canvas, bit % 2..bit % 2 + 1, bit / 2..bit / 2 + 1, (2, rows), 255);
    }
}

/// Paints some of the equal parts into which `of` divides the cell.
fn parts(
    canvas: &mut Canvas,
    xs: Range<usize>,
    ys: Range<usize>,
    of: (usize, usize),
    coverage: u8,
) {
    let pixels = |parts: Range<usize>, count: usize, length: usize| {
        let edge = |part: usize| (part * length + count / 2) / count;
        edge(parts.start)..edge(parts.end)
    };
    let (width, height) = canvas.size();
    canvas.paint(pixels(xs, of.0, width), pixels(ys, of.1, height), coverage);
}
