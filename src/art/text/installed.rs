//! The fonts of the computer, which are listed only once a character or a drawing needs them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo, Source, Style, Weight};
use unicode_script::{Script, UnicodeScript};

use super::font::{FAMILY, Typeface, built_in_fonts, has_outline};

static INSTALLED: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&built_in_fonts());
    fonts.load_system_fonts();
    // The renderer falls back on serif, so this catches any family that is not installed.
    fonts.set_serif_family(FAMILY);
    fonts.set_sans_serif_family(FAMILY);
    Arc::new(fonts)
});

/// The built-in fonts and the computer's, for the text of a designer's drawing.
pub(in crate::art) fn installed_fonts() -> Arc<Database> {
    Arc::clone(&INSTALLED)
}

/// Whether any font on this computer has a character.
pub(in crate::art) fn can_show(letter: char) -> bool {
    Typeface::default().has(letter) || InstalledFace::having(letter, None).is_some()
}

/// A language that draws some Chinese characters in its own way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::art) enum HanLanguage {
    Japanese,
    Korean,
}

impl HanLanguage {
    /// The language that the other letters of a text give away.
    pub fn of(letters: impl Iterator<Item = char>) -> Option<Self> {
        letters.filter(|letter| !letter.is_ascii()).find_map(|letter| match letter.script() {
            Script::Hiragana | Script::Katakana => Some(Self::Japanese),
            Script::Hangul => Some(Self::Korean),
            _ => None,
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct InstalledFace(&'static FaceInfo);

impl InstalledFace {
    /// The plainest face that has a character. It is the same whatever was asked before.
    pub fn having(letter: char, language: Option<HanLanguage>) -> Option<Self> {
        type Found = HashMap<(char, Option<HanLanguage>), Option<InstalledFace>>;
        static FOUND: LazyLock<Mutex<Found>> = LazyLock::new(Mutex::default);
        let search = || {
            // A Mac's last resort has a labelled box for every character.
            let faces = INSTALLED.faces().filter(|it| !it.post_script_name.contains("LastResort"));
            let mut faces = Vec::from_iter(faces);
            faces.sort_by_cached_key(|&face| (oddness(face, language), &face.post_script_name));
            faces.into_iter().map(Self).find(|face| face.has(letter))
        };
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        *found.entry((letter, language)).or_insert_with(search)
    }

    pub fn has(self, letter: char) -> bool {
        let has_it = |data: &[u8], index| has_outline(data, index, letter);
        INSTALLED.with_face_data(self.0.id, has_it).unwrap_or(false)
    }

    pub fn family(self) -> &'static str {
        self.0.families.first().map_or("", |(name, _)| name)
    }

    /// The files of all the weights and slants of its family.
    pub fn files(self) -> impl Iterator<Item = &'static PathBuf> {
        let kin = INSTALLED.faces().filter(move |&face| Self(face).family() == self.family());
        kin.filter_map(|face| match &face.source {
            Source::File(path) | Source::SharedFile(path, _) => Some(path),
            Source::Binary(_) => None,
        })
    }
}

/// How unlike the default typeface a face is, and how foreign to a language.
fn oddness(face: &FaceInfo, language: Option<HanLanguage>) -> (bool, bool, bool, u16) {
    const PLAIN: &str = "Sans Gothic YaHei PingFang Nirmala Leelawadee Segoe Thonburi Kohinoor";
    let native = match language {
        Some(HanLanguage::Japanese) => "CJKjp JP YuGothic Meiryo Hiragino",
        Some(HanLanguage::Korean) => "CJKkr KR Malgun AppleSD",
        None => "CJKsc YaHei PingFangSC",
    };
    let is_among = |words: &str| words.split(' ').any(|word| face.post_script_name.contains(word));
    let is_plain = is_among(PLAIN) && !face.post_script_name.contains("Mono");
    let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
    (face.style != Style::Normal, !is_plain, !is_among(native), weight)
}
