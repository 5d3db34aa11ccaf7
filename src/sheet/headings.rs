//! The words with which people head their columns, and the row in which they stand.

use super::grid::{CellContent, Sheet, SheetCells};
use super::{ID, fold};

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
        "text effect rules rule ability abilities description desc body texte effet effekt \
         beschreibung texto efecto descripción descripcion testo effetto descrizione efeito \
         descrição tekst opis текст описание эффект 効果 テキスト 效果 描述 효과 effects action",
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
const NOTES: &str = "note notes comment comments remark remarks todo status notizen notas \
    commentaire commentaires remarques kommentar";
const COSTS: &str = "cost price coût cout prix kosten preis coste costo precio custo mana value \
    valeur wert valor points vp";

/// The key that a heading is another name for, with how far down the list it is. "Nombre" has two.
pub(super) fn meanings(heading: &str) -> impl Iterator<Item = (&'static str, usize)> {
    let plain = heading.split(['(', '[']).next().unwrap_or_default();
    let whole = fold(&plain.replace(|c: char| ".:?*#@".contains(c), " "));
    let counts_cards = ["number-of-cards", "no-of-cards", "of-cards", "nombre-de-cartes"];
    let whole = if counts_cards.contains(&&*whole) { "count".to_owned() } else { whole };
    let core: Vec<_> = whole.split('-').filter(|word| !is_among(word, FILLERS)).collect();
    let core = core.join("-");
    ALIASES.into_iter().filter_map(move |(key, names)| {
        Some((key, names.split_whitespace().position(|name| name == whole || name == core)?))
    })
}

/// Whether a column is for people to read, and not for the cards.
pub(super) fn is_notes(heading: &str) -> bool {
    heading.starts_with('#') || fold(heading).split('-').any(|word| is_among(word, NOTES))
}

/// How well a number would do in a card's corner, if at all: the lower the better.
pub(super) fn cost_rank(heading: &str) -> Option<usize> {
    COSTS.split_whitespace().position(|word| word == fold(heading))
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

pub(super) fn has(row: &SheetCells, heading: &str) -> bool {
    row.values().any(|cell| fold(&cell.text) == heading)
}

/// How many cells of a row are headings that mean something.
pub(super) fn known_in(row: &SheetCells) -> usize {
    row.values()
        .filter(|cell| fold(&cell.text) == ID || meanings(&cell.text).next().is_some())
        .count()
}

/// The row of headings: the first that has `id`, or else the likeliest of those near the top.
pub(super) fn header(sheet: &Sheet) -> Option<usize> {
    const MOST_TITLES: usize = 20;
    let with_id = sheet.rows.iter().find(|(_, row)| has(row, ID));
    let width =
        |row: &SheetCells| row.values().filter(|cell| cell.content != CellContent::Covered).count();
    let top = || sheet.rows.iter().take(MOST_TITLES);
    let widest = top().map(|(_, row)| width(row)).max()?;
    let wide = top().filter(|(_, row)| 2 * width(row) > widest || known_in(row) > 1);
    let likeliest = || wide.min_by_key(|(_, row)| std::cmp::Reverse(known_in(row)));
    with_id.or_else(likeliest).map(|(&at, _)| at)
}
