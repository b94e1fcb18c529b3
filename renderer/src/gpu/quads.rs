//! Coloured rectangles, solid or patterned.

use bytemuck::{Pod, Zeroable};

use super::pipeline::{bind_instances, blended, rectangle_pipeline};
use super::{Gpu, Paint, Rect};

/// Lengths are in pixels.
#[derive(Clone, Copy)]
pub(crate) enum Pattern {
    Solid,
    Curly { period: u32, thickness: u32 },
    Dashes { period: u32 },
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Instance {
    corners: [f32; 4],
    color: [u8; 4],
    pattern: [u16; 4],
}

const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
    wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4, 2 => Uint16x4];

pub(crate) struct Quads {
    shader: wgpu::ShaderModule,
    format: wgpu::TextureFormat,
    solid_pipeline: wgpu::RenderPipeline,
    /// Built on first use, as most sessions never need it.
    patterned_pipeline: Option<wgpu::RenderPipeline>,
    queued: Vec<(Rect, Paint, Pattern)>,
}

impl Quads {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let shader =
            gpu.device.create_shader_module(wgpu::include_wgsl!("../../../shaders/quad.wgsl"));
        let solid_pipeline =
            rectangle_pipeline::<Instance>(gpu, &shader, "solid", &ATTRIBUTES, format.into());
        Self { shader, format, solid_pipeline, patterned_pipeline: None, queued: Vec::new() }
    }

    pub fn push(&mut self, rect: Rect, paint: impl Into<Paint>, pattern: Pattern) {
        self.queued.push((rect, paint.into(), pattern));
    }

    /// Draws what was pushed: the solid ones in order, then the others.
    pub fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, target: &wgpu::Texture) {
        let (mut solid, mut patterned) = (Vec::with_capacity(self.queued.len()), Vec::new());
        for (rect, paint, pattern) in self.queued.drain(..) {
            let (list, pattern) = match pattern {
                Pattern::Solid => (&mut solid, [0; 4]),
                Pattern::Curly { period, thickness } => {
                    (&mut patterned, [1, period, thickness, rect.height as u32])
                }
                Pattern::Dashes { period } => (&mut patterned, [2, period, 0, 0]),
            };
            list.push(Instance {
                corners: rect.clip_space(target),
                color: paint.premultiplied().map(|channel| (channel * 255.0).round() as u8),
                pattern: pattern.map(|value| value as u16),
            });
        }
        let mut draw = |pipeline: &wgpu::RenderPipeline, instances: &[Instance]| {
            pass.set_pipeline(pipeline);
            bind_instances(gpu, pass, bytemuck::cast_slice(instances));
            pass.draw(0..4, 0..instances.len() as u32);
        };
        if !solid.is_empty() {
            draw(&self.solid_pipeline, &solid);
        }
        if !patterned.is_empty() {
            let pipeline = self.patterned_pipeline.get_or_insert_with(|| {
                let target = blended(self.format);
                rectangle_pipeline::<Instance>(gpu, &self.shader, "patterned", &ATTRIBUTES, target)
            });
            draw(pipeline, &patterned);
        }
    }
}
