//! Small files that would expand without end are refused, each with one error.

use fwc_compiler::{Build, Compiler, Memory};
use fwc_tests::{compile_files, rendered};
use insta::assert_snapshot;

use crate::assets::gltf::Gltf;

/// `d0` is this subgraph, and each later one uses the one before it twice.
fn doubling(first: &str) -> String {
    let double = |n| format!(r#""d{n}": (output: Add(Subgraph("d{0}"), Subgraph("d{0}"))),"#, n - 1);
    format!(r#"(subgraphs: {{ "d0": {first}, {} }})"#, (1..60).map(double).collect::<String>())
}

/// Its emitters each use the subgraph `d{depth}` once.
fn effect(emitters: usize, depth: usize) -> String {
    let emitter =
        |n| format!("\"e{n}\": (burst: 1, spawn: (lifetime: 1),\nrender: (color: Subgraph(\"d{depth}\"))),\n");
    format!("(effects: {{ \"big\": (emitters: {{\n{}}})}})", (0..emitters).map(emitter).collect::<String>())
}

fn compile(first: &str, emitters: usize, depth: usize) -> Build {
    compile_files(&[("content/effect.ron", effect(emitters, depth)), ("content/subgraphs.ron", doubling(first))])
}

#[track_caller]
fn only_message(build: &Build) -> &str {
    let [diagnostic] = build.diagnostics() else { panic!("not one diagnostic:\n{}", rendered(build)) };
    &diagnostic.message
}

const TOO_MANY_NODES: &str = "this graph has more than 10000 nodes once subgraphs are expanded";
const TOO_MANY_OPERATIONS: &str =
    "this graph has more than 60000 operations; noise with many octaves and long curves take the most";

#[test]
fn subgraphs_that_double_are_refused() {
    assert_snapshot!(rendered(&compile("(output: 1)", 1, 59)));
}

#[test]
fn what_is_not_a_node_counts_too() {
    let list = |count, item: &dyn Fn(usize) -> String| (0..count).map(item).collect::<Vec<_>>().join(", ");
    let name = "n".repeat(100_000);
    for first in [
        format!(r#"(nodes: {{ "{name}": 1 }}, output: "{name}")"#),
        format!(r#"(nodes: {{ {}, "n2000": 1 }}, output: "n0")"#, list(2000, &|n| format!(r#""n{n}": "n{}""#, n + 1))),
        format!(r#"(nodes: {{ "n": 1 }}, output: "n{}")"#, ".x".repeat(5000)),
    ] {
        // Its 1,024 copies have fewer nodes than the limit.
        assert_eq!(only_message(&compile(&first, 1, 10)), TOO_MANY_NODES, "{first:.60}");
    }
    let curve = format!("(output: Ramp([{}]))", list(256, &|n| format!("({n}, 1)")));
    assert_eq!(only_message(&compile(&curve, 1, 10)), TOO_MANY_OPERATIONS);
}

#[test]
fn a_few_nodes_of_noise_can_be_too_many_operations() {
    assert_eq!(only_message(&compile("(output: Noise(p: RandomDirection, octaves: 6))", 1, 6)), TOO_MANY_OPERATIONS);
}

#[test]
fn graphs_that_each_fit_can_be_too_much_for_their_effect() {
    assert_eq!(
        only_message(&compile("(output: 1)", 64, 11)),
        "with this graph, the effect has more than 50000 nodes once subgraphs are expanded"
    );
}

#[test]
fn a_mistake_in_a_doubled_subgraph_is_reported_once() {
    let build = compile(r#"(output: Attribute("heat"))"#, 1, 59);
    assert_eq!(only_message(&build), r#"the attribute "heat" is read but never written"#);
}

#[test]
fn a_model_with_too_many_triangles_to_spawn_on_is_refused() {
    let mut gltf = Gltf::triangle();
    let indices = gltf.accessor("SCALAR", 5121, 3 * 100_001, &[0, 1, 2].repeat(100_001));
    gltf.primitive()["indices"] = indices.into();
    let source = r#"(models: { "m": (file: "m.glb") }, effects: { "e": (emitters: { "a": (burst: 1,
        spawn: (lifetime: 1, position: MeshPoint("m")), render: (color: 1))})})"#;
    let build = compile_files(&[("content/game.ron", source.into()), ("content/m.glb", gltf.glb())]);
    assert_eq!(only_message(&build), "an emitter can spawn on 100000 triangles, but this makes 100001");
}

#[test]
fn the_node_limit_can_be_lowered() {
    let build = compile_files(&[
        ("content/fwc.ron", "(limits: (graph_nodes: 20))".to_owned()),
        ("content/effect.ron", effect(1, 4)),
        ("content/subgraphs.ron", doubling("(output: 1)")),
    ]);
    assert_eq!(only_message(&build), "this graph has more than 20 nodes once subgraphs are expanded");
}

#[test]
fn copies_of_an_effect_count_towards_a_limit_on_the_build() {
    let copies = |count| {
        let copies: String = (0..count).map(|n| format!("\"copy {n}\": (extends: \"big\"),\n")).collect();
        format!("(effects: {{\n{copies}}})")
    };
    let memory = Memory::default();
    memory.insert("content/fwc.ron", "(limits: (effect_operations: 12000))");
    memory.insert("content/effect.ron", effect(1, 10));
    memory.insert("content/subgraphs.ron", doubling("(output: 1)"));
    let mut compiler = Compiler::new(["content"]).sources(memory.clone());
    let mut build_with = |count| {
        memory.insert("content/copies.ron", copies(count));
        rendered(&compiler.build())
    };
    assert_eq!(build_with(1), "");
    let refusal = build_with(2000);
    assert_snapshot!(refusal);
    // A rebuild lowers only what was left undone, and still counts all.
    assert_eq!([build_with(4), build_with(4), build_with(4)], [(); 3].map(|()| refusal.clone()));
    assert_eq!(build_with(1), "");
}

#[test]
fn an_inner_effect_counts_in_each_place_and_the_error_gives_the_amount_needed() {
    let build = |limit: usize| {
        let outer = r#"(effects: { "outer": (effects: { "a": (effect: "big"), "b": (effect: "big") }) })"#;
        compile_files(&[
            ("content/fwc.ron", format!("(limits: (effect_operations: {limit}))")),
            ("content/effect.ron", effect(1, 10)),
            ("content/outer.ron", outer.to_owned()),
            ("content/subgraphs.ron", doubling("(output: 1)")),
        ])
    };
    let refused = build(15_000);
    let needed: usize = only_message(&refused).split(' ').nth(5).unwrap().parse().unwrap();
    assert_eq!([needed - 1, needed].map(|limit| build(limit).bundle().is_some()), [false, true]);
}
