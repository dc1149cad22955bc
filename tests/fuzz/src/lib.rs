//! Joins the targets of `tests/src/fuzzing` to libFuzzer. They are included by path, since `fwc-tests` needs wgpu.

#[path = "../../src/fuzzing/mod.rs"]
pub mod fuzzing;
#[path = "../../src/playthrough/mod.rs"]
pub mod playthrough;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fuzzing::Target;
use fwc_compiler::{Build, Compiler};
use fwc_runtime::Rng;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn sample_game() -> &'static Build {
    static BUILD: LazyLock<Build> =
        LazyLock::new(|| Compiler::new([repository("content")]).cache(repository("tests/fuzz/target/cache")).build());
    &BUILD
}

/// Puts a target's seeds where `cargo fuzz run` looks for them.
pub fn write_seeds(name: &str, target: &impl Target) {
    let corpus = repository("tests/fuzz/corpus").join(name);
    std::fs::create_dir_all(&corpus).unwrap();
    for (nth, seed) in target.seeds().iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{nth}")), seed).unwrap();
    }
}

/// Makes the target's own change three times in four, and otherwise libFuzzer's.
pub fn mutate(target: &impl Target, data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::from_seed(seed.into());
    if rng.below(4) == 0 {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    let mut input = data[..size].to_vec();
    target.mutate(&mut input, &mut rng);
    input.truncate(max_size);
    data[..input.len()].copy_from_slice(&input);
    input.len()
}

/// Makes this binary fuzz one target.
#[macro_export]
macro_rules! fuzz {
    ($target:ident::$new:ident) => {
        static TARGET: std::sync::LazyLock<std::sync::Mutex<$crate::fuzzing::$target>> =
            std::sync::LazyLock::new(|| $crate::fuzzing::$target::$new().into());

        libfuzzer_sys::fuzz_target!(
            init: $crate::write_seeds(env!("CARGO_BIN_NAME"), &*TARGET.lock().unwrap()),
            |input: &[u8]| { $crate::fuzzing::Target::run(&mut *TARGET.lock().unwrap(), input); }
        );
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(&*TARGET.lock().unwrap(), data, size, max_size, seed)
        });
    };
}
