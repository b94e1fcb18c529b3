//! Erases, inserts and deletes cells. None of these leaves half a wide character behind.

use std::ops::Range;

use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::vte::ansi::Handler;

use super::{Margins, RowFacts, Screen};

impl Screen {
    /// EL.
    #[inline]
    pub fn erase_in_line(&mut self, part: u16) {
        let (row, column) = self.cursor();
        match part {
            // The character in the last column is behind the cursor.
            0 if self.wrap_pending() => {}
            0 => self.erase(row, column..self.size.columns()),
            1 => self.erase(row, 0..column + 1),
            2 => self.erase(row, 0..self.size.columns()),
            _ => {}
        }
    }

    /// ED.
    pub fn erase_in_display(&mut self, part: u16) {
        let (row, column) = self.cursor();
        match part {
            0 => {
                self.erase(row, column..self.size.columns());
                self.erase_rows(row + 1..self.size.rows());
            }
            1 => {
                self.erase_rows(0..row);
                self.erase(row, 0..column + 1);
            }
            2 => self.clear(),
            3 if !self.is_alternate() => self.history.clear(),
            _ => {}
        }
    }

    /// Blanks the screen. On the primary one, its text goes to history.
    fn clear(&mut self) {
        if !self.is_alternate() {
            let margins = std::mem::replace(&mut self.margins, Margins::whole(self.size));
            self.scroll_up(0..self.size.rows(), self.rows_with_text());
            self.margins = margins;
        }
        self.erase_rows(0..self.size.rows());
    }

    pub(super) fn rows_with_text(&self) -> usize {
        let last = (0..self.size.rows()).rfind(|&row| !self.row(row).content().is_empty());
        last.map_or(0, |row| row + 1)
    }

    pub fn erase_rows(&mut self, rows: Range<usize>) {
        rows.for_each(|row| self.erase(row, 0..self.size.columns()));
    }

    /// ECH.
    pub fn erase_characters(&mut self, count: usize) {
        let (row, column) = self.cursor();
        self.erase(row, column..self.size.columns().min(column + count));
    }

    #[inline]
    fn erase(&mut self, row: usize, mut columns: Range<usize>) {
        let (facts, fresh) = (self.facts[row], self.fresh_row_facts());
        if !facts.plain {
            self.split_wide_at_ends(row, columns.clone());
        }
        if !fresh.plain {
            self.facts[row] = fresh;
        } else if columns.end >= usize::from(facts.used) {
            columns.end = columns.start.max(facts.used.into());
            let used = facts.used.min(columns.start as u16);
            self.facts[row] = RowFacts { used, plain: facts.plain || used == 0 };
        }
        let background = self.pen().bg;
        let cells = &mut self.term.grid_mut()[Line(row as i32)];
        for cell in &mut cells[Column(columns.start)..Column(columns.end)] {
            *cell = Cell::from(background);
        }
    }

    /// ICH.
    pub fn insert_blanks(&mut self, count: usize) {
        let Some((row, columns)) = self.cells_from_cursor() else { return };
        let count = count.min(columns.len());
        self.split_wide_at_ends(row, columns.start..columns.start);
        self.erase(row, columns.end - count..columns.end);
        self.row_mut(row)[columns].rotate_right(count);
    }

    /// DCH.
    pub fn delete_characters(&mut self, count: usize) {
        let Some((row, columns)) = self.cells_from_cursor() else { return };
        let count = count.min(columns.len());
        self.split_wide_at_ends(row, columns.end..columns.end);
        self.erase(row, columns.start..columns.start + count);
        self.row_mut(row)[columns].rotate_left(count);
    }

    fn cells_from_cursor(&self) -> Option<(usize, Range<usize>)> {
        let (row, column) = self.cursor();
        self.margins.columns.contains(&column).then_some((row, column..self.margins.columns.end))
    }

    /// DECALN.
    pub fn fill_with_test_pattern(&mut self) {
        self.term.decaln();
        self.facts.fill(RowFacts::unknown(self.size));
        self.margins = Margins::whole(self.size);
        self.place_cursor(0, 0);
    }

    /// Blanks any wide character that an end of `columns` cuts through.
    #[inline]
    pub(super) fn split_wide_at_ends(&mut self, row: usize, columns: Range<usize>) {
        let cells = self.row(row).cells;
        let cuts = [columns.start, columns.end].map(|column| {
            cells.get(column).is_some_and(|cell| cell.flags.contains(Flags::WIDE_CHAR_SPACER))
        });
        if cuts[0] {
            self.blank_wide(row, columns.start);
        }
        if cuts[1] {
            self.blank_wide(row, columns.end);
        }
    }

    #[cold]
    fn blank_wide(&mut self, row: usize, spacer: usize) {
        let cells = self.row_mut(row);
        cells[spacer].flags.remove(Flags::WIDE_CHAR_SPACER);
        if let Some(wide) = cells[..spacer].last_mut() {
            wide.clear_wide();
        }
    }
}
