//! Finds a graphics device that works, and holds what all drawing needs of it.

mod pipeline;
mod quads;
mod sprites;

use std::sync::{Arc, OnceLock};

pub(crate) use pipeline::{Paint, Rect, begin_pass, create_target, upload_image};
pub(crate) use quads::{Pattern, Quads};
pub(crate) use sprites::{Sprite, Sprites};
use wgpu::wgt::WgpuHasDisplayHandle;
use wgpu::{Adapter, Backends, DeviceType, Instance, InstanceDescriptor};

use crate::platform;

#[derive(Debug, thiserror::Error)]
#[error("no graphics driver works here.\n{}{}", .attempts.concat(), platform::DRIVER_ADVICE)]
pub struct NoGpu {
    attempts: Vec<String>,
}

pub(crate) struct Gpu {
    pub instance: Instance,
    pub adapter: Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Set once the device is lost or has refused something.
    pub failure: Arc<OnceLock<String>>,
}

impl Gpu {
    fn open(instance: Instance, adapter: Adapter) -> Result<Self, String> {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(|e| e.to_string())?;
        let failure = Arc::new(OnceLock::new());
        let (refused, lost) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| drop(refused.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| drop(lost.set(message)));
        Ok(Self { instance, adapter, device, queue, failure })
    }

    pub fn max_texture_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }
}

/// Goes through the adapters, best first, and loads each back end only when its turn comes.
pub(crate) struct Search {
    backends: Vec<Backends>,
    /// In order of preference, so software comes last.
    adapters: Vec<(Instance, Adapter)>,
    attempts: Vec<String>,
}

impl Search {
    /// `WGPU_BACKEND` narrows the search.
    pub fn new() -> Self {
        let allowed = Backends::from_env().unwrap_or(Backends::all());
        let backends = platform::BACKENDS.iter().filter(|backend| allowed.contains(**backend));
        Self { backends: backends.copied().collect(), adapters: Vec::new(), attempts: Vec::new() }
    }

    /// The next device. GL needs the display, so without one the search stops short of it.
    pub fn next<D: WgpuHasDisplayHandle + Clone>(&mut self, display: Option<&D>) -> Option<Gpu> {
        loop {
            let best = self.adapters.first().map(|(_, adapter)| adapter.get_info().device_type);
            let may_improve =
                best.is_none_or(|kind| kind == DeviceType::Cpu && platform::may_have_gpu());
            match self.backends.first() {
                Some(&Backends::GL) if may_improve && display.is_none() => return None,
                Some(_) if may_improve => self.load_backend(display),
                _ if best.is_none() => return None,
                _ => {
                    let (instance, adapter) = self.adapters.remove(0);
                    match Gpu::open(instance, adapter.clone()) {
                        Ok(gpu) => return Some(gpu),
                        Err(reason) => self.reject(&adapter, &reason),
                    }
                }
            }
        }
    }

    fn load_backend<D: WgpuHasDisplayHandle + Clone>(&mut self, display: Option<&D>) {
        let backends = self.backends.remove(0);
        let instance = Instance::new(InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty().with_env(),
            display: display.map(|display| Box::new(display.clone()) as _),
            ..InstanceDescriptor::new_without_display_handle()
        });
        let found = pollster::block_on(instance.enumerate_adapters(backends));
        if found.is_empty() {
            let name = backends.iter_names().map(|(name, _)| name).collect::<String>();
            self.attempts.push(format!("  {name}: no driver found\n"));
        }
        self.adapters.extend(found.into_iter().map(|adapter| (instance.clone(), adapter)));
        // A terminal is no reason to wake the discrete GPU.
        self.adapters.sort_by_key(|(_, adapter)| match adapter.get_info().device_type {
            DeviceType::IntegratedGpu => 0,
            DeviceType::DiscreteGpu => 1,
            DeviceType::VirtualGpu | DeviceType::Other => 2,
            DeviceType::Cpu => 3,
        });
    }

    pub fn reject(&mut self, adapter: &Adapter, reason: &str) {
        let info = adapter.get_info();
        self.attempts.push(format!("  {} ({}): {reason}\n", info.name, info.backend));
    }

    pub fn give_up(self) -> NoGpu {
        NoGpu { attempts: self.attempts }
    }
}

/// The adapter that a window on this display would try first, and whether it is software.
pub fn probe(display: &(impl WgpuHasDisplayHandle + Clone)) -> Result<(String, bool), NoGpu> {
    let mut search = Search::new();
    let Some(gpu) = search.next(Some(display)) else { return Err(search.give_up()) };
    let info = gpu.adapter.get_info();
    Ok((format!("{} through {}", info.name, info.backend), info.device_type == DeviceType::Cpu))
}
