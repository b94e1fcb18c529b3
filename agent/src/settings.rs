//! The agent's part of the settings. The comments on fields are the user's reference.

use std::num::NonZeroU32;

use pillion_term::Bounded;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AgentSettings {
    /// If false, the agent has no button, keys, thread or connection.
    pub enabled: bool,
    /// `PROVIDER/MODEL`, split at the first slash.
    pub model: Option<String>,
    /// How many replies with tool calls a turn may have before it asks to go on.
    pub max_steps: NonZeroU32,
    /// Added to Pillion's own.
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

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PaneSettings {
    /// Where the agent pane sits.
    pub position: PanePosition,
    /// How much of the window it takes at first.
    pub percent: Bounded<1000, 9000>,
    /// Whether it resizes the shell, covers it, or pushes it aside at the same size.
    pub shell: ShellRoom,
}

impl Default for PaneSettings {
    fn default() -> Self {
        Self {
            position: PanePosition::Right,
            percent: Bounded::new(40.0),
            shell: ShellRoom::Resize,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PanePosition {
    Right,
    Left,
    Top,
    Bottom,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ShellRoom {
    Resize,
    Cover,
    Push,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    #[default]
    ChatCompletions,
}

// It has no `Debug`, since it may hold a key.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProviderSettings {
    /// What the server speaks.
    #[serde(default)]
    pub protocol: Protocol,
    /// Its address, such as `http://127.0.0.1:8080/v1`.
    pub base_url: String,
    /// The key, or a variable that holds it, such as `${MY_KEY}`.
    pub api_key: Option<String>,
    /// A file that holds the key.
    pub api_key_file: Option<String>,
    /// How long the server may be silent.
    #[serde(default = "default_timeout")]
    pub timeout_seconds: NonZeroU32,
}

fn default_timeout() -> NonZeroU32 {
    const { NonZeroU32::new(300).unwrap() }
}
