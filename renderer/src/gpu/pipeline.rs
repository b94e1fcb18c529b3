//! The wgpu set-up that our passes share.

use pillion_term::{Image, Rgb};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{TextureFormat, TextureUsages};

use super::Gpu;

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x: x as f32, y: y as f32, width: width as f32, height: height as f32 }
    }

    /// Left, top, right and bottom, as shares of a texture's size.
    pub(super) fn shares(self, of: &wgpu::Texture) -> [f32; 4] {
        let (width, height) = (of.width() as f32, of.height() as f32);
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        [self.x / width, self.y / height, right / width, bottom / height]
    }

    pub(super) fn clip_space(self, target: &wgpu::Texture) -> [f32; 4] {
        let [left, top, right, bottom] = self.shares(target).map(|share| share * 2.0 - 1.0);
        [left, -top, right, -bottom]
    }
}

/// A colour, and how much of what lies behind the window it hides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Paint {
    pub color: Rgb,
    pub opacity: f32,
}

impl Paint {
    pub(super) fn premultiplied(self) -> [f32; 4] {
        let [red, green, blue] =
            self.color.0.map(|channel| f32::from(channel) / 255.0 * self.opacity);
        [red, green, blue, self.opacity]
    }
}

impl From<Rgb> for Paint {
    fn from(color: Rgb) -> Self {
        Self { color, opacity: 1.0 }
    }
}

/// A texture to draw into, and to copy or sample from.
pub(crate) fn create_target(gpu: &Gpu, format: TextureFormat, size: (u32, u32)) -> wgpu::Texture {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    gpu.device.create_texture(&texture_descriptor(format, size, usage))
}

pub(crate) fn upload_image(gpu: &Gpu, image: &Image) -> wgpu::Texture {
    let size = (image.width, image.height);
    let descriptor = texture_descriptor(TextureFormat::Rgba8Unorm, size, TextureUsages::COPY_DST);
    gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &image.rgba)
}

fn texture_descriptor(
    format: TextureFormat,
    (width, height): (u32, u32),
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

/// Draws over what the target holds, unless there is a colour to clear it to.
pub(crate) fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
    clear: Option<Paint>,
) -> wgpu::RenderPass<'static> {
    let load = clear.map_or(wgpu::LoadOp::Load, |paint| {
        let [r, g, b, a] = paint.premultiplied().map(f64::from);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&Default::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    };
    let descriptor =
        wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}

/// A pipeline that draws one rectangle for each instance.
pub(super) fn rectangle_pipeline<Instance>(
    gpu: &Gpu,
    shader: &wgpu::ShaderModule,
    fragment: &str,
    attributes: &[wgpu::VertexAttribute],
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: wgpu::VertexState {
            module: shader,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Instance>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes,
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module: shader,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

pub(super) fn blended(format: TextureFormat) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..format.into() }
}

/// Puts instances where the next draw finds them.
pub(super) fn bind_instances(gpu: &Gpu, pass: &mut wgpu::RenderPass, instances: &[u8]) {
    let usage = wgpu::BufferUsages::VERTEX;
    let buffer = gpu.device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: instances,
        usage,
    });
    pass.set_vertex_buffer(0, buffer.slice(..));
}
