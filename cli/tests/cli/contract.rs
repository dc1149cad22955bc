//! What scripts rely on in every command: its options, its exit status and its manners with pipes.

use crate::Project;

/// Each command's words, and its `--help`, in the order of the words.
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
    helps.sort();
    helps
}

/// A change here may break scripts. See `docs/compatibility.md`.
#[test]
fn help() {
    let shown = |(command, help): (String, String)| format!("$ {} --help\n{help}", format!("fwc {command}").trim());
    insta::assert_snapshot!(every_help().into_iter().map(shown).collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn every_command_s_help_has_an_example_of_it() {
    for (command, help) in every_help() {
        let examples = help.split_once("\nExamples:").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("fwc {command}")), "{help}");
    }
}

fn built_starter() -> Project {
    let project = Project::starter();
    project.fwc(&["build", "content", "-o", "a.fwb"]).success();
    project
}

/// A change here may break scripts. See `docs/compatibility.md`.
#[test]
fn json() {
    let project = built_starter();
    project.write("mod/a.ron", r#"(xp_curves: { "hero": (patch: true, max_level: 3) })"#);
    project.write("other/a.ron", r#"(xp_curves: { "hero": (patch: true, max_level: 4) })"#);
    project.write("other/b.ron", r#"(targets: { "grunt": (patch: true, health: 110) })"#);
    project.fwc(&["build", "content", "other", "-o", "b.fwb"]).success();
    let answers = [
        "validate content mod other --format json",
        "inspect a.fwb --json",
        "diff a.fwb b.fwb --json",
        "query ttk a.fwb --target grunt --json",
        "query blast a.fwb rifle --target grunt --json",
        "query damage a.fwb standard --armor 100 --json",
        "query odds a.fwb grunt --json",
        "query odds a.fwb grunt --json --full",
        "query odds a.fwb --item gem --json",
        "query xp b.fwb hero --json",
        "query path a.fwb the_gate --json",
    ]
    .map(|line| {
        let printed = project.fwc(&line.split(' ').collect::<Vec<_>>()).success();
        assert_eq!(printed.lines().count(), 1, "{line}");
        format!("$ fwc {line}\n{printed}")
    });
    insta::assert_snapshot!(answers.join("\n"));
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let project = built_starter();
    project.write("broken/a.ron", "(");
    project.write("less/a.ron", r#"(items: { "gem": (external: true) })"#);
    project.fwc(&["build", "less", "-o", "b.fwb"]).success();
    let calls = [
        ("--help", 0),
        ("--version", 0),
        ("nonsense", 2),
        ("init again", 0),
        ("build content", 0),
        ("build broken", 1),
        ("validate broken --format json", 1),
        ("validate broken --format github", 1),
        ("watch nowhere", 2),
        ("play nowhere", 2),
        ("edit nowhere", 2),
        ("report content --no-pictures", 0),
        ("diff a.fwb b.fwb --deny-breaking", 1),
        ("inspect a.fwb", 0),
        ("inspect a.fwb effects/sparks", 0),
        ("query damage a.fwb standard", 0),
        ("query ttk a.fwb", 0),
        ("query blast a.fwb rifle --target grunt", 0),
        ("query odds a.fwb grunt", 0),
        ("query xp a.fwb hero", 0),
        ("query path a.fwb the_gate", 0),
        ("render a.fwb sparks --time 0.1 --size 16 -o a.png", 0),
        ("codegen content -o generated.rs", 0),
        ("texts content --locale de -o de.po", 0),
        ("uses content weapons/rifle", 0),
        ("rename content weapons/rifle gun --dry-run", 0),
        ("lsp a.fwb", 2),
        ("schema", 0),
        ("explain", 0),
        ("completions bash", 0),
    ];
    for (command, _) in every_help() {
        assert!(calls.iter().any(|(line, _)| line.starts_with(&command)), "nothing calls `fwc {command}`");
    }
    for (line, status) in calls {
        let mut command = project.command(&line.split(' ').collect::<Vec<_>>());
        let ended = command.stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}

pub fn closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn authors_text_cannot_steer_the_terminal() {
    let project = Project::built(r#"(missions: { "a": (title: "\u{1b}[2J\u{9b}2J", description: "one\n\u{1b}[2J") })"#);
    for line in ["inspect build/content.fwb missions/a", "query path build/content.fwb a"] {
        let printed = project.fwc(&line.split(' ').chain(["--color", "always"]).collect::<Vec<_>>()).success();
        assert!(printed.contains("2J") && !printed.contains(['\u{1b}', '\u{9b}']), "{printed:?}");
    }
}
