use std::collections::BTreeMap;
use std::hint::black_box;

use fwc_runtime::loot::{
    self, Currency, Drops, EquipmentSlot, Gear, GearCatalog, GearSnapshot, Item, ItemKind, Loot, LootInput, LootTable,
    Looter, Outcome, Pity, PityCounter, PitySnapshot,
};
use fwc_runtime::{Bundle, Error, Kind, Rng};
use serde::{Deserialize, Serialize};

use super::{Facts, Part, Player, every, id, ids, list, modifiers, restore_each, turn};

const KINDS: &[&str] = &[
    ItemKind::NAME,
    EquipmentSlot::NAME,
    Item::NAME,
    Currency::NAME,
    LootInput::NAME,
    GearCatalog::NAME,
    PityCounter::NAME,
    LootTable::NAME,
];

pub const PART: Part = Part::new::<Looting>("loot", KINDS, survey);

const LEVEL: u32 = 12;

fn survey(bundle: &Bundle, facts: &mut Facts) {
    black_box(list(every::<ItemKind>(bundle, facts).iter().map(ItemKind::name)));
    black_box(list(every::<Currency>(bundle, facts).iter().map(Currency::name)));
    black_box(list(every::<LootInput>(bundle, facts).iter().map(LootInput::default_value)));
    for slot in every::<EquipmentSlot>(bundle, facts) {
        fact!(facts, "slot {}: {}, accepts {}", slot.id(), slot.name(), ids(bundle, slot.accepts()));
    }
    for item in every::<Item>(bundle, facts) {
        let (name, mass, slots) = (item.name(), item.mass(), ids(bundle, item.slots()));
        fact!(facts, "item {}: {name}, {mass} kg, slots {slots}; {}", item.id(), modifiers(bundle, item.modifiers()));
    }
    for catalog in every::<GearCatalog>(bundle, facts) {
        let (bases, rarities, makers) = (list(catalog.bases()), list(catalog.rarities()), list(catalog.makers()));
        fact!(facts, "catalog {}: bases {bases}; rarities {rarities}; makers {makers}", catalog.id());
        let ranges = catalog.pin().stat_ranges(LEVEL).into_iter();
        let ranges =
            ranges.map(|(stat, range)| format!("{} {:.3} to {:.3}", id(bundle, stat), range.start(), range.end()));
        fact!(facts, "catalog {} at level {LEVEL}: {}", catalog.id(), list(ranges));
    }
    for counter in every::<PityCounter>(bundle, facts) {
        fact!(facts, "pity {}: {} after {}", counter.id(), name(bundle, counter.guarantees()), counter.after());
    }
    black_box(loot::every_table_odds(bundle, &Looter::past_every_gate()));
    every::<LootTable>(bundle, facts).iter().for_each(|table| survey_table(table, facts));
}

fn survey_table(table: &LootTable, facts: &mut Facts) {
    let bundle = table.bundle();
    let odds = table.odds(&Looter::at_level(LEVEL));
    let odds =
        odds.iter().map(|(it, odds)| format!("{} {:.4} ({:.4})", name(bundle, it), odds.at_least_one, odds.expected));
    fact!(facts, "odds of {}: {}", table.id(), list(odds));

    let (mut rng, mut drops, mut totals) = (Rng::from_seed(2), Drops::for_table(table), BTreeMap::new());
    for _ in 0..20 {
        table.roll_for(Looter::at_level(LEVEL).flags(&|_| true), &mut rng, &mut drops).unwrap();
        for loot in &drops {
            let (id, count) = match loot {
                Loot::Item { item, count, .. } => (id(bundle, item), count),
                Loot::Currency { currency, amount, .. } => (id(bundle, currency), amount),
                Loot::Gear(gear) => (id(bundle, gear.catalog().handle()), 1),
                _ => continue,
            };
            *totals.entry(id).or_insert(0) += u64::from(count);
        }
    }
    fact!(facts, "20 rolls of {}: {}", table.id(), list(totals.iter().map(|(id, count)| format!("{count} {id}"))));
}

fn name(bundle: &Bundle, outcome: Outcome) -> String {
    match outcome {
        Outcome::Item(item) => id(bundle, item).into(),
        Outcome::Currency(currency) => id(bundle, currency).into(),
        Outcome::Gear(catalog) => id(bundle, catalog).into(),
        Outcome::GearOfRarity(catalog, rarity) => format!("{} of rarity {rarity}", id(bundle, catalog)),
        _ => "something else".into(),
    }
}

/// Rolls each table by turns, and keeps the latest gear of each catalog.
struct Looting {
    bundle: Bundle,
    rng: Rng,
    pity: Pity,
    gear: Vec<Gear>,
    drops: Drops,
}

#[derive(Serialize, Deserialize)]
struct Save {
    rng: Rng,
    pity: PitySnapshot,
    gear: Vec<GearSnapshot>,
}

impl Player for Looting {
    type Save = Save;

    fn new(bundle: &Bundle) -> Self {
        let mut rng = Rng::from_seed(3);
        let gear =
            bundle.all::<GearCatalog>().flat_map(|it| [1, LEVEL, u32::MAX].map(|level| it.roll(level, &mut rng)));
        let gear = gear.collect();
        Self { bundle: bundle.clone(), rng, pity: Pity::new(bundle), gear, drops: Drops::for_bundle(bundle) }
    }

    fn frame(&mut self, frame: u32) {
        if let Some(table) = turn(self.bundle.all::<LootTable>(), frame) {
            let looter = Looter::at_level(1 + frame % 30).flags(&|flag| flag.index().is_multiple_of(2));
            table.roll_for(looter.pity(&mut self.pity), &mut self.rng, &mut self.drops).unwrap();
        }
        if let Some(gear) = turn(self.gear.iter_mut(), frame) {
            let candidate = gear.catalog().roll(gear.level(), &mut self.rng);
            if gear.compare(&candidate).verdict.is_gt() {
                *gear = candidate;
            }
        }
    }

    fn report(&self, facts: &mut Facts) {
        let bundle = &self.bundle;
        for counter in bundle.all::<PityCounter>() {
            fact!(facts, "pity {} has {} misses", counter.id(), self.pity.misses(counter.handle()).unwrap());
        }
        for (gear, nth) in self.gear.iter().zip(1..) {
            black_box((
                gear.weapon_state(),
                (gear.mass(), gear.required_level(), gear.statuses().count(), gear.price().count()),
                gear.modifiers().count(),
                Gear::check(bundle, &gear.snapshot()),
            ));
            let (name, rarity, level) = (gear.name(), gear.rarity(), gear.level());
            let (parts, affixes) = (list(gear.parts().map(|(_, part)| part)), list(gear.affixes().map(|it| it.id)));
            fact!(facts, "gear {nth} is {name}, {rarity}, level {level}; parts {parts}; affixes {affixes}");
            let stats = gear.stats().map(|(stat, value)| format!("{} {value:.4}", id(bundle, stat)));
            fact!(facts, "gear {nth} has {}", list(stats));
        }
    }

    fn snapshot(&self) -> Save {
        Save { rng: self.rng.clone(), pity: self.pity.snapshot(), gear: self.gear.iter().map(Gear::snapshot).collect() }
    }

    fn restore(bundle: &Bundle, save: Save) -> Result<Self, Error> {
        Ok(Self {
            bundle: bundle.clone(),
            rng: save.rng,
            pity: Pity::restore(bundle, &save.pity)?,
            gear: restore_each(&save.gear, bundle, Gear::restore)?,
            drops: Drops::for_bundle(bundle),
        })
    }
}
