//! What each record must prove as its bundle opens.

use std::ops::RangeInclusive;

use rkyv::niche::option_box::ArchivedOptionBox;

use super::v1::*;
use crate::assets::Transform;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::limits::*;
use crate::combat::matrix::VERDICTS;
use crate::combat::{HitZones, WeaponNumber};
use crate::time::micros;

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
        [self.chance_scale, self.duration_scale, self.magnitude_scale]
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

impl Verify for ArchivedWeaponRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        // One branch for them all: a bundle may hold a great many weapons.
        let fits =
            |value: f64, number: WeaponNumber| (*number.range().start() <= value) & (value <= *number.range().end());
        let all_fit = fits(self.rounds_per_minute.into(), WeaponNumber::RoundsPerMinute)
            & fits(self.damage.into(), WeaponNumber::Damage)
            & fits(self.range.into(), WeaponNumber::Range)
            & fits(self.reload.into(), WeaponNumber::Reload)
            & fits(self.ads_time.into(), WeaponNumber::AdsTime)
            & fits(self.pellets.into(), WeaponNumber::Pellets)
            & AMOUNT.contains(&self.burst_pause.to_native())
            & (self.capacity <= MAX_NUMBER as u32)
            & (self.burst_count <= 64)
            & (1..=16).contains(&self.max_shots_per_tick);
        require(all_fit, "one of its numbers is out of range")?;
        self.damage_type.verify(check)?;
        self.statuses.verify(check)?;
        self.projectile.verify(check)?;
        self.spread.verify(check)?;
        self.recoil.verify(check)?;
        self.falloff.verify(check)?;
        self.feedback.verify(check)
    }
}

impl Verify for ArchivedProjectileRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.ballistics.verify(check)?;
        let steps = micros(self.ballistics.lifetime.into()).div_ceil(micros(self.ballistics.step.into()));
        require(steps <= MAX_FLIGHT_STEPS, "its flight has too many steps")?;
        require((1..=256).contains(&self.max_in_flight.to_native()), "its limit on projectiles is out of range")
    }
}

impl Verify for ArchivedBallisticsRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.speed, WeaponNumber::Speed.range())?;
        within(self.lifetime, 1e-6..=MAX_NUMBER)?;
        within(self.gravity, 0.0..=1e5)?;
        within(self.drag, 0.0..=1e5)?;
        within(self.radius, AMOUNT)?;
        within(self.step, 1e-6..=10.0)
    }
}

impl Verify for ArchivedSpreadRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.base, WeaponNumber::Spread.range())?;
        within(self.per_shot, 0.0..=360.0)?;
        within(self.max, AMOUNT)?;
        within(self.recover_rate, AMOUNT)?;
        within(self.recover_delay, AMOUNT)?;
        within(self.ads, SCALE)?;
        within(self.crouching, SCALE)?;
        within(self.moving, SCALE)?;
        within(self.airborne, SCALE)
    }
}

impl Verify for ArchivedKickRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(!self.pattern.is_empty(), "its recoil has no kick")?;
        self.pattern.iter().flatten().try_for_each(|angle| within(*angle, -360.0..=360.0))?;
        self.recoil.verify(check)
    }
}

impl Verify for ArchivedRecoilRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.random_cone, 0.0..=360.0)?;
        within(self.camera_share, SHARE)?;
        within(self.recover_rate, AMOUNT)?;
        within(self.recover_delay, AMOUNT)?;
        within(self.ads_scale, SCALE)
    }
}

impl Verify for ArchivedFalloffRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.start, AMOUNT)?;
        within(self.end, AMOUNT)?;
        within(self.end_scale, SHARE)
    }
}

impl Verify for ArchivedFeedbackRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        within(self.shake, SCALE)?;
        within(self.hit_stop, AMOUNT)?;
        self.model.verify(check)?;
        self.muzzle_node.iter().try_for_each(|node| node.1.verify(check))?;
        [&self.muzzle, &self.tracer, &self.impact].into_iter().try_for_each(|effect| effect.verify(check))
    }
}

impl Verify for ArchivedPoseRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        let Transform { position, rotation, scale } = self.into();
        require(position.iter().chain(&scale).all(|value| value.is_finite()), "a transform is not finite")?;
        require(glam::Quat::from_array(rotation).is_normalized(), "a rotation is not a unit quaternion")
    }
}
