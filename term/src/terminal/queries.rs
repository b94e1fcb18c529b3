//! Answers a program's questions about the terminal.
//!
//! An answer reaches the program as if typed, so none repeats text that the program supplied.

use alacritty_terminal::vte::ansi::CursorShape;

use super::Terminal;
use crate::color::Palette;
use crate::images::MAX_SIDE;
use crate::scanner::Csi;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What XTGETTCAP tells: the extensions that `xterm-256color` does not list.
const CAPABILITIES: [(&str, &str); 17] = [
    ("TN", "xterm-256color"),
    ("name", "xterm-256color"),
    ("Co", "256"),
    ("colors", "256"),
    ("RGB", "8"),
    ("Tc", ""),
    ("Su", ""),
    ("setrgbf", "\x1b[38:2::%p1%d:%p2%d:%p3%dm"),
    ("setrgbb", "\x1b[48:2::%p1%d:%p2%d:%p3%dm"),
    ("Smulx", "\x1b[4:%p1%dm"),
    ("Setulc", "\x1b[58:2::%p1%{65536}%/%d:%p1%{256}%/%{255}%&%d:%p1%{255}%&%d%;m"),
    ("Ms", "\x1b]52;%p1%s;%p2%s\x07"),
    ("Ss", "\x1b[%p1%d q"),
    ("Se", "\x1b[0 q"),
    ("Sync", "\x1b[?2026%?%p1%{1}%-%tl%eh%;"),
    ("indn", "\x1b[%p1%dS"),
    ("kbs", "\x7f"),
];

impl Terminal {
    /// DA1: a VT220 with sixel, colour and clipboard access.
    pub(super) fn report_attributes(&mut self) {
        self.reply("\x1b[?62;4;22;52c");
    }

    /// DA2, DA3 and XTVERSION.
    pub(super) fn report_identity(&mut self, csi: &Csi) {
        match (csi.marker, csi.action, csi.param(0)) {
            (b'>', b'c', 0) => self.reply("\x1b[>1;10;0c"),
            (b'=', b'c', 0) => self.reply("\x1bP!|00000000\x1b\\"),
            (b'>', b'q', 0) => self.reply(&format!("\x1bP>|Pillion {VERSION}\x1b\\")),
            _ => {}
        }
    }

    /// DSR.
    pub(super) fn report_status(&mut self, csi: &Csi) {
        let (origin, (row, column)) = (self.screen.origin(), self.screen.cursor());
        let row = row.saturating_sub(origin.rows.start) + 1;
        let column = column.saturating_sub(origin.columns.start) + 1;
        match (csi.marker, csi.param(0)) {
            (0, 5) => self.reply("\x1b[0n"),
            (0, 6) => self.reply(&format!("\x1b[{row};{column}R")),
            (b'?', 6) => self.reply(&format!("\x1b[?{row};{column}R")),
            (b'?', 996) => self.report_color_scheme(),
            _ => {}
        }
    }

    pub(super) fn report_color_scheme(&mut self) {
        let dark = self.color(Palette::BACKGROUND).is_dark();
        self.reply(if dark { "\x1b[?997;1n" } else { "\x1b[?997;2n" });
    }

    /// XTWINOPS. Sizes are told; the title is not, and no program moves the window.
    pub(super) fn window_operation(&mut self, csi: &Csi) {
        let size = self.size();
        let (code, (width, height)) = match csi.param(0) {
            14 => (4, size.pixels()),
            16 => (6, size.cell_pixels()),
            18 => (8, (size.columns(), size.rows())),
            19 => (9, (size.columns(), size.rows())),
            _ => return self.forward_csi(csi),
        };
        self.reply(&format!("\x1b[{code};{height};{width}t"));
    }

    pub(super) fn device_control(&mut self, body: &[u8]) {
        match body {
            [b'$', b'q', setting @ ..] => self.report_setting(setting),
            [b'+', b'q', names @ ..] => {
                let names = names.split(|&byte| byte == b';').take(CAPABILITIES.len() * 4);
                names.for_each(|name| self.report_capability(name));
            }
            _ if body.iter().find(|byte| !matches!(byte, b'0'..=b';')) == Some(&b'q') => {
                self.images.sixel(body, &mut self.screen);
            }
            _ => {}
        }
    }

    /// XTSMGRAPHICS: the number of sixel colours, and the largest image.
    pub(super) fn report_graphics_limit(&mut self, csi: &Csi) {
        let (width, height) = self.size().pixels();
        self.reply(&match (csi.param(0), csi.param(1)) {
            (1, _) => "\x1b[?1;0;256S".to_owned(),
            (2, 4) => format!("\x1b[?2;0;{MAX_SIDE};{}S", MAX_SIDE / 2),
            (2, _) => format!("\x1b[?2;0;{width};{height}S"),
            (item, _) => format!("\x1b[?{item};1S"),
        });
    }

    /// DECRQSS.
    fn report_setting(&mut self, setting: &[u8]) {
        let margins = self.screen.margins();
        let value = match setting {
            b"m" => format!("{}m", self.screen.graphic_rendition()),
            b"r" => format!("{};{}r", margins.rows.start + 1, margins.rows.end),
            b"s" => format!("{};{}s", margins.columns.start + 1, margins.columns.end),
            b"\"p" => "62;1\"p".to_owned(),
            b" q" => {
                let style = self.screen.library().cursor_style();
                let steady = match style.shape {
                    CursorShape::Underline => 4,
                    CursorShape::Beam => 6,
                    _ => 2,
                };
                format!("{} q", steady - u8::from(style.blinking))
            }
            _ => return self.reply("\x1bP0$r\x1b\\"),
        };
        self.reply(&format!("\x1bP1$r{value}\x1b\\"));
    }

    /// XTGETTCAP.
    fn report_capability(&mut self, hex_name: &[u8]) {
        let hex = |text: &str| text.bytes().map(|byte| format!("{byte:02X}")).collect::<String>();
        let known = |(name, _): &&(&str, _)| hex(name).as_bytes().eq_ignore_ascii_case(hex_name);
        self.reply(&match CAPABILITIES.iter().find(known) {
            Some((name, "")) => format!("\x1bP1+r{}\x1b\\", hex(name)),
            Some((name, value)) => format!("\x1bP1+r{}={}\x1b\\", hex(name), hex(value)),
            None => "\x1bP0+r\x1b\\".to_owned(),
        });
    }
}
