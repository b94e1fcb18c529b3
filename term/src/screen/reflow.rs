//! Resizes by packing the screen into history and printing its last lines anew.
//!
//! The library's own reflow cannot carry anchors along, and scrolls text off the top while
//! there are still blank rows below.

use std::iter::Peekable;
use std::ops::Range;
use std::vec;

use alacritty_terminal::grid::Cursor;
use alacritty_terminal::index::{Column, Line, Point};
use alacritty_terminal::term::TermMode;
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::vte::ansi::{Handler, NamedMode, NamedPrivateMode};

use super::{Margins, RowFacts, Screen};
use crate::anchor::{Anchor, Place, Position};
use crate::history::Page;
use crate::size::Size;

type Waiting = Peekable<vec::IntoIter<(Position, Anchor)>>;

impl Screen {
    /// `prompt` is a prompt that the shell is about to draw again.
    pub fn resize(&mut self, size: Size, prompt: Option<Range<&Anchor>>) {
        if (size.columns(), size.rows()) == (self.size.columns(), self.size.rows()) {
            self.size = size;
            return;
        }
        if let Some(rows) = prompt.and_then(|prompt| self.prompt_rows(prompt))
            && size.columns() != self.size.columns()
        {
            self.cut_rows(rows, size.columns());
        }
        self.with_primary(|screen| screen.with_plain_modes(|screen| screen.reflow(size)));
    }

    /// The rows of a prompt and the line typed after it, unless other output shares them.
    fn prompt_rows(&self, prompt: Range<&Anchor>) -> Option<Range<usize>> {
        let row_of = |at: Position| Some(at.line.checked_sub(self.history.end())? as usize);
        let first = row_of(self.position(prompt.start).filter(|start| start.cell == 0)?)?;
        let input = row_of(self.position(prompt.end)?)?;
        let last = (input..self.size.rows()).find(|&row| !self.row(row).wraps())?;
        (input..=last).contains(&self.cursor().0).then_some(first..last + 1)
    }

    /// Makes the cursor's row the start of a line, if the cursor is at its start. zsh gets to a
    /// fresh row for its prompt by wrapping.
    pub fn start_line(&mut self) {
        if let (row @ 1.., 0) = self.cursor()
            && self.row(row - 1).wraps()
        {
            self.row_mut(row - 1).iter_mut().for_each(|cell| cell.flags.remove(Flags::WRAPLINE));
        }
    }

    /// Shells find their prompt by the number of rows that it had, so those must not change.
    fn cut_rows(&mut self, rows: Range<usize>, columns: usize) {
        let kept = columns.min(self.size.columns());
        for row in rows {
            self.split_wide_at_ends(row, kept..kept);
            let cells = self.row_mut(row);
            cells[kept..].fill(Cell::default());
            cells[kept - 1].flags.remove(Flags::WRAPLINE);
        }
    }

    fn with_plain_modes(&mut self, work: impl FnOnce(&mut Self)) {
        let mode = self.mode();
        self.term.set_private_mode(NamedPrivateMode::LineWrap.into());
        self.term.unset_mode(NamedMode::Insert.into());
        work(self);
        if !mode.contains(TermMode::LINE_WRAP) {
            self.term.unset_private_mode(NamedPrivateMode::LineWrap.into());
        }
        if mode.contains(TermMode::INSERT) {
            self.term.set_mode(NamedMode::Insert.into());
        }
    }

