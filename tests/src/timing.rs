//! Timing a benchmark case against its baseline.

use std::hint::black_box;
use std::time::Instant;

/// The speedup that each case is to reach.
const TARGETS: &[(&str, f64)] = &[
    ("open_vs_ron", 200.0),
    ("open_vs_json", 35.0),
    ("open_vs_postcard", 5.0),
    ("open_trusted_vs_ron", 5000.0),
    ("build_vs_parse", 0.7),
    ("build_scaling", 0.8),
    ("rebuild_vs_cold", 30.0),
    ("add_vs_cold", 10.0),
    ("completion_vs_cold", 20.0),
    ("keystroke_vs_cold", 10.0),
    ("effect_variants", 10.0),
    ("damage_hit", 0.8),
    ("weapon_tick", 0.8),
    ("weighted_draw", 1.0),
    ("gear_roll", 0.8),
    ("mission_idle", 0.8),
    ("squad_tick", 0.7),
    ("far_residents", 0.5),
    ("fountain", 0.9),
    ("fountain_avx2", 0.9),
    ("turbulence", 0.9),
    ("turbulence_avx2", 0.9),
    ("fountain_vs_quarks", 50.0),
    ("turbulence_vs_quarks", 50.0),
    ("fountain_vs_hanabi", 1.5),
    ("swarm_vs_hanabi", 2.0),
    ("instances_vs_hanabi", 10.0),
    ("swarm_vs_single", 0.8),
];

/// Whether the command line asks for this case: it names none, or part of this one's name.
pub fn is_wanted(case: &str) -> bool {
    let filters: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    filters.is_empty() || filters.iter().any(|filter| case.contains(filter))
}

/// Nanoseconds that `work` takes. Dropping its result is not counted.
pub fn time<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_nanos() as f64, result)
}

/// Runs the two turn by turn, each doing `operations` a round, and prints the best round of each:
/// noise on a shared machine only ever adds time. Returns their last results, for the caller to
/// check that they did the same work.
pub fn compare<A, B>(
    case: &str,
    rounds: usize,
    operations: usize,
    mut ours: impl FnMut() -> A,
    mut baseline: impl FnMut() -> B,
) -> (A, B) {
    let mut best = (f64::INFINITY, f64::INFINITY);
    let mut results = None;
    for _ in 0..rounds {
        drop(results);
        let ((ours_ns, ours), (baseline_ns, baseline)) = (time(&mut ours), time(&mut baseline));
        best = (best.0.min(ours_ns), best.1.min(baseline_ns));
        results = Some((ours, baseline));
    }
    print_case(case, best.0 / operations as f64, best.1 / operations as f64);
    results.expect("at least one round")
}

/// Prints a case's line, and on standard error its speedup beside its target.
pub fn print_case(case: &str, ours_ns: f64, baseline_ns: f64) {
    let speedup = baseline_ns / ours_ns;
    println!(
        r#"{{"case": "{case}", "ours_ns": {ours_ns:.2}, "baseline_ns": {baseline_ns:.2}, "speedup": {speedup:.3}}}"#
    );
    if let Some((_, target)) = TARGETS.iter().find(|(name, _)| *name == case) {
        eprintln!(
            "{case}: {speedup:.2} {} the target of {target}",
            if speedup >= *target { "meets" } else { "MISSES" }
        );
    }
}
