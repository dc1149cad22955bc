//! Help, completions and colour.

use crate::Project;

/// Each command's words, and its `--help`.
pub fn every_help() -> Vec<(String, String)> {
    let project = Project::new(&[]);
    let (mut pending, mut helps) = (vec![String::new()], Vec::new());
    while let Some(command) = pending.pop() {
        let help = project.fwc(&command.split_whitespace().chain(["--help"]).collect::<Vec<_>>()).success();
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        pending.extend(names.filter(|name| *name != "help").map(|name| format!("{command} {name}").trim().to_owned()));
        helps.push((command, help));
    }
    assert!(helps.len() > 12);
    helps
}

#[test]
fn every_command_s_help_has_an_example_of_it() {
    for (command, help) in every_help() {
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("fwc {command}")), "{help}");
    }
}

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
