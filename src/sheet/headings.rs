//! The words with which people head their columns, and the row in which they stand.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::grid::{Cell, CellContent, Sheet, SheetCells};
use super::{ID, cell, fold};

/// Each key, with other names for it in the order of their likelihood.
const ALIASES: [(&str, &str); 8] = [
    (
        "count",
        "count qty quantity copies nombre anzahl cantidad quantité quantite qté qte exemplaires \
         menge quantità quantidade copias aantal antal ilość liczba количество кол-во 数量 枚数 \
         张数 수량 amount quant frequency freq dupes duplicates occurrences how-many in-deck nb \
         n x",
    ),
    (
        "name",
        "name title nom titre nombre título titulo titel nome titolo naam namn nazwa название имя \
         名前 名称 名字 カード名 이름 card carte karte carta cardname label heading",
    ),
    (
        "text",
        "text effect rule ability abilities description desc body texte effet effekt wirkung \
         beschreibung texto efecto descripción descripcion testo effetto descrizione efeito \
         descrição tekst opis текст описание эффект 効果 テキスト 效果 描述 효과 regel règle pouvoir capacité habilidad fähigkeit action",
    ),
    ("pile", "pile deck paquet pioche stapel mazo mazzo baralho talia колода"),
    (
        "image",
        "image art picture illustration artwork img photo bild imagen immagine file filename",
    ),
    ("icon", "icon emoji symbol icône icono"),
    ("colour", "colour color couleur farbe colore cor"),
    ("back", "back backside verso dos rückseite reverso"),
];
/// Words that change nothing, as in "Card name" and "Number of copies".
const FILLERS: &str = "card cards of the de des du la le carte cartes karten cartas per main \
    number no num total file path rules";
const NOTES: &str = "note notes comment comments remark remarks todo notizen notas \
    commentaire commentaires remarques kommentar";
const COSTS: &str = "cost price coût cout prix kosten preis coste costo precio custo mana value \
    valeur wert valor points vp";

/// Headings that become fields, but show that a tab holds cards.
const TRAITS: &str = "type category class kind suit rank tier level rarity faction flavor flavour \
    attack defense defence power strength health hp damage typ tipo famille";
/// How far down a tab its headings are looked for.
const MOST_TITLES: usize = 20;
/// How many cells of a row or a column a guess looks at.
const SAMPLE: usize = 200;
/// The [`likeness`] from which a tab is taken for a deck, whatever the others have.
pub(super) const LIKE_CARDS: usize = 3;

/// The key that a heading is another name for, with how far down the list it is. "Nombre" has two.
pub(super) fn meanings(heading: &str) -> impl Iterator<Item = (&'static str, usize)> {
    let plain = heading.split(['(', '[']).next().unwrap_or_default();
    let whole = fold(&plain.replace(|c: char| ".:?*#@".contains(c), " "));
    let counts_cards = ["number-of-cards", "no-of-cards", "of-cards", "nombre-de-cartes"];
    let whole = if counts_cards.contains(&&*whole) { "count".to_owned() } else { whole };
    let core: Vec<_> = whole.split('-').filter(|word| !is_among(word, FILLERS)).collect();
    let core = core.join("-");
    ALIASES.into_iter().filter_map(move |(key, names)| {
        // "Effects" is a text, but "Cards" may be a count as well as a name.
        let is_plural = |word: &str, name| {
            key != "name" && word.len() > 2 && word.strip_suffix('s') == Some(name)
        };
        let is_it =
            |name| [&whole, &core].iter().any(|word| *word == name || is_plural(word, name));
        Some((key, names.split_whitespace().position(is_it)?))
    })
}

/// Whether a column is for people to read, and not for the cards.
pub(super) fn is_notes(heading: &str) -> bool {
    heading.starts_with('#')
        || is_among(&fold(heading), "status done printed")
        || fold(heading).split('-').any(|word| is_among(word, NOTES))
}

