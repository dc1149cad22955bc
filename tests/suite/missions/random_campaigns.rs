//! Small seeded campaigns, as JSON. Missions are `m0`, `m1` and so on.

use fwc_runtime::Rng;
use serde_json::{Map, Value, json};

pub struct Dice {
    rng: Rng,
    missions: u64,
    /// Flags, unlocks and levels are used too.
    is_rich: bool,
    signals: Map<String, Value>,
}

impl Dice {
    /// Missions that have nothing but prerequisites over each other.
    pub fn plain_campaign(seed: u64, missions: u64) -> Value {
        let mut dice = Self { rng: Rng::from_seed(seed), missions, is_rich: false, signals: Map::new() };
        let missions =
            (0..missions).map(|index| (format!("m{index}"), json!({ "requires": dice.prerequisite(index) })));
        json!({ "missions": missions.collect::<Map<_, _>>() })
    }

    /// Missions with rewards, items, encounters and stages. Phase `p` of encounter `m0` waits for
    /// the signal `go m0 p` and fails on `trip m0 p`, so nothing moves unless the player moves it.
    pub fn rich_campaign(seed: u64, missions: u64) -> Value {
        let mut dice = Self { rng: Rng::from_seed(seed), missions, is_rich: true, signals: Map::new() };
        let mut flag = || json!({ "initial": dice.one_in(3), "external": dice.one_in(8) });
        let mut content = json!({
            "flags": { "f0": flag(), "f1": flag() }, "unlocks": { "u": {} }, "items": { "key": {} }, "encounters": {},
        });
        let collector = dice.one_in(4).then(|| dice.rng.below(missions));
        for index in 0..missions {
            let id = format!("m{index}");
            let mut mission = json!({ "requires": dice.prerequisite(index), "repeatable": dice.one_in(5) });
            mission["rewards"] = dice.results();
            if collector == Some(index) {
                mission["objectives"] =
                    json!({ "key": { "goal": { "Collect": "key" }, "count": 1 + dice.rng.below(2) } });
            } else if collector.is_some() {
                mission["rewards"]["items"] = json!({ "key": 1 });
            }
            let next = dice.rng.below(4 * missions);
            if next < missions && next != index {
                mission["rewards"]["follow_ups"] = json!([format!("m{next}")]);
            }
            if dice.one_in(3) {
                content["encounters"][&id] = json!({ "phases": dice.phases(&id, "p", 3) });
                mission["encounter"] = json!(id);
            }
            content["missions"][&id] = mission;
        }
        if dice.one_in(4) {
            content["stage_tracks"]["track"] = dice.track();
        }
        content["signals"] = dice.signals.into();
        content
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.rng.below(count) == 0
    }

    fn flag(&mut self) -> String {
        format!("f{}", self.rng.below(2))
    }

    fn prerequisite(&mut self, mission: u64) -> Value {
        if mission == 0 || self.one_in(5) { json!({ "All": [] }) } else { self.requirement(mission, 2) }
    }

    /// It mostly needs earlier missions and forbids later ones, or hardly any campaign would be sound.
    fn requirement(&mut self, mission: u64, depth: u32) -> Value {
        let test = match self.rng.below(if self.is_rich { 16 } else { 10 }) {
            kind @ 0..4 if depth > 0 => {
                let members: Vec<_> =
                    (0..2 + self.rng.below(2)).map(|_| self.requirement(mission, depth - 1)).collect();
                json!({ if kind < 2 { "All" } else { "Any" }: members })
            }
            0..6 => json!({ "Done": format!("m{}", self.rng.below(mission)) }),
            6 => json!({ "Done": format!("m{}", self.rng.below(self.missions)) }),
            7..10 => json!({ "Not": { "Done": format!("m{}", self.rng.below(self.missions)) } }),
            10..14 => json!({ "Flag": self.flag() }),
            14 => json!({ "Unlocked": "u" }),
            _ => json!({ "Level": 2 }),
        };
        if self.one_in(5) { json!({ "Not": test }) } else { test }
    }

    fn results(&mut self) -> Value {
        match self.rng.below(8) {
            0..3 => json!({ "set": [self.flag()] }),
            3 | 4 => json!({ "clear": [self.flag()] }),
            5 => json!({ "unlocks": ["u"] }),
            _ => json!({}),
        }
    }

    fn flag_test(&mut self) -> Value {
        json!({ if self.one_in(3) { "NotFlag" } else { "Flag" }: self.flag() })
    }

    /// A condition that waits for a new signal, and sometimes for a flag.
    fn trigger(&mut self, signal: String) -> Value {
        let event = json!({ "Event": { "signal": signal } });
        self.signals.insert(signal, json!({ "kind": "Event" }));
        if self.one_in(3) { json!({ "All": [event, self.flag_test()] }) } else { event }
    }

    fn phases(&mut self, encounter: &str, prefix: &str, most: u64) -> Vec<Value> {
        let count = 1 + self.rng.below(most);
        let phase = |index| {
            let id = format!("{prefix}{index}");
            let mut phase = json!({ "id": id, "results": self.results(), "checkpoint": self.one_in(3) });
            phase["until"] = self.trigger(format!("go {encounter} {id}"));
            let sibling = format!("{prefix}{}", self.rng.below(count));
            if self.one_in(3) {
                phase["branches"] = json!([{ "when": self.flag_test(), "to": (!self.one_in(4)).then_some(&sibling) }]);
            }
            if self.one_in(3) {
                phase["fail_when"] = self.trigger(format!("trip {encounter} {id}"));
                phase["on_fail"] = match self.rng.below(5) {
                    0 => json!("Continue"),
                    1 => json!("Retry"),
                    2 => json!({ "Goto": sibling }),
                    _ => json!("Fail"),
                };
            }
            let is_group = most > 2 && self.one_in(4);
            if is_group {
                phase["phases"] = self.phases(encounter, &id, 2).into();
            }
            phase["skippable"] = self.one_in(if is_group { 2 } else { 8 }).into();
            phase
        };
        (0..count).map(phase).collect()
    }

    /// Its stages are at 1 and 2 of the signal `dial`.
    fn track(&mut self) -> Value {
        self.signals.insert("dial".into(), json!({ "kind": "Metric" }));
        let (repeat, mission) = (self.one_in(2), self.one_in(2).then_some("m0"));
        let stages = [(1, "set", "clear"), (2, "clear", "set")].map(|(at, verb, undo)| {
            let on_leave = if repeat { json!({ undo: [self.flag()] }) } else { json!({}) };
            json!({ "id": format!("s{at}"), "at": at, "results": { verb: [self.flag()] }, "on_leave": on_leave })
        });
        json!({ "signal": "dial", "repeat": repeat, "mission": mission, "stages": stages })
    }
}
