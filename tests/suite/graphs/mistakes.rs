//! What a graph's mistakes look like. Each is reported once, and none hides another.

use fwc_tests::{codes, compile, compile_files, diagnostics, rendered};
use insta::assert_snapshot;

/// An effect with one emitter, which has these fields.
fn effect(fields: &str) -> String {
    let fields: Vec<_> = fields.trim().lines().map(str::trim).collect();
    format!(
        "(effects: {{ \"e\": (parameters: {{ \"level\": (default: 1, min: 0, max: 1) }}, emitters: {{ \"a\": (burst: 1,\n{}\n)}})}})",
        fields.join("\n")
    )
}

fn mistakes(fields: &str) -> String {
    diagnostics(&effect(fields))
}

#[test]
fn unknown_names() {
    assert_snapshot!(mistakes(
        r#"spawn: (nodes: { "speed": Random(1, 2) }, position: Spehre(1), lifetime: "sped",
               velocity: ConeBurst(angel: 20), attributes: { "heat": Parameter("levl"), "mass": "level" }),
           update: (forces: [PointForce(falloff: Invers)], kill: Compare(Attribute("heta"), "Position.q")),
           render: (color: Texture("smoke"), size: "heat", roll: Split(Flipbook(2, 2), "blnd")),"#
    ));
}

#[test]
fn wrong_types() {
    assert_snapshot!(mistakes(
        r##"spawn: (position: [1, 2], lifetime: Length(Add([1, 2], [1, 2, 3])),
               attributes: { "a": ["#ffffff", 0.5], "b": (x: 1), "c": Noise(octaves: 9), "d": Sphere(surface: Compare(Id, 3)) }),
           update: (forces: [CollidePlane, Gravity(velocity: 0)], kill: Age),
           render: (color: "#ff80", orientation: Translation(1), size: Ramp([0, 1])),"##
    ));
}

#[test]
fn habits_from_other_tools() {
    assert_snapshot!(mistakes(
        "spawn: (lifetime: 1), update: (forces: [Gravity(9.8), Wind(0), Turbulence(2)]),
         render: (color: Fade([255, 128, 0], 0.5)),"
    ));
}

#[test]
fn missing_and_extra_inputs() {
    assert_snapshot!(mistakes("spawn: (lifetime: Mix(a: 1)),\nrender: (color: Subtract(1, 2, 3), size: Age(2)),"));
}

#[test]
fn cycles() {
    assert_snapshot!(mistakes(
        r#"spawn: (position: Radial, lifetime: "a",
               nodes: { "a": Add("b", "c"), "b": Sin("c"), "c": Cos("a") }),
           update: (forces: [Drag(Length(NextVelocity))]),
           render: (color: 1),"#
    ));
}

#[test]
fn nodes_in_the_wrong_graph() {
    assert_snapshot!(mistakes(
        r#"spawn: (lifetime: Dt, velocity: Gravity, attributes: { "size": Ramp([(0, 1), (1, 0)]) }),
           update: (kill: Compare(CameraDistance, 1)),
           render: (color: Inherited("tint", 1), size: Fresnel),"#
    ));
}

#[test]
fn attributes() {
    assert_snapshot!(mistakes(
        r#"spawn: (lifetime: 1, attributes: { "size": 1 }),
           update: (attributes: { "size": [1, 2], "spin": Integrate(Attribute("spin"), 90) }),
           render: (color: 1, orientation: AlignToVelocity),"#
    ));
}

#[test]
fn bad_numbers_and_keys() {
    assert_snapshot!(mistakes(
        "spawn: (lifetime: 0, position: [1e39, Exp(100), 0]),\nrender: (color: 1, size: Ramp([(0, 1), (0.8, 2), (0.5, 0)])),"
    ));
    assert_eq!(codes(&compile(&effect("spawn: (lifetime: Add(1, NaN)), render: (color: 1),"))), ["not-finite"]);
}

