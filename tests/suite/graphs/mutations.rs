//! Seeded mutations of an emitter's graphs. The compiler never panics, and what it accepts makes valid shaders.
//!
//! `FWC_MUTATION_ROUNDS=1000` runs it for longer.

use std::collections::BTreeSet;
use std::io::Cursor;

use fwc_compiler::workbench;
use fwc_tests::{codes, compile_files, rendered};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Map, Value, json};

use crate::assets::gltf::Gltf;

const MUTATIONS_IN_ROUND: usize = 120;
const NUMBERS: [f64; 12] = [0.0, 1.0, -1.0, 2.0, 0.5, 3.0, 360.0, 1e-30, 1e-42, 16_777_216.0, 1e19, -3e38];
const WORDS: &[&str] =
    &["n", "n.x", "n.zyx", "n.q", "", ".", "#ff8040", "#f", "Id", "Time", "Random", "Position", "Velocity", "Uv"];
const NAMES: &[&str] = &["level", "heat", "velocity", "twice", "x", "rgb", "corner"];

fn plain_graphs() -> Value {
    json!({
        "spawn": { "nodes": { "n": "RandomDirection" }, "lifetime": 1, "position": "n", "velocity": "Radial", "attributes": { "heat": "Random" } },
        "update": {
            "nodes": { "n": "Velocity" }, "forces": [{ "Gravity": "n" }], "colliders": [{ "CollidePlane": { "radius": 0.1 } }],
            "attributes": { "heat": "Age" }, "kill": { "Compare": ["Age", 9] },
        },
        "render": { "nodes": { "n": "Position" }, "color": "n", "size": { "Attribute": "heat" }, "vertex": "VertexPosition", "alpha_threshold": 0.1 },
    })
}

fn parameters() -> Value {
    json!({ "level": { "default": 1, "min": -2, "max": 2 } })
}

fn subgraphs() -> Value {
    json!({ "twice": { "inputs": { "x": { "default": "Random" } }, "output": { "Add": ["x", "x"] } } })
}

struct Mutator {
    rng: Xoshiro256PlusPlus,
    /// Each node's name, and the schema of its inputs by name.
    nodes: Vec<(String, Value)>,
}

impl Mutator {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.rng).unwrap().clone()
    }

    fn float(&mut self) -> Value {
        let number = json!(self.pick(&NUMBERS));
        self.pick(&[number.clone(), number, json!("Id"), json!("Lifetime"), json!({ "Parameter": "level" })])
    }

    fn anything(&mut self) -> Value {
        match self.rng.random_range(0..5) {
            0 => self.float(),
            1 => (0..self.rng.random_range(0..6)).map(|_| self.float()).collect(),
            2 => self.pick(&[json!(true), json!({}), json!({ "x": 1 }), json!([[0, 1]]), json!("WorldMatrix")]),
            _ => self.pick(WORDS).into(),
        }
    }

    /// Nearly always of the type that the input's description gives.
    fn input(&mut self, schema: &Value) -> Value {
        let (_, label) = schema["description"].as_str().unwrap().rsplit_once('(').unwrap();
        let (a, b) = (self.float(), self.float());
        match label.split([',', ')']).next().unwrap() {
            _ if self.rng.random_bool(0.03) => self.anything(),
            _ if schema["enum"].is_array() => self.pick(schema["enum"].as_array().unwrap()),
            "float" => a,
            "vec2" => json!([a, b]),
            "flag" => self.rng.random_bool(0.5).into(),
            "bool" => json!({ "Compare": [a, b] }),
            "mat3" => json!({ "Scale": [a, b, 1] }),
            "mat4" | "matrix" => self.pick(&[json!("WorldMatrix"), json!({ "Translation": a })]),
            "keys" => json!([[-self.pick(&NUMBERS).abs(), a], [self.pick(&NUMBERS).abs(), b, "Smooth"]]),
            "name" => self.pick(NAMES).into(),
            "map" => json!({ "x": a }),
            "texture id" | "model id" => "art".into(),
            whole if whole.contains(" to ") => self.rng.random_range(0..4).into(),
            _ => self.pick(&[a.clone(), json!([a, b, 1]), json!("n")]),
        }
    }

    /// A random node of the catalogue, made into a float in a way that may suit it.
    fn node(&mut self) -> Value {
        let (name, schema) = self.nodes.choose(&mut self.rng).unwrap().clone();
        let mut inputs = Map::new();
        for (input, described) in schema["properties"].as_object().unwrap() {
            if schema["required"].as_array().unwrap().contains(&input.as_str().into()) || self.rng.random_bool(0.5) {
                inputs.insert(input.clone(), self.input(described));
            }
        }
        let node = json!({ name: inputs });
        let gives = schema["gives"].as_str().unwrap();
        match gives {
            "bool" => json!({ "Select": [node, 0, 1] }),
            "mat3" | "mat4" | "matrix" => json!({ "Determinant": node }),
            _ => json!({ "Length": node }),
        }
    }

    fn mutate(&mut self, graphs: &mut Value) {
        let mut paths = Vec::new();
        collect_paths(graphs, String::new(), &mut paths);
        let other = graphs.pointer(&self.pick(&paths)).unwrap().clone();
        let target = graphs.pointer_mut(&self.pick(&paths)).unwrap();
        match self.rng.random_range(0..12) {
            0 => *target = self.anything(),
            1 => *target = other,
            2 => match target {
                Value::Array(items) => _ = items.pop(),
                Value::Object(entries) => entries.retain(|_, _| self.rng.random_bool(0.5)),
                _ => *target = self.float(),
            },
            // A new node goes beside what is there, which keeps both alive.
            _ => {
                let outputs = ["/spawn/position", "/update/attributes/heat", "/render/color", "/render/vertex"];
                let Some(output) = graphs.pointer_mut(self.pick(&outputs)) else { return };
                match output.get_mut("Add").and_then(Value::as_array_mut) {
                    Some(terms) => terms.push(self.node()),
                    None => *output = json!({ "Add": [output.clone(), self.node()] }),
                }
            }
        }
    }
}

