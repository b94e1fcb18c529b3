//! The grid's fonts: the chosen family, the fallbacks, and a cache of shaped text.

mod fallback;
mod metrics;
mod shape;
mod system;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use damascene_fonts_jetbrains_mono::{
    JETBRAINS_MONO_VARIABLE as MONO, JETBRAINS_MONO_VARIABLE_ITALIC as MONO_ITALIC,
};
use egui::epaint::text::has_emoji_presentation as is_emoji;
use foldhash::HashMap;
use glyphon::fontdb::{Database, ID, Query, Source};
use glyphon::{Family, FontSystem, Style, SwashCache, Weight};
pub use metrics::CellMetrics;
use pillion_term::{Bounded, FontStyle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use shape::{Piece, Shaped};
pub use system::system_font_for;

use crate::platform;

/// The Nerd Font icons, and symbols that programs draw their interfaces with.
pub static SYMBOLS: [&[u8]; 2] =
    [iced_fonts::NERD_FONT_BYTES, damascene_fonts_symbols::NOTO_SANS_SYMBOLS2_REGULAR];

const BUILT_IN_FAMILY: &str = "JetBrains Mono";
/// The cache starts afresh beyond this. It holds several screens of distinct CJK characters.
const MAX_SHAPED: usize = 16_384;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FontSettings {
    /// JetBrains Mono is built in. Any installed family will do.
    pub family: String,
    /// In points.
    pub size: Bounded<400, 14_400>,
    /// The height of a row, as a multiple of the font's own.
    pub line_height: Bounded<80, 300>,
    /// Whether runs of punctuation may form ligatures.
    pub ligatures: bool,
}

impl Default for FontSettings {
    fn default() -> Self {
        Self {
            family: BUILT_IN_FAMILY.into(),
            size: Bounded::new(12.0),
            line_height: Bounded::new(1.0),
            ligatures: true,
        }
    }
}

pub struct Fonts {
    pub(crate) system: FontSystem,
    pub(crate) swash: SwashCache,
    pub(crate) shaped: Vec<Shaped>,
    shaped_index: HashMap<u64, usize>,
    fallbacks: fallback::Fallbacks,
    settings: FontSettings,
    family: String,
    pixels: f32,
    metrics: CellMetrics,
    /// Changes whenever the same text would be drawn differently.
    pub(crate) generation: u64,
    /// Counts the searches for a fallback that have ended.
    pub(crate) searches: u64,
}

impl Fonts {
    /// Loads one family. `wake` is called from another thread when a fallback font has come.
    pub fn load(
        settings: &FontSettings,
        cache: Option<&Path>,
        wake: Arc<dyn Fn() + Send + Sync>,
    ) -> Self {
        let mut db = Database::new();
        if !settings.family.eq_ignore_ascii_case(BUILT_IN_FAMILY) {
            system::load_family(&mut db, &settings.family, cache);
        }
        let found =
            db.faces().find_map(|face| system::name_in(face, &settings.family)).map(String::from);
        let family = found.unwrap_or_else(|| {
            for bytes in [MONO, MONO_ITALIC] {
                db.load_font_source(Source::Binary(Arc::new(bytes)));
            }
            BUILT_IN_FAMILY.into()
        });
        let mut system = FontSystem::new_with_locale_and_db(String::new(), db);
        let pixels = settings.size.get() * platform::PIXELS_PER_POINT;
        let Some(metrics) = measure(&mut system, &family, pixels, settings) else {
            // The family's file is damaged. The built-in one always loads.
            return Self::load(
                &FontSettings { family: BUILT_IN_FAMILY.into(), ..*settings },
                None,
                wake,
            );
        };
        Self {
            system,
            swash: SwashCache::new(),
            shaped: Vec::new(),
            shaped_index: HashMap::default(),
            fallbacks: fallback::Fallbacks::new(wake),
            settings: settings.clone(),
            family,
            pixels,
            metrics,
            generation: next_generation(),
            searches: 0,
        }
    }

    /// The family in use, which is the built-in one if the one asked for is not installed.
    pub fn family(&self) -> &str {
        &self.family
    }

    pub fn metrics(&self) -> CellMetrics {
        self.metrics
    }

    /// Draws at the size in the settings times `scale`: the display's factor and any zoom.
    pub fn set_scale(&mut self, scale: f32) {
        let pixels = self.settings.size.get() * platform::PIXELS_PER_POINT * scale;
        if pixels != self.pixels
            && let Some(metrics) = measure(&mut self.system, &self.family, pixels, &self.settings)
        {
            (self.pixels, self.metrics) = (pixels, metrics);
            self.generation = next_generation();
            self.forget_shaped();
        }
    }

    pub(crate) fn ligatures(&self) -> bool {
        self.settings.ligatures
    }

    /// Call before each frame. Indices into `shaped` hold until the next call.
    pub(crate) fn begin_frame(&mut self) {
        self.searches += u64::from(self.fallbacks.collect(&mut self.system));
        if self.shaped.len() > MAX_SHAPED {
            self.forget_shaped();
        }
    }

    fn forget_shaped(&mut self) {
        self.shaped.clear();
        self.shaped_index.clear();
    }

    fn main_face(&self, style: FontStyle) -> ID {
        face(&self.system, &self.family, style).expect("the family was measured")
    }
}

/// Unique in the process, so that other fonts never pass for the ones a row was drawn with.
fn next_generation() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

fn face(system: &FontSystem, family: &str, style: FontStyle) -> Option<ID> {
    system.db().query(&Query {
        families: &[Family::Name(family)],
        weight: if style.bold { Weight::BOLD } else { Weight::NORMAL },
        style: if style.italic { Style::Italic } else { Style::Normal },
        ..Query::default()
    })
}

fn measure(
    system: &mut FontSystem,
    family: &str,
    pixels: f32,
    settings: &FontSettings,
) -> Option<CellMetrics> {
    let font = system.get_font(face(system, family, FontStyle::default())?, Weight::NORMAL)?;
    Some(CellMetrics::measure(&font, pixels, settings.line_height.get()))
}
