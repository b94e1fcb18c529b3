//! Windows, through ConPTY, which tells nothing of the processes behind it.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use portable_pty::{CommandBuilder, MasterPty};
use tempfile::TempDir;

use super::Streams;

pub fn default_shell() -> Vec<OsString> {
    vec![CommandBuilder::new_default_prog().get_shell().into()]
}

/// Every program gets the user's variables from the registry.
pub fn login_variables(_timeout: std::time::Duration) -> Vec<(String, String)> {
    Vec::new()
}

pub fn default_locale() -> Option<&'static str> {
    None
}

/// The temporary folder is inside the user's profile, which is private already.
pub fn private_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("pillion-").tempdir()
}

/// Closing the console itself ends both streams.
pub fn streams(master: &dyn MasterPty) -> io::Result<Streams> {
    Ok(Streams {
        reader: master.try_clone_reader().map_err(io::Error::other)?,
        writer: master.take_writer().map_err(io::Error::other)?,
        closer: Box::new(()),
    })
}

pub fn foreground_process(_: &dyn MasterPty) -> Option<u32> {
    None
}

pub fn reads_password(_: &dyn MasterPty) -> bool {
    false
}

pub fn process_name(_: u32) -> Option<String> {
    None
}

pub fn process_folder(_: u32) -> Option<PathBuf> {
    None
}

pub fn release_free_memory() {}
