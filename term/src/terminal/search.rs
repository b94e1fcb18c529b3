//! The user's search through screen and history.

use std::ops::Range;

use regex::bytes::{Regex, RegexBuilder};

use super::Terminal;
use crate::anchor::{Anchor, Position};

pub(super) struct Search {
    pub regex: Regex,
    current: Option<Range<Anchor>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Older,
    Newer,
}

/// Where the current match stands among all, counted from the newest, which is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Matches {
    pub current: usize,
    pub total: usize,
}

impl Terminal {
    /// Looks for a regular expression upwards from what is in view. Case counts only if the
    /// pattern has a capital. The error is a short phrase.
    pub fn search(&mut self, pattern: &str) -> Result<Matches, String> {
        // Typing on keeps the match that is already there.
        let from =
            self.current_match().map(|found| Position::new(found.start.line, found.start.cell + 1));
        self.search = None;
        if pattern.is_empty() {
            return Ok(Matches::default());
        }
        let is_capital =
            |(at, c): (usize, char)| c.is_uppercase() && !pattern[..at].ends_with('\\');
        let regex = RegexBuilder::new(pattern)
            .multi_line(true)
            .case_insensitive(!pattern.char_indices().any(is_capital))
            .build();
        let regex = regex.map_err(|error| {
            error.to_string().rsplit("error: ").next().unwrap_or_default().to_owned()
        })?;
        self.search = Some(Search { regex, current: None });
        let from = from.or(self.copy_cursor()).unwrap_or_else(|| self.shown(&self.view()).end);
        Ok(self.go_to_match(from, Direction::Older))
    }

    /// Moves to the next match, round the end if need be.
    pub fn search_again(&mut self, direction: Direction) -> Matches {
        let from = self.copy_cursor().or(self.current_match().map(|found| found.start));
        let from = from.unwrap_or_else(|| self.shown(&self.view()).end);
        self.go_to_match(
            Position::new(from.line, from.cell + usize::from(direction == Direction::Newer)),
            direction,
        )
    }

    /// Outside copy mode, this takes the highlights away and leaves the current match selected.
    pub fn end_search(&mut self) {
        if self.copy_mode.is_none() {
            self.current_match().into_iter().for_each(|found| self.select(found));
            self.search = None;
        }
    }

    pub(super) fn current_match(&self) -> Option<Range<Position>> {
        let current = self.search.as_ref()?.current.as_ref()?;
        Some(self.screen.position(&current.start)?..self.screen.position(&current.end)?)
    }

    fn go_to_match(&mut self, from: Position, direction: Direction) -> Matches {
        let Some(search) = &self.search else { return Matches::default() };
        let survey = self.view().survey(&search.regex, from);
        let (found, index) = match (direction, survey.previous, survey.next) {
            (Direction::Older, Some(previous), _) => (Some(previous), survey.before),
            (Direction::Older, None, _) => (survey.last, survey.total),
            (Direction::Newer, _, Some(next)) => (Some(next), survey.before + 1),
            (Direction::Newer, _, None) => (survey.first, 1),
        };
        let Some(found) = found else { return Matches::default() };
        self.reveal(found.start, true);
        self.move_copy_cursor(found.start);
        let current = Some(self.screen.anchor(found.start)..self.screen.anchor(found.end));
        self.search.iter_mut().for_each(|search| search.current = current.clone());
        Matches { current: survey.total + 1 - index, total: survey.total }
    }
}
