//! Applying statuses, and letting them run.

use super::{
    ActiveStatus, Application, Arena, ArenaEvent, Fighter, Lookup, NO_SUCH_TARGET, Pulse, StatusOutcome, TargetId,
};
use crate::bundle::link::Link;
use crate::combat::format::{ArchivedStackingRecord as Stacking, ArchivedStatusEffectRecord as Effect};
use crate::combat::limits::{MAX_BASE, NEVER};
use crate::combat::{DamageType, Dose, Stat, Status};
use crate::time::seconds;
use crate::{Bundle, Error, Handle, Rng};

/// Who did something to a target, and when.
#[derive(Clone, Copy)]
pub(in crate::combat) struct Cause {
    pub source: Option<u64>,
    pub moment: u64,
}

/// A status on a target.
#[derive(Debug, Clone, Copy)]
pub(super) struct Carried {
    pub status: Link<Status>,
    pub stacks: u32,
    /// A scale and not the magnitude itself, so that retuned content reaches it.
    pub magnitude_scale: f64,
    /// What it took from the hit that applied it.
    pub magnitude_bonus: f64,
    pub ends_at: u64,
    pub pulses_at: u64,
    pub source: Option<u64>,
}

impl Carried {
    fn magnitude(&self, bundle: &Bundle) -> f64 {
        bundle.record(self.status).magnitude * self.magnitude_scale + self.magnitude_bonus
    }

    fn total(&self, bundle: &Bundle) -> f64 {
        self.magnitude(bundle) * f64::from(self.stacks)
    }

    fn next_event(&self) -> u64 {
        self.pulses_at.min(self.ends_at)
    }
}

impl Arena {
    /// Applies a status to a target, from `source`.
    ///
    /// # Errors
    /// The target is not in the arena, the status is from another bundle, or a scale is out of range.
    pub fn apply(
        &mut self,
        target: TargetId,
        dose: Dose,
        source: Option<u64>,
        rng: &mut Rng,
    ) -> Result<Application, Error> {
        dose.check(self.bundle())?;
        self.fighter_now(target)?;
        Ok(self.land(target, &dose, 0.0, Cause { source, moment: self.clock.now }, rng))
    }

    /// As `apply`, for a checked dose and a target that has caught up. `hit` is the damage that brought it.
    pub(super) fn land(&mut self, target: TargetId, dose: &Dose, hit: f64, cause: Cause, rng: &mut Rng) -> Application {
        let bundle = self.lookup.bundle();
        let status = Link::<Status>::new(dose.status.index());
        let record = bundle.record(status);
        let fighter = &mut self.fighters[target.index()];
        let position = fighter.statuses.iter().position(|carried| carried.status == status);
        let old = position.map(|position| fighter.statuses[position]);
        let report = |outcome, carried: Option<Carried>| Application {
            target,
            status: dose.status,
            outcome,
            stacks: carried.map_or(0, |carried| carried.stacks),
            remaining: carried.map_or(0.0, |carried| seconds(carried.ends_at.saturating_sub(cause.moment))),
        };

        if record.immune_classes.contains(&fighter.class) || bundle.record(fighter.profile).immune_to.contains(&status)
        {
            return report(StatusOutcome::Immune, old);
        }
        if old.is_some() && matches!(record.stacking, Stacking::Ignore) {
            return report(StatusOutcome::Ignored, old);
        }
        if rng.unit() >= record.chance * dose.chance_scale {
            return report(StatusOutcome::Missed, old);
        }
        let (outcome, stacks, source) = match (old, &record.stacking) {
            (None, _) => (StatusOutcome::Applied, 1, cause.source),
            (Some(_), Stacking::Replace) => (StatusOutcome::Replaced, 1, cause.source),
            (Some(old), Stacking::Stack { add, max }) => {
                let stacks = old.stacks.saturating_add(add.into()).min(max.into());
                (StatusOutcome::Stacked, stacks, cause.source.or(old.source))
            }
            (Some(old), _) => (StatusOutcome::Refreshed, old.stacks, cause.source.or(old.source)),
        };
        let new = Carried {
            status,
            stacks,
            magnitude_scale: dose.magnitude_scale,
            magnitude_bonus: (hit * dose.share_of_hit).min(MAX_BASE),
            ends_at: cause.moment + record.life(dose.duration_scale),
            // Keeping the next pulse's moment lets a status pulse however often it is applied.
            pulses_at: old.map_or(cause.moment + record.period, |old| old.pulses_at),
            source,
        };
        if fighter.statuses.is_empty() {
            self.afflictions += 1;
            fighter.affliction = self.afflictions;
        }
        match position {
            Some(position) => fighter.statuses[position] = new,
            None => fighter.statuses.push(new),
        }
        if !fighter.is_afflicted {
            fighter.is_afflicted = true;
            self.afflicted.push(target.index);
        }
        fighter.schedule();
        if matches!(record.effect, Effect::Stat { is_armor: true, .. }) {
            fighter.refresh_armor(&self.lookup.table);
        }
        report(outcome, Some(new))
    }

