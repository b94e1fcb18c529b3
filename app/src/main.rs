//! The `pillion` program.

mod action;
mod app;
mod assistant;
mod cli;
mod clipboard;
mod commands;
mod config;
mod desktop;
mod diagnostics;
mod doctor;
mod keys;
mod pane;
mod picker;
mod platform;
mod saved;
mod tab;
mod ui;
mod window;
mod workspace;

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
    #[error("{0} of these checks failed")]
    Problems(usize),
}

fn main() -> ExitCode {
    let mut cli = cli::Cli::parse();
    let settings = config::Source::new(cli.config.take(), std::mem::take(&mut cli.overrides));
    let result = match cli.command.take() {
        Some(command) => commands::run(command, &settings),
        None => {
            diagnostics::log_panics();
            app::run(cli, settings).inspect_err(|failure| diagnostics::log(&failure.to_string()))
        }
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    eprintln!("pillion: {failure}");
    match failure {
        Failure::Settings(_) | Failure::Launch(pillion_term::LaunchError::NoFolder(_)) => {
            ExitCode::from(2)
        }
        _ => ExitCode::FAILURE,
    }
}
