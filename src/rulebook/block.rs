use crate::art::Picture;

/// A heading, paragraph, table or set of pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// What it shows.
    pub body: BlockBody,
    /// How many lists and quotations it stands in.
    pub depth: usize,
    /// The bullet or number, if it begins an item of a list.
    pub marker: Option<String>,
    /// The names of the phases that it explains.
    pub phases: Vec<String>,
    /// The title of the variant that it comes from, or "House rules".
    pub source: Option<String>,
}

/// What a [`Block`] shows.
#[derive(Clone, Debug, PartialEq)]
pub enum BlockBody {
    /// A heading, with its level from 1.
    Heading(usize, Text),
    /// Running text.
    Paragraph(Text),
    /// Rows of cells. The first row names the columns.
    Table(Vec<Vec<Text>>),
    /// Components, each with what it does.
    Figures(Vec<Illustration>),
    /// One of the designer's own pictures, and what it shows.
    Image(Picture, String),
}

/// Words in several styles.
pub type Text = Vec<Run>;

/// Words in one style.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// The words, in which a line break is meant.
    pub words: String,
    /// Whether they are bold.
    pub is_bold: bool,
    /// Whether they are italic.
    pub is_italic: bool,
    /// What the game says here with no variant or house rule, if that is something else.
    pub usually: Option<String>,
}

/// A card, tile, piece or mark.
#[derive(Clone, Debug, PartialEq)]
pub struct Illustration {
    /// How it looks.
    pub picture: Picture,
    /// Its title. It is empty if the picture says all.
    pub name: String,
    /// How many there are, in words, if the game starts with any.
    pub copies: String,
    /// What it does, a line for each fact.
    pub about: Vec<Run>,
}

impl Block {
    pub(super) fn new(body: BlockBody) -> Self {
        Self { body, depth: 0, marker: None, phases: Vec::new(), source: None }
    }

    pub(super) fn heading(level: usize, words: &str) -> Self {
        Self::new(BlockBody::Heading(level, vec![Run::plain(words)]))
    }

    pub(super) fn paragraph(words: &str) -> Self {
        Self::new(BlockBody::Paragraph(vec![Run::plain(words)]))
    }

    pub(super) fn item(text: Text) -> Self {
        Self { depth: 1, marker: Some("•".to_owned()), ..Self::new(BlockBody::Paragraph(text)) }
    }

    /// Its level and its words, if it is a heading.
    pub fn title(&self) -> Option<(usize, String)> {
        match &self.body {
            BlockBody::Heading(level, text) => Some((*level, words(text))),
            _ => None,
        }
    }
}

impl Run {
    pub(super) fn plain(words: impl Into<String>) -> Self {
        Self { words: words.into(), ..Self::default() }
    }

    pub(super) fn bold(words: impl Into<String>) -> Self {
        Self { is_bold: true, ..Self::plain(words) }
    }
}

pub(super) fn words(text: &[Run]) -> String {
    String::from_iter(text.iter().map(|run| run.words.as_str())).trim().to_owned()
}
