//! Sequences that the stock library lacks or gets wrong, and their limits.

use fastrand::Rng;
use pillion_term::{Event, Palette, Presentation, Rgb, Size, State, Status, Underline};

use crate::{cursor, palette, reply, rows, shown, terminal};

#[test]
fn edits_that_differ_from_the_library() {
    let filled = "aaaa\r\nbbbb\r\ncccc\r\ndddd";
    let cases = [
        ("erase above from the second row", "\x1b[2;2H\x1b[1J", "|  bb|cccc|dddd"),
        ("delete more than remains", "\x1b[1;3H\x1b[9P", "aa|bbbb|cccc|dddd"),
        ("up stops at the margin", "\x1b[2;3r\x1b[3H\x1b[9Ax", "aaaa|xbbb|cccc|dddd"),
        ("relative moves in origin mode", "\x1b[2;4r\x1b[?6h\x1b[Bx", "aaaa|bbbb|xccc|dddd"),
        ("inserting a line returns the carriage", "\x1b[1;3H\x1b[Lx", "x|aaaa|bbbb|cccc"),
        ("a tab does not wrap", "\x1b[Hxxxxx\t", "xxxxx|bbbb|cccc|dddd"),
        ("column margins", "\x1b[?69h\x1b[2;3s\x1b[S", "abba|bccb|cddc|d  d"),
        ("wrap at a column margin", "\x1b[?69h\x1b[2;3s\x1b[1;2H123", "a12a|b3bb|cccc|dddd"),
        ("mode 47 keeps the cursor", "\x1b[?47h\x1b[H\x1b[?47lx", "xaaa|bbbb|cccc|dddd"),
        ("132 columns must be allowed", "\x1b[?3l", "aaaa|bbbb|cccc|dddd"),
        ("British, and a single shift", "\x1b[H\x1b(A#\x1b(B\x1b*0\x1bNqq", "£─qa|bbbb|cccc|dddd"),
        ("mode 1047", "\x1b[?1047h\x1b[Hx", "x|||"),
        (
            "origin mode is saved",
            "\x1b[2;3r\x1b[?6h\x1b7\x1b[?6l\x1b8\x1b[Hx",
            "aaaa|xbbb|cccc|dddd",
        ),
    ];
    for (name, sequence, expected) in cases {
        assert_eq!(shown(&terminal(5, 4, &format!("{filled}{sequence}"))), expected, "{name}");
    }
}

#[test]
fn queries_are_answered() {
    let cases = [
        ("\x1b[3;4H\x1b[6n", "\x1b[3;4R"),
        ("\x1b[2;5r\x1b[?6h\x1b[6n", "\x1b[1;1R"),
        ("\x1b[c\x1b[?2;1S", "\x1b[?62;4;22;52c\x1b[?2;0;160;96S"),
        ("\x1b[>c", "\x1b[>1;10;0c"),
        ("\x1b[>q", concat!("\x1bP>|Pillion ", env!("CARGO_PKG_VERSION"), "\x1b\\")),
        ("\x1b[14t\x1b[16t\x1b[18t", "\x1b[4;96;160t\x1b[6;16;8t\x1b[8;6;20t"),
        ("\x1b[?2026h\x1b[?2026$p\x1b[?2027$p", "\x1b[?2026;1$y\x1b[?2027;1$y"),
        ("\x1b[?2004$p\x1b[?4242$p\x1b[4$p", "\x1b[?2004;2$y\x1b[?4242;0$y\x1b[4;2$y"),
        ("\x1b[1;4:3;91;48;2;1;2;3m\x1bP$qm\x1b\\", "\x1bP1$r0;1;4:3;91;48:2::1:2:3m\x1b\\"),
        ("\x1b[5 q\x1bP$q q\x1b\\", "\x1bP1$r5 q\x1b\\"),
        ("\x1bP+q436f\x1b\\", "\x1bP1+r436F=323536\x1b\\"),
        ("\x1b]11;?\x07", "\x1b]11;rgb:0a0a/0a0a/0a0a\x07"),
        ("\x1b]4;1;#102030\x07\x1b]4;1;?\x1b\\", "\x1b]4;1;rgb:1010/2020/3030\x1b\\"),
        ("\x1b]10;#000000\x07\x1b]110\x07\x1b]10;?\x07", "\x1b]10;rgb:dcdc/dcdc/dcdc\x07"),
        ("\x1b[>1u\x1b[=4;2u\x1b[?u\x1b[<u\x1b[?u", "\x1b[?5u\x1b[?0u"),
        ("\x1b[>4;2m\x1b[?4m", "\x1b[>4;2m"),
        ("\x1b[?996n", "\x1b[?997;1n"),
    ];
    for (query, expected) in cases {
        assert_eq!(reply(&mut terminal(20, 6, ""), query), expected, "{query:?}");
    }
}

