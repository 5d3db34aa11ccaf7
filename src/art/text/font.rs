//! Fonts: the embedded ones, a ruleset's own, and the choice among them.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb;
use rustybuzz::ttf_parser::Face;

use super::{Style, system};

/// The name of the embedded typeface.
pub(super) const FAMILY: &str = "DejaVu Sans";

/// Regular, bold, italic, and both.
static EMBEDDED: LazyLock<Vec<(Font, Face<'static>)>> = LazyLock::new(|| {
    use dejavu::sans::{bold, bold_oblique, oblique, regular};
    let load = |(index, data): (u64, &'static [u8])| {
        let face = Face::parse(data, 0).ok()?;
        let style = Style { bold: index & 1 == 1, italic: index & 2 == 2 };
        Some((Font { id: index, data: Arc::new(data), index: 0, style }, face))
    };
    (0..).zip([regular(), bold(), oblique(), bold_oblique()]).filter_map(load).collect()
});

static DATABASE: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for (font, _) in &*EMBEDDED {
        fonts.load_font_source(fontdb::Source::Binary(font.data.clone()));
    }
    // The renderer falls back on serif, so this catches any family that an image names.
    fonts.set_serif_family(FAMILY);
    Arc::new(fonts)
});

/// The fonts for `<text>` elements. Text in any other is drawn as outlines, so that it needs no font.
pub(in crate::art) fn database() -> Arc<fontdb::Database> {
    Arc::clone(&DATABASE)
}

/// Whether the embedded typeface can show a character.
pub(in crate::art) fn is_built_in(letter: char) -> bool {
    EMBEDDED.first().is_some_and(|(font, _)| font.covers(letter.encode_utf8(&mut [0; 4])))
}

/// One face of a font file.
#[derive(Clone)]
pub(crate) struct Font {
    /// Derived from its contents, so that fonts are quick to compare.
    id: u64,
    data: Arc<dyn AsRef<[u8]> + Send + Sync>,
    index: u32,
    pub(super) style: Style,
}

impl Font {
    /// A face of a TrueType or OpenType file, if that is what these bytes are.
    pub fn new(data: Arc<[u8]>, index: u32) -> Option<Self> {
        const SEMIBOLD: u16 = 600;
        let face = Face::parse(&data, index).ok()?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
            return None;
        }
        let (bold, italic) =
            (face.weight().to_number() >= SEMIBOLD, face.is_italic() || face.is_oblique());
        let mut hasher = DefaultHasher::new();
        (&data, index).hash(&mut hasher);
        Some(Self {
            id: hasher.finish(),
            data: Arc::new(data),
            index,
            style: Style { bold, italic },
        })
    }

    pub(super) fn id(&self) -> u64 {
        self.id
    }

    /// The parsed face, if this is one of the embedded fonts.
    pub(super) fn embedded(&self) -> Option<&'static Face<'static>> {
        EMBEDDED.get(usize::try_from(self.id).ok()?).map(|(_, face)| face)
    }

    pub(super) fn face(&self) -> Option<Face<'_>> {
        self.embedded().cloned().or_else(|| Face::parse((*self.data).as_ref(), self.index).ok())
    }

    pub(super) fn covers(&self, grapheme: &str) -> bool {
        match self.embedded() {
            Some(face) => covers(face, grapheme),
            None => self.face().is_some_and(|face| covers(&face, grapheme)),
        }
    }
}

pub(super) fn covers(face: &Face<'_>, grapheme: &str) -> bool {
    grapheme.chars().all(|letter| is_invisible(letter) || face.glyph_index(letter).is_some())
}

/// Joiners, marks of direction and selectors, for which a font needs no glyph.
pub(super) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0100}'..='\u{e01ef}')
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

/// The fonts to try for a text.
#[derive(Clone, Copy, Default)]
pub(in crate::art) struct Typeface<'a> {
    /// The ruleset's own, in order.
    pub own: &'a [Font],
    /// Whether bold faces are preferred throughout. No other face is thickened for that.
    pub is_heavy: bool,
}

impl Typeface<'_> {
    /// The first font that has a grapheme: the ruleset's, the embedded one, or the system's.
    pub(super) fn font_for(self, grapheme: &str, style: Style) -> Option<Font> {
        let wanted = Style { bold: style.bold || self.is_heavy, ..style };
        let embedded = || best(EMBEDDED.iter().map(|(font, _)| font), grapheme, wanted);
        let found = best(self.own.iter(), grapheme, wanted).or_else(embedded);
        found.cloned().or_else(|| system::font_for(grapheme, wanted.bold))
    }
}

/// The font whose empty box stands for a character that no font has.
pub(super) fn last_resort() -> Option<Font> {
    EMBEDDED.first().map(|(font, _)| font.clone())
}

fn best<'a>(
    fonts: impl Iterator<Item = &'a Font>,
    grapheme: &str,
    wanted: Style,
) -> Option<&'a Font> {
    // An upright or thin face can be slanted or thickened, but not the other way round.
    let misfit = |has: bool, wants: bool| u8::from(has != wants) + 2 * u8::from(has && !wants);
    let distance = |font: &&Font| {
        misfit(font.style.bold, wanted.bold) + misfit(font.style.italic, wanted.italic)
    };
    let mut fonts: Vec<_> = fonts.collect();
    fonts.sort_by_key(distance);
    fonts.into_iter().find(|font| font.covers(grapheme))
}
