//! Where the user writes, and the line of figures below it.

use egui::{Frame, Id, Key, KeyboardShortcut, Modifiers, ScrollArea, TextEdit, Ui};

use crate::ui::look::{self, Look, SMALL};
use crate::ui::widgets::{Emphasis, KEEP_FOCUS, button, caption, hold_focus, panel, row};
use crate::ui::{Focus, Intent, Scene};

const MAX_HEIGHT: f32 = 160.0;

pub fn show(ui: &mut Ui, look: &Look, scene: &mut Scene, intents: &mut Vec<Intent>) {
    let (id, has_focus) = (Id::unique("draft"), scene.focus == Focus::Agent);
    hold_focus(ui, id, has_focus);
    // The field takes only Shift+Enter as a line break, and leaves plain Enter to this.
    let sends = |event: &egui::Event| matches!(event, egui::Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if !modifiers.shift);
    if has_focus && ui.input(|input| input.events.iter().any(sends)) {
        intents.push(Intent::Send);
    }

    panel(look.ground, look.field_border(has_focus && scene.active)).show(ui, |ui| {
        if let Some((_, command)) = &scene.assistant.about {
            caption(ui, command, look::code(SMALL, look.muted));
        }
        let field = TextEdit::multiline(&mut scene.assistant.draft)
            .id(id)
            .hint_text("Ask about this terminal…")
            .frame(Frame::new().inner_margin(egui::Margin::symmetric(0, 2)))
            .desired_rows(1)
            .desired_width(f32::INFINITY)
            .event_filter(KEEP_FOCUS)
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
        let height = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or(0.0).min(MAX_HEIGHT);
        let shown = ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(MAX_HEIGHT)
            .show(ui, |ui| ui.add(field));
        ui.data_mut(|data| data.insert_temp(id, shown.content_size.y));
    });
    ui.add_space(-4.0);
    footer(ui, look, scene, intents);
}

fn footer(ui: &mut Ui, look: &Look, scene: &Scene, intents: &mut Vec<Intent>) {
    let chat = scene.assistant.agent().map(|agent| agent.transcript());
    let (busy, usage, redacted) =
        chat.map(|chat| (chat.busy, chat.usage, chat.redacted)).unwrap_or_default();
    let figures = [(usage.input, "in"), (usage.output, "out"), (redacted as u64, "redacted")];
    let figures =
        figures.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| match count {
            ..1000 => format!("{count} {what}"),
            _ => format!("{:.1}k {what}", count as f64 / 1e3),
        });
    let stop = |ui: &mut Ui| {
        let key = if scene.focus == Focus::Agent { "Esc" } else { "" };
        if busy && button(ui, look, "Stop", key, Emphasis::Quiet).clicked() {
            intents.push(Intent::Stop);
        }
    };
    row(ui, 24.0, stop, |ui| {
        _ = caption(ui, &figures.collect::<Vec<_>>().join(" · "), look::prose(SMALL, look.muted))
    });
}
