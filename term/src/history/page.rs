//! A block of packed lines: their text side by side, and the styled spans in it.

use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::vte::ansi::{Color, NamedColor};
use bytemuck::{Pod, Zeroable};

use super::line::Line;
use super::style::{Extra, Span, Style};

/// Where a line ends in the page's text and spans.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct LineEnd {
    text: u32,
    spans: u32,
}

/// The text is UTF-8, and a line ends in a newline unless it continues.
#[derive(Default)]
pub(crate) struct Page {
    text: Vec<u8>,
    spans: Vec<Span>,
    ends: Vec<LineEnd>,
    extras: Vec<Extra>,
    extra_bytes: usize,
}

/// A row of the grid, with what is known about it without looking.
#[derive(Clone, Copy)]
pub(crate) struct GridRow<'a> {
    pub cells: &'a [Cell],
    /// All cells from here on are blank.
    pub used: usize,
    /// The row holds only ASCII in the default style.
    pub plain: bool,
}

impl GridRow<'_> {
    #[inline]
    pub fn wraps(&self) -> bool {
        self.used == self.cells.len() && self.cells[self.used - 1].flags.contains(Flags::WRAPLINE)
    }

    /// The cells that hold text: without trailing blanks, or the gap before a wide character.
    #[inline]
    pub fn content(&self) -> &[Cell] {
        let cells = &self.cells[..self.used];
        match cells {
            [rest @ .., last] if self.wraps() => {
                if last.flags.contains(Flags::LEADING_WIDE_CHAR_SPACER) { rest } else { cells }
            }
            _ => &cells[..cells.iter().rposition(|cell| !is_blank(cell)).map_or(0, |at| at + 1)],
        }
    }
}

#[inline]
fn is_blank(cell: &Cell) -> bool {
    let visible = Flags::INVERSE | Flags::ALL_UNDERLINES | Flags::STRIKEOUT;
    matches!(cell.c, ' ' | '\t')
        && cell.bg == Color::Named(NamedColor::Background)
        && !cell.flags.intersects(visible | Flags::WIDE_CHAR_SPACER)
        && cell.zerowidth().is_none_or(<[char]>::is_empty)
}

