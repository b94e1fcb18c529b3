//! Real full-screen programs, on a session without a window.

use pillion_term::input::{Key, KeyEvent, Modifiers};
use pillion_term::{Presentation, Size};
use pillion_tests::scratch::Home;
use pillion_tests::wait_until;
use serde_json::json;

use crate::rig::Rig;

fn start(home: Home, command: &[&str]) -> Rig {
    Rig::start(home, command, json!({}))
}

fn press(rig: &Rig, key: Key, modifiers: Modifiers) {
    let bytes = rig.session.terminal().input_modes().encode_key(&KeyEvent::press(key, modifiers));
    rig.session.input(bytes);
}

#[track_caller]
fn expect(rig: &Rig, text: &str) {
    wait_until(text, || rig.text().contains(text));
}

#[test]
fn neovim_scrolls_one_half_of_a_split_and_tells_shift_enter_from_enter() {
    let home = Home::default();
    home.write("lines", (1..=200).map(|line| format!("line {line} 中\n")).collect::<String>());
    let rig =
        start(home, &["nvim", "--clean", "-n", "-c", "vsplit | nnoremap <S-CR> 3<C-E>", "lines"]);
    expect(&rig, "line 10");
    press(&rig, Key::Enter, Modifiers::SHIFT);
    let first_row = || {
        rig.text()
            .lines()
            .next()
            .unwrap_or_default()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    wait_until("the left half to scroll", || first_row() == "line 4 中 │line 1 中");
    rig.type_keys(":qa!\r");
    wait_until("neovim to end", || rig.session.exit_code() == Some(0));
}

#[test]
fn tmux_keeps_its_status_line_through_a_flood_and_a_resize() {
    let home = Home::default();
    home.write(".tmux.conf", "set -g status-left 'STATUS '\nset -g destroy-unattached on\n");
    let rig = start(home, &["tmux", "-S", "socket", "-f", ".tmux.conf", "new", "seq 5000; read _"]);
    expect(&rig, "4999\n5000\n\nSTATUS");
    rig.session.resize(Size::new(30, 5));
    wait_until("the redraw", || rig.text().starts_with("4998\n4999\n5000\n\nSTATUS"));
    rig.type_keys("\r");
    wait_until("tmux to end", || rig.session.exit_code().is_some());
}

#[test]
fn fish_gets_its_queries_answered_though_nothing_is_drawn() {
    let rig = start(
        Home::default(),
        &["fish", "--no-config", "-C", "function fish_prompt; echo '> '; end"],
    );
    rig.wait_for_text(">");
    rig.type_keys("math 6 x 7\r");
    rig.wait_for_text("42\n>");
}

#[test]
fn what_terminfo_promises_is_done() {
    let script = "tput init; tput clear; tput cup 1 2; tput smacs; printf lqk; tput rmacs; tput rep 120 3; \
                  tput hpa 3; tput ech 1; tput sc; tput vpa 3; printf abcdef; tput rc; tput cud 2; tput dch 2; \
                  tput smir; printf i; tput rmir; tput cbt; tput sitm; printf I; tput sgr0; tput flash; tput cup 5 0; printf end; read _";
    let rig = start(Home::default(), &["sh", "-c", script]);
    rig.wait_for_text("end");
    assert_eq!(rig.text(), "\n  ┌ ┐xxx\n\nI  icdef\n\nend");
    assert!(rig.session.terminal().snapshot(Presentation::default()).rows[3].cells[0].font.italic);
}

#[test]
fn a_program_that_asks_and_never_reads_cannot_stall_its_terminal() {
    let rig = start(
        Home::default(),
        &[
            "sh",
            "-c",
            r"stty raw -echo; yes $(printf '\033[6n') | head -c 2000000; printf '\rdone'; exec sleep 600",
        ],
    );
    rig.wait_for_text("done");
}
