//! The built-in fonts and a ruleset's own.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use parley::fontique::Blob;
use resvg::usvg::fontdb::{Database, Source};
use skrifa::attribute::Style;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::{Emphasis, HanLanguage};

/// The name of the default typeface.
pub(super) const FAMILY: &str = "Inter Variable";

/// The default typeface, upright and italic, and then one that has more scripts and symbols.
pub(super) static BUILT_IN: LazyLock<[Vec<Font>; 2]> = LazyLock::new(|| {
    use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};
    use dejavu::sans::{bold, regular};
    let mut ids = 0..;
    [[INTER_VARIABLE, INTER_VARIABLE_ITALIC], [regular(), bold()]].map(|files| {
        let load = |(data, id)| Font::with_id(Arc::new(data), id);
        files.into_iter().zip(&mut ids).filter_map(load).collect()
    })
});

/// The built-in fonts, for the `<text>` elements of our own documents.
pub(in crate::art) fn built_in_fonts() -> Arc<Database> {
    static DATABASE: LazyLock<Arc<Database>> = LazyLock::new(|| {
        let mut fonts = Database::new();
        BUILT_IN.iter().flatten().for_each(|font| font.add_to(&mut fonts));
        Arc::new(fonts)
    });
    Arc::clone(&DATABASE)
}

type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A font file.
#[derive(Clone)]
pub(crate) struct Font {
    /// Derived from its contents, so that fonts are quick to compare.
    pub(super) id: u64,
    pub(super) data: Blob<u8>,
    /// Nothing for a variable font, which has every weight.
    is_bold: Option<bool>,
    is_italic: bool,
}

impl Font {
    /// A TrueType or OpenType file, if that is what these bytes are.
    pub fn new(data: Arc<[u8]>) -> Option<Self> {
        let mut hasher = DefaultHasher::new();
        data.hash(&mut hasher);
        Self::with_id(Arc::new(data), hasher.finish())
    }

    fn with_id(data: FontBytes, id: u64) -> Option<Self> {
        const SEMIBOLD: f32 = 600.0;
        let face = FontRef::from_index((*data).as_ref(), 0).ok()?;
        face.outline_glyphs().format()?;
        let attributes = face.attributes();
        let is_fixed = face.axes().get_by_tag(Tag::new(b"wght")).is_none();
        let is_bold = is_fixed.then(|| attributes.weight.value() >= SEMIBOLD);
        let is_italic = attributes.style != Style::Normal;
        Some(Self { id, data: Blob::new(data), is_bold, is_italic })
    }

    /// Lets the text of a drawing name this font.
    pub(in crate::art) fn add_to(&self, fonts: &mut Database) {
        fonts.load_font_source(Source::Binary(self.data.clone().into_raw_parts().0));
    }

    /// How badly it suits an emphasis. An upright or thin face can be slanted or thickened, but
    /// not the other way round.
    fn misfit(&self, wanted: Emphasis) -> u8 {
        let misfit = |has: bool, wants: bool| u8::from(has != wants) + 2 * u8::from(has && !wants);
        misfit(self.is_bold.unwrap_or(wanted.bold), wanted.bold)
            + misfit(self.is_italic, wanted.italic)
    }
}

/// Whether a face of a font file can draw a character as an outline.
pub(super) fn has_outline(data: &[u8], index: u32, letter: char) -> bool {
    FontRef::from_index(data, index).is_ok_and(|face| {
        face.charmap().map(letter).is_some() && face.outline_glyphs().format().is_some()
    })
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Font {}

impl Hash for Font {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:x})", self.id)
    }
}

// The bytes of a font never change, so no panic can leave them half written.
impl std::panic::UnwindSafe for Font {}
impl std::panic::RefUnwindSafe for Font {}

/// How the characters of a text are to look.
#[derive(Clone, Copy, Default, Hash)]
pub(in crate::art) struct Typeface<'a> {
    /// The ruleset's own fonts, in order.
    pub own: &'a [Font],
    /// Whether bold faces are preferred throughout. No other face is thickened for that.
    pub is_heavy: bool,
    /// The language of the words around the text, for one that does not show its own.
    pub language: Option<HanLanguage>,
}

impl<'a> Typeface<'a> {
    /// The fonts to try before the computer's: the ruleset's, and then the built-in ones.
    pub(super) fn fonts(self, wanted: Emphasis) -> impl Iterator<Item = &'a Font> {
        [self.own, &BUILT_IN[0], &BUILT_IN[1]].into_iter().flat_map(move |fonts| {
            let mut fonts = Vec::from_iter(fonts);
            fonts.sort_by_key(|font| font.misfit(wanted));
            fonts
        })
    }

    /// Whether one of those has a character.
    pub(super) fn has(self, letter: char) -> bool {
        let mut fonts = BUILT_IN.iter().flatten().chain(self.own);
        letter.is_ascii() || fonts.any(|font| has_outline(font.data.data(), 0, letter))
    }
}
