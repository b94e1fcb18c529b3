//! egui's output: all of the window that is not a grid.

use egui::{ClippedPrimitive, TexturesDelta};
use egui_wgpu::{RendererOptions, ScreenDescriptor};

use crate::gpu::{Gpu, Paint, begin_pass, create_target};

/// What egui drew in one pass.
#[derive(Default)]
pub struct ChromeFrame {
    pub textures: TexturesDelta,
    /// Kept in a texture, with the grids copied over it.
    pub beside_grids: Vec<ClippedPrimitive>,
    /// Drawn anew in each frame, after the grids.
    pub over_grids: Vec<ClippedPrimitive>,
    pub pixels_per_point: f32,
}

#[derive(Default)]
pub(crate) struct Chrome {
    /// Built when there is first something to draw, which is after the first frame.
    egui: Option<egui_wgpu::Renderer>,
    frame: ChromeFrame,
    kept: Option<(wgpu::Texture, Paint)>,
    stale: bool,
}

impl Chrome {
    /// Returns whether this looks any different from the frame before.
    pub fn set(&mut self, gpu: &Gpu, format: wgpu::TextureFormat, mut frame: ChromeFrame) -> bool {
        let egui = self.egui.get_or_insert_with(|| {
            let options = RendererOptions { dithering: false, ..RendererOptions::default() };
            egui_wgpu::Renderer::new(&gpu.device, format, options)
        });
        self.frame.textures.free.drain().for_each(|id| egui.free_texture(&id));
        let new_textures = !frame.textures.set.is_empty();
        for (id, deltas) in frame.textures.set.drain() {
            deltas.iter().for_each(|delta| egui.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        self.stale |= new_textures || !same(&frame.beside_grids, &self.frame.beside_grids);
        let changed = self.stale || !same(&frame.over_grids, &self.frame.over_grids);
        self.frame = frame;
        changed
    }

    /// The kept texture, and whether it had to be drawn again.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        surface: &wgpu::SurfaceConfiguration,
        background: Paint,
    ) -> (wgpu::Texture, bool) {
        let size = (surface.width, surface.height);
        let kept =
            self.kept.take().filter(|(texture, _)| (texture.width(), texture.height()) == size);
        let stale = std::mem::take(&mut self.stale)
            || kept.as_ref().is_none_or(|(_, old)| *old != background);
        let texture =
            kept.map_or_else(|| create_target(gpu, surface.format, size), |(texture, _)| texture);
        if stale {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            self.draw(gpu, &mut encoder, &texture, Some(background));
            gpu.queue.submit([encoder.finish()]);
        }
        self.kept = Some((texture.clone(), background));
        (texture, stale)
    }

    pub fn draw_over_grids(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
    ) {
        if !self.frame.over_grids.is_empty() {
            self.draw(gpu, encoder, target, None);
        }
    }

    /// With a background, draws what lies beside the grids; without, what lies over them.
    fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Texture,
        background: Option<Paint>,
    ) {
        let Some(egui) = &mut self.egui else {
            return drop(begin_pass(encoder, target, background));
        };
        let primitives =
            if background.is_some() { &self.frame.beside_grids } else { &self.frame.over_grids };
        let screen = ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: self.frame.pixels_per_point,
        };
        egui.update_buffers(&gpu.device, &gpu.queue, encoder, primitives, &screen);
        egui.render(&mut begin_pass(encoder, target, background), primitives, &screen);
    }
}

impl Drop for Chrome {
    fn drop(&mut self) {
        self.frame.textures.clear();
    }
}

fn same(a: &[ClippedPrimitive], b: &[ClippedPrimitive]) -> bool {
    use egui::epaint::Primitive::Mesh;
    a.len() == b.len()
        && a.iter().zip(b).all(|(a, b)| {
            a.clip_rect == b.clip_rect
                && matches!((&a.primitive, &b.primitive), (Mesh(a), Mesh(b)) if a == b)
        })
}
