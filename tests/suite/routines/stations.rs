//! Stations at work, in saves, and in the mission proof.

use fwc_runtime::routines::{Station, StationState, StationStatus};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{allocations, bundle, codes, compile, get, rendered};

const FORGE: &str = r#"(
    items: { "ore": (), "coal": (), "bar": (), "slag": () },
    stations: { "forge": (
        base_rate: 0.05, rate_per_stat: 0.01, slots: 2, efficiency: 0.8, capacity: 20,
        takes: { "ore": 3, "coal": 1 }, gives: { "bar": 2, "slag": 1 },
    ) },
)"#;

fn holdings(bundle: &Bundle, station: &StationState) -> Vec<(String, u32)> {
    station.inputs().chain(station.outputs()).map(|(item, count)| (bundle.id(item).unwrap().into(), count)).collect()
}

#[test]
fn the_rate_comes_from_the_first_workers_and_nothing_strange_counts() {
    let forge: Station = get(&bundle(FORGE), "forge");
    for (workers, efficiency, expected) in [
        (&[][..], 1.0, 0.04),
        (&[5.0, 10.0, 99.0], 1.0, 0.16),
        (&[-5.0, 10.0], 0.5, 0.06),
        (&[f64::NAN, f64::INFINITY, 7.0], 9.0, 0.05),
        (&[5.0], f64::NAN, 0.0),
        (&[5.0], -1.0, 0.0),
        (&[f64::MAX, f64::MAX], 1.0, 0.0),
    ] {
        assert!((forge.rate(workers.iter().copied(), efficiency) - expected).abs() < 1e-15, "{workers:?}");
    }
}

/// The game acts once a minute. The oracle works in hundredths of a second, and counts thousandths of a cycle a second.
#[test]
fn any_steps_make_what_a_slow_simulation_makes() {
    let bundle = bundle(FORGE);
    let [coal, ore, bar, slag] = ["coal", "ore", "bar", "slag"].map(|item| bundle.find(item).unwrap());
    let mut statuses = Vec::new();
    for seed in 0..6 {
        let mut rng = Rng::from_seed(seed);
        let steps: [&[f64]; 4] = [&[60.0], &[1.0; 60], &[0.016; 3750], &[0.000_001, 17.333_333, 0.0, 42.666_666]];
        let mut stations = steps.map(|_| StationState::new(&get(&bundle, "forge")));
        let (mut held, mut work) = ([0u32; 4], 0);
        for _ in 0..25 {
            let (stat, moved) = (5 * rng.below(3) as u32, [9, 24, 12, 9].map(|most| rng.below(most) as u32));
            let taken =
                [moved[0].min(20 - held[0]), moved[1].min(20 - held[1]), moved[2].min(held[2]), moved[3].min(held[3])];
            held = [held[0] + taken[0], held[1] + taken[1], held[2] - taken[2], held[3] - taken[3]];
            let mut cycles = 0;
            for _ in 0..6000 {
                if held[0] >= 1 && held[1] >= 3 && held[2] <= 18 && held[3] <= 19 {
                    work += 40 + 8 * stat;
                } else if cycles > 0 {
                    work = 0;
                }
                if work >= 100_000 {
                    work -= 100_000;
                    cycles += 1;
                    held = [held[0] - 1, held[1] - 3, held[2] + 2, held[3] + 1];
                }
            }
            if cycles > 0 && !(held[0] >= 1 && held[1] >= 3 && held[2] <= 18 && held[3] <= 19) {
                work = 0;
            }
            for (station, steps) in stations.iter_mut().zip(steps) {
                let allocated = allocations::during(|| {
                    station.set_workers([stat.into()]);
                    let supplied = [station.supply(coal, moved[0]), station.supply(ore, moved[1])];
                    let collected = [station.take_output(bar, moved[2]), station.take_output(slag, moved[3])];
                    assert_eq!([supplied, collected].as_flattened(), taken);
                    assert_eq!(steps.iter().map(|dt| station.tick(*dt)).sum::<u64>(), cycles);
                });
                assert_eq!(allocated.calls, 0);
                assert!(station.inputs().chain(station.outputs()).map(|(_, count)| count).eq(held));
                assert!((station.progress() - f64::from(work) / 1e5).abs() < 1e-7);
            }
            assert!(stations.iter().all(|station| station.snapshot() == stations[0].snapshot()));
            stations[1] = StationState::restore(&bundle, &stations[1].snapshot()).unwrap();
            statuses.push(stations[0].status());
        }
    }
    assert!(
        [StationStatus::Working, StationStatus::Starved, StationStatus::Full].iter().all(|it| statuses.contains(it))
    );
}

