//! Reads one packed line back as cells.

use super::style::{Extra, Span, Style};

/// A cell that starts with this shows part of an image, and holds no text.
pub(crate) const PLACEHOLDER: char = '\u{10eeee}';

/// A piece of history or a row of the screen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    /// The logical line goes on in the next one.
    pub continues: bool,
    pub(super) spans: &'a [Span],
    pub(super) extras: &'a [Extra],
}

/// One character or cluster, in one cell or two.
#[derive(Clone, Copy)]
pub(crate) struct Glyph<'a> {
    pub text: &'a str,
    /// Where it starts in the line, in bytes and in cells.
    pub byte: usize,
    pub cell: usize,
    pub style: Style,
    pub extra: Option<&'a Extra>,
}

impl Glyph<'_> {
    pub const BLANK: Self =
        Self { text: " ", byte: 0, cell: 0, style: Style::DEFAULT, extra: None };

    pub fn end_cell(&self) -> usize {
        self.cell + self.style.width()
    }
}

impl<'a> Line<'a> {
    pub fn glyphs(self) -> impl Iterator<Item = Glyph<'a>> {
        let (mut byte, mut cell, mut spans) = (0, 0, self.spans);
        std::iter::from_fn(move || {
            let mut end = byte + self.text[byte..].chars().next()?.len_utf8();
            let mut style = Style::DEFAULT;
            if let [span, later @ ..] = spans
                && span.start as usize <= byte
            {
                style = span.style;
                if style.bits & Style::CLUSTER != 0 {
                    end = span.end as usize;
                }
                if end == span.end as usize {
                    spans = later;
                }
            }
            let extra = self.extras.get(usize::from(style.extra).wrapping_sub(1));
            let glyph = Glyph { text: &self.text[byte..end], byte, cell, style, extra };
            (byte, cell) = (end, glyph.end_cell());
            Some(glyph)
        })
    }

    pub fn cells(self) -> usize {
        self.glyphs().last().map_or(0, |glyph| glyph.end_cell())
    }

    /// The cell at which each row starts, when wrapped to `columns`.
    pub fn row_starts(self, columns: usize) -> Vec<usize> {
        let mut starts = vec![0];
        let mut limit = columns;
        for glyph in self.glyphs() {
            if glyph.end_cell() > limit {
                starts.push(glyph.cell);
                limit = glyph.cell + columns;
            }
        }
        starts
    }
}
