//! Box Drawing, U+2500 to U+257F.

use std::ops::Range;

use tiny_skia::PathBuilder;

use super::Canvas;

/// Each character's arms: left, right, up and down. 1 is light, 2 heavy and 3 double.
#[rustfmt::skip]
const ARMS: [u16; 128] = [
    1100, 2200,   11,   22, 1100, 2200,   11,   22, 1100, 2200,   11,   22,  101,  201,  102,  202,
    1001, 2001, 1002, 2002,  110,  210,  120,  220, 1010, 2010, 1020, 2020,  111,  211,  121,  112,
     122,  221,  212,  222, 1011, 2011, 1021, 1012, 1022, 2021, 2012, 2022, 1101, 2101, 1201, 2201,
    1102, 2102, 1202, 2202, 1110, 2110, 1210, 2210, 1120, 2120, 1220, 2220, 1111, 2111, 1211, 2211,
    1121, 1112, 1122, 2121, 1221, 2112, 1212, 2221, 2212, 2122, 1222, 2222, 1100, 2200,   11,   22,
    3300,   33,  301,  103,  303, 3001, 1003, 3003,  310,  130,  330, 3010, 1030, 3030,  311,  133,
     333, 3011, 1033, 3033, 3301, 1103, 3303, 3310, 1130, 3330, 3311, 1133, 3333,  101, 1001, 1010,
     110,    0,    0,    0, 1000,   10,  100,    1, 2000,   20,  200,    2, 1200,   12, 2100,   21,
];

const DOUBLE: usize = 3;

pub(super) fn draw(canvas: &mut Canvas, code: u16) {
    let arms =
        [1000, 100, 10, 1].map(|place| usize::from(ARMS[usize::from(code - 0x2500)] / place % 10));
    match code {
        0x256d..=0x2570 => arc(canvas, arms),
        0x2571..=0x2573 => {
            if code != 0x2572 {
                canvas.stroke(canvas.polyline(&[(1.1, -0.1), (-0.1, 1.1)]));
            }
            if code != 0x2571 {
                canvas.stroke(canvas.polyline(&[(-0.1, -0.1), (1.1, 1.1)]));
            }
        }
        _ => straight(canvas, arms),
    }
    let dashes = match code {
        0x2504..=0x2507 => 3,
        0x2508..=0x250b => 4,
        0x254c..=0x254f => 2,
        _ => return,
    };
    let ((width, height), vertical) = (canvas.size(), arms[0] == 0);
    let length = if vertical { height } else { width };
    for dash in 1..=dashes {
        let end = length * dash / dashes;
        let gap = end.saturating_sub((length / dashes / 3).max(1))..end;
        if vertical { canvas.paint(0..width, gap, 0) } else { canvas.paint(gap, 0..height, 0) }
    }
}

/// The VT100's horizontal scan lines 1, 3, 7 and 9, U+23BA to U+23BD.
pub(super) fn scan_line(canvas: &mut Canvas, code: u16) {
    let ((width, height), line) = (canvas.size(), canvas.line());
    let top = height.saturating_sub(line) * [0, 1, 3, 4][usize::from(code - 0x23ba)] / 4;
    canvas.paint(0..width, top..top + line, 255);
}

/// The middle `thickness` pixels of `length`.
fn band(length: usize, thickness: usize) -> Range<usize> {
    let start = length.saturating_sub(thickness) / 2;
    start..start + thickness
}

/// A double line is a thick one with its middle taken out, after which single ones may cross it.
fn straight(canvas: &mut Canvas, arms: [usize; 4]) {
    let line = canvas.line();
    let crossing = |arm: usize| if arm < 2 { [arms[2], arms[3]] } else { [arms[0], arms[1]] };
    let widest = |arm: usize| crossing(arm).into_iter().max().filter(|&weight| weight > 0);
    let doubles = || (0..4).filter(|&arm| arms[arm] == DOUBLE);
    for arm in doubles() {
        paint_arm(canvas, arm, DOUBLE * line, widest(arm).unwrap_or(1) * line, 255);
    }
    for arm in doubles() {
        paint_arm(canvas, arm, line, line, 0);
    }
    for arm in (0..4).filter(|&arm| matches!(arms[arm], 1 | 2)) {
        let reach = widest(arm).unwrap_or(arms[arm]) * line;
        paint_arm(canvas, arm, arms[arm] * line, reach, 255);
        if crossing(arm) == [DOUBLE; 2] && arms[arm ^ 1] == 0 {
            // It ends on the near line of a double one that runs past.
            let (width, height) = canvas.size();
            canvas.paint(band(width, line), band(height, line), 0);
        }
    }
}

/// Paints from an edge through the middle `reach` pixels.
fn paint_arm(canvas: &mut Canvas, arm: usize, thickness: usize, reach: usize, coverage: u8) {
    let (width, height) = canvas.size();
    let along = |length| match arm % 2 {
        0 => 0..band(length, reach).end,
        _ => band(length, reach).start..length,
    };
    if arm < 2 {
        canvas.paint(along(width), band(height, thickness), coverage);
    } else {
        canvas.paint(band(width, thickness), along(height), coverage);
    }
}

fn arc(canvas: &mut Canvas, [left, _, up, _]: [usize; 4]) {
    let ((width, height), line) = (canvas.size(), canvas.line());
    let middle = |length| band(length, line).start as f32 + line as f32 / 2.0;
    let (x, y) = (middle(width), middle(height));
    let radius = x.min(width as f32 - x);
    let (across, down) =
        (if left > 0 { -radius } else { radius }, if up > 0 { -radius } else { radius });
    // With control points this far from the corner, a cubic is close to a quarter circle.
    let pull = 0.448;
    let mut path = PathBuilder::new();
    path.move_to(x, if up > 0 { 0.0 } else { height as f32 });
    path.line_to(x, y + down);
    path.cubic_to(x, y + down * pull, x + across * pull, y, x + across, y);
    path.line_to(if left > 0 { 0.0 } else { width as f32 }, y);
    canvas.stroke(path);
}
