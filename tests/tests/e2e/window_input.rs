//! Keys, the mouse and the clipboard, from the X server to the program.

use pillion_tests::desktop::{Desktop, SELECTION, Wheel, keep};
use pillion_tests::wait_until;

use crate::drawing::{CORNER, Grid};

/// A window whose program sets some modes and writes all its input to a file.
fn recorder(modes: &str, prepare: impl FnOnce(&Desktop)) -> (Desktop, Grid) {
    let mut desktop = Desktop::default();
    prepare(&desktop);
    desktop.open_script(&format!("stty raw -echo; printf '{modes}'; {CORNER} cat > input"), |_| ());
    let grid = Grid::find(&desktop);
    (desktop, grid)
}

#[track_caller]
fn expect_input(desktop: &Desktop, expected: &str) {
    wait_until("the input", || desktop.home.read("input").len() >= expected.len());
    assert_eq!(desktop.home.read("input"), expected);
}

fn use_layout(desktop: &Desktop, arguments: &[&str]) {
    // The test keyboard gets its own map at its first key, so that has to come first.
    desktop.keys("shift");
    assert!(desktop.command("setxkbmap").args(arguments).status().unwrap().success());
}

#[test]
fn keys_reach_the_program_and_idle_card_keys_do_too() {
    let (desktop, _) = recorder("", |_| ());
    desktop.keys("a shift+b ctrl+c ctrl+v alt+x Tab shift+Tab Up ctrl+Right F5 BackSpace Escape ctrl+shift+y Return");
    expect_input(&desktop, "aB\x03\x16\x1bx\t\x1b[Z\x1b[A\x1b[1;5C\x1b[15~\x7f\x1b\x19\r");
}

#[test]
fn the_kitty_protocol_gets_releases_and_shift_enter() {
    let (desktop, _) = recorder(r"\e[>3u", |_| ());
    desktop.keys("Escape a");
    desktop.xdotool(&["keydown", "shift", "key", "Return", "keyup", "shift"]);
    expect_input(&desktop, "\x1b[27u\x1b[27;1:3ua\x1b[97;1:3u\x1b[13;2u\x1b[13;2:3u");
}

#[test]
fn german_altgr_dead_keys_and_compose() {
    let (desktop, _) =
        recorder(r"\e[>1u", |desktop| use_layout(desktop, &["de", "-option", "compose:menu"]));
    // By key code: AltGr+Q, the acute accent and E, then Menu, S and S.
    desktop.xdotool(&["keydown", "108", "key", "24", "keyup", "108"]);
    desktop.keys("21 26 135 39 39");
    expect_input(&desktop, "@éß");
}

#[test]
fn ctrl_c_interrupts_under_a_russian_layout() {
    let (desktop, _) = recorder("", |desktop| use_layout(desktop, &["ru"]));
    desktop.keys("54");
    desktop.xdotool(&["keydown", "37", "key", "54", "keyup", "37"]);
    expect_input(&desktop, "с\x03");
}

#[test]
fn the_mouse_is_reported_unless_shift_is_held() {
    let (desktop, grid) = recorder(r"\e[?1002;1006h", |_| ());
    desktop.drag(grid.cells(1, 2, 1).centre(), grid.cells(3, 4, 1).centre());
    desktop.turn_wheel_twice(Wheel::Up);
    let reports = "\x1b[<0;3;2M\x1b[<32;5;4M\x1b[<0;5;4m\x1b[<64;5;4M\x1b[<64;5;4M";
    expect_input(&desktop, reports);

    desktop.xdotool(&["keydown", "shift"]);
    desktop.drag(grid.cells(5, 2, 1).centre(), grid.cells(6, 4, 1).centre());
    desktop.xdotool(&["keyup", "shift"]);
    desktop.see_color(SELECTION);
    desktop.keys("x");
    expect_input(&desktop, &format!("{reports}x"));
}

#[test]
fn the_wheel_sends_arrows_to_a_pager() {
    let (desktop, grid) = recorder(r"\e[?1049h", |_| ());
    desktop.point_at(grid.cells(2, 2, 1).centre());
    desktop.turn_wheel_twice(Wheel::Down);
    expect_input(&desktop, &"\x1b[B".repeat(6));
}

#[test]
fn the_program_is_told_when_the_agent_pane_takes_the_focus() {
    let mut desktop = Desktop::default();
    desktop.open_script(
        &format!(r"read; stty raw -echo; printf '\e[?1004h'; {CORNER} cat > input"),
        |_| (),
    );
    desktop.keys("Return");
    Grid::find(&desktop);
    desktop.keys("ctrl+shift+i ctrl+shift+i");
    expect_input(&desktop, "\x1b[O\x1b[I");
}

#[test]
fn dragging_selects_and_copying_joins_wrapped_rows() {
    let mut desktop = Desktop::default();
    desktop.open_script(&format!(r"{CORNER} printf '\n%55sone-long-word 中文 end\n' ''"), |_| ());
    let grid = Grid::find(&desktop);
    let (first, last) = (grid.cells(1, 55, 1), grid.cells(2, 12, 1));
    desktop.drag((first.left + 1, first.top + 1), (last.right - 1, last.top + 1));
    wait_until("the primary selection", || {
        desktop.read_selection("primary") == "one-long-word 中文"
    });
    assert_eq!(desktop.see_color(SELECTION).top, first.top);

    desktop.point_at(grid.cells(2, 1, 1).centre());
    desktop.xdotool(&["click", "--repeat", "2", "--delay", "10", "1"]);
    desktop.keys("ctrl+shift+c");
    wait_until("the clipboard", || desktop.read_selection("clipboard") == "one-long-word");
}

#[test]
fn a_bracketed_paste_goes_at_once_without_its_controls() {
    let (desktop, _) = recorder(r"\e[?2004h", |_| ());
    let _owner = desktop.offer_clipboard("one\x1b[201~\ntwo");
    desktop.keys("ctrl+shift+v");
    expect_input(&desktop, "\x1b[200~one[201~\ntwo\x1b[201~");
}

#[test]
fn several_lines_are_pasted_unbracketed_only_after_a_yes() {
    let (desktop, _) = recorder("", |_| ());
    let _owner = desktop.offer_clipboard("one\ntwo");
    desktop.keys("ctrl+shift+v");
    desktop.see_primary_button();
    keep(&desktop.picture(), "paste-question");
    desktop.keys("Escape x ctrl+shift+v Return");
    expect_input(&desktop, "xone\rtwo");
}

#[test]
fn a_program_may_write_the_clipboard() {
    let (desktop, _) = recorder(r"\e]52;c;ZnJvbSBhZmFy\a", |_| ());
    wait_until("the clipboard", || desktop.read_selection("clipboard") == "from afar");
}

#[test]
fn an_empty_clipboard_is_said_to_be_empty() {
    let (desktop, grid) = recorder(r"\e[?2004h", |_| ());
    let corner = || desktop.picture().crop(grid.cells(9, 40, 18));
    let before = corner();
    desktop.keys("ctrl+shift+v x");
    wait_until("the notice", || corner() != before);
    expect_input(&desktop, "x");
}
