//! Draws pages as a vector PDF. Each face is stored once, however many copies there are.

use std::collections::HashMap;

use krilla::Document;
use krilla::geom::{Path, PathBuilder, Rect, Size, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::FillRule;
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::layout::{Page, PageSetup};
use super::{Deck, cannot_draw};
use crate::art::{self, Align, Canvas, Colour, Picture};
use crate::{Problem, Result};

const POINTS_PER_MM: f32 = 72.0 / 25.4;

/// A finished PDF.
#[derive(Clone, Debug)]
pub struct Pdf {
    /// The file's contents.
    pub bytes: Vec<u8>,
    /// Its number of pages, backs included.
    pub pages: usize,
}

impl Deck {
    /// Print-and-play sheets at true size, with cut marks.
    pub fn pdf(&self, setup: &PageSetup) -> Result<Pdf> {
        let (pages, paper) = (self.pages(setup)?, setup.paper.size());
        let mut document = document(&self.title);
        let mut graphics = HashMap::<Picture, Graphic>::new();
        for (index, page) in pages.iter().enumerate() {
            let settings = PageSettings::new(size(paper.map(|side| side * POINTS_PER_MM))?);
            let mut sheet = document.start_page_with(settings);
            let mut surface = sheet.surface();
            let caption = format!("page {} of {}", index + 1, pages.len());
            let parts = [self.title.as_str(), &self.stamp, &caption];
            let caption = Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(" · ");
            let underlay = graphic(&mut surface, &underlay(page, setup, &caption), paper)?;
            for (face, _) in &page.faces {
                if !graphics.contains_key(face) {
                    let svg = if setup.bleed > 0.0 { face.uncut().svg() } else { face.svg() };
                    graphics.insert(face.clone(), graphic(&mut surface, &svg, face.size())?);
                }
            }
            surface.push_transform(&Transform::from_scale(POINTS_PER_MM, POINTS_PER_MM));
            surface.draw_graphic(underlay);
            for (face, [x, y]) in &page.faces {
                let scale = page.size[0] / face.size()[0];
                surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, *x, *y));
                if setup.bleed > 0.0 && face.edge_colour().is_none() {
                    mirror_outwards(
                        &mut surface,
                        &graphics[face],
                        face.size(),
                        setup.bleed / scale,
                    );
                }
                surface.draw_graphic(graphics[face].clone());
                surface.pop();
            }
            surface.pop();
        }
        finish(document, pages.len(), &self.booklet(paper), paper, &self.stamp)
    }
}

pub(super) fn document(title: &str) -> Document {
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(title.to_owned()).creator("Tilewright".into()));
    document
}

/// Ends a document that has so many `pages` with some `more`, each of which is an SVG.
pub(super) fn finish(
    mut document: Document,
    pages: usize,
    more: &[String],
    paper: [f32; 2],
    stamp: &str,
) -> Result<Pdf> {
    let mut corner = Canvas::new(paper[0], paper[1]);
    corner.text(stamp, [paper[0] - 18.0, 12.0], 2.4, Colour::INK, Align::Right, false);
    let corner = art::parse(&corner.finish()).map_err(cannot_draw)?;
    let extent = size(paper.map(|side| side * POINTS_PER_MM))?;
    for svg in more {
        let mut page = document.start_page_with(PageSettings::new(extent));
        let tree = art::parse(svg).map_err(cannot_draw)?;
        let mut surface = page.surface();
        for tree in [&tree, &corner] {
            surface.draw_svg(tree, extent, SvgSettings::default());
        }
    }
    let bytes = document.finish();
    let bytes = bytes.map_err(|error| Problem::new(format!("cannot make the PDF: {error}")))?;
    Ok(Pdf { bytes, pages: pages + more.len() })
}

