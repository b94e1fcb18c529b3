//! The settings file, composed of each crate's own settings. The comments on fields are the
//! user's reference.

mod edit;
mod load;
mod reference;
mod theme;

use std::collections::BTreeMap;
use std::num::NonZeroU16;

pub use edit::write_whole;
pub use load::{ConfigError, Source, cache_folder, nearest, state_folder};
use pillion_agent::{AgentSettings, ProviderSettings};
use pillion_renderer::FontSettings;
use pillion_term::{Bounded, CursorSettings, ScrollbackSettings, ShellSettings};
pub use reference::{reference, schema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use theme::{Theme, ThemeChoice};

use crate::keys::{Bindings, OptionAsAlt};

#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Pillion's settings")]
pub struct Config {
    /// The version of this file's format.
    #[schemars(with = "u32")]
    version: Version,
    /// A theme's name or file, or `{ light = "…", dark = "…" }` to follow the system.
    pub theme: ThemeChoice,
    pub window: WindowSettings,
    pub font: FontSettings,
    pub cursor: CursorSettings,
    pub scrollback: ScrollbackSettings,
    pub shell: ShellSettings,
    pub keyboard: KeyboardSettings,
    /// An action for a key, or `"none"` to give the key back to the shell.
    #[schemars(with = "BTreeMap<String, String>")]
    pub keys: Bindings,
    pub agent: AgentSettings,
    pub providers: BTreeMap<String, ProviderSettings>,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(try_from = "u32", into = "u32")]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        (version == 1)
            .then_some(Self)
            .ok_or_else(|| format!("this Pillion reads version 1, not {version}"))
    }
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WindowSettings {
    /// The width of a new window's grid.
    pub columns: NonZeroU16,
    /// Its height.
    pub rows: NonZeroU16,
    /// The room above and below a grid, in points. At its sides there is half as much again.
    pub padding: Bounded<0, 6400>,
    /// Below 1, the desktop shows through the background. It needs a compositor and a new window.
    pub opacity: Bounded<10, 100>,
    /// Whether the last windows, tabs, splits and folders come back at the next start.
    pub restore: bool,
}

impl Default for WindowSettings {
    fn default() -> Self {
        let [columns, rows] =
            const { [NonZeroU16::new(120).unwrap(), NonZeroU16::new(36).unwrap()] };
        Self {
            columns,
            rows,
            padding: Bounded::new(8.0),
            opacity: Bounded::new(1.0),
            restore: true,
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct KeyboardSettings {
    /// Which Option keys of a Mac act as Alt. It needs a new window.
    pub option_as_alt: OptionAsAlt,
}
