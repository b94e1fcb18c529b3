//! The agent pane: the conversation, and below it the card and the composer.

mod card;
mod composer;
mod transcript;
mod welcome;

use egui::{Frame, Margin, Panel, Rect, ScrollArea, Ui};

use super::look::{self, Look, SMALL};
use super::widgets::{Emphasis, button, caption, header, underline, within};
use super::{Focus, Intent, Scene};
use crate::action::Action;
use crate::assistant::Connection;

const MARGIN: i8 = 16;

pub fn show(ui: &mut Ui, look: &Look, scene: &mut Scene, pane: Rect, intents: &mut Vec<Intent>) {
    let (top, pane) = pane.split_top_bottom_at_y(pane.top() + scene.layout.bar.height());
    show_header(ui, look, scene, top, intents);
    ui.painter().rect_filled(pane, 0, look.surface);
    within(ui, pane, egui::Layout::default(), |ui| {
        ui.set_clip_rect(pane);
        let frame =
            Frame::new().inner_margin(Margin { left: MARGIN, right: MARGIN, top: 8, bottom: 8 });
        let bottom =
            Panel::bottom("composer").resizable(false).show_separator_line(false).frame(frame);
        let before = ui.data(|data| data.get_temp::<f32>(ui.scope_id()));
        let shown = bottom.show(ui, |ui| {
            card::show(ui, look, scene, pane.height() / 3.0, intents);
            composer::show(ui, look, scene, intents);
            ui.min_rect().height()
        });
        // A panel is placed by its height in the last pass, so a change takes a second one.
        ui.data_mut(|data| data.insert_temp(ui.scope_id(), shown.inner));
        if before != Some(shown.inner) {
            ui.ctx().request_discard("the composer's height changed");
        }

        let scroll = ScrollArea::vertical()
            .id_salt(scene.active_tab)
            .auto_shrink(false)
            .content_margin(Margin::same(MARGIN));
        match scene
            .assistant
            .agent()
            .map(|agent| agent.transcript())
            .filter(|chat| !chat.entries.is_empty())
        {
            Some(chat) => scroll.stick_to_bottom(true).show(ui, |ui| {
                transcript::show(ui, look, &chat, scene.assistant.card().is_some(), intents)
            }),
            None => {
                scroll.id_salt("welcome").show(ui, |ui| welcome::show(ui, look, scene, intents))
            }
        };
    });
    // A click on a button leaves the keyboard where it is. Any other brings it here.
    let pressed_here = ui.input(|input| {
        input.pointer.primary_released()
            && input.pointer.latest_pos().is_some_and(|at| pane.shrink(8.0).contains(at))
    });
    if pressed_here
        && intents.is_empty()
        && scene.question.is_none()
        && ui.ctx().drag_stopped_id() != Some(super::dividers::agent_divider_id())
    {
        intents.push(Intent::Focus(Focus::Agent));
    }
}

fn show_header(ui: &mut Ui, look: &Look, scene: &Scene, rect: Rect, intents: &mut Vec<Intent>) {
    let has_keyboard = scene.active && scene.focus == Focus::Agent;
    let has_chat =
        scene.assistant.agent().is_some_and(|agent| !agent.transcript().entries.is_empty());
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (label, action) in [("Hide", Action::HideAgent), ("New chat", Action::NewChat)]
            .into_iter()
            .take(1 + usize::from(has_chat))
        {
            intents.extend(
                button(ui, look, label, "", Emphasis::Quiet)
                    .clicked()
                    .then_some(Intent::Perform(action)),
            );
        }
    };
    header(ui, look, rect, MARGIN.into(), buttons, |ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        let name = caption(
            ui,
            "Agent",
            look::strong(look::prose(SMALL, if has_keyboard { look.text } else { look.muted })),
        );
        if let Connection::Ready { model, .. } = &scene.assistant.connection {
            caption(ui, model, look::prose(SMALL, look.muted));
        }
        if has_keyboard {
            underline(ui, look, name.rect.x_range(), rect.bottom() - 1.0);
        }
    });
}
