//! The commands that open no window.

use std::io::Write;

use crate::Failure;
use crate::cli::{Command, ConfigCommand};
use crate::config::{self, ConfigError, Source, Theme};

pub fn run(command: Command, settings: &Source) -> Result<(), Failure> {
    let path = settings.path.display().to_string();
    let output = match command {
        Command::Doctor => return crate::doctor::run(settings),
        Command::Themes => Theme::names(settings.folder()).join("\n"),
        Command::Config(ConfigCommand::Init) => settings.create().map(|()| path)?,
        Command::Config(ConfigCommand::Path) => path,
        Command::Config(ConfigCommand::Get { key }) => get(settings, &key)?,
        Command::Config(ConfigCommand::Set { key, value }) => {
            return Ok(settings.set(&key, &value)?);
        }
        Command::Config(ConfigCommand::Check) => {
            settings.load().map(|_| "The settings are valid.".into())?
        }
        Command::Config(ConfigCommand::Schema { markdown: true }) => config::reference(),
        Command::Config(ConfigCommand::Schema { .. }) => format!("{:#}", config::schema()),
    };
    // The reader may be `head`, and gone.
    let _ = writeln!(std::io::stdout(), "{}", output.trim_end());
    Ok(())
}

/// Text is printed bare, a setting without a value as nothing, and all else as JSON.
fn get(settings: &Source, key: &str) -> Result<String, ConfigError> {
    let refused =
        |advice: String| ConfigError::Refused(format!("there is no setting {key}{advice}"));
    let all = serde_json::json!(settings.load()?);
    let mut value = &all;
    for part in toml_edit::Key::parse(key).map_err(|_| refused(String::new()))? {
        let siblings =
            value.as_object().into_iter().flat_map(|table| table.keys().map(String::as_str));
        value =
            value.get(part.get()).ok_or_else(|| refused(config::nearest(part.get(), siblings)))?;
    }
    Ok(match value {
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Null => String::new(),
        other => other.to_string(),
    })
}
