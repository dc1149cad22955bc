use fwc_runtime::Rng;
use fwc_runtime::locales::Locale;
use fwc_tests::{built, codes, rendered};
use insta::assert_snapshot;

use super::{GAME, build, po};

#[test]
fn translations_that_cannot_be_used() {
    let mut de = po(
        "de",
        &[
            ["items/gem.name", "Jewel", "Juwel"],
            ["items/gem.description", "Worth {count} coins.", "{Anzahl} Münzen wert."],
            ["items/gem.mass", "1", "900"],
            ["items/ore.name", "ore", "Erz"],
            ["items/ore.name", "ore", "Gestein"],
        ],
    );
    de += "\n#, fuzzy\nmsgctxt \"quests/rescue.title\"\nmsgid \"Rescue\"\nmsgstr \"Rettung\"\n";
    de += "\nmsgid \"Bye\"\nmsgstr \"Tschüss\"\n";
    let build = build(&[("content/de.po", de)]);
    assert_snapshot!(rendered(&build));
    let locale = Locale::new(&built(&build), "de");
    assert_eq!(locale.own_translations().collect::<Vec<_>>(), [("items/ore.name", "Gestein")]);
}

#[test]
fn files_that_cannot_be_read() {
    let good = po("de", &[["items/gem.name", "Gem", "Stein"]]);
    let broken = |from: &str, to: &str| rendered(&build(&[("content/texts.po", good.replace(from, to))]));
    assert_snapshot!(
        [
            broken("Language: de", "Language: German"),
            broken(&good, ""),
            broken("\"Stein\"", "\"Stein"),
            broken("\"Stein\"", "„Stein“"),
            broken("Stein", "der \"Stein\""),
            broken("msgid \"Gem\"\n", ""),
            broken("msgstr \"Stein\"\n", ""),
            broken("msgstr \"Stein\"\n", "<<<<<<< ours\nmsgstr \"Stein\"\n=======\n>>>>>>> theirs\n"),
            rendered(&build(&[("content/de.po", b"msgid \"a\"\nmsgstr \"Gr\xf6\xdfe\"\n")])),
        ]
        .join("\n\n")
    );
}

#[test]
fn placeholders_must_match_and_percentages_are_not_placeholders() {
    for (source, translation, matches) in [
        ("{a} and {b}", "{b}, {a}, {a}", true),
        ("{0} of {1}", "{0} von", false),
        ("{} or {}", "{}", false),
        ("{n:.1} m", "{n:.2} m", true),
        ("{{who}} wins", "{{wer}} gewinnt", false),
        ("{n, plural, one {gem} other {gems}}", "{n, plural, one {Stein} other {Steine}}", true),
        ("%s hit %d", "%2$d von %1$s", true),
        ("%s hit %s", "%s", false),
        ("%d gems", "%s Steine", false),
        ("%(who)s wins", "%(wer)s gewinnt", false),
        ("50% faster, 100%% sure", "50 % schneller, 100%ig", true),
        ("Plain", "{name}", false),
    ] {
        let game = GAME.replace("Worth {count} coins.", source);
        let de = po("de", &[["items/gem.description", source, translation]]);
        let found = codes(&build(&[("content/game.ron", game), ("content/de.po", de)]));
        assert_eq!(found, if matches { &[][..] } else { &["placeholder-mismatch"] }, "{source} as {translation}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_read_but_never_panics() {
    let good = po("de", &[["items/gem.name", "Gem", "Stein"], ["items/ore.name", "ore", "Erz"]]);
    let pieces =
        ["\"", "\\", "\n", "#", "#~ ", "ß", "msgid \"\"\n", "msgstr[9] \"\"\n", "msgid_plural \"a\"\n", "%", "{", ""];
    let memory = fwc_compiler::Memory::default();
    memory.insert("content/game.ron", r#"(items: { "gem": (name: "Gem", external: true) })"#);
    let mut compiler = fwc_compiler::Compiler::new(["content"]).sources(memory.clone()).list_texts();
    let mut rng = Rng::from_seed(3);
    let mut read = 0;
    for _ in 0..600 {
        let start = rng.below(good.len() as u64) as usize;
        let end = good.len().min(start + rng.below(12) as usize);
        let damaged = [&good[..start], pieces[rng.below(pieces.len() as u64) as usize], &good[end..]].concat();
        memory.insert("content/de.po", damaged.clone());
        let build = compiler.build();
        if let Ok(update) = build.update_translations("de", damaged.as_bytes(), true) {
            assert_eq!(
                build.update_translations("de", update.text.as_bytes(), true).unwrap().text,
                update.text,
                "{damaged}"
            );
            read += 1;
        }
    }
    assert!((50..550).contains(&read), "{read}");
}
