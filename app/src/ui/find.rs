//! The find bar.

use egui::{Align2, Area, Frame, Id, Margin, Order, TextEdit, TextStyle, Ui, vec2};
use pillion_term::{Direction, Matches};

use super::look::{self, Look, SMALL};
use super::widgets::{Emphasis, KEEP_FOCUS, button, caption, hold_focus, panel, paragraph, row};
use super::{Focus, Intent, Scene};

pub struct Find {
    pub pattern: String,
    /// The error says what is wrong with the pattern.
    pub result: Result<Matches, String>,
}

pub fn show(ui: &mut Ui, look: &Look, scene: &mut Scene, intents: &mut Vec<Intent>) {
    let Some(Find { pattern, result }) = scene.find.as_deref_mut() else { return };
    let (pane, has_focus) =
        (scene.layout.pane(scene.panes.index()).rect, scene.focus == Focus::Find);
    let count = match result {
        Ok(Matches { total: 0, .. }) if !pattern.is_empty() => "No match".to_owned(),
        Ok(Matches { current, total: total @ 1.. }) => format!("{current} of {total}"),
        _ => String::new(),
    };
    let area = Area::new(Id::unique("find")).order(Order::Foreground).fade_in(false);
    area.pivot(Align2::RIGHT_TOP).fixed_pos(pane.right_top() + vec2(-16.0, 8.0)).show(
        ui.ctx(),
        |ui| {
            ui.set_width((pane.width() - 32.0).min(380.0));
            let frame = panel(look.raised, look.field_border(has_focus && scene.active));
            frame.inner_margin(Margin { left: 12, right: 4, top: 4, bottom: 4 }).show(ui, |ui| {
                let (mut changed, mut clicked) = (false, false);
                let controls = |ui: &mut Ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    let steps = [Direction::Newer, Direction::Older].map(Intent::FindAgain);
                    for (label, intent) in ["×", "↓", "↑"]
                        .into_iter()
                        .zip([Intent::CloseFind].into_iter().chain(steps))
                    {
                        if button(ui, look, label, "", Emphasis::Quiet).clicked() {
                            intents.push(intent);
                        }
                    }
                    ui.spacing_mut().item_spacing.x = 8.0;
                    ui.add_space(4.0);
                    caption(ui, &count, look::prose(SMALL, look.muted));
                };
                row(ui, 24.0, controls, |ui| {
                    let id = Id::unique("pattern");
                    hold_focus(ui, id, has_focus);
                    let field = TextEdit::singleline(pattern)
                        .id(id)
                        .font(TextStyle::Monospace)
                        .hint_text("Find a pattern");
                    let field = field
                        .frame(Frame::NONE)
                        .desired_width(f32::INFINITY)
                        .event_filter(KEEP_FOCUS)
                        .return_key(None);
                    let response = ui.add(field);
                    (changed, clicked) = (response.changed(), response.clicked());
                });
                intents.extend(changed.then_some(Intent::Find));
                intents.extend(clicked.then_some(Intent::Focus(Focus::Find)));
                if let Err(error) = result {
                    paragraph(ui, error, look::prose(SMALL, look.bad));
                }
            });
        },
    );
}
