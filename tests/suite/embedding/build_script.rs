use std::path::Path;
use std::process::Command;
use std::{env, fs};

use fwc_compiler::Compiler;
use fwc_runtime::Bundle;

const TEST: &str = "embedding::build_script::cargo_is_told_what_to_watch_and_what_is_wrong";
const IS_SCRIPT: &str = "FWC_TEST_IS_BUILD_SCRIPT";

/// Runs the test below as Cargo runs a build script, and gives its instructions.
fn run_script(package: &Path) -> Vec<String> {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([TEST, "--exact", "--nocapture", "--quiet"]).current_dir(package);
    let output = command.env(IS_SCRIPT, "1").env("OUT_DIR", package.join("out")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let printed = String::from_utf8(output.stdout).unwrap();
    printed.lines().filter(|line| line.starts_with("cargo:")).map(Into::into).collect()
}

#[test]
fn cargo_is_told_what_to_watch_and_what_is_wrong() {
    if env::var_os(IS_SCRIPT).is_some() {
        return Compiler::new(["base", "my mod"]).build_script("game");
    }
    let package = tempfile::tempdir().unwrap();
    let path = |name| package.path().join(name);
    ["base", "my mod", "out"].into_iter().for_each(|folder| fs::create_dir(path(folder)).unwrap());
    fs::write(path("base/items.ron"), r#"(items: { "gem": () })"#).unwrap();
    let watches = ["cargo::rerun-if-changed=base", "cargo::rerun-if-changed=my mod"];

    fs::write(path("my mod/loot.ron"), "(loot_tables: { \"chest\": (drop: Item(\"gen\")) }) // \rcargo::rustc-cfg=x")
        .unwrap();
    let told = run_script(package.path());
    let (watched, errors) = told.split_at(2);
    assert_eq!(watched, watches, "the fix must run it again");
    assert!(errors.iter().all(|line| line.starts_with("cargo::error=")), "{errors:#?}");
    assert!(!path("out/game.rs").exists());

    fs::write(path("my mod/loot.ron"), r#"(loot_tables: { "chest": (drop: Item("gen")) })"#).unwrap();
    insta::assert_snapshot!(run_script(package.path()).join("\n"));

    fs::write(path("my mod/loot.ron"), r#"(loot_tables: { "chest": (drop: Item("gem")) })"#).unwrap();
    assert_eq!(run_script(package.path()), watches);
    let rust = fs::read_to_string(path("out/game.rs")).unwrap();
    assert!(rust.contains("pub const CHEST") && rust.contains("include_bytes!(\"game.fwb\")"), "{rust}");
    let bundle = Bundle::open(fs::read(path("out/game.fwb")).unwrap()).unwrap();
    assert_eq!(fwc_compiler::contents(&bundle).len(), 2);
}