#[test]
fn numbers_outside_an_inputs_range() {
    assert_snapshot!(mistakes(
        "spawn: (lifetime: 1, position: Box([1, -2, Id]), velocity: ConeBurst(angle: Multiply(2, 180))),
update: (forces: [Drag(-0.5)], colliders: [CollidePlane(restitution: 80)]),
render: (color: 1),"
    ));
}

#[test]
fn conflicting_inputs() {
    assert_snapshot!(mistakes(
        r#"spawn: (lifetime: 1, velocity: 0, attributes: { "velocity": 1 }),
           render: (color: 1, transform: Translation(Position), position: 0),"#
    ));
}

#[test]
fn unreachable_nodes_warn() {
    let build = compile(&effect(r#"spawn: (lifetime: 1, nodes: { "spare": Random }), render: (color: 1),"#));
    assert!(build.bundle().is_some());
    assert_snapshot!(rendered(&build));
}

#[test]
fn parameters() {
    assert_snapshot!(diagnostics(
        r##"(effects: { "e": (
            parameters: {
                "a": (default: 3, max: 2),
                "b": (default: [1, 2], min: [0, 0, 0]),
                "c": (default: "#orange"),
            },
            emitters: { "a": (burst: 1, spawn: (lifetime: Parameter("a")), render: (color: Parameter("c"))) },
        )})"##
    ));
}

#[test]
fn subgraphs() {
    assert_snapshot!(diagnostics(
        r#"(subgraphs: {
            "broken": (output: Sine(1)),
            "egg": (output: Subgraph("hen")),
            "hen": (output: Add(1, Subgraph(id: "egg"))),
            "empty": (),
            "half": (inputs: { "x": (), "by": (type: Float, default: 2) }, output: Divide("x", "by")),
        },
        effects: { "e": (emitters: { "a": (burst: 1,
            spawn: (lifetime: Add(Subgraph("broken"), Subgraph("broken"), Subgraph("egg"), Subgraph("haf"))),
            update: (attributes: {
                "a": Subgraph("half"),
                "b": Subgraph(id: "half", inputs: { "x": 1, "bye": 3 }),
                "c": Subgraph(id: "half", inputs: { "x": 1, "by": Position }),
                "d": Subgraph(id: "half", inputs: { "x": true }),
            }),
            render: (color: 1),
        )})})"#
    ));
}

#[test]
fn json_mistakes_point_at_the_node() {
    let json = r#"{"effects": {"e": {"emitters": {"a": {"burst": 1,
  "spawn": {"lifetime": {"Add": [1, {"Randon": [1, 2]}]}, "position": {"Sphere": {"radius": {"Cross": [1, 2]}}}},
  "render": {"color": {"Fade": {"color": 1, "alpah": "Age"}}}
}}}}}"#;
    assert_snapshot!(rendered(&compile_files(&[("content/game.json", json)])));
}

#[test]
fn ron_and_json_give_the_same_bundle() {
    let ron = r##"(effects: { "e": (emitters: { "a": (rate: 9,
        spawn: (lifetime: Random(1, 2), velocity: ConeBurst(angle: 12)), update: (forces: [Gravity, Drag(0.5)]),
        render: (nodes: { "fade": Ramp([(0, 1, Smooth), (1, 0)]) }, color: RoundClip(Fade("#80c0ff", "fade"))))})})"##;
    let json = r##"{"effects": { "e": {"emitters": { "a": {"rate": 9,
        "spawn": {"lifetime": {"Random": [1, 2]}, "velocity": {"ConeBurst": {"angle": 12}}}, "update": {"forces": ["Gravity", {"Drag": 0.5}]},
        "render": {"nodes": { "fade": {"Ramp": [[0, 1, "Smooth"], [1, 0]]} }, "color": {"RoundClip": {"Fade": ["#80c0ff", "fade"]}}}}}}}}"##;
    let [ron, json] = [("content/e.ron", ron), ("content/e.json", json)]
        .map(|file| fwc_tests::built(&compile_files(&[file])).fingerprint());
    assert_eq!(ron, json);
}
