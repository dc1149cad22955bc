//! One hit, stage by stage.

use std::hint::cold_path;

use super::{Arena, ArenaEvent, Fighter, NO_SUCH_TARGET, TargetId, fighter_mut};
use crate::bundle::kind::Stored;
use crate::bundle::link::Link;
use crate::combat::{Crit, DamageType, Dose, Matchup, OneShotProtection, Zone, ZoneHit};
use crate::time::micros;
use crate::{Bundle, Error, Handle, Rng};

/// A blow that comes from no weapon: a punch, a trap, a fall.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Hit<'a> {
    /// The sort of damage.
    pub damage_type: Handle<DamageType>,
    /// Its damage before zone, table and armour, from 0 to 1e18.
    pub base: f64,
    /// The part of the target. `None` is its default zone.
    pub zone: Option<Zone>,
    /// Whether it is critical.
    pub crit: Crit,
    /// Who dealt it, as any number of the game's.
    pub source: Option<u64>,
    /// The statuses that it applies after its damage, in this order.
    pub statuses: &'a [Dose],
}

impl Hit<'_> {
    /// A hit on the default zone, with its crit left to chance and no statuses.
    #[inline]
    pub fn new(damage_type: Handle<DamageType>, base: f64) -> Self {
        Self { damage_type, base, zone: None, crit: Crit::Rolled, source: None, statuses: &[] }
    }
}

/// Every stage of one hit, in the order that they apply.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct HitReport {
    /// Who was hit.
    pub target: TargetId,
    /// Who dealt it.
    pub source: Option<u64>,
    /// The damage that arrived.
    pub base: f64,
    /// The zone, the crit and their multiplier.
    pub zone: ZoneHit,
    /// The target's armour, after the statuses that it already carried.
    pub armor: f64,
    /// The table's multiplier and the armour's mitigation.
    pub matchup: Matchup,
    /// `base * zone.multiplier * matchup.net()`.
    pub amount: f64,
    /// Whether the target's damage cap cut it down.
    pub capped: bool,
    /// Whether the target's one-shot protection cut it down.
    pub protected: bool,
    /// The damage dealt, which may be more than the health that was left. It is 0 for healing.
    pub damage: f64,
    /// The health restored by a healing type.
    pub healed: f64,
    /// The target's health afterwards.
    pub health: f64,
    /// Whether this hit took the last of it.
    pub killed: bool,
}

/// A [`Hit`] that is known to be valid.
pub(in crate::combat) struct Strike {
    pub damage_type: Link<DamageType>,
    pub base: f64,
    pub zone: Option<Zone>,
    pub crit: Crit,
    pub source: Option<u64>,
}

/// A [`Strike`] that has got as far as health.
pub(in crate::combat) struct Struck {
    pub report: HitReport,
    feeds_meters: bool,
}

/// The state of one-shot protection, on the arena's clock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Guard {
    /// The last instant that belongs to the shot which found the target healthy.
    until: Option<u64>,
    ready_at: u64,
}

impl Arena {
    /// Hits a target: zone and crit, table and armour, interceptors and health, and then statuses
    /// and meters, which `on_event` hears of. Allocates nothing.
    ///
    /// # Errors
    /// The target is not in the arena, a handle is from another bundle, or a number is out of
    /// range. Nothing is changed or drawn.
    #[inline(always)]
    pub fn hit(
        &mut self,
        target: TargetId,
        hit: &Hit,
        rng: &mut Rng,
        on_event: impl FnMut(ArenaEvent),
    ) -> Result<HitReport, Error> {
        let index = hit.damage_type.key().wrapping_sub(self.damage_types.0);
        if index >= self.damage_types.1 {
            return Err(Error::ForeignHandle { kind: DamageType::NOUN });
        }
        // By their bits, negative numbers and NaN are above every positive number.
        if hit.base.to_bits() > 1e18f64.to_bits() && hit.base.to_bits() != (-0f64).to_bits() {
            return Err(Error::InvalidArgument { reason: "a hit's base damage must be from 0 to 1e18" });
        }
        hit.statuses.iter().try_for_each(|dose| self.check_dose(dose))?;
        let damage_type = Link::new(index as usize);
        let strike = Strike { damage_type, base: hit.base, zone: hit.zone, crit: hit.crit, source: hit.source };
        let Some(struck) = self.strike(target, &strike, rng) else { return Err(NO_SUCH_TARGET) };
        self.afflict(&strike, &struck, hit.statuses.iter().copied(), rng, on_event);
        Ok(struck.report)
    }

