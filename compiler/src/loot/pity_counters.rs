//! Pity counters.

use foldhash::HashSet;
use fwc_runtime::loot::format::{GuaranteeRecord, PityCounterRecord};
use fwc_runtime::loot::{Outcome, PityCounter};
use fwc_schemas::loot::{Guarantee, PityCounterDef};

use super::gear_catalogs::{PinIds, lower_pins};
use super::loot_tables::{LootTables, NEVER_DROPS, UNCOUNTED_PITY};
use super::{gates, id_of};
use crate::prelude::*;

pub struct PityCounters;

impl Kind for PityCounters {
    type Def = PityCounterDef;
    type Target = PityCounter;
    type Lowered = PityCounterRecord;

    fn lower(def: &PityCounterDef, at: Place, cx: &mut Context) -> Option<PityCounterRecord> {
        let gate = def.when.as_ref().map_or(gates::OPEN, |gate| gates::lower(gate, at.field("when"), cx));
        if let Some(reason) = def.when.as_ref().and_then(|gate| gates::contradiction(&[gate]))
            && !cx.has_errors()
        {
            cx.warning(NEVER_DROPS, at.field("when"), "this counter never counts").label(reason);
        }
        let guarantees = match &def.guarantees {
            Guarantee::Item(item) => GuaranteeRecord::Item(cx.link(item)),
            Guarantee::Gear { catalog, rarity, unique } => {
                let ids = PinIds { rarity: rarity.as_deref(), unique: unique.as_deref(), ..PinIds::default() };
                let pins = lower_pins(catalog, ids, at.field("guarantees"), cx);
                GuaranteeRecord::Gear(cx.link(catalog), pins)
            }
        };
        Some(PityCounterRecord { guarantees, after: def.after, gate })
    }

    fn link(cx: &mut Context) -> Option<Linked<PityCounter>> {
        cx.as_lowered::<Self>()
    }

    fn check(cx: &mut Context) {
        if !cx.is_sound() {
            return;
        }
        let tables = cx.all::<LootTables>().filter_map(|table| table.def);
        let listed: HashSet<_> = tables.flat_map(|table| &table.pity).map(|counter| counter.id()).collect();
        for counter in cx.all::<Self>().filter(|counter| !listed.contains(counter.id)) {
            let id = counter.id;
            cx.warning(UNCOUNTED_PITY, counter.at.key(), format!("pity counter {id:?} counts no table's rolls"))
                .help(format!("add `pity: [{id:?}]` to each loot table that it should count"));
        }
    }

    fn describe(counter: &PityCounter) -> Json {
        let bundle = counter.bundle();
        let guarantees = match counter.guarantees() {
            Outcome::Item(item) => json!({ "Item": id_of(bundle, item) }),
            Outcome::Gear(catalog) => json!({ "Gear": { "catalog": id_of(bundle, catalog), "rarity": null } }),
            Outcome::GearOfRarity(catalog, rarity) => {
                let rarity = bundle.get(catalog).ok().and_then(|it| it.rarities().nth(rarity).map(String::from));
                json!({ "Gear": { "catalog": id_of(bundle, catalog), "rarity": rarity } })
            }
            Outcome::Unique(catalog, unique) => {
                let unique = bundle.get(catalog).ok().and_then(|it| it.uniques().nth(unique).map(String::from));
                json!({ "Gear": { "catalog": id_of(bundle, catalog), "unique": unique } })
            }
            _ => Json::Null,
        };
        json!({ "guarantees": guarantees, "after": counter.after(), "when": gates::describe(counter.gate(), bundle) })
    }
}
