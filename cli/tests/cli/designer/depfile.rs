//! `fwc build --depfile`.

use std::fs;
use std::time::{Duration, SystemTime};

use super::{curve, program};
use crate::Project;

const AWKWARD: &str = "content/my mod/#1 $5.ron";

fn project() -> Project {
    Project::new(&[("content/a.ron", &curve("a", 1)), (AWKWARD, &curve("b", 1)), ("content/empty/notes.txt", "")])
}

#[test]
fn files_and_folders_are_listed_with_escapes() {
    let project = project();
    project.fwc(&["build", "content/", "-o", "my game.fwb", "--depfile", "deps/game.d"]).success();
    let inputs = ["content/a.ron", r"content/my\ mod/\#1\ $$5.ron", "content", "content/empty", r"content/my\ mod"];
    assert_eq!(
        fs::read_to_string(project.path("deps/game.d")).unwrap(),
        format!("my\\ game.fwb: \\\n  {}\n{}:\n", inputs.join(" \\\n  "), inputs.join(":\n"))
    );
}

/// The tool must run fwc after each kind of change, and at no other time.
fn drives(tool: &str, file: &str, rules: &str) {
    let project = project();
    project.write(file, rules.replace("FWC", env!("CARGO_BIN_EXE_fwc")));
    let builds = || {
        let output = program(tool).current_dir(project.path(".")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8_lossy(&output.stdout).contains("Built")
    };
    let changes: [&dyn Fn(); 3] =
        [&|| project.write(AWKWARD, curve("b", 2)), &|| project.write("content/empty/c.ron", curve("c", 1)), &|| {
            fs::remove_file(project.path(AWKWARD)).unwrap()
        }];
    assert!(builds());
    for change in changes {
        assert!(!builds());
        // File times are coarse, and a change must be later than the bundle.
        let built = fs::metadata(project.path("game.fwb")).unwrap().modified().unwrap();
        let later = built + Duration::from_millis(50);
        std::thread::sleep(later.duration_since(SystemTime::now()).unwrap_or_default());
        change();
        assert!(builds());
    }
    assert!(!builds());
}

#[test]
fn ninja_rebuilds_exactly_when_it_should() {
    let rules = "rule fwc\n  command = FWC build content -o $out --depfile $out.d\n  depfile = $out.d\n  deps = gcc\n";
    drives("ninja", "build.ninja", &format!("{rules}build game.fwb: fwc\n"));
}

#[test]
fn make_rebuilds_exactly_when_it_should() {
    drives("make", "Makefile", "game.fwb:\n\tFWC build content -o $@ --depfile $@.d\n-include game.fwb.d\n");
}
