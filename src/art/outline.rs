//! The edge of a card, in the units in which it is drawn.

use kurbo::{Rect, Size};

use super::{CardSize, Shape};

#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub size: Size,
    pub shape: Shape,
    radius: f64,
}

impl Outline {
    /// The shorter side is as long as that of the plain shape, whatever it measures in print.
    pub fn new(shape: Shape, size: Option<CardSize>) -> Self {
        /// What print shops cut.
        const CORNER_MM: f64 = 3.5;
        let [width, height] = size.map_or(shape.size(), CardSize::millimetres).map(f64::from);
        let shape = if width > height { Shape::Landscape } else { shape };
        let scale = f64::from(shape.size()[0].min(shape.size()[1])) / width.min(height);
        let radius = match size {
            _ if shape == Shape::Round => 50.0,
            Some(_) => (CORNER_MM * scale).min(9.0),
            None => 9.0,
        };
        Self { size: Size::new(width, height) * scale, shape, radius }
    }

    /// The area and corner radius of the outline, moved inwards by `margin`.
    pub fn inset(self, margin: f64) -> (Rect, f64) {
        (self.size.to_rect().inset(-margin), (self.radius - margin).max(2.0))
    }

    /// A hundredth of the shorter side.
    pub fn unit(self) -> f64 {
        self.size.min_side() / 100.0
    }

    /// The rectangle in which text is safe from the cut.
    pub fn safe_area(self) -> Rect {
        self.inset(self.unit() * if self.shape == Shape::Round { 18.0 } else { 7.0 }).0
    }
}
