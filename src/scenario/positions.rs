use std::path::Path;

use serde::Serialize;
use serde_json::Value as Json;

use crate::files::TextFile;
use crate::ruleset::Node;
use crate::script::{PositionReader, Score};
use crate::{Location, Problem, Result, limits};

/// One position of a file. What it means is for a ruleset to say.
#[derive(Debug)]
pub struct Position {
    location: Location,
    data: Result<Json>,
}

/// The result of a game that ends in a position.
#[derive(Clone, Debug, Serialize)]
pub struct ScoredPosition {
    /// The scores, by seat.
    pub scores: Vec<Score>,
    /// What else the ruleset reports about it.
    pub facts: Json,
}

impl Position {
    /// Reads a .toml or .json file with one position, or a .jsonl file with one on each line.
    ///
    /// A position that cannot be parsed is still listed, and fails when it is scored.
    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        let file = TextFile::read(path, limits::SAVE_BYTES)?;
        let at_line = |line, data| Self { location: file.line(line), data };
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "toml" => Ok(vec![at_line(1, Node::parse(&file).map(|node| node.to_json()))]),
            "json" => Ok(vec![at_line(1, file.parse_json(&file.text, 1))]),
            "jsonl" if file.text.trim().is_empty() => {
                Err(Problem::new("this file holds no position").at(file.line(1)))
            }
            "jsonl" => {
                let lines = file.text.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty());
                Ok(lines.map(|(text, line)| at_line(line, file.parse_json(text, line))).collect())
            }
            _ => Err(Problem::new(format!("cannot tell what sort of file {} is", path.display()))
                .with_help("name it .toml, .json, or .jsonl for one position a line")),
        }
    }

    /// Where it starts.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Scores it as a game that ends there.
    pub fn score(&self, reader: &mut PositionReader) -> Result<ScoredPosition> {
        let data = self.data.as_ref().map_err(Problem::clone)?;
        let scored = reader.read(data).and_then(|(engine, state)| {
            Ok(ScoredPosition {
                scores: engine.standings(&state)?.scores(engine.ruleset()),
                facts: engine.facts(&state)?,
            })
        });
        scored.map_err(|problem| problem.moved_to(self.location.clone()))
    }
}
