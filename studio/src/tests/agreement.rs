//! Where the editor works something out for itself, the compiler must agree.

use std::fmt::Write;
use std::path::Path;

use fwc_compiler::analysis::forms::SocketType;
use fwc_compiler::analysis::{Analysis, Dialect};
use fwc_compiler::{Compiler, Memory, Severity};
use fwc_runtime::effects::Effect;

use crate::document::path_of;
use crate::graph::offers::{Seed, offers};
use crate::graph::{Port, Scope, Type};
use crate::library::Library;
use crate::presets::PRESETS;
use crate::tree::{Literal, field, key, number, text, variant};
use crate::widgets::keys::Keys;

/// The comments mark where each graph's named nodes go.
const HOST: &str = r##"(
    textures: { "picture": (file: "a.png") },
    subgraphs: { "twice": (inputs: { "x": (type: Vec3) }, output: Multiply("x", 2)) },
    effects: { "a": (
        parameters: { "tint": (default: "#ffffff") },
        emitters: { "it": (
            burst: 1,
            spawn: (lifetime: 1, velocity: 0, attributes: { "pair": [1, 2] }, nodes: { /* spawn */ }),
            update: (nodes: { /* update */ }),
            render: (color: 1, nodes: { /* render */ }),
        )},
    )},
)"##;

fn analysis(content: &str) -> Analysis {
    let files = Memory::default();
    files.insert("content/a.ron", content);
    files.insert("content/a.png", &include_bytes!("../presets/plain.png")[..]);
    Analysis::new(Compiler::new(["content"]).sources(files))
}

/// Calls `check` with a scope in each of the host's graphs, and a function that gives each node's error there, if any.
fn in_each_graph(stages: &[&str], check: impl Fn(&Scope, &mut dyn FnMut(&[Literal]) -> Vec<Option<String>>)) {
    let mut analysis = analysis(HOST);
    let library = Library::gather(&mut analysis, None);
    let effect = library.schema.read(HOST, Dialect::Ron, &path_of("effects", "a")).unwrap();
    for stage in stages {
        let scope = Scope::new(&library, &effect, &[field("emitters"), key("it"), field(stage)]).unwrap();
        let mark = format!("/* {stage} */");
        let first_line = HOST[..HOST.find(&mark).unwrap()].lines().count() + 1;
        check(&scope, &mut |nodes| {
            let mut lines = String::new();
            nodes
                .iter()
                .enumerate()
                .for_each(|(index, it)| write!(lines, "\n\"n{index}\": {},", it.inline(Dialect::Ron)).unwrap());
            analysis.set_text(Path::new("content/a.ron"), Some(&HOST.replace(&mark, &lines)));
            let mut errors = vec![None; nodes.len()];
            for error in analysis.check().diagnostics().iter().filter(|it| it.severity == Severity::Error) {
                errors[error.location.line() - first_line] = Some(error.to_string());
            }
            errors
        });
    }
}

#[test]
fn every_node_that_is_offered_builds_as_it_is() {
    in_each_graph(&["spawn", "update", "render"], |scope, errors_of| {
        let (three, tint, age) = (number(3.0), text("#ff8040"), variant("Random", number(0.5)));
        for seed in [Seed::Dropped, Seed::Hint(&three), Seed::Hint(&tint), Seed::Kept(&age)] {
            let offered = offers(scope, &Port::new("", "", SocketType::Anything), seed);
            let nodes: Vec<_> = offered.into_iter().map(|offer| offer.value).collect();
            let errors: Vec<_> = errors_of(&nodes).into_iter().flatten().collect();
            assert!(nodes.len() > 80 && errors.is_empty(), "{}", errors.join("\n"));
        }
    });
}

#[test]
fn a_wire_is_refused_exactly_when_the_compiler_would_refuse_it() {
    in_each_graph(&["render"], |scope, errors_of| {
        let offered = offers(scope, &Port::new("", "", SocketType::Anything), Seed::Dropped);
        let known: Vec<_> =
            offered.iter().map(|offer| &offer.value).filter(|it| scope.type_of(it) != Type::Unknown).collect();
        assert!(known.len() > offered.len() * 9 / 10);
        for (user, kind) in [
            ("DepthFade", SocketType::Float),
            ("SceneColor", SocketType::Vec2),
            ("Translation", SocketType::Vec3),
            ("SplitColor", SocketType::Color),
            ("Abs", SocketType::Shared),
            ("Not", SocketType::Bool),
            ("Transpose", SocketType::Matrix),
        ] {
            let nodes: Vec<_> = known.iter().map(|value| variant(user, (*value).clone())).collect();
            for (value, error) in known.iter().zip(errors_of(&nodes)) {
                let is_refused = scope.mismatch(&Port::new("", "", kind), value).is_some();
                assert_eq!(
                    is_refused,
                    error.as_ref().is_some_and(|it| it.contains("type-mismatch")),
                    "{user} of {value:?}: {error:?}"
                );
            }
        }
    });
}

#[test]
fn a_curve_is_drawn_as_particles_read_it() {
    const KEYS: &str = "[(0.1, 1), (0.3, 5, Smooth), (0.5, 2, Smooth), (0.7, 9), (0.9, 3)]";
    let times = [0.0, 0.15, 0.27, 0.35, 0.55, 0.66, 0.8, 1.0];
    let emitter =
        |t| format!("\"at {t}\": (burst: 1, spawn: (lifetime: Ramp(t: {t}, keys: {KEYS})), render: (color: 1)),");
    let content = format!("(effects: {{ \"a\": (emitters: {{ {} }}) }})", times.map(emitter).concat());
    let mut analysis = analysis(&content);
    let built = analysis.check().bundle().unwrap().lookup::<Effect>("a").unwrap().unpack();
    let effect = analysis.schema().read(&content, Dialect::Ron, &path_of("effects", "a")).unwrap();
    let path = [
        field("emitters"),
        key("at 0"),
        field("spawn"),
        field("lifetime"),
        crate::tree::Step::Variant("Ramp".into()),
        field("keys"),
    ];
    let keys = Keys::read(crate::tree::Tree::at(&effect, &path).unwrap(), false, false).unwrap();
    for (time, emitter) in times.into_iter().zip(&built.emitters) {
        assert!(
            (keys.sample(time)[0] - emitter.longest_life as f64 / 1e6).abs() < 0.01,
            "at {time}: {}",
            emitter.longest_life
        );
    }
}

#[test]
fn every_preset_builds_with_no_warning_and_so_does_the_emitter_that_it_lends() {
    let (files, schema) = (Memory::default(), analysis("").schema());
    for preset in &PRESETS {
        files.insert(format!("content/{}.ron", preset.id), preset.text);
        if let Some((_, emitter)) = preset.first_emitter(&schema).filter(|_| preset.lends_emitter) {
            let alone = format!(
                "(effects: {{ \"{}_alone\": (emitters: {{ \"it\": {} }}) }})",
                preset.id,
                emitter.inline(Dialect::Ron)
            );
            files.insert(format!("content/{}_alone.ron", preset.id), alone);
        }
    }
    let build = Compiler::new(["content"]).sources(files).build();
    assert_eq!(build.diagnostics().iter().map(ToString::to_string).collect::<String>(), "");
    assert_eq!(build.bundle().unwrap().all::<Effect>().count(), 19);
}
