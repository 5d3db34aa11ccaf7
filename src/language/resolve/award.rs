//! Resolves who gets a pattern's points, when, and in which row of the score sheet.

use super::{Resolver, refuse};
use crate::art::Icon;
use crate::language::pattern::{
    Award, AwardCategory, Claim, Look, Part, Rank, Recipient, Ties, When,
};
use crate::language::syntax::{CategoryName, Key, RuleKeys};
use crate::ruleset::{Category, FieldType, Node};
use crate::{Result, limits};

impl Resolver<'_> {
    pub(super) fn claims(&mut self) -> Result<Vec<Claim>> {
        let mut claims = Vec::new();
        for (_, node) in self.ruleset.tree.section("regions") {
            let pieces = node.get("held_by").map(|it| self.things(&Key::read(it)?)).transpose()?;
            let written_alone = node.get("held_alone").map_or(Ok(Key::default()), Key::read)?;
            let alone = written_alone.given().map(|it| self.about(true, |this| this.condition(it)));
            claims.push(Claim {
                pieces: pieces.unwrap_or_else(|| self.all_pieces()),
                alone: alone.transpose()?,
                written_alone,
                when: node.get("scored").map_or(Ok(When::End), Node::decode)?,
            });
        }
        Ok(claims)
    }

    /// Finds the mistakes in a rule that is in no file yet.
    pub fn check_rule(&mut self, keys: &RuleKeys) -> Result<()> {
        let part = self.part(&keys.part)?;
        self.award("", "", &part, keys, &self.patterns.claims).map(drop)
    }

    pub(super) fn award(
        &mut self,
        id: &str,
        name: &str,
        part: &Part,
        keys: &RuleKeys,
        claims: &[Claim],
    ) -> Result<Award> {
        let (is_unranked, help) = (!keys.rank.is_given(), "it goes with rank = […]");
        refuse(&keys.fewest, "fewest", is_unranked, help)?;
        refuse(&keys.ties, "ties", is_unranked, help)?;
        refuse(&keys.unless_all_tie, "unless_all_tie", is_unranked, help)?;
        let rank = keys.rank.given().map(|prizes| self.constants(prizes)).transpose()?;
        let rank = rank.map(|prizes| Rank {
            prizes,
            fewest: keys.fewest.or(false),
            ties: keys.ties.or(Ties::Full),
            unless_all_tie: keys.unless_all_tie.or(false),
        });
        let each = part.plain_each().filter(|_| is_unranked);
        let one_by_one = each.filter(|it| it.only.is_none() && it.limit.is_none());
        let regions = one_by_one.and_then(|each| match each.look {
            Look::Region(rule) => Some(rule),
            _ => None,
        });
        let region = regions.flatten();
        let when = keys.when.or(region.map_or(When::End, |rule| claims[usize::from(rule)].when));
        if when == When::Completed && regions.is_none() {
            let problem = keys.when.problem("only a region can be completed");
            return Err(problem.with_help("write each = \"region\", with no only, limit or rank"));
        }
        if when == When::Round && regions.is_some() {
            let problem = keys.when.problem("regions cannot be scored after each round");
            return Err(problem.with_help("write when = \"called\", and award them in a step"));
        }
        // The last round is scored with the end of the game.
        let (is_each_round, when) =
            (when == When::Round, if when == When::Round { When::End } else { when });
        refuse(&keys.to, "to", regions.is_none(), "it goes with each = \"region\"")?;
        let to = keys.to.or(Recipient::Holders);
        if to == Recipient::Player && when == When::End {
            let problem = keys.to.problem("at the end it is nobody's turn");
            return Err(problem.with_help("add when = \"completed\""));
        }
        let category = match keys.category.get() {
            Some(CategoryName::OfCard { field }) => {
                self.category_of_card(field, &keys.category, each.is_some())?
            }
            _ => AwardCategory::Fixed(self.category(&keys.category, id, name)?),
        };
        let labels = [&keys.label, &keys.otherwise_label].map(|it| it.text().map(str::to_owned));
        Ok(Award { category, when, is_each_round, to, rank, region, labels })
    }

    fn all_categories(&self) -> impl Iterator<Item = &Category> {
        self.ruleset.categories().iter().chain(&self.categories)
    }

    /// The category that a key names. By default it is the one with `own_id`, which is added if need be.
    pub(super) fn category(
        &mut self,
        key: &Key<CategoryName>,
        own_id: &str,
        own_name: &str,
    ) -> Result<Option<usize>> {
        let ids: indexmap::IndexMap<_, _> =
            self.all_categories().map(|it| (it.id.clone(), ())).collect();
        let find = |id| self.find(&ids, &["categories"], "category", id, key);
        match (key.get(), find(own_id)) {
            (Some(CategoryName::Fixed(id)), _) => find(id),
            (Some(CategoryName::OfCard { .. }), _) => Err(key.problem("this should be a category")),
            (None, Ok(known)) => Ok(known),
            (None, Err(_)) if ids.len() == limits::DECLARATIONS => {
                let message = format!("this is over the limit of {} categories", ids.len());
                Err(key.problem(message).with_help("let rules share one: category = \"…\""))
            }
            (None, Err(_)) => {
                let (id, name, about) = (own_id.to_owned(), own_name.to_owned(), String::new());
                self.categories.push(Category {
                    id,
                    name,
                    about,
                    icon: Icon::Text("✨".to_owned()),
                });
                Ok(Some(ids.len()))
            }
        }
    }

    fn category_of_card(
        &self,
        field: &str,
        key: &Key<CategoryName>,
        has_matches: bool,
    ) -> Result<AwardCategory> {
        if self.field_type(field, key)?.is_some_and(|it| it != FieldType::Category) {
            return Err(key.problem(format!("the field \"{field}\" holds no category")));
        } else if !has_matches {
            let help = "it goes with each = …, and with no rank or arithmetic on the total";
            return Err(key
                .problem("this rule has no card to read a category from")
                .with_help(help));
        }
        Ok(AwardCategory::OfCard(self.by_class(|_, kind| {
            let category = kind.fields.get(field)?.as_str()?;
            self.all_categories().position(|it| it.id == category)
        })))
    }
}
