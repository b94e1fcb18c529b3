//! Starts the parts side by side, and runs the event loop.

use std::sync::Arc;

use pillion_renderer::{Fonts, GpuWarmUp};
use pillion_term::{Launch, Session, Size};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::cli::Cli;
use crate::config::{self, Source};
use crate::window::{Parts, Signal, Window};
use crate::{Failure, platform};

pub fn run(cli: Cli) -> Result<(), Failure> {
    let settings = Source::new(cli.config, cli.overrides);
    let (config, config_error) = settings.load_or_defaults()?;
    let mut notice = config_error
        .map(|error| format!("{error}. The defaults are in use, and the agent is off."));
    platform::check_display().map_err(|reason| Failure::Window(reason.into()))?;
    let gpu = GpuWarmUp::start();

    let redraw = Signal::default();
    let fonts = Fonts::load(&config.font, config::cache_folder().as_deref(), redraw.raiser());
    if !fonts.family().eq_ignore_ascii_case(&config.font.family) {
        notice.get_or_insert(format!(
            "The font “{}” is not installed, so {} is in use.",
            config.font.family,
            fonts.family()
        ));
    }
    notice.iter().for_each(|notice| eprintln!("pillion: {notice}"));

    let (columns, rows) = (config.window.columns.get().into(), config.window.rows.get().into());
    let session = Session::spawn(Launch {
        command: if cli.command.is_empty() { config.shell.command() } else { cli.command },
        folder: cli
            .working_directory
            .or_else(|| std::env::current_dir().ok())
            .or_else(std::env::home_dir)
            .unwrap_or_default(),
        environment: Vec::new(),
        size: Size::new(columns, rows)
            .with_cell_pixels(fonts.metrics().width as u16, fonts.metrics().height as u16),
        scrollback: config.scrollback,
        palette: config.theme.palette.clone(),
    })?;

    let no_window = |error: winit::error::EventLoopError| Failure::Window(error.to_string());
    let event_loop = EventLoop::with_user_event().build().map_err(no_window)?;
    let proxy = event_loop.create_proxy();
    let wake_loop = Arc::new(move || _ = proxy.send_event(()));
    let parts = Parts {
        settings,
        config,
        title: cli.title,
        notice,
        fonts,
        gpu,
        session,
        redraw,
        wake_loop,
    };
    let mut app = App { parts: Some(parts), window: None, result: Ok(()) };
    event_loop.run_app(&mut app).map_err(no_window)?;
    app.result
}

struct App {
    parts: Option<Parts>,
    window: Option<Window>,
    result: Result<(), Failure>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.parts.take().map(|parts| Window::open(event_loop, parts)) {
            Some(Ok(window)) => self.window = Some(window),
            Some(Err(failure)) => self.result = Err(failure),
            None => {}
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(window) = &mut self.window {
            window.handle(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let next = self.window.as_mut().and_then(Window::tick);
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        self.window.take_if(|window| window.is_closed());
        if self.window.is_none() && self.parts.is_none() {
            event_loop.exit();
        }
    }
}
