//! When a window is drawn, and what goes into a frame.

use std::time::{Duration, Instant};

use pillion_renderer::{DrawError, GpuWarmUp, PaneFrame, Renderer};
use pillion_term::Snapshot;

use super::Window;
use crate::ui::{Chrome, Layout, Scene};

const BUSY_RETRY: Duration = Duration::from_millis(50);
const LOST_RETRY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Timers {
    grid: Option<Instant>,
    chrome: Option<Instant>,
    /// The last frame could not be shown.
    retry: Option<Instant>,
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
        for (timer, signal) in
            [(grid, &self.redraw), (retry, &self.redraw), (chrome, &self.redraw_chrome)]
        {
            if timer.take_if(|due| *due <= now).is_some() {
                signal.raise();
            }
        }
        if self.redraw.is_raised() || self.redraw_chrome.is_raised() {
            let due = self.pacer.next_frame(now);
            if due > now {
                return Some(due);
            }
            self.redraw.take();
            self.serve_terminal();
            self.timers.chrome_requested |= self.redraw_chrome.take();
            // A hidden window may get no frame, but its program must still be served at this pace.
            if std::mem::replace(&mut self.timers.requested, true) {
                self.pacer.note_frame(now, now, self.pane.session.bytes_read());
            }
            self.os.request_redraw();
        }
        earliest([self.timers.grid, self.timers.chrome, self.timers.retry])
    }

    pub(super) fn draw(&mut self) {
        let (started, bytes_read) = (Instant::now(), self.pane.session.bytes_read());
        let exposed = !std::mem::take(&mut self.timers.requested);
        if self.occluded {
            self.assistant.refresh_card(false);
            return self.pacer.note_frame(started, started, bytes_read);
        }
        if self.renderer.is_none() {
            self.replace_renderer();
        }
        if std::mem::take(&mut self.timers.chrome_requested) | self.lay_out() | self.refresh_grid()
        {
            self.run_chrome();
        }
        self.place_input_method();
        self.update_pointer_shape();

        let Some(renderer) = &mut self.renderer else { return };
        if exposed {
            renderer.expose();
        }
        let (origin, slide) = (self.layout.grid_origin(), self.pane.slide_pixels());
        let (snapshot, cache) = (&self.pane.snapshot, &mut self.pane.cache);
        let mut panes = [PaneFrame { snapshot, cache, origin, slide }];
        let notify = || self.os.pre_present_notify();
        match renderer.draw(&mut self.fonts, snapshot.background, &mut panes, notify) {
            Err(error @ DrawError::Lost(_)) => {
                eprintln!("pillion: {error}");
                self.renderer = None;
                self.timers.retry = Some(started + LOST_RETRY);
            }
            Err(DrawError::Busy) => self.timers.retry = Some(started + BUSY_RETRY),
            Ok(()) if self.chrome.is_none() => {
                let side = renderer.max_texture_side();
                self.chrome = Some(Chrome::new(&self.os, &self.config.theme, side));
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
        let before = shown(&self.pane.snapshot);
        self.timers.grid = self.pane.refresh(self.terminal_has_focus() && self.question.is_none());
        shown(&self.pane.snapshot) != before
    }

    /// The shell and its history are untouched by the loss of a device.
    fn replace_renderer(&mut self) {
        (self.chrome, self.pane.cache) = Default::default();
        match Renderer::new(self.os.clone(), self.os.inner_size().into(), GpuWarmUp::start()) {
            Ok(renderer) => self.renderer = Some(renderer),
            Err(error) => {
                eprintln!("pillion: {error}");
                self.timers.retry = Some(Instant::now() + LOST_RETRY);
            }
        }
    }

    /// Returns whether anything moved.
    fn lay_out(&mut self) -> bool {
        let Some(renderer) = &mut self.renderer else { return false };
        let (pixels, scale) = (self.os.inner_size(), self.os.scale_factor() as f32);
        // A minimised window has no size, which is no reason to reflow the text.
        if pixels.width == 0 || pixels.height == 0 {
            return false;
        }
        let [width, height] =
            [pixels.width, pixels.height].map(|side| side.min(renderer.max_texture_side()));
        renderer.resize((width, height));
        self.fonts.set_scale(scale * self.zoom);
        let share = self.assistant.open.then_some(self.assistant.share);
        let layout = Layout::new((width, height), self.fonts.metrics(), scale, share);
        self.pane.session.resize(layout.size);
        std::mem::replace(&mut self.layout, layout) != layout
    }

    /// egui takes all events of a pass as one moment. So this is also called between frames,
    /// wherever the order of events matters.
    pub(super) fn run_chrome(&mut self) {
        self.assistant.finish_connecting(&self.pane.session);
        let arms_at = self.assistant.refresh_card(self.question.is_none());
        self.notice.take_if(|notice| notice.until.is_some_and(|until| until <= Instant::now()));
        let (Some(chrome), Some(renderer)) = (&mut self.chrome, &mut self.renderer) else { return };
        let scene = Scene {
            layout: &self.layout,
            config: &self.config,
            settings_path: &self.settings.path,
            title: &self.title,
            snapshot: &self.pane.snapshot,
            assistant: &mut self.assistant,
            focus: self.focus,
            active: self.active,
            find: self.find.as_mut(),
            question: self.question.as_ref(),
            notice: self.notice.as_ref(),
        };
        let output = chrome.run(&self.os, scene);
        renderer.set_chrome(output.frame);
        let notice_ends = self.notice.as_ref().and_then(|notice| notice.until);
        self.timers.chrome = earliest([output.repaint_at, arms_at, notice_ends]);
        output.intents.into_iter().for_each(|intent| self.carry_out(intent));
    }
}
