//! When a window is drawn, and what goes into a frame.

use std::time::{Duration, Instant};

use pillion_renderer::{DrawError, GpuWarmUp, PaneFrame, Renderer};
use pillion_term::Snapshot;

use super::Window;
use super::opening::SAFE_SIDE;
use crate::ui::{Chrome, Layout, Scene};

const BUSY_RETRY: Duration = Duration::from_millis(50);
/// Terminals out of sight are looked at no more often than this.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);
const LOST_RETRY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Timers {
    grid: Option<Instant>,
    chrome: Option<Instant>,
    /// The last frame could not be shown.
    retry: Option<Instant>,
    hidden_served: Option<Instant>,
    /// We asked for the coming frame. Otherwise the window system did, having lost the picture.
    requested: bool,
    chrome_requested: bool,
}

fn earliest(times: impl IntoIterator<Item = Option<Instant>>) -> Option<Instant> {
    times.into_iter().flatten().min()
}

impl Window {
    /// Runs before the loop sleeps. Returns when it has to wake.
    pub fn tick(&mut self) -> Option<Instant> {
        let now = Instant::now();
        let Timers { grid, chrome, retry, .. } = &mut self.timers;
        for (timer, signal) in [
            (grid, &self.signals.grid),
            (retry, &self.signals.grid),
            (chrome, &self.signals.chrome),
        ] {
            if timer.take_if(|due| *due <= now).is_some() {
                signal.raise();
            }
        }
        let hidden_due = self.serve_hidden(now);
        if self.signals.grid.is_raised() || self.signals.chrome.is_raised() {
            let due = self.pacer.next_frame(now);
            if due > now {
                return Some(due);
            }
            self.signals.grid.take();
            self.serve_terminals();
            self.timers.chrome_requested |= self.signals.chrome.take();
            // A hidden window may get no frame, but its program must still be served at this pace.
            if std::mem::replace(&mut self.timers.requested, true) {
                self.pacer.note_frame(now, now, self.bytes_read());
            }
            self.os.request_redraw();
        }
        earliest([self.timers.grid, self.timers.chrome, self.timers.retry, hidden_due])
    }

    fn serve_hidden(&mut self, now: Instant) -> Option<Instant> {
        let due = self.timers.hidden_served.map_or(now, |served| served + HIDDEN_INTERVAL);
        if due <= now && self.signals.hidden.take() {
            self.timers.hidden_served = Some(now);
            self.serve_terminals();
        }
        (due > now && self.signals.hidden.is_raised()).then_some(due)
    }

    fn bytes_read(&self) -> u64 {
        self.tabs.active().panes.all().iter().map(|pane| pane.session.bytes_read()).sum()
    }

    pub(super) fn draw(&mut self) {
        let (started, bytes_read) = (Instant::now(), self.bytes_read());
        let exposed = !std::mem::take(&mut self.timers.requested);
        if self.occluded {
            self.tabs.assistant_mut().refresh_card(false);
            return self.pacer.note_frame(started, started, bytes_read);
        }
        if self.renderer.is_none() {
            self.replace_renderer();
        }
        if std::mem::take(&mut self.timers.chrome_requested)
            | self.lay_out()
            | self.refresh_grid()
            | self.reader.is_listening()
        {
            self.run_chrome();
        }
        self.place_input_method();
        self.update_pointer_shape();

        let Some(renderer) = &mut self.renderer else { return };
        if exposed {
            renderer.expose();
        }
        let background = self.tabs.pane().snapshot.background;
        let panes = self
            .tabs
            .active_mut()
            .panes
            .all_mut()
            .iter_mut()
            .enumerate()
            .filter(|(_, pane)| pane.is_visible());
        let frames = panes.map(|(index, pane)| {
            let place = self.layout.pane(index).place(self.layout.scale, pane.slide_pixels());
            PaneFrame { snapshot: &pane.snapshot, cache: &mut pane.cache, place }
        });
        let opacity = if self.translucent { self.shared.config.window.opacity.get() } else { 1.0 };
        let notify = || self.os.pre_present_notify();
        match renderer.draw(
            &mut self.fonts,
            background,
            opacity,
            &mut frames.collect::<Vec<_>>(),
            notify,
        ) {
            Err(error @ DrawError::Lost(_)) => {
                crate::diagnostics::report(error);
                self.renderer = None;
                self.timers.retry = Some(started + LOST_RETRY);
            }
            Err(DrawError::Busy) => self.timers.retry = Some(started + BUSY_RETRY),
            Ok(()) if self.chrome.is_none() => {
                let side = renderer.max_texture_side();
                self.chrome = Some(Chrome::new(&self.os, &self.theme, side));
                self.timers.chrome = Some(started);
            }
            Ok(()) => {}
        }
        self.pacer.note_frame(started, Instant::now(), bytes_read);
    }