/// Cut marks, the caption, and the bleed of whatever has a border of one colour.
fn underlay(page: &Page, setup: &PageSetup, caption: &str) -> String {
    const TEXT_SIZE: f32 = 2.0;
    let ([width, height], bleed) = (setup.paper.size(), setup.bleed);
    let mut canvas = Canvas::new(width, height);
    for (face, [x, y]) in page.faces.iter().filter(|_| bleed > 0.0) {
        let area = [x - bleed, y - bleed, page.size[0] + 2.0 * bleed, page.size[1] + 2.0 * bleed];
        canvas.rect(area, 0.0, face.edge_colour(), None);
    }
    if !page.is_back {
        cut_marks(page, bleed).for_each(|mark| canvas.rect(mark, 0.0, Some(Colour::INK), None));
        let [across, down] = page.size.map(|side| (side * 10.0).round() / 10.0);
        let caption = format!("{caption} · {across} × {down} mm at 100% · {}", art::EMOJI_CREDIT);
        let lowest = page.faces.last().map_or(0.0, |(_, [_, y])| y + page.size[1] + bleed);
        let at = [width / 2.0, lowest + 5.5];
        let size = TEXT_SIZE.min((width - 16.0) / art::text_width(&caption, 1.0, false));
        canvas.text(&caption, at, size, Colour::INK, Align::Centre, false);
    }
    canvas.finish()
}

/// A short line outside the grid at both ends of every cut.
fn cut_marks(page: &Page, bleed: f32) -> impl Iterator<Item = [f32; 4]> {
    const GAP: f32 = 0.5;
    const LENGTH: f32 = 2.5;
    const WIDTH: f32 = 0.15;
    let [xs, ys] = [0, 1].map(|axis| {
        let edges = page.faces.iter().flat_map(|(_, at)| [at[axis], at[axis] + page.size[axis]]);
        let mut cuts: Vec<f32> = edges.collect();
        cuts.sort_by(f32::total_cmp);
        cuts.dedup_by(|a, b| (*a - *b).abs() < 0.01);
        cuts
    });
    let ends = |cuts: &[f32]| {
        let [first, last] = [cuts.first(), cuts.last()].map(|cut| cut.copied().unwrap_or_default());
        [first - bleed - GAP - LENGTH, last + bleed + GAP]
    };
    let (sides, top_and_bottom) = (ends(&xs), ends(&ys));
    let upright = move |x: f32| top_and_bottom.map(|y| [x - WIDTH / 2.0, y, WIDTH, LENGTH]);
    let level = move |y: f32| sides.map(|x| [x, y - WIDTH / 2.0, LENGTH, WIDTH]);
    xs.into_iter().flat_map(upright).chain(ys.into_iter().flat_map(level))
}

/// Continues a picture past its edges with its reflections, so that every port runs straight on.
fn mirror_outwards(surface: &mut Surface<'_>, graphic: &Graphic, size: [f32; 2], bleed: f32) {
    let Some(area) = outline(size, bleed) else { return };
    surface.push_clip_path(&area, &FillRule::NonZero);
    let [across, down] = size.map(|side| [(1.0, 0.0), (-1.0, 0.0), (-1.0, 2.0 * side)]);
    let mirrors = across.into_iter().flat_map(|x| down.map(|y| (x, y))).skip(1);
    for ((flip_x, x), (flip_y, y)) in mirrors {
        surface.push_transform(&Transform::from_row(flip_x, 0.0, 0.0, flip_y, x, y));
        surface.draw_graphic(graphic.clone());
        surface.pop();
    }
    surface.pop();
}

fn outline([width, height]: [f32; 2], bleed: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.push_rect(Rect::from_ltrb(-bleed, -bleed, width + bleed, height + bleed)?);
    path.finish()
}

fn graphic(surface: &mut Surface<'_>, svg: &str, extent: [f32; 2]) -> Result<Graphic> {
    let (tree, extent) = (art::parse(svg).map_err(cannot_draw)?, size(extent)?);
    let mut builder = surface.stream_builder();
    builder.surface().draw_svg(&tree, extent, SvgSettings::default());
    Ok(Graphic::new(builder.finish(), false))
}

fn size([width, height]: [f32; 2]) -> Result<Size> {
    Size::from_wh(width, height).ok_or_else(|| cannot_draw(art::ArtError::Empty))
}
