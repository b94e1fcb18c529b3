//! A pane's drawn rows, kept in the slots of one texture.
//!
//! A row is found again by its fingerprint in whichever slot it lies. So no scroll, of the screen
//! or of a region, draws or moves anything that was drawn before.

use foldhash::HashMap;

/// What is in a slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot {
    pub fingerprint: u64,
    /// A font was missing when this many searches had ended. The next one may bring it.
    pub incomplete_at: Option<u64>,
}

#[derive(Default)]
pub struct RowCache {
    pub(crate) texture: Option<wgpu::Texture>,
    /// What all slots were drawn with: the font's generation, the background and the gutter.
    pub(super) look: (u64, crate::gpu::Paint, u32),
    pub(super) images: super::images::ImageTextures,
    pub(super) slots: Vec<Option<Slot>>,
    /// The slot of each row shown.
    pub(crate) order: Vec<usize>,
}

impl RowCache {
    /// Gives each row a slot, and returns the rows that have to be drawn.
    pub(super) fn assign(&mut self, fingerprints: &[u64]) -> Vec<usize> {
        self.slots.resize(fingerprints.len().max(self.slots.len()), None);
        let held = self
            .slots
            .iter()
            .enumerate()
            .filter_map(|(index, slot)| Some((slot.as_ref()?.fingerprint, index)));
        let mut held: HashMap<u64, usize> = held.collect();
        let mut free = vec![true; self.slots.len()];
        fingerprints.iter().filter_map(|row| held.get(row)).for_each(|&slot| free[slot] = false);

        let mut stale = Vec::new();
        self.order.clear();
        for (row, &fingerprint) in fingerprints.iter().enumerate() {
            let slot = *held.entry(fingerprint).or_insert_with(|| {
                // Neighbours in neighbouring slots reach the window in one copy.
                let next = self.order.last().map_or(0, |slot| slot + 1);
                let slot = (next..free.len()).chain(0..next).find(|&slot| free[slot]);
                let slot = slot.expect("there are as many slots as rows");
                free[slot] = false;
                self.slots[slot] = Some(Slot { fingerprint, incomplete_at: None });
                stale.push(row);
                slot
            });
            self.order.push(slot);
        }
        stale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rows_never_seen_are_drawn() {
        let mut cache = RowCache::default();
        let frames: [(&[u64], &[usize]); 5] = [
            (&[1, 2, 3, 9], &[0, 1, 2, 3]),
            (&[1, 2, 3, 9], &[]),
            (&[2, 3, 4, 9], &[2]),
            (&[0, 0, 0, 2], &[0]),
            (&[5, 6, 7, 8], &[0, 1, 2, 3]),
        ];
        for (rows, drawn) in frames {
            assert_eq!(cache.assign(rows), drawn);
            let shown = cache.order.iter().map(|&slot| cache.slots[slot].unwrap().fingerprint);
            assert_eq!(shown.collect::<Vec<_>>(), rows);
        }
    }
}
