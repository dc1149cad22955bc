//! Routines: planned times become the times that can be kept.

use std::collections::BTreeSet;

use fwc_runtime::format::{micros, seconds};
use fwc_runtime::routines::format::{MAX_NEEDS, RoutineRecord, StopRecord};
use fwc_runtime::routines::{Need, Routine};
use fwc_schemas::IndexMap;
use fwc_schemas::routines::{RoutineDef, StopDef, TimeOfDay};
use glam::DVec3;

use super::needs::Needs;
use super::places::Places;
use crate::diagnostics::codes::{LIMIT_EXCEEDED, OUT_OF_RANGE, WRONG_TYPE};
use crate::loot::{id_at, id_of, link_all};
use crate::prelude::*;

codes! {
    /// A routine's stops are not in the order of their times. List them from the earliest in the day, so a stop
    /// after midnight comes first.
    STOPS_OUT_OF_ORDER = "stops-out-of-order";
    /// A routine's day cannot be kept: its resident would have to leave the last stop before reaching it, to be at the
    /// first stop in time. Shorten a journey, or move a stop.
    DAY_CANNOT_BE_KEPT = "day-cannot-be-kept";
    /// A warning: the journey to a stop is longer than the time since the stop before, so the resident passes straight
    /// through that one and still arrives late.
    LATE_ARRIVAL = "late-arrival";
    /// A warning: a routine refills a need by less than it decays in a day, so in time every resident runs out.
    NEED_RUNS_OUT = "need-runs-out";
}

const DAY: u64 = 86_400;
/// The longest journey, in seconds. No cycle is this long, so a day with a longer one fails in the same way.
const LONGEST_JOURNEY: f64 = 1e10;
/// Metres a second, for a routine with no `speed`.
const WALKING_SPEED: f64 = 1.4;

pub struct Routines;

impl Kind for Routines {
    type Def = RoutineDef;
    type Target = Routine;
    type Lowered = RoutineRecord;

    fn lower(def: &RoutineDef, at: Place, cx: &mut Context) -> Option<RoutineRecord> {
        let mut needs = BTreeSet::from_iter(link_all::<_, Need>(&def.needs, at.field("needs"), cx));
        needs.extend(def.stops.iter().flat_map(|stop| stop.refill.keys()).map(|need| cx.link::<_, Need>(need)));
        if needs.len() > MAX_NEEDS {
            cx.error(LIMIT_EXCEEDED, at.key(), format!("a routine can have at most {MAX_NEEDS} needs"));
        }
        let day = Day { def, at: at.field("stops"), cycle: micros(def.cycle.0) };
        let (planned, travel) = (day.planned_times(cx), day.journeys(cx));
        let (planned, travel) = (planned?, travel?);
        let arrivals = day.arrivals(&planned, &travel, cx);
        day.check_refills(cx);
        let stops = def.stops.iter().zip(arrivals).zip(travel).map(|((stop, arrive), travel)| {
            let refill =
                |need: &Link<Need>| stop.refill.iter().find(|(id, _)| cx.link(id) == *need).map_or(0.0, |(_, by)| by.0);
            let refills = needs.iter().map(refill).collect();
            StopRecord {
                place: cx.link(&stop.place),
                activity: stop.activity.clone().unwrap_or_default(),
                arrive,
                travel,
                refills,
            }
        });
        Some(RoutineRecord {
            cycle: day.cycle,
            stops: stops.collect(),
            needs: needs.into_iter().collect(),
            cost: def.cost,
            speed: def.speed.map_or(WALKING_SPEED, |speed| speed.0),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Routine>> {
        cx.as_lowered::<Self>()
    }

    fn describe(routine: &Routine) -> Json {
        let (bundle, record) = (routine.bundle(), routine.record());
        let stops = routine.stops().zip(record.stops.iter()).map(|(stop, stored)| {
            let refills = record.needs.iter().zip(stored.refills.iter()).filter(|(_, by)| **by != 0.0);
            json!({
                "place": id_of(bundle, stop.place),
                "activity": stop.activity,
                "travel": seconds(stored.travel.into()),
                "arrives": stop.arrives,
                "departs": stop.departs,
                "refill": refills.map(|(need, by)| (id_at(bundle, *need), by.to_native())).collect::<Json>(),
            })
        });
        json!({
            "cycle": routine.cycle(),
            "speed": record.speed.to_native(),
            "cost": routine.cost(),
            "needs": routine.needs().map(|need| id_of(bundle, need)).collect::<Vec<_>>(),
            "stops": stops.collect::<Vec<_>>(),
        })
    }
}

/// Times are microseconds.
struct Day<'a> {
    def: &'a RoutineDef,
    /// The list of stops.
    at: Place<'a>,
    cycle: u64,
}

impl Day<'_> {
    fn time_at(&self, stop: usize) -> Place<'_> {
        self.at.index(stop).field("arrive_at")
    }

    fn planned_times(&self, cx: &mut Context) -> Option<Vec<u64>> {
        let times: Vec<_> = (0..self.def.stops.len()).map(|stop| self.planned_time(stop, cx)).collect();
        let times: Vec<_> = times.into_iter().collect::<Option<_>>()?;
        let Some(stop) = (1..times.len()).find(|&stop| times[stop] <= times[stop - 1]) else { return Some(times) };
        cx.error(STOPS_OUT_OF_ORDER, self.time_at(stop), "a stop must be later than the one before it")
            .also(self.time_at(stop - 1), "that one is at this time")
            .help("list the stops from the earliest in the day, so one after midnight comes first");
        None
    }

