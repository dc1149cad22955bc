//! Item kinds, equipment slots, and how an item or a base of gear is carried.

use fwc_runtime::Bundle;
use fwc_runtime::loot::format::{
    ArchivedCarriedRecord, ArchivedDetailsRecord, CarriedRecord, DetailsRecord, EquipRecord, EquipmentSlotRecord,
    NameRecord,
};
use fwc_runtime::loot::{EquipmentSlot, ItemKind};
use fwc_schemas::Ref;
use fwc_schemas::loot::{EquipDef, EquipmentSlotDef, ItemKindDef, Price};

use super::{check_unrepeated, id_at, id_of, name_record};
use crate::combat::stats::{describe_modifiers, lower_modifiers};
use crate::prelude::*;

codes! {
    /// An item or a base of gear lists an equipment slot that does not accept its kind, so it could
    /// never go there. Give it a `kind` that the slot accepts, or add its kind to the slot's `accepts`.
    SLOT_REFUSES_KIND = "slot-refuses-kind";
}

pub struct ItemKinds;

impl Kind for ItemKinds {
    type Def = ItemKindDef;
    type Target = ItemKind;
    type Lowered = NameRecord;

    fn lower(def: &ItemKindDef, _: Place, _: &mut Context) -> Option<NameRecord> {
        Some(name_record(&def.name))
    }

    fn link(cx: &mut Context) -> Option<Linked<ItemKind>> {
        cx.as_lowered::<Self>()
    }

    fn describe(kind: &ItemKind) -> Json {
        json!({ "name": kind.name() })
    }
}

pub struct EquipmentSlots;

impl Kind for EquipmentSlots {
    type Def = EquipmentSlotDef;
    type Target = EquipmentSlot;
    type Lowered = EquipmentSlotRecord;

    fn lower(def: &EquipmentSlotDef, at: Place, cx: &mut Context) -> Option<EquipmentSlotRecord> {
        let accepts = super::link_all(def.accepts.as_deref().unwrap_or_default(), at.field("accepts"), cx);
        Some(EquipmentSlotRecord { name: name_record(&def.name), accepts })
    }

    fn link(cx: &mut Context) -> Option<Linked<EquipmentSlot>> {
        cx.as_lowered::<Self>()
    }

    fn describe(slot: &EquipmentSlot) -> Json {
        let accepts: Vec<_> = slot.accepts().map(|kind| id_of(slot.bundle(), kind)).collect();
        json!({ "name": slot.name(), "accepts": (!accepts.is_empty()).then_some(accepts) })
    }
}

/// The fields that an item and a base of gear share.
pub struct Carried<'a> {
    pub description: &'a str,
    pub tags: &'a [String],
    pub price: &'a Price,
    pub mass: f64,
    pub kind: Option<&'a Ref<ItemKindDef>>,
    pub equip: Option<&'a EquipDef>,
}

/// `at` is the item or base.
pub fn lower_carried(carried: &Carried, at: Place, cx: &mut Context) -> CarriedRecord {
    let Carried { description, tags, price, mass, kind, equip } = *carried;
    let required_level = equip.and_then(|equip| equip.required_level);
    let equip = equip.map(|equip| {
        let at = at.field("equip");
        if kind.is_none_or(|kind| cx.index(kind).is_some()) {
            check_accepted(kind, equip, at.field("slots"), cx);
        }
        Box::new(EquipRecord {
            slots: super::link_all(&equip.slots, at.field("slots"), cx),
            blocks: super::link_all(&equip.blocks, at.field("blocks"), cx),
            modifiers: lower_modifiers(&equip.modifiers, cx),
        })
    });
    let has_details = !description.is_empty() || !tags.is_empty() || !price.is_empty() || required_level.is_some();
    let details = has_details.then(|| Box::new(lower_details(description, tags, price, required_level, at, cx)));
    CarriedRecord { mass, kind: kind.map(|kind| cx.link(kind)), equip, details }
}

/// `at` is the item, base or unique.
pub fn lower_details(
    description: &str,
    tags: &[String],
    price: &Price,
    required_level: Option<u32>,
    at: Place,
    cx: &mut Context,
) -> DetailsRecord {
    check_unrepeated(tags.iter().map(String::as_str), |index| at.field("tags").index(index), cx);
    DetailsRecord {
        description: description.into(),
        tags: tags.into(),
        price: price.iter().map(|(currency, amount)| (cx.link(currency), *amount)).collect(),
        required_level: required_level.unwrap_or(1),
    }
}

fn check_accepted(kind: Option<&Ref<ItemKindDef>>, equip: &EquipDef, at: Place, cx: &mut Context) {
    for (index, slot) in equip.slots.iter().enumerate() {
        let Some((EquipmentSlotDef { accepts: Some(accepts), .. }, slot_at)) = cx.def(slot) else { continue };
        // A misspelt kind in `accepts` has been reported, and may be this one.
        if kind.is_some_and(|kind| accepts.contains(kind)) || accepts.iter().any(|kind| cx.index(kind).is_none()) {
            continue;
        }
        let what = kind.map_or("something with no `kind`".into(), |kind| format!("kind {kind:?}"));
        let accepted = suggest::listed(accepts.iter().map(|kind| format!("{kind:?}")), "and");
        cx.error(SLOT_REFUSES_KIND, at.index(index), format!("slot {slot:?} does not accept {what}"))
            .also(slot_at.field("accepts"), format!("it accepts only {accepted}"));
    }
}

/// Adds the fields of [`Carried`] to the description of an item or a base.
pub fn describe_carried(mut description: Json, carried: &ArchivedCarriedRecord, bundle: &Bundle) -> Json {
    let ids = |slots: &[Link<EquipmentSlot>]| slots.iter().map(|slot| id_at(bundle, *slot)).collect::<Vec<_>>();
    description["mass"] = json!(carried.mass.to_native());
    description["kind"] = json!(carried.kind.as_ref().map(|kind| id_at(bundle, *kind)));
    description["equip"] = json!(carried.equip.as_ref().map(|_| json!({
        "slots": ids(carried.slots()),
        "blocks": ids(carried.blocks()),
        "required_level": carried.required_level(),
        "modifiers": describe_modifiers(bundle, carried.modifiers(bundle)),
    })));
    describe_details(description, carried.details.as_deref(), bundle)
}

/// Adds `description`, `tags` and `price` to the description of an item, a base or a unique.
pub fn describe_details(mut description: Json, details: Option<&ArchivedDetailsRecord>, bundle: &Bundle) -> Json {
    let price = details.iter().flat_map(|details| details.price(bundle));
    description["description"] = json!(details.map_or("", |details| &details.description));
    description["tags"] = details.iter().flat_map(|details| details.tags()).collect();
    description["price"] = price.map(|(currency, amount)| (id_of(bundle, currency), amount)).collect();
    description
}
