//! Ordinary patches, and what they do to a character who was saved before them.

use fwc_runtime::loot::{Gear, GearCatalog};
use fwc_runtime::progression::{Belonging, DraftRun, Experience, Inventory, Skills};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{bundle, get};

use super::equipment::thing;
use super::inventory::contents;
use crate::loot::{adjustments, edited, pick, replaced};

const GAME: &str = r#"(
    stats: { "damage": (), "speed": () },
    inventories: { "hero": (capacity: 40, stash_stacks: 200), "small": (capacity: 40, stash_stacks: 4) },
    equipment_slots: { "main": (), "off": () },
    items: { "a": (), "b": (), "c": (), "relic": (), "sword": (equip: (slots: ["main"])), "shield": (equip: (slots: ["off"])) },
    gear_catalogs: { "guns": (
        max_level: 50, stats: { "damage": (scales: Fixed), "speed": (scales: Fixed) },
        bases: { "carbine": (stats: { "damage": 18, "speed": 1 }, slots: { "magazine": ["box"] }, pools: ["power", "handling"]) },
        parts: { "deep": (category: "box", modifiers: { "damage": (add: 1) }) },
        pools: {
            "power": { "hot": (stat: "damage", roll: Add(min: 1, max: 4)), "keen": (stat: "damage", roll: Add(min: 1, max: 2)) },
            "handling": { "light": (stat: "speed", roll: Add(min: 1, max: 3)) },
        },
        rarities: { "epic": (weight: 1, affixes: (min: 2, max: 3)) },
    ) },
    xp_curves: { "hero": (max_level: 60, growth: Flat(step: 100)) },
    skill_trees: { "war": (skills: { "might": (max_rank: 5), "rage": (cost: 2) }) },
    drafts: { "boons": (choices: 1, offers: { "edge": (weight: 1) }) },
)"#;

fn patch(edits: &[(&str, &str)]) -> Bundle {
    bundle(&replaced(GAME, edits))
}

fn restored(inventory: &Inventory, patched: &Bundle) -> Inventory {
    Inventory::restore(patched, &edited(&inventory.snapshot(), |_| {})).unwrap()
}

fn hundred_guns() -> Inventory {
    let (game, mut rng) = (bundle(GAME), Rng::from_seed(1));
    let mut inventory = Inventory::new(&get(&game, "hero"));
    for _ in 0..100 {
        inventory.send_to_stash(&get::<GearCatalog>(&game, "guns").roll(50, &mut rng).into(), 1).unwrap();
    }
    inventory
}

fn guns(inventory: &Inventory) -> Vec<&Gear> {
    inventory
        .stash()
        .iter()
        .filter_map(|(thing, _)| if let Belonging::Gear(gear) = thing { Some(gear) } else { None })
        .collect()
}

