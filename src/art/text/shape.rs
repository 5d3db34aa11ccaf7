//! Has parley shape a paragraph once, and then break it into lines of any width.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{LazyLock, Mutex, PoisonError};

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use parley::fontique::FontInfoOverride;
use parley::{
    FontContext, FontFamily, FontFamilyName, FontStyle, FontWeight, InlineBox, InlineBoxKind,
    Layout, LayoutContext, PositionedLayoutItem, TextStyle, VerticalAlign, WordBreak,
};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::font::{Font, Typeface};
use super::installed::{HanLanguage, InstalledFace};
use super::line::{EM, Glyphs, LinePart, SIGN_ADVANCE, Sign, TextLine};
use super::{Emphasis, Paragraph, TextSpan};
use crate::art::Icon;
use crate::art::emoji::Emoji;

/// Stands in the text for an emoji or an icon.
const OBJECT: char = '\u{fffc}';
const NO_BREAK: char = '\u{2060}';
const SOFT_HYPHEN: char = '\u{ad}';
const AS_TEXT: char = '\u{fe0e}';

/// A paragraph as glyphs. Its lengths are at size 1.
pub(super) struct ShapedParagraph {
    text: String,
    signs: Vec<Sign>,
    /// The brush says whether the designer has marked the letters as bold.
    layout: Layout<bool>,
    /// What ends a line that breaks at a soft hyphen.
    hyphen: Option<TextLine>,
    /// The width of its longest word.
    pub narrowest: f64,
    /// Its width on one line.
    pub widest: f64,
}

impl ShapedParagraph {
    pub fn new(paragraph: &Paragraph, typeface: Typeface<'_>) -> Self {
        let mut input = ShaperInput::default();
        for span in &paragraph.0 {
            match span {
                TextSpan::Letters(text, emphasis) => input.push(text, *emphasis, Some(typeface)),
                TextSpan::Icon(Icon::Text(text)) => input.push(text, Emphasis::default(), None),
                TextSpan::Icon(icon) => input.push_sign(Sign::Icon(icon.clone())),
            }
        }
        static SHAPER: LazyLock<Mutex<Shaper>> = LazyLock::new(Mutex::default);
        let layout = SHAPER.lock().unwrap_or_else(PoisonError::into_inner).shape(&input, typeface);
        let hyphen = input.text.contains(SOFT_HYPHEN);
        let hyphen = hyphen.then(|| TextLine::new(&Paragraph::plain("-"), typeface));
        let (widths, spare) =
            (layout.calculate_content_widths(), hyphen.as_ref().map_or(0.0, |it| it.width));
        Self {
            text: input.text,
            signs: input.signs.into_iter().map(|(_, sign)| sign).collect(),
            layout,
            hyphen,
            narrowest: f64::from(widths.min) / EM + spare,
            widest: f64::from(widths.max) / EM,
        }
    }

    pub fn is_right_to_left(&self) -> bool {
        self.layout.is_rtl()
    }

    /// Breaks it at a width, and gives the number of lines.
    pub fn wrap(&mut self, width: f64) -> usize {
        if self.text.is_empty() {
            return 0;
        }
        let spare = self.hyphen.as_ref().map_or(0.0, |it| it.width);
        let width = (width < self.widest).then_some(((width - spare) * EM) as f32);
        self.layout.break_all_lines(width);
        self.layout.len()
    }

    /// Its lines, as it was last [wrapped](Self::wrap).
    pub fn lines(&self) -> impl Iterator<Item = TextLine> {
        self.layout.lines().map(|line| {
            let words = &self.text[line.text_range()];
            let metrics = line.metrics();
            let mut set = TextLine {
                words: visible(words).trim().to_owned(),
                width: f64::from(metrics.advance - metrics.hanging_advance) / EM,
                parts: self.parts(&line),
                missing: self.missing(&line),
            };
            let is_split = words.ends_with(SOFT_HYPHEN) && line.text_range().end < self.text.len();
            if let Some(hyphen) = self.hyphen.as_ref().filter(|_| is_split) {
                set.append(hyphen.clone());
            }
            set
        })
    }

