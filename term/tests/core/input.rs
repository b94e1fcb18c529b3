//! What keys, the mouse and pastes send, in the modes that a program asked for.

use pillion_term::input::*;

use crate::terminal;

const NONE: Modifiers = Modifiers::empty();
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const CONTROL: Modifiers = Modifiers::CONTROL;

fn modes(setup: &str) -> InputModes {
    terminal(10, 2, setup).input_modes()
}

fn key(key: Key, modifiers: Modifiers) -> KeyEvent {
    KeyEvent::press(key, modifiers)
}

fn letter(unshifted: char, text: &str, modifiers: Modifiers) -> KeyEvent {
    KeyEvent { text: text.into(), ..key(Key::Character(unshifted), modifiers) }
}

fn keypad(event: KeyEvent) -> KeyEvent {
    KeyEvent { keypad: Keypad::Yes, ..event }
}

fn acted(action: KeyAction, event: KeyEvent) -> KeyEvent {
    KeyEvent { action, ..event }
}

fn russian_c() -> KeyEvent {
    KeyEvent { us_layout: Some('c'), ..letter('с', "с", CONTROL) }
}

#[track_caller]
fn assert_keys(setup: &str, cases: &[(KeyEvent, &str)]) {
    for (event, expected) in cases {
        let bytes = modes(setup).encode_key(event);
        assert_eq!(String::from_utf8_lossy(&bytes), *expected, "{event:?}");
    }
}

#[test]
fn xterm_keys() {
    assert_keys(
        "",
        &[
            (letter('a', "A", SHIFT), "A"),
            (letter('a', "a", CONTROL | ALT), "\x1b\x01"),
            (letter(' ', " ", CONTROL), "\0"),
            (letter('-', "_", CONTROL | SHIFT), "\x1f"),
            (letter('q', "@", NONE), "@"),
            (russian_c(), "\x03"),
            (key(Key::Backspace, NONE), "\x7f"),
            (key(Key::Backspace, CONTROL), "\x08"),
            (key(Key::Tab, SHIFT), "\x1b[Z"),
            (key(Key::Enter, ALT), "\x1b\r"),
            (key(Key::Up, NONE), "\x1b[A"),
            (key(Key::Left, CONTROL | SHIFT), "\x1b[1;6D"),
            (key(Key::Function(1), NONE), "\x1bOP"),
            (key(Key::Function(5), ALT), "\x1b[15;3~"),
            (key(Key::Function(13), NONE), "\x1b[1;2P"),
            (acted(KeyAction::Release, letter('a', "a", NONE)), ""),
        ],
    );
    assert_keys(
        "\x1b[?1h\x1b=",
        &[
            (key(Key::Home, NONE), "\x1bOH"),
            (keypad(key(Key::Enter, NONE)), "\x1bOM"),
            (keypad(letter('7', "7", NONE)), "7"),
        ],
    );
}

#[test]
fn modify_other_keys() {
    assert_keys(
        "\x1b[>4;1m",
        &[
            (letter('c', "c", CONTROL), "\x03"),
            (letter('.', ".", CONTROL), "\x1b[27;5;46~"),
            (key(Key::Enter, SHIFT), "\x1b[27;2;13~"),
        ],
    );
    assert_keys(
        "\x1b[>4;2m",
        &[
            (letter('c', "c", CONTROL), "\x1b[27;5;99~"),
            (letter('a', "A", CONTROL | SHIFT), "\x1b[27;6;65~"),
            (letter('a', "A", SHIFT), "A"),
        ],
    );
}

#[test]
fn kitty_keys_under_each_flag() {
    let left_shift = Key::Modifier { which: SHIFT, right: false };
    assert_keys(
        "\x1b[>1u",
        &[
            (key(Key::Escape, NONE), "\x1b[27u"),
            (letter('a', "A", SHIFT), "A"),
            (letter('i', "i", CONTROL), "\x1b[105;5u"),
            (key(Key::Enter, NONE), "\r"),
            (key(Key::Enter, SHIFT), "\x1b[13;2u"),
            (key(Key::Function(3), NONE), "\x1b[13~"),
            (keypad(key(Key::Enter, NONE)), "\x1b[57414u"),
            (key(left_shift, SHIFT), ""),
        ],
    );
    assert_keys(
        "\x1b[>3u",
        &[
            (acted(KeyAction::Repeat, key(Key::Up, NONE)), "\x1b[1;1:2A"),
            (acted(KeyAction::Release, letter('a', "a", NONE)), "\x1b[97;1:3u"),
            (acted(KeyAction::Release, key(Key::Enter, NONE)), ""),
        ],
    );
    assert_keys(
        "\x1b[>5u",
        &[(letter('a', "A", CONTROL | SHIFT), "\x1b[97:65;6u"), (russian_c(), "\x1b[1089::99;5u")],
    );
    assert_keys(
        "\x1b[>8u",
        &[
            (letter('a', "a", NONE), "\x1b[97u"),
            (key(Key::Enter, NONE), "\x1b[13u"),
            (key(left_shift, SHIFT), "\x1b[57441;2u"),
        ],
    );
    assert_keys(
        "\x1b[>24u",
        &[
            (letter('a', "a", NONE), "\x1b[97;;97u"),
            (letter('a', "A", SHIFT), "\x1b[97;2;65u"),
            (KeyEvent { text: "é".into(), ..key(Key::Text, NONE) }, "\x1b[0;;233u"),
        ],
    );
}

#[test]
fn mouse_reports() {
    use MouseAction::*;
    use MouseButton::*;
    let cases: [(&str, MouseAction, usize, &[u8]); 10] = [
        ("", Press(Left), 4, b""),
        ("9", Press(Left), 4, b"\x1b[M %\""),
        ("9", Release(Left), 4, b""),
        ("1000", Release(Right), 4, b"\x1b[M3%\""),
        ("1000", Press(Left), 300, b""),
        ("1000;1005", Press(Left), 300, b"\x1b[M0\xc5\x8d\""),
        ("1002;1006", Move(None), 4, b""),
        ("1002;1006", Move(Some(Left)), 4, b"\x1b[<48;5;2M"),
        ("1003;1006", Release(Middle), 4, b"\x1b[<17;5;2m"),
        ("1003;1016", Press(WheelUp), 4, b"\x1b[<80;41;21M"),
    ];
    for (setup, action, column, expected) in cases {
        let event = MouseEvent { action, modifiers: CONTROL, cell: (column, 1), pixel: (40, 20) };
        assert_eq!(
            modes(&format!("\x1b[?{setup}h")).encode_mouse(&event),
            expected,
            "{setup} {action:?}"
        );
    }
}

#[test]
fn a_paste_cannot_end_itself_or_press_keys() {
    let paste = Paste::new("a\x1b[201~\x03\u{9b}b\r\nc\td");
    assert_eq!(paste.encode(&modes("\x1b[?2004h")), b"\x1b[200~a[201~b\nc\td\x1b[201~");
    assert_eq!(paste.encode(&modes("")), b"a[201~b\rc\td");
    assert!(paste.would_run(&modes("")) && !paste.would_run(&modes("\x1b[?2004h")));
}

#[test]
fn dropped_paths_are_one_word() {
    assert_eq!(quote_path("/tmp/a-b.txt"), "/tmp/a-b.txt");
    assert_eq!(quote_path(r"/a b/it's $(x)\"), r"'/a b/it'\''s $(x)'\\''");
}
