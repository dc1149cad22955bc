//! An inner effect that loops or prewarms plays as the same effect does when the game starts and finishes it by hand.

use fwc_runtime::effects::{Instance, InstanceStatus, WorldEvent};
use fwc_tests::gpu::{Setup, Stage};
use fwc_tests::{codes, compile};

use super::*;

const PULSE: &str = r##""pulse": (
    parameters: { "level": (default: 0, min: 0, max: 1) },
    emitters: { "p": (spawn: (lifetime: 9, velocity: ObjectVelocity), report: [Death]) },
    meshes: { "m": (start: 0.06, duration: 0.15, render: (size: Multiply(LifeRatio, 6), color: "#ffffff")) },
    lights: { "l": (range: 1) },
    timeline: (
        duration: 0.3, looping: true,
        events: [
            Burst(emitter: "p", count: 2),
            Burst(emitter: "p", time: 0.013, count: 1, every: 0.1),
            Play(emitter: "p", time: 0.1, rate: 100),
            Cue(name: "beat", time: 0.02),
        ],
        tracks: [
            Position(of: "p", keys: [(time: 0, value: (0, 0, 0)), (time: 0.3, value: (0.6, 0, 0))]),
            Position(of: "l", keys: [(time: 0, value: (0, 0, 0)), (time: 0.3, value: (0, 3, 0))]),
            Intensity(of: "l", keys: [(time: 0, value: 1), (time: 0.3, value: 4)]),
            Parameter(of: "level", keys: [(time: 0, value: 0), (time: 0.3, value: 1)]),
        ],
    ),
)"##;

const OUTER: &str = r#"
    "endless": (effects: { "x": (effect: "pulse", start: 0.25) }),
    "cut": (effects: { "x": (effect: "pulse", start: 0.25) }, timeline: (duration: 0.98)),
    "lapped": (effects: { "x": (effect: "pulse", start: 0.25) }, timeline: (duration: 0.7, looping: true)),
    "ticker": (lights: { "l": (range: 1) }, timeline: (duration: 0.11, looping: true)),
    "late_cut": (effects: { "a": (effect: "ticker"), "y": (effect: "cut", start: 0.1) }),
    "late_laps": (effects: { "a": (effect: "ticker"), "y": (effect: "lapped", start: 0.1) }),
"#;

fn beats(stage: &Stage) -> usize {
    stage.world.events().iter().filter(|event| matches!(event, WorldEvent::Cue(..))).count()
}

/// The light of "pulse", which is the last: its intensity and its height.
fn light(stage: &Stage, count: usize) -> Option<[f32; 2]> {
    stage.world.lights().find(|light| light.index == count - 1).map(|light| [light.intensity, light.position[1]])
}

fn level(stage: &Stage, instance: Instance, effect: &str, name: &str) -> f32 {
    stage.world.parameter(instance, stage.effect(effect).parameter(name).unwrap()).unwrap()[0]
}

#[test]
fn it_equals_the_effect_played_by_hand_at_another_frame_rate() {
    let bundle = effects(&format!("{PULSE}, {OUTER}"));
    let setup = Setup::default();
    let [mut nested, mut by_hand] = [0; 2].map(|_| Stage::new(&bundle, &setup));
    // The outer effect, its prefix for the parts of "pulse", its lights, and the milliseconds for which "pulse" plays.
    let cases: [(_, _, _, &[_]); 5] = [
        ("endless", "x", 1, &[(250, 9999)]),
        ("cut", "x", 1, &[(250, 980)]),
        ("lapped", "x", 1, &[(250, 700), (950, 1400), (1650, 2100)]),
        ("late_cut", "y_x", 2, &[(350, 1080)]),
        ("late_laps", "y_x", 2, &[(350, 800), (1050, 1500), (1750, 2200)]),
    ];
    for (outer, prefix, lights, plays) in cases {
        let (whole, alone) = (nested.play(outer, [0.0; 3]), by_hand.spawn("pulse", [0.0; 3]));
        let mut expected_beats = 0;
        for now in (5..=2000).step_by(5) {
            by_hand.world.tick(0.005);
            expected_beats += beats(&by_hand);
            if plays.iter().any(|&(start, _)| start == now) {
                by_hand.world.retrigger(alone).unwrap();
            } else if plays.iter().any(|&(_, end)| end == now) {
                by_hand.world.finish(alone).unwrap();
            }
            if now % 125 != 0 {
                continue;
            }
            by_hand.step(0.0);
            nested.step(0.125);
            assert_eq!(beats(&nested), std::mem::take(&mut expected_beats), "{outer} at {now} ms");
            if plays.iter().any(|&(start, end)| (start..end).contains(&now)) {
                assert_eq!(light(&nested, lights), light(&by_hand, 1), "{outer} at {now} ms");
                let found = level(&nested, whole, outer, &format!("{prefix}_level"));
                assert_eq!(found, level(&by_hand, alone, "pulse", "level"), "{outer} at {now} ms");
                assert_eq!(nested.picture().lit_box(), by_hand.picture().lit_box(), "{outer} at {now} ms");
            } else {
                assert_eq!(nested.picture().lit_box(), None, "{outer} at {now} ms");
                // A one-shot's lights hold their last frame.
                let is_over = nested.world.status(whole) == Ok(InstanceStatus::Finished);
                assert_eq!(light(&nested, lights).is_some(), is_over, "{outer} at {now} ms");
            }
        }
        let (found, expected) = (nested.particles(outer, &format!("{prefix}_p")), by_hand.particles("pulse", "p"));
        assert!(found.len() == expected.len() && found.len() > 40, "{outer}: {} and {}", found.len(), expected.len());
        let numbers: [fn(&Particle) -> f32; 2] = [|it| it.age, |it| it.position.x];
        for number in numbers {
            let pairs = sorted(&found, number).into_iter().zip(sorted(&expected, number));
            pairs.for_each(|(found, expected)| assert_near(found, expected.into(), 2e-3));
        }
        assert_eq!(nested.renderer.stats().total_overflow, 0);
        assert!(nested.world.despawn(whole) && by_hand.world.despawn(alone));
    }
    assert_eq!(["endless", "cut"].map(|id| nested.effect(id).duration()), [None, Some(9.98)]);
}

