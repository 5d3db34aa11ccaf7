//! The window's typefaces, with the same emoji as the cards.

use std::sync::Arc;

use egui::epaint::text::{
    FontPriority, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph,
};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, TextStyle, vec2};
use tilewright::art::{Face, Icon};

use super::gallery::rasterise;

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn install(context: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, data, family) in [
        ("plain", dejavu::sans_condensed::regular(), FontFamily::Proportional),
        ("bold", dejavu::sans_condensed::bold(), bold(1.0).family),
        ("mono", dejavu::sans_mono::regular(), FontFamily::Monospace),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(data)));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    context.set_fonts(fonts);
    context.add_glyph_rasterizer(
        GlyphRasterizer::new("tilewright emoji", emoji).with_priority(FontPriority::Highest),
    );
    context.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Heading, bold(20.0)),
            (TextStyle::Body, plain(14.0)),
            (TextStyle::Button, plain(14.0)),
            (TextStyle::Small, plain(12.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
    });
}

/// Draws an emoji in any text as it looks on a card.
fn emoji(request: &GlyphRasterizerRequest<'_>) -> Option<RasterizedGlyph> {
    let is_pictorial = |letter| matches!(letter, '\u{1f000}'..='\u{1faff}' | '\u{fe0f}');
    // Others, such as ©, are emoji only with a selector after them.
    let is_emoji = emojis::get(request.cluster).is_some_and(|it| it.as_str() == request.cluster);
    if !is_emoji && !request.cluster.chars().any(is_pictorial) {
        return None;
    }
    let side = (request.font_size_px * 1.15).round();
    let image = rasterise(&Face::Icon(Icon::Text(request.cluster.to_owned())).into(), side as u32)?;
    let offset_px = vec2(0.0, (-0.82 * side).round());
    Some(RasterizedGlyph {
        bitmap: GlyphBitmap { image, offset_px, is_color: true },
        advance_px: side + 1.0,
    })
}
