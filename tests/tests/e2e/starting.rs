//! Starting and ending: the command line, the settings, and what is said when it cannot start.

use std::process::Command;

use pillion_tests::desktop::{Desktop, pillion};
use pillion_tests::scratch::Home;
use pillion_tests::wait_until;

#[track_caller]
fn assert_fails(command: &mut Command, code: i32, message: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(code) && said.contains(message),
        "{}: {said}",
        output.status
    );
}

#[test]
fn what_keeps_it_from_starting_is_named() {
    let home = Home::default();
    assert_fails(&mut pillion(&home), 1, "there is no display");
    assert_fails(pillion(&home).arg("--nonsense"), 2, "--nonsense");
    assert_fails(pillion(&home).args(["--config", "absent.toml"]), 2, "cannot read absent.toml");
    assert_fails(pillion(&home).args(["-o", "font.sise=3"]), 2, "font.sise: unknown field `sise`");

    let desktop = Desktop::default();
    assert_fails(
        desktop.pillion().args(["--working-directory", "/absent"]),
        2,
        "/absent: it is not a folder",
    );
    assert_fails(
        desktop.pillion().args(["-e", "no-such-program"]),
        1,
        "cannot start \"no-such-program\"",
    );
    let no_drivers =
        [("VK_ICD_FILENAMES", "/absent"), ("__EGL_VENDOR_LIBRARY_FILENAMES", "/absent")];
    assert_fails(desktop.pillion().envs(no_drivers), 1, "sudo apt install mesa-vulkan-drivers");
}

#[test]
fn a_program_gets_its_arguments_size_and_environment_and_ends_the_window() {
    let mut desktop = Desktop::default();
    desktop.home.write("own.toml", "[window]\ncolumns = 50\nrows = 9\n");
    let script = r#"printf x; read; echo "$1 $(stty size) $TERM $COLORTERM $LANG $(stty -a | grep -o '.iutf8')" > seen"#;
    let mut command = desktop.pillion();
    command.env_remove("LANG").args([
        "--config",
        "own.toml",
        "-o",
        "window.rows=7",
        "-e",
        "bash",
        "-c",
        script,
        "bash",
        "-o",
    ]);
    desktop.open(&mut command);
    desktop.see_color(pillion_tests::desktop::BACKGROUND);
    desktop.keys("Return");
    assert_eq!(
        desktop.home.wait_for_line("seen"),
        "-o 7 50 xterm-256color truecolor C.UTF-8  iutf8"
    );
    wait_until("Pillion to end", || desktop.has_ended());
}

#[test]
fn a_broken_settings_file_still_gives_a_terminal_but_no_agent() {
    let mut desktop = Desktop::default();
    desktop.home.write(".config/pillion/config.toml", "[font]\nsize = \"big\"\n");
    desktop.open_script("stty raw -echo; touch ready; head -c 1 > key; echo >> key", |_| ());
    wait_until("the program", || desktop.home.has("ready"));
    desktop.keys("ctrl+shift+i");
    assert_eq!(desktop.home.wait_for_line("key"), "\t");
}

#[test]
fn closing_asks_while_a_job_runs() {
    let mut desktop = Desktop::default();
    let mut command = desktop.pillion();
    desktop.open(&mut command);
    desktop.enter("sh -c 'echo > started; exec sleep 600'");
    desktop.home.wait_for_line("started");
    desktop.keys("ctrl+shift+w");
    desktop.see_primary_button();
    assert!(!desktop.has_ended());
    pillion_tests::desktop::keep(&desktop.picture(), "close-question");
    desktop.xdotool(&["key", "Return"]);
    wait_until("Pillion to end", || desktop.has_ended());
}