#[test]
fn a_late_prewarm_equals_one_played_by_hand_and_moves_nothing_else() {
    let own = r#"emitters: {
        "own": (rate: 40, spawn: (lifetime: 0.33), reactions: [(on: Death, emitter: "ash", burst: 1)]),
        "ash": (spawn: (lifetime: 0.7), render: (color: 1)),
    }"#;
    let fire = r#"emitters: {
        "p": (rate: 50, prewarm: 2, spawn: (lifetime: 0.615), report: [Death], reactions: [(on: Death, emitter: "ash", burst: 2)]),
        "ash": (spawn: (lifetime: 0.4), render: (color: 1)),
    }"#;
    let bundle = effects(&format!(
        r#""own": ({own}), "fire": ({fire}), "looped": ({fire}, timeline: (duration: 0.2, looping: true)),
        "held": (effects: {{ "y": (effect: "looped", start: 0.1) }}),
        "mid_frame": ({own}, effects: {{ "x": (effect: "fire", start: 0.45) }}),
        "deep": ({own}, effects: {{ "x": (effect: "held", start: 0.4) }})"#
    ));
    let setup = Setup::default();
    let [mut nested, mut by_hand] = [0; 2].map(|_| Stage::new(&bundle, &setup));
    for (outer, prefix, start) in [("mid_frame", "x", 9), ("deep", "x_y", 10)] {
        let (whole, mut alone) = (nested.play(outer, [0.0; 3]), vec![by_hand.play("own", [0.0; 3])]);
        for twentieth in 1..=24 {
            by_hand.step(0.05);
            if twentieth % 4 == 0 {
                nested.step(0.2);
            }
            if twentieth == start {
                alone.push(by_hand.play("fire", [0.0; 3]));
            }
            if twentieth % 4 != 0 || twentieth < start {
                continue;
            }
            let [p, ash] = ["p", "ash"].map(|name| format!("{prefix}_{name}"));
            for (name, effect, emitter) in
                [("own", "own", "own"), ("ash", "own", "ash"), (&p, "fire", "p"), (&ash, "fire", "ash")]
            {
                let [found, expected] = [nested.particles(outer, name), by_hand.particles(effect, emitter)]
                    .map(|particles| sorted(&particles, |it| it.age));
                assert!(found.len() == expected.len() && found.len() > 5, "{name} of {outer}: {found:?} {expected:?}");
                found.into_iter().zip(expected).for_each(|(found, expected)| assert_near(found, expected.into(), 1e-3));
            }
        }
        assert_eq!(nested.renderer.stats().total_overflow, 0);
        assert!(nested.world.despawn(whole) && alone.into_iter().all(|instance| by_hand.world.despawn(instance)));
    }
}

#[test]
fn a_timeline_that_cuts_a_mesh_short_is_warned_of() {
    let warnings = |end: &str| {
        let mesh = r#"meshes: { "m": (start: 0.5, duration: 1, render: (color: 1)) }"#;
        let own = format!(r#""fx": ({mesh}, timeline: ({end}))"#);
        let outer = format!(r#""fx": ({mesh}), "outer": (effects: {{ "x": (effect: "fx") }}, timeline: ({end}))"#);
        [own, outer].map(|effects| codes(&compile(&format!("(effects: {{ {effects} }})"))))
    };
    for end in ["duration: 1.4", "duration: 1.4, looping: true"] {
        assert_eq!(warnings(end), [["after-timeline"]; 2]);
    }
    assert!(warnings("duration: 1.5").concat().is_empty());
}

#[test]
fn a_shots_effect_must_end_whatever_is_inside_it() {
    let warnings = |muzzle: &str| {
        codes(&compile(&format!(
            r#"(
                damage_types: {{ "fire": () }},
                effects: {{
                    {PULSE}, {OUTER}
                    "holds_cut": (effects: {{ "x": (effect: "cut") }}),
                    "holds_endless": (effects: {{ "x": (effect: "endless") }}),
                }},
                weapons: {{ "gun": (
                    rounds_per_minute: 60, fire_mode: Single, delivery: Hitscan(max_range: 50),
                    damage: (type: "fire", base: 10), feedback: (muzzle: "{muzzle}"),
                ) }},
            )"#
        )))
    };
    for muzzle in ["cut", "holds_cut"] {
        assert!(warnings(muzzle).is_empty(), "{muzzle}");
    }
    for muzzle in ["lapped", "holds_endless"] {
        assert_eq!(warnings(muzzle), ["endless-shot-effect"], "{muzzle}");
    }
}
