//! Where the parts of a window lie. Every edge is on a whole pixel.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use pillion_renderer::CellMetrics;
use pillion_term::Size;

const BAR_HEIGHT: f32 = 32.0;
/// Around the grid. The scrollbar lives in the right one.
const PADDING: Vec2 = vec2(12.0, 8.0);
const MIN_AGENT_WIDTH: f32 = 280.0;
const MIN_TERMINAL_WIDTH: f32 = 160.0;

/// Rectangles are in points.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub scale: f32,
    pub window: Rect,
    /// Below the bar.
    pub terminal: Rect,
    pub grid: Rect,
    pub size: Size,
    /// Below the bar.
    pub agent: Option<Rect>,
}

impl Layout {
    /// The pixels of a window that holds just this grid.
    pub fn window_for(size: Size, cell: CellMetrics, scale: f32) -> (u32, u32) {
        let (padding, bar) = ((PADDING * scale).round(), (BAR_HEIGHT * scale).round());
        let width = size.columns() as u32 * cell.width + 2 * padding.x as u32;
        (width, size.rows() as u32 * cell.height + (bar + 2.0 * padding.y) as u32)
    }

    pub fn new(
        (width, height): (u32, u32),
        cell: CellMetrics,
        scale: f32,
        agent_share: Option<f32>,
    ) -> Self {
        let corner = pos2(width as f32, height as f32);
        let (padding, bar) = ((PADDING * scale).round(), (BAR_HEIGHT * scale).round());
        let agent_width = agent_share.map(|share| {
            let wanted = (corner.x * share).max(MIN_AGENT_WIDTH * scale);
            wanted.min(corner.x - MIN_TERMINAL_WIDTH * scale).max(corner.x / 8.0).round()
        });
        let divider = corner.x - agent_width.unwrap_or(0.0);
        let terminal = Rect::from_min_max(pos2(0.0, bar), pos2(divider, corner.y));
        let room = terminal.size() - 2.0 * padding;
        let size = Size::new(
            room.x as usize / cell.width as usize,
            room.y as usize / cell.height as usize,
        )
        .with_cell_pixels(cell.width as u16, cell.height as u16);
        let grid = Rect::from_min_size(
            terminal.min + padding,
            vec2(size.pixels().0 as f32, size.pixels().1 as f32),
        );
        Self {
            scale,
            window: Rect::from_min_max(Pos2::ZERO, corner) / scale,
            terminal: terminal / scale,
            grid: grid / scale,
            size,
            agent: agent_width.map(|_| Rect::from_min_max(pos2(divider, bar), corner) / scale),
        }
    }

    /// In pixels.
    pub fn grid_origin(&self) -> (u32, u32) {
        let origin = (self.grid.min * self.scale).round();
        (origin.x as u32, origin.y as u32)
    }

    /// The stretch of the bar above a pane.
    pub fn header(&self, pane: Rect) -> Rect {
        Rect::from_x_y_ranges(pane.x_range(), 0.0..=pane.top())
    }

    pub fn scrollbar(&self) -> Rect {
        Rect::from_x_y_ranges(
            self.terminal.right() - PADDING.x..=self.terminal.right() - 2.0,
            self.grid.y_range(),
        )
    }

    pub fn cell(&self, row: usize, column: usize) -> Rect {
        let size =
            vec2(self.size.cell_pixels().0 as f32, self.size.cell_pixels().1 as f32) / self.scale;
        Rect::from_min_size(self.grid.min + size * vec2(column as f32, row as f32), size)
    }

    /// Whether a point is the terminal's to handle, rather than the scrollbar's or the divider's.
    pub fn is_over_grid(&self, point: Pos2) -> bool {
        self.terminal.contains(point) && point.x < self.scrollbar().left()
    }
}
