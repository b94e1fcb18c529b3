//! Selecting by keyboard.

use pillion_term::input::{Key, KeyEvent, Modifiers};
use pillion_term::{CopyRequest, Terminal};

use crate::{shown, terminal};

/// `^` before a letter holds Ctrl.
fn press(terminal: &mut Terminal, keys: &str) -> Option<CopyRequest> {
    let (mut request, mut keys) = (None, keys.chars());
    while let Some(key) = keys.next() {
        let (key, modifiers) = if key == '^' {
            (keys.next().unwrap(), Modifiers::CONTROL)
        } else {
            (key, Modifiers::empty())
        };
        request = terminal.copy_mode_key(&KeyEvent {
            text: key.into(),
            ..KeyEvent::press(Key::Character(key), modifiers)
        });
    }
    request
}

fn sample() -> Terminal {
    let mut terminal =
        terminal(12, 3, "first line\r\n\r\nsrc/main.rs:7 中文 end\r\nlast one\r\n$ ");
    terminal.toggle_copy_mode();
    terminal
}

#[test]
fn motions_select_across_screen_and_history() {
    let cases = [
        ("ky", "last one"),
        ("k0vey", "last"),
        ("k$vby", "one"),
        ("ggvj$y", "first line\n"),
        ("ggwvwwy", "line\n\nsrc/"),
        ("g2jvEy", "src/main.rs:7"),
        ("g2jWvly", "中文"),
        ("g}jVjjy", "src/main.rs:7 中文 end\nlast one"),
        ("gl^v2jly", "ir\n\nrc"),
        ("^ugv99999999lGy", "first line\n\nsrc/main.rs:7 中文 end\nlast one\n$"),
    ];
    for (keys, expected) in cases {
        let mut terminal = sample();
        assert_eq!(press(&mut terminal, keys), Some(CopyRequest::Copy(expected.into())), "{keys}");
        assert!(!terminal.in_copy_mode() && shown(&terminal).ends_with('$'), "{keys}");
    }
}

#[test]
fn the_view_follows_the_cursor_and_a_search_moves_it() {
    let mut terminal = sample();
    press(&mut terminal, "3k");
    assert_eq!(shown(&terminal), "src/main.rs:|7 中文 end|last one");
    assert_eq!(press(&mut terminal, "/"), Some(CopyRequest::Find));
    terminal.search("[ie]n[ed]").unwrap();
    terminal.end_search();
    assert_eq!(press(&mut terminal, "nvey"), Some(CopyRequest::Copy("end".into())));
}
