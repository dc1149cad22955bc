//! Tests of routines, residents and stations.

mod days;
mod manual;
mod mistakes;
mod nearness;
mod saves;
mod stations;

use fwc_runtime::{Bundle, Rng};
use fwc_tests::bundle_from_json;
use serde_json::{Value, json};

/// A routine in whole seconds.
#[derive(Debug, Clone)]
struct Plan {
    cycle: i64,
    stops: Vec<PlannedStop>,
}

#[derive(Debug, Clone)]
struct PlannedStop {
    place: usize,
    arrive_at: i64,
    travel: i64,
    refills: [f64; 2],
}

const PLACES: [[f64; 3]; 5] =
    [[0.0, 0.0, 0.0], [90.0, 5.0, 10.0], [-40.0, 0.0, 130.0], [25.0, 0.0, -8.0], [300.0, 0.0, -200.0]];
/// Each need's id, decay and bounds.
const NEEDS: [(&str, f64, f64, f64); 2] = [("food", 0.37, 0.0, 100.0), ("dirt", -0.21, -5.0, 20.0)];

impl Plan {
    fn random(rng: &mut Rng, longest_journey: u64) -> Self {
        let cycle = 40 + rng.below(160) as i64;
        let mut times: Vec<_> = (0..=rng.below(5)).map(|_| rng.below(cycle as u64) as i64).collect();
        times.sort();
        times.dedup();
        let stop = |arrive_at| PlannedStop {
            place: rng.below(5) as usize,
            arrive_at,
            travel: rng.below(longest_journey) as i64 * rng.below(4).min(1) as i64,
            refills: [rng.below(45) as f64 - 5.0, 3.0 - rng.below(22) as f64],
        };
        Self { cycle, stops: times.into_iter().map(stop).collect() }
    }

    fn json(&self) -> Value {
        let stops = self.stops.iter().map(|stop| {
            let refill = json!({ "food": stop.refills[0], "dirt": stop.refills[1] });
            json!({ "place": format!("p{}", stop.place), "arrive_at": stop.arrive_at, "travel": stop.travel, "refill": refill })
        });
        json!({ "cycle": self.cycle, "stops": stops.collect::<Vec<_>>() })
    }
}

/// Someone who keeps a plan by the clock, one second at a time. They leave when they must to be on time, or at once if
/// they are late.
#[derive(Debug, Clone)]
struct Walker {
    plan: Plan,
    time: i64,
    /// The stop that was last reached, counted through all the days.
    reached: usize,
    /// Seconds on the road, if they have left.
    walked: Option<i64>,
    levels: [f64; 2],
    /// Each time, whether it is an arrival, and the stop that it leads to.
    log: Vec<(i64, bool, usize)>,
}

impl Walker {
    /// At the first stop, on time on the first day.
    fn new(plan: &Plan) -> Self {
        let mut walker = Self {
            plan: plan.clone(),
            time: plan.stops[0].arrive_at,
            reached: 0,
            walked: None,
            levels: [0.0; 2],
            log: Vec::new(),
        };
        walker.act();
        walker
    }

    /// The next stop, when it is planned, and how long the journey is.
    fn next(&self) -> (usize, i64, i64) {
        let count = self.plan.stops.len();
        let (day, stop) = ((self.reached + 1) / count, (self.reached + 1) % count);
        let PlannedStop { arrive_at, travel, .. } = self.plan.stops[stop];
        (stop, day as i64 * self.plan.cycle + arrive_at, if count == 1 { 0 } else { travel })
    }

    fn act(&mut self) {
        loop {
            let (stop, planned, travel) = self.next();
            if self.walked.is_none() && self.time + travel >= planned {
                self.walked = Some(0);
                self.log.extend((self.plan.stops.len() > 1).then_some((self.time, false, stop)));
            }
            if self.walked != Some(travel) {
                return;
            }
            self.walked = None;
            self.reached += 1;
            self.log.push((self.time, true, stop));
            self.change(self.plan.stops[stop].refills);
        }
    }

    fn change(&mut self, by: [f64; 2]) {
        self.levels = [0, 1].map(|need| (self.levels[need] + by[need]).clamp(NEEDS[need].2, NEEDS[need].3));
    }

    fn run_to(&mut self, time: i64) {
        while self.time < time {
            self.time += 1;
            self.walked = self.walked.map(|walked| walked + 1);
            self.change(NEEDS.map(|need| -need.1));
            self.act();
        }
    }

    fn position(&self) -> [f64; 3] {
        let (next, _, travel) = self.next();
        let [from, to] = [self.reached % self.plan.stops.len(), next].map(|stop| PLACES[self.plan.stops[stop].place]);
        let share = self.walked.map_or(0.0, |walked| walked as f64 / travel as f64);
        [0, 1, 2].map(|axis| from[axis] * (1.0 - share) + to[axis] * share)
    }

    /// Whether they are at the first stop on time on the second day.
    fn keeps(plan: &Plan) -> bool {
        let mut walker = Self::new(plan);
        walker.run_to(plan.cycle + plan.stops[0].arrive_at);
        walker.reached >= plan.stops.len()
    }
}

fn plans_that_can_be_kept(rng: &mut Rng, count: usize) -> Vec<Plan> {
    std::iter::repeat_with(|| Plan::random(rng, 40)).filter(Walker::keeps).take(count).collect()
}

/// The routines are named by their positions, and the population is "town".
fn content(plans: &[Plan], population: Value) -> Value {
    let mut content = json!({ "populations": { "town": population } });
    for (id, decay, min, max) in NEEDS {
        content["needs"][id] = json!({ "decay": decay, "min": min, "max": max });
    }
    for (index, position) in PLACES.iter().enumerate() {
        content["places"][format!("p{index}")] = json!({ "position": position });
    }
    for (index, plan) in plans.iter().enumerate() {
        content["routines"][index.to_string()] = plan.json();
        content["routines"][index.to_string()]["cost"] = (index % 4).into();
    }
    content
}

fn town(plans: &[Plan], population: Value) -> Bundle {
    bundle_from_json(&content(plans, population))
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-7), "{found:?} is not {expected:?}");
}
