//! Reads where a part looks, and what it looks for.

use super::Reader;
use super::table::Table;
use crate::ruleset::Node;
use crate::ruleset::pattern::{
    Among, Axis, Each, Level, Likeness, Look, Noun, Scope, Selection, Size, Turning,
};
use crate::{Problem, Result, limits};

const LOOKS: [&str; 9] =
    ["pair", "row", "column", "row or column", "line", "shape", "group", "set", "region"];

impl Reader<'_> {
    pub(super) fn selection(&mut self, of: Option<&Node>, table: &Table<'_>) -> Result<Selection> {
        let filter = of.map_or_else(|| Ok(self.all_cards()), |node| self.things(node))?;
        let test = self.test(table)?.map(Box::new);
        Ok(Selection { filter, scope: self.scope(table)?, test, by: None })
    }

    /// A selection whose cards are compared with each other.
    pub(super) fn compared(&mut self, of: Option<&Node>, table: &Table<'_>) -> Result<Selection> {
        let by = table.get("by").map(|node| self.likeness(node)).transpose()?;
        Ok(Selection { by, ..self.selection(of, table)? })
    }

    fn scope(&mut self, table: &Table<'_>) -> Result<Scope> {
        let (whose, among) = (table.decode("whose")?, table.several::<Among>("among")?);
        let mut scope = Scope { place: None, whose, among, reach: 1 };
        if let Some(node) = table.get("in") {
            if !scope.among.is_empty() {
                let problem = node.problem("this has both \"in\" and \"among\"");
                return Err(problem.with_help("leave out one: in is a whole place"));
            }
            let (id, places) = (node.decode::<String>()?, &self.ruleset.places);
            let place = self.find(places, &["piles", "grids"], "pile or grid", &id, node)?;
            // One past the last place stands for a removed one, which holds nothing.
            scope.place = place.or(Some(places.len()));
        }
        if let Some(node) =
            scope.among.contains(&Among::Around).then(|| table.get("reach")).flatten()
        {
            scope.reach = self.whole(node, limits::GRID_SIDE as usize)? as i32;
        }
        Ok(scope)
    }

    fn whole(&mut self, node: &Node, most: usize) -> Result<usize> {
        let number = self.constant(node)?;
        let is_fit = number.fract() == 0.0 && (0.0..=most as f64).contains(&number);
        let wrong = || node.problem(format!("this should be a whole number from 0 to {most}"));
        is_fit.then_some(number as usize).ok_or_else(wrong)
    }

    pub(super) fn each(&mut self, node: &Node, table: &Table<'_>) -> Result<Each> {
        let word = node.decode::<String>().unwrap_or_default();
        let (look, selection) = self.look(&word, node, table)?;
        let likeness = match look {
            Look::One | Look::Whole(_) | Look::Region { .. } => Likeness::Mixed,
            Look::Group { .. } => table.decode("kinds")?.unwrap_or(Likeness::Same),
            Look::Set => table.decode("kinds")?.unwrap_or(Likeness::Different),
            _ => table.decode("kinds")?.unwrap_or(Likeness::Mixed),
        };
        if likeness == Likeness::Different && matches!(look, Look::Group { .. } | Look::Line(_)) {
            let problem =
                table.node.near("kinds").problem(format!("a {word} is \"same\" or \"mixed\""));
            return Err(problem.with_help("add where = { all = \"different\" }"));
        }
        let is_sized = matches!(look, Look::Line(_) | Look::Group { .. } | Look::Set);
        let size = is_sized.then(|| table.get("size")).flatten().map(|it| self.size(it));
        let usual = Each::of(look, selection, likeness);
        Ok(Each {
            size: size.transpose()?.unwrap_or(usual.size),
            overlap: table.decode("overlap")?.unwrap_or(true),
            only: table.decode("only")?,
            limit: self.optional(table, "limit")?,
            points: self.optional(table, "points")?.unwrap_or(1.0.into()),
            otherwise: self.optional(table, "otherwise")?,
            ..usual
        })
    }

    fn look(&mut self, word: &str, node: &Node, table: &Table<'_>) -> Result<(Look, Selection)> {
        let plain = |look, reader: &mut Self| Ok((look, reader.selection(None, table)?));
        let look = match word {
            "row" => return plain(Look::Whole(vec![Axis::Rows]), self),
            "column" => return plain(Look::Whole(vec![Axis::Columns]), self),
            "row or column" => return plain(Look::Whole(vec![Axis::Rows, Axis::Columns]), self),
            "region" => return plain(self.region(node, table)?, self),
            "shape" => return Ok((self.shape(node, table)?, self.compared(None, table)?)),
            "pair" => {
                let with = table.get("with").or(table.get("of"));
                let with = with.map_or_else(|| Ok(self.all_cards()), |it| self.things(it))?;
                Look::Pair { with, linked: table.decode("linked")?.unwrap_or(true) }
            }
            "line" => match table.several("along")? {
                axes if axes.is_empty() => Look::Line(vec![Axis::Rows, Axis::Columns]),
                axes => Look::Line(axes),
            },
            "group" => Look::Group { linked: table.decode("linked")?.unwrap_or(false) },
            "set" => Look::Set,
            _ => {
                self.things(node).map_err(|problem| {
                    match crate::problem::closest(word, &LOOKS) {
                        Some(look) => problem.with_help(format!("did you mean \"{look}\"?")),
                        None => problem,
                    }
                })?;
                return Ok((Look::One, self.selection(table.get("of").or(Some(node)), table)?));
            }
        };
        let selection = self.compared(table.get("of"), table)?;
        if look != Look::Set && matches!(selection.filter.level, Level::Zones | Level::Marks) {
            let problem = table.node.near("of").problem(format!("a {word} is of cards or tiles"));
            return Err(problem.with_help("zones connect into regions: write each = \"region\""));
        }
        Ok((look, selection))
    }

    fn region(&mut self, node: &Node, table: &Table<'_>) -> Result<Look> {
        let missing = || node.problem("this needs a kind of region").with_help("add of = \"…\"");
        let (of, regions) = (table.get("of").ok_or_else(missing)?, &self.ruleset.landscape.regions);
        let id: String = of.decode()?;
        let rule = self.find(regions, &["regions"], "region", &id, of)?;
        let noun = Noun::new(rule.map_or(&id, |rule| &regions[rule].name), None);
        Ok(Look::Region { rule: rule.map(|rule| rule as u8), noun })
    }

    fn shape(&mut self, node: &Node, table: &Table<'_>) -> Result<Look> {
        let missing = || {
            let help = "add shape = [\"a b\", \"c .\"], with a word for each cell";
            Problem::new("this needs the cells of the shape").with_help(help)
        };
        let rows = table.get("shape").ok_or_else(|| missing().at(node.location()))?;
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(rows.one_or_more()) {
            for (x, word) in (0..).zip(row.decode::<String>()?.split_whitespace()) {
                if cells.len() == limits::SHAPE_CELLS {
                    let limit = limits::SHAPE_CELLS;
                    return Err(row.problem(format!("this is over the limit of {limit} cells")));
                } else if word != "." {
                    let filter = self.things(&row.with_json(&word.into()))?;
                    if matches!(filter.level, Level::Zones | Level::Marks) {
                        return Err(row.problem(format!("\"{word}\" is no card or tile")));
                    }
                    cells.push(([x, y], filter));
                }
            }
        }
        if cells.is_empty() {
            return Err(missing().at(rows.location()));
        }
        Ok(Look::Shape { cells, turning: table.decode("turn")?.unwrap_or(Turning::Turned) })
    }

    fn size(&mut self, node: &Node) -> Result<Size> {
        let ends = node.one_or_more().iter().map(|end| self.whole(end, limits::ITEMS));
        match ends.collect::<Result<Vec<_>>>()?[..] {
            [size] => Ok(Size { fewest: size.max(1), most: size.max(1) }),
            [fewest, most] if fewest <= most => {
                Ok(Size { fewest: fewest.max(1), most: most.max(1) })
            }
            _ => Err(node.problem("this should be a number, or the fewest and the most")),
        }
    }
}
