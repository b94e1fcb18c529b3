//! Splits a program's output into runs of text, controls and whole escape sequences,
//! wherever the reads happen to end.

mod csi;
mod runs;

pub(crate) use csi::Csi;

const BEL: u8 = 0x07;
const CAN: u8 = 0x18;
const SUB: u8 = 0x1a;
const ESC: u8 = 0x1b;

/// A longer OSC, DCS or APC string is dropped whole. A full-screen 4K image fits.
const MAX_STRING_BYTES: usize = 48 << 20;
const KEPT_STRING_CAPACITY: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StringKind {
    Osc,
    Dcs,
    Apc,
    /// SOS and PM, and any string that is too long.
    Discarded,
}

pub(crate) trait Sink {
    /// One or more printable ASCII characters.
    fn ascii(&mut self, text: &[u8]);
    /// Text without C0 controls.
    fn text(&mut self, text: &str);
    fn control(&mut self, byte: u8);
    fn csi(&mut self, csi: &Csi);
    fn escape(&mut self, intermediate: u8, action: u8);
    /// A reply ends with the query's own `terminator`.
    fn string(&mut self, kind: StringKind, body: &[u8], terminator: &'static str);
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Ground,
    /// A read ended inside a character, whose start is in the buffer.
    Character,
    Escape {
        intermediate: u8,
    },
    CsiStart,
    CsiParams {
        value: u32,
    },
    CsiTail,
    String(StringKind),
}

#[derive(Default)]
pub(crate) struct Scanner {
    state: State,
    csi: Csi,
    buffer: Vec<u8>,
}

impl Scanner {
    pub fn scan(&mut self, mut bytes: &[u8], sink: &mut impl Sink) {
        while let [byte, rest @ ..] = bytes {
            bytes = match self.state {
                State::Ground => self.ground(bytes, sink),
                State::Character => self.finish_character(bytes, sink),
                State::CsiStart => self.start_csi(bytes, sink),
                State::CsiParams { value } => self.csi_params(value, bytes, sink),
                State::String(kind) => self.string(kind, bytes, sink),
                State::Escape { intermediate } => {
                    self.escape(intermediate, *byte, sink);
                    rest
                }
                State::CsiTail => {
                    self.csi_tail(*byte, sink);
                    rest
                }
            };
        }
    }

