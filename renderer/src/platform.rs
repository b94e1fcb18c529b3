//! What differs between systems.

use wgpu::Backends;

/// The back ends to try, best first.
pub const BACKENDS: &[Backends] = if cfg!(target_os = "macos") {
    &[Backends::METAL]
} else if cfg!(windows) {
    &[Backends::DX12, Backends::VULKAN, Backends::GL]
} else {
    &[Backends::VULKAN, Backends::GL]
};

pub const DRIVER_ADVICE: &str = if cfg!(target_os = "macos") {
    "Pillion needs a Mac that supports Metal."
} else if cfg!(windows) {
    "Install the current driver for your graphics card."
} else {
    "Install a Vulkan or OpenGL driver:\n  \
     Debian, Ubuntu: sudo apt install mesa-vulkan-drivers libvulkan1\n  \
     Fedora:         sudo dnf install mesa-vulkan-drivers vulkan-loader\n  \
     Arch:           sudo pacman -S vulkan-driver vulkan-icd-loader"
};

/// Pixels to a point at scale 1, as other terminals on the system count them.
pub const PIXELS_PER_POINT: f32 = if cfg!(target_os = "macos") { 1.0 } else { 96.0 / 72.0 };

/// Without graphics hardware, no further back end is worth loading in search of some.
pub fn may_have_gpu() -> bool {
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux") || devices.iter().any(|path| std::path::Path::new(path).exists())
}
