//! `fwc diff`.

use serde_json::{Value, json};

use crate::{Project, Run};

const GAME: &str = r#"(
resistance_classes: { "flesh": () },
damage_types: { "kinetic": () },
damage_tables: { "pve": (default_multiplier: 1) },
targets: { "grunt": (resistance: "flesh", health: 100) },
weapons: {
    "rifle": (rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 100),
        damage: (type: "kinetic", base: 20), falloff: (start: 10, end: 20, end_scale: 0.5)),
},
items: { "gem": (), "key": (external: true, was: ["old_key"]), "map": (external: true) },
loot_tables: { "gems": (drop: Chance(p: 0.25, drop: Item("gem"))), "chest": (drop: Table("gems")) },
xp_curves: { "hero": (max_level: 5, growth: Flat(step: 10)) },
effects: { "puff": (emitters: { "smoke": (burst: 30, spawn: (lifetime: 0.5), render: (color: 1)) }) },
)"#;

/// Built into `old.fwb`, and with the edits into `new.fwb`.
pub struct Edited(pub Project);

impl Edited {
    pub fn new(game: &str, edits: &[(&str, &str)]) -> Self {
        let edit = |text: String, (from, to): &(&str, &str)| {
            assert!(text.contains(from), "{from}");
            text.replace(from, to)
        };
        let project = Project::new(&[("old/a.ron", game), ("new/a.ron", &edits.iter().fold(game.into(), edit))]);
        project.fwc(&["build", "old", "-o", "old.fwb"]).success();
        project.fwc(&["build", "new", "-o", "new.fwb"]).success();
        Self(project)
    }

    pub fn diff(&self, options: &[&str]) -> Run {
        self.0.fwc(&[&["diff", "old.fwb", "new.fwb"], options].concat())
    }

    pub fn json(&self) -> Value {
        self.diff(&["--format", "json"]).json()
    }
}

