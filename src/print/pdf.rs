//! Draws pages as a vector PDF. Each face is stored once, however many copies there are.

use std::collections::HashMap;

use indexmap::IndexSet;
use krilla::Document;
use krilla::geom::{Path, PathBuilder, Rect, Size, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::FillRule;
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::{Cutout, Deck, Page, PageSetup, cannot_draw};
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
            for Cutout { picture: face, .. } in &page.cutouts {
                if !graphics.contains_key(face) {
                    let svg =
                        if setup.bleed > 0.0 { face.uncut() } else { face.clone() }.svg_for_pdf();
                    graphics.insert(face.clone(), graphic(&mut surface, &svg, face.size())?);
                }
            }
            surface.push_transform(&Transform::from_scale(POINTS_PER_MM, POINTS_PER_MM));
            surface.draw_graphic(underlay);
            for Cutout { picture: face, area: [x, y, width, _] } in &page.cutouts {
                let scale = width / face.size()[0];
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
    let mut corner = Canvas::for_pdf(paper[0], paper[1]);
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
    let mut canvas = Canvas::for_pdf(width, height);
    for Cutout { picture, area: [x, y, across, down] } in
        page.cutouts.iter().filter(|_| bleed > 0.0)
    {
        let area = [x - bleed, y - bleed, across + 2.0 * bleed, down + 2.0 * bleed];
        canvas.rect(area, 0.0, picture.edge_colour(), None);
    }
    page.marks.iter().for_each(|&mark| canvas.rect(mark, 0.0, Some(Colour::INK), None));
    if page.is_back {
        return canvas.finish();
    }
    let tenths = |length: f32| (length * 10.0).round() / 10.0;
    let size = |it: &Cutout| format!("{} × {} mm", tenths(it.area[2]), tenths(it.area[3]));
    let sizes = Vec::from_iter(IndexSet::<_>::from_iter(page.cutouts.iter().map(size))).join(", ");
    let caption = format!("{caption} · {sizes} at 100% · {}", art::EMOJI_CREDIT);
    let size = TEXT_SIZE.min((width - 16.0) / art::text_width(&caption, 1.0, false));
    let write = |canvas: &mut Canvas, at| {
        canvas.text(&caption, at, size, Colour::INK, Align::Centre, false);
    };
    let areas = || page.cutouts.iter().map(|it| it.area);
    let below = areas().map(|[_, y, _, down]| height - y - down - bleed).fold(height, f32::min);
    let beside = areas().map(|[x, ..]| x - bleed).fold(width, f32::min);
    // It stays clear of the cut marks, and of the edge that printers cannot reach.
    if below < 10.0 && beside > below {
        canvas.sideways(|canvas| write(canvas, [-height / 2.0, (beside - 4.0).max(3.0)]));
    } else {
        write(&mut canvas, [width / 2.0, height - (below - 5.5).max(2.0)]);
    }
    canvas.finish()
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
