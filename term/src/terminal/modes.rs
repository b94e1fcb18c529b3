//! The modes that the library lacks, and the resets that clear them.

use std::collections::VecDeque;

use alacritty_terminal::term::TermMode;

use super::Terminal;
use crate::input::{InputModes, KeyboardFlags, MouseEncoding, MouseTracking};
use crate::scanner::Csi;

const COLUMNS_132: u16 = 3;
const REVERSE_VIDEO: u16 = 5;
const ORIGIN: u16 = 6;
const X10_MOUSE: u16 = 9;
const ALLOW_132_COLUMNS: u16 = 40;
const ALTERNATE_SCREEN: u16 = 47;
const APPLICATION_KEYPAD: u16 = 66;
const COLUMN_MARGINS: u16 = 69;
const PIXEL_MOUSE: u16 = 1016;
const ALTERNATE_SCREEN_CLEARED: u16 = 1047;
const SAVED_CURSOR: u16 = 1048;
const ALTERNATE_SCREEN_AND_CURSOR: u16 = 1049;
const SYNCHRONIZED_OUTPUT: u16 = 2026;
const GRAPHEME_CLUSTERS: u16 = 2027;
const COLOR_SCHEME_REPORTS: u16 = 2031;
const SIZE_REPORTS: u16 = 2048;

/// The private modes that are a plain switch of our own.
const SWITCHES: [u16; 8] = [
    REVERSE_VIDEO,
    X10_MOUSE,
    ALLOW_132_COLUMNS,
    COLUMN_MARGINS,
    PIXEL_MOUSE,
    SYNCHRONIZED_OUTPUT,
    COLOR_SCHEME_REPORTS,
    SIZE_REPORTS,
];

/// Pushing more drops the oldest.
const MAX_KEYBOARD_STACK: usize = 64;

/// The library's own stack panics when it is full, and misreports flags that were set directly.
#[derive(Default)]
struct KeyboardStack {
    current: KeyboardFlags,
    earlier: VecDeque<KeyboardFlags>,
}

#[derive(Default)]
pub(super) struct Modes {
    switches: [bool; SWITCHES.len()],
    /// For the primary and the alternate screen.
    keyboard: [KeyboardStack; 2],
    modify_other_keys: u8,
    saved_origin: bool,
}

impl Modes {
    fn switch(&self, mode: u16) -> Option<bool> {
        SWITCHES.iter().position(|&switch| switch == mode).map(|index| self.switches[index])
    }

    fn is_on(&self, mode: u16) -> bool {
        self.switch(mode) == Some(true)
    }

    fn set(&mut self, mode: u16, on: bool) {
        if let Some(index) = SWITCHES.iter().position(|&switch| switch == mode) {
            self.switches[index] = on;
        }
    }

    pub fn allows_column_margins(&self) -> bool {
        self.is_on(COLUMN_MARGINS)
    }

    pub fn reverses_video(&self) -> bool {
        self.is_on(REVERSE_VIDEO)
    }
}

impl Terminal {
    /// Whether the program asks that no frame be drawn just now.
    pub fn holds_frame(&self) -> bool {
        self.modes.is_on(SYNCHRONIZED_OUTPUT)
    }

    pub fn input_modes(&self) -> InputModes {
        let has = |flag| self.screen.mode().contains(flag);
        InputModes {
            application_cursor: has(TermMode::APP_CURSOR),
            application_keypad: has(TermMode::APP_KEYPAD),
            new_line: has(TermMode::LINE_FEED_NEW_LINE),
            bracketed_paste: has(TermMode::BRACKETED_PASTE),
            focus_reports: has(TermMode::FOCUS_IN_OUT),
            wheel_sends_arrows: has(TermMode::ALT_SCREEN | TermMode::ALTERNATE_SCROLL),
            keyboard: self.modes.keyboard[usize::from(self.screen.is_alternate())].current,
            modify_other_keys: self.modes.modify_other_keys,
            mouse_tracking: match () {
                _ if has(TermMode::MOUSE_MOTION) => MouseTracking::AnyMotion,
                _ if has(TermMode::MOUSE_DRAG) => MouseTracking::Drags,
                _ if has(TermMode::MOUSE_REPORT_CLICK) => MouseTracking::Clicks,
                _ if self.modes.is_on(X10_MOUSE) => MouseTracking::Presses,
                _ => MouseTracking::Off,
            },
            mouse_encoding: match () {
                _ if self.modes.is_on(PIXEL_MOUSE) => MouseEncoding::SgrPixels,
                _ if has(TermMode::SGR_MOUSE) => MouseEncoding::Sgr,
                _ if has(TermMode::UTF8_MOUSE) => MouseEncoding::Utf8,
                _ => MouseEncoding::Bytes,
            },
        }
    }

