//! `fwc init`.

use std::fs;

use super::curve;
use crate::Project;

#[test]
fn a_new_project_builds_with_no_warnings() {
    let project = Project::new(&[("my games/café/content/.gitkeep", "")]);
    project.fwc(&["init", "my games/café"]).success();
    let out = project.fwc(&["build", "my games/café/content", "--deny-warnings"]).success();
    assert!(["weapons: 1", "effects: 1", "expectations: 3"].iter().all(|kind| out.contains(kind)), "{out}");
}

#[test]
fn the_editor_is_pointed_at_the_current_schema() {
    let project = Project::new(&[]);
    project.fwc(&["init", "."]).success();
    let settings: serde_json::Value =
        serde_json::from_slice(&fs::read(project.path(".vscode/settings.json")).unwrap()).unwrap();
    let schema = fs::read_to_string(project.path(settings["json.schemas"][0]["url"].as_str().unwrap())).unwrap();
    // The last pattern that matches decides.
    let patterns = settings["json.schemas"][0]["fileMatch"].as_array().unwrap();
    assert!(patterns[2..].contains(&"!*.schema.json".into()));
    assert!(schema == project.fwc(&["schema"]).success());
}

#[test]
fn the_workflow_s_commands_run() {
    let project = Project::new(&[]);
    ["game", "base"].into_iter().for_each(|folder| _ = project.fwc(&["init", folder]).success());
    let workflow = fs::read_to_string(project.path("game/.github/workflows/content.yml")).unwrap();
    let calls = workflow.lines().map(|line| line.trim().trim_start_matches("run: ").trim_start_matches("if "));
    let calls: Vec<_> = calls.filter_map(|line| line.strip_prefix("fwc ")?.split([';', '>']).next()).collect();
    assert_eq!(calls.len(), 4);
    for call in calls {
        let words: Vec<_> = call.split_whitespace().collect();
        let output = project.command(&words).current_dir(project.path("game")).output().unwrap();
        assert!(output.status.success(), "{call}: {output:?}");
    }
}

#[test]
fn nothing_is_overwritten_and_a_project_s_own_content_is_not_added_to() {
    let own = [("content/mine.ron", &*curve("hero", 1)), (".gitignore", "mine"), (".vscode/settings.json", "{}")];
    let project = Project::new(&own);
    let out = project.fwc(&["init", "."]).success();
    assert_eq!((out.matches("Kept").count(), out.matches("Created").count()), (3, 2), "{out}");
    own.iter().for_each(|(name, text)| assert_eq!(fs::read_to_string(project.path(name)).unwrap(), *text));
    assert_eq!(fs::read_dir(project.path("content")).unwrap().count(), 1);
    assert!(!project.fwc(&["init", "."]).success().contains("Created"));
}

#[test]
fn a_file_in_place_of_the_folder_is_refused() {
    let project = Project::new(&[("game", "mine")]);
    assert!(project.fwc(&["init", "game"]).failure(2).contains("cannot write"));
    assert_eq!(fs::read_to_string(project.path("game")).unwrap(), "mine");
}
