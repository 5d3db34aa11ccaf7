//! Works out the edits that the rows of a spreadsheet ask for.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde_json::{Map, Value as Json};

use super::grid::{Cell, CellContent};
use super::mapping::Mapping;
use super::pictures::Pictures;
use super::rows::SheetRow;
use super::{ID, Names, SECTION, cell, fold, slug, words};
use crate::edit::plan::{Staging, style};
use crate::edit::{Catalogue, DeckTotals, Edit, FormField, Input, Section};
use crate::ruleset::appearance::names_an_image;
use crate::ruleset::{Kind, Ruleset, reserved};
use crate::{Problem, Result};

/// The colours of new piles, in turn.
const BACKS: [&str; 6] = ["#3d5f9c", "#a8453a", "#3f8250", "#b5812a", "#71489c", "#2b8189"];

/// Makes the edits of each row in a [`Staging`].
pub(super) struct RowChanges<'a> {
    ruleset: &'a Ruleset,
    mapping: &'a Mapping,
    pictures: &'a Pictures,
    /// The components, new ones too.
    ids: Names,
    /// The id of each pile, by each folded name for it.
    piles: IndexMap<String, String>,
    /// For each tab: the pile of its first card that the game has already.
    piles_of_tabs: HashMap<usize, String>,
    /// Where a new card starts if nothing says.
    usual_pile: Option<String>,
    pub new_piles: Vec<String>,
    warnings: Vec<Problem>,
    missing_pictures: Vec<Problem>,
}

impl<'a> RowChanges<'a> {
    pub fn new(
        ruleset: &'a Ruleset,
        mapping: &'a Mapping,
        pictures: &'a Pictures,
        rows: &IndexMap<String, SheetRow>,
    ) -> Self {
        let piles = || ruleset.places.iter().filter(|(_, place)| place.pile().is_some());
        let by_name = piles().map(|(id, place)| (fold(&place.name), id.clone()));
        let catalogue = Catalogue::new(ruleset, *ruleset.players().end());
        let cards = catalogue.components().iter().filter(|it| it.section == Section::Cards);
        let fullest = DeckTotals::of(cards).piles.into_iter().max_by_key(|(_, copies)| *copies);
        let pile_of_tab = |(id, row): (&String, &SheetRow)| {
            Some((row.at.0, ruleset.places.get_index(ruleset.kinds.get(id)?.home?)?.0.clone()))
        };
        Self {
            ruleset,
            mapping,
            pictures,
            piles_of_tabs: rows.iter().rev().filter_map(pile_of_tab).collect(),
            ids: Names::new(ruleset.kinds.keys().chain(rows.keys())),
            piles: by_name.chain(piles().map(|(id, _)| (fold(id), id.clone()))).collect(),
            usual_pile: fullest.map(|(pile, _)| pile),
            new_piles: Vec::new(),
            warnings: Vec::new(),
            missing_pictures: Vec::new(),
        }
    }

    pub fn warnings(&self) -> Vec<Problem> {
        const MOST_LISTED: usize = 5;
        let more = self.missing_pictures.len().saturating_sub(MOST_LISTED);
        let more = (more > 0)
            .then(|| Problem::new(format!("the pictures of {more} more rows are missing")));
        let missing = self.missing_pictures.iter().take(MOST_LISTED);
        self.warnings.iter().chain(missing).cloned().chain(more).collect()
    }

    pub fn stage(&mut self, id: &str, row: &SheetRow, staging: &mut Staging) -> Result<()> {
        let kind = self.ruleset.kinds.get(id);
        let mut edits = Vec::new();
        for (heading, field) in &self.mapping.fields {
            if let Some((_, cell)) = row.cells.get(heading) {
                let edit = self.edit(id, row, field, cell, staging);
                edits.extend(
                    edit.map_err(|it| row.blame(&it, heading))?.map(|edit| (&**heading, edit)),
                );
            }
        }
        match (kind.map(Section::of), named_section(row)?) {
            (Some(section), Some(named)) if section != named => {
                let problem = Problem::new(format!("\"{id}\" is one of the {}", section.key()));
                return Err(row.blame(&problem.with_help("give the new one another id"), SECTION));
            }
            (Some(_), _) => {}
            (None, named) => {
                let mut values = Map::new();
                edits.retain(|(_, edit)| {
                    let Edit::Set { key, value, .. } = edit else { return true };
                    values.insert(key.clone(), value.clone());
                    false
                });
                edits.insert(0, (ID, self.addition(id, row, named, values, staging)?));
            }
        }
        edits
            .iter()
            .try_for_each(|(key, edit)| staging.apply(edit).map_err(|it| row.blame(&it, key)))
    }

