//! What the compiler works out: capacity, size, bounds and which shaders are the same.

use fwc_runtime::effects::Effect;
use fwc_tests::gpu::{Setup, Stage};
use fwc_tests::{built, get, sample_game};
use serde_json::Value as Json;

use super::tiers::SHOWCASE;
use super::*;

fn described(effect: &str) -> Json {
    serde_json::from_str(&fwc_compiler::describe(&effects(effect), "effects", "fx").unwrap()).unwrap()
}

#[test]
fn capacity_is_the_most_that_are_alive_at_once() {
    let capacity = |lifetime: &str, timeline: &str| {
        let effect = format!(
            r#""fx": (parameters: {{ "k": (default: 1, min: 0, max: 3) }}, timeline: ({timeline}), emitters: {{ "p": (spawn: (lifetime: {lifetime}), {DOT}) }})"#
        );
        described(&effect)["emitters"]["p"]["capacity"].as_u64().unwrap()
    };
    let burst = |time: f64, count: u32| format!(r#"Burst(emitter: "p", time: {time}, count: {count})"#);
    assert_eq!(capacity("1", &format!("events: [{}, {}, {}]", burst(0.0, 10), burst(2.0, 20), burst(2.5, 5))), 25);
    assert_eq!(capacity("1", &format!("duration: 0.3, looping: true, events: [{}]", burst(0.1, 10))), 40);
    assert_eq!(capacity("Random(1, 2)", r#"events: [Play(emitter: "p", rate: 100)]"#), 201);
    assert_eq!(capacity(r#"Parameter("k")"#, r#"events: [Play(emitter: "p", rate: 100)]"#), 301);
    assert_eq!(capacity("5", r#"events: [Play(emitter: "p", rate: 100, duration: 0.5)]"#), 51);
    assert_eq!(capacity("2", r#"duration: 1, looping: true, events: [Play(emitter: "p", time: 0.75, rate: 100)]"#), 51);
}

#[test]
fn a_particle_stores_only_what_is_read() {
    let bytes = |fields: &str| {
        described(&format!(r#""fx": (emitters: {{ "p": (burst: 1, {fields}) }})"#))["emitters"]["p"]["bytes_per_particle"].clone()
    };
    assert_eq!(bytes(r#"spawn: (lifetime: 1, attributes: { "unread": [1, 2, 3, 4] }), render: (color: 1)"#), 16);
    assert_eq!(bytes("spawn: (lifetime: Random(1, 2), velocity: RandomDirection), render: (color: LifeRatio)"), 32);
    assert_eq!(bytes("spawn: (lifetime: Random(1, 2), velocity: RandomDirection), render: (color: Random)"), 48);
    assert_eq!(bytes("spawn: (lifetime: 1), trail: (seconds: 1, segments: 4, render: (color: 1))"), 32 + 5 * 16);
}

#[test]
fn equal_shaders_are_stored_once_whatever_their_names() {
    let effect = |id: &str, rate: u32, color: &str| {
        format!(
            r#""{id}": (emitters: {{ "{id}*/\n": (rate: {rate}, blend: Additive, spawn: (nodes: {{ "{id}": Add(2, Sin(Id)) }}, lifetime: "{id}"), render: (color: {color})) }}),"#
        )
    };
    let bundle = effects(&[effect("first", 1, "1"), effect("second", 50, "1"), effect("third", 1, "Age")].concat());
    let shared = bundle.shared::<Effect>().unwrap();
    assert_eq!(shared.shaders.len(), 3);
    assert!(shared.shaders.iter().all(|shader| !shared.wgsl(&shader.wgsl).unwrap().contains("third")));
}

#[test]
fn inspect_shows_the_whole_effect() {
    let mut description = described(
        r##""fx": (
            parameters: { "level": (default: 1, min: 0, max: 2) },
            emitters: { "water": (
                rate: 100, rate_scale: "level", position: (0, 0.5, 0),
                spawn: (lifetime: 2, velocity: [0, 5, 0]), update: (forces: [Gravity]),
                render: (size: 0.1, color: Fade("#80c0ff", OneMinus(LifeRatio))),
            )},
            lights: { "glow": (range: 4) },
            levels_of_detail: [(distance: 30, density: 0.5)],
        )"##,
    );
    let emitter = &mut description["emitters"]["water"];
    // The templates follow the generated code, and begin with a comment.
    let generated = |wgsl: Json| wgsl.as_str().unwrap().split("\n//").next().unwrap().to_owned();
    insta::assert_snapshot!("fountain_simulation", generated(emitter["wgsl"].take()));
    insta::assert_snapshot!("fountain_look", generated(emitter["looks"][0]["wgsl"].take()));
    insta::assert_snapshot!("fountain_description", format!("{description:#}"));
}

#[test]
fn no_particle_of_the_sample_effects_overflows_or_leaves_its_bounds() {
    let mut particles = 0;
    for bundle in [SHOWCASE.clone(), built(sample_game())] {
        let mut stage = Stage::new(&bundle, &Setup::default());
        bundle.all::<Effect>().for_each(|effect| _ = stage.play(effect.id(), [0.0; 3]));
        for dt in [0.1, FRAME, 0.033, 0.25, 0.1, 0.4].repeat(5) {
            assert_eq!(stage.step(dt).total_overflow, 0);
            for effect in bundle.all::<Effect>() {
                // A size in pixels has no bound in metres.
                let radius = if effect.id() == "damage_number" { f32::INFINITY } else { effect.radius().unwrap() };
                let all: Vec<_> = effect.emitters().flat_map(|(name, _)| stage.particles(effect.id(), name)).collect();
                assert!(all.iter().all(|it| it.position.length() <= radius), "{} leaves {radius} m", effect.id());
                particles += all.len();
            }
        }
    }
    assert!(particles > 1000);
}

#[test]
fn an_effect_knows_how_long_it_lasts() {
    let bundle = effects(&format!(
        r#""endless": (emitters: {{ "p": (rate: 1, spawn: (lifetime: 2), {DOT}) }}),
        "looping": (emitters: {{ "p": (burst: 1, spawn: (lifetime: 2), {DOT}) }}, timeline: (duration: 3, looping: true)),
        "cut": (emitters: {{ "p": (rate: 1, spawn: (lifetime: 2), {DOT}) }}, timeline: (duration: 3))"#
    ));
    let times = |id| {
        let effect: Effect = get(&bundle, id);
        (effect.duration(), effect.period(), effect.longest_life())
    };
    assert_eq!(
        ["endless", "looping", "cut"].map(times),
        [(None, None, 2.0), (None, Some(3.0), 2.0), (Some(5.0), None, 2.0)]
    );
}
