//! Finds a font for each character. Our own has no Thai, Chinese, Japanese or Korean, so for those
//! the system's fonts are searched.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontArc, FontRef, FontVec};
use fontdb::{Database, FaceInfo, Style, Weight};

static OWN: LazyLock<FontArc> = LazyLock::new(|| {
    FontArc::try_from_slice(dejavu::sans::regular()).expect("the built-in font is sound")
});
static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| SystemFonts::new().into());

/// A font that has `character`, or else our own, which draws a box for it.
pub fn with(character: char) -> FontArc {
    if has(&*OWN, character) {
        return OWN.clone();
    }
    let mut system = SYSTEM.lock().unwrap_or_else(PoisonError::into_inner);
    system.find(character).unwrap_or_else(|| OWN.clone())
}

fn has(font: &impl Font, character: char) -> bool {
    font.glyph_id(character).0 != 0
}

struct SystemFonts {
    database: Database,
    loaded: Vec<FontArc>,
    /// The characters that no font has, which are not sought twice.
    missing: HashSet<char>,
}

impl SystemFonts {
    fn new() -> SystemFonts {
        let mut database = Database::new();
        database.load_system_fonts();
        SystemFonts { database, loaded: Vec::new(), missing: HashSet::new() }
    }

    fn find(&mut self, character: char) -> Option<FontArc> {
        if let Some(font) = self.loaded.iter().find(|font| has(*font, character)) {
            return Some(font.clone());
        }
        if self.missing.contains(&character) {
            return None;
        }
        let font = self.load(character);
        self.loaded.extend(font.clone());
        self.missing.extend(font.is_none().then_some(character));
        font
    }

    /// The plainest font that has `character`.
    fn load(&self, character: char) -> Option<FontArc> {
        let mut faces: Vec<&FaceInfo> = self.database.faces().collect();
        tiny_sort::stable::sort_by_key(&mut faces, |face| {
            (face.style != Style::Normal, face.weight != Weight::NORMAL, &face.post_script_name)
        });
        let load_if_it_fits = |bytes: &[u8], index: u32| {
            FontRef::try_from_slice_and_index(bytes, index)
                .ok()
                .filter(|font| has(font, character))?;
            Some(FontArc::new(FontVec::try_from_vec_and_index(bytes.to_vec(), index).ok()?))
        };
        faces.iter().find_map(|face| self.database.with_face_data(face.id, load_if_it_fits)?)
    }
}
