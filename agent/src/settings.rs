//! `[agent]` and `[providers]` in the settings.

use std::num::NonZeroU32;

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AgentSettings {
    pub enabled: bool,
    /// `PROVIDER/MODEL`.
    pub model: Option<String>,
    /// How often the model may answer with tool calls before it has to ask to go on.
    pub max_steps: NonZeroU32,
    /// Added to ours.
    pub system_prompt: String,
    pub pane: PaneSettings,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            model: None,
            max_steps: const { NonZeroU32::new(24).unwrap() },
            system_prompt: String::new(),
            pane: PaneSettings::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PaneSettings {
    /// Of the window's width.
    pub percent: f32,
}

impl Default for PaneSettings {
    fn default() -> Self {
        Self { percent: 40.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    #[default]
    ChatCompletions,
}

/// It has no `Debug`, since it may hold a key.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProviderSettings {
    #[serde(default)]
    pub protocol: Protocol,
    pub base_url: String,
    pub api_key: Option<String>,
    pub api_key_file: Option<String>,
    /// Of silence.
    #[serde(default = "default_timeout")]
    pub timeout_seconds: NonZeroU32,
}

fn default_timeout() -> NonZeroU32 {
    const { NonZeroU32::new(300).unwrap() }
}
