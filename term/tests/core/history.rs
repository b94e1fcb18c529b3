//! Scrollback, its limits, and resizing.

use fastrand::Rng;
use pillion_term::{Scroll, Size, Terminal};

use crate::{all_text, cursor, palette, rows, shown, terminal};

fn numbered(lines: std::ops::Range<usize>) -> String {
    lines.map(|line| format!("line {line}\r\n")).collect()
}

#[test]
fn keeps_exactly_the_newest_lines() {
    let mut terminal = Terminal::new(Size::new(20, 3), 50_000, palette());
    terminal.feed(numbered(0..120_000).as_bytes());
    assert_eq!(all_text(&terminal), numbered(69_998..120_000).replace('\r', "").trim_end());
}

#[test]
fn compressed_pages_read_and_reflow_as_before() {
    let output: String =
        (0..40_000).map(|n| format!("\x1b[3{}m中{n}\x1b[m é\r\n", n % 8)).collect();
    let mut terminal = terminal(20, 4, &output);
    terminal.scroll(Scroll::ToLine(1234));
    let before = (all_text(&terminal), rows(&terminal));
    assert!(terminal.can_compress_history());
    while terminal.can_compress_history() {
        terminal.compress_history();
    }
    terminal.resize(Size::new(5, 9));
    terminal.resize(Size::new(20, 4));
    assert_eq!((all_text(&terminal), rows(&terminal)), before);
}

#[test]
fn a_line_of_megabytes_stays_one_line() {
    let line = "0123456789中".repeat(200_000);
    let mut terminal = terminal(77, 10, &line);
    terminal.resize(Size::new(50, 12));
    terminal.feed(b"!");
    assert!(all_text(&terminal) == line + "!");
}

#[test]
fn narrowing_uses_the_blank_rows_before_it_scrolls() {
    let mut terminal = terminal(10, 5, "one two\r\n$ ");
    terminal.resize(Size::new(4, 5));
    assert_eq!((shown(&terminal).as_str(), cursor(&terminal)), ("one|two|$||", (2, 2)));
}

#[test]
fn growing_a_full_screen_brings_history_back() {
    let mut terminal = terminal(4, 2, "a\r\nbbbbbb\r\nc\r\n$");
    terminal.resize(Size::new(8, 3));
    assert_eq!((shown(&terminal).as_str(), cursor(&terminal)), ("bbbbbb|c|$", (2, 1)));
}

#[test]
fn growing_a_cleared_screen_leaves_it_clear() {
    let mut terminal = terminal(8, 3, "a\r\nb\r\nc\r\nd\x1b[H\x1b[2J$");
    terminal.resize(Size::new(8, 4));
    assert_eq!((shown(&terminal), all_text(&terminal)), ("$|||".into(), "a\nb\nc\nd\n$".into()));
}

#[test]
fn resizing_without_history_keeps_the_screen() {
    let mut terminal = Terminal::new(Size::new(8, 3), 0, palette());
    terminal.feed(b"gone\r\na\r\nb\r\nc");
    terminal.resize(Size::new(9, 4));
    assert_eq!(all_text(&terminal), "a\nb\nc");
}

#[test]
fn the_primary_screen_reflows_behind_the_alternate_one() {
    let mut terminal = terminal(10, 3, "abcdefgh\r\n$ \x1b[?1049h\x1b[Heditor");
    terminal.resize(Size::new(6, 3));
    assert_eq!(shown(&terminal), "editor||");
    terminal.feed(b"\x1b[?1049lx");
    assert_eq!(shown(&terminal), "abcdef|gh|$ x");
}

#[test]
fn the_view_stays_on_its_text_through_output_and_resizes() {
    let mut terminal = terminal(20, 3, &numbered(0..100));
    terminal.scroll(Scroll::Rows(-50));
    assert_eq!(shown(&terminal), "line 48|line 49|line 50");
    terminal.feed(numbered(100..5000).as_bytes());
    terminal.resize(Size::new(5, 3));
    assert_eq!(shown(&terminal), "line|48|line");
    terminal.scroll(Scroll::Rows(isize::MAX));
    assert_eq!(shown(&terminal), "line|4999|");
}

#[test]
fn text_and_cursor_survive_any_resize() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut terminal = terminal(rng.usize(2..30), rng.usize(1..9), "");
        let mut expected = String::new();
        for _ in 0..200 {
            let piece = ["a", "bcd", "中", "👩‍🚀", "e\u{301}", "x y", "\n"][rng.usize(..7)];
            expected += piece;
            terminal.feed(piece.replace('\n', "\r\n").as_bytes());
            if rng.u8(..6) == 0 {
                terminal.resize(Size::new(rng.usize(2..30), rng.usize(1..9)));
            }
        }
        assert_eq!(all_text(&terminal), expected.trim_end(), "seed {seed}");
    }
}
