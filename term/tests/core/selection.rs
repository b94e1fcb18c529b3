//! Selecting and copying.

use pillion_term::SelectionKind::{self, *};
use pillion_term::{Scroll, Size, Terminal, ViewPoint};

use crate::{palette, rows, terminal};

/// Drags from the left half of one cell to the right half of another.
fn drag(
    terminal: &mut Terminal,
    kind: SelectionKind,
    from: (usize, usize),
    to: (usize, usize),
) -> String {
    terminal.start_selection(ViewPoint { row: from.0, column: from.1, right_half: false }, kind);
    terminal.extend_selection(ViewPoint { row: to.0, column: to.1, right_half: true });
    terminal.selected_text().unwrap_or_default()
}

#[test]
fn copying_joins_wrapped_rows_and_keeps_tabs() {
    let mut terminal = terminal(10, 5, "0123456789ab  \r\na\tb\r\n中文");
    assert_eq!(drag(&mut terminal, Characters, (0, 8), (3, 0)), "89ab\na\tb\n中");
}

#[test]
fn words_lines_and_blocks() {
    let mut terminal = terminal(12, 4, "see (src/main.rs:7) now\r\nsecond line");
    assert_eq!(drag(&mut terminal, Words, (1, 1), (1, 1)), "src/main.rs:7");
    assert_eq!(drag(&mut terminal, Lines, (1, 1), (1, 1)), "see (src/main.rs:7) now");
    assert_eq!(drag(&mut terminal, Block, (0, 1), (2, 3)), "ee\n.rs\neco");
}

#[test]
fn a_click_selects_nothing() {
    let mut terminal = terminal(10, 2, "中文");
    terminal.start_selection(ViewPoint { row: 0, column: 1, right_half: false }, Characters);
    assert_eq!(terminal.selected_text(), None);
}

#[test]
fn a_selection_follows_its_text_into_history_and_through_a_resize() {
    let mut terminal = terminal(10, 3, "one\r\ntwo three four");
    assert_eq!(drag(&mut terminal, Characters, (1, 4), (2, 1)), "three fo");
    terminal.feed("\r\nmore".repeat(50).as_bytes());
    terminal.resize(Size::new(7, 3));
    assert_eq!(terminal.selected_text().unwrap(), "three fo");

    terminal.scroll(Scroll::ToLine(1));
    let marked = |row: &pillion_term::Row| {
        row.cells.iter().filter(|cell| cell.background == palette().selection).count()
    };
    assert_eq!(rows(&terminal).iter().map(marked).collect::<Vec<_>>(), [3, 5, 0]);
}

#[test]
fn a_selection_moves_with_a_scrolling_region() {
    let mut terminal = terminal(10, 4, "\x1b[?1049ha\r\nb\r\nc\r\nstatus\x1b[1;3r");
    drag(&mut terminal, Words, (2, 0), (2, 0));
    terminal.feed(b"\x1b[2S");
    assert_eq!(terminal.selected_text().unwrap(), "c");
    terminal.feed(b"\x1b[S");
    assert_eq!(terminal.selected_text(), None);
}

#[test]
fn select_all_takes_history_too() {
    let mut terminal = terminal(10, 3, "a\r\nb\r\nc\r\nd\r\n");
    terminal.select_all();
    assert_eq!(terminal.selected_text().unwrap(), "a\nb\nc\nd");
}
