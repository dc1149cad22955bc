use std::process::Command;

use fwc_compiler::Build;
use fwc_runtime::locales::Locale;
use fwc_runtime::loot::Item;
use fwc_tests::{built, codes, get};
use insta::assert_snapshot;

use super::{GAME, build, po};

/// What gettext's `msgfmt --check --statistics` says of a file that it must accept.
#[track_caller]
pub fn msgfmt(text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.po"), text).unwrap();
    let mut command = Command::new("msgfmt");
    command.args(["--check", "--statistics", "a.po"]).current_dir(folder.path()).env("LC_ALL", "C");
    let output = command.output().expect("gettext is installed");
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success() && !said.contains("warning"), "{said}\n{text}");
    said.trim().into()
}

fn update(build: &Build, existing: &str) -> String {
    build.update_translations("de", existing.as_bytes(), true).unwrap().text
}

#[test]
fn a_new_file_lists_every_text() {
    let text = update(&build::<&str>(&[]), "");
    assert_eq!(msgfmt(&text), "0 translated messages, 7 untranslated messages.");
    assert_snapshot!(text);
}

#[test]
fn an_update_loses_no_one_s_work() {
    let entries = [
        ["items/gem.name", "Gem", "Edelstein"],
        ["items/gem.description", "Worth {count} coins.", "{count} Münzen wert."],
        ["items/ore.name", "ore", "Erz"],
        ["quests/rescue.title", "Rescue", "Rettung"],
        ["quests/rescue.lines.hello.say", "Hello", "Hallo"],
    ];
    let before = format!("# By the studio.\n{}", po("de", &entries))
        .replace("msgctxt \"items/ore", "# Raw, not smelted.\nmsgctxt \"items/ore")
        .replace("msgctxt \"items/gem.name", "# Keep it short.\nmsgctxt \"items/gem.name");
    let edited = GAME
        .replace(r#""gem": ("#, r#""jewel": (was: ["gem"], "#)
        .replace("coins", "crowns")
        .replace(r#""ore": (external: true),"#, "")
        .replace("\"hello\"", "\"greet\"");
    let with = |po: &str| build(&[("content/game.ron", edited.as_str()), ("content/de.po", po)]);
    let after = update(&with(&before), &before);
    assert_snapshot!(after);
    assert_eq!(msgfmt(&after), "2 translated messages, 2 fuzzy translations, 2 untranslated messages.");
    assert_eq!(codes(&with(&after)), ["stale-translation"; 2]);
    assert_eq!(update(&with(&after), &after), after);

    // A text that comes back gets its translation back.
    let undone = update(&build(&[("content/de.po", &after)]), &after);
    let bundle = built(&build(&[("content/de.po", undone)]));
    assert_eq!(Locale::new(&bundle, "de").name(&get::<Item>(&bundle, "ore")), "Erz");
}

#[test]
fn any_text_survives_a_round_trip_through_gettext() {
    let odd = "a \"quote\", a \\ and a\nmsgid \"line\"\r\n#~ \ttab \u{7} 火 ".repeat(3);
    let id = "a.b \"c\" \\ 火";
    let game = serde_json::json!({ "items": { id: { "name": odd, "external": true } } }).to_string();
    let empty = update(&build(&[("content/odd.json", &game)]), "");
    msgfmt(&empty);

    // `msgen` copies each source into its translation, and wraps every line in gettext's own way.
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.po"), empty).unwrap();
    let output = Command::new("msgen").args(["--width=20", "a.po"]).current_dir(folder.path()).output().unwrap();
    let build = build(&[("content/odd.json", game.as_bytes()), ("content/de.po", &output.stdout)]);
    let locale = Locale::new(&built(&build), "de");
    assert_eq!((codes(&build), locale.coverage()), (vec![], 1.0));
    assert_eq!(locale.translation(&format!("items/{id}.name")), Some(odd.as_str()));
}

#[test]
fn a_mod_s_file_leaves_out_what_the_game_translates_and_an_export_copies_it() {
    let build = build(&[("content/de.po", po("de", &[["items/gem.name", "Gem", "Edelstein"]]))]);
    let [in_mod, export] = [true, false].map(|is_content| build.update_translations("de", b"", is_content).unwrap());
    assert_eq!([in_mod.translated, in_mod.untranslated, export.translated, export.untranslated], [0, 6, 1, 6]);
}
