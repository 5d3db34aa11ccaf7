//! The embedded typeface and its measurements.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resvg::usvg::{self, fontdb};

use super::svg::{Escaped, Svg, put};

/// The name of the typeface.
pub(super) const FAMILY: &str = "DejaVu Sans";

static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for data in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(data)));
    }
    // The renderer falls back on serif, so this catches any family that an image names.
    fonts.set_serif_family(FAMILY);
    Arc::new(fonts)
});

/// The only fonts that are ever used, so that a drawing is the same on every machine.
pub(super) fn database() -> Arc<fontdb::Database> {
    Arc::clone(&FONTS)
}

/// The attributes that select the typeface. Verdana, for browsers without it, is as wide.
pub(super) fn attributes(bold: bool) -> String {
    let weight = if bold { "bold" } else { "normal" };
    format!(
        r#"font-family="{FAMILY},Verdana,sans-serif" font-weight="{weight}" xml:space="preserve""#
    )
}

/// The width of plain text at size 1. Kerning, which is ignored, only makes it narrower.
pub(super) fn width(text: &str, bold: bool) -> f64 {
    static ADVANCES: LazyLock<Mutex<HashMap<(char, bool), f64>>> = LazyLock::new(Mutex::default);
    let mut advances = ADVANCES.lock().unwrap_or_else(PoisonError::into_inner);
    text.chars()
        .map(|letter| *advances.entry((letter, bold)).or_insert_with(|| advance(letter, bold)))
        .sum()
}

/// Measures a letter between two bars, because a space alone has no extent.
fn advance(letter: char, bold: bool) -> f64 {
    (typeset_width(&format!("|{letter}|"), bold) - typeset_width("||", bold)).max(0.0)
}

fn typeset_width(text: &str, bold: bool) -> f64 {
    const SIZE: f64 = 100.0;
    let mut svg = Svg::default();
    put!(svg, r#"<text font-size="{SIZE}" {}>{}</text>"#, attributes(bold), Escaped(text));
    let options = usvg::Options { fontdb: database(), ..usvg::Options::default() };
    usvg::Tree::from_str(&svg.finish([1.0, 1.0]), &options)
        .map_or(0.0, |tree| f64::from(tree.root().bounding_box().width()) / SIZE)
}
