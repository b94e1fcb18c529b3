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
    #[arg(long, value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,

    /// Change a setting for this start, in TOML: -o font.size=14
    #[arg(short = 'o', value_name = "KEY=VALUE", global = true)]
    pub overrides: Vec<String>,

    /// Run a program instead of the shell; takes the rest of the line
    #[arg(short = 'e', value_name = "PROGRAM [ARG]", num_args = 1.., allow_hyphen_values = true)]
    pub program: Vec<OsString>,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Read, change or check the settings
    #[command(subcommand)]
    Config(ConfigCommand),
    /// Check graphics, font, shell, settings and model
    Doctor,
    /// List the themes
    Themes,
}

#[derive(clap::Subcommand)]
pub enum ConfigCommand {
    /// Write an example file, unless there is one
    Init,
    /// Print where the file is
    Path,
    /// Print a setting as it is in force
    Get { key: String },
    /// Change a setting, and keep the file's comments
    Set {
        key: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Say what is wrong with the file, if anything
    Check,
    /// Print the JSON Schema
    Schema {
        /// Print a reference table instead
        #[arg(long)]
        markdown: bool,
    },
}
