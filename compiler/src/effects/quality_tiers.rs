//! The `quality_tiers` kind.

use foldhash::HashMap;
use fwc_runtime::effects::QualityTier;
use fwc_runtime::effects::format::TierRecord;
use fwc_schemas::effects::QualityTierDef;

use super::codes::DUPLICATE_RANK;
use super::describe::{detail_limit, number};
use crate::prelude::*;

pub struct QualityTiers;

impl Kind for QualityTiers {
    type Def = QualityTierDef;
    type Target = QualityTier;
    type Lowered = TierRecord;

    fn lower(def: &QualityTierDef, _: Place, _: &mut Context) -> Option<TierRecord> {
        Some(TierRecord {
            rank: def.rank,
            density: def.density.0 as f32,
            capacity: def.capacity.0 as f32,
            detail: def.max_detail.unwrap_or(u8::MAX),
            sorting: def.sorting,
            lighting: def.lighting,
            shadows: def.shadows,
            soft_particles: def.soft_particles,
            distance_scale: def.distance_scale.0 as f32,
            particle_budget: def.particle_budget,
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<QualityTier>> {
        cx.as_lowered::<Self>()
    }

    fn check(cx: &mut Context) {
        let mut ranked = HashMap::default();
        for tier in cx.all::<Self>() {
            let Some(def) = tier.def else { continue };
            let &mut (first, first_at) = ranked.entry(def.rank).or_insert((tier.id, tier.at));
            if first != tier.id {
                cx.error(
                    DUPLICATE_RANK,
                    tier.at.key(),
                    format!("{:?} and {first:?} both have the rank {}", tier.id, def.rank),
                )
                .also(first_at.key(), "the other tier");
            }
        }
    }

    fn describe(tier: &QualityTier) -> Json {
        let tier = tier.unpack();
        json!({
            "rank": tier.rank,
            "density": number(tier.density),
            "capacity": number(tier.capacity),
            "max_detail": detail_limit(tier.detail),
            "sorting": tier.sorting,
            "lighting": tier.lighting,
            "shadows": tier.shadows,
            "soft_particles": tier.soft_particles,
            "distance_scale": number(tier.distance_scale),
            "particle_budget": tier.particle_budget,
        })
    }
}
