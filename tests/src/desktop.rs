//! The real `pillion` binary on an X display of its own, with real keys and real pixels.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, MapState};
use x11rb::rust_connection::RustConnection;

use crate::picture::{Area, Color, Picture};
use crate::scratch::Home;
use crate::{wait_for, wait_until};

/// The colours of the default theme.
pub const BACKGROUND: Color = [0x14, 0x16, 0x1b];
pub const ACCENT: Color = [0xf0, 0xa8, 0x68];
pub const SELECTION: Color = [0x34, 0x3b, 0x4b];
pub const RED: Color = [0xf2, 0x7d, 0x84];

/// The values are X11's buttons.
pub enum Wheel {
    Up = 4,
    Down = 5,
}

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its socket and lock.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            let _ = Command::new("kill").arg(self.0.id().to_string()).status();
            let _ = self.0.wait();
        }
    }
}

fn build_folder() -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
}

/// A command that sees a scratch home and none of the test's own environment.
pub fn isolated(program: impl AsRef<std::ffi::OsStr>, home: &Home) -> Command {
    let mut command = Command::new(program);
    command.env_clear().current_dir(home.path()).stdin(Stdio::null());
    command
        .env("PATH", "/usr/local/bin:/usr/bin:/bin")
        .env("LANG", "C.UTF-8")
        .env("SHELL", "/bin/bash");
    command.env("HOME", home.path()).env("XDG_RUNTIME_DIR", home.path()).env("TMPDIR", home.path());
    command
}

/// `./dev test` builds the binary first. `PILLION_BINARY` names another.
pub fn pillion(home: &Home) -> Command {
    isolated(
        std::env::var_os("PILLION_BINARY")
            .map_or_else(|| build_folder().join("pillion"), PathBuf::from),
        home,
    )
}

/// Keeps a picture under `target/`, for a person to look at.
pub fn keep(picture: &Picture, name: &str) {
    let folder = build_folder().join("screenshots");
    std::fs::create_dir_all(&folder).unwrap();
    picture.save(&folder.join(format!("{}.png", name.replace("::", "-"))));
}

/// The fields are in the order in which they have to end.
pub struct Desktop {
    pub app: Option<Running>,
    window: u32,
    x: RustConnection,
    display: String,
    _window_manager: Running,
    _server: Running,
    pub home: Home,
}

impl Default for Desktop {
    fn default() -> Self {
        let home = Home::default();
        let mut server = isolated("Xvfb", &home);
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1920x1200x24",
            "-dpi",
            "96",
            "-noreset",
            "-nolisten",
            "tcp",
        ]);
        let mut server = Running(
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let x = wait_for("the display", || x11rb::connect(Some(&display)).ok()).0;
        let mut manager = isolated("openbox", &home);
        manager
            .args(["--startup", "touch .managed"])
            .env("DISPLAY", &display)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let manager = Running(manager.spawn().expect("openbox is installed"));
        wait_until("the window manager", || home.has(".managed"));
        Self { app: None, window: 0, x, display, _window_manager: manager, _server: server, home }
    }
}