    /// What one cell asks for, unless its component has that already.
    fn edit(
        &mut self,
        id: &str,
        row: &SheetRow,
        field @ FormField { key, input, .. }: &FormField,
        cell: &Cell,
        staging: &mut Staging,
    ) -> Result<Option<Edit>> {
        let (kind, is_native) = (self.ruleset.kinds.get(id), self.mapping.is_native);
        let old = kind.and_then(|kind| kind.node.get(key)).map(|node| node.to_json());
        let is_retyped = self.mapping.declarations.contains_key(key);
        if !is_retyped && cell::is_unchanged(cell, &super::exported(self.ruleset, kind, field)) {
            return Ok(None);
        }
        let (id, key) = (id.to_owned(), key.clone());
        let is_blank = !is_native && *input != Input::Text && key != "count" && cell::is_dash(cell);
        if matches!(input, Input::Image | Input::Icon)
            && !is_native
            && !is_blank
            && !cell.text.is_empty()
        {
            match self.pictures.find(&cell.text, &row.tab) {
                Ok(file) => return Ok(Some(Edit::Image { id, key, file })),
                Err(problem) if *input == Input::Image || names_an_image(&cell.text) => {
                    self.missing_pictures.push(row.blame(&problem, &key));
                    return Ok(None);
                }
                Err(_) => {}
            }
        }
        let new = match cell::read(input, cell, self.ruleset, &self.ids) {
            _ if is_blank => None,
            // Only a sheet with a column of ids can mean a card to have no pile.
            Ok(None) if key == "pile" && !is_native => return Ok(None),
            Ok(Some(Json::String(name))) if key == "pile" && !is_native => {
                Some(self.pile(&name, staging).into())
            }
            Ok(Some(Json::String(text))) if words::is_template(field) => {
                Some(self.template(&text, kind, row).into())
            }
            Ok(Some(Json::String(text))) if key == "name" && !is_native => {
                Some(words::unstyled(&text).into())
            }
            Ok(Some(Json::String(text)))
                if field.declared && *input == Input::Text && !is_native =>
            {
                Some(words::with_our_styles(&text).into())
            }
            Err(problem) if key == "count" && cell.content == CellContent::Text && !is_native => {
                return Err(problem.with_help("write the number of copies"));
            }
            read => read?,
        };
        Ok(match (new, old) {
            (None, None) => None,
            (Some(new), Some(old)) if style::same(&old, &new) => None,
            (Some(value), _) => Some(Edit::Set { id, key, value }),
            (None, _) => Some(Edit::Clear { id, key }),
        })
    }

    /// A text in which braces stay braces, unless they name something that the card can show.
    fn template(&mut self, text: &str, kind: Option<&Kind>, row: &SheetRow) -> String {
        let text =
            &if self.mapping.is_native { text.to_owned() } else { words::with_our_styles(text) };
        if !self.mapping.quotes_fields {
            return words::from_cell(text, |name| words::is_shared(self.ruleset, name));
        }
        let has_field = |name: &str| match row.cells.get(name) {
            Some((_, cell)) => {
                !cell.text.is_empty() && self.mapping.fields.get(name).is_some_and(|it| it.declared)
            }
            None => kind.is_some_and(|kind| kind.fields.contains_key(name)),
        };
        let is_known = |name: &str| has_field(name) || words::is_shared(self.ruleset, name);
        let near_miss = words::near_miss(text, self.ruleset, is_known);
        self.warnings.extend(near_miss.map(|problem| row.blame(&problem, ID)));
        words::from_cell(text, is_known)
    }

    fn addition(
        &mut self,
        id: &str,
        row: &SheetRow,
        section: Option<Section>,
        mut values: Map<String, Json>,
        staging: &mut Staging,
    ) -> Result<Edit> {
        let is_native = self.mapping.is_native;
        let section = match section {
            Some(section) => section,
            None if values.contains_key("zones") => Section::Tiles,
            None if values.contains_key("figure") => Section::Pieces,
            // A title or a total below the table must not become a blank card.
            None if values.is_empty() && is_native => {
                let problem = Problem::unknown("component", id, self.ruleset.kinds.keys());
                return Err(row.blame(&problem, ID));
            }
            None => Section::Cards,
        };
        let needs_pile =
            !is_native || (values.contains_key("count") && !row.cells.contains_key("pile"));
        if needs_pile && section == Section::Cards && !values.contains_key("pile") {
            let own = Some(row.tab.clone()).filter(|_| self.mapping.has_several_tabs);
            let named = own.clone().filter(|name| self.piles.contains_key(&fold(name)));
            let known = own.as_ref().and(self.piles_of_tabs.get(&row.at.0).cloned());
            let name = named.or(known).or(own).or_else(|| self.usual_pile.clone());
            values.insert(
                "pile".into(),
                self.pile(name.as_deref().unwrap_or("Deck"), staging).into(),
            );
        }
        if !is_native && row.text(ID).is_empty() {
            // An id that was made from other cells is no title.
            values.entry("name").or_insert_with(|| "".into());
        }
        Ok(Edit::Add { section, id: id.to_owned(), values })
    }

    /// The id of the pile with this name, which is declared if the ruleset lacks it.
    fn pile(&mut self, name: &str, staging: &mut Staging) -> String {
        if let Some(id) = self.piles.get(&fold(name)) {
            return id.clone();
        }
        let stem = slug(name, "deck");
        let is_free = |id: &String| {
            !self.ruleset.places.contains_key(id)
                && !self.new_piles.contains(id)
                && !reserved::GAME_MEMBERS.contains(&&**id)
        };
        let numbered = (1..).map(|number| format!("{stem}-{number}"));
        let id = std::iter::once(stem.clone()).chain(numbered).find(is_free).unwrap_or_default();
        let colour = BACKS[self.new_piles.len() % BACKS.len()];
        let keys = [
            ("name", name),
            ("face", "down"),
            ("colour", colour),
            ("size", "poker"),
            ("layout", "framed"),
        ];
        staging.declare(
            "piles",
            &id,
            keys.into_iter().map(|(k, v)| (k.to_owned(), v.into())).collect(),
        );
        self.piles.insert(fold(name), id.clone());
        self.new_piles.push(id.clone());
        id
    }
}

fn named_section(row: &SheetRow) -> Result<Option<Section>> {
    let name = row.text(SECTION);
    match Section::named(name) {
        None if !name.is_empty() => {
            let problem = Problem::unknown(SECTION, name, Section::ALL.map(Section::key));
            Err(row.blame(&problem, SECTION))
        }
        section => Ok(section),
    }
}
