//! Where parts stand: turned, on a model's nodes, or wherever the host puts them.

use fwc_compiler::Build;
use fwc_runtime::effects::{EffectError, Pose};
use fwc_tests::gpu::{Setup, Stage};
use fwc_tests::{built, compile_files, rendered};
use glam::{Vec3, vec3};
use serde_json::json;

use super::*;
use crate::assets::gltf::Gltf;

/// An effect "fx" beside a model "gun". Its "muzzle" is at (0, 0, -4) with +Y along -Z, and its "port" at (2, 0, 0).
fn with_gun(effect: &str) -> Build {
    let mut gun = Gltf::triangle();
    let half = 0.5f32.sqrt();
    let muzzle = json!({ "name": "muzzle", "translation": [0, 0, -2], "rotation": [-half, 0, 0, half] });
    let (port, screw) = (json!({ "name": "port", "translation": [1, 0, 0] }), json!({ "name": "screw" }));
    let children = [muzzle, port, screw.clone(), screw].map(|node| gun.add("nodes", node));
    gun.json["nodes"][0]["children"] = json!(children);
    let content =
        format!("(models: {{ \"gun\": (file: \"gun.glb\", scale: 2) }}, effects: {{ \"fx\": (\n{effect}\n)}})");
    compile_files(&[("content/game.ron", content.into_bytes()), ("content/gun.glb", gun.glb())])
}

#[track_caller]
fn assert_at(found: impl Into<Vec3>, expected: [f32; 3]) {
    let found = found.into();
    assert!(found.abs_diff_eq(expected.into(), 1e-3), "{found} is not {expected:?}");
}

#[test]
fn parts_and_their_tracks_stand_on_the_node_that_they_are_attached_to() {
    let build = with_gun(&format!(
        r#"attachment: (model: "gun", node: "muzzle"),
        emitters: {{
            "flash": (burst: 1, position: (0, 1, 0), spawn: (lifetime: 2, velocity: [0, 3, 0]), {DOT}),
            "case": (burst: 1, attachment: (model: "gun", node: "port"), spawn: (lifetime: 2, velocity: [0, 3, 0]), {DOT}),
        }},
        lights: {{ "glow": (range: 1) }},
        timeline: (tracks: [Position(of: "glow", keys: [(time: 0, value: (0, 0, 0)), (time: 2, value: (0, 10, 0))])]),"#
    ));
    let mut stage = Stage::new(&built(&build), &Setup::default());
    stage.play("fx", [10.0, 0.0, 0.0]);
    stage.run(1.0, 10);
    assert_at(stage.particles("fx", "flash")[0].position, [10.0, 0.0, -8.0]);
    assert_at(stage.particles("fx", "case")[0].position, [12.0, 3.0, 0.0]);
    assert_at(stage.world.lights().next().unwrap().position, [10.0, 0.0, -9.0]);
    assert!(stage.effect("fx").radius().unwrap() >= 11.0);
}

#[test]
fn a_lost_node_is_reported_once_at_its_name() {
    insta::assert_snapshot!(rendered(&with_gun(
        r#"attachment: (model: "gun", node: "Muzzle"),
lights: { "a": (range: 1), "b": (range: 1), "c": (range: 1, attachment: (model: "gun", node: "prt")) },"#
    )));
}

#[test]
fn a_name_that_two_nodes_have_is_refused() {
    insta::assert_snapshot!(rendered(&with_gun(
        r#"attachment: (model: "gun", node: "screw"), lights: { "a": (range: 1) }"#
    )));
}

#[test]
fn a_parts_rotation_turns_as_the_euler_node_does() {
    let mut stage = Stage::of(&format!(
        r#""fx": (emitters: {{
            "part": (burst: 1, rotation: (20, 50, 70), spawn: (lifetime: 1, position: [1, 2, 3]), {DOT}),
            "node": (burst: 1, spawn: (lifetime: 1, position: TransformDirection(Euler([20, 50, 70]), [1, 2, 3])), {DOT}),
        }})"#
    ));
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    assert_at(stage.particles("fx", "part")[0].position, stage.particles("fx", "node")[0].position.into());
}

#[test]
fn the_host_moves_one_emitter_and_its_births_follow_evenly_and_stay_in_view() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            emitters: {{
                "hand": (rate: 100, position: (0, 9, 0), spawn: (lifetime: 1), {DOT}),
                "tracked": (burst: 1, spawn: (lifetime: 1), {DOT}),
            }},
            timeline: (tracks: [Scale(of: "tracked", keys: [(time: 0, value: 1), (time: 1, value: 2)])]),
        )"#
    ));
    let [hand, tracked] = ["hand", "tracked"].map(|name| stage.effect("fx").emitter(name).unwrap());
    let instance = stage.play("fx", [-100.0, 0.0, 0.0]);
    for (x, dt) in [(99.0, 0.0), (101.5, 0.25), (102.5, 0.1)] {
        stage.world.set_emitter_pose(instance, hand, Pose::at([x, 0.0, 0.0])).unwrap();
        stage.step(dt);
    }
    let places = sorted(&stage.particles("fx", "hand"), |particle| particle.position.x);
    assert_eq!(places.len(), 35);
    assert_near(places[0], -0.9, 1e-3);
    assert_even(&places, 0.1, 1e-3);
    assert_at(stage.particles("fx", "tracked")[0].position, [-100.0, 0.0, 0.0]);
    assert!(stage.picture().lit().count() > 100, "the root is far out of view, but the hand is not");
    assert_eq!(stage.world.set_emitter_pose(instance, tracked, Pose::IDENTITY), Err(EffectError::Tracked));

    // The slot's next instance has the authored pose again.
    stage.world.despawn(instance);
    stage.play("fx", [0.0; 3]);
    stage.step(0.1);
    assert!(stage.particles("fx", "hand").iter().all(|particle| particle.position == vec3(0.0, 9.0, 0.0)));
}
