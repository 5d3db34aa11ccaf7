//! Finds a ruleset's Lua files, and splits them into tokens for the checks that need no parser.

use std::ops::Range;
use std::sync::Arc;

use full_moon::LuaVersion;
use full_moon::tokenizer::{Lexer, LexerResult};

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
        let has_script = !package.is_single_file() && package.has(SCRIPT_FILE);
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

/// What is not Lua is left out. The compiler says what is wrong with it.
fn tokenize(code: &str) -> Vec<Range<usize>> {
    let mut lexer = Lexer::new_lazy(code, LuaVersion::luau());
    let tokens = std::iter::from_fn(|| lexer.process_next()).filter_map(|token| match token {
        LexerResult::Ok(token) | LexerResult::Recovered(token, _) => Some(token),
        LexerResult::Fatal(_) => None,
    });
    let words = tokens.filter(|token| !token.token_type().is_trivia());
    let spans = words.map(|token| token.start_position().bytes()..token.end_position().bytes());
    spans.filter(|span| !span.is_empty()).collect()
}
