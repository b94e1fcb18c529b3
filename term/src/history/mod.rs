//! What left the screen, kept as logical lines and wrapped only when shown.
//!
//! A long logical line is stored as several continued lines, so no reader has to walk more than
//! `MAX_LINE_BYTES` to find a row.

mod line;
mod page;
mod style;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use line::{Glyph, Line, PLACEHOLDER};
use page::CompressedPage;
pub(crate) use page::{GridRow, Page};
pub(crate) use style::{BLINK, NAMED_COLORS, PackedColor};

use crate::anchor::Position;
use crate::size::Size;

const MAX_LINE_BYTES: usize = 16 << 10;
const PAGE_BYTES: usize = 64 << 10;
/// A page waits for the end of a logical line up to this size, so that a search sees it whole.
const MAX_PAGE_BYTES: usize = 512 << 10;
/// Counted before compression.
const MAX_BYTES: usize = 512 << 20;
/// The newest pages are the likeliest to be read.
const UNCOMPRESSED_PAGES: usize = 4;

enum Content {
    Plain(Arc<Page>),
    Compressed(CompressedPage),
}

struct SealedPage {
    lines: Range<u64>,
    bytes: usize,
    content: Content,
}

pub(crate) struct History {
    sealed: VecDeque<SealedPage>,
    sealed_bytes: usize,
    /// This many of the oldest pages are compressed.
    compressed: usize,
    /// The compressed page that was read last, by its first line.
    expanded: RefCell<Option<(u64, Arc<Page>)>>,
    current: Page,
    current_start: u64,
    /// The cells in the last line, if the next row extends it.
    open_cells: Option<usize>,
    max_lines: u64,
}

impl History {
    pub fn new(max_lines: usize) -> Self {
        Self {
            sealed: VecDeque::new(),
            sealed_bytes: 0,
            compressed: 0,
            expanded: RefCell::default(),
            current: Page::default(),
            current_start: 0,
            open_cells: None,
            max_lines: max_lines as u64,
        }
    }

    /// The numbers of the lines that the user may see. They do not start again after `clear`.
    pub fn lines(&self) -> Range<u64> {
        let stored = self.sealed.front().map_or(self.current_start, |page| page.lines.start);
        stored.max(self.end().saturating_sub(self.max_lines))..self.end()
    }

    #[inline]
    pub fn end(&self) -> u64 {
        self.current_start + self.current.len() as u64
    }

    /// Packs a row that is leaving the screen, and tells where its first cell went.
    #[inline]
    pub fn push_row(&mut self, row: GridRow) -> Position {
        let before = self.open_cells.take();
        let cells = self.current.push_row(row, before.is_some());
        let start = Position::new(self.end() - 1, before.unwrap_or(0));
        if row.wraps() && self.current.last_line_bytes() < MAX_LINE_BYTES {
            self.open_cells = Some(start.cell + cells);
        }
        if self.current.bytes() >= if row.wraps() { MAX_PAGE_BYTES } else { PAGE_BYTES } {
            self.seal();
        }
        start
    }

    #[cold]
    fn seal(&mut self) {
        let (lines, bytes) = (self.current_start..self.end(), self.current.bytes());
        (self.current_start, self.open_cells) = (lines.end, None);
        let content = Content::Plain(Arc::new(self.current.take_exact()));
        self.sealed.push_back(SealedPage { lines, bytes, content });
        self.sealed_bytes += bytes;

        // A resize parks the screen's rows here, whatever the limit.
        let keep_from = self.end().saturating_sub(self.max_lines + Size::MAX_ROWS as u64);
        while let Some(oldest) = self.sealed.front()
            && (oldest.lines.end <= keep_from || self.sealed_bytes > MAX_BYTES)
        {
            self.sealed_bytes -= oldest.bytes;
            self.compressed = self.compressed.saturating_sub(1);
            self.sealed.pop_front();
        }
    }

    pub fn clear(&mut self) {
        *self = Self { current_start: self.end(), ..Self::new(self.max_lines as usize) };
    }

    /// Calls `read` with the page that holds a line, and the number of that page's first line.
    pub fn with_page<T>(&self, line: u64, read: impl FnOnce(&Page, u64) -> T) -> T {
        let index = self.sealed.partition_point(|page| page.lines.end <= line);
        let Some(sealed) = self.sealed.get(index) else {
            return read(&self.current, self.current_start);
        };
        let start = sealed.lines.start;
        let page = match (&sealed.content, &mut *self.expanded.borrow_mut()) {
            (Content::Plain(page), _) => page.clone(),
            (_, Some((first, page))) if *first == start => page.clone(),
            (Content::Compressed(page), cache) => {
                cache.insert((start, Arc::new(page.expand()))).1.clone()
            }
        };
        read(&page, start)
    }

    /// A line that is no longer stored reads as empty.
    pub fn with_line<T>(&self, line: u64, read: impl FnOnce(Line) -> T) -> T {
        self.with_page(line, |page, start| read(page.line(line.wrapping_sub(start) as usize)))
    }

    /// Takes the lines from `first` on back out.
    pub fn split_off(&mut self, first: u64) -> Page {
        let mut taken = Page::default();
        for line in first..self.end() {
            self.with_line(line, |line| taken.push_line(line));
        }
        while self.current_start > first
            && let Some(last) = self.sealed.pop_back()
        {
            self.current = match last.content {
                Content::Plain(page) => Arc::into_inner(page).expect("readers borrow `self`"),
                Content::Compressed(page) => page.expand(),
            };
            self.current_start = last.lines.start;
            self.sealed_bytes -= last.bytes;
        }
        self.current.truncate(first.saturating_sub(self.current_start) as usize);
        self.compressed = self.compressed.min(self.sealed.len());
        self.expanded.take();
        self.open_cells = None;
        taken
    }

    pub fn can_compress(&self) -> bool {
        self.compressed + UNCOMPRESSED_PAGES < self.sealed.len()
    }

    /// Compresses the oldest page that is still plain.
    pub fn compress_one(&mut self) {
        if self.can_compress() {
            let sealed = &mut self.sealed[self.compressed];
            if let Content::Plain(page) = &sealed.content {
                sealed.content = Content::Compressed(page.compress());
            }
            self.compressed += 1;
        }
    }
}
