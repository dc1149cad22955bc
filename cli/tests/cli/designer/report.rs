//! `fwc report`.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use base64::Engine;
use serde_json::{Value, json};

use super::program;
use crate::{Project, sample_game};

fn write_report(project: &Project, args: &[&str]) -> (String, Value) {
    project.fwc(&[&["report", "-o", "report.html"], args].concat()).success();
    let page = fs::read_to_string(project.path("report.html")).unwrap();
    let figures = page.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0;
    let figures = serde_json::from_str(figures).unwrap();
    (page, figures)
}

/// Installs the packages that drive the browser, unless they are there. Tests may run in several processes at once.
fn install_browser_driver(folder: &Path) {
    let lock = fs::File::open(folder.join("package-lock.json")).unwrap();
    lock.lock().unwrap();
    if !folder.join("node_modules/playwright-core").exists() {
        let output = program("npm").arg("ci").current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

/// Plays scenarios from `cli/tests/browser` on `report.html`, 390 px wide and in dark mode, and gives what they printed.
#[track_caller]
fn in_browser(project: &Project, scenarios: &[&str]) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    install_browser_driver(folder);
    let mut node = program("node");
    node.arg(folder.join("tests/browser/run.mjs")).arg("report.html").args(scenarios);
    let output = node.env("FWC", env!("CARGO_BIN_EXE_fwc")).current_dir(project.path(".")).output().unwrap();
    assert!(output.status.success(), "{scenarios:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A project that holds the sample game's report.
fn sample_report() -> Project {
    static PAGE: LazyLock<String> =
        LazyLock::new(|| write_report(&Project::new(&[]), &[&sample_game(), "--no-pictures", "--distance", "0,30"]).0);
    Project::new(&[("report.html", &PAGE)])
}

/// The starter with long curves and names, gated drops and pity, nested prerequisites and broken expectations.
/// Its bundle is built from all of that but the expectations.
fn awkward_report() -> (Project, Value) {
    let project = Project::starter();
    project.write("content/extra.ron", include_str!("report_extra.ron"));
    let more = r#"(
        items: { "milk_tooth": (name: "Milk tooth") },
        loot_tables: {
            "kiln_boss": (drop: Item("gem")),
            "cub": (drop: Gated(when: (max_level: 30), drop: Chance(p: By(points: [(20, 0), (22, 0.5)]), drop: Item("milk_tooth")))),
        },
        stats: { "damage": () },
        gear_catalogs: { "guns": (
            stats: { "damage": (scales: Rarity, weapon: Damage) },
            bases: { "rifle": (weapon: "rifle", stats: { "damage": 20 }) },
            rarities: { "plain": (weight: 9), "epic": (weight: 1, stat_scale: 2) },
        ) },
        expectations: { "roomy": (of: TotalXp(curve: "hero", level: 2), min: 50, max: 500, warn: true),
            "tight": (of: TotalXp(curve: "hero", level: 2), max: 5, warn: true) },
    )"#;
    project.write("content/more.ron", more);
    let lenient =
        r#"(expectations: { "broken": (patch: true, abstract: true), "never": (patch: true, abstract: true) })"#;
    project.write("lenient/a.ron", lenient);
    project.fwc(&["build", "content", "lenient"]).success();
    let (_, figures) = write_report(&project, &["content", "--no-pictures", "--distance", "75,0,47.5"]);
    (project, figures)
}

#[test]
fn the_figures_are_the_game_s() {
    let (_, figures) = write_report(&Project::starter(), &["content", "--no-pictures", "--title", "Mine"]);
    assert_eq!(figures["title"], "Mine");
    // Seven shots of 16 at 600 a minute kill 100 health.
    assert_eq!([&figures["duels"]["seconds"][0], &figures["duels"]["shots"][0]], [&json!(0.6), &json!(7)]);
    assert_eq!(figures["weapons"][0]["falloff"], json!([[0, 16], [25, 16], [70, 9.6], [100, 9.6]]));
    let recoil = figures["weapons"][0]["recoil"].as_array().unwrap();
    assert_eq!((recoil.len(), recoil[1][1].as_f64()), (24, Some(0.5)));
    assert_eq!(figures["damage"]["tables"][0]["listed"], json!([[0, 0, 1.5], [0, 1, 0.5]]));
    assert_eq!(figures["curves"][0]["levels"][1][1], 80);
    assert_eq!(
        figures["loot"]["tables"][0]["odds"][0],
        json!([[0, 1.0, 4, 1, null, 1.0], [1, 0.08, 0.08, 36, null, 0.08]])
    );
    assert_eq!(figures["missions"][1]["needs"], json!([[0, "needs"]]));
    assert_eq!(figures["expectations"][2]["actual"], "0.6 s");
}

#[test]
fn each_time_to_kill_is_drawn_in_its_own_cell() {
    let project = Project::starter();
    let more = r#"(
        damage_tables: { "tough": (default_multiplier: 0.5) },
        weapons: { "strong": (extends: "rifle", damage: (base: 40)) },
    )"#;
    project.write("steady/a.ron", r#"(weapons: { "rifle": (patch: true, handling: None) })"#);
    project.write("content/more.ron", more);
    project.write("content/expectations.ron", "");
    write_report(&project, &["content", "steady", "--no-pictures"]);
    in_browser(&project, &["eachTimeToKillIsInItsOwnCell"]);
}

#[test]
fn effects_and_art_packs_have_pictures() {
    let project = Project::starter();
    let pack = r##"(
        legends: { "cave": (kinds: { "rock": (symbols: "o") }, sample: ["oo"]) },
        art_packs: { "ascii": (legends: ["cave"], projection: TopDown, looks: { "rock": (art: Glyph(glyph: "#", color: "#00ff00")) }) },
    )"##;
    project.write("content/pack.ron", pack);
    let (_, figures) = write_report(&project, &["content"]);
    for (gallery, channel) in [("effects", 0), ("packs", 1)] {
        let data = figures[gallery]["pictures"][0]["image"].as_str().unwrap().split_once(',').unwrap().1;
        let picture = image::load_from_memory(&base64::prelude::BASE64_STANDARD.decode(data).unwrap()).unwrap();
        let bright = picture.to_rgb8().pixels().filter(|pixel| pixel[channel] > 150).count();
        assert!(bright > 50, "{gallery}: {bright}");
    }
}

#[test]
fn with_no_adapter_the_page_says_why_it_has_no_pictures() {
    let project = Project::starter();
    let output = project.command(&["report", "content"]).env("WGPU_BACKEND", "noop").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no pictures"), "{output:?}");
    assert!(fs::read_to_string(project.path("build/report.html")).unwrap().contains("had no graphics adapter"));
}

#[test]
fn the_sample_game_draws_every_section_with_no_network() {
    let project = sample_report();
    let page = fs::read_to_string(project.path("report.html")).unwrap();
    assert!(page.contains("default-src 'none'"));
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("://"));
    let drawn = in_browser(&project, &["dump"]);
    for (section, mark) in [
        ("expectations", "rifle_against_scavenger"),
        ("time-to-kill", r#"<table class="heat">"#),
        ("weapons", r#"<g class="cones"><circle"#),
        ("damage-chart", "×1.5"),
        ("xp-curves", "hero"),
        ("drop-odds", "Copper coil"),
        ("gear", "masterwork"),
        ("missions", r#"<path class="edge"#),
        ("effects", "campfire"),
        ("art-packs", "<figure"),
    ] {
        let inside = drawn.split_once(&format!(r#"<section id="{section}">"#)).map_or("", |(_, rest)| rest);
        assert!(inside.split("</section>").next().unwrap().contains(mark), "{section}: {inside:.2000}");
    }
    assert!(!drawn.contains("NaN") && !drawn.contains("undefined"));
}

#[test]
fn nothing_overlaps_or_is_cut_at_any_width() {
    in_browser(&sample_report(), &["nothingOverlapsOrIsCut"]);
    in_browser(&awkward_report().0, &["nothingOverlapsOrIsCut"]);
}

#[test]
fn every_control_works() {
    in_browser(&sample_report(), &["everyControlWorks"]);
}

#[test]
fn the_keyboard_keeps_its_place() {
    in_browser(&sample_report(), &["focusIsNeverHidden", "focusStaysAfterEachChoice", "spaceOpensAMissionInView"]);
}

#[test]
fn charts_are_read_by_keyboard() {
    let project = Project::starter();
    write_report(&project, &["content", "--no-pictures"]);
    in_browser(&project, &["chartsAreReadByKeyboard"]);
}

#[test]
fn choices_are_kept_in_the_link() {
    in_browser(&sample_report(), &["choicesSurviveAReload"]);
}

#[test]
fn the_page_agrees_with_the_commands() {
    let (project, _) = awkward_report();
    in_browser(
        &project,
        &[
            "xpIsExactAtEveryLevel",
            "timesToKillAreThoseOfTheQuery",
            "oddsAreThoseOfTheQuery",
            "dropsAreFoundExactlyAndBehindFlags",
            "aBrokenExpectationSaysThatItStopsTheBuild",
        ],
    );
}

/// Every prerequisite over three missions, to a depth of two joins, against the truth table of what was written.
#[test]
fn the_mission_graph_keeps_the_logic_of_each_prerequisite() {
    /// Whether a node of the graph holds, when the bits of `done` say which of the first three missions are done.
    fn holds(figures: &Value, need: &Value, done: usize) -> bool {
        let node = need[0].as_u64().unwrap() as usize;
        let Some(condition) = node.checked_sub(figures["missions"].as_array().unwrap().len()) else {
            return (done >> node & 1 == 1) == (need[1] == "needs");
        };
        let condition = &figures["conditions"][condition];
        let mut parts = condition["needs"].as_array().unwrap().iter().map(|part| holds(figures, part, done));
        if condition["name"] == "all of" { parts.all(|part| part) } else { parts.any(|part| part) }
    }
    // Each is RON with its truth table, one bit for each set of missions that are done.
    let done = |id: &str, table: u8| (format!("Done({id:?})"), table);
    let both_ways = |(ron, table): (String, u8)| [(format!("Not({ron})"), !table), (ron, table)];
    let join = |left: &[(String, u8)], right: &[(String, u8)]| {
        let mut joined = Vec::new();
        for ((a, x), (b, y)) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            joined.extend(both_ways((format!("All([{a}, {b}])"), x & y)));
            joined.extend(both_ways((format!("Any([{a}, {b}])"), x | y)));
        }
        joined
    };
    let pairs = join(&both_ways(done("a", 0b1010_1010)), &both_ways(done("b", 0b1100_1100)));
    let all = join(&pairs, &both_ways(done("c", 0b1111_0000)));
    let missions: String =
        all.iter().enumerate().map(|(n, (ron, _))| format!(r#""m{n:03}": (requires: {ron}),"#)).collect();
    let project =
        Project::new(&[("content/a.ron", &format!(r#"(missions: {{ "a": (), "b": (), "c": (), {missions} }})"#))]);
    let (_, figures) = write_report(&project, &["content", "--no-pictures"]);
    for (n, (ron, table)) in all.iter().enumerate() {
        let needs = figures["missions"][3 + n]["needs"].as_array().unwrap();
        for done in 0..8 {
            assert_eq!(needs.iter().all(|need| holds(&figures, need, done)), table >> done & 1 == 1, "{ron} at {done}");
        }
    }
}

#[test]
fn long_curves_skip_levels_but_keep_every_digit() {
    let curves: String =
        (0..3).map(|n| format!(r#""{n}": (max_level: 100000, growth: Power(step: 81, rate: 2)),"#)).collect();
    let project =
        Project::built(&format!(r#"(xp_curves: {{ {curves} "short": (max_level: 999, growth: Flat(step: 1)) }})"#));
    let (_, figures) = write_report(&project, &["content", "--no-pictures", "--level", "99998"]);
    assert_eq!(figures["curves"][3]["levels"].as_array().unwrap().len(), 999);
    let totals = project.fwc(&["query", "xp", "build/content.fwb", "0", "--json"]).json();
    let levels = figures["curves"][0]["levels"].as_array().unwrap();
    assert!(levels.len() < 50_000 && levels.iter().any(|row| row[0] == 99_998 && row[1].is_string()));
    for row in levels {
        let wanted = &totals["totals"][row[0].as_u64().unwrap() as usize - 1];
        assert_eq!(row[1].to_string().trim_matches('"'), wanted.to_string());
    }
}

#[test]
fn odds_follow_inputs_and_uniques_have_their_ranges() {
    let project = Project::built(
        r#"(
        items: { "gem": () },
        stats: { "power": () },
        loot_inputs: { "luck": (default: 1, min: 0, max: 2) },
        loot_tables: { "ore": (drop: Chance(p: By(input: "luck", points: [(0, 0.1), (2, 0.5)]), drop: Item("gem"))) },
        gear_catalogs: { "charms": (
            stats: { "power": (scales: Fixed) },
            bases: { "ring": (stats: { "power": 10 }), "pin": (stats: { "power": 1 }) },
            rarities: { "common": (weight: 9), "fabled": (weight: 1) },
            uniques: { "halo": (base: "ring", rarity: "fabled", affixes: {
                "glow": (stat: "power", roll: Add(min: 5, max: 7)),
            }) },
        ) },
        )"#,
    );
    let (_, figures) = write_report(&project, &["content", "--no-pictures", "--input", "luck=0.5"]);
    assert_eq!(figures["loot"]["inputs"], json!([{ "id": "luck", "values": [1.0, 0.0, 0.5, 2.0] }]));
    let ore = &figures["loot"]["tables"][0];
    for (case, chance) in [("0,0", 0.3), ("0,1", 0.1), ("0,2", 0.2), ("0,3", 0.5)] {
        assert_eq!(ore["odds"][ore["cases"][case].as_u64().unwrap() as usize][0][1], chance);
    }
    let gear = figures["gear"].to_string();
    assert!(gear.contains("halo (unique)") && gear.contains("[15,17]"), "{gear}");
}

#[test]
fn authors_text_stays_text() {
    const MARKUP: &str = "</script><!--<script><blink>@@&amp;'`${x}\u{2028}";
    let project = Project::starter();
    for entry in fs::read_dir(project.path("content")).unwrap() {
        let path = entry.unwrap().path();
        let ids = ["rifle", "Rifle", "grunt", "Grunt", "fire", "flesh", "gem", "Gem", "hero", "Arrival", "sparks"];
        let mark = |text: String, id: &&str| text.replace(&format!("\"{id}\""), &format!("\"{id}{MARKUP}\""));
        fs::write(&path, ids.iter().fold(fs::read_to_string(&path).unwrap(), mark)).unwrap();
    }
    let (page, figures) = write_report(&project, &["content", "--no-pictures", "--title", MARKUP]);
    assert_eq!(figures["weapons"][0]["id"], format!("rifle{MARKUP}"));
    assert!(!page.contains("<blink") && page.matches("</script>").count() == 2);
    let drawn = in_browser(&project, &["dump"]);
    // Outside the quotes of attributes.
    let text: String = drawn.split('"').step_by(2).collect();
    assert!(drawn.matches("&lt;blink&gt;@@&amp;amp;").count() >= 10 && !text.contains("<blink"), "{drawn}");
}

#[test]
fn thousands_of_definitions_are_drawn_a_page_at_a_time() {
    let project = Project::starter();
    let many = |one: fn(usize) -> String| (0..1500).map(|n| format!("\"{n}\": {},", one(n))).collect::<String>();
    let weapons = many(|_| r#"(extends: "rifle")"#.into());
    let tables = many(|n| format!(r#"(drop: Chance(p: {}, drop: Item("gem")))"#, 1.0 / (n + 2) as f64));
    let missions = many(|n| if n == 0 { "()".into() } else { format!(r#"(requires: Done("{}"))"#, n / 3) });
    project.write(
        "content/many.ron",
        format!("(weapons: {{{weapons}}}, loot_tables: {{{tables}}}, missions: {{{missions}}})"),
    );
    let (page, figures) = write_report(&project, &["content", "--no-pictures"]);
    assert!(figures["weapons"].as_array().unwrap().len() == 1501 && page.len() < 2 << 20, "{}", page.len());
    let drawn = in_browser(&project, &["dump"]);
    assert!(drawn.contains("of 1,501 weapons") && drawn.matches('<').count() < 10_000);
}

#[test]
fn a_broken_expectation_is_on_the_page() {
    let project = Project::starter();
    let hope = r#"(expectations: { "hope": (of: TimeToKill(weapon: "rifle", target: "grunt"), max: 0.1) })"#;
    project.write("content/expectations.ron", hope);
    assert!(project.fwc(&["validate", "content"]).failure(1).contains("expectation-broken"));
    let (_, figures) = write_report(&project, &["content", "--no-pictures"]);
    assert_eq!(
        [&figures["expectations"][0]["holds"], &figures["expectations"][0]["actual"]],
        [&json!(false), &json!("0.6 s")]
    );
}

#[test]
fn content_with_errors_gives_no_page() {
    let project = Project::new(&[("content/a.ron", "(")]);
    assert!(project.fwc(&["report", "content", "-o", "report.html"]).failure(1).contains("a.ron"));
    assert!(!project.path("report.html").exists());
}