#[test]
fn no_reply_repeats_a_programs_text() {
    let queries = "\x1b]2;rm x\x07\x1b[21t\x1b[20t\x1bP$qrm x\x1b\\\x1bP+qrm x\x1b\\\
                   \x1b]4;rm x;?\x07\x1b]52;c;?\x07\x1b]50;?\x07\x05";
    assert_eq!(reply(&mut terminal(20, 2, ""), queries), "\x1bP0$r\x1b\\\x1bP0+r\x1b\\");
}

#[test]
fn size_and_colour_scheme_changes_are_reported_on_request() {
    let mut terminal = terminal(20, 6, "\x1b[?2031h");
    assert_eq!(reply(&mut terminal, "\x1b[?2048h"), "\x1b[48;6;20;96;160t");
    terminal.resize(Size::new(10, 2));
    terminal.set_palette(Palette { background: Rgb([250; 3]), ..palette() });
    assert_eq!(reply(&mut terminal, ""), "\x1b[48;2;10;32;80t\x1b[?997;2n");
}

#[test]
fn a_held_frame_does_not_hold_the_bytes() {
    let mut terminal = terminal(10, 2, "\x1b[?2026habc");
    assert!(terminal.holds_frame());
    assert_eq!(reply(&mut terminal, "\x1b[6n\x1b[?2026l"), "\x1b[1;4R");
    assert!(!terminal.holds_frame());
}

#[test]
fn soft_reset_keeps_text_and_cursor() {
    let mut terminal = terminal(10, 4, "\x1b[2;3r\x1b[?6;1h\x1b[4h\x1b[31ma\x1b(0\x1b[!pq");
    assert_eq!((shown(&terminal).as_str(), cursor(&terminal)), ("|aq||", (1, 2)));
    assert!(!terminal.input_modes().application_cursor);
    assert_eq!(
        reply(&mut terminal, "\x1bP$qm\x1b\\\x1bP$qr\x1b\\"),
        "\x1bP1$r0m\x1b\\\x1bP1$r1;4r\x1b\\"
    );
}

#[test]
fn reverse_video_and_double_underline() {
    let terminal = terminal(4, 1, "\x1b[?5h\x1b[21;58;2;1;2;3ma");
    let cell = &rows(&terminal)[0].cells[0];
    assert_eq!((cell.foreground, cell.background), (palette().background, palette().foreground));
    assert_eq!(cell.decorations.underline, Some((Underline::Double, Rgb([1, 2, 3]))));
}

#[test]
fn requests_to_the_desktop() {
    let output =
        "\x1b]52;c;aGk=\x07\x1b]777;notify;Build;done\x07\x07\x07\x1b]9;4;1;40\x07\x1b]22;wait\x07";
    let mut terminal = terminal(10, 2, output);
    let notify = |title: &str, body: &str| Event::Notify { title: title.into(), body: body.into() };
    assert_eq!(
        terminal.take_events(),
        [Event::Copy("hi".into()), notify("Build", "done"), Event::Bell]
    );
    let status = Status { state: State::Working, percent: Some(40), text: String::new() };
    assert_eq!(terminal.status(), Some(&status));
    assert_eq!(terminal.pointer_shape(), Some("wait"));
    terminal.feed(b"\x1b]9;4;0\x07\x1b]9;hello\x07");
    assert_eq!((terminal.take_events(), terminal.status()), (vec![notify("", "hello")], None));
}

