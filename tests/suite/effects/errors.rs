//! What an author is told about an effect's mistakes.

use fwc_tests::diagnostics;
use insta::assert_snapshot;

#[test]
fn names_that_lead_nowhere() {
    assert_snapshot!(diagnostics(
        r#"(effects: { "fx": (
            parameters: { "level": (default: 1, min: 0, max: 1), "tint": (default: (1, 1, 1)) },
            emitters: { "flame": (rate_scale: "levle", spawn: (lifetime: 1), render: (color: 1)) },
            lights: {
                "glow": (range: 1, intensity_scale: "tint"),
                "flame": (range: 1),
            },
            timeline: (
                events: [Burst(emitter: "flames", count: 5), Play(emitter: "glow", rate: 5)],
                tracks: [Scale(of: "smoke", keys: [(time: 0, value: 1)])],
            ),
        )})"#
    ));
}

#[test]
fn timelines_that_cannot_be_played() {
    assert_snapshot!(diagnostics(
        r#"(effects: {
            "fx": (
                parameters: { "level": (default: 1, min: 0, max: 1) },
                emitters: { "flame": (spawn: (lifetime: 1), render: (color: 1)) },
                meshes: { "wave": (start: 3, render: (color: 1)) },
                timeline: (
                    duration: 2, looping: true,
                    events: [Burst(emitter: "flame", time: 2, count: 5)],
                    tracks: [
                        Scale(of: "flame", keys: [(time: 1, value: 1), (time: 0.5, value: 2)]),
                        Scale(of: "flame", keys: [(time: 2.5, value: 1)]),
                        Parameter(of: "level", keys: [(time: 0, value: 4), (time: 1, value: (1, 1))]),
                    ],
                ),
                levels_of_detail: [(distance: 50), (distance: 20)],
            ),
            "lap": (lights: { "glow": (range: 1) }, timeline: (looping: true)),
        })"#
    ));
}

#[test]
fn reactions_that_cannot_be_played() {
    assert_snapshot!(diagnostics(
        r#"(effects: {
            "circle": (emitters: {
                "a": (burst: 1, spawn: (lifetime: 1), reactions: [(on: Death, emitter: "b", burst: 2)]),
                "b": (spawn: (lifetime: 1), reactions: [(on: Death, emitter: "a", burst: 2)]),
            }),
            "amounts": (emitters: {
                "a": (burst: 1, spawn: (lifetime: 1), reactions: [
                    (on: Death, emitter: "b", rate: 5),
                    (on: Death, emitter: "b"),
                    (on: Life, emitter: "b", burst: 5),
                    (on: Birth, emitter: "b", burst: 5, times: 2),
                    (on: Birth, emitter: "c", burst: 5),
                ]),
                "b": (spawn: (lifetime: 1), render: (color: 1)),
                "c": (space: Local, spawn: (lifetime: 1), render: (color: 1)),
            }),
            "heirs": (emitters: {
                "a": (burst: 1, spawn: (lifetime: 1, attributes: { "size": (1, 1) }),
                    reactions: [(on: Death, emitter: "b", burst: 2)]),
                "b": (spawn: (lifetime: Add(Inherited("size", 1), Inherited("heat", 1))), render: (color: 1)),
            }),
            "unmet": (emitters: {
                "a": (burst: 1, spawn: (lifetime: 100), reactions: [
                    (on: Collision, emitter: "b", burst: 2),
                    (on: Life, emitter: "b", rate: 100),
                ]),
                "b": (spawn: (lifetime: 1), render: (color: 1)),
            }),
        })"#
    ));
}

#[test]
fn what_the_compiler_cannot_derive() {
    assert_snapshot!(diagnostics(
        r#"(effects: {
            "base": (abstract: true, parameters: { "free": (default: 1) }),
            "life": (extends: "base", emitters: {
                "a": (rate: 1, spawn: (lifetime: Parameter("free")), render: (color: 1)),
                "b": (rate: 1, spawn: (lifetime: 4000), render: (color: 1)),
            }),
            "room": (
                extends: "base",
                emitters: {
                    "idle": (spawn: (lifetime: 1), render: (color: 1)),
                    "scaled": (rate: 1, rate_scale: "free", spawn: (lifetime: 1), render: (color: 1)),
                    "walked": (spawn: (lifetime: 1), render: (color: 1)),
                    "huge": (rate: 1e9, spawn: (lifetime: 1), render: (color: 1)),
                    "tight": (rate: 100, capacity: 50, spawn: (lifetime: 1), render: (color: 1)),
                },
                timeline: (events: [Play(emitter: "walked", rate: 1, per: Meter)]),
            ),
            "far": (
                extends: "base",
                emitters: { "a": (rate: 1, spawn: (lifetime: 1, velocity: Parameter("free")), render: (color: 1)) },
                meshes: { "m": (render: (size: Parameter("free"), color: 1)) },
            ),
        })"#
    ));
}

