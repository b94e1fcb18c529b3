//! One terminal in a window: its session, its picture, and the input that goes to it.

mod mouse;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use mouse::Pointer;
use pillion_renderer::RowCache;
use pillion_term::input::{InputModes, KeyEvent, Paste};
use pillion_term::{Phase, Presentation, Scroll, Session, Snapshot, State, Watcher};

/// A program that never ends its synchronised update is drawn anyway after this.
const MAX_HOLD: Duration = Duration::from_millis(150);
const BLINK: Duration = Duration::from_millis(530);
/// Cursor and text stay lit after this many half blinks without a key, so an idle window sleeps.
const MAX_BLINKS: u32 = 20;

const MAX_TITLE_CHARACTERS: usize = 200;

pub struct TerminalPane {
    pub session: Arc<Session>,
    pub cache: RowCache,
    pub snapshot: Snapshot,
    /// Text that an input method is still composing.
    pub preedit: String,
    /// The most pressing thing that happened while the user could not see it.
    pub missed: Option<State>,
    first_folder: PathBuf,
    focused: bool,
    visible: Arc<AtomicBool>,
    mouse: mouse::MouseState,
    /// The share of the top row that a touchpad has scrolled out of view.
    slide: f64,
    held_since: Option<Instant>,
    last_key: Instant,
    _watcher: Arc<Watcher>,
}

impl TerminalPane {
    /// Output calls `shown` or `hidden`, so that a terminal out of sight causes no frame.
    pub fn new(
        session: Session,
        folder: PathBuf,
        shown: Arc<Watcher>,
        hidden: Arc<Watcher>,
    ) -> Self {
        let visible = Arc::new(AtomicBool::new(false));
        let flag = visible.clone();
        let watcher: Arc<Watcher> =
            Arc::new(move || if flag.load(Ordering::Relaxed) { shown() } else { hidden() });
        session.watch(&watcher);
        let snapshot = session.terminal().snapshot(Presentation::default());
        Self {
            session: Arc::new(session),
            cache: RowCache::default(),
            snapshot,
            preedit: String::new(),
            missed: None,
            first_folder: folder,
            focused: false,
            visible,
            mouse: mouse::MouseState::default(),
            slide: 0.0,
            held_since: None,
            last_key: Instant::now(),
            _watcher: watcher,
        }
    }

    /// Takes a new snapshot. Returns when to take the next, even if nothing happens.
    pub fn refresh(&mut self) -> Option<Instant> {
        let focused = self.focused;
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

    pub fn set_focused(&mut self, focused: bool) {
        if std::mem::replace(&mut self.focused, focused) != focused {
            self.preedit.clear();
            self.last_key = Instant::now();
            self.session.report(self.modes().encode_focus(focused).to_vec());
        }
    }

    pub fn is_visible(&self) -> bool {
        self.visible.load(Ordering::Relaxed)
    }

    /// A hidden terminal keeps no picture.
    pub fn set_visible(&mut self, visible: bool) {
        if self.visible.swap(visible, Ordering::Relaxed) && !visible {
            (self.cache, self.snapshot.rows) = Default::default();
            self.leave();
        }
    }

    pub fn folder(&self) -> PathBuf {
        self.session.folder().unwrap_or_else(|| self.first_folder.clone())
    }

    /// The program's own title, or else the running command, or else the folder.
    pub fn title(&self) -> String {
        let terminal = self.session.terminal();
        let shell = terminal.shell();
        let running = shell
            .commands()
            .back()
            .filter(|_| shell.phase() == Phase::Running)
            .and_then(|command| command.text.lines().next());
        let folder = shell.folder().map(|folder| match std::path::Path::new(&folder.path) {
            path if Some(path) == std::env::home_dir().as_deref() => "~",
            path => path.file_name().and_then(|name| name.to_str()).unwrap_or("/"),
        });
        let title = terminal.title().or(running).or(folder).unwrap_or(self.session.program());
        title.chars().filter(|c| !c.is_control()).take(MAX_TITLE_CHARACTERS).collect()
    }

    /// The name of a job that closing would end.
    pub fn busy_program(&self) -> Option<String> {
        let foreground = self.session.foreground();
        (!foreground.is_first_program)
            .then(|| foreground.name.unwrap_or_else(|| "A program".into()))
    }
}

impl Drop for TerminalPane {
    /// The agent may hold the session for longer.
    fn drop(&mut self) {
        self.session.close();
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
        let mut pane =
            TerminalPane::new(session.unwrap(), PathBuf::new(), Arc::new(|| ()), Arc::new(|| ()));
        pane.set_focused(true);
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
            let next = pane.refresh();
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
            pane.refresh();
            assert_eq!((pane.snapshot.scroll.above, pane.slide_pixels()), expected, "after {rows}");
            assert_eq!(pane.snapshot.rows.len(), 3 + usize::from(expected.1 > 0));
        }
    }
}
