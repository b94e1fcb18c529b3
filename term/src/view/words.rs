//! Walks the text glyph by glyph, for vi's word motions.

use super::View;
use crate::anchor::Position;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Blank,
    Word,
    Other,
}

#[derive(Clone, Copy)]
pub(crate) enum WordMotion {
    NextStart,
    NextEnd,
    PreviousStart,
}

impl View<'_> {
    /// A line's glyphs, and a blank for its end. In a `big` word, only blanks separate.
    fn classes(&self, number: u64, big: bool) -> Vec<(Position, Class)> {
        self.with_line(number, |line| {
            let glyphs = line.glyphs().map(|glyph| {
                let class = match glyph.text.chars().next() {
                    Some(c) if c.is_whitespace() => Class::Blank,
                    Some(c) if big || c.is_alphanumeric() || c == '_' => Class::Word,
                    _ => Class::Other,
                };
                (Position::new(number, glyph.cell), class)
            });
            glyphs
                .chain(
                    (!line.continues).then(|| (Position::new(number, line.cells()), Class::Blank)),
                )
                .collect()
        })
    }

    pub(crate) fn move_by_word(
        &self,
        from: Position,
        motion: WordMotion,
        big: bool,
    ) -> Option<Position> {
        let forwards = (from.line..self.lines.end).flat_map(|line| self.classes(line, big));
        let backwards = (self.lines.start..=from.line)
            .rev()
            .flat_map(|line| self.classes(line, big).into_iter().rev());
        match motion {
            WordMotion::NextEnd => last_of_word(forwards.skip_while(|(at, _)| *at <= from)),
            WordMotion::PreviousStart => last_of_word(backwards.skip_while(|(at, _)| *at >= from)),
            WordMotion::NextStart => {
                let mut glyphs = forwards.skip_while(|(at, _)| *at < from).peekable();
                let own = glyphs.next_if(|(at, _)| *at == from).map(|(_, class)| class);
                glyphs
                    .skip_while(|(_, class)| Some(*class) == own)
                    .find(|(_, class)| *class != Class::Blank)
                    .map(|(at, _)| at)
            }
        }
    }

    /// The first or last glyph of a line that is not blank, within some of its cells.
    pub(crate) fn edge_of_text(
        &self,
        range: std::ops::Range<Position>,
        last: bool,
    ) -> Option<Position> {
        let glyphs = self.classes(range.start.line, true).into_iter();
        let mut shown = glyphs.filter(|(at, class)| range.contains(at) && *class != Class::Blank);
        if last { shown.next_back() } else { shown.next() }.map(|(at, _)| at)
    }

    /// The start of the glyph that covers a position.
    pub(crate) fn glyph_start(&self, position: Position) -> Position {
        let covering = self.with_line(position.line, |line| {
            line.glyphs().find(|glyph| glyph.end_cell() > position.cell).map(|glyph| glyph.cell)
        });
        Position::new(position.line, covering.unwrap_or(position.cell))
    }
}

/// The far end of the first word on the way.
fn last_of_word(glyphs: impl Iterator<Item = (Position, Class)>) -> Option<Position> {
    let mut glyphs = glyphs.skip_while(|(_, class)| *class == Class::Blank).peekable();
    let class = glyphs.peek()?.1;
    glyphs.take_while(|(_, other)| *other == class).last().map(|(at, _)| at)
}
