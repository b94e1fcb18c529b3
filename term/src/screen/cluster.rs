//! Joins the characters of a grapheme cluster into one cell.

use alacritty_terminal::term::cell::{Cell, Flags};
use unicode_segmentation::GraphemeCursor;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Screen;

/// Further characters of a cluster are dropped. The longest emoji has ten.
const MAX_MARKS: usize = 32;

/// The width of a character that starts a cluster after any single character, else zero.
#[inline]
pub(super) fn standalone_width(character: char) -> usize {
    // Latin and Cyrillic, in one test rather than a branch for each range.
    if (' '..='~').contains(&character)
        | ('\u{ae}'..='\u{2ff}').contains(&character)
        | ('\u{400}'..='\u{482}').contains(&character)
    {
        return 1;
    }
    match character {
        '\u{4e00}'..='\u{9fff}' => 2,
        // Here lie the spacing marks, Hangul jamo, regional indicators and skin tones.
        '\u{900}'..'\u{1e00}'
        | '\u{a800}'..'\u{ac00}'
        | '\u{10000}'..'\u{1f200}'
        | '\u{1f3fb}'..='\u{1f3ff}' => 0,
        _ => character.width().unwrap_or(0),
    }
}

impl Screen {
    /// Whether the cell before this one has marks, which may call for more: a joiner, a virama.
    #[inline]
    pub(super) fn follows_cluster(&self, row: usize, column: usize) -> bool {
        !self.facts[row].plain
            && self
                .cell_before(row, column)
                .is_some_and(|at| self.row(row).cells[at].extra.is_some())
    }

    fn cell_before(&self, row: usize, column: usize) -> Option<usize> {
        let before = column.checked_sub(1)?;
        let is_spacer = self.row(row).cells[before].flags.contains(Flags::WIDE_CHAR_SPACER);
        Some(before.saturating_sub(is_spacer.into()))
    }

    /// Adds a character to the cell before the cursor, if it belongs there.
    pub(super) fn extend_cluster(&mut self, character: char, width: usize) -> bool {
        if character.is_ascii() || (width > 0 && !self.clusters) {
            return false;
        }
        let (row, cursor) = self.cursor();
        let Some(column) = self.cell_before(row, cursor + usize::from(self.wrap_pending())) else {
            return width == 0;
        };
        let base = &self.row(row).cells[column];
        let marks = base.zerowidth().unwrap_or_default();
        if marks.is_empty() && standalone_width(character) > 0 {
            return false;
        }
        let cluster: String = [base.c].iter().chain(marks).chain([&character]).collect();
        if width > 0 && (base.c == ' ' || starts_cluster(&cluster, character)) {
            return false;
        }
        if marks.len() >= MAX_MARKS {
            return true;
        }
        let old_width = 1 + usize::from(base.flags.contains(Flags::WIDE_CHAR));
        let new_width = if self.clusters { cluster.width().clamp(1, 2) } else { old_width };
        let cells = self.row_mut(row);
        cells[column].push_zerowidth(character);
        if new_width != old_width {
            let mut cell = cells[column].clone();
            cell.flags.remove(Flags::WIDE_CHAR | Flags::WRAPLINE);
            cells[column..].iter_mut().take(old_width).for_each(|old| *old = Cell::from(cell.bg));
            self.place_cursor(row, column);
            self.print_cell(cell, new_width);
        }
        true
    }
}

fn starts_cluster(text: &str, last: char) -> bool {
    let mut cursor = GraphemeCursor::new(text.len() - last.len_utf8(), text.len(), true);
    cursor.is_boundary(text, 0).unwrap_or(true)
}
