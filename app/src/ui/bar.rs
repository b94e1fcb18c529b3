//! The bar: the tabs, what the focused program reports, and the button that opens the agent.

use egui::{Align, Color32, Id, PointerButton, Rect, ScrollArea, Sense, Ui, vec2};
use pillion_term::{State, Status};

use super::look::{self, Look, SMALL};
use super::widgets::{Emphasis, button, caption, header, underline, within};
use super::{Focus, Intent, Scene};
use crate::action::Action;
use crate::tab::TabLabel;

const COPY_MODE_HINT: &str = "Copy mode · v select · y copy · / find · q leave";
const TAB_WIDTHS: (f32, f32) = (104.0, 176.0);
const NEW_TAB_WIDTH: f32 = 36.0;

pub fn show(ui: &mut Ui, look: &Look, scene: &Scene, intents: &mut Vec<Intent>) {
    let (bar, snapshot) = (scene.layout.bar, &scene.panes.focused().snapshot);
    let (detail, color) = match &snapshot.status {
        _ if snapshot.copy_mode => (COPY_MODE_HINT.to_owned(), look.accent),
        Some(status) => describe(look, status),
        None if scene.panes.is_zoomed() => ("Zoomed".to_owned(), look.muted),
        None => (String::new(), look.muted),
    };
    let mut opens_agent = false;
    let end = |ui: &mut Ui| {
        if scene.config.agent.enabled && scene.layout.agent.is_none() {
            let (label, emphasis) = match scene.assistant.is_waiting() {
                true => ("Agent is waiting", Emphasis::Primary),
                false => ("Agent", Emphasis::Quiet),
            };
            opens_agent =
                button(ui, look, label, &scene.config.keys.label(Action::FocusAgent), emphasis)
                    .clicked();
        }
    };
    header(ui, look, bar, 0.0, end, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let room = ui.available_width() - NEW_TAB_WIDTH;
        let width = (room / scene.tabs.len() as f32).clamp(TAB_WIDTHS.0, TAB_WIDTHS.1).floor();
        ui.style_mut().always_scroll_the_only_direction = true;
        let strip = ScrollArea::horizontal()
            .max_width(room)
            .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
        strip.show(ui, |ui| tabs(ui, look, scene, width, intents));
        ui.add_space(4.0);
        if button(ui, look, "+", "", Emphasis::Quiet).clicked() {
            intents.push(Intent::Perform(Action::NewTab));
        }
        ui.add_space(8.0);
        caption(ui, &detail, look::prose(SMALL, color));
    });
    intents.extend(opens_agent.then_some(Intent::Perform(Action::FocusAgent)));
}

fn tabs(ui: &mut Ui, look: &Look, scene: &Scene, width: f32, intents: &mut Vec<Intent>) {
    let (strip, response) = ui.allocate_exact_size(
        vec2(width * scene.tabs.len() as f32, scene.layout.bar.height() - 1.0),
        Sense::CLICK | Sense::DRAG,
    );
    let rect_of = |index: usize| {
        Rect::from_min_size(
            strip.min + vec2(width * index as f32, 0.0),
            vec2(width, strip.height()),
        )
    };
    // One widget for all tabs, so that a drag goes on while they change places.
    let under =
        |at: egui::Pos2| (((at.x - strip.left()) / width) as usize).min(scene.tabs.len() - 1);
    let pressed =
        response.is_pointer_button_down_on() && ui.input(|input| input.pointer.any_pressed());
    match response.interact_pointer_pos().map(|at| (under(at), at)) {
        Some((index, _)) if response.clicked_by(PointerButton::Middle) => {
            intents.push(Intent::CloseTab(index))
        }
        Some((_, at)) if response.secondary_clicked() => intents.push(Intent::TabMenu(at)),
        Some(_) if response.double_clicked() => intents.push(Intent::Perform(Action::RenameTab)),
        Some((index, _)) if pressed && !ui.input(|input| input.pointer.middle_down()) => {
            intents.push(Intent::ShowTab(index))
        }
        Some((index, _))
            if index != scene.active_tab && !ui.input(|input| input.pointer.middle_down()) =>
        {
            intents.push(Intent::MoveTab(index))
        }
        _ => {}
    }
    let front = (scene.active_tab, scene.tabs.len());
    if ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(Id::unique("front tab")), front)
    }) != front
    {
        ui.scroll_to_rect(rect_of(scene.active_tab), None);
    }
    for (index, label) in scene
        .tabs
        .iter()
        .enumerate()
        .filter(|(index, _)| ui.is_rect_visible(rect_of(*index)))
        .collect::<Vec<_>>()
    {
        let is_front = index == scene.active_tab;
        let has_keyboard = is_front && scene.active && scene.focus != Focus::Agent;
        if tab(ui, look, rect_of(index), label, is_front, has_keyboard) {
            intents.push(Intent::CloseTab(index));
        }
    }
}

/// Returns whether its close button was clicked.
fn tab(
    ui: &mut Ui,
    look: &Look,
    rect: Rect,
    label: &TabLabel,
    is_front: bool,
    has_keyboard: bool,
) -> bool {
    if is_front {
        ui.painter().rect_filled(rect, 0, look.ground);
    }
    ui.painter().vline(rect.right() - 0.5, rect.y_range(), look.line());
    if has_keyboard {
        underline(ui, look, rect.x_range(), rect.bottom());
    }
    let (text, end) =
        rect.with_min_x(rect.left() + 12.0).split_left_right_at_x(rect.right() - 28.0);
    let color = if is_front { look.text } else { look.muted };
    within(ui, text, egui::Layout::left_to_right(Align::Center), |ui| {
        caption(ui, &label.title, look::strong(look::prose(SMALL, color)))
    });
    let badge = label.badge.map(|state| state_look(look, state).1);
    if let Some(percent) = label.percent {
        let done =
            Rect::from_min_size(rect.min, vec2(rect.width() * f32::from(percent) / 100.0, 2.0));
        ui.painter().rect_filled(done, 0, badge.unwrap_or(look.accent));
    }
    if ui.rect_contains_pointer(rect) {
        return within(ui, end, egui::Layout::left_to_right(Align::Center), |ui| {
            button(ui, look, "×", "", Emphasis::Quiet).clicked()
        });
    }
    badge.into_iter().for_each(|color| _ = ui.painter().circle_filled(end.center(), 3.5, color));
    false
}

fn state_look(look: &Look, state: State) -> (&'static str, Color32) {
    match state {
        State::Idle => ("", look.muted),
        State::Working => ("Working", look.accent),
        State::Blocked => ("Waiting", look.caution),
        State::Done => ("Done", look.good),
        State::Failed => ("Failed", look.bad),
    }
}

fn describe(look: &Look, status: &Status) -> (String, Color32) {
    let (word, color) = state_look(look, status.state);
    let percent = status.percent.map(|percent| format!(" {percent}%")).unwrap_or_default();
    let separator = if status.text.is_empty() { "" } else { " · " };
    (
        if word.is_empty() {
            String::new()
        } else {
            format!("{word}{percent}{separator}{}", status.text)
        },
        color,
    )
}
