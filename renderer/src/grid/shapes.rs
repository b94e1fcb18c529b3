//! The rectangles of a row: backgrounds, lines under and through text, and the cursor.

use pillion_term::{Cell, Cursor, CursorShape, Rgb, Row, Underline};

use crate::font::CellMetrics;
use crate::gpu::{Paint, Pattern, Quads, Rect};

pub(super) struct RowShapes<'a> {
    pub quads: &'a mut Quads,
    pub cell: CellMetrics,
    /// Where the row's first cell is in the texture. The gutter lies to its left.
    pub left: u32,
    pub top: u32,
}

impl RowShapes<'_> {
    pub fn backgrounds(&mut self, row: &Row, width: u32, background: Paint) {
        self.quads.push(
            Rect::new(0, self.top, width, self.cell.height),
            background,
            Pattern::Solid,
        );
        if let Some(color) = row.gutter {
            let mark = Rect::new(self.left / 3, self.top, self.left.div_ceil(6), self.cell.height);
            self.quads.push(mark, color, Pattern::Solid);
        }
        for run in row.cells.chunk_by(|a, b| a.background == b.background) {
            if run[0].background != background.color {
                let (left, width) = self.span(run);
                self.solid(left, 0, width, self.cell.height, run[0].background);
            }
        }
    }

    pub fn lines(&mut self, row: &Row) {
        let alike =
            |a: &Cell, b: &Cell| a.decorations == b.decorations && a.foreground == b.foreground;
        for run in row.cells.chunk_by(alike) {
            let (left, width) = self.span(run);
            if let Some((style, color)) = run[0].decorations.underline {
                self.underline(left, width, style, color);
            }
            if run[0].decorations.strike {
                self.solid(
                    left,
                    self.cell.strike,
                    width,
                    self.cell.line_thickness,
                    run[0].foreground,
                );
            }
        }
        if let Some(cursor) = row.cursor {
            self.cursor(cursor);
        }
    }

    fn underline(&mut self, left: u32, width: u32, style: Underline, color: Rgb) {
        let CellMetrics { underline, line_thickness: thickness, height: row_height, .. } =
            self.cell;
        let mut add = |down: u32, height: u32, pattern| {
            let top = down.min(row_height.saturating_sub(height));
            let rect = Rect::new(self.left + left, self.top + top, width, height.min(row_height));
            self.quads.push(rect, color, pattern);
        };
        match style {
            Underline::Single => add(underline, thickness, Pattern::Solid),
            Underline::Double => {
                let lower = (underline + thickness).min(row_height - thickness);
                add(lower, thickness, Pattern::Solid);
                add(lower.saturating_sub(2 * thickness), thickness, Pattern::Solid);
            }
            Underline::Curly => {
                let pattern = Pattern::Curly { period: self.cell.width, thickness };
                add(underline.saturating_sub(thickness), 4 * thickness, pattern);
            }
            Underline::Dotted => {
                add(underline, thickness, Pattern::Dashes { period: 2 * thickness })
            }
            Underline::Dashed => {
                add(underline, thickness, Pattern::Dashes { period: self.cell.width })
            }
        }
    }

    fn cursor(&mut self, Cursor { column, width, shape, color }: Cursor) {
        let (left, width) =
            (u32::from(column) * self.cell.width, u32::from(width) * self.cell.width);
        let (height, thin) = (self.cell.height, self.cell.line_thickness.min(self.cell.width));
        let thick = (self.cell.width / 5).max(thin);
        match shape {
            CursorShape::Block => {}
            CursorShape::Beam => self.solid(left, 0, thick, height, color),
            CursorShape::Underline => {
                self.solid(left, height.saturating_sub(thick), width, thick, color)
            }
            CursorShape::Hollow => {
                self.solid(left, 0, width, thin, color);
                self.solid(left, height - thin, width, thin, color);
                self.solid(left, 0, thin, height, color);
                self.solid(left + width - thin, 0, thin, height, color);
            }
        }
    }

    /// The left edge and the width of neighbouring cells.
    fn span(&self, run: &[Cell]) -> (u32, u32) {
        let columns: u32 = run.iter().map(|cell| u32::from(cell.width)).sum();
        (u32::from(run[0].column) * self.cell.width, columns * self.cell.width)
    }

    fn solid(&mut self, left: u32, down: u32, width: u32, height: u32, color: Rgb) {
        self.quads.push(
            Rect::new(self.left + left, self.top + down, width, height),
            color,
            Pattern::Solid,
        );
    }
}
