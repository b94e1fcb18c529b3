//! The settings file, composed of each crate's own settings.

mod load;
mod theme;

use std::collections::BTreeMap;
use std::num::NonZeroU16;

pub use load::{ConfigError, Source, cache_folder};
use pillion_agent::{AgentSettings, ProviderSettings};
use pillion_renderer::FontSettings;
use pillion_term::{ScrollbackSettings, ShellSettings};
use serde::Deserialize;
pub use theme::Theme;

use crate::keys::{Bindings, OptionAsAlt};

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(rename = "version")]
    _version: Version,
    pub theme: Theme,
    pub window: WindowSettings,
    pub font: FontSettings,
    pub scrollback: ScrollbackSettings,
    pub shell: ShellSettings,
    pub keyboard: KeyboardSettings,
    pub keys: Bindings,
    pub agent: AgentSettings,
    pub providers: BTreeMap<String, ProviderSettings>,
}

/// The format's version. A file that names none is version 1.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "u32")]
struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        (version == 1)
            .then_some(Self)
            .ok_or_else(|| format!("this Pillion reads version 1, not {version}"))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WindowSettings {
    pub columns: NonZeroU16,
    pub rows: NonZeroU16,
}

impl Default for WindowSettings {
    fn default() -> Self {
        const { Self { columns: NonZeroU16::new(120).unwrap(), rows: NonZeroU16::new(36).unwrap() } }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KeyboardSettings {
    pub option_as_alt: OptionAsAlt,
}