    /// A hit as far as health. `None` when the target is not in the arena.
    #[inline(always)]
    pub(in crate::combat) fn strike(&mut self, target: TargetId, strike: &Strike, rng: &mut Rng) -> Option<Struck> {
        let fighter = fighter_mut(&mut self.fighters, target).ok()?;
        let zone = match &fighter.zones {
            Some((zones, first)) => zones.resolve_from(*first, strike.zone, strike.crit, rng),
            None => ZoneHit::plain(strike.zone),
        };
        let pairing = fighter.pairing(&self.pairings, &self.table, strike.damage_type);
        let matchup = pairing.with_mitigation(fighter.mitigation);
        let amount = strike.base * zone.multiplier * matchup.net();
        let (mut capped, mut protected, mut damage, mut healed, mut killed) = (false, false, 0.0, 0.0, false);
        // The rarer stages are marked cold, so that a plain hit keeps its numbers in registers.
        if pairing.heals {
            cold_path();
            healed = fighter.heal(amount);
        } else {
            capped = amount > fighter.damage_cap;
            damage = if capped { fighter.damage_cap } else { amount };
            if fighter.is_protected {
                cold_path();
                let allowed = fighter.protect(self.table.bundle(), self.now, damage);
                (protected, damage) = (allowed < damage, allowed);
            }
            killed = fighter.wound(damage);
        }
        let (source, base, armor, health) = (strike.source, strike.base, fighter.armor, fighter.health);
        let report = HitReport {
            target,
            source,
            base,
            zone,
            armor,
            matchup,
            amount,
            capped,
            protected,
            damage,
            healed,
            health,
            killed,
        };
        Some(Struck { report, feeds_meters: !fighter.gauges.is_empty() })
    }

    /// The rest of a hit that [`strike`](Self::strike) has landed: statuses, then meters.
    #[inline(always)]
    pub(in crate::combat) fn afflict(
        &mut self,
        strike: &Strike,
        struck: &Struck,
        doses: impl Iterator<Item = Dose>,
        rng: &mut Rng,
        mut tell: impl FnMut(ArenaEvent),
    ) {
        let HitReport { target, damage, .. } = struck.report;
        for dose in doses {
            tell(ArenaEvent::Applied(self.land(target, &dose, strike.source, rng)));
        }
        if struck.feeds_meters {
            cold_path();
            self.feed_meters(target, strike.damage_type, damage, strike.source, rng, &mut tell);
        }
    }
}

impl Fighter {
    /// The part of `damage` that one-shot protection lets through.
    fn protect(&mut self, bundle: &Bundle, now: u64, damage: f64) -> f64 {
        let Some(rule) = bundle.record(self.profile).protection.as_deref().map(OneShotProtection::read) else {
            return damage;
        };
        let is_guarded = |guard: &Guard| guard.until.is_some_and(|until| now <= until);
        if now >= self.guard.ready_at && self.health >= rule.above * self.max_health {
            self.guard.until = Some(now.saturating_add(micros(rule.grace)));
        }
        let spare = (self.health - rule.leave * self.max_health).max(0.0);
        if !is_guarded(&self.guard) || damage <= spare {
            return damage;
        }
        self.guard.ready_at = now.saturating_add(micros(rule.cooldown));
        spare
    }
}
