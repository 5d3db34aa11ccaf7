//! A face together with all that a ruleset can say about it beyond its description.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use kurbo::Rect;

use super::card::{self, Design};
use super::outline::Outline;
use super::svg::{Svg, put};
use super::{
    ArtError, BackArt, CardArt, CardSize, Colour, Face, Paragraph, Pixels, Shape, TextSpan, raster,
};
use super::{CellsArt, Dress, Tag, TileArt, TileShape, cells, tags};
use crate::geometry::Tiling;

/// A side of a component exactly as it is shown: a [`Face`] in its size, layout and fonts.
///
/// It is cheap to clone and to hash. Equal pictures look the same, so one can key a cache.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    face: Arc<Face>,
    design: Option<Arc<Design>>,
    build: Option<Arc<Build>>,
    tags: Vec<Tag>,
    /// Clockwise quarter turns of all of it, for a sheet of paper.
    quarters: u8,
}

/// A form that no [`Face`] has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Build {
    /// A tile, or its back, that is cut as a hexagon.
    Hexagon,
    /// Cells, in place of the face.
    Cells(CellsArt),
    Piece(Dress),
}

/// How the words of a picture turn out.
pub(crate) struct Legibility {
    /// The characters that no font has.
    pub missing: BTreeSet<String>,
    /// The size of its smallest text, as a share of its width.
    pub smallest: Option<f32>,
}

impl Picture {
    pub(crate) fn new(face: Arc<Face>, design: Design) -> Self {
        Self { design: Some(Arc::new(design)), ..face.into() }
    }

    pub(crate) fn built(self, build: Build) -> Self {
        Self { build: Some(Arc::new(build)), ..self }
    }

    /// The same, cut to the cells of a tiling if those are not squares.
    pub(crate) fn cut_for(self, tiling: Tiling) -> Self {
        if tiling == Tiling::Hexagons { self.built(Build::Hexagon) } else { self }
    }

    /// The same form with another face.
    pub(crate) fn with_face(&self, face: Face) -> Self {
        Self { face: Arc::new(face), ..self.clone() }
    }

    pub(crate) fn tagged(self, tags: Vec<Tag>) -> Self {
        Self { tags, ..self }
    }

    pub(crate) fn build(&self) -> Option<&Build> {
        self.build.as_deref()
    }

    /// The shape of its cells.
    pub fn tiling(&self) -> Tiling {
        match self.build() {
            Some(Build::Hexagon) => Tiling::Hexagons,
            Some(Build::Cells(cells)) => cells.tiling,
            _ => Tiling::Squares,
        }
    }

    /// Whether it fills the rectangle of its size, but for rounded corners.
    pub fn is_rectangle(&self) -> bool {
        self.build.is_none() && !matches!(*self.face, Face::Piece(_) | Face::Icon(_))
    }

    /// Whether its left edge tells what it is, as that of a playing card does.
    pub(crate) fn is_read_by_its_corner(&self) -> bool {
        let is_playing = |it: &Design| it.layout == super::card::CardLayout::Playing;
        self.design.as_deref().is_some_and(is_playing)
    }

    /// In how many ways it can be laid: turned, and perhaps flipped too.
    pub fn ways(&self) -> u8 {
        match (&*self.face, self.build()) {
            (_, Some(Build::Cells(cells))) => cells.ways.max(1),
            (Face::Tile(_), _) => self.tiling().turns(),
            _ => 1,
        }
    }

    /// An unturned picture as it lies in one of its [ways](Self::ways).
    #[must_use]
    pub fn turned(&self, way: u8) -> Self {
        match (&*self.face, self.build()) {
            (_, Some(Build::Cells(cells))) => self.clone().built(Build::Cells(cells.turned(way))),
            (Face::Tile(tile), _) => {
                self.with_face(Face::Tile(TileArt { turns: way, ..tile.clone() }))
            }
            _ => self.clone(),
        }
    }

    /// Where its zones are, if it is a tile.
    pub(crate) fn tile_shape(&self) -> Option<TileShape> {
        let Face::Tile(tile) = &*self.face else { return None };
        Some(TileShape::new(tile, self.tiling()))
    }

    /// What it shows.
    pub fn face(&self) -> &Arc<Face> {
        &self.face
    }

    /// The width and height, in the units of its SVG.
    pub fn size(&self) -> [f32; 2] {
        let [width, height] = self.upright_size();
        if self.quarters % 2 == 1 { [height, width] } else { [width, height] }
    }

