//! Reads the settings file, and lays the command line's `-o` over it.

use std::io;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use toml::{Table, Value};

use super::Config;

/// None of these quotes the file, since the line may hold a key.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read {}: {error}", .path.display())]
    Unreadable { path: PathBuf, error: io::Error },
    #[error("{}, line {line}: {reason}", .path.display())]
    InFile { path: PathBuf, line: usize, reason: String },
    #[error("-o {0}")]
    InOverride(String),
}

/// Where the settings come from, so that they can be read again.
pub struct Source {
    pub path: PathBuf,
    /// The user named the file, so it has to be there.
    required: bool,
    overrides: Vec<String>,
}

fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "pillion")
}

pub fn cache_folder() -> Option<PathBuf> {
    folders().map(|folders| folders.cache_dir().to_owned())
}

impl Source {
    pub fn new(path: Option<PathBuf>, overrides: Vec<String>) -> Self {
        let usual = || folders().map(|folders| folders.config_dir().join("config.toml"));
        Self { required: path.is_some(), path: path.or_else(usual).unwrap_or_default(), overrides }
    }

    pub fn load(&self) -> Result<Config, ConfigError> {
        let bytes = match std::fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !self.required => Vec::new(),
            read => {
                read.map_err(|error| ConfigError::Unreadable { path: self.path.clone(), error })?
            }
        };
        self.parse(&encoding_rs::UTF_8.decode(&bytes).0)
    }

    /// A broken file must not cost the user their terminal. The agent stays off, though, since
    /// what was meant to restrain it may be in the part that could not be read.
    pub fn load_or_defaults(&self) -> Result<(Config, Option<ConfigError>), ConfigError> {
        match self.load() {
            Ok(config) => Ok((config, None)),
            Err(error @ ConfigError::Unreadable { .. }) if self.required => Err(error),
            Err(error @ ConfigError::InOverride(_)) => Err(error),
            Err(error) => {
                let mut config = self.parse("")?;
                config.agent.enabled = false;
                Ok((config, Some(error)))
            }
        }
    }

    fn parse(&self, text: &str) -> Result<Config, ConfigError> {
        let mut table: Table =
            text.parse().map_err(|error| in_file(&self.path, text, "", &error))?;
        for setting in &self.overrides {
            let name = setting.split('=').next().unwrap_or_default();
            let advice =
                "is not KEY=VALUE in TOML, where text needs quotes: -o 'font.family=\"Menlo\"'";
            merge(
                &mut table,
                setting.parse().map_err(|_| ConfigError::InOverride(format!("{name} {advice}")))?,
            );
        }
        serde_path_to_error::deserialize(table).map_err(|merged| {
            // Only the file's own text knows its lines, so see whether it fails alike alone.
            let alone = toml::Deserializer::parse(text)
                .ok()
                .and_then(|file| serde_path_to_error::deserialize::<_, Config>(file).err());
            let key = format!("{}: ", merged.path());
            match alone.filter(|alone| alone.path().to_string() == merged.path().to_string()) {
                Some(alone) => in_file(&self.path, text, &key, alone.inner()),
                None => ConfigError::InOverride(key + merged.inner().message()),
            }
        })
    }
}

fn in_file(path: &Path, text: &str, key: &str, error: &toml::de::Error) -> ConfigError {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let line = 1 + before.matches('\n').count();
    ConfigError::InFile { path: path.to_owned(), line, reason: format!("{key}{}", error.message()) }
}

fn merge(into: &mut Table, changes: Table) {
    for (key, value) in changes {
        match (into.get_mut(&key), value) {
            (Some(Value::Table(inner)), Value::Table(changes)) => merge(inner, changes),
            (_, value) => _ = into.insert(key, value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(file: &[u8], overrides: &[&str]) -> Result<(Config, Option<String>), String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("c.toml");
        std::fs::write(&path, file).unwrap();
        let shorten =
            |error: ConfigError| error.to_string().replace(&*path.to_string_lossy(), "c.toml");
        let source = Source::new(
            Some(path.clone()),
            overrides.iter().map(|text| text.to_string()).collect(),
        );
        source
            .load_or_defaults()
            .map(|(config, error)| (config, error.map(shorten)))
            .map_err(shorten)
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let text = "version = 1\n[window]\nrows = 7\n[font]\nsize = 12\n";
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("12", "12.0"));
        for file in [text.as_bytes(), windows.as_bytes(), &utf16] {
            let (config, error) = load(file, &["window.columns=9"]).unwrap();
            assert_eq!(
                (config.window.rows.get(), config.window.columns.get(), error),
                (7, 9, None)
            );
        }
    }

    #[test]
    fn a_broken_file_names_line_and_key_and_turns_the_agent_off() {
        let cases = [
            (
                "[font]\n\nsize = 0",
                "c.toml, line 3: font.size: 0 is not a size from 4 to 144 points",
            ),
            (
                "[window]\ncolumn = 3",
                "c.toml, line 2: window.column: unknown field `column`, expected `columns` or `rows`",
            ),
            ("version = 2", "c.toml, line 1: version: this Pillion reads version 1, not 2"),
        ];
        for (file, expected) in cases {
            let (config, error) = load(file.as_bytes(), &["window.rows=5"]).unwrap();
            assert_eq!(
                (error.unwrap().as_str(), config.agent.enabled, config.window.rows.get()),
                (expected, false, 5)
            );
        }
    }

    #[test]
    fn an_error_does_not_quote_a_key() {
        let (_, error) = load(b"[providers.a]\napi_key = \"fake-key\nbase_url = 1", &[]).unwrap();
        assert!(
            error
                .as_ref()
                .is_some_and(|error| error.contains("line 2") && !error.contains("fake-key")),
            "{error:?}"
        );
    }

    #[test]
    fn a_wrong_override_is_refused() {
        let error = |setting| load(b"", &[setting]).err().unwrap();
        assert!(error("font.family=Menlo").starts_with("-o font.family is not KEY=VALUE in TOML"));
        assert!(error("theme=\"x\"").starts_with("-o theme: there is no theme \"x\""));
    }
}
