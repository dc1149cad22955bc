//! What a weapon's record must prove as its bundle opens.

use super::verify::within;
use super::*;
use crate::assets::Transform;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::limits::*;
use crate::combat::{Weapon, WeaponNumber};
use crate::time::micros;

fn count(value: impl Into<u32>, max: usize) -> Verified {
    require((1..=max).contains(&(value.into() as usize)), "one of its counts is out of range")
}

/// The section's shared data is verified after this, and covers every weapon's record in one pass.
impl Verify for ArchivedWeaponRecord {
    #[inline]
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl Verify for ArchivedWeaponParts {
    fn verify(&self, check: &Verifier) -> Verified {
        for weapon in check.records::<Weapon>() {
            within(weapon.rounds_per_minute, WeaponNumber::RoundsPerMinute.range())?;
            let has_parts = (weapon.mechanism.to_native() as usize) < self.mechanisms.len()
                && (weapon.delivery.to_native() as usize) < self.deliveries.len();
            require(has_parts, "a part of a weapon is missing")?;
        }
        self.mechanisms.verify(check)?;
        self.deliveries.verify(check)?;
        self.damages.verify(check)?;
        self.magazines.verify(check)?;
        self.mechanisms.iter().try_for_each(|mechanism| self.verify_submunition_chain(mechanism, check))
    }
}

impl ArchivedWeaponParts {
    fn verify_submunition_chain<'a>(
        &'a self,
        mut mechanism: &'a ArchivedMechanismRecord,
        check: &Verifier,
    ) -> Verified {
        let mut rounds = usize::from(mechanism.pellets);
        for _ in 0..=MAX_SUBMUNITION_DEPTH {
            let Some(next) = mechanism.extras.as_deref().and_then(|extras| extras.submunitions.as_deref()) else {
                return Ok(());
            };
            next.weapon.verify(check)?;
            rounds *= usize::from(next.count);
            require(rounds <= MAX_ROUNDS_PER_SHOT, "one shot becomes too many rounds")?;
            let weapon = &check.records::<Weapon>()[next.weapon.index()];
            mechanism = &self.mechanisms[weapon.mechanism.to_native() as usize];
        }
        Err("its submunitions nest too deeply")
    }
}

impl Verify for ArchivedMechanismRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        within(self.ads_time, WeaponNumber::AdsTime.range())?;
        within(self.pellets, WeaponNumber::Pellets.range())?;
        self.max_shots_per_tick.iter().try_for_each(|max| count(*max, MAX_SHOTS_PER_TICK))?;
        self.fire_mode.verify(check)?;
        self.damage_type.verify(check)?;
        self.spread.verify(check)?;
        self.recoil.verify(check)?;
        self.falloff.verify(check)?;
        self.feedback.verify(check)?;
        self.extras.verify(check)
    }
}

impl Verify for ArchivedFireModeRecord {
    #[inline]
    fn verify(&self, _: &Verifier) -> Verified {
        match self {
            Self::Single | Self::Auto => Ok(()),
            Self::Burst { count: shots, pause, .. } => {
                count(*shots, MAX_BURST)?;
                within(*pause, AMOUNT)
            }
            Self::Charge(charge) => {
                within(charge.time, DURATION)?;
                within(charge.min_time, 0.0..=charge.time.into())?;
                within(charge.damage_scale, SCALE)?;
                within(charge.speed_scale, SCALE)
            }
        }
    }
}

impl Verify for ArchivedDeliveryRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        match self {
            Self::Hitscan { range } | Self::Beam { range } => within(*range, WeaponNumber::Range.range()),
            Self::Melee { max_targets, sweep } => {
                count(max_targets.to_native(), MAX_BODIES)?;
                within(sweep.reach, WeaponNumber::Range.range())?;
                within(sweep.arc, ANGLE)
            }
            Self::Projectile(projectile) => projectile.verify(check),
            Self::InPlace => Ok(()),
        }
    }
}

