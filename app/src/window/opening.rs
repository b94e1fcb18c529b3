//! Starts a window's parts side by side, and then opens it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use pillion_renderer::{Fonts, GpuWarmUp, Renderer};
use pillion_term::{Launch, LaunchError, Session, Size};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::screen_reader::ScreenReader;
use super::signal::{Signals, Wake};
use super::{Window, pacing};
use crate::assistant::Assistant;
use crate::clipboard::Clipboard;
use crate::config::{self, Config, Source, Theme};
use crate::pane::TerminalPane;
use crate::saved::{SavedTab, SavedWindow};
use crate::tab::Tab;
use crate::ui::{Focus, Layout, Notice};
use crate::workspace::Tabs;
use crate::{Failure, platform};

/// No GPU's textures are smaller, so a window of this size can always be drawn.
pub(super) const SAFE_SIDE: u32 = 8192;

/// What all windows have in common.
#[derive(Clone)]
pub struct Shared {
    pub settings: Rc<Source>,
    pub config: Rc<Config>,
    pub title: Option<String>,
    pub system_is_dark: bool,
}

impl Shared {
    pub(super) fn theme(&self) -> Theme {
        // The settings were checked when they were read, but a theme's file may have gone since.
        Theme::load(self.config.theme.name(self.system_is_dark), self.settings.folder())
            .unwrap_or_default()
    }

    /// The fonts, and what to tell the user if they are not the ones asked for.
    pub(super) fn fonts(&self, signals: &Signals) -> (Fonts, Option<String>) {
        let wanted = &self.config.font;
        let fonts = Fonts::load(wanted, config::cache_folder().as_deref(), signals.grid.raiser());
        let notice = format!(
            "The font “{}” is not installed, so {} is in use.",
            wanted.family,
            fonts.family()
        );
        let missing = !fonts.family().eq_ignore_ascii_case(&wanted.family);
        (fonts, missing.then_some(notice))
    }
}

/// Starts terminals and tabs for one window.
pub(super) struct Spawner<'a> {
    pub config: &'a Config,
    pub theme: &'a Theme,
    pub signals: &'a Signals,
    pub size: Size,
    /// In place of the shell, if not empty.
    pub program: &'a [OsString],
}

impl Spawner<'_> {
    /// A folder that has gone gives way to its nearest parent.
    pub fn pane(&self, folder: &Path) -> Result<TerminalPane, LaunchError> {
        let folder = folder
            .ancestors()
            .find(|folder| folder.is_dir())
            .map(PathBuf::from)
            .or_else(std::env::home_dir)
            .unwrap_or_default();
        let session = Session::spawn(Launch {
            command: if self.program.is_empty() {
                self.config.shell.command()
            } else {
                self.program.to_vec()
            },
            folder: folder.clone(),
            environment: Vec::new(),
            size: self.size,
            scrollback: self.config.scrollback,
            palette: self.theme.palette.clone(),
        })?;
        session.terminal().set_default_cursor(self.config.cursor);
        Ok(TerminalPane::new(
            session,
            folder,
            self.signals.grid.raiser(),
            self.signals.hidden.raiser(),
        ))
    }

    pub fn tab(&self, saved: &SavedTab) -> Result<Tab, LaunchError> {
        Ok(Tab {
            panes: saved.folders.try_map(|folder| self.pane(folder))?,
            assistant: Assistant::new(
                self.config.agent.pane.percent.get(),
                self.signals.chrome.raiser(),
            ),
            name: saved.name.clone(),
        })
    }
}

/// All that is started before there is a window.
pub struct Parts {
    pub notice: Option<String>,
    shared: Shared,
    theme: Theme,
    fonts: Fonts,
    gpu: GpuWarmUp,
    tabs: Tabs<Tab>,
    size: Option<(f32, f32)>,
    signals: Signals,
}

