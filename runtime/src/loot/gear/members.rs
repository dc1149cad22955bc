//! All that a catalog draws, as one list, for tools that count what rolls have: its makers, bases, rarities, uniques,
//! parts, and the affixes of its pools.

use super::{Gear, GearCatalog};
use crate::loot::Looter;
use crate::loot::format::{ArchivedGearCatalogRecord, NO_MEMBER};
use crate::loot::looter::Scope;

impl ArchivedGearCatalogRecord {
    /// Where each sort of member starts in the list.
    fn member_starts(&self) -> [usize; 6] {
        let mut next = 0;
        [self.makers.len(), self.bases.len(), self.rarities.len(), self.uniques.len(), self.parts.len(), 0].map(|len| {
            next += len;
            next - len
        })
    }
}

#[doc(hidden)]
impl GearCatalog {
    /// Where each member is in the catalog's source, as in `pools.power.hot`. Allocates.
    pub fn member_paths(&self) -> Vec<String> {
        let record = &*self.0;
        let mut paths: Vec<_> = record.makers.iter().map(|it| format!("makers.{}", it.id)).collect();
        paths.extend(record.bases.iter().map(|it| format!("bases.{}", it.id)));
        paths.extend(record.rarities.iter().map(|it| format!("rarities.{}", it.id)));
        paths.extend(record.uniques.iter().map(|it| format!("uniques.{}", it.id)));
        paths.extend(record.parts.iter().map(|it| format!("parts.{}", it.id)));
        paths.extend(record.affixes.iter().map_while(|it| {
            Some(format!("pools.{}.{}", record.pools.get(usize::from(it.pool.to_native()))?.id, it.id))
        }));
        paths
    }

    /// What each member has become in a later version of the catalog. Allocates.
    pub fn member_successors(&self, later: &Self) -> Vec<Option<usize>> {
        let (old, new) = (&*self.0, &*later.0);
        let [makers, bases, rarities, uniques, parts, affixes] = new.member_starts();
        let mut found: Vec<_> = old.makers.iter().map(|it| Some(makers + new.find_maker(&it.id)?)).collect();
        found.extend(old.bases.iter().map(|it| Some(bases + new.find_base(&it.id)?)));
        found.extend(old.rarities.iter().map(|it| Some(rarities + new.find_rarity(&it.id)?)));
        found.extend(old.uniques.iter().map(|it| Some(uniques + new.find_unique(&it.id)?)));
        found.extend(old.parts.iter().map(|it| Some(parts + new.find_part(&it.id)?)));
        let pooled = old.affixes.iter().take_while(|it| it.pool != NO_MEMBER);
        found.extend(pooled.map(|it| Some(affixes + new.find_affix(&it.id, None)?)));
        found
    }

    /// Each member's weight for this looter, which is 0 at a level that lacks it. Allocates.
    pub fn member_weights(&self, looter: &Looter) -> Vec<f64> {
        let (record, curves) = (&*self.0, &self.0.weight_curves);
        let mut scope = Scope::new(self.bundle(), looter, &[]);
        scope.level = record.gear_level(scope.level, 0);
        let [makers, bases, rarities, uniques, parts, affixes] = record.member_starts();
        let mut weights = vec![0.0; affixes + record.affixes.iter().take_while(|it| it.pool != NO_MEMBER).count()];
        for (maker, weight) in scope.weights(&curves.makers, &record.maker_draw) {
            weights[makers + maker] = weight;
        }
        for (position, base) in record.bases.iter().enumerate() {
            weights[bases + position] = scope.weight(&curves.bases, position, base.weight.into());
        }
        for (rarity, weight) in scope.weights(&curves.rarities, &record.rarity_draw) {
            weights[rarities + rarity] = weight;
        }
        for (position, unique) in record.uniques.iter().enumerate().filter(|(_, it)| it.is_drawn_at(scope.level)) {
            weights[uniques + position] = scope.weight(&curves.uniques, position, unique.weight.into());
        }
        for (position, part) in record.parts.iter().enumerate() {
            weights[parts + position] = scope.weight(&curves.parts, position, part.weight.into());
        }
        for (affix, weight) in record.pools.iter().flat_map(|pool| scope.weights(&curves.affixes, &pool.affix_draw)) {
            if let Some(own) = weights.get_mut(affixes + affix)
                && record.affixes[affix].is_drawn_at(scope.level)
            {
                *own = weight;
            }
        }
        weights
    }
}

impl Gear {
    /// The position of each member that it has. A part that fills two slots comes twice.
    #[doc(hidden)]
    pub fn members(&self) -> impl Iterator<Item = usize> {
        let (record, choices) = (&*self.catalog.0, &self.choices);
        let [makers, bases, rarities, uniques, parts, affixes] = record.member_starts();
        let maker = if self.maker().is_some() { choices.maker } else { NO_MEMBER };
        let body = [(makers, maker), (bases, choices.base), (rarities, choices.rarity), (uniques, choices.unique)];
        let drawn = choices.affix_positions().iter().filter(|it| record.affixes[usize::from(**it)].pool != NO_MEMBER);
        let all = body.into_iter().chain(choices.parts.map(|part| (parts, part)));
        let all = all.chain(drawn.map(move |affix| (affixes, *affix)));
        all.filter(|(_, member)| *member != NO_MEMBER).map(|(start, member)| start + usize::from(member))
    }
}
