//! What designers expect of the game. Each figure comes from playing the finished bundle.

mod budgets;
mod combat;
mod figure;
mod languages;
mod loot;

use std::sync::Arc;

use fwc_runtime::Bundle;
use fwc_schemas::expectations::{ExpectationDef, Measure};

use self::combat::Arms;
use self::figure::{Bounds, Gauge, Reading, Unit};
use crate::measure::{Figure, GearFilter};
use crate::prelude::*;

pub const AREA: Area = Area { kinds: &[source_row::<Expectations>()], codes: &[CODES] };

codes! {
    /// A figure of the game is outside the bounds that an expectation sets. Change the content, or the
    /// bounds if the change was meant. With `warn: true` it is only a warning.
    EXPECTATION_BROKEN = "expectation-broken";
    /// An expectation could never fail or never hold: it has no bound, its `min` is above its `max`, or it
    /// names a level, zone, base or rarity that does not exist, or there is nothing for it to measure.
    BAD_EXPECTATION = "bad-expectation";
}

pub struct Expectations;

impl SourceKind for Expectations {
    type Def = ExpectationDef;

    fn check(def: &ExpectationDef, at: Place, cx: &mut Context) {
        match (def.min, def.max) {
            (None, None) => {
                _ = cx
                    .error(BAD_EXPECTATION, at, "this expectation has no bound")
                    .help("give it a `min`, a `max` or both")
            }
            (Some(min), Some(max)) if min > max => {
                cx.error(BAD_EXPECTATION, at.field("min"), format!("`min` ({min}) is above `max` ({max})"))
                    .also(at.field("max"), "the `max`");
            }
            _ => {}
        }
        for (name, bound) in [("min", def.min), ("max", def.max)] {
            if let (Measure::DropChance(_) | Measure::Translated { .. }, Some(bound)) =
                (&def.of, bound.filter(|bound| !(0.0..=1.0).contains(bound)))
            {
                let noun = if matches!(def.of, Measure::Translated { .. }) { "share" } else { "chance" };
                let finding = cx.error(BAD_EXPECTATION, at.field(name), format!("a {noun} is from 0 to 1"));
                if (1.0..=100.0).contains(&bound) {
                    finding.label(format!("{bound}% is {}", figure::decimal(bound / 100.0, 6)));
                }
            }
        }
    }

    fn play(bundle: &Bundle, cx: &mut Context) {
        for index in 0..cx.count::<ExpectationDef>() {
            let Some((def, at)) = cx.def_at::<ExpectationDef>(index) else { continue };
            let id = cx.id_at::<ExpectationDef>(index);
            let bounds = Bounds { min: def.min, max: def.max };
            let take = |cx: &mut Context| {
                let (unit, mut readings) = measure(&def.of, &mut Gauge { bundle, cx, at: at.field("of"), bounds })?;
                readings.sort_by(|a, b| a.value.total_cmp(&b.value));
                Some((unit, readings))
            };
            let measured = match is_stored(&def.of) {
                true => take(cx).map(Arc::new),
                false => cx.remember(format!("{:?} {bounds:?}", def.of), take),
            };
            match measured.as_deref() {
                Some((_, readings)) if readings.is_empty() => {
                    cx.error(BAD_EXPECTATION, at.field("of"), "the content has nothing for this to measure")
                        .help("a subject that is left out stands for every one that fits, and none does; name one to see why it does not");
                }
                Some((unit, readings)) => judge(id, def, at, *unit, readings, cx),
                None => {}
            }
        }
    }
}

/// Whether the bundle holds the figure, so that reading it costs less than asking whether it has changed.
fn is_stored(measure: &Measure) -> bool {
    use Measure::*;
    let is_xp = matches!(measure, TotalXp(_) | LevelCost(_) | MissionXp { .. });
    is_xp
        || matches!(
            measure,
            Particles { .. } | EffectDuration { .. } | Triangles { .. } | TextureSide { .. } | Translated { .. }
        )
}

