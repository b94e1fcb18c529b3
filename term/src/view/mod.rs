//! One way to read history and screen together, for drawing, copying, searching and the agent.

mod paragraph;
mod rows;
mod search;
mod words;

use std::ops::Range;

pub(crate) use rows::DisplayRow;
pub(crate) use words::WordMotion;

use crate::anchor::Position;
use crate::history::{History, Line, PLACEHOLDER, Page};
use crate::screen::Screen;

const TAB_WIDTH: usize = 8;

/// The terminal's text at one moment. The alternate screen has no history above it.
pub struct View<'a> {
    history: &'a History,
    /// The screen's rows, packed like history, one line each.
    screen: Page,
    lines: Range<u64>,
    columns: usize,
}

impl<'a> View<'a> {
    pub(crate) fn new(source: &'a Screen) -> Self {
        let (size, history) = (source.size(), &source.history);
        let mut screen = Page::default();
        for row in 0..size.rows() {
            screen.push_row(source.row(row), false);
        }
        let first = if source.is_alternate() { history.end() } else { history.lines().start };
        let lines = first..history.end() + size.rows() as u64;
        Self { history, screen, lines, columns: size.columns() }
    }

    pub fn start(&self) -> Position {
        Position::new(self.lines.start, 0)
    }

    pub fn screen_start(&self) -> Position {
        Position::new(self.history.end(), 0)
    }

    pub fn end(&self) -> Position {
        Position::new(self.lines.end, 0)
    }

    pub(crate) fn with_line<T>(&self, line: u64, read: impl FnOnce(Line) -> T) -> T {
        match line.checked_sub(self.history.end()) {
            Some(row) => read(self.screen.line(row as usize)),
            None => self.history.with_line(line, read),
        }
    }

    fn continues(&self, line: u64) -> bool {
        self.lines.contains(&line) && self.with_line(line, |line| line.continues)
    }

    /// The whole logical line around a position, without its line end.
    pub fn logical_line(&self, around: Position) -> Range<Position> {
        let (mut first, mut last) = (around.line, around.line);
        while first > 0 && self.continues(first - 1) {
            first -= 1;
        }
        while self.continues(last) && last + 1 < self.lines.end {
            last += 1;
        }
        Position::new(first, 0)..Position::new(last, self.with_line(last, |line| line.cells()))
    }

    /// The start of the logical line `count` lines above the one at `from`.
    pub fn logical_lines_up(&self, from: Position, count: usize) -> Position {
        let mut start = self.logical_line(from).start;
        for _ in 0..count {
            if start <= self.start() {
                break;
            }
            start = self.logical_line(Position::new(start.line - 1, 0)).start;
        }
        start
    }

    /// The text of a range, with wrapped rows joined and no blanks at the ends of lines.
    pub fn text(&self, range: Range<Position>) -> String {
        let (start, end) = (range.start.max(self.start()), range.end.min(self.end()));
        let mut text = String::new();
        if start >= end {
            return text;
        }
        for number in start.line..=end.line.min(self.lines.end - 1) {
            let from = if number == start.line { start.cell } else { 0 };
            let to = if number == end.line { end.cell } else { usize::MAX };
            self.with_line(number, |line| {
                push_cells(&mut text, line, from..to);
                if !line.continues && number != end.line {
                    text.truncate(text.trim_end_matches(' ').len());
                    text.push('\n');
                }
            });
        }
        text
    }
}

fn push_cells(text: &mut String, line: Line, cells: Range<usize>) {
    if cells == (0..usize::MAX) && !line.text.contains('\t') && !line.text.contains(PLACEHOLDER) {
        return text.push_str(line.text);
    }
    // A tab is stored with the blanks that it skipped.
    let mut tab_end = 0;
    let glyphs = line.glyphs().skip_while(|glyph| glyph.end_cell() <= cells.start);
    for glyph in glyphs.take_while(|glyph| glyph.cell < cells.end) {
        if glyph.text == " " && glyph.cell < tab_end {
            continue;
        }
        tab_end = if glyph.text == "\t" { (glyph.cell + 1).next_multiple_of(TAB_WIDTH) } else { 0 };
        text.push_str(if glyph.text.starts_with(PLACEHOLDER) { " " } else { glyph.text });
    }
}
