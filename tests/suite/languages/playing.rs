use fwc_compiler::{Compiler, Memory};
use fwc_runtime::locales::Locale;
use fwc_runtime::loot::{GearCatalog, Item};
use fwc_runtime::tables::{FromValue, Table, Text, Value};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{allocations, built, codes, get, rendered};

use super::{GAME, QUESTS, build, po};

const GEM: [&str; 3] = ["items/gem.name", "Gem", "Edelstein"];

fn two_germans() -> Bundle {
    let de = po("de", &[GEM, ["items/ore.name", "ore", "Erz"], ["quests/rescue.lines.hello.say", "Hello", "Hallo"]]);
    let at = po(
        "de_AT",
        &[["quests/rescue.lines.hello.say", "Hello", "Servus"], ["quests/rescue.hint", "Ask around.", "Frag."]],
    );
    let build = build(&[("content/de.po", de), ("content/austria.po", at)]);
    assert_eq!(rendered(&build), "");
    built(&build)
}

#[test]
fn a_locale_falls_back_to_its_language_and_then_to_the_source_without_allocating() {
    let bundle = two_germans();
    let (gem, ore, quests): (Item, Item, Table) = (get(&bundle, "gem"), get(&bundle, "ore"), get(&bundle, "quests"));
    let rescue = quests.lookup("rescue").unwrap();
    let hello: Text = rescue.field::<Value>(2).field::<Value>(0).field(1);
    let title = Text::from_value(rescue.field(0));
    let allocated = allocations::during(|| {
        for (wanted, tag, texts) in [
            ("de-AT", Some("de-AT"), ["Servus", "Edelstein", "Erz", "Rescue"]),
            ("DE_at.UTF-8", Some("de-AT"), ["Servus", "Edelstein", "Erz", "Rescue"]),
            ("de-CH-1996", Some("de"), ["Hallo", "Edelstein", "Erz", "Rescue"]),
            ("den", None, ["Hello", "Gem", "ore", "Rescue"]),
            ("", None, ["Hello", "Gem", "ore", "Rescue"]),
        ] {
            let locale = Locale::new(&bundle, wanted);
            let found = [locale.text(hello), locale.name(&gem), locale.name(&ore), locale.text(title)];
            assert_eq!((locale.tag(), found), (tag, texts));
        }
    });
    assert_eq!(allocated.calls, 0);
    assert_eq!(gem.name(), "Gem");
    assert_eq!(Locale::all(&bundle).map(|locale| locale.coverage()).collect::<Vec<_>>(), [3.0 / 7.0, 4.0 / 7.0]);
}

#[test]
fn a_translation_changes_nothing_but_text() {
    let (plain, translated) = (built(&build::<&str>(&[])), two_germans());
    let contents = fwc_compiler::contents(&translated);
    assert_eq!(fwc_compiler::locale_listing(&translated).unwrap().1, ["de", "de-AT"]);
    assert_eq!(contents, fwc_compiler::contents(&plain));
    for (kind, ids) in contents {
        for id in ids {
            assert_eq!(fwc_compiler::describe(&translated, &kind, &id), fwc_compiler::describe(&plain, &kind, &id));
        }
    }
    assert_eq!(Locale::all(&plain).len(), 0);
}

