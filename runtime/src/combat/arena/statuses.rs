//! Applying statuses, and letting them run. Times are microseconds.

use std::sync::Arc;

use super::{Arena, Fighter, NO_SUCH_TARGET, TargetId, fighter_mut};
use crate::bundle::link::Link;
use crate::combat::damage::Pairing;
use crate::combat::format::{ArchivedStackingRecord as Stacking, ArchivedStatusEffectRecord as Effect};
use crate::combat::limits::{MAX_MICROS, SCALE};
use crate::combat::{DamageTable, Dose, Matchup, Meter, Stat, Status};
use crate::time::{micros, seconds};
use crate::{Bundle, Error, Handle, Rng};

/// Something that happened to a target, besides a hit's own damage.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum ArenaEvent {
    /// A hit or a meter tried to apply a status.
    Applied(Application),
    /// A status dealt damage or healed.
    Pulse(Pulse),
    /// A status that changes a stat came round to its interval. The change holds between pulses too.
    #[non_exhaustive]
    StatPulse {
        /// Who carries it.
        target: TargetId,
        /// The status.
        status: Handle<Status>,
        /// The stat.
        stat: Handle<Stat>,
        /// Its stacks.
        stacks: u32,
        /// What all its stacks add to the stat.
        delta: f64,
    },
    /// A status ran out.
    #[non_exhaustive]
    Expired {
        /// Who carried it.
        target: TargetId,
        /// The status.
        status: Handle<Status>,
    },
    /// A meter filled and emptied. The application of its status follows.
    #[non_exhaustive]
    MeterFilled {
        /// Whose it is.
        target: TargetId,
        /// The meter.
        meter: Handle<Meter>,
    },
}

/// What came of applying a status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatusOutcome {
    /// It landed on a target that did not carry it.
    Applied,
    /// Its life started again.
    Refreshed,
    /// Its life started again, with more stacks if there was room.
    Stacked,
    /// It took the place of the one that was there.
    Replaced,
    /// The target carries it already, and it does not renew. Nothing was drawn.
    Ignored,
    /// It failed its chance.
    Missed,
    /// The target or its class is immune. Nothing was drawn.
    Immune,
}

/// One try at applying a status.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Application {
    /// Who it was applied to.
    pub target: TargetId,
    /// The status.
    pub status: Handle<Status>,
    /// What came of it.
    pub outcome: StatusOutcome,
    /// The stacks that the target now carries.
    pub stacks: u32,
    /// The seconds that those have left.
    pub remaining: f64,
}

/// One pulse of damage or healing. It has no zone and no crit, and passes interceptors and meters by.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pulse {
    /// Who carries the status.
    pub target: TargetId,
    /// The status.
    pub status: Handle<Status>,
    /// Who applied it.
    pub source: Option<u64>,
    /// Its stacks.
    pub stacks: u32,
    /// Its magnitude for all of them.
    pub base: f64,
    /// The table's multiplier and the armour's mitigation.
    pub matchup: Matchup,
    /// The damage dealt. It is 0 for healing.
    pub damage: f64,
    /// The health restored by a healing type.
    pub healed: f64,
    /// The target's health afterwards.
    pub health: f64,
    /// Whether this pulse took the last of it.
    pub killed: bool,
}

/// A status that a target carries.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ActiveStatus {
    /// The status.
    pub status: Handle<Status>,
    /// Its stacks.
    pub stacks: u32,
    /// The magnitude of each, as the latest application scaled it.
    pub magnitude: f64,
    /// The seconds that it has left.
    pub remaining: f64,
    /// Who applied it.
    pub source: Option<u64>,
}

/// `S` is a link in play and an id in a snapshot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Carried<S> {
    pub status: S,
    pub run: Run,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Run {
    pub stacks: u32,
    /// A scale and not the magnitude itself, so that retuned content reaches it.
    pub magnitude_scale: f64,
    pub remaining: u64,
    /// Until the next pulse. Never 0.
    pub countdown: u64,
    pub source: Option<u64>,
}

