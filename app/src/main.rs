//! The `pillion` program.

mod action;
mod app;
mod assistant;
mod cli;
mod clipboard;
mod config;
mod desktop;
mod keys;
mod pane;
mod platform;
mod ui;
mod window;

use std::process::ExitCode;

use clap::Parser;

/// Why Pillion ends early.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Settings(#[from] config::ConfigError),
    #[error(transparent)]
    Launch(#[from] pillion_term::LaunchError),
    #[error(transparent)]
    Graphics(#[from] pillion_renderer::NoGpu),
    #[error("cannot open a window: {0}")]
    Window(String),
}

fn main() -> ExitCode {
    let Err(failure) = app::run(cli::Cli::parse()) else { return ExitCode::SUCCESS };
    eprintln!("pillion: {failure}");
    match failure {
        Failure::Settings(_) | Failure::Launch(pillion_term::LaunchError::NoFolder(_)) => {
            ExitCode::from(2)
        }
        _ => ExitCode::FAILURE,
    }
}
