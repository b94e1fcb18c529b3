//! Finding, copy mode, links and the scrollbar, in the window.

use std::os::unix::fs::PermissionsExt;

use pillion_tests::desktop::{ACCENT, BACKGROUND, Desktop, keep};
use pillion_tests::picture::Area;
use pillion_tests::wait_until;

use crate::drawing::{CORNER, Grid, MAGENTA};

const GREEN: [u8; 3] = [0, 255, 0];

/// The first cell is magenta, 500 lines above a green one.
fn long_output() -> Desktop {
    let mut desktop = Desktop::default();
    let lines = r"printf 'needle-one\n'; seq -f 'hay %g' 500; printf 'needle-two needle-three\n\e[48;2;0;255;0m \e[m'";
    desktop.open_script(&format!("{CORNER}{lines}; cat > input"), |_| ());
    desktop.see_color(GREEN);
    desktop
}

#[test]
fn finding_steps_through_history_and_leaves_the_match_selected() {
    let desktop = long_output();
    desktop.keys("ctrl+shift+f");
    desktop.type_text(r"needle-\w+");
    let match_width = |width: usize| {
        desktop.see("the current match", |picture| {
            let grid = picture.crop(Area { top: 40, ..picture.whole() });
            grid.bounds_of_runs(30, |pixel| pixel == ACCENT)
                .filter(|area| area.size().0 == width * 10)
        })
    };
    match_width("needle-three".len());
    keep(&desktop.picture(), "find");
    desktop.keys("Return Return");
    desktop.see_color(MAGENTA);
    desktop.keys("Escape ctrl+shift+c");
    wait_until("the clipboard", || desktop.read_selection("clipboard") == "needle-one");
    desktop.enter("x");
    assert_eq!(desktop.home.wait_for_line("input"), "x");
}

#[test]
fn copy_mode_copies_by_keyboard_and_types_nothing() {
    let desktop = long_output();
    desktop.keys("ctrl+shift+m g j shift+v j");
    desktop.see_color(pillion_tests::desktop::SELECTION);
    keep(&desktop.picture(), "copy-mode");
    desktop.keys("y");
    wait_until("the clipboard", || desktop.read_selection("clipboard") == "hay 1\nhay 2");
    desktop.enter("x");
    assert_eq!(desktop.home.wait_for_line("input"), "x");
}

#[test]
fn the_scrollbar_can_be_dragged_to_the_top() {
    let desktop = long_output();
    let Area { right, bottom, .. } = desktop.picture().whole();
    desktop.drag((right - 6, bottom - 16), (right - 6, 20));
    desktop.see_color(MAGENTA);
    desktop.see("the thumb", |picture| {
        (picture.pixels[50 * right + right - 5] != BACKGROUND).then_some(())
    });
}

#[test]
fn a_web_link_opens_as_one_argument_and_any_other_is_copied() {
    let mut desktop = Desktop::default();
    desktop.home.write("bin/xdg-open", "#!/bin/sh\necho \"$# $1\" >> ~/opened\n");
    let bin = desktop.home.path().join("bin");
    std::fs::set_permissions(bin.join("xdg-open"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let links =
        r"printf '\nhttps://example.invalid/$(id)&a=b\n\e]8;;vscode://run\e\\the docs\e]8;;\e\\'";
    desktop.open_script(&format!("{CORNER}{links}"), |command| {
        _ = command.env("PATH", format!("{}:/usr/bin:/bin", bin.display()))
    });
    let grid = Grid::find(&desktop);
    for row in [2, 1] {
        let before = desktop.picture().crop(grid.cells(11, 0, 30));
        desktop.point_at(grid.cells(row, 3, 1).centre());
        desktop.see("the link's target", |picture| {
            (picture.crop(grid.cells(11, 0, 30)) != before).then_some(())
        });
        keep(&desktop.picture(), "link");
        desktop.xdotool(&["keydown", "ctrl", "click", "1", "keyup", "ctrl"]);
        wait_until("the clipboard", || desktop.read_selection("clipboard") == "vscode://run");
    }
    assert_eq!(desktop.home.wait_for_line("opened"), "1 https://example.invalid/$(id)&a=b");
}
