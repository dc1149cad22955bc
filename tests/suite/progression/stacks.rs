//! Items with a largest stack.

use std::collections::BTreeMap;

use fwc_runtime::loot::{Drops, Item, Loot, LootTable};
use fwc_runtime::progression::{Belonging, Inventory, InventoryRefusal};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{allocations, bundle, get};

use super::equipment::thing;
use super::inventory::contents;
use crate::loot::{adjustments, pick};

const GAME: &str = r#"(
    currencies: { "gold": () },
    equipment_slots: { "hand": () },
    items: {
        "arrow": (max_stack: 5, description: "Flies true.", tags: ["ammo", "wood"], price: { "gold": 2 }),
        "axe": (max_stack: 1, equip: (slots: ["hand"])),
        "club": (max_stack: 2, equip: (slots: ["hand"])),
        "sand": (),
    },
    loot_tables: { "pile": (drop: All([
        Currency(currency: "gold", min: 1, max: 3), Stack(item: "arrow", min: 0, max: 7), Item("axe"), Stack(item: "sand", min: 0, max: 1),
        Stack(item: "arrow", min: 0, max: 2), Chance(p: 0.2, drop: Item("club")),
    ])) },
    inventories: { "hero": (capacity: 1, pack_stacks: 6, stash_stacks: 2) },
)"#;

#[test]
fn an_item_has_a_description_tags_and_a_price() {
    let game = bundle(GAME);
    let (arrow, sand) = (thing(&game, "arrow"), thing(&game, "sand"));
    assert_eq!((arrow.description(), Vec::from_iter(arrow.tags())), ("Flies true.", vec!["ammo", "wood"]));
    assert_eq!(Vec::from_iter(arrow.price()), [(game.find("gold").unwrap(), 2)]);
    assert_eq!((sand.description(), sand.tags().count(), sand.price().count()), ("", 0, 0));
    assert_eq!(["arrow", "sand"].map(|id| get::<Item>(&game, id).max_stack()), [Some(5), None]);
}

#[test]
fn a_stack_that_a_patch_makes_too_large_stays_and_takes_no_more() {
    let mut inventory = Inventory::new(&get(&bundle(GAME), "hero"));
    inventory.send_to_stash(&thing(&bundle(GAME), "arrow"), 5).unwrap();
    let game = bundle(&GAME.replace("max_stack: 5", "max_stack: 3"));
    inventory.retune(&game).unwrap();
    assert_eq!(adjustments(inventory.adjustments()), r#"item "arrow": over capacity (2)"#);
    assert_eq!(inventory.send_to_stash(&thing(&game, "arrow"), 4), Err(InventoryRefusal::NoRoom));
    inventory.send_to_stash(&thing(&game, "arrow"), 3).unwrap();
    assert_eq!(contents(inventory.stash()), "5 arrow, 3 arrow");
}

/// A count of each item, which fits when its full and partial stacks do.
#[derive(Clone, Default)]
struct Model(BTreeMap<String, u32>);

impl Model {
    fn after(&self, game: &Bundle, changes: &[(String, i64)]) -> Option<Self> {
        let mut counts = self.0.clone();
        for (id, change) in changes {
            let count = counts.entry(id.clone()).or_default();
            *count = u32::try_from(i64::from(*count) + change).ok()?;
        }
        let stacks =
            |(id, count): (&String, &u32)| count.div_ceil(get::<Item>(game, id).max_stack().unwrap_or(u32::MAX));
        (counts.iter().map(stacks).sum::<u32>() <= 6).then_some(Self(counts))
    }
}

#[test]
fn random_changes_succeed_exactly_when_the_stacks_fit_and_otherwise_change_nothing() {
    let (game, mut rng) = (bundle(GAME), Rng::from_seed(1));
    let (pile, hand): (LootTable, _) = (get(&game, "pile"), game.find("hand").unwrap());
    let (mut inventory, mut model) = (Inventory::new(&get(&game, "hero")), Model::default());
    let (mut drops, mut refused) = (Drops::for_table(&pile), 0);
    for _ in 0..3000 {
        let (id, count) = (pick(&mut rng, &["arrow", "axe", "club", "sand"]), rng.below(7) as u32);
        let (item, before) = (thing(&game, id), inventory.clone());
        pile.roll(&mut rng, &mut drops);
        let step = rng.below(6);
        let changes = match step {
            0 => vec![(id.into(), count.into())],
            1 => drops
                .iter()
                .filter_map(|loot| match loot {
                    Loot::Item { item, count, .. } => Some((game.id(item).unwrap().into(), count.into())),
                    _ => None,
                })
                .collect(),
            2 if id == "axe" || id == "club" => {
                let held = inventory.equipment().get(hand).map(|held: &Belonging| (held.name().to_string(), 1));
                [(id.into(), -1)].into_iter().chain(held).collect()
            }
            2 => continue,
            _ => vec![(id.into(), -i64::from(count))],
        };
        let mut outcome = Ok(());
        let allocated = allocations::during(|| {
            outcome = match step {
                0 => inventory.pick_up(&item, count),
                1 => inventory.collect_all(&drops),
                2 => inventory.equip(hand, &item),
                _ => inventory.remove(&item, count),
            };
        });
        let expected = model.after(&game, &changes);
        assert_eq!(
            (outcome.is_ok(), allocated.calls),
            (expected.is_some(), 0),
            "{changes:?} in {}",
            contents(before.pack())
        );
        assert!(outcome.is_ok() || inventory == before);
        refused += usize::from(outcome.is_err());
        model = expected.unwrap_or(model);
        assert!(model.0.iter().all(|(id, count)| inventory.pack().count(&thing(&game, id)) == *count));
    }
    assert!((500..2500).contains(&refused), "{refused}");
}
