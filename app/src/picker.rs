//! A list to choose from: the palette, the themes and context menus. Also the field that renames.

use nucleo_matcher::pattern::{CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use crate::action::Action;
use crate::keys::Bindings;

#[derive(Clone, Copy, PartialEq)]
pub enum PickerKind {
    Commands,
    Themes,
    /// At a point, with no field.
    Menu(egui::Pos2),
    /// Only the field.
    Rename,
}

pub struct Item {
    pub label: String,
    pub key: String,
    /// A theme has none.
    pub action: Option<Action>,
}

pub struct Picker {
    pub kind: PickerKind,
    pub query: String,
    items: Vec<Item>,
    /// The items that match the query, best first.
    matching: Vec<usize>,
    selected: usize,
}

impl Item {
    pub fn of(action: Action, keys: &Bindings) -> Self {
        Self { label: action.title().into(), key: keys.label(action), action: Some(action) }
    }
}

impl Picker {
    pub fn new(kind: PickerKind, items: Vec<Item>) -> Self {
        Self {
            kind,
            query: String::new(),
            matching: (0..items.len()).collect(),
            items,
            selected: 0,
        }
    }

    pub fn shown(&self) -> impl ExactSizeIterator<Item = &Item> {
        self.matching.iter().map(|&index| &self.items[index])
    }

    pub fn index(&self) -> usize {
        self.selected
    }

    pub fn selected(&self) -> Option<&Item> {
        self.shown().nth(self.selected)
    }

    /// It wraps round at both ends.
    pub fn select(&mut self, index: isize) {
        self.selected = index.rem_euclid(self.matching.len().max(1) as isize) as usize;
    }

    pub fn filter(&mut self) {
        let (pattern, mut matcher) = (
            Pattern::parse(&self.query, CaseMatching::Ignore, Normalization::Smart),
            Matcher::default(),
        );
        let mut score =
            |item: &Item| pattern.score(Utf32Str::new(&item.label, &mut Vec::new()), &mut matcher);
        let scored = self
            .items
            .iter()
            .enumerate()
            .filter_map(|(index, item)| Some((std::cmp::Reverse(score(item)?), index)));
        let mut scored: Vec<_> = scored.collect();
        scored.sort();
        (self.matching, self.selected) = (scored.into_iter().map(|(_, index)| index).collect(), 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::ACTIONS;

    #[test]
    fn a_few_letters_find_a_command() {
        let items = ACTIONS.iter().map(|info| Item::of(info.action, &Bindings::default()));
        let mut picker = Picker::new(PickerKind::Commands, items.collect());
        for (query, action) in [
            ("spl dn", Some(Action::SplitDown)),
            ("THEME", Some(Action::ChooseTheme)),
            ("qqq", None),
        ] {
            picker.query = query.into();
            picker.filter();
            assert_eq!(picker.selected().and_then(|item| item.action), action, "{query}");
        }
    }
}
