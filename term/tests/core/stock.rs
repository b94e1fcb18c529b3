//! Feeds the same random streams, cut at random places, to us and to a stock `Term`.
//!
//! The streams leave out what we do differently on purpose. Each such difference has a test in
//! `sequences`, `text` or `history`.

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::Line;
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::{Config, Term};
use alacritty_terminal::vte::ansi::{Color, NamedColor, Processor};
use fastrand::Rng;
use pillion_term::{Rgb, Row, Scroll, Size, Terminal};

use crate::{all_text, cursor, palette, rows};

const SEEDS: u64 = 400;

/// A visible cell: column, text, foreground, background, and bold, italic, underline, strike.
type Look = (usize, String, Rgb, Rgb, [bool; 4]);

struct Pair {
    ours: Terminal,
    stock: Term<VoidListener>,
    parser: Processor,
    rng: Rng,
    log: String,
}

impl Pair {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let size = Size::new(rng.usize(4..40), rng.usize(3..12));
        Self {
            ours: Terminal::new(size, 100_000, palette()),
            stock: Term::new(Config::default(), &size, VoidListener),
            parser: Processor::new(),
            rng,
            log: format!("seed {seed}, {size:?}: "),
        }
    }

    fn feed(&mut self, bytes: &[u8]) {
        self.log += &bytes.escape_ascii().to_string();
        self.parser.advance(&mut self.stock, bytes);
        let mut rest = bytes;
        while !rest.is_empty() {
            let longest = if self.rng.bool() { rest.len() } else { rest.len().min(5) };
            let (piece, later) = rest.split_at(self.rng.usize(1..=longest));
            self.ours.feed(piece);
            rest = later;
        }
    }

    fn stock_rows(&self, first: i32) -> impl Iterator<Item = &[Cell]> {
        (first..self.stock.screen_lines() as i32).map(|line| &self.stock.grid()[Line(line)][..])
    }

    fn stock_text(&self) -> String {
        let mut text = String::new();
        for row in self.stock_rows(self.stock.topmost_line().0) {
            let spacers = Flags::WIDE_CHAR_SPACER | Flags::LEADING_WIDE_CHAR_SPACER;
            text.extend(row.iter().filter(|cell| !cell.flags.intersects(spacers)).map(cell_text));
            if !row[row.len() - 1].flags.contains(Flags::WRAPLINE) {
                text.truncate(text.trim_end_matches(' ').len());
                text.push('\n');
            }
        }
        text.trim_end().to_owned()
    }

    fn assert_same_screen(&self) {
        let ours: Vec<_> = rows(&self.ours).iter().map(our_looks).collect();
        let stock: Vec<_> = self.stock_rows(0).map(stock_looks).collect();
        assert_eq!(ours, stock, "{}", self.log);
        let point = self.stock.grid().cursor.point;
        assert_eq!(cursor(&self.ours), (point.line.0 as usize, point.column.0), "{}", self.log);
    }

    /// Compares every visible cell from the oldest on, wherever the rows break.
    fn assert_same_history(&mut self) {
        let mut ours = Vec::new();
        self.ours.scroll(Scroll::ToLine(0));
        loop {
            let snapshot = self.ours.snapshot(Default::default());
            if snapshot.scroll.above == snapshot.scroll.history {
                ours.extend(snapshot.rows.iter().flat_map(our_looks));
                break;
            }
            ours.extend(our_looks(&snapshot.rows[0]));
            self.ours.scroll(Scroll::Rows(1));
        }
        let stock = self.stock_rows(self.stock.topmost_line().0).flat_map(stock_looks);
        let unplaced = |look: Look| (0, look.1, look.2, look.3, look.4);
        let stock: Vec<Look> = stock.map(unplaced).collect();
        assert_eq!(ours.into_iter().map(unplaced).collect::<Vec<_>>(), stock, "{}", self.log);
    }

    fn assert_same_text(&self) {
        assert_eq!(all_text(&self.ours), self.stock_text(), "{}", self.log);
    }

    fn word(&mut self, alphabet: &[&str]) -> String {
        let length = if self.rng.u8(..8) == 0 { 60 } else { 9 };
        (0..self.rng.usize(1..length)).map(|_| self.pick(alphabet)).collect()
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.rng.usize(..options.len())]
    }

    fn sgr(&mut self) -> String {
        let (index, red) = (self.rng.u8(..), self.rng.u8(..));
        match self.rng.u8(..8) {
            0 => format!("\x1b[38;5;{index};48;5;{red}m"),
            1 => format!("\x1b[38;2;{red};0;{index};1m"),
            2 => format!("\x1b[48:2::{red}:7:{index}m"),
            3 => format!("\x1b[{}m", self.pick(&["4:3", "4:0", "58;5;9", "38;5;300", "38:5:77;3"])),
            4 => format!("\x1b[{}m", self.rng.u8(30..50)),
            5 => format!("\x1b[{}m", self.pick(&["1", "3", "4", "7", "9", "22", "24", "27", "95"])),
            _ => self.pick(&["\x1b[m", "\x1b[0m", "\x1b[;m"]).to_owned(),
        }
    }

    fn jump(&mut self) -> String {
        format!("\x1b[{};{}H", self.rng.u8(..14), self.rng.u8(..45))
    }
}

