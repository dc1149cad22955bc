//! Build-up meters. They drain in closed form when read, so a tick spends nothing on them.

use super::{Arena, ArenaEvent, NO_SUCH_TARGET, TargetId};
use crate::bundle::link::Link;
use crate::combat::limits::{AMOUNT, clamp_to};
use crate::combat::{DamageType, Dose, Meter, MeterRule};
use crate::time::{micros, seconds};
use crate::{Bundle, Error, Handle, Rng};

/// One meter on one target. `M` is a link in play and an id in a snapshot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Gauge<M> {
    pub meter: M,
    /// The build-up at `fed_at`, on the arena's clock.
    pub level: f64,
    pub fed_at: u64,
}

impl Gauge<Link<Meter>> {
    pub fn empty(meter: Link<Meter>) -> Self {
        Self { meter, level: 0.0, fed_at: 0 }
    }

    fn level_at(&self, now: u64, bundle: &Bundle) -> f64 {
        let rule = MeterRule::from(&bundle.record(self.meter).rule);
        let draining = (now - self.fed_at).saturating_sub(micros(rule.decay_delay));
        (self.level - rule.decay * seconds(draining)).max(0.0)
    }
}

impl Arena {
    /// Each meter of a target, and its build-up now.
    pub fn meters(&self, target: TargetId) -> impl ExactSizeIterator<Item = (Handle<Meter>, f64)> {
        let gauges = self.fighter(target).map_or(&[][..], |fighter| &fighter.gauges);
        gauges.iter().map(|gauge| (self.bundle().handle(gauge.meter), gauge.level_at(self.now, self.bundle())))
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
        if let Some(position) =
            self.fighter(target).ok_or(NO_SUCH_TARGET)?.gauges.iter().position(|gauge| gauge.meter == meter)
        {
            self.feed(target, position, clamp_to(amount, AMOUNT), None, rng, &mut on_event);
        }
        Ok(())
    }

    pub(super) fn feed_meters(
        &mut self,
        target: TargetId,
        damage_type: Link<DamageType>,
        damage: f64,
        source: Option<u64>,
        rng: &mut Rng,
        tell: &mut impl FnMut(ArenaEvent),
    ) {
        for position in 0..self.fighters[target.index()].gauges.len() {
            let feeds = &self.bundle().record(self.fighters[target.index()].gauges[position].meter).fed_by;
            let amount = feeds.iter().find(|feed| feed.0 == damage_type).map_or(0.0, |feed| feed.1 * damage);
            self.feed(target, position, amount, source, rng, tell);
        }
    }

    fn feed(
        &mut self,
        target: TargetId,
        position: usize,
        amount: f64,
        source: Option<u64>,
        rng: &mut Rng,
        tell: &mut impl FnMut(ArenaEvent),
    ) {
        if amount <= 0.0 {
            return;
        }
        let (bundle, gauge) = (self.table.bundle(), &mut self.fighters[target.index()].gauges[position]);
        let (record, level) = (bundle.record(gauge.meter), gauge.level_at(self.now, bundle) + amount);
        let is_full = level >= record.rule.threshold.to_native();
        (gauge.level, gauge.fed_at) = (if is_full { 0.0 } else { level }, self.now);
        if is_full {
            tell(ArenaEvent::MeterFilled { target, meter: bundle.handle(gauge.meter) });
            let dose = Dose::new(bundle.handle(record.status));
            tell(ArenaEvent::Applied(self.land(target, &dose, source, rng)));
        }
    }
}
