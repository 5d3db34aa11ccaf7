//! Sets a rulebook and its player aid on pages, as SVG. All lengths are in millimetres.

use super::Rulebook;
use super::block::{Block, BlockBody, Illustration, Run};
use crate::art::{
    Align, Canvas, Colour, EMOJI_CREDIT, Emphasis, Paragraph, Picture, TextRow, TextSpan,
};

pub(super) const MARGIN: f32 = 18.0;
const TEXT: f32 = 3.5;
const SMALL: f32 = 2.9;
const INDENT: f32 = 6.0;
const GAP: f32 = 2.2;
const PICTURE: f32 = 22.0;
const ADDED: Colour = Colour([0x2f, 0x6f, 0x66]);
pub(super) const RULE: Colour = Colour([0xb9, 0xb2, 0xa6]);

/// Something that is never split between pages.
#[derive(Default)]
struct Strip {
    height: f32,
    rows: Vec<(TextRow, [f32; 2], Colour)>,
    pictures: Vec<(Picture, [f32; 4])>,
    is_added: bool,
    is_underlined: bool,
    /// Whether the next strip must be on the same page.
    leads_on: bool,
}

impl Rulebook {
    /// The rules, and then the player aid if one is wanted.
    pub(crate) fn pages(&self, paper: [f32; 2], with_aid: bool) -> Vec<String> {
        let width = paper[0] - 2.0 * MARGIN;
        let mut strips = heading(&[Run::plain(self.title())], 8.0, width);
        for (index, block) in self.blocks().iter().enumerate() {
            strips.extend(set(block, self.label(index), width));
        }
        let mut pages = paginate(strips, paper, self.title());
        if with_aid {
            pages.extend(paginate(self.aid(width), paper, "Player aid"));
        }
        pages
    }

    /// A list of sentences under a title.
    pub(crate) fn list_pages(title: &str, lines: &[String], paper: [f32; 2]) -> Vec<String> {
        let width = paper[0] - 2.0 * MARGIN;
        let items =
            lines.iter().flat_map(|it| set(&Block::item(vec![Run::plain(it)]), None, width));
        let strips = heading(&[Run::plain(title)], 6.0, width).into_iter().chain(items);
        paginate(strips.collect(), paper, title)
    }

    /// Each paragraph or list that explains a phase, and all that scores.
    fn aid(&self, width: f32) -> Vec<Strip> {
        let mut steps = Vec::new();
        for section in self.blocks().chunk_by(|_, next| next.title().is_none()) {
            let lists = section.chunk_by(|a, b| a.depth > 0 && b.depth > 0);
            let told = lists.filter(|list| list.iter().any(|block| !block.phases.is_empty()));
            let told = Vec::from_iter(told.flatten().filter(|block| block.title().is_none()));
            // A numbered list that follows another says whose it is.
            let is_list = told.first().is_some_and(|it| it.marker.as_deref() == Some("1."));
            let title = section[0].title().filter(|_| is_list && !steps.is_empty());
            steps.extend(title.map(|(_, words)| Block::paragraph(&format!("{words}:"))));
            steps.extend(told.into_iter().cloned());
        }
        let mut strips =
            heading(&[Run::plain(format!("{}: player aid", self.title()))], 6.0, width);
        let parts =
            [("Playing", Vec::from_iter(&steps)), ("Scoring", self.scoring.iter().collect())];
        for (name, blocks) in parts.into_iter().filter(|(_, blocks)| !blocks.is_empty()) {
            strips.extend(set(&Block::heading(2, name), None, width));
            strips.extend(blocks.into_iter().flat_map(|block| set(block, None, width)));
        }
        strips
    }
}

