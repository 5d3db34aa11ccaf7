//! The manual as one web page, for those who have the program and not its sources.

pub use crate::language::reference as key_reference;
use maud::{DOCTYPE, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

macro_rules! chapters {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/", $name, ".md")))),*]
    };
}

/// Each chapter's name and text.
const CHAPTERS: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/chapters.rs"));

/// The whole manual as HTML that needs no other file. Screenshots are left out.
pub fn manual() -> String {
    let title =
        |text: &'static str| text.lines().next().unwrap_or_default().trim_matches(['#', ' ']);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Tilewright: the manual" }
                style { (PreEscaped(include_str!("manual.css"))) }
            }
            body {
                nav { @for (name, text) in CHAPTERS { a href={ "#" (name) } { (title(text)) } } }
                main {
                    @for (name, text) in CHAPTERS {
                        section id=(name) { (PreEscaped(chapter(name, text))) }
                    }
                }
            }
        }
    };
    page.into_string()
}

fn chapter(name: &str, text: &str) -> String {
    let events = Vec::from_iter(Parser::new_ext(text, Options::ENABLE_TABLES));
    let (mut is_in_picture, mut is_link_kept) = (false, false);
    let adapted = events.iter().enumerate().filter_map(|(index, event)| {
        let mut event = event.clone();
        match &mut event {
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => {
                is_in_picture ^= true;
                return None;
            }
            Event::Html(_) => return None,
            _ if is_in_picture => return None,
            Event::Start(Tag::Heading { id, .. }) => {
                *id = Some(format!("{name}.{}", anchor(&events[index + 1..])).into());
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let target = within_the_page(name, dest_url);
                is_link_kept = target.is_some();
                *dest_url = target?.into();
            }
            Event::End(TagEnd::Link) if !is_link_kept => return None,
            _ => {}
        }
        Some(event)
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, adapted);
    page
}

/// What links call the heading whose contents begin these events.
fn anchor(events: &[Event<'_>]) -> String {
    let inside = events.iter().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
    let words = inside.filter_map(|event| match event {
        Event::Text(words) | Event::Code(words) => Some(words.to_lowercase()),
        _ => None,
    });
    let words = String::from_iter(words).replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

/// Where a link of a chapter now leads. One to a file of the sources leads nowhere.
fn within_the_page(chapter: &str, link: &str) -> Option<String> {
    if link.starts_with("https://") {
        return Some(link.to_owned());
    }
    let (file, part) = link.split_once('#').unwrap_or((link, ""));
    let name = if file.is_empty() { chapter } else { file.strip_suffix(".md")? };
    let dot = if part.is_empty() { "" } else { "." };
    (!name.contains('/')).then(|| format!("#{name}{dot}{part}"))
}
