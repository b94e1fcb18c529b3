//! The work that a session does in the background.

use std::io::{self, Read, Write};
use std::sync::atomic::Ordering;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use portable_pty::Child;
use tempfile::TempDir;

use super::{Outgoing, Shared};
use crate::platform;

const READ_BYTES: usize = 64 << 10;
/// A program that asks and never listens gets no more answers beyond this.
const MAX_UNREAD_BYTES: usize = 1 << 20;
/// Compression waits until output has paused for this long.
const QUIET: Duration = Duration::from_millis(200);

pub(super) fn spawn(
    name: &str,
    shared: &Arc<Shared>,
    work: impl FnOnce(&Arc<Shared>) + Send + 'static,
) -> io::Result<()> {
    let shared = shared.clone();
    thread::Builder::new().name(name.into()).spawn(move || work(&shared)).map(drop)
}

/// `script` holds the hooks and their nonce, and is removed as soon as the shell has read it.
pub(super) fn read(shared: &Arc<Shared>, mut pty: impl Read, mut script: Option<TempDir>) {
    let mut buffer = vec![0; READ_BYTES];
    while let Ok(length @ 1..) = pty.read(&mut buffer)
        && !shared.closed.load(Ordering::Relaxed)
    {
        let mut terminal = shared.terminal.lock();
        terminal.feed(&buffer[..length]);
        let replies = terminal.take_replies();
        if shared.queued_bytes.load(Ordering::Relaxed) < MAX_UNREAD_BYTES {
            shared.send(replies);
        }
        script.take_if(|_| terminal.shell().is_hooked());
        let can_compress = terminal.can_compress_history();
        drop(terminal);

        shared.bytes_read.fetch_add(length as u64, Ordering::Relaxed);
        shared.notify();
        if can_compress && !shared.compressing.swap(true, Ordering::Relaxed) {
            // Without this thread history merely stays larger.
            let _ = spawn("history", shared, compress);
        }
    }
}

fn compress(shared: &Arc<Shared>) {
    let mut seen = None;
    loop {
        let now = Some(shared.bytes_read.load(Ordering::Relaxed));
        if std::mem::replace(&mut seen, now) != now {
            thread::sleep(QUIET);
            continue;
        }
        let mut terminal = shared.terminal.lock();
        terminal.compress_history();
        if !terminal.can_compress_history() {
            shared.compressing.store(false, Ordering::Relaxed);
            drop(terminal);
            return platform::release_free_memory();
        }
    }
}

pub(super) fn write(shared: &Shared, mut pty: impl Write, queue: mpsc::Receiver<Outgoing>) {
    for outgoing in queue {
        match outgoing {
            Outgoing::Bytes(bytes) => {
                // A write fails only when the program is gone, which `wait` reports.
                let _ = pty.write_all(&bytes);
                shared.queued_bytes.fetch_sub(bytes.len(), Ordering::Relaxed);
            }
            Outgoing::Bound { bytes, binding, done } => {
                done(shared.binding() == binding && pty.write_all(&bytes).is_ok());
            }
            Outgoing::Close => return,
        }
    }
}

pub(super) fn wait(shared: &Shared, mut child: Box<dyn Child + Send + Sync>) {
    shared.exit_code.get_or_init(|| child.wait().map_or(1, |status| status.exit_code()));
    shared.notify();
}
