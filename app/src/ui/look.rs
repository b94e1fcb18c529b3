//! Colours, type and spacing. All colours derive from the theme, and all spacing is in fours.

use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontInsert, VariationCoords};
use egui::{
    Color32, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextFormat, TextStyle, vec2,
};
use pillion_term::Rgb;

use crate::config::Theme;

pub const RADIUS: u8 = 6;
pub const BODY: f32 = 14.0;
pub const SMALL: f32 = 12.0;
pub const CODE: f32 = 13.0;

pub struct Look {
    dark: bool,
    /// The grid's own background.
    pub ground: Color32,
    pub surface: Color32,
    pub raised: Color32,
    pub hairline: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub selection: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub caution: Color32,
}

fn color(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

impl Look {
    pub fn new(Theme { accent, palette }: &Theme) -> Self {
        let tint = |share| color(palette.background.mix(palette.foreground, share));
        // A theme's own colours are moved towards black or white until they can be read.
        let (raised, extreme) = (
            palette.background.mix(palette.foreground, 0.075),
            Rgb([if palette.background.is_dark() { 255 } else { 0 }; 3]),
        );
        let legible = |wanted: Rgb| {
            let mut steps = (0..=20).map(|step| wanted.mix(extreme, step as f32 / 20.0));
            color(steps.find(|text| text.contrast(raised) >= 4.5).unwrap_or(extreme))
        };
        Self {
            dark: palette.background.is_dark(),
            ground: tint(0.0),
            surface: tint(0.03),
            raised: color(raised),
            hairline: tint(0.14),
            text: legible(palette.foreground),
            muted: legible(palette.background.mix(palette.foreground, 0.69)),
            accent: legible(*accent),
            selection: color(palette.selection),
            good: legible(palette.ansi[2]),
            bad: legible(palette.ansi[1]),
            caution: legible(palette.ansi[3]),
        }
    }

    pub fn line(&self) -> Stroke {
        Stroke::new(1.0, self.hairline)
    }

    pub fn shadow(&self) -> egui::Shadow {
        egui::Shadow {
            offset: [0, 4],
            blur: 16,
            spread: 0,
            color: Color32::from_black_alpha(if self.dark { 96 } else { 32 }),
        }
    }

    pub fn field_border(&self, has_keyboard: bool) -> Color32 {
        if has_keyboard { self.accent.lerp_to_gamma(self.ground, 0.35) } else { self.hairline }
    }

    pub fn install(&self, context: &egui::Context) {
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.set_theme(if self.dark { egui::Theme::Dark } else { egui::Theme::Light });
        context.global_style_mut(|style| {
            style.text_styles.insert(TextStyle::Body, FontId::proportional(BODY));
            style.text_styles.insert(TextStyle::Monospace, FontId::monospace(CODE));
            style.spacing.item_spacing = vec2(8.0, 8.0);
            style.spacing.interact_size.y = 16.0;
            style.spacing.scroll.fade.strength = 0.0;
            style.animation_time = 0.0;
            style.scroll_animation = egui::style::ScrollAnimation::none();
            let visuals = &mut style.visuals;
            visuals.override_text_color = Some(self.text);
            visuals.weak_text_color = Some(self.muted);
            visuals.selection.bg_fill = self.selection;
            visuals.selection.stroke.color = self.text;
            visuals.text_cursor.stroke = Stroke::new(2.0, self.accent);
            // A blink would wake an idle window.
            visuals.text_cursor.blink = false;
        });
    }
}

pub fn install_fonts(context: &egui::Context) {
    context.set_fonts(fonts());
    context.add_font_provider(Arc::new(|request: &FallbackRequest| {
        let (name, data) = pillion_renderer::system_font_for(request.cluster)?;
        Some(FontInsert { name, data, families: Vec::new() })
    }));
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let files = [
        ("prose", damascene_fonts_inter::INTER_VARIABLE),
        ("code", pillion_renderer::MONO),
        ("symbols", pillion_renderer::SYMBOLS[0]),
    ];
    fonts
        .font_data
        .extend(files.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    fonts
        .families
        .insert(FontFamily::Proportional, ["prose", "code", "symbols"].map(String::from).into());
    fonts
        .families
        .insert(FontFamily::Monospace, ["code", "symbols", "prose"].map(String::from).into());
    fonts
}

pub fn prose(size: f32, color: Color32) -> TextFormat {
    let line_height = Some((size * 1.45).round());
    TextFormat {
        font_id: FontId::proportional(size),
        color,
        line_height,
        valign: egui::Align::Center,
        ..Default::default()
    }
}

pub fn code(size: f32, color: Color32) -> TextFormat {
    TextFormat { font_id: FontId::monospace(size), ..prose(size, color) }
}

pub fn strong(format: TextFormat) -> TextFormat {
    TextFormat { coords: VariationCoords::new([(b"wght", 620.0)]), ..format }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_legible_on_every_surface_of_every_theme() {
        let rgb = |color: Color32| Rgb([color.r(), color.g(), color.b()]);
        let folder = std::path::Path::new("/absent");
        for name in Theme::names(folder) {
            let look = Look::new(&Theme::load(&name, folder).unwrap());
            for text in [look.text, look.muted, look.accent, look.good, look.bad, look.caution] {
                for surface in [look.ground, look.surface, look.raised] {
                    assert!(
                        rgb(text).contrast(rgb(surface)) >= 4.5,
                        "{name}: {text:?} on {surface:?}"
                    );
                }
            }
        }
    }
}
