//! `texts`, and locales in `inspect`, `diff` and `codegen`.

use std::fs;

use crate::Project;

const GAME: &str = r#"(
    items: { "gem": (name: "Gem", external: true) },
    expectations: { "german": (of: Translated(locale: "de"), min: 1) },
)"#;
const TEXTS: [&str; 6] = ["texts", "content", "--locale", "de", "-o", "content/de.po"];

#[test]
fn a_text_is_listed_translated_built_inspected_and_compared() {
    let project = Project::new(&[("content/game.ron", GAME)]);
    assert!(project.fwc(&TEXTS).success().contains("0 translated, 0 to revise, 1 untranslated"));
    assert!(project.fwc(&["build", "content"]).failure(1).contains(r#"the coverage of "de" is 0%"#));

    let empty = fs::read_to_string(project.path("content/de.po")).unwrap();
    for (word, bundle) in [("Stein", "old.fwb"), ("Juwel", "new.fwb")] {
        project.write("content/de.po", empty.replace("\"Gem\"\nmsgstr \"\"", &format!("\"Gem\"\nmsgstr \"{word}\"")));
        assert!(project.fwc(&TEXTS).success().contains("1 translated"));
        project.fwc(&["build", "content", "-o", bundle]).success();
    }
    let inspect = |locale| project.fwc(&["inspect", "new.fwb", "items/gem", "--locale", locale, "--json"]);
    assert_eq!(
        [&inspect("de").json()["name"], &inspect("de-AT").json()["name"], &inspect("fr").json()["name"]],
        ["Juwel", "Juwel", "Gem"]
    );
    assert!(inspect("fr").err.contains("the bundle has no translations for \"fr\""));

    assert_eq!(project.fwc(&["inspect", "new.fwb", "--json"]).json()["locales"][0], "de");
    assert_eq!(project.fwc(&["inspect", "new.fwb", "locales/de", "--json"]).json()["texts"]["items/gem.name"], "Juwel");

    let diff = project.fwc(&["diff", "old.fwb", "new.fwb", "--deny-breaking"]).success();
    assert!(["locales", "items/gem.name", "Stein", "Juwel"].iter().all(|part| diff.contains(part)), "{diff}");
    project.fwc(&["codegen", "content", "-o", "src/content.rs"]).success();
    assert!(fs::read_to_string(project.path("src/content.rs")).unwrap().contains(r#"pub const DE: &str = "de";"#));
}

#[test]
fn no_other_file_is_overwritten() {
    let french = "msgid \"\"\nmsgstr \"Language: fr\\n\"\n";
    let project = Project::new(&[("content/game.ron", GAME), ("notes.md", "# Notes\n"), ("fr.po", french)]);
    for (file, locale, reason) in [
        ("content/game.ron", "de", "cannot write"),
        ("notes.md", "de", "cannot write"),
        ("fr.po", "de", "it holds the locale fr"),
        ("fr.po", "French", "not a language tag"),
    ] {
        let before = fs::read(project.path(file)).unwrap();
        assert!(
            project.fwc(&["texts", "content", "--locale", locale, "-o", file]).failure(2).contains(reason),
            "{file}"
        );
        assert_eq!(fs::read(project.path(file)).unwrap(), before);
    }
}
