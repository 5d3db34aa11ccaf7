//! Reads the size, layout and back of each card, which it has from itself or else from its pile.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Images, colour, names_an_image};
use crate::art::{
    BackArt, CardArt, CardLayout, CardSize, Colour, Design, Face, Font, Icon, Paragraph, Picture,
    Shape, Template,
};
use crate::art::{Build, CellArt, CellsArt, Dress};
use crate::ruleset::Footprint;
use crate::ruleset::caption::Captions;
use crate::ruleset::kind::{Kind, KindEntry};
use crate::ruleset::node::Node;
use crate::ruleset::places::PlaceRule;
use crate::{Problem, Result};

/// Both sides of a component.
#[derive(Clone, Debug)]
pub(crate) struct Sides {
    pub front: Picture,
    pub back: Picture,
    /// The back of its pile, which tells nothing of the component itself.
    pub pile_back: Picture,
    /// Whether its back is another than that.
    pub has_own_back: bool,
    /// The index of the kind that is printed on its back, if it has two faces.
    pub reverse: Option<usize>,
}

impl Sides {
    /// What a component has until the designs are read.
    pub fn plain(face: &Arc<Face>) -> Self {
        let front = Picture::from(face.clone());
        let (back, pile_back) = (front.clone(), front.clone());
        Self { front, back, pile_back, has_own_back: false, reverse: None }
    }
}

/// Gives every kind its two sides.
pub(in crate::ruleset) fn read(
    kinds: &mut IndexMap<String, Kind>,
    tree: &Node,
    places: &IndexMap<String, PlaceRule>,
    captions: &Captions<'_>,
    images: &mut Images<'_>,
) -> Result<()> {
    let [title_fonts, text_fonts] = read_fonts(tree, images)?;
    let blank = Design { title_fonts, text_fonts, ..Design::default() };
    let mut reader =
        DesignReader { captions, images, blank, templates: HashMap::new(), backs: HashMap::new() };
    let home = |kind: &Kind| kind.home.map(|index| &places[index]);
    for (kind, entry) in kinds.values_mut().zip(captions.entries.values()) {
        kind.sides.front = reader.front(kind, entry, home(kind))?;
    }
    for (index, entry) in captions.entries.values().enumerate() {
        let kind = &kinds[index];
        let (size, shape) = (kind.sides.front.card_size(), kind.shape());
        let (pile_back, shared) =
            reader.back(home(kind).and_then(|it| it.node.get("back")), home(kind), kinds)?;
        let (back, reverse) = match entry.node.get("back") {
            None => (pile_back.clone(), shared),
            own => reader.back(own, home(kind), kinds)?,
        };
        let sides = &mut kinds[index].sides;
        [sides.back, sides.pile_back] = [back, pile_back].map(|it| it.resized(size, shape));
        (sides.reverse, sides.has_own_back) = (reverse, entry.node.get("back").is_some());
        cut(kinds, index);
    }
    Ok(())
}

/// Gives both sides of a hexagonal tile, or of a card that covers several cells, their outline.
fn cut(kinds: &mut IndexMap<String, Kind>, index: usize) {
    let Kind { tile, footprint, sides, .. } = &kinds[index];
    let mut sides = sides.clone();
    if let Some(tile) = tile {
        for side in [&mut sides.front, &mut sides.back, &mut sides.pile_back] {
            *side = side.clone().cut_for(tile.tiling);
        }
    } else if let Some(Footprint { tiling, kinds: shown, cells, .. }) = footprint {
        let art = |face: &Face| match face {
            Face::Card(card) => CellArt::of(card),
            Face::Back(back) => CellArt { icon: back.icon.clone(), ..CellArt::plain(back.colour) },
            _ => CellArt::plain(Colour::PAPER),
        };
        let build = |arts: Vec<CellArt>| {
            let (ways, cells) = (cells.len() as u8, cells[0].iter().copied().zip(arts).collect());
            Build::Cells(CellsArt { tiling: *tiling, cells, ways })
        };
        let back = build(vec![art(sides.back.face()); shown.len()]);
        let mut cells = Vec::from_iter(shown.iter().map(|&it| art(&kinds[it].face)));
        // A card that is made of others has its own number on its first cell.
        if let Face::Card(card) = &*kinds[index].face
            && let Some(first) = cells.first_mut().filter(|_| !shown.contains(&index))
        {
            first.corner = card.value.clone().unwrap_or_default();
        }
        sides.front = sides.front.built(build(cells));
        sides.back = sides.back.built(back);
    }
    kinds[index].sides = sides;
}

