//! The macros with which keys are declared.

/// Declares tables. A member is a key, with its name and its title in menus, or else more keys
/// that stand in the same table.
///
/// ```text
/// pub struct DrawKeys {
///     /// How many cards.
///     draw: Key<NumberKeys> = "draw" "How many",
///     destination: DestinationKeys,
/// }
/// ```
macro_rules! tables {
    ($(
        $(#[doc = $doc:literal])*
        pub struct $name:ident {$(
            $(#[doc = $about:literal])*
            $member:ident: $type:ty $(= $($names:literal)+)?,
        )*}
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug)]
        pub(crate) struct $name {$(
            $(#[doc = $about])*
            pub $member: $type,
        )*}

        #[allow(unused_variables, reason = "a table may have no keys")]
        impl Keyed for $name {
            fn take(table: &KeyTable<'_>, _: &Declared) -> Result<Self> {
                Ok(Self {$($member: Keyed::take(table, &Declared::new("", &[$($($names),+)?]))?,)*})
            }

            fn put(&self, _: &Declared, table: &mut serde_json::Map<String, Json>) {
                $(self.$member.put(&Declared::new("", &[$($($names),+)?]), table);)*
            }

            fn declare(_: Declared, all: &mut Vec<Declared>) {
                $(<$type>::declare(Declared::new(concat!($($about),*), &[$($($names),+)?]), all);)*
            }

            fn reach<'a>(&'a mut self, _: &Declared, slots: &mut Vec<TitledSlot<'a>>) {
                $(self.$member.reach(&Declared::new("", &[$($($names),+)?]), slots);)*
            }
        }
    )*};
}

/// Declares the forms that a table can have. Each is known by a key, or by a key and its value.
/// The first that fits is taken.
macro_rules! forms {
    (
        $(#[doc = $doc:literal])*
        pub enum $name:ident {$(
            $(#[doc = $about:literal])*
            $variant:ident($type:ty) $(= $($head:literal)+)?,
        )*}
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug)]
        pub(crate) enum $name {$(
            $(#[doc = $about])*
            $variant(Box<$type>),
        )*}

        impl $name {
            /// For each form: the key that it is known by, and perhaps that key's value.
            pub const HEADS: &[&[&str]] = &[$(&[$($($head),+)?]),*];
        }

        impl Keyed for $name {
            fn take(table: &KeyTable<'_>, declared: &Declared) -> Result<Self> {
                type Take = fn(&KeyTable<'_>, &Declared) -> Result<$name>;
                let takes: &[Take] =
                    &[$(|table, it| Ok(Self::$variant(Box::new(Keyed::take(table, it)?)))),*];
                let form = table.form(Self::HEADS)?;
                Self::HEADS[form].first().map(|key| table.get(key));
                takes[form](table, declared)
            }

            fn put(&self, declared: &Declared, table: &mut serde_json::Map<String, Json>) {
                match self {$(
                    Self::$variant(keys) => {
                        let head: &[&str] = &[$($($head),+)?];
                        if let [key, word] = *head {
                            table.insert(key.to_owned(), word.into());
                        }
                        keys.put(declared, table);
                    }
                )*}
            }

            fn declare(declared: Declared, all: &mut Vec<Declared>) {$(
                let (head, first): (&[&'static str], _) = (&[$($($head),+)?], all.len());
                let form = match head {
                    [key, word] => {
                        let about = concat!($($about),*);
                        all.push(Declared { key, about, ..declared.clone() });
                        format!("{key} = \"{word}\"")
                    }
                    _ => format!("{} = …", head.first().unwrap_or(&"where")),
                };
                <$type>::declare(declared.clone(), all);
                all[first..].iter_mut().filter(|it| it.form.is_empty()).for_each(|it| it.form = form.clone());
            )*}

            fn reach<'a>(&'a mut self, declared: &Declared, slots: &mut Vec<TitledSlot<'a>>) {
                match self {$(Self::$variant(keys) => keys.reach(declared, slots),)*}
            }
        }

        whole_tables!($name);
    };
}

/// Lets tables or forms be the value of a key.
macro_rules! whole_tables {
    ($($name:ident),*) => {$(
        impl Syntax for $name {
            fn read(node: &Node) -> Result<Self> {
                table::read(node)
            }

            fn write(&self) -> Json {
                table::write(self)
            }

            fn slots(&mut self) -> Vec<TitledSlot<'_>> {
                table::slots(self)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                table::schema::<Self>(generator)
            }
        }
    )*};
}

/// Declares keys' values that are one of a few words. Each has its English for sentences and menus.
macro_rules! words {
    ($(
        $(#[doc = $doc:literal])*
        pub enum $name:ident {$(
            $(#[doc = $about:literal])*
            $variant:ident = $word:literal $english:literal,
        )*}
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
        pub(crate) enum $name {$(
            $(#[doc = $about])*
            #[serde(rename = $word)]
            $variant,
        )*}

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// For each: its word, its English, and what more the reference says of it.
            #[allow(dead_code, reason = "the reference lists only the longer sets of words")]
            pub const MEANINGS: &[[&str; 3]] = &[$([$word, $english, concat!($($about),*)]),*];

            /// As it is written in the TOML.
            pub fn word(self) -> &'static str {
                match self {$(Self::$variant => $word,)*}
            }

            pub fn english(self) -> &'static str {
                match self {$(Self::$variant => $english,)*}
            }
        }

        impl Syntax for $name {
            fn read(node: &Node) -> Result<Self> {
                node.decode()
            }

            fn write(&self) -> Json {
                self.word().into()
            }
        }

        impl Offered for $name {
            fn alternatives(_: &Vocabulary<'_>, _: Option<&Self>) -> Vec<Alternative<Self>> {
                Self::ALL.iter().map(|&it| Alternative::new(it.english(), it)).collect()
            }
        }
    )*};
}

/// Declares keys' values that are text. Each has a type of its own, so that it has a menu of its own.
macro_rules! texts {
    ($($(#[doc = $doc:literal])* $name:ident,)*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq, schemars::JsonSchema)]
        #[schemars(inline)]
        pub(crate) struct $name(pub String);

        impl Syntax for $name {
            fn read(node: &Node) -> Result<Self> {
                node.decode().map(Self)
            }

            fn write(&self) -> Json {
                self.0.as_str().into()
            }
        }

        impl Key<$name> {
            pub fn text(&self) -> Option<&str> {
                self.get().map(|it| it.0.as_str())
            }
        }
    )*};
}

pub(super) use {forms, tables, texts, whole_tables, words};
