//! The `expectations` kind.

mod figures;
mod rebuilds;

use fwc_compiler::{Build, Compiler, Memory, Severity};
use fwc_tests::{codes, compile_files, rendered, repository, sample_game};

const GAME: &str = r#"(
resistance_classes: { "flesh": (), "stone": () },
damage_types: { "kinetic": (), "mending": (heals: true) },
damage_tables: { "pve": (multipliers: { "kinetic": { "stone": 0 } }) },
hit_zones: { "body": (default_zone: "chest", crit_multiplier: 5, zones: { "chest": (), "head": (multiplier: 2) }) },
targets: {
    "grunt": (resistance: "flesh", health: 100, hit_zones: "body"),
    "statue": (resistance: "stone", health: 100),
},
weapons: {
    "rifle": (rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 100), damage: (type: "kinetic", base: 10),
        magazine: (capacity: 10, reload: 1.1), falloff: (start: 10, end: 20, end_scale: 0.5)),
    "salve": (extends: "rifle", damage: (type: "mending")),
},
stats: { "power": () },
gear_catalogs: { "charms": (
    bases: { "ring": (stats: { "power": 10 }) },
    rarities: { "common": (weight: 24), "legendary": (weight: 1, stat_scale: 3) },
    stats: { "power": (scales: Rarity) },
) },
flags: { "hard": (external: true) },
items: { "gem": (), "key": (external: true) },
currencies: { "gold": () },
loot_tables: {
    "boss": (drop: All([Gear(catalog: "charms"), Currency(currency: "gold", min: 10, max: 30), Chance(p: 0.5, drop: Item("gem"))])),
    "crate": (drop: Gated(when: (min_level: 5, flags: ["hard"]), drop: Chance(p: 0.1, drop: Item("gem")))),
},
xp_curves: {
    "hero": (max_level: 30, growth: Flat(step: 3000)),
    "pet": (max_level: 3, growth: Flat(step: 10)),
},
missions: { "intro": (rewards: (xp: 150)) },
effects: {
    "puff": (emitters: { "smoke": (burst: 30, spawn: (lifetime: 0.5), render: (color: 1)) }),
    "storm": (emitters: { "rain": (rate: 10, capacity: 25000, spawn: (lifetime: 1), render: (color: 1)) }),
},
)"#;

fn expecting(expectations: &str) -> Build {
    let file = format!("(expectations: {{\n{}\n}})", expectations.trim_matches('\n'));
    compile_files(&[("content/game.ron", GAME), ("content/expectations.ron", &file)])
}

