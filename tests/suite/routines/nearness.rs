//! Who is near, against measuring everyone's distance in every tick.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::routines::{ResidentEvent, ResidentId, Residents};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::yard::distance;
use fwc_tests::{allocations, bundle, get};
use serde_json::json;

use super::{assert_near, plans_that_can_be_kept, town};

pub fn crowd(bundle: &Bundle, size: usize, rng: &mut Rng) -> Residents {
    let mut residents = Residents::new(&get(bundle, "town"), size, 0.0);
    for routine in Vec::from_iter(bundle.handles()).into_iter().cycle().take(size) {
        let resident = residents.add(routine, 500.0 * rng.unit()).unwrap();
        let home = [400.0 * rng.unit() - 100.0, 0.0, 400.0 * rng.unit() - 200.0];
        residents.set_place(resident, bundle.find("p0").unwrap(), home).unwrap();
    }
    residents
}

/// One of the things that a game might do between ticks.
pub fn meddle(residents: &mut Residents, bundle: &Bundle, pinned: &mut BTreeSet<ResidentId>, rng: &mut Rng) {
    let one = residents.all().nth(rng.below(40) as usize).unwrap();
    let routine = bundle.find(&rng.below(8).to_string()).unwrap();
    let [x, y, z] = residents.position(one).unwrap();
    match rng.below(12) {
        0 => {
            let is_pinned = pinned.len() < 4 && pinned.insert(one);
            let one = if is_pinned { one } else { pinned.pop_first().unwrap() };
            residents.set_pinned(one, is_pinned).unwrap();
        }
        1 | 2 => residents.set_position(one, [x + 80.0 * rng.unit() - 40.0, y, z + 9.0]).unwrap(),
        3 => residents.set_routine(one, routine).unwrap(),
        4 => {
            assert!(residents.remove(one) && !residents.remove(one));
            pinned.remove(&one);
            assert_eq!(residents.add(routine, 0.0).unwrap().index(), one.index());
        }
        _ => {}
    }
}

#[test]
fn the_near_are_those_that_the_rule_picks_from_everyone() {
    let mut rng = Rng::from_seed(1);
    let plans = plans_that_can_be_kept(&mut rng, 8);
    for (near_radius, far_radius, max_switches, budget) in
        [(25.0, 25.0, 1000, None), (12.0, 30.0, 3, None), (40.0, 45.0, 32, Some(14)), (60.0, 60.0, 2, Some(3))]
    {
        let rule = json!({ "near_radius": near_radius, "far_radius": far_radius, "max_switches": max_switches, "budget": budget });
        let bundle = town(&plans, rule);
        let mut residents = crowd(&bundle, 120, &mut rng);
        let (mut viewers, mut pinned, mut switches) = (vec![[0.0; 3]], BTreeSet::new(), 0);
        for _ in 0..700 {
            meddle(&mut residents, &bundle, &mut pinned, &mut rng);
            match rng.below(60) {
                0 => viewers.resize(rng.below(4) as usize, [90.0, 0.0, 0.0]),
                1 => {
                    viewers.iter_mut().for_each(|viewer| *viewer = [300.0 * rng.unit() - 50.0, 0.0, 100.0 * rng.unit()])
                }
                2 => viewers.reverse(),
                3..40 => viewers.iter_mut().for_each(|viewer| viewer[2] -= rng.unit()),
                _ => {}
            }
            let mut near: BTreeSet<_> = residents.near().collect();
            let mut events = Vec::new();
            let dt = if rng.below(30) == 0 { 90.0 * rng.unit() } else { 0.5 * rng.unit() };
            residents.tick(dt, &viewers, |event| match event {
                ResidentEvent::TurnedNear { resident, .. } => events.push((resident, true)),
                ResidentEvent::TurnedFar { resident, .. } => events.push((resident, false)),
                _ => {}
            });

            let away = |one| {
                viewers
                    .iter()
                    .map(|viewer| distance(*viewer, residents.position(one).unwrap()))
                    .fold(f64::INFINITY, f64::min)
            };
            let away: BTreeMap<_, _> = residents.all().map(|one| (one, away(one))).collect();
            let cost = |one: &ResidentId| residents.routine(*one).unwrap().cost();
            let mut expected = Vec::new();
            while expected.len() < max_switches {
                let spent: u32 = near.iter().map(cost).sum();
                let loose = || near.difference(&pinned).copied();
                let costliest = loose()
                    .filter(|one| cost(one) > 0)
                    .max_by(|a, b| (cost(a), away[a]).partial_cmp(&(cost(b), away[b])).unwrap());
                let fits = |one: &ResidentId| cost(one) == 0 || budget.is_none_or(|budget| spent + cost(one) <= budget);
                let waiting =
                    residents.all().filter(|one| !near.contains(one) && away[one] <= near_radius && fits(one));
                let next = (pinned.difference(&near).next().map(|one| (*one, true)))
                    .or_else(|| loose().find(|one| away[one] > far_radius).map(|one| (one, false)))
                    .or_else(|| {
                        costliest.filter(|_| budget.is_some_and(|budget| spent > budget)).map(|one| (one, false))
                    })
                    .or_else(|| waiting.min_by(|a, b| away[a].total_cmp(&away[b])).map(|one| (one, true)));
                let Some((one, is_near)) = next else { break };
                assert!(if is_near { near.insert(one) } else { near.remove(&one) });
                expected.push((one, is_near));
            }
            assert_eq!(events, expected);
            assert!(residents.near().eq(near));
            switches += events.len();
        }
        assert!(switches > 100, "only {switches} switches");
    }
}

