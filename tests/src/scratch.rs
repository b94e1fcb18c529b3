//! A home folder that exists for one test.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::wait_for;

pub struct Home {
    _folder: TempDir,
    path: PathBuf,
}

impl Default for Home {
    /// It has short prompts for bash and zsh, and nothing else.
    fn default() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Self { path: folder.path().canonicalize().unwrap(), _folder: folder };
        home.write(".bashrc", "PS1='$ '\n");
        home.write(".zshrc", "PS1='$ '\n");
        home
    }
}

impl Home {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn has(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path.join(name)).unwrap_or_default())
            .into_owned()
    }

    /// Waits for a file to hold a whole line or more, and returns it without the last line end.
    #[track_caller]
    pub fn wait_for_line(&self, name: &str) -> String {
        wait_for(name, || self.read(name).strip_suffix('\n').map(String::from))
    }
}
