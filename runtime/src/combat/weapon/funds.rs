//! The pools that one weapon draws on during a tick: its holder's shared ones, and its own for the rest.

use super::mechanism::Waits;
use super::rule::{Hold, Rule};
use crate::bundle::link::Link;
use crate::combat::limits::NEVER;
use crate::combat::pool::LivePool;
use crate::combat::{Pool, Pools};
use crate::time::seconds;

pub(super) struct Funds<'a> {
    pub own: &'a mut Pools,
    pub shared: Option<&'a mut Pools>,
    /// The length of the tick, which both sets of pools have already passed.
    pub dt: u64,
}

/// A pool, and the time on its clock.
fn find<'a>(own: &'a Pools, shared: Option<&'a Pools>, pool: Link<Pool>) -> Option<(&'a LivePool, u64)> {
    shared.into_iter().chain([own]).find_map(|pools| Some((pools.find(pool)?, pools.now())))
}

/// The time from `before` the end of the tick until every pool can pay for a shot, and the pool that takes longest.
pub(super) fn until_affordable(
    rule: &Rule,
    own: &Pools,
    shared: Option<&Pools>,
    before: u64,
) -> Option<(u64, Link<Pool>)> {
    let waits = rule.costs().filter_map(|(pool, cost)| {
        let (live, now) = find(own, shared, pool)?;
        Some((until(live.affords_at(cost * whole_shot(rule)), now.saturating_sub(before)), pool))
    });
    waits.max()
}

fn until(moment: u64, now: u64) -> u64 {
    if moment == NEVER { NEVER } else { moment.saturating_sub(now) }
}

/// What turns an authored cost into that of a whole shot.
fn whole_shot(rule: &Rule) -> f64 {
    if rule.cadence.hold == Hold::Beam { seconds(rule.cadence.interval) } else { 1.0 }
}

impl Funds<'_> {
    /// A pool, and the moment `offset` into the tick on that pool's clock.
    fn pool(&mut self, pool: Link<Pool>, offset: u64) -> Option<(&mut LivePool, u64)> {
        let pools = match self.shared.as_deref_mut() {
            Some(shared) if shared.find(pool).is_some() => shared,
            _ => &mut *self.own,
        };
        let moment = pools.now().saturating_sub(self.dt - offset);
        Some((pools.find_mut(pool)?, moment))
    }

    pub fn slowest(&self, rule: &Rule, offset: u64) -> Option<(u64, Link<Pool>)> {
        until_affordable(rule, self.own, self.shared.as_deref(), self.dt - offset)
    }

    pub fn waits(&mut self, rule: &Rule, offset: u64) -> Waits {
        let reserve = rule.reserve_pool.and_then(|pool| self.pool(pool, offset));
        Waits {
            spare_round: reserve.map_or(0, |(live, moment)| until(live.affords_at(1.0), moment)),
            shot: self.slowest(rule, offset).map_or(0, |(wait, _)| wait),
        }
    }

    pub fn pay_for_shot(&mut self, rule: &Rule, scale: f64, offset: u64) {
        for (pool, cost) in rule.costs() {
            if let Some((live, moment)) = self.pool(pool, offset) {
                live.pay(cost * scale, cost * whole_shot(rule), moment);
            }
        }
    }

    /// The whole rounds in the pool that fills the magazine. `None` when no pool does.
    pub fn spare_rounds(&mut self, rule: &Rule, offset: u64) -> Option<u32> {
        let (live, moment) = self.pool(rule.reserve_pool?, offset)?;
        if live.affords_at(1.0) > moment {
            return Some(0);
        }
        Some(((live.amount(moment) + 1e-6) as u32).max(1))
    }

    pub fn take_rounds(&mut self, rule: &Rule, rounds: u32, offset: u64) {
        if let Some((live, moment)) = rule.reserve_pool.and_then(|pool| self.pool(pool, offset)) {
            live.pay(rounds.into(), 1.0, moment);
        }
    }
}
