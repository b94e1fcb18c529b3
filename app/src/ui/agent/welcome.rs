//! The pane before the first question.

use egui::Ui;

use super::card::with_tilde;
use crate::action::Action;
use crate::assistant::Connection;
use crate::ui::look::{self, BODY, CODE, Look};
use crate::ui::widgets::{Emphasis, button, paragraph};
use crate::ui::{Intent, Scene, markdown};

const LOCAL_EXAMPLE: &str = r#"[agent]
model = "local/qwen3"

[providers.local]
base_url = "http://127.0.0.1:11434/v1"
# api_key = "${MY_API_KEY}""#;

pub fn show(ui: &mut Ui, look: &Look, scene: &Scene, intents: &mut Vec<Intent>) {
    let (heading, body) =
        (look::strong(look::prose(BODY + 2.0, look.text)), look::prose(BODY, look.muted));
    match &scene.assistant.connection {
        Connection::Starting { .. } | Connection::Ready { .. } => {
            paragraph(ui, "Ask about this terminal", heading);
            let sent = "Your question goes to the model with your last commands and their output. \
                        What looks like a secret is taken out first.";
            paragraph(ui, sent, body.clone());
            paragraph(
                ui,
                "The agent can propose commands. Nothing is typed until you approve it.",
                body,
            );
            return;
        }
        Connection::NoModel => _ = paragraph(ui, "Add a model", heading),
        Connection::Misconfigured(reason) => {
            paragraph(ui, "The model cannot be used", heading);
            paragraph(ui, reason, look::prose(BODY, look.bad));
        }
    }
    let any = "Any server that speaks Chat Completions will do: Ollama or llama.cpp on this machine, \
               or a hosted one with your key. Name it in";
    paragraph(ui, any, body);
    paragraph(ui, &with_tilde(scene.settings_path), look::code(CODE, look.accent));
    markdown::code_block(ui, look, LOCAL_EXAMPLE, intents);
    ui.add_space(4.0);
    if button(ui, look, "Read the settings again", "", Emphasis::Normal).clicked() {
        intents.push(Intent::Perform(Action::NewChat));
    }
}
