//! `pillion doctor`: tries each thing that Pillion depends on, and says how to mend what fails.

use std::io::Write;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use pillion_agent::{Model, Variables};
use pillion_renderer::Fonts;
use pillion_term::{Launch, Phase, Session, Size, Watcher};
use winit::event_loop::EventLoop;

use crate::config::{self, Config, Source, Theme};
use crate::{Failure, diagnostics, platform};

const PROMPT_TIMEOUT: Duration = Duration::from_secs(5);

/// What was found, or a problem and its remedy.
type Finding = Result<String, String>;

pub fn run(settings: &Source) -> Result<(), Failure> {
    let mut problems = 0;
    let mut tell = |subject: &str, finding: Finding| {
        problems += usize::from(finding.is_err());
        let (mark, text) = finding.map_or_else(|text| ("✗", text), |text| ("✓", text));
        let text = text.replace('\n', &format!("\n{:12}", ""));
        let _ = writeln!(std::io::stdout(), "{mark} {subject:9} {text}");
    };
    let (config, path) = (settings.load(), &settings.path);
    tell(
        "Settings",
        match &config {
            Ok(_) if path.exists() => Ok(path.display().to_string()),
            Ok(_) => Ok(format!("The defaults, since there is no {}", path.display())),
            Err(error) => Err(format!("{error}\nMend it. The checks below use the defaults.")),
        },
    );
    let config = config.unwrap_or_default();
    tell("Graphics", graphics());
    tell("Font", font(&config));
    tell("Shell", shell(&config));
    tell("Model", model(&config));
    let log = diagnostics::path().ok_or("There is no home folder. Set HOME.".into());
    tell("Log", log.map(|path| path.display().to_string()));
    if problems == 0 { Ok(()) } else { Err(Failure::Problems(problems)) }
}

fn graphics() -> Finding {
    let no_window = |reason: &dyn std::fmt::Display| format!("{reason}. Run this on your desktop.");
    platform::check_display().map_err(|reason| no_window(&reason))?;
    let event_loop = EventLoop::new().map_err(|error| no_window(&error))?;
    match pillion_renderer::probe(&event_loop.owned_display_handle()) {
        Ok((name, false)) => Ok(name),
        Ok((name, true)) => {
            Ok(format!("{name}\nThis is software. With a GPU, install its driver."))
        }
        Err(error) => Err(error.to_string()),
    }
}

fn font(config: &Config) -> Finding {
    let fonts = Fonts::load(&config.font, config::cache_folder().as_deref(), Arc::new(|| {}));
    let wanted = &config.font.family;
    if fonts.family().eq_ignore_ascii_case(wanted) {
        return Ok(wanted.clone());
    }
    Err(format!("“{wanted}” is not installed. Install it, or change font.family."))
}

/// Starts the shell as a window would, and waits for its hooks to mark a prompt.
fn shell(config: &Config) -> Finding {
    let session = Session::spawn(Launch {
        command: config.shell.command(),
        folder: std::env::home_dir().unwrap_or_default(),
        environment: Vec::new(),
        size: Size::new(80, 24),
        scrollback: config.scrollback,
        palette: Theme::default().palette,
    });
    let session = session.map_err(|error| format!("{error}. Check shell.program."))?;
    let name = session.program();
    if !session.terminal().shell().expects_hooks() {
        return Ok(format!(
            "{name}, without integration\nExit codes need bash or zsh, with no arguments but -l and -i."
        ));
    }
    let (sender, changes) = mpsc::channel();
    let watcher: Arc<Watcher> = Arc::new(move || _ = sender.send(()));
    session.watch(&watcher);
    let deadline = Instant::now() + PROMPT_TIMEOUT;
    let is_ready =
        |shell: &pillion_term::Shell| shell.is_hooked() && shell.phase() == Phase::Prompt;
    while !is_ready(session.terminal().shell()) {
        if Instant::now() >= deadline || session.exit_code().is_some() {
            return Err(format!(
                "{name} marked no prompt. Look in its start-up files for an exec or a question. bash has to be 4.4 or later."
            ));
        }
        let _ = changes.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    }
    Ok(format!("{name}, with integration"))
}

fn model(config: &Config) -> Finding {
    let Some(name) = config.agent.model.as_ref().filter(|_| config.agent.enabled) else {
        return Ok("None. The agent needs agent.model and agent.enabled.".into());
    };
    let model = Model::from_settings(&config.agent, &config.providers, &Variables::gather());
    pillion_agent::check_provider(model.map_err(|error| error.to_string())?)?;
    Ok(format!("{name}, whose provider answers"))
}
