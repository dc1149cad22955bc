//! Small seeded campaigns, as JSON. Each uses a few of the features, so that its states can all be visited.
//!
//! Missions are `m0`, `m1` and so on, and an encounter has its mission's id. Times are whole seconds. No count
//! or threshold is above 3, but for the counter's.

mod loot;

use fwc_runtime::Rng;
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
enum Feature {
    Encounters,
    Timers,
    Events,
    Dial,
    Wheel,
    Tracks,
    Items,
    Loot,
    Recipes,
    Levels,
    Counters,
    Moments,
    External,
    Kills,
    Chances,
    Repeats,
    Smoothing,
    LongTimers,
    /// Limits, loot inputs, curves and pity.
    LootRules,
}

use Feature::*;

/// The sets of features that a campaign takes one or two of.
const THEMES: &[&[Feature]] = &[
    &[],
    &[Encounters, Events],
    &[Encounters, Timers],
    &[Encounters, Timers, Events],
    &[Encounters, Dial, Tracks],
    &[Encounters, Timers, Wheel],
    &[Encounters, Moments],
    &[Items],
    &[Items, Loot],
    &[Items, Loot, Levels],
    &[Items, Recipes],
    &[Levels],
    &[Counters, Moments],
    &[External],
    &[Dial, Tracks],
    &[Kills, Moments],
    &[Items, Loot, Chances],
    &[Items, Loot, Chances, Repeats],
    &[Counters, Repeats],
    &[Counters, Repeats, Tracks],
    &[Encounters, Counters, Moments],
    &[Encounters, Dial, Smoothing],
    &[Dial, Smoothing, Tracks],
    &[Encounters, Timers, LongTimers],
    &[Items, Loot, LootRules],
    &[Items, Loot, LootRules, Levels],
    &[Items, Loot, LootRules, Repeats],
];

pub struct Dice {
    rng: Rng,
    features: Vec<Feature>,
    missions: u64,
}

pub fn campaign(seed: u64) -> Value {
    Dice::new(seed).content()
}

/// A campaign, and the same with one of its rules changed or a mission added.
pub fn campaign_and_patch(seed: u64) -> [Value; 2] {
    let mut dice = Dice::new(seed);
    let old = dice.content();
    let mut new = old.clone();
    let index = dice.below(dice.missions);
    let id = format!("m{index}");
    match dice.below(8) {
        1 | 4 if dice.has(LootRules) => dice.add_guard(&mut new),
        1 | 4 if dice.has(Timers) && old["encounters"] != json!({}) => dice.retune(&mut new["encounters"]),
        5 if dice.has(Items) && index > 0 => new["missions"][&id]["objectives"]["get"] = dice.item_objective(),
        5 | 6 if dice.has(Kills) => new["missions"][&id]["objectives"]["slay"] = dice.kill_objective(),
        6 if dice.has(Items) => new["missions"][&id]["rewards"]["items"] = json!({ dice.item(): 1 }),
        5 | 6 if dice.has(Counters) => new["missions"][&id]["requires"] = dice.fame_test("Counter"),
        5 | 6 => new["missions"][&id]["repeatable"] = (old["missions"][&id]["repeatable"] == false).into(),
        7 if old["stage_tracks"].get("track").is_some() => new["stage_tracks"]["track"] = dice.track(index),
        0 | 1 => new["missions"][&id]["requires"] = dice.requirement(index, 1),
        2 if old["encounters"].get(&id).is_some() => new["encounters"][&id]["phases"] = dice.phases("p", 3).into(),
        2 | 3 => {
            new["missions"][&id]["rewards"] = dice.mission_results();
            // A table that no reward names would be the game's to roll.
            new["loot_tables"].as_object_mut().unwrap().remove(&id);
        }
        _ => dice.add_mission(dice.missions, false, &mut new),
    }
    [old, new]
}

