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

const NINJA: [&str; 3] = [
    "ninja",
    "build.ninja",
    "rule fwc\n  command = FWC build content -o $out --depfile $out.d\n  depfile = $out.d\n  deps = gcc\nbuild game.fwb: fwc\n",
];
const MAKE: [&str; 3] =
    ["make", "Makefile", "game.fwb:\n\tFWC build content -o $@ --depfile $@.d\n-include game.fwb.d\n"];

/// The tool must run fwc after each kind of change to the file `name`. Gives how often it also did with no change,
/// and whether fwc warned.
fn drives([tool, file, rules]: [&str; 3], name: &str) -> (usize, bool) {
    let project = Project::new(&[("content/a.ron", &curve("a", 1)), (name, &curve("b", 1))]);
    project.write(file, rules.replace("FWC", env!("CARGO_BIN_EXE_fwc")));
    let run = || {
        let output = program(tool).current_dir(project.path(".")).output().unwrap();
        assert!(output.status.success(), "{name}: {output:?}");
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
    };
    let path = project.path(name);
    let changes: [&dyn Fn(); 4] = [
        &|| project.write(name, curve("b", 2)),
        &|| fs::write(path.with_file_name("c.ron"), curve("c", 1)).unwrap(),
        &|| fs::remove_file(&path).unwrap(),
        &|| fs::remove_dir_all(path.parent().unwrap()).unwrap(),
    ];
    let has_warned = run().contains("a depfile cannot hold");
    let mut needless = 0;
    for change in changes {
        needless += usize::from(run().contains("Built"));
        // File times are coarse, and a change must be later than the bundle.
        let built = fs::metadata(project.path("game.fwb")).unwrap().modified().unwrap();
        let later = built + Duration::from_millis(50);
        std::thread::sleep(later.duration_since(SystemTime::now()).unwrap_or_default());
        change();
        assert!(run().contains("Built"), "{tool} missed a change to {name}");
    }
    (needless + usize::from(run().contains("Built")), has_warned)
}

#[test]
fn make_and_ninja_rebuild_exactly_when_they_should() {
    for name in [AWKWARD, "content/é,+@!~{x}/weapons (1).ron", "content/New folder (2)/a.ron"] {
        assert_eq!([drives(MAKE, name), drives(NINJA, name)], [(0, false); 2], "{name}");
    }
}

#[cfg(unix)]
#[test]
fn names_that_the_syntax_cannot_hold_give_a_warning_and_never_a_stale_bundle() {
    for part in ["a=b", "a;b", "50%", "R&D", "a&", "Bob's", "'a'", "a|b", "[a]*?", "a\\b", "\"a\" <`^>", "a\tb"] {
        let name = format!("content/{part}/{part}.ron");
        assert_eq!(drives(MAKE, &name), (0, true), "{name}");
        assert!(drives(NINJA, &name).1, "{name}");
    }
    let error = project().fwc(&["build", "content", "-o", "a=b.fwb", "--depfile", "a.d"]).failure(2);
    assert!(error.contains("cannot hold the '='"), "{error}");
}
