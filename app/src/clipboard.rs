//! The clipboard and the primary selection.

use std::sync::Arc;

use winit::window::Window;

use crate::platform::{HAS_PRIMARY_SELECTION, SystemClipboard};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Clipboard,
    /// Where a system has none, writing does nothing and reading gives the clipboard.
    Primary,
}

/// It connects on first use. Errors are sentences for the user.
pub struct Clipboard(Option<SystemClipboard>);

impl Clipboard {
    pub fn new(window: &Arc<Window>) -> Self {
        Self(SystemClipboard::early(window))
    }

    fn system(&mut self) -> Result<&mut SystemClipboard, String> {
        let system = self.0.take().map_or_else(SystemClipboard::open, Ok);
        Ok(self
            .0
            .insert(system.map_err(|error| format!("The clipboard cannot be reached: {error}"))?))
    }

    pub fn read(&mut self, from: Selection) -> Result<String, String> {
        self.system()?
            .read(from == Selection::Primary)
            .map_err(|error| format!("Nothing to paste: {error}"))
    }

    pub fn write(&mut self, to: Selection, text: String) -> Result<(), String> {
        if to == Selection::Primary && !HAS_PRIMARY_SELECTION {
            return Ok(());
        }
        self.system()?
            .write(text, to == Selection::Primary)
            .map_err(|error| format!("Not copied: {error}"))
    }
}
