//! Reads the settings file, and lays the command line's `-o` over it.

use std::io;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use notify::{RecursiveMode, Watcher};
use toml::{Table, Value};

use super::{Config, Theme};

/// None of these quotes the file, since the line may hold a key.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("cannot read {}: {error}", .path.display())]
    Unreadable { path: PathBuf, error: io::Error },
    #[error("{}, line {line}: {reason}", .path.display())]
    InFile { path: PathBuf, line: usize, reason: String },
    #[error("cannot write {}: {error}", .path.display())]
    Unwritable { path: PathBuf, error: io::Error },
    #[error("{0}")]
    Refused(String),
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

pub fn state_folder() -> Option<PathBuf> {
    folders().map(|folders| folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned())
}

pub(super) fn read_text(path: &Path) -> io::Result<String> {
    std::fs::read(path).map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The end of a sentence that suggests the closest name, or nothing if none is close.
pub fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let scored =
        names.into_iter().map(|name| (strsim::jaro_winkler(&wrong.to_lowercase(), name), name));
    let best = scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, name)| format!("; did you mean {name:?}?")).unwrap_or_default()
}

impl Source {
    pub fn new(path: Option<PathBuf>, overrides: Vec<String>) -> Self {
        let usual = || folders().map(|folders| folders.config_dir().join("config.toml"));
        Self { required: path.is_some(), path: path.or_else(usual).unwrap_or_default(), overrides }
    }

    /// Where themes and other relative paths are looked for.
    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    pub fn load(&self) -> Result<Config, ConfigError> {
        self.parse(&self.read(self.required)?, &self.overrides)
    }

    pub(super) fn read(&self, required: bool) -> Result<String, ConfigError> {
        match read_text(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !required => Ok(String::new()),
            read => {
                read.map_err(|error| ConfigError::Unreadable { path: self.path.clone(), error })
            }
        }
    }

    pub(super) fn check(&self, text: &str) -> Result<(), ConfigError> {
        self.parse(text, &[]).map(drop)
    }

    /// Calls `changed` when the file or a theme is written. Folders are watched, since editors
    /// replace files.
    pub fn watch(
        &self,
        changed: std::sync::Arc<dyn Fn() + Send + Sync>,
    ) -> Option<notify::RecommendedWatcher> {
        let target = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let names = [&self.path, &target].map(|path| path.file_name().map(ToOwned::to_owned));
        let matters = move |path: &PathBuf| {
            names.contains(&path.file_name().map(ToOwned::to_owned))
                || path.ancestors().take(2).any(|part| part.ends_with("themes"))
        };
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if event
                    .is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(&matters))
                {
                    changed();
                }
            })
            .ok()?;
        // What cannot be watched is still read at the next start.
        let _ = std::fs::create_dir_all(self.folder());
        for folder in
            [self.folder(), &self.folder().join("themes"), target.parent().unwrap_or(&target)]
        {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        Some(watcher)
    }

    /// A broken file must not cost the user their terminal. The agent stays off, though, since
    /// what was meant to restrain it may be in the part that could not be read.
    pub fn load_or_defaults(&self) -> Result<(Config, Option<ConfigError>), ConfigError> {
        match self.load() {
            Ok(config) => Ok((config, None)),
            Err(error @ ConfigError::Unreadable { .. }) if self.required => Err(error),
            Err(error @ ConfigError::InOverride(_)) => Err(error),
            Err(error) => {
                let mut config = self.parse("", &self.overrides)?;
                config.agent.enabled = false;
                Ok((config, Some(error)))
            }
        }
    }

    fn parse(&self, text: &str, overrides: &[String]) -> Result<Config, ConfigError> {
        let mut table: Table =
            text.parse().map_err(|error| in_file(&self.path, text, "", &error))?;
        for setting in overrides {
            let name = setting.split('=').next().unwrap_or_default();
            let advice =
                "is not KEY=VALUE in TOML, where text needs quotes: -o 'font.family=\"Menlo\"'";
            merge(
                &mut table,
                setting.parse().map_err(|_| ConfigError::InOverride(format!("{name} {advice}")))?,
            );
        }
        let config: Config = serde_path_to_error::deserialize(table).map_err(|merged| {
            // Only the file's own text knows its lines, so see whether it fails alike alone.
            let alone = toml::Deserializer::parse(text)
                .ok()
                .and_then(|file| serde_path_to_error::deserialize::<_, Config>(file).err());
            let key = format!("{}: ", merged.path());
            match alone.filter(|alone| alone.path().to_string() == merged.path().to_string()) {
                Some(alone) => in_file(&self.path, text, &key, alone.inner()),
                None => ConfigError::InOverride(key + &explain(merged.inner())),
            }
        })?;
        let missing = [true, false]
            .into_iter()
            .find_map(|dark| Theme::load(config.theme.name(dark), self.folder()).err());
        let Some(reason) = missing.map(|reason| format!("theme: {reason}")) else {
            return Ok(config);
        };
        let line =
            text.lines().position(|line| line.trim_start_matches([' ', '[']).starts_with("theme"));
        Err(match line.filter(|_| !overrides.iter().any(|setting| setting.starts_with("theme"))) {
            Some(index) => ConfigError::InFile { path: self.path.clone(), line: index + 1, reason },
            None => ConfigError::InOverride(reason),
        })
    }
}

pub(super) fn in_file(path: &Path, text: &str, key: &str, error: &toml::de::Error) -> ConfigError {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let line = 1 + before.matches('\n').count();
    ConfigError::InFile { path: path.to_owned(), line, reason: format!("{key}{}", explain(error)) }
}

/// serde lists every valid name after an unknown one. The nearest says more.
fn explain(error: &toml::de::Error) -> String {
    let mut names = error.message().split('`').skip(1).step_by(2);
    let wrong = names.next().filter(|_| error.message().starts_with("unknown "));
    match wrong.map(|wrong| nearest(wrong, names)).filter(|advice| !advice.is_empty()) {
        Some(advice) => {
            error.message().split(", expected").next().unwrap_or_default().to_owned() + &advice
        }
        None => error.message().to_owned(),
    }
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
            ("[font]\n\nsize = 0", "c.toml, line 3: font.size: 0 is not from 4 to 144"),
            (
                "[window]\ncolumn = 3",
                "c.toml, line 2: window.column: unknown field `column`; did you mean \"columns\"?",
            ),
            (
                "\ntheme = 'dracla'",
                "c.toml, line 2: theme: there is no theme \"dracla\"; did you mean \"dracula\"?",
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
