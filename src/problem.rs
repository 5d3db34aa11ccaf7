use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// The result of anything that reads a designer's files or runs their rules.
pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// Something wrong with a ruleset, setting, position or save: its cause, place and likely fix.
///
/// It displays as a compiler would show it, with the offending line quoted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    help: Option<String>,
    location: Option<Location>,
    is_runaway: bool,
}

/// A line of a designer's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file as it is named in messages, such as `my-game/rules.lua`.
    pub file: String,
    /// Where the file is on disk, unless it is bundled or was read from a save.
    pub path: Option<PathBuf>,
    /// The line's number, from 1.
    pub line: usize,
    pub(crate) text: String,
    /// The bytes of `text` that are at fault.
    pub(crate) span: Range<usize>,
}

impl Problem {
    /// A problem with this cause, and no place or fix yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            help: None,
            location: None,
            is_runaway: false,
        }))
    }

    /// Says that there is no `what` called `name`, and which of the `known` ones may be meant.
    pub(crate) fn unknown(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let known = Vec::from_iter(known.into_iter().map(|name| name.as_ref().to_owned()));
        Self::none_of(what, name, &known)
    }

    // Not generic, so that it is compiled once for its many callers.
    fn none_of(what: &str, name: &str, known: &[String]) -> Self {
        const MOST_LISTED: usize = 16;
        let problem = Self::new(format!("there is no {what} \"{name}\""));
        match closest(name, known) {
            Some(guess) => problem.with_help(format!("did you mean \"{guess}\"?")),
            None if known.is_empty() => problem,
            None if known.len() > MOST_LISTED => {
                problem.with_help(format!("there are: {}, …", known[..MOST_LISTED].join(", ")))
            }
            None => problem.with_help(format!("there are: {}", known.join(", "))),
        }
    }

    /// Adds the likely fix.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds the place, unless a more exact one is known already.
    #[must_use]
    pub(crate) fn at(mut self, location: impl Into<Option<Location>>) -> Self {
        self.0.location = self.0.location.or(location.into());
        self
    }

    /// Moves it to another place, and keeps the earlier one in the message.
    #[must_use]
    pub(crate) fn moved_to(mut self, location: Location) -> Self {
        if let Some(earlier) = self.0.location.replace(location) {
            self.0.message += &format!(" (from {earlier})");
        }
        self
    }

    /// Puts what was being done in front of the cause.
    #[must_use]
    pub(crate) fn during(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// Marks it as that of a rule which ran until the sandbox stopped it.
    #[must_use]
    pub(crate) fn runaway(mut self) -> Self {
        self.0.is_runaway = true;
        self
    }

    pub(crate) fn is_runaway(&self) -> bool {
        self.0.is_runaway
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The likely fix.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The line at fault.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// Place, cause and fix on one line.
    pub fn summary(&self) -> String {
        let place = self.location().map(|at| format!("{at}: ")).unwrap_or_default();
        let help = self.help().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{place}{}{help}", self.message())
    }

    /// The full message with a terminal's colours, as an error or else as a warning.
    pub fn coloured(&self, is_error: bool) -> String {
        self.render(if is_error { Level::ERROR } else { Level::WARNING }, &Renderer::styled())
    }

    fn render(&self, level: Level<'_>, renderer: &Renderer) -> String {
        let mut group = Group::with_title(level.primary_title(self.message()));
        // A fix stands beside its marker if there is room on the line, and otherwise below.
        const WIDTH: usize = 100;
        let fits = |help: &&str| self.location().is_some_and(|at| at.span.end + help.len() < WIDTH);
        let beside = self.help().filter(fits);
        if let Some(at) = self.location() {
            let marker = AnnotationKind::Primary.span(at.span.clone()).label(beside);
            let snippet = Snippet::source(&at.text).path(&at.file).line_start(at.line);
            group = group.element(snippet.annotation(marker));
        }
        if let Some(help) = self.help().filter(|_| beside.is_none()) {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Level::ERROR, &Renderer::plain()))
    }
}

impl std::error::Error for Problem {}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// The known name that `name` is most likely a misspelling of.
pub(crate) fn closest<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let tolerance = (name.chars().count() / 3).max(1);
    let distance = |candidate: &str| strsim::osa_distance(&name, &candidate.to_lowercase());
    let candidates = || known.iter().map(AsRef::as_ref);
    candidates()
        .min_by_key(|candidate| distance(candidate))
        .filter(|candidate| distance(candidate) <= tolerance)
        .or_else(|| candidates().find(|candidate| candidate.ends_with(&format!(".{name}"))))
}