impl Verify for ArchivedProjectileRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.ballistics.verify(check)?;
        within(self.range, WeaponNumber::Range.range())?;
        within(self.acceleration, ACCELERATION)?;
        if let Some(homing) = self.homing.as_deref() {
            within(homing.turn_rate, AMOUNT)?;
            within(homing.delay, AMOUNT)?;
            within(homing.inaccuracy, AMOUNT)?;
            homing.lock_range.iter().try_for_each(|range| within(*range, AMOUNT))?;
        }
        if let Some(bounce) = self.bounce.as_deref() {
            within(bounce.speed_scale, SHARE)?;
            count(bounce.count.to_native(), MAX_CONTACTS)?;
        }
        self.max_in_flight.iter().try_for_each(|max| count(max.to_native(), MAX_IN_FLIGHT))
    }
}

impl Verify for ArchivedPayloadRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        within(self.base, AMOUNT)?;
        within(self.health_share, SCALE)?;
        within(self.shield_pierce, SHARE)?;
        within(self.knockback, SIGNED)?;
        self.damage_type.verify(check)?;
        for feed in self.build_up.iter() {
            feed.0.verify(check)?;
            within(feed.1, AMOUNT)?;
        }
        self.statuses.verify(check)
    }
}

impl Verify for ArchivedMagazineRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        within(self.reload, WeaponNumber::Reload.range())?;
        within(self.capacity.to_native(), WeaponNumber::Capacity.range())?;
        match &self.reserve {
            ArchivedReserveRecord::Pool(pool) => pool.verify(check),
            ArchivedReserveRecord::Unlimited | ArchivedReserveRecord::Rounds(_) => Ok(()),
        }
    }
}

impl Verify for ArchivedExtrasRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        within(self.wind_up, AMOUNT)?;
        within(self.recovery, AMOUNT)?;
        within(self.min_range, AMOUNT)?;
        require(self.blasts.len() <= MAX_BLASTS, "it has too many blasts")?;
        self.blasts.verify(check)?;
        for cost in self.costs.iter() {
            cost.0.verify(check)?;
            within(cost.1, AMOUNT)?;
        }
        if let Some(pierce) = self.pierce.as_deref() {
            within(pierce.damage_scale, SHARE)?;
            count(pierce.count.to_native(), MAX_CONTACTS)?;
        }
        if let Some(submunitions) = self.submunitions.as_deref() {
            within(submunitions.cone, 0.0..=180.0)?;
            within(submunitions.count, WeaponNumber::Pellets.range())?;
        }
        self.combo.verify(check)
    }
}

impl Verify for ArchivedBlastRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.damage.verify(check)?;
        within(self.delay, AMOUNT)?;
        for [metres, share] in self.shares.iter() {
            within(*metres, AMOUNT)?;
            within(*share, SCALE)?;
        }
        require(!self.shares.is_empty(), "a blast has no shares")?;
        require(self.shares.is_sorted_by_key(|point| point[0].to_native()), "a blast's shares are out of order")?;
        self.max_targets.iter().try_for_each(|max| count(max.to_native(), MAX_BODIES))?;
        self.effect.verify(check)
    }
}

impl Verify for ArchivedComboRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.window, AMOUNT)?;
        require((1..=MAX_STRIKES).contains(&self.strikes.len()), "its combo has no strikes, or too many")?;
        for strike in self.strikes.iter() {
            within(strike.damage_scale, SCALE)?;
            within(strike.wind_up, AMOUNT)?;
            within(strike.recovery, AMOUNT)?;
        }
        Ok(())
    }
}

impl Verify for ArchivedBallisticsRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.speed, WeaponNumber::Speed.range())?;
        within(self.lifetime, DURATION)?;
        within(self.gravity, ACCELERATION)?;
        within(self.drag, ACCELERATION)?;
        within(self.radius, AMOUNT)?;
        within(self.step, 1e-6..=10.0)?;
        let steps = micros(self.lifetime.into()).div_ceil(micros(self.step.into()));
        require(steps <= MAX_FLIGHT_STEPS, "its flight has too many steps")
    }
}

impl Verify for ArchivedSpreadRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        within(self.base, WeaponNumber::Spread.range())?;
        within(self.per_shot, ANGLE)?;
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
        within(self.random_cone, ANGLE)?;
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