const ROAD: &str = r#"(
    needs: { "food": (decay: 0.01) },
    places: { "farm": (position: [0, 0, 0]), "market": (position: [1000, 0, 0]) },
    routines: { "carter": (cycle: 5000, speed: 2, needs: ["food"], stops: [(place: "farm", arrive_at: 0), (place: "market", arrive_at: 600)]) },
    populations: { "town": (near_radius: 20, far_radius: 30, budget: 1) },
)"#;

fn switches(residents: &mut Residents, seconds: u32, viewer: [f64; 3]) -> Vec<(f64, Option<[f64; 3]>)> {
    let mut found = Vec::new();
    for _ in 0..seconds {
        let time = residents.time() + 1.0;
        residents.tick(1.0, &[viewer], |event| match event {
            ResidentEvent::TurnedNear { position, .. } => found.push((time, Some(position))),
            ResidentEvent::TurnedFar { .. } => found.push((time, None)),
            _ => {}
        });
    }
    found
}

#[test]
fn a_far_walker_comes_near_on_the_road_and_one_over_budget_does_not_flicker() {
    let bundle = bundle(ROAD);
    let mut residents = Residents::new(&get(&bundle, "town"), 2, 0.0);
    let [first, _] = [0.0, 0.0].map(|delay| residents.add(bundle.find("carter").unwrap(), delay).unwrap());
    assert_eq!(switches(&mut residents, 400, [501.0, 0.0, 0.0]), [(341.0, Some([482.0, 0.0, 0.0])), (366.0, None)]);
    assert_near([residents.need(first, bundle.find("food").unwrap()).unwrap()], [96.0]);
}

#[test]
fn a_resident_who_was_led_away_walks_back_from_where_it_was_left() {
    let bundle = bundle(ROAD);
    let mut residents = Residents::new(&get(&bundle, "town"), 1, 700.0);
    let carter = residents.add(bundle.find("carter").unwrap(), 0.0).unwrap();
    let market = [1000.0, 0.0, 0.0];
    assert_eq!(switches(&mut residents, 1, market), [(701.0, Some(market))]);
    residents.set_position(carter, [1000.0, 0.0, 101.0]).unwrap();
    assert_eq!(switches(&mut residents, 1, market), [(702.0, None)]);
    assert_eq!((residents.position(carter), residents.destination(carter)), (Some([1000.0, 0.0, 101.0]), Some(market)));
    let back = switches(&mut residents, 100, market);
    assert_eq!((back.len(), back[0].0, residents.position(carter)), (1, 743.0, Some(market)));
    assert_near(back[0].1.unwrap(), [1000.0, 0.0, 19.0]);
}

#[test]
fn a_busy_town_and_its_rollback_allocate_nothing_and_replay_exactly() {
    let mut rng = Rng::from_seed(2);
    let bundle = town(&plans_that_can_be_kept(&mut rng, 8), json!({ "near_radius": 15, "budget": 20 }));
    let start = crowd(&bundle, 100, &mut rng);
    let (mut residents, mut ends) = (start.clone(), Vec::new());
    for _ in 0..2 {
        let (mut rng, mut events) = (Rng::from_seed(3), 0);
        let allocated = allocations::during(|| {
            residents.clone_from(&start);
            for _ in 0..1500 {
                residents.tick(3.0 * rng.unit(), &[[100.0 * rng.unit(), 0.0, 0.0], [f64::NAN; 3]], |_| events += 1);
                let one = residents.all().nth(rng.below(100) as usize).unwrap();
                residents.set_position(one, [900.0 * rng.unit(), 0.0, 900.0 * rng.unit()]).unwrap();
                if rng.below(9) == 0 {
                    residents.remove(one);
                    residents.add(bundle.handle_at(1).unwrap(), 0.0).unwrap();
                }
            }
        });
        assert_eq!(allocated.calls, 0);
        ends.push((residents.snapshot(), events));
    }
    assert!(ends[0] == ends[1] && ends[0].1 > 1000);
}