    fn upright_size(&self) -> [f32; 2] {
        let size = |outline: Outline| [outline.size.width as f32, outline.size.height as f32];
        match self.build() {
            Some(Build::Hexagon) => Tiling::Hexagons.cell_size(),
            Some(Build::Cells(cells)) => {
                [cells.bounds().width() as f32, cells.bounds().height() as f32]
            }
            _ => self.outline().map_or_else(|| self.face.size(), size),
        }
    }

    /// Its size in print, if the ruleset gives one.
    pub fn card_size(&self) -> Option<CardSize> {
        self.design.as_ref()?.size
    }

    /// The picture as a standalone SVG document.
    pub fn svg(&self) -> String {
        let mut svg = Svg::default();
        self.draw(&mut svg);
        svg.finish(self.size())
    }

    /// The same document for a PDF, in which its words stay text.
    pub(crate) fn svg_for_pdf(&self) -> String {
        let mut svg = Svg::default();
        svg.keeps_text = true;
        self.draw(&mut svg);
        svg.finish(self.size())
    }

    /// The picture rasterised `width_px` wide.
    pub fn pixels(&self, width_px: u32) -> Result<Pixels, ArtError> {
        let scale = width_px as f32 / self.size()[0];
        raster::pixels(&self.svg_for_pixels(scale), scale)
    }

    /// The picture rasterised at exactly this width and height.
    pub(crate) fn stretched(&self, size: [u32; 2]) -> Result<Pixels, ArtError> {
        raster::stretched(&self.svg_for_pixels(size[0] as f32 / self.size()[0]), size)
    }

    /// Its photos are no finer than so many pixels to a unit need.
    fn svg_for_pixels(&self, density: f32) -> String {
        let mut svg = Svg::default();
        svg.density = Some(density.into());
        self.draw(&mut svg);
        svg.finish(self.size())
    }

    /// The same card in another size and shape. Anything else stays as it is.
    pub(crate) fn resized(&self, size: Option<CardSize>, shape: Shape) -> Self {
        let face = match &*self.face {
            _ if self.build.is_some() => return self.clone(),
            Face::Card(card) => Face::Card(CardArt { shape, ..card.clone() }),
            Face::Back(back) => Face::Back(BackArt { shape, ..back.clone() }),
            _ => return self.clone(),
        };
        Self::new(Arc::new(face), Design { size, ..self.design().into_owned() })
    }

    /// The same card with other `lines`: its own, each passed through `reword`, and then some more.
    pub(crate) fn reworded(&self, lines: &[String], reword: impl Fn(&mut String)) -> Self {
        let Face::Card(card) = &*self.face else { return self.clone() };
        let mut design = self.design().into_owned();
        for span in design.fields.iter_mut().chain(&mut design.text).flat_map(|it| &mut it.0) {
            if let TextSpan::Letters(letters, _) = span {
                reword(letters);
            }
        }
        design.text.extend(lines.iter().skip(card.lines.len()).map(|line| Paragraph::plain(line)));
        let face = Arc::new(Face::Card(CardArt { lines: lines.to_vec(), ..card.clone() }));
        Self { face, design: Some(Arc::new(design)), ..self.clone() }
    }

    /// The same, with its words too, turned clockwise by so many quarters.
    pub(crate) fn rotated(&self, quarters: u8) -> Self {
        Self { quarters: (self.quarters + quarters) % 4, ..self.clone() }
    }

    /// The same with square corners, to be cut by a machine.
    pub(crate) fn uncut(&self) -> Self {
        let design = Design { is_uncut: true, ..self.design().into_owned() };
        Self { design: Some(Arc::new(design)), ..self.clone() }
    }

    /// The same in dark lines on white, with pale pictures.
    pub(crate) fn saving_ink(&self) -> Self {
        const PALE: f32 = 0.72;
        let design = Design { saves_ink: true, ..self.design().into_owned() };
        let mut picture = Self { design: Some(Arc::new(design)), ..self.clone() };
        if let Face::Tile(tile) = Arc::make_mut(&mut picture.face) {
            tile.zones.iter_mut().for_each(|zone| zone.colour = zone.colour.lighten(PALE));
        }
        if let Some(Build::Cells(art)) = picture.build.as_mut().map(Arc::make_mut) {
            art.cells.iter_mut().for_each(|(_, cell)| cell.colour = cell.colour.lighten(PALE));
        }
        picture
    }

    fn saves_ink(&self) -> bool {
        self.design.as_ref().is_some_and(|design| design.saves_ink)
    }

