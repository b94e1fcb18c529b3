//! The size of a cell and the lines in it.

use glyphon::Font;

/// In whole pixels. Vertical positions count from the top of the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellMetrics {
    pub width: u32,
    pub height: u32,
    pub(crate) baseline: u32,
    pub(crate) underline: u32,
    pub(crate) strike: u32,
    pub(crate) line_thickness: u32,
}

impl CellMetrics {
    pub(super) fn measure(font: &Font, pixels: f32, line_height: f32) -> Self {
        let font = font.as_swash();
        let metrics = font.metrics(&[]).scale(pixels);
        let advance = font.glyph_metrics(&[]).scale(pixels).advance_width(font.charmap().map('0'));
        let whole = |length: f32| (length.round() as u32).max(1);

        let spacing =
            (metrics.leading + (line_height - 1.0) * (metrics.ascent + metrics.descent)) / 2.0;
        // Rounding the descent down would cut off underscores.
        let baseline = whole(metrics.ascent + spacing);
        let height = baseline + whole((metrics.descent + spacing).ceil());
        let line_thickness = whole(metrics.stroke_size).min(height);
        let underline = baseline + whole(-metrics.underline_offset);
        Self {
            width: whole(advance),
            height,
            baseline,
            underline: underline.min(height - line_thickness),
            strike: baseline.saturating_sub(whole(metrics.strikeout_offset.max(pixels / 4.0))),
            line_thickness,
        }
    }
}