/// `None` after an error.
fn measure(measure: &Measure, gauge: &mut Gauge) -> Option<(Unit, Vec<Reading>)> {
    Some(match measure {
        Measure::TimeToKill(fight) => (Unit::Seconds, gauge.fights(fight, Figure::Seconds)?),
        Measure::ShotsToKill(fight) => (Unit::Count("shot"), gauge.fights(fight, Figure::Shots)?),
        &Measure::DamagePerSecond { ref weapon, ref gear, level, without_gear, sustained } => {
            (Unit::Plain, gauge.damage_rates(Arms { weapon, gear, level, without_gear }, sustained)?)
        }
        &Measure::BlastDamage { ref weapon, ref gear, level, without_gear, ref target, ref table, miss } => {
            (Unit::Plain, gauge.blasts(Arms { weapon, gear, level, without_gear }, target, table, miss.0)?)
        }
        Measure::DropChance(roll) => (Unit::Share, gauge.rolls(roll, "chance of", |odds| Some(odds.long_run_share()))?),
        Measure::MeanDrops(roll) => (Unit::Plain, gauge.rolls(roll, "mean count of", |odds| Some(odds.expected))?),
        Measure::LongRunDrops(roll) => {
            (Unit::Plain, gauge.rolls(roll, "long-run mean count of", |odds| Some(odds.long_run_mean()))?)
        }
        Measure::RollsToDrop(roll) => {
            (Unit::Count("roll"), gauge.rolls(roll, "wait for", |odds| Some(odds.rolls_for(0.95)? as f64))?)
        }
        Measure::GearStat { catalog, stat, base, rarity, unique, wearer, level } => {
            let [base, rarity, unique] = [base, rarity, unique].map(Option::as_deref);
            let filter = GearFilter { base, rarity, unique, level: Some(*level) };
            (Unit::Plain, gauge.gear_stats(catalog, stat, *wearer, filter)?)
        }
        Measure::TotalXp(level) => (Unit::Xp, gauge.levels(level, false)?),
        Measure::LevelCost(level) => (Unit::Xp, gauge.levels(level, true)?),
        Measure::MissionXp { mission } => (Unit::Xp, gauge.mission_xp(mission)?),
        Measure::Particles { effect } => (Unit::Count("particle"), gauge.particles(effect)?),
        Measure::EffectDuration { effect } => (Unit::Seconds, gauge.durations(effect)?),
        Measure::Triangles { model } => (Unit::Count("triangle"), gauge.triangles(model)?),
        Measure::Translated { locale } => (Unit::Share, gauge.coverage(locale.as_deref())?),
        Measure::TextureSide { texture } => (Unit::Count("pixel"), gauge.texture_sides(texture)?),
    })
}

/// Reports the worst reading on each side, with the next few beside it. The readings rise.
fn judge(id: &str, def: &ExpectationDef, at: Place, unit: Unit, readings: &[Reading], cx: &mut Context) {
    const OTHERS_SHOWN: usize = 3;
    let bounds = Bounds { min: def.min, max: def.max };
    let low: Vec<_> = readings.iter().take_while(|reading| bounds.is_low(reading.value)).collect();
    let high: Vec<_> = readings.iter().rev().take_while(|reading| bounds.is_high(reading.value)).collect();
    let holds = low.is_empty() && high.is_empty();
    let only_warns = !holds && low.iter().chain(&high).all(|reading| reading.only_warns);
    let counts = |reading: &&Reading| only_warns || holds || !reading.only_warns;
    let actual = |reading: &Reading| bounds.show_reading(reading, unit);
    for (field, mut broken) in [("min", low), ("max", high)] {
        broken.retain(counts);
        let [worst, others @ ..] = &broken[..] else { continue };
        let message =
            format!("{} {} {}, but {id:?} expects {}", worst.what, worst.verb, actual(worst), bounds.show(unit));
        let subject = worst.subject.and_then(|subject| cx.place_in(subject.kind, subject.index));
        let finding = if def.warn || only_warns {
            cx.warning(EXPECTATION_BROKEN, at.field(field), message)
        } else {
            cx.error(EXPECTATION_BROKEN, at.field(field), message)
        };
        finding.label(format!("it {} {}", worst.verb, actual(worst)));
        finding.also(subject.map_or(at.field("of"), Place::key), "measured on this");
        let mut help: Vec<_> = worst.details.iter().chain(&def.why).cloned().collect();
        for other in others.iter().take(OTHERS_SHOWN) {
            help.push(format!("also, {} {} {}", other.what, other.verb, actual(other)));
        }
        if others.len() > OTHERS_SHOWN {
            help.push(format!("and {} more break it", others.len() - OTHERS_SHOWN));
        }
        if only_warns {
            help.push(
                "give the measure a `level` to hold that level's gear to it, or `without_gear: true` for none".into(),
            );
        }
        finding.help = (!help.is_empty()).then(|| help.join("\n"));
    }

    // The report shows the reading with the least room to spare.
    let mut counted = readings.iter().filter(counts);
    let Some(least) = counted.next() else { return };
    let most = counted.next_back().unwrap_or(least);
    let room_below = def.min.map_or(f64::MAX, |min| least.value - min);
    let room_above = def.max.map_or(f64::MAX, |max| max - most.value);
    let nearest = if room_below < room_above || def.max.is_none() { least } else { most };
    cx.publish(json!({
        "id": id, "what": nearest.what, "readings": readings.len(), "holds": holds, "why": def.why,
        "actual": actual(nearest), "wanted": bounds.show(unit), "value": nearest.value, "min": def.min, "max": def.max,
        "warn": def.warn || only_warns, "room": bounds.show_room(nearest.value, unit), "details": nearest.details,
    }));
}