    /// Returns whether something that the chrome shows has changed.
    fn refresh_grid(&mut self) -> bool {
        let shown = |snapshot: &Snapshot| {
            let scroll = Some(snapshot.scroll).filter(|scroll| scroll.is_scrolled_back());
            (scroll, snapshot.status.clone(), snapshot.link.clone(), snapshot.copy_mode)
        };
        let (mut changed, mut next) = (false, None);
        for pane in
            self.tabs.active_mut().panes.all_mut().iter_mut().filter(|pane| pane.is_visible())
        {
            let before = shown(&pane.snapshot);
            next = earliest([next, pane.refresh()]);
            changed |= shown(&pane.snapshot) != before;
        }
        self.timers.grid = next;
        changed
    }

    /// The shell and its history are untouched by the loss of a device.
    fn replace_renderer(&mut self) {
        self.chrome = None;
        self.tabs
            .active_mut()
            .panes
            .all_mut()
            .iter_mut()
            .for_each(|pane| pane.cache = Default::default());
        match Renderer::new(self.os.clone(), self.os.inner_size().into(), GpuWarmUp::start()) {
            Ok(renderer) => self.renderer = Some(renderer),
            Err(error) => {
                crate::diagnostics::report(error);
                self.timers.retry = Some(Instant::now() + LOST_RETRY);
            }
        }
    }

    /// Returns whether anything moved.
    pub(super) fn lay_out(&mut self) -> bool {
        let (pixels, scale) = (self.os.inner_size(), self.os.scale_factor() as f32);
        let limit = self.renderer.as_ref().map_or(SAFE_SIDE, Renderer::max_texture_side);
        // A minimised window has no size, which is no reason to reflow the text.
        let old = (self.layout.window.size() * self.layout.scale).round();
        let size = match (pixels.width, pixels.height) {
            (0, _) | (_, 0) => (old.x as u32, old.y as u32),
            (width, height) => (width.min(limit), height.min(limit)),
        };
        self.renderer.iter_mut().for_each(|renderer| renderer.resize(size));
        self.fonts.set_scale(scale * self.zoom);
        let tab = self.tabs.active();
        let layout = Layout::new(size, &self.shared.config, self.fonts.metrics(), scale, tab);
        layout.panes.iter().for_each(|pane| tab.panes.all()[pane.index].session.resize(pane.size));
        std::mem::replace(&mut self.layout, layout) != self.layout
    }

    /// egui takes all events of a pass as one moment. So this is also called between frames,
    /// wherever the order of events matters.
    pub(super) fn run_chrome(&mut self) {
        for tab in self.tabs.all_mut() {
            tab.assistant.finish_connecting(&tab.panes.focused().session);
        }
        let (active_tab, tab) = (self.tabs.index(), self.tabs.active_mut());
        let arms_at = tab.assistant.refresh_card(self.question.is_none() && self.picker.is_none());
        self.notice.take_if(|notice| notice.until.is_some_and(|until| until <= Instant::now()));
        let (Some(chrome), Some(renderer)) = (&mut self.chrome, &mut self.renderer) else { return };
        let scene = Scene {
            layout: &self.layout,
            config: &self.shared.config,
            settings_path: &self.shared.settings.path,
            tabs: &self.labels,
            active_tab,
            panes: &tab.panes,
            assistant: &mut tab.assistant,
            focus: self.focus,
            active: self.active,
            find: self.find.as_mut(),
            picker: self.picker.as_mut(),
            question: self.question.as_ref(),
            notice: self.notice.as_ref(),
        };
        let requests = self.reader.requests.try_iter().map(egui::Event::AccessKitActionRequest);
        requests.for_each(|event| chrome.push_event(event));
        let output = chrome.run(&self.os, scene, self.reader.is_listening());
        if let Some(tree) = output.spoken {
            self.reader.adapter.update_if_active(|| tree);
        }
        renderer.set_chrome(output.frame);
        let notice_ends = self.notice.as_ref().and_then(|notice| notice.until);
        self.timers.chrome = earliest([output.repaint_at, arms_at, notice_ends]);
        output.intents.into_iter().for_each(|intent| self.carry_out(intent));
    }
}
