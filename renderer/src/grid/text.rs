//! The glyphs of a row, through glyphon.
//!
//! Each cell is placed on its own, so nothing leaves the grid and the cache holds characters
//! rather than words. Only runs of punctuation, where ligatures form, are shaped together.

use glyphon::{
    Buffer, Cache, Color, ColorMode, CustomGlyph, Metrics, Resolution, TextArea, TextAtlas,
    TextBounds, TextRenderer, Viewport,
};
use pillion_term::{Cell, Rgb, Row};

use crate::drawn;
use crate::font::{Fonts, Piece};
use crate::gpu::Gpu;

/// Longer runs are rules and the like, and would only fill the cache.
const MAX_LIGATURE_CELLS: usize = 8;

struct Placed {
    shaped: usize,
    left: u32,
    top: u32,
    color: Color,
}

pub(super) struct Text {
    atlas: TextAtlas,
    viewport: Viewport,
    renderer: TextRenderer,
    placed: Vec<Placed>,
    drawn: Vec<CustomGlyph>,
}

impl Text {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let cache = Cache::new(&gpu.device);
        // Blending in sRGB gives text the weight that it has in other terminals.
        let mut atlas =
            TextAtlas::with_color_mode(&gpu.device, &gpu.queue, &cache, format, ColorMode::Web);
        let renderer = TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None);
        let viewport = Viewport::new(&gpu.device, &cache);
        Self { atlas, viewport, renderer, placed: Vec::new(), drawn: Vec::new() }
    }

    /// Queues a row. Returns false if some of it still waits for a font.
    pub fn push_row(&mut self, fonts: &mut Fonts, row: &Row, (gutter, top): (u32, u32)) -> bool {
        let (metrics, ligatures) = (fonts.metrics(), fonts.ligatures());
        let may_join = |cell: &Cell| {
            matches!(row.text_of(std::slice::from_ref(cell)).as_bytes(), [byte] if byte.is_ascii_punctuation())
                && row.cursor.is_none_or(|cursor| cursor.column != cell.column)
        };
        let joins = |a: &Cell, b: &Cell| {
            ligatures
                && may_join(a)
                && may_join(b)
                && (a.font, a.foreground) == (b.font, b.foreground)
        };
        let runs = row
            .cells
            .chunk_by(joins)
            .flat_map(|run| run.chunks(if run.len() > MAX_LIGATURE_CELLS { 1 } else { run.len() }));
        let (mut runs, mut complete) = (runs.peekable(), true);
        while let Some(run @ [first, ..]) = runs.next() {
            let text = row.text_of(run);
            if text == " " {
                continue;
            }
            let Rgb([red, green, blue]) = first.foreground;
            let (left, color) =
                (gutter + u32::from(first.column) * metrics.width, Color::rgb(red, green, blue));
            if let Some(id) = text.chars().next().and_then(drawn::id) {
                self.drawn.push(CustomGlyph {
                    id,
                    left: left as f32,
                    top: top as f32,
                    width: metrics.width as f32,
                    height: metrics.height as f32,
                    color: Some(color),
                    snap_to_physical_pixel: true,
                    metadata: 0,
                });
                continue;
            }
            let piece = Piece {
                text,
                style: first.font,
                cells: u32::from(first.width) * run.len() as u32,
                has_room: text.len() > 2
                    && first.width == 1
                    && runs.peek().is_none_or(|next| row.text_of(next) == " "),
            };
            match fonts.shape(&piece) {
                Some(shaped) => self.placed.push(Placed { shaped, left, top, color }),
                None => complete = false,
            }
        }
        complete
    }

    /// Draws what was queued. Glyphs are cut off at their row, whose neighbours may be any rows.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        fonts: &mut Fonts,
        pass: &mut wgpu::RenderPass,
        target: &wgpu::Texture,
    ) {
        let row_height = fonts.metrics().height;
        let Fonts { system, swash, shaped, .. } = fonts;
        let texts = self.placed.iter().map(|placed| {
            let shaped = &shaped[placed.shaped];
            let (top, bottom) = (placed.top as i32, (placed.top + row_height) as i32);
            TextArea {
                buffer: &shaped.buffer,
                left: placed.left as f32 + shaped.left,
                top: placed.top as f32 + shaped.top,
                scale: shaped.scale,
                bounds: TextBounds { top, bottom, ..TextBounds::default() },
                default_color: placed.color,
                custom_glyphs: &[],
            }
        });
        let drawn = TextArea {
            buffer: &Buffer::new_empty(Metrics::new(1.0, 1.0)),
            left: 0.0,
            top: 0.0,
            scale: 1.0,
            bounds: TextBounds::default(),
            default_color: Color(0),
            custom_glyphs: &self.drawn,
        };
        self.viewport
            .update(&gpu.queue, Resolution { width: target.width(), height: target.height() });
        let (atlas, viewport, areas) = (&mut self.atlas, &self.viewport, texts.chain([drawn]));
        let prepared = self.renderer.prepare_with_custom(
            &gpu.device,
            &gpu.queue,
            system,
            atlas,
            viewport,
            areas,
            swash,
            drawn::rasterize,
        );
        // An error means that one frame's glyphs fill the largest texture. It shows no text then.
        if prepared.is_ok() {
            let _ = self.renderer.render(atlas, viewport, pass);
        }
        self.atlas.trim();
        self.placed.clear();
        self.drawn.clear();
    }
}