impl Carried<Link<Status>> {
    fn magnitude(&self, bundle: &Bundle) -> f64 {
        bundle.record(self.status).magnitude * self.run.magnitude_scale
    }

    fn total(&self, bundle: &Bundle) -> f64 {
        self.magnitude(bundle) * f64::from(self.run.stacks)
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
        self.check_dose(&dose)?;
        self.fighter(target).ok_or(NO_SUCH_TARGET)?;
        Ok(self.land(target, &dose, source, rng))
    }

    pub(super) fn check_dose(&self, dose: &Dose) -> Result<(), Error> {
        self.bundle().link(dose.status)?;
        let fits =
            [dose.chance_scale, dose.duration_scale, dose.magnitude_scale].iter().all(|scale| SCALE.contains(scale));
        if fits { Ok(()) } else { Err(Error::InvalidArgument { reason: "a dose's scales must be from 0 to 1,000" }) }
    }

    /// As `apply`, for a target and a dose that have been checked.
    pub(super) fn land(&mut self, target: TargetId, dose: &Dose, source: Option<u64>, rng: &mut Rng) -> Application {
        let (bundle, status) = (self.table.bundle(), Link::<Status>::new(dose.status.index()));
        let (record, fighter) = (bundle.record(status), &mut self.fighters[target.index()]);
        let position = fighter.statuses.iter().position(|carried| carried.status == status);
        let mut run = position.map(|position| fighter.statuses[position].run);
        let outcome = if record.immune_classes.contains(&fighter.class)
            || bundle.record(fighter.profile).immune_to.contains(&status)
        {
            StatusOutcome::Immune
        } else if run.is_some() && matches!(record.stacking, Stacking::Ignore) {
            StatusOutcome::Ignored
        } else if rng.unit() >= record.chance * dose.chance_scale {
            StatusOutcome::Missed
        } else {
            let (outcome, stacks, source) = match (run, &record.stacking) {
                (None, _) => (StatusOutcome::Applied, 1, source),
                (Some(old), Stacking::Stack { add, max }) => (
                    StatusOutcome::Stacked,
                    old.stacks.saturating_add(add.into()).min(max.into()),
                    source.or(old.source),
                ),
                (Some(_), Stacking::Replace) => (StatusOutcome::Replaced, 1, source),
                (Some(old), _) => (StatusOutcome::Refreshed, old.stacks, source.or(old.source)),
            };
            // Keeping the countdown lets a status pulse however often it is applied.
            let countdown = run.map_or(record.period.into(), |old| old.countdown);
            let remaining = record.life(dose.duration_scale);
            let run = *run.insert(Run { stacks, magnitude_scale: dose.magnitude_scale, remaining, countdown, source });
            if fighter.statuses.is_empty() {
                self.afflicted.push(target.index);
            }
            match position {
                Some(position) => fighter.statuses[position].run = run,
                None => fighter.statuses.push(Carried { status, run }),
            }
            if matches!(record.effect, Effect::Stat { is_armor: true, .. }) {
                fighter.refresh_armor(&self.table);
            }
            outcome
        };
        let (stacks, remaining) = run.map_or((0, 0.0), |run| (run.stacks, seconds(run.remaining)));
        Application { target, status: dose.status, outcome, stacks, remaining }
    }

    /// Takes a status off a target, with no event. Returns whether the target carried it.
    ///
    /// # Errors
    /// The target is not in the arena, or the status is from another bundle.
    pub fn cleanse(&mut self, target: TargetId, status: Handle<Status>) -> Result<bool, Error> {
        let (status, fighter) = (self.table.bundle().link(status)?, fighter_mut(&mut self.fighters, target)?);
        let Some(position) = fighter.statuses.iter().position(|carried| carried.status == status) else {
            return Ok(false);
        };
        fighter.statuses.remove(position);
        fighter.refresh_armor(&self.table);
        if fighter.statuses.is_empty() {
            self.afflicted.retain(|index| *index != target.index);
        }
        Ok(true)
    }

