//! A quiet tick of a large town, against one of a small town.

use std::hint::black_box;

use fwc_runtime::routines::{Residents, RoutinePhase};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{bundle, get, timing};

const TICKS: usize = 3000;
/// The town is a square of this many metres. The player paces to and fro just outside it.
const SIDE: f64 = 4000.0;

/// From 08:10 until after 08:30 nobody sets out or arrives, and one in ten is on the road.
const CONTENT: &str = r#"(
    needs: { "food": (decay: 0.001), "rest": (decay: 0.001) },
    places: { "home": (position: [0, 0, 0]), "work": (position: [0, 0, 0]) },
    routines: {
        "smith": (stops: [
            (place: "work", arrive_at: "08:00", travel: 900, refill: { "food": 90 }),
            (place: "home", arrive_at: "18:00", travel: 900, refill: { "rest": 90 }),
        ]),
        "carter": (stops: [
            (place: "work", arrive_at: "09:00", travel: 3600, refill: { "food": 90 }),
            (place: "home", arrive_at: "18:00", travel: 3600, refill: { "rest": 90 }),
        ]),
    },
    populations: { "town": (near_radius: 60, far_radius: 70) },
)"#;

pub fn run() {
    if timing::is_wanted("far_residents") {
        let bundle = bundle(CONTENT);
        let (mut large, mut small) = (town(&bundle, 100_000), town(&bundle, 1000));
        let events = timing::compare("far_residents", 20, TICKS, || idle(&mut large), || idle(&mut small));
        assert_eq!(events, (0, 0), "something happened");
    }
}

/// Returns how many events there were.
#[inline(never)]
fn idle(town: &mut Residents) -> usize {
    let mut events = 0;
    for _ in 0..TICKS {
        let player = [SIDE / 2.0 + (town.time() % 40.0 - 20.0).abs(), 0.0, -100.0];
        black_box(&mut *town).tick(black_box(1.0 / 60.0), &[player], |_| events += 1);
    }
    events
}

fn town(bundle: &Bundle, size: usize) -> Residents {
    let mut rng = Rng::from_seed(1);
    let mut town = Residents::new(&get(bundle, "town"), size, 8.25 * 3600.0);
    for index in 0..size {
        let routine = bundle.find(if index % 10 == 0 { "carter" } else { "smith" }).unwrap();
        let resident = town.add(routine, 600.0 * rng.unit()).unwrap();
        for place in bundle.handles() {
            town.set_place(resident, place, [SIDE * rng.unit(), 0.0, SIDE * rng.unit()]).unwrap();
        }
    }
    let walkers = town.all().filter(|one| matches!(town.phase(*one), Some(RoutinePhase::Travelling { .. })));
    assert_eq!(walkers.count(), size / 10);
    town
}
