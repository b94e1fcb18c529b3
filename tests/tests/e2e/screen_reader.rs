//! The window as a screen reader gets it, through AT-SPI on a bus of the test's own.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use pillion_tests::desktop::{Desktop, Running};
use pillion_tests::provider::Provider;
use pillion_tests::{wait_for, wait_until};
use serde_json::json;
use zbus::{Connection, OwnedObjectPath, Proxy, block_on};

use crate::main_job::settings;

type Object = (String, OwnedObjectPath);

struct Reader(Connection);

fn connect(address: &str) -> Connection {
    block_on(zbus::connection::Builder::address(address).build()).unwrap()
}

impl Reader {
    /// Turns accessibility on, as a reader does when it starts.
    fn start(session_bus: &str) -> Self {
        let session = connect(session_bus);
        let launcher = |interface| {
            block_on(Proxy::new(&session, "org.a11y.Bus", "/org/a11y/bus", interface)).unwrap()
        };
        let address: String = block_on(launcher("org.a11y.Bus").call("GetAddress", &())).unwrap();
        block_on(launcher("org.a11y.Status").set_property("ScreenReaderEnabled", true)).unwrap();
        Self(connect(&address))
    }

    fn proxy(&self, (name, path): &Object, interface: &str) -> Proxy<'static> {
        let interface = format!("org.a11y.atspi.{interface}");
        block_on(Proxy::new(&self.0, name.clone(), path.clone(), interface)).unwrap()
    }

    fn name(&self, object: &Object) -> String {
        block_on(self.proxy(object, "Accessible").get_property("Name")).unwrap_or_default()
    }

    fn find(&self, name: &str) -> Object {
        let root = "/org/a11y/atspi/accessible/root".try_into().unwrap();
        let desktop: Object = ("org.a11y.atspi.Registry".into(), root);
        wait_for(name, || self.below(&desktop, name))
    }

    fn below(&self, parent: &Object, name: &str) -> Option<Object> {
        let children: Vec<Object> =
            block_on(self.proxy(parent, "Accessible").call("GetChildren", &())).ok()?;
        children.into_iter().rev().find_map(|child| {
            if self.name(&child) == name { Some(child) } else { self.below(&child, name) }
        })
    }

    fn text_before_caret(&self, object: &Object) -> String {
        let text = self.proxy(object, "Text");
        let caret: i32 = block_on(text.get_property("CaretOffset")).unwrap();
        block_on(text.call("GetText", &(0, caret))).unwrap_or_default()
    }

    fn press(&self, object: &Object) -> bool {
        block_on(self.proxy(object, "Action").call("DoAction", &0)).unwrap_or(false)
    }
}

#[test]
fn a_reader_gets_the_grid_the_conversation_and_the_card() {
    let (mut desktop, provider) = (Desktop::default(), Provider::default());
    let mut bus = desktop.command("dbus-daemon");
    bus.args(["--session", "--print-address"]).env("GSETTINGS_BACKEND", "memory");
    let mut bus = Running(bus.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let address = BufReader::new(bus.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let reader = Reader::start(&address);

    desktop.home.write(".bashrc", "PS1='$ '");
    desktop.home.write(".config/pillion/config.toml", settings(&provider.base_url()));
    let mut command = desktop.pillion();
    desktop.open(command.env("DBUS_SESSION_BUS_ADDRESS", &address));
    let grid = reader.find("~");
    wait_until("the prompt", || reader.text_before_caret(&grid) == "$ ");
    desktop.enter(r"printf '\u4e2d  b\n'");
    desktop.type_text("echo half");
    desktop.keys("Left Left");
    wait_until("the text", || reader.text_before_caret(&grid).ends_with("'\n中  b\n$ echo ha"));

    desktop.keys("ctrl+shift+i");
    desktop.enter("help");
    let mut request = provider.next_request();
    request.text("Make the file.");
    request.call(0, "run_command", json!({"command": "touch made"})).finish("tool_calls");
    reader.find("Make the file.");
    reader.find("The agent asks to run: touch made");
    wait_until("the button to work", || reader.press(&reader.find("Run")));
    wait_until("the command", || desktop.home.has("made"));
}
