//! Linux, macOS and the BSDs.

use std::ffi::OsString;
use std::fs::Permissions;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use portable_pty::{CommandBuilder, MasterPty};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::termios::{self, InputModes, LocalModes, OptionalActions};
use tempfile::TempDir;

use super::Streams;

pub fn default_shell() -> Vec<OsString> {
    let shell = CommandBuilder::new_default_prog().get_shell().into();
    // On macOS no login session has read the profile before us.
    if cfg!(target_os = "macos") { vec![shell, "-l".into()] } else { vec![shell] }
}

/// The variables that the user's shell has at a login, or none if it does not tell in time.
pub fn login_variables(timeout: Duration) -> Vec<(String, String)> {
    let mut shell = Command::new(&default_shell()[0]);
    // Rc files may print. Empty entries fence the list off from that, and from a job's output.
    shell.args(["-l", "-i", "-c", r"printf '\0\0'; env -0; printf '\0'"]);
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    // SAFETY: `setsid` is one system call, which is allowed between fork and exec. It keeps the
    // shell off any terminal that we were started from.
    unsafe { shell.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
    let Ok(mut child) = shell.spawn() else { return Vec::new() };
    let (sender, receiver) = mpsc::channel();
    let output = child.stdout.take().map(BufReader::new);
    let _ = std::thread::Builder::new().spawn(move || {
        let fields = output.into_iter().flat_map(|output| output.split(0).map_while(Result::ok));
        let entries =
            fields.skip(1).skip_while(Vec::is_empty).take_while(|entry| !entry.is_empty());
        let pair = |entry: Vec<u8>| {
            String::from_utf8_lossy(&entry)
                .split_once('=')
                .map(|(name, value)| (name.into(), value.into()))
        };
        sender.send(entries.filter_map(pair).collect())
    });
    let variables = receiver.recv_timeout(timeout).unwrap_or_default();
    let _ = child.kill().and_then(|()| child.wait());
    variables
}

pub fn default_locale() -> Option<&'static str> {
    Some(if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" })
}

pub fn private_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("pillion-").permissions(Permissions::from_mode(0o700)).tempdir()
}

fn descriptor(master: &dyn MasterPty) -> io::Result<BorrowedFd<'_>> {
    let raw = master.as_raw_fd().ok_or(io::ErrorKind::Unsupported)?;
    // SAFETY: `master` owns this descriptor and outlives the borrow.
    Ok(unsafe { BorrowedFd::borrow_raw(raw) })
}

/// portable-pty's own writer is not used: dropping it types a newline, which would run whatever
/// stands at the prompt.
pub fn streams(master: &dyn MasterPty) -> io::Result<Streams> {
    let pty = descriptor(master)?.try_clone_to_owned()?;
    let mut settings = termios::tcgetattr(&pty)?;
    settings.input_modes.insert(InputModes::IUTF8);
    termios::tcsetattr(&pty, OptionalActions::Now, &settings)?;
    rustix::io::ioctl_fionbio(&pty, true)?;
    let (closed, closer) = io::pipe()?;
    let stream = Stream(Arc::new((pty, closed)));
    Ok(Streams {
        reader: Box::new(stream.clone()),
        writer: Box::new(stream),
        closer: Box::new(closer),
    })
}

/// The PTY, and a pipe that hangs up when the session is closed.
#[derive(Clone)]
struct Stream(Arc<(OwnedFd, PipeReader)>);

impl Stream {
    fn retry(
        &self,
        ready: PollFlags,
        mut attempt: impl FnMut(&OwnedFd) -> rustix::io::Result<usize>,
    ) -> io::Result<usize> {
        let (pty, closed) = &*self.0;
        loop {
            match attempt(pty) {
                Err(Errno::AGAIN | Errno::INTR) => {}
                done => return Ok(done?),
            }
            let mut watched = [PollFd::new(pty, ready), PollFd::new(closed, PollFlags::IN)];
            rustix::io::retry_on_intr(|| poll(&mut watched, None))?;
            let hung_up = !watched[0].revents().is_empty() && !watched[0].revents().contains(ready);
            if hung_up || !watched[1].revents().is_empty() {
                return Ok(attempt(pty)?);
            }
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(PollFlags::IN, |pty| rustix::io::read(pty, &mut *buffer))
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(PollFlags::OUT, |pty| rustix::io::write(pty, bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn foreground_process(master: &dyn MasterPty) -> Option<u32> {
    master.process_group_leader().map(|pid| pid as u32)
}

/// Line editors turn echo off too, but they also leave line mode.
pub fn reads_password(master: &dyn MasterPty) -> bool {
    let settings = descriptor(master).and_then(|pty| Ok(termios::tcgetattr(pty)?));
    settings.is_ok_and(|settings| {
        settings.local_modes & (LocalModes::ECHO | LocalModes::ICANON) == LocalModes::ICANON
    })
}

/// Only systems with `/proc` tell.
pub fn process_name(pid: u32) -> Option<String> {
    let name = std::fs::read_to_string(format!("/proc/{pid}/comm")).ok()?;
    // tmux calls itself "tmux: client".
    name.split([':', '\n']).next().map(str::to_owned)
}

/// Only systems with `/proc` tell.
pub fn process_folder(pid: u32) -> Option<PathBuf> {
    std::fs::read_link(format!("/proc/{pid}/cwd")).ok()
}

/// glibc keeps freed blocks that lie between live ones, unless asked.
pub fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes no pointer, and locks the allocator itself.
    unsafe {
        libc::malloc_trim(0);
    }
}
