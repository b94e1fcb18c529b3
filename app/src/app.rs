//! Runs the event loop, and holds what all windows share: the settings and the saved layout.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pillion_term::LaunchError;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::cli::Cli;
use crate::config::{self, Source};
use crate::saved::{SavedTab, SavedWindow, Store};
use crate::window::{Parts, Request, Shared, Signal, Wake, Window};
use crate::{Failure, diagnostics, platform};

/// The layout is saved this long after anything has happened.
const SAVE_DELAY: Duration = Duration::from_secs(1);
/// Editors save in several steps.
const RELOAD_DELAY: Duration = Duration::from_millis(50);

pub fn run(cli: Cli, settings: Source) -> Result<(), Failure> {
    let (config, config_error) = settings.load_or_defaults()?;
    platform::check_display().map_err(|reason| Failure::Window(reason.into()))?;
    let restores = cli.program.is_empty() && config.window.restore;
    let store =
        config::state_folder().filter(|_| restores).and_then(|folder| Store::acquire(&folder));
    let (store, layout_error) = store.map_or((None, None), |(store, error)| (Some(store), error));
    let saved = first_windows(store.as_ref(), cli.working_directory)?;

    let shared = Shared {
        settings: Rc::new(settings),
        config: Rc::new(config),
        title: cli.title,
        system_is_dark: true,
    };
    let mut parts: Vec<Parts> = saved
        .iter()
        .map(|saved| Parts::prepare(shared.clone(), saved, &cli.program))
        .collect::<Result<_, _>>()?;
    let config_error = config_error
        .map(|error| format!("{error}\nThe defaults are in use, and the agent is off."));
    parts[0].notice = config_error.or(layout_error).or(parts[0].notice.take());
    parts[0].notice.iter().for_each(diagnostics::report);

    let no_window = |error: winit::error::EventLoopError| Failure::Window(error.to_string());
    let event_loop = EventLoop::with_user_event().build().map_err(no_window)?;
    let proxy = event_loop.create_proxy();
    let wake_loop: Wake = Arc::new(move || _ = proxy.send_event(()));
    let mut app = App {
        shared,
        parts,
        windows: Vec::new(),
        store,
        save_at: None,
        menu_bar: None,
        watch: Watch::new(&wake_loop),
        wake_loop,
        result: Ok(()),
    };
    event_loop.run_app(&mut app).map_err(no_window)?;
    app.result
}

/// The saved windows, with a tab for a folder that the user named; or else one in our own folder.
fn first_windows(
    store: Option<&Store>,
    named: Option<PathBuf>,
) -> Result<Vec<SavedWindow>, LaunchError> {
    let mut windows = store.map(|store| store.windows().to_vec()).unwrap_or_default();
    let named = named.map(|folder| std::path::absolute(&folder).unwrap_or(folder));
    match (windows.last_mut(), named) {
        (_, Some(folder)) if !folder.is_dir() => return Err(LaunchError::NoFolder(folder)),
        (Some(window), Some(folder)) => window.tabs.open(SavedTab::in_folder(folder)),
        (Some(_), None) => {}
        (None, named) => windows.push(SavedWindow::in_folder(
            named.or(std::env::current_dir().ok()).unwrap_or_default(),
        )),
    }
    Ok(windows)
}

/// What tells us that the settings file or the system's mode has changed.
struct Watch {
    changed: Signal,
    reload_at: Option<Instant>,
    files: Option<notify::RecommendedWatcher>,
    system_is_dark: Option<Arc<AtomicBool>>,
}

impl Watch {
    fn new(wake_loop: &Wake) -> Self {
        let changed = Signal::default();
        changed.connect(wake_loop.clone());
        Self { changed, reload_at: None, files: None, system_is_dark: None }
    }
}

struct App {
    shared: Shared,
    /// The first windows, until the loop starts.
    parts: Vec<Parts>,
    windows: Vec<Window>,
    store: Option<Store>,
    save_at: Option<Instant>,
    menu_bar: Option<platform::MenuBar>,
    watch: Watch,
    wake_loop: Wake,
    result: Result<(), Failure>,
}

