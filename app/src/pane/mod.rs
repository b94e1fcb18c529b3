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
/// The cursor stays lit after this many half blinks without a key, so an idle window sleeps.
const MAX_BLINKS: u32 = 20;

pub struct TerminalPane {
    pub session: Arc<Session>,
    pub cache: RowCache,
    pub snapshot: Snapshot,
    /// Text that an input method is still composing.
    pub preedit: String,
    mouse: mouse::MouseState,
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
            held_since: None,
            last_key: Instant::now(),
            _watcher: watcher,
        }
    }

    /// Takes a new snapshot. Returns when to take the next, even if nothing happens.
    pub fn refresh(&mut self, focused: bool) -> Option<Instant> {
        let autoscroll = self.autoscroll();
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
        let cursor_dark = blinking && blinks % 2 == 1;
        self.snapshot = terminal.snapshot(Presentation { focused, cursor_dark, preedit: &self.preedit });
        autoscroll.or((blinking && self.snapshot.cursor_blinks).then(|| self.last_key + BLINK * (blinks + 1)))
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