impl Page {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&*self.spans) + size_of_val(&*self.ends) + self.extra_bytes
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The line that holds a byte of the page's text.
    pub fn line_at(&self, byte: usize) -> usize {
        self.ends.partition_point(|end| end.text as usize <= byte)
    }

    pub fn line_start(&self, index: usize) -> usize {
        self.start(index).text as usize
    }

    #[inline]
    fn start(&self, index: usize) -> LineEnd {
        self.ends.get(index.wrapping_sub(1)).copied().unwrap_or_default()
    }

    pub fn line(&self, index: usize) -> Line<'_> {
        let Some(end) = self.ends.get(index) else { return Line::default() };
        let start = self.start(index);
        let bytes = &self.text[start.text as usize..end.text as usize];
        let text = simdutf8::basic::from_utf8(bytes).expect("only characters are packed");
        Line {
            text: text.strip_suffix('\n').unwrap_or(text),
            continues: !text.ends_with('\n'),
            spans: &self.spans[start.spans as usize..end.spans as usize],
            extras: &self.extras,
        }
    }

    pub(super) fn last_line_bytes(&self) -> usize {
        self.text.len() - self.line_start(self.len().wrapping_sub(1))
    }

    /// Packs a row as a new line, or onto the last one. Returns how many cells it held.
    #[inline]
    pub fn push_row(&mut self, row: GridRow, extend_last: bool) -> usize {
        if extend_last {
            self.ends.pop();
        }
        let cells = row.content();
        if row.plain {
            self.text.extend(cells.iter().map(|cell| cell.c as u8));
        } else {
            self.push_styled(cells);
        }
        if !row.wraps() {
            self.text.push(b'\n');
        }
        self.ends.push(LineEnd { text: self.text.len() as u32, spans: self.spans.len() as u32 });
        cells.len()
    }

    fn push_styled(&mut self, mut cells: &[Cell]) {
        let line_start = self.line_start(self.len());
        while let [first, rest @ ..] = cells {
            let start = (self.text.len() - line_start) as u32;
            let mut style = Style::of(first);
            self.push_char(first.c);
            cells = match rest {
                [spacer, rest @ ..] if is_wide_pair(first, spacer) => rest,
                _ => {
                    style.bits &= !Flags::WIDE_CHAR.bits();
                    rest
                }
            };
            if first.extra.is_some() {
                self.push_extra(first, &mut style);
            } else {
                cells = self.push_alike(first, cells);
            }
            if style != Style::DEFAULT {
                let end = (self.text.len() - line_start) as u32;
                self.push_span(Span { start, end, style });
            }
        }
    }

    /// Packs the leading cells that look like `first`, and returns the others.
    #[inline]
    fn push_alike<'a>(&mut self, first: &Cell, cells: &'a [Cell]) -> &'a [Cell] {
        let same_flags = |cell: &Cell| cell.flags == first.flags && cell.extra.is_none();
        // Comparing two unknown colours is several times dearer than matching the default ones.
        let is_uncolored = |cell: &Cell| {
            matches!(cell.fg, Color::Named(NamedColor::Foreground))
                && matches!(cell.bg, Color::Named(NamedColor::Background))
        };
        let wide = first.flags.contains(Flags::WIDE_CHAR);
        if is_uncolored(first) {
            self.push_while(cells, wide, |cell| same_flags(cell) && is_uncolored(cell))
        } else {
            self.push_while(cells, wide, |cell| {
                same_flags(cell) && cell.fg == first.fg && cell.bg == first.bg
            })
        }
    }

    #[inline(always)]
    fn push_while<'a>(
        &mut self,
        mut cells: &'a [Cell],
        wide: bool,
        alike: impl Fn(&Cell) -> bool,
    ) -> &'a [Cell] {
        // A local buffer keeps its length in a register, which the page's own cannot.
        let (mut buffer, mut length) = ([0; 64], 0);
        loop {
            let character;
            (character, cells) = match cells {
                [cell, rest @ ..] if !wide && alike(cell) => (cell.c, rest),
                [cell, next, rest @ ..] if wide && alike(cell) && is_wide_pair(cell, next) => {
                    (cell.c, rest)
                }
                _ => break,
            };
            let (bytes, count) = encode(character);
            buffer[length..length + 4].copy_from_slice(&bytes);
            length += count;
            if length > buffer.len() - 4 {
                self.text.extend_from_slice(&buffer[..std::mem::take(&mut length)]);
            }
        }
        self.text.extend_from_slice(&buffer[..length]);
        cells
    }

    #[inline(always)]
    fn push_char(&mut self, character: char) {
        // Copying four bytes and cutting back is quicker than a copy of unknown length.
        let (bytes, count) = encode(character);
        self.text.extend_from_slice(&bytes);
        self.text.truncate(self.text.len() - 4 + count);
    }

    #[cold]
    fn push_extra(&mut self, cell: &Cell, style: &mut Style) {
        for &mark in cell.zerowidth().unwrap_or_default() {
            self.push_char(mark);
            style.bits |= Style::CLUSTER;
        }
        let extra = Extra { underline: cell.underline_color(), link: cell.hyperlink() };
        if extra.underline.is_none() && extra.link.is_none() {
            return;
        }
        if self.extras.last() != Some(&extra) {
            let link_bytes =
                extra.link.as_ref().map_or(0, |link| link.uri().len() + link.id().len());
            self.extra_bytes += size_of::<Extra>() + link_bytes;
            self.extras.push(extra);
        }
        style.extra = u16::try_from(self.extras.len()).unwrap_or(0);
    }

    #[inline]
    fn push_span(&mut self, span: Span) {
        let first_of_line = self.start(self.len()).spans as usize;
        match self.spans[first_of_line..].last_mut() {
            Some(last)
                if last.end == span.start
                    && last.style == span.style
                    && span.style.bits & Style::CLUSTER == 0 =>
            {
                last.end = span.end;
            }
            _ => self.spans.push(span),
        }
    }

    /// Adds a copy of a line from another page.
    pub fn push_line(&mut self, line: Line) {
        for span in line.spans {
            let mut span = *span;
            if let Some(extra) = line.extras.get(usize::from(span.style.extra).wrapping_sub(1)) {
                self.extras.push(extra.clone());
                span.style.extra = u16::try_from(self.extras.len()).unwrap_or(0);
            }
            self.spans.push(span);
        }
        self.text.extend_from_slice(line.text.as_bytes());
        self.text.extend((!line.continues).then_some(b'\n'));
        self.ends.push(LineEnd { text: self.text.len() as u32, spans: self.spans.len() as u32 });
    }

    pub(super) fn truncate(&mut self, lines: usize) {
        self.ends.truncate(lines);
        let end = self.start(self.len());
        self.text.truncate(end.text as usize);
        self.spans.truncate(end.spans as usize);
    }

    /// Moves the lines into a page with no spare room, and keeps this one's buffers.
    pub(super) fn take_exact(&mut self) -> Self {
        let exact = Self {
            text: self.text.clone(),
            spans: self.spans.clone(),
            ends: self.ends.clone(),
            extras: std::mem::take(&mut self.extras),
            extra_bytes: std::mem::take(&mut self.extra_bytes),
        };
        self.truncate(0);
        exact
    }

    pub(super) fn compress(&self) -> CompressedPage {
        let squeeze = |bytes: &[u8]| Box::from(&*lz4_flex::block::compress_prepend_size(bytes));
        CompressedPage {
            text: squeeze(&self.text),
            spans: squeeze(bytemuck::cast_slice(&self.spans)),
            ends: squeeze(bytemuck::cast_slice(&self.ends)),
            extras: self.extras.clone(),
            extra_bytes: self.extra_bytes,
        }
    }
}

/// UTF-8 and its length. Accented text mixes one byte and two at random, so that is no branch.
#[inline(always)]
fn encode(character: char) -> ([u8; 4], usize) {
    let code = u32::from(character);
    if code < 0x800 {
        let pair = 0x80c0 | code >> 6 | (code & 0x3f) << 8;
        let bytes = std::hint::select_unpredictable(code < 0x80, code, pair);
        return (bytes.to_le_bytes(), 1 + usize::from(code >= 0x80));
    }
    let mut bytes = [0; 4];
    let count = character.encode_utf8(&mut bytes).len();
    (bytes, count)
}

#[inline]
fn is_wide_pair(cell: &Cell, next: &Cell) -> bool {
    cell.flags.contains(Flags::WIDE_CHAR) && next.flags.contains(Flags::WIDE_CHAR_SPACER)
}

pub(super) struct CompressedPage {
    text: Box<[u8]>,
    spans: Box<[u8]>,
    ends: Box<[u8]>,
    extras: Vec<Extra>,
    extra_bytes: usize,
}

impl CompressedPage {
    pub fn expand(&self) -> Page {
        let expand = |bytes| {
            lz4_flex::block::decompress_size_prepended(bytes).expect("compressed by `Page`")
        };
        Page {
            text: expand(&self.text),
            spans: bytemuck::pod_collect_to_vec(&expand(&self.spans)),
            ends: bytemuck::pod_collect_to_vec(&expand(&self.ends)),
            extras: self.extras.clone(),
            extra_bytes: self.extra_bytes,
        }
    }
}
