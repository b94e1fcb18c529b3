//! A log of what went wrong in Pillion itself. It holds no terminal text and no conversation.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pillion_agent::redact::Redactor;

/// A larger log becomes the one older file.
const MAX_BYTES: u64 = 256 << 10;

pub fn path() -> Option<PathBuf> {
    crate::config::state_folder().map(|folder| folder.join("pillion.log"))
}

/// Started from a dock, nobody sees standard error, so this also goes to the log.
pub fn report(problem: impl Display) {
    let _ = writeln!(io::stderr(), "pillion: {problem}");
    log(&problem.to_string());
}

/// Only the place is logged, since a panic's message may quote the text that was being handled.
pub fn log_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        panic.location().into_iter().for_each(|place| log(&format!("panic at {place}")));
        usual(panic);
    }));
}

pub fn log(text: &str) {
    // There is nowhere left to report that this failed.
    let _ = path().map(|path| append(&path, text));
}

fn append(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
        std::fs::rename(path, path.with_extension("old.log"))?;
    }
    let text = Redactor::new(pillion_agent::Variables::own().0).redact(text);
    let time = humantime::format_rfc3339_seconds(SystemTime::now());
    let line = format!("{time} {}\n", text.as_str().replace('\n', " "));
    std::fs::File::options().create(true).append(true).open(path)?.write_all(line.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_is_redacted_and_rotated() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pillion.log");
        std::fs::write(&path, vec![b'x'; MAX_BYTES as usize + 1]).unwrap();
        append(&path, "cannot reach\nhttp://me:hunter2@host").unwrap();
        let log = std::fs::read_to_string(&path).unwrap();
        assert_eq!(&log[20..], " cannot reach http://me:[REDACTED:password-1]@host\n");
        assert!(folder.path().join("pillion.old.log").exists());
    }
}
