//! Themes: the built-in ones, and the user's files, which may be Alacritty's as they are.

use std::collections::BTreeMap;
use std::path::Path;

use pillion_term::{Palette, Rgb};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::load::{nearest, read_text};

const BUILT_IN: &str = include_str!("../../../assets/themes/built-in.toml");
const DEFAULT: &str = "pillion-dark";

#[derive(Clone, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a name, or { light = NAME, dark = NAME }"
)]
pub enum ThemeChoice {
    Always(String),
    BySystem { light: String, dark: String },
}

impl Default for ThemeChoice {
    fn default() -> Self {
        Self::Always(DEFAULT.into())
    }
}

impl ThemeChoice {
    pub fn name(&self, system_is_dark: bool) -> &str {
        match self {
            Self::BySystem { light, .. } if !system_is_dark => light,
            Self::BySystem { dark: name, .. } | Self::Always(name) => name,
        }
    }

    pub fn follows_system(&self) -> bool {
        matches!(self, Self::BySystem { .. })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub accent: Rgb,
    pub palette: Palette,
}

/// Keys that only Alacritty uses are ignored.
#[derive(Deserialize)]
struct ThemeFile {
    colors: Colors,
}

#[derive(Deserialize)]
struct Colors {
    accent: Option<Rgb>,
    primary: Primary,
    /// Alacritty also allows words here, such as `CellForeground`.
    #[serde(default)]
    cursor: BTreeMap<String, String>,
    #[serde(default)]
    selection: BTreeMap<String, String>,
    normal: Eight,
    bright: Option<Eight>,
}

#[derive(Deserialize)]
struct Primary {
    foreground: Rgb,
    background: Rgb,
}

/// By name, or as a list in this order.
#[derive(Clone, Copy, Deserialize)]
struct Eight {
    black: Rgb,
    red: Rgb,
    green: Rgb,
    yellow: Rgb,
    blue: Rgb,
    magenta: Rgb,
    cyan: Rgb,
    white: Rgb,
}

impl From<ThemeFile> for Theme {
    fn from(ThemeFile { colors }: ThemeFile) -> Self {
        let Primary { foreground, background } = colors.primary;
        let optional =
            |table: &BTreeMap<String, String>, key| Rgb::try_from(table.get(key)?.clone()).ok();
        let list =
            |c: Eight| [c.black, c.red, c.green, c.yellow, c.blue, c.magenta, c.cyan, c.white];
        let halves = [colors.normal, colors.bright.unwrap_or(colors.normal)].map(list);
        let palette = Palette {
            foreground,
            background,
            cursor: optional(&colors.cursor, "cursor").unwrap_or(foreground),
            selection: optional(&colors.selection, "background")
                .unwrap_or(background.mix(foreground, 0.22)),
            ansi: std::array::from_fn(|index| halves[index / 8][index % 8]),
        };
        Self { accent: colors.accent.unwrap_or(colors.normal.blue), palette }
    }
}

fn built_in() -> BTreeMap<String, ThemeFile> {
    toml::from_str(BUILT_IN).expect("the built-in themes are tested")
}

impl Theme {
    /// The built-in names and those of the files in `themes` beside the settings, in order.
    pub fn names(folder: &Path) -> Vec<String> {
        let files = std::fs::read_dir(folder.join("themes")).into_iter().flatten().flatten();
        let own = files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".toml")?.to_owned()));
        let names: std::collections::BTreeSet<String> = built_in().into_keys().chain(own).collect();
        names.into_iter().collect()
    }

    /// A name, or the path of a `.toml` file from the settings' folder.
    pub fn load(name: &str, folder: &Path) -> Result<Self, String> {
        let is_path = name.ends_with(".toml");
        let path = if is_path {
            folder.join(&*shellexpand::tilde(name))
        } else {
            folder.join(format!("themes/{name}.toml"))
        };
        if is_path || path.exists() {
            let text = read_text(&path)
                .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            let file: Result<ThemeFile, _> = toml::from_str(&text);
            return file
                .map(Self::from)
                .map_err(|error| super::load::in_file(&path, &text, "", &error).to_string());
        }
        let advice = || nearest(name, Self::names(folder).iter().map(String::as_str));
        built_in()
            .remove(name)
            .map(Self::from)
            .ok_or_else(|| format!("there is no theme {name:?}{}", advice()))
    }
}

impl Default for Theme {
    fn default() -> Self {
        built_in().remove(DEFAULT).expect("the built-in themes are tested").into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_in_alacrittys_form_is_a_theme() {
        let names = "black red green yellow blue magenta cyan white".split(' ');
        let normal: String =
            names.enumerate().map(|(at, name)| format!("{name} = '0x00000{at}'\r\n")).collect();
        let text = format!(
            "\u{feff}[colors]\ndraw_bold_text_with_bright_colors = true\n[colors.primary]\nbackground = '#101010'\n\
             foreground = '#EEEEEE'\ndim_foreground = '#888888'\n[colors.cursor]\ncursor = 'CellForeground'\n\
             [colors.normal]\n{normal}[[colors.indexed_colors]]\nindex = 16\ncolor = '#ff0000'\n"
        );
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("themes")).unwrap();
        std::fs::write(folder.path().join("themes/mine.toml"), text).unwrap();
        for name in ["mine", "themes/mine.toml"] {
            let Theme { accent, palette } = Theme::load(name, folder.path()).unwrap();
            assert_eq!(
                (accent, palette.cursor, palette.ansi[9]),
                (Rgb([0, 0, 4]), Rgb([0xee; 3]), Rgb([0, 0, 1]))
            );
        }
        assert_eq!(
            Theme::load("mime", folder.path()).unwrap_err(),
            "there is no theme \"mime\"; did you mean \"mine\"?"
        );
    }
}
