//! The rows that the user sees, with every colour worked out: all that a renderer needs.

use std::ops::Range;

use alacritty_terminal::term::TermMode;
use alacritty_terminal::term::cell::Flags;
use alacritty_terminal::vte::ansi;

use super::blocks;
use super::row::with_preedit;
use super::{
    Cell, Cursor, CursorShape, Decorations, FontStyle, Row, ScrollPosition, Status, Terminal,
    Underline, ViewPoint,
};
use crate::anchor::Position;
use crate::color::{Palette, Rgb};
use crate::history::{BLINK, Glyph, PackedColor};
use crate::images::Tile;
use crate::size::Size;
use crate::view::{DisplayRow, View};

/// How far dim text fades into its background.
const DIM_SHARE: f32 = 0.4;
/// How much of the cursor's colour the matches other than the current one get.
const MATCH_SHARE: f32 = 0.3;

pub struct Snapshot {
    pub rows: Vec<Row>,
    pub size: Size,
    pub background: Rgb,
    /// The cursor's row and column if they are in view, even while it is hidden.
    pub cursor: Option<(usize, usize)>,
    /// The cursor or some text looks different in the dark half of a blink.
    pub blinks: bool,
    pub scroll: ScrollPosition,
    pub status: Option<Status>,
    /// The target of the link under the pointer.
    pub link: Option<String>,
    pub copy_mode: bool,
}

/// What the window adds to the picture.
#[derive(Clone, Copy, Default)]
pub struct Presentation<'a> {
    pub focused: bool,
    pub dark_half_of_blink: bool,
    /// Text that an input method is still composing.
    pub preedit: &'a str,
    pub pointer: Option<ViewPoint>,
    /// The view has slid by part of a row, so one more shows at the bottom.
    pub extra_row: bool,
}

impl Terminal {
    pub fn snapshot(&self, presentation: Presentation) -> Snapshot {
        let (view, blank) = (self.view(), self.blank_cell());
        let rows = self.size().rows() + usize::from(presentation.extra_row);
        let shown: Vec<_> = view.rows_from(self.top(&view)).take(rows).collect();
        let link = presentation.pointer.and_then(|point| view.link(self.position_at(&view, point)));
        let mut snapshot = Snapshot {
            rows: Vec::with_capacity(shown.len()),
            size: self.size(),
            background: blank.background,
            cursor: None,
            blinks: false,
            scroll: self.scroll_position(&view),
            status: self.status().cloned(),
            link: link.as_ref().map(|(target, _)| target.clone()),
            copy_mode: self.in_copy_mode(),
        };
        for &place in &shown {
            let row = self.row(&view, place, presentation, &mut snapshot.blinks);
            snapshot.rows.push(row);
        }
        let mut canvas = Canvas {
            rows: &mut snapshot.rows,
            shown: &shown,
            blank,
            columns: self.size().columns(),
        };
        self.add_blocks(&mut canvas);
        self.add_images(&mut canvas);
        self.add_highlights(&view, &mut canvas);
        if let Some((_, cells)) = link {
            canvas.each_cell(&cells, |cell| {
                _ = cell.decorations.underline.insert((Underline::Single, cell.foreground))
            });
        }
        let (row, column) = self.screen.cursor();
        let own = Position::new(view.screen_start().line + row as u64, column);
        snapshot.cursor = canvas.locate(self.copy_cursor().unwrap_or(own));
        if let Some(at) = snapshot.cursor {
            snapshot.blinks |= self.add_cursor(&mut canvas, at, presentation);
        }
        snapshot
    }

