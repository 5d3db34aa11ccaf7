//! One study at every number of players.

use serde::Serialize;

use super::summary::{SentenceRank, Summary, list};
use super::{Findings, ReportTable, SEAT_GAP};
use crate::words::count;

/// The figures that are set side by side.
pub(super) const FIGURES: [&str; 7] =
    [SEAT_GAP, "mean_score", "turns", "margin", "decided", "skill", "none_win"];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct PlayerCounts {
    pub summary: Vec<String>,
    #[serde(flatten)]
    pub words: Summary,
    /// The numbers of players, and the findings for each. There is at least one.
    pub players: Vec<usize>,
    pub by_players: Vec<Findings>,
}

impl PlayerCounts {
    pub fn of(by_players: Vec<Findings>) -> Option<Self> {
        let players: Vec<_> = by_players.iter().map(|it| it.report().seats.len()).collect();
        let (first, last) = (by_players.first()?, by_players.last()?);
        // Flaws come first, and then one plain fact for each number of players.
        let mut findings = Vec::new();
        for (part, &players) in by_players.iter().zip(&players) {
            let mut is_first_fact = true;
            for (rank, sentence) in &part.words().findings {
                let is_common = (by_players.iter())
                    .all(|other| other.words().findings.iter().any(|(_, it)| it == sentence));
                let prefix = match is_common {
                    true if std::ptr::eq(part, first) => String::new(),
                    true => continue,
                    false => count(players as u64, "player") + ": ",
                };
                let rank = match *rank {
                    SentenceRank::Answer | SentenceRank::Fact if is_first_fact => {
                        SentenceRank::Fact
                    }
                    SentenceRank::Answer | SentenceRank::Fact => SentenceRank::Note,
                    rank => rank,
                };
                is_first_fact &= rank != SentenceRank::Fact;
                findings.push((rank, prefix + sentence));
            }
        }
        if by_players.len() > 1 && first.has_figures() && last.has_figures() {
            let [turns, score] = ["turns", "mean_score"].map(|key| {
                let [from, to] = [first, last].map(|it| it.report().figures[key].estimate.mean);
                format!("from {from:.1} to {to:.1}")
            });
            let [fewest, most] = [first, last].map(|part| part.report().seats.len() as u64);
            let range = format!("From {} to {most}", count(fewest, "player"));
            let sentence =
                format!("{range}, a game's turns go {turns}, and a player's points {score}.");
            findings.push((SentenceRank::Aim, sentence));
        }
        let numbers = list(players.iter().map(usize::to_string))?;
        let played = format!("{} The report covers {numbers} players.", first.played());
        let (summary, words) = Summary::of(played, findings);
        Some(Self { summary, words, players, by_players })
    }

    pub fn tables(&self) -> Vec<ReportTable> {
        let titles: Vec<_> = self.players.iter().map(|&it| count(it as u64, "player")).collect();
        let header: Vec<_> =
            ["Figure"].into_iter().chain(titles.iter().map(String::as_str)).collect();
        let row = |key: &str| {
            let figures = self.by_players.iter().map(|part| &part.report().figures[key]);
            let label = figures.clone().find(|figure| figure.games > 0)?.label.clone();
            Some([label].into_iter().chain(figures.map(ToString::to_string)).collect())
        };
        let overview = ReportTable::new(&header, FIGURES.into_iter().filter_map(row));
        let details = self.by_players.iter().zip(&titles).flat_map(|(part, title)| {
            part.tables().into_iter().map(move |mut table| {
                table.header[0] += &format!(", {title}");
                ReportTable { is_detail: true, ..table }
            })
        });
        [overview].into_iter().chain(details).collect()
    }
}