/// How well a number would do in a card's corner, if at all: the lower the better.
pub(super) fn cost_rank(heading: &str) -> Option<usize> {
    COSTS.split_whitespace().position(|word| word == fold(heading))
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

/// Whether a column holds words for the mood, and not for the rules.
pub(super) fn is_flavour(heading: &str) -> bool {
    fold(heading).split('-').any(|word| is_among(word, "flavor flavour lore quote story ambiance"))
}

/// How much a row is like the headings of cards. Each heading that we know counts 1, a name or an
/// id 2, and a count 3. A lone letter does not count, since "X" is also a tick.
pub(super) fn likeness(row: &SheetCells) -> usize {
    let words: HashSet<_> =
        row.values().take(SAMPLE).filter(|it| it.text.len() > 1).map(|it| fold(&it.text)).collect();
    let weight = |word: &String| match meanings(word).next() {
        _ if word == ID => 2,
        Some(("count", _)) => 3,
        Some(("name", _)) => 2,
        known => usize::from(known.is_some() || is_among(word, COSTS) || is_among(word, TRAITS)),
    };
    words.iter().map(weight).sum()
}

/// Whether a row is headings wherever it stands.
pub(super) fn are_certain(row: &SheetCells) -> bool {
    width(row) > 1 && !row.values().any(cell::is_number) && likeness(row) >= LIKE_CARDS
}

fn width(row: &SheetCells) -> usize {
    row.values().filter(|cell| cell.content != CellContent::Covered).count()
}

/// The row near the top that is most like headings, or else the first that is not just a title.
pub(super) fn likeliest(sheet: &Sheet) -> Option<usize> {
    let top = || sheet.rows.iter().take(MOST_TITLES);
    let widest = top().map(|(_, row)| width(row)).max()?;
    let is_wide = |row| 2 * width(row) > widest;
    let (&first, _) = top().find(|(_, row)| is_wide(row))?;
    // A card may be called "Picture" or be of the type "Action".
    let merit = |at: usize, row| match likeness(row) {
        // The first of several tables is the one that is read.
        _ if is_wide(row) && are_certain(row) => Some(usize::MAX),
        likeness if at == first || (likeness >= LIKE_CARDS && width(row) > 1) => Some(likeness),
        likeness => {
            (likeness > 1 && is_wide(row) && !row.values().any(cell::is_number)).then_some(likeness)
        }
    };
    let rows = top().filter_map(|(&at, row)| Some((Reverse(merit(at, row)?), at)));
    rows.min().map(|(_, at)| at)
}

/// The row of headings, or why we cannot tell it from a card.
pub(super) fn guess(sheet: &Sheet) -> Result<usize, String> {
    let at = likeliest(sheet).ok_or("it is empty")?;
    let row = &sheet.rows[&at];
    let below = |column| {
        sheet.rows.range(at + 1..).take(SAMPLE).filter_map(move |(_, row)| row.get(column))
    };
    let is_value = |cell: &Cell| cell::is_number(cell) || cell::is_switch(cell);
    let is_like_a_card = row.iter().any(|(column, cell)| {
        cell::is_number(cell)
            || cell::is_prose(cell)
            || below(column).any(|it| it.text == cell.text)
    });
    let heads_values = row.keys().any(|at| below(at).next().is_some() && below(at).all(is_value));
    match likeness(row) {
        LIKE_CARDS.. => Ok(at),
        2 if row.values().any(|cell| matches!(&*fold(&cell.text), "name" | ID)) => Ok(at),
        likeness if !is_like_a_card && (likeness > 0 || heads_values) => Ok(at),
        _ if is_like_a_card => {
            Err(format!("row {} looks like a card, and not like headings", at + 1))
        }
        _ => Err(format!("row {} could be headings or a card", at + 1)),
    }
}

/// The row that has most of these headings, if it has at least half.
pub(super) fn row_with(sheet: &Sheet, headings: &[String]) -> Option<usize> {
    let wanted: HashSet<_> = headings.iter().map(|heading| fold(heading)).collect();
    let found =
        |row: &SheetCells| row.values().filter(|it| wanted.contains(&fold(&it.text))).count();
    let (Reverse(found), at) =
        sheet.rows.iter().map(|(&at, row)| (Reverse(found(row)), at)).min()?;
    (2 * found >= wanted.len()).then_some(at)
}
