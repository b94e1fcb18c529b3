//! A window: one terminal, the agent pane beside it, and the bar above them.

mod actions;
mod find;
mod frame;
mod keyboard;
mod pacing;
mod pointer;
mod signal;

use std::sync::Arc;
use std::time::{Duration, Instant};

use pillion_renderer::{Fonts, GpuWarmUp, Renderer};
use pillion_term::{Event, Session};
pub use signal::Signal;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::UserAttentionType;

use crate::assistant::Assistant;
use crate::clipboard::{Clipboard, Selection};
use crate::config::{Config, Source};
use crate::desktop::Notifier;
use crate::pane::TerminalPane;
use crate::ui::{Chrome, Find, Focus, Layout, Notice, Question};
use crate::{Failure, platform};

/// No GPU's textures are smaller, so a window of this size can always be drawn.
const MAX_INITIAL_PIXELS: u32 = 8192;
const NOTICE_TIME: Duration = Duration::from_secs(4);

/// All that is started before there is a window.
pub struct Parts {
    pub settings: Source,
    pub config: Config,
    pub title: Option<String>,
    pub notice: Option<String>,
    pub fonts: Fonts,
    pub gpu: GpuWarmUp,
    pub session: Session,
    pub redraw: Signal,
    pub wake_loop: signal::Wake,
}

pub struct Window {
    settings: Source,
    config: Config,
    pane: TerminalPane,
    assistant: Assistant,
    focus: Focus,
    find: Option<Find>,
    question: Option<Question>,
    notice: Option<Notice>,
    fixed_title: Option<String>,
    title: String,
    zoom: f32,
    layout: Layout,

    fonts: Fonts,
    /// Missing only while a lost device is being replaced.
    renderer: Option<Renderer>,
    /// Built after the first frame, which should not wait for it.
    chrome: Option<Chrome>,
    pacer: pacing::Pacer,
    redraw: Signal,
    /// egui has to run again, too.
    redraw_chrome: Signal,
    timers: frame::Timers,

    clipboard: Clipboard,
    notifier: Notifier,
    keyboard: keyboard::KeyboardState,
    pointer: pointer::PointerState,
    active: bool,
    occluded: bool,
    closed: bool,
    os: Arc<winit::window::Window>,
}

