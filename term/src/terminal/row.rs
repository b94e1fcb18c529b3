//! One row of a snapshot.

use std::hash::BuildHasher;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::color::Rgb;
use crate::images::ImageSlice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontStyle {
    pub bold: bool,
    pub italic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Underline {
    Single,
    Double,
    Curly,
    Dotted,
    Dashed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decorations {
    pub underline: Option<(Underline, Rgb)>,
    pub strike: bool,
}

/// One character or cluster.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Where its text is in the row's.
    pub(super) bytes: Range<u32>,
    pub column: u16,
    pub width: u8,
    pub foreground: Rgb,
    pub background: Rgb,
    pub font: FontStyle,
    pub decorations: Decorations,
}

impl Cell {
    fn columns(&self) -> Range<usize> {
        self.column.into()..usize::from(self.column) + usize::from(self.width)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CursorShape {
    /// Drawn by the colours of its cell.
    Block,
    Hollow,
    Beam,
    Underline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cursor {
    pub column: u16,
    pub width: u8,
    pub shape: CursorShape,
    pub color: Rgb,
}

/// The cells run from the first column without gaps. What lies beyond them is blank.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Row {
    text: String,
    pub cells: Vec<Cell>,
    pub cursor: Option<Cursor>,
    /// The colour of the mark beside a command's block.
    pub gutter: Option<Rgb>,
    /// From the lowest to the topmost.
    pub images: Vec<ImageSlice>,
}

impl Row {
    /// The text of neighbouring cells.
    pub fn text_of(&self, cells: &[Cell]) -> &str {
        match (cells.first(), cells.last()) {
            (Some(first), Some(last)) => {
                &self.text[first.bytes.start as usize..last.bytes.end as usize]
            }
            _ => "",
        }
    }

    /// Equal for rows that look the same.
    pub fn fingerprint(&self) -> u64 {
        foldhash::quality::FixedState::default().hash_one(self)
    }

    /// Adds a slice whose left edge is at `column`, or widens the last one if this continues it.
    pub(super) fn add_image(&mut self, mut slice: ImageSlice, column: usize) {
        slice.target[0] += column as f32;
        slice.columns = column..column + slice.columns.len();
        match self.images.last_mut() {
            Some(last)
                if last.columns.end == column
                    && (last.image.serial, last.target) == (slice.image.serial, slice.target) =>
            {
                last.columns.end = slice.columns.end;
            }
            _ => self.images.push(slice),
        }
    }

    pub(super) fn end_column(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.columns().end)
    }

    pub(super) fn push(&mut self, text: &str, look: &Cell) {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        let (bytes, column) = (start..self.text.len() as u32, self.end_column() as u16);
        self.cells.push(Cell { bytes, column, ..*look });
    }

    /// The cells that touch these columns, with blanks added to reach them.
    pub(super) fn cells_in(&mut self, columns: Range<usize>, blank: &Cell) -> &mut [Cell] {
        if columns.is_empty() {
            return &mut [];
        }
        while self.end_column() < columns.end {
            self.push(" ", blank);
        }
        let first = self.cells.partition_point(|cell| cell.columns().end <= columns.start);
        let end = self.cells.partition_point(|cell| cell.columns().start < columns.end);
        &mut self.cells[first..end]
    }
}

/// The row with underlined text laid over it at the cursor, moved left if it would not fit.
pub(super) fn with_preedit(
    mut row: Row,
    column: usize,
    text: &str,
    columns: usize,
    blank: &Cell,
) -> Row {
    let start = column.min(columns.saturating_sub(text.width()));
    row.cells_in(0..start, blank);
    let mut result = Row { images: row.images.clone(), gutter: row.gutter, ..Row::default() };
    let copy = |result: &mut Row, cell: &Cell| {
        result.cells_in(0..cell.columns().start, blank);
        result.push(row.text_of(std::slice::from_ref(cell)), cell);
    };
    row.cells.iter().filter(|cell| cell.columns().end <= start).for_each(|c| copy(&mut result, c));
    let underline = Some((Underline::Single, blank.foreground));
    let decorations = Decorations { underline, strike: false };
    for cluster in text.graphemes(true) {
        let width = cluster.width().clamp(1, 2) as u8;
        if result.end_column() + usize::from(width) <= columns {
            result.push(cluster, &Cell { width, decorations, ..blank.clone() });
        }
    }
    let end = result.end_column();
    row.cells.iter().filter(|cell| cell.columns().start >= end).for_each(|c| copy(&mut result, c));
    result
}
