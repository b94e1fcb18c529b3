//! The terminal's part of the settings. The comments on fields are the user's reference.

use std::ffi::OsString;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::platform;

#[derive(Clone, Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShellSettings {
    /// The program that a new terminal starts. If left out, your own shell.
    pub program: Option<String>,
    /// Its arguments.
    pub args: Vec<String>,
}

impl ShellSettings {
    /// The program and its arguments.
    pub fn command(&self) -> Vec<OsString> {
        let program =
            self.program.as_ref().map(|program| vec![shellexpand::tilde(program).as_ref().into()]);
        let mut command = program.unwrap_or_else(platform::default_shell);
        command.extend(self.args.iter().map(OsString::from));
        command
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ScrollbackSettings {
    /// The lines of history that a new terminal keeps. A wrapped line counts once.
    pub lines: u32,
}

impl Default for ScrollbackSettings {
    fn default() -> Self {
        Self { lines: 100_000 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CursorSettings {
    /// The cursor's shape, unless a program asks for another.
    pub shape: DefaultShape,
    /// Whether it blinks.
    pub blink: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DefaultShape {
    #[default]
    Block,
    Beam,
    Underline,
}

/// A number, whole or decimal, from `MIN` to `MAX` hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "f64")]
pub struct Bounded<const MIN: u32, const MAX: u32>(f64);

impl<const MIN: u32, const MAX: u32> Bounded<MIN, MAX> {
    const RANGE: (f64, f64) = (MIN as f64 / 100.0, MAX as f64 / 100.0);

    /// The nearest value within the bounds.
    pub const fn new(value: f64) -> Self {
        Self(value.clamp(Self::RANGE.0, Self::RANGE.1))
    }

    pub fn get(self) -> f32 {
        self.0 as f32
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<f64> for Bounded<MIN, MAX> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let (min, max) = Self::RANGE;
        (min..=max)
            .contains(&value)
            .then_some(Self(value))
            .ok_or_else(|| format!("{value} is not from {min} to {max}"))
    }
}

impl<const MIN: u32, const MAX: u32> JsonSchema for Bounded<MIN, MAX> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("Bounded{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "number", "minimum": Self::RANGE.0, "maximum": Self::RANGE.1})
    }
}
