//! Emoji, drawn from the embedded Twemoji set.

use icu_properties::CodePointSetData;
use icu_properties::props::EmojiPresentation;
use kurbo::{Point, Vec2};
use twemoji_assets::svg::SvgTwemojiAsset;

use super::svg::{Svg, put};

/// The credit that the licence of the pictures asks for wherever they are passed on.
pub(crate) const EMOJI_CREDIT: &str = "Emoji: Twemoji, CC BY 4.0";
/// The side of the box in which every Twemoji is drawn.
const SIDE: f64 = 36.0;
const AS_EMOJI: char = '\u{fe0f}';
const AS_TEXT: char = '\u{fe0e}';
const JOINER: &str = "\u{200d}";

/// An emoji for which there is a picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Emoji(&'static SvgTwemojiAsset);

impl Emoji {
    /// Looks up one grapheme, whichever variation selectors it was typed with.
    pub fn find(grapheme: &str) -> Option<Self> {
        if grapheme.is_ascii() {
            return None;
        }
        let bare = grapheme.replace([AS_EMOJI, AS_TEXT], "");
        let parts: Vec<&str> = bare.split(JOINER).collect();
        // The set spells some parts of a joined sequence with a selector. None has over four.
        let spellings = 1_u32 << parts.len().min(4);
        let spell = |selectors: u32| {
            let mut parts: Vec<String> = parts.iter().map(|&part| part.to_owned()).collect();
            for (index, part) in parts.iter_mut().take(4).enumerate() {
                part.extend((selectors >> index & 1 == 1).then_some(AS_EMOJI));
            }
            parts.join(JOINER)
        };
        (0..spellings)
            .find_map(|selectors| SvgTwemojiAsset::from_emoji(&spell(selectors)))
            .map(Self)
    }

    /// Whether a grapheme is a lone character that Unicode shows as text unless it is told not to.
    pub fn is_usually_text(grapheme: &str) -> bool {
        let is_emoji = |letter| CodePointSetData::new::<EmojiPresentation>().contains(letter);
        grapheme.chars().count() == 1 && !grapheme.starts_with(is_emoji)
    }

    /// Draws the emoji in a square of side `size`.
    pub fn draw(self, svg: &mut Svg, centre: Point, size: f64) {
        let document: &str = self.0;
        let stamp = svg.stamp(("emoji", document), |svg, id| {
            let content = document.split_once('>').map_or("", |(_, content)| content);
            // A few pictures have ids of their own, which must not meet those of another.
            let content = content
                .trim_end()
                .trim_end_matches("</svg>")
                .replace(" id=\"", &format!(" id=\"{id}-"))
                .replace("url(#", &format!("url(#{id}-"));
            put!(svg, "{content}");
        });
        svg.place(stamp, centre - Vec2::new(size, size) / 2.0, size / SIDE);
    }
}
