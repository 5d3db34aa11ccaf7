use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId};
use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult, Symbol, TokenType};
use toml_parser::lexer::TokenKind;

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
                Some("lua") => coloured(text, lua(text)),
                Some("md") => coloured(text, markdown(text)),
                _ => coloured(text, toml(text)),
            };
        }
        self.0.clone()
    }
}

type Spans = Vec<(Range<usize>, Color32)>;

fn lua(text: &str) -> Spans {
    let (mut lexer, mut spans) = (Lexer::new_lazy(text, LuaVersion::luau()), Vec::new());
    while let Some(token) = lexer.process_next() {
        let (LexerResult::Ok(token) | LexerResult::Recovered(token, _)) = token else { continue };
        let span = token.start_position().bytes()..token.end_position().bytes();
        let ink = match token.token_type() {
            TokenType::SingleLineComment { .. } | TokenType::MultiLineComment { .. } => COMMENT,
            TokenType::StringLiteral { .. } | TokenType::InterpolatedString { .. } => theme::GREEN,
            TokenType::Number { .. }
            | TokenType::Symbol { symbol: Symbol::True | Symbol::False | Symbol::Nil } => {
                theme::GOLD
            }
            TokenType::Symbol { .. } if text[span.clone()].starts_with(char::is_alphabetic) => {
                KEYWORD
            }
            TokenType::Identifier { .. } if text[span.end..].starts_with('(') => theme::SKY,
            _ => continue,
        };
        spans.push((span, ink));
    }
    spans
}

fn toml(text: &str) -> Spans {
    let (mut is_heading, mut depth, mut before) = (false, 0_usize, TokenKind::Newline);
    let tokens =
        toml_parser::Source::new(text).lex().filter(|it| it.kind() != TokenKind::Whitespace);
    let spans = tokens.map(|token| {
        let (kind, span) = (token.kind(), token.span().start()..token.span().end());
        if std::mem::replace(&mut before, kind) == TokenKind::Newline {
            is_heading = depth == 0 && kind == TokenKind::LeftSquareBracket;
        }
        depth += usize::from(kind == TokenKind::LeftSquareBracket);
        depth = depth.saturating_sub(usize::from(kind == TokenKind::RightSquareBracket));
        let word = &text[span.clone()];
        let is_value = matches!(word, "true" | "false") || word.parse::<i64>().is_ok();
        let ink = match kind {
            TokenKind::Comment => COMMENT,
            _ if is_heading => KEYWORD,
            TokenKind::Atom if is_value => theme::GOLD,
            TokenKind::Atom => theme::SKY,
            _ if kind.encoding().is_some() => theme::GREEN,
            _ => theme::TEXT,
        };
        (span, ink)
    });
    spans.collect()
}

/// Headings, and the places where a rulebook quotes the rules.
fn markdown(text: &str) -> Spans {
    let (mut spans, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if line.starts_with('#') {
            spans.push((start..start + line.len(), KEYWORD));
        } else {
            spans.extend(line.match_indices('{').filter_map(|(open, _)| {
                let close = open + 1 + line[open + 1..].find(['{', '}'])?;
                line[close..]
                    .starts_with('}')
                    .then_some((start + open..start + close + 1, theme::GOLD))
            }));
        }
        start += line.len();
    }
    spans
}

fn coloured(text: &str, spans: Spans) -> LayoutJob {
    let (mut job, mut done) = (LayoutJob::default(), 0);
    let mut append = |end: usize, ink| {
        job.append(&text[done..end], 0.0, TextFormat::simple(font(), ink));
        done = end;
    };
    for (span, ink) in spans {
        append(span.start, theme::TEXT);
        append(span.end, ink);
    }
    append(text.len(), theme::TEXT);
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_is_half_typed_is_shown_whole() {
        let samples = [
            (
                "a.lua",
                "-- é\r\nlocal a = `x{ f(1.5e) }\\u{e9}` .. [==[ü]==] € 0x 'open\n--[[ ß",
                "local",
            ),
            ("a.toml", "\u{feff}# é\n[a.'ü']\nb = [\n[1.5, \"\"\"x\n]]] € {c=\"open", "["),
            ("a.md", "é {a} {{b}} {\n# ü {c}", "# ü {c}"),
        ];
        for (file, text, keyword) in samples {
            for (end, _) in text.char_indices() {
                assert_eq!(Highlighter::default().colour(file, &text[..end]).text, text[..end]);
            }
            let job = Highlighter::default().colour(file, text);
            let first = job.sections.iter().find(|it| it.format.color == KEYWORD).unwrap();
            assert!(job.text[first.byte_range.start.0..].starts_with(keyword), "{file}");
        }
    }
}
