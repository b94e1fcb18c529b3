//! The windows, tabs, splits and folders, kept on disk for the next start. No command is kept.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::config::write_whole;
use crate::workspace::{Splits, Tabs};

const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedTab {
    pub name: Option<String>,
    pub folders: Splits<PathBuf>,
}

impl SavedTab {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { name: None, folders: Splits::new(folder) }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedWindow {
    /// In points. Without one, the settings decide.
    pub size: Option<(f32, f32)>,
    pub tabs: Tabs<SavedTab>,
}

impl SavedWindow {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { size: None, tabs: Tabs::new(SavedTab::in_folder(folder)) }
    }
}

#[derive(Serialize, Deserialize)]
struct LayoutFile {
    version: u32,
    windows: Vec<SavedWindow>,
}

/// Only one process holds it, so only one restores and saves.
pub struct Store {
    path: PathBuf,
    on_disk: Vec<SavedWindow>,
    _lock: File,
}

impl Store {
    /// `None` if another process holds it. The text tells of a file that could not be read.
    pub fn acquire(folder: &Path) -> Option<(Self, Option<String>)> {
        std::fs::create_dir_all(folder).ok()?;
        let lock = File::create(folder.join("layout.lock")).ok()?;
        lock.try_lock().ok()?;
        let mut store = Self { path: folder.join("layout.json"), on_disk: Vec::new(), _lock: lock };
        let Ok(bytes) = std::fs::read(&store.path) else { return Some((store, None)) };
        let is_sound = |window: &SavedWindow| {
            window.tabs.is_sound() && window.tabs.all().iter().all(|tab| tab.folders.is_sound())
        };
        match serde_json::from_slice(&bytes) {
            Ok(LayoutFile { version: VERSION, windows }) if windows.iter().all(is_sound) => {
                store.on_disk = windows;
                Some((store, None))
            }
            _ => {
                let aside = store.path.with_extension("unreadable.json");
                std::fs::rename(&store.path, &aside).ok()?;
                Some((
                    store,
                    Some(format!(
                        "The last layout could not be read. It is kept as {}.",
                        aside.display()
                    )),
                ))
            }
        }
    }

    pub fn windows(&self) -> &[SavedWindow] {
        &self.on_disk
    }

    pub fn save(&mut self, windows: Vec<SavedWindow>) -> Result<(), String> {
        if windows == self.on_disk {
            return Ok(());
        }
        self.on_disk = windows.clone();
        let text = serde_json::to_string(&LayoutFile { version: VERSION, windows })
            .map_err(std::io::Error::other);
        text.and_then(|text| write_whole(&self.path, &text))
            .map_err(|error| format!("The layout was not saved: {error}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the first release wrote it.
    const VERSION_1: &str = r#"{"version":1,"windows":[{"size":[800.0,600.0],"tabs":{"tabs":[{"name":"api","folders":
        {"panes":["/a","/b"],"tree":{"Split":{"axis":"Down","share":0.3,"halves":["Pane","Pane"]}},"focused":1,"zoomed":false}}],"active":0}}]}"#;

    #[test]
    fn version_1_is_read_and_only_by_the_holder_of_the_lock() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("layout.json"), VERSION_1).unwrap();
        let (store, notice) = Store::acquire(folder.path()).unwrap();
        assert_eq!(
            (store.windows()[0].tabs.active().folders.focused().to_str(), notice),
            (Some("/b"), None)
        );
        assert!(Store::acquire(folder.path()).is_none());
    }

    #[test]
    fn a_damaged_or_newer_file_is_kept_aside() {
        for text in [
            VERSION_1.replace(r#""focused":1"#, r#""focused":2"#),
            VERSION_1.replace(":1,\"w", ":2,\"w"),
            "{".into(),
        ] {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("layout.json"), &text).unwrap();
            let (store, notice) = Store::acquire(folder.path()).unwrap();
            assert!(store.windows().is_empty() && notice.is_some());
            assert_eq!(
                std::fs::read_to_string(folder.path().join("layout.unreadable.json")).unwrap(),
                text
            );
        }
    }
}
