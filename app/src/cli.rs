//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

#[derive(clap::Parser)]
#[command(name = "pillion", version, about)]
pub struct Cli {
    /// Start in this folder
    #[arg(long, value_name = "DIR")]
    pub working_directory: Option<PathBuf>,

    /// Keep this window title, whatever programs ask for
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,

    /// Read the settings from this file
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// Change a setting for this start, in TOML: -o font.size=14
    #[arg(short = 'o', value_name = "KEY=VALUE")]
    pub overrides: Vec<String>,

    /// Run a program instead of the shell; takes the rest of the line
    #[arg(short = 'e', value_name = "PROGRAM [ARG]", num_args = 1.., allow_hyphen_values = true)]
    pub command: Vec<OsString>,
}
