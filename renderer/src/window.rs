//! Puts the kept textures together on a window's surface.

use std::sync::Arc;
use std::thread::JoinHandle;

use pillion_term::{Rgb, Snapshot};
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture, PresentMode, TextureFormat, TextureUsages};

use crate::chrome::{Chrome, ChromeFrame};
use crate::font::Fonts;
use crate::gpu::{Gpu, NoGpu, Paint, Rect, Search, Sprite, Sprites, begin_pass};
use crate::grid::{GridPainter, RowCache};

/// Colours are blended as they are written, so the surface must not convert them.
const FORMATS: [TextureFormat; 2] = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];

/// The device and its pipelines, being prepared while the window opens.
pub struct GpuWarmUp(Option<JoinHandle<(Search, Option<Prepared>)>>);

type Prepared = (Gpu, GridPainter);

impl GpuWarmUp {
    pub fn start() -> Self {
        let prepare = || {
            let mut search = Search::new();
            let gpu = search.next::<Arc<dyn wgpu::wgt::WgpuHasDisplayHandle>>(None);
            let ready = gpu.map(|gpu| (GridPainter::new(&gpu, FORMATS[0]), gpu));
            (search, ready.map(|(painter, gpu)| (gpu, painter)))
        };
        Self(std::thread::Builder::new().name("gpu-start".into()).spawn(prepare).ok())
    }
}

pub struct PaneFrame<'a> {
    pub snapshot: &'a Snapshot,
    pub cache: &'a mut RowCache,
    pub place: Place,
}

/// Where a pane's rows go in the window, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The top left corner of the first cell. It may lie outside `clip`.
    pub origin: (i32, i32),
    /// The room for command marks to the left of the cells.
    pub gutter: u32,
    /// Left, top, right and bottom. Nothing is drawn outside.
    pub clip: [i32; 4],
}

#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    #[error("the window cannot be drawn on just now")]
    Busy,
    /// The renderer and its row caches must be replaced.
    #[error("the graphics device failed: {0}")]
    Lost(String),
}

pub struct Renderer {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    painter: GridPainter,
    chrome: Chrome,
    /// For surfaces that take no copies, as GL's.
    sprites: Option<Sprites>,
    /// Where the grids were in the frame on the screen, if that frame is still good.
    presented: Option<Vec<Place>>,
    gpu: Gpu,
}

impl Renderer {
    /// Tries one adapter and back end after another, until one can draw on this window.
    pub fn new<W>(window: Arc<W>, size: (u32, u32), warm_up: GpuWarmUp) -> Result<Self, NoGpu>
    where
        W: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static,
    {
        let warm = warm_up.0.and_then(|thread| thread.join().ok());
        let (mut search, mut ready) = warm.unwrap_or_else(|| (Search::new(), None));
        loop {
            let (gpu, painter) = match ready.take() {
                Some((gpu, painter)) => (gpu, Some(painter)),
                None => match search.next(Some(&window)) {
                    Some(gpu) => (gpu, None),
                    None => return Err(search.give_up()),
                },
            };
            let adapter = gpu.adapter.clone();
            match Self::attach(gpu, painter, window.clone().into(), size) {
                Ok(renderer) => return Ok(renderer),
                Err(reason) => search.reject(&adapter, &reason),
            }
        }
    }

    fn attach(
        gpu: Gpu,
        painter: Option<GridPainter>,
        window: wgpu::SurfaceTarget<'static>,
        size: (u32, u32),
    ) -> Result<Self, String> {
        let surface = gpu.instance.create_surface(window).map_err(|error| error.to_string())?;
        let offered = surface.get_capabilities(&gpu.adapter);
        let format = FORMATS.into_iter().find(|format| offered.formats.contains(format));
        let (format, defaults) = format
            .zip(surface.get_default_config(&gpu.adapter, 0, 0))
            .ok_or("it cannot draw on this window")?;
        let copies = offered.usages & TextureUsages::COPY_DST;
        // A mailbox neither tears nor makes a key's echo queue behind an older frame.
        let has_mailbox = offered.present_modes.contains(&PresentMode::Mailbox);
        // An opaque frame looks the same in any of these.
        let alpha_modes = [
            CompositeAlphaMode::PreMultiplied,
            CompositeAlphaMode::Inherit,
            CompositeAlphaMode::PostMultiplied,
        ];
        let config = wgpu::SurfaceConfiguration {
            usage: TextureUsages::RENDER_ATTACHMENT | copies,
            format,
            present_mode: if has_mailbox { PresentMode::Mailbox } else { PresentMode::Fifo },
            desired_maximum_frame_latency: 1,
            alpha_mode: alpha_modes
                .into_iter()
                .find(|mode| offered.alpha_modes.contains(mode))
                .unwrap_or(CompositeAlphaMode::Opaque),
            ..defaults
        };
        let painter = painter.filter(|painter| painter.format == format);
        let mut renderer = Self {
            surface,
            config,
            painter: painter.unwrap_or_else(|| GridPainter::new(&gpu, format)),
            chrome: Chrome::default(),
            sprites: copies.is_empty().then(|| Sprites::new(&gpu, format)),
            presented: None,
            gpu,
        };
        renderer.resize(size);
        renderer.gpu.failure.get().cloned().map_or(Ok(renderer), Err)
    }