#[test]
fn a_translation_follows_a_rename_and_yields_to_a_mod_s() {
    let renamed = GAME.replace(r#""gem": ("#, r#""jewel": (was: ["gem"], "#);
    let name = |files: &[(&str, String)], id| {
        let build = build(files);
        let bundle = built(&build);
        (Locale::new(&bundle, "de").name(&get::<Item>(&bundle, id)).to_owned(), codes(&build))
    };
    let de = ("content/de.po", po("de", &[GEM]));
    assert_eq!(name(&[de.clone(), ("content/game.ron", renamed)], "jewel"), ("Edelstein".into(), vec![]));

    let patch = ("mod/a.ron", r#"(items: { "gem": (patch: true, name: "Ruby") })"#.to_owned());
    assert_eq!(name(&[de.clone(), patch.clone()], "gem"), ("Ruby".into(), vec!["stale-translation"]));
    let ruby = ("mod/de.po", po("de", &[["items/gem.name", "Ruby", "Rubin"]]));
    assert_eq!(name(&[de.clone(), patch, ruby], "gem"), ("Rubin".into(), vec![]));
    // A folder may hold nothing but translations.
    let pack = ("pack/de.po", po("de", &[["items/gem.name", "Gem", "Juwel"]]));
    assert_eq!(name(&[de, pack], "gem"), ("Juwel".into(), vec![]));
}

#[test]
fn a_file_gives_the_same_bundle_however_it_is_saved() {
    let clean = po("de", &[["items/gem.name", "Gem", "Größter Stein"]]);
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let bundle = |name: &str, bytes: &[u8]| built(&build(&[(name, bytes)]));
    let expected = bundle("content/de.po", clean.as_bytes());
    for (name, bytes) in [
        ("content/de.po", format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes()),
        ("content/DE.PO", clean.replace('\n', "\r").into_bytes()),
        ("content/de.po", utf16),
        ("content/Übersetzung (1).po", clean.replace("\n\n", "\n").trim_end().into()),
        ("content/game.de.po", clean.replace("Language: de", "Language: ").into_bytes()),
        (
            "content/de.po",
            clean.replace("\"Größter ", "\"\"\n  \"Größter \"\n\"").replace("gem.", "gem.\"\n\"").into_bytes(),
        ),
        ("content/de.po", format!("{clean}\n#~| msgid \"a\"\n#~ msgid \"b\"\n#~ msgstr \"c\"\n").into_bytes()),
    ] {
        assert_eq!(bundle(name, &bytes), expected, "{name}: {}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_rebuild_equals_a_clean_build() {
    let memory = Memory::default();
    memory.insert("content/game.ron", GAME);
    memory.insert("content/quests.schema.json", QUESTS);
    let mut compiler = Compiler::new(["content"]).sources(memory.clone());
    compiler.build();
    for (path, text) in [
        ("content/de.po", Some(po("de", &[GEM]))),
        (
            "content/de.po",
            Some(po("de", &[["items/gem.name", "Gem", "Juwel"], ["quests/rescue.title", "Rescue", "Rettung"]])),
        ),
        ("content/game.ron", Some(GAME.replace("Rescue", "Save"))),
        ("content/game.ron", Some(GAME.replace("\"Gem\"", "3"))),
        ("content/game.ron", Some(GAME.into())),
        ("content/de.po", Some("msgid".into())),
        ("content/de.po", None),
    ] {
        match text {
            Some(text) => memory.insert(path, text),
            None => memory.remove(path),
        }
        let (again, clean) = (compiler.rebuild(&[path]), Compiler::new(["content"]).sources(memory.clone()).build());
        assert_eq!((again.bytes(), rendered(&again)), (clean.bytes(), rendered(&clean)));
    }
}

#[test]
fn a_locale_orders_the_words_of_a_gear_name() {
    let gear = r#"(
        stats: { "power": () },
        gear_catalogs: { "arms": (
            stats: { "power": (scales: Fixed) },
            bases: { "sword": (name: "Sword", stats: { "power": 1 }, pools: ["magic"]) },
            rarities: { "rare": (weight: 1, word: "Rare", affixes: (min: 1, max: 1)) },
            pools: { "magic": { "hot": (stat: "power", roll: Add(min: 1, max: 2), prefix: "Hot") } },
        ) },
    )"#;
    let name = |order: &str, words: [&str; 3]| {
        let entries = [
            ["gear_catalogs/arms.name_order", "{maker} {rarity} {part} {prefix} {base} {suffix}", order],
            ["gear_catalogs/arms.rarities.rare.word", "Rare", words[0]],
            ["gear_catalogs/arms.pools.magic.hot.prefix", "Hot", words[1]],
            ["gear_catalogs/arms.bases.sword.name", "Sword", words[2]],
        ];
        let bundle = built(&build(&[("content/gear.ron", gear.into()), ("content/fr.po", po("fr", &entries))]));
        let gear = get::<GearCatalog>(&bundle, "arms").roll(1, &mut Rng::from_seed(1));
        assert_eq!(Locale::source(&bundle).gear_name(&gear).to_string(), "Rare Hot Sword");
        Locale::new(&bundle, "fr-CA").gear_name(&gear).to_string()
    };
    let french = ["rare", "ardente", "Épée"];
    assert_eq!(name("", french), "rare ardente Épée");
    assert_eq!(name("{part} {base} {prefix}, {suffix} de {maker} ({rarity})", french), "Épée ardente (rare)");
    assert_eq!(
        name("{maker}: {base}, {part} {prefix}, {rarity} {suffix}", ["", "ardente", "Épée"]),
        "Épée ardente, Rare"
    );
    assert_eq!(name("{maker}製{prefix}の{part}{base}{suffix}【{rarity}】", ["希少", "炎", "剣"]), "炎の剣【希少】");
    assert_eq!(
        name("{maker} {rarity} {part}-{prefix}-{base} {suffix}", ["Edel", "Glut", "Schwert"]),
        "Edel Glut-Schwert"
    );
    // An order that loses a word is not used.
    assert_eq!(name("{base}", french), "rare ardente Épée");
}

#[test]
fn coverage_can_be_an_expectation() {
    let expect = |measure: &str, min: f64| {
        let expectation = format!(r#"(expectations: {{ "done": (of: {measure}, min: {min}) }})"#);
        codes(&build(&[("content/de.po", po("de", &[GEM])), ("content/expect.ron", expectation)]))
    };
    assert_eq!(expect(r#"Translated(locale: "de")"#, 0.14), [""; 0]);
    assert_eq!(expect("Translated()", 0.15), ["expectation-broken"]);
    assert_eq!(expect(r#"Translated(locale: "fr")"#, 0.1), ["bad-expectation"]);
    assert_eq!(expect("Translated()", 90.0), ["bad-expectation"]);
}

#[test]
fn the_examples_in_the_manual_build_together() {
    let page = std::fs::read_to_string(fwc_tests::repository("docs/languages.md")).unwrap();
    let blocks =
        page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once(",file=")?.1.split_once('\n'));
    let files: Vec<_> = blocks.map(|(name, code)| (format!("content/{name}"), code)).collect();
    let build = fwc_tests::compile_files(&files.iter().map(|(path, code)| (path.as_str(), code)).collect::<Vec<_>>());
    assert_eq!((rendered(&build).as_str(), Locale::new(&built(&build), "de").coverage()), ("", 1.0));
}

#[test]
fn a_table_named_like_a_built_in_kind_keeps_its_texts_apart() {
    let schema = r#"{ "x-fwc-table": "pools", "properties": { "name": { "x-text": true } } }"#;
    let game = r#"(pools: { "gem": (name: "Gem") }, fwc_pools: { "gem": (name: "Gem", capacity: 1) })"#;
    let de = po("de", &[["pools/gem.name", "Gem", "Stein"], ["fwc_pools/gem.name", "Gem", "Juwel"]]);
    let bundle =
        built(&build(&[("content/game.ron", game), ("content/pools.schema.json", schema), ("content/de.po", &de)]));
    let (locale, table) = (Locale::new(&bundle, "de"), get::<Table>(&bundle, "pools"));
    assert_eq!(locale.text(table.lookup("gem").unwrap().field::<Text>(0)), "Stein");
    assert_eq!(locale.name(&get::<fwc_runtime::combat::Pool>(&bundle, "gem")), "Juwel");
}
