//! The rows that the user sees, with every colour worked out: all that a renderer needs.

use std::hash::BuildHasher;
use std::ops::Range;

use alacritty_terminal::term::TermMode;
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::vte::ansi;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Progress, ScrollPosition, Terminal};
use crate::color::{Palette, Rgb};
use crate::history::{Glyph, PackedColor};
use crate::view::{DisplayRow, View};

/// How far dim text fades into its background.
const DIM_SHARE: f32 = 0.4;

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
    bytes: Range<u32>,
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Row {
    text: String,
    pub cells: Vec<Cell>,
    pub cursor: Option<Cursor>,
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

    fn end_column(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.columns().end)
    }

    fn push(&mut self, text: &str, look: &Cell) {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        let (bytes, column) = (start..self.text.len() as u32, self.end_column() as u16);
        self.cells.push(Cell { bytes, column, ..*look });
    }

    /// The cells that touch these columns, with blanks added to reach them.
    fn cells_in(&mut self, columns: Range<usize>, blank: &Cell) -> &mut [Cell] {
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

pub struct Snapshot {
    pub rows: Vec<Row>,
    pub columns: usize,
    pub background: Rgb,
    /// The cursor's row and column if they are in view, even while it is hidden.
    pub cursor: Option<(usize, usize)>,
    pub cursor_blinks: bool,
    pub scroll: ScrollPosition,
    pub progress: Option<Progress>,
}

/// What the window adds to the picture.
#[derive(Clone, Copy, Default)]
pub struct Presentation<'a> {
    pub focused: bool,
    /// The dark half of a blink.
    pub cursor_dark: bool,
    /// Text that an input method is still composing.
    pub preedit: &'a str,
}

impl Terminal {
    pub fn snapshot(&self, presentation: Presentation) -> Snapshot {
        let (view, size) = (self.view(), self.size());
        let blank = self.blank_cell();
        let selection = self.selection_extent(&view);
        let cursor_line = self.cursor_position().line;
        let mut snapshot = Snapshot {
            rows: Vec::with_capacity(size.rows()),
            columns: size.columns(),
            background: blank.background,
            cursor: None,
            cursor_blinks: false,
            scroll: self.scroll_position(&view),
            progress: self.progress,
        };
        for shown in view.rows_from(self.top(&view)).take(size.rows()) {
            let mut row = self.row(&view, shown);
            if let Some(selection) = &selection {
                let columns = selection.columns_in(shown);
                for cell in row.cells_in(columns.start..columns.end.min(size.columns()), &blank) {
                    cell.background = self.palette.selection;
                    cell.foreground = legible(cell.foreground, cell.background, &self.palette);
                }
            }
            if shown.start.line == cursor_line {
                let column = self.screen.cursor().1;
                snapshot.cursor = Some((snapshot.rows.len(), column));
                if !presentation.preedit.is_empty() {
                    row = with_preedit(row, column, presentation.preedit, size.columns(), &blank);
                } else if self.screen.mode().contains(TermMode::SHOW_CURSOR) {
                    snapshot.cursor_blinks = self.screen.library().cursor_style().blinking;
                    if !(snapshot.cursor_blinks && presentation.cursor_dark) {
                        self.add_cursor(&mut row, column, presentation.focused, &blank);
                    }
                }
            }
            snapshot.rows.push(row);
        }
        snapshot
    }

    fn row(&self, view: &View, shown: DisplayRow) -> Row {
        let end = if shown.end.line == shown.start.line { shown.end.cell } else { usize::MAX };
        view.with_line(shown.start.line, |line| {
            let mut row = Row::default();
            row.cells.reserve(line.text.len().min(self.size().columns()));
            let mut look = None;
            let glyphs = line.glyphs().skip_while(|glyph| glyph.cell < shown.start.cell);
            for glyph in glyphs.take_while(|glyph| glyph.cell < end) {
                let (_, cell) = match &look {
                    Some(known @ (style, _)) if *style == glyph.style => known,
                    _ => look.insert((glyph.style, self.look(glyph))),
                };
                let hidden = glyph.text == "\t" || glyph.style.flags().contains(Flags::HIDDEN);
                row.push(if hidden { " " } else { glyph.text }, cell);
            }
            row
        })
    }

    fn resolve(&self, color: PackedColor) -> Rgb {
        match color.index() {
            Ok(Palette::FOREGROUND) if self.modes.reverses_video() => {
                self.color(Palette::BACKGROUND)
            }
            Ok(Palette::BACKGROUND) if self.modes.reverses_video() => {
                self.color(Palette::FOREGROUND)
            }
            Ok(index) => self.color(index),
            Err(rgb) => rgb,
        }
    }

    fn blank_cell(&self) -> Cell {
        self.look(Glyph::BLANK)
    }

    fn look(&self, glyph: Glyph) -> Cell {
        let flags = glyph.style.flags();
        let mut foreground = self.resolve(glyph.style.foreground);
        let mut background = self.resolve(glyph.style.background);
        if flags.contains(Flags::INVERSE) {
            std::mem::swap(&mut foreground, &mut background);
        }
        if flags.contains(Flags::DIM) {
            foreground = foreground.mix(background, DIM_SHARE);
        }
        let underline = match flags & Flags::ALL_UNDERLINES {
            Flags::UNDERLINE => Some(Underline::Single),
            Flags::DOUBLE_UNDERLINE => Some(Underline::Double),
            Flags::UNDERCURL => Some(Underline::Curly),
            Flags::DOTTED_UNDERLINE => Some(Underline::Dotted),
            Flags::DASHED_UNDERLINE => Some(Underline::Dashed),
            _ => None,
        };
        let line_color = glyph.extra.and_then(|extra| extra.underline);
        let line_color =
            line_color.map_or(foreground, |color| self.resolve(PackedColor::new(color)));
        Cell {
            bytes: 0..0,
            column: 0,
            width: glyph.style.width() as u8,
            foreground,
            background,
            font: FontStyle {
                bold: flags.contains(Flags::BOLD),
                italic: flags.contains(Flags::ITALIC),
            },
            decorations: Decorations {
                underline: underline.map(|style| (style, line_color)),
                strike: flags.contains(Flags::STRIKEOUT),
            },
        }
    }

    fn add_cursor(&self, row: &mut Row, column: usize, focused: bool, blank: &Cell) {
        let shape = match self.screen.library().cursor_style().shape {
            _ if !focused => CursorShape::Hollow,
            ansi::CursorShape::Beam => CursorShape::Beam,
            ansi::CursorShape::Underline => CursorShape::Underline,
            _ => CursorShape::Block,
        };
        let color = self.color(Palette::CURSOR);
        let [cell, ..] = row.cells_in(column..column + 1, blank) else { return };
        if shape == CursorShape::Block {
            cell.foreground = legible(blank.background, color, &self.palette);
            cell.background = color;
        }
        row.cursor = Some(Cursor { column: cell.column, width: cell.width, shape, color });
    }
}

/// A text colour, or one of the theme's two if it would vanish on this background.
fn legible(text: Rgb, background: Rgb, palette: &Palette) -> Rgb {
    if text.contrast(background) >= 2.0 {
        return text;
    }
    let [light, dark] = [palette.foreground, palette.background];
    if light.contrast(background) > dark.contrast(background) { light } else { dark }
}

/// The row with underlined text laid over it at the cursor, moved left if it would not fit.
fn with_preedit(mut row: Row, column: usize, text: &str, columns: usize, blank: &Cell) -> Row {
    let start = column.min(columns.saturating_sub(text.width()));
    row.cells_in(0..start, blank);
    let mut result = Row::default();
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
