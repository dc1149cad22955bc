//! The choices that a drop makes in advance of a roll of gear.

use fwc_runtime::loot::format::{NO_MEMBER, Pins};
use fwc_schemas::Ref;
use fwc_schemas::loot::{GearCatalogDef, UniqueDef};

use super::{UNROLLABLE_GEAR, position};
use crate::prelude::*;

/// The fields of a drop, under these names.
#[derive(Clone, Copy, Default)]
pub struct PinIds<'a> {
    pub maker: Option<&'a str>,
    pub base: Option<&'a str>,
    pub rarity: Option<&'a str>,
    pub unique: Option<&'a str>,
}

pub fn lower_pins(catalog: &Ref<GearCatalogDef>, ids: PinIds, at: Place, cx: &mut Context) -> Pins {
    let Some((catalog, catalog_at)) = cx.def(catalog) else { return Pins::NONE };
    let maker = ids.maker.map(|id| position(&catalog.makers, "maker", id, at.field("maker"), cx));
    let base = ids.base.map(|id| position(&catalog.bases, "base", id, at.field("base"), cx));
    let rarity = ids.rarity.map(|id| position(&catalog.rarities, "rarity", id, at.field("rarity"), cx));
    let unique = ids.unique.map(|id| position(&catalog.uniques, "unique", id, at.field("unique"), cx));
    if [maker, base, rarity, unique].contains(&Some(None)) {
        return Pins::NONE;
    }
    check_possible(catalog, catalog_at, ids, at, cx);

    let unique_def = ids.unique.map(|id| &catalog.uniques[id]);
    let base = base.flatten().or_else(|| catalog.bases.get_index_of(&unique_def?.base));
    let rarity = rarity.flatten().or_else(|| catalog.rarities.get_index_of(&unique_def?.rarity));
    let [maker, base, rarity, unique] =
        [maker.flatten(), base, rarity, unique.flatten()].map(|pin| pin.map_or(NO_MEMBER, |pin| pin as u16));
    Pins { maker, base, rarity, unique }
}

/// Reports pins that no gear could have together. Each of `ids` is known.
fn check_possible(catalog: &GearCatalogDef, catalog_at: Place, ids: PinIds, at: Place, cx: &mut Context) {
    let made = ids.maker.and_then(|maker| catalog.makers[maker].bases.as_ref());
    let is_made = |base: &str| made.is_none_or(|made| made.iter().any(|made| made == base));
    let unique = ids.unique.map(|id| (id, &catalog.uniques[id]));

    if let Some((maker, base)) = ids.maker.zip(ids.base.or(unique.map(|(_, unique)| &*unique.base)))
        && !is_made(base)
    {
        cx.error(UNROLLABLE_GEAR, at.field("maker"), format!("maker {maker:?} does not make base {base:?}"))
            .also(catalog_at.field("makers").field(maker).field("bases"), "it makes only these");
    } else if let Some((id, unique)) = unique {
        for (field, pinned, own) in [("base", ids.base, &unique.base), ("rarity", ids.rarity, &unique.rarity)] {
            if pinned.is_some_and(|pinned| pinned != own) {
                cx.error(UNROLLABLE_GEAR, at.field(field), format!("the {field} of unique {id:?} is {own:?}"))
                    .help(format!("leave `{field}` out, since the unique decides it"));
            }
        }
    } else if let Some(rarity) = ids.rarity {
        let mut uniques = catalog.uniques.values().filter(|unique| unique.rarity == rarity).peekable();
        let suits = |unique: &UniqueDef| ids.base.is_none_or(|base| base == unique.base) && is_made(&unique.base);
        if uniques.peek().is_some() && !uniques.any(suits) {
            let pinned = if ids.base.is_some() { "base" } else { "maker" };
            cx.error(UNROLLABLE_GEAR, at.field(pinned), format!("no unique of rarity {rarity:?} has this {pinned}"))
                .also(at.field("rarity"), "all gear of this rarity is a unique");
        }
    }
}
