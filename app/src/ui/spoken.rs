//! What a screen reader gets beyond egui's own widgets: the grids, and announcements.

use egui::accesskit::{
    Live, Node, NodeId, Rect, Role, TextDirection, TextPosition, TextSelection, TreeUpdate,
};
use egui::{Id, Ui};
use pillion_term::Row;

use super::layout::PaneLayout;
use super::{Focus, Scene};

/// Has a text spoken when it appears and whenever it changes. `place` tells such texts apart.
pub fn announce(ui: &Ui, place: &str, text: impl FnOnce() -> String) {
    ui.ctx().accesskit_node_builder(Id::unique(("announcement", place)), |node| {
        node.set_role(Role::Status);
        node.set_live(Live::Polite);
        node.set_label(text());
    });
}

pub fn add_grids(tree: &mut TreeUpdate, scene: &Scene) {
    let mut grids = Vec::new();
    for pane in &scene.layout.panes {
        let grid = add_grid(tree, scene, pane);
        let has_keyboard = scene.focus == Focus::Terminal && pane.index == scene.panes.index();
        if has_keyboard {
            tree.focus = grid;
        }
        grids.push(grid);
    }
    let root = egui::accesskit_root_id().accesskit_id();
    if let Some((_, window)) = tree.nodes.iter_mut().find(|(id, _)| *id == root) {
        window.set_label("Pillion");
        grids.into_iter().for_each(|grid| window.push_child(grid));
    }
}

fn add_grid(tree: &mut TreeUpdate, scene: &Scene, layout: &PaneLayout) -> NodeId {
    let pane = &scene.panes.all()[layout.index];
    let id = Id::unique(("grid", scene.active_tab, layout.index));
    let mut grid = Node::new(Role::Terminal);
    grid.set_label(pane.title());
    grid.set_bounds(bounds(layout.grid));
    let height = layout.grid.height() / layout.size.rows() as f32;
    for (index, row) in pane.snapshot.rows.iter().enumerate() {
        let cursor =
            pane.snapshot.cursor.filter(|(row, _)| *row == index).map(|(_, column)| column);
        let (node, (mut run, caret)) = (id.with(index).accesskit_id(), text_run(row, cursor));
        let top = layout.grid.top() + height * index as f32;
        run.set_bounds(bounds(layout.grid.with_min_y(top).with_max_y(top + height)));
        if let Some(character_index) = caret {
            let caret = TextPosition { node, character_index };
            grid.set_text_selection(TextSelection { anchor: caret, focus: caret });
        }
        grid.push_child(node);
        tree.nodes.push((node, run));
    }
    tree.nodes.push((id.accesskit_id(), grid));
    id.accesskit_id()
}

/// A row without the blanks after its text and the cursor, and the cursor's place in it.
fn text_run(row: &Row, cursor: Option<usize>) -> (Node, Option<usize>) {
    let (mut text, mut column, mut caret) = (String::new(), 0, None);
    for cell in &row.cells {
        let start = usize::from(cell.column);
        text.extend(std::iter::repeat_n(' ', start.saturating_sub(column)));
        column = start + usize::from(cell.width);
        if let Some(cursor) = cursor.filter(|&cursor| cursor < column && caret.is_none()) {
            caret = Some(text.chars().count() - start.saturating_sub(cursor));
        }
        text += row.text_of(std::slice::from_ref(cell));
    }
    let caret = caret.or(cursor.map(|cursor| text.chars().count() + cursor.saturating_sub(column)));
    let text = format!("{:1$}\n", text.trim_end(), caret.unwrap_or(0));
    let mut run = Node::new(Role::TextRun);
    run.set_text_direction(TextDirection::LeftToRight);
    run.set_character_lengths(text.chars().map(|c| c.len_utf8() as u8).collect::<Vec<_>>());
    run.set_value(text);
    (run, caret)
}

fn bounds(rect: egui::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}
