//! Images from the kitty graphics protocol and from sixel, in one store with a cap on memory.
//!
//! A placed image has an anchor for each of its rows, so it scrolls, is clipped and enters
//! history as text does. Sixel images and kitty's Unicode placeholders live in cells instead.

mod decode;
mod kitty;
mod placeholder;
mod sixel;

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use placeholder::Tile;

use crate::anchor::{Anchor, Place, Position};
use crate::screen::Screen;

/// The oldest images make room beyond these.
const MAX_BYTES: usize = 256 << 20;
const MAX_IMAGES: usize = 4096;
const MAX_PLACEMENTS: usize = 1024;
pub(crate) const MAX_SIDE: u32 = 8192;
const MAX_PIXELS: u64 = 32 << 20;

pub struct Image {
    /// No two images of a process share it.
    pub serial: u64,
    pub width: u32,
    pub height: u32,
    /// Not premultiplied.
    pub rgba: Vec<u8>,
}

impl Image {
    fn fits(width: u32, height: u32) -> bool {
        let side = 1..=MAX_SIDE;
        side.contains(&width)
            && side.contains(&height)
            && u64::from(width) * u64::from(height) <= MAX_PIXELS
    }

    fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        Self { serial: SERIALS.fetch_add(1, Ordering::Relaxed), width, height, rgba }
    }
}

/// What shows of an image in one row.
#[derive(Clone)]
pub struct ImageSlice {
    pub image: Arc<Image>,
    /// Left, top, width and height in the image's pixels.
    pub source: [u32; 4],
    /// Where all of `source` would go, in cells from the row's top left corner.
    pub target: [f32; 4],
    /// Nothing is drawn outside these.
    pub columns: Range<usize>,
    /// Below zero, it lies under the text.
    pub z: i32,
}

impl ImageSlice {
    fn identity(&self) -> impl Hash + PartialEq + std::fmt::Debug {
        (
            self.image.serial,
            self.source,
            self.target.map(f32::to_bits),
            self.columns.clone(),
            self.z,
        )
    }
}

impl Hash for ImageSlice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl PartialEq for ImageSlice {
    fn eq(&self, other: &Self) -> bool {
        (self.image.serial, self.source, self.target, &self.columns, self.z)
            == (other.image.serial, other.source, other.target, &other.columns, other.z)
    }
}

impl std::fmt::Debug for ImageSlice {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.identity().fmt(out)
    }
}

struct Stored {
    id: u32,
    /// kitty's image number, or zero.
    number: u32,
    image: Arc<Image>,
}

/// Its sizes are in cells, so an image grows and shrinks with the font.
struct Placement {
    image_id: u32,
    id: u32,
    source: [u32; 4],
    target: [f32; 4],
    z: i32,
    /// The left end of each row. There are none if placeholders show it.
    rows: Vec<Anchor>,
}

impl Placement {
    fn columns(&self) -> usize {
        (self.target[0] + self.target[2]).ceil() as usize
    }

    fn is_virtual(&self) -> bool {
        self.rows.is_empty()
    }

    /// The row and first column of each of its rows that is on the screen.
    fn on_screen<'a>(&'a self, screen: &'a Screen) -> impl Iterator<Item = (usize, usize)> + 'a {
        self.rows.iter().filter_map(|anchor| match anchor.place() {
            Place::Screen { alternate, row, column } if alternate == screen.is_alternate() => {
                Some((row, column))
            }
            _ => None,
        })
    }
}

#[derive(Default)]
pub(crate) struct Images {
    /// Oldest first.
    stored: VecDeque<Stored>,
    placements: Vec<Placement>,
    transfer: Option<kitty::Transfer>,
    own_ids: u32,
}

impl Images {
    fn get(&self, id: u32) -> Option<&Arc<Image>> {
        self.stored.iter().rfind(|stored| stored.id == id).map(|stored| &stored.image)
    }

    /// An id that no image has, from the top of the range, where programs seldom choose theirs.
    fn unused_id(&mut self) -> u32 {
        loop {
            self.own_ids = (self.own_ids + 1) % (1 << 24);
            if self.get(u32::MAX - self.own_ids).is_none() {
                return u32::MAX - self.own_ids;
            }
        }
    }

    fn insert(&mut self, id: u32, number: u32, image: Image) {
        self.remove(id);
        let mut bytes =
            image.rgba.len() + self.stored.iter().map(|old| old.image.rgba.len()).sum::<usize>();
        while let Some(oldest) = self.stored.front()
            && (bytes > MAX_BYTES || self.stored.len() >= MAX_IMAGES)
        {
            bytes -= oldest.image.rgba.len();
            self.remove(oldest.id);
        }
        self.stored.push_back(Stored { id, number, image: Arc::new(image) });
    }

    fn remove(&mut self, id: u32) {
        self.stored.retain(|stored| stored.id != id);
        self.placements.retain(|placement| placement.image_id != id);
    }

    fn place(&mut self, new: Placement) {
        let is_gone = |old: &Placement| {
            !old.is_virtual() && old.rows.iter().all(|row| matches!(row.place(), Place::Gone))
        };
        let is_replaced = |old: &Placement| {
            (old.image_id, old.id) == (new.image_id, new.id)
                && (new.id != 0 || (old.is_virtual() && new.is_virtual()))
        };
        self.placements.retain(|old| !is_replaced(old) && !is_gone(old));
        if self.placements.len() == MAX_PLACEMENTS {
            self.placements.remove(0);
        }
        self.placements.push(new);
    }

    /// A program that was interrupted sends no last chunk.
    pub fn abandon_transfer(&mut self) {
        self.transfer = None;
    }

    /// After the screen was cleared.
    pub fn clear_screen(&mut self, screen: &Screen) {
        self.placements.retain(|placement| placement.on_screen(screen).next().is_none());
    }

    /// The rows of placed images that start within a range, with their left edge at column zero.
    pub fn slices_in(
        &self,
        screen: &Screen,
        range: Range<Position>,
    ) -> Vec<(Position, ImageSlice)> {
        let is_past =
            |anchor: &Anchor| matches!(anchor.place(), Place::Packed(at) if at < range.start);
        let mut slices = Vec::new();
        for placement in self
            .placements
            .iter()
            .filter(|placement| placement.rows.last().is_some_and(|last| !is_past(last)))
        {
            for (row, anchor) in placement.rows.iter().enumerate() {
                let at = screen.position(anchor).filter(|at| range.contains(at));
                slices.extend(at.and_then(|at| {
                    Some((at, self.slice(placement, row, 0..placement.columns())?))
                }));
            }
        }
        slices
    }

    /// What a placeholder cell shows, with its left edge at column zero.
    pub fn slice_of(&self, tile: Tile) -> Option<ImageSlice> {
        let fits = |placement: &&Placement| {
            placement.is_virtual()
                && placement.image_id == tile.image
                && [0, placement.id].contains(&tile.placement)
        };
        let mut slice = self.slice(self.placements.iter().rfind(fits)?, tile.row, 0..1)?;
        slice.target[0] -= tile.column as f32;
        Some(ImageSlice { z: -1, ..slice })
    }

    fn slice(
        &self,
        placement: &Placement,
        row: usize,
        columns: Range<usize>,
    ) -> Option<ImageSlice> {
        let Placement { source, target: [left, top, width, height], z, .. } = *placement;
        let image = self.get(placement.image_id)?.clone();
        Some(ImageSlice {
            image,
            source,
            target: [left, top - row as f32, width, height],
            columns,
            z,
        })
    }
}
