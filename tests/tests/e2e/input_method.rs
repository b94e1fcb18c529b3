//! Japanese through a real input method.

use std::process::Stdio;

use pillion_tests::desktop::{ACCENT, BACKGROUND, Desktop, Running, keep};
use pillion_tests::picture::Area;
use pillion_tests::provider::Provider;
use pillion_tests::wait_until;

use crate::drawing::{CORNER, Grid};
use crate::main_job::{open_agent_by_click, settings};

#[test]
fn preedit_shows_and_the_enter_that_commits_neither_runs_nor_sends() {
    let (mut desktop, provider) = (Desktop::default(), Provider::default());
    desktop.home.write(".config/pillion/config.toml", settings(&provider.base_url()));
    let locale =
        desktop.command("localedef").args(["-i", "ja_JP", "-f", "UTF-8", "./ja_JP.UTF-8"]).status();
    assert!(locale.unwrap().success());
    let folder = desktop.home.path().to_str().unwrap().to_owned();
    let variables =
        [("LOCPATH", folder.as_str()), ("LANG", "ja_JP.UTF-8"), ("XMODIFIERS", "@im=uim")];
    let mut server = desktop.command("uim-xim");
    server.arg("--engine=anthy-utf8").envs(variables).stdout(Stdio::null());
    let _server = Running(server.spawn().expect("uim-xim is installed"));
    wait_until("the input method", || desktop.has_root_property("XIM_SERVERS"));
    desktop.open_script(&format!("stty raw -echo; {CORNER} cat > input"), |command| {
        _ = command.envs(variables)
    });
    let grid = Grid::find(&desktop);

    // Xlib reorders keys that reach an input method faster than it answers.
    let compose = |keys: &str| {
        for key in keys.split(' ') {
            let before = desktop.picture();
            desktop.keys(key);
            desktop.see(key, |picture| (*picture != before).then_some(()));
        }
    };
    desktop.see_color(ACCENT);
    desktop.keys("shift+space");
    compose("n i h o");
    let preedit = grid.cells(0, 1, 4);
    desktop.see("the underline", |picture| {
        picture.crop(preedit).bounds_of_runs(preedit.size().0, |pixel| pixel != BACKGROUND)
    });
    compose("Return a Return");
    wait_until("the commits", || desktop.home.read("input").ends_with('あ'));
    assert_eq!(desktop.home.read("input"), "にほあ");

    open_agent_by_click(&desktop);
    compose("k a Return n a Return Return");
    let request = provider.next_request();
    assert_eq!(request.question().1, "かな");
    request.answer("日本語 and 🚀 both show.");
    let colourful = |[red, _, blue]: [u8; 3]| blue > red.saturating_add(60);
    desktop.see("the emoji", |picture| {
        picture.crop(Area { left: 400, ..picture.whole() }).bounds(colourful)
    });
    keep(&desktop.picture(), "input-method");
}