/// Brings the pictures up to date once the lines of faces were passed through `reword` and added to.
pub(crate) fn follow_lines(kinds: &mut IndexMap<String, Kind>, reword: impl Fn(&mut String)) {
    for kind in kinds.values_mut() {
        if let (Face::Card(new), Face::Card(old)) = (&*kind.face, &**kind.sides.front.face())
            && new.lines != old.lines
        {
            kind.sides.front = kind.sides.front.reworded(&new.lines, &reword);
        }
    }
    for index in 0..kinds.len() {
        let kind = &kinds[index];
        let Some(reverse) = kind.sides.reverse else { continue };
        let back = kinds[reverse].sides.front.resized(kind.sides.front.card_size(), kind.shape());
        let sides = &mut kinds[index].sides;
        if !sides.has_own_back {
            sides.pile_back = back.clone();
        }
        sides.back = back;
    }
}

/// The size that the key `size` gives.
pub(in crate::ruleset) fn size(node: &Node) -> Result<CardSize> {
    let text = match node.items() {
        [width, height] => format!("{}x{}", width.decode::<f64>()?, height.decode::<f64>()?),
        _ => node.to_json().as_str().map_or_else(|| node.to_json().to_string(), str::to_owned),
    };
    text.parse().map_err(|error| node.problem(format!("{error}")))
}

/// The fonts for titles, and those for all other text.
fn read_fonts(tree: &Node, images: &mut Images<'_>) -> Result<[Arc<[Font]>; 2]> {
    let (mut titles, mut others) = (Vec::new(), Vec::new());
    for (id, node) in tree.section("fonts") {
        let font = Font::new(images.file(node)?).ok_or_else(|| {
            node.problem("this is not a font that can be drawn")
                .with_help("use a .ttf or .otf file")
        })?;
        (if id.starts_with("title") { &mut titles } else { &mut others }).push(font);
    }
    let others: Arc<[Font]> = others.into();
    Ok([if titles.is_empty() { others.clone() } else { titles.into() }, others])
}

/// Where a value is written, which tells the keys of two layers apart.
type Written = (String, usize);

fn written(node: &Node) -> Written {
    (node.origin.file.name.clone(), node.origin.span.start)
}

struct DesignReader<'a, 'b> {
    captions: &'a Captions<'a>,
    images: &'a mut Images<'b>,
    blank: Design,
    /// By the file that names them, and their own.
    templates: HashMap<[String; 2], Arc<Template>>,
    backs: HashMap<Written, Arc<[u8]>>,
}

impl DesignReader<'_, '_> {
    fn front(
        &mut self,
        kind: &Kind,
        entry: &KindEntry<'_>,
        home: Option<&PlaceRule>,
    ) -> Result<Picture> {
        let card = match &*kind.face {
            Face::Card(card) => card,
            Face::Piece(_) => return self.piece(kind, entry),
            _ => return Ok(kind.face.clone().into()),
        };
        let key = |key: &str| entry.node.get(key).or_else(|| home?.node.get(key));
        let [fields, text] = self.captions.paragraphs(entry, &kind.fields)?;
        let mut design = Design { fields, text, ..self.blank.clone() };
        let mut size = key("size").map(size).transpose()?;
        if let Some(node) = key("layout") {
            design.layout = self.layout(node, kind, entry, &design)?;
        }
        if let CardLayout::Own(template, _) = &design.layout {
            size = size.or(template.size);
        }
        design.size = size.map(|size| size.shaped(card.shape));
        // Without a colour of its own, a card in these layouts shows which deck it is from.
        let is_plain = entry.node.get("colour").is_none()
            && matches!(design.layout, CardLayout::Framed | CardLayout::Words);
        let face = match home
            .filter(|it| is_plain && it.node.get("colour").is_some())
            .and_then(PlaceRule::pile)
        {
            Some(pile) => {
                Arc::new(Face::Card(CardArt { colour: pile.back_colour, ..card.clone() }))
            }
            None => kind.face.clone(),
        };
        Ok(Picture::new(face, design))
    }

