//! The colours and the spacing.

use egui::{Color32, Context, CornerRadius, Frame, Margin, Stroke, Theme, vec2};
use tilewright::art::{Colour, seat_colour};

pub const BAR: Color32 = Color32::from_rgb(0x14, 0x1a, 0x1f);
pub const SIDE: Color32 = Color32::from_rgb(0x1b, 0x23, 0x2a);
pub const RAISED: Color32 = Color32::from_rgb(0x27, 0x32, 0x3b);
pub const CONTROL: Color32 = Color32::from_rgb(0x35, 0x43, 0x4e);
pub const FELT: Color32 = Color32::from_rgb(0x24, 0x4a, 0x45);
pub const FELT_EDGE: Color32 = Color32::from_rgb(0x16, 0x2f, 0x2e);
pub const TEXT: Color32 = Color32::from_rgb(0xf1, 0xec, 0xdf);
pub const FAINT: Color32 = Color32::from_rgb(0xa3, 0xb2, 0xb9);
pub const INK: Color32 = Color32::from_rgb(0x24, 0x1f, 0x1c);
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xd3, 0x5c);
pub const GREEN: Color32 = Color32::from_rgb(0x7b, 0xe0, 0x8f);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x93, 0x85);
pub const SKY: Color32 = Color32::from_rgb(0x7f, 0xdc, 0xff);

pub fn install(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.icon_width = 17.0;
        style.spacing.tooltip_width = 340.0;
        style.interaction.tooltip_delay = 0.15;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (SIDE, SIDE, BAR);
        visuals.window_stroke = Stroke::new(1.0, CONTROL);
        visuals.weak_text_color = Some(FAINT);
        visuals.selection.bg_fill = Color32::from_rgb(0x2f, 0x6f, 0x66);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        let lit = CONTROL.lerp_to_gamma(Color32::WHITE, 0.12);
        for (widget, fill) in [
            (&mut widgets.noninteractive, SIDE),
            (&mut widgets.inactive, CONTROL),
            (&mut widgets.open, lit),
            (&mut widgets.hovered, lit),
            (&mut widgets.active, lit),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(6);
        }
        widgets.noninteractive.bg_stroke.color = RAISED;
    });
}

pub fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn seat(seat: usize) -> Color32 {
    colour(seat_colour(seat))
}

/// Green for a gain and red for a loss. The number's sign says the same.
pub fn of_points(points: i64) -> Color32 {
    match points.signum() {
        1 => GREEN,
        -1 => RED,
        _ => FAINT,
    }
}

pub fn bar(fill: Color32) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(12, 7))
}

pub fn card(fill: Color32) -> Frame {
    Frame::new().fill(fill).corner_radius(10).inner_margin(12)
}
