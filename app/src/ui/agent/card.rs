//! The approval card.

use std::path::Path;

use egui::{Label, Margin, ScrollArea, Ui};
use pillion_agent::gate::{Card, Prompt};

use crate::action::Action;
use crate::ui::look::{self, CODE, Look, SMALL};
use crate::ui::spoken::announce;
use crate::ui::widgets::{Emphasis, button, caption, exact_text, panel, paragraph, row};
use crate::ui::{Intent, Scene};

const MAX_EXPLANATION_BYTES: usize = 400;
const MAX_LINE_BYTES: usize = 200;

pub fn show(
    ui: &mut Ui,
    look: &Look,
    scene: &Scene,
    max_command_height: f32,
    intents: &mut Vec<Intent>,
) {
    let Some(card) = scene.assistant.card() else { return };
    panel(look.raised, look.hairline).inner_margin(Margin::same(12)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let mut command = exact_text(look, &card.command, look::code(CODE, look.text));
        announce(ui, "card", || format!("The agent asks to run: {}", command.text));
        command.wrap.max_width = ui.available_width() - 26.0;
        let command = ui.painter().layout_job(command);
        let overflows = command.size().y > max_command_height;
        heading(ui, look, card, overflows);
        panel(look.ground, look.hairline).show(ui, |ui| {
            let height = command.size().y.min(max_command_height);
            let scroll = ScrollArea::vertical().id_salt(&card.command).auto_shrink([false, true]);
            scroll
                .min_scrolled_height(height)
                .max_height(height)
                .show(ui, |ui| ui.add(Label::new(command)));
        });
        let explanation = card.explanation.replace('\n', " ");
        if !explanation.trim().is_empty() {
            let explanation =
                &explanation[..explanation.floor_char_boundary(MAX_EXPLANATION_BYTES)];
            paragraph(ui, explanation, look::prose(SMALL + 1.0, look.muted));
        }
        prompt_state(ui, look, &card.prompt);
        ui.horizontal(|ui| {
            let armed = scene.assistant.is_armed();
            let choices = [
                ("Run", Action::Approve, Emphasis::Primary, armed && card.can_be_approved()),
                ("Deny", Action::Deny, Emphasis::Normal, armed),
            ];
            for (label, action, emphasis, enabled) in choices {
                let emphasis = if enabled { emphasis } else { Emphasis::Disabled };
                if button(ui, look, label, &scene.config.keys.label(action), emphasis).clicked() {
                    intents.push(Intent::Perform(action));
                }
            }
        });
    });
}

fn heading(ui: &mut Ui, look: &Look, card: &Card, overflows: bool) {
    let lines = card.command.lines().count();
    let length = |ui: &mut Ui| {
        let count = if lines == 1 { "1 line".to_owned() } else { format!("{lines} lines") };
        match (overflows, lines) {
            (true, _) => {
                _ = caption(
                    ui,
                    &format!("{count}, scroll to read all"),
                    look::prose(SMALL, look.caution),
                )
            }
            (false, 2..) => _ = caption(ui, &count, look::prose(SMALL, look.muted)),
            _ => {}
        }
    };
    row(ui, 16.0, length, |ui| {
        let place =
            if card.can_be_approved() { format!("Run in {}", card.program) } else { "Run".into() };
        caption(ui, &place, look::strong(look::prose(SMALL, look.text)));
        if let Some(folder) = &card.folder {
            caption(ui, &with_tilde(folder), look::prose(SMALL, look.muted));
        }
    });
}

fn prompt_state(ui: &mut Ui, look: &Look, prompt: &Prompt) {
    let warning = look::prose(SMALL + 1.0, look.caution);
    match prompt {
        Prompt::Confirmed => {}
        Prompt::Blocked(reason) => _ = paragraph(ui, reason, warning),
        Prompt::Unconfirmed { line } => {
            paragraph(ui, "Prompt unconfirmed, host unknown. The command is typed after:", warning);
            let end = &line[line.ceil_char_boundary(line.len().saturating_sub(MAX_LINE_BYTES))..];
            let end = if end.is_empty() { "(an empty line)" } else { end };
            ui.add(Label::new(exact_text(look, end, look::code(CODE, look.muted))).wrap());
        }
    }
}

pub fn with_tilde(path: &Path) -> String {
    match std::env::home_dir().and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) if rest.as_os_str().is_empty() => "~".into(),
        Some(rest) => Path::new("~").join(rest).display().to_string(),
        None => path.display().to_string(),
    }
}
