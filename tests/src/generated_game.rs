//! A large game of mixed definitions, laid out as a designer would write it, for benchmarks.

use std::fmt::Write;

use fwc_runtime::Rng;
use serde_json::{Map, Value, json};

/// Each file has this many definitions: 16 weapons, 14 items, 10 loot tables, 8 missions and 2 XP curves.
pub const DEFINITIONS_PER_FILE: usize = 50;

const DAMAGE_TYPES: [&str; 4] = ["kinetic", "fire", "shock", "corrosive"];

/// One file of the game, as the tree that JSON spells. Its references lead to itself and to earlier files.
pub fn file(index: usize) -> Value {
    let mut rng = Rng::from_seed(index as u64);
    let mut between = |least: u64, most: u64| least + rng.below(most - least + 1);
    let id = |kind: &str, file: usize, nth: u64| format!("{kind}_{file}_{nth}");
    let mut kinds = Map::new();
    let mut add = |kind: &str, id: String, definition: Value| kinds.entry(kind).or_insert(json!({}))[id] = definition;

    // The first file gives four of its weapons' places to the damage types.
    let weapons = if index == 0 { 12 } else { 16 };
    DAMAGE_TYPES.iter().take(16 - weapons).for_each(|name| add("damage_types", name.to_string(), json!({})));
    for nth in 0..weapons as u64 {
        add(
            "weapons",
            id("weapon", index, nth),
            json!({
                "rounds_per_minute": between(60, 900),
                "fire_mode": match nth % 3 { 0 => json!("Auto"), 1 => json!("Single"), _ => json!({ "Burst": { "count": 3 } }) },
                "delivery": match nth % 4 {
                    0 => json!({ "Projectile": { "speed": between(20, 90), "lifetime": 3 } }),
                    _ => json!({ "Hitscan": { "max_range": between(30, 200) } }),
                },
                "damage": { "type": DAMAGE_TYPES[nth as usize % 4], "base": between(50, 900) as f64 / 10.0 },
                "magazine": { "capacity": between(6, 60), "reload": between(8, 30) as f64 / 10.0 },
            }),
        );
    }
    for nth in 0..14 {
        add("items", id("item", index, nth), json!({ "name": format!("Salvage {index}-{nth}"), "external": true }));
    }
    for nth in 0..10 {
        let mut item = || id("item", between(0, index as u64) as usize, between(0, 13));
        let inner = if nth == 0 { json!("Nothing") } else { json!({ "Table": id("table", index, 0) }) };
        add(
            "loot_tables",
            id("table", index, nth),
            json!({ "drop": { "All": [
            { "Stack": { "item": item(), "min": 5, "max": 20 } },
            { "OneOf": [
                { "weight": 3, "drop": { "Item": item() } },
                { "weight": 1.5, "drop": { "Chance": { "p": 0.25, "drop": { "Item": item() } } } },
                { "weight": 0.5, "drop": inner },
            ] },
        ] } }),
        );
    }
    for nth in 0..8 {
        let mut mission = json!({ "title": format!("Errand {index}-{nth}") });
        if nth > 0 {
            let earlier = id("mission", between(0, index as u64) as usize, 0);
            mission["requires"] = json!({ "All": [{ "Done": id("mission", index, nth - 1) }, { "Done": earlier }] });
        }
        add("missions", id("mission", index, nth), mission);
    }
    for nth in 0..2 {
        add(
            "xp_curves",
            id("curve", index, nth),
            json!({ "max_level": between(10, 40), "growth": { "Power": { "step": between(50, 150), "rate": 1.45 } } }),
        );
    }
    kinds.into()
}

/// A file's tree as RON, with each field of a definition on its own line.
pub fn to_ron(file: &Value) -> String {
    let entries = |value: &Value| value.as_object().cloned().unwrap_or_default();
    let mut ron = String::from("(\n");
    for (kind, definitions) in entries(file) {
        _ = writeln!(ron, "    {kind}: {{");
        for (id, definition) in entries(&definitions) {
            let fields: String = entries(&definition)
                .iter()
                .map(|(name, value)| format!("            {name}: {},\n", inline(value)))
                .collect();
            _ = writeln!(ron, "        {id:?}: (\n{fields}        ),");
        }
        ron += "    },\n";
    }
    ron + ")\n"
}

fn inline(value: &Value) -> String {
    let is_variant = |name: &str| name.starts_with(char::is_uppercase) && !name.contains(' ');
    match value {
        Value::String(name) if is_variant(name) => name.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => match fields.iter().next() {
            Some((name, inner))
                if is_variant(name)
                    && inner.as_object().is_some_and(|fields| !fields.keys().any(|name| is_variant(name))) =>
            {
                format!("{name}{}", inline(inner))
            }
            Some((name, inner)) if is_variant(name) => format!("{name}({})", inline(inner)),
            _ => format!(
                "({})",
                fields.iter().map(|(name, value)| format!("{name}: {}", inline(value))).collect::<Vec<_>>().join(", ")
            ),
        },
        plain => plain.to_string(),
    }
}
