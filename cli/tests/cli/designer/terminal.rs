//! Help, completions and colour.

use crate::Project;

#[test]
fn every_command_s_help_has_an_example_of_it() {
    let project = Project::new(&[]);
    let mut pending = vec![vec![]];
    let (mut seen, mut lacking) = (0, Vec::new());
    while let Some(command) = pending.pop() {
        let words: Vec<_> = command.iter().map(String::as_str).collect();
        let help = project.fwc(&[&words[..], &["--help"]].concat()).success();
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        if !examples.contains(&format!("fwc {}", words.join(" "))) {
            lacking.push(words.join(" "));
        }
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        pending.extend(names.filter(|name| *name != "help").map(|name| [&command[..], &[name.to_owned()]].concat()));
        seen += 1;
    }
    assert!(seen > 12 && lacking.is_empty(), "{lacking:?} of {seen}");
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