/// The JSON pointer of every value inside a graph.
fn collect_paths(value: &Value, path: String, paths: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        collect_paths(inner, format!("{path}/{key}"), paths);
    }
    for (index, inner) in value.as_array().into_iter().flatten().enumerate() {
        collect_paths(inner, format!("{path}/{index}"), paths);
    }
    paths.extend((path.matches('/').count() > 1).then_some(path));
}

/// From the schema and the node reference.
fn catalogue() -> Vec<(String, Value)> {
    let (schema, reference) = (workbench::node_schema(), workbench::node_reference());
    let forms = schema["anyOf"].as_array().unwrap();
    let describe = |(name, node): (&String, &Value)| {
        let (_, entry) = reference.split_once(&format!("### {name}\n")).unwrap();
        let mut inputs = node["anyOf"][0].clone();
        inputs["gives"] = entry.split_once("` gives ").unwrap().1.split('.').next().into();
        (name.clone(), inputs)
    };
    forms.iter().find_map(|form| form["properties"].as_object()).unwrap().iter().map(describe).collect()
}

/// The checker alone, which is much quicker than a build. RON reads this JSON as it is.
fn is_accepted(graphs: &Value) -> bool {
    let mut source = graphs.clone();
    (source["parameters"], source["subgraphs"]) = (parameters(), subgraphs());
    (source["textures"], source["models"]) =
        (json!({ "art": {} }), json!({ "art": [[[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 1], [0, 0, 1]]] }));
    workbench::compile(&source.to_string()).is_ok()
}

/// The codes of a whole build, with its shaders and kernels, in settings that change with the round.
fn build(graphs: &Value, round: usize) -> Vec<&'static str> {
    let mut emitter = graphs.clone();
    emitter["spawn"]["lifetime"] = json!({ "Clamp": [graphs["spawn"]["lifetime"], 0.1, 2] });
    emitter["burst"] = 3.into();
    emitter["shape"] = ["Quad", "Box", "Ribbon"][round % 3].into();
    emitter["space"] = ["World", "Local"][round % 2].into();
    emitter["blend"] = ["Blend", "Additive", "Multiply", "AlphaHash", "Opaque"][round % 5].into();
    emitter["cast_shadows"] = (round % 5 > 2).into();
    let content = json!({
        "textures": { "art": { "file": "art.png" } },
        "models": { "art": { "file": "art.glb" } },
        "subgraphs": subgraphs(),
        "effects": { "e": { "parameters": parameters(), "emitters": { "a": emitter } } },
    });
    let mut png = Vec::new();
    image::RgbaImage::new(1, 1).write_to(&mut Cursor::new(&mut png), image::ImageFormat::Png).unwrap();
    let build = compile_files(&[
        ("content/game.json", content.to_string().into_bytes()),
        ("content/art.png", png),
        ("content/art.glb", Gltf::triangle().glb()),
    ]);
    let (codes, report) = (codes(&build), rendered(&build));
    assert!(!codes.contains(&"internal"), "round {round}: {content}\n{report}");
    if build.bundle().is_some() { Vec::new() } else { codes }
}

#[test]
fn mutated_graphs_give_an_error_or_valid_shaders() {
    let rounds = std::env::var("FWC_MUTATION_ROUNDS").map_or(20, |rounds| rounds.parse().unwrap());
    let mut mutator = Mutator { rng: Xoshiro256PlusPlus::seed_from_u64(3), nodes: catalogue() };
    let (mut accepted, mut built, mut seen) = (0, 0, BTreeSet::new());
    let mut refusals = Vec::new();
    for round in 0..rounds {
        let mut graphs = plain_graphs();
        for mutation in 0..MUTATIONS_IN_ROUND {
            let mut mutant = graphs.clone();
            mutator.mutate(&mut mutant);
            if is_accepted(&mutant) {
                (graphs, accepted) = (mutant, accepted + 1);
            } else if mutation % 8 == 0 {
                seen.extend(build(&mutant, round));
            }
        }
        let codes = build(&graphs, round);
        built += usize::from(codes.is_empty());
        refusals.extend(codes);
    }
    assert!(
        accepted > rounds * MUTATIONS_IN_ROUND / 4 && built >= rounds / 2,
        "{accepted} accepted and {built} built; the rest gave {refusals:?}"
    );
    assert!(seen.len() >= 5, "few kinds of mistake were made: {seen:?}");
}
