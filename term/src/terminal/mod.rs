//! The emulator: bytes in; text, replies and events out. It does no I/O.

mod blocks;
mod copy_mode;
mod dispatch;
mod modes;
mod osc;
mod queries;
mod row;
mod search;
mod selection;
mod snapshot;
mod status;
mod viewport;

use std::mem::discriminant;
use std::time::Duration;

pub use blocks::format_duration;
pub use copy_mode::CopyRequest;
pub use row::{Cell, Cursor, CursorShape, Decorations, FontStyle, Row, Underline};
pub use search::{Direction, Matches};
pub use selection::{SelectionKind, ViewPoint};
pub use snapshot::{Presentation, Snapshot};
pub use status::{State, Status};
pub use viewport::{Scroll, ScrollPosition};

use crate::anchor::{Anchor, Position};
use crate::color::Palette;
use crate::images::Images;
use crate::scanner::Scanner;
use crate::screen::Screen;
use crate::settings::CursorSettings;
use crate::shell::{Command, Output, Shell};
use crate::size::Size;
use crate::view::View;

/// Something for the desktop to act on.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Bell,
    /// The shell has marked the end of a command.
    Finished {
        command: String,
        exit_code: Option<i32>,
        duration: Duration,
    },
    Copy(String),
    CopyToPrimary(String),
    Notify {
        title: String,
        body: String,
    },
}

/// A place in the output to read on from.
pub struct Bookmark(Anchor);

pub struct Terminal {
    scanner: Scanner,
    screen: Screen,
    modes: modes::Modes,
    shell: Shell,
    palette: Palette,
    title: Option<String>,
    pointer_shape: Option<String>,
    tasks: status::Tasks,
    images: Images,
    /// The top row shown, while the user has scrolled back.
    viewport: Option<Anchor>,
    selection: Option<selection::Selection>,
    search: Option<search::Search>,
    copy_mode: Option<copy_mode::CopyMode>,
    replies: Vec<u8>,
    events: Vec<Event>,
}

impl Terminal {
    pub fn new(size: Size, history_lines: usize, palette: Palette) -> Self {
        Self {
            scanner: Scanner::default(),
            screen: Screen::new(size, history_lines),
            modes: modes::Modes::default(),
            shell: Shell::default(),
            palette,
            title: None,
            pointer_shape: None,
            tasks: status::Tasks::default(),
            images: Images::default(),
            viewport: None,
            selection: None,
            search: None,
            copy_mode: None,
            replies: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Trusts the prompt marks that carry this nonce.
    pub fn expect_hooks(&mut self, nonce: String) {
        self.shell = Shell::new(Some(nonce));
    }

    /// Applies a program's output. It may be cut anywhere.
    pub fn feed(&mut self, bytes: &[u8]) {
        let mut scanner = std::mem::take(&mut self.scanner);
        scanner.scan(bytes, self);
        self.scanner = scanner;
    }

    /// The bytes that are due to the program.
    pub fn take_replies(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.replies)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn reply(&mut self, text: &str) {
        self.replies.extend_from_slice(text.as_bytes());
    }

    /// Keeps only the latest event of each kind, so a flood of them costs nothing.
    fn emit(&mut self, event: Event) {
        self.events.retain(|earlier| discriminant(earlier) != discriminant(&event));
        self.events.push(event);
    }

    pub fn size(&self) -> Size {
        self.screen.size()
    }

    pub fn resize(&mut self, size: Size) {
        if size != self.size() {
            self.screen.resize(size, self.shell.live_prompt());
            self.report_size_in_band();
        }
    }

    pub fn set_palette(&mut self, palette: Palette) {
        if palette != self.palette {
            self.palette = palette;
            self.report_new_color_scheme();
        }
    }

    /// The cursor that a program gets when it asks for the default one.
    pub fn set_default_cursor(&mut self, settings: CursorSettings) {
        self.screen.set_default_cursor(settings);
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The CSS name of the mouse pointer that the program asked for.
    pub fn pointer_shape(&self) -> Option<&str> {
        self.pointer_shape.as_deref()
    }

    pub fn is_alternate_screen(&self) -> bool {
        self.screen.is_alternate()
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.screen)
    }

    /// Where the next character would go.
    pub fn cursor_position(&self) -> Position {
        self.screen.cursor_position()
    }

    pub fn bookmark_cursor(&mut self) -> Bookmark {
        Bookmark(self.screen.anchor_at_cursor())
    }

    /// Where a bookmark is now, unless its text is gone or covered.
    pub fn find_bookmark(&self, bookmark: &Bookmark) -> Option<Position> {
        self.screen.position(&bookmark.0)
    }

    pub fn shell(&self) -> &Shell {
        &self.shell
    }

    /// What a command printed, also while a full-screen program covers it.
    pub fn output(&mut self, command: &Command) -> Output {
        command.output(&mut self.screen)
    }

    pub fn can_compress_history(&self) -> bool {
        self.screen.history.can_compress()
    }

    /// Compresses one old page. It takes well under a millisecond.
    pub fn compress_history(&mut self) {
        self.screen.history.compress_one();
    }
}
