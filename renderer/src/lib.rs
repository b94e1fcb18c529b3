//! Draws terminal snapshots and egui's output on a window. It knows nothing of PTYs, agents or
//! settings files.
//!
//! Everything is kept in textures and drawn again only when it changes, so the usual frame is
//! one row of text and a few copies.

mod chrome;
mod drawn;
mod font;
mod gpu;
mod grid;
mod platform;
mod window;

pub use chrome::ChromeFrame;
pub use font::{CellMetrics, FontSettings, Fonts, MONO, MONO_ITALIC, SYMBOLS, system_font_for};
pub use gpu::{NoGpu, probe};
pub use grid::RowCache;
pub use platform::may_have_gpu;
pub use window::{DrawError, GpuWarmUp, PaneFrame, Place, Renderer};
