//! A row as a Rust programmer would declare it, with each of serde's ways to write an enum.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Spell {
    #[schemars(length(min = 1), regex(pattern = "^[A-Z]"))]
    name: String,
    /// What it draws on.
    school: School,
    rank: u8,
    note: Option<String>,
    does: Effect,
    then: Vec<Effect>,
    #[serde(default)]
    backfire: Option<Effect>,
    aim: Aim,
    sound: Sound,
    cost: Cost,
    at: (f32, f32, String),
    colour: [u8; 3],
    range: Range<f32>,
    tags: BTreeSet<String>,
    by_level: BTreeMap<u32, f64>,
    gaps: Vec<Option<i32>>,
    extra: Value,
    #[serde(flatten)]
    reach: Reach,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
enum School {
    /// Burns.
    Fire,
    /// Slows.
    Frost,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
enum Effect {
    Nothing,
    Heal {
        #[schemars(range(min = 1, max = 100))]
        amount: u32,
    },
    Push(f64, f64),
    Say(String),
    Within(Range<f32>),
    Twice(Box<Effect>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Aim {
    Caster,
    Cone { angle: f64 },
    Ring(Range<f32>),
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "t", content = "c")]
enum Sound {
    Silent,
    File(String),
    Tone(u16, bool),
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Cost {
    Mana(u32),
    Named(String),
    Split { mana: u32, health: u32 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "reach")]
enum Reach {
    Touch,
    Thrown { metres: f64 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Range<{T}>")]
struct Range<T> {
    from: T,
    to: T,
}

pub fn schema(settings: SchemaSettings) -> Value {
    let mut schema = settings.into_generator().into_root_schema_for::<Spell>().to_value();
    schema["x-fwc-table"] = "spells".into();
    schema
}

pub fn rows() -> [Value; 2] {
    let range = json!({ "from": 1.5, "to": 2.5 });
    [
        json!({
            "name": "Mend", "school": "Fire", "rank": 3, "note": "a", "does": { "Heal": { "amount": 3 } },
            "then": ["Nothing", { "Push": [1.5, 2.5] }, { "Say": "hi" }, { "Twice": { "Twice": { "Within": range } } }],
            "backfire": "Nothing", "aim": { "type": "cone", "angle": 0.5 }, "sound": { "t": "Tone", "c": [440, true] },
            "cost": { "mana": 1, "health": 2 }, "at": [0.5, 1.5, "hand"], "colour": [1, 2, 3], "range": range,
            "tags": ["a", "b"], "by_level": { "1": 0.5, "20": 1.5 }, "gaps": [1, null, 3],
            "extra": { "a": [1, null, { "B": 2.5 }], "c": null }, "reach": "Thrown", "metres": 7.5,
        }),
        json!({
            "name": "Zap", "school": "Frost", "rank": 0, "does": "Nothing", "then": [],
            "aim": { "type": "ring", "from": 1.5, "to": 2.5 }, "sound": { "t": "Silent" }, "cost": 4,
            "at": [0.5, 1.5, ""], "colour": [0, 0, 255], "range": range, "tags": [], "by_level": {}, "gaps": [],
            "extra": "x", "reach": "Touch",
        }),
    ]
}
