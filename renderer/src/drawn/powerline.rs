//! The powerline separators, U+E0B0 to U+E0BF. Even codes are solid, and odd ones an outline.

use tiny_skia::PathBuilder;

use super::Canvas;

pub(super) fn draw(canvas: &mut Canvas, code: u16) {
    let solid = code.is_multiple_of(2);
    let corner = |points: [(f32, f32); 3]| canvas.polyline(&points[..if solid { 3 } else { 2 }]);
    let path = match (code - 0xe0b0) / 2 {
        0 => canvas.polyline(&[(0.0, 0.0), (1.0, 0.5), (0.0, 1.0)]),
        1 => canvas.polyline(&[(1.0, 0.0), (0.0, 0.5), (1.0, 1.0)]),
        2 => half_circle(canvas, 0.0, 1.0),
        3 => half_circle(canvas, 1.0, 0.0),
        4 => corner([(0.0, 0.0), (1.0, 1.0), (0.0, 1.0)]),
        5 => corner([(1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]),
        6 => corner([(1.0, 0.0), (0.0, 1.0), (0.0, 0.0)]),
        _ => corner([(0.0, 0.0), (1.0, 1.0), (1.0, 0.0)]),
    };
    if solid { canvas.fill(path) } else { canvas.stroke(path) }
}

fn half_circle(canvas: &Canvas, flat: f32, round: f32) -> PathBuilder {
    let (width, height) = (canvas.size().0 as f32, canvas.size().1 as f32);
    let (flat, round) = (flat * width, 0.5 + round * (width - 1.0));
    let (across, down) = (flat + (round - flat) * 0.552, height / 2.0 * 0.448);
    let mut path = PathBuilder::new();
    path.move_to(flat, 0.0);
    path.cubic_to(across, 0.0, round, down, round, height / 2.0);
    path.cubic_to(round, height - down, across, height, flat, height);
    path
}
