//! Grapheme clusters, which the stock library splits.

use pillion_term::Presentation;

use crate::{all_text, cursor, rows, shown, terminal};

#[test]
fn a_cluster_takes_one_place_however_it_arrives() {
    let clusters = [
        ("👨‍👩‍👧‍👦", 2),
        ("🇳🇴", 2),
        ("👍🏽", 2),
        ("❤\u{fe0f}", 2),
        ("⌚\u{fe0e}", 1),
        ("1\u{fe0f}\u{20e3}", 2),
        ("🏳\u{fe0f}‍🌈", 2),
        ("e\u{301}\u{323}", 1),
        ("\u{1112}\u{1161}\u{11ab}", 2),
        ("क्षि", 2),
    ];
    for (cluster, width) in clusters {
        let mut terminal = terminal(10, 1, "");
        cluster.repeat(2).bytes().for_each(|byte| terminal.feed(&[byte]));
        let row = &rows(&terminal)[0];
        assert_eq!((row.text_of(&row.cells[..1]), cursor(&terminal).1), (cluster, 2 * width));
    }
}

#[test]
fn a_cluster_that_widens_in_the_last_column_wraps() {
    let terminal = terminal(3, 2, "ab❤\u{fe0f}c");
    assert_eq!((shown(&terminal), all_text(&terminal)), ("ab|❤️c".into(), "ab❤️c".into()));
}

#[test]
fn half_a_flag_is_wide_and_a_soft_hyphen_takes_a_cell() {
    assert_eq!(cursor(&terminal(9, 1, "🇳a\u{ad}")).1, 4);
}

#[test]
fn mode_2027_turns_clusters_off() {
    assert_eq!(cursor(&terminal(20, 1, "\x1b[?2027l👩‍🚀❤\u{fe0f}")).1, 5);
}

#[test]
fn marks_on_a_cell_are_capped() {
    let terminal = terminal(10, 1, &format!("a{}b", "\u{301}".repeat(100_000)));
    assert_eq!(all_text(&terminal).chars().count(), 34);
}

#[test]
fn editing_half_a_wide_character_blanks_all_of_it() {
    for (edit, expected) in [("X", "  文"), ("P", " 文"), ("@", "   文"), ("K", "")] {
        assert_eq!(shown(&terminal(10, 1, &format!("中文\x1b[2G\x1b[{edit}"))), expected, "{edit}");
    }
}

#[test]
fn preedit_covers_the_cursor_and_stays_inside_the_row() {
    let terminal = terminal(8, 1, "abcdefg\x1b[7G");
    let row = &terminal.snapshot(Presentation { preedit: "にほ", ..Default::default() }).rows[0];
    assert_eq!(row.text_of(&row.cells), "abcdにほ");
    assert!(row.cells[4].decorations.underline.is_some());
}
