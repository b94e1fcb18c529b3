//! The main job, in the real window: a command fails, the user asks why, and approves the fix.

use pillion_tests::desktop::{ACCENT, BACKGROUND, Desktop, RED, keep, primary_button};
use pillion_tests::picture::{Area, Picture};
use pillion_tests::provider::Provider;
use pillion_tests::wait_until;
use serde_json::json;

const BUILD: &str = r#"#!/bin/sh
if [ -f settings.ini ]; then printf '\033[1;32mBuilt\033[0m api in 0.4s\n'; exit; fi
printf '\033[1;36mChecking\033[0m api v0.3.1\n'
printf '\033[1;31merror\033[0m\033[1m: cannot read settings.ini\033[0m\n  no such file in this folder\n'
exit 101
"#;

pub fn settings(base_url: &str) -> String {
    format!("[agent]\nmodel = \"local/qwen3\"\n\n[providers.local]\nbase_url = \"{base_url}\"\n")
}

/// A window on the user's own shell, at its first prompt.
fn open(shell: &str, settings: Option<String>) -> Desktop {
    let mut desktop = Desktop::default();
    let home = &desktop.home;
    home.write(".bashrc", r"PS1='\[\e[34m\]\w\[\e[0m\] $ '; touch ~/ready");
    home.write(".zshrc", "PS1='%F{blue}%~%f $ '; touch ~/ready");
    home.write("api/build", BUILD);
    home.write("api/settings.example.ini", "port = 8080\n");
    settings.into_iter().for_each(|settings| home.write(".config/pillion/config.toml", settings));
    let mut command = desktop.pillion();
    desktop.open(command.env("SHELL", shell).args([
        "--working-directory",
        "api",
        "-o",
        "window.rows=30",
    ]));
    wait_until("the shell", || desktop.home.has("ready"));
    desktop.see_color(ACCENT);
    desktop
}

/// The right 38% of the window below the bar, which the agent pane covers when it is open.
fn agent_side(picture: &Picture) -> Picture {
    picture.crop(Area { left: picture.width * 62 / 100, top: 40, ..picture.whole() })
}

fn see_agent(desktop: &Desktop) {
    let is_open = |picture: &Picture| agent_side(picture).pixels[0] != BACKGROUND;
    desktop.see("the agent pane", |picture| is_open(picture).then_some(()));
}

fn open_agent(desktop: &Desktop) {
    desktop.keys("ctrl+shift+i");
    see_agent(desktop);
}

pub fn open_agent_by_click(desktop: &Desktop) {
    let bar = |picture: &Picture| picture.crop(Area { left: 300, bottom: 30, ..picture.whole() });
    let label = desktop.see("the button", |picture| bar(picture).bounds(|[red, ..]| red > 120));
    desktop.click((300 + label.centre().0, label.centre().1));
    see_agent(desktop);
}

fn columns(desktop: &Desktop, file: &str) -> usize {
    desktop.enter(&format!("tput cols > ~/{file}"));
    desktop.home.wait_for_line(file).parse().unwrap()
}

#[test]
fn a_failure_is_explained_and_fixed_with_approval() {
    for shell in ["/bin/zsh", "/bin/bash"] {
        let provider = Provider::default();
        let desktop = open(shell, Some(settings(&provider.base_url())));
        let folder = desktop.home.path().join("api");
        desktop.enter("ls");
        desktop.enter("sh build");
        desktop.see_color(RED);
        assert!(!provider.has_request(), "nothing is sent unasked");

        open_agent(&desktop);
        desktop.enter("why did this fail?");
        let mut request = provider.next_request();
        let (context, question) = request.question();
        let output =
            "Checking api v0.3.1\nerror: cannot read settings.ini\n  no such file in this folder";
        assert_eq!(question, "why did this fail?");
        assert_eq!(
            context["commands"][1],
            json!({"command": "sh build", "ran_in": folder, "exit_code": 101, "output": output})
        );

        // Inline code takes the accent colour, and shows before the answer is complete.
        let warm = |[red, _, blue]: [u8; 3]| red > 200 && blue < 130 && red < 241;
        let upper = |picture: &Picture| {
            agent_side(picture).crop(Area { bottom: 300, ..agent_side(picture).whole() })
        };
        request
            .text("The build reads `settings.ini`, and this folder has only the **example**:\n\n");
        desktop.see("streamed Markdown", |picture| (upper(picture).count(warm) > 20).then_some(()));
        request.text("1. Copy the example.\n2. Build again.");
        let fix = "cp settings.example.ini settings.ini && sh build";
        request
            .call(
                0,
                "run_command",
                json!({"command": fix, "explanation": "Creates the missing file, then builds."}),
            )
            .finish("tool_calls");

        desktop.see_primary_button();
        keep(&desktop.picture(), "main-job-card");
        assert!(!desktop.home.has("api/settings.ini") && !provider.has_request());
        desktop.keys("ctrl+shift+y");
        let request = provider.next_request();
        let result = request.result();
        assert_eq!(
            (&result["exit_code"], &result["output"], &result["cwd"]),
            (&json!(0), &json!("Built api in 0.4s"), &json!(folder))
        );
        desktop.see_color([0x8f, 0xd0, 0x8c]);
        desktop.see("the card to go", |picture| primary_button(picture).is_none().then_some(()));

        request.propose("rm settings.example.ini");
        desktop.see_primary_button();
        desktop.keys("ctrl+shift+BackSpace");
        let request = provider.next_request();
        assert_eq!(request.result()["status"], "denied");
        desktop.see("the card to go", |picture| primary_button(picture).is_none().then_some(()));

        request.propose("touch clicked");
        desktop.click(desktop.see_primary_button().centre());
        provider.next_request().answer("It builds now.");
        assert!(desktop.home.has("api/clicked") && desktop.home.has("api/settings.example.ini"));

        desktop.keys("ctrl+shift+i");
        desktop.enter("fc -ln 1 > ~/typed");
        let typed = desktop.home.wait_for_line("typed");
        let typed: Vec<&str> = typed.lines().map(str::trim).take(4).collect();
        assert_eq!(typed, ["ls", "sh build", fix, "touch clicked"]);
    }
}

