//! Searching screen and history.

use pillion_term::Direction::{Newer, Older};
use pillion_term::{Matches, Terminal};

use crate::{palette, rows, shown, terminal};

/// The current match in capitals, other matches as they are, and all else as dots.
fn highlights(terminal: &Terminal) -> String {
    let row = |row: &pillion_term::Row| -> String {
        let cell = |cell: &pillion_term::Cell| match row.text_of(std::slice::from_ref(cell)) {
            text if cell.background == palette().cursor => text.to_uppercase(),
            text if cell.background != palette().background => text.to_owned(),
            _ => ".".into(),
        };
        row.cells.iter().map(cell).collect::<String>().trim_end_matches('.').into()
    };
    rows(terminal).iter().map(row).collect::<Vec<_>>().join("|")
}

fn at(current: usize, total: usize) -> Matches {
    Matches { current, total }
}

#[test]
fn matches_are_counted_from_the_newest_and_wrap_round() {
    let mut terminal = terminal(6, 3, "a1 中a2\r\nxxxxxa3");
    assert_eq!(terminal.search(r"a\d"), Ok(at(1, 3)));
    assert_eq!(highlights(&terminal), "2|.....A|3");
    assert_eq!(terminal.search_again(Older), at(2, 3));
    assert_eq!(highlights(&terminal), "a1..A|2|.....a");
    assert_eq!(
        [Older, Older, Newer, Newer].map(|way| terminal.search_again(way).current),
        [3, 1, 3, 2]
    );
    terminal.end_search();
    assert_eq!(terminal.selected_text().unwrap(), "a2");
}

#[test]
fn a_match_deep_in_compressed_history_is_shown_and_kept() {
    let output: String = (0..100_000).map(|line| format!("line {line}\r\n")).collect();
    let mut terminal = terminal(20, 3, &output);
    while terminal.can_compress_history() {
        terminal.compress_history();
    }
    assert_eq!(terminal.search("^line 123$"), Ok(at(1, 1)));
    terminal.feed(b"more\r\n");
    assert_eq!(
        (shown(&terminal), highlights(&terminal)),
        ("line 122|line 123|line 124".into(), "|LINE 123|".into())
    );
    assert_eq!(terminal.search("7$"), Ok(at(9989, 10_000)));
}

#[test]
fn case_counts_only_with_a_capital_and_a_bad_pattern_is_named() {
    let mut terminal = terminal(20, 2, "Error error");
    let mut total = |pattern| terminal.search(pattern).map(|matches| matches.total);
    assert_eq!(
        [total("error"), total("Error"), total(r"\Srror"), total("x*"), total("")],
        [2, 1, 2, 0, 0].map(Ok)
    );
    assert_eq!(total("(a"), Err("unclosed group".into()));
}
