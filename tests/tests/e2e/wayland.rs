//! Starting, typing and the clipboard under a headless Wayland compositor.

use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use pillion_tests::desktop::{Running, isolated, keep, pillion};
use pillion_tests::picture::Picture;
use pillion_tests::scratch::Home;
use pillion_tests::{wait_for, wait_until};

use crate::drawing::{CORNER, MAGENTA};

const NOBODY: u32 = 65534;

fn output(command: &mut Command) -> Vec<u8> {
    command.stderr(Stdio::null()).output().unwrap().stdout
}

#[test]
fn it_starts_types_and_shares_the_clipboard() {
    let home = Home::default();
    home.write("sway.conf", "xwayland disable\ndefault_border none\noutput * mode 640x360\n");
    let mut sway = isolated("sway", &home);
    sway.args(["-c", "sway.conf"]).env("WLR_BACKENDS", "headless").env("WLR_RENDERER", "pixman");
    // sway does not run as root, so there it is started as nobody.
    if home.path().metadata().unwrap().uid() == 0 {
        std::os::unix::fs::chown(home.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        sway.uid(NOBODY).gid(NOBODY);
    }
    let _sway = Running(
        sway.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("sway is installed"),
    );
    let is_socket = |path| std::fs::metadata(path).is_ok_and(|file| file.file_type().is_socket());
    wait_until("the compositor", || is_socket(home.path().join("wayland-1")));
    let client = |mut command: Command| {
        command.env("WAYLAND_DISPLAY", "wayland-1");
        command
    };
    let tool = |name| client(isolated(name, &home));
    // A seat has a keyboard only while a virtual one exists, so this one stays and types nothing.
    let _keyboard =
        Running(tool("wtype").args(["-s", "600000"]).spawn().expect("wtype is installed"));

    let script =
        format!("{CORNER} printf 'to copy 中'; read line; echo \"$line\" > typed; exec sleep 600");
    let _app = Running(client(pillion(&home)).args(["-e", "bash", "-c", &script]).spawn().unwrap());
    let screenshot = || {
        let ppm = output(tool("grim").args(["-t", "ppm", "-"]));
        let pixels = ppm.strip_prefix(b"P6\n640 360\n255\n")?.as_chunks().0.to_vec();
        Some(Picture { width: 640, pixels }).filter(|picture| picture.find(MAGENTA).is_some())
    };
    wait_for("the window", screenshot);

    let shortcut = |key| output(tool("wtype").args(["-M", "ctrl", "-M", "shift", "-k", key]));
    wait_until("the clipboard", || {
        shortcut("a");
        shortcut("c");
        output(tool("wl-paste").arg("-n")) == " to copy 中".as_bytes()
    });
    let _owner = Running(
        tool("wl-copy").args(["--foreground", "pasted"]).stderr(Stdio::null()).spawn().unwrap(),
    );
    wait_until("the clipboard", || output(tool("wl-paste").arg("-n")) == b"pasted");
    shortcut("v");
    output(tool("wtype").args([" and typé", "-k", "Return"]));
    assert_eq!(home.wait_for_line("typed"), "pasted and typé");
    keep(&wait_for("the window", screenshot), "wayland");
}
