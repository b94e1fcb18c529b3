//! Cursor movement and margins.
//!
//! The library's own movement ignores the margins, and in origin mode adds the top one twice.

use std::ops::Range;

use alacritty_terminal::index::{Column, Line, Point};
use alacritty_terminal::term::TermMode;
use alacritty_terminal::vte::ansi::Handler;

use super::{Margins, Screen};

impl Screen {
    /// Row and column.
    #[inline]
    pub fn cursor(&self) -> (usize, usize) {
        let point = self.term.grid().cursor.point;
        (point.line.0 as usize, point.column.0)
    }

    /// The last column is written, and the next character starts a new row.
    #[inline]
    pub(super) fn wrap_pending(&self) -> bool {
        self.term.grid().cursor.input_needs_wrap
    }

    /// Puts the cursor at a row and column of the whole screen.
    #[inline]
    pub fn place_cursor(&mut self, row: usize, column: usize) {
        let row = row.min(self.size.rows() - 1);
        let column = column.min(self.size.columns() - 1);
        let cursor = self.library_cursor();
        cursor.point = Point::new(Line(row as i32), Column(column));
        cursor.input_needs_wrap = false;
    }

    /// The area that a program's coordinates address.
    #[inline]
    pub fn origin(&self) -> Margins {
        if self.mode().contains(TermMode::ORIGIN) {
            self.margins.clone()
        } else {
            Margins::whole(self.size)
        }
    }

    /// Moves to a program's coordinates, from zero. `None` keeps the row or column.
    #[inline]
    pub fn go_to(&mut self, row: Option<usize>, column: Option<usize>) {
        let within = |range: Range<usize>, offset: usize| (range.start + offset).min(range.end - 1);
        let (origin, now) = (self.origin(), self.cursor());
        self.place_cursor(
            row.map_or(now.0, |row| within(origin.rows, row)),
            column.map_or(now.1, |column| within(origin.columns, column)),
        );
    }

    /// Moves down and to the right, and stops at any margin on the way.
    pub fn move_by(&mut self, rows: isize, columns: isize) {
        let (row, column) = self.cursor();
        self.place_cursor(
            step(row, rows, &self.margins.rows),
            step(column, columns, &self.margins.columns),
        );
    }

    #[inline]
    pub fn carriage_return(&mut self) {
        let left = self.margins.columns.start;
        let cursor = self.library_cursor();
        cursor.point.column = Column(if cursor.point.column.0 < left { 0 } else { left });
        cursor.input_needs_wrap = false;
    }

    pub fn tab(&mut self) {
        // With a wrap pending, the library would scroll behind our back.
        if !self.wrap_pending() {
            self.term.put_tab(1);
        }
    }

    /// DECSTBM, with rows from one and zero for the default.
    pub fn set_row_margins(&mut self, first: u16, last: u16) {
        if let Some(rows) = margin_range(first, last, self.size.rows()) {
            self.margins.rows = rows;
            self.go_to(Some(0), Some(0));
        }
    }

    /// DECSLRM, with columns from one and zero for the default.
    pub fn set_column_margins(&mut self, first: u16, last: u16) {
        if let Some(columns) = margin_range(first, last, self.size.columns()) {
            self.margins.columns = columns;
            self.go_to(Some(0), Some(0));
        }
    }

    pub fn clear_column_margins(&mut self) {
        self.margins.columns = 0..self.size.columns();
    }

    #[inline]
    pub(super) fn has_column_margins(&self) -> bool {
        self.margins.columns.len() != self.size.columns()
    }
}

fn step(from: usize, by: isize, margins: &Range<usize>) -> usize {
    let first = if from >= margins.start { margins.start } else { 0 };
    let last = if from < margins.end { margins.end - 1 } else { usize::MAX };
    from.saturating_add_signed(by).clamp(first, last)
}

fn margin_range(first: u16, last: u16, length: usize) -> Option<Range<usize>> {
    let end = if last == 0 { length } else { length.min(last.into()) };
    let range = usize::from(first.saturating_sub(1))..end;
    (range.len() >= 2).then_some(range)
}
