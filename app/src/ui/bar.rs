//! The bar above the panes, and the divider between them.

use egui::{Align, Color32, CursorIcon, Rect, Sense, Stroke, Ui, vec2};
use pillion_term::{State, Status};

use super::look::{self, Look, SMALL};
use super::widgets::{Emphasis, button, caption, row, within};
use super::{Focus, Intent, Scene};
use crate::action::Action;
use crate::assistant::Connection;

const COPY_MODE_HINT: &str = "Copy mode · v select · y copy · / find · q leave";

pub fn show(ui: &mut Ui, look: &Look, scene: &Scene, intents: &mut Vec<Intent>) {
    let layout = scene.layout;
    let header = layout.header(layout.terminal);
    let opens_agent = scene.config.agent.enabled && layout.agent.is_none();
    let end = |ui: &mut Ui| {
        if opens_agent {
            let (label, emphasis) = match scene.assistant.is_waiting() {
                true => ("Agent is waiting", Emphasis::Primary),
                false => ("Agent", Emphasis::Quiet),
            };
            if button(ui, look, label, &scene.config.keys.label(Action::FocusAgent), emphasis)
                .clicked()
            {
                intents.push(Intent::Perform(Action::FocusAgent));
            }
        }
    };
    let (detail, color) = match &scene.snapshot.status {
        _ if scene.snapshot.copy_mode => (COPY_MODE_HINT.to_owned(), look.accent),
        Some(status) => describe(look, status),
        None => (String::new(), look.muted),
    };
    pane_header(ui, look, header, scene, Focus::Terminal, (scene.title, &detail, color), end);
    if let Some(percent) = scene.snapshot.status.as_ref().and_then(|status| status.percent) {
        let size = vec2(header.width() * f32::from(percent) / 100.0, 2.0);
        let color = if color == look.muted { look.accent } else { color };
        ui.painter().rect_filled(Rect::from_min_size(header.min, size), 0, color);
    }

    let Some(agent) = layout.agent else { return };
    let model = match &scene.assistant.connection {
        Connection::Ready { model, .. } => model.as_str(),
        _ => "",
    };
    let has_chat =
        scene.assistant.agent().is_some_and(|agent| !agent.transcript().entries.is_empty());
    pane_header(
        ui,
        look,
        layout.header(agent),
        scene,
        Focus::Agent,
        ("Agent", model, look.muted),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if button(ui, look, "Hide", "", Emphasis::Quiet).clicked() {
                intents.push(Intent::Perform(Action::HideAgent));
            }
            if has_chat && button(ui, look, "New chat", "", Emphasis::Quiet).clicked() {
                intents.push(Intent::Perform(Action::NewChat));
            }
        },
    );
    divider(ui, look, scene, agent, intents);
}

fn pane_header(
    ui: &mut Ui,
    look: &Look,
    rect: Rect,
    scene: &Scene,
    pane: Focus,
    (title, detail, detail_color): (&str, &str, Color32),
    end: impl FnOnce(&mut Ui),
) {
    let has_keyboard = scene.active && scene.focus == pane;
    ui.painter().rect_filled(rect, 0, look.surface);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, look.line());
    // The title lines up with the pane's own text.
    let indent = if pane == Focus::Agent { 16.0 } else { 12.0 };
    let inner = Rect::from_min_max(rect.min + vec2(indent, 0.0), rect.max - vec2(8.0, 1.0));
    within(ui, inner, egui::Layout::top_down(Align::Min), |ui| {
        row(ui, inner.height(), end, |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            let name = caption(
                ui,
                title,
                look::strong(look::prose(SMALL, if has_keyboard { look.text } else { look.muted })),
            );
            caption(ui, detail, look::prose(SMALL, detail_color));
            if has_keyboard {
                ui.painter().hline(
                    name.rect.x_range(),
                    rect.bottom() - 1.0,
                    Stroke::new(2.0, look.accent),
                );
            }
        });
    });
}

fn describe(look: &Look, status: &Status) -> (String, Color32) {
    let (word, color) = match status.state {
        State::Idle => return (String::new(), look.muted),
        State::Working => ("Working", look.muted),
        State::Blocked => ("Waiting", look.caution),
        State::Done => ("Done", look.good),
        State::Failed => ("Failed", look.bad),
    };
    let percent = status.percent.map(|percent| format!(" {percent}%")).unwrap_or_default();
    let separator = if status.text.is_empty() { "" } else { " · " };
    (format!("{word}{percent}{separator}{}", status.text), color)
}

pub fn divider_id() -> egui::Id {
    egui::Id::unique("divider")
}

fn divider(ui: &mut Ui, look: &Look, scene: &Scene, agent: Rect, intents: &mut Vec<Intent>) {
    let window = scene.layout.window;
    let grip = Rect::from_x_y_ranges(agent.left() - 2.0..=agent.left() + 4.0, window.y_range());
    let response = ui
        .interact(grip, divider_id(), Sense::DRAG)
        .on_hover_and_drag_cursor(CursorIcon::ResizeColumn);
    let stroke = if response.hovered() || response.dragged() {
        Stroke::new(1.0, look.accent)
    } else {
        look.line()
    };
    ui.painter().vline(agent.left() + 0.5, window.y_range(), stroke);
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|pointer| (pointer.x - agent.left()).abs() >= 1.0)
    {
        intents.push(Intent::MoveDivider { share: 1.0 - pointer.x / window.width() });
    }
}
