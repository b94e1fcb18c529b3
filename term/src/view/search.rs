//! Runs a regular expression over history's pages as they lie, and over the screen.

use std::ops::Range;

use regex::bytes::Regex;

use super::View;
use crate::anchor::Position;
use crate::history::Page;

/// The matches around a position, with their numbers counted from the oldest.
#[derive(Default)]
pub(crate) struct Survey {
    pub total: usize,
    /// How many start before the position.
    pub before: usize,
    pub first: Option<Range<Position>>,
    pub previous: Option<Range<Position>>,
    pub next: Option<Range<Position>>,
    pub last: Option<Range<Position>>,
}

/// Lines of a page, the first of which has the number `first`.
struct Stretch<'a> {
    page: &'a Page,
    first: u64,
    lines: Range<u64>,
}

impl Stretch<'_> {
    fn line_start(&self, line: u64) -> usize {
        self.page.line_start((line - self.first) as usize)
    }

    fn matches(&self, regex: &Regex) -> impl Iterator<Item = Range<usize>> {
        let start = self.line_start(self.lines.start);
        let found = regex.find_iter(&self.page.text()[start..self.line_start(self.lines.end)]);
        found
            .filter(|found| !found.is_empty())
            .map(move |found| start + found.start()..start + found.end())
    }

    /// The first byte that is not before a position.
    fn byte_at(&self, position: Position) -> usize {
        let line = position.line.clamp(self.lines.start, self.lines.end);
        if line != position.line || line == self.lines.end {
            return self.line_start(line);
        }
        let text = self.page.line((line - self.first) as usize);
        let glyph = text.glyphs().find(|glyph| glyph.cell >= position.cell);
        self.line_start(line) + glyph.map_or(text.text.len(), |glyph| glyph.byte)
    }

    /// The cells of byte ranges that are in order. It walks the text once.
    fn cells(&self, ranges: impl IntoIterator<Item = Range<usize>>) -> Vec<Range<Position>> {
        let mut ranges = ranges.into_iter().peekable();
        let Some(first) = ranges.peek().map(|range| self.page.line_at(range.start)) else {
            return Vec::new();
        };
        let glyphs = (first..self.page.len()).flat_map(|index| {
            let (start, number) = (self.page.line_start(index), self.first + index as u64);
            self.page.line(index).glyphs().map(move |glyph| {
                let cells =
                    Position::new(number, glyph.cell)..Position::new(number, glyph.end_cell());
                (start + glyph.byte + glyph.text.len(), cells)
            })
        });
        let mut glyphs = glyphs.peekable();
        let mut holding = |byte: usize| {
            while glyphs.next_if(|(end, _)| *end <= byte).is_some() {}
            glyphs.peek().map_or(
                Position::new(self.lines.end, 0)..Position::new(self.lines.end, 0),
                |(_, cells)| cells.clone(),
            )
        };
        ranges.map(|range| holding(range.start).start..holding(range.end - 1).end).collect()
    }
}

impl View<'_> {
    /// Copies lines into a page of their own, from one line earlier if that runs on into them.
    fn with_copy<T>(&self, mut lines: Range<u64>, read: impl FnOnce(Stretch) -> T) -> T {
        lines.start -= u64::from(lines.start > 0 && self.continues(lines.start - 1));
        let mut page = Page::default();
        lines.clone().for_each(|number| self.with_line(number, |line| page.push_line(line)));
        read(Stretch { page: &page, first: lines.start, lines })
    }

    /// The matches in a few lines, such as those in view.
    pub(crate) fn matches_in(&self, regex: &Regex, lines: Range<u64>) -> Vec<Range<Position>> {
        let end = lines.end + u64::from(self.continues(lines.end - 1));
        self.with_copy(lines.start..end, |stretch| stretch.cells(stretch.matches(regex)))
    }

    pub(crate) fn survey(&self, regex: &Regex, around: Position) -> Survey {
        let mut survey = Survey::default();
        let tail = self.with_copy(self.history.end()..self.lines.end, |stretch| stretch.lines);
        let mut line = self.lines.start;
        while line < tail.start {
            line = self.history.with_page(line, |page, first| {
                let end = tail.start.min(first + page.len() as u64);
                survey.add(&Stretch { page, first, lines: line..end }, regex, around);
                end
            });
        }
        self.with_copy(self.history.end()..self.lines.end, |stretch| {
            survey.add(&stretch, regex, around)
        });
        survey
    }
}

impl Survey {
    fn add(&mut self, stretch: &Stretch, regex: &Regex, around: Position) {
        let threshold = stretch.byte_at(around);
        let [mut first, mut previous, mut next, mut last] = [const { None }; 4];
        for found in stretch.matches(regex) {
            self.total += 1;
            if found.start < threshold {
                self.before += 1;
                previous = Some(found.clone());
            } else {
                next.get_or_insert(found.clone());
            }
            first.get_or_insert(found.clone());
            last = Some(found);
        }
        let cells = |bytes: Option<Range<usize>>| stretch.cells(bytes).pop();
        self.first = self.first.take().or_else(|| cells(first));
        self.next = self.next.take().or_else(|| cells(next));
        self.previous = cells(previous).or(self.previous.take());
        self.last = cells(last).or(self.last.take());
    }
}
