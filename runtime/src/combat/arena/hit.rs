//! One hit, stage by stage.

use std::hint::cold_path;

use super::statuses::Cause;
use super::{Arena, ArenaEvent, Fighter, NO_SUCH_TARGET, TargetId, fighter_mut};
use crate::bundle::link::Link;
use crate::combat::damage::Pairing;
use crate::combat::limits::{MAX_BASE, SHARE, clamp_to};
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
    /// The share of it that passes a shield, from 0 to 1.
    pub shield_pierce: f64,
    /// The statuses that it applies after its damage, in this order.
    pub statuses: &'a [Dose],
}

impl Hit<'_> {
    /// A hit on the default zone, with its crit left to chance and no statuses.
    #[inline]
    pub fn new(damage_type: Handle<DamageType>, base: f64) -> Self {
        Self { damage_type, base, zone: None, crit: Crit::Rolled, source: None, shield_pierce: 0.0, statuses: &[] }
    }

    #[inline(always)]
    fn at(&self, moment: u64) -> Strike {
        let Self { damage_type, base, zone, crit, source, shield_pierce, .. } = *self;
        Strike { damage_type, base, zone, has_zone: true, crit, source, shield_pierce, moment }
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
    /// What the target's shield lost.
    pub shield_damage: f64,
    /// Whether this hit emptied the shield.
    pub shield_broke: bool,
    /// The target's armour, after the statuses that it already carried.
    pub armor: f64,
    /// The table's multiplier and the armour's mitigation.
    pub matchup: Matchup,
    /// What the shield let through of `base * zone.multiplier`, times `matchup.net()`.
    pub amount: f64,
    /// Whether the target's damage cap cut it down.
    pub capped: bool,
    /// Whether the target's one-shot protection cut it down.
    pub protected: bool,
    /// The damage dealt to health, which may be more than the health that was left. It is 0 for healing.
    pub damage: f64,
    /// The health restored by a healing type.
    pub healed: f64,
    /// The target's health afterwards.
    pub health: f64,
    /// Whether this hit took the last of it.
    pub killed: bool,
}

/// A [`Hit`] without its statuses, at a moment on the arena's clock.
pub(in crate::combat) struct Strike {
    pub damage_type: Handle<DamageType>,
    pub base: f64,
    pub zone: Option<Zone>,
    /// False for a blast, which lands on no zone at all.
    pub has_zone: bool,
    pub crit: Crit,
    pub source: Option<u64>,
    pub shield_pierce: f64,
    pub moment: u64,
}

/// A [`Strike`] that has got as far as health.
pub(in crate::combat) struct Struck {
    pub report: HitReport,
    feeds_meters: bool,
}

/// The state of one-shot protection, on the arena's clock.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Guard {
    /// The last moment that belongs to the shot which found the target healthy.
    pub until: Option<u64>,
    pub ready_at: u64,
}

