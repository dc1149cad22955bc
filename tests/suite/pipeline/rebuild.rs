use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use fwc_compiler::{Compiler, Memory};
use fwc_tests::{built, rendered, repository, seeded};
use proptest::prelude::*;

/// Each file's versions. The first ones together build; `None` removes the file.
fn files() -> Vec<(&'static str, Vec<Option<Vec<u8>>>)> {
    let texts = |versions: &[&str]| {
        versions.iter().map(|text| Some(text.as_bytes().to_vec())).chain([None]).collect::<Vec<_>>()
    };
    let image = |shade| {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(2, 2, image::Rgba([shade; 4]))
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        Some(png.into_inner())
    };
    let schema =
        |fields: &str| format!(r#"{{ "x-fwc-table": "shops", "type": "object", "properties": {{ {fields} }} }}"#);
    let puff =
        |fields: &str| format!(r#"(effects: {{ "puff": (emitters: {{ "it": (spawn: (lifetime: 1), {fields}) }}) }})"#);
    vec![
        (
            "base/fwc.ron",
            texts(&[
                "()",
                r#"(exclude: ["deep"])"#,
                "(limits: (drops_per_roll: 2))",
                "(oops: 1)",
                "(limits: (file_bytes: 120))",
                r#"(sheets: { "stock": "items" })"#,
            ]),
        ),
        (
            "base/items.ron",
            texts(&[
                r#"(items: { "gem": (), "gold": () })"#,
                r#"(items: { "axe": (), "gem": (), "gold": (name: "G") })"#,
                "\n(items: { \"gem\": (), \"gold\": () })",
                r#"(items: { "gem": (abstract: true), "gold": () })"#,
                r#"(items: { "gem": "#,
            ]),
        ),
        (
            "base/deep/gems.json",
            texts(&[
                r#"{ "loot_tables": { "gems": { "drop": { "Item": "gem" } } } }"#,
                r#"{ "loot_tables": { "gems": { "drop": { "Repeat": { "min": 1, "max": 3, "drop": { "Item": "gold" } } } } } }"#,
                r#"{ "loot_tables": { "gems": { "drop": { "Table": "chest" } } } }"#,
            ]),
        ),
        (
            "base/chest.ron",
            texts(&[
                r#"(loot_tables: { "chest": (drop: All([Table("gems"), Item("gold")])) })"#,
                r#"(loot_tables: { "chest": (extends: "gems"), "a": (drop: Item("axe")) })"#,
            ]),
        ),
        (
            "base/parent.ron",
            texts(&[
                r#"(xp_curves: { "hero": (max_level: 3, growth: Flat(step: 1)) })"#,
                r#"(xp_curves: { "hero": (max_level: 5, growth: Table([1, 2, 3, 4]), was: ["old"]) })"#,
                r#"(xp_curves: { "hero": (extends: "pet") })"#,
            ]),
        ),
        (
            "base/child.ron",
            texts(&[
                r#"(xp_curves: { "pet": (extends: "hero") })"#,
                r#"(xp_curves: { "pet": (extends: "hero", max_level: 9) })"#,
                r#"(xp_curves: { "hero": (abstract: true) })"#,
            ]),
        ),
        (
            "base/art.ron",
            texts(&[
                r#"(textures: { "dot": (file: "dot.png") })"#,
                r#"(textures: { "dot": (file: "Dot.png"), "other": (file: "deep/../dot.png") })"#,
            ]),
        ),
        ("base/dot.png", vec![image(10), image(200), Some(b"junk".to_vec()), None]),
        (
            "base/shops.schema.json",
            texts(&[
                &schema(r#""sells": { "x-ref": "items" }"#),
                &schema(r#""price": { "type": "number", "default": 2 }, "sells": { "x-ref": "items" }"#),
                &schema(r#""sells": {}"#),
            ]),
        ),
        (
            "base/shops.csv",
            texts(&["id,sells\nsmith,gold\n", "id;sells\nsmith;gem\nstall;gold\n", "id,sells\nsmith,axe\n"]),
        ),
        (
            "mod/patch.ron",
            texts(&[
                r#"(xp_curves: { "hero": (patch: true, round: Floor) })"#,
                r#"(xp_curves: { "hero": (patch: true, max_level: 4) })"#,
                r#"(items: { "pin": () })"#,
            ]),
        ),
        (
            "base/puff.ron",
            texts(&[
                &puff(r#"burst: 3, render: (color: Subgraph(id: "shade"))"#),
                &puff(r#"burst: 9, render: (color: Texture(id: "dot"))"#),
                &puff(r#"burst: 3, render: (colour: 1)"#),
            ]),
        ),
        (
            "base/shade.ron",
            texts(&[r#"(subgraphs: { "shade": (output: 1) })"#, r#"(subgraphs: { "shade": (output: LifeRatio) })"#]),
        ),
        (
            "base/quests.ron",
            texts(&[
                r#"(missions: { "a": (rewards: (items: { "gem": 1 })), "b": (requires: Done("a")) })"#,
                r#"(missions: { "a": (rewards: (loot: ["chest"])), "b": () })"#,
                r#"(missions: { "a": (requires: Done("b")), "b": (requires: Done("a")) })"#,
            ]),
        ),
        (
            "base/expectations.ron",
            texts(&[
                r#"(expectations: { "few": (of: Particles(), max: 5, warn: true) })"#,
                r#"(expectations: { "gems": (of: DropChance(table: "chest", drop: Item("gem")), min: 1, warn: true) })"#,
                r#"(expectations: { "xp": (of: TotalXp(level: 3), max: 2) })"#,
            ]),
        ),
        (
            "base/constants.ron",
            texts(&[
                r#"(constants: { "heavy": (value: 2), "heavier": (extends: "heavy", value: Times(2)) })"#,
                r#"(constants: { "heavy": (value: 3), "heavier": (value: Const("heavy")) })"#,
                r#"(constants: { "heavy": (value: -1), "heavier": (value: 1) })"#,
                r#"(constants: { "heavy": (value: Const("heavier")), "heavier": (value: Const("heavy")) })"#,
            ]),
        ),
        (
            "base/more items.csv",
            texts(&["id,extends,mass\nanvil,,\"Const(\"\"heavy\"\")\"\nbell,anvil,Plus(1)\n", "id,mass\nanvil,1\n"]),
        ),
        ("base/stock.csv", texts(&["", "id,mass\ntongs,1\n"])),
        (
            "mod/optional.ron",
            texts(&[
                r#"(constants: { "heavy": (patch: IfPresent, value: Plus(1)) }, items: { "bell": (patch: IfPresent, mass: Times(Const("heavier"))) })"#,
                r#"(loot_tables: { "chest": (patch: IfPresent, drop: All(Edit(add: [Item("bell")], remove: [Item("gold")]))) })"#,
            ]),
        ),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_rebuild_equals_a_clean_build(saves in prop::collection::vec(prop::collection::vec((0..files().len(), 0..14usize, 0..3usize), 1..4), 1..14)) {
        let (files, memory) = (files(), Memory::default());
        let set = |file: usize, version: usize, blank_lines: usize| {
            let (path, versions) = &files[file];
            // The good version is the likeliest, so that many builds get to the end.
            match versions.get(version).unwrap_or(&versions[version % 2]) {
                Some(bytes) if path.ends_with(".png") => memory.insert(path, bytes.clone()),
                // Blank lines move every definition and edit none.
                Some(bytes) => memory.insert(path, [&b"\n".repeat(blank_lines), &bytes[..]].concat()),
                None => memory.remove(path),
            }
            PathBuf::from(path)
        };
        let compiler = || Compiler::new(["base", "mod"]).sources(memory.clone());
        (0..files.len()).for_each(|file| _ = set(file, 0, 0));
        let mut watching = compiler();
        built(&watching.build());
        for save in saves {
            let changed: Vec<_> = save.iter().map(|(file, version, blank_lines)| set(*file, *version, *blank_lines)).collect();
            let (warm, clean) = (watching.rebuild(&changed), compiler().build());
            prop_assert_eq!(rendered(&warm), rendered(&clean));
            prop_assert!(warm.bytes() == clean.bytes());
            prop_assert!(warm.dependencies().eq(clean.dependencies()));
        }
    }

    #[test]
    fn a_rebuild_equals_a_clean_build_as_ids_come_and_go(saves in prop::collection::vec((0..3usize, 0..8usize, 0..12usize), 1..24)) {
        let memory = Memory::default();
        const GUN: &str = "fire_mode: Auto, delivery: Hitscan(max_range: 9)";
        // Each definition has a file to itself, so that the others are untouched.
        let set = |kind: usize, id: usize, version: usize| {
            let (name, other) = (["items", "loot_tables", "weapons"][kind], (id + 1 + version % 3) % 8);
            let fields = match (kind, version) {
                (_, 0) => format!(r#"extends: "{other}""#),
                (_, 1) => "abstract: true".into(),
                (0, _) => format!("mass: {id}, external: true"),
                (1, 2) => format!(r#"drop: Table("{other}")"#),
                (1, _) => format!(r#"drop: Item("{}")"#, if version == 3 { other } else { 7 }),
                (_, 2) => format!(r#"{GUN}, rounds_per_minute: 60, submunitions: (weapon: "{other}", count: 2, cone: 9)"#),
                _ => format!(r#"{GUN}, rounds_per_minute: {}, damage: (type: "fire", base: {version})"#, 60 + id),
            };
            let path = PathBuf::from(format!("base/{name}{id}.ron"));
            match version {
                8.. => memory.remove(&path),
                _ => memory.insert(&path, format!(r#"({name}: {{ "{id}": ({fields}) }})"#)),
            }
            path
        };
        memory.insert("base/fire.ron", r#"(damage_types: { "fire": () })"#);
        memory.insert("mod/patch.ron", r#"(loot_tables: { "1": (patch: IfPresent, drop: Item("2")) })"#);
        for (kind, id) in (0..3).flat_map(|kind| [3, 4, 5, 7].map(|id| (kind, id))) {
            set(kind, id, 4);
        }
        let compiler = || Compiler::new(["base", "mod"]).sources(memory.clone());
        let mut watching = compiler();
        built(&watching.build());
        for (kind, id, version) in saves {
            let (warm, clean) = (watching.rebuild(&[set(kind, id, version)]), compiler().build());
            prop_assert_eq!(rendered(&warm), rendered(&clean));
            prop_assert!(warm.bytes() == clean.bytes());
        }
    }
}

#[test]
fn an_edit_repeats_only_its_file_and_what_depends_on_it() {
    let (files, memory) = (files(), Memory::default());
    files.iter().for_each(|(path, versions)| memory.insert(path, versions[0].clone().unwrap()));
    let work = Arc::new(Mutex::new(Vec::new()));
    let log = work.clone();
    let mut compiler = Compiler::new(["base", "mod"]).sources(memory.clone()).on_progress(move |progress| {
        log.lock()
            .unwrap()
            .extend((progress.done == progress.total).then(|| format!("{} {}", progress.total, progress.stage)));
    });
    compiler.build();
    for (file, expected) in
        [(4, ["1 files", "2 xp_curves"].as_slice()), (5, &["1 files", "1 xp_curves"]), (7, &["1 textures"])]
    {
        let (path, versions) = &files[file];
        let edited =
            if file == 7 { versions[1].clone().unwrap() } else { [b" ", &versions[0].as_ref().unwrap()[..]].concat() };
        memory.insert(path, edited);
        work.lock().unwrap().clear();
        built(&compiler.rebuild(&[path]));
        assert_eq!(*work.lock().unwrap(), expected);
    }
    memory.insert("base/added.ron", r#"(xp_curves: { "added": (max_level: 2, growth: Flat(step: 1)) })"#);
    work.lock().unwrap().clear();
    built(&compiler.rebuild(&["base/added.ron"]));
    assert_eq!(work.lock().unwrap().iter().filter(|it| it.ends_with("xp_curves")).collect::<Vec<_>>(), ["1 xp_curves"]);
}

#[test]
fn each_file_of_the_sample_game_can_be_broken_and_mended() {
    let memory = Memory::default();
    let paths: Vec<_> = fwc_tests::sample_game().dependencies().collect();
    paths.iter().for_each(|path| memory.insert(path, std::fs::read(path).unwrap()));
    let cache = tempfile::tempdir().unwrap();
    let mut compiler = Compiler::new([repository("content")]).sources(memory.clone()).cache(cache.path());
    let good = built(&compiler.build());
    for path in paths {
        let bytes = std::fs::read(path).unwrap();
        // A workbook is a zip file, which may have anything before it.
        let is_workbook = path.extension().is_some_and(|ending| ending == "xlsx");
        memory.insert(path, if is_workbook { bytes[..100].to_vec() } else { [b"\xff", &bytes[..]].concat() });
        let broken = compiler.rebuild(&[path]);
        assert!(
            broken.bundle().is_none() && !fwc_tests::codes(&broken).contains(&"unknown-id"),
            "{}",
            rendered(&broken)
        );
        memory.insert(path, std::fs::read(path).unwrap());
        assert_eq!(built(&compiler.rebuild(&[path])), good, "{}", path.display());
    }
}
