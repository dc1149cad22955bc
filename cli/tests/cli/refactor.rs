//! `fwc uses` and `fwc rename`.

use std::fs;

use crate::{Project, sample_game};

const FILES: &[(&str, &str)] = &[
    ("content/a.ron", "(items: { \"gem\": (), \"big\": (extends: \"gem\") })"),
    ("content/b.json", r#"{ "loot_tables": { "t": { "drop": { "All": [{ "Item": "gem" }] } } } }"#),
    ("mod/c.ron", r#"(items: { "gem": (patch: true, mass: 1) })"#),
];

fn texts(project: &Project) -> Vec<String> {
    FILES.iter().map(|(path, _)| fs::read_to_string(project.path(path)).unwrap()).collect()
}

#[track_caller]
fn assert_untouched(project: &Project) {
    assert_eq!(texts(project), Vec::from_iter(FILES.iter().map(|(_, text)| *text)));
    assert!(
        fs::read_dir(project.path("content")).unwrap().all(|file| !file
            .unwrap()
            .file_name()
            .to_string_lossy()
            .starts_with('.'))
    );
}

#[test]
fn uses_are_listed_for_people_and_for_scripts() {
    let project = Project::new(FILES);
    let printed = [&[][..], &["--json"]]
        .map(|flag| project.fwc(&[&["uses", "content", "mod", "items/gem"], flag].concat()).success());
    insta::assert_snapshot!(printed.join("\n"));
    assert!(project.fwc(&["uses", "content", "items/gme"]).failure(2).contains("did you mean \"gem\"?"));
    assert!(project.fwc(&["uses", "content", "item/gem"]).failure(2).contains("did you mean \"items\"?"));
    assert!(project.fwc(&["uses", "content", "gem"]).failure(2).contains("a kind and an id"));
    project.write("content/fwc.ron", "(");
    assert!(project.fwc(&["uses", "content", "items/gem"]).failure(1).contains("fwc.ron"));
}

#[test]
fn a_rename_breaks_no_save() {
    let project = Project::new(FILES);
    project.fwc(&["build", "content", "mod", "-o", "a.fwb"]).success();
    assert!(project.fwc(&["rename", "content", "mod", "items/gem", "ruby", "--dry-run"]).success().contains("3 files"));
    assert_untouched(&project);
    project.fwc(&["rename", "content", "mod", "items/gem", "ruby"]).success();
    project.fwc(&["build", "content", "mod", "-o", "b.fwb"]).success();
    project.fwc(&["diff", "a.fwb", "b.fwb", "--deny-breaking"]).success();
    assert_eq!(texts(&project).concat().matches("gem").count(), 1);
}

#[test]
fn a_rename_that_cannot_finish_changes_nothing() {
    let project = Project::new(FILES);
    let rename = |new| project.fwc(&["rename", "content", "mod", "items/gem", new]);
    assert!(rename("big").failure(2).contains("already"));
    assert!(rename("items/ruby").failure(2).contains("without `items/`"));
    project.write("content/broken.ron", "(loot_tables: { \"u\": (drop: Item(\"gem\"");
    assert!(rename("ruby").failure(1).contains("broken.ron"));
    fs::remove_file(project.path("content/broken.ron")).unwrap();

    let mut permissions = fs::metadata(project.path("mod/c.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("mod/c.ron"), permissions).unwrap();
    assert!(rename("ruby").failure(2).contains("read-only"));
    assert_untouched(&project);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new(&[("shared/a.ron", FILES[0].1), FILES[1]]);
    symlink("../shared/a.ron", project.path("content/a.ron")).unwrap();
    fs::set_permissions(project.path("shared/a.ron"), fs::Permissions::from_mode(0o664)).unwrap();
    project.fwc(&["rename", "content", "items/gem", "ruby"]).success();
    assert!(project.path("content/a.ron").is_symlink());
    assert!(fs::read_to_string(project.path("shared/a.ron")).unwrap().contains("ruby"));
    assert_eq!(fs::metadata(project.path("shared/a.ron")).unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn workbook_cells_are_listed_and_not_written() {
    let workbook = fs::read(format!("{}/balance.xlsx", sample_game())).unwrap();
    let project = Project::new(&[("content/a.ron", r#"(items: { "a": (mass: Const("scavenger_gear_chance")) })"#)]);
    project.write("content/balance.xlsx", &workbook);
    let printed = project.fwc(&["rename", "content", "constants/scavenger_gear_chance", "luck"]).success();
    insta::assert_snapshot!(printed.replace('\\', "/"));
    assert_eq!(fs::read(project.path("content/balance.xlsx")).unwrap(), workbook);
    assert!(fs::read_to_string(project.path("content/a.ron")).unwrap().contains("\"luck\""));
}
