//! Changes the settings file, and keeps the user's comments and order.

use std::io::{self, Write};
use std::path::Path;

use toml_edit::{DocumentMut, Item, Key, Table, Value};

use super::{ConfigError, Source};

const TEMPLATE: &str = include_str!("../../../assets/config.toml");

impl Source {
    /// Writes a commented example, unless there is a file already.
    pub fn create(&self) -> Result<(), ConfigError> {
        if self.path.exists() { Ok(()) } else { self.write(TEMPLATE) }
    }

    /// A value that is not TOML is taken as text. Nothing is written unless the result is valid.
    pub fn set(&self, key: &str, value: &str) -> Result<(), ConfigError> {
        let refused = |reason: String| ConfigError::Refused(format!("{key}: {reason}"));
        let text = self.read(false)?;
        let mut document: DocumentMut = text
            .parse()
            .map_err(|_| refused("the file is not valid TOML; mend it first".into()))?;
        let mut item = document.as_item_mut();
        for part in Key::parse(key).map_err(|_| refused("that is not a TOML key".into()))? {
            if item.is_none() {
                *item = Item::Table(Table::new());
                item.as_table_mut().into_iter().for_each(|table| table.set_implicit(true));
            }
            item = item
                .as_table_like_mut()
                .ok_or_else(|| refused("that is not inside a table".into()))?
                .entry(&part)
                .or_insert(Item::None);
        }
        let mut value = value.parse().unwrap_or_else(|_| Value::from(value));
        *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
        *item = Item::Value(value);

        let changed = document.to_string();
        self.check(&changed)?;
        self.write(&if text.contains("\r\n") {
            changed.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            changed
        })
    }

    fn write(&self, text: &str) -> Result<(), ConfigError> {
        write_whole(&self.path, text)
            .map_err(|error| ConfigError::Unwritable { path: self.path.clone(), error })
    }
}

/// Replaces a file in one step, so that a crash leaves the old one or the new. A link is followed,
/// and a new file is the owner's only.
pub fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let path = std::fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_data()?;
    Ok(file.persist(&path).map(drop)?)
}