    /// The statuses that a target carries, in the order first applied.
    pub fn statuses(&self, target: TargetId) -> impl ExactSizeIterator<Item = ActiveStatus> {
        self.fighter(target).map_or(&[][..], |fighter| &fighter.statuses).iter().map(|carried| ActiveStatus {
            status: self.bundle().handle(carried.status),
            stacks: carried.run.stacks,
            magnitude: carried.magnitude(self.bundle()),
            remaining: seconds(carried.run.remaining),
            source: carried.run.source,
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

    /// Lets `dt` seconds of world time pass, and tells `on_event` of every pulse and expiry that
    /// falls due: targets in the order first afflicted, statuses in the order first applied. A
    /// negative or non-finite `dt` counts as zero. Targets with no status cost nothing. Allocates nothing.
    pub fn tick(&mut self, dt: f64, mut on_event: impl FnMut(ArenaEvent)) {
        let dt = micros(dt);
        if dt == 0 {
            return;
        }
        self.now = self.now.saturating_add(dt.min(MAX_MICROS));
        self.afflicted.retain(|&index| {
            let fighter = &mut self.fighters[index as usize];
            if let Some(target) = fighter.id(index) {
                fighter.run_statuses(target, dt, &self.table, &self.pairings, &mut on_event);
            }
            !fighter.statuses.is_empty()
        });
    }

    /// The time until one of a target's statuses next pulses or ends.
    pub(in crate::combat) fn wait(&self, target: TargetId) -> Option<u64> {
        self.fighter(target)?
            .statuses
            .iter()
            .map(|carried| carried.run.countdown.min(carried.run.remaining).max(1))
            .min()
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

    fn run_statuses(
        &mut self,
        target: TargetId,
        dt: u64,
        table: &DamageTable,
        pairings: &[Arc<[Pairing]>],
        tell: &mut impl FnMut(ArenaEvent),
    ) {
        let mut position = 0;
        while let Some(carried) = self.statuses.get(position).copied() {
            let Run { remaining, mut countdown, .. } = carried.run;
            let lived = dt.min(remaining);
            let mut left = lived;
            while left >= countdown {
                left -= countdown;
                countdown = table.bundle().record(carried.status).period.into();
                self.pulse(target, &carried, table, pairings).into_iter().for_each(&mut *tell);
            }
            if lived < remaining {
                self.statuses[position].run =
                    Run { remaining: remaining - lived, countdown: countdown - left, ..carried.run };
                position += 1;
            } else {
                self.statuses.remove(position);
                self.refresh_armor(table);
                tell(ArenaEvent::Expired { target, status: table.bundle().handle(carried.status) });
            }
        }
    }

    fn pulse(
        &mut self,
        target: TargetId,
        carried: &Carried<Link<Status>>,
        table: &DamageTable,
        pairings: &[Arc<[Pairing]>],
    ) -> Option<ArenaEvent> {
        let bundle = table.bundle();
        let (status, base, Run { stacks, source, .. }) =
            (bundle.handle(carried.status), carried.total(bundle), carried.run);
        match bundle.record(carried.status).effect {
            Effect::Mark => None,
            Effect::Stat { stat, .. } => {
                Some(ArenaEvent::StatPulse { target, status, stat: bundle.handle(stat), stacks, delta: base })
            }
            Effect::Damage(damage_type) => {
                let pairing = self.pairing(pairings, table, damage_type);
                let matchup = pairing.with_mitigation(self.mitigation);
                let amount = base * matchup.net();
                let (damage, healed, killed) =
                    if pairing.heals { (0.0, self.heal(amount), false) } else { (amount, 0.0, self.wound(amount)) };
                Some(ArenaEvent::Pulse(Pulse {
                    target,
                    status,
                    source,
                    stacks,
                    base,
                    matchup,
                    damage,
                    healed,
                    health: self.health,
                    killed,
                }))
            }
        }
    }
}
