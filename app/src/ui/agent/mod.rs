//! The agent pane: the conversation, and below it the card and the composer.

mod card;
mod composer;
mod transcript;
mod welcome;

use egui::{Frame, Margin, Panel, Rect, ScrollArea, Ui};

use super::look::Look;
use super::widgets::within;
use super::{Focus, Intent, Scene};

const MARGIN: i8 = 16;

pub fn show(ui: &mut Ui, look: &Look, scene: &mut Scene, pane: Rect, intents: &mut Vec<Intent>) {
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

        let scroll = ScrollArea::vertical().auto_shrink(false).content_margin(Margin::same(MARGIN));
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
        && ui.ctx().drag_stopped_id() != Some(super::bar::divider_id())
    {
        intents.push(Intent::Focus(Focus::Agent));
    }
}