fn set(block: &Block, label: Option<&str>, width: f32) -> Vec<Strip> {
    let left = block.depth as f32 * INDENT;
    let mut strips = match &block.body {
        BlockBody::Heading(level, text) => {
            heading(text, if *level <= 2 { 5.2 } else { 4.0 }, width)
        }
        BlockBody::Paragraph(text) => lines(text, TEXT, left, width - left),
        BlockBody::Table(rows) => table(rows, left, width - left),
        BlockBody::Figures(figures) => gallery(figures, width),
        BlockBody::Image(picture, _) => {
            let pictures = vec![(picture.clone(), [left, 0.0, 90.0, 90.0])];
            vec![Strip { height: 90.0, pictures, ..Strip::default() }]
        }
    };
    if let Some((marker, first)) = block.marker.as_ref().zip(strips.first_mut()) {
        first.write(&[Run::plain(marker)], TEXT, [left - INDENT + 1.0, 0.0], INDENT);
    }
    if let Some(label) = label {
        let mut strip = Strip { leads_on: true, ..Strip::default() };
        strip.write(&[Run::bold(label)], SMALL, [0.0, 0.0], width);
        strip.rows.iter_mut().for_each(|row| row.2 = ADDED);
        strips.insert(0, strip);
    }
    strips.push(Strip { height: GAP, leads_on: block.title().is_some(), ..Strip::default() });
    strips.iter_mut().for_each(|strip| strip.is_added = block.source.is_some());
    strips
}

fn heading(text: &[Run], size: f32, width: f32) -> Vec<Strip> {
    let bold = Vec::from_iter(text.iter().map(|run| Run { is_bold: true, ..run.clone() }));
    let mut strip = Strip { leads_on: true, ..Strip::default() };
    strip.write(&bold, size, [0.0, GAP], width);
    vec![strip]
}

fn lines(text: &[Run], size: f32, left: f32, width: f32) -> Vec<Strip> {
    let strip = |row: TextRow| Strip {
        height: row.height() * 1.15,
        rows: vec![(row, [left, 0.0], Colour::INK)],
        ..Strip::default()
    };
    TextRow::wrap(&paragraphs(text), size, width).into_iter().map(strip).collect()
}

/// Each column gets room by the length of its longest cell, within bounds.
fn table(rows: &[Vec<Vec<Run>>], left: f32, width: f32) -> Vec<Strip> {
    let length = |cell: &Vec<Run>| cell.iter().map(|run| run.words.chars().count()).sum::<usize>();
    let weight = |column: usize| {
        let longest = rows.iter().filter_map(|row| row.get(column)).map(length).max();
        longest.unwrap_or_default().clamp(8, 50) as f32 + 3.0
    };
    let weights = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(weight));
    let unit = (width / weights.iter().sum::<f32>()).min(TEXT * 0.65);
    let strip = |(index, row): (usize, &Vec<Vec<Run>>)| {
        let mut strip = Strip { is_underlined: true, leads_on: index == 0, ..Strip::default() };
        let mut x = left;
        for (cell, weight) in row.iter().zip(&weights) {
            let cell =
                cell.iter().map(|run| Run { is_bold: run.is_bold || index == 0, ..run.clone() });
            strip.write(&Vec::from_iter(cell), TEXT, [x, 1.0], (weight - 1.0) * unit);
            x += weight * unit;
        }
        Strip { height: strip.height + 1.0, ..strip }
    };
    rows.iter().enumerate().map(strip).collect()
}

/// Figures with words stand two abreast, and bare ones as many as fit.
fn gallery(figures: &[Illustration], width: f32) -> Vec<Strip> {
    let mut strips = Vec::new();
    for alike in figures.chunk_by(|a, b| a.name.is_empty() == b.name.is_empty()) {
        let is_bare = alike[0].name.is_empty();
        let across = if is_bare { (width / (PICTURE + GAP)) as usize } else { 2 };
        for row in alike.chunks(across.max(1)) {
            let (mut strip, step) = (Strip::default(), width / across as f32);
            for (column, figure) in row.iter().enumerate() {
                strip.figure(figure, column as f32 * step, step - GAP);
            }
            strips.push(Strip { height: strip.height + GAP, ..strip });
        }
    }
    strips
}