#[test]
fn settings_that_would_do_nothing() {
    assert_snapshot!(diagnostics(
        r#"(
            effects: {
                "empty": (),
                "fx": (
                    emitters: {
                        "unseen": (rate: 1, spawn: (lifetime: 1)),
                        "band": (rate: 1, shape: Ribbon, sort: true, spawn: (lifetime: 1), render: (color: 1)),
                        "tail": (rate: 1, blend: Additive, spawn: (lifetime: 1), trail: (seconds: 1, render: (color: 1))),
                    },
                    meshes: {
                        "strip": (shape: Ribbon, render: (color: 1)),
                        "solid": (blend: Opaque, render: (color: 1, additivity: 1, shadow_threshold: 0.2)),
                    },
                ),
            },
            quality_tiers: { "low": (rank: 0), "lower": (rank: 0) },
        )"#
    ));
}

#[test]
fn colours_that_a_light_cannot_have() {
    assert_snapshot!(diagnostics(
        r##"(effects: { "fx": (lights: {
            "named": (range: 1, color: "orange"),
            "clear": (range: 1, color: "#ff800080"),
        })})"##
    ));
}

#[test]
fn fields_that_a_shape_cannot_use() {
    assert_snapshot!(diagnostics(
        r#"(effects: {
            "ignored": (meshes: {
                "turned": (rotation: (-90, 0, 0), render: (color: 1)),
                "along": (two_sided: false, render: (color: Along)),
                "tall": (shape: Beam(), render: (end: [0, 1, 0], size: [1, 2], color: 1)),
            }),
            "ends": (emitters: {
                "quad": (burst: 1, spawn: (lifetime: 1, end: [0, 1, 0]), render: (facing: [0, 1, 0], color: 1)),
                "endless": (burst: 1, shape: Beam(), spawn: (lifetime: 1), render: (color: 1)),
                "twice": (burst: 1, shape: Ribbon, spawn: (lifetime: 1, end: [0, 1, 0]), render: (facing: [0, 1, 0], color: 1)),
            }),
            "solid": (meshes: {
                "decal": (shape: Decal, blend: Opaque, render: (color: 1)),
                "haze": (blend: Opaque, render: (color: SceneColor)),
            }),
            "snapped": (emitters: { "p": (burst: 1, spawn: (lifetime: 1), render: (position: Round(Position), color: 1)) }),
        })"#
    ));
}

#[test]
fn bursts_reports_and_sleep_that_cannot_work() {
    assert_snapshot!(diagnostics(
        r#"(effects: {
            "bursts": (
                emitters: {
                    "backwards": (burst: Random(5, 2), spawn: (lifetime: 1), render: (color: 1)),
                    "nothing": (rate: 1, burst_every: 1, spawn: (lifetime: 1), render: (color: 1)),
                },
                timeline: (events: [Burst(emitter: "nothing", count: 1, times: 3)]),
            ),
            "misspelt": (emitters: { "p": (burst: Randon(1, 2), spawn: (lifetime: 1), render: (color: 1)) }),
            "negative": (emitters: { "p": (burst: -1, spawn: (lifetime: 1), render: (color: 1)) }),
            "silent": (emitters: { "p": (burst: 1, report: [Collision], spawn: (lifetime: 1)) }),
            "depth": (emitters: { "p": (burst: 1, spawn: (lifetime: 1), update: (colliders: [CollideDepth]), render: (color: 1)) }),
            "one_shot": (sleep_when_unseen: true, emitters: { "p": (burst: 1, spawn: (lifetime: 1), render: (color: 1)) }),
        })"#
    ));
}

#[test]
fn inner_effects_that_do_not_fit() {
    assert_snapshot!(diagnostics(
        r#"(effects: {
            "glow": (parameters: { "level": (default: 1, min: 0, max: 1) }, meshes: { "m": (render: (color: Parameter("level"))) }),
            "a": (effects: { "b": (effect: "b") }),
            "b": (effects: { "a": (effect: "a") }),
            "late": (effects: { "x": (effect: "glow", start: 2) }, timeline: (duration: 1)),
            "misspelt": (effects: { "x": (effect: "glow", parameters: { "levle": 1 }) }),
            "bright": (effects: { "x": (effect: "glow", parameters: { "level": 2 }) }),
            "taken": (lights: { "x_m": (range: 1) }, effects: { "x": (effect: "glow") }),
        })"#
    ));
}
