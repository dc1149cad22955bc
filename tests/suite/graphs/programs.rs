//! What lowering keeps, drops and shares.

use fwc_compiler::workbench::{self, Dialect, Input, Output, Program};
use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;

use super::rig::{Rig, assert_near};

/// Spells ports as their own names.
struct Plain;

impl Dialect for Plain {
    fn input(&self, input: Input) -> String {
        format!("{input:?}")
    }

    fn store(&self, output: Output, value: &str) -> String {
        format!("{output:?} = {value};")
    }

    fn sample(&self, slot: u16, uv: &str) -> String {
        format!("sample({slot}, {uv})")
    }

    fn table(&self, index: &str) -> String {
        format!("table({index})")
    }
}

#[test]
fn a_plain_fountain_lowers_to_little_code() {
    let rig = Rig::new(
        r##"local: true, spawn: (lifetime: 2, velocity: Random([-4, 8, -4], [4, 12, 4])), update: (forces: [Gravity, Drag(0.5)]),
            render: (color: RoundClip(ColorRamp([(0, "#ffffff"), (1, "#ff000000")])), size: 0.05)"##,
    );
    let render = &rig.programs.renders[0];
    let programs = [&rig.programs.spawn, &rig.programs.update, &render.vertex, &render.fragment];
    let (programs, _) = Program::separate_numbers(programs, &[]);
    insta::assert_snapshot!(programs.map(|program| workbench::write_wgsl(&program, &Plain)).join("\n"));
}

#[test]
fn attributes_that_nothing_reads_are_not_stored() {
    let names = |keep: &str| {
        let rig = Rig::new(&format!(
            r#"keep: [{keep}], spawn: (lifetime: 1, attributes: {{"idle": [1, 2], "rate": Random, "spin": 0, "selfish": 0}}),
               update: (attributes: {{"spin": Integrate(Attribute("spin"), Attribute("rate")), "selfish": Add(Attribute("selfish"), 1)}}),
               render: (color: 1, roll: Attribute("spin"))"#
        ));
        rig.programs.attributes.iter().map(|attribute| (attribute.name.clone(), attribute.offset)).collect::<Vec<_>>()
    };
    assert_eq!(names(""), [("rate".into(), 0), ("spin".into(), 1)]);
    assert_eq!(names("\"idle\""), [("idle".into(), 0), ("rate".into(), 2), ("spin".into(), 3)]);
}

#[test]
fn an_update_that_changes_nothing_writes_nothing() {
    let rig = Rig::new(
        r#"keep: ["x"], spawn: (lifetime: 1, attributes: {"x": Random}), update: (attributes: {"x": Attribute("x")}, kill: false)"#,
    );
    assert_eq!(rig.programs.update.outputs().count(), 0);
}

