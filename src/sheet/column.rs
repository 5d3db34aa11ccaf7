//! What becomes of each column, as the designer sees it and may correct it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One column of a spreadsheet. Those of several sheets that have one heading are one column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Column {
    /// Its heading.
    pub heading: String,
    /// What becomes of it.
    pub role: Role,
    /// The key that it fills, unless it is ignored.
    pub key: Option<String>,
}

/// What becomes of a column. As text: `ignore`, `new:number`, `new:text`, `new:switch` or a key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Role {
    /// It is for people to read.
    Ignored,
    /// It holds this key: `id`, a built-in one or a declared field.
    Key(String),
    /// It becomes a field of numbers, named after its heading.
    NewNumber,
    /// It becomes a field of texts.
    NewText,
    /// It becomes a field that is true or false.
    NewSwitch,
}

impl Role {
    /// The `type` of the field that it declares, if it does.
    pub(super) fn new_type(&self) -> Option<&'static str> {
        match self {
            Self::NewNumber => Some("number"),
            Self::NewText => Some("text"),
            Self::NewSwitch => Some("switch"),
            Self::Ignored | Self::Key(_) => None,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.new_type()) {
            (Self::Key(key), _) if key == "ignore" => f.write_str("fields.ignore"),
            (Self::Key(key), _) => f.write_str(key),
            (_, Some(name)) => write!(f, "new:{name}"),
            (_, None) => f.write_str("ignore"),
        }
    }
}

impl From<String> for Role {
    fn from(text: String) -> Self {
        let key = Self::Key("ignore".to_owned());
        let mut fixed =
            [Self::Ignored, Self::NewNumber, Self::NewText, Self::NewSwitch, key].into_iter();
        fixed.find(|role| role.to_string() == text).unwrap_or(Self::Key(text))
    }
}

impl From<Role> for String {
    fn from(role: Role) -> Self {
        role.to_string()
    }
}
