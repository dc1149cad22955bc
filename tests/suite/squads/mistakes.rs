use fwc_tests::{compile_files, diagnostics, rendered};

use crate::assets::gltf::Gltf;

#[test]
fn roles_that_cannot_fire() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            damage_types: { "kinetic": () },
            weapons: {
                "pistol": (rounds_per_minute: 60, fire_mode: Single, delivery: Hitscan(max_range: 10), damage: (type: "kinetic", base: 1)),
                "knife": (extends: "pistol", delivery: Melee(reach: 2, arc: 90)),
                "railgun": (extends: "pistol", fire_mode: Charge(time: 2, damage_scale: 2)),
            },
            squads: { "raiders": (roles: {
                "sniper": (weapon: "pistol", preferred_range: 30),
                "brute": (weapon: "knife"),
                "heavy": (weapon: "railgun"),
            }) },
        )"#
    ));
}

#[test]
fn bad_roles() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            damage_types: { "kinetic": () },
            weapons: { "pistol": (rounds_per_minute: 60, fire_mode: Single, delivery: Hitscan(max_range: 10), damage: (type: "kinetic", base: 1)) },
            squads: {
                "nobody": (roles: {}),
                "typo": (roles: { "one": (weapon: "pistl", weights: (hiden: 1)) }),
                "odd": (roles: { "one": (weapon: "pistol", crouch_height: 2), "two": (weapon: "pistol", was: ["one"]) }),
            },
        )"#
    ));
}

#[test]
fn bad_cover_maps() {
    let ron = r#"(
    models: { "yard": (file: "yard.glb") },
    cover_maps: {
        "crates": (boxes: [(position: [0, 0, 0], size: [2, 1.5, 2])]),
        "typo": (model: "yard", nodes: ["bdy*"]),
        "no_nodes": (model: "yard"),
        "no_model": (nodes: ["body"]),
    },
)"#;
    let files = [("content/game.ron", ron.into()), ("content/yard.glb", Gltf::triangle().glb())];
    insta::assert_snapshot!(rendered(&compile_files(&files)));
}