impl Window {
    pub fn open(event_loop: &ActiveEventLoop, parts: Parts) -> Result<Self, Failure> {
        let Parts { settings, config, title, notice, mut fonts, gpu, session, redraw, wake_loop } =
            parts;
        let grid = session.terminal().size();
        let mut pixels_at = |scale: f64| {
            fonts.set_scale(scale as f32);
            let (width, height) = Layout::window_for(grid, fonts.metrics(), scale as f32);
            PhysicalSize::new(width.min(MAX_INITIAL_PIXELS), height.min(MAX_INITIAL_PIXELS))
        };
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let guess = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
        let dark = config.theme.palette.background.is_dark();
        let attributes = platform::window_attributes(config.keyboard.option_as_alt.sides())
            .with_title(title.as_deref().unwrap_or("Pillion"))
            .with_theme(Some(if dark {
                winit::window::Theme::Dark
            } else {
                winit::window::Theme::Light
            }))
            .with_inner_size(pixels_at(guess).to_logical::<f64>(guess));
        let os = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| Failure::Window(error.to_string()))?,
        );
        if os.scale_factor() != guess {
            let _ = os.request_inner_size(pixels_at(os.scale_factor()));
        }
        os.set_ime_allowed(true);

        let redraw_chrome = Signal::default();
        redraw.connect(wake_loop.clone());
        redraw_chrome.connect(wake_loop);
        redraw.raise();
        Ok(Self {
            pane: TerminalPane::new(session, redraw.raiser()),
            assistant: Assistant::new(config.agent.pane.percent, redraw_chrome.raiser()),
            focus: Focus::Terminal,
            find: None,
            question: None,
            notice: notice.map(|text| Notice { text, until: None }),
            title: title.clone().unwrap_or_default(),
            fixed_title: title,
            zoom: 1.0,
            layout: Layout::new(
                os.inner_size().into(),
                fonts.metrics(),
                os.scale_factor() as f32,
                None,
            ),
            settings,
            config,
            fonts,
            renderer: Some(Renderer::new(os.clone(), os.inner_size().into(), gpu)?),
            chrome: None,
            pacer: pacing::Pacer::new(
                monitor.and_then(|monitor| monitor.refresh_rate_millihertz()),
            ),
            redraw,
            redraw_chrome,
            timers: frame::Timers::default(),
            clipboard: Clipboard::new(&os),
            notifier: Notifier::default(),
            keyboard: keyboard::KeyboardState::default(),
            pointer: pointer::PointerState::default(),
            active: os.has_focus(),
            occluded: false,
            closed: false,
            os,
        })
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn handle(&mut self, event: WindowEvent) {
        match &event {
            WindowEvent::RedrawRequested => self.draw(),
            WindowEvent::CloseRequested => self.close_or_ask(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.send_to_chrome(&event)
            }
            WindowEvent::Occluded(occluded) => {
                self.occluded = *occluded;
                self.redraw_chrome.raise();
            }
            WindowEvent::Focused(active) => {
                self.change_focus(*active, self.focus);
                self.send_to_chrome(&event);
            }
            WindowEvent::ModifiersChanged(_)
            | WindowEvent::KeyboardInput { .. }
            | WindowEvent::Ime(_) => {
                self.keyboard_event(&event);
            }
            WindowEvent::DroppedFile(path) => self.drop_file(path),
            _ => self.pointer_event(&event),
        }
    }

    fn send_to_chrome(&mut self, event: &WindowEvent) {
        if let Some(chrome) = &mut self.chrome {
            chrome.handle(&self.os, event);
        }
        self.redraw_chrome.raise();
    }

    fn terminal_has_focus(&self) -> bool {
        self.active && self.focus == Focus::Terminal
    }

    fn set_focus(&mut self, focus: Focus) {
        self.change_focus(self.active, focus);
    }

    fn change_focus(&mut self, active: bool, focus: Focus) {
        let had_focus = self.terminal_has_focus();
        (self.active, self.focus) = (active, focus);
        if had_focus != self.terminal_has_focus() {
            self.pane.preedit.clear();
            self.pane.report_focus(!had_focus);
        }
        self.redraw_chrome.raise();
    }

    fn show_notice(&mut self, text: String) {
        self.notice = Some(Notice { text, until: Some(Instant::now() + NOTICE_TIME) });
        self.redraw_chrome.raise();
    }

    fn copy(&mut self, to: Selection, text: String) {
        if let Err(error) = self.clipboard.write(to, text) {
            self.show_notice(error);
        }
    }

    /// Does what the program asked of the desktop. This goes on while the window is not drawn.
    fn serve_terminal(&mut self) {
        self.closed |= self.pane.session.exit_code().is_some();
        let mut terminal = self.pane.session.terminal();
        let title = self
            .fixed_title
            .as_deref()
            .or(terminal.title())
            .unwrap_or(self.pane.session.program())
            .to_owned();
        let events = terminal.take_events();
        drop(terminal);
        if title != self.title {
            self.os.set_title(&title);
            self.title = title;
            self.redraw_chrome.raise();
        }
        for event in events {
            match event {
                Event::Copy(text) => self.copy(Selection::Clipboard, text),
                Event::CopyToPrimary(text) => self.copy(Selection::Primary, text),
                Event::Bell if self.active => {}
                Event::Bell => {
                    self.os.request_user_attention(Some(UserAttentionType::Informational))
                }
                // The user is looking at this window already.
                Event::Notify { .. } if self.active => {}
                Event::Notify { title, body } => {
                    self.os.request_user_attention(Some(UserAttentionType::Informational));
                    self.notifier
                        .notify(if title.is_empty() { &self.title } else { &title }, &body);
                }
            }
        }
    }
}
