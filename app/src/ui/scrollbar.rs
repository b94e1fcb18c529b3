//! The grid's scrollbar. It shows while the user has scrolled back, or points at it.

use egui::{Rect, Sense, Ui};
use pillion_term::{Scroll, ScrollPosition};

use super::layout::PaneLayout;
use super::look::Look;
use super::{Intent, Scene};

const MIN_THUMB: f32 = 28.0;

pub fn show(ui: &mut Ui, look: &Look, scene: &Scene, pane: &PaneLayout, intents: &mut Vec<Intent>) {
    let (track, scroll @ ScrollPosition { above, history }) =
        (pane.scrollbar(), scene.panes.all()[pane.index].snapshot.scroll);
    let response = ui.interact(track, ui.scope_id().with(("scrollbar", pane.index)), Sense::DRAG);
    let engaged = response.hovered() || response.interact_pointer_pos().is_some();
    if history == 0 || !track.is_positive() || !(engaged || scroll.is_scrolled_back()) {
        return;
    }
    let rows = pane.size.rows() as f32;
    let length =
        (track.height() * rows / (rows + history as f32)).max(MIN_THUMB).min(track.height());
    let travel = track.height() - length;
    let top = track.top() + travel * above as f32 / history as f32;
    let thumb = Rect::from_x_y_ranges(
        track.right() - if engaged { 7.0 } else { 5.0 }..=track.right() - 1.0,
        top..=top + length,
    );
    ui.painter().rect_filled(thumb, 3, look.muted.gamma_multiply(if engaged { 0.8 } else { 0.5 }));

    let Some(pointer) = response.interact_pointer_pos() else { return };
    // The thumb keeps its place under the pointer. A press beside it takes it by its middle.
    let grabbed = if thumb.y_range().contains(pointer.y) { pointer.y - top } else { length / 2.0 };
    let grip = ui.data_mut(|data| {
        let grip = data.get_temp_mut_or(response.id, grabbed);
        if response.drag_started() {
            *grip = grabbed
        }
        *grip
    });
    let share = ((pointer.y - grip - track.top()) / travel.max(1.0)).clamp(0.0, 1.0);
    let line = (f64::from(share) * history as f64).round() as u64;
    if line != above {
        intents.push(Intent::Scroll { pane: pane.index, to: Scroll::ToLine(line) });
    }
}
