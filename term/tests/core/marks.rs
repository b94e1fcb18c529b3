//! Command records from prompt marks.

use pillion_term::{Direction, Phase, Size, Terminal, ViewPoint};

use crate::{palette, rows, shown, terminal};

fn hooked(columns: usize, rows: usize) -> Terminal {
    let mut terminal = terminal(columns, rows, "");
    terminal.expect_hooks("n0nce".into());
    feed(&mut terminal, "\x1b]7;file://box/tmp/a%20b\x07{A}$ {B}");
    terminal
}

/// Feeds text in which `{…}` stands for a mark with our nonce.
fn feed(terminal: &mut Terminal, text: &str) {
    terminal.feed(text.replace('{', "\x1b]133;").replace('}', ";pillion=n0nce\x07").as_bytes());
}

fn last(terminal: &mut Terminal) -> (String, String, Option<i32>) {
    let command = terminal.shell().commands().back().unwrap().clone();
    (command.text.clone(), terminal.output(&command).text, command.exit_code)
}

#[test]
fn a_record_has_text_output_status_and_folder() {
    let mut terminal = hooked(20, 5);
    feed(&mut terminal, "make all\r\n{C}10%\r100%\r\nfailed\r\n{D;2}{A}$ {B}");
    assert_eq!(last(&mut terminal), ("make all".into(), "100%\nfailed".into(), Some(2)));
    assert_eq!(terminal.shell().commands()[0].folder.as_ref().unwrap().path, "/tmp/a b");
}

#[test]
fn output_is_found_after_scrolling_resizing_and_under_an_editor() {
    let mut terminal = hooked(12, 3);
    let output = "a line that wraps round\r\n".repeat(9) + "no newline";
    feed(&mut terminal, &format!("x\r\n{{C}}{output}{{D;0}}{{A}}$ {{B}}"));
    for (columns, rows) in [(5, 2), (40, 30), (7, 4)] {
        terminal.resize(Size::new(columns, rows));
        assert_eq!(last(&mut terminal).1, output.replace('\r', ""));
    }
    terminal.feed(b"\x1b[?1049h\x1b[Heditor");
    assert_eq!(last(&mut terminal).1, output.replace('\r', ""));
    assert_eq!(shown(&terminal), "editor|||");
}

#[test]
fn a_program_cannot_end_its_own_command_or_move_the_folder() {
    let mut terminal = hooked(20, 5);
    feed(&mut terminal, "cat\r\n{C}");
    let changes = terminal.shell().changes();
    terminal
        .feed(b"\x1b]133;D;0\x07\x1b]7;file:///etc\x07\x1b]133;A;pillion=guess\x07\x1b]133;B\x07");
    assert_eq!(terminal.shell().phase(), Phase::Running);
    assert_eq!(terminal.shell().folder().unwrap().path, "/tmp/a b");
    assert!(terminal.shell().changes() > changes, "a far shell's prompt voids approvals");
}

#[test]
fn cleared_output_is_reported_as_lost() {
    let mut terminal = hooked(20, 2);
    feed(&mut terminal, "x\r\n{C}1\r\n2\r\n3\r\n\x1b[3J{D;0}");
    let command = terminal.shell().commands()[0].clone();
    let output = terminal.output(&command);
    assert_eq!((output.text.as_str(), output.lost_start), ("3", true));
}

#[test]
fn a_live_prompt_keeps_its_rows_for_the_shell_to_redraw() {
    let mut terminal = hooked(10, 4);
    feed(&mut terminal, "x\r\n{C}12345678\r\n{D;0}{A}~/folder\r\n$ {B}");
    terminal.resize(Size::new(5, 5));
    assert_eq!(shown(&terminal), "$ x|12345|678|~/fol|$");
}

#[test]
fn a_background_jobs_output_below_the_prompt_is_not_cut() {
    let mut terminal = hooked(10, 4);
    terminal.feed(b"12345678\r\n");
    terminal.resize(Size::new(5, 4));
    assert_eq!(shown(&terminal), "$ 123|45678||");
}

#[test]
fn blocks_are_marked_labelled_selected_and_jumped_between() {
    let mut terminal = hooked(16, 3);
    feed(&mut terminal, "good\r\n{C}1\r\n2\r\n{D;0}{A}$ {B}bad\r\n{C}3\r\n4\r\n5\r\n{D;9}{A}$ {B}");
    let red = Some(palette().ansi[1]);
    let gutter = |terminal: &Terminal| {
        rows(terminal).iter().map(|row| row.gutter == red).collect::<Vec<_>>()
    };
    assert_eq!(gutter(&terminal), [true, true, false]);

    terminal.scroll_to_prompt(Direction::Older);
    assert_eq!(shown(&terminal), "$ bad        ✗ 9|3|4");
    terminal.scroll_to_prompt(Direction::Older);
    assert_eq!((shown(&terminal).as_str(), gutter(&terminal)), ("$ good|1|2", vec![false; 3]));
    let first = terminal.command_at(ViewPoint { row: 2, column: 9, right_half: false });
    assert!(terminal.select_output(first));
    assert_eq!(terminal.selected_text().unwrap(), "1\n2");
    (0..2).for_each(|_| terminal.scroll_to_prompt(Direction::Newer));
    assert_eq!(shown(&terminal), "4|5|$");
}
