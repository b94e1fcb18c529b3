//! A window: its tabs, the bar above them, and what floats over them.

mod actions;
mod closing;
mod find;
mod frame;
mod keyboard;
mod news;
mod opening;
mod pacing;
mod picking;
mod pointer;
mod screen_reader;
mod settings;
mod signal;
mod tabs;
mod transfer;

use std::collections::VecDeque;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use opening::{Parts, Shared};
use pillion_renderer::{Fonts, Renderer};
pub use signal::{Signal, Wake};
use winit::event::WindowEvent;

use crate::clipboard::Clipboard;
use crate::config::Theme;
use crate::desktop::Notifier;
use crate::picker::Picker;
use crate::saved::{SavedTab, SavedWindow};
use crate::tab::{Tab, TabLabel};
use crate::ui::{Chrome, Find, Focus, Layout, Notice, Question, Scope};
use crate::workspace::Tabs;

const NOTICE_TIME: Duration = Duration::from_secs(4);

/// What a window cannot do by itself.
pub enum Request {
    NewWindow(PathBuf),
    AskToQuit,
    Quit,
    Close,
    /// Its last terminal has ended.
    Emptied,
    SystemMode {
        dark: bool,
    },
}

pub struct Window {
    tabs: Tabs<Tab>,
    closed_tabs: Vec<SavedTab>,
    labels: Vec<TabLabel>,
    focus: Focus,
    find: Option<Find>,
    picker: Option<Picker>,
    /// The command that a context menu was opened on.
    target_command: Option<u64>,
    question: Option<Question>,
    notice: Option<Notice>,
    title: String,
    zoom: f32,
    layout: Layout,

    shared: Shared,
    /// The one on show, which during a preview is not the settings' one.
    theme: Theme,
    fonts: Fonts,
    /// Missing only while a lost device is being replaced.
    renderer: Option<Renderer>,
    /// Built after the first frame, which should not wait for it.
    chrome: Option<Chrome>,
    pacer: pacing::Pacer,
    signals: signal::Signals,
    timers: frame::Timers,

    clipboard: Clipboard,
    notifier: Notifier,
    reader: screen_reader::ScreenReader,
    keyboard: keyboard::KeyboardState,
    pointer: pointer::PointerState,
    requests: VecDeque<Request>,
    had_activity: bool,
    active: bool,
    occluded: bool,
    /// Settled when the window is made.
    translucent: bool,
    os: Arc<winit::window::Window>,
}

impl Window {
    pub fn id(&self) -> winit::window::WindowId {
        self.os.id()
    }

    pub fn is_active(&self) -> bool {
        self.active
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// Whether anything has happened that could change what `save` gives.
    pub fn take_activity(&mut self) -> bool {
        std::mem::take(&mut self.had_activity)
    }

    pub fn save(&self) -> SavedWindow {
        let Ok(tabs) = self.tabs.try_map(|tab| Ok::<_, Infallible>(tab.save()));
        let size =
            Some(self.layout.window.size().into()).filter(|_| self.os.fullscreen().is_none());
        SavedWindow { size, tabs }
    }

    pub fn handle(&mut self, event: WindowEvent) {
        self.reader.adapter.process_event(&self.os, &event);
        match &event {
            WindowEvent::RedrawRequested => self.draw(),
            WindowEvent::CloseRequested => self.close_or_ask(Scope::Window),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.send_to_chrome(&event)
            }
            WindowEvent::Occluded(occluded) => {
                self.occluded = *occluded;
                self.signals.chrome.raise();
            }
            WindowEvent::Focused(active) => {
                self.active = *active;
                self.set_focus(self.focus);
                self.send_to_chrome(&event);
            }
            WindowEvent::ThemeChanged(mode) if self.shared.config.theme.follows_system() => {
                self.requests
                    .push_back(Request::SystemMode { dark: *mode == winit::window::Theme::Dark });
            }
            WindowEvent::ModifiersChanged(_)
            | WindowEvent::KeyboardInput { .. }
            | WindowEvent::Ime(_) => self.keyboard_event(&event),
            WindowEvent::DroppedFile(path) => self.drop_file(path),
            _ => self.pointer_event(&event),
        }
    }

    fn send_to_chrome(&mut self, event: &WindowEvent) {
        self.chrome.iter_mut().for_each(|chrome| chrome.handle(&self.os, event));
        self.signals.chrome.raise();
    }

    fn send_event_to_chrome(&mut self, event: egui::Event) {
        self.chrome.iter_mut().for_each(|chrome| chrome.push_event(event.clone()));
        self.signals.chrome.raise();
    }

    /// Also tells each terminal whether it has the keyboard now.
    fn set_focus(&mut self, focus: Focus) {
        self.focus = focus;
        let keyboard = (self.tabs.index(), self.tabs.active().panes.index());
        for (tab_index, tab) in self.tabs.all_mut().iter_mut().enumerate() {
            for (index, pane) in tab.panes.all_mut().iter_mut().enumerate() {
                pane.set_focused(
                    self.active && focus == Focus::Terminal && (tab_index, index) == keyboard,
                );
            }
        }
        self.signals.chrome.raise();
    }

    pub fn show_notice(&mut self, text: String) {
        self.notice = Some(Notice { text, until: Some(Instant::now() + NOTICE_TIME) });
        self.signals.chrome.raise();
    }

    pub fn show_lasting_notice(&mut self, text: Option<String>) {
        self.notice = text.map(|text| Notice { text, until: None });
        self.signals.chrome.raise();
    }
}
