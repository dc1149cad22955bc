//! What the tests and benchmarks share.

pub mod allocations;
pub mod frozen;
pub mod fuzzing;
pub mod generated_game;
pub mod gpu;
pub mod number_edits;
pub mod playthrough;
pub mod timing;
pub mod yard;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fwc_compiler::{Build, Compiler, Memory};
use fwc_runtime::{Bundle, Kind};

/// Compiles files held in memory. A path's first part is its content folder, and folders count in
/// the order that they first appear.
pub fn compile_files<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Build {
    let (memory, mut folders) = (Memory::default(), Vec::new());
    for (path, bytes) in files {
        memory.insert(path, bytes.as_ref());
        folders.extend(path.split('/').next().filter(|folder| !folders.contains(folder)));
    }
    Compiler::new(folders).sources(memory).build()
}

/// Compiles one RON file, `content/game.ron`. Its common indentation is removed, to keep snapshots narrow.
pub fn compile(ron: &str) -> Build {
    let indents =
        ron.lines().skip(1).filter(|line| !line.trim().is_empty()).map(|line| line.len() - line.trim_start().len());
    let indent = format!("\n{}", " ".repeat(indents.min().unwrap_or(0)));
    compile_files(&[("content/game.ron", ron.replace(&indent, "\n"))])
}

/// Every diagnostic of a build, as people read them.
pub fn rendered(build: &Build) -> String {
    build.diagnostics().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n")
}

/// The bundle of a build that must have no errors.
#[track_caller]
pub fn built(build: &Build) -> Bundle {
    let Some(bundle) = build.bundle() else { panic!("the content does not build:\n{}", rendered(build)) };
    bundle.clone()
}

/// The bundle of one RON file, which must have no errors.
#[track_caller]
pub fn bundle(ron: &str) -> Bundle {
    built(&compile(ron))
}

/// The bundle of one JSON file, which must have no errors.
#[track_caller]
pub fn bundle_from_json(content: &serde_json::Value) -> Bundle {
    built(&compile_files(&[("content/game.json", content.to_string())]))
}

/// The diagnostics of one RON file, for a snapshot. There must be some.
#[track_caller]
pub fn diagnostics(ron: &str) -> String {
    let build = compile(ron);
    assert!(!build.diagnostics().is_empty(), "the content gives no diagnostics");
    rendered(&build)
}

/// The codes of a build's diagnostics, in order.
pub fn codes(build: &Build) -> Vec<&'static str> {
    build.diagnostics().iter().map(|diagnostic| diagnostic.code).collect()
}

/// A definition that must exist.
#[track_caller]
pub fn get<K: Kind>(bundle: &Bundle, id: &str) -> K {
    bundle.lookup(id).unwrap()
}

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The sample game, compiled once for the whole test binary.
pub fn sample_game() -> &'static Build {
    static BUILD: LazyLock<Build> = LazyLock::new(|| Compiler::new([repository("content")]).build());
    &BUILD
}

/// A folder of outside test files under `FWC_SAMPLES`. Mark a test that calls this `#[ignore = "needs FWC_SAMPLES"]`;
/// `tests/run` includes it when the variable is set.
#[track_caller]
pub fn samples(folder: &str) -> PathBuf {
    let root = std::env::var_os("FWC_SAMPLES").expect("FWC_SAMPLES must name the folder of outside test files");
    let path = Path::new(&root).join(folder);
    assert!(path.is_dir(), "FWC_SAMPLES is set, but {} is not a folder", path.display());
    path
}

/// Checks that a generated file in the repository is current. `FWC_UPDATE=1` rewrites it instead.
#[track_caller]
pub fn assert_current(path: &str, expected: &str) {
    if std::env::var_os("FWC_UPDATE").is_some() {
        std::fs::write(repository(path), expected).unwrap();
    }
    let found = std::fs::read_to_string(repository(path)).unwrap_or_default();
    assert!(found == expected, "{path} is out of date; run the tests with FWC_UPDATE=1");
}

/// A property test's settings: a fixed seed, and no files of past failures.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0xf3c);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
