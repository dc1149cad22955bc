//! Build-up meters. They drain in closed form when read, so a tick spends nothing on them.

use super::{Arena, ArenaEvent, Cause, TargetId};
use crate::bundle::link::Link;
use crate::combat::limits::{AMOUNT, clamp_to};
use crate::combat::{DamageType, Dose, Meter, MeterRule};
use crate::time::{micros, seconds};
use crate::{Bundle, Error, Handle, Rng};

/// One meter on one target.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gauge {
    pub meter: Link<Meter>,
    /// The build-up at the moment `fed_at`.
    pub level: f64,
    pub fed_at: u64,
}

impl Gauge {
    pub fn empty(meter: Link<Meter>) -> Self {
        Self { meter, level: 0.0, fed_at: 0 }
    }

    fn level_at(&self, moment: u64, bundle: &Bundle) -> f64 {
        let rule = MeterRule::from(&bundle.record(self.meter).rule);
        let draining = moment.saturating_sub(self.fed_at).saturating_sub(micros(rule.decay_delay));
        (self.level - rule.decay * seconds(draining)).max(0.0)
    }
}

impl Arena {
    /// Each meter of a target, and its build-up now.
    pub fn meters(&self, target: TargetId) -> impl ExactSizeIterator<Item = (Handle<Meter>, f64)> {
        let gauges = self.fighter(target).map_or(&[][..], |fighter| &fighter.gauges);
        gauges.iter().map(|gauge| (self.bundle().handle(gauge.meter), gauge.level_at(self.clock.now, self.bundle())))
    }

    /// Builds a meter up by other means than a hit, such as standing in steam. Nothing happens to
    /// a target that lacks the meter.
    ///
    /// # Errors
    /// The target is not in the arena, or the meter is from another bundle.
    pub fn build_up(
        &mut self,
        target: TargetId,
        meter: Handle<Meter>,
        amount: f64,
        rng: &mut Rng,
        mut on_event: impl FnMut(ArenaEvent),
    ) -> Result<(), Error> {
        let meter = self.bundle().link(meter)?;
        self.fighter_now(target)?;
        let cause = Cause { source: None, moment: self.clock.now };
        self.feed(target, meter, clamp_to(amount, AMOUNT), cause, rng, &mut on_event);
        Ok(())
    }

    /// Feeds each of a target's meters by what a hit dealt.
    pub(super) fn feed_meters(
        &mut self,
        target: TargetId,
        damage_type: Link<DamageType>,
        damage: f64,
        cause: Cause,
        rng: &mut Rng,
        tell: &mut impl FnMut(ArenaEvent),
    ) {
        for position in 0..self.fighters[target.index()].gauges.len() {
            let meter = self.fighters[target.index()].gauges[position].meter;
            let feed = self.bundle().record(meter).fed_by.iter().find(|feed| feed.0 == damage_type);
            let amount = feed.map_or(0.0, |feed| feed.1 * damage);
            self.feed(target, meter, amount, cause, rng, tell);
        }
    }

    /// For a target that is in the arena and has caught up.
    pub(in crate::combat) fn feed(
        &mut self,
        target: TargetId,
        meter: Link<Meter>,
        amount: f64,
        cause: Cause,
        rng: &mut Rng,
        tell: &mut impl FnMut(ArenaEvent),
    ) {
        let gauges = &mut self.fighters[target.index()].gauges;
        let Some(gauge) = gauges.iter_mut().find(|gauge| gauge.meter == meter) else { return };
        if amount <= 0.0 {
            return;
        }
        let bundle = self.lookup.bundle();
        let record = bundle.record(meter);
        gauge.level = gauge.level_at(cause.moment, bundle) + amount;
        gauge.fed_at = gauge.fed_at.max(cause.moment);
        if gauge.level >= record.rule.threshold.to_native() {
            gauge.level = 0.0;
            tell(ArenaEvent::MeterFilled { target, meter: bundle.handle(meter) });
            let dose = Dose::new(bundle.handle(record.status));
            tell(ArenaEvent::Applied(self.land(target, &dose, 0.0, cause, rng)));
        }
    }
}
