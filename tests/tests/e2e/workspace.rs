//! Tabs, splits and windows, the palette and menus, and what comes back after a restart.

use std::process::Command;

use pillion_tests::desktop::{Desktop, RED, keep};
use pillion_tests::picture::{Area, Picture};
use pillion_tests::wait_until;

pub fn start(desktop: &mut Desktop) {
    desktop.home.write(".bashrc", "PS1='$ '; echo $$ >> ~/shells");
    let mut command = desktop.pillion();
    desktop.open(command.args(["-o", "window.columns=80", "-o", "window.rows=20"]));
}

fn open() -> Desktop {
    let mut desktop = Desktop::default();
    ["api/file", "web/file"].into_iter().for_each(|name| desktop.home.write(name, ""));
    start(&mut desktop);
    desktop
}

/// What a command prints in the pane that has the keyboard.
pub fn ask(desktop: &Desktop, command: &str) -> String {
    let _ = std::fs::remove_file(desktop.home.path().join("answer"));
    desktop.enter(&format!("{command} > ~/answer"));
    desktop.home.wait_for_line("answer")
}

pub fn from_palette(desktop: &Desktop, query: &str) {
    desktop.keys("ctrl+shift+p");
    desktop.enter(query);
}

fn go(desktop: &Desktop, folder: &str) {
    desktop.enter(&format!("cd ~/{folder}"));
    see_title(desktop, folder);
}

#[track_caller]
fn see_title(desktop: &Desktop, title: &str) {
    wait_until(&format!("the title {title}"), || desktop.title() == title);
}

fn size(desktop: &Desktop) -> (usize, usize) {
    let size = ask(desktop, "stty size");
    let (rows, columns) = size.split_once(' ').unwrap();
    (columns.parse().unwrap(), rows.parse().unwrap())
}

fn is_alive(process: &str) -> bool {
    std::path::Path::new("/proc").join(process).exists()
}

#[test]
fn tabs_open_in_the_current_folder_and_are_renamed_moved_closed_and_reopened() {
    let desktop = open();
    go(&desktop, "api");
    let first = ask(&desktop, "echo $$");
    desktop.keys("ctrl+shift+t");
    assert_eq!(ask(&desktop, "basename $PWD"), "api");
    let second = ask(&desktop, "echo $$");
    assert_ne!(first, second);
    go(&desktop, "web");
    from_palette(&desktop, "rename");
    desktop.enter("site");
    see_title(&desktop, "site");

    desktop.drag((220, 16), (40, 16));
    desktop.keys("alt+2");
    assert_eq!(ask(&desktop, "echo $$"), first);
    desktop.click((40, 16));
    see_title(&desktop, "site");

    desktop.type_text("touch ~/half");
    desktop.keys("ctrl+shift+w");
    wait_until("the shell to end", || !is_alive(&second));
    assert!(!desktop.home.has("half"));
    see_title(&desktop, "api");
    desktop.keys("ctrl+shift+z");
    see_title(&desktop, "site");
    assert_eq!(ask(&desktop, "basename $PWD"), "web");
}

#[test]
fn splits_share_the_room_and_are_reached_resized_and_zoomed() {
    let desktop = open();
    let left = ask(&desktop, "echo $$");
    desktop.keys("ctrl+shift+o");
    let (half, rows) = size(&desktop);
    assert!((36..40).contains(&half) && rows == 20, "{half} by {rows}");
    let upper = ask(&desktop, "echo $$");
    desktop.keys("ctrl+shift+d");
    assert!(size(&desktop).1 < 10);
    keep(&desktop.picture(), "splits");

    desktop.keys("ctrl+shift+k");
    assert_eq!(ask(&desktop, "echo $$"), upper);
    desktop.keys("ctrl+shift+h");
    assert_eq!(ask(&desktop, "echo $$"), left);
    from_palette(&desktop, "divider right");
    wait_until("a wider pane", || size(&desktop).0 > half);
    desktop.keys("ctrl+shift+Return");
    wait_until("the zoom", || size(&desktop) == (80, 20));
    desktop.keys("ctrl+shift+Return");
    desktop.enter("exit");
    wait_until("the shell to end", || !is_alive(&left));
    wait_until("the others to widen", || size(&desktop).0 == 80);
}

#[test]
fn closing_a_busy_pane_asks_and_leaves_no_process() {
    let desktop = open();
    desktop.keys("ctrl+shift+t");
    let program = ask(&desktop, "sh -c 'echo $$; exec sleep 600'");
    desktop.keys("ctrl+shift+w");
    let button = desktop.see_primary_button();
    assert!(is_alive(&program));
    desktop.click(button.centre());
    wait_until("the program to end", || !is_alive(&program));
}

#[test]
fn a_second_window_starts_in_the_current_folder_and_outlives_the_first() {
    let mut desktop = open();
    go(&desktop, "api");
    let first = ask(&desktop, "echo $$");
    desktop.keys("ctrl+shift+n");
    desktop.follow_focus();
    assert_ne!(ask(&desktop, "echo $$"), first);
    desktop.enter(&format!("kill -HUP {first}"));
    wait_until("the first shell to end", || !is_alive(&first));
    assert_eq!(ask(&desktop, "basename $PWD"), "api");
}

#[test]
fn the_layout_comes_back_after_a_quit_or_a_crash_and_nothing_runs_again() {
    for crashes in [false, true] {
        let mut desktop = open();
        go(&desktop, "api");
        ask(&desktop, "echo once >> ~/runs; echo");
        desktop.keys("ctrl+shift+t ctrl+shift+o");
        go(&desktop, "web");
        if crashes {
            let layout = || desktop.home.read(".local/state/pillion/layout.json");
            wait_until("the layout to be saved", || layout().contains("/web"));
            let process = desktop.app.as_ref().unwrap().0.id().to_string();
            assert!(Command::new("kill").args(["-KILL", &process]).status().unwrap().success());
        } else {
            desktop.keys("ctrl+shift+q");
        }
        wait_until("the end", || desktop.has_ended());

        start(&mut desktop);
        assert_eq!(ask(&desktop, "basename $PWD"), "web");
        assert!(size(&desktop).0 < 40);
        desktop.keys("alt+1");
        assert_eq!(ask(&desktop, "basename $PWD"), "api");
        assert_eq!(desktop.home.read("runs"), "once\n");
    }
}

#[test]
fn a_failure_is_marked_in_the_gutter_or_on_a_hidden_tab_and_its_output_is_copied() {
    let desktop = open();
    let red_in = |area: Area| move |picture: &Picture| picture.crop(area).find(RED);
    desktop.enter("printf 'one\\ntwo\\n'; false");
    let mark = desktop.see("the mark", red_in(Area { left: 0, top: 40, right: 12, bottom: 200 }));
    let on_output = (100, 40 + mark.centre().1);
    desktop.enter("echo later");
    desktop.point_at(on_output);
    desktop.xdotool(&["click", "3"]);
    desktop.keys("Down Down Return");
    wait_until("the output", || desktop.read_selection("clipboard") == "one\ntwo");

    ask(&desktop, "mkfifo ~/go; echo");
    desktop.enter("cat ~/go; false");
    desktop.keys("ctrl+shift+t");
    ask(&desktop, "echo > ~/go; echo");
    desktop.see("the badge", red_in(Area { left: 0, top: 0, right: 200, bottom: 32 }));
}
