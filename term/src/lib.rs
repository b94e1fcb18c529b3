//! Pillion's terminal core. It knows nothing of windows, GPUs or agents.
//!
//! A [`Session`] runs a program and feeds its output to a [`Terminal`]. Readers get at the text
//! through a [`View`], and renderers through a [`Snapshot`].

mod anchor;
mod base64;
mod color;
mod history;
mod images;
pub mod input;
mod platform;
mod scanner;
mod screen;
mod session;
mod settings;
mod shell;
mod size;
mod terminal;
mod view;

pub use anchor::Position;
pub use color::{Palette, Rgb};
pub use images::{Image, ImageSlice};
pub use platform::login_variables;
pub use session::{Binding, Foreground, Launch, LaunchError, Session, Watcher};
pub use settings::{Bounded, CursorSettings, DefaultShape, ScrollbackSettings, ShellSettings};
pub use shell::hooks::SET_LINE_ASIDE;
pub use shell::{Command, Folder, Output, Phase, Shell};
pub use size::Size;
pub use terminal::*;
pub use view::View;
