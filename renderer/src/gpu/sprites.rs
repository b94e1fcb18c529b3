//! Draws parts of textures.

use super::pipeline::{bind_instances, blended, rectangle_pipeline};
use super::{Gpu, Rect};

pub(crate) struct Sprite {
    pub texture: wgpu::Texture,
    pub source: Rect,
    pub target: Rect,
}

type Instance = [[f32; 4]; 2];

pub(crate) struct Sprites {
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
}

impl Sprites {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let shader =
            gpu.device.create_shader_module(wgpu::include_wgsl!("../../../shaders/texture.wgsl"));
        let attributes = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4];
        let pipeline =
            rectangle_pipeline::<Instance>(gpu, &shader, "fragment", &attributes, blended(format));
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { pipeline, sampler }
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        target: &wgpu::Texture,
        sprites: &[Sprite],
    ) {
        pass.set_pipeline(&self.pipeline);
        for batch in sprites.chunk_by(|a, b| a.texture == b.texture) {
            let texture = &batch[0].texture;
            let view = texture.create_view(&Default::default());
            let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.pipeline.get_bind_group_layout(0),
                entries: &[
                    wgpu::BindGroupEntry {
                        binding: 0,
                        resource: wgpu::BindingResource::TextureView(&view),
                    },
                    wgpu::BindGroupEntry {
                        binding: 1,
                        resource: wgpu::BindingResource::Sampler(&self.sampler),
                    },
                ],
            });
            let instance =
                |sprite: &Sprite| [sprite.target.clip_space(target), sprite.source.shares(texture)];
            let instances: Vec<Instance> = batch.iter().map(instance).collect();
            pass.set_bind_group(0, &bindings, &[]);
            bind_instances(gpu, pass, bytemuck::cast_slice(&instances));
            pass.draw(0..4, 0..instances.len() as u32);
        }
    }
}
