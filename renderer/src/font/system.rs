//! The fonts installed on this machine. Listing them can take seconds, so it is done once, and
//! only when a font is missed.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use glyphon::cosmic_text::skrifa::raw::TableProvider;
use glyphon::cosmic_text::skrifa::{FontRef, MetadataProvider};
use glyphon::cosmic_text::{Fallback, PlatformFallback};
use glyphon::fontdb::{Database, FaceInfo, Source, Stretch, Style};
use unicode_script::UnicodeScript;

type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

const REMEMBERED_FILES: &str = "font-files-v1.txt";

fn installed() -> MutexGuard<'static, Database> {
    static FONTS: LazyLock<Mutex<Database>> = LazyLock::new(|| {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        Mutex::new(fonts)
    });
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The family's name as the face spells it, if the face belongs to it.
pub(super) fn name_in<'a>(face: &'a FaceInfo, family: &str) -> Option<&'a str> {
    face.families
        .iter()
        .map(|(name, _)| name.as_str())
        .find(|name| name.eq_ignore_ascii_case(family))
}

/// Adds a family's faces. Its files are noted in `cache`, so the next start need not search.
pub(super) fn load_family(fonts: &mut Database, family: &str, cache: Option<&Path>) {
    let note = cache.map(|folder| folder.join(REMEMBERED_FILES));
    let remembered = note.as_ref().and_then(|note| fs::read_to_string(note).ok());
    let mut lines = remembered.as_deref().unwrap_or_default().lines();
    if lines.next() == Some(family)
        && lines.all(|path| fonts.load_font_file(path).is_ok())
        && fonts.faces().any(|face| name_in(face, family).is_some())
    {
        return;
    }
    let mut files: Vec<PathBuf> = Vec::new();
    for face in installed().faces().filter(|face| name_in(face, family).is_some()) {
        fonts.push_face_info(face.clone());
        if let Source::File(path) | Source::SharedFile(path, _) = &face.source
            && !files.contains(path)
        {
            files.push(path.clone());
        }
    }
    if let (Some(folder), Some(note)) = (cache, note) {
        let paths: String = files.iter().map(|path| format!("\n{}", path.display())).collect();
        // Without the note, the next start only searches again.
        let _ =
            fs::create_dir_all(folder).and_then(|()| fs::write(note, format!("{family}{paths}")));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Glyphs {
    Outlines,
    Color,
    /// COLRv1, which the grid's rasteriser draws as blanks.
    Unsupported,
}

fn glyphs(font: &FontRef) -> Glyphs {
    match font.colr() {
        _ if font.cbdt().is_ok() || font.sbix().is_ok() => Glyphs::Color,
        Ok(table) if table.num_base_glyph_records() > 0 => Glyphs::Color,
        Ok(_) => Glyphs::Unsupported,
        Err(_) => Glyphs::Outlines,
    }
}

/// The best installed face for a character, and whether it is in colour.
pub(super) fn face_for(character: char, emoji: bool) -> Option<(FaceInfo, bool)> {
    let locale = sys_locale::get_locale().unwrap_or_default();
    let usual = [
        PlatformFallback.script_fallback(character.script(), &locale),
        PlatformFallback.common_fallback(),
    ]
    .concat();
    let mut fonts = installed();
    let mut faces: Vec<&FaceInfo> = fonts.faces().collect();
    faces.sort_by_cached_key(|face| {
        let is_emoji = face.post_script_name.contains("Emoji");
        let rank = usual.iter().position(|family| name_in(face, family).is_some());
        let unusual = face.style != Style::Normal || face.stretch != Stretch::Normal;
        (is_emoji != emoji, rank.unwrap_or(usize::MAX), unusual, face.weight.0.abs_diff(400))
    });
    for id in faces.into_iter().map(|face| face.id).collect::<Vec<_>>() {
        // SAFETY: the file is mapped, which is sound unless it is rewritten in place. Font
        // installers replace files instead, and cosmic-text maps fonts on the same terms.
        let Some((bytes, index)) = (unsafe { fonts.make_shared_face_data(id) }) else { continue };
        let Ok(font) = FontRef::from_index((*bytes).as_ref(), index) else { continue };
        if font.charmap().map(character).is_some() && glyphs(&font) != Glyphs::Unsupported {
            return Some((fonts.face(id)?.clone(), glyphs(&font) == Glyphs::Color));
        }
    }
    None
}

/// The name and data of an installed font that has the first character of a cluster.
pub fn system_font_for(cluster: &str) -> Option<(String, egui::FontData)> {
    let (face, _) = face_for(cluster.chars().next()?, super::is_emoji(cluster))?;
    let bytes: FontBytes = match face.source {
        Source::SharedFile(_, bytes) | Source::Binary(bytes) => bytes,
        Source::File(_) => return None,
    };
    Some((face.post_script_name, egui::FontData::from_blob(bytes, face.index)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A font of nothing but the head of a COLR table.
    fn color_font(version: u8, layered_glyphs: u8) -> Vec<u8> {
        let directory = b"\0\x01\0\0\0\x01\0\0\0\0\0\0COLR\0\0\0\0\0\0\0\x1c\0\0\0\x22";
        [&directory[..], &[0, version, 0, layered_glyphs], &[0; 30]].concat()
    }

    #[test]
    fn a_font_of_only_colr_v1_glyphs_is_passed_over() {
        let kind = |bytes: &[u8]| glyphs(&FontRef::new(bytes).unwrap());
        assert!(kind(&color_font(1, 0)) == Glyphs::Unsupported);
        assert!(kind(&color_font(0, 9)) == Glyphs::Color);
        assert!(kind(crate::font::MONO) == Glyphs::Outlines);
    }
}