    pub fn max_texture_side(&self) -> u32 {
        self.gpu.max_texture_side()
    }

    pub fn resize(&mut self, (width, height): (u32, u32)) {
        let [width, height] = [width, height].map(|side| side.clamp(1, self.max_texture_side()));
        if (width, height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (width, height);
            self.surface.configure(&self.gpu.device, &self.config);
            self.presented = None;
        }
    }

    /// The window system has lost the picture, so the next frame is presented even if the same.
    pub fn expose(&mut self) {
        self.presented = None;
    }

    pub fn set_chrome(&mut self, frame: ChromeFrame) {
        if self.chrome.set(&self.gpu, self.config.format, frame) {
            self.presented = None;
        }
    }

    /// Presents a frame, unless it would look like the last. `before_present` is called if so.
    pub fn draw(
        &mut self,
        fonts: &mut Fonts,
        background: Rgb,
        opacity: f32,
        panes: &mut [PaneFrame],
        before_present: impl FnOnce(),
    ) -> Result<(), DrawError> {
        if let Some(failure) = self.gpu.failure.get() {
            return Err(DrawError::Lost(failure.clone()));
        }
        let shows_through =
            self.config.alpha_mode != CompositeAlphaMode::Opaque && self.sprites.is_none();
        let opacity = if shows_through { opacity } else { 1.0 };
        let background = Paint { color: background, opacity };
        fonts.begin_frame();
        let (chrome, mut changed) = self.chrome.update(&self.gpu, &self.config, background);
        for pane in &mut *panes {
            changed |= self.painter.update(
                &self.gpu,
                fonts,
                pane.cache,
                pane.snapshot,
                (pane.place.gutter, opacity),
            );
        }
        let origins = Some(panes.iter().map(|pane| pane.place).collect());
        if !changed && self.presented == origins {
            return Ok(());
        }
        self.presented = None;

        let frame = self.next_frame()?;
        let whole = Rect::new(0, 0, chrome.width(), chrome.height());
        let mut parts = vec![Sprite { texture: chrome, source: whole, target: whole }];
        panes.iter().for_each(|pane| self.add_rows(&mut parts, pane, fonts.metrics().height));
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        match &self.sprites {
            Some(sprites) => {
                let mut pass = begin_pass(&mut encoder, &frame.texture, Some(background));
                sprites.draw(&self.gpu, &mut pass, &frame.texture, &parts);
            }
            None => parts.iter().for_each(|part| copy(&mut encoder, part, &frame.texture)),
        }
        self.chrome.draw_over_grids(&self.gpu, &mut encoder, &frame.texture);
        self.gpu.queue.submit([encoder.finish()]);
        before_present();
        self.gpu.queue.present(frame);
        self.presented = origins;
        Ok(())
    }

    fn next_frame(&self) -> Result<wgpu::SurfaceTexture, DrawError> {
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                Ok(frame)
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {
                Err(DrawError::Busy)
            }
            CurrentSurfaceTexture::Outdated => {
                self.surface.configure(&self.gpu.device, &self.config);
                Err(DrawError::Busy)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                Err(DrawError::Lost("the window's surface was lost".into()))
            }
        }
    }

    /// One part for each run of rows in neighbouring slots, cut to the pane and the window.
    fn add_rows(&self, parts: &mut Vec<Sprite>, pane: &PaneFrame, row_height: u32) {
        let Some(texture) = &pane.cache.texture else { return };
        let Place { origin, gutter, clip: [left, top, right, bottom] } = pane.place;
        let (x, mut y) = (origin.0 - gutter as i32, origin.1);
        let across =
            left.max(x).max(0)..right.min(x + texture.width() as i32).min(self.config.width as i32);
        for slots in pane.cache.order.chunk_by(|a, b| a + 1 == *b) {
            let height = slots.len() as i32 * row_height as i32;
            let down = top.max(y).max(0)..bottom.min(y + height).min(self.config.height as i32);
            if !across.is_empty() && !down.is_empty() {
                let part = |left: i32, top: i32| {
                    Rect::new(left as u32, top as u32, across.len() as u32, down.len() as u32)
                };
                parts.push(Sprite {
                    texture: texture.clone(),
                    source: part(
                        across.start - x,
                        slots[0] as i32 * row_height as i32 + down.start - y,
                    ),
                    target: part(across.start, down.start),
                });
            }
            y += height;
        }
    }
}

fn copy(encoder: &mut wgpu::CommandEncoder, part: &Sprite, target: &wgpu::Texture) {
    let at = |texture, rect: Rect| wgpu::TexelCopyTextureInfo {
        origin: wgpu::Origin3d { x: rect.x as u32, y: rect.y as u32, z: 0 },
        ..wgpu::Texture::as_image_copy(texture)
    };
    let (width, height) = (part.source.width as u32, part.source.height as u32);
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
    encoder.copy_texture_to_texture(at(&part.texture, part.source), at(target, part.target), size);
}