#[test]
fn a_cycle_ends_on_time_and_an_absurd_step_does_no_harm() {
    let bundle = bundle(r#"(items: { "eel": () }, stations: { "trap": (rate_per_stat: 1, gives: { "eel": 7 }) })"#);
    let mut trap = StationState::new(&get(&bundle, "trap"));
    assert_eq!((trap.tick(9.0), trap.status()), (0, StationStatus::Stopped));
    trap.set_workers([1.0 / 3.0]);
    assert_eq!([trap.tick(2.999_999), trap.tick(0.000_001), trap.tick(f64::NAN), trap.tick(-1.0)], [0, 1, 0, 0]);
    trap.set_workers([1e300]);
    assert_eq!((trap.tick(1e300), trap.status()), (u64::from(u32::MAX / 7) - 1, StationStatus::Full));
}

#[test]
fn a_patch_loses_no_item_that_still_exists() {
    let old = bundle(FORGE);
    let mut forge = StationState::new(&get(&old, "forge"));
    forge.set_workers([1.0, 2.0]);
    for item in ["ore", "coal"] {
        forge.supply(old.find(item).unwrap(), 15);
    }
    assert_eq!(forge.tick(40.0), 2);
    let patched = |ron: &str| {
        let (new, mut forge) = (bundle(ron), forge.clone());
        forge.retune(&new).unwrap();
        forge.retune(&new).unwrap();
        let held = holdings(&new, &forge).into_iter().map(|(item, count)| format!("{count} {item}"));
        held.collect::<Vec<_>>().join(", ")
    };
    let new = r#"(
        items: { "rock": (was: ["ore"]), "coal": (), "bar": () },
        stations: { "forge": (base_rate: 1, capacity: 5, takes: { "rock": 1 }, gives: { "bar": 1 }) },
    )"#;
    assert_eq!(patched(new), "9 rock, 4 bar, 13 coal");
    assert_eq!(patched(r#"(items: { "ore": (), "bar": () })"#), "9 ore, 4 bar");
    forge.retune(&bundle(new)).unwrap();
    assert_eq!(
        Vec::from_iter(forge.adjustments().iter().map(ToString::to_string)),
        [
            r#"item "coal": moved (13)"#,
            r#"item "coal": over capacity (8)"#,
            r#"item "rock": over capacity (4)"#,
            r#"item "slag": removed (2)"#,
            r#"worker "forge": reduced (1)"#,
        ]
    );
}

const SMITHY: &str = r#"(
    items: { "ore": (mass: 9), "bar": () },
    inventories: { "hero": (capacity: 10) },
    unlocks: { "smithing": () },
    loot_tables: { "vein": (drop: Item("ore")) },
    stations: { "forge": (base_rate: 1, takes: { "ore": 3 }, gives: { "bar": 2 }, unlock: "smithing") },
    missions: {
        "apprentice": (rewards: (unlocks: ["smithing"])),
        "armoury": (essential: true, objectives: { "bars": (goal: HandIn("bar"), count: 4) }),
    },
)"#;

#[test]
fn the_mission_proof_knows_what_stations_make() {
    assert_eq!(rendered(&compile(SMITHY)), "");
    let scarce = |count: u32| {
        let ron = SMITHY.replace(r#"loot_tables: { "vein": (drop: Item("ore")) },"#, "").replace("(mass: 9)", "()");
        compile(&ron.replace(r#"["smithing"])"#, &format!(r#"["smithing"], items: {{ "ore": {count} }})"#)))
    };
    assert_eq!(rendered(&scarce(6)), "");
    assert!(scarce(5).bundle().is_none());
    assert!(
        compile(&SMITHY.replace(r#""apprentice": ("#, r#""apprentice": (requires: Done("armoury"), "#))
            .bundle()
            .is_none()
    );
    assert_eq!(codes(&compile(&SMITHY.replace("mass: 9", "mass: 11"))), ["too-heavy"]);
}
