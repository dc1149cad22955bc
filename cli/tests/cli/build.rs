//! `build`, `validate`, `inspect`, `schema`, `explain` and `query xp`.

use std::fs;

use serde_json::{Value, json};

use crate::{Project, sample_game};

const PET: &str = r#"(xp_curves: { "pet": (max_level: 4, growth: Totals([0, 10, 33, 80])) })"#;
const TYPO: &str = "(xp_curves: {\n  \"pet\": (max_levle: 4, growth: Flat(step: 1)) })";

#[test]
fn the_sample_game_is_valid_without_warnings() {
    let project = Project::new(&[]);
    assert!(project.fwc(&["validate", &sample_game(), "--deny-warnings"]).success().starts_with("Valid: "));
    assert_eq!(fs::read_dir(project.path(".")).unwrap().count(), 0, "validate writes nothing");
}

#[test]
fn a_build_is_summarised_listed_and_queried() {
    let project = Project::new(&[("my game.v2/pet.ron", PET)]);
    let summary = project.fwc(&["build", "my game.v2/"]).success();
    assert!(summary.contains("1 definition from 1 file") && summary.contains("xp_curves: 1"), "{summary}");
    let file = "build/my game.v2.fwb";
    assert_eq!(project.fwc(&["inspect", file, "--json"]).json(), json!({ "kinds": { "xp_curves": ["pet"] } }));
    assert_eq!(project.fwc(&["inspect", file, "xp_curves/pet", "--json"]).json()["max_level"], 4);
    assert_eq!(
        project.fwc(&["inspect", file, "xp_curves/pet"]).success(),
        "xp_curves/pet\n  start_level: 1\n  max_level: 4\n  totals: [0,10,33,80]\n"
    );
    assert_eq!(project.fwc(&["query", "xp", file, "pet", "--json"]).json(), json!({ "totals": [0, 10, 33, 80] }));
    let table = project.fwc(&["query", "xp", file, "pet"]).success();
    assert_eq!(table.lines().nth(2).unwrap().split_whitespace().collect::<Vec<_>>(), ["2", "10", "23"]);
}

#[test]
fn every_command_that_writes_a_bundle_records_its_platform() {
    let project = Project::new(&[("content/pet.ron", PET)]);
    for platform in ["desktop", "mobile", "web"] {
        project.fwc(&["validate", "content", "--platform", platform]).success();
        project.fwc(&["build", "content", "--platform", &platform.to_uppercase(), "-o", "a.fwb"]).success();
        project.fwc(&["codegen", "content", "--platform", platform, "-o", "b.rs"]).success();
        assert_eq!(project.fwc(&["inspect", "a.fwb", "--json"]).json()["platform"], platform);
        assert_eq!(fs::read(project.path("a.fwb")).unwrap(), fs::read(project.path("b.fwb")).unwrap());
    }
    assert!(project.fwc(&["inspect", "a.fwb"]).success().contains("1 definition for web,"));
    assert!(project.fwc(&["build", "content", "--platform", "ios"]).failure(2).contains("desktop, mobile, web"));
}