#[test]
fn every_gun_outlasts_a_new_slot_a_lower_level_cap_and_a_narrower_rarity() {
    let before = hundred_guns();
    let patches: [&[_]; 3] = [
        &[
            (r#"["box"] }"#, r#"["box"], "sight": ["scope"] }"#),
            ("parts: {", r#"parts: { "iron": (category: "scope"),"#),
        ],
        &[("max_level: 50", "max_level: 40")],
        &[("max: 3)) },\n    )", "max: 3), pools: [\"power\"]) },\n    )")],
    ];
    for edits in patches {
        let after = restored(&before, &patch(edits));
        assert_eq!((guns(&after).len(), after.adjustments()), (100, &[][..]));
        assert_eq!(after.snapshot(), before.snapshot());
    }
}

#[test]
fn guns_lose_a_removed_affix_and_nothing_else() {
    let before = hundred_guns();
    let after = restored(&before, &patch(&[(r#", "keen": (stat: "damage", roll: Add(min: 1, max: 2))"#, "")]));
    let rolls = |gun: &Gear| {
        Vec::from_iter(gun.affixes().filter(|it| it.id != "keen").map(|it| (it.id.to_owned(), it.fraction)))
    };
    assert_eq!(
        Vec::from_iter(guns(&after).into_iter().map(rolls)),
        Vec::from_iter(guns(&before).into_iter().map(rolls))
    );
    let keen = guns(&before).iter().filter(|gun| gun.affix_ids().any(|id| id == "keen")).count();
    assert_eq!(adjustments(after.adjustments()), format!(r#"affix "keen": removed ({keen})"#));
}

#[test]
fn a_smaller_stash_keeps_everything() {
    let game = bundle(GAME);
    let mut before = Inventory::new(&get(&game, "small"));
    for (id, count) in [("a", 1), ("b", 1), ("c", 1), ("relic", 99)] {
        before.send_to_stash(&thing(&game, id), count).unwrap();
    }
    let after = restored(&before, &patch(&[("stash_stacks: 4", "stash_stacks: 3")]));
    assert_eq!(contents(after.stash()), "1 a, 1 b, 1 c, 99 relic");
    assert_eq!(adjustments(after.adjustments()), r#"item "relic": over capacity (99)"#);
}

#[test]
fn a_shield_goes_to_the_pack_when_the_sword_becomes_two_handed() {
    let game = bundle(GAME);
    let mut before = Inventory::new(&get(&game, "hero"));
    for worn in ["sword", "shield"].map(|id| thing(&game, id)) {
        before.pick_up(&worn, 1).unwrap();
        before.auto_equip(&worn).unwrap();
    }
    let patched = patch(&[(r#"slots: ["main"]"#, r#"slots: ["main"], blocks: ["off"]"#)]);
    let after = restored(&before, &patched);
    assert_eq!((after.equipment().iter().count(), after.pack().count(&thing(&patched, "shield"))), (1, 1));
    assert_eq!(adjustments(after.adjustments()), r#"item "shield": taken off (1)"#);
}

#[test]
fn ranks_that_are_too_dear_or_too_high_are_refunded() {
    let mut before = Skills::new(&get(&bundle(GAME), "war"));
    before.grant_points(7);
    for id in ["might", "might", "might", "might", "might", "rage"] {
        before.buy(&before.tree().skill(id).unwrap()).unwrap();
    }
    for (edit, points, refund) in [
        (("cost: 2", "cost: 3"), 2, r#"skill "rage": refunded (1)"#),
        (("max_rank: 5", "max_rank: 4"), 1, r#"skill "might": refunded (1)"#),
        (("\"might\"", "\"other\""), 5, r#"skill "might": refunded (5)"#),
    ] {
        let after = Skills::restore(&patch(&[edit]), &before.snapshot()).unwrap();
        assert_eq!((after.points(), &*adjustments(after.adjustments())), (points, refund));
    }
}

#[test]
fn levels_that_a_cheaper_curve_brings_are_reported() {
    let mut hero = Experience::new(&get(&bundle(GAME), "hero"));
    let before = hero.grant(1000).len();
    hero.retune(&patch(&[("step: 100", "step: 50")])).unwrap();
    assert_eq!(adjustments(hero.adjustments()), r#"level "hero": granted (10)"#);
    assert_eq!([before, hero.grant(0).len(), hero.grant(100_000).len()], [10, 10, 39]);
}

#[test]
fn each_level_is_reported_once_whatever_patches_come_between() {
    let curve = |(step, max): (u32, u32)| {
        bundle(&format!(r#"(xp_curves: {{ "c": (max_level: {max}, growth: Flat(step: {step})) }})"#))
    };
    let curves = [(10, 30), (3, 12), (25, 30), (7, 20)].map(curve);
    for seed in 0..50 {
        let mut rng = Rng::from_seed(seed);
        let (mut hero, mut reported) = (Experience::new(&get(&curves[0], "c")), Vec::new());
        for _ in 0..30 {
            reported.extend(hero.grant(rng.below(20)));
            for _ in 0..rng.below(3) {
                hero = Experience::restore(&curves[pick(&mut rng, &[0, 1, 2, 3])], &edited(&hero.snapshot(), |_| {}))
                    .unwrap();
            }
        }
        hero.retune(&curves[0]).unwrap();
        reported.extend(hero.grant(1000));
        assert_eq!(reported, Vec::from_iter(2..=30));
    }
}

#[test]
fn a_character_keeps_its_xp_and_level_while_its_curve_is_gone() {
    let (game, without) = (bundle(GAME), patch(&[(r#""hero": (max_level"#, r#""other": (max_level"#)]));
    let mut hero = Experience::new(&get(&game, "hero"));
    assert_eq!(hero.grant(450), 2..6);
    hero = Experience::restore(&without, &edited(&hero.snapshot(), |_| {})).unwrap();
    assert_eq!(adjustments(hero.adjustments()), r#"XP curve "hero": removed (1)"#);
    assert_eq!((hero.grant(200).len(), hero.level(), hero.total(), hero.curve().id()), (0, 5, 650, "hero"));
    assert!(hero.is_removed());
    hero.retune(&game).unwrap();
    assert_eq!((hero.is_removed(), hero.grant(0)), (false, 6..8));

    // The first release's saves hold no level, so none can be counted as reported until the curve is back.
    let first = serde_json::from_str(r#"{"version":1,"curve":"hero","total":450}"#).unwrap();
    let mut hero = Experience::restore(&without, &first).unwrap();
    assert_eq!(hero.grant(0).len(), 0);
    hero.retune(&game).unwrap();
    assert_eq!((hero.level(), hero.grant(100)), (5, 6..7));
}

#[test]
fn points_and_picks_are_refunded_while_their_tree_and_draft_are_gone() {
    let (game, mut rng) = (bundle(GAME), Rng::from_seed(1));
    let without = patch(&[(r#""war""#, r#""peace""#), (r#""boons""#, r#""banes""#)]);
    let mut skills = Skills::new(&get(&game, "war"));
    skills.grant_points(3);
    skills.buy(&skills.tree().skill("rage").unwrap()).unwrap();
    skills.retune(&without).unwrap();
    let listed = Vec::from_iter(skills.adjustments().iter().map(ToString::to_string));
    assert_eq!(listed, [r#"skill "rage": refunded (1)"#, r#"skill tree "war": removed (1)"#]);
    assert_eq!((skills.points(), skills.tree().skills().len(), skills.modifiers().count()), (3, 0, 0));
    assert!(skills.is_removed());
    skills.grant_points(1);
    skills.retune(&game).unwrap();
    assert_eq!((skills.is_removed(), skills.points()), (false, 4));

    let mut run = DraftRun::new(&get(&game, "boons"));
    let offer = run.present(1, &mut rng).next().unwrap();
    run.choose(&offer).unwrap();
    run.retune(&without).unwrap();
    assert_eq!((run.refunded_picks(), run.present(3, &mut rng).len()), (1, 0));
    assert!(run.is_removed());
    run.retune(&game).unwrap();
    assert!(!run.is_removed());
    assert_eq!((run.refunded_picks(), run.present(3, &mut rng).len()), (1, 1));
}

#[test]
fn an_inventory_keeps_everything_when_no_rules_are_left() {
    let (game, before) = (bundle(GAME), hundred_guns());
    let rules = GAME.lines().find(|line| line.contains("inventories")).unwrap();
    let after = restored(&before, &patch(&[(rules, "")]));
    assert_eq!((guns(&after).len(), after.stash().size(), after.load().speed), (100, 0, 1.0));
    assert_eq!(restored(&after, &game), before);
}
