//! The text around a position, in which to look for a word or a link.

use std::ops::Range;
use std::sync::LazyLock;

use alacritty_terminal::term::cell::Hyperlink;
use regex::Regex;

use super::View;
use crate::anchor::Position;

/// No word is followed further than this many cells each way.
const REACH: usize = 4096;

/// Paths, addresses and options count as one word, so `/`, `.`, `-` and `:` are not here.
const WORD_SEPARATORS: &str = ",;│|`\"'()[]{}<>";

static URL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?:(?:https?|ftp|file|ssh)://|mailto:)[^\s<>"`│]+"#)
        .expect("the pattern is tested")
});

/// Part of one logical line, with the cells of each of its glyphs.
struct Paragraph {
    text: String,
    glyphs: Vec<(usize, Range<Position>)>,
    /// The OSC 8 link of each glyph.
    links: Vec<Option<Hyperlink>>,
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
        let mut paragraph =
            Paragraph { text: String::new(), glyphs: Vec::new(), links: Vec::new() };
        let start = (first..around.line).rfind(|&line| !self.continues(line));
        for number in start.map_or(first, |line| line + 1)..=self.row_start(around, reach).line {
            let continues = self.with_line(number, |line| {
                for glyph in line.glyphs() {
                    let cells =
                        Position::new(number, glyph.cell)..Position::new(number, glyph.end_cell());
                    paragraph.glyphs.push((paragraph.text.len(), cells));
                    paragraph.text.push_str(glyph.text);
                    paragraph.links.push(glyph.extra.and_then(|extra| extra.link.clone()));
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

    /// The target and the cells of the OSC 8 link or the plain address at a position.
    pub(crate) fn link(&self, position: Position) -> Option<(String, Range<Position>)> {
        let paragraph = self.paragraph(position);
        let index = paragraph.glyphs.iter().position(|(_, cells)| cells.contains(&position))?;
        if let Some(link) = &paragraph.links[index] {
            let same = |other: &&Option<Hyperlink>| other.as_ref() == Some(link);
            let first = index - paragraph.links[..index].iter().rev().take_while(same).count();
            let last = index + paragraph.links[index + 1..].iter().take_while(same).count();
            let cells = paragraph.glyphs[first].1.start..paragraph.glyphs[last].1.end;
            return Some((link.uri().to_owned(), cells));
        }
        URL.find_iter(&paragraph.text).find_map(|found| {
            let address = without_punctuation(found.as_str());
            let bytes = found.start()..found.start() + address.len();
            let under_pointer = bytes.contains(&paragraph.glyphs[index].0);
            under_pointer.then(|| (address.to_owned(), paragraph.cells(bytes)))
        })
    }
}

/// An address ends before a bracket that it did not open, and before the sentence's own marks.
fn without_punctuation(address: &str) -> &str {
    let mut depth = 0;
    let closes_outer = |character| {
        depth +=
            i32::from(matches!(character, '(' | '[')) - i32::from(matches!(character, ')' | ']'));
        depth < 0
    };
    let inside = address.split(closes_outer).next().unwrap_or(address);
    inside.trim_end_matches(['.', ',', ':', ';', '!', '?', '\''])
}
