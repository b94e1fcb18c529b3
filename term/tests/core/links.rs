//! Links under the pointer.

use pillion_term::{Presentation, ViewPoint};

use crate::terminal;

/// The target at a cell, and the text that is underlined for it.
fn hover(output: &str, row: usize, column: usize) -> Option<(String, String)> {
    let pointer = Some(ViewPoint { row, column, right_half: false });
    let snapshot = terminal(16, 4, output).snapshot(Presentation { pointer, ..Default::default() });
    let underlined = snapshot.rows.iter().flat_map(|row| {
        let cells = row.cells.iter().filter(|cell| cell.decorations.underline.is_some());
        cells.map(|cell| row.text_of(std::slice::from_ref(cell)))
    });
    Some((snapshot.link?, underlined.collect()))
}

#[test]
fn a_plain_address_is_followed_over_rows_and_ends_before_punctuation() {
    for (text, address) in [
        ("see https://example.com/a?b=1.", "https://example.com/a?b=1"),
        ("[x](https://example.com/a_(b)), so", "https://example.com/a_(b)"),
        ("to <mailto:me@example.com>", "mailto:me@example.com"),
    ] {
        assert_eq!(hover(text, 1, 1), Some((address.into(), address.into())));
        assert_eq!(hover(text, 0, 0), None);
    }
}

#[test]
fn a_hyperlink_shows_its_true_target_rather_than_its_text() {
    let output = "a \x1b]8;;https://true.example\x1b\\https://bank.example\x1b]8;;\x1b\\ b";
    assert_eq!(
        hover(output, 0, 5),
        Some(("https://true.example".into(), "https://bank.example".into()))
    );
}
