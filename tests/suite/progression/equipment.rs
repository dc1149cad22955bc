use std::cmp::Ordering;

use fwc_runtime::loot::{EquipmentSlot, Gear, GearCatalog, Item};
use fwc_runtime::progression::{Belonging, EquipRefusal, Equipment, GearScore};
use fwc_runtime::{Bundle, Error, Handle, Rng};
use fwc_tests::{bundle, get};

use super::named;
use crate::loot::{adjustments, edited};

pub const GAME: &str = r#"(
    stats: { "armor": (), "noise": (lower_is_better: true) },
    currencies: { "gold": () },
    item_kinds: { "blade": () },
    equipment_slots: { "main": (accepts: ["blade"]), "off": (), "body": () },
    items: {
        "dagger": (mass: 1, kind: "blade", equip: (slots: ["main", "off"])),
        "sword": (mass: 2, kind: "blade", equip: (slots: ["main", "off"])),
        "greatsword": (mass: 4, kind: "blade", equip: (slots: ["main"], blocks: ["off"])),
        "shield": (mass: 3, equip: (slots: ["off"], modifiers: { "armor": (add: 7, multiply: 2) })),
        "rock": (mass: 0.1),
        "feather": (),
    },
    gear_catalogs: { "wear": (
        stats: { "armor": (scales: Rarity), "noise": (scales: Fixed) },
        bases: { "mail": (mass: 6, stats: { "armor": 10, "noise": 3 }, equip: (slots: ["body"])) },
        rarities: { "plain": (weight: 1), "fine": (weight: 1, stat_scale: 2) },
    )},
    gear_scores: {
        "bare": (),
        "power": (
            weights: { "armor": 2 }, level_weight: 0.5, rarities: { "wear": { "fine": 100 } },
            expected_slots: ["main", "body"], empty_slot_penalty: 4,
        ),
    },
    inventories: { "hero": (capacity: 10, worn_factor: 0.5, pack_stacks: 3, stash_stacks: 2) },
)"#;

pub fn thing(bundle: &Bundle, id: &str) -> Belonging {
    get::<Item>(bundle, id).into()
}

pub fn slot(bundle: &Bundle, id: &str) -> Handle<EquipmentSlot> {
    bundle.find(id).unwrap()
}

pub fn mail(bundle: &Bundle, rarity: &str) -> Gear {
    get::<GearCatalog>(bundle, "wear").pin().rarity(rarity).unwrap().roll(6, &mut Rng::from_seed(1))
}

pub fn other_game() -> Bundle {
    bundle(&GAME.replace("mass: 0.1", "mass: 0.2"))
}

fn wearing(bundle: &Bundle, things: &[(&str, &str)]) -> Equipment {
    let mut equipment = Equipment::new(bundle);
    for (place, id) in things {
        assert_eq!(equipment.equip(slot(bundle, place), &thing(bundle, id)), Ok(None));
    }
    equipment
}

#[test]
fn refusals_come_in_their_order_and_change_nothing() {
    use EquipRefusal::*;
    let (game, other) = (bundle(GAME), other_game());
    let mut equipment = wearing(&game, &[("off", "dagger")]);
    let attempts = [
        (slot(&other, "main"), thing(&game, "rock"), UnknownSlot),
        (slot(&game, "main"), thing(&game, "rock"), NotEquippable),
        (slot(&game, "main"), thing(&other, "sword"), NotEquippable),
        (slot(&game, "body"), thing(&game, "dagger"), WrongSlot),
        (slot(&game, "main"), thing(&game, "dagger"), AlreadyEquipped),
        (slot(&game, "main"), thing(&game, "greatsword"), Blocked),
    ];
    attempts.iter().for_each(|(slot, thing, refusal)| assert_eq!(equipment.equip(*slot, thing), Err(*refusal)));
    assert_eq!([&other, &game].map(|it| equipment.unequip(slot(it, "main"))), [Err(UnknownSlot), Err(EmptySlot)]);
    assert_eq!(equipment, wearing(&game, &[("off", "dagger")]));
}

#[test]
fn blocking_belongs_to_the_item_and_a_filled_slot_swaps() {
    let game = bundle(GAME);
    let (mut equipment, shield) = (wearing(&game, &[("main", "greatsword")]), thing(&game, "shield"));
    assert_eq!(equipment.auto_equip(&shield), Err(EquipRefusal::Blocked));
    assert_eq!(equipment.equip(slot(&game, "main"), &thing(&game, "dagger")), Ok(Some(thing(&game, "greatsword"))));
    assert_eq!(equipment.auto_equip(&shield), Ok((slot(&game, "off"), None)));
}

#[test]
fn auto_equip_takes_the_first_legal_empty_slot_or_else_the_first_legal_one() {
    let game = bundle(GAME);
    let best = |things: &[_]| wearing(&game, things).best_slot(&thing(&game, "sword")).map(|it| game.id(it).unwrap());
    assert_eq!(best(&[]), Ok("main"));
    assert_eq!(best(&[("main", "dagger")]), Ok("off"));
    assert_eq!(best(&[("main", "dagger"), ("off", "shield")]), Ok("main"));
    assert_eq!(best(&[("main", "greatsword")]), Ok("main"));
}

