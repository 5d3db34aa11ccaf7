//! The manual's page of keys, made from their declarations.

use indexmap::IndexMap;

use super::syntax::{
    Among, Declared, DescribedKeys, EffectKeys, EndingKeys, Fact, Only, RoundKeys, RuleKeys,
    ScopeKeys, SetupKeys, StepKeys, Ties, TurnKeys, declared,
};

/// The text of `docs/keys.md`.
pub fn reference() -> String {
    let scope = declared::<ScopeKeys>();
    let is_scope = |key: &Declared| scope.iter().any(|it| it.about == key.about);
    let own = |mut all: Vec<Declared>| {
        all.retain(|key| !is_scope(key));
        all
    };
    let mut page = "# Keys of patterns and effects\n\nThe chapters [Patterns](patterns.md), \
        [Effects](effects.md) and [Set-up, turn and ending](turns.md) show how these fit together. This page is made from their declarations.\n"
        .to_owned();
    page += &keys("A rule or a part", &own(declared::<RuleKeys>()));
    page += &keys("Where to look", &scope);
    page += &keys("Which things", &declared::<DescribedKeys>());
    page += &keys("An effect", &declared::<EffectKeys>());
    page += &keys("A step", &own(declared::<StepKeys>()));
    page += &keys("`[setup]`", &declared::<SetupKeys>());
    page += &keys("`[round]`", &declared::<RoundKeys>());
    page += &keys("`[turn]`", &declared::<TurnKeys>());
    page += &keys("`[ending]`", &declared::<EndingKeys>());
    page += &words("`among`", Among::MEANINGS);
    page += &words("`only`", Only::MEANINGS);
    page += &words("`ties`", Ties::MEANINGS);
    page + &words("Facts", Fact::MEANINGS)
}

fn keys(heading: &str, all: &[Declared]) -> String {
    let mut forms = IndexMap::<_, Vec<_>>::new();
    for key in all {
        let is_head = key.form.starts_with(&format!("{} = ", key.key));
        let name = if is_head { key.form.trim_end_matches(" = …") } else { key.key };
        let others = forms.entry((name, key.about.trim())).or_default();
        others.extend((!is_head && !key.form.is_empty()).then(|| format!("`{}`", key.form)));
    }
    let row = |((key, about), forms): (_, Vec<String>)| {
        format!("| `{key}` | {} | {about} |\n", forms.join(", ").replace(" = …", ""))
    };
    let rows = String::from_iter(forms.into_iter().map(row));
    format!("\n## {heading}\n\n| key | beside | meaning |\n|---|---|---|\n{rows}")
}

fn words(heading: &str, all: &[[&str; 3]]) -> String {
    let row = |[word, english, about]: &[&str; 3]| {
        format!("| `\"{word}\"` | {} |\n", if about.is_empty() { english } else { about.trim() })
    };
    let rows = String::from_iter(all.iter().map(row));
    format!("\n## {heading}\n\n| word | meaning |\n|---|---|\n{rows}")
}
