//! A cold build of 500 effects that differ only in numbers, against 500 cold builds of one of them.

use fwc_compiler::{Build, Compiler, Memory};
use fwc_tests::number_edits::{campfires, shader_count};
use fwc_tests::timing::{print_case, time};

const VARIANTS: usize = 500;

/// The best of a few cold builds, in nanoseconds.
fn cold_build(effects: usize, rounds: usize) -> (f64, Build) {
    let memory = Memory::default();
    campfires(effects).into_iter().for_each(|(path, bytes)| memory.insert(path, bytes));
    let timed = |_| {
        let mut compiler = Compiler::new(["content"]).sources(memory.clone());
        time(|| compiler.build())
    };
    (0..rounds).map(timed).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

pub fn run() {
    let ((ours_ns, all), (one_ns, one)) = (cold_build(VARIANTS, 3), cold_build(1, 15));
    let [all, one] = [&all, &one].map(fwc_tests::built);
    assert_eq!(all.handles::<fwc_runtime::effects::Effect>().len(), VARIANTS);
    assert_eq!(shader_count(&all), shader_count(&one));
    print_case("effect_variants", ours_ns, one_ns * VARIANTS as f64);
}
