//! A row of tabs, one of which is in front. It is never empty.

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tabs<T> {
    tabs: Vec<T>,
    active: usize,
}

impl<T> Tabs<T> {
    pub fn new(first: T) -> Self {
        Self { tabs: vec![first], active: 0 }
    }

    /// Whether one that was read from a file keeps the invariant.
    pub fn is_sound(&self) -> bool {
        self.active < self.tabs.len()
    }

    pub fn all(&self) -> &[T] {
        &self.tabs
    }

    pub fn all_mut(&mut self) -> &mut [T] {
        &mut self.tabs
    }

    pub fn index(&self) -> usize {
        self.active
    }

    pub fn active(&self) -> &T {
        &self.tabs[self.active]
    }

    pub fn active_mut(&mut self) -> &mut T {
        &mut self.tabs[self.active]
    }

    /// An index beyond the end means the last.
    pub fn activate(&mut self, index: usize) {
        self.active = index.min(self.tabs.len() - 1);
    }

    pub fn cycle(&mut self, by: isize) {
        self.active = (self.active as isize + by).rem_euclid(self.tabs.len() as isize) as usize;
    }

    /// Opens a tab beside the active one, and brings it to the front.
    pub fn open(&mut self, tab: T) {
        self.active += 1;
        self.tabs.insert(self.active, tab);
    }

    /// The only tab cannot be closed.
    pub fn close(&mut self, index: usize) -> Option<T> {
        let closed = (self.tabs.len() > 1).then(|| self.tabs.remove(index))?;
        self.active -= usize::from(index <= self.active && self.active > 0);
        Some(closed)
    }

    pub fn move_active(&mut self, to: usize) {
        let tab = self.tabs.remove(self.active);
        self.active = to.min(self.tabs.len());
        self.tabs.insert(self.active, tab);
    }

    pub fn try_map<U, E>(&self, convert: impl FnMut(&T) -> Result<U, E>) -> Result<Tabs<U>, E> {
        Ok(Tabs {
            tabs: self.tabs.iter().map(convert).collect::<Result<_, _>>()?,
            active: self.active,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_front_tab_stays_in_front_while_others_move_and_close() {
        let mut tabs = Tabs::new('a');
        "bcd".chars().for_each(|tab| tabs.open(tab));
        tabs.cycle(-1);
        tabs.move_active(0);
        assert_eq!((tabs.all(), *tabs.active()), (&['c', 'a', 'b', 'd'][..], 'c'));
        tabs.activate(2);
        assert_eq!((tabs.close(0), tabs.close(2), *tabs.active()), (Some('c'), Some('d'), 'b'));
        assert_eq!((tabs.close(1), tabs.close(0), *tabs.active()), (Some('b'), None, 'a'));
    }
}
