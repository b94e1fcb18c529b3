//! A program on a pseudo-terminal. It is read, parsed and written on threads of its own, so
//! nothing that the window does can stall it.

mod launch;
mod threads;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, Weak, mpsc};

pub use launch::{Launch, LaunchError};
use parking_lot::{Mutex, MutexGuard};
use portable_pty::{MasterPty, PtySize};

use crate::platform;
use crate::shell::hooks::Hooks;
use crate::size::Size;
use crate::terminal::Terminal;

/// Called on the session's threads after any change. It must be quick.
pub type Watcher = dyn Fn() + Send + Sync;

/// What would receive input just now. Two are equal only if nothing can have changed between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    session: u64,
    foreground: Option<u32>,
    inputs: u64,
    marks: u64,
}

/// The program that has the keyboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Foreground {
    pub name: Option<String>,
    /// It is the one that the session started.
    pub is_first_program: bool,
    pub reads_password: bool,
}

enum Outgoing {
    Bytes(Vec<u8>),
    Bound { bytes: Vec<u8>, binding: Binding, done: Box<dyn FnOnce(bool) + Send> },
    Close,
}

struct Shared {
    id: u64,
    terminal: Mutex<Terminal>,
    master: Mutex<Option<Box<dyn MasterPty + Send>>>,
    watchers: Mutex<Vec<Weak<Watcher>>>,
    outgoing: mpsc::Sender<Outgoing>,
    queued_bytes: AtomicUsize,
    inputs: AtomicU64,
    bytes_read: AtomicU64,
    compressing: AtomicBool,
    closed: AtomicBool,
    exit_code: OnceLock<u32>,
}

impl Shared {
    fn with_master<T>(&self, ask: impl FnOnce(&dyn MasterPty) -> T) -> Option<T> {
        self.master.lock().as_deref().map(|master| ask(master))
    }

    fn binding(&self) -> Binding {
        let marks = self.terminal.lock().shell().changes();
        Binding {
            session: self.id,
            foreground: self.with_master(platform::foreground_process).flatten(),
            inputs: self.inputs.load(Ordering::SeqCst),
            marks,
        }
    }

    fn send(&self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.queued_bytes.fetch_add(bytes.len(), Ordering::Relaxed);
            // This fails only once the program is gone.
            let _ = self.outgoing.send(Outgoing::Bytes(bytes));
        }
    }

    fn notify(&self) {
        self.watchers.lock().retain(|watcher| watcher.upgrade().inspect(|call| call()).is_some());
    }
}

/// Dropping it hangs up on the program, and types nothing.
pub struct Session {
    shared: Arc<Shared>,
    program: String,
    process: Option<u32>,
    line_typed: AtomicBool,
    closer: Mutex<Option<Box<dyn Send + Sync>>>,
}

impl Session {
    pub fn spawn(launch: Launch) -> Result<Self, LaunchError> {
        static SESSIONS: AtomicU64 = AtomicU64::new(0);
        let no_pty = |error: &dyn std::fmt::Display| LaunchError::Pty(error.to_string());
        let program = launch.command.first().cloned().unwrap_or_default();

        let mut command = launch.builder()?;
        // A shell without hooks is still a shell, and the agent's cards say what is unconfirmed.
        let hooks = Hooks::inject(&mut command).unwrap_or(None);
        let pty = portable_pty::native_pty_system().openpty(pty_size(launch.size));
        let pty = pty.map_err(|error| no_pty(&error))?;
        let streams = platform::streams(&*pty.master).map_err(|error| no_pty(&error))?;
        let child = pty.slave.spawn_command(command).map_err(|error| LaunchError::Program {
            program: program.clone(),
            reason: error.to_string().replace('\n', " "),
        })?;
        drop(pty.slave);

        let mut terminal =
            Terminal::new(launch.size, launch.scrollback.lines as usize, launch.palette);
        let script = hooks.map(|hooks| {
            terminal.expect_hooks(hooks.nonce);
            hooks.folder
        });
        let (outgoing, queue) = mpsc::channel();
        let shared = Arc::new(Shared {
            id: SESSIONS.fetch_add(1, Ordering::Relaxed),
            terminal: Mutex::new(terminal),
            master: Mutex::new(Some(pty.master)),
            watchers: Mutex::default(),
            outgoing,
            queued_bytes: AtomicUsize::new(0),
            inputs: AtomicU64::new(0),
            bytes_read: AtomicU64::new(0),
            compressing: AtomicBool::new(false),
            closed: AtomicBool::new(false),
            exit_code: OnceLock::new(),
        });
        let name = std::path::Path::new(&program).file_stem().unwrap_or_default();
        let session = Self {
            shared: shared.clone(),
            program: name.to_string_lossy().into_owned(),
            process: child.process_id(),
            line_typed: AtomicBool::new(false),
            closer: Mutex::new(Some(streams.closer)),
        };
        threads::spawn("pty-read", &shared, |shared| threads::read(shared, streams.reader, script))
            .and_then(|()| {
                threads::spawn("pty-write", &shared, |s| threads::write(s, streams.writer, queue))
            })
            .and_then(|()| {
                threads::spawn("pty-wait", &shared, |shared| threads::wait(shared, child))
            })
            .map_err(|error| no_pty(&error))?;
        Ok(session)
    }

