//! Reads who gets a pattern's points, when, and in which row of the score sheet.

use super::Reader;
use super::table::Table;
use crate::art::Icon;
use crate::ruleset::pattern::{Award, Category, Claim, Look, Part, Rank, Recipient, Ties, When};
use crate::ruleset::{self, FieldType, Node};
use crate::{Problem, Result, limits};

impl Reader<'_> {
    pub(super) fn read_claims(&mut self) -> Result<()> {
        for (_, node) in self.ruleset.tree.section("regions") {
            let pieces = node.get("held_by").map(|it| self.things(it)).transpose()?;
            let alone = node.get("held_alone").map(|it| self.condition(it)).transpose()?;
            let when = node.get("scored").map_or(Ok(When::End), Node::decode)?;
            let pieces = pieces.unwrap_or_else(|| self.all_pieces());
            self.patterns.claims.push(Claim { pieces, alone, when });
        }
        Ok(())
    }

    pub(super) fn award(
        &mut self,
        id: &str,
        name: &str,
        part: &Part,
        table: &Table<'_>,
    ) -> Result<Award> {
        let rank = match table.get("rank") {
            Some(node) => Some(Rank {
                prizes: self.constants(node)?,
                fewest: table.decode("fewest")?.unwrap_or(false),
                ties: table.decode("ties")?.unwrap_or(Ties::Full),
            }),
            None => None,
        };
        let each = part.plain_each().filter(|_| rank.is_none());
        let one_by_one = each.filter(|it| it.only.is_none() && it.limit.is_none());
        let region = one_by_one.and_then(|each| match each.look {
            Look::Region { rule, .. } => rule,
            _ => None,
        });
        let usual = region.map_or(When::End, |rule| self.patterns.claims[usize::from(rule)].when);
        let when = table.decode("when")?.unwrap_or(usual);
        let is_of_regions = one_by_one.is_some_and(|it| matches!(it.look, Look::Region { .. }));
        if when == When::Completed && !is_of_regions {
            let problem = table.node.near("when").problem("only a region can be completed");
            return Err(problem.with_help("write each = \"region\", with no only, limit or rank"));
        }
        let to = is_of_regions.then(|| table.decode("to")).transpose()?.flatten();
        if to == Some(Recipient::Player) && when == When::End {
            let problem = table.node.near("to").problem("at the end it is nobody's turn");
            return Err(problem.with_help("add when = \"completed\""));
        }
        let category = match table.get("category") {
            Some(node) if node.table().is_some() => self.category_of_card(node, each.is_some())?,
            Some(node) => Category::Fixed(self.category(&node.decode::<String>()?, node)?),
            None => Category::Fixed(self.own_category(id, name, table.node)?),
        };
        let labels = [table.decode("label")?, table.decode("otherwise_label")?];
        Ok(Award { category, when, to: to.unwrap_or(Recipient::Holders), rank, region, labels })
    }

    fn category(&self, id: &str, node: &Node) -> Result<Option<usize>> {
        let ids = self.categories.iter().map(|category| (category.id.clone(), ())).collect();
        self.find(&ids, &["categories"], "category", id, node)
    }

    /// The category with the pattern's id, which is added if there is none.
    fn own_category(&mut self, id: &str, name: &str, node: &Node) -> Result<Option<usize>> {
        if let Ok(known) = self.category(id, node) {
            return Ok(known);
        } else if self.categories.len() == limits::DECLARATIONS {
            let message = format!("this is over the limit of {} categories", limits::DECLARATIONS);
            let problem = Problem::new(message).with_help("let rules share one: category = \"…\"");
            return Err(problem.at(node.key_location()));
        }
        let (id, name) = (id.to_owned(), name.to_owned());
        self.categories.push(ruleset::Category {
            id,
            name,
            about: String::new(),
            icon: Icon::Text("✨".to_owned()),
        });
        Ok(Some(self.categories.len() - 1))
    }

    fn category_of_card(&self, node: &Node, has_matches: bool) -> Result<Category> {
        let field = node.get("field").filter(|_| node.keys().count() == 1);
        let field =
            field.ok_or_else(|| node.problem("this should be a category, or { field = \"…\" }"))?;
        let id: String = field.decode()?;
        if self.field_type(&id, field)?.is_some_and(|it| it != FieldType::Category) {
            return Err(field.problem(format!("the field \"{id}\" holds no category")));
        } else if !has_matches {
            let help = "it goes with each = …, and with no rank or step on the total";
            return Err(node
                .problem("this rule has no card to read a category from")
                .with_help(help));
        }
        Ok(Category::OfCard(self.by_class(|_, kind| {
            let category = kind.fields.get(&id)?.as_str()?;
            self.categories.iter().position(|it| it.id == category)
        })))
    }
}
