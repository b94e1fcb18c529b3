//! Keys: as the window system reports them, as users write them, and what they are bound to.

mod bindings;
mod chord;
mod translate;

pub use bindings::Bindings;
pub use translate::{OptionAsAlt, modifiers, translate};