#[test]
fn what_is_worn_merges_into_one_modifier_for_each_stat() {
    let game = bundle(GAME);
    let mut equipment = wearing(&game, &[("off", "shield")]);
    equipment.auto_equip(&mail(&game, "fine").into()).unwrap();
    assert_eq!(named(&game, equipment.modifiers()), [("armor", 27.0, 2.0), ("noise", 3.0, 1.0)]);
    assert_eq!(equipment.unequip(slot(&game, "off")), Ok(thing(&game, "shield")));
    assert_eq!(named(&game, equipment.modifiers()), [("armor", 20.0, 1.0), ("noise", 3.0, 1.0)]);
}

#[test]
fn a_score_adds_weighted_stats_level_and_rarity_less_empty_slots() {
    let game = bundle(GAME);
    let (power, bare): (GearScore, GearScore) = (get(&game, "power"), get(&game, "bare"));
    let (plain, fine) = (mail(&game, "plain"), mail(&game, "fine"));
    assert_eq!([power.of_gear(&plain), power.of_gear(&fine), bare.of_gear(&fine)], [20.0, 140.0, 17.0].map(Ok));
    assert_eq!(power.compare(&plain, &fine).map(|it| (it.score_delta, it.verdict)), Ok((120.0, Ordering::Greater)));
    assert!(matches!(power.of_gear(&mail(&other_game(), "fine")), Err(Error::ForeignHandle { .. })));

    let of = |score: &GearScore, equipment: &Equipment| {
        score.of_loadout(equipment).map(|it| [it.total, it.average, it.coverage])
    };
    let mut equipment = Equipment::new(&game);
    assert_eq!([of(&power, &equipment), of(&bare, &equipment)], [Ok([-8.0, 0.0, 0.0]), Ok([0.0, 0.0, 1.0])]);
    equipment.auto_equip(&plain.into()).unwrap();
    equipment.auto_equip(&thing(&game, "shield")).unwrap();
    assert_eq!(of(&power, &equipment), Ok([30.0, 15.0, 0.5]));
}

#[test]
fn a_save_is_equipped_again_by_the_rules() {
    let game = bundle(GAME);
    let mut equipment = wearing(&game, &[("main", "sword"), ("off", "shield")]);
    equipment.auto_equip(&mail(&game, "fine").into()).unwrap();
    assert_eq!(Equipment::restore(&game, &edited(&equipment.snapshot(), |_| {})).as_ref(), Ok(&equipment));
    let rebuilt =
        bundle(&GAME.replace(r#""shield": ("#, r#""buckler": (was: ["shield"], "#).replace("add: 7", "add: 9"));
    equipment.retune(&rebuilt).unwrap();
    assert_eq!(named(&rebuilt, equipment.modifiers())[0], ("armor", 29.0, 2.0));
}

#[test]
fn what_can_no_longer_be_worn_waits_until_the_game_takes_it() {
    let mut equipment = wearing(&bundle(GAME), &[("main", "sword"), ("off", "shield")]);
    let patched = bundle(&GAME.replace(r#"(slots: ["off"]"#, r#"(slots: ["body"]"#));
    equipment.retune(&patched).unwrap();
    assert_eq!(adjustments(equipment.adjustments()), r#"item "shield": taken off (1)"#);
    assert_eq!((equipment.iter().count(), equipment.modifiers().count()), (1, 0));
    let mut loaded = Equipment::restore(&patched, &edited(&equipment.snapshot(), |_| {})).unwrap();
    assert_eq!(loaded.drain_taken_off(), [thing(&patched, "shield")]);
    assert_eq!(loaded, wearing(&patched, &[("main", "sword")]));
}

#[test]
fn a_required_level_holds_when_equipping_and_after_a_patch() {
    let needing = |level: u32| {
        bundle(&GAME.replace(r#"(slots: ["off"]"#, &format!(r#"(required_level: {level}, slots: ["off"]"#)))
    };
    let game = needing(5);
    let (mut equipment, shield) = (Equipment::new(&game), thing(&game, "shield"));
    equipment.raise_level(4);
    assert_eq!(equipment.auto_equip(&shield), Err(EquipRefusal::LevelTooLow));
    equipment.raise_level(5);
    equipment.raise_level(2);
    equipment.auto_equip(&shield).unwrap();
    equipment.retune(&needing(6)).unwrap();
    assert_eq!((equipment.level(), equipment.taken_off().len()), (5, 1));

    // A game that never gave the level keeps its things on.
    let mut unlevelled = wearing(&bundle(GAME), &[("off", "shield")]);
    unlevelled.retune(&game).unwrap();
    assert_eq!(unlevelled.iter().count(), 1);
}
