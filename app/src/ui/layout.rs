//! Where the parts of a window lie. Every edge is on a whole pixel.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use pillion_agent::{PanePosition, ShellRoom};
use pillion_renderer::{CellMetrics, Place};
use pillion_term::Size;

use crate::config::Config;
use crate::tab::Tab;
use crate::workspace::Divider;

pub const BAR_HEIGHT: f32 = 32.0;
const SCROLLBAR_WIDTH: f32 = 12.0;
const MIN_AGENT: Vec2 = vec2(280.0, 200.0);
const MIN_TERMINAL: Vec2 = vec2(160.0, 64.0);

/// Rectangles are in points.
#[derive(Clone, PartialEq)]
pub struct Layout {
    pub scale: f32,
    pub window: Rect,
    pub bar: Rect,
    /// The focused one is always among them, though the agent pane may hide it.
    pub panes: Vec<PaneLayout>,
    pub dividers: Vec<Divider>,
    /// With its header.
    pub agent: Option<Rect>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct PaneLayout {
    pub index: usize,
    /// As much of the pane as shows.
    pub rect: Rect,
    pub grid: Rect,
    pub size: Size,
    gutter: u32,
}

/// Beside and above a grid, in pixels. The gutter and the scrollbar live at the sides.
fn padding(config: &Config, scale: f32) -> Vec2 {
    (vec2(1.5, 1.0) * config.window.padding.get() * scale).round()
}

impl Layout {
    /// The pixels of a window that holds just this grid.
    pub fn window_for(size: Size, config: &Config, cell: CellMetrics, scale: f32) -> Vec2 {
        let grid = vec2(
            size.columns() as f32 * cell.width as f32,
            size.rows() as f32 * cell.height as f32,
        );
        grid + 2.0 * padding(config, scale) + vec2(0.0, (BAR_HEIGHT * scale).round())
    }

    pub fn new(
        (width, height): (u32, u32),
        config: &Config,
        cell: CellMetrics,
        scale: f32,
        tab: &Tab,
    ) -> Self {
        let window = Rect::from_min_max(Pos2::ZERO, pos2(width as f32, height as f32));
        let (mut bar, body) = window.split_top_bottom_at_y((BAR_HEIGHT * scale).round());
        let settings = config.agent.pane;
        let wanted = (body.size() * tab.assistant.share).max(MIN_AGENT * scale);
        let depth = wanted.min(body.size() - MIN_TERMINAL * scale).max(body.size() / 8.0).round();
        let swap = |(first, second)| (second, first);
        let (visible, agent) = match settings.position {
            _ if !tab.assistant.open => (body, Rect::NOTHING),
            PanePosition::Right => body.split_left_right_at_x(body.right() - depth.x),
            PanePosition::Left => swap(body.split_left_right_at_x(depth.x)),
            PanePosition::Bottom => body.split_top_bottom_at_y(body.bottom() - depth.y),
            PanePosition::Top => swap(body.split_top_bottom_at_y(body.top() + depth.y)),
            PanePosition::Full => (Rect::from_min_size(body.min, Vec2::ZERO), body),
        };
        let room = match settings.shell {
            _ if settings.position == PanePosition::Full => body,
            ShellRoom::Resize => visible,
            ShellRoom::Cover => body,
            ShellRoom::Push => body.translate((visible.min - body.min) + (visible.max - body.max)),
        };
        let at_side = tab.assistant.open
            && matches!(settings.position, PanePosition::Left | PanePosition::Right);
        let agent = if at_side { agent.with_min_y(0.0) } else { agent };
        if at_side {
            bar = Rect::from_x_y_ranges(visible.x_range(), bar.y_range());
        }

        let (padding, (panes, dividers)) = (padding(config, scale), tab.panes.arrange(room));
        let pane = |(index, rect): (usize, Rect)| {
            let inner = rect.size() - 2.0 * padding;
            let size = Size::new(
                inner.x as usize / cell.width as usize,
                inner.y as usize / cell.height as usize,
            )
            .with_cell_pixels(cell.width as u16, cell.height as u16);
            let grid = Rect::from_min_size(
                rect.min + padding,
                vec2(size.pixels().0 as f32, size.pixels().1 as f32),
            );
            PaneLayout {
                index,
                rect: rect.intersect(visible) / scale,
                grid: grid / scale,
                size,
                gutter: padding.x as u32,
            }
        };
        let divider = |divider: Divider| Divider {
            line: divider.line.intersect(visible) / scale,
            whole: divider.whole / scale,
            ..divider
        };
        Self {
            scale,
            window: window / scale,
            bar: bar / scale,
            panes: panes.into_iter().map(pane).collect(),
            dividers: dividers
                .into_iter()
                .map(divider)
                .filter(|divider| divider.line.is_positive())
                .collect(),
            agent: tab.assistant.open.then(|| agent / scale),
        }
    }

    pub fn pane(&self, index: usize) -> &PaneLayout {
        self.panes.iter().find(|pane| pane.index == index).unwrap_or(&self.panes[0])
    }

    /// The pane that a point belongs to, unless a scrollbar or a divider lies there.
    pub fn grid_at(&self, point: Pos2) -> Option<&PaneLayout> {
        let on_divider =
            self.dividers.iter().any(|divider| divider.line.expand(3.0).contains(point))
                || self.agent.is_some_and(|agent| agent.expand(2.0).contains(point));
        self.panes.iter().find(|pane| {
            pane.rect.contains(point) && point.x < pane.scrollbar().left() && !on_divider
        })
    }
}

impl PaneLayout {
    /// `slide` is how many pixels of the first row have scrolled out.
    pub fn place(&self, scale: f32, slide: u32) -> Place {
        let pixels = |points: f32| (points * scale).round() as i32;
        let shown = self.grid.with_min_x(self.rect.left()).intersect(self.rect);
        Place {
            origin: (pixels(self.grid.left()), pixels(self.grid.top()) - slide as i32),
            gutter: self.gutter,
            clip: [shown.left(), shown.top(), shown.right(), shown.bottom()].map(pixels),
        }
    }

    pub fn scrollbar(&self) -> Rect {
        let right = self.rect.right();
        Rect::from_x_y_ranges(
            right - SCROLLBAR_WIDTH..=right - 2.0,
            self.grid.intersect(self.rect).y_range(),
        )
    }

    pub fn cell(&self, row: usize, column: usize) -> Rect {
        let size = self.grid.size() / vec2(self.size.columns() as f32, self.size.rows() as f32);
        Rect::from_min_size(self.grid.min + size * vec2(column as f32, row as f32), size)
    }
}
