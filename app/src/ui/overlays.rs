//! What floats over the grid: a link's target, a notice, and a question that needs an answer.

use egui::text::TextWrapping;
use egui::{Align, Align2, Area, Color32, Id, Label, Margin, Order, StrokeKind, Ui, vec2};

use super::look::{self, BODY, CODE, Look, SMALL};
use super::spoken::announce;
use super::widgets::{Emphasis, button, exact_text, panel, paragraph};
use super::{Intent, Notice, Question, Scene, Scope};
use crate::{desktop, platform};

const PREVIEW_LINES: usize = 8;
const PREVIEW_BYTES: usize = 600;

pub fn show(ui: &mut Ui, look: &Look, scene: &Scene, intents: &mut Vec<Intent>) {
    for pane in &scene.layout.panes {
        scene.panes.all()[pane.index]
            .snapshot
            .link
            .iter()
            .for_each(|link| show_link(ui, look, pane.rect, link));
    }
    if let Some(notice) = scene.notice {
        announce(ui, "notice", || notice.text.clone());
        show_notice(ui, look, scene, notice, intents);
    }
    if let Some(question) = scene.question {
        show_question(ui, look, scene, question, intents);
    }
}

/// It is only painted, so it never takes the pointer from the link.
fn show_link(ui: &Ui, look: &Look, pane: egui::Rect, link: &str) {
    let key = if platform::IS_MAC { "Cmd" } else { "Ctrl" };
    let verb = if desktop::opens_directly(link) { "opens" } else { "copies" };
    let mut text = exact_text(look, link, look::code(SMALL, look.text));
    text.append(&format!("{key}+click {verb}"), 12.0, look::prose(SMALL, look.muted));
    text.wrap = TextWrapping {
        max_width: pane.width() - 32.0,
        max_rows: 4,
        break_anywhere: true,
        ..Default::default()
    };
    let galley = ui.painter().layout_job(text);
    let rect = Align2::LEFT_BOTTOM
        .anchor_size(pane.left_bottom() + vec2(4.0, -4.0), galley.size() + vec2(16.0, 8.0));
    ui.painter().rect(rect, look::RADIUS, look.raised, look.line(), StrokeKind::Inside);
    ui.painter().galley(rect.min + vec2(8.0, 4.0), galley, look.text);
}

fn show_notice(ui: &Ui, look: &Look, scene: &Scene, notice: &Notice, intents: &mut Vec<Intent>) {
    let pane = scene.layout.window;
    let area =
        Area::new(Id::unique(("notice", &notice.text))).order(Order::Foreground).fade_in(false);
    area.pivot(Align2::RIGHT_BOTTOM).fixed_pos(pane.right_bottom() - vec2(16.0, 36.0)).show(
        ui.ctx(),
        |ui| {
            ui.set_max_width((pane.width() - 32.0).min(480.0));
            panel(look.raised, look.hairline).show(ui, |ui| {
                paragraph(ui, &notice.text, look::prose(SMALL + 1.0, look.text));
                if notice.until.is_none()
                    && button(ui, look, "Dismiss", "", Emphasis::Normal).clicked()
                {
                    intents.push(Intent::DismissNotice);
                }
            });
        },
    );
}

fn show_question(
    ui: &Ui,
    look: &Look,
    scene: &Scene,
    question: &Question,
    intents: &mut Vec<Intent>,
) {
    let (title, detail, yes, preview) = match question {
        Question::Paste(paste) => {
            let lines = paste.text().lines().count();
            let title = if lines == 1 {
                "Paste a line and its Enter?".into()
            } else {
                format!("Paste {lines} lines?")
            };
            (
                title,
                "This program takes each line break as Enter, so the text may run at once.",
                "Paste",
                Some(paste.text()),
            )
        }
        Question::Close { program, scope } => (
            format!("{program} is still running"),
            "Closing ends it.",
            match scope {
                Scope::Pane => "Close the pane",
                Scope::Tab => "Close the tab",
                Scope::Window => "Close the window",
                Scope::Everything => "Quit",
            },
            None,
        ),
    };
    announce(ui, "question", || format!("{title} {detail} Enter: {yes}. Escape: cancel."));
    let frame = panel(look.surface, look.hairline).inner_margin(Margin::same(16));
    let modal = egui::Modal::new(Id::unique(("question", &title)))
        .frame(frame)
        .backdrop_color(Color32::from_black_alpha(110));
    modal.show(ui.ctx(), |ui| {
        ui.set_width((scene.layout.window.width() - 64.0).clamp(120.0, 440.0));
        paragraph(ui, &title, look::strong(look::prose(BODY + 1.0, look.text)));
        paragraph(ui, detail, look::prose(BODY, look.muted));
        if let Some(text) = preview {
            let start = &text[..text.floor_char_boundary(PREVIEW_BYTES)];
            let start: String = start.split_inclusive('\n').take(PREVIEW_LINES).collect();
            let shown =
                start.trim_end().to_owned() + if start.len() < text.len() { "\n…" } else { "" };
            panel(look.ground, look.hairline).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(exact_text(look, &shown, look::code(CODE, look.text))).wrap());
            });
        }
        ui.add_space(4.0);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 28.0),
            egui::Layout::right_to_left(Align::Center),
            |ui| {
                if button(ui, look, yes, "Enter", Emphasis::Primary).clicked() {
                    intents.push(Intent::Reply { yes: true });
                }
                if button(ui, look, "Cancel", "Esc", Emphasis::Normal).clicked() {
                    intents.push(Intent::Reply { yes: false });
                }
            },
        );
    });
}