impl Arena {
    /// Hits a target: zone and crit, shield, table and armour, interceptors and health, and then
    /// statuses and meters, which `on_event` hears of. Allocates nothing.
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
        if hit.statuses.is_empty()
            && let Some(report) = self.strike_plainly(target, &hit.at(self.clock.now), rng)
        {
            return Ok(report);
        }
        cold_path();
        // The call gets copies, so that the caller's own can stay in registers on the way to a plain hit.
        let mut own_rng = rng.clone();
        let report = self.hit_in_full(target, &Hit { ..*hit }, &mut own_rng, on_event)?;
        *rng = own_rng;
        Ok(report)
    }

    #[inline(never)]
    fn hit_in_full(
        &mut self,
        target: TargetId,
        hit: &Hit,
        rng: &mut Rng,
        on_event: impl FnMut(ArenaEvent),
    ) -> Result<HitReport, Error> {
        hit.statuses.iter().try_for_each(|dose| dose.check(self.bundle()))?;
        let strike = hit.at(self.clock.now);
        let Some(struck) = self.strike(target, &strike, rng) else { return Err(self.fault(target, hit.damage_type)) };
        self.afflict(&strike, &struck, hit.statuses.iter().copied(), rng, on_event);
        Ok(struck.report)
    }

    /// Why a hit was refused.
    #[cold]
    pub(in crate::combat) fn fault(&self, target: TargetId, damage_type: Handle<DamageType>) -> Error {
        match (self.bundle().link(damage_type), self.fighter(target)) {
            (Err(foreign), _) => foreign,
            (_, None) => NO_SUCH_TARGET,
            _ => Error::InvalidArgument { reason: "a hit's base damage must be from 0 to 1e18" },
        }
    }

    /// A hit as far as health. `None` when it has a [`fault`](Self::fault).
    #[inline(always)]
    pub(in crate::combat) fn strike(&mut self, target: TargetId, strike: &Strike, rng: &mut Rng) -> Option<Struck> {
        if let Some(report) = self.strike_plainly(target, strike, rng) {
            return Some(Struck { report, feeds_meters: false });
        }
        self.strike_through_every_stage(target, strike, rng)
    }

    /// Most hits meet only zone, table and armour, and keep their numbers in registers. For any other this does
    /// nothing, and gives `None`.
    #[inline(always)]
    pub(in crate::combat) fn strike_plainly(
        &mut self,
        target: TargetId,
        strike: &Strike,
        rng: &mut Rng,
    ) -> Option<HitReport> {
        let fighter = fighter_mut(&mut self.fighters, target)?;
        let pairing = *fighter.plain_pairings.get(self.lookup.tag.index(strike.damage_type))?;
        if !pairing.wounds_with(strike.base) || fighter.next_event <= strike.moment {
            return None;
        }
        let mut report = fighter.measure(target, strike, pairing, rng);
        report.killed = fighter.wound(report.damage);
        report.health = fighter.health;
        Some(report)
    }

    fn strike_through_every_stage(&mut self, target: TargetId, strike: &Strike, rng: &mut Rng) -> Option<Struck> {
        let lookup = &self.lookup;
        let damage_type = lookup.bundle().link(strike.damage_type).ok()?;
        if !(0.0..=MAX_BASE).contains(&strike.base) {
            return None;
        }
        let fighter = fighter_mut(&mut self.fighters, target)?;
        fighter.catch_up(target, strike.moment, lookup, &mut self.untold);
        let pairing = lookup.pairing(damage_type, fighter.class);
        let mut report = fighter.measure(target, strike, pairing, rng);
        if pairing.heals() {
            report.damage = 0.0;
            report.healed = fighter.heal(report.amount);
        } else {
            let pierce = clamp_to(strike.shield_pierce, SHARE);
            let arriving = report.base * report.zone.multiplier;
            let shielded = fighter.absorb(arriving, pierce, damage_type, strike.moment, lookup);
            report.shield_damage = shielded.absorbed;
            report.shield_broke = shielded.broke;
            report.amount = shielded.rest * report.matchup.net();
            (report.damage, report.capped, report.protected) =
                fighter.intercept(lookup.bundle(), strike.moment, report.amount);
            report.killed = fighter.wound(report.damage);
        }
        report.health = fighter.health;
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
        let HitReport { target, base, zone, damage, shield_damage, .. } = struck.report;
        let cause = Cause { source: strike.source, moment: strike.moment };
        for dose in doses {
            tell(ArenaEvent::Applied(self.land(target, &dose, base * zone.multiplier, cause, rng)));
        }
        if struck.feeds_meters {
            cold_path();
            let damage_type = Link::new(strike.damage_type.index());
            self.feed_meters(target, damage_type, damage + shield_damage, cause, rng, &mut tell);
        }
    }
}

impl Fighter {
    /// A hit through zone, table and armour, before it has done anything.
    #[inline(always)]
    fn measure(&self, target: TargetId, strike: &Strike, pairing: Pairing, rng: &mut Rng) -> HitReport {
        let zone = if strike.has_zone { self.zones.resolve(strike.zone, strike.crit, rng) } else { ZoneHit::NONE };
        let matchup = pairing.with_mitigation(self.mitigation);
        let amount = strike.base * zone.multiplier * matchup.net();
        HitReport {
            target,
            source: strike.source,
            base: strike.base,
            zone,
            shield_damage: 0.0,
            shield_broke: false,
            armor: self.armor,
            matchup,
            amount,
            capped: false,
            protected: false,
            damage: amount,
            healed: 0.0,
            health: self.health,
            killed: false,
        }
    }

    /// The part of `amount` that gets through, and whether the cap and one-shot protection each cut it down.
    fn intercept(&mut self, bundle: &Bundle, now: u64, amount: f64) -> (f64, bool, bool) {
        let profile = bundle.record(self.profile);
        let under_cap = profile.damage_cap.as_ref().map_or(amount, |cap| amount.min(cap.into()));
        let protection = profile.protection.as_deref().map(OneShotProtection::from);
        let damage = protection.map_or(under_cap, |rule| self.protect(&rule, now, under_cap));
        (damage, under_cap < amount, damage < under_cap)
    }

    /// The part of `damage` that one-shot protection lets through.
    fn protect(&mut self, rule: &OneShotProtection, now: u64, damage: f64) -> f64 {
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
