//! Runs egui for a window.

use std::time::Instant;

use egui::{OutputCommand, Pos2, Rect, ViewportId};
use pillion_renderer::ChromeFrame;
use winit::event::WindowEvent;
use winit::window::{CursorIcon, Window};

use super::look::{self, Look};
use super::{Intent, Scene};
use crate::config::Theme;

pub struct Chrome {
    input: egui_winit::State,
    look: Look,
    pointer_shape: CursorIcon,
    text_cursor: Option<Rect>,
}

pub struct ChromeOutput {
    pub frame: ChromeFrame,
    pub intents: Vec<Intent>,
    /// For a screen reader, if one listens.
    pub spoken: Option<egui::accesskit::TreeUpdate>,
    pub repaint_at: Option<Instant>,
}

impl Chrome {
    pub fn new(window: &Window, theme: &Theme, max_texture_side: u32) -> Self {
        let (context, look) = (egui::Context::default(), Look::new(theme));
        look::install_fonts(&context);
        look.install(&context);
        let (scale, side) = (Some(window.scale_factor() as f32), Some(max_texture_side as usize));
        let mut input =
            egui_winit::State::new(context, ViewportId::ROOT, window, scale, None, side);
        input.set_clipboard_shortcuts(false);
        input.egui_input_mut().focused = window.has_focus();
        Self { input, look, pointer_shape: CursorIcon::Default, text_cursor: None }
    }

    pub fn set_theme(&mut self, theme: &Theme) {
        self.look = Look::new(theme);
        self.look.install(self.input.egui_ctx());
    }

    pub fn handle(&mut self, window: &Window, event: &WindowEvent) {
        let _ = self.input.on_window_event(window, event);
    }

    pub fn push_event(&mut self, event: egui::Event) {
        self.input.egui_input_mut().events.push(event);
    }

    /// Whether something floats over the panes at this point.
    pub fn floats_at(&self, point: Pos2) -> bool {
        self.input
            .egui_ctx()
            .layer_id_at(point)
            .is_some_and(|layer| layer.order != egui::Order::Background)
    }

    pub fn pointer_shape(&self) -> CursorIcon {
        self.pointer_shape
    }

    pub fn text_cursor(&self) -> Option<Rect> {
        self.text_cursor
    }

    /// The pointer's shape and the input method are shared with the grid, so the window sets them.
    pub fn run(&mut self, window: &Window, mut scene: Scene, is_spoken: bool) -> ChromeOutput {
        let mut input = self.input.take_egui_input(window);
        input.screen_rect = Some(scene.layout.window);
        let (context, mut intents) = (self.input.egui_ctx(), Vec::new());
        if is_spoken {
            context.enable_accesskit()
        } else {
            context.disable_accesskit()
        }
        let output =
            context.run_ui(input, |ui| super::show(ui, &self.look, &mut scene, &mut intents));
        let mut spoken = output.platform_output.accesskit_update;
        spoken.iter_mut().for_each(|tree| super::spoken::add_grids(tree, &scene));

        self.text_cursor = output.platform_output.ime.map(|ime| ime.cursor_rect);
        self.pointer_shape = match output.platform_output.cursor_icon {
            egui::CursorIcon::Text => CursorIcon::Text,
            egui::CursorIcon::PointingHand => CursorIcon::Pointer,
            egui::CursorIcon::ResizeColumn => CursorIcon::ColResize,
            egui::CursorIcon::ResizeRow => CursorIcon::RowResize,
            _ => CursorIcon::Default,
        };
        intents.extend(output.platform_output.commands.into_iter().filter_map(|command| {
            match command {
                OutputCommand::CopyText(text) => Some(Intent::Copy(text)),
                _ => None,
            }
        }));

        // Shapes come in the order of their layers, so all after the first one over the grid float.
        let mut beside = output.shapes;
        let floats = |shape: &egui::epaint::ClippedShape| {
            let painted = shape.shape.visual_bounding_rect().intersect(shape.clip_rect);
            scene.layout.panes.iter().any(|pane| {
                painted.intersect(pane.grid.intersect(pane.rect).shrink(1.0)).is_positive()
            })
        };
        let over = beside.split_off(beside.iter().position(floats).unwrap_or(beside.len()));
        let frame = ChromeFrame {
            textures: output.textures_delta,
            beside_grids: context.tessellate(beside, output.pixels_per_point),
            over_grids: context.tessellate(over, output.pixels_per_point),
            pixels_per_point: output.pixels_per_point,
        };
        let delay =
            output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        ChromeOutput {
            frame,
            intents,
            spoken,
            repaint_at: delay.and_then(|delay| Instant::now().checked_add(delay)),
        }
    }
}