#[test]
fn a_held_key_approves_one_card_and_not_the_next() {
    let provider = Provider::default();
    let desktop = open("/bin/bash", Some(settings(&provider.base_url())));
    open_agent(&desktop);
    desktop.enter("go");
    provider.next_request().propose("touch first");
    desktop.see_primary_button();
    desktop.xdotool(&["keydown", "ctrl+shift+y"]);
    let request = provider.next_request();
    desktop.see("the card to go", |picture| primary_button(picture).is_none().then_some(()));
    request.propose("touch second");
    desktop.see_primary_button();
    // This takes the server's key repeat through its delay and several repeats.
    desktop.xdotool(&["sleep", "1", "keyup", "ctrl+shift+y"]);
    desktop.keys("Escape");
    desktop.see("the card to go", |picture| primary_button(picture).is_none().then_some(()));
    assert!(desktop.home.has("api/first") && !desktop.home.has("api/second"));
}

#[test]
fn the_pane_says_how_to_add_a_model_and_when_it_is_down() {
    let desktop = open("/bin/bash", None);
    open_agent(&desktop);
    desktop.see("the settings file's name", |picture| {
        (agent_side(picture).count(|[r, _, b]| r > 200 && b < 130) > 50).then_some(())
    });
    keep(&desktop.picture(), "main-job-no-model");

    desktop.home.write(".config/pillion/config.toml", settings(&Provider::default().base_url()));
    desktop.enter("anyone there?");
    desktop.see("an error", |picture| {
        (agent_side(picture).count(|[r, g, b]| r > 200 && g < 130 && b > 110) > 100).then_some(())
    });
    desktop.keys("ctrl+shift+i");
    desktop.enter("fc -ln 1 > ~/typed; echo >> ~/typed");
    assert!(!desktop.home.wait_for_line("typed").contains("anyone"));
}

#[test]
fn the_divider_resizes_the_shell() {
    let desktop = open("/bin/bash", None);
    assert_eq!(columns(&desktop, "whole"), 120);
    open_agent(&desktop);
    desktop.keys("ctrl+shift+i");
    assert_eq!(columns(&desktop, "shared"), 71);

    let width = desktop.picture().width;
    desktop.drag((width * 6 / 10 + 1, 300), (width * 3 / 10, 300));
    desktop.see("the pane to widen", |picture| {
        (picture.pixels[45 * width + width * 4 / 10] != BACKGROUND).then_some(())
    });
    assert_eq!(columns(&desktop, "dragged"), 34);
}

#[test]
fn keys_that_only_the_login_shell_has_are_used_and_hidden() {
    let provider = Provider::default();
    let desktop =
        open("/bin/zsh", Some(settings(&provider.base_url()) + "api_key = \"${FROM_RC}\"\n"));
    desktop
        .home
        .write(".zprofile", "echo Welcome\nexport FROM_RC=rc-key OTHER_TOKEN=plain-words-here\n");
    open_agent(&desktop);
    desktop.enter("is plain-words-here safe?");
    let request = provider.next_request();
    assert!(request.head.contains(&"authorization: Bearer rc-key".to_owned()));
    assert_eq!(request.question().1, "is [REDACTED:secret-1] safe?");
}
