//! The kitty graphics protocol and sixel. Cells are 8 by 16 pixels.

use std::io::Write;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pillion_term::{ImageSlice, Scroll, Size, Terminal};

use crate::{all_text, cursor, reply, rows, terminal};

fn command(keys: &str, data: &[u8]) -> String {
    format!("\x1b_G{keys};{}\x1b\\", STANDARD.encode(data))
}

/// Shows an image of two cells by two.
fn square(keys: &str) -> String {
    command(&format!("a=T,q=2,f=24,s=16,v=32,{keys}"), &[7; 16 * 32 * 3])
}

/// Which cells show an image, as rows of `#` joined by `|`.
fn covered(terminal: &Terminal) -> String {
    let row = |row: &pillion_term::Row| {
        let is_covered = |column| row.images.iter().any(|slice| slice.columns.contains(&column));
        let marks: String = (0..terminal.size().columns())
            .map(|at| if is_covered(at) { '#' } else { ' ' })
            .collect();
        marks.trim_end().to_owned()
    };
    rows(terminal).iter().map(row).collect::<Vec<_>>().join("|")
}

fn slice(terminal: &Terminal, row: usize) -> ImageSlice {
    rows(terminal)[row].images[0].clone()
}

#[test]
fn every_format_gives_the_same_pixels_whole_or_in_chunks() {
    let (rgb, rgba) = ([1, 2, 3, 4, 5, 6], [1, 2, 3, 255, 4, 5, 6, 255]);
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&rgba).unwrap();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&rgb).unwrap();

    let formats = [
        ("f=24", rgb.to_vec()),
        ("f=32", rgba.to_vec()),
        ("o=z", zlib.finish().unwrap()),
        ("f=100", file),
    ];
    for (keys, data) in formats {
        let keys = format!("a=T,i=5,s=2,v=1,{keys}");
        let chunks = command(&format!("{keys},m=1"), &data[..4])
            + &command("m=1", &data[4..])
            + "\x1b_Gm=0\x1b\\";
        for output in [command(&keys, &data), chunks] {
            let mut terminal = terminal(4, 2, "");
            assert_eq!(reply(&mut terminal, &output), "\x1b_Gi=5;OK\x1b\\", "{keys}");
            assert_eq!(slice(&terminal, 0).image.rgba, rgba, "{keys}");
        }
    }
}

#[test]
fn chafas_habits_are_understood() {
    let stray_bits =
        terminal(4, 2, "\x1b_Ga=T,f=32,s=1,v=1,m=1\x1b\\\x1b_Gm=1;AQL=\x1b\\\x1b_Gm=0;AwT=\x1b\\");
    assert_eq!(slice(&stray_bits, 0).image.rgba, [1, 2, 3, 4]);
    assert_eq!(cursor(&terminal(4, 3, "\x1bPq~~-\x1b\\")), (1, 0), "a last graphics newline");
}

#[test]
fn refusals_name_their_cause_and_touch_no_file() {
    let file = tempfile::Builder::new().prefix("tty-graphics-protocol").tempfile().unwrap();
    let path = file.path().as_os_str().as_encoded_bytes();
    let cases: [(&str, &[u8], &str); 8] = [
        ("a=q,s=1,v=1", &[0; 4], "OK"),
        ("t=t,f=100", path, "ENOTSUP"),
        ("t=f,f=100", path, "ENOTSUP"),
        ("f=100", b"not a PNG", "EBADPNG"),
        ("s=2,v=2", &[0; 4], "ENODATA"),
        ("s=8192,v=8192", &[0; 4], "EFBIG"),
        ("o=z,s=1,v=1", b"not zlib", "EINVAL"),
        ("a=p", b"", "ENOENT"),
    ];
    let mut terminal = terminal(4, 2, "");
    for (keys, data, code) in cases {
        let answer = reply(&mut terminal, &command(&format!("i=9,{keys}"), data));
        assert!(answer.starts_with(&format!("\x1b_Gi=9;{code}")), "{keys}: {answer}");
    }
    assert_eq!(reply(&mut terminal, &(command("a=p,i=9,q=2", b"") + &command("f=100", b"x"))), "");
    assert!(file.path().exists() && covered(&terminal) == "|");
}

