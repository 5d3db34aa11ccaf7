//! Finds a ruleset's Lua files, and splits them into tokens for the checks that need no parser.

use std::ops::Range;
use std::sync::Arc;

use super::node::Node;
use super::package::Package;
use super::source::SCRIPT_FILE;
use crate::files::TextFile;
use crate::{Problem, Result};

/// One Lua file of a ruleset or variant.
#[derive(Debug)]
pub(crate) struct LuaSource {
    /// The index of the layer that it belongs to; `require` looks only there.
    pub layer: usize,
    /// The name by which `require` finds it, or none for the layer's main file.
    pub module: Option<String>,
    pub file: Arc<TextFile>,
    /// The words, strings, numbers and signs of `file`, without comments.
    pub tokens: Vec<Range<usize>>,
}

impl LuaSource {
    /// The main Lua of a layer, if it has any, and every file that it requires.
    pub(super) fn collect(
        layer: usize,
        package: &mut Package,
        inline: Option<&Node>,
    ) -> Result<Vec<Self>> {
        let has_script = layer == 0 || (!package.is_single_file() && package.has(SCRIPT_FILE));
        let main = match inline {
            Some(node) if has_script => {
                let problem = node.problem(format!("this variant has a {SCRIPT_FILE} too"));
                return Err(problem.with_help("move this Lua there"));
            }
            Some(node) => inline_file(node)?,
            None if has_script => package.text(SCRIPT_FILE)?,
            None => return Ok(Vec::new()),
        };
        let mut sources = vec![Self::new(layer, None, main)];
        let mut next = 0;
        while let Some(source) = sources.get(next) {
            let file = source.file.clone();
            for (name, span) in source.required() {
                if !sources.iter().any(|source| source.module.as_ref() == Some(&name)) {
                    let path = format!("{}.lua", name.trim_end_matches(".lua").replace('.', "/"));
                    let required =
                        package.text(&path).map_err(|p: Problem| p.at(file.locate(span)))?;
                    sources.push(Self::new(layer, Some(name), required));
                }
            }
            next += 1;
        }
        Ok(sources)
    }

    pub fn new(layer: usize, module: Option<String>, file: Arc<TextFile>) -> Self {
        Self { layer, module, tokens: tokenize(&file.text), file }
    }

    /// The text of a token; empty past either end.
    pub fn token(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |span| &self.file.text[span.clone()])
    }

    /// The positions of the tokens that are `word`, with or without quotes.
    pub fn find<'a>(&'a self, word: &'a str) -> impl Iterator<Item = usize> + 'a {
        (0..self.tokens.len()).filter(move |&at| self.token(at).trim_matches(['"', '\'']) == word)
    }

    fn required(&self) -> Vec<(String, Range<usize>)> {
        let calls =
            self.find("require").map(|at| if self.token(at + 1) == "(" { at + 2 } else { at + 1 });
        let name = |at: usize| {
            let name = self.token(at).strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
            Some((name.to_owned(), self.tokens[at].clone()))
        };
        calls.filter_map(name).collect()
    }
}

/// The text of a TOML string, on the same line numbers as in its file.
pub(super) fn inline_file(node: &Node) -> Result<Arc<TextFile>> {
    let TextFile { name, path, text, .. } = &*node.origin.file;
    let written = &text[node.origin.span.clone()];
    let opens_with_break = written.trim_start_matches(['"', '\'']).starts_with(['\r', '\n']);
    let lines_before = node.location().line - 1 + usize::from(opens_with_break);
    let code = "\n".repeat(lines_before) + &node.decode::<String>()?;
    Ok(TextFile::from_text(name.clone(), path.clone(), code))
}

fn tokenize(code: &str) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = code[at..].chars().next() {
        let rest = &code[at..];
        let run = |test: fn(char) -> bool| rest.find(|c| !test(c)).unwrap_or(rest.len());
        let comment = rest.strip_prefix("--");
        let length = match (comment, first) {
            (Some(comment), _) => {
                2 + long_bracket(comment).or(comment.find('\n')).unwrap_or(comment.len())
            }
            (_, '"' | '\'' | '`') => quoted(rest, first),
            (_, '[') => long_bracket(rest).unwrap_or(1),
            _ if is_word(first) => run(is_word),
            _ => operator(rest).unwrap_or(first.len_utf8()),
        };
        if comment.is_none() && !first.is_whitespace() {
            tokens.push(at..at + length);
        }
        at += length;
    }
    tokens
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn operator(code: &str) -> Option<usize> {
    let known = ["..=", "//=", "==", "~=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^=", ".."];
    known.iter().find(|sign| code.starts_with(**sign)).map(|sign| sign.len())
}

/// The length of the `[[…]]` or `[=[…]=]` that `code` starts with.
fn long_bracket(code: &str) -> Option<usize> {
    let inner = code.strip_prefix('[')?;
    let level = inner.len() - inner.trim_start_matches('=').len();
    inner[level..].strip_prefix('[')?;
    let close = format!("]{}]", "=".repeat(level));
    Some(code.find(&close).map_or(code.len(), |at| at + close.len()))
}

/// The length of the string that `code` starts with.
fn quoted(code: &str, quote: char) -> usize {
    let mut escaped = false;
    let closes = |&(_, c): &(usize, char)| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    };
    code.char_indices().skip(1).find(closes).map_or(code.len(), |(at, _)| at + 1)
}
