//! One terminal in a window: its session, its picture, and the input that goes to it.

mod mouse;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use mouse::Pointer;
use pillion_renderer::RowCache;
use pillion_term::input::{InputModes, KeyEvent, Paste};
use pillion_term::{Presentation, Scroll, Session, Snapshot, Watcher};

/// A program that never ends its synchronised update is drawn anyway after this.
const MAX_HOLD: Duration = Duration::from_millis(150);
const BLINK: Duration = Duration::from_millis(530);
/// Cursor and text stay lit after this many half blinks without a key, so an idle window sleeps.
const MAX_BLINKS: u32 = 20;

pub struct TerminalPane {
    pub session: Arc<Session>,
    pub cache: RowCache,
    pub snapshot: Snapshot,
    /// Text that an input method is still composing.
    pub preedit: String,
    mouse: mouse::MouseState,
    /// The share of the top row that a touchpad has scrolled out of view.
    slide: f64,
    held_since: Option<Instant>,
    last_key: Instant,
    _watcher: Arc<Watcher>,
}

impl TerminalPane {
    pub fn new(session: Session, watcher: Arc<Watcher>) -> Self {
        session.watch(&watcher);
        let snapshot = session.terminal().snapshot(Presentation::default());
        Self {
            session: Arc::new(session),
            cache: RowCache::default(),
            snapshot,
            preedit: String::new(),
            mouse: mouse::MouseState::default(),
            slide: 0.0,
            held_since: None,
            last_key: Instant::now(),
            _watcher: watcher,
        }
    }

    /// Takes a new snapshot. Returns when to take the next, even if nothing happens.
    pub fn refresh(&mut self, focused: bool) -> Option<Instant> {
        let (autoscroll, pointer) = (self.autoscroll(), self.hovered());
        let (terminal, now) = (self.session.terminal(), Instant::now());
        if terminal.holds_frame() {
            let deadline = *self.held_since.get_or_insert(now) + MAX_HOLD;
            if now < deadline {
                return Some(deadline);
            }
        }
        self.held_since = None;
        let blinks = (now - self.last_key).div_duration_f32(BLINK) as u32;
        let blinking = focused && blinks < MAX_BLINKS;
        self.snapshot = terminal.snapshot(Presentation {
            focused,
            dark_half_of_blink: blinking && blinks % 2 == 1,
            preedit: &self.preedit,
            pointer,
            extra_row: self.slide > 0.0,
        });
        if !self.snapshot.scroll.is_scrolled_back() {
            self.slide = 0.0;
        }
        let next_blink = self.last_key + BLINK * (blinks + 1);
        autoscroll.or((blinking && self.snapshot.blinks).then_some(next_blink))
    }

    pub fn slide_pixels(&self) -> u32 {
        (self.slide * self.snapshot.size.cell_pixels().1 as f64) as u32
    }

    pub fn scroll(&mut self, scroll: Scroll) {
        self.session.terminal().scroll(scroll);
        self.slide = 0.0;
    }

    /// Scrolls down by rows and parts of one.
    fn slide_by(&mut self, rows: f64) {
        let total = self.slide + rows;
        let whole = total.floor();
        let moved = self.session.terminal().scroll(Scroll::Rows(whole as isize));
        self.slide = if moved || whole == 0.0 { total - whole } else { 0.0 };
    }

    pub fn modes(&self) -> InputModes {
        self.session.terminal().input_modes()
    }

    pub fn key(&mut self, event: &KeyEvent) {
        let bytes = self.modes().encode_key(event);
        if event.is_typing() { self.type_bytes(bytes) } else { self.session.report(bytes) }
    }

    pub fn paste(&mut self, paste: &Paste) {
        self.type_bytes(paste.encode(&self.modes()));
    }

    fn type_bytes(&mut self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.session.input(bytes);
            let mut terminal = self.session.terminal();
            terminal.scroll(Scroll::Bottom);
            terminal.clear_selection();
            self.last_key = Instant::now();
        }
    }

    pub fn report_focus(&mut self, focused: bool) {
        self.last_key = Instant::now();
        self.session.report(self.modes().encode_focus(focused).to_vec());
    }
}

#[cfg(all(test, unix))]
mod tests {
    use pillion_term::{Launch, Size};

    use super::*;

    fn pane(output: &str) -> TerminalPane {
        let session = Session::spawn(Launch {
            command: vec!["cat".into()],
            folder: std::env::temp_dir(),
            environment: Vec::new(),
            size: Size::new(10, 3).with_cell_pixels(8, 16),
            scrollback: Default::default(),
            palette: Default::default(),
        });
        let pane = TerminalPane::new(session.unwrap(), Arc::new(|| ()));
        pane.session.terminal().feed(output.as_bytes());
        pane
    }

    #[test]
    fn a_blinking_cursor_stays_lit_once_the_user_is_idle() {
        let mut pane = pane("\x1b[1 q");
        for (blinks, lit, wakes) in
            [(1, false, true), (2, true, true), (MAX_BLINKS + 1, true, false)]
        {
            pane.last_key = Instant::now() - BLINK * blinks;
            let next = pane.refresh(true);
            assert_eq!((pane.snapshot.rows[0].cursor.is_some(), next.is_some()), (lit, wakes));
        }
    }

    #[test]
    fn a_touchpad_scrolls_history_by_the_pixel_and_stops_at_both_ends() {
        let mut pane = pane("a\r\nb\r\nc\r\nd\r\ne");
        // Rows scrolled, and then: the lines above the view and the pixels slid.
        let steps = [
            (0.25, (2, 0)),
            (-0.25, (1, 12)),
            (-1.0, (0, 12)),
            (-1.0, (0, 0)),
            (1.5, (1, 8)),
            (0.75, (2, 0)),
        ];
        for (rows, expected) in steps {
            pane.wheel([0.0, rows], Pointer::default());
            pane.refresh(true);
            assert_eq!((pane.snapshot.scroll.above, pane.slide_pixels()), expected, "after {rows}");
            assert_eq!(pane.snapshot.rows.len(), 3 + usize::from(expected.1 > 0));
        }
    }
}
