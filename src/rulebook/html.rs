//! A rulebook as one web page, with its pictures inside it.

use std::cell::Cell;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Rulebook;
use super::block::{Block, BlockBody, Illustration, Run};
use crate::art::{EMOJI_CREDIT, Picture};

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/// Beyond this, pictures give way to their descriptions.
const MOST_PICTURE_BYTES: usize = 64 << 20;

impl Rulebook {
    /// A page that needs no other file. `#phase-NAME` after its address opens it at a phase.
    pub fn html(&self) -> String {
        let page = HtmlWriter { book: self, picture_bytes: Cell::new(0) };
        let blocks = || self.blocks().iter().enumerate();
        let sections = blocks().filter_map(|(index, block)| Some((index, block.title()?)));
        let markup = html! {
            (DOCTYPE)
            html {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title()) ": the rules" }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { (self.title()) }
                    nav {
                        @for (index, (_, words)) in sections.filter(|(_, (level, _))| *level <= 2) {
                            a href={ "#part-" (index) } { (words) }
                        }
                    }
                    @for (index, block) in blocks() { (page.block(index, block)) }
                    footer { (EMOJI_CREDIT) }
                }
            }
        };
        markup.into_string()
    }
}

struct HtmlWriter<'a> {
    book: &'a Rulebook,
    picture_bytes: Cell<usize>,
}

impl HtmlWriter<'_> {
    fn block(&self, index: usize, block: &Block) -> Markup {
        let phases = block.phases.iter().filter(|it| self.book.explaining(it) == Some(index));
        html! {
            div.block.added[block.source.is_some()] id={ "part-" (index) } data-depth=(block.depth) {
                @for phase in phases { span.anchor id={ "phase-" (phase) } {} }
                @if let Some(source) = self.book.label(index) { small.source { (source) } }
                @match &block.body {
                    BlockBody::Heading(..=2, words) => h2 dir="auto" { (text(words)) },
                    BlockBody::Heading(_, words) => h3 dir="auto" { (text(words)) },
                    BlockBody::Paragraph(words) => p dir="auto" {
                        @if let Some(marker) = &block.marker { span.marker { (marker) } " " }
                        (text(words))
                    },
                    BlockBody::Table(rows) => (table(rows)),
                    BlockBody::Figures(all) => div.figures { @for it in all { (self.figure(it)) } },
                    BlockBody::Image(picture, description) => p.image { (self.image(picture, description)) },
                }
            }
        }
    }

    fn figure(&self, figure: &Illustration) -> Markup {
        html! {
            figure.bare[figure.name.is_empty()] {
                (self.image(&figure.picture, &figure.name))
                figcaption dir="auto" {
                    b { (figure.name) } " " small { (figure.copies) }
                    @for line in &figure.about { p { (run(line)) } }
                }
            }
        }
    }

    fn image(&self, picture: &Picture, description: &str) -> Markup {
        if self.picture_bytes.get() > MOST_PICTURE_BYTES {
            return html! { (description) };
        }
        let data = BASE64.encode(picture.svg());
        self.picture_bytes.update(|bytes| bytes + data.len());
        // Its size is given, so that nothing moves once the page has opened at a phase.
        let [width, height] = picture.size().map(f32::round);
        html! {
            img src={ "data:image/svg+xml;base64," (data) } alt=(description) width=(width) height=(height);
        }
    }
}

fn table(rows: &[Vec<Vec<Run>>]) -> Markup {
    html! {
        table {
            @for (index, row) in rows.iter().enumerate() {
                tr {
                    @for cell in row {
                        @if index == 0 { th { (text(cell)) } } @else { td { (text(cell)) } }
                    }
                }
            }
        }
    }
}

fn text(runs: &[Run]) -> Markup {
    html! { @for each in runs { (run(each)) } }
}

fn run(run: &Run) -> Markup {
    let mut markup = html! { (run.words) };
    if run.is_italic {
        markup = html! { i { (markup) } };
    }
    if run.is_bold {
        markup = html! { b { (markup) } };
    }
    match &run.usually {
        Some(usually) => html! { mark title={ "Usually: " (usually) } { (markup) } },
        None => markup,
    }
}
