//! Writes text into the grid, a row's worth at a time where the modes allow it.

use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::TermMode;
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::vte::ansi::{Color, NamedColor};
use unicode_width::UnicodeWidthChar;

use super::{Screen, cluster};

impl Screen {
    /// Whether text simply overwrites cells and wraps at the screen's edge.
    #[inline]
    fn prints_directly(&self) -> bool {
        self.mode() & (TermMode::INSERT | TermMode::LINE_WRAP) == TermMode::LINE_WRAP
            && !self.maps_characters()
            && !self.has_column_margins()
    }

    #[inline]
    pub fn print_ascii(&mut self, mut text: &[u8]) {
        self.last_printed = text.last().map(|&byte| byte.into());
        if !self.prints_directly() || self.pen().extra.is_some() {
            return text.iter().for_each(|&byte| self.print_char(byte.into()));
        }
        let Cell { fg, bg, flags, .. } = *self.pen();
        let ink = Ink { fg, bg };
        let ink = ink.opaque();
        let plain = flags.is_empty()
            && matches!(fg, Color::Named(NamedColor::Foreground))
            && matches!(bg, Color::Named(NamedColor::Background));
        while !text.is_empty() {
            if self.wrap_pending() {
                self.wrap();
            }
            let (row, start) = self.cursor();
            let end = self.size.columns().min(start + text.len());
            if !self.facts[row].plain {
                self.split_wide_at_ends(row, start..end);
            }
            let cells = &mut self.term.grid_mut()[Line(row as i32)][Column(start)..Column(end)];
            for (cell, &byte) in cells.iter_mut().zip(text) {
                ink.write(cell, byte.into(), flags);
            }
            text = &text[end - start..];
            self.finish_writing(row, end, plain);
        }
    }

    pub fn print_text(&mut self, text: &str) {
        let mut rest = text.chars();
        loop {
            if self.prints_directly() && self.pen().extra.is_none() && !self.wrap_pending() {
                self.print_standalone(&mut rest);
            }
            match rest.next() {
                Some(character) => self.print_char(character),
                None => return,
            }
        }
    }

    /// Prints leading characters for as long as they fit the row and join nothing before them.
    #[inline]
    fn print_standalone(&mut self, text: &mut std::str::Chars) {
        let (row, start) = self.cursor();
        if self.follows_cluster(row, start) {
            return;
        }
        let Cell { fg, bg, flags, .. } = *self.pen();
        let ink = Ink { fg, bg };
        let ink = ink.opaque();
        let cuts_wide = self.row(row).cells[start].flags.contains(Flags::WIDE_CHAR_SPACER);
        // No character takes more cells than bytes.
        let reach = self.size.columns().min(start + text.as_str().len());
        let cells = &mut self.term.grid_mut()[Line(row as i32)][..Column(reach)];
        let (mut end, mut last) = (start, None);
        loop {
            let mut after = text.clone();
            let Some(character) = after.next() else { break };
            match (cluster::standalone_width(character), &mut cells[end..]) {
                (1, [cell, ..]) => {
                    ink.write(cell, character, flags);
                    end += 1;
                }
                (2, [cell, spacer, ..]) => {
                    ink.write(cell, character, flags | Flags::WIDE_CHAR);
                    ink.write(spacer, ' ', flags | Flags::WIDE_CHAR_SPACER);
                    end += 2;
                }
                _ => break,
            }
            (*text, last) = (after, Some(character));
        }
        if last.is_none() {
            return;
        }
        let cells = &mut self.term.grid_mut()[Line(row as i32)];
        if cuts_wide && start > 0 {
            cells[Column(start - 1)].clear_wide();
        }
        if end < cells.len() {
            cells[Column(end)].flags.remove(Flags::WIDE_CHAR_SPACER);
        }
        self.last_printed = last;
        self.finish_writing(row, end, false);
    }

    /// Prints one character in any mode.
    pub(super) fn print_char(&mut self, character: char) {
        let width = match (character, character.width()) {
            (_, None) => return,
            // Programs count the soft hyphen as the C library does.
            ('\u{ad}', _) => 1,
            // Half a flag is as wide as the whole will be.
            ('\u{1f1e6}'..='\u{1f1ff}', _) if self.clusters => 2,
            (_, Some(width)) => width,
        };
        self.last_printed = Some(character);
        if !self.extend_cluster(character, width) {
            let mapped = self.map_character(character);
            self.print_cell(Cell { c: mapped, ..self.pen().clone() }, width.min(2));
        }
    }

