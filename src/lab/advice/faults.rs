//! Reads a report for what a designer would want to change.
//!
//! Each fault must be both large and sure, allowing for how many of its sort were looked for.

use indexmap::IndexMap;

use super::FaultKind;
use super::numbers::{self, TunableNumber};
use crate::lab::{Figure, FigureUnit, Report, Usage};
use crate::ruleset::{Category, Ruleset};

/// A component is too strong if its holders surely win this much of what a fair share leaves.
const TOO_STRONG: f64 = 0.4;
/// The same for a scoring rule, which often only marks whoever has played better.
const TOO_STRONG_RULE: f64 = 0.7;
/// The same for whoever leads after a third of the game. In a race of dice that is about 0.4.
const RUNAWAY: f64 = 0.7;
/// Choices do not matter if thinking surely wins less than this of what random play loses.
const NO_CHOICES: f64 = 0.35;
/// A seat's advantage matters from this much win rate on.
const UNFAIR: f64 = 0.05;
/// A component's holders are judged only if it sets players apart in this share of the games.
const FEWEST_CONTESTS: f64 = 0.1;
/// A category dwarfs the rest if it gives this many times as much as they do, for each of them.
const DWARFING: f64 = 12.0;
/// The most faults of one sort that are told.
const MOST_OF_A_SORT: usize = 3;

pub(super) struct Fault {
    pub kind: FaultKind,
    pub text: String,
    pub subject: Option<String>,
    /// None if there is nothing to try.
    pub target: Option<Target>,
}

/// What a remedy must bring about.
pub(super) struct Target {
    /// The key of the figure that shows the fault, and that figure now.
    pub key: String,
    pub now: Figure,
    /// The values of it that would be right.
    pub goal: [f64; 2],
    /// The end of a sentence, with `{}` for the figure's new value.
    pub words: String,
    pub numbers: Vec<TunableNumber>,
}

struct Examination<'a> {
    rules: &'a Ruleset,
    report: &'a Report,
    faults: Vec<Fault>,
}

