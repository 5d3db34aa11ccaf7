//! JSON Schemas for the TOML files, made from the types that read them.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use crate::ruleset::schema::{RulesetKeys, SettingKeys, VariantKeys};
use crate::scenario::ScenarioFile;

/// The keys of a ruleset that say which game it is, and that a variant therefore cannot patch.
const IDENTITY: [&str; 7] = ["format", "id", "name", "about", "icon", "include", "variants_on"];

/// Each schema, with the name of its file.
pub(super) fn all() -> [(&'static str, Json); 4] {
    [
        ("ruleset", ruleset()),
        ("included", partial(ruleset())),
        ("variant", variant()),
        ("scenarios", schema_of::<ScenarioFile>()),
    ]
}

fn schema_of<T: JsonSchema>() -> Json {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value()
}

fn ruleset() -> Json {
    let mut schema = schema_of::<RulesetKeys>();
    let setting = json!({ "$ref": "#/definitions/Setting" });
    schema["properties"]["settings"]["additionalProperties"] = setting.clone();
    // A declaration, a group of them, or in a variant a bare value.
    schema["definitions"]["Setting"] = json!({
        "properties": schema_of::<SettingKeys>()["properties"],
        "additionalProperties": setting,
    });
    schema["definitions"]["ComponentKeys"]["additionalProperties"] =
        json!({ "description": "A key that is declared under `fields`." });
    schema
}

/// Any key may be left out: another file or an earlier layer may give it.
fn partial(mut schema: Json) -> Json {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.shift_remove("required");
        for value in keywords.values_mut() {
            *value = partial(value.take());
        }
    }
    schema
}

fn variant() -> Json {
    let (base, mut schema) = (partial(ruleset()), partial(schema_of::<VariantKeys>()));
    let mut sections = serde_json::Map::new();
    for (key, property) in base["properties"].as_object().into_iter().flatten() {
        if !IDENTITY.contains(&key.as_str()) {
            schema["properties"][key] = property.clone();
        }
        if property.get("additionalProperties").is_some() {
            sections.insert(key.clone(), property.clone());
        }
    }
    let steps = json!({
        "description": "Steps of the set-up, round, turn or ending, by their ids. A new one says which it comes `before` or `after`.",
        "additionalProperties": { "type": "object" },
    });
    schema["properties"]["steps"] = steps.clone();
    sections.insert("steps".to_owned(), steps);
    schema["properties"]["add"]["properties"] = sections.into();
    schema["properties"]["add"]["additionalProperties"] = false.into();
    schema["definitions"] = base["definitions"].clone();
    schema
}