    fn planned_time(&self, stop: usize, cx: &mut Context) -> Option<u64> {
        let time = match &self.def.stops[stop].arrive_at {
            TimeOfDay::Seconds(time) => micros(time.0),
            TimeOfDay::Clock(text) => {
                let Some(time) = read_clock(text) else {
                    cx.error(WRONG_TYPE, self.time_at(stop), format!("{text:?} is not a time of day"))
                        .help("write a time from \"00:00\" to \"23:59:59\", or seconds as a number");
                    return None;
                };
                (u128::from(time) * u128::from(self.cycle) / u128::from(DAY)) as u64
            }
        };
        if time >= self.cycle {
            let message = format!("`arrive_at` must be less than `cycle`, which is {}", self.def.cycle.0);
            cx.error(OUT_OF_RANGE, self.time_at(stop), message).help("the day starts again at 0");
            return None;
        }
        Some(time)
    }

    /// How long it takes to reach each stop. A lone stop is never left.
    fn journeys(&self, cx: &mut Context) -> Option<Vec<u64>> {
        let stops = &self.def.stops;
        let mut position = |stop: &StopDef| Some(DVec3::from(cx.lowered::<Places>(&stop.place)?.position));
        let mut journeys = Vec::new();
        for (stop, before) in stops.iter().zip(stops.iter().cycle().skip(stops.len() - 1)) {
            let time = match (stop.travel, self.def.speed) {
                _ if stops.len() == 1 => 0.0,
                (Some(travel), _) => travel.0,
                (None, Some(speed)) => position(stop)?.distance(position(before)?) / speed.0,
                (None, None) => 0.0,
            };
            journeys.push(micros(time.min(LONGEST_JOURNEY)));
        }
        Some(journeys)
    }

    /// When each stop is really reached.
    fn arrivals(&self, planned: &[u64], travel: &[u64], cx: &mut Context) -> Vec<u64> {
        let mut arrivals = planned.to_vec();
        for stop in 1..arrivals.len() {
            arrivals[stop] = planned[stop].max(arrivals[stop - 1].saturating_add(travel[stop]));
        }
        let last = arrivals.len() - 1;
        let first_late = (1..=last).find(|&stop| arrivals[stop] > planned[stop]);
        let excess = arrivals[last].saturating_add(travel[0]).saturating_sub(planned[0] + self.cycle);
        if excess > 0 {
            let (from, to) = (&self.def.stops[last].place, &self.def.stops[0].place);
            let reached = format!(
                "{from:?} is reached at {}, and the journey back takes {} s",
                self.show(arrivals[last], last),
                shown(travel[0])
            );
            let finding = cx.error(
                DAY_CANNOT_BE_KEPT,
                self.time_at(0),
                format!("the day cannot be kept: {to:?} cannot be reached again by this time"),
            );
            finding.label(format!("it would be {} s late", shown(excess))).also(self.time_at(last), reached);
            finding.help("shorten a journey, raise `speed`, or leave more time between the stops");
        } else if let Some(stop) = first_late {
            let StopDef { place, .. } = &self.def.stops[stop];
            cx.warning(
                LATE_ARRIVAL,
                self.time_at(stop),
                format!("{place:?} is not reached until {}", self.show(arrivals[stop], stop)),
            )
            .label(format!("the journey takes {} s", shown(travel[stop])))
            .also(
                self.time_at(stop - 1),
                format!("and the stop before is only {} s earlier", shown(planned[stop] - planned[stop - 1])),
            )
            .help("shorten the journey, or leave more time between the two");
        }
        arrivals
    }

    /// A time, written in the way that a stop's own is.
    fn show(&self, time: u64, stop: usize) -> String {
        if let TimeOfDay::Seconds(_) = self.def.stops[stop].arrive_at {
            return format!("{} s", shown(time));
        }
        let clock = (u128::from(time) * u128::from(DAY)).div_ceil(self.cycle.into());
        let next_day = if clock >= DAY.into() { " on a later day" } else { "" };
        format!("{:02}:{:02}:{:02}{next_day}", clock / 3600 % 24, clock / 60 % 60, clock % 60)
    }

    /// A need that no stop refills is left to the game.
    fn check_refills(&self, cx: &mut Context) {
        let mut totals = IndexMap::<_, (f64, Place)>::new();
        for (index, stop) in self.def.stops.iter().enumerate() {
            for (need, by) in stop.refill.iter() {
                totals.entry(need).or_insert((0.0, self.at.index(index).field("refill").field(need.id()))).0 += by.0;
            }
        }
        for (id, (total, at)) in totals {
            let Some(need) = cx.lowered::<Needs>(id) else { continue };
            let loss = need.decay * self.def.cycle.0;
            if total * loss > 0.0 && total.abs() < loss.abs() * (1.0 - 1e-9) {
                let (total, loss) = (total.abs(), (loss.abs() * 1e3).round() / 1e3);
                cx.warning(
                    NEED_RUNS_OUT,
                    at,
                    format!("a day makes up {total} of need {id:?}, which changes by {loss} in that time"),
                )
                .help("refill more, or lower the need's `decay`");
            }
        }
    }
}

/// Seconds, rounded up to a hundredth so that no excess shows as 0.
fn shown(micros: u64) -> f64 {
    micros.div_ceil(10_000) as f64 / 100.0
}

/// The seconds since midnight of "7:30" or "07:30:15".
fn read_clock(text: &str) -> Option<u64> {
    let number = |part: &str, below: u64| {
        let is_digits = (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
        part.parse::<u64>().ok().filter(|number| is_digits && *number < below)
    };
    let (hours, minutes, seconds) = match text.trim().split(':').collect::<Vec<_>>()[..] {
        [hours, minutes] => (hours, minutes, "0"),
        [hours, minutes, seconds] => (hours, minutes, seconds),
        _ => return None,
    };
    Some(number(hours, 24)? * 3600 + number(minutes, 60)? * 60 + number(seconds, 60)?)
}
