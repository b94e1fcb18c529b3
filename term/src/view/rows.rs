//! Wraps lines into the rows that the user sees.

use std::ops::Range;

use super::View;
use crate::anchor::Position;

/// The part of a line that is shown on one row.
#[derive(Clone, Copy)]
pub(crate) struct DisplayRow {
    pub start: Position,
    /// Where the next row starts.
    pub end: Position,
}

impl DisplayRow {
    pub fn at_column(self, column: usize) -> Position {
        Position::new(self.start.line, self.start.cell + column).min(self.end)
    }

    /// The columns of this row that a range covers. They may reach past the last one.
    pub fn columns_in(self, range: &Range<Position>) -> Range<usize> {
        let column = |position: Position| match position {
            _ if position <= self.start => 0,
            _ if position >= self.end => usize::MAX,
            _ => position.cell - self.start.cell,
        };
        column(range.start)..column(range.end)
    }
}

impl View<'_> {
    fn row_starts(&self, line: u64) -> Vec<usize> {
        self.with_line(line, |line| line.row_starts(self.columns))
    }

    /// The rows from the one that holds `from` to the last.
    pub(crate) fn rows_from(&self, from: Position) -> impl Iterator<Item = DisplayRow> {
        let from = from.max(self.start());
        let rows_of = move |line| {
            let starts = self.row_starts(line);
            (0..starts.len()).map(move |index| DisplayRow {
                start: Position::new(line, starts[index]),
                end: match starts.get(index + 1) {
                    Some(&cell) => Position::new(line, cell),
                    None => Position::new(line + 1, 0),
                },
            })
        };
        (from.line..self.lines.end).flat_map(rows_of).skip_while(move |row| row.end <= from)
    }

    /// The start of the row that lies `down` rows below the one that holds `from`.
    pub(crate) fn row_start(&self, from: Position, down: isize) -> Position {
        let last = Position::new(self.lines.end - 1, 0);
        let from = from.clamp(self.start(), last);
        if down >= 0 {
            return self.rows_from(from).nth(down as usize).map_or(last, |row| row.start);
        }
        let starts_of = |line| {
            self.row_starts(line).into_iter().rev().map(move |cell| Position::new(line, cell))
        };
        let upwards = (self.lines.start..=from.line).rev().flat_map(starts_of);
        upwards.filter(|start| *start <= from).nth(down.unsigned_abs()).unwrap_or(self.start())
    }

    /// The column in which a position is shown.
    pub(crate) fn column(&self, position: Position) -> usize {
        position.cell.saturating_sub(self.row_start(position, 0).cell)
    }
}