#[test]
fn equal_work_is_shared_however_it_is_written() {
    let cost = |value: &str| Rig::new(&format!("spawn: (lifetime: {value})")).programs.spawn.cost();
    assert_eq!(cost("Add(Sin(Multiply(Id, Time)), Sin(Multiply(Time, Id)))"), 3);

    let with_nodes =
        |nodes: &str| Rig::new(&format!(r#"spawn: (nodes: {{{nodes}}}, lifetime: Add("a", "b"))"#)).programs.spawn;
    assert_eq!(with_nodes(r#""a": Random, "b": Sin(Id)"#), with_nodes(r#""b": Sin(Id), "a": Random"#));
}

#[test]
fn work_that_is_the_same_all_over_a_particle_leaves_the_fragment_program() {
    let rig =
        Rig::new("spawn: (lifetime: 1), render: (color: [1, 1, 1, Multiply(Noise(p: Age, octaves: 3), \"Uv.x\")])");
    let render = &rig.programs.renders[0];
    assert_eq!((render.varyings, render.fragment.cost()), (1, 1));
}

#[test]
fn a_graph_with_too_many_late_values_passes_its_early_ones() {
    let terms: Vec<_> = (1..40).map(|n| format!("Sin(Add(\"Uv.x\", Multiply(Age, {n})))")).collect();
    let rig = Rig::new(&format!("spawn: (lifetime: 1), render: (color: Add({}))", terms.join(", ")));
    assert_eq!(rig.programs.renders[0].varyings, 1);
}

#[test]
fn subgraphs_take_inputs_give_outputs_and_stand_in_lists() {
    let rig = Rig::new(
        r#"subgraphs: {
               "halves": (inputs: {"x": (type: Vec2), "by": (default: 2)}, nodes: {"part": Divide("x", "by")}, outputs: {"part": "part", "rest": Subtract("x", "part")}),
               "lift": (inputs: {"velocity": ()}, output: Gravity(velocity: "velocity", acceleration: [0, 1, 0])),
               "lid": (inputs: {"velocity": (), "position": ()}, nodes: {"lid": CollidePlane(point: [0, 2, 0], normal: [0, -1, 0], velocity: "velocity", position: "position")},
                       outputs: {"velocity": "lid.velocity", "position": "lid.position"}),
           },
           keep: ["x"],
           spawn: (nodes: {"split": Subgraph(id: "halves", inputs: {"x": 8, "by": 4})}, lifetime: 9,
                   attributes: {"x": ["split.x", "split.rest.y", Subgraph(id: "halves", inputs: (x: [2, 6]))]}),
           update: (forces: [Subgraph("lift"), Subgraph("lift")], colliders: [Subgraph("lid")])"#,
    );
    let mut particle = rig.spawn(0);
    assert_eq!(rig.attribute(&particle, "x"), [2.0, 6.0, 1.0, 3.0]);
    rig.step(&mut particle, 1.0);
    assert_near(&[particle.position.y, rig.velocity(&particle).y], &[1.0, 2.0], 1e-6, "two lifts");
    rig.step(&mut particle, 1.0);
    assert!(particle.was_hit && particle.position.y <= 2.0);
}

fn chain(length: usize) -> String {
    let nodes: String = (1..length).map(|n| format!(r#""n{n}": Add("n{}", 1), "#, n - 1)).collect();
    format!(r#"(spawn: (nodes: {{{nodes} "n0": Id}}, lifetime: "n{}"))"#, length - 1)
}

#[test]
fn a_chain_as_long_as_the_limit_needs_no_stack() {
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let (programs, _) = small_stack.spawn(|| workbench::compile(&chain(10_000))).unwrap().join().unwrap().unwrap();
    assert_eq!(programs.spawn.only(|output| output == Output::Lifetime).cost(), 9_999);
    assert!(workbench::compile(&chain(10_001)).unwrap_err().starts_with("limit-exceeded"));
}

#[test]
fn subgraphs_nested_thousands_deep_need_no_stack() {
    let nested: String =
        (1..2000).map(|n| format!(r#""s{n}": (outputs: {{"x": Subgraph("s{}")}}), "#, n - 1)).collect();
    let source = format!(r#"(subgraphs: {{{nested} "s0": (output: 3)}}, spawn: (lifetime: Subgraph("s1999")))"#);
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let (programs, _) = small_stack.spawn(move || workbench::compile(&source)).unwrap().join().unwrap().unwrap();
    assert_eq!(programs.spawn.fixed(Output::Lifetime), Some(3.0));
}

#[test]
fn equal_shaders_are_stored_once_and_inspect_shows_them() {
    let emitter =
        r#"(rate: 10, spawn: (lifetime: 2, velocity: [1, 0, 0], attributes: {"idle": Random}), render: (color: 1))"#;
    let one = fwc_tests::bundle(&format!(r#"(effects: {{ "a": (emitters: {{ "x": {emitter} }}) }})"#));
    let three = fwc_tests::bundle(&format!(
        r#"(effects: {{ "a": (emitters: {{ "x": {emitter} }}), "b": (emitters: {{ "y": {emitter}, "z": {} }}) }})"#,
        emitter.replace("rate: 10", "rate: 50")
    ));
    let shaders = |bundle: &Bundle| bundle.shared::<Effect>().unwrap().shaders.len();
    assert_eq!(shaders(&three), shaders(&one));

    let shown: serde_json::Value = fwc_compiler::describe(&three, "effects", "b").unwrap().parse().unwrap();
    let emitter = &shown["emitters"]["z"];
    assert!((100..=110).contains(&emitter["capacity"].as_u64().unwrap()));
    assert_eq!(
        (&emitter["bytes_per_particle"], &emitter["attributes"]),
        (&32.into(), &serde_json::json!({ "velocity": 3 }))
    );
    assert!(emitter["wgsl"].as_str().unwrap().contains("fn update_graph"));
    assert!(emitter["looks"][0]["wgsl"].as_str().unwrap().contains("fn fragment_graph"));
}