    fn parts(&self, line: &parley::Line<'_, bool>) -> Vec<(f64, LinePart)> {
        let (mut parts, mut last_run, metrics) = (Vec::new(), None, line.metrics());
        // The space that ends a line from the right hangs over its left end.
        let hanging = if self.is_right_to_left() { metrics.hanging_advance } else { 0.0 };
        let distance = |x: f32| f64::from(x - metrics.offset - hanging) / EM;
        for item in line.items() {
            match item {
                PositionedLayoutItem::InlineBox(it) => {
                    let sign = self.signs[it.id as usize].clone();
                    parts.push((distance(it.x), LinePart::Sign(sign)));
                }
                PositionedLayoutItem::GlyphRun(it) => {
                    let run = it.run();
                    // A run of one font comes in several items if its emphasis changes.
                    if last_run.replace(run.index()) != Some(run.index()) {
                        let glyphs = Glyphs::new(&it, visible(&self.text[run.text_range()]));
                        parts.push((distance(it.offset()), LinePart::Glyphs(glyphs)));
                    }
                    if let Some((_, LinePart::Glyphs(glyphs))) = parts.last_mut() {
                        glyphs.extend(&it);
                    }
                }
            }
        }
        parts
    }

    fn missing(&self, line: &parley::Line<'_, bool>) -> BTreeSet<String> {
        if self.text.is_ascii() {
            return BTreeSet::new();
        }
        let clusters = line.runs().flat_map(|run| run.clusters());
        let boxes = clusters.filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0));
        boxes.map(|it| visible(&self.text[it.text_range()])).filter(|it| !it.is_empty()).collect()
    }
}

fn is_invisible(letter: char) -> bool {
    !letter.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(letter)
}

fn visible(text: &str) -> String {
    text.replace(|letter| letter == OBJECT || is_invisible(letter), "")
}

/// The characters of a paragraph, with a stand-in for each emoji and icon.
#[derive(Default)]
struct ShaperInput {
    text: String,
    /// Where each emphasis starts.
    emphases: Vec<(usize, Emphasis)>,
    /// Each with the place of its stand-in.
    signs: Vec<(usize, Sign)>,
}

impl ShaperInput {
    /// A symbol such as ♠ or © is a letter among `words`, as Unicode says, if their fonts have it.
    /// As an icon it is an emoji. A variation selector after it overrules both.
    fn push(&mut self, text: &str, emphasis: Emphasis, words: Option<Typeface<'_>>) {
        self.emphases.push((self.text.len(), emphasis));
        for grapheme in text.graphemes(true) {
            let is_letter = || {
                (grapheme.contains(AS_TEXT) || words.is_some() && Emoji::is_usually_text(grapheme))
                    && grapheme.starts_with(|letter| words.unwrap_or_default().has(letter))
            };
            match Emoji::find(grapheme).filter(|_| !is_letter()) {
                Some(emoji) => self.push_sign(Sign::Emoji(emoji)),
                None => grapheme.chars().filter_map(printable).for_each(|it| self.push_letter(it)),
            }
        }
    }

    fn push_letter(&mut self, letter: char) {
        if letter == ' ' && (self.text.is_empty() || self.text.ends_with(' ')) {
            return;
        } else if self.text.ends_with(OBJECT) && holds_on_to_signs(letter) {
            self.text.push(NO_BREAK);
        }
        self.text.push(letter);
    }

    fn push_sign(&mut self, sign: Sign) {
        // An amount stays with what it counts, as in "gain 2 🪙".
        let is_counted =
            self.text.strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_numeric));
        if is_counted || self.text.ends_with(holds_on_to_signs) {
            self.text.push(NO_BREAK);
        }
        self.signs.push((self.text.len(), sign));
        self.text.push(OBJECT);
    }
}

/// Whether a line must not break between a character and an icon, as in "🌲+2" or "3🪙".
fn holds_on_to_signs(letter: char) -> bool {
    letter.is_ascii_graphic() || "−×".contains(letter) || letter.script() == Script::Latin
}

/// Turns tabs and line breaks into spaces, and drops what XML or a font cannot show.
fn printable(letter: char) -> Option<char> {
    match letter {
        '\t' | '\n' | '\u{2028}' | '\u{2029}' => Some(' '),
        AS_TEXT | '\u{fe0f}' | OBJECT | '\u{fffe}' | '\u{ffff}' => None,
        _ => (!letter.is_control()).then_some(letter),
    }
}