    /// The colour all round its edge, if there is just one.
    pub(crate) fn edge_colour(&self) -> Option<Colour> {
        match &*self.face {
            _ if self.build.is_some() => Some(Colour::WHITE),
            Face::Card(_) | Face::Back(_) if self.saves_ink() => Some(Colour::WHITE),
            Face::Card(card) => card::edge_colour(card, &self.design()),
            Face::Back(back) => Some(back.border_colour()),
            Face::Tile(_) | Face::Piece(_) | Face::Icon(_) => None,
        }
    }

    pub(crate) fn legibility(&self) -> Legibility {
        let mut svg = Svg::trial();
        self.draw(&mut svg);
        let smallest = svg.notes.sizes.iter().copied().reduce(f64::min);
        Legibility {
            missing: svg.notes.missing,
            smallest: smallest.map(|it| it as f32 / self.size()[0]),
        }
    }

    /// All of it, for a name that no other picture has.
    pub(super) fn identity(&self) -> impl Hash {
        (&self.face, &self.design, &self.build, &self.tags, self.quarters)
    }

    pub(super) fn draw(&self, svg: &mut Svg) {
        svg.saves_ink = self.saves_ink();
        if self.quarters > 0 {
            let [width, height] = self.size();
            let [x, y] =
                [[width, 0.0], [width, height], [0.0, height]][usize::from(self.quarters - 1)];
            put!(
                svg,
                r#"<g transform="translate({x} {y})rotate({})">"#,
                90 * u16::from(self.quarters)
            );
            Self { quarters: 0, ..self.clone() }.draw(svg);
            return put!(svg, "</g>");
        }
        match (&*self.face, self.build()) {
            (_, Some(Build::Cells(cells))) => cells.draw(svg),
            (Face::Piece(piece), Some(Build::Piece(dress))) => piece.draw(svg, dress),
            (Face::Card(_) | Face::Back(_), Some(Build::Hexagon)) => {
                let corners =
                    Vec::from_iter(Tiling::Hexagons.corners().iter().copied().map(cells::point));
                svg.clipped_to(&cells::polygon(&corners), |svg| {
                    svg.shifted((f64::from(self.size()[0]) - 100.0) / 2.0, |svg| {
                        self.draw_face(svg);
                    });
                });
            }
            _ => self.draw_face(svg),
        }
        tags::draw(svg, &self.tags, self.size());
    }

    fn draw_face(&self, svg: &mut Svg) {
        match (&*self.face, self.outline()) {
            (Face::Card(card), Some(outline)) => card::draw(svg, card, &self.design(), outline),
            (Face::Back(back), Some(outline)) => back.draw(svg, outline),
            (Face::Tile(tile), _) => tile.draw(svg, self.tiling()),
            (Face::Piece(piece), _) => piece.draw(svg, &Dress::default()),
            (Face::Icon(icon), _) => {
                icon.draw(svg, Rect::new(0.0, 0.0, 100.0, 100.0), Colour::INK);
            }
            (Face::Card(_) | Face::Back(_), None) => {}
        }
    }

    fn design(&self) -> Cow<'_, Design> {
        self.design.as_deref().map_or_else(|| Cow::Owned(Design::plain(&self.face)), Cow::Borrowed)
    }

    fn outline(&self) -> Option<Outline> {
        match &*self.face {
            Face::Card(card) => Some(Outline::new(card.shape, self.card_size())),
            Face::Back(back) => Some(Outline::new(back.shape, self.card_size())),
            Face::Tile(_) | Face::Piece(_) | Face::Icon(_) => None,
        }
    }
}

impl Hash for Picture {
    /// A window looks its pictures up in every frame, so a card's photo is left out.
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &*self.face {
            Face::Card(card) => {
                (&card.name, &card.lines, &card.value, card.image.as_ref().map(|it| it.len()))
                    .hash(state);
            }
            face => face.hash(state),
        }
        self.build.hash(state);
    }
}

impl From<Arc<Face>> for Picture {
    fn from(face: Arc<Face>) -> Self {
        Self { face, design: None, build: None, tags: Vec::new(), quarters: 0 }
    }
}

impl From<Face> for Picture {
    fn from(face: Face) -> Self {
        Arc::new(face).into()
    }
}

impl From<&Face> for Picture {
    fn from(face: &Face) -> Self {
        face.clone().into()
    }
}

impl From<&Self> for Picture {
    fn from(picture: &Self) -> Self {
        picture.clone()
    }
}

impl From<&Arc<Face>> for Picture {
    fn from(face: &Arc<Face>) -> Self {
        face.clone().into()
    }
}