#[test]
fn each_measure_gives_the_figure_worked_out_by_hand() {
    let rifle = r#"weapon: "rifle", target: "grunt""#;
    for (measure, figure) in [
        (format!("TimeToKill({rifle})"), 0.9),
        // Twenty shots at half damage, with one reload between the magazines.
        (format!("TimeToKill({rifle}, distance: 30)"), 0.9 + 1.1 + 0.9),
        (format!(r#"ShotsToKill({rifle}, zone: "head")"#), 5.0),
        (format!("ShotsToKill({rifle}, crits: true)"), 2.0),
        (r#"ShotsToKill(zone: "head")"#.into(), 5.0),
        (r#"DamagePerSecond(weapon: "rifle")"#.into(), 100.0),
        (r#"DamagePerSecond(weapon: "rifle", sustained: true)"#.into(), 50.0),
        (r#"DropChance(table: "boss", drop: Gear(catalog: "charms", rarity: "legendary"))"#.into(), 0.04),
        (r#"DropChance(drop: Gear(catalog: "charms"))"#.into(), 1.0),
        (r#"DropChance(table: "crate", drop: Item("gem"), level: 5)"#.into(), 0.0),
        (r#"DropChance(table: "crate", drop: Item("gem"), level: 5, flags: ["hard"])"#.into(), 0.1),
        (r#"MeanDrops(table: "boss", drop: Currency("gold"))"#.into(), 20.0),
        (r#"RollsToDrop(table: "boss", drop: Item("gem"))"#.into(), 5.0),
        (r#"GearStat(catalog: "charms", stat: "power", rarity: "legendary")"#.into(), 30.0),
        (r#"TotalXp(level: 20)"#.into(), 57_000.0),
        (r#"LevelCost(curve: "pet", level: 2)"#.into(), 10.0),
        (r#"MissionXp(mission: "intro")"#.into(), 150.0),
        (r#"Particles(effect: "storm")"#.into(), 25_000.0),
    ] {
        let build = expecting(&format!(r#""it": (of: {measure}, min: {figure}, max: {figure})"#));
        assert!(build.diagnostics().is_empty(), "{}", rendered(&build));
        for bound in [format!("min: {}", figure + 0.001), format!("max: {}", figure - 0.001)] {
            assert_eq!(
                expecting(&format!(r#""it": (of: {measure}, {bound})"#)).count(Severity::Error),
                1,
                "{measure} {bound}"
            );
        }
    }
}

#[test]
fn a_broken_expectation_is_pointed_at_with_the_actual_value() {
    insta::assert_snapshot!(rendered(&expecting(
        r#"
"rifle": (of: TimeToKill(weapon: "rifle", target: "grunt"), min: 0.4, max: 0.8, why: "a duel is over before help comes"),
"legendary": (of: DropChance(table: "boss", drop: Gear(catalog: "charms", rarity: "legendary")), min: 0.05),
"level_20": (of: TotalXp(curve: "hero", level: 20), max: 50000),
"budget": (of: Particles(), max: 20000),
"all_die": (of: ShotsToKill(), max: 9),
"by_a_hair": (of: DamagePerSecond(weapon: "rifle"), max: 99.9999, warn: true),
"ends": (of: EffectDuration(effect: "storm"), max: 5),
"key": (of: RollsToDrop(table: "boss", drop: Item("key")), max: 5),"#
    )));
}

#[test]
fn bounds_that_make_no_sense_are_errors() {
    insta::assert_snapshot!(rendered(&expecting(
        r#"
"none": (of: Particles()),
"crossed": (of: Particles(), min: 9, max: 2),
"percent": (of: DropChance(drop: Item("gem")), min: 5),
"typo": (of: TimeToKill(weapon: "riffle"), max: 1),"#
    )));
}

#[test]
fn what_cannot_be_measured_is_an_error_and_never_a_pass() {
    insta::assert_snapshot!(rendered(&expecting(
        r#"
"zone": (of: TimeToKill(target: "grunt", zone: "haed"), max: 1),
"rarity": (of: DropChance(drop: Gear(catalog: "charms", rarity: "legendery")), max: 1),
"base": (of: GearStat(catalog: "charms", stat: "power", base: "rign"), max: 1),
"level": (of: TotalXp(curve: "pet", level: 4), max: 1),
"last": (of: LevelCost(curve: "pet", level: 3), max: 1),
"no_models": (of: Triangles(), max: 1),
"never_drops": (of: DropChance(drop: Item("key")), max: 1),"#
    )));
}

#[test]
fn expectations_leave_the_bundle_as_it_is() {
    let warned = expecting(r#""it": (of: Particles(), max: 1, warn: true)"#);
    assert_eq!(codes(&warned), ["expectation-broken"]);
    assert_eq!(warned.bytes().unwrap(), expecting("").bytes().unwrap());
}

#[test]
fn a_mod_is_held_to_them_until_it_patches_them() {
    let pinned = r#"(expectations: { "pet": (of: TotalXp(curve: "pet", level: 3), max: 20) })"#;
    let slower = r#"(xp_curves: { "pet": (patch: true, growth: Flat(step: 15)) })"#;
    let mut files = vec![("base/game.ron", GAME), ("base/pinned.ron", pinned), ("mod/slower.ron", slower)];
    assert_eq!(codes(&compile_files(&files)), ["expectation-broken"]);
    files.push(("mod/pinned.ron", r#"(expectations: { "pet": (patch: true, max: 30) })"#));
    assert!(compile_files(&files).diagnostics().is_empty());
}

#[test]
fn a_rebuild_measures_again() {
    let files = Memory::default();
    files.insert("content/game.ron", GAME);
    files.insert("content/pinned.ron", r#"(expectations: { "it": (of: MissionXp(), max: 150) })"#);
    let mut compiler = Compiler::new(["content"]).sources(files.clone());
    assert!(compiler.build().bundle().is_some());
    files.insert("content/game.ron", GAME.replace("xp: 150", "xp: 151"));
    assert_eq!(codes(&compiler.rebuild(&["content/game.ron"])), ["expectation-broken"]);
}

#[test]
fn assets_are_measured() {
    let model = std::fs::read(repository("content/art/models/rock.glb")).unwrap();
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(8, 32).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let ron = br#"(models: { "rock": (file: "rock.glb") }, textures: { "strip": (file: "strip.png") },
        expectations: { "a": (of: Triangles(), min: 1), "b": (of: TextureSide(), min: 32, max: 32) })"#;
    let build = compile_files(&[("c/a.ron", &ron[..]), ("c/rock.glb", &model), ("c/strip.png", png.get_ref())]);
    let rock = fwc_compiler::describe(&fwc_tests::built(&build), "models", "rock").unwrap();
    let rock: serde_json::Value = serde_json::from_str(&rock).unwrap();
    assert_eq!(build.published()[0]["value"].as_f64(), rock["triangles"].as_f64());
}

#[test]
fn too_many_fights_are_refused() {
    let many = |parent: &str| (0..400).map(|n| format!(r#""{n}": (extends: "{parent}"),"#)).collect::<String>();
    let ron = format!(
        r#"(weapons: {{ {} }}, targets: {{ {} }}, expectations: {{ "it": (of: TimeToKill(), max: 9) }})"#,
        many("rifle"),
        many("grunt")
    );
    assert_eq!(codes(&compile_files(&[("content/game.ron", GAME), ("content/many.ron", &ron)])), ["limit-exceeded"]);
}

#[test]
fn the_sample_game_keeps_its_expectations() {
    let published = sample_game().published();
    assert!(published.len() >= 8 && published.iter().all(|one| one["holds"] == true), "{}", rendered(sample_game()));
}
