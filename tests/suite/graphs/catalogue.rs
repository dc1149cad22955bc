//! The reference page and the schema follow the catalogue, and the tests cover all of it.

use fwc_compiler::workbench;
use fwc_tests::{assert_current, repository};
use serde_json::{Value, json};

use super::{collisions, distributions, values};

const MARK: &str = "when FWC_UPDATE=1. -->\n";

fn page() -> String {
    std::fs::read_to_string(repository("docs/nodes.md")).unwrap()
}

#[test]
fn the_node_reference_is_current() {
    let page = page();
    let (guide, _) = page.split_once(MARK).unwrap();
    assert_current("docs/nodes.md", &format!("{guide}{MARK}\n{}", workbench::node_reference()));
}

#[test]
fn the_pages_examples_build() {
    let page = page();
    let examples: Vec<_> = page.split("```ron\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert_eq!(examples.len(), 2);
    let build =
        fwc_tests::compile_files(&[("content/effect.ron", examples[0]), ("content/subgraphs.ron", examples[1])]);
    assert_eq!(fwc_tests::rendered(&build), "");
}

#[test]
fn every_node_has_a_test_of_its_value() {
    let tables = [values::ANYWHERE, values::IN_UPDATE, values::IN_RENDER, values::OF_THE_EMITTER, values::ORIENTATIONS];
    let cases = tables.into_iter().flatten().map(|case| case.0).chain(distributions::SHAPES.iter().map(|case| case.0));
    // These have tests of their own.
    let others = ["Parameter", "Subgraph", "CurlNoise", "Turbulence"];
    // These need a scene or a burst, and are in `effects/both`.
    let drawn = "BurstIndex BurstCount Pixels StripDistance Glyph Number SceneColor SixWay PullToSphere CollideDepth";
    let others = others.into_iter().chain([drawn]);
    let cases = cases.chain(collisions::FLOORS).chain(distributions::NOISES.iter().copied()).chain(others);
    let tested: Vec<&str> = cases.flat_map(|case| case.split(|c: char| !c.is_alphanumeric())).collect();
    let untested: Vec<_> = workbench::node_names().into_iter().filter(|name| !tested.contains(name)).collect();
    assert_eq!(untested, [""; 0]);
}

#[test]
fn the_schema_and_the_compiler_agree_on_each_nodes_inputs() {
    let schema = jsonschema::validator_for(&serde_json::from_str(&fwc_compiler::schema()).unwrap()).unwrap();
    let judge = |value: &Value| {
        let content = json!({ "subgraphs": { "s": { "output": value } }, "xp_curves": { "c": { "max_level": 2, "growth": { "Flat": { "step": 1 } } } } });
        (
            schema.is_valid(&content),
            fwc_tests::compile_files(&[("content/game.json", content.to_string())]).bundle().is_some(),
        )
    };
    for good in [
        json!("Position.xz"),
        json!([1, "Age", { "Sin": "Time" }]),
        json!({ "Sin": { "Add": [1, 2, 3] } }),
        json!({ "Gravity": {} }),
        json!({ "Gravity": [0, -3, 0] }),
        json!({ "Compare": [1, 2, "Equal"] }),
        json!({ "Disc": { "outer": 2, "axis": [0, 0, 1] } }),
        json!({ "Ramp": [[0, 1], [1, "#ff0000", "Smooth"]] }),
        json!({ "Attribute": "heat" }),
        json!({ "ConeBurst": { "angle": 180 } }),
        json!({ "Box": [0, { "Sin": "Time" }, 2] }),
        json!({ "Noise": { "octaves": { "Add": [2, 4] } } }),
    ] {
        assert_eq!(judge(&good), (true, true), "{good}");
    }
    for bad in [
        json!({ "Dsic": {} }),
        json!({ "Disc": { "outter": 2 } }),
        json!({ "Mix": { "a": 1, "b": 2 } }),
        json!({ "Mix": [1, 2] }),
        json!({ "Subtract": [1, 2, 3] }),
        json!({ "Age": 1 }),
        json!({ "Compare": { "a": 1, "b": 2, "op": "Same" } }),
        json!({ "Ramp": [0, 1] }),
        json!({ "Attribute": 3 }),
        json!({ "Drag": -0.5 }),
        json!({ "ConeBurst": { "angle": 181 } }),
        json!({ "Box": [1, "Time", -2] }),
        json!({ "RandomLifetime": [1, -1] }),
        json!({ "Noise": { "octaves": 7 } }),
        json!({ "Noise": { "octaves": 1.5 } }),
        json!({ "Sin": 1, "Cos": 2 }),
        json!([]),
    ] {
        assert_eq!(judge(&bad), (false, false), "{bad}");
    }
}
