use std::process::ExitCode;

use clap::Args;
use serde_json::json;
use tilewright::versions::{KeptResult, SavedGame, Version, Versions};
use tilewright::{Result, files};

use super::options::{RulesArgs, load};
use super::output::Output;

#[derive(Debug, Args)]
pub struct ListOrKeep {
    #[command(flatten)]
    rules: RulesArgs,
    /// Keep the rules as they are now under this name; RULESET@NAME then stands for them
    #[arg(long, value_name = "NAME")]
    keep: Option<String>,
}

impl ListOrKeep {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let recipe = self.rules.recipe()?;
        let versions = Versions::of(&recipe.ruleset, &files::data_folder()?);
        let kept = self.keep.map(|name| versions.keep_as(&*load(&recipe)?, &name)).transpose()?;
        let all = versions.list();
        let played = versions.played(&all);
        let games = |version: &Version| {
            Vec::from_iter(played.iter().filter(|it| it.version == version.number))
        };
        let found = versions.results(&all);
        let results = |version: &Version| {
            Vec::from_iter(found.iter().filter(|it| it.0 == version.number).map(|it| &it.1))
        };
        let data = all.iter().map(|version @ Version { number, name, changes, .. }| {
            let saves = games(version).into_iter().map(|game| game.path.to_string_lossy());
            let saves = Vec::from_iter(saves);
            json!({ "number": number, "name": name, "time": version.time, "changes": changes, "saves": saves, "results": results(version) })
        });
        let game = &self.rules.ruleset;
        output.result(&json!({ "versions": Vec::from_iter(data) }), || match kept {
            Some(kept) => format!("Kept these rules. Use them as \"{game}@{}\".", kept.title()),
            None if all.is_empty() => {
                format!("{game} has no versions yet. Keep one with --keep NAME.")
            }
            None => Vec::from_iter(all.iter().map(|it| describe(it, &games(it), &results(it))))
                .join("\n"),
        });
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(version: &Version, games: &[&SavedGame], results: &[&KeptResult]) -> String {
    let name = version.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
    let mut lines = vec![format!("{}. {}{name}", version.number, version.when())];
    lines.extend(version.changes.iter().cloned());
    for game in games {
        lines.push(format!("Played in {}", game.path.display()));
        lines.extend(game.figures().map(|figures| format!("  {figures}")));
        lines.extend(game.notes.iter().map(|note| format!("  {}: {}", note.author, note.text)));
    }
    for result in results {
        lines.push(format!("In the lab: {}", result.played));
        lines.extend(result.summary.iter().map(|sentence| format!("  {sentence}")));
    }
    lines.join("\n    ")
}
