//! Only macOS has a menu bar.

use crate::action::Action;
use crate::keys::Bindings;

pub enum MenuBar {}

impl MenuBar {
    pub fn show(_: &Bindings) -> Option<Self> {
        None
    }

    pub fn take_chosen(&self) -> Option<Action> {
        match *self {}
    }
}
