//! The commands of a designer's day.

mod cache;
mod depfile;
mod diff;
mod diff_consequences;
mod diff_gear;
mod init;
mod manual;
#[cfg(target_os = "linux")]
mod play;
mod report;
mod terminal;
mod watch;

use std::process::Command;

/// A file that defines one XP curve.
fn curve(id: &str, step: u32) -> String {
    format!("(xp_curves: {{ {id:?}: (max_level: 3, growth: Flat(step: {step})) }})")
}

/// An outside program that a test needs.
#[track_caller]
fn program(name: &str) -> Command {
    let is_installed = Command::new(name).arg("--version").output().is_ok();
    assert!(is_installed, "this test needs `{name}` on the PATH; tests/run installs it");
    Command::new(name)
}
