//! Moves and selects by keyboard, with vi's keys.

use super::selection::{End, Selection};
use super::{Direction, Scroll, SelectionKind, Terminal};
use crate::anchor::{Anchor, Position};
use crate::input::{Key, KeyEvent, Modifiers};
use crate::view::{View, WordMotion};

const MAX_COUNT: usize = 9999;

pub(super) struct CopyMode {
    cursor: Anchor,
    /// The number typed before a motion.
    count: usize,
}

/// What a key in copy mode leaves for the window to do.
#[derive(Debug, PartialEq)]
pub enum CopyRequest {
    Copy(String),
    Find,
}

impl Terminal {
    pub fn in_copy_mode(&self) -> bool {
        self.copy_mode.is_some()
    }

    pub fn toggle_copy_mode(&mut self) {
        self.selection = None;
        if self.copy_mode.take().is_some() {
            (self.search, self.viewport) = (None, None);
            return;
        }
        let view = self.view();
        let last_row = view.row_start(self.top(&view), self.size().rows() as isize - 1);
        let (row, column) = self.screen.cursor();
        let cursor = Position::new(view.screen_start().line + row as u64, column);
        let start = if cursor.line <= last_row.line { cursor } else { last_row };
        self.copy_mode = Some(CopyMode { cursor: self.screen.anchor(start), count: 0 });
    }

    pub(super) fn copy_cursor(&self) -> Option<Position> {
        let cursor = self.screen.position(&self.copy_mode.as_ref()?.cursor);
        let top = Position::new(self.screen.history.end(), 0);
        Some(
            cursor.map_or(top, |cursor| {
                cursor.max(Position::new(self.screen.history.lines().start, 0))
            }),
        )
    }

    pub fn copy_mode_key(&mut self, event: &KeyEvent) -> Option<CopyRequest> {
        let cursor = self.copy_cursor().filter(|_| event.is_typing())?;
        let key = vi_key(event)?;
        let mode = self.copy_mode.as_mut()?;
        let typed = std::mem::take(&mut mode.count);
        match key {
            '0'..='9' if key != '0' || typed > 0 => {
                mode.count = (typed * 10 + key as usize - '0' as usize).min(MAX_COUNT)
            }
            'v' => self.toggle_selection(SelectionKind::Characters, cursor),
            'V' => self.toggle_selection(SelectionKind::Lines, cursor),
            '\x16' => self.toggle_selection(SelectionKind::Block, cursor),
            '/' | '?' => return Some(CopyRequest::Find),
            'n' => _ = self.search_again(Direction::Older),
            'N' => _ = self.search_again(Direction::Newer),
            '\x1b' if self.selection.is_some() => self.selection = None,
            '\x1b' | '\x03' | 'q' | 'i' => self.toggle_copy_mode(),
            'y' | '\r' => {
                if self.selection.is_none() {
                    self.toggle_selection(SelectionKind::Lines, cursor);
                }
                let text = self.selected_text();
                self.toggle_copy_mode();
                return text.map(CopyRequest::Copy);
            }
            _ => {
                let view = self.view();
                let (mut target, mut steps) = (cursor, 0..typed.max(1));
                while steps.next().is_some()
                    && let Some(next) =
                        self.motion(&view, key, target).filter(|next| *next != target)
                {
                    target = next;
                }
                if matches!(key, '\x02' | '\x04' | '\x06' | '\x15') {
                    self.scroll(Scroll::Rows(self.page_step(key)));
                }
                self.reveal(target, false);
                self.move_copy_cursor(target);
            }
        }
        None
    }

    /// Ctrl+B and Ctrl+F, or Ctrl+U and Ctrl+D for half as far.
    fn page_step(&self, key: char) -> isize {
        let rows = self.size().rows() as isize;
        let rows = if matches!(key, '\x02' | '\x06') { rows } else { (rows + 1) / 2 };
        if matches!(key, '\x02' | '\x15') { -rows } else { rows }
    }

