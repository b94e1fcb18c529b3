//! Draws the rows of a snapshot that a pane's cache does not hold yet.

mod cache;
mod images;
mod shapes;
mod text;

pub use cache::RowCache;
use pillion_term::{Row, Snapshot};
use shapes::RowShapes;

use crate::font::Fonts;
use crate::gpu::{Gpu, Paint, Quads, Sprite, Sprites, begin_pass, create_target};

pub(crate) struct GridPainter {
    pub format: wgpu::TextureFormat,
    quads: Quads,
    text: text::Text,
    /// Built when the first image is shown.
    sprites: Option<Sprites>,
}

impl GridPainter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            quads: Quads::new(gpu, format),
            text: text::Text::new(gpu, format),
            sprites: None,
        }
    }

    /// Brings the cache up to date. Returns whether the pane looks any different.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        fonts: &mut Fonts,
        cache: &mut RowCache,
        snapshot: &Snapshot,
        (gutter, opacity): (u32, f32),
    ) -> bool {
        let (cell, limit) = (fonts.metrics(), gpu.max_texture_side());
        // One slot more than the grid has rows, for a view that has slid by part of one.
        let slots = (snapshot.size.rows() as u32 + 1).min(limit / cell.height).max(1);
        let rows = &snapshot.rows[..snapshot.rows.len().min(slots as usize)];
        let background = Paint { color: snapshot.background, opacity };
        let size = (
            (gutter + snapshot.size.columns() as u32 * cell.width).min(limit),
            slots * cell.height,
        );
        let look = (fonts.generation, background, gutter);
        let texture = match cache.texture.take() {
            Some(texture) if (texture.width(), texture.height()) == size && cache.look == look => {
                texture
            }
            _ => {
                *cache = RowCache { look, ..RowCache::default() };
                create_target(gpu, self.format, size)
            }
        };
        let outdated =
            |slot: &mut cache::Slot| slot.incomplete_at.is_some_and(|at| at != fonts.searches);
        cache.slots.iter_mut().for_each(|slot| _ = slot.take_if(outdated));

        let old_order = cache.order.clone();
        let stale = cache.assign(&rows.iter().map(Row::fingerprint).collect::<Vec<_>>());
        cache.images.keep_only(rows);
        let (mut under_text, mut over_text) = (Vec::new(), Vec::new());
        for &index in &stale {
            let (row, slot) = (&rows[index], cache.order[index]);
            let top = slot as u32 * cell.height;
            let mut shapes = RowShapes { quads: &mut self.quads, cell, left: gutter, top };
            shapes.backgrounds(row, size.0, background);
            shapes.lines(row);
            for slice in &row.images {
                let layer = if slice.z < 0 { &mut under_text } else { &mut over_text };
                layer.extend(cache.images.sprite(gpu, slice, cell, (gutter, top)));
            }
            if !self.text.push_row(fonts, row, (gutter, top))
                && let Some(slot) = &mut cache.slots[slot]
            {
                slot.incomplete_at = Some(fonts.searches);
            }
        }
        if !stale.is_empty() {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let mut pass = begin_pass(&mut encoder, &texture, None);
            self.quads.draw(gpu, &mut pass, &texture);
            self.draw_images(gpu, &mut pass, &texture, &under_text);
            self.text.draw(gpu, fonts, &mut pass, &texture);
            self.draw_images(gpu, &mut pass, &texture, &over_text);
            drop(pass);
            // glyphon has one vertex buffer, which the next pane would overwrite.
            gpu.queue.submit([encoder.finish()]);
        }
        cache.texture = Some(texture);
        !stale.is_empty() || cache.order != old_order
    }

    fn draw_images(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        target: &wgpu::Texture,
        images: &[Sprite],
    ) {
        if !images.is_empty() {
            let sprites = self.sprites.get_or_insert_with(|| Sprites::new(gpu, self.format));
            sprites.draw(gpu, pass, target, images);
        }
    }
}
