use fwc_compiler::Build;
use fwc_tests::{codes, compile_files, rendered};
use insta::assert_snapshot;
use serde_json::json;

use super::gltf::Gltf;
use super::textures::png;

const ASSETS: &str = r#"(
    textures: { "atlas": (file: "atlas.png", regions: { "stone": (width: 8, height: 8), "walk": (x: 8, width: 24, height: 8) }) },
    models: { "kit": (file: "kit.glb") },
    effects: {
        "flame": (lights: { "glow": (range: 2) }),
        "ghost_flame": (lights: { "glow": (range: 1) }),
        "lava": (lights: { "glow": (range: 3) }),
    },
)"#;

/// Compiles a file beside an atlas, a model and three effects.
pub fn compile(ron: &str) -> Build {
    let mut kit = Gltf::triangle();
    kit.clip("Idle", 1.0);
    kit.clip("Walk", 2.0);
    kit.add("nodes", json!({ "name": "pivot" }));
    kit.json["scenes"][0]["nodes"] = json!([0, 1]);
    compile_files(&[
        ("content/packs.ron", ron.as_bytes()),
        ("content/assets.ron", ASSETS.as_bytes()),
        ("content/atlas.png", &png(32, 8, &[[255; 4]])),
        ("content/kit.glb", &kit.glb()),
    ])
}

#[test]
fn legends_that_make_no_sense() {
    assert_snapshot!(rendered(&compile(
        r##"(legends: { "cave": (
    kinds: {
        "floor": (symbols: ".,"),
        "rubble": (symbols: ";,"),
        "torch": (symbols: "t", over: "wal"),
        "wall": (symbols: "#", over: "moss"),
        "moss": (over: "wall"),
        "vine": (over: "moss"),
    },
    sample: ["#t#", "#?."],
) })"##
    )));
}

#[test]
fn packs_that_do_not_cover_their_legend() {
    assert_snapshot!(rendered(&compile(
        r#"(
    legends: { "cave": (kinds: { "floor": (), "torch": () }) },
    art_packs: {
        "bare": (projection: TopDown, legends: ["cave"], looks: { "floor": (art: Invisible) }),
        "misspelt": (projection: TopDown, legends: ["cave"], looks: {
            "floor": (art: Invisible),
            "troch": (art: Invisible),
        }),
    },
)"#
    )));
}

#[test]
fn looks_that_lead_nowhere() {
    assert_snapshot!(rendered(&compile(
        r#"(
    legends: { "cave": (kinds: { "floor": (), "wall": (), "bat": (), "rat": () }) },
    art_packs: { "odd": (projection: TopDown, legends: ["cave"], looks: {
        "floor": (art: Glyph(glyph: ".", color: "grey")),
        "wall": (
            art: Sprite(texture: "atlas", region: "stones"),
            north: Sprite(texture: "atlas", region: "walk", frames: 5),
        ),
        "bat": (art: Model(model: "kit", node: "Body", clip: "walk")),
        "rat": (art: Model(model: "kit", node: "pivot")),
    }) },
)"#
    )));
}

#[test]
fn a_mode_that_no_pack_serves() {
    assert_snapshot!(rendered(&compile(r#"(art_modes: { "diorama": (projection: Isometric) })"#)));
}

#[test]
fn a_region_outside_its_atlas_is_one_error_at_the_region() {
    let build = compile(
        r#"(
    textures: { "small": (file: "atlas.png", regions: { "stone": (x: 28, width: 8, height: 8) }) },
    legends: { "cave": (kinds: { "floor": () }) },
    art_packs: { "tiles": (projection: TopDown, legends: ["cave"], looks: {
        "floor": (art: Sprite(texture: "small", region: "stone")),
    }) },
)"#,
    );
    assert_eq!(codes(&build).len(), 1);
    assert_snapshot!(rendered(&build));
}

#[test]
fn a_cell_holds_eight_kinds_and_no_more() {
    let tower = |height: usize| {
        let kinds: String = (1..height).map(|kind| format!(r#""k{kind}": (over: "k{}"),"#, kind - 1)).collect();
        codes(&compile(&format!(r#"(legends: {{ "tower": (kinds: {{ "k0": (), {kinds} }}) }})"#)))
    };
    assert_eq!(tower(8), [""; 0]);
    assert_eq!(tower(9), ["limit-exceeded"]);
    assert_eq!(tower(40), ["limit-exceeded"]);
}
