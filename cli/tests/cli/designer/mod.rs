//! The commands of a designer's day.

mod cache;
mod depfile;
mod diff;
mod init;
mod manual;
#[cfg(target_os = "linux")]
mod play;
mod report;
mod terminal;
mod watch;

/// A file that defines one XP curve.
fn curve(id: &str, step: u32) -> String {
    format!("(xp_curves: {{ {id:?}: (max_level: 3, growth: Flat(step: {step})) }})")
}

/// Whether an outside program can be run. If not, it says so past the test harness's capture.
fn is_installed(program: &str) -> bool {
    let found = std::process::Command::new(program).arg("--help").output().is_ok();
    if !found {
        let notice = format!("NOT RUN: a test that needs `{program}` on the PATH\n");
        _ = std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes());
    }
    found
}