    /// Replaces as many cells from the cursor on as fit the row. The cursor stays.
    pub fn overwrite_at_cursor(&mut self, cells: impl ExactSizeIterator<Item = Cell>) {
        let (row, start) = self.cursor();
        let columns = start..self.size.columns().min(start + cells.len());
        self.split_wide_at_ends(row, columns.clone());
        self.row_mut(row)[columns].iter_mut().zip(cells).for_each(|(old, new)| *old = new);
    }

    /// REP.
    pub fn repeat_last(&mut self, count: usize) {
        if let Some(character) = self.last_printed {
            (0..count).for_each(|_| self.print_char(character));
        }
    }

    /// Writes a narrow cell, or a wide one and its spacer, and moves on.
    pub(super) fn print_cell(&mut self, mut cell: Cell, width: usize) {
        let wraps = self.mode().contains(TermMode::LINE_WRAP);
        if self.wrap_pending() && wraps {
            self.wrap();
        }
        if self.cursor().1 + width > self.right_limit() {
            if !wraps {
                return self.library_cursor().input_needs_wrap = true;
            }
            let (row, column) = self.cursor();
            self.split_wide_at_ends(row, column..column + 1);
            self.row_mut(row)[column] = spacer(&cell, Flags::LEADING_WIDE_CHAR_SPACER);
            self.wrap();
        }
        if self.mode().contains(TermMode::INSERT) {
            self.insert_blanks(width);
        }
        let (row, column) = self.cursor();
        self.split_wide_at_ends(row, column..column + width);
        let cells = &mut self.term.grid_mut()[Line(row as i32)];
        if width == 2 {
            cells[Column(column + 1)] = spacer(&cell, Flags::WIDE_CHAR_SPACER);
            cell.flags.insert(Flags::WIDE_CHAR);
        }
        cells[Column(column)] = cell;
        self.finish_writing(row, column + width, false);
    }

    #[inline]
    fn right_limit(&self) -> usize {
        let margin = self.margins.columns.end;
        if self.cursor().1 < margin { margin } else { self.size.columns() }
    }

    /// Notes that a row was written up to `end`, and puts the cursor after that.
    #[inline]
    fn finish_writing(&mut self, row: usize, end: usize, plain: bool) {
        let facts = &mut self.facts[row];
        facts.used = facts.used.max(end as u16);
        facts.plain &= plain;
        let full = end == self.right_limit();
        let cursor = self.library_cursor();
        cursor.point.column = Column(end - usize::from(full));
        cursor.input_needs_wrap = full;
    }

    pub(super) fn wrap(&mut self) {
        let (row, column) = self.cursor();
        if column + 1 == self.size.columns() && !self.has_column_margins() {
            self.term.grid_mut().cursor_cell().flags.insert(Flags::WRAPLINE);
            self.facts[row].used = self.size.columns() as u16;
        }
        self.carriage_return();
        self.line_feed();
    }
}

struct Ink {
    fg: Color,
    bg: Color,
}

impl Ink {
    /// If the compiler sees the colours, it takes them apart and stores each in three pieces.
    #[inline(always)]
    fn opaque(&self) -> &Self {
        std::hint::black_box(self)
    }

    /// Field by field: assigning a whole `Cell` builds it on the stack first, because of `Drop`.
    #[inline(always)]
    fn write(&self, cell: &mut Cell, character: char, flags: Flags) {
        cell.c = character;
        cell.fg = self.fg;
        cell.bg = self.bg;
        cell.flags = flags;
        if cell.extra.is_some() {
            drop_extra(cell);
        }
    }
}

#[cold]
fn drop_extra(cell: &mut Cell) {
    cell.extra = None;
}

fn spacer(of: &Cell, kind: Flags) -> Cell {
    Cell { fg: of.fg, bg: of.bg, flags: of.flags | kind, ..Cell::default() }
}
