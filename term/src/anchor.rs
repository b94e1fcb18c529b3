//! Places in the text that stay with it as it scrolls, is packed and is wrapped anew.

use std::ops::Range;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

/// A place in history or on the screen, valid until the terminal next changes.
///
/// Lines are numbered through history's pieces and on through the screen's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u64,
    /// Cells from the line's start. It may lie beyond the end of the text.
    pub cell: usize,
}

impl Position {
    pub fn new(line: u64, cell: usize) -> Self {
        Self { line, cell }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    Packed(Position),
    Screen {
        alternate: bool,
        row: usize,
        column: usize,
    },
    /// The text was scrolled out of a region, or its screen was discarded.
    Gone,
}

/// A place that follows its text. It is tracked for as long as a clone of it lives.
#[derive(Clone, Debug)]
pub(crate) struct Anchor(Arc<Mutex<Place>>);

impl Anchor {
    pub fn place(&self) -> Place {
        *self.0.lock()
    }
}

/// Every anchor of one terminal. Scrolling visits only those that are on the screen.
#[derive(Default)]
pub(crate) struct Anchors {
    primary: Vec<Weak<Mutex<Place>>>,
    alternate: Vec<Weak<Mutex<Place>>>,
    packed: Vec<Weak<Mutex<Place>>>,
}

impl Anchors {
    pub fn create(&mut self, place: Place) -> Anchor {
        let anchor = Anchor(Arc::new(Mutex::new(place)));
        self.move_to(&anchor, place);
        anchor
    }

    /// Gives a place to an anchor that is in no list: a new one, or one from `take_packed`.
    pub fn move_to(&mut self, anchor: &Anchor, place: Place) {
        *anchor.0.lock() = place;
        let list = match place {
            Place::Packed(_) => &mut self.packed,
            Place::Screen { alternate: false, .. } => &mut self.primary,
            Place::Screen { alternate: true, .. } => &mut self.alternate,
            Place::Gone => return,
        };
        push_pruning(list, Arc::downgrade(&anchor.0));
    }

    /// Converts the anchors in a row of the primary screen, which was packed at `start`.
    #[inline]
    pub fn hand_over(&mut self, packed_row: usize, start: Position) {
        if !self.primary.is_empty() {
            self.update(false, |row, column| {
                (row == packed_row)
                    .then(|| Place::Packed(Position::new(start.line, start.cell + column)))
            });
        }
    }

    /// Moves the anchors in `rows` down by `by`. Those that leave `rows` are gone.
    #[inline]
    pub fn shift(&mut self, alternate: bool, rows: Range<usize>, by: isize) {
        if (if alternate { &self.alternate } else { &self.primary }).is_empty() {
            return;
        }
        self.update(alternate, |row, column| {
            rows.contains(&row).then(|| match row.checked_add_signed(by) {
                Some(row) if rows.contains(&row) => Place::Screen { alternate, row, column },
                _ => Place::Gone,
            })
        });
    }

    pub fn discard_screen(&mut self, alternate: bool) {
        self.update(alternate, |_, _| Some(Place::Gone));
    }

    /// Removes the anchors at or after a line of history, and returns them in order.
    pub fn take_packed(&mut self, first_line: u64) -> Vec<(Position, Anchor)> {
        let mut taken = Vec::new();
        self.packed.retain(|weak| {
            let Some(anchor) = weak.upgrade().map(Anchor) else { return false };
            match anchor.place() {
                Place::Packed(position) if position.line >= first_line => {
                    taken.push((position, anchor));
                    false
                }
                _ => true,
            }
        });
        taken.sort_by_key(|(position, _)| *position);
        taken
    }

    #[inline(never)]
    fn update(&mut self, alternate: bool, change: impl Fn(usize, usize) -> Option<Place>) {
        let list = if alternate { &mut self.alternate } else { &mut self.primary };
        list.retain(|weak| {
            let Some(shared) = weak.upgrade() else { return false };
            let mut place = shared.lock();
            if let Place::Screen { row, column, .. } = *place {
                *place = change(row, column).unwrap_or(*place);
            }
            if matches!(*place, Place::Packed(_)) {
                push_pruning(&mut self.packed, weak.clone());
            }
            matches!(*place, Place::Screen { .. })
        });
    }
}

/// Drops dead entries whenever the list would have to grow.
fn push_pruning(list: &mut Vec<Weak<Mutex<Place>>>, entry: Weak<Mutex<Place>>) {
    if list.len() == list.capacity() {
        list.retain(|weak| weak.strong_count() > 0);
        list.reserve(list.len());
    }
    list.push(entry);
}
