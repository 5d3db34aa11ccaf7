//! Cells side by side: the ground of a grid, or a card that covers several.

use kurbo::{BezPath, Point, Rect, Vec2};

use super::image::{self, Fit};
use super::svg::Svg;
use super::text::TextLine;
use super::{CardArt, Colour, Icon};
use crate::geometry::{self, Tiling, moved};

/// One cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellArt {
    pub colour: Colour,
    pub icon: Icon,
    pub image: Option<std::sync::Arc<[u8]>>,
    /// Words under the icon.
    pub label: String,
    /// A small number at its top.
    pub corner: String,
    /// A band along each side, clockwise.
    pub borders: [Option<Colour>; 6],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellsArt {
    pub tiling: Tiling,
    pub cells: Vec<(geometry::Point, CellArt)>,
    /// In how many ways it can lie; 0 for ground, which has no rim.
    pub ways: u8,
}

impl CellArt {
    pub fn plain(colour: Colour) -> Self {
        let (label, corner, borders) = Default::default();
        Self { colour, icon: Icon::None, image: None, label, corner, borders }
    }

    /// A cell that shows what matters most of a card.
    pub fn of(card: &CardArt) -> Self {
        let label = String::from_iter(card.badges.iter().chain(&card.value).map(String::as_str));
        Self {
            icon: card.icon.clone(),
            image: card.image.clone(),
            label,
            ..Self::plain(card.colour)
        }
    }
}

impl CellsArt {
    /// What holds it all, where the first cell of the plane has its picture at the origin.
    pub fn bounds(&self) -> Rect {
        let [width, height] = self.tiling.cell_size().map(f64::from);
        let area = |(cell, _): &(_, _)| {
            Rect::from_origin_size(point(self.tiling.position(*cell)), (width, height))
        };
        self.cells.iter().map(area).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    pub fn turned(&self, way: u8) -> Self {
        let turned = |(cell, art): &(_, CellArt)| (self.tiling.turned(*cell, way), art.clone());
        Self { cells: self.cells.iter().map(turned).collect(), ..*self }
    }

    pub(super) fn draw(&self, svg: &mut Svg) {
        let origin = self.bounds().origin();
        for (cell, art) in &self.cells {
            let shift = point(self.tiling.position(*cell)) - origin;
            let corners = Vec::from_iter(self.tiling.corners().iter().map(|&it| point(it) + shift));
            let centre = (point(self.tiling.cell_size()).to_vec2() / 2.0 + shift).to_point();
            let inset =
                |share: f64| Vec::from_iter(corners.iter().map(|it| it.lerp(centre, share)));
            svg.fill(&polygon(&corners), art.colour.darken(0.22));
            svg.fill(&polygon(&inset(0.04)), art.colour);
            if let Some(bytes) = &art.image {
                svg.clipped_to(&polygon(&corners), |svg| {
                    let area = Rect::from_center_size(centre, (100.0, 100.0));
                    svg.sparingly(|svg| image::draw(svg, bytes, area, Fit::Cover));
                });
            }
            for (index, side) in self.tiling.sides().iter().enumerate() {
                let is_rim =
                    self.ways > 0 && self.cells.iter().all(|it| it.0 != moved(*cell, side.step));
                let rim = is_rim.then(|| (art.colour.darken(0.6), 0.08));
                if let Some((colour, share)) = art.borders[index].map(|it| (it, 0.24)).or(rim) {
                    let (inner, next) = (inset(share), (index + 1) % corners.len());
                    svg.fill(
                        &polygon(&[corners[index], corners[next], inner[next], inner[index]]),
                        colour,
                    );
                }
            }
            art.draw_signs(svg, centre);
        }
    }
}

impl CellArt {
    fn draw_signs(&self, svg: &mut Svg, centre: Point) {
        let area = |down: f64, size: (f64, f64)| {
            Rect::from_center_size(centre + Vec2::new(0.0, down), size)
        };
        let (ink, has_label) = (self.colour.ink(), !self.label.is_empty());
        if self.image.is_none() {
            self.icon.draw(
                svg,
                if has_label { area(-11.0, (46.0, 46.0)) } else { area(0.0, (54.0, 54.0)) },
                ink,
            );
        }
        if has_label {
            TextLine::label(&self.label).fill(svg, area(26.0, (56.0, 24.0)), ink);
        }
        if !self.corner.is_empty() {
            TextLine::label(&self.corner).fill(
                svg,
                area(-35.0, (30.0, 18.0)),
                self.colour.mix(ink, 0.6),
            );
        }
    }
}

pub(super) fn point([x, y]: [f32; 2]) -> Point {
    Point::new(x.into(), y.into())
}

pub(super) fn polygon(corners: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    for (index, &corner) in corners.iter().enumerate() {
        if index == 0 { path.move_to(corner) } else { path.line_to(corner) }
    }
    path.close_path();
    path
}
