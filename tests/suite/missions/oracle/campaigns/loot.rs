//! The loot tables of a campaign.

use serde_json::{Value, json};

use super::Dice;
use super::Feature::Levels;

impl Dice {
    pub fn chance_of(&mut self, item: &str) -> Value {
        let half = |item| json!({ "Chance": { "p": 0.5, "drop": { "Item": item } } });
        match self.below(6) {
            0 => json!({ "Stack": { "item": item, "min": 1, "max": 2 } }),
            1 => json!({ "OneOf": [{ "weight": 1, "drop": { "Item": item } }, { "weight": 1, "drop": "Nothing" }] }),
            2 => json!({ "All": [half("key"), half("ore")] }),
            _ => half(item),
        }
    }

    /// The table that the game rolls. A pity counter on the table that it nests never counts.
    pub fn add_guard(&mut self, content: &mut Value) {
        let item = self.item();
        let [outer, inner] = self.pick(&[[false, false], [false, false], [false, true], [true, false]]);
        let pity = |has_pity: bool| if has_pity { json!(["dry"]) } else { json!([]) };
        content["pity_counters"] =
            json!({ "dry": { "guarantees": { "Item": item }, "after": 1, "when": self.gate() } });
        content["loot_tables"]["pocket"] = json!({ "pity": pity(inner), "drop": self.ruled_drop(item) });
        let mut drop = json!({ "Table": "pocket" });
        if self.one_in(3) {
            drop = json!({ "Gated": { "when": self.gate(), "drop": drop } });
        }
        content["loot_tables"]["guard"] = json!({ "pity": pity(outer), "drop": drop });
    }

    /// Each outcome has a chance of a quarter or more, at some whole value of the input.
    pub fn ruled_drop(&mut self, item: &str) -> Value {
        let coin = json!({ "Currency": { "currency": "gold", "min": 1, "max": 1 } });
        let drop = json!({ "Item": item });
        let [first, second] = [0; 2].map(|_| match self.below(4) {
            0 => json!({ "inputs": { "luck": { "min": 1 + self.below(3) } } }),
            1 => json!({ "inputs": { "luck": { "max": self.below(2) } } }),
            _ => self.gate(),
        });
        let (input, start) = if self.sometimes(Levels, 2) { ("level", 1) } else { ("luck", self.pick(&[0, 0, 2])) };
        let [low, high] = self.pick(&[[0, 1], [1, 0]]);
        let curve = json!({ "By": { "input": input, "points": [[start, low], [start + 1, high]] } });
        let gated = |when: &Value, drop: &Value| json!({ "Gated": { "when": when, "drop": drop } });
        let entries = json!([{ "weight": 1, "drop": drop }, { "weight": 1, "drop": coin, "when": first }]);
        match self.below(10) {
            0..4 => {
                let before = match self.below(4) {
                    0 => coin,
                    1 => json!({ "Repeat": { "min": curve, "max": 1, "drop": coin } }),
                    _ => gated(&first, &coin),
                };
                json!({ "Limit": { "max": self.pick(&[1, 1, 2]), "drop": { "All": [before, drop, drop] } } })
            }
            4 => {
                let change = json!({ self.pick(&["Set", "Add", "AtLeast"]): self.below(3) });
                json!({ "With": { "inputs": { "luck": change }, "drop": gated(&first, &drop) } })
            }
            5 => json!({ "OneOf": entries }),
            6 => {
                json!({ "Limit": { "max": 1 + self.below(2), "drop": { "Distinct": { "min": 2, "max": 2, "of": entries } } } })
            }
            7 => json!({ "FirstOf": [{ "when": first, "drop": coin }, { "drop": gated(&second, &drop) }] }),
            8 => json!({ "Chance": { "p": curve, "drop": drop } }),
            _ => json!({ "Stack": { "item": item, "min": curve, "max": 1 + self.below(2) } }),
        }
    }
}
