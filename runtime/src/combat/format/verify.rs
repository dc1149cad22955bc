//! What each record must prove as its bundle opens.

use std::ops::RangeInclusive;

use rkyv::niche::option_box::ArchivedOptionBox;

use super::*;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::HitZones;
use crate::combat::limits::*;
use crate::combat::matrix::VERDICTS;

#[inline]
pub(super) fn within(value: impl Into<f64>, range: RangeInclusive<f64>) -> Verified {
    require(range.contains(&value.into()), "one of its numbers is out of range")
}

impl<T: Verify> Verify for ArchivedOptionBox<T> {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        self.as_deref().map_or(Ok(()), |part| part.verify(check))
    }
}

impl Verify for ArchivedStatRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        [Some(&self.base), self.min.as_ref(), self.max.as_ref()]
            .into_iter()
            .flatten()
            .try_for_each(|n| within(*n, SIGNED))?;
        require(self.clamp(self.base.into()) == self.base, "its base is outside its limits")?;
        require(self.min.as_ref().zip(self.max.as_ref()).is_none_or(|(min, max)| min <= max), "its limits are reversed")
    }
}

impl Verify for ArchivedStatModifierRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.stat.verify(check)?;
        within(self.add, SIGNED)?;
        within(self.multiply, AMOUNT)
    }
}

impl Verify for ArchivedResistanceClassRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl Verify for ArchivedDamageTypeRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl Verify for ArchivedMultiplierRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.damage_type.verify(check)?;
        self.class.verify(check)?;
        within(self.value, AMOUNT)
    }
}

impl Verify for ArchivedDamageTableRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.multipliers.verify(check)?;
        let is_sorted = self.multipliers.is_sorted_by_key(|cell| (cell.damage_type, cell.class));
        require(is_sorted, "its multipliers are out of order")?;
        within(self.default_multiplier, AMOUNT)?;
        self.armor.verify(check)
    }
}

impl Verify for ArchivedArmorCurveRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.half_value, POSITIVE)?;
        within(self.max_mitigation, SHARE)
    }
}

impl Verify for ArchivedMatrixRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let counts = [self.categories.len(), self.properties.len(), VERDICTS.len()];
        let cells_fit =
            self.cells.iter().all(|cell| cell.iter().zip(counts).all(|(at, count)| (at.to_native() as usize) < count));
        let verdicts_fit =
            self.unknown_category.iter().chain([&self.default]).all(|at| usize::from(*at) < VERDICTS.len());
        require(cells_fit && verdicts_fit, "it names a category, property or verdict that does not exist")?;
        require(
            self.categories.is_sorted() && self.properties.is_sorted() && self.cells.is_sorted(),
            "it is out of order",
        )?;
        self.multipliers.verify(check)
    }
}

impl Verify for ArchivedVerdictMultipliersRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.immune, AMOUNT)?;
        within(self.resist, AMOUNT)?;
        within(self.normal, AMOUNT)?;
        within(self.vulnerable, AMOUNT)
    }
}

impl Verify for ArchivedHitZonesRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.names.len() == self.rules.len(), "its zones and their names differ in number")?;
        require((self.default_zone.to_native() as usize) < self.rules.len(), "its default zone does not exist")?;
        self.rules.verify(check)
    }
}

impl Verify for ArchivedZoneRuleRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.multiplier, AMOUNT)?;
        within(self.crit_multiplier, AMOUNT)?;
        within(self.crit_chance, SHARE)
    }
}

impl Verify for ArchivedStatusRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let (duration, period) = (self.duration.to_native(), self.period.to_native());
        let times_fit = duration <= MAX_MICROS && (1..=MAX_MICROS).contains(&period) && duration / period <= MAX_PULSES;
        require(times_fit, "its times are out of range")?;
        if let ArchivedStackingRecord::Stack { add, max } = self.stacking {
            require(add > 0 && max > 0, "it stacks by nothing")?;
        }
        match self.effect {
            ArchivedStatusEffectRecord::Mark => {}
            ArchivedStatusEffectRecord::Damage(damage_type) => {
                damage_type.verify(check)?;
                within(self.magnitude, AMOUNT)?;
            }
            ArchivedStatusEffectRecord::Stat { stat, .. } => stat.verify(check)?,
        }
        within(self.magnitude, SIGNED)?;
        within(self.chance, SHARE)?;
        self.immune_classes.verify(check)?;
        self.visual.verify(check)
    }
}

impl Verify for ArchivedDoseRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.status.verify(check)?;
        [self.chance_scale, self.duration_scale, self.magnitude_scale, self.share_of_hit]
            .into_iter()
            .try_for_each(|scale| within(scale, SCALE))
    }
}

impl Verify for ArchivedMeterRuleRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.threshold, POSITIVE)?;
        within(self.decay, AMOUNT)?;
        within(self.decay_delay, AMOUNT)
    }
}

impl Verify for ArchivedMeterRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        for feed in self.fed_by.iter() {
            feed.0.verify(check)?;
            within(feed.1, AMOUNT)?;
        }
        self.rule.verify(check)?;
        self.status.verify(check)
    }
}

impl Verify for ArchivedOneShotProtectionRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.above, SHARE)?;
        within(self.leave, SHARE)?;
        within(self.grace, AMOUNT)?;
        within(self.cooldown, AMOUNT)
    }
}

impl Verify for ArchivedBodyShapeRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.radius, POSITIVE)?;
        within(self.bottom, AMOUNT)?;
        within(self.top, POSITIVE)?;
        within(self.head_above, AMOUNT)
    }
}

impl Verify for ArchivedTargetRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        within(self.health, POSITIVE)?;
        within(self.armor, AMOUNT)?;
        self.damage_cap.iter().try_for_each(|cap| within(*cap, AMOUNT))?;
        self.resistance.verify(check)?;
        self.hit_zones.verify(check)?;
        self.immune_to.verify(check)?;
        require(self.meters.len() <= MAX_METERS, "it has too many meters")?;
        self.meters.verify(check)?;
        if let Some(head) = self.head_zone.as_ref() {
            let zones =
                self.hit_zones.as_ref().map_or(0, |zones| check.records::<HitZones>()[zones.index()].names.len());
            require(usize::from(*head) < zones, "its head zone does not exist")?;
        }
        self.protection.verify(check)?;
        self.shield.verify(check)?;
        self.body.verify(check)
    }
}

impl Verify for ArchivedTimeRuleRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.max_frame, 0.0..=10.0)?;
        within(self.hit_stop_scale, SHARE)?;
        within(self.shake_decay, AMOUNT)?;
        within(self.shake_amplitude, AMOUNT)
    }
}

impl Verify for ArchivedAimRuleRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.reach, POSITIVE)?;
        within(self.open_distance, POSITIVE)?;
        within(self.segment_padding, AMOUNT)
    }
}

impl Verify for ArchivedFeelRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.time_scales.len() <= MAX_TIME_SCALES, "it has too many time scales")?;
        self.time_scales.iter().try_for_each(|scale| within(scale.1, AMOUNT))?;
        self.time.verify(check)?;
        self.aim.verify(check)
    }
}

impl Verify for ArchivedSupplyRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.capacity, POSITIVE)?;
        within(self.refill, AMOUNT)?;
        within(self.refill_delay, AMOUNT)
    }
}

impl Verify for ArchivedShieldRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.supply.verify(check)?;
        self.resistance.verify(check)
    }
}

impl Verify for ArchivedPoolRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.supply.verify(check)?;
        within(self.start, 0.0..=self.supply.capacity.into())?;
        self.lockout.iter().try_for_each(|share| within(*share, SHARE))
    }
}