fn one_of_each_change() -> Edited {
    let edits = [("base: 20", "base: 25"), ("p: 0.25", "p: 0.5"), (r#""map": ("#, r#""chart": (was: ["map"], "#)];
    Edited::new(GAME, &[&edits[..], &[(r#""hero""#, r#""pet""#)]].concat())
}

#[test]
fn text_lists_changes_then_consequences_then_what_breaks() {
    assert_eq!(one_of_each_change().diff(&[]).success(), include_str!("diff.txt"));
}

#[test]
fn markdown_puts_what_breaks_first() {
    assert_eq!(one_of_each_change().diff(&["--format", "markdown"]).success(), include_str!("diff.md"));
}

#[test]
fn json_has_every_figure() {
    let drop = |table| json!({ "measure": "drop_chance", "loot_table": table, "drop": "items/gem", "level": 1, "old": 0.25, "new": 0.5 });
    let fields = |path, old, new| json!([{ "path": path, "old": old, "new": new }]);
    let expected = json!({
        "added": [{ "kind": "xp_curves", "id": "pet" }],
        "removed": [{ "kind": "xp_curves", "id": "hero" }],
        "renamed": [{ "kind": "items", "id": "chart", "was": "map", "fields": [{ "path": "name", "old": "map", "new": "chart" }] }],
        "changed": [
            { "kind": "loot_tables", "id": "gems", "fields": fields("drop.Chance.p", 0.25, 0.5) },
            { "kind": "weapons", "id": "rifle", "fields": fields("damage.base", 20.0, 25.0) },
        ],
        "consequences": [
            { "measure": "time_to_kill", "weapon": "rifle", "target": "grunt", "damage_table": "pve", "distance": 0.0, "old": 0.4, "new": 0.3 },
            drop("chest"),
            drop("gems"),
        ],
        "consequences_complete": true,
        "breaking": [{ "kind": "xp_curves", "id": "hero" }],
    });
    assert_eq!(one_of_each_change().json(), expected);
}

#[test]
fn a_consequence_is_found_whatever_causes_it() {
    for (from, to, measure, old, new) in [
        ("health: 100", "health: 200", "time_to_kill", json!(0.4), json!(0.9)),
        ("default_multiplier: 1", "default_multiplier: 0", "time_to_kill", json!(0.4), Value::Null),
        // Point blank, nothing has changed.
        ("end_scale: 0.5", "end_scale: 0.25", "time_to_kill", json!(0.9), json!(1.9)),
        (r#"Item("gem")"#, r#"Stack(item: "gem", min: 4, max: 4)"#, "mean_drops", json!(0.25), json!(1.0)),
        (
            r#"Table("gems")"#,
            r#"Gated(when: (max_level: 6), drop: Table("gems"))"#,
            "drop_chance",
            json!(0.25),
            json!(0.0),
        ),
        ("step: 10", "step: 20", "total_xp", json!(40.0), json!(80.0)),
        ("burst: 30", "burst: 300, capacity: 300", "particles", json!(30.0), json!(300.0)),
    ] {
        let found = &Edited::new(GAME, &[(from, to)]).json()["consequences"][0];
        assert_eq!([&found["measure"], &found["old"], &found["new"]], [&json!(measure), &old, &new], "{to}");
    }
}

#[test]
fn equal_bundles_have_nothing_to_list() {
    let same = Edited::new(GAME, &[("items:", "// A comment.\nitems:")]);
    assert_eq!(same.diff(&["--deny-breaking"]).success(), "The bundles are the same.\n");
}

#[test]
fn losing_an_id_that_saves_may_hold_is_breaking() {
    for (from, to, lost) in [
        (r#""rifle": ("#, r#""gun": ("#, Some("rifle")),
        (r#""rifle": ("#, r#""gun": (was: ["rifle"], "#, None),
        (r#", "map": (external: true)"#, "", Some("map")),
        (r#"["old_key"]), "map": (external: true)"#, r#"["old_key", "map"])"#, None),
        (r#", was: ["old_key"]"#, "", Some("old_key")),
        (r#""key": (external: true, was: ["old_key"])"#, r#""pass": (external: true, was: ["key"])"#, Some("old_key")),
        (r#""key": (external: true, was: ["old_key"])"#, r#""old_key": (external: true, was: ["key"])"#, None),
        (r#""puff""#, r#""cloud""#, None),
    ] {
        let edited = Edited::new(GAME, &[(from, to)]);
        let breaking: Vec<_> =
            edited.json()["breaking"].as_array().unwrap().iter().map(|one| one["id"].clone()).collect();
        assert_eq!(breaking, lost.as_slice(), "{to}");
        assert_eq!(edited.diff(&["--deny-breaking"]).status, i32::from(lost.is_some()), "{to}");
    }
}

#[test]
fn losing_a_saved_part_of_a_definition_is_breaking() {
    let game = r#"(
stats: { "power": () },
gear_catalogs: { "charms": (
    stats: { "power": (scales: Fixed) },
    bases: {
        "base_1": (stats: { "power": 1 }, pools: ["pool"]),
        "ring": (stats: { "power": 1 }, slots: { "slot_1": ["stone"] }),
    },
    rarities: { "rarity_1": (weight: 1, affixes: (min: 0, max: 1)) },
    parts: { "part_1": (category: "stone") },
    pools: { "pool": { "affix_1": (stat: "power", roll: Add(min: 1, max: 2)) } },
    makers: { "maker_1": () },
) },
skill_trees: { "tree": (points: 1, skills: { "skill_1": () }) },
drafts: { "draft": (choices: 1, offers: { "offer_1": (weight: 1) }) },
feel_profiles: { "feel": (time_scales: { "scale_1": 0.5 }) },
signals: { "rung": (kind: Event) },
missions: { "quest": (encounter: "fight", objectives: { "objective_1": (goal: Signal("rung")) }) },
encounters: { "fight": (phases: [(id: "outer", phases: [(id: "phase_1", until: Timer(1))])]) },
)"#;
    let edited = Edited::new(game, &[("_1\"", "_2\"")]);
    let lost = edited.json()["breaking"].clone();
    let mut names: Vec<_> = lost.as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap()).collect();
    names.sort_unstable();
    let expected = "affix_1 base_1 maker_1 objective_1 offer_1 part_1 phase_1 rarity_1 ring.slot_1 scale_1 skill_1";
    assert_eq!(names.join(" "), expected);
    let run = edited.diff(&["--deny-breaking"]);
    assert!(run.out.contains("skill_trees/tree has lost the skill \"skill_1\"") && run.status == 1, "{run:?}");

    let renamed = ["base", "rarity", "part", "affix", "maker", "skill", "offer"]
        .map(|part| (format!(r#""{part}_1": ("#), format!(r#""{part}_2": (was: ["{part}_1"], "#)));
    let edits: Vec<_> = renamed.iter().map(|(from, to)| (from.as_str(), to.as_str())).collect();
    Edited::new(game, &edits).diff(&["--deny-breaking"]).success();
}

#[test]
fn a_tighter_rule_is_breaking_with_its_reason_and_a_harmless_retune_is_not() {
    let game = GAME.replace(
        "xp_curves:",
        r#"equipment_slots: { "main": (), "off": () }, inventories: { "bag": (capacity: 9, stash_stacks: 4) },
skill_trees: { "tree": (skills: { "aim": (cost: 2, max_rank: 3), "snipe": (branch_points: 4), "calm": (branch: "b") }) },
drafts: { "draft": (offers: { "edge": (weight: 1, max_stacks: 3) }) },
xp_curves:"#,
    );
    let game = game.replace(r#""map": (external: true"#, r#""map": (equip: (slots: ["main"]), external: true"#);
    for (from, to, reason) in [
        ("step: 10", "step: 11", Some("xp_curves/hero gives a lower level for the same XP")),
        ("max_rank: 3", "max_rank: 2", Some(r#"skill_trees/tree: the skill "aim" has a lower `max_rank`"#)),
        ("cost: 2, max_rank: 3", "cost: 3, max_rank: 3", Some(r#"the skill "aim" costs more"#)),
        (
            "cost: 2, max_rank: 3",
            "cost: 1, max_rank: 4",
            Some(r#"the skill "snipe" may no longer have its `branch_points`"#),
        ),
        (r#"branch: "b""#, r#"branch: "b", excludes: ["aim"]"#, Some(r#"the skill "calm" excludes"#)),
        ("max_stacks: 3", "max_stacks: 2", Some(r#"the offer "edge" has a lower `max_stacks`"#)),
        (r#"slots: ["main"]"#, r#"slots: ["main"], blocks: ["off"]"#, Some("items/map blocks another slot")),
        (r#"slots: ["main"]"#, r#"slots: ["main"], required_level: 2"#, Some("items/map needs a higher level")),
        (
            r#""main": (), "off": ()"#,
            r#""main": (was: ["off"])"#,
            Some("equipment_slots/main takes the place of several"),
        ),
        (r#"slots: ["main"]"#, r#"slots: ["main", "off"]"#, None),
        ("step: 10", "step: 9", None),
        ("max_rank: 3", "max_rank: 4", None),
        ("stash_stacks: 4", "stash_stacks: 3", None),
        ("health: 100", "health: 80", None),
        ("base: 20", "base: 15", None),
    ] {
        let run = Edited::new(&game, &[(from, to)]).diff(&["--deny-breaking"]);
        assert_eq!(run.status, i32::from(reason.is_some()), "{to}: {run:?}");
        assert!(run.out.contains(reason.unwrap_or("changed")), "{to}: {run:?}");
    }
}

#[test]
fn odds_that_change_only_with_a_flag_or_an_input_are_listed() {
    let game = r#"(
flags: { "dusk": (external: true) }, items: { "pearl": () }, loot_inputs: { "luck": (min: 0, max: 3) },
loot_tables: {
    "clam": (drop: Gated(when: (flags: ["dusk"]), drop: Chance(p: 0.02, drop: Item("pearl")))),
    "ore": (drop: Chance(p: By(input: "luck", points: [(0, 0.1), (3, 0.4)]), drop: Item("pearl"))),
},
)"#;
    let edited = Edited::new(game, &[("0.02", "0.9"), ("0.4", "0.8")]);
    let expected = json!([
        { "measure": "drop_chance", "loot_table": "clam", "drop": "items/pearl", "level": 1, "flags": ["dusk"], "old": 0.02, "new": 0.9 },
        { "measure": "drop_chance", "loot_table": "ore", "drop": "items/pearl", "level": 1, "inputs": { "luck": 3.0 }, "old": 0.4, "new": 0.8 },
    ]);
    assert_eq!(edited.json()["consequences"], expected);
    let text = edited.diff(&[]).success();
    assert!(text.contains("1, dusk set") && text.contains("1, luck 3"), "{text}");
}

#[test]
fn a_rename_has_no_consequences() {
    let gear = r#"stats: { "power": () }, gear_catalogs: { "charms": (
        stats: { "power": (scales: Fixed) }, bases: { "ring": (stats: { "power": 1 }) }, rarities: { "rare": (weight: 1) },
    ) },
    loot_tables: { "boss": (drop: Gear(catalog: "charms")), "#;
    let ids = ["rifle", "grunt", "pve", "gem", "gems", "hero", "puff", "charms", "rare"];
    let edits = ids.map(|id| {
        [(format!("{id:?}"), format!("\"{id}2\"")), (format!("\"{id}2\": ("), format!("\"{id}2\": (was: [{id:?}], "))]
    });
    let edits: Vec<_> = edits.as_flattened().iter().map(|(from, to)| (from.as_str(), to.as_str())).collect();
    let diff = Edited::new(&GAME.replace("loot_tables: { ", gear), &edits).json();
    assert_eq!(diff["renamed"].as_array().unwrap().len(), 8);
    assert_eq!([&diff["consequences"], &diff["breaking"], &diff["added"], &diff["removed"]], [&json!([]); 4]);
}

#[test]
fn rows_of_a_game_s_own_tables_are_compared() {
    let schema = r#"{ "x-fwc-table": "shops", "type": "object", "properties": { "price": { "type": "integer" } } }"#;
    let project = Project::new(&[("content/shops.schema.json", schema)]);
    for (rows, bundle) in [("smith,1\nstall,2\n", "old.fwb"), ("smith,3\n", "new.fwb")] {
        project.write("content/shops.csv", format!("id,price\n{rows}"));
        project.fwc(&["build", "content", "-o", bundle]).success();
    }
    let run = Edited(project).diff(&["--deny-breaking"]);
    assert!(run.out.starts_with("~ shops/smith\n    price: 1 -> 3\n- shops/stall\n") && run.status == 1, "{run:?}");
}

#[test]
fn ids_stay_text_in_markdown() {
    let game = GAME.replace("grunt", "a|b `c` <img> @all");
    let markdown = Edited::new(&game, &[("health: 100", "health: 200")]).diff(&["--format", "markdown"]).success();
    assert!(markdown.contains("| `` a\\|b `c` <img> @all `` |"), "{markdown}");
    assert!(markdown.contains("- `` targets/a|b `c` <img> @all `` **changed**"), "{markdown}");
}

#[test]
fn a_long_diff_fits_a_pull_request_s_comment() {
    let weapons = (0..400).map(|n| format!(r#""{n}_{}": (extends: "rifle"),"#, "long".repeat(15)));
    let game = GAME.replace("weapons: {", &format!("weapons: {{ {}", weapons.collect::<String>()));
    let edits = [("base: 20", "base: 30"), ("600", "500"), ("100)", "90)"), ("start: 10, end: 20", "start: 1, end: 2")];
    let edited = Edited::new(&game, &edits);
    let markdown = edited.diff(&["--format", "markdown"]).success();
    assert!(markdown.len() < 65_536 && markdown.contains("more, which --format json lists"), "{}", markdown.len());
    assert_eq!(edited.json()["changed"].as_array().unwrap().len(), 402);
}

#[test]
fn what_is_not_a_bundle_is_refused() {
    let Edited(project) = Edited::new(GAME, &[]);
    assert!(project.fwc(&["diff", "old.fwb", "new"]).failure(2).contains("is a folder"));
    assert!(project.fwc(&["diff", "gone.fwb", "new.fwb"]).failure(2).contains("gone.fwb"));
    assert!(project.fwc(&["diff", "old.fwb", "new/a.ron"]).failure(1).contains("a.ron"));
}