impl Strip {
    fn write(&mut self, text: &[Run], size: f32, [x, mut y]: [f32; 2], width: f32) {
        for row in TextRow::wrap(&paragraphs(text), size, width) {
            let height = row.height();
            self.rows.push((row, [x, y], Colour::INK));
            y += height;
        }
        self.height = self.height.max(y);
    }

    fn figure(&mut self, figure: &Illustration, x: f32, width: f32) {
        let height = if figure.copies.is_empty() { PICTURE / 2.0 } else { PICTURE };
        let [across, down] = figure.picture.size();
        let wide = (height * across / down).min(width / 2.0).max(if figure.name.is_empty() {
            height
        } else {
            0.0
        });
        self.pictures.push((figure.picture.clone(), [x, 0.0, wide, height]));
        self.height = self.height.max(height);
        if figure.name.is_empty() {
            return self.write(&[Run::plain(&figure.copies)], SMALL, [x, height], width);
        }
        let mut text = vec![Run::bold(&figure.name), Run::plain(format!(" {}", figure.copies))];
        text.extend(figure.about.iter().flat_map(|line| [Run::plain("\n"), line.clone()]));
        self.write(&text, SMALL, [x + wide + GAP, 0.0], width - wide - GAP);
    }
}

/// On paper, what differs from the usual game is bold and has a star.
fn paragraphs(text: &[Run]) -> Vec<Paragraph> {
    let mut paragraphs = vec![Paragraph::default()];
    for run in text {
        let style = Emphasis { bold: run.is_bold || run.usually.is_some(), italic: run.is_italic };
        let words = format!("{}{}", run.words, if run.usually.is_some() { "*" } else { "" });
        for (index, line) in words.split('\n').enumerate() {
            paragraphs.extend((index > 0).then(Paragraph::default));
            if let Some(last) = paragraphs.last_mut() {
                last.0.push(TextSpan::Letters(line.to_owned(), style));
            }
        }
    }
    paragraphs
}

fn paginate(strips: Vec<Strip>, paper @ [width, height]: [f32; 2], title: &str) -> Vec<String> {
    let (mut pages, mut used) = (Vec::<Vec<&Strip>>::new(), 0.0);
    for group in strips.split_inclusive(|strip| !strip.leads_on) {
        let needed: f32 = group.iter().map(|strip| strip.height).sum();
        if pages.is_empty() || used + needed > height - 2.0 * MARGIN {
            pages.push(Vec::new());
            used = 0.0;
        }
        pages.last_mut().into_iter().for_each(|page| page.extend(group));
        used += needed;
    }
    let count = pages.len();
    let draw = |(index, page): (usize, Vec<&Strip>)| {
        let (mut canvas, mut y) = (Canvas::for_pdf(width, height), MARGIN);
        for strip in page {
            strip.draw(&mut canvas, y, paper);
            y += strip.height;
        }
        let number = format!("{title} · page {} of {count}", index + 1);
        let footer = format!("{number} · * marks a change from the usual rules · {EMOJI_CREDIT}");
        canvas.text(&footer, [width / 2.0, height - 10.0], 2.0, Colour::INK, Align::Centre, false);
        canvas.finish()
    };
    pages.into_iter().enumerate().map(draw).collect()
}

impl Strip {
    fn draw(&self, canvas: &mut Canvas, top: f32, [width, _]: [f32; 2]) {
        if self.is_added {
            canvas.rect([MARGIN - 3.0, top, 0.8, self.height + 0.1], 0.0, Some(ADDED), None);
        }
        if self.is_underlined {
            let line = [MARGIN, top + self.height, width - 2.0 * MARGIN, 0.15];
            canvas.rect(line, 0.0, Some(RULE), None);
        }
        for (picture, [x, y, across, down]) in &self.pictures {
            canvas.face(picture, [MARGIN + x, top + y, *across, *down]);
        }
        for (row, [x, y], colour) in &self.rows {
            canvas.row(row, [MARGIN + x, top + y], *colour);
        }
    }
}
