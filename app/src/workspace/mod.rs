//! Tabs and splits as plain models, which know nothing of terminals or windows.

mod splits;
mod tabs;

pub use splits::{Axis, Divider, Side, Splits};
pub use tabs::Tabs;