    fn row(
        &self,
        view: &View,
        shown: DisplayRow,
        presentation: Presentation,
        blinks: &mut bool,
    ) -> Row {
        let end = if shown.end.line == shown.start.line { shown.end.cell } else { usize::MAX };
        let concealed =
            if presentation.dark_half_of_blink { Flags::HIDDEN | BLINK } else { Flags::HIDDEN };
        view.with_line(shown.start.line, |line| {
            let mut row = Row::default();
            row.cells.reserve(line.text.len().min(self.size().columns()));
            let (mut look, mut tile) = (None, None);
            let glyphs = line.glyphs().skip_while(|glyph| glyph.cell < shown.start.cell);
            for glyph in glyphs.take_while(|glyph| glyph.cell < end) {
                let (_, cell) = match &look {
                    Some(known @ (style, _)) if *style == glyph.style => known,
                    _ => look.insert((glyph.style, self.look(glyph))),
                };
                tile = Tile::read(glyph, tile);
                if let Some(slice) = tile.and_then(|tile| self.images.slice_of(tile)) {
                    row.add_image(slice, row.end_column());
                }
                *blinks |= glyph.style.flags().contains(BLINK);
                let hidden = tile.is_some()
                    || glyph.text == "\t"
                    || glyph.style.flags().intersects(concealed);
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

    fn add_blocks(&self, canvas: &mut Canvas) {
        let (range, blank) = (canvas.range(), canvas.blank.clone());
        for (block, command) in self.blocks_in(range) {
            let (gutter, text) = match command.exit_code {
                _ if command.duration.is_none() => {
                    (blank.background.mix(self.palette.cursor, 0.6), blank.foreground)
                }
                Some(0) | None => (
                    blank.background.mix(blank.foreground, 0.16),
                    blank.foreground.mix(blank.background, DIM_SHARE),
                ),
                Some(_) => (self.palette.ansi[1], self.palette.ansi[1]),
            };
            canvas.rows_of(&block).for_each(|row| canvas.rows[row].gutter = Some(gutter));
            // The label takes only room that the command's own line left free.
            let label = blocks::label(command);
            if let Some((row, _)) = canvas.locate(block.start).filter(|_| !label.is_empty())
                && let Some(start) = canvas.columns.checked_sub(label.chars().count())
                && start > canvas.rows[row].end_column()
            {
                canvas.cells(row, 0..start);
                let look = Cell { foreground: text, ..blank.clone() };
                label
                    .chars()
                    .for_each(|c| canvas.rows[row].push(c.encode_utf8(&mut [0; 4]), &look));
            }
        }
    }

    fn add_images(&self, canvas: &mut Canvas) {
        for (position, slice) in self.images.slices_in(&self.screen, canvas.range()) {
            if let Some((row, column)) = canvas.locate(position) {
                canvas.rows[row].add_image(slice, column);
            }
        }
        canvas.rows.iter_mut().for_each(|row| row.images.sort_by_key(|slice| slice.z));
    }

    fn add_highlights(&self, view: &View, canvas: &mut Canvas) {
        let tint = |background: Rgb| {
            move |cell: &mut Cell| {
                cell.background = background;
                cell.foreground = legible(cell.foreground, background, &self.palette);
            }
        };
        if let Some(search) = &self.search {
            let (range, cursor) = (canvas.range(), self.palette.cursor);
            let lines = range.start.line..range.end.line + u64::from(range.end.cell > 0);
            let faint = canvas.blank.background.mix(cursor, MATCH_SHARE);
            view.matches_in(&search.regex, lines)
                .iter()
                .for_each(|found| canvas.each_cell(found, tint(faint)));
            if let Some(current) = self.current_match().filter(|_| !self.in_copy_mode()) {
                let text = legible(canvas.blank.background, cursor, &self.palette);
                canvas.each_cell(&current, |cell| {
                    (cell.foreground, cell.background) = (text, cursor)
                });
            }
        }
        if let Some(selection) = self.selection_extent(view) {
            for (row, &shown) in canvas.shown.iter().enumerate() {
                canvas
                    .cells(row, selection.columns_in(shown))
                    .iter_mut()
                    .for_each(tint(self.palette.selection));
            }
        }
    }

    /// Returns whether it blinks.
    fn add_cursor(
        &self,
        canvas: &mut Canvas,
        (row, column): (usize, usize),
        presentation: Presentation,
    ) -> bool {
        if !presentation.preedit.is_empty() {
            let plain = std::mem::take(&mut canvas.rows[row]);
            canvas.rows[row] =
                with_preedit(plain, column, presentation.preedit, canvas.columns, &canvas.blank);
            return false;
        }
        let style = if self.in_copy_mode() {
            Default::default()
        } else {
            self.screen.library().cursor_style()
        };
        let visible = self.in_copy_mode() || self.screen.mode().contains(TermMode::SHOW_CURSOR);
        if !visible || (style.blinking && presentation.dark_half_of_blink) {
            return visible;
        }
        let shape = match style.shape {
            _ if !presentation.focused => CursorShape::Hollow,
            ansi::CursorShape::Beam => CursorShape::Beam,
            ansi::CursorShape::Underline => CursorShape::Underline,
            _ => CursorShape::Block,
        };
        let color = self.color(Palette::CURSOR);
        let text = legible(canvas.blank.background, color, &self.palette);
        if let [cell, ..] = canvas.cells(row, column..column + 1) {
            if shape == CursorShape::Block {
                (cell.foreground, cell.background) = (text, color);
            }
            canvas.rows[row].cursor =
                Some(Cursor { column: cell.column, width: cell.width, shape, color });
        }
        style.blinking
    }
}

/// The rows of a snapshot, with their places in the text.
struct Canvas<'a> {
    rows: &'a mut [Row],
    shown: &'a [DisplayRow],
    blank: Cell,
    columns: usize,
}

impl Canvas<'_> {
    fn range(&self) -> Range<Position> {
        self.shown[0].start..self.shown[self.shown.len() - 1].end
    }

    /// Row and column.
    fn locate(&self, position: Position) -> Option<(usize, usize)> {
        let row = self.shown.partition_point(|row| row.end <= position);
        let start = self.shown.get(row).filter(|row| row.start <= position)?.start;
        Some((row, (position.cell - start.cell).min(self.columns - 1)))
    }

    fn cells(&mut self, row: usize, columns: Range<usize>) -> &mut [Cell] {
        self.rows[row].cells_in(columns.start..columns.end.min(self.columns), &self.blank)
    }

    fn rows_of(&self, range: &Range<Position>) -> Range<usize> {
        let first = self.shown.partition_point(|row| row.end <= range.start);
        first..self.shown.partition_point(|row| row.start < range.end)
    }

    fn each_cell(&mut self, range: &Range<Position>, change: impl Fn(&mut Cell)) {
        for row in self.rows_of(range) {
            self.cells(row, self.shown[row].columns_in(range)).iter_mut().for_each(&change);
        }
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
