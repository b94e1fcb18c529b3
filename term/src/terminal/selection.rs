//! The user's selection, which stays on its text while output flows.

use std::ops::Range;

use super::Terminal;
use crate::anchor::{Anchor, Position};
use crate::view::{DisplayRow, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionKind {
    Characters,
    Words,
    Lines,
    Block,
}

/// A cell of the rows shown, and the half of it that the pointer is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ViewPoint {
    pub row: usize,
    pub column: usize,
    pub right_half: bool,
}

#[derive(Clone)]
pub(super) struct End {
    pub anchor: Anchor,
    pub right_half: bool,
}

pub(super) struct Selection {
    pub kind: SelectionKind,
    pub from: End,
    pub to: End,
}

/// The cells that a selection covers just now.
pub(super) struct Extent {
    range: Range<Position>,
    /// For a block, the columns that count in each row of the range.
    block: Option<Range<usize>>,
}

impl Extent {
    pub fn columns_in(&self, row: DisplayRow) -> Range<usize> {
        let columns = row.columns_in(&self.range);
        self.block.clone().filter(|_| !columns.is_empty()).unwrap_or(columns)
    }
}

impl Terminal {
    pub fn start_selection(&mut self, point: ViewPoint, kind: SelectionKind) {
        let end = self.selection_end(point);
        self.selection = Some(Selection { kind, from: end.clone(), to: end });
    }

    /// Moves the selection's free end, or starts one.
    pub fn extend_selection(&mut self, point: ViewPoint) {
        let end = self.selection_end(point);
        match &mut self.selection {
            Some(selection) => selection.to = end,
            None => self.start_selection(point, SelectionKind::Characters),
        }
    }

    pub fn select_all(&mut self) {
        let view = self.view();
        let last = (view.screen_start().line..view.end().line)
            .rfind(|&line| view.with_line(line, |line| !line.text.is_empty()));
        let ends = [view.start(), last.map_or(view.screen_start(), |line| Position::new(line, 0))];
        let [from, to] = ends.map(|end| End { anchor: self.screen.anchor(end), right_half: false });
        self.selection = Some(Selection { kind: SelectionKind::Lines, from, to });
    }

    pub(super) fn select(&mut self, range: Range<Position>) {
        let [from, to] = [range.start, range.end]
            .map(|end| End { anchor: self.screen.anchor(end), right_half: false });
        self.selection = Some(Selection { kind: SelectionKind::Characters, from, to });
    }

    pub fn clear_selection(&mut self) {
        self.selection = None;
    }

    pub fn selected_text(&self) -> Option<String> {
        let view = self.view();
        let Extent { range, block } = self.selection_extent(&view)?;
        let text = match block {
            None => view.text(range),
            Some(columns) => {
                let rows = view.rows_from(range.start).take_while(|row| row.start < range.end);
                let text_of = |row: DisplayRow| {
                    let text = view.text(row.at_column(columns.start)..row.at_column(columns.end));
                    text.trim_end().to_owned()
                };
                rows.map(text_of).collect::<Vec<_>>().join("\n")
            }
        };
        Some(text).filter(|text| !text.is_empty())
    }

    pub(super) fn position_at(&self, view: &View, point: ViewPoint) -> Position {
        let row = view.rows_from(self.top(view)).take(self.size().rows().min(point.row) + 1).last();
        row.map_or(view.start(), |row| row.at_column(point.column))
    }

    fn selection_end(&mut self, point: ViewPoint) -> End {
        let position = self.position_at(&self.view(), point);
        End { anchor: self.screen.anchor(position), right_half: point.right_half }
    }

    pub(super) fn selection_extent(&self, view: &View) -> Option<Extent> {
        let selection = self.selection.as_ref()?;
        let locate = |end: &End| Some((self.screen.position(&end.anchor)?, end.right_half));
        let (from, to) = (locate(&selection.from)?, locate(&selection.to)?);
        let (first, last) = (from.min(to), from.max(to));
        let edge = |(at, right_half): (Position, bool)| {
            Position::new(at.line, at.cell + usize::from(right_half))
        };
        let mut block = None;
        let range = match selection.kind {
            SelectionKind::Characters => edge(first)..edge(last),
            SelectionKind::Words => view.word(first.0).start..view.word(last.0).end,
            SelectionKind::Lines => view.logical_line(first.0).start..view.logical_line(last.0).end,
            SelectionKind::Block => {
                let [a, b] = [from, to].map(|(at, right)| view.column(at) + usize::from(right));
                block = Some(a.min(b)..a.max(b));
                view.row_start(first.0, 0)..view.rows_from(last.0).next()?.end
            }
        };
        (range.start < range.end).then_some(Extent { range, block })
    }
}