fn cell_text(cell: &Cell) -> String {
    [cell.c].iter().chain(cell.zerowidth().unwrap_or_default()).collect()
}

fn is_visible((_, text, _, background, [_, _, underline, strike]): &Look) -> bool {
    text != " " || *background != palette().background || *underline || *strike
}

fn our_looks(row: &Row) -> Vec<Look> {
    let looks = row.cells.iter().map(|cell| {
        let (font, lines) = (cell.font, cell.decorations);
        let flags = [font.bold, font.italic, lines.underline.is_some(), lines.strike];
        let text = row.text_of(std::slice::from_ref(cell)).to_owned();
        (cell.column.into(), text, cell.foreground, cell.background, flags)
    });
    looks.filter(is_visible).collect()
}

fn stock_looks(row: &[Cell]) -> Vec<Look> {
    let resolve = |color| match color {
        Color::Spec(rgb) => Rgb([rgb.r, rgb.g, rgb.b]),
        Color::Named(NamedColor::Foreground) => palette().foreground,
        Color::Named(NamedColor::Background) => palette().background,
        Color::Named(named) => palette().ansi[named as usize],
        Color::Indexed(index @ ..16) => palette().ansi[usize::from(index)],
        Color::Indexed(index @ 232..) => Rgb([(index - 232) * 10 + 8; 3]),
        Color::Indexed(index) => {
            let level = |n: u8| [0, 95, 135, 175, 215, 255][usize::from(n % 6)];
            Rgb([level((index - 16) / 36), level((index - 16) / 6), level(index - 16)])
        }
    };
    let spacers = Flags::WIDE_CHAR_SPACER | Flags::LEADING_WIDE_CHAR_SPACER;
    let cells = row.iter().enumerate().filter(|(_, cell)| !cell.flags.intersects(spacers));
    let looks = cells.map(|(column, cell)| {
        let has = |flags| cell.flags.intersects(flags);
        let (fg, bg) = if has(Flags::INVERSE) { (cell.bg, cell.fg) } else { (cell.fg, cell.bg) };
        let flags = [Flags::BOLD, Flags::ITALIC, Flags::ALL_UNDERLINES, Flags::STRIKEOUT].map(has);
        (column, cell_text(cell), resolve(fg), resolve(bg), flags)
    });
    looks.filter(is_visible).collect()
}

const NARROW: [&str; 8] = ["a", "b", "q", "x", " ", "~", "é", "ж"];
const MIXED: [&str; 9] = ["a", "z", " ", "é", "中", "文", "🚀", "e\u{301}", "한"];

