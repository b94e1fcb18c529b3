//! Moves rows, and hands those that leave the top over to history.

use std::ops::Range;

use alacritty_terminal::index::Line;
use alacritty_terminal::term::cell::Cell;
use alacritty_terminal::vte::ansi::{Color, NamedColor};

use super::{RowFacts, Screen, grid_row};

impl Screen {
    #[inline]
    pub fn line_feed(&mut self) {
        let (row, column) = self.cursor();
        if row + 1 != self.margins.rows.end {
            self.library_cursor().point.line = Line((row + 1).min(self.size.rows() - 1) as i32);
        } else if self.margins.columns.contains(&column) {
            self.scroll_up(self.margins.rows.clone(), 1);
        }
    }

    pub fn reverse_line_feed(&mut self) {
        let (row, column) = self.cursor();
        if row != self.margins.rows.start {
            self.library_cursor().point.line = Line(row.saturating_sub(1) as i32);
        } else if self.margins.columns.contains(&column) {
            self.scroll_down(self.margins.rows.clone(), 1);
        }
    }

    /// The rows that IL and DL move, if the cursor is within the margins.
    pub fn rows_from_cursor(&self) -> Option<Range<usize>> {
        let (row, column) = self.cursor();
        (self.margins.rows.contains(&row) && self.margins.columns.contains(&column))
            .then_some(row..self.margins.rows.end)
    }

    pub fn scroll_up(&mut self, rows: Range<usize>, count: usize) {
        let count = count.min(rows.len());
        if self.has_column_margins() {
            return self.scroll_between_columns(rows, -(count as isize));
        }
        let alternate = self.is_alternate();
        if rows.start == 0 && !alternate {
            (0..count).for_each(|row| self.hand_over(row));
        }
        self.anchors.shift(alternate, rows.clone(), -(count as isize));
        self.term.grid_mut().scroll_up(&lines(&rows), count);
        let fresh = self.fresh_row_facts();
        self.facts.copy_within(rows.start + count..rows.end, rows.start);
        self.facts[rows.end - count..rows.end].fill(fresh);
    }

    pub fn scroll_down(&mut self, rows: Range<usize>, count: usize) {
        let count = count.min(rows.len());
        if self.has_column_margins() {
            return self.scroll_between_columns(rows, count as isize);
        }
        self.anchors.shift(self.is_alternate(), rows.clone(), count as isize);
        self.term.grid_mut().scroll_down(&lines(&rows), count);
        let fresh = self.fresh_row_facts();
        self.facts.copy_within(rows.start..rows.end - count, rows.start + count);
        self.facts[rows.start..rows.start + count].fill(fresh);
    }

    /// Packs a row of the primary screen, with its anchors.
    #[inline]
    pub(super) fn hand_over(&mut self, row: usize) {
        let start = self.history.push_row(grid_row(self.term.grid(), &self.facts, row));
        self.anchors.hand_over(row, start);
    }

    /// Erased cells take the pen's background.
    #[inline]
    pub(super) fn fresh_row_facts(&self) -> RowFacts {
        match self.pen().bg {
            Color::Named(NamedColor::Background) => RowFacts::BLANK,
            _ => RowFacts::unknown(self.size),
        }
    }

    #[cold]
    fn scroll_between_columns(&mut self, rows: Range<usize>, down: isize) {
        let columns = self.margins.columns.clone();
        rows.clone().for_each(|row| self.split_wide_at_ends(row, columns.clone()));
        for step in 0..rows.len() {
            let target = if down < 0 { rows.start + step } else { rows.end - 1 - step };
            let cells = match target.checked_add_signed(-down).filter(|row| rows.contains(row)) {
                Some(source) => self.row(source).cells[columns.clone()].to_vec(),
                None => vec![Cell::from(self.pen().bg); columns.len()],
            };
            self.row_mut(target)[columns.clone()].clone_from_slice(&cells);
        }
    }
}

#[inline]
fn lines(rows: &Range<usize>) -> Range<Line> {
    Line(rows.start as i32)..Line(rows.end as i32)
}
