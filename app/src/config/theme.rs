//! The built-in themes.

use pillion_term::{Palette, Rgb};
use serde::Deserialize;

const THEMES: [(&str, &str); 2] = [
    ("pillion-dark", include_str!("../../../assets/themes/pillion-dark.toml")),
    ("pillion-light", include_str!("../../../assets/themes/pillion-light.toml")),
];

#[derive(Deserialize)]
struct ThemeFile {
    accent: Rgb,
    palette: Palette,
}

/// It is read from its name.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Theme {
    pub accent: Rgb,
    pub palette: Palette,
}

impl TryFrom<String> for Theme {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let (_, text) = THEMES.iter().find(|(known, _)| *known == name).ok_or_else(|| {
            format!(
                "there is no theme {name:?}; there are {}",
                THEMES.map(|(name, _)| name).join(", ")
            )
        })?;
        let ThemeFile { accent, palette } =
            toml::from_str(text).map_err(|error| error.to_string())?;
        Ok(Self { accent, palette })
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::try_from(THEMES[0].0.to_owned()).expect("the built-in themes are tested")
    }
}
