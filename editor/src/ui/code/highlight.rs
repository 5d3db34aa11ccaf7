use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId};
use logos::Logos;

use crate::ui::theme;

const KEYWORD: Color32 = Color32::from_rgb(0xd9, 0xa8, 0xff);
const COMMENT: Color32 = Color32::from_rgb(0x8a, 0x9c, 0xa6);

pub fn font() -> FontId {
    FontId::monospace(13.0)
}

/// Colours Lua, TOML and Markdown. It remembers the last text, which is drawn again in every frame.
#[derive(Default)]
pub struct Highlighter(LayoutJob);

impl Highlighter {
    pub fn colour(&mut self, file: &str, text: &str) -> LayoutJob {
        if self.0.text != text || self.0.sections.is_empty() {
            self.0 = match file.rsplit('.').next() {
                Some("lua") => coloured::<Lua>(text),
                Some("md") => coloured::<Markdown>(text),
                _ => coloured::<Toml>(text),
            };
        }
        self.0.clone()
    }
}

#[derive(Logos)]
enum Lua {
    #[regex(r"--[^\n]*", |_| COMMENT, allow_greedy = true)]
    #[regex(r"--\[\[([^\]]|\][^\]])*\]\]", |_| COMMENT)]
    #[regex(r#""([^"\\\n]|\\.)*"|'([^'\\\n]|\\.)*'"#, |_| theme::GREEN)]
    #[regex(r"[0-9][0-9.]*|true|false|nil", |_| theme::GOLD, priority = 4)]
    #[regex("and|break|do|else|elseif|end|for|function|if|in|local|not|or|repeat|return|then|until|while", |_| KEYWORD, priority = 4)]
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*", |it| if it.remainder().starts_with('(') { theme::SKY } else { theme::TEXT })]
    Ink(Color32),
}

#[derive(Logos)]
enum Toml {
    #[regex(r"#[^\n]*", |_| COMMENT, allow_greedy = true)]
    #[regex(r#""([^"\\\n]|\\.)*"|'[^'\n]*'"#, |_| theme::GREEN)]
    #[regex(r"-?[0-9][0-9.]*|true|false", |_| theme::GOLD, priority = 4)]
    #[regex(r"\[\[?[A-Za-z][A-Za-z0-9_.-]*\]\]?", |_| KEYWORD)]
    #[regex(r"[A-Za-z_][A-Za-z0-9_-]*", |_| theme::SKY)]
    Ink(Color32),
}

#[derive(Logos)]
enum Markdown {
    #[regex(r"#+ [^\n]*", |_| KEYWORD, allow_greedy = true)]
    #[regex(r"\{[^{}\n]*\}", |_| theme::GOLD)]
    #[regex(r"[^#{]+", |_| theme::TEXT)]
    Ink(Color32),
}

impl From<Markdown> for Color32 {
    fn from(Markdown::Ink(ink): Markdown) -> Self {
        ink
    }
}

impl From<Lua> for Color32 {
    fn from(Lua::Ink(ink): Lua) -> Self {
        ink
    }
}

impl From<Toml> for Color32 {
    fn from(Toml::Ink(ink): Toml) -> Self {
        ink
    }
}

fn coloured<'a, Token>(text: &'a str) -> LayoutJob
where
    Token: Logos<'a, Source = str, Extras = ()> + Into<Color32>,
{
    let (mut job, mut done) = (LayoutJob::default(), 0);
    let mut append = |end: usize, ink| {
        job.append(&text[done..end], 0.0, TextFormat::simple(font(), ink));
        done = end;
    };
    for (token, span) in Token::lexer(text).spanned() {
        if let Ok(token) = token {
            append(span.start, theme::TEXT);
            append(span.end, token.into());
        }
    }
    append(text.len(), theme::TEXT);
    job
}
