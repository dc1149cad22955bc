//! Builds with little memory, a disk that fills, a sudden end, and each other for company.

use std::fs;
use std::io::Cursor;
use std::process::{Command, Output, Stdio};

use serde_json::{Map, json};

use crate::Project;

const TWO_GIB: &str = "ulimit -v 2097152";

/// Runs `fwc build content` in a shell that `setup` has restricted.
fn build_after(project: &Project, setup: &str) -> Output {
    let script = format!("{setup}; exec \"$0\" build content");
    let mut shell = Command::new("sh");
    // Each thread's stack counts against the cap, and a machine may have very many cores.
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_fwc")]).env("RAYON_NUM_THREADS", "4");
    shell.current_dir(project.path(".")).output().unwrap()
}

#[track_caller]
fn refused_within_two_gib(project: &Project, said: &str) {
    let output = build_after(project, TWO_GIB);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && errors.contains(said), "{said}: {}\n{errors:.2000}", output.status);
}

/// `count` definitions, each made from the number of the one before.
fn chain(count: usize, definition: impl Fn(usize) -> String) -> String {
    (1..=count).map(|nth| format!("\"{nth}\": {},\n", definition(nth - 1))).collect()
}

#[test]
fn small_files_that_expand_hugely_are_refused() {
    let tables = chain(200, |last| format!(r#"(drop: All([Table("{last}"), Table("{last}")]))"#));
    let heirs = chain(2000, |last| format!(r#"(extends: ["{last}", "{last}"])"#));
    let subgraphs = chain(60, |last| format!(r#"(output: Add(Subgraph("{last}"), Subgraph("{last}")))"#));
    let emitter = r#"emitters: { "a": (burst: 1, spawn: (lifetime: 1), render: (color: Subgraph("60"))) }"#;
    for (ron, said) in [
        (format!(r#"(items: {{ "a": () }}, loot_tables: {{ "0": (drop: Item("a")), {tables} }})"#), "drops_per_roll"),
        (format!(r#"(items: {{ "0": (), {heirs} }})"#), "256 generations"),
        (r#"(xp_curves: { "a": (max_level: 4000000000, growth: Flat(step: 1)) })"#.into(), "100000"),
        (format!("(items: {})", "[".repeat(1_000_000)), "128 deep"),
        (
            format!(r#"(subgraphs: {{ "0": (output: 1), {subgraphs} }}, effects: {{ "a": ({emitter}) }})"#),
            "10000 nodes",
        ),
    ] {
        refused_within_two_gib(&Project::new(&[("content/a.ron", &ron)]), said);
    }
}

#[test]
fn many_definitions_that_are_each_within_the_limits_are_refused_together() {
    let heirs = chain(20_000, |_| r#"(extends: "0")"#.into());
    for (kind, parent, said) in [
        ("xp_curves", "max_level: 100000, growth: Flat(step: 1)".into(), "baked_bytes"),
        ("xp_curves", format!("max_level: 2, growth: Table([{}])", "1,".repeat(50_000)), "20000000 values"),
        ("effects", r#"meshes: { "a": (render: (color: 1)), "b": (render: (color: 1)) }"#.into(), "baked_bytes"),
        ("items", format!("name: \"{}\"", "a".repeat(500_000)), "20000000 values"),
    ] {
        let ron = format!(r#"({kind}: {{ "0": ({parent}), {heirs} }})"#);
        refused_within_two_gib(&Project::new(&[("content/a.ron", &ron)]), said);
    }
}

#[test]
fn heirs_that_each_repeat_many_mistakes_are_cut_short() {
    let (kinds, heirs) = (chain(400, |_| "()".into()), chain(20_000, |_| r#"(extends: "0")"#.into()));
    let pack = r#"(projection: TopDown, legends: ["a"], looks: {})"#;
    let ron = format!(r#"(legends: {{ "a": (kinds: {{ {kinds} }}) }}, art_packs: {{ "0": {pack}, {heirs} }})"#);
    refused_within_two_gib(&Project::new(&[("content/a.ron", &ron)]), "more than 100000 errors");
}

/// One pixel, under a header that claims a square, in a file that is long enough to hold that.
fn jpeg_claiming(side: u16) -> Vec<u8> {
    let mut file = Vec::new();
    image::RgbImage::new(1, 1).write_to(&mut Cursor::new(&mut file), image::ImageFormat::Jpeg).unwrap();
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    file[frame + 5..frame + 9].copy_from_slice(&side.to_be_bytes().repeat(2));
    file.resize(600_000, 0);
    file
}

#[test]
fn assets_are_measured_before_any_is_decoded() {
    let model = json!({
        "asset": { "version": "2.0" },
        "accessors": [{ "type": "VEC3", "componentType": 5126, "count": 3_000_000 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    });
    for (kind, file, copies, said) in [
        ("textures", jpeg_claiming(60_000), 1, "the limit for a side is 16384"),
        ("textures", jpeg_claiming(16_384), 1, "this texture takes 1431655764 bytes"),
        ("textures", jpeg_claiming(8192), 1, "has only 600000 bytes, and would expand to 357913940"),
        ("textures", jpeg_claiming(4096), 100, "the content takes 8947848400 bytes"),
        ("textures", jpeg_claiming(4096), 2_000, "the content takes more than"),
        ("models", model.to_string().into(), 100, "baked_bytes"),
    ] {
        let ron = format!("({kind}: {{ {} }})", chain(copies, |_| r#"(file: "asset")"#.into()));
        let project = Project::new(&[("content/a.ron", &ron)]);
        project.write("content/asset", file);
        refused_within_two_gib(&project, said);
    }
}

#[test]
fn a_table_s_schema_cannot_expand_hugely() {
    let nested = (0..12).fold(json!({ "type": "number", "default": 1 }), |inner, _| {
        let item = json!({ "type": "object", "properties": { "a": inner } });
        json!({ "type": "array", "items": item, "default": vec![json!({}); 10] })
    });
    let long = json!({ "type": "array", "items": { "type": "number" }, "default": vec![1; 50_000] });
    for (field, fields, rows, said) in
        [(&nested, 1, 1, "baked_bytes"), (&long, 1, 20_000, "baked_bytes"), (&long, 3000, 1, "2000000 values")]
    {
        let properties = Map::from_iter((0..fields).map(|nth| (format!("f{nth}"), json!({ "$ref": "#/$defs/a" }))));
        let schema =
            json!({ "x-fwc-table": "own", "type": "object", "properties": properties, "$defs": { "a": field } });
        let ron = format!("(own: {{ {} }})", chain(rows, |_| "()".into()));
        let project = Project::new(&[("content/own.schema.json", &schema.to_string()), ("content/a.ron", &ron)]);
        refused_within_two_gib(&project, said);
    }
}

#[test]
fn a_file_past_the_size_limit_is_not_read() {
    let project = Project::new(&[("content/a.ron", "")]);
    fs::File::create(project.path("content/a.ron")).unwrap().set_len(8 << 30).unwrap();
    refused_within_two_gib(&project, "file_bytes");
}

fn curve(levels: usize) -> String {
    format!(r#"(xp_curves: {{ "a": (max_level: {levels}, growth: Flat(step: 1)) }})"#)
}

#[test]
fn a_write_that_fails_or_is_killed_leaves_the_last_bundle() {
    let project = Project::built(&curve(3));
    let good = fs::read(project.path("build/content.fwb")).unwrap();
    project.write("content/game.ron", curve(10_000));

    // A write past the file size limit fails as one on a full disk does, or, by default, kills.
    let full = build_after(&project, "trap '' XFSZ; ulimit -f 8");
    assert_eq!(full.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&full.stderr).contains("cannot write build/content.fwb"));
    assert_eq!(
        fs::read_dir(project.path("build")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_file()).count(),
        1
    );
    assert_eq!(build_after(&project, "ulimit -c 0; ulimit -f 8").status.code(), None);
    assert_eq!(fs::read(project.path("build/content.fwb")).unwrap(), good);
    project.fwc(&["build", "content"]).success();
}

#[test]
fn builds_at_once_leave_one_of_their_bundles() {
    let project = Project::new(&[("a/x.ron", &curve(90_000)), ("b/x.ron", &curve(50_000))]);
    let start = |folder| project.command(&["build", folder, "-o", "both.fwb"]).stdout(Stdio::null()).spawn().unwrap();
    for mut build in ["a", "b", "a", "b"].map(start) {
        assert!(build.wait().unwrap().success());
        let levels = project.fwc(&["inspect", "both.fwb", "xp_curves/a", "--json"]).json()["max_level"].clone();
        assert!(levels == 90_000 || levels == 50_000);
    }
}
