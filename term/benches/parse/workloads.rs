//! Seeded streams like those that programs write, as they come out of a PTY.

use fastrand::Rng;

pub const COLUMNS: usize = 160;
pub const ROWS: usize = 48;

/// Appends the nth piece of a stream.
pub type Workload = fn(&mut Writer, usize);

pub const WORKLOADS: [(&str, Workload); 7] = [
    ("log", log),
    ("short_lines", short_lines),
    ("coloured", coloured),
    ("unicode", unicode),
    ("editor", editor),
    ("region", region),
    ("dense", dense),
];

const LATIN: &str = "abcdefghilmnoprstuwy";
const ALTERNATE_SCREEN: &str = "\x1b[?1049h";

pub struct Writer {
    rng: Rng,
    text: String,
}

impl Writer {
    fn add(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn word(&mut self, mut letter: impl FnMut(&mut Rng) -> char) {
        (0..self.rng.usize(2..=10)).for_each(|_| self.text.push(letter(&mut self.rng)));
        self.add(" ");
    }

    fn words(&mut self, count: usize, letters: &str) {
        let letters: Vec<char> = letters.chars().collect();
        (0..count).for_each(|_| self.word(|rng| letters[rng.usize(..letters.len())]));
    }

    fn end_line(&mut self) {
        self.text.pop();
        self.add("\r\n");
    }
}

pub fn generate(workload: Workload, bytes: usize, seed: u64) -> Vec<u8> {
    let mut writer = Writer { rng: Rng::with_seed(seed), text: String::new() };
    let mut piece = 0;
    while writer.text.len() < bytes {
        workload(&mut writer, piece);
        piece += 1;
    }
    writer.text.into_bytes()
}

/// Plain ASCII; one line in six wraps.
fn log(out: &mut Writer, line: usize) {
    out.add(&format!("2027-01-02T10:{:02}:{:02}Z INFO ", line / 60 % 60, line % 60));
    let count = [4, 8, 10, 12, 16, 30][out.rng.usize(..6)];
    out.words(count, LATIN);
    out.end_line();
}

fn short_lines(out: &mut Writer, line: usize) {
    out.add(&format!("{line}\r\n"));
}

/// A change of style every third word.
fn coloured(out: &mut Writer, _: usize) {
    let styles = ["1;32", "31", "36", "1", "38;5;208", "38;2;130;170;255", "2", "4;33"];
    for _ in 0..out.rng.usize(2..=6) {
        let style = styles[out.rng.usize(..styles.len())];
        out.add(&format!("\x1b[{style}m"));
        out.words(1, LATIN);
        out.add("\x1b[0m");
        out.words(2, LATIN);
    }
    out.end_line();
}

/// Accented Latin, Cyrillic and CJK in equal parts, with a few emoji.
fn unicode(out: &mut Writer, _: usize) {
    for _ in 0..out.rng.usize(4..=14) {
        match out.rng.u8(..100) {
            0 => out.add("🚀 "),
            1..34 => out.words(1, "aeiouéüñçøåtnrs"),
            34..67 => out.words(1, "аеиоунтсрвлкм"),
            _ => out.word(|rng| rng.char('\u{4e00}'..'\u{5a00}')),
        }
    }
    out.end_line();
}

/// A full-screen program that repaints each row in true colour.
fn editor(out: &mut Writer, piece: usize) {
    let row = piece % ROWS + 1;
    out.add(if piece == 0 { ALTERNATE_SCREEN } else { "" });
    out.add(&format!("\x1b[{row};1H\x1b[90m{row:4} "));
    for _ in 0..out.rng.usize(..=12) {
        let shade = out.rng.usize(..12);
        out.add(&format!("\x1b[38;2;{};{};200m", shade * 21, 255 - shade * 19));
        out.words(1, LATIN);
    }
    out.add("\x1b[0m\x1b[K");
}

/// The log, scrolling above a status line.
fn region(out: &mut Writer, line: usize) {
    if line == 0 {
        out.add(&format!("{ALTERNATE_SCREEN}\x1b[1;{}r", ROWS - 1));
    }
    log(out, line);
}

/// Each cell has two colours of its own.
fn dense(out: &mut Writer, cell: usize) {
    out.add(if cell == 0 { ALTERNATE_SCREEN } else { "" });
    out.add(if cell.is_multiple_of(COLUMNS * ROWS - 1) { "\x1b[H" } else { "" });
    let (foreground, background, letter) = (out.rng.u8(..), out.rng.u8(..), out.rng.uppercase());
    out.add(&format!("\x1b[38;5;{foreground};48;5;{background}m{letter}"));
}
