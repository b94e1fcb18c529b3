//! The conversation so far.

use egui::{Color32, Frame, Margin, Sense, Ui, vec2};
use pillion_agent::{Chip, Entry, Outcome, Step, Transcript};

use crate::ui::look::{self, BODY, Look, RADIUS, SMALL};
use crate::ui::widgets::{Emphasis, button, caption, panel, paragraph, row};
use crate::ui::{Intent, markdown};

pub fn show(
    ui: &mut Ui,
    look: &Look,
    chat: &Transcript,
    has_card: bool,
    intents: &mut Vec<Intent>,
) {
    for (index, entry) in chat.entries.iter().enumerate() {
        let (id, width) = (ui.scope_id().with(index), ui.available_width());
        let is_last = index + 1 == chat.entries.len();
        // An entry out of view only takes the room that it took before.
        let known = ui
            .data(|data| data.get_temp::<egui::Vec2>(id))
            .filter(|size| size.x == width && !is_last);
        match known
            .filter(|size| !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, *size)))
        {
            Some(size) => _ = ui.allocate_space(size),
            None => {
                let resumable = is_last && !chat.busy;
                let shown = ui
                    .push_id(index, |ui| show_entry(ui, look, entry, resumable, has_card, intents));
                ui.data_mut(|data| data.insert_temp(id, vec2(width, shown.response.rect.height())));
            }
        }
        ui.add_space(4.0);
    }
    let in_progress = matches!(
        chat.entries.last(),
        Some(Entry::Answer(_) | Entry::Step(Step { outcome: None, .. }))
    );
    if chat.busy && !in_progress {
        caption(ui, "Thinking…", look::prose(BODY, look.muted));
    }
}

fn show_entry(
    ui: &mut Ui,
    look: &Look,
    entry: &Entry,
    resumable: bool,
    has_card: bool,
    intents: &mut Vec<Intent>,
) {
    let mut offer = |ui: &mut Ui, label| {
        if resumable && button(ui, look, label, "", Emphasis::Normal).clicked() {
            intents.push(Intent::Resume);
        }
    };
    match entry {
        Entry::Question { text, chips } => {
            panel(look.raised, look.raised).show(ui, |ui| {
                ui.set_width(ui.available_width());
                paragraph(ui, text, look::prose(BODY, look.text));
                ui.spacing_mut().item_spacing.y = 4.0;
                chips.iter().for_each(|chip| show_chip(ui, look, chip));
            });
        }
        Entry::Answer(text) => markdown::show(ui, look, text, intents),
        Entry::Step(Step { outcome: None, .. }) if has_card => {}
        Entry::Step(step) => show_step(ui, look, step),
        Entry::Paused(reason) => {
            paragraph(ui, reason, look::prose(BODY, look.muted));
            offer(ui, "Continue");
        }
        Entry::Error(message) => {
            panel(look.surface, look.bad.lerp_to_gamma(look.surface, 0.5))
                .inner_margin(Margin::same(12))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    paragraph(ui, message, look::prose(BODY, look.bad));
                    offer(ui, "Try again");
                });
        }
    }
}

fn exit_label(look: &Look, code: i32) -> (String, Color32) {
    (format!("exit {code}"), if code == 0 { look.good } else { look.bad })
}

fn show_chip(ui: &mut Ui, look: &Look, chip: &Chip) {
    let frame =
        Frame::new().fill(look.ground).corner_radius(RADIUS).inner_margin(Margin::symmetric(8, 2));
    frame.show(ui, |ui| {
        ui.horizontal(|ui| match chip {
            Chip::Screen => _ = caption(ui, "The screen", look::prose(SMALL, look.muted)),
            Chip::Command { text, exit_code } => {
                ui.scope(|ui| {
                    ui.set_max_width(ui.available_width() - 64.0);
                    caption(ui, text, look::code(SMALL, look.muted));
                });
                let (label, color) =
                    exit_code.map_or(("running".into(), look.muted), |code| exit_label(look, code));
                caption(ui, &label, look::prose(SMALL, color));
            }
        });
    });
}

fn show_step(ui: &mut Ui, look: &Look, step: &Step) {
    let (label, color) = match &step.outcome {
        None => ("running".into(), look.accent),
        Some(Outcome::Done) => (String::new(), look.muted),
        Some(Outcome::Exited(code)) => exit_label(look, *code),
        Some(Outcome::Open(status)) => (status.to_string(), look.caution),
        Some(Outcome::Denied) => ("denied".into(), look.muted),
        Some(Outcome::Stopped) => ("stopped".into(), look.muted),
        Some(Outcome::Failed(_)) => ("not run".into(), look.bad),
    };
    let status = |ui: &mut Ui| _ = caption(ui, &label, look::prose(SMALL, color));
    row(ui, 20.0, status, |ui| {
        let (dot, _) = ui.allocate_exact_size(vec2(8.0, 8.0), Sense::hover());
        ui.painter().circle_filled(dot.center(), 3.0, color);
        match &step.command {
            Some(command) => caption(ui, command, look::code(SMALL, look.text)),
            None => caption(ui, step.title, look::prose(SMALL, look.muted)),
        };
    });
    if let Some(Outcome::Failed(reason)) = &step.outcome {
        paragraph(ui, reason, look::prose(SMALL, look.muted));
    }
}
