//! The proof reads loot tables as the runtime rolls them.

use fwc_compiler::campaign::lockouts;
use fwc_runtime::Rng;
use fwc_runtime::loot::{Drops, Item, Loot, LootTable, Looter, Outcome};
use fwc_runtime::missions::format::{Row, Test, supplies};
use fwc_tests::{built, bundle, codes, compile, compile_files};
use serde_json::{Value, json};

use super::game::Game;

/// The ending needs `count` keys, and `chest` is the game's to roll unless one of `missions` does.
fn game(chest: &str, tables: &str, missions: &str, count: u32) -> String {
    format!(
        r#"(items: {{ "key": (), "junk": () }}, flags: {{ "night": () }}, loot_inputs: {{ "luck": (default: 0, min: 0, max: 3) }},
        xp_curves: {{ "hero": (max_level: 10, growth: Flat(step: 10)) }},
        pity_counters: {{ "dry": (guarantees: Item("key"), after: 3) }},
        loot_tables: {{ "chest": (drop: {chest}), {tables} }},
        missions: {{ {missions} "end": (essential: true, objectives: {{ "key": (goal: HandIn("key"), count: {count}) }}) }})"#
    )
}

fn errors(ron: &str) -> Vec<&'static str> {
    let mut codes = codes(&compile(ron));
    codes.retain(|code| !["never-drops", "uncounted-pity", "ungranted-item"].contains(code));
    codes
}

const REWARD: &str = r#""find": (rewards: (loot: ["chest"])),"#;

