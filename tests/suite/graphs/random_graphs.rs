//! Seeded random graphs, and what must hold for all of them on the evaluator.

use fwc_compiler::workbench::{Input, Interval, Output, Program};
use fwc_tests::number_edits::{edited, random_edit};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::rig::{Rig, assert_near};

/// `F` stands for an earlier float and `V` for an earlier vec3. Between them they use every instruction.
const FLOATS: &[&str] = &[
    "Add(F, F)",
    "Subtract(F, F)",
    "Multiply(F, F)",
    "Divide(F, F)",
    "Min(F, F)",
    "Max(F, F)",
    "Power(F, F)",
    "Modulo(F, F)",
    "Atan2(F, F)",
    "Step(F, F)",
    "Dot(V, V)",
    "Distance(V, V)",
    "Negate(F)",
    "Abs(F)",
    "Sign(F)",
    "Floor(F)",
    "Ceil(F)",
    "Round(F)",
    "Fract(F)",
    "Sqrt(F)",
    "Sin(F)",
    "Cos(F)",
    "Tan(F)",
    "Asin(F)",
    "Acos(F)",
    "Atan(F)",
    "Exp(F)",
    "Log(F)",
    "Saturate(F)",
    "Length(V)",
    "Mix(F, F, F)",
    "Smoothstep(F, F, F)",
    "Remap(F, [F, F], [F, F])",
    "Split(V, \"y\")",
    "NormalRandom(F, Abs(F))",
    "Select(Or(Compare(F, F), And(InSphere(position: V), Not(Compare(F, F, LessOrEqual)))), F, F)",
    "Ramp(keys: [(-1, F), (0.5, F, Smooth), (2, F)], t: F)",
    "Ramp(keys: [(-1, 2), (0.5, -1, Smooth), (2, 0.5)], t: F)",
    "Noise(p: V, octaves: 2)",
    "Noise(F)",
    "Hash(Id)",
];
const VECTORS: &[&str] = &[
    "[F, F, F]",
    "Cross(V, V)",
    "Normalize(V)",
    "AddScaled(V, V, F)",
    "Random(V, V)",
    "CurlNoise(V)",
    "Sphere(radius: Abs(F), center: V)",
    "Box(size: Abs(V), surface: true)",
    "Torus(axis: V)",
    "Cone(axis: V)",
    "ConeBurst(speed: F, axis: V)",
    "Radial(center: V)",
    "TransformPoint(Compose(position: V, rotation: Euler(Multiply(V, 40))), V)",
    "Split(HslAdjust(color: Abs(V), hue: Multiply(F, 40)), \"rgb\")",
];
const NODES: usize = 20;

/// An emitter whose spawn graph keeps each of its nodes as an attribute. `live` is a value that they may use.
pub fn random_graph(seed: u64, live: &str) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut nodes = format!(r#""live": {live}, "f": Random(-2, 2), "v": Random([-2, -2, -2], 2)"#);
    let (mut floats, mut vectors) = (vec!["live".to_owned(), "f".to_owned()], vec!["v".to_owned()]);
    let mut kept = Vec::new();
    for index in 0..NODES {
        let is_float = index % 3 != 2;
        // Each template has its turn, whatever the draws.
        let templates = if is_float { FLOATS } else { VECTORS };
        let template = templates[(seed as usize * 13 + index) % templates.len()];
        let mut node = String::new();
        for piece in template.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let (word, rest) = piece.split_at(piece.len() - 1);
            let earlier = match word {
                "F" if rng.random_bool(0.2) => format!("{:.2}{rest}", rng.random_range(-2.0..2.0)),
                "F" => format!("{:?}{rest}", floats[rng.random_range(0..floats.len())]),
                "V" => format!("{:?}{rest}", vectors[rng.random_range(0..vectors.len())]),
                _ => piece.to_owned(),
            };
            node += &earlier;
        }
        // Held to a range, and kept apart from the constants that it is compared with.
        nodes += &format!(r#", "n{index}": {node}, "held{index}": Add(Clamp("n{index}", -3, 3), Random(0, 0.5))"#);
        if is_float { &mut floats } else { &mut vectors }.push(format!("held{index}"));
        kept.push(format!("\"n{index}\""));
    }
    let attributes: Vec<_> = kept.iter().map(|name| format!("{name}: {name}")).collect();
    format!(
        r#"parameters: {{"live": (default: 0.75, min: -1, max: 2)}}, keep: [{}], spawn: (nodes: {{{nodes}}}, lifetime: 1, attributes: {{{}}})"#,
        kept.join(", "),
        attributes.join(", ")
    )
}

pub const LIVE: &str = "Parameter(\"live\")";

#[test]
fn folding_changes_no_result() {
    for seed in 0..30 {
        let (folded, live) = (Rig::new(&random_graph(seed, "0.75")), Rig::new(&random_graph(seed, LIVE)));
        for particle in 0..8 {
            assert_near(
                &folded.spawn(particle).attributes,
                &live.spawn(particle).attributes,
                1e-4,
                &format!("graph {seed}"),
            );
        }
    }
}

#[test]
fn no_number_changes_the_code() {
    let code = |graph: &str| Program::separate_numbers([&Rig::new(graph).programs.spawn], &[]);
    for seed in 0..30 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let graph = random_graph(seed, LIVE);
        let (head, nodes) = graph.split_once("nodes:").unwrap();
        let (nodes, tail) = nodes.split_once("lifetime:").unwrap();
        // The keys' times are the only numbers that must be in order.
        let times = [("(-1,", "(FIRST,"), ("(0.5,", "(SECOND,"), ("(2,", "(THIRD,")];
        let nodes = times.iter().fold(nodes.to_owned(), |nodes, (time, name)| nodes.replace(time, name));
        let nodes = edited(&nodes, |token| random_edit(token, "-1", &mut rng));
        let nodes = times.iter().fold(nodes, |nodes, (time, name)| nodes.replace(name, time));
        let [before, after] = [graph.as_str(), &format!("{head}nodes:{nodes}lifetime:{tail}")].map(code);
        assert!(before.0 == after.0 && before.1 != after.1, "graph {seed}");
    }
}

#[test]
fn every_value_is_finite_and_inside_its_derived_range() {
    for seed in 0..30 {
        let mut rig = Rig::new(&random_graph(seed, LIVE));
        let ranges = rig.programs.spawn.ranges(|input| match input {
            Input::Parameter(float) => rig.parameters.range(float),
            _ => Interval::ANY,
        });
        for particle in 0..24 {
            rig.overrides = vec![(Input::Parameter(0), particle as f32 / 23.0 * 3.0 - 1.0)];
            let values = rig.spawn(particle).attributes;
            for &(output, Interval { lo, hi }) in &ranges {
                let Output::Attribute(float) = output else { continue };
                let (value, slack) = (values[usize::from(float)], 1e-4 * values[usize::from(float)].abs().max(1.0));
                assert!(
                    value.is_finite() && lo - slack <= value && value <= hi + slack,
                    "graph {seed}, {output:?}: {value} is not in {lo}..{hi}"
                );
            }
        }
    }
}
