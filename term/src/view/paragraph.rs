//! The text around a position, in which to look for a word.

use std::ops::Range;

use super::View;
use crate::anchor::Position;

/// No word is followed further than this many cells each way.
const REACH: usize = 4096;

/// Paths, addresses and options count as one word, so `/`, `.`, `-` and `:` are not here.
const WORD_SEPARATORS: &str = ",;│|`\"'()[]{}<>";

/// Part of one logical line, with the cells of each of its glyphs.
struct Paragraph {
    text: String,
    glyphs: Vec<(usize, Range<Position>)>,
}

impl Paragraph {
    fn byte_at(&self, position: Position) -> Option<usize> {
        self.glyphs.iter().find(|(_, cells)| cells.contains(&position)).map(|(byte, _)| *byte)
    }

    /// The cells that hold a non-empty range of bytes.
    fn cells(&self, bytes: Range<usize>) -> Range<Position> {
        let glyph_at =
            |byte| &self.glyphs[self.glyphs.partition_point(|(at, _)| *at <= byte) - 1].1;
        glyph_at(bytes.start).start..glyph_at(bytes.end - 1).end
    }
}

impl View<'_> {
    fn paragraph(&self, around: Position) -> Paragraph {
        let reach = (REACH / self.columns + 1) as isize;
        let first = self.row_start(around, -reach).line;
        let mut paragraph = Paragraph { text: String::new(), glyphs: Vec::new() };
        let start = (first..around.line).rfind(|&line| !self.continues(line));
        for number in start.map_or(first, |line| line + 1)..=self.row_start(around, reach).line {
            let continues = self.with_line(number, |line| {
                for glyph in line.glyphs() {
                    let cells =
                        Position::new(number, glyph.cell)..Position::new(number, glyph.end_cell());
                    paragraph.glyphs.push((paragraph.text.len(), cells));
                    paragraph.text.push_str(glyph.text);
                }
                line.continues
            });
            if !continues {
                break;
            }
        }
        paragraph
    }

    /// The word at a position. A blank or a separator is a word of its own.
    pub(crate) fn word(&self, position: Position) -> Range<Position> {
        let paragraph = self.paragraph(position);
        let Some(byte) = paragraph.byte_at(position) else { return position..position };
        let in_word = |c: char| !c.is_whitespace() && !WORD_SEPARATORS.contains(c);
        let (before, after) = paragraph.text.split_at(byte);
        if !after.starts_with(in_word) {
            return paragraph.cells(byte..byte + 1);
        }
        let end = paragraph.text.len() - after.trim_start_matches(in_word).len();
        paragraph.cells(before.trim_end_matches(in_word).len()..end)
    }
}