#[test]
fn the_flag_beats_the_settings_for_the_output() {
    let project = Project::new(&[("content/pet.ron", PET), ("content/fwc.ron", r#"(output: "../out/game.fwb")"#)]);
    project.fwc(&["build", "content"]).success();
    project.fwc(&["build", "content", "-o", "other.fwb"]).success();
    assert_eq!(fs::read(project.path("out/game.fwb")).unwrap(), fs::read(project.path("other.fwb")).unwrap());
}

#[test]
fn a_failed_build_leaves_the_last_good_bundle() {
    let project = Project::built(PET);
    let good = fs::read(project.path("build/content.fwb")).unwrap();
    project.write("content/game.ron", TYPO);
    let errors = project.fwc(&["build", "content"]).failure(1);
    assert!(
        errors.contains("content/game.ron:2:11") && errors.ends_with("error: the content has 1 error\n"),
        "{errors}"
    );
    assert!(!errors.contains('\x1b'), "a pipe gets no colour");
    assert_eq!(fs::read(project.path("build/content.fwb")).unwrap(), good);
}

#[test]
fn scripts_get_json_lines_and_github_gets_annotations() {
    let project = Project::new(&[("content/a,b.ron", TYPO)]);
    let run = project.fwc(&["validate", "content", "--format", "json"]);
    let expected = json!({
        "severity": "error", "code": "unknown-field", "message": "XP curve \"pet\" has no field named `max_levle`",
        "file": "content/a,b.ron", "line": 2, "column": 11, "end_line": 2, "end_column": 20,
        "help": "did you mean `max_level`?",
    });
    assert_eq!((run.status, serde_json::from_str::<Value>(&run.out).unwrap()), (1, expected));
    assert_eq!(
        project.fwc(&["validate", "content", "--format", "github"]).out,
        "::error file=content/a%2Cb.ron,line=2,col=11,title=unknown-field::XP curve \"pet\" has no field named `max_levle`%0Adid you mean `max_level`?\n"
    );
    project.write("content/a,b.ron", PET);
    assert_eq!(project.fwc(&["validate", "content", "--format", "json"]).success(), "");
}

#[test]
fn warnings_fail_only_when_denied() {
    let patch = r#"(xp_curves: { "pet": (patch: true, max_level: 3) })"#;
    let project = Project::new(&[("base/a.ron", PET), ("one/a.ron", patch), ("two/a.ron", patch)]);
    assert!(project.fwc(&["validate", "base", "one", "two"]).success().contains("with 1 warning"));
    project.fwc(&["build", "base", "one", "two", "--deny-warnings"]).failure(1);
    assert!(!project.path("build/base.fwb").exists());
}

#[test]
fn a_bad_call_is_status_2_and_a_bad_bundle_is_status_1() {
    let project = Project::built(PET);
    let file = "build/content.fwb";
    for (args, said) in [
        (&["build", "nowhere"][..], "cannot open the content folder nowhere"),
        (&["build", "content/game.ron"], "is a file"),
        (&["build", "content", "-o", "content/game.ron/x"], "cannot write"),
        (&["inspect", "content"], "is a folder"),
        (&["inspect", "missing.fwb"], "cannot read missing.fwb"),
        (&["inspect", file, "xp_curve/pet"], "did you mean \"xp_curves\"?"),
        (&["query", "xp", file, "pets"], "did you mean \"pet\"?"),
        (&["explain", "unknown-ids"], "did you mean \"unknown-id\"?"),
        (&["validate"], "Usage"),
    ] {
        let error = project.fwc(args).failure(2);
        assert!(error.contains(said), "{error}");
    }
    let bytes = fs::read(project.path(file)).unwrap();
    project.write(file, &bytes[..bytes.len() - 1]);
    assert!(project.fwc(&["inspect", file]).failure(1).contains("cut short"));
    assert!(project.fwc(&["inspect", "content/game.ron"]).failure(1).contains("not an fwc bundle"));
    fs::create_dir(project.path("empty")).unwrap();
    assert!(project.fwc(&["build", "empty"]).failure(1).contains("no-content"));
}

#[test]
fn the_schema_and_the_codes_are_printed() {
    let project = Project::new(&[]);
    assert_eq!(project.fwc(&["schema"]).success(), fwc_compiler::schema());
    assert!(project.fwc(&["explain", "missing-field"]).success().contains("abstract"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_an_editor_s_dangling_lock_is_passed_over() {
    let project = Project::new(&[("shared/pet.ron", PET), ("content/notes.txt", "")]);
    std::os::unix::fs::symlink("../shared", project.path("content/linked")).unwrap();
    std::os::unix::fs::symlink("nobody@nowhere", project.path("content/.#pet.ron")).unwrap();
    assert!(project.fwc(&["validate", "content"]).success().contains("1 definition"));
    std::os::unix::fs::symlink("gone.ron", project.path("content/lost.ron")).unwrap();
    assert!(project.fwc(&["validate", "content"]).failure(1).contains("content/lost.ron"));
}