impl App {
    fn serve(&mut self, event_loop: &ActiveEventLoop, index: usize, request: Request) {
        match request {
            Request::NewWindow(folder) => {
                let parts =
                    Parts::prepare(self.shared.clone(), &SavedWindow::in_folder(folder), &[]);
                match parts
                    .map_err(Failure::from)
                    .and_then(|parts| Window::open(event_loop, parts, &self.wake_loop))
                {
                    Ok(window) => self.windows.push(window),
                    Err(failure) => self.windows[index].show_notice(failure.to_string()),
                }
            }
            Request::AskToQuit => {
                let program = self.windows.iter().find_map(Window::busy_program);
                self.windows[index].quit_or_ask(program);
            }
            Request::Quit => self.quit(event_loop),
            // Closing the last window is quitting, so its tabs come back.
            Request::Close if self.windows.len() == 1 => self.quit(event_loop),
            Request::Close | Request::Emptied => {
                self.windows.remove(index);
                if self.windows.is_empty() {
                    self.quit(event_loop);
                }
            }
            Request::SystemMode { dark } => {
                self.shared.system_is_dark = dark;
                self.windows.iter_mut().for_each(|window| window.apply(self.shared.clone()));
            }
        }
    }

    fn quit(&mut self, event_loop: &ActiveEventLoop) {
        self.save();
        self.store = None;
        self.windows.clear();
        event_loop.exit();
    }

    fn save(&mut self) {
        let saved = self
            .store
            .as_mut()
            .map(|store| store.save(self.windows.iter().map(Window::save).collect()));
        if let (Some(Err(error)), Some(window)) = (saved, self.windows.first_mut()) {
            window.show_notice(error);
        }
    }

    fn follow_settings(&mut self) {
        self.menu_bar = platform::MenuBar::show(&self.shared.config.keys);
        self.watch.files = self.shared.settings.watch(self.watch.changed.raiser());
        if self.shared.config.theme.follows_system() && self.watch.system_is_dark.is_none() {
            self.watch.system_is_dark = platform::watch_dark_mode(self.watch.changed.raiser());
        }
    }

    /// A broken file changes nothing.
    fn reload(&mut self) {
        let config = self.shared.settings.load().map(|config| self.shared.config = Rc::new(config));
        self.shared.system_is_dark = self
            .watch
            .system_is_dark
            .as_ref()
            .map_or(self.shared.system_is_dark, |dark| dark.load(Ordering::SeqCst));
        let error = config.err().map(|error| format!("{error}\nThe settings stay as they were."));
        for window in &mut self.windows {
            window.show_lasting_notice(error.clone());
            window.apply(self.shared.clone());
        }
        self.follow_settings();
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        for parts in std::mem::take(&mut self.parts) {
            match Window::open(event_loop, parts, &self.wake_loop) {
                Ok(window) => self.windows.push(window),
                Err(failure) => {
                    self.result = Err(failure);
                    return event_loop.exit();
                }
            }
        }
        self.follow_settings();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if let Some(window) = self.windows.iter_mut().find(|window| window.id() == id) {
            window.handle(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        if self.watch.changed.take() {
            self.watch.reload_at = Some(now + RELOAD_DELAY);
        }
        if self.watch.reload_at.take_if(|due| *due <= now).is_some() {
            self.reload();
        }
        if self.save_at.take_if(|due| *due <= now).is_some() {
            self.save();
        }
        while let Some(action) = self.menu_bar.as_ref().and_then(platform::MenuBar::take_chosen) {
            let front = self.windows.iter_mut().max_by_key(|window| window.is_active());
            front.into_iter().for_each(|window| window.perform_from_menu(action));
        }
        let next = loop {
            let next = self.windows.iter_mut().filter_map(Window::tick).min();
            let request = self
                .windows
                .iter_mut()
                .enumerate()
                .find_map(|(index, window)| Some((index, window.take_request()?)));
            let Some((index, request)) = request else { break next };
            self.serve(event_loop, index, request);
        };
        if self.store.is_some()
            && self.windows.iter_mut().map(Window::take_activity).max() == Some(true)
        {
            self.save_at.get_or_insert(now + SAVE_DELAY);
        }
        let next = [next, self.save_at, self.watch.reload_at].into_iter().flatten().min();
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