    /// Takes a status off a target, with no event. Returns whether the target carried it.
    ///
    /// # Errors
    /// The target is not in the arena, or the status is from another bundle.
    pub fn cleanse(&mut self, target: TargetId, status: Handle<Status>) -> Result<bool, Error> {
        let status = self.bundle().link(status)?;
        let (fighter, lookup) = self.fighter_now(target)?;
        let Some(position) = fighter.statuses.iter().position(|carried| carried.status == status) else {
            return Ok(false);
        };
        fighter.statuses.remove(position);
        fighter.schedule();
        fighter.refresh_armor(&lookup.table);
        Ok(true)
    }

    /// The statuses that a target carries, in the order first applied.
    pub fn statuses(&self, target: TargetId) -> impl ExactSizeIterator<Item = ActiveStatus> {
        self.fighter(target).map_or(&[][..], |fighter| &fighter.statuses).iter().map(|carried| ActiveStatus {
            status: self.bundle().handle(carried.status),
            stacks: carried.stacks,
            magnitude: carried.magnitude(self.bundle()),
            remaining: seconds(carried.ends_at.saturating_sub(self.clock.now)),
            source: carried.source,
        })
    }

    /// One status, if the target carries it.
    pub fn status(&self, target: TargetId, status: Handle<Status>) -> Option<ActiveStatus> {
        self.statuses(target).find(|active| active.status == status)
    }

    /// What a target's statuses add to a stat.
    ///
    /// # Errors
    /// The target is not in the arena, or the stat is from another bundle.
    pub fn stat_delta(&self, target: TargetId, stat: Handle<Stat>) -> Result<f64, Error> {
        let wanted = self.bundle().link(stat)?;
        Ok(self.fighter(target).ok_or(NO_SUCH_TARGET)?.stat_delta(self.bundle(), |stat, _| stat == wanted))
    }
}

impl Fighter {
    /// The sum over the stats that `counts`, which is also told whether each is armour.
    pub(super) fn stat_delta(&self, bundle: &Bundle, counts: impl Fn(Link<Stat>, bool) -> bool) -> f64 {
        let counted = self.statuses.iter().filter(|carried| {
            matches!(bundle.record(carried.status).effect, Effect::Stat { stat, is_armor } if counts(stat, is_armor))
        });
        counted.fold(0.0, |sum, carried| sum + carried.total(bundle))
    }

    pub(super) fn schedule(&mut self) {
        self.next_event = self.statuses.iter().map(Carried::next_event).min().unwrap_or(NEVER);
    }

    /// Runs its statuses up to `moment`, for the next tick to tell of.
    #[inline(never)]
    pub(super) fn catch_up(&mut self, target: TargetId, moment: u64, lookup: &Lookup, untold: &mut Vec<ArenaEvent>) {
        while self.next_event <= moment {
            self.run_statuses(target, self.next_event, lookup, &mut |event| untold.push(event));
        }
    }

    /// Runs what is due at `moment`, which is its `next_event`: statuses in the order first applied, and
    /// each one's pulse before its end.
    pub(super) fn run_statuses(
        &mut self,
        target: TargetId,
        moment: u64,
        lookup: &Lookup,
        tell: &mut impl FnMut(ArenaEvent),
    ) {
        let bundle = lookup.bundle();
        let mut position = 0;
        while let Some(&carried) = self.statuses.get(position) {
            let record = bundle.record(carried.status);
            let status = bundle.handle(carried.status);
            if carried.pulses_at == moment {
                self.statuses[position].pulses_at += record.period.to_native();
                match record.effect {
                    Effect::Mark => {}
                    Effect::Stat { stat, .. } => tell(ArenaEvent::StatPulse {
                        target,
                        status,
                        stat: bundle.handle(stat),
                        stacks: carried.stacks,
                        delta: carried.total(bundle),
                    }),
                    Effect::Damage(damage_type) => {
                        tell(ArenaEvent::Pulse(self.pulse(target, &carried, damage_type, lookup)));
                    }
                }
            }
            if carried.ends_at == moment {
                self.statuses.remove(position);
                self.refresh_armor(&lookup.table);
                tell(ArenaEvent::Expired { target, status });
            } else {
                position += 1;
            }
        }
        self.schedule();
    }

    fn pulse(&mut self, target: TargetId, carried: &Carried, damage_type: Link<DamageType>, lookup: &Lookup) -> Pulse {
        let pairing = lookup.pairing(damage_type, self.class);
        let mut pulse = Pulse {
            target,
            status: lookup.bundle().handle(carried.status),
            source: carried.source,
            stacks: carried.stacks,
            base: carried.total(lookup.bundle()),
            matchup: pairing.with_mitigation(self.mitigation),
            shield_damage: 0.0,
            damage: 0.0,
            healed: 0.0,
            health: 0.0,
            killed: false,
        };
        if pairing.heals() {
            pulse.healed = self.heal(pulse.base * pulse.matchup.net());
        } else {
            let shielded = self.absorb(pulse.base, 0.0, damage_type, carried.pulses_at, lookup);
            pulse.shield_damage = shielded.absorbed;
            pulse.damage = shielded.rest * pulse.matchup.net();
            pulse.killed = self.wound(pulse.damage);
        }
        pulse.health = self.health;
        pulse
    }
}
