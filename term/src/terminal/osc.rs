//! Operating system commands: titles, colours, links, the clipboard, marks and notifications.

use super::{Event, Terminal};
use crate::base64::{BASE64, Engine};
use crate::shell::Phase;

/// A longer title or notification is cut.
const MAX_LABEL_BYTES: usize = 1024;
/// Any longer command is dropped, except for the clipboard and a command line.
const MAX_COMMAND_BYTES: usize = 8 << 10;

impl Terminal {
    pub(super) fn operating_system_command(&mut self, body: &[u8], terminator: &str) {
        let body = String::from_utf8_lossy(body);
        let (code, text) = body.split_once(';').unwrap_or((&body, ""));
        match code {
            "0" | "2" => self.forward(format!("\x1b]2;{}\x07", label(text)).as_bytes()),
            "52" => self.write_clipboard(text),
            "133" => self.shell_mark(text),
            "8" if body.len() > MAX_COMMAND_BYTES => self.forward(b"\x1b]8;;\x07"),
            _ if body.len() > MAX_COMMAND_BYTES => {}
            "7" => self.shell.report_folder(text),
            "9" => self.notify_or_report_progress(text),
            "22" => self.pointer_shape = Some(label(text)).filter(|name| !name.is_empty()),
            "7501" => self.report_program_status(text, terminator),
            "777" => {
                if let Some(message) = text.strip_prefix("notify;") {
                    let (title, body) = message.split_once(';').unwrap_or((message, ""));
                    self.emit(Event::Notify { title: label(title), body: label(body) });
                }
            }
            "4" | "8" | "10" | "11" | "12" | "50" | "104" | "110" | "111" | "112" => {
                self.forward(format!("\x1b]{body}{terminator}").as_bytes());
            }
            _ => {}
        }
    }

    fn shell_mark(&mut self, text: &str) {
        let before = self.shell.phase();
        let keys = self.shell.mark(text, &mut self.screen);
        self.replies.extend_from_slice(keys.unwrap_or_default());
        match (before == Phase::Running, self.shell.phase() == Phase::Running) {
            (false, true) => self.tasks = Default::default(),
            (true, false) => {
                self.tasks.end_command();
                if let Some(command) = self.shell.commands().back() {
                    let (exit_code, duration) =
                        (command.exit_code, command.duration.unwrap_or_default());
                    self.emit(Event::Finished {
                        command: label(&command.text),
                        exit_code,
                        duration,
                    });
                }
                self.images.abandon_transfer();
            }
            _ => {}
        }
    }

    /// OSC 52. A request to read the clipboard is not valid base64, and so gets no answer.
    fn write_clipboard(&mut self, text: &str) {
        let Some((targets, data)) = text.split_once(';') else { return };
        let Ok(bytes) = BASE64.decode(data) else { return };
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let only_primary = targets.contains('p') && !targets.contains('c');
        self.emit(if only_primary { Event::CopyToPrimary(text) } else { Event::Copy(text) });
    }

    /// OSC 9 is iTerm2's notification, unless it starts with one of ConEmu's numbers.
    fn notify_or_report_progress(&mut self, text: &str) {
        let (first, rest) = text.split_once(';').unwrap_or((text, ""));
        match first.parse() {
            Ok(4) => self.report_progress(rest),
            Ok(1..=12) => {}
            _ => self.emit(Event::Notify { title: String::new(), body: label(text) }),
        }
    }
}

/// A program's text, fit to show outside the grid.
pub(super) fn label(text: &str) -> String {
    text[..text.floor_char_boundary(MAX_LABEL_BYTES)].replace(char::is_control, "")
}