    fn piece(&mut self, kind: &Kind, entry: &KindEntry<'_>) -> Result<Picture> {
        let dress = Dress {
            icon: self.images.icon(entry.node)?,
            colour: entry.keys.colour.as_ref().map(|it| colour(it, entry.node)).transpose()?,
            face: kind.piece.faces.last().map(crate::ruleset::caption::plain_text),
        };
        let picture = Picture::from(kind.face.clone());
        Ok(if dress == Dress::default() { picture } else { picture.built(Build::Piece(dress)) })
    }

    fn layout(
        &mut self,
        node: &Node,
        kind: &Kind,
        entry: &KindEntry<'_>,
        design: &Design,
    ) -> Result<CardLayout> {
        let name: String = node.decode()?;
        if !name.to_lowercase().ends_with(".svg") {
            let known = CardLayout::NAMED.into_iter().find(|(known, _)| *known == name);
            let names = CardLayout::NAMED
                .map(|(name, _)| name)
                .into_iter()
                .chain(["a file such as frame.svg"]);
            let unknown = || Problem::unknown("layout", &name, names).at(node.location());
            return known.map(|(_, layout)| layout).ok_or_else(unknown);
        }
        let template = self.template(node, &name)?;
        let words = template.slots().map(|source| match source {
            // The layout takes these from the design.
            "{text}" => Ok(Vec::new()),
            "{fields}" if !self.captions.fields.contains_key("fields") => Ok(design.fields.clone()),
            _ => self.captions.slot(source, entry, &kind.fields),
        });
        let words = words.collect::<Result<Vec<Vec<Paragraph>>>>();
        let words = words.map_err(|problem| problem.during(&name).at(node.location()))?;
        Ok(CardLayout::Own(template, words))
    }

    fn template(&mut self, node: &Node, name: &str) -> Result<Arc<Template>> {
        let key = [node.origin.file.name.clone(), name.to_owned()];
        if let Some(template) = self.templates.get(&key) {
            return Ok(template.clone());
        }
        let fields = self.captions.fields;
        let is_slot =
            |name: &str| matches!(name, "name" | "text" | "fields") || fields.contains_key(name);
        let fonts = [&*self.blank.title_fonts, &self.blank.text_fonts].concat();
        let template = Template::new(&self.images.image(node)?, &fonts, is_slot);
        let template = template.map_err(|error| node.problem(format!("{name}: {error}")))?;
        if template.slots().next().is_none() && !template.has_picture() {
            return Err(node.problem(format!("{name} has no placeholders")).with_help(
                "write {name} or {text} in it as text, not as paths; or to show it as it is, use image",
            ));
        }
        Ok(self.templates.entry(key).or_insert(Arc::new(template)).clone())
    }

    /// The back that a key names, or the pile's pattern; and the kind that it is the front of.
    fn back(
        &mut self,
        node: Option<&Node>,
        home: Option<&PlaceRule>,
        kinds: &IndexMap<String, Kind>,
    ) -> Result<(Picture, Option<usize>)> {
        let pile = home.and_then(PlaceRule::pile);
        let (colour, icon) =
            pile.map_or((Colour::INK, Icon::None), |it| (it.back_colour, it.back_icon.clone()));
        let shape = Shape::default();
        let Some(node) = node else {
            return Ok((Face::Back(BackArt { colour, icon, shape }).into(), None));
        };
        let name: String = node.decode()?;
        if name.starts_with('#') {
            let colour = name.parse().map_err(|error| node.problem(format!("{error}")))?;
            return Ok((Face::Back(BackArt { colour, icon, shape }).into(), None));
        } else if names_an_image(&name) {
            let image = match self.backs.get(&written(node)) {
                Some(image) => image.clone(),
                None => self.images.image(node)?,
            };
            self.backs.insert(written(node), image.clone());
            let (name, lines, badges, value) = Default::default();
            let art =
                CardArt { name, icon, colour, image: Some(image), lines, badges, value, shape };
            let design = Design { layout: CardLayout::Picture, ..Design::default() };
            return Ok((Picture::new(Arc::new(Face::Card(art)), design), None));
        }
        let is_card = |kind: &Kind| matches!(*kind.face, Face::Card(_));
        let cards = kinds.iter().filter(|(_, kind)| is_card(kind)).map(|(id, _)| id);
        let unknown =
            || Problem::unknown("card, image or colour", &name, cards).at(node.location());
        let (index, _, kind) =
            kinds.get_full(&name).filter(|(_, _, kind)| is_card(kind)).ok_or_else(unknown)?;
        Ok((kind.sides.front.clone(), Some(index)))
    }
}