    /// Output waits while this is held.
    pub fn terminal(&self) -> MutexGuard<'_, Terminal> {
        self.shared.terminal.lock()
    }

    /// Calls a watcher for as long as it lives.
    pub fn watch(&self, watcher: &Arc<Watcher>) {
        self.shared.watchers.lock().push(Arc::downgrade(watcher));
    }

    /// Sends what the user typed or pasted. It ends every binding made before.
    pub fn input(&self, bytes: Vec<u8>) {
        if let Some(last) = bytes.last() {
            // Enter and Ctrl+C leave an empty line.
            self.line_typed.store(!matches!(last, b'\r' | 0x03), Ordering::Relaxed);
        }
        self.point(bytes);
    }

    /// Sends a click or a turn of the wheel. It too ends every binding, but types no text.
    pub fn point(&self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.shared.inputs.fetch_add(1, Ordering::SeqCst);
            self.shared.send(bytes);
            self.shared.notify();
        }
    }

    /// Sends news that types nothing, such as a change of focus.
    pub fn report(&self, bytes: Vec<u8>) {
        self.shared.send(bytes);
    }

    /// Writes only if `binding` still holds at that moment, and tells `done` whether it did.
    pub fn write_if(
        &self,
        binding: Binding,
        bytes: Vec<u8>,
        done: impl FnOnce(bool) + Send + 'static,
    ) {
        let _ = self.shared.outgoing.send(Outgoing::Bound { bytes, binding, done: Box::new(done) });
    }

    pub fn binding(&self) -> Binding {
        self.shared.binding()
    }

    /// Whether the user has typed anything since their last Enter or Ctrl+C.
    pub fn line_typed(&self) -> bool {
        self.line_typed.load(Ordering::Relaxed)
    }

    pub fn resize(&self, size: Size) {
        let mut terminal = self.terminal();
        if terminal.size() != size {
            terminal.resize(size);
            self.shared.send(terminal.take_replies());
            self.shared.with_master(|master| master.resize(pty_size(size)));
        }
    }

    pub fn set_palette(&self, palette: crate::Palette) {
        let mut terminal = self.terminal();
        terminal.set_palette(palette);
        self.shared.send(terminal.take_replies());
    }

    /// The name of the program that the session started.
    pub fn program(&self) -> &str {
        &self.program
    }

    pub fn foreground(&self) -> Foreground {
        let process = self.shared.with_master(platform::foreground_process).flatten();
        Foreground {
            name: process.and_then(platform::process_name),
            is_first_program: process.is_none() || process == self.process,
            reads_password: self.shared.with_master(platform::reads_password).unwrap_or(false),
        }
    }

    /// The working folder on this machine, from our hooks or else from the system.
    pub fn folder(&self) -> Option<PathBuf> {
        let terminal = self.terminal();
        let marked = terminal.shell().folder().filter(|_| terminal.shell().is_hooked());
        marked
            .map(|folder| folder.path.clone().into())
            .or_else(|| platform::process_folder(self.process?))
    }

    /// How much the program has written so far.
    pub fn bytes_read(&self) -> u64 {
        self.shared.bytes_read.load(Ordering::Relaxed)
    }

    /// Set once the program has ended.
    pub fn exit_code(&self) -> Option<u32> {
        self.shared.exit_code.get().copied()
    }

    /// Hangs up on the program now, whoever else still holds the session.
    pub fn close(&self) {
        self.shared.closed.store(true, Ordering::Relaxed);
        let _ = self.shared.outgoing.send(Outgoing::Close);
        self.shared.master.lock().take();
        self.closer.lock().take();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}

fn pty_size(size: Size) -> PtySize {
    let (width, height) = size.pixels();
    let clamp = |pixels: usize| pixels.try_into().unwrap_or(u16::MAX);
    PtySize {
        rows: size.rows() as u16,
        cols: size.columns() as u16,
        pixel_width: clamp(width),
        pixel_height: clamp(height),
    }
}
