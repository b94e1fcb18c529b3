//! The few building blocks that all views share.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Color32, CursorIcon, EventFilter, Frame, Id, Label, Margin, Rect, Response, Role, Sense,
    Stroke, StrokeKind, TextFormat, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::look::{self, Look, RADIUS, SMALL};

/// The window decides where the keyboard is, so no key may move egui's focus.
pub const KEEP_FOCUS: EventFilter =
    EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };

pub fn hold_focus(ui: &Ui, field: Id, has_focus: bool) {
    ui.memory_mut(|memory| match (has_focus, memory.has_focus(field)) {
        (true, false) => memory.request_focus(field),
        (false, true) => memory.surrender_focus(field),
        _ => {}
    });
}

pub fn job(text: &str, format: TextFormat) -> LayoutJob {
    LayoutJob::single_section(text.to_owned(), format)
}

/// Wrapped text that can be selected.
pub fn paragraph(ui: &mut Ui, text: &str, format: TextFormat) -> Response {
    ui.add(Label::new(job(text, format)).wrap())
}

/// One line that ends in an ellipsis where room runs out.
pub fn caption(ui: &mut Ui, text: &str, format: TextFormat) -> Response {
    let mut job = job(&text.replace('\n', " "), format);
    job.wrap = TextWrapping::truncate_at_width(ui.available_width());
    let galley = ui.painter().layout_job(job);
    ui.add(Label::new(galley).selectable(false))
}

/// Lays out `content` in a rectangle, and paints nothing outside it.
pub fn within<T>(
    ui: &mut Ui,
    rect: Rect,
    layout: egui::Layout,
    content: impl FnOnce(&mut Ui) -> T,
) -> T {
    let mut inner = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    inner.set_clip_rect(rect.expand(4.0).intersect(ui.clip_rect()));
    content(&mut inner)
}

/// A row whose end is laid out first, from the right, so that its start gets the room left.
pub fn row(ui: &mut Ui, height: f32, end: impl FnOnce(&mut Ui), start: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), height),
        egui::Layout::right_to_left(Align::Center),
        |ui| {
            end(ui);
            ui.with_layout(egui::Layout::left_to_right(Align::Center), start);
        },
    );
}

/// The strip at the top of the window or of the agent pane.
pub fn header(
    ui: &mut Ui,
    look: &Look,
    rect: Rect,
    indent: f32,
    end: impl FnOnce(&mut Ui),
    start: impl FnOnce(&mut Ui),
) {
    ui.painter().rect_filled(rect, 0, look.surface);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, look.line());
    let inner = Rect::from_min_max(rect.min + vec2(indent, 0.0), rect.max - vec2(8.0, 1.0));
    within(ui, inner, egui::Layout::top_down(Align::Min), |ui| row(ui, inner.height(), end, start));
}

/// Marks what has the keyboard.
pub fn underline(ui: &Ui, look: &Look, across: egui::Rangef, bottom: f32) {
    ui.painter().hline(across, bottom - 1.0, Stroke::new(2.0, look.accent));
}

pub fn panel(fill: Color32, border: Color32) -> Frame {
    Frame::new()
        .fill(fill)
        .stroke(Stroke::new(1.0, border))
        .corner_radius(RADIUS)
        .inner_margin(Margin::symmetric(12, 8))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    Primary,
    Normal,
    /// No outline, for bars.
    Quiet,
    Disabled,
}

/// A button that shows its key, if it has one and there is room. It never takes the keyboard.
pub fn button(ui: &mut Ui, look: &Look, label: &str, key: &str, emphasis: Emphasis) -> Response {
    let (text, hint) = match emphasis {
        Emphasis::Primary => (look.ground, look.ground),
        Emphasis::Normal => (look.text, look.muted),
        Emphasis::Quiet | Emphasis::Disabled => (look.muted, look.muted),
    };
    let mut content = job(
        label,
        look::strong(look::prose(SMALL + if label.chars().count() == 1 { 2.0 } else { 0.0 }, text)),
    );
    let mut galley = ui.painter().layout_job(content.clone());
    if !key.is_empty() {
        content.append(key, 8.0, look::prose(SMALL, hint));
        let with_key = ui.painter().layout_job(content);
        if with_key.size().x + 24.0 <= ui.available_size_before_wrap().x {
            galley = with_key;
        }
    }
    let size = if emphasis == Emphasis::Quiet { vec2(16.0, 24.0) } else { vec2(24.0, 28.0) };
    let sense = if emphasis == Emphasis::Disabled { Sense::hover() } else { Sense::CLICK };
    let (rect, response) =
        ui.allocate_exact_size(vec2(galley.size().x.ceil() + size.x, size.y), sense);
    let name = match label {
        "+" => "New tab",
        "×" => "Close",
        _ => label,
    };
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, emphasis != Emphasis::Disabled, name));
    let (fill, border) = match (emphasis, response.hovered()) {
        (Emphasis::Primary, _) => (look.accent, look.accent),
        (Emphasis::Normal | Emphasis::Quiet, true) => (look.hairline, look.hairline),
        (Emphasis::Quiet, false) => (Color32::TRANSPARENT, Color32::TRANSPARENT),
        _ => (Color32::TRANSPARENT, look.hairline),
    };
    ui.painter().rect(rect, RADIUS, fill, Stroke::new(1.0, border), StrokeKind::Inside);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, text);
    if emphasis == Emphasis::Disabled {
        response
    } else {
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}

/// Shell text with nothing hidden: what has no shape of its own is spelled out and marked.
pub fn exact_text(look: &Look, text: &str, format: TextFormat) -> LayoutJob {
    let is_plain = |c: char| c.is_ascii_graphic() || matches!(c, ' ' | '\n') || has_shape(c);
    let mut job = LayoutJob::default();
    for piece in text.split_inclusive(|c| !is_plain(c)) {
        let odd = piece.chars().next_back().filter(|&c| !is_plain(c));
        job.append(&piece[..piece.len() - odd.map_or(0, char::len_utf8)], 0.0, format.clone());
        if let Some(odd) = odd {
            let name =
                if odd == '\t' { "⇥".to_owned() } else { format!("<U+{:04X}>", u32::from(odd)) };
            job.append(&name, 0.0, TextFormat { color: look.caution, ..format.clone() });
        }
    }
    job
}

/// Zero-width, bidirectional and filler characters have no width; odd spaces pass for spaces.
fn has_shape(character: char) -> bool {
    use unicode_width::UnicodeWidthChar;
    character.width().is_some_and(|width| width > 0)
        && !character.is_whitespace()
        && !matches!(character, '\u{2800}' | '\u{115f}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Theme;

    #[test]
    fn invisible_characters_are_spelled_out() {
        let job = exact_text(
            &Look::new(&Theme::default()),
            "é中\n\ta\u{202e}b\u{200b}\u{a0}c",
            TextFormat::default(),
        );
        assert_eq!(job.text, "é中\n⇥a<U+202E>b<U+200B><U+00A0>c");
    }
}
