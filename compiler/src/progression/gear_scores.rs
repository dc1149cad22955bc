//! Gear scores.

use fwc_runtime::progression::GearScore;
use fwc_runtime::progression::format::{GearScoreRecord, RarityScoreRecord, StatWeightRecord};
use fwc_schemas::progression::GearScoreDef;

use crate::loot::gear_catalogs::position;
use crate::loot::{get_at, id_at, link_all};
use crate::prelude::*;

pub struct GearScores;

impl Kind for GearScores {
    type Def = GearScoreDef;
    type Target = GearScore;
    type Lowered = GearScoreRecord;

    fn lower(def: &GearScoreDef, at: Place, cx: &mut Context) -> Option<GearScoreRecord> {
        let mut rarities = Vec::new();
        for (id, scores) in def.rarities.iter() {
            let Some((catalog, _)) = cx.def(id) else { continue };
            for (rarity, score) in scores {
                let at = at.field("rarities").field(id.id()).field(rarity).key();
                let rarity = position(&catalog.rarities, "rarity", rarity, at, cx).unwrap_or(0) as u32;
                rarities.push(RarityScoreRecord { catalog: cx.link(id), rarity, score: score.0 });
            }
        }
        let weights =
            def.weights.iter().map(|(stat, weight)| StatWeightRecord { stat: cx.link(stat), weight: weight.0 });
        Some(GearScoreRecord {
            weights: weights.collect(),
            default_weight: def.default_weight.0,
            level_weight: def.level_weight.0,
            rarities,
            expected_slots: link_all(&def.expected_slots, at.field("expected_slots"), cx),
            empty_slot_penalty: def.empty_slot_penalty.0,
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<GearScore>> {
        cx.as_lowered::<Self>()
    }

    fn describe(score: &GearScore) -> Json {
        let (bundle, record) = (score.bundle(), score.record());
        let mut rarities = json!({});
        for listed in record.rarities.iter() {
            let Some(catalog) = get_at(bundle, listed.catalog) else { continue };
            let rarity = catalog.rarities().nth(listed.rarity.to_native() as usize).unwrap_or_default();
            rarities[catalog.id()][rarity] = json!(listed.score.to_native());
        }
        json!({
            "weights": record.weights.iter().map(|it| (id_at(bundle, it.stat), it.weight.to_native())).collect::<Json>(),
            "default_weight": record.default_weight.to_native(),
            "level_weight": record.level_weight.to_native(),
            "rarities": rarities,
            "expected_slots": record.expected_slots.iter().map(|slot| id_at(bundle, *slot)).collect::<Json>(),
            "empty_slot_penalty": record.empty_slot_penalty.to_native(),
        })
    }
}
