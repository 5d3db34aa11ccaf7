use std::process::ExitCode;

use clap::Args;
use serde::Serialize;
use tilewright::Result;
use tilewright::ruleset::{Recipe, Ruleset, Source, Variant, bundled_names};

use super::options::find_ruleset;
use super::output::Output;

#[derive(Debug, Args)]
pub struct ListRulesets {
    /// List only this ruleset, with its settings too
    ruleset: Option<String>,
}

#[derive(Serialize)]
struct RulesetList {
    rulesets: Vec<RulesetRow>,
}

#[derive(Serialize)]
struct RulesetRow {
    id: String,
    name: String,
    about: String,
    players: [usize; 2],
    variants: Vec<VariantRow>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    settings: Vec<SettingRow>,
}

#[derive(Serialize)]
struct VariantRow {
    id: String,
    name: String,
    about: String,
}

#[derive(Serialize)]
struct SettingRow {
    key: String,
    value: serde_json::Value,
    about: String,
}

impl ListRulesets {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let sources = match &self.ruleset {
            Some(name) => vec![find_ruleset(name)?],
            None => bundled_names().into_iter().map(Source::Bundled).collect(),
        };
        let rows =
            sources.into_iter().map(|source| RulesetRow::new(source, self.ruleset.is_some()));
        let listing = RulesetList { rulesets: rows.collect::<Result<_>>()? };
        output.result(&listing, || {
            listing.rulesets.iter().map(RulesetRow::in_words).collect::<Vec<_>>().join("\n\n")
        });
        Ok(ExitCode::SUCCESS)
    }
}

impl RulesetRow {
    fn new(source: Source, with_settings: bool) -> Result<Self> {
        let variants = Variant::available(&source).into_iter().map(|variant| VariantRow {
            about: variant.problem.map_or(variant.about, |problem| problem.summary()),
            id: variant.id,
            name: variant.name,
        });
        let ruleset = Ruleset::load(&Recipe::new(source))?;
        let settings = ruleset.settings().filter(|_| with_settings).map(|setting| SettingRow {
            key: setting.key.clone(),
            value: setting.value.clone(),
            about: setting.about.clone(),
        });
        Ok(Self {
            id: ruleset.id().to_owned(),
            name: ruleset.name().to_owned(),
            about: ruleset.about().to_owned(),
            players: ruleset.players().into_inner().into(),
            variants: variants.collect(),
            settings: settings.collect(),
        })
    }

    fn in_words(&self) -> String {
        let [fewest, most] = self.players;
        let players = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        let mut lines = vec![
            format!("{}: {}, for {players} players", self.id, self.name),
            format!("  {}", self.about),
        ];
        lines.extend(
            self.variants.iter().map(|row| format!("  --variant {:<20} {}", row.id, row.about)),
        );
        lines.extend(self.settings.iter().map(|row| {
            format!("  --set {:<36} {}", format!("{}={}", row.key, row.value), row.about)
        }));
        lines.join("\n")
    }
}