#[test]
fn what_can_never_drop_is_no_source() {
    let lucky = r#""inner": (drop: Gated(when: (inputs: { "luck": (min: 2) }), drop: Item("key")))"#;
    for (chest, tables) in [
        (r#"Limit(max: 2, drop: All([Item("junk"), Item("junk"), Item("key")]))"#, ""),
        (r#"Gated(when: (inputs: { "luck": (min: 5) }), drop: Item("key"))"#, ""),
        (r#"Chance(p: By(input: "luck", points: [(3, 0), (6, 1)]), drop: Item("key"))"#, ""),
        (r#"Stack(item: "key", min: 0, max: By(input: "luck", points: [(0, 0), (7, 1)]))"#, ""),
        (r#"With(inputs: { "luck": Set(0) }, drop: Table("inner"))"#, lucky),
        (r#"With(inputs: { "luck": Add(-1.5) }, drop: Table("inner"))"#, lucky),
        (r#"Gated(when: (inputs: { "luck": (max: 1) }), drop: Table("inner"))"#, lucky),
        (r#"FirstOf([(when: (inputs: { "luck": (min: 1) }), drop: Nothing), (drop: Table("inner"))])"#, lucky),
        (r#"Table("inner")"#, r#""inner": (pity: ["dry"], drop: Item("junk"))"#),
    ] {
        for missions in ["", r#""find": (repeatable: true, rewards: (loot: ["chest"])),"#] {
            assert_eq!(errors(&game(chest, tables, missions, 1)), ["item-never-given"], "{chest} {missions}");
        }
    }
    let between = r#"FirstOf([
        (when: (any_of: [(inputs: { "luck": (max: 1) }), (inputs: { "luck": (min: 1.01) })]), drop: Nothing), (drop: Item("key")),
    ])"#;
    assert_eq!(errors(&game(between, "", "", 1)), [""; 0]);
}

#[test]
fn a_drop_that_a_limit_comes_to_cut_off_can_be_missed() {
    let after = |first: &str| {
        let chest = format!(r#"Limit(max: 2, drop: All([{first}, Item("key")]))"#);
        errors(&game(&chest, "", r#""dusk": (rewards: (set: ["night"])),"#, 1))
    };
    let junk = |min: &str| format!(r#"Repeat(min: {min}, max: 3, drop: Item("junk"))"#);
    assert_eq!(after(&junk("1")), [""; 0]);
    assert!(after(&junk(r#"By(input: "level", points: [(1, 0), (5, 2)])"#)).contains(&"dead-end"));
    assert_eq!(after(&junk(r#"By(input: "level", points: [(1, 0), (50, 2)])"#)), [""; 0]);
    assert!(after(&format!(r#"Gated(when: (flags: ["night"]), drop: {})"#, junk("2"))).contains(&"dead-end"));
}

#[test]
fn an_item_that_a_limit_always_cuts_off_is_scarce() {
    let chest = r#"Limit(max: 1, drop: All([Item("junk"), Item("key")]))"#;
    let ron = game(chest, "", r#""find": (rewards: (items: { "key": 1 })),"#, 1).replace("HandIn", "Collect");
    let mut game = Game::new(&ron);
    game.play("find");
    assert_eq!(game.accept("end"), "accepted end, key 1/1, ready end");
}

#[test]
fn a_reward_counts_for_just_what_every_roll_has() {
    let key = r#"(weight: 1, drop: Item("key"))"#;
    let two_keys = r#"(weight: 1, drop: All([Item("key"), Item("key")]))"#;
    let junk = r#"(weight: 1, drop: Item("junk"))"#;
    let gated = |range: &str| format!(r#"Gated(when: (inputs: {{ "luck": ({range}) }}), drop: Item("key"))"#);
    for (chest, count) in [
        (r#"Limit(max: 5, drop: All([Item("key"), Chance(p: 0.5, drop: Item("junk"))]))"#.into(), 1),
        (r#"Limit(max: 3, drop: All([Chance(p: 0.5, drop: Item("junk")), Repeat(min: 9, max: 99, drop: Item("key"))]))"#.into(), 2),
        (format!(r#"With(inputs: {{ "luck": AtLeast(1) }}, drop: {})"#, gated("min: 1")), 1),
        (format!("All([{}, {}])", gated("min: 1"), gated("max: 1")), 1),
        (format!(r#"OneOf([{key}, (weight: 1, drop: Item("junk"), when: (flags: ["night"]))])"#), 1),
        (format!("Distinct(min: 3, max: 3, of: [{key}, {two_keys}, {junk}, {junk}])"), 1),
        (format!("Limit(max: 3, drop: Distinct(min: 3, max: 3, of: [{key}, {two_keys}, {junk}]))"), 2),
    ] {
        assert_eq!(errors(&game(&chest, "", REWARD, count)), [""; 0], "{chest}");
        assert_eq!(errors(&game(&chest, "", REWARD, count + 1)), ["item-never-given"], "{chest}");
    }
}

#[test]
fn a_patch_whose_limit_cuts_a_drop_off_at_night_locks_saves_out() {
    let campaign = |max: u32| {
        let chest = format!(
            r#"Limit(max: {max}, drop: All([Gated(when: (flags: ["night"]), drop: Item("junk")), Item("key")]))"#
        );
        let dusk = if max == 1 { r#"requires: Done("end"),"# } else { "" };
        bundle(&game(&chest, "", &format!(r#""dusk": ({dusk} rewards: (set: ["night"])),"#), 1))
    };
    let found = lockouts(&campaign(2), &campaign(1));
    assert!(found.iter().any(|lockout| lockout.mission == "end" && lockout.reason.contains("dusk")), "{found:?}");
    assert_eq!(lockouts(&campaign(2), &campaign(3)), []);
}

fn compile_json(content: &Value) -> fwc_compiler::Build {
    compile_files(&[("content/game.json", content.to_string())])
}

#[test]
fn gates_that_do_not_bear_on_an_item_are_not_combined() {
    let flags: Value = (0..200).map(|index| (format!("f{index}"), json!({ "external": true }))).collect();
    let entry =
        |index, item| json!({ "weight": 1, "when": { "flags": [format!("f{index}")] }, "drop": { "Item": item } });
    let entries: Vec<_> = (0..200).map(|index| entry(index, if index == 150 { "key" } else { "junk" })).collect();
    let drop =
        json!({ "Limit": { "max": 2, "drop": { "Repeat": { "min": 1, "max": 6, "drop": { "OneOf": entries } } } } });
    let found = supplies(&built(&compile_json(&json!({
        "flags": flags, "items": { "key": {}, "junk": {} }, "loot_tables": { "chest": { "drop": drop } },
        "missions": { "end": { "objectives": { "key": { "goal": { "Collect": "key" } } } } },
    }))));
    assert_eq!(found.items[0].drops.iter().map(|drop| drop.when.len()).collect::<Vec<_>>(), [2]);
}

struct Tables(Rng);

impl Tables {
    fn amount(&mut self, values: &[Value]) -> Value {
        let [a, b] = [0; 2].map(|_| values[self.0.below(values.len() as u64) as usize].clone());
        match self.0.below(6) {
            0 => json!({ "By": { "input": "luck", "points": [[0, a], [2, b]] } }),
            1 => json!({ "By": { "input": "level", "points": [[1, a], [3, b]] } }),
            _ => a,
        }
    }

    fn counts(&mut self, mut fields: Value) -> Value {
        let middle = 1 + self.0.below(2);
        fields["min"] = self.amount(&[json!(0), json!(middle), json!(middle)]);
        fields["max"] = self.amount(&[json!(middle), json!(3)]);
        fields
    }

    fn gate(&mut self) -> Value {
        let (flag, bound) = (["a", "b"][self.0.below(2) as usize], self.0.below(3));
        match self.0.below(7) {
            0 => json!({ "flags": [flag] }),
            1 => json!({ "not_flags": [flag] }),
            2 => json!({ "min_level": bound + 1 }),
            3 => json!({ "max_level": bound + 1 }),
            4 => json!({ "inputs": { "luck": { "min": bound } } }),
            5 => json!({ "inputs": { "luck": { "max": bound } } }),
            _ => json!({ "any_of": [{ "flags": [flag] }, { "inputs": { "luck": { "min": bound, "max": bound } } }] }),
        }
    }

    fn entries(&mut self, depth: u32, is_weighted: bool) -> Vec<Value> {
        let entry = |_| {
            let mut entry = json!({ "drop": self.drop(depth), "when": (self.0.below(2) == 0).then(|| self.gate()) });
            if is_weighted {
                let weights = [json!(1), json!({ "By": { "input": "luck", "points": [[0, 0], [1, 1]] } })];
                entry["weight"] = weights[usize::from(self.0.below(5) == 0)].clone();
            }
            entry
        };
        (0..3).map(entry).collect()
    }

    /// One of depth 2 or more may nest the table `inner`.
    fn drop(&mut self, depth: u32) -> Value {
        let item = ["key", "key", "junk"][self.0.below(3) as usize];
        let inside = depth.saturating_sub(1);
        match self.0.below(if depth == 0 { 4 } else { 16 }) {
            0 => json!({ "Stack": self.counts(json!({ "item": item })) }),
            1 | 2 if depth >= 2 => json!({ "Table": "inner" }),
            1..4 => json!({ "Item": item }),
            4 | 5 => json!({ "All": [self.drop(inside), self.drop(inside)] }),
            6 => json!({ "OneOf": self.entries(inside, true) }),
            7 | 8 => {
                let of = self.entries(inside, true);
                json!({ "Distinct": self.counts(json!({ "of": of })) })
            }
            9 => {
                json!({ "Chance": { "p": self.amount(&[json!(0), json!(0.5), json!(1)]), "drop": self.drop(inside) } })
            }
            10 => {
                let drop = self.drop(inside);
                json!({ "Repeat": self.counts(json!({ "drop": drop })) })
            }
            11 => json!({ "Gated": { "when": self.gate(), "drop": self.drop(inside) } }),
            12 => json!({ "FirstOf": self.entries(inside, false) }),
            13 => {
                let change = json!({ ["Set", "Add", "AtLeast"][self.0.below(3) as usize]: 1 });
                json!({ "With": { "inputs": { "luck": change }, "drop": self.drop(inside) } })
            }
            _ => self.limit(inside),
        }
    }

    fn limit(&mut self, depth: u32) -> Value {
        let max = self.amount(&[json!(1), json!(2), json!(3)]);
        json!({ "Limit": { "max": max, "drop": { "All": [self.drop(depth), self.drop(depth)] } } })
    }
}

/// Flags are the bits of `flags`.
fn holds(rows: &[Row], level: u32, flags: usize) -> bool {
    let Some(row) = rows.first() else { return true };
    let members = rows[1..].chunk_by(|_, next| next.depth > row.depth + 1);
    row.negated
        != match row.test {
            Test::Group(need) => members.filter(|member| holds(member, level, flags)).count() >= need as usize,
            Test::Flag(flag) => flags >> flag.index() & 1 == 1,
            Test::Level(least) => level >= least,
            _ => panic!("no gate has such a test"),
        }
}

/// `FWC_TABLES` asks for more tables.
#[test]
fn supplies_agree_with_the_odds_and_the_rolls_of_random_tables() {
    for seed in 0..std::env::var("FWC_TABLES").map_or(60, |count| count.parse().unwrap()) {
        let mut tables = Tables(Rng::from_seed(seed));
        let drop = if seed % 2 == 0 { tables.limit(2) } else { tables.drop(3) };
        let content = json!({
            "flags": { "a": { "external": true }, "b": { "external": true } }, "items": { "key": {}, "junk": {} },
            "loot_inputs": { "luck": { "default": 0, "min": 0, "max": 2 } },
            "loot_tables": {
                "chest": { "drop": drop }, "inner": { "drop": tables.drop(1) },
                "unused": { "drop": { "Chance": { "p": 0, "drop": { "Table": "inner" } } } },
            },
            "missions": {
                "find": { "rewards": { "loot": ["chest"], "items": { "key": 1 } } },
                "end": { "objectives": { "key": { "goal": { "Collect": "key" } } } },
            },
        });
        let mut in_the_world = content.clone();
        in_the_world["missions"]["find"]["rewards"]["loot"] = json!([]);
        in_the_world["missions"]["end"]["objectives"]["key"]["optional"] = true.into();
        let [bundle, world] = [&content, &in_the_world].map(|content| built(&compile_json(content)));
        let (rewarded, dropped) = (supplies(&bundle).items.remove(0), supplies(&world).items.pop());
        let (chest, key) = (bundle.lookup::<LootTable>("chest").unwrap(), bundle.find::<Item>("key").unwrap());
        let (mut rng, mut drops) = (Rng::from_seed(seed), Drops::for_bundle(&bundle));

        for (level, flags) in (1..=4).flat_map(|level| (0..4).map(move |flags| (level, flags))) {
            let gifts = rewarded.gifts.iter().filter(|gift| holds(&gift.when, level, flags));
            let (least, most) = gifts.fold((0, 0), |(least, most), gift| (least + gift.count, most + gift.most));
            let (least, most) = (least - 1, most - 1);
            let case = format!("seed {seed}, level {level}, flags {flags}, from {least} to {most}: {content}");
            let (mut is_sure, mut can_drop) = (true, false);
            // Every threshold is a multiple of a half.
            for luck in 0..=8 {
                let inputs = [(bundle.find("luck").unwrap(), f64::from(luck) / 4.0)];
                let is_set = |flag: fwc_runtime::Handle<_>| flags >> flag.index() & 1 == 1;
                let looter = || Looter::at_level(level).flags(&is_set).inputs(&inputs);
                let odds = chest.odds(&looter()).of(Outcome::Item(key));
                is_sure &= odds.at_least_one > 1.0 - 1e-9;
                can_drop |= odds.expected > 0.0;
                for _ in 0..8 {
                    chest.roll_for(looter(), &mut rng, &mut drops).unwrap();
                    let counts = drops.iter().map(|loot| match loot {
                        Loot::Item { item, count, .. } if item == key => count,
                        _ => 0,
                    });
                    assert!((least..=most).contains(&counts.sum()), "{case}");
                }
            }
            assert!(if is_sure { least > 0 } else { least == 0 }, "{case}");
            assert_eq!(most > 0, can_drop, "{case}");
            let is_listed = dropped.as_ref().is_none_or(|it| it.drops.iter().any(|it| holds(&it.when, level, flags)));
            assert_eq!(is_listed, can_drop, "{case}");
        }
    }
}
