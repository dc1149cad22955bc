//! Running the bevy_hanabi program in `tests/peers/hanabi`.

use std::path::{Path, PathBuf};
use std::process::Command;

use fwc_tests::repository;

use crate::{FRAMES, Frames};

/// The peer's program, which is built if it is missing. `FWC_PEER_TARGET` names another folder for that.
pub fn program() -> PathBuf {
    let target =
        std::env::var_os("FWC_PEER_TARGET").map_or_else(|| repository("tests/peers/hanabi/target"), PathBuf::from);
    let program = target.join("release/hanabi-peer").with_extension(std::env::consts::EXE_EXTENSION);
    if !program.exists() {
        eprintln!("building the bevy_hanabi peer in {}; this takes about 20 minutes", target.display());
        let mut build = Command::new(env!("CARGO"));
        build.args(["build", "--release", "--locked", "--target-dir"]).arg(&target);
        assert!(
            build.arg("--manifest-path").arg(repository("tests/peers/hanabi/Cargo.toml")).status().unwrap().success()
        );
    }
    program
}

pub fn run(program: &Path, scene: &str) -> Frames {
    // Naming the backend is its fastest setting: Bevy then turns off wgpu's validation of indirect calls.
    let mut peer = Command::new(program);
    peer.env("WGPU_BACKEND", "vulkan").args([scene, &FRAMES.to_string()]).args(std::env::var_os("FWC_PICTURES"));
    let output = peer.output().unwrap();
    assert!(output.status.success(), "the peer failed: {}", String::from_utf8_lossy(&output.stderr));
    let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    Frames { median_ns: line["median_ms"].as_f64().unwrap() * 1e6, lit_pixels: line["lit_pixels"].as_f64().unwrap() }
}
