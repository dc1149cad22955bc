//! Completions and colour.

use crate::Project;

#[test]
fn completions_know_the_commands_and_options() {
    let project = Project::new(&[]);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = project.fwc(&["completions", shell]).success();
        assert!(script.contains("validate") && script.contains("deny-warnings"), "{shell}");
    }
}

#[test]
fn colour_follows_the_flag_and_then_the_environment() {
    let project = Project::new(&[("content/a.ron", "(")]);
    let is_coloured = |flag: &str, variables: &[&str]| {
        let mut command = project.command(&["validate", "content", "--color", flag]);
        let output = command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
        output.stderr.contains(&0x1b)
    };
    assert!(!is_coloured("auto", &[]));
    assert!(is_coloured("auto", &["CLICOLOR_FORCE"]));
    assert!(!is_coloured("auto", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(is_coloured("always", &["NO_COLOR"]));
    assert!(!is_coloured("never", &["CLICOLOR_FORCE"]));
}