    fn motion(&self, view: &View, key: char, from: Position) -> Option<Position> {
        let (row, column) = (view.rows_from(from).next()?, view.column(from));
        let in_column = |start: Position| {
            let row = view.rows_from(start).next()?;
            Some(row.at_column(column))
                .filter(|at| *at < row.end)
                .or(view.edge_of_text(row.start..row.end, true))
        };
        let in_view = |down: usize| in_column(view.row_start(self.top(view), down as isize));
        let is_empty = |line: &u64| view.with_line(*line, |line| line.text.trim().is_empty());
        let (lines, rows) = (view.start().line..view.end().line, self.size().rows());
        let word = |motion| view.move_by_word(from, motion, key.is_uppercase());
        match key {
            'h' => (column > 0).then(|| view.glyph_start(Position::new(from.line, from.cell - 1))),
            'l' => (1..=2)
                .map(|step| Position::new(from.line, from.cell + step))
                .find(|at| view.glyph_start(*at) == *at)
                .filter(|at| *at < row.end && column + 1 < self.size().columns()),
            'j' => in_column(view.row_start(from, 1)),
            'k' => in_column(view.row_start(from, -1)),
            '\x02' | '\x04' | '\x06' | '\x15' => {
                in_column(view.row_start(from, self.page_step(key)))
            }
            'w' | 'W' => word(WordMotion::NextStart),
            'e' | 'E' => word(WordMotion::NextEnd),
            'b' | 'B' => word(WordMotion::PreviousStart),
            '0' => Some(row.start),
            '^' | '$' => view.edge_of_text(row.start..row.end, key == '$'),
            'g' => Some(view.start()),
            'G' => Some(Position::new(self.cursor_position().line, 0)),
            'H' => in_view(0),
            'M' => in_view(rows / 2),
            'L' => in_view(rows - 1),
            '{' => Some(Position::new(
                (lines.start..from.line)
                    .rev()
                    .skip_while(is_empty)
                    .find(is_empty)
                    .unwrap_or(lines.start),
                0,
            )),
            '}' => (from.line..lines.end)
                .skip_while(is_empty)
                .find(is_empty)
                .map(|line| Position::new(line, 0)),
            _ => None,
        }
    }

    fn toggle_selection(&mut self, kind: SelectionKind, cursor: Position) {
        match &mut self.selection {
            Some(selection) if selection.kind == kind => self.selection = None,
            Some(selection) => selection.kind = kind,
            None => {
                let end = End { anchor: self.screen.anchor(cursor), right_half: false };
                self.selection = Some(Selection { kind, from: end.clone(), to: end });
            }
        }
        self.move_copy_cursor(cursor);
    }

    /// The selection follows, and takes in the cells at both of its ends.
    pub(super) fn move_copy_cursor(&mut self, to: Position) {
        let Some(mode) = &mut self.copy_mode else { return };
        mode.cursor = self.screen.anchor(to);
        let anchor = mode.cursor.clone();
        let Some(mut selection) = self.selection.take() else { return };
        let (view, from) =
            (self.view(), self.screen.position(&selection.from.anchor).unwrap_or(to));
        let backwards = if selection.kind == SelectionKind::Block {
            view.column(to) < view.column(from)
        } else {
            to < from
        };
        selection.from.right_half = backwards;
        selection.to = End { anchor, right_half: !backwards };
        self.selection = Some(selection);
    }
}

/// The character that vi would get, with the arrows and paging keys as their vi equivalents.
fn vi_key(event: &KeyEvent) -> Option<char> {
    let typed = event.text.chars().next();
    let us = event.us_layout.map(|c| {
        if event.modifiers.contains(Modifiers::SHIFT) { c.to_ascii_uppercase() } else { c }
    });
    let character = typed.filter(char::is_ascii).or(us);
    match event.key {
        Key::Escape => Some('\x1b'),
        Key::Enter => Some('\r'),
        Key::Left => Some('h'),
        Key::Down => Some('j'),
        Key::Up => Some('k'),
        Key::Right => Some('l'),
        Key::Home => Some('0'),
        Key::End => Some('$'),
        Key::PageUp => Some('\x02'),
        Key::PageDown => Some('\x06'),
        _ if event.modifiers.contains(Modifiers::CONTROL) => {
            character.map(|c| char::from(c as u8 & 0x1f))
        }
        _ => character,
    }
}