#[test]
fn a_placement_has_its_size_part_and_cursor_movement() {
    let natural = terminal(8, 4, &format!("a{}", square("")));
    assert_eq!((covered(&natural).as_str(), cursor(&natural)), (" ##| ##||", (1, 3)));
    assert_eq!(slice(&natural, 1).target, [1.0, -1.0, 2.0, 2.0]);

    let part = terminal(8, 4, &square("x=8,h=16,c=3,z=-1,C=1"));
    assert_eq!((covered(&part).as_str(), cursor(&part)), ("###|###|###|", (0, 0)));
    assert_eq!((slice(&part, 0).source, slice(&part, 0).z), ([8, 0, 8, 16], -1));

    let moved = terminal(8, 4, &format!("{}\x1b[3;5H\x1b_Ga=p,i=1,p=1\x1b\\", square("i=1,p=1")));
    assert_eq!(covered(&moved), "||    ##|    ##");
}

#[test]
fn images_scroll_with_the_text_into_history_and_through_a_resize() {
    let mut terminal = terminal(8, 3, &format!("above it\r\n{}\r\nbelow\r\n", square("")));
    assert_eq!(covered(&terminal), "##||");
    terminal.feed(&b"\r\n".repeat(20));
    terminal.resize(Size::new(4, 5));
    terminal.scroll(Scroll::ToLine(0));
    assert_eq!(covered(&terminal), "||##|##|");
}

#[test]
fn deleting_and_clearing() {
    let two = format!("{}\x1b[1;5H{}", square("i=1"), square("i=2,z=3"));
    let cases = [
        ("\x1b_Ga=d\x1b\\", ""),
        ("\x1b_Ga=d,d=i,i=1\x1b\\", "    ##"),
        ("\x1b_Ga=d,d=p,x=6,y=2\x1b\\", "##"),
        ("\x1b_Ga=d,d=x,x=2\x1b\\", "    ##"),
        ("\x1b_Ga=d,d=z,z=3\x1b\\", "##"),
        ("\x1b[H\x1b_Ga=d,d=c\x1b\\", "    ##"),
        ("\x1b_Ga=d,d=i,i=1\x1b\\\x1b[H\x1b_Ga=p,i=1\x1b\\", "##  ##"),
        ("\x1b_Ga=d,d=I,i=1\x1b\\\x1b[H\x1b_Ga=p,i=1\x1b\\", "    ##"),
        ("\x1b[2J", ""),
        ("\x1bc", ""),
        ("\x1b[?1049h", ""),
        ("\x1b[?1049h\x1b_Ga=d\x1b\\\x1b[?1049l", "##  ##"),
    ];
    for (sequence, row) in cases {
        assert_eq!(
            covered(&terminal(8, 2, &format!("{two}{sequence}"))),
            format!("{row}|{row}"),
            "{sequence:?}"
        );
    }
}

#[test]
fn placeholders_show_the_parts_that_their_marks_name() {
    let cells = "\x1b[38;5;42mx\u{10eeee}\u{305}\u{10eeee}\r\n\u{10eeee}\u{30d}\u{30d}\x1b[38;5;43m\u{10eeee}";
    let terminal = terminal(8, 2, &format!("{}{cells}", square("i=42,U=1,c=2,r=2")));
    assert_eq!((covered(&terminal).as_str(), all_text(&terminal).as_str()), (" ##|#", "x"));
    assert_eq!(
        (slice(&terminal, 0).target, slice(&terminal, 1).target),
        ([1.0, 0.0, 2.0, 2.0], [-1.0, -1.0, 2.0, 2.0])
    );
}

#[test]
fn sixel_is_erased_like_text_and_each_frame_frees_the_last() {
    let frame = "\x1b[H \x1bP0;1q#1;2;100;0;0#1!20~-!20~-!20~-!20~\x1b\\";
    let mut terminal = terminal(8, 3, frame);
    assert_eq!((covered(&terminal).as_str(), cursor(&terminal)), (" ###| ###|", (1, 1)));
    let image = slice(&terminal, 0).image;
    assert_eq!((image.width, image.height, &image.rgba[..4]), (20, 24, &[255, 0, 0, 255][..]));
    terminal.feed(format!("{frame}\x1b[1;3Hx\x1b[2H\x1b[K").as_bytes());
    assert_eq!((covered(&terminal).as_str(), Arc::strong_count(&image)), (" # #||", 1));
}

#[test]
fn the_oldest_images_give_way_at_the_cap() {
    let mut terminal = terminal(8, 2, &square("i=1"));
    let big = "\x1b[3H\x1b[C\x1bPq\"1;1;4096;4096#0~\x1b\\";
    let first = slice(&terminal, 0).image;
    (0..4).for_each(|_| terminal.feed(format!("\x1b[2J{big}").as_bytes()));
    assert_eq!(Arc::strong_count(&first), 1);
}
