//! The panes of a tab, and how they share its room. It is never empty.

use egui::{Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

const MIN_SHARE: f32 = 0.05;

/// The direction in which the two halves of a split follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Axis {
    Across,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Up,
    Down,
}

impl Side {
    fn step(self) -> Vec2 {
        match self {
            Self::Left => vec2(-1.0, 0.0),
            Self::Right => vec2(1.0, 0.0),
            Self::Up => vec2(0.0, -1.0),
            Self::Down => vec2(0.0, 1.0),
        }
    }
}

/// Its leaves stand for the panes, in order. Split n lies between pane n and the next.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
enum Node {
    #[default]
    Pane,
    Split {
        axis: Axis,
        share: f32,
        halves: Box<[Node; 2]>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Divider {
    pub index: usize,
    pub axis: Axis,
    /// One unit thick.
    pub line: Rect,
    /// The room that it divides.
    pub whole: Rect,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Splits<T> {
    panes: Vec<T>,
    tree: Node,
    focused: usize,
    zoomed: bool,
}

impl Node {
    fn count(&self) -> usize {
        match self {
            Self::Pane => 1,
            Self::Split { halves, .. } => halves.iter().map(Self::count).sum(),
        }
    }

    /// Goes down towards a pane, until `stop` accepts a node, given the pane's index within it.
    fn descend(&mut self, pane: usize, stop: &impl Fn(&Self, usize) -> bool) -> &mut Self {
        match (stop(self, pane), self) {
            (false, Self::Split { halves, .. }) => match pane.checked_sub(halves[0].count()) {
                Some(pane) => halves[1].descend(pane, stop),
                None => halves[0].descend(pane, stop),
            },
            (_, node) => node,
        }
    }

    fn arrange(&self, whole: Rect, panes: &mut Vec<Rect>, dividers: &mut Vec<Divider>) {
        let Self::Split { axis, share, halves } = self else { return panes.push(whole) };
        let along = *axis as usize;
        let cut = whole.min[along] + (whole.size()[along] * share).floor();
        let (mut first, mut line, mut second) = (whole, whole, whole);
        (first.max[along], line.min[along], line.max[along], second.min[along]) =
            (cut, cut, cut + 1.0, cut + 1.0);
        halves[0].arrange(first, panes, dividers);
        dividers.push(Divider { index: panes.len() - 1, axis: *axis, line, whole });
        halves[1].arrange(second, panes, dividers);
    }
}

impl<T> Splits<T> {
    pub fn new(first: T) -> Self {
        Self { panes: vec![first], tree: Node::Pane, focused: 0, zoomed: false }
    }

    /// Whether one that was read from a file keeps the invariants.
    pub fn is_sound(&self) -> bool {
        self.tree.count() == self.panes.len() && self.focused < self.panes.len()
    }

    pub fn all(&self) -> &[T] {
        &self.panes
    }

    pub fn all_mut(&mut self) -> &mut [T] {
        &mut self.panes
    }

    pub fn index(&self) -> usize {
        self.focused
    }

    pub fn focused(&self) -> &T {
        &self.panes[self.focused]
    }

    pub fn focused_mut(&mut self) -> &mut T {
        &mut self.panes[self.focused]
    }

    pub fn focus(&mut self, index: usize) {
        self.zoomed &= index == self.focused;
        self.focused = index % self.panes.len();
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoomed
    }

    pub fn toggle_zoom(&mut self) {
        self.zoomed = !self.zoomed && self.panes.len() > 1;
    }

    /// Halves the focused pane, and focuses the new one.
    pub fn split(&mut self, axis: Axis, pane: T) {
        *self.tree.descend(self.focused, &|_, _| false) =
            Node::Split { axis, share: 0.5, halves: Box::default() };
        self.panes.insert(self.focused + 1, pane);
        self.focus(self.focused + 1);
    }

    /// Its room goes to the other half of its split. The only pane cannot be closed.
    pub fn close(&mut self, index: usize) -> Option<T> {
        let own_half = |node: &Node, pane: usize| match node {
            Node::Split { halves, .. } => Some(usize::from(pane >= halves[0].count()))
                .filter(|&half| halves[half] == Node::Pane),
            Node::Pane => None,
        };
        let half = std::cell::Cell::new(None);
        let parent = self.tree.descend(index, &|node, pane| {
            half.set(own_half(node, pane));
            half.get().is_some()
        });
        let (Node::Split { halves, .. }, Some(half)) = (&mut *parent, half.get()) else {
            return None;
        };
        *parent = std::mem::take(&mut halves[1 - half]);
        self.focused -= usize::from(index < self.focused || (index == self.focused && half == 1));
        self.zoomed = false;
        Some(self.panes.remove(index))
    }

    /// The panes that show, with their indices, and the dividers between them.
    pub fn arrange(&self, room: Rect) -> (Vec<(usize, Rect)>, Vec<Divider>) {
        if self.zoomed {
            return (vec![(self.focused, room)], Vec::new());
        }
        let (mut panes, mut dividers) = (Vec::new(), Vec::new());
        self.tree.arrange(room, &mut panes, &mut dividers);
        (panes.into_iter().enumerate().collect(), dividers)
    }

    pub fn set_share(&mut self, divider: usize, wanted: f32) {
        let is_it = |node: &Node, pane| matches!(node, Node::Split { halves, .. } if halves[0].count() == pane + 1);
        if let Node::Split { share, .. } = self.tree.descend(divider, &is_it) {
            *share = wanted.clamp(MIN_SHARE, 1.0 - MIN_SHARE);
        }
    }

    /// The arrangement in a room of any size, whatever the zoom.
    fn plan(&self) -> (Vec<Rect>, Vec<Divider>) {
        let (mut panes, mut dividers) = (Vec::new(), Vec::new());
        self.tree.arrange(
            Rect::from_min_size(Default::default(), Vec2::splat(1e5)),
            &mut panes,
            &mut dividers,
        );
        (panes, dividers)
    }

    /// Focuses the neighbour on one side, if there is one.
    pub fn focus_towards(&mut self, side: Side) {
        let (panes, _) = self.plan();
        let own = panes[self.focused];
        let beyond = own.center() + side.step() * (own.size() / 2.0 + Vec2::splat(3.0))
            - side.step().yx().abs() * 3.0;
        panes
            .iter()
            .position(|pane| pane.contains(beyond))
            .into_iter()
            .for_each(|index| self.focus(index));
    }

    /// Moves the focused pane's nearest divider on that axis by a share of the room it divides.
    pub fn nudge(&mut self, side: Side, by: f32) {
        let ((panes, dividers), along) =
            (self.plan(), usize::from(matches!(side, Side::Up | Side::Down)));
        let around = dividers.iter().filter(|divider| {
            divider.axis as usize == along && divider.whole.contains_rect(panes[self.focused])
        });
        if let Some(Divider { index, line, whole, .. }) =
            around.min_by(|a, b| a.whole.area().total_cmp(&b.whole.area()))
        {
            self.set_share(
                *index,
                (line.min[along] - whole.min[along]) / whole.size()[along]
                    + by * side.step()[along],
            );
        }
    }

    pub fn try_map<U, E>(&self, convert: impl FnMut(&T) -> Result<U, E>) -> Result<Splits<U>, E> {
        let panes = self.panes.iter().map(convert).collect::<Result<_, _>>()?;
        Ok(Splits { panes, tree: self.tree.clone(), focused: self.focused, zoomed: self.zoomed })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `a` on the left, and `b` above `c` on the right.
    fn three() -> Splits<char> {
        let mut splits = Splits::new('a');
        splits.split(Axis::Across, 'b');
        splits.split(Axis::Down, 'c');
        splits
    }

    fn sizes(splits: &Splits<char>) -> Vec<(char, f32, f32)> {
        let (panes, _) =
            splits.arrange(Rect::from_min_size(Default::default(), Vec2::splat(101.0)));
        panes
            .into_iter()
            .map(|(index, rect)| (splits.all()[index], rect.width(), rect.height()))
            .collect()
    }

    #[test]
    fn focus_moves_by_direction_and_stops_at_the_edge() {
        let mut splits = three();
        let visit = |side| {
            splits.focus_towards(side);
            *splits.focused()
        };
        assert_eq!(
            [Side::Down, Side::Up, Side::Left, Side::Left, Side::Right].map(visit),
            ['c', 'b', 'a', 'a', 'b']
        );
    }

    #[test]
    fn resizing_zooming_and_closing_share_out_all_the_room() {
        let mut splits = three();
        splits.nudge(Side::Left, 0.25);
        splits.set_share(1, 0.8);
        assert_eq!(sizes(&splits), [('a', 25.0, 101.0), ('b', 75.0, 80.0), ('c', 75.0, 20.0)]);
        splits.toggle_zoom();
        assert_eq!(sizes(&splits), [('c', 101.0, 101.0)]);
        assert_eq!((splits.close(0), *splits.focused()), (Some('a'), 'c'));
        assert_eq!(sizes(&splits), [('b', 101.0, 80.0), ('c', 101.0, 20.0)]);
        assert_eq!((splits.close(1), splits.close(0), *splits.focused()), (Some('c'), None, 'b'));
    }
}
