//! The settings file: its commands, its themes, and changes to it while a window is open.

use pillion_tests::desktop::{BACKGROUND, Desktop, pillion};
use pillion_tests::picture::Color;
use pillion_tests::scratch::Home;
use pillion_tests::wait_until;

use crate::workspace::{ask, from_palette, start};

const FILE: &str = ".config/pillion/config.toml";
const DRACULA: Color = [0x28, 0x2a, 0x36];
const ALACRITTY_THEME: &str = "[colors.primary]\nbackground = '0x102030'\nforeground = '#eeeeee'
[colors.cursor]\ntext = 'CellBackground'\ncursor = 'CellForeground'
[colors.normal]\nblack = '#000000'\nred = '#ff0000'\ngreen = '#00ff00'\nyellow = '#ffff00'
blue = '#0000ff'\nmagenta = '#ff00ff'\ncyan = '#00ffff'\nwhite = '#ffffff'\n";

fn config(home: &Home, arguments: &[&str]) -> Result<String, String> {
    let output = pillion(home).arg("config").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim().to_owned();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[track_caller]
fn see_background(desktop: &Desktop, color: Color) {
    desktop.see("the background", |picture| (picture.pixels.last() == Some(&color)).then_some(()));
}

#[test]
fn the_commands_keep_comments_and_refuse_mistakes() {
    let home = Home::default();
    assert_eq!(config(&home, &["init"]), config(&home, &["path"]));
    assert!(config(&home, &["check"]).is_ok());
    home.write(FILE, "# mine\n[font]\nsize = 12 # small\n");
    config(&home, &["init"]).unwrap();
    config(&home, &["set", "font.size", "14"]).unwrap();
    assert_eq!(config(&home, &["get", "font.size"]).unwrap(), "14.0");
    let error = config(&home, &["set", "font.sise", "9"]).unwrap_err();
    assert!(error.contains("did you mean \"size\""), "{error}");
    assert_eq!(home.read(FILE), "# mine\n[font]\nsize = 14 # small\n");

    home.write(FILE, "\u{feff}[font]\r\nsise = 12\r\n");
    let error = config(&home, &["check"]).unwrap_err();
    assert!(error.contains("config.toml, line 2") && error.contains("\"size\""), "{error}");
}

#[test]
fn a_saved_file_applies_at_once_and_a_broken_one_changes_nothing() {
    let mut desktop = Desktop::default();
    desktop.home.write(".config/pillion/themes/mine.toml", ALACRITTY_THEME);
    start(&mut desktop);
    see_background(&desktop, BACKGROUND);
    desktop.home.write(FILE, "theme = 'mine'\nfont.size = 24");
    see_background(&desktop, [0x10, 0x20, 0x30]);
    wait_until("fewer columns", || ask(&desktop, "tput cols").parse::<u32>().unwrap() < 45);

    desktop.enter("clear");
    let lower_half = |picture: &pillion_tests::picture::Picture| {
        picture.pixels[picture.pixels.len() / 2..].iter().any(|&pixel| pixel != [0x10, 0x20, 0x30])
    };
    desktop.see("an empty screen", |picture| (!lower_half(picture)).then_some(()));
    desktop.home.write(FILE, "theme = 'dracula'\nfont.sise = 12");
    desktop.see("the notice", |picture| lower_half(picture).then_some(()));
    see_background(&desktop, [0x10, 0x20, 0x30]);
}

#[test]
fn a_theme_is_previewed_taken_back_and_chosen() {
    let mut desktop = Desktop::default();
    desktop.home.write(FILE, "# mine\n");
    start(&mut desktop);
    for (key, color) in [("Escape", BACKGROUND), ("Return", DRACULA)] {
        from_palette(&desktop, "theme");
        desktop.type_text("dracu");
        see_background(&desktop, DRACULA);
        desktop.keys(key);
        see_background(&desktop, color);
    }
    wait_until("the file", || desktop.home.read(FILE).contains("theme = \"dracula\""));
    assert!(desktop.home.read(FILE).contains("# mine"));
}

#[test]
fn the_agent_pane_resizes_the_shell_only_where_it_is_told_to() {
    for (position, shell, keeps_columns, keeps_rows) in [
        ("left", "resize", false, true),
        ("bottom", "resize", true, false),
        ("top", "push", true, true),
        ("right", "cover", true, true),
    ] {
        let mut desktop = Desktop::default();
        let settings = format!("[agent.pane]\nposition = '{position}'\nshell = '{shell}'");
        desktop.home.write(FILE, settings);
        start(&mut desktop);
        desktop.keys("ctrl+shift+i");
        desktop.see("the pane", |picture| {
            (picture.count(|pixel| pixel != BACKGROUND) > picture.pixels.len() / 4).then_some(())
        });
        desktop.keys("Escape");
        let kept = (ask(&desktop, "tput cols") == "80", ask(&desktop, "tput lines") == "20");
        assert_eq!(kept, (keeps_columns, keeps_rows), "{position} {shell}");
    }
}

#[test]
fn the_doctor_names_each_problem_and_its_remedy() {
    let desktop = Desktop::default();
    let doctor = || {
        let output = desktop.pillion().arg("doctor").output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    };
    let (passed, report) = doctor();
    assert!(passed && report.contains("bash, with integration"), "{report}");

    desktop.home.write(".bashrc", "exit");
    let model =
        "agent.model = 'p/m'\nproviders.p = { base_url = 'http://127.0.0.1/', api_key = '$NONE' }";
    desktop.home.write(FILE, format!("font.family = 'No Such'\n{model}"));
    let (passed, report) = doctor();
    for remedy in ["change font.family", "start-up files", "NONE is not set"] {
        assert!(!passed && report.contains(remedy), "{report}");
    }
}
