//! The generated game as plain structs, which hold only the fields that it uses. It is what a game with a binary format
//! of its own would load.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Default, Serialize, Deserialize)]
pub struct Game {
    damage_types: Vec<(String, DamageType)>,
    weapons: Vec<(String, Weapon)>,
    items: Vec<(String, Item)>,
    loot_tables: Vec<(String, LootTable)>,
    missions: Vec<(String, Mission)>,
    xp_curves: Vec<(String, XpCurve)>,
}

impl Game {
    pub fn from_files(files: impl Iterator<Item = Value>) -> Self {
        fn add<T: DeserializeOwned>(list: &mut Vec<(String, T)>, definitions: &Value) {
            for (id, definition) in definitions.as_object().into_iter().flatten() {
                list.push((id.clone(), T::deserialize(definition).unwrap()));
            }
        }
        let mut game = Self::default();
        for file in files {
            add(&mut game.damage_types, &file["damage_types"]);
            add(&mut game.weapons, &file["weapons"]);
            add(&mut game.items, &file["items"]);
            add(&mut game.loot_tables, &file["loot_tables"]);
            add(&mut game.missions, &file["missions"]);
            add(&mut game.xp_curves, &file["xp_curves"]);
        }
        game
    }

    pub fn count(&self) -> usize {
        let Self { damage_types, weapons, items, loot_tables, missions, xp_curves } = self;
        damage_types.len() + weapons.len() + items.len() + loot_tables.len() + missions.len() + xp_curves.len()
    }
}

#[derive(Serialize, Deserialize)]
struct DamageType {}

#[derive(Serialize, Deserialize)]
struct Weapon {
    rounds_per_minute: f64,
    fire_mode: FireMode,
    delivery: Delivery,
    damage: Damage,
    magazine: Magazine,
}

#[derive(Serialize, Deserialize)]
enum FireMode {
    Auto,
    Single,
    Burst { count: u8 },
}

#[derive(Serialize, Deserialize)]
enum Delivery {
    Hitscan { max_range: f64 },
    Projectile { speed: f64, lifetime: f64 },
}

#[derive(Serialize, Deserialize)]
struct Damage {
    r#type: String,
    base: f64,
}

#[derive(Serialize, Deserialize)]
struct Magazine {
    capacity: u32,
    reload: f64,
}

#[derive(Serialize, Deserialize)]
struct Item {
    name: String,
    external: bool,
}

#[derive(Serialize, Deserialize)]
struct LootTable {
    drop: Loot,
}

#[derive(Serialize, Deserialize)]
enum Loot {
    Nothing,
    Item(String),
    Table(String),
    Stack { item: String, min: u32, max: u32 },
    All(Vec<Loot>),
    OneOf(Vec<Entry>),
    Chance { p: f64, drop: Box<Loot> },
}

#[derive(Serialize, Deserialize)]
struct Entry {
    weight: f64,
    drop: Loot,
}

#[derive(Serialize, Deserialize)]
struct Mission {
    title: String,
    requires: Option<Requirement>,
}

#[derive(Serialize, Deserialize)]
enum Requirement {
    All(Vec<Requirement>),
    Done(String),
}

#[derive(Serialize, Deserialize)]
struct XpCurve {
    max_level: u32,
    growth: Growth,
}

#[derive(Serialize, Deserialize)]
enum Growth {
    Power { step: f64, rate: f64 },
}