/// Parley's caches, and the fonts that it has been given.
#[derive(Default)]
struct Shaper {
    fonts: FontContext,
    layouts: LayoutContext<bool>,
    /// The names of font families, and the paths of files.
    known: HashSet<String>,
}

impl Shaper {
    fn shape(&mut self, input: &ShaperInput, typeface: Typeface<'_>) -> Layout<bool> {
        let ShaperInput { text, emphases, signs } = input;
        if text.is_empty() {
            return Layout::new();
        }
        let language = HanLanguage::of(text.chars()).or(typeface.language);
        let typeface = Typeface { language, ..typeface };
        let installed = self.installed_families(text, typeface);
        let starts = [(0, Emphasis::default())].into_iter().chain(emphases.iter().copied());
        let ends = emphases.iter().map(|(start, _)| *start).chain([text.len()]);
        let runs = starts.zip(ends).map(|((start, emphasis), end)| (start..end, emphasis));
        let runs = Vec::from_iter(runs.filter(|(range, _)| !range.is_empty()));
        let mut styles = Vec::new();
        for &(_, emphasis) in &runs {
            if styles.iter().all(|(known, _)| *known != emphasis) {
                styles.push((emphasis, self.style(emphasis, typeface, &installed)));
            }
        }
        let mut builder = self.layouts.style_run_builder(&mut self.fonts, text, 1.0, false);
        let styles = styles.into_iter().map(|(it, style)| (it, builder.push_style(style)));
        let styles = HashMap::<_, _>::from_iter(styles);
        for (range, emphasis) in runs {
            builder.push_style_run(styles[&emphasis], range);
        }
        for (id, &(index, _)) in (0..).zip(signs) {
            builder.push_inline_box(InlineBox {
                id,
                kind: InlineBoxKind::InFlow,
                index,
                width: (SIGN_ADVANCE * EM) as f32,
                height: 0.0,
                baseline: None,
                vertical_align: VerticalAlign::BASELINE,
            });
        }
        builder.build(text)
    }

    fn style(
        &mut self,
        emphasis: Emphasis,
        typeface: Typeface<'_>,
        installed: &[InstalledFace],
    ) -> TextStyle<'static, 'static, bool> {
        let wanted = Emphasis { bold: emphasis.bold || typeface.is_heavy, ..emphasis };
        let is_korean = typeface.language == Some(HanLanguage::Korean);
        let fonts = typeface.fonts(wanted).map(|font| self.family_of(font).into());
        let names = fonts.chain(installed.iter().map(|face| face.family().into()));
        TextStyle {
            font_family: FontFamily::List(names.map(FontFamilyName::Named).collect()),
            font_size: EM as f32,
            font_weight: if wanted.bold { FontWeight::BOLD } else { FontWeight::NORMAL },
            font_style: if wanted.italic { FontStyle::Italic } else { FontStyle::Normal },
            brush: emphasis.bold,
            // Korean has spaces between its words, and reads best if it breaks only there.
            word_break: if is_korean { WordBreak::KeepAll } else { WordBreak::Normal },
            ..TextStyle::default()
        }
    }

    /// Each file is a family of its own, since two rulesets may give one name to different fonts.
    fn family_of(&mut self, font: &Font) -> String {
        let name = format!("file {:x}", font.id);
        if self.known.insert(name.clone()) {
            let named = FontInfoOverride { family_name: Some(&name), ..Default::default() };
            self.fonts.collection.register_fonts(font.data.clone(), Some(named));
        }
        name
    }

    /// The computer's fonts for the characters that no other has.
    fn installed_families(&mut self, text: &str, typeface: Typeface<'_>) -> Vec<InstalledFace> {
        let mut faces = Vec::<InstalledFace>::new();
        for letter in BTreeSet::from_iter(text.chars().filter(|it| !it.is_ascii())) {
            let is_covered = letter == OBJECT
                || is_invisible(letter)
                || faces.iter().any(|face| face.has(letter))
                || typeface.has(letter);
            if !is_covered {
                faces.extend(InstalledFace::having(letter, typeface.language));
            }
        }
        let files = faces.iter().flat_map(|face| face.files());
        let new = files.filter(|path| self.known.insert(path.display().to_string()));
        self.fonts.collection.load_fonts_from_paths(new);
        faces
    }
}
