//! Draws the rows of a snapshot that a pane's cache does not hold yet.

mod cache;
mod shapes;
mod text;

pub use cache::RowCache;
use pillion_term::{Row, Snapshot};
use shapes::RowShapes;

use crate::font::Fonts;
use crate::gpu::{Gpu, Quads, begin_pass, create_target};

pub(crate) struct GridPainter {
    pub format: wgpu::TextureFormat,
    quads: Quads,
    text: text::Text,
}

impl GridPainter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { format, quads: Quads::new(gpu, format), text: text::Text::new(gpu, format) }
    }

    /// Brings the cache up to date. Returns whether the pane looks any different.
    pub fn update(&mut self, gpu: &Gpu, fonts: &mut Fonts, cache: &mut RowCache, snapshot: &Snapshot) -> bool {
        let (cell, limit) = (fonts.metrics(), gpu.max_texture_side());
        let rows = &snapshot.rows[..snapshot.rows.len().min((limit / cell.height) as usize)];
        let size = ((snapshot.columns as u32 * cell.width).min(limit), rows.len().max(1) as u32 * cell.height);
        let look = (fonts.generation, snapshot.background);
        let texture = match cache.texture.take() {
            Some(texture) if (texture.width(), texture.height()) == size && cache.look == look => texture,
            _ => {
                *cache = RowCache { look, ..RowCache::default() };
                create_target(gpu, self.format, size)
            }
        };
        let outdated = |slot: &mut cache::Slot| slot.incomplete_at.is_some_and(|at| at != fonts.searches);
        cache.slots.iter_mut().for_each(|slot| _ = slot.take_if(outdated));

        let old_order = cache.order.clone();
        let stale = cache.assign(&rows.iter().map(Row::fingerprint).collect::<Vec<_>>());
        for &index in &stale {
            let (row, slot) = (&rows[index], cache.order[index]);
            let top = slot as u32 * cell.height;
            let mut shapes = RowShapes { quads: &mut self.quads, cell, top };
            shapes.backgrounds(row, snapshot.columns, snapshot.background);
            shapes.lines(row);
            if !self.text.push_row(fonts, row, top)
                && let Some(slot) = &mut cache.slots[slot]
            {
                slot.incomplete_at = Some(fonts.searches);
            }
        }
        if !stale.is_empty() {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let mut pass = begin_pass(&mut encoder, &texture, None);
            self.quads.draw(gpu, &mut pass, &texture);
            self.text.draw(gpu, fonts, &mut pass, &texture);
            drop(pass);
            // glyphon has one vertex buffer, which the next pane would overwrite.
            gpu.queue.submit([encoder.finish()]);
        }
        cache.texture = Some(texture);
        !stale.is_empty() || cache.order != old_order
    }
}