#[test]
fn the_most_urgent_program_status_shows_until_its_command_ends() {
    let mut terminal = terminal(10, 2, "\x1b]133;C\x07");
    assert_eq!(reply(&mut terminal, "\x1b]7501;?\x1b\\"), "\x1b]7501;?\x1b\\");
    let mut report = |text: &str| {
        terminal.feed(format!("\x1b]{text}\x07").as_bytes());
        terminal.status().map(|status| (status.state, status.percent, status.text.clone()))
    };
    let working = Some((State::Working, Some(5), "make".to_owned()));
    assert_eq!(report("7501;state=working:app=make:progress=5"), working);
    let blocked = report("7501;state=blocked:id=a:kind=question:msg=U3VyZT8=");
    assert_eq!(blocked, Some((State::Blocked, None, "Sure?".into())));
    assert_eq!(report("7501;state=clear:id=a"), working);
    assert_eq!(report(&format!("7501;state=error:app={}", "x".repeat(5000))), working);
    assert_eq!(report("133;D;0"), None);
}

#[test]
fn blinking_text_is_hidden_in_the_dark_half() {
    let terminal = terminal(4, 1, "a\x1b[5mb\x1b[25mc");
    let dark = terminal.snapshot(Presentation { dark_half_of_blink: true, ..Default::default() });
    assert_eq!((dark.rows[0].text_of(&dark.rows[0].cells[..3]), dark.blinks), ("a c", true));
    assert_eq!(shown(&terminal), "abc");
}

#[test]
fn limits_drop_the_excess_and_nothing_else() {
    let mut terminal = terminal(10, 2, &format!("\x1b]2;{}\x07", "é".repeat(5000)));
    assert_eq!(terminal.title().unwrap().len(), 1024);
    terminal.feed(b"\x1b]2;");
    (0..50).for_each(|_| terminal.feed(&[b'x'; 1 << 20]));
    terminal.feed(format!("\x07{}\x1b[{}mok", "\x1b[>1u".repeat(5000), "1;".repeat(99)).as_bytes());
    assert_eq!((terminal.title().unwrap().len(), shown(&terminal).as_str()), (1024, "ok|"));
    assert!(!rows(&terminal)[0].cells[0].font.bold);
}

#[test]
fn any_stream_leaves_the_terminal_usable() {
    let words: Vec<&str> = "\x1b[ \x1b[ \x1b[ \x1b[? \x1b[? \x1b] \x1bP \x1b_G \x1b \x1b\\ \x07 ; ; : 0 1 2 3 \
        4 6 7 47 69 133 999 1049 2027 h h l m r s u H J K L M P @ S T X A B C D Z I b c q p ! $ # 8 \
        \r \n \t \x08 中 ❤ \u{fe0f} \u{fe0e} \u{200d} 🇳 \u{301} abc \x1b[?69h\x1b[2;3s \x1b[4h \x1b[?7l \
        \x1b_Ga=T,s=1,v=1,r=3;AAAAAA\x1b\\ \x1b_Ga=p,i=1,U=1\x1b\\ \x1bPq!30~-~\x1b\\ \u{10eeee}"
        .split(' ')
        .collect();
    for seed in 0..800 {
        let mut rng = Rng::with_seed(seed);
        let mut terminal = terminal(rng.usize(..9), rng.usize(..6), "");
        for _ in 0..500 {
            terminal.feed(words[rng.usize(..words.len())].as_bytes());
            match rng.u8(..60) {
                0 => terminal.resize(Size::new(rng.usize(..9), rng.usize(..6))),
                1 => terminal.feed(&[rng.u8(..)]),
                2 => assert_eq!(rows(&terminal).len(), terminal.size().rows(), "seed {seed}"),
                3 => assert!(terminal.search("[a中]+|\\s").is_ok()),
                _ => {}
            }
        }
        terminal.feed(b"\x18\x1bcok");
        assert!(shown(&terminal).starts_with("ok"), "seed {seed}");
    }
}