/// The most important first.
pub(super) fn find(rules: &Ruleset, report: &Report) -> Vec<Fault> {
    let mut it = Examination { rules, report, faults: Vec::new() };
    report.mishaps().for_each(|text| it.add(FaultKind::Broken, None, text));
    if report.has_figures() {
        if let Some(better) = report.better_player() {
            it.add(FaultKind::BotBeaten, better.subject.as_deref(), better.warning());
        }
        it.missed_aims();
        it.idle_choices();
        if report.seats.len() > 1 && !report.is_cooperative() {
            it.unfair_seats();
            it.strong_components();
            it.strong_rules();
            it.runaway_leader();
            it.decisive_category();
        }
        it.dwarfing_category();
        it.dead_components();
        it.dead_rules();
    }
    it.faults.sort_by_key(|fault| fault.kind);
    it.faults
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Examination<'_> {
    fn add(&mut self, kind: FaultKind, subject: Option<&str>, text: String) {
        self.faults.push(Fault { kind, text, subject: subject.map(str::to_owned), target: None });
    }

    /// Says what would mend the fault that was added last.
    fn aim(&mut self, key: &str, goal: [f64; 2], words: &str, numbers: Vec<TunableNumber>) {
        let now = self.report.figure(key).ok().filter(|it| it.games > 0 && !numbers.is_empty());
        if let Some((fault, now)) = self.faults.last_mut().zip(now) {
            fault.target =
                Some(Target { key: key.to_owned(), now, goal, words: words.to_owned(), numbers });
        }
    }

    /// A fair share of the wins, and this much of the rest.
    fn above_even(&self, part: f64) -> f64 {
        let even = self.report.even_rate();
        even + part * (1.0 - even)
    }

    fn missed_aims(&mut self) {
        for (key, aim) in self.report.aims.iter().filter(|(_, aim)| aim.met == Some(false)) {
            self.add(FaultKind::MissedAim, Some(key), aim.sentence.clone());
            let mut numbers = match key.split('.').collect::<Vec<_>>()[..] {
                ["category" | "leader", id] => numbers::of_category(self.rules, id),
                ["rule", "scoring", id, ..] => {
                    numbers::of_rule(self.rules, &format!("scoring.{id}"))
                }
                ["component", id, ..] => numbers::of_component(self.rules, id),
                _ => Vec::new(),
            };
            if numbers.is_empty() {
                numbers = numbers::of_game(self.rules);
            }
            let goal = [aim.at_least.unwrap_or(f64::MIN), aim.at_most.unwrap_or(f64::MAX)];
            self.aim(key, goal, "it is {}", numbers);
        }
    }

    fn unfair_seats(&mut self) {
        let Some(lean) = self.report.lean().filter(|it| it.is_sure) else { return };
        let (rate, even) = (lean.rate.estimate.mean, self.report.even_rate());
        if (rate - even).abs() >= UNFAIR {
            let text = format!(
                "{} wins {}, where {} would be even.",
                lean.who,
                percent(rate),
                percent(even)
            );
            self.add(FaultKind::Unfair, None, text);
            // Drawing the starter by lot evens out the seats, but only hides the advantage.
            let key = match self.report.has_own_order() {
                true => lean.key,
                false => lean.key.replace("seat.", "order."),
            };
            self.aim(&key, [even; 2], "that becomes {}", numbers::of_game(self.rules));
        }
    }

    /// Those whose holders surely win more than this part of the rest, the strongest first.
    fn strongest<'a>(
        &self,
        usages: &'a IndexMap<String, Usage>,
        part: f64,
    ) -> impl Iterator<Item = (&'a String, &'a Usage, &'a Figure)> + use<'a> {
        let (strict, games) = (self.report.confidence.for_verdict(usages.len()), self.report.games);
        let held = usages.iter().filter_map(|(id, it)| Some((id, it, it.holder.as_ref()?)));
        let mut held: Vec<_> =
            held.filter(|it| it.2.games as f64 >= FEWEST_CONTESTS * games as f64).collect();
        held.sort_by(|a, b| b.2.estimate.mean.total_cmp(&a.2.estimate.mean));
        held.retain(|it| it.2.at(strict).low > self.above_even(part));
        held.into_iter().take(MOST_OF_A_SORT)
    }

    fn strong_components(&mut self) {
        let (report, is_unfair) =
            (self.report, self.faults.iter().any(|it| it.kind == FaultKind::Unfair));
        for (id, usage, rate) in self.strongest(&report.components, TOO_STRONG) {
            let numbers = numbers::of_component(self.rules, id);
            // A piece that one seat always plays with only echoes that seat's advantage.
            if numbers.is_empty() && is_unfair && rate.games == report.games {
                continue;
            }
            let text = format!("Whoever has {} wins {}.", usage.name, percent(rate.estimate.mean));
            self.add(FaultKind::TooStrong, Some(id), text);
            let goal = [report.even_rate(), self.above_even(0.75 * TOO_STRONG)];
            self.aim(&format!("component.{id}.holder"), goal, "they win {}", numbers);
        }
    }

    /// The only rule that scores is how the game is won, and so is not too strong.
    fn strong_rules(&mut self) {
        let rules = &self.report.scoring_rules;
        let has_rivals = rules.values().filter(|it| !it.is_unused()).count() > 1;
        for (id, usage, rate) in self.strongest(rules, TOO_STRONG_RULE).filter(|_| has_rivals) {
            let (name, rate) = (&usage.name, percent(rate.estimate.mean));
            let text = format!("Whoever scores for {name}, when others do not, wins {rate}.");
            self.add(FaultKind::TooStrong, id.strip_prefix("scoring."), text);
            let goal = [self.report.even_rate(), self.above_even(TOO_STRONG)];
            let numbers = numbers::of_rule(self.rules, id);
            self.aim(&format!("rule.{id}.holder"), goal, "they win {}", numbers);
        }
    }

    fn runaway_leader(&mut self) {
        let rate = &self.report.figures["early_leader"];
        let is_usual = 2 * rate.games > self.report.games;
        if is_usual && rate.at(self.report.confidence.for_verdict(1)).low > self.above_even(RUNAWAY)
        {
            let rate = percent(rate.estimate.mean);
            let text = format!(
                "Whoever leads after a third of the game wins {rate}, so the rest of it decides little."
            );
            self.add(FaultKind::Runaway, None, text);
            let goal = [0.0, self.above_even(RUNAWAY - 0.2)];
            self.aim("early_leader", goal, "they win {}", numbers::of_game(self.rules));
        }
    }

    fn idle_choices(&mut self) {
        let Some(skill) = self.report.skill.as_ref().filter(|it| it.is_doubtful) else { return };
        let enough = skill.random_win_rate + NO_CHOICES * (1.0 - skill.random_win_rate);
        if skill.win_rate.high < enough {
            let [thinking, random] = [skill.win_rate.mean, skill.random_win_rate].map(percent);
            let text = format!(
                "Choices hardly matter, or the bot cannot see how they do: it wins {thinking} where random play wins {random}."
            );
            self.add(FaultKind::NoChoices, None, text);
            self.aim("against_random", [enough, 1.0], "it wins {}", numbers::of_game(self.rules));
        }
    }

    fn decisive_category(&mut self) {
        let (report, categories) = (self.report, self.rules.categories());
        let key = |id: &str| format!("leader.{id}");
        let rates =
            categories.iter().filter_map(|it| Some((it, report.figures.get(&key(&it.id))?)));
        let rates = Vec::from_iter(rates.filter(|(_, rate)| 2 * rate.games > report.games));
        let strict = report.confidence.for_verdict(rates.len());
        let top = rates.iter().max_by(|a, b| a.1.estimate.mean.total_cmp(&b.1.estimate.mean));
        let Some((Category { id, name, .. }, rate)) = top.filter(|_| rates.len() > 2) else {
            return;
        };
        if rate.at(strict).low > self.above_even(TOO_STRONG_RULE) {
            let rate = percent(rate.estimate.mean);
            let text = format!("Whoever does best in {name} wins {rate}, so little else matters.");
            self.add(FaultKind::OneStrategy, Some(id), text);
            let goal = [0.0, self.above_even(TOO_STRONG_RULE - 0.2)];
            self.aim(&key(id), goal, "they win {}", numbers::of_category(self.rules, id));
        }
    }

    fn dwarfing_category(&mut self) {
        if self.faults.iter().any(|it| it.kind == FaultKind::OneStrategy) {
            return;
        }
        let points = |id| self.report.figures[&format!("category.{id}")].estimate;
        let mut gains =
            Vec::from_iter(self.rules.categories().iter().map(|it| (it, points(&it.id))));
        gains.retain(|(_, points)| points.mean >= 0.0 && self.rules.sign_of_points() > 0);
        gains.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
        let Some(((top, most), others @ [_, ..])) = gains.split_first() else { return };
        let rest =
            |of: fn(&crate::lab::Estimate) -> f64| others.iter().map(|it| of(&it.1)).sum::<f64>();
        if most.low > DWARFING * rest(|it| it.high) / others.len() as f64 {
            let share = percent(most.mean / (most.mean + rest(|it| it.mean)));
            let text = format!(
                "{} gives {share} of the points, so there is only one way to win.",
                top.name
            );
            self.add(FaultKind::OneStrategy, Some(&top.id), text);
            let goal = [(1.0 + gains.len() as f64) / 2.0, f64::MAX];
            let numbers = numbers::of_category(self.rules, &top.id);
            self.aim("variety", goal, "a player's points are spread over {} categories", numbers);
        }
    }

    fn dead_components(&mut self) {
        let (report, first) = (self.report, self.faults.len());
        let idle: Vec<_> = report.idle_components().map(|(id, _)| id).collect();
        for (id, usage) in &report.components {
            let (name, numbers) = (&usage.name, || numbers::of_component(self.rules, id));
            if self.faults.len() == first + MOST_OF_A_SORT {
                break;
            } else if usage.is_unused() {
                self.add(FaultKind::Dead, Some(id), format!("{name} never came into play."));
            } else if idle.contains(&id) {
                let (used, numbers) = (FigureUnit::Share.show(usage.used.mean), numbers());
                let text = format!(
                    "{name} is taken or played in only {used} of the games, unlike others from its pile."
                );
                self.add(FaultKind::Dead, Some(id), text);
                self.aim(&format!("component.{id}.used"), [0.25, 1.0], "that becomes {}", numbers);
            } else if let Some(rate) = usage.holder.as_ref().map(|it| it.estimate)
                && let Some(number) = numbers::worthless(self.rules, id)
                && rate.low <= report.even_rate()
            {
                let text = format!(
                    "{name} does nothing: it alone in its pile has 0 for {}, and whoever has it wins {}.",
                    number.name,
                    percent(rate.mean)
                );
                self.add(FaultKind::Dead, Some(id), text);
                let goal = [self.above_even(0.1), self.above_even(TOO_STRONG)];
                self.aim(&format!("component.{id}.holder"), goal, "they win {}", vec![number]);
            }
        }
    }

    fn dead_rules(&mut self) {
        let (report, first) = (self.report, self.faults.len());
        let is_dead = |id: &str| report.spreads[&format!("category.{id}")].quartiles == [0; 5];
        let categories = self.rules.categories();
        if categories.iter().all(|it| is_dead(&it.id)) {
            return;
        }
        for category in categories.iter().filter(|it| is_dead(&it.id)).take(MOST_OF_A_SORT) {
            let id = &category.id;
            self.add(
                FaultKind::Dead,
                Some(id),
                format!("Nobody ever scored for {}.", category.name),
            );
            let share = report.figures["mean_score"].estimate.mean.abs() / categories.len() as f64;
            let numbers = numbers::of_category(self.rules, id);
            self.aim(
                &format!("category.{id}"),
                [share / 2.0, share],
                "it gives a player {} points",
                numbers,
            );
        }
        let is_told = self.faults.len() > first;
        // Points in the set-up are a handicap, which may well stand at 0.
        let unused = report
            .scoring_rules
            .iter()
            .filter(|it| it.1.is_unused() && !it.1.name.starts_with("setup ("));
        for (id, rule) in unused.take(if is_told { 0 } else { MOST_OF_A_SORT }) {
            let text = format!("The rule {} never gave a point.", rule.name);
            self.add(FaultKind::Dead, id.strip_prefix("scoring.").or(Some(id)), text);
            let (key, numbers) = (format!("rule.{id}.used"), numbers::of_rule(self.rules, id));
            self.aim(&key, [0.25, 1.0], "it scores in {} of the games", numbers);
        }
    }
}