    fn reflow(&mut self, size: Size) {
        let oldest = self.history.lines().start;
        let (cursor, saved) =
            (self.term.grid().cursor.clone(), self.term.grid().saved_cursor.clone());
        let top = self.anchors.create(self.place(0, 0));
        let cursor_anchor = self.anchor_at_cursor();
        let saved_anchor =
            self.anchors.create(self.place(saved.point.line.0 as usize, saved.point.column.0));

        let rows = self.rows_with_text().max(self.cursor().0 + 1);
        (0..rows).for_each(|row| self.hand_over(row));
        self.anchors.discard_screen(false);
        let Place::Packed(Position { line: mut first, .. }) = top.place() else {
            unreachable!("the top row was just packed");
        };
        if rows == self.size.rows() {
            first = self.line_to_fill_from(oldest, size).min(first);
        }
        let lines = self.history.split_off(first);

        self.term.grid_mut().reset();
        self.term.resize(size);
        self.term.grid_mut().reset();
        (self.size, self.margins) = (size, Margins::whole(size));
        self.facts = vec![RowFacts::BLANK; size.rows()];
        self.print_lines(&lines, first, &cursor_anchor);

        let grid = self.term.grid_mut();
        grid.cursor = moved(cursor, &cursor_anchor, size);
        grid.saved_cursor = moved(saved, &saved_anchor, size);
    }

    /// The latest line from which history fills a screen of this size.
    fn line_to_fill_from(&self, oldest: u64, size: Size) -> u64 {
        let (mut line, mut rows) = (self.history.end(), 0);
        while rows < size.rows() && line > oldest {
            line -= 1;
            rows += self.history.with_line(line, |line| line.row_starts(size.columns()).len());
        }
        line
    }

    /// Prints lines that were numbered from `first`, and puts their anchors back on them.
    fn print_lines(&mut self, lines: &Page, first: u64, cursor: &Anchor) {
        let mut waiting = self.anchors.take_packed(first).into_iter().peekable();
        // Text far below the cursor is dropped rather than let it push the cursor off the top.
        let is_full = |screen: &Self| {
            screen.cursor().0 + 1 == screen.size.rows()
                && matches!(cursor.place(), Place::Screen { row: 0, .. })
        };
        'lines: for index in 0..lines.len() {
            let (line, number) = (lines.line(index), first + index as u64);
            let mut end = 0;
            for glyph in line.glyphs() {
                let width = glyph.style.width();
                let wraps = self.wrap_pending() || self.cursor().1 + width > self.size.columns();
                if wraps && is_full(self) {
                    break 'lines;
                }
                let mut cell = glyph.style.to_cell(glyph.extra);
                let mut characters = glyph.text.chars();
                cell.c = characters.next().unwrap_or(' ');
                characters.for_each(|mark| cell.push_zerowidth(mark));
                self.print_cell(cell, width);
                end = glyph.end_cell();
                self.place_waiting(&mut waiting, Position::new(number, end), end);
            }
            self.place_waiting(&mut waiting, Position::new(number + 1, 0), end);
            if !line.continues && index + 1 < lines.len() {
                if is_full(self) {
                    break;
                }
                self.carriage_return();
                self.line_feed();
            }
        }
        waiting.for_each(|(_, anchor)| self.anchors.move_to(&anchor, Place::Gone));
    }

    /// Places the anchors before `limit`, given that the cursor stands for cell `cursor_cell`.
    fn place_waiting(&mut self, waiting: &mut Waiting, limit: Position, cursor_cell: usize) {
        while let Some((position, anchor)) = waiting.next_if(|(position, _)| *position < limit) {
            let column = (self.cursor_position().cell + position.cell).saturating_sub(cursor_cell);
            let place = self.place(self.cursor().0, column.min(self.size.columns()));
            self.anchors.move_to(&anchor, place);
        }
    }
}

fn moved(cursor: Cursor<Cell>, anchor: &Anchor, size: Size) -> Cursor<Cell> {
    let (row, column) = match anchor.place() {
        Place::Screen { row, column, .. } => (row, column),
        Place::Packed(_) => (0, cursor.point.column.0),
        Place::Gone => (cursor.point.line.0 as usize, cursor.point.column.0),
    };
    let line = Line(row.min(size.rows() - 1) as i32);
    let point = Point::new(line, Column(column.min(size.columns() - 1)));
    Cursor { point, input_needs_wrap: column >= size.columns(), ..cursor }
}