    /// DECSET and DECRST.
    pub(super) fn set_mode(&mut self, mode: u16, on: bool) {
        self.modes.set(mode, on);
        match mode {
            // `tput init` sends this, and must not clear the screen.
            COLUMNS_132 if !self.modes.is_on(ALLOW_132_COLUMNS) => {}
            // The window keeps its width, but programs rely on the side effects.
            COLUMNS_132 => {
                self.screen.clear_column_margins();
                self.screen.set_row_margins(0, 0);
                self.screen.erase_rows(0..self.size().rows());
            }
            ORIGIN => {
                self.forward_mode(mode, on);
                self.screen.go_to(Some(0), Some(0));
            }
            APPLICATION_KEYPAD => self.forward(if on { b"\x1b=" } else { b"\x1b>" }),
            COLUMN_MARGINS if !on => self.screen.clear_column_margins(),
            ALTERNATE_SCREEN | ALTERNATE_SCREEN_CLEARED => {
                let (row, column) = self.screen.cursor();
                self.switch_screen(on);
                self.screen.place_cursor(row, column);
            }
            ALTERNATE_SCREEN_AND_CURSOR => self.switch_screen(on),
            SAVED_CURSOR if on => self.save_cursor(),
            SAVED_CURSOR => self.restore_cursor(),
            GRAPHEME_CLUSTERS => self.screen.clusters = on,
            SIZE_REPORTS => self.report_size_in_band(),
            _ if self.modes.switch(mode).is_none() => self.forward_mode(mode, on),
            _ => {}
        }
    }

    fn forward_mode(&mut self, mode: u16, on: bool) {
        self.forward(format!("\x1b[?{mode}{}", if on { 'h' } else { 'l' }).as_bytes());
    }

    fn switch_screen(&mut self, alternate: bool) {
        if alternate != self.screen.is_alternate() {
            self.screen.set_alternate(alternate);
            self.modes.keyboard[1] = KeyboardStack::default();
            (self.selection, self.viewport) = (None, None);
        }
    }

    /// DECRQM.
    pub(super) fn report_mode(&mut self, mode: u16) {
        let state = match mode {
            ALTERNATE_SCREEN | ALTERNATE_SCREEN_CLEARED => Some(self.screen.is_alternate()),
            APPLICATION_KEYPAD => Some(self.screen.mode().contains(TermMode::APP_KEYPAD)),
            GRAPHEME_CLUSTERS => Some(self.screen.clusters),
            _ => self.modes.switch(mode),
        };
        match state {
            Some(on) => self.reply(&format!("\x1b[?{mode};{}$y", if on { 1 } else { 2 })),
            None => self.forward(format!("\x1b[?{mode}$p").as_bytes()),
        }
    }

    pub(super) fn report_size_in_band(&mut self) {
        if self.modes.is_on(SIZE_REPORTS) {
            let (size, (width, height)) = (self.size(), self.size().pixels());
            self.reply(&format!("\x1b[48;{};{};{height};{width}t", size.rows(), size.columns()));
        }
    }

    pub(super) fn report_new_color_scheme(&mut self) {
        if self.modes.is_on(COLOR_SCHEME_REPORTS) {
            self.report_color_scheme();
        }
    }

    /// DECSC. The library saves all but the origin mode.
    pub(super) fn save_cursor(&mut self) {
        self.modes.saved_origin = self.screen.mode().contains(TermMode::ORIGIN);
        self.forward(b"\x1b7");
    }

    pub(super) fn restore_cursor(&mut self) {
        if self.modes.saved_origin != self.screen.mode().contains(TermMode::ORIGIN) {
            self.forward_mode(ORIGIN, self.modes.saved_origin);
        }
        self.forward(b"\x1b8");
    }

    /// The kitty keyboard protocol's query, set, push and pop.
    pub(super) fn keyboard_protocol(&mut self, csi: &Csi) {
        let stack = &mut self.modes.keyboard[usize::from(self.screen.is_alternate())];
        let flags = KeyboardFlags::from_bits_truncate(csi.param(0) as u8);
        match (csi.marker, csi.amount(1)) {
            (b'=', 1) => stack.current = flags,
            (b'=', 2) => stack.current.insert(flags),
            (b'=', 3) => stack.current.remove(flags),
            (b'>', _) => {
                if stack.earlier.len() == MAX_KEYBOARD_STACK {
                    stack.earlier.pop_front();
                }
                stack.earlier.push_back(std::mem::replace(&mut stack.current, flags));
            }
            (b'<', _) => {
                for _ in 0..csi.amount(0).min(MAX_KEYBOARD_STACK + 1) {
                    stack.current = stack.earlier.pop_back().unwrap_or_default();
                }
            }
            (b'?', _) => {
                let reply = format!("\x1b[?{}u", stack.current.bits());
                self.reply(&reply);
            }
            _ => {}
        }
    }

    /// XTMODKEYS and its query.
    pub(super) fn modify_other_keys(&mut self, csi: &Csi) {
        match (csi.marker, csi.params()) {
            (b'>', [4, ..] | [0]) => self.modes.modify_other_keys = csi.param(1).min(2) as u8,
            (b'?', [4]) => self.reply(&format!("\x1b[>4;{}m", self.modes.modify_other_keys)),
            _ => {}
        }
    }

    /// DECSTR. Like xterm, it leaves wrapping on.
    pub(super) fn soft_reset(&mut self) {
        let (row, column) = self.screen.cursor();
        self.forward(b"\x1b[?25;7h\x1b[?1;6l\x1b[4l\x1b>\x1b[0 q");
        self.modes.set(COLUMN_MARGINS, false);
        self.modes.saved_origin = false;
        self.screen.reset_pen_and_margins();
        self.screen.place_cursor(row, column);
    }

    /// RIS.
    pub(super) fn reset(&mut self) {
        self.screen.reset();
        self.forward(b"\x1b]104\x07\x1b]110\x07\x1b]111\x07\x1b]112\x07");
        self.modes = Modes::default();
        (self.title, self.pointer_shape, self.tasks, self.images) = Default::default();
        (self.selection, self.viewport) = (None, None);
    }
}
