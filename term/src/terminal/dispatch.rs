//! Sends each piece that the scanner finds to the code that acts on it.

use alacritty_terminal::event::Event as LibraryEvent;
use alacritty_terminal::vte::ansi::{self, CharsetIndex};

use super::{Event, Terminal};
use crate::color::Rgb;
use crate::scanner::{Csi, Sink, StringKind};

impl Sink for Terminal {
    #[inline]
    fn ascii(&mut self, text: &[u8]) {
        self.screen.print_ascii(text);
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.screen.print_text(text);
    }

    #[inline]
    fn control(&mut self, byte: u8) {
        match byte {
            b'\r' => self.screen.carriage_return(),
            b'\n' | 0x0b | 0x0c => self.screen.line_feed(),
            b'\t' => self.screen.tab(),
            0x07 => self.emit(Event::Bell),
            0x08 => self.screen.move_by(0, -1),
            0x0e => self.screen.select_charset(CharsetIndex::G1),
            0x0f => self.screen.select_charset(CharsetIndex::G0),
            _ => {}
        }
    }

    #[inline(always)]
    fn csi(&mut self, csi: &Csi) {
        match (csi.marker, csi.intermediate, csi.action) {
            (0, 0, b'm') => self.screen.set_graphic_rendition(csi),
            (0, 0, _) => self.plain_csi(csi),
            _ => self.marked_csi(csi),
        }
    }

    fn escape(&mut self, intermediate: u8, action: u8) {
        match (intermediate, action) {
            (0, b'\\') => {}
            (0, b'D') => self.screen.line_feed(),
            (0, b'E') => {
                self.screen.line_feed();
                self.screen.carriage_return();
            }
            (0, b'M') => self.screen.reverse_line_feed(),
            (0, b'N') => self.screen.select_charset_once(CharsetIndex::G2),
            (0, b'O') => self.screen.select_charset_once(CharsetIndex::G3),
            (0, b'n') => self.screen.select_charset(CharsetIndex::G2),
            (0, b'o') => self.screen.select_charset(CharsetIndex::G3),
            (0, b'Z') => self.report_attributes(),
            (0, b'c') => self.reset(),
            (0, b'7') => self.save_cursor(),
            (0, b'8') => self.restore_cursor(),
            (b'#', b'8') => self.screen.fill_with_test_pattern(),
            (b'('..=b'+', _) => {
                let sets = [CharsetIndex::G0, CharsetIndex::G1, CharsetIndex::G2, CharsetIndex::G3];
                self.screen.designate_charset(sets[usize::from(intermediate - b'(')], action);
            }
            (0, b'H' | b'=' | b'>') => self.forward(&[0x1b, action]),
            _ => {}
        }
    }

    fn string(&mut self, kind: StringKind, body: &[u8], terminator: &'static str) {
        match kind {
            StringKind::Osc => self.operating_system_command(body, terminator),
            StringKind::Dcs => self.device_control(body),
            StringKind::Apc => {
                let command = body.strip_prefix(b"G");
                let reply =
                    command.and_then(|body| self.images.kitty_command(body, &mut self.screen));
                self.reply(&reply.unwrap_or_default());
            }
            StringKind::Discarded => {}
        }
    }
}

impl Terminal {
    fn plain_csi(&mut self, csi: &Csi) {
        let (screen, amount) = (&mut self.screen, csi.amount(0));
        match csi.action {
            b'H' | b'f' => screen.go_to(Some(amount - 1), Some(csi.amount(1) - 1)),
            b'G' | b'`' => screen.go_to(None, Some(amount - 1)),
            b'd' => screen.go_to(Some(amount - 1), None),
            b'A' => screen.move_by(-(amount as isize), 0),
            b'B' | b'e' => screen.move_by(amount as isize, 0),
            b'C' | b'a' => screen.move_by(0, amount as isize),
            b'D' => screen.move_by(0, -(amount as isize)),
            b'E' | b'F' => {
                screen.move_by(if csi.action == b'E' { 1 } else { -1 } * amount as isize, 0);
                screen.carriage_return();
            }
            b'K' => screen.erase_in_line(csi.param(0)),
            b'J' => {
                screen.erase_in_display(csi.param(0));
                if csi.param(0) == 2 {
                    self.images.clear_screen(screen);
                }
            }
            b'X' => screen.erase_characters(amount),
            b'@' => screen.insert_blanks(amount),
            b'P' => screen.delete_characters(amount),
            b'S' => screen.scroll_up(screen.margins().rows.clone(), amount),
            b'T' | b'^' => screen.scroll_down(screen.margins().rows.clone(), amount),
            b'L' | b'M' => {
                let Some(rows) = screen.rows_from_cursor() else { return };
                match csi.action {
                    b'L' => screen.scroll_down(rows, amount),
                    _ => screen.scroll_up(rows, amount),
                }
                screen.carriage_return();
            }
            b'b' => screen.repeat_last(amount),
            b'r' => screen.set_row_margins(csi.param(0), csi.param(1)),
            b's' if self.modes.allows_column_margins() => {
                screen.set_column_margins(csi.param(0), csi.param(1));
            }
            b's' => self.save_cursor(),
            b'u' => self.restore_cursor(),
            b'c' if csi.param(0) == 0 => self.report_attributes(),
            b'n' => self.report_status(csi),
            b't' => self.window_operation(csi),
            _ => self.forward_csi(csi),
        }
    }

    #[inline(never)]
    fn marked_csi(&mut self, csi: &Csi) {
        match (csi.marker, csi.intermediate, csi.action) {
            (b'?', 0, b'h' | b'l') => {
                csi.params().iter().for_each(|&mode| self.set_mode(mode, csi.action == b'h'));
            }
            (b'?', b'$', b'p') => self.report_mode(csi.param(0)),
            (0, b'!', b'p') => self.soft_reset(),
            (b'?' | b'=' | b'>' | b'<', 0, b'u') => self.keyboard_protocol(csi),
            (b'>' | b'?', 0, b'm') => self.modify_other_keys(csi),
            (b'?', 0, b'n') => self.report_status(csi),
            (b'>' | b'=', 0, b'c') | (b'>', 0, b'q') => self.report_identity(csi),
            (b'?', 0, b'S') => self.report_graphics_limit(csi),
            // No cell is ever protected, so selective erasing is plain erasing.
            (b'?', 0, b'J') => self.screen.erase_in_display(csi.param(0)),
            (b'?', 0, b'K') => self.screen.erase_in_line(csi.param(0)),
            _ => self.forward_csi(csi),
        }
    }

    pub(super) fn forward_csi(&mut self, csi: &Csi) {
        self.forward(csi.to_string().as_bytes());
    }

    /// Leaves a sequence to the library, and acts on what comes of it.
    pub(super) fn forward(&mut self, sequence: &[u8]) {
        for event in self.screen.forward(sequence).collect::<Vec<_>>() {
            match event {
                LibraryEvent::PtyWrite(reply) => self.reply(&reply),
                LibraryEvent::Title(title) => self.title = Some(title).filter(|t| !t.is_empty()),
                LibraryEvent::ResetTitle => self.title = None,
                LibraryEvent::ColorRequest(index, format) => {
                    let Rgb([r, g, b]) = self.color(index);
                    self.reply(&format(ansi::Rgb { r, g, b }));
                }
                _ => {}
            }
        }
    }

    /// A palette colour, as the program may have changed it.
    pub(super) fn color(&self, index: usize) -> Rgb {
        match self.screen.library().colors()[index] {
            Some(ansi::Rgb { r, g, b }) => Rgb([r, g, b]),
            None => self.palette.indexed(index),
        }
    }
}
