//! The terminal core through its public interface: bytes in; text, cells and replies out.

mod copy_mode;
mod history;
mod images;
mod input;
mod links;
mod marks;
mod search;
mod selection;
mod sequences;
mod stock;
mod text;

use pillion_term::{Palette, Presentation, Rgb, Row, Size, Terminal};

fn palette() -> Palette {
    Palette {
        foreground: Rgb([220; 3]),
        background: Rgb([10; 3]),
        cursor: Rgb([200, 150, 0]),
        selection: Rgb([40, 40, 90]),
        ansi: std::array::from_fn(|index| Rgb([index as u8 * 15, 200, 100])),
    }
}

/// A terminal that has been fed `output`.
fn terminal(columns: usize, rows: usize, output: &str) -> Terminal {
    let mut terminal = Terminal::new(Size::new(columns, rows), 100_000, palette());
    terminal.feed(output.as_bytes());
    terminal
}

fn rows(terminal: &Terminal) -> Vec<Row> {
    terminal.snapshot(Presentation::default()).rows
}

/// The rows in view, joined by `|`.
fn shown(terminal: &Terminal) -> String {
    let text = |row: &Row| row.text_of(&row.cells).trim_end().to_owned();
    rows(terminal).iter().map(text).collect::<Vec<_>>().join("|")
}

/// History and screen as logical lines.
fn all_text(terminal: &Terminal) -> String {
    let view = terminal.view();
    view.text(view.start()..view.end()).trim_end().to_owned()
}

/// Row and column.
fn cursor(terminal: &Terminal) -> (usize, usize) {
    terminal.snapshot(Presentation::default()).cursor.expect("the cursor is in view")
}

fn reply(terminal: &mut Terminal, query: &str) -> String {
    terminal.feed(query.as_bytes());
    String::from_utf8(terminal.take_replies()).unwrap()
}
