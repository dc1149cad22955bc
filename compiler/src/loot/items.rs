//! Items, and the warning about those that no player can get.

use fwc_runtime::loot::Item;
use fwc_runtime::loot::format::{ItemParts, ItemRecord, ItemTraits, NameRecord};
use fwc_schemas::loot::{ItemDef, LootTableDef};
use fwc_schemas::missions::MissionDef;
use fwc_schemas::{Definition, Ref};

use super::equipment::{Carried, describe_carried, lower_carried};
use super::loot_tables::all_droppable_items;
use crate::pipeline::{DistinctParts, Part};
use crate::prelude::*;

codes! {
    /// A warning, in content that has loot tables: no table drops this item and no mission rewards
    /// it. If the game hands it out itself, mark it `external: true`.
    UNGRANTED_ITEM = "ungranted-item";
}

pub struct Items;

pub struct LoweredItem {
    name: NameRecord,
    traits: Part<ItemTraits>,
}

impl Kind for Items {
    type Def = ItemDef;
    type Target = Item;
    type Lowered = LoweredItem;

    fn lower(def: &ItemDef, at: Place, cx: &mut Context) -> Option<LoweredItem> {
        let ItemDef { description, tags, price, mass, kind, equip, .. } = def;
        let carried = Carried { description, tags, price, mass: mass.0, kind: kind.as_ref(), equip: equip.as_deref() };
        let traits = ItemTraits {
            carried: lower_carried(&carried, at, cx),
            max_stack: def.max_stack.unwrap_or(u32::MAX),
            external: def.external,
        };
        Some(LoweredItem { name: super::name_record(&def.name), traits: Part::new(traits) })
    }

    fn link(cx: &mut Context) -> Option<Linked<Item>> {
        let items = cx.all_lowered::<Self>()?;
        let mut traits = DistinctParts::default();
        let records: Vec<_> = items.iter().map(|item| ItemRecord { traits: traits.add(&item.traits) }).collect();
        let names = items.iter().map(|item| item.name.0.as_str()).collect();
        cx.linked::<Self>(&records, ItemParts { names, traits: traits.list })
    }

    fn check(cx: &mut Context) {
        if cx.count::<LootTableDef>() == 0 || !cx.is_sound() {
            return;
        }
        let Some(mut granted) = all_droppable_items(cx) else { return };
        for index in 0..cx.count::<MissionDef>() {
            let rewards = cx.def_at::<MissionDef>(index).and_then(|(mission, _)| mission.rewards.as_ref());
            for (item, _) in rewards.iter().flat_map(|rewards| rewards.items.iter()) {
                granted.insert(cx.link(item));
            }
        }
        for given in crate::tables::exchanges(cx).iter().flat_map(|exchange| &exchange.gives) {
            if given.kind == ItemDef::KIND {
                granted.insert(cx.link(&Ref::<ItemDef>::new(given.id)));
            }
        }
        for item in cx.all::<Self>() {
            if !granted.contains(&item.link) && item.lowered.is_some_and(|item| !item.traits.external) {
                cx.warning(UNGRANTED_ITEM, item.at.key(), format!("nothing grants item {:?}", item.id))
                    .label("no loot table drops it and no mission rewards it")
                    .help("if the game hands it out itself, mark it `external: true`");
            }
        }
    }

    fn describe(item: &Item) -> Json {
        let own = json!({ "name": item.name(), "external": item.is_external(), "max_stack": item.max_stack() });
        describe_carried(own, item.carried(), item.bundle())
    }
}