#[test]
fn narrow_text_under_every_kind_of_edit() {
    for seed in 0..SEEDS {
        let mut pair = Pair::new(seed);
        for _ in 0..120 {
            let (count, rows) = (pair.rng.u8(..4), pair.stock.screen_lines());
            let piece = match pair.rng.u8(..22) {
                0..7 => pair.word(&NARROW),
                7..10 => pair.pick(&["\r\n", "\n", "\r", "\x1bD", "\x1bE", "\x1bM"]).to_owned(),
                10..13 => pair.sgr(),
                13..15 => pair.jump(),
                15 => {
                    format!("\x1b[{count}{}", pair.pick(&["K", "X", "@", "S", "T", "C", "D", "b"]))
                }
                16 => format!("\r\x1b[{count}{}", pair.pick(&["L", "M", "P", "G", "d"])),
                17 => format!("\x1b[{};{}r", count.min(2), pair.rng.usize(3..=rows)),
                18 => pair.pick(&["\x1b[J", "\x1b7", "\x1b8", "\x1b(0", "\x1b(B", "\x1b[r"]).into(),
                19 => pair.pick(&["\x1b[?7l", "\x1b[?7h", "\x1b[4h", "\x1b[4l", "\x1b[?7h"]).into(),
                20 => pair.pick(&["\x1b[?1049h", "\x1b[?1049l", "\x1b[?1049l", "\x1b[3J"]).into(),
                _ => pair
                    .pick(&["\x1bc", "\x1b]0;é\x07", "\x1bPzz\x1b\\", "\x1b[1;\n2H", "\x1b[3\x18"])
                    .into(),
            };
            pair.feed(piece.as_bytes());
            pair.assert_same_screen();
        }
        pair.feed(b"\x1b[?1049l");
        pair.assert_same_history();
        pair.assert_same_text();
    }
}

#[test]
fn wide_and_combining_text_over_itself() {
    for seed in 0..SEEDS {
        let mut pair = Pair::new(seed);
        for _ in 0..80 {
            let piece = match pair.rng.u8(..12) {
                0..6 => pair.word(&MIXED),
                6..8 => "\r\n".to_owned(),
                8 => pair.sgr(),
                9 => pair.jump(),
                _ => pair.pick(&["\r", "\r\x1b[K", "\x1b[2K", "\x1b[S"]).to_owned(),
            };
            pair.feed(piece.as_bytes());
            // The gap that a wide character left at a row's end may be styled in the library.
            let stock = pair.stock_rows(0).map(stock_looks);
            for (ours, stock) in rows(&pair.ours).iter().map(our_looks).zip(stock) {
                let glyphs = |looks: Vec<Look>| looks.into_iter().filter(|look| look.1 != " ");
                assert!(glyphs(ours).eq(glyphs(stock)), "{}", pair.log);
            }
            let point = pair.stock.grid().cursor.point;
            assert_eq!(cursor(&pair.ours), (point.line.0 as usize, point.column.0), "{}", pair.log);
        }
        let squeezed = |text: String| text.replace(' ', "");
        assert_eq!(squeezed(all_text(&pair.ours)), squeezed(pair.stock_text()), "{}", pair.log);
    }
}

/// Our reflow keeps other rows in view than the library's, so here the lines are compared, and
/// the cursor by where later text lands.
#[test]
fn lines_survive_resizes_clears_and_resets() {
    for seed in 0..SEEDS {
        let mut pair = Pair::new(seed);
        for _ in 0..60 {
            match pair.rng.u8(..20) {
                0..4 => {
                    let size = Size::new(pair.rng.usize(4..40), pair.rng.usize(3..12));
                    // The library misplaces a cursor that is in the middle of a wrapped line.
                    pair.feed(b"\r\n$");
                    pair.log += &format!("<{size:?}>");
                    pair.ours.resize(size);
                    pair.stock.resize(size);
                }
                4 => {
                    let reset =
                        pair.pick(&["\x1bc", "\x1b[H\x1b[2J\x1b[3J", "\x1b[?1049h\x1b[?1049l"]);
                    pair.feed(reset.as_bytes());
                }
                _ => {
                    let color = pair.pick(&["", "\x1b[31m", "\x1b[1;38;5;99m"]);
                    let word = pair.word(&["a", "b", "é", "e\u{301}", "-", "x y"]);
                    let end = pair.pick(&["", "\r\n"]);
                    pair.feed(format!("{color}{word}\x1b[m{end}").as_bytes());
                }
            }
            pair.assert_same_text();
        }
        pair.assert_same_history();
    }
}

#[test]
fn broken_utf8_reads_the_same_wherever_it_is_cut() {
    for seed in 0..SEEDS {
        let mut pair = Pair::new(seed);
        let bytes = [b'a', b'\n', 0xc3, 0xa9, 0xe4, 0xb8, 0xad, 0xf0, 0xff, 0x85];
        let noise: Vec<u8> = (0..200).map(|_| bytes[pair.rng.usize(..bytes.len())]).collect();
        pair.feed(&[&noise[..], b"."].concat());
        let squeezed = |text: String| text.replace(' ', "");
        assert_eq!(squeezed(all_text(&pair.ours)), squeezed(pair.stock_text()), "{}", pair.log);
    }
}
