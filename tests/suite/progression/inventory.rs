use fwc_runtime::loot::{Drops, LootTable};
use fwc_runtime::progression::{EquipRefusal, Inventory, InventoryRefusal, InventoryRules, Mobility, Storage};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{allocations, built, bundle, get, sample_game};
use serde_json::json;

use super::equipment::{GAME, mail, other_game, slot, thing};
use crate::loot::{adjustments, assert_close, edited, replaced};

fn carrying(bundle: &Bundle, things: &[(&str, u32)]) -> Inventory {
    let mut inventory = Inventory::new(&get(bundle, "hero"));
    things.iter().for_each(|(id, count)| inventory.pick_up(&thing(bundle, id), *count).unwrap());
    inventory
}

pub fn contents(storage: &Storage) -> String {
    let stack = |stack: Option<(&fwc_runtime::progression::Belonging, u32)>| {
        stack.map_or("-".into(), |(thing, count)| format!("{count} {}", thing.name()))
    };
    storage.stacks().map(stack).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_load_slows_from_the_soft_limit_and_stops_only_above_the_capacity() {
    let game = bundle(r#"(inventories: { "hero": (capacity: 100), "ghost": (capacity: 0) })"#);
    let (hero, ghost): (InventoryRules, InventoryRules) = (get(&game, "hero"), get(&game, "ghost"));
    let bands = [
        (f64::NAN, 1.0, Mobility::Free),
        (-5.0, 1.0, Mobility::Free),
        (84.9, 1.0, Mobility::Free),
        (85.0, 1.0, Mobility::Burdened),
        (92.5, 0.75, Mobility::Burdened),
        (100.0, 0.5, Mobility::Burdened),
        (100.001, 0.0, Mobility::Immobile),
        (f64::INFINITY, 0.0, Mobility::Immobile),
    ];
    for (mass, speed, mobility) in bands {
        assert_close(hero.load(mass).speed, speed);
        assert_eq!(hero.load(mass).mobility, mobility, "{mass}");
    }
    let at = |mass| (ghost.load(mass).fraction, ghost.load(mass).mobility);
    assert_eq!([at(0.0), at(0.1)], [(0.0, Mobility::Free), (1.0, Mobility::Immobile)]);
}

#[test]
fn a_pickup_may_fill_the_capacity_exactly() {
    let game = bundle(GAME);
    let mut inventory = carrying(&game, &[("rock", 1); 100]);
    assert_eq!((inventory.load().mass, inventory.load().mobility), (10.0, Mobility::Burdened));
    assert_eq!(inventory.pick_up(&thing(&game, "rock"), 1), Err(InventoryRefusal::TooHeavy));
    inventory.set_capacity(5.0).unwrap();
    assert_eq!(inventory.load().mobility, Mobility::Immobile);
    assert_eq!(inventory.pick_up(&thing(&game, "feather"), 1), Ok(()));
    assert!([-1.0, f64::NAN, 2e9].iter().all(|capacity| inventory.set_capacity(*capacity).is_err()));
}

#[test]
fn worn_things_weigh_their_factor_and_stashed_ones_nothing() {
    let game = bundle(GAME);
    let (mut inventory, rock) =
        (carrying(&game, &[("greatsword", 1), ("rock", 20), ("sword", 1)]), thing(&game, "rock"));
    assert_eq!(inventory.auto_equip(&thing(&game, "greatsword")), Ok(slot(&game, "main")));
    inventory.deposit(&rock, 15).unwrap();
    inventory.withdraw(&rock, 5).unwrap();
    assert_eq!((inventory.load().mass, contents(inventory.pack())), (5.0, "-, 10 rock, 1 sword".into()));
    inventory.equip(slot(&game, "main"), &thing(&game, "sword")).unwrap();
    assert_eq!((inventory.load().mass, contents(inventory.pack())), (6.0, "1 greatsword, 10 rock, -".into()));
    inventory.unequip(slot(&game, "main")).unwrap();
    inventory.remove(&rock, 10).unwrap();
    assert_eq!([inventory.pack(), inventory.stash()].map(contents), ["1 greatsword, -, 1 sword", "10 rock, -"]);
}

#[test]
fn a_refused_change_changes_nothing() {
    use InventoryRefusal::*;
    let (game, other) = (bundle(GAME), other_game());
    let [dagger, sword, feather, rock, shield] =
        ["dagger", "sword", "feather", "rock", "shield"].map(|id| thing(&game, id));
    let (main, gold) = (slot(&game, "main"), game.find("gold").unwrap());
    let mut full = carrying(&game, &[("dagger", 1)]);
    full.equip(main, &dagger).unwrap();
    [(&sword, 2), (&feather, u32::MAX), (&rock, 1)].iter().for_each(|(it, count)| full.pick_up(it, *count).unwrap());
    [&shield, &dagger].iter().for_each(|it| full.send_to_stash(it, 9).unwrap());
    full.earn(gold, 5).unwrap();

    let before = full.clone();
    let outcomes = [
        (full.pick_up(&thing(&other, "rock"), 1), Foreign),
        (full.earn(other.find("gold").unwrap(), 1), Foreign),
        (full.pick_up(&dagger, 1), NoRoom),
        (full.pick_up(&feather, 1), NoRoom),
        (full.deposit(&rock, 1), NoRoom),
        (full.withdraw(&dagger, 1), NoRoom),
        (full.equip(main, &sword), NoRoom),
        (full.unequip(main), NoRoom),
        (full.earn(gold, u64::MAX), NoRoom),
        (full.withdraw(&shield, 2), TooHeavy),
        (full.withdraw(&rock, 1), NotEnough),
        (full.remove(&rock, 2), NotEnough),
        (full.equip(main, &shield), NotEnough),
        (full.spend(gold, 6), NotEnough),
        (full.equip(main, &rock), Equip(EquipRefusal::NotEquippable)),
        (full.unequip(slot(&game, "off")), Equip(EquipRefusal::EmptySlot)),
    ];
    outcomes.iter().enumerate().for_each(|(index, (outcome, refusal))| assert_eq!(*outcome, Err(*refusal), "{index}"));
    assert_eq!(full, before);
    assert_eq!((full.spend(gold, 2), full.balance(gold)), (Ok(()), 3));
}

#[test]
fn looting_the_sample_game_allocates_nothing_and_survives_a_save() {
    let game = built(sample_game());
    let (mut inventory, boss): (_, LootTable) = (Inventory::new(&get(&game, "crew")), get(&game, "kiln_warden"));
    let (mut rng, mut drops) = (Rng::from_seed(1), Drops::for_table(&boss));
    let allocated = allocations::during(|| {
        for _ in 0..10 {
            boss.roll(&mut rng, &mut drops);
            drops.iter().for_each(|loot| _ = inventory.collect(loot));
            let stacks = inventory.pack().stacks().len();
            for position in 0..stacks {
                let thing = inventory.pack().stacks().nth(position).flatten().map(|(thing, _)| thing.clone());
                thing.inspect(|thing| {
                    _ = inventory.auto_equip(thing).map(drop).or_else(|_| inventory.deposit(thing, 1))
                });
            }
        }
    });
    assert_eq!(allocated.calls, 0);
    assert!(inventory.equipment().iter().count() > 1 && inventory.balance(game.find("marks").unwrap()) >= 400);
    assert_eq!(Inventory::restore(&game, &edited(&inventory.snapshot(), |_| {})), Ok(inventory));
}

fn well_off(game: &Bundle) -> Inventory {
    let mut inventory = carrying(game, &[("shield", 1), ("rock", 4), ("dagger", 1)]);
    inventory.auto_equip(&thing(game, "shield")).unwrap();
    inventory.send_to_stash(&mail(game, "fine").into(), 1).unwrap();
    inventory.earn(game.find("gold").unwrap(), 12).unwrap();
    inventory.set_capacity(20.0).unwrap();
    inventory
}

#[test]
fn a_save_keeps_positions_and_a_bad_one_is_refused() {
    let game = bundle(GAME);
    let inventory = well_off(&game);
    let edits = [("/stash/0/1/Gear/level", json!(0)), ("/capacity", json!(-1))];
    let refusal = |(path, value)| {
        let save = edited(&inventory.snapshot(), |save| *save.pointer_mut(path).unwrap() = value);
        let (salvaged, faults) = Inventory::salvage(&game, &save).unwrap();
        assert_eq!((salvaged.pack(), faults.len()), (inventory.pack(), 1));
        Inventory::restore(&game, &save).unwrap_err().to_string()
    };
    let save = serde_json::to_string(&inventory.snapshot()).unwrap();
    insta::assert_snapshot!(format!("{save}\n\n{}", edits.map(refusal).join("\n")));
}

#[test]
fn things_that_have_become_heavier_are_kept() {
    let mut inventory = well_off(&bundle(GAME));
    inventory.retune(&bundle(&GAME.replace("mass: 0.1", "mass: 9"))).unwrap();
    assert_eq!(
        (contents(inventory.pack()), inventory.load().mobility),
        ("-, 4 rock, 1 dagger".into(), Mobility::Immobile)
    );
}

#[test]
fn a_pack_over_its_size_keeps_everything_and_drains_as_room_is_made() {
    let mut inventory = well_off(&bundle(GAME));
    let game =
        bundle(&replaced(GAME, &[(r#"slots: ["off"]"#, r#"slots: ["body"]"#), ("pack_stacks: 3", "pack_stacks: 1")]));
    inventory.retune(&game).unwrap();
    assert_eq!((contents(inventory.pack()), inventory.pack().size()), ("4 rock, 1 dagger, 1 shield".into(), 1));
    assert_eq!(
        adjustments(inventory.adjustments()),
        r#"item "dagger": over capacity (1); item "rock": moved (4); item "shield": taken off (1); item "shield": over capacity (1)"#
    );
    assert_eq!(Inventory::restore(&game, &edited(&inventory.snapshot(), |_| {})).as_ref(), Ok(&inventory));

    let [rock, dagger, feather] = ["rock", "dagger", "feather"].map(|id| thing(&game, id));
    assert_eq!([&rock, &feather].map(|it| inventory.pick_up(it, 1)), [Ok(()), Err(InventoryRefusal::NoRoom)]);
    inventory.auto_equip(&dagger).unwrap();
    inventory.remove(&rock, 5).unwrap();
    assert_eq!(contents(inventory.pack()), "1 shield");
}

#[test]
fn removed_definitions_are_all_that_is_lost() {
    let mut inventory = well_off(&bundle(GAME));
    let ids = ["rock", "gold", "mail", "hero"].map(|id| (format!("{id:?}"), format!("\"new_{id}\"")));
    let game = bundle(&replaced(GAME, &ids.each_ref().map(|(from, to)| (&**from, &**to))));
    inventory.retune(&game).unwrap();
    assert_eq!(
        adjustments(inventory.adjustments()),
        r#"currency "gold": removed (12); gear "mail": removed (1); inventory "hero": removed (1); item "rock": removed (4)"#
    );
    assert_eq!((contents(inventory.pack()), inventory.equipment().iter().count()), ("-, -, 1 dagger".into(), 1));
}