impl Desktop {
    /// Pillion, ready to be given arguments and passed to `open`.
    pub fn pillion(&self) -> Command {
        let mut command = pillion(&self.home);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Starts Pillion, and waits until its window has the keyboard.
    pub fn open(&mut self, command: &mut Command) {
        self.app = Some(Running(command.spawn().expect("the binary is built")));
        self.window = 0;
        self.follow_focus();
    }

    /// Waits until another window has the keyboard, and looks at that one from then on.
    pub fn follow_focus(&mut self) {
        self.window = wait_for("the window", || {
            let focus = self.x.get_input_focus().ok()?.reply().ok()?.focus;
            let viewable = self.x.get_window_attributes(focus).ok()?.reply().ok()?.map_state
                == MapState::VIEWABLE;
            (viewable
                && focus != self.window
                && self.x.get_geometry(focus).ok()?.reply().ok()?.width > 1)
                .then_some(focus)
        });
    }

    /// Opens a small window on a shell script, and waits for the script to have run.
    pub fn open_script(&mut self, script: &str, configure: impl FnOnce(&mut Command)) {
        let mut command = self.pillion();
        command.args(["-o", "window.columns=60", "-o", "window.rows=12"]);
        configure(&mut command);
        self.open(command.args(["-e", "bash", "-c", &format!("{script}\nexec sleep 600")]));
    }

    pub fn title(&self) -> String {
        let mut query = self.command("xdotool");
        let name = query.args(["getwindowname", &self.window.to_string()]).output().unwrap().stdout;
        String::from_utf8(name).unwrap().trim_end().to_owned()
    }

    pub fn has_ended(&mut self) -> bool {
        self.app.as_mut().is_some_and(|app| app.0.try_wait().unwrap().is_some())
    }

    pub fn has_root_property(&self, name: &str) -> bool {
        let atom = self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let properties = self.x.list_properties(self.x.setup().roots[0].root).unwrap();
        properties.reply().unwrap().atoms.contains(&atom)
    }

    pub fn resident_kilobytes(&self) -> usize {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.app.as_ref().unwrap().0.id()))
                .unwrap();
        status
            .split("VmRSS:")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok())
            .unwrap()
    }

    /// A program on this display.
    pub fn command(&self, program: &str) -> Command {
        let mut command = isolated(program, &self.home);
        command.env("DISPLAY", &self.display);
        command
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &[&str]) {
        assert!(
            self.command("xdotool")
                .args(arguments)
                .status()
                .expect("xdotool is installed")
                .success()
        );
    }

    /// Presses keys such as `ctrl+shift+i`, one after another.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&[&["key"], &*keys.split(' ').collect::<Vec<_>>()].concat());
    }

    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--delay", "2", "--", text]);
    }

    pub fn enter(&self, line: &str) {
        self.type_text(line);
        self.keys("Return");
    }

    pub fn point_at(&self, (x, y): (usize, usize)) {
        let root = self.x.setup().roots[0].root;
        let at = self
            .x
            .translate_coordinates(self.window, root, x as i16, y as i16)
            .unwrap()
            .reply()
            .unwrap();
        self.xdotool(&["mousemove", &at.dst_x.to_string(), &at.dst_y.to_string()]);
    }

    pub fn click(&self, at: (usize, usize)) {
        self.point_at(at);
        self.xdotool(&["click", "1"]);
    }

    pub fn drag(&self, from: (usize, usize), to: (usize, usize)) {
        self.point_at(from);
        self.xdotool(&["mousedown", "1"]);
        self.point_at(to);
        self.xdotool(&["mouseup", "1"]);
    }

    /// winit counts both the press and the release of a simulated wheel button as a notch.
    pub fn turn_wheel_twice(&self, direction: Wheel) {
        self.xdotool(&["click", &(direction as u8).to_string()]);
    }

    pub fn resize(&self, width: usize, height: usize) {
        self.xdotool(&[
            "windowsize",
            &self.window.to_string(),
            &width.to_string(),
            &height.to_string(),
        ]);
    }

    /// `selection` is `clipboard` or `primary`.
    pub fn read_selection(&self, selection: &str) -> String {
        let output = self
            .command("xclip")
            .args(["-o", "-selection", selection])
            .output()
            .expect("xclip is installed");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The clipboard holds the text for as long as the result lives.
    #[must_use]
    pub fn offer_clipboard(&self, text: &str) -> Running {
        let mut owner = self.command("xclip");
        owner
            .args(["-quiet", "-selection", "clipboard"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut owner = Running(owner.spawn().unwrap());
        owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        wait_until("the clipboard", || self.read_selection("clipboard") == text);
        owner
    }

    fn try_picture(&self) -> Option<Picture> {
        let size = self.x.get_geometry(self.window).ok()?.reply().ok()?;
        let image =
            self.x.get_image(ImageFormat::Z_PIXMAP, self.window, 0, 0, size.width, size.height, !0);
        let bytes = image.ok()?.reply().ok()?.data;
        let pixels =
            bytes.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect();
        Some(Picture { width: size.width.into(), pixels })
    }

    pub fn picture(&self) -> Picture {
        self.see("the window's pixels", |picture| Some(picture.clone()))
    }

    /// Waits until `probe` finds something in the window.
    #[track_caller]
    pub fn see<T>(&self, what: &str, probe: impl Fn(&Picture) -> Option<T>) -> T {
        wait_for(what, || probe(&self.try_picture()?))
    }

    #[track_caller]
    pub fn see_color(&self, color: Color) -> Area {
        self.see(&format!("the colour {color:?}"), |picture| picture.find(color))
    }

    /// Waits for a primary button, which is the only tall, wide patch of the accent colour.
    #[track_caller]
    pub fn see_primary_button(&self) -> Area {
        self.see("a primary button", primary_button)
    }
}

pub fn primary_button(picture: &Picture) -> Option<Area> {
    let below_bar = Area { top: 40, ..picture.whole() };
    let button = picture.crop(below_bar).bounds_of_runs(40, |pixel| pixel == ACCENT)?;
    Some(Area { top: button.top + 40, bottom: button.bottom + 40, ..button })
}

impl Drop for Desktop {
    fn drop(&mut self) {
        if let Some(picture) = self.try_picture() {
            keep(&picture, std::thread::current().name().unwrap_or("last"));
        }
    }
}
