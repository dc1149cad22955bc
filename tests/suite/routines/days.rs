//! Routines and needs, against someone who lives through them second by second.

use fwc_runtime::Rng;
use fwc_runtime::routines::{ResidentEvent, Residents, Routine, RoutinePhase};
use fwc_tests::{bundle, codes, compile_files, get};
use serde_json::json;

use super::{NEEDS, Plan, Walker, assert_near, content, plans_that_can_be_kept, town};

#[test]
fn the_build_refuses_exactly_the_days_that_a_walker_cannot_keep() {
    let (mut rng, mut verdicts) = (Rng::from_seed(1), [0; 3]);
    for _ in 0..300 {
        let plan = Plan::random(&mut rng, 70);
        let text = content(std::slice::from_ref(&plan), json!({ "near_radius": 1 })).to_string();
        let codes = codes(&compile_files(&[("content/game.json", text)]));
        let mut walker = Walker::new(&plan);
        walker.run_to(3 * plan.cycle);
        let is_late = walker
            .log
            .iter()
            .any(|&(time, arrives, stop)| arrives && (time - plan.stops[stop].arrive_at) % plan.cycle != 0);
        let verdict = if Walker::keeps(&plan) { usize::from(is_late) } else { 2 };
        let found = ["late-arrival", "day-cannot-be-kept"].map(|code| codes.contains(&code));
        assert_eq!(found, [verdict == 1, verdict == 2], "{plan:?}");
        verdicts[verdict] += 1;
    }
    assert!(verdicts.iter().all(|count| *count > 30), "{verdicts:?}");
}

#[test]
fn residents_are_where_a_walker_is_with_the_same_needs_and_events() {
    let mut rng = Rng::from_seed(2);
    let plans = plans_that_can_be_kept(&mut rng, 60);
    let bundle = town(&plans, json!({ "near_radius": 30 }));
    let needs = NEEDS.map(|need| bundle.find(need.0).unwrap());
    for (index, plan) in plans.iter().enumerate() {
        let (routine, delay) = (get::<Routine>(&bundle, &index.to_string()), rng.below(400) as i64 - 200);
        let mut time = 500 + rng.below(200) as i64;
        let mut residents = Residents::new(&get(&bundle, "town"), 1, time as f64);
        let resident = residents.add(routine.handle(), delay as f64).unwrap();
        let mut walker = Walker::new(plan);
        walker.run_to(time - delay);
        walker.levels = [100.0, -5.0];
        for _ in 0..60 {
            // Most steps are short, and some are many days long. The viewer comes and goes.
            let dt = if rng.below(8) == 0 { rng.below(1500) } else { rng.below(25) } as i64;
            let mut log = Vec::new();
            residents.tick(dt as f64, &[[200.0 * rng.unit() - 50.0, 0.0, 0.0]], |event| match event {
                ResidentEvent::Departed { to, at, .. } => log.push((time - delay + at as i64, false, to)),
                ResidentEvent::Arrived { stop, at, .. } => log.push((time - delay + at as i64, true, stop)),
                _ => {}
            });
            time += dt;
            walker.log.clear();
            walker.run_to(time - delay);
            walker.log.retain(|entry| entry.0 > time - delay - plan.cycle);
            assert_eq!(log, walker.log, "{plan:?}");
            assert_near(residents.position(resident).unwrap(), walker.position());
            assert_near(needs.map(|need| residents.need(resident, need).unwrap()), walker.levels);
            assert_eq!(residents.phase(resident), Some(routine.phase((time - delay - 9 * plan.cycle) as f64)));
            if rng.below(10) == 0 {
                walker.levels[0] = rng.below(100) as f64;
                residents.set_need(resident, needs[0], walker.levels[0]).unwrap();
            }
        }
    }
}

#[test]
fn any_steps_give_the_same_bits_and_the_same_order_of_events() {
    let plans = plans_that_can_be_kept(&mut Rng::from_seed(3), 12);
    let bundle = town(&plans, json!({ "near_radius": 30 }));
    let play = |dt: f64| {
        let mut residents = Residents::new(&get(&bundle, "town"), 0, 0.0);
        for (index, routine) in bundle.handles().chain(bundle.handles()).enumerate() {
            residents.add(routine, 0.37 * (index / 2) as f64).unwrap();
        }
        let mut log = Vec::new();
        for _ in 0..(600.0 / dt).round() as u32 {
            let start = residents.time();
            residents.tick(dt, &[], |event| match event {
                ResidentEvent::Departed { resident, at, .. } | ResidentEvent::Arrived { resident, at, .. } => {
                    log.push((((start + at) * 1e6).round(), resident));
                }
                _ => unreachable!("nobody is watching"),
            });
        }
        (residents.snapshot(), log)
    };
    let fine = play(0.02);
    assert!(fine.1.len() > 300 && fine.1.is_sorted());
    assert_eq!([play(0.75), play(40.0)], [fine.clone(), fine.clone()]);
    assert_eq!(play(600.0).0, fine.0);
}

#[test]
fn clock_times_span_the_cycle_and_journeys_come_from_the_speed() {
    let bundle = bundle(
        r#"(
            places: { "a": (position: [0, 0, 0]), "b": (position: [30, 0, 40]) },
            routines: {
                "short": (cycle: 240, speed: 2, stops: [(place: "a", arrive_at: "6:00", travel: 10), (place: "b", arrive_at: "18:30")]),
                "hermit": (stops: [(place: "a", arrive_at: 5, travel: 99999999)]),
            },
        )"#,
    );
    let routine: Routine = get(&bundle, "short");
    assert_eq!(
        Vec::from_iter(routine.stops().map(|stop| [stop.arrives, stop.departs])),
        [[60.0, 160.0], [185.0, 290.0]]
    );
    assert_eq!(routine.phase(165.0), RoutinePhase::Travelling { from: 0, to: 1, progress: 0.2 });
    for time in [0.0, 5.0, -1e300, 1e300, f64::NAN] {
        assert_eq!(get::<Routine>(&bundle, "hermit").phase(time), RoutinePhase::Holding { stop: 0 });
    }
}