impl Parts {
    pub fn prepare(
        shared: Shared,
        saved: &SavedWindow,
        program: &[OsString],
    ) -> Result<Self, LaunchError> {
        let (gpu, signals, theme) = (GpuWarmUp::start(), Signals::default(), shared.theme());
        let ((fonts, notice), config) = (shared.fonts(&signals), &*shared.config);
        let size = Size::new(config.window.columns.get().into(), config.window.rows.get().into())
            .with_cell_pixels(fonts.metrics().width as u16, fonts.metrics().height as u16);
        let spawner = Spawner { config, theme: &theme, signals: &signals, size, program };
        let tabs = saved.tabs.try_map(|tab| spawner.tab(tab))?;
        Ok(Self { notice, shared, theme, fonts, gpu, tabs, size: saved.size, signals })
    }
}

/// Under X11, some versions of Mesa's software driver draw nothing at all on such a window.
fn can_be_translucent(event_loop: &ActiveEventLoop) -> bool {
    let display = event_loop.display_handle().map(|handle| handle.as_raw());
    matches!(display, Ok(RawDisplayHandle::Wayland(_))) || pillion_renderer::may_have_gpu()
}

impl Window {
    pub fn open(
        event_loop: &ActiveEventLoop,
        parts: Parts,
        wake_loop: &Wake,
    ) -> Result<Self, Failure> {
        let Parts { notice, shared, theme, mut fonts, gpu, tabs, size, signals } = parts;
        let (config, grid) = (&*shared.config, tabs.pane().snapshot.size);
        let mut points_at = |scale: f64| {
            fonts.set_scale(scale as f32);
            let fitted = Layout::window_for(grid, config, fonts.metrics(), scale as f32);
            let pixels = size.map_or(fitted, |size| egui::Vec2::from(size) * scale as f32);
            let [width, height] = [pixels.x, pixels.y]
                .map(|side| f64::from(side.clamp(1.0, SAFE_SIDE as f32)) / scale);
            LogicalSize::new(width, height)
        };
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let guess = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
        let translucent = config.window.opacity.get() < 1.0 && can_be_translucent(event_loop);
        let attributes = platform::window_attributes(config.keyboard.option_as_alt.sides())
            .with_title(shared.title.as_deref().unwrap_or("Pillion"))
            .with_transparent(translucent)
            .with_visible(false)
            .with_inner_size(points_at(guess));
        let os = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| Failure::Window(error.to_string()))?,
        );
        let reader = ScreenReader::new(event_loop, &os, signals.chrome.raiser());
        os.set_visible(true);
        if os.scale_factor() != guess {
            let _ = os.request_inner_size(points_at(os.scale_factor()));
        }
        os.set_ime_allowed(true);
        signals.connect(wake_loop);

        let layout = Layout::new(
            os.inner_size().into(),
            config,
            fonts.metrics(),
            os.scale_factor() as f32,
            tabs.active(),
        );
        let mut window = Self {
            tabs,
            closed_tabs: Vec::new(),
            labels: Vec::new(),
            focus: Focus::Terminal,
            find: None,
            picker: None,
            target_command: None,
            question: None,
            notice: notice.map(|text| Notice { text, until: None }),
            title: String::new(),
            zoom: 1.0,
            layout,
            shared,
            theme,
            fonts,
            renderer: Some(Renderer::new(os.clone(), os.inner_size().into(), gpu)?),
            chrome: None,
            pacer: pacing::Pacer::new(
                monitor.and_then(|monitor| monitor.refresh_rate_millihertz()),
            ),
            signals,
            timers: Default::default(),
            clipboard: Clipboard::new(&os),
            notifier: Default::default(),
            reader,
            keyboard: Default::default(),
            pointer: Default::default(),
            requests: Default::default(),
            had_activity: false,
            active: os.has_focus(),
            occluded: false,
            translucent,
            os,
        };
        window.match_decorations();
        window.rearrange();
        Ok(window)
    }
}
