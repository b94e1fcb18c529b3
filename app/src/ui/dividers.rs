//! The lines between panes, which can be dragged.

use egui::{CursorIcon, Id, Pos2, Rect, Sense, Ui, Vec2};
use pillion_agent::PanePosition;

use super::look::Look;
use super::widgets::underline;
use super::{Focus, Intent, Scene};
use crate::workspace::Axis;

pub fn agent_divider_id() -> Id {
    Id::unique("agent divider")
}

pub fn show(ui: &mut Ui, look: &Look, scene: &Scene, intents: &mut Vec<Intent>) {
    let layout = scene.layout;
    for divider in &layout.dividers {
        let along = divider.axis as usize;
        if let Some(pointer) =
            line(ui, look, Id::unique(("divider", divider.index)), divider.line, divider.axis)
        {
            let share = (pointer[along] - divider.whole.min[along]) / divider.whole.size()[along];
            intents.push(Intent::MoveDivider { index: divider.index, share });
        }
    }
    if !layout.dividers.is_empty() && scene.active && scene.focus != Focus::Agent {
        let pane = layout.pane(scene.panes.index()).rect;
        underline(ui, look, pane.x_range(), pane.top() + 2.0);
    }

    let Some(agent) = layout.agent else { return };
    let (axis, at_end) = match scene.config.agent.pane.position {
        PanePosition::Right => (Axis::Across, true),
        PanePosition::Left => (Axis::Across, false),
        PanePosition::Bottom => (Axis::Down, true),
        PanePosition::Top => (Axis::Down, false),
        PanePosition::Full => return,
    };
    let (along, mut edge) = (axis as usize, agent);
    if at_end {
        edge.max[along] = edge.min[along] + 1.0
    } else {
        edge.min[along] = edge.max[along] - 1.0
    }
    if let Some(pointer) = line(ui, look, agent_divider_id(), edge, axis) {
        let depth = if at_end {
            agent.max[along] - pointer[along]
        } else {
            pointer[along] - agent.min[along]
        };
        let body = layout.window.size() - Vec2::Y * layout.bar.height();
        intents.push(Intent::ResizeAgent { share: depth / body[along] });
    }
}

/// Returns where the line is being dragged to.
fn line(ui: &mut Ui, look: &Look, id: Id, rect: Rect, axis: Axis) -> Option<Pos2> {
    let cursor =
        if axis == Axis::Across { CursorIcon::ResizeColumn } else { CursorIcon::ResizeRow };
    let response = ui.interact(rect.expand(3.0), id, Sense::DRAG).on_hover_and_drag_cursor(cursor);
    let engaged = response.hovered() || response.dragged();
    ui.painter().rect_filled(rect, 0, if engaged { look.accent } else { look.hairline });
    let along = axis as usize;
    response
        .interact_pointer_pos()
        .filter(|pointer| (pointer[along] - rect.min[along]).abs() >= 1.0)
}
