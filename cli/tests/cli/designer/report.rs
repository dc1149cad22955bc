//! `fwc report`.

use std::fs;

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

/// What the page's script has drawn.
fn drawn(project: &Project, options: &[&str]) -> String {
    const QUIET: &str = "--headless --disable-gpu --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --disable-quic";
    // Chromium has no sandbox for root, and will not start unless told so.
    #[cfg(unix)]
    let is_root = std::os::unix::fs::MetadataExt::uid(&project.path(".").metadata().unwrap()) == 0;
    #[cfg(not(unix))]
    let is_root = false;
    let output = program("chromium")
        .args(QUIET.split(' ').chain(is_root.then_some("--no-sandbox")).chain(["--dump-dom"]))
        .args(options)
        .arg(format!("--user-data-dir={}", project.path("profile").display()))
        .arg(format!("file://{}", project.path("report.html").display()))
        .output()
        .unwrap();
    let page = String::from_utf8(output.stdout).unwrap();
    page.rsplit("</script>").next().unwrap().to_owned()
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
    assert_eq!(figures["loot"]["levels"][0]["odds"], json!([[0, 0, 1.0, 4, 1, null], [0, 1, 0.08, 0.08, 36, null]]));
    assert_eq!(figures["missions"][1]["needs"], json!([[0, "all"]]));
    assert_eq!(figures["expectations"][2]["actual"], "0.6 s");
}

#[test]
fn each_time_to_kill_is_drawn_in_its_own_cell() {
    let project = Project::starter();
    let more = r#"(
        damage_tables: { "tough": (default_multiplier: 0.5) },
        weapons: { "strong": (extends: "rifle", damage: (base: 40)) },
    )"#;
    project.write("content/more.ron", more);
    project.write("content/expectations.ron", "");
    let (page, _) = write_report(&project, &["content", "--no-pictures"]);
    let choose = r##"for (const choice of ["tough", "80 m", "Shots"])
        [...document.querySelectorAll("#time-to-kill button")].find((button) => button.textContent === choice).click();
        document.body.innerHTML = `cells ${[...document.querySelectorAll("#time-to-kill td")].map((cell) => cell.textContent)}`;"##;
    project.write("report.html", format!("{page}<script type=\"module\">{choose}</script>"));
    let drawn = drawn(&project, &[]);
    // Shots of 16, and then 40, x 0.6 x 0.5 against 100 health, and against 160 behind armour that stops a fifth.
    assert!(drawn.contains("cells 21,42,9,17"), "{drawn}");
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
    let project = Project::new(&[]);
    let (page, _) = write_report(&project, &[&sample_game(), "--no-pictures"]);
    assert!(page.contains("default-src 'none'"));
    assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("://"));
    let drawn = drawn(&project, &[]);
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
fn every_control_works_on_a_narrow_screen_in_dark_mode() {
    let project = Project::new(&[]);
    let (page, _) = write_report(&project, &[&sample_game(), "--no-pictures"]);
    project.write("report.html", format!("{page}<script type=\"module\">{}</script>", include_str!("reader.js")));
    let drawn = drawn(&project, &["--window-size=390,800", "--blink-settings=preferredColorScheme=0"]);
    let seen = drawn.split_once(r#"id="seen">"#).unwrap().1.split_once("</pre>").unwrap().0;
    let seen: Value = serde_json::from_str(seen).unwrap();
    assert_eq!([&seen["errors"], &seen["overflow"]], [&json!([]), &json!(0)]);
    assert_eq!(seen["background"], "rgb(17, 19, 23)");
    let found = seen["found"].as_array().unwrap();
    assert!(!found.is_empty() && found.iter().all(|name| name == "Ember core"), "{seen}");
    assert!(seen["steps"].as_u64().unwrap() > 50, "{seen}");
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
    let drawn = drawn(&project, &[]);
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
    let drawn = drawn(&project, &[]);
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
