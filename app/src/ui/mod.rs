//! All that is drawn around and over the grid. Views draw a `Scene` and return `Intent`s; they
//! decide nothing.

mod agent;
mod bar;
mod chrome;
mod dividers;
mod find;
mod layout;
mod look;
mod markdown;
mod overlays;
mod picker;
mod scrollbar;
mod spoken;
mod widgets;

use std::path::Path;
use std::time::Instant;

pub use chrome::Chrome;
pub use find::Find;
pub use layout::Layout;
use pillion_term::input::Paste;
use pillion_term::{Direction, Scroll};

use crate::action::Action;
use crate::assistant::Assistant;
use crate::config::Config;
use crate::pane::TerminalPane;
use crate::picker::Picker;
use crate::tab::TabLabel;
use crate::workspace::Splits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Terminal,
    Agent,
    Find,
    Picker,
}

/// What is to be closed.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Pane,
    Tab,
    Window,
    Everything,
}

/// Something that waits for a yes or a no, and takes the keyboard meanwhile.
pub enum Question {
    Paste(Paste),
    Close { program: String, scope: Scope },
}

pub struct Notice {
    pub text: String,
    /// With no end, it stays until it is dismissed.
    pub until: Option<Instant>,
}

pub struct Scene<'a> {
    pub layout: &'a Layout,
    pub config: &'a Config,
    pub settings_path: &'a Path,
    pub tabs: &'a [TabLabel],
    pub active_tab: usize,
    pub panes: &'a Splits<TerminalPane>,
    /// Views change only its draft.
    pub assistant: &'a mut Assistant,
    pub focus: Focus,
    /// The window has the keyboard.
    pub active: bool,
    /// Views change only its pattern.
    pub find: Option<&'a mut Find>,
    /// Views change only its query.
    pub picker: Option<&'a mut Picker>,
    pub question: Option<&'a Question>,
    pub notice: Option<&'a Notice>,
}

#[derive(Debug, PartialEq)]
pub enum Intent {
    Perform(Action),
    Focus(Focus),
    Send,
    Stop,
    Resume,
    ResizeAgent {
        share: f32,
    },
    MoveDivider {
        index: usize,
        share: f32,
    },
    Scroll {
        pane: usize,
        to: Scroll,
    },
    ShowTab(usize),
    /// The tab in front goes to this place.
    MoveTab(usize),
    CloseTab(usize),
    TabMenu(egui::Pos2),
    /// The picker's query has changed.
    Filter,
    Highlight(usize),
    Choose,
    ClosePicker,
    Copy(String),
    Reply {
        yes: bool,
    },
    /// The pattern has changed.
    Find,
    FindAgain(Direction),
    CloseFind,
    DismissNotice,
}

fn show(ui: &mut egui::Ui, look: &look::Look, scene: &mut Scene, intents: &mut Vec<Intent>) {
    if let Some(pane) = scene.layout.agent {
        agent::show(ui, look, scene, pane, intents);
    }
    bar::show(ui, look, scene, intents);
    scene.layout.panes.iter().for_each(|pane| scrollbar::show(ui, look, scene, pane, intents));
    dividers::show(ui, look, scene, intents);
    find::show(ui, look, scene, intents);
    picker::show(ui, look, scene, intents);
    overlays::show(ui, look, scene, intents);
}
