//! Which rows the user sees.

use std::ops::Range;

use super::Terminal;
use crate::anchor::Position;
use crate::view::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scroll {
    /// Positive is towards newer text.
    Rows(isize),
    Pages(isize),
    /// To a line of history, counted from the oldest.
    ToLine(u64),
    Bottom,
}

/// What a scrollbar shows. It counts lines rather than rows, which would need all to be wrapped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScrollPosition {
    /// The lines above the top row.
    pub above: u64,
    pub history: u64,
}

impl ScrollPosition {
    pub fn is_scrolled_back(self) -> bool {
        self.above < self.history
    }
}

impl Terminal {
    /// Returns whether the view has moved.
    pub fn scroll(&mut self, scroll: Scroll) -> bool {
        if scroll == Scroll::Bottom {
            return self.viewport.take().is_some();
        }
        let view = self.view();
        let top = match scroll {
            Scroll::Rows(rows) => view.row_start(self.top(&view), rows),
            Scroll::Pages(pages) => {
                view.row_start(self.top(&view), pages * self.size().rows().max(2) as isize - pages)
            }
            Scroll::ToLine(line) => Position::new(view.start().line.saturating_add(line), 0),
            Scroll::Bottom => view.screen_start(),
        };
        let moves = top.min(view.screen_start()) != self.top(&view);
        self.show_from(top);
        moves
    }

    pub(super) fn show_from(&mut self, top: Position) {
        self.viewport = (top.line < self.screen.history.end()).then(|| self.screen.anchor(top));
    }

    /// Scrolls a position into view: to the middle, or else no further than it takes.
    pub(super) fn reveal(&mut self, position: Position, to_middle: bool) {
        let (view, rows) = (self.view(), self.size().rows() as isize);
        let shown = self.shown(&view);
        let above = match () {
            _ if shown.contains(&position) => return,
            _ if to_middle => rows / 2,
            _ if position < shown.start => 0,
            _ => rows - 1,
        };
        let top = view.row_start(position, -above);
        self.show_from(top);
    }

    /// From the start of the top row to the end of the bottom one.
    pub(super) fn shown(&self, view: &View) -> Range<Position> {
        let top = self.top(view);
        top..view.rows_from(top).nth(self.size().rows() - 1).map_or(view.end(), |row| row.end)
    }

    /// The start of the top row.
    pub(super) fn top(&self, view: &View) -> Position {
        match self.viewport.as_ref().and_then(|anchor| self.screen.position(anchor)) {
            Some(top) => view.row_start(top, 0).min(view.screen_start()),
            None => view.screen_start(),
        }
    }

    pub(super) fn scroll_position(&self, view: &View) -> ScrollPosition {
        let oldest = view.start().line;
        ScrollPosition {
            above: self.top(view).line - oldest,
            history: view.screen_start().line - oldest,
        }
    }
}
