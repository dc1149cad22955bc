//! The pages of the manual that are about the command line.

use std::fs;
use std::path::Path;

use crate::Project;

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name)).unwrap()
}

/// Does what the page says: writes each file, runs each command, and finds each line of output that it shows.
#[test]
fn the_tutorial_can_be_followed() {
    let (project, page) = (Project::new(&[]), page("tutorial.md"));
    let (mut folder, mut printed, mut commands) = (".", String::new(), 0);
    let mut blocks = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).peekable();
    while let Some((info, code)) = blocks.next() {
        match info.split_once(",file=").unwrap_or((info, "")) {
            ("ron" | "csv", file) => project.write(&format!("{folder}/{file}"), code),
            ("diff", file) => {
                let side = |sign| code.lines().filter_map(|line| line.strip_prefix([sign, ' '])).collect::<Vec<_>>();
                let (file, old, new) = (format!("{folder}/{file}"), side('-').join("\n"), side('+').join("\n"));
                let text = fs::read_to_string(project.path(&file)).unwrap();
                assert!(text.contains(&old), "{old}");
                project.write(&file, text.replace(&old, &new));
            }
            ("text", _) => {
                code.lines().for_each(|line| assert!(printed.contains(line), "{line}\nis not in\n{printed}"))
            }
            ("sh", _) => {
                let shows_an_error = blocks.peek().is_some_and(|(_, next)| next.starts_with("error"));
                for line in code.lines() {
                    match &line.split_whitespace().collect::<Vec<_>>()[..] {
                        ["cd", inner] => folder = inner,
                        // These run until they are stopped, and have tests of their own.
                        ["fwc", "play" | "watch", ..] => {}
                        ["fwc", words @ ..] => {
                            let output = project.command(words).current_dir(project.path(folder)).output().unwrap();
                            printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                            assert_eq!(output.status.success(), !shows_an_error, "{line}\n{printed}");
                            assert!(!printed.contains("warning"), "{line}\n{printed}");
                            commands += 1;
                        }
                        _ => panic!("this test cannot run `{line}`"),
                    }
                }
            }
            _ => panic!("this test cannot follow a block of `{info}`"),
        }
    }
    let weapon = project.fwc(&["inspect", "my_game/build/content.fwb", "weapons/flare_gun", "--json"]).json();
    assert!(commands >= 8 && weapon["feedback"]["impact"] == "flare_burst", "{weapon}");
}

#[test]
fn every_command_and_flag_is_in_the_reference() {
    let (pictures, page, mut missing) = (page("pictures.md"), page("cli.md"), Vec::new());
    for (command, help) in crate::contract::every_help() {
        let heading = format!("`fwc {command}`\n");
        let section = page.split_once(&heading).map_or("", |(_, rest)| rest.split("\n#").next().unwrap());
        let section = if command == "render" { &format!("{section}{pictures}") } else { section };
        let options = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let flags = options.filter_map(|line| line.split([' ', ',', ']']).take(3).find(|word| word.starts_with("--")));
        let flags = flags.filter(|flag| !["--help", "--version", "--color"].contains(flag) && !section.contains(flag));
        missing.extend(flags.map(|flag| format!("{command} {flag}")));
        missing.extend((!command.is_empty() && section.is_empty()).then(|| command.clone()));
    }
    assert!(missing.is_empty(), "docs/cli.md lacks {missing:?}");
}

#[test]
fn the_examples_of_expectations_hold_in_a_new_project() {
    let (project, page) = (Project::new(&[]), page("expectations.md"));
    project.fwc(&["init", "."]).success();
    let examples: Vec<_> = page.split("```ron,file=").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(!examples.is_empty());
    for (file, code) in examples.iter().map(|example| example.split_once('\n').unwrap()) {
        project.write(file, code);
    }
    project.fwc(&["validate", "content", "--deny-warnings"]).success();
    project.fwc(&["validate", "content", "mod", "--deny-warnings"]).success();
}
