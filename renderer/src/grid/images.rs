//! The textures of the images that a pane shows.

use foldhash::HashMap;
use pillion_term::{ImageSlice, Row};

use crate::font::CellMetrics;
use crate::gpu::{Gpu, Rect, Sprite, upload_image};

/// By each image's serial number.
#[derive(Default)]
pub(super) struct ImageTextures(HashMap<u64, wgpu::Texture>);

impl ImageTextures {
    /// An image out of view takes no video memory.
    pub fn keep_only(&mut self, rows: &[Row]) {
        self.0.retain(|serial, _| {
            rows.iter().flat_map(|row| &row.images).any(|slice| slice.image.serial == *serial)
        });
    }

    /// The part of an image that falls within its columns, in a row that starts at a point.
    pub fn sprite(
        &mut self,
        gpu: &Gpu,
        slice: &ImageSlice,
        cell: CellMetrics,
        (gutter, top): (u32, u32),
    ) -> Option<Sprite> {
        let [left, down, width, height] = slice.target;
        let [source_x, source_y, source_width, source_height] =
            slice.source.map(|side| side as f32);
        let columns = (slice.columns.start as f32, slice.columns.end as f32);
        let (x, target_width, from_x, from_width) =
            clip((left, width), columns, cell.width, source_width)?;
        let (y, target_height, from_y, from_height) =
            clip((down, height), (0.0, 1.0), cell.height, source_height)?;

        let image = &slice.image;
        if image.width.max(image.height) > gpu.max_texture_side() {
            return None;
        }
        let texture = self.0.entry(image.serial).or_insert_with(|| upload_image(gpu, image));
        Some(Sprite {
            texture: texture.clone(),
            source: Rect {
                x: source_x + from_x,
                y: source_y + from_y,
                width: from_width,
                height: from_height,
            },
            target: Rect {
                x: gutter as f32 + x,
                y: top as f32 + y,
                width: target_width,
                height: target_height,
            },
        })
    }
}

/// Cuts a start and a length in cells to some bounds. Returns what is left in whole pixels, so
/// that an image at its own size stays sharp, and the same part of the source.
fn clip(
    (start, length): (f32, f32),
    bounds: (f32, f32),
    cell: u32,
    source: f32,
) -> Option<(f32, f32, f32, f32)> {
    let pixels = |cells: f32| (cells * cell as f32).round();
    let (start, length) = (pixels(start), pixels(length));
    let (from, to) = (start.max(pixels(bounds.0)), (start + length).min(pixels(bounds.1)));
    let scale = source / length;
    (from < to).then_some((from, to - from, (from - start) * scale, (to - from) * scale))
}
