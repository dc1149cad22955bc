use fwc_tests::{codes, compile, compile_files, diagnostics};

#[test]
fn bad_counts_weights_and_chances() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (items: { "gem": () }, loot_tables: {
            "negative": (drop: Stack(item: "gem", min: -3, max: 1)),
            "descending": (drop: Stack(item: "gem", min: 5, max: 1)),
            "rolls": (drop: Repeat(min: 2, max: 1, drop: Item("gem"))),
            "empty": (drop: OneOf([])),
            "weightless": (drop: OneOf([(weight: 0, drop: Item("gem"))])),
            "percent": (drop: Chance(p: 25, drop: Item("gem"))),
            "few": (drop: Distinct(min: 1, max: 2, of: [(weight: 1, drop: Item("gem"))])),
            "levels": (drop: Gated(when: (min_level: 9, max_level: 3), drop: Item("gem"))),
            "typo": (drop: Item("gme")),
        })"#
    ));
}

#[test]
fn a_circle_is_reported_once_with_its_path() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (loot_tables: {
            "boss": (drop: Table("chest")),
            "chest": (drop: Chance(p: 0.1, drop: Table("mimic"))),
            "mimic": (drop: OneOf([(weight: 1, drop: Table("chest"))])),
            "mirror": (drop: Table("mirror")),
        })"#
    ));
}

const DEAD_ENDS: &str = r#"
        (
            flags: { "night": (external: true) },
            items: { "gem": (), "relic": (), "orphan": (), "bought": (external: true) },
            loot_tables: {
                "late": (drop: Gated(when: (min_level: 20), drop: Item("gem"))),
                "chest": (drop: All([
                    OneOf([(weight: 0, drop: Item("relic")), (weight: 1, drop: Item("gem"))]),
                    Chance(p: 0, drop: Item("gem")),
                    Stack(item: "gem", min: 0, max: 0),
                    Gated(when: (flags: ["night"]), drop: Gated(when: (not_flags: ["night"]), drop: Item("gem"))),
                    Gated(when: (max_level: 5), drop: Table("late")),
                ])),
            },
        )"#;

#[test]
fn entries_that_never_drop_and_items_that_nothing_grants() {
    insta::assert_snapshot!(diagnostics(DEAD_ENDS));
}

#[test]
fn each_of_those_warnings_can_be_switched_off() {
    let allowing = |allowed: &str| {
        let settings = format!("(allow: [{allowed}])");
        let build = compile_files(&[("content/game.ron", DEAD_ENDS), ("content/fwc.ron", &settings)]);
        assert!(build.bundle().is_some());
        codes(&build)
    };
    assert_eq!(allowing(r#""never-drops""#), ["ungranted-item"; 2]);
    assert_eq!(allowing(r#""ungranted-item""#), ["never-drops"; 5]);
    assert_eq!(allowing(r#""never-drops", "ungranted-item""#), [""; 0]);
}

#[test]
fn an_item_is_granted_by_a_reward_or_by_pity_and_needs_neither_in_a_game_without_tables() {
    assert_eq!(codes(&compile(r#"(items: { "gem": () })"#)), [""; 0]);
    let game = r#"(
        items: { "gem": (), "medal": () },
        missions: { "intro": (title: "Intro", rewards: (items: { "medal": 1 })) },
        pity_counters: { "dry": (guarantees: Item("gem"), after: 5) },
        loot_tables: { "t": (pity: ["dry"], drop: Nothing) },
    )"#;
    assert_eq!(codes(&compile(game)), [""; 0]);
}

#[test]
fn pity_that_does_not_count() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (
            items: { "gem": () },
            pity_counters: {
                "dry": (guarantees: Item("gem"), after: 5),
                "unused": (guarantees: Item("gem"), after: 5),
            },
            loot_tables: {
                "chest": (pity: ["dry"], drop: Chance(p: 0.1, drop: Item("gem"))),
                "boss": (drop: Table("chest")),
            },
        )"#
    ));
}

#[test]
fn a_slot_that_refuses_an_item_s_kind() {
    insta::assert_snapshot!(diagnostics(
        r#"
        (
            item_kinds: { "blade": (), "hat": () },
            equipment_slots: { "hand": (accepts: ["blade"]), "head": () },
            items: {
                "cap": (kind: "hat", equip: (slots: ["head", "hand"])),
                "rock": (equip: (slots: ["hand"], blocks: ["head", "head"])),
            },
        )"#
    ));
}