    /// Stays in this loop for as long as text, controls and whole CSI sequences follow.
    fn ground<'a>(&mut self, mut bytes: &'a [u8], sink: &mut impl Sink) -> &'a [u8] {
        loop {
            bytes = match bytes {
                [] => return bytes,
                [b' '..=b'~', ..] => {
                    let (run, rest) = bytes.split_at(runs::ascii_len(bytes));
                    sink.ascii(run);
                    rest
                }
                [ESC, b'[', rest @ ..] => {
                    let rest = self.start_csi(rest, sink);
                    if !matches!(self.state, State::Ground) {
                        return rest;
                    }
                    rest
                }
                [ESC, rest @ ..] => {
                    self.state = State::Escape { intermediate: 0 };
                    return rest;
                }
                [byte @ (..b' ' | 0x7f), rest @ ..] => {
                    sink.control(*byte);
                    rest
                }
                _ => {
                    let (run, rest) = bytes.split_at(runs::text_len(bytes));
                    match simdutf8::basic::from_utf8(run) {
                        Ok(text) => sink.text(text),
                        Err(_) => self.broken_text(run, rest.is_empty(), sink),
                    }
                    rest
                }
            };
        }
    }

    fn broken_text(&mut self, run: &[u8], ends_read: bool, sink: &mut impl Sink) {
        let mut chunks = run.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            sink.text(chunk.valid());
            let invalid = chunk.invalid();
            if ends_read && chunks.peek().is_none() && is_unfinished(invalid) {
                self.buffer.extend_from_slice(invalid);
                self.state = State::Character;
            } else if !matches!(invalid, [] | [..0xa0]) {
                // The bytes left out here are 8-bit controls, which UTF-8 terminals ignore.
                sink.text("\u{fffd}");
            }
        }
    }

    fn finish_character<'a>(&mut self, bytes: &'a [u8], sink: &mut impl Sink) -> &'a [u8] {
        self.buffer.push(bytes[0]);
        if is_unfinished(&self.buffer) {
            return &bytes[1..];
        }
        let character = str::from_utf8(&self.buffer).ok();
        sink.text(character.unwrap_or("\u{fffd}"));
        let used = usize::from(character.is_some());
        self.buffer.clear();
        self.state = State::Ground;
        &bytes[used..]
    }

    fn escape(&mut self, intermediate: u8, byte: u8, sink: &mut impl Sink) {
        self.state = match (intermediate, byte) {
            (0, b'[') => State::CsiStart,
            (0, b']') => State::String(StringKind::Osc),
            (0, b'P') => State::String(StringKind::Dcs),
            (0, b'_') => State::String(StringKind::Apc),
            (0, b'X' | b'^') => State::String(StringKind::Discarded),
            (0, b' '..=b'/') => State::Escape { intermediate: byte },
            // No sequence that we know has two intermediates.
            (_, b' '..=b'/') => State::Escape { intermediate: u8::MAX },
            (_, b'0'..=b'~') => {
                sink.escape(intermediate, byte);
                State::Ground
            }
            _ => return self.interrupt(byte, sink),
        };
    }

    #[inline(always)]
    fn start_csi<'a>(&mut self, bytes: &'a [u8], sink: &mut impl Sink) -> &'a [u8] {
        self.csi.clear();
        let params = match bytes {
            [] => {
                self.state = State::CsiStart;
                return bytes;
            }
            [marker @ b'<'..=b'?', rest @ ..] => {
                self.csi.marker = *marker;
                rest
            }
            _ => bytes,
        };
        self.csi_params(0, params, sink)
    }

    #[inline(always)]
    fn csi_params<'a>(
        &mut self,
        mut value: u32,
        mut bytes: &'a [u8],
        sink: &mut impl Sink,
    ) -> &'a [u8] {
        loop {
            if value == 0
                && let Some(word) = bytes.first_chunk()
            {
                let digits;
                (value, digits) = runs::leading_number(*word);
                bytes = &bytes[digits..];
            }
            let [byte, rest @ ..] = bytes else {
                self.state = State::CsiParams { value };
                return bytes;
            };
            bytes = rest;
            match *byte {
                b';' => self.csi.push(std::mem::take(&mut value)),
                b'@'..=b'~' => {
                    self.csi.push(value);
                    self.finish_csi(*byte, sink);
                    return bytes;
                }
                b'0'..=b'9' => value = (value * 10 + u32::from(byte - b'0')).min(u16::MAX.into()),
                b':' => self.csi.push_before_colon(std::mem::take(&mut value)),
                b' '..=b'?' => {
                    self.csi.push(value);
                    self.state = State::CsiTail;
                    self.csi_tail(*byte, sink);
                    return bytes;
                }
                _ => {
                    self.state = State::CsiParams { value };
                    self.interrupt(*byte, sink);
                    return bytes;
                }
            }
        }
    }

    #[cold]
    fn csi_tail(&mut self, byte: u8, sink: &mut impl Sink) {
        match byte {
            b' '..=b'/' if self.csi.intermediate == 0 => self.csi.intermediate = byte,
            b' '..=b'?' => self.csi.malformed = true,
            b'@'..=b'~' => self.finish_csi(byte, sink),
            _ => self.interrupt(byte, sink),
        }
    }

    #[inline(always)]
    fn finish_csi(&mut self, action: u8, sink: &mut impl Sink) {
        self.state = State::Ground;
        self.csi.action = action;
        if !self.csi.malformed {
            sink.csi(&self.csi);
        }
    }

    /// A byte that has no place in the sequence under way. Controls act without ending it.
    #[cold]
    fn interrupt(&mut self, byte: u8, sink: &mut impl Sink) {
        match byte {
            ESC => self.state = State::Escape { intermediate: 0 },
            CAN | SUB => self.state = State::Ground,
            ..b' ' => sink.control(byte),
            _ => {}
        }
    }

    fn string<'a>(&mut self, kind: StringKind, bytes: &'a [u8], sink: &mut impl Sink) -> &'a [u8] {
        let (run, rest) = bytes.split_at(runs::text_len(bytes));
        if kind == StringKind::Discarded || self.buffer.len() + run.len() > MAX_STRING_BYTES {
            self.buffer = Vec::new();
            self.state = State::String(StringKind::Discarded);
        } else {
            self.buffer.extend_from_slice(run);
        }
        let ([byte, rest @ ..], State::String(kind)) = (rest, self.state) else { return rest };
        match *byte {
            ESC => sink.string(kind, &self.buffer, "\x1b\\"),
            BEL if matches!(kind, StringKind::Osc | StringKind::Discarded) => {
                sink.string(kind, &self.buffer, "\x07");
            }
            CAN | SUB => {}
            _ => return rest,
        }
        self.state = if *byte == ESC { State::Escape { intermediate: 0 } } else { State::Ground };
        self.buffer.clear();
        self.buffer.shrink_to(KEPT_STRING_CAPACITY);
        rest
    }
}

/// Whether more bytes could make these a character.
fn is_unfinished(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none())
}