impl Dice {
    fn new(seed: u64) -> Self {
        let mut dice = Self { rng: Rng::from_seed(seed), features: Vec::new(), missions: 0 };
        for _ in 0..1 + u64::from(dice.one_in(3)) {
            let theme = dice.pick(THEMES);
            dice.features.extend(theme);
        }
        dice.missions =
            if dice.has(Encounters) { 2 + u64::from(dice.one_in(4)) } else { 3 + u64::from(dice.one_in(4)) };
        dice
    }

    fn below(&mut self, count: u64) -> u64 {
        self.rng.below(count)
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u64) as usize]
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn sometimes(&mut self, feature: Feature, one_in: u64) -> bool {
        self.has(feature) && self.one_in(one_in)
    }

    fn flag(&mut self) -> &'static str {
        self.pick(&["f0", "f1"])
    }

    fn item(&mut self) -> &'static str {
        self.pick(&["key", "key", "ore"])
    }

    fn content(&mut self) -> Value {
        let mut content = json!({
            "flags": {
                "f0": { "initial": self.one_in(3) },
                "f1": { "initial": self.one_in(3), "external": self.sometimes(External, 2) || self.one_in(10) },
            },
            "unlocks": { "u": { "external": self.sometimes(External, 2) } },
            "signals": {}, "encounters": {}, "items": {}, "loot_tables": {}, "stage_tracks": {}, "missions": {},
        });
        for (feature, id, kind) in [(Events, "bell", "Event"), (Dial, "dial", "Count"), (Counters, "fame", "Counter")] {
            if self.has(feature) {
                content["signals"][id] = json!({ "kind": kind });
            }
        }
        if self.has(Wheel) {
            let boost = self.one_in(4).then(|| json!({ "flag": "f0", "factor": 2 }));
            content["signals"]["flow"] = json!({ "kind": "Metric" });
            content["signals"]["speed"] = json!({ "kind": { "Mapped": { "from": "flow", "input": [0, 1] } } });
            content["signals"]["turn"] =
                json!({ "kind": { "Accumulated": { "rate": "speed", "max": 3, "boost": boost } } });
        }
        if self.has(Smoothing) {
            let mapped = json!({ "from": "dial", "input": [0, 2], "smoothing": 1 });
            content["signals"]["warmth"] = json!({ "kind": { "Mapped": mapped } });
        }
        if self.sometimes(Dial, 3) {
            content["signals"]["dial"]["initial"] = 2.into();
        }
        if self.sometimes(Counters, 5) {
            content["signals"]["fame"]["initial"] = self.pick(&[-2, 3]).into();
        }
        if self.has(Kills) {
            content["resistance_classes"] = json!({ "flesh": {} });
            content["targets"] = json!({ "rat": { "resistance": "flesh" } });
        }
        if self.has(Levels) {
            content["xp_curves"] = json!({ "hero": { "max_level": 3, "growth": { "Flat": { "step": 2 } } } });
        }
        if self.has(Items) {
            content["items"] = json!({ "key": {}, "ore": { "external": self.one_in(6) } });
        }
        if self.has(LootRules) {
            content["currencies"] = json!({ "gold": {} });
            content["loot_inputs"] = json!({ "luck": { "default": 0, "min": 0, "max": 2 } });
            if self.one_in(2) {
                self.add_guard(&mut content);
            }
        } else if self.has(Loot) && (!self.has(Chances) || self.one_in(4)) {
            let drop = json!({ "Chance": { "p": 0.9, "drop": { "Item": self.item() } } });
            content["loot_tables"]["guard"] = json!({ "drop": { "Gated": { "when": self.gate(), "drop": drop } } });
        }
        if self.has(Recipes) {
            let (takes, gives) = self.pick(&[("ore", "key"), ("ore", "key"), ("key", "ore")]);
            let takes = json!([{ "item": takes, "count": 1 + self.below(2) }]);
            content["recipes"] =
                json!({ "forge": { "takes": takes, "gives": gives, "needs": self.one_in(3).then_some("u") } });
        }
        let hosts: Vec<_> = (0..1 + u64::from(self.one_in(4))).map(|_| self.below(self.missions)).collect();
        for index in 0..self.missions {
            self.add_mission(index, self.has(Encounters) && hosts.contains(&index), &mut content);
        }
        if self.sometimes(Encounters, 12) {
            content["encounters"]["free"] = json!({ "phases": self.phases("p", 1) });
        }
        if self.has(Tracks) || self.sometimes(Wheel, 3) {
            content["stage_tracks"]["track"] = self.track(hosts[0]);
        }
        content
    }

    fn add_mission(&mut self, index: u64, has_encounter: bool, content: &mut Value) {
        let id = format!("m{index}");
        let mut mission = json!({
            "repeatable": self.one_in(7) || index < 2 && self.sometimes(Repeats, 1 + index), "external": self.sometimes(External, 5),
            "essential": index + 1 == self.missions && self.one_in(2), "objectives": {},
        });
        if index > 0 && !self.one_in(4) || self.one_in(6) {
            mission["requires"] = self.requirement(index, 2);
        }
        mission["rewards"] = self.mission_results();
        if self.sometimes(Levels, 2) {
            mission["rewards"]["xp"] = (1 + self.below(3)).into();
        }
        if self.has(Items) && index > 0 && self.one_in(2) {
            mission["objectives"]["get"] = self.item_objective();
        }
        if self.sometimes(Kills, 2) {
            mission["objectives"]["slay"] = self.kill_objective();
        }
        if self.has(Items) && (index == 0 || self.one_in(2)) {
            let item = self.item();
            let is_by_chance = self.has(Chances) && !self.one_in(3);
            if self.has(LootRules) && !self.one_in(4) {
                content["loot_tables"][&id] = json!({ "drop": self.ruled_drop(item) });
                mission["rewards"]["loot"] = json!([id]);
            } else if is_by_chance || self.sometimes(Loot, 3) {
                let mut drop = if is_by_chance { self.chance_of(item) } else { json!({ "Item": item }) };
                if self.one_in(2 + u64::from(is_by_chance)) {
                    drop = json!({ "Gated": { "when": self.gate(), "drop": drop } });
                }
                content["loot_tables"][&id] = json!({ "drop": drop });
                mission["rewards"]["loot"] = json!([id]);
            } else {
                mission["rewards"]["items"] = json!({ item: 1 + u64::from(self.one_in(3)) });
            }
        }
        if self.sometimes(Events, 6) {
            mission["objectives"]["ring"] = json!({ "goal": { "Signal": "bell" }, "count": 1 + self.below(2) });
        }
        let next = self.below(6 * self.missions);
        if next < self.missions && next != index {
            mission["rewards"]["follow_ups"] = json!([format!("m{next}")]);
        }
        for moment in ["on_accept", "on_abandon", "on_fail"] {
            if (has_encounter || moment != "on_fail") && self.sometimes(Moments, 5) {
                mission[moment] = self.results();
            }
        }
        if has_encounter {
            content["encounters"][&id] = json!({ "phases": self.phases("p", 3) });
            mission["encounter"] = id.as_str().into();
        }
        content["missions"][&id] = mission;
    }

    fn item_objective(&mut self) -> Value {
        let goal = json!({ self.pick(&["Collect", "Collect", "HandIn"]): self.item() });
        json!({ "goal": goal, "count": 1 + u64::from(self.one_in(4)), "optional": self.one_in(10) })
    }

    fn kill_objective(&mut self) -> Value {
        json!({ "goal": { "Kill": "rat" }, "count": 1 + self.below(2), "optional": self.one_in(10) })
    }

    /// Changes about half of the timers and deadlines.
    fn retune(&mut self, part: &mut Value) {
        for (key, inner) in part.as_object_mut().into_iter().flatten() {
            if (key == "Timer" || key == "deadline") && self.one_in(2) {
                *inner = (1 + self.below(3) + u64::from(key == "deadline")).into();
            }
            self.retune(inner);
        }
        part.as_array_mut().into_iter().flatten().for_each(|item| self.retune(item));
    }

    /// `form` is its spelling, which differs between `requires` and phases.
    fn fame_test(&mut self, form: &str) -> Value {
        let bound = if self.has(Repeats) { self.below(12) as i64 - 3 } else { self.below(3) as i64 };
        match self.below(7) {
            0 => json!({ form: { "signal": "fame", "at_least": bound, "at_most": bound + self.below(2) as i64 } }),
            1 | 2 => json!({ form: { "signal": "fame", "at_most": bound } }),
            _ => json!({ form: { "signal": "fame", "at_least": bound } }),
        }
    }

    /// It mostly needs earlier missions and forbids later ones, or hardly any campaign would be sound.
    fn requirement(&mut self, mission: u64, depth: u32) -> Value {
        let test = match self.below(16) {
            kind @ 0..4 if depth > 0 => {
                let members: Vec<_> = (0..2 + kind / 3).map(|_| self.requirement(mission, depth - 1)).collect();
                match kind {
                    0 | 1 => json!({ "All": members }),
                    2 => json!({ "Any": members }),
                    _ => json!({ "Quorum": { "count": 2, "of": members } }),
                }
            }
            4..7 if self.has(Levels) => return json!({ "Not": { "Level": 2 + self.below(2) } }),
            7 if self.has(Levels) => json!({ "Level": 2 + self.below(3) }),
            4..9 if self.has(Counters) => self.fame_test("Counter"),
            7 if self.has(Dial) => json!({ "Counter": { "signal": "dial", "at_least": 1 } }),
            8 if self.has(Events) => json!({ "Counter": { "signal": "bell", "at_least": 2 } }),
            0..9 if mission > 0 => json!({ "Done": format!("m{}", self.below(mission)) }),
            0..11 => return json!({ "Not": { "Done": format!("m{}", self.below(self.missions)) } }),
            11..15 => json!({ "Flag": self.flag() }),
            _ => json!({ "Unlocked": "u" }),
        };
        if self.one_in(6) { json!({ "Not": test }) } else { test }
    }

    fn gate(&mut self) -> Value {
        match self.below(4) {
            0 if self.has(Levels) => json!({ "max_level": 1 + self.below(2) }),
            1 if self.has(Levels) => json!({ "min_level": 2 }),
            0 | 1 => json!({ "not_flags": [self.flag()] }),
            _ => json!({ "flags": [self.flag()] }),
        }
    }

    fn results(&mut self) -> Value {
        match self.below(9) {
            0..4 => json!({ "set": [self.flag()] }),
            4 | 5 => json!({ "clear": [self.flag()] }),
            6 => json!({ "unlocks": ["u"] }),
            _ => json!({}),
        }
    }

    fn mission_results(&mut self) -> Value {
        let mut results = self.results();
        if self.has(Counters) && !self.one_in(3) {
            results["add"] = json!({ "fame": self.pick(&[1, 1, 1, 2, 2, -1, -1, -2]) });
        }
        results
    }

    fn condition(&mut self, depth: u32) -> Value {
        match self.below(14) {
            kind @ 0..3 if depth > 0 => {
                let of: Vec<_> = (0..2 + kind / 2).map(|_| self.condition(depth - 1)).collect();
                match kind {
                    2 => json!({ "Quorum": { "count": 2, "of": of } }),
                    _ => json!({ self.pick(&["All", "All", "Any"]): of }),
                }
            }
            3..9 if self.has(LongTimers) => json!({ "Timer": self.pick(&[1, 2, 5, 13]) }),
            4..9 if self.has(Smoothing) => match self.below(3) {
                0 => json!({ "Metric": { "signal": "warmth", "at_most": 0.25 } }),
                _ => json!({ "Metric": { "signal": "warmth", "at_least": self.pick(&[0.25, 0.75]) } }),
            },
            4..9 if self.has(Counters) => self.fame_test("Metric"),
            3..6 if self.has(Timers) => json!({ "Timer": 1 + self.below(2) }),
            3..10 if self.has(Events) => {
                let since = self.pick(&["Entry", "Entry", "Entry", "Start"]);
                json!({ "Event": { "signal": "bell", "count": 1 + self.below(2), "since": since } })
            }
            3..7 if self.has(Dial) => json!({ "Metric": { "signal": "dial", "at_least": 1 + self.below(2) } }),
            7..9 if self.has(Dial) => json!({ "Cleared": { "signal": "dial" } }),
            4..10 if self.has(Wheel) => json!({ "Metric": { "signal": "turn", "at_least": 1 + self.below(3) } }),
            3..10 if self.has(Timers) => json!({ "Timer": 1 + self.below(3) }),
            _ => json!({ self.pick(&["Flag", "Flag", "NotFlag"]): self.flag() }),
        }
    }

    fn phases(&mut self, prefix: &str, max: u64) -> Vec<Value> {
        let count = 1 + self.below(max);
        let phase = |index| {
            let id = format!("{prefix}{index}");
            let until = if self.one_in(5) { json!("Manual") } else { self.condition(1) };
            let mut phase = json!({
                "id": id, "until": until, "results": self.results(), "checkpoint": self.one_in(4),
                "repeat": u64::from(self.one_in(7)), "skippable": self.one_in(8),
            });
            let sibling = format!("{prefix}{}", self.below(count));
            if self.one_in(5) {
                phase["branches"] = json!([{ "when": self.condition(0), "to": (!self.one_in(4)).then_some(&sibling) }]);
            }
            if self.one_in(4) {
                phase["fail_when"] = self.condition(1);
            }
            if self.sometimes(LongTimers, 3) {
                phase["deadline"] = self.pick(&[3, 7, 14]).into();
            } else if self.sometimes(Timers, 5) {
                phase["deadline"] = (2 + self.below(2)).into();
            }
            phase["on_fail"] = match self.below(8) {
                0 => json!("Continue"),
                1 => json!("Retry"),
                2 => json!({ "Goto": sibling }),
                _ => json!("Fail"),
            };
            if self.sometimes(Dial, 8) {
                phase["spawns"] = json!([{ "entity": "rat", "tag": "dial" }]);
            }
            if max > 2 && self.one_in(6) {
                phase["phases"] = self.phases(&id, 2).into();
            }
            phase
        };
        (0..count).map(phase).collect()
    }

    fn track(&mut self, host: u64) -> Value {
        let repeat = self.one_in(2);
        let is_falling = self.one_in(3);
        let (signal, mut thresholds, gap) = match () {
            () if self.has(Smoothing) => ("warmth", [0.25, 0.75], 0.0),
            () if self.has(Dial) => ("dial", if is_falling { [0.0, 1.0] } else { [1.0, 2.0] }, 1.0),
            () if self.has(Wheel) => ("turn", [1.0, 2.0], 0.0),
            () => ("fame", [1.0, 4.0], 2.0),
        };
        if is_falling {
            thresholds.reverse();
        }
        let stages: Vec<_> = (thresholds.into_iter().take(1 + self.below(2) as usize))
            .map(|at| {
                let on_leave = if repeat { self.results() } else { json!({}) };
                json!({ "id": format!("s{}", at * 4.0), "at": at, "results": self.results(), "on_leave": on_leave })
            })
            .collect();
        json!({
            "signal": signal, "repeat": repeat, "mission": self.one_in(2).then(|| format!("m{host}")), "stages": stages,
            "direction": if is_falling { "Falling" } else { "Rising" },
            "hysteresis": if repeat && self.one_in(3) { gap } else { 0.0 },
        })
    }
}

/// The table that a campaign's `recipes` are rows of.
pub const RECIPES: &str = r#"{
    "x-fwc-table": "recipes", "type": "object",
    "x-fwc-exchange": { "takes": "takes", "gives": "gives", "requires": "needs" },
    "properties": {
        "takes": { "type": "array", "items": { "type": "object", "properties": {
            "item": { "x-ref": "items" }, "count": { "type": "integer", "default": 1 }
        } } },
        "gives": { "x-ref": "items" },
        "needs": { "x-ref": "unlocks" }
    }
}"#;
