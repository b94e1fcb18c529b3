//! The palette, and context menus.

use egui::{Align, Align2, Area, Frame, Id, Margin, Order, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::look::{self, BODY, Look, RADIUS, SMALL};
use super::spoken::announce;
use super::widgets::{KEEP_FOCUS, caption, hold_focus, panel, row, within};
use super::{Intent, Scene};
use crate::picker::{Picker, PickerKind};

const ROW_HEIGHT: f32 = 28.0;
const MAX_ROWS: f32 = 10.0;

pub fn show(ui: &mut Ui, look: &Look, scene: &mut Scene, intents: &mut Vec<Intent>) {
    let Some(picker) = scene.picker.as_deref_mut() else { return };
    let window = scene.layout.window;
    let top_middle = (Align2::CENTER_TOP, window.center_top() + vec2(0.0, 44.0), 520.0);
    let ((pivot, at, width), hint) = match picker.kind {
        PickerKind::Menu(at) => ((Align2::LEFT_TOP, at, 320.0), None),
        PickerKind::Commands => (top_middle, Some("Type a command")),
        PickerKind::Themes => (top_middle, Some("Choose a theme")),
        PickerKind::Rename => (top_middle, Some("Name this tab, or leave it empty")),
    };
    let area = Area::new(Id::unique(("picker", hint)))
        .order(Order::Foreground)
        .fade_in(false)
        .pivot(pivot)
        .fixed_pos(at);
    let shown = area.show(ui.ctx(), |ui| {
        ui.set_width((window.width() - 32.0).clamp(80.0, width));
        panel(look.raised, look.hairline).inner_margin(Margin::same(4)).shadow(look.shadow()).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                if let Some(hint) = hint {
                    let id = Id::unique("query");
                    hold_focus(ui, id, true);
                    let field = TextEdit::singleline(&mut picker.query)
                        .id(id)
                        .hint_text(hint)
                        .event_filter(KEEP_FOCUS)
                        .return_key(None);
                    let field = field
                        .frame(Frame::new().inner_margin(Margin::same(8)))
                        .desired_width(f32::INFINITY);
                    intents.extend(ui.add(field).changed().then_some(Intent::Filter));
                }
                if picker.kind != PickerKind::Rename {
                    if hint.is_some() {
                        let (_, gap) = ui.allocate_space(vec2(ui.available_width(), 5.0));
                        ui.painter().hline(gap.x_range().expand(4.0), gap.top() + 0.5, look.line());
                    }
                    list(ui, look, picker, window.height() - 104.0, intents);
                }
            },
        );
    });
    let outside = |input: &egui::InputState| {
        input.pointer.any_pressed()
            && input.pointer.latest_pos().is_some_and(|at| !shown.response.rect.contains(at))
    };
    intents.extend(ui.input(outside).then_some(Intent::ClosePicker));
}

fn list(ui: &mut Ui, look: &Look, picker: &Picker, room: f32, intents: &mut Vec<Intent>) {
    announce(ui, "picker", || picker.selected().map_or("No match", |item| &item.label).into());
    let count = picker.shown().len();
    let height =
        ROW_HEIGHT * (count as f32).min(MAX_ROWS).min((room / ROW_HEIGHT).floor()).max(1.0);
    let place = (picker.index(), count);
    let moved = ui
        .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.scope_id()), place))
        != place;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
        for (index, item) in picker.shown().enumerate() {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
            if index == picker.index() {
                ui.painter().rect_filled(rect, RADIUS - 2, look.hairline);
                moved.then(|| ui.scroll_to_rect(rect, None));
            } else if response.hovered() && ui.input(|input| input.pointer.is_moving()) {
                intents.push(Intent::Highlight(index));
            }
            if response.clicked() {
                intents.extend([Intent::Highlight(index), Intent::Choose]);
            }
            within(ui, rect.shrink2(vec2(8.0, 0.0)), egui::Layout::top_down(Align::Min), |ui| {
                let key = |ui: &mut Ui| _ = caption(ui, &item.key, look::prose(SMALL, look.muted));
                row(ui, ROW_HEIGHT, key, |ui| {
                    _ = caption(ui, &item.label, look::prose(BODY - 1.0, look.text))
                });
            });
        }
        if count == 0 {
            Frame::new()
                .inner_margin(Margin::symmetric(8, 4))
                .show(ui, |ui| caption(ui, "No match", look::prose(BODY - 1.0, look.muted)));
        }
    });
}
