//! Ribbons and trails. The camera sees 16 pixels a metre.

use fwc_runtime::effects::{Emit, Pose, WorldEvent};
use fwc_tests::gpu::Stage;

use super::*;

const BAND: &str = r##"blend: Additive, render: (size: 0.25, color: [0.4, 0.4, 0.4])"##;

#[test]
fn a_ribbon_has_no_cracks_and_no_overlaps() {
    let mut stage = Stage::of(&format!(
        r#""fx": (emitters: {{ "p": (
            rate: 20, shape: Ribbon, {BAND},
            spawn: (nodes: {{ "turn": Multiply(Id, 0.3) }}, lifetime: 9, position: [Multiply(Cos("turn"), 3), Multiply(Sin("turn"), 3), 0]),
        )}})"#
    ));
    stage.play("fx", [0.0; 3]);
    stage.run(1.0, 8);
    let picture = stage.picture();
    assert!(picture.0.pixels().all(|pixel| matches!(pixel[0], 0 | 102)));
    // Nineteen chords of 0.3 radians, 4 pixels wide.
    assert_near(picture.lit().count() as f64, 19.0 * 96.0 * 0.15f64.sin() * 4.0, 45.0);
}

#[test]
fn a_ribbon_never_joins_different_streams_even_when_slots_are_reused() {
    let mut stage = Stage::of(&format!(
        r#""fx": (emitters: {{ "p": (
            capacity: 13, overflow: ReplaceOldest, shape: Ribbon, {BAND},
            spawn: (lifetime: 0.9, velocity: [3, 0, 0]),
        )}})"#
    ));
    let emitter = stage.effect("fx").emitter("p").unwrap();
    // Every stream is a level line at its own height, so anything between those heights is a false join.
    let assert_level = |stage: &mut Stage| {
        let rows: Vec<_> = stage.picture().lit().map(|[_, row]| row).collect();
        assert!(!rows.is_empty() && rows.iter().all(|row| (row + 2) % 16 < 4), "{rows:?}");
    };
    let start = |stage: &mut Stage, height: f32| {
        let instance = stage.spawn("fx", [-2.0, height, 0.0]);
        (instance, stage.world.emit(instance, emitter, Emit::per_second(30.0)).unwrap())
    };
    let [(first, play), (second, _)] = [start(&mut stage, 0.0), start(&mut stage, 1.0)];
    for frame in 0..40 {
        match frame {
            8 => stage.world.teleport(first, Pose::at([-2.0, 2.0, 0.0])).unwrap(),
            15 => {
                stage.world.despawn(second);
                start(&mut stage, -1.0);
            }
            22 => {
                stage.world.cancel(play);
                for height in [3.0, -3.0] {
                    stage.world.set_pose(first, Pose::at([-2.0, height, 0.0])).unwrap();
                    stage.world.emit(first, emitter, Emit::burst(2)).unwrap();
                }
            }
            _ => {}
        }
        stage.step(0.07);
        assert_level(&mut stage);
    }
}

#[test]
fn two_plays_on_one_emitter_make_two_ribbons() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            emitters: {{ "p": (shape: Ribbon, {BAND}, spawn: (lifetime: 9, position: [-3, Multiply(Modulo(Id, 2), 2), 0], velocity: [4, 0, 0])) }},
            timeline: (events: [Play(emitter: "p", rate: 10), Play(emitter: "p", rate: 10)]),
        )"#
    ));
    stage.play("fx", [0.0; 3]);
    stage.run(1.1, 10);
    let picture = stage.picture();
    assert_eq!((picture.lit().count(), picture.lit_box()), (2 * 64 * 4, Some([16, 30, 80, 66])));
}

#[test]
fn a_trail_is_as_long_at_any_frame_rate_and_lingers_after_its_particle() {
    let mut stage = Stage::of(&format!(
        r#""fx": (emitters: {{ "p": (
            burst: 1, spawn: (lifetime: 1.5, position: [-3, 0, 0], velocity: [4, 0, 0]), trail: (seconds: 0.5, segments: 7, {BAND}),
        )}})"#
    ));
    for rate in [4, 60] {
        let instance = stage.play("fx", [0.0; 3]);
        let mut ends_after = |seconds| {
            stage.run(seconds, rate);
            let picture = stage.picture();
            assert!(picture.0.pixels().all(|pixel| matches!(pixel[0], 0 | 102)));
            picture.lit_box().map(|[left, _, right, _]| [left, right].map(|x| x as f32 / 16.0 - 4.0))
        };
        assert_eq!([0.25, 0.75, 0.75].map(&mut ends_after), [Some([-3.0, -2.0]), Some([-1.0, 1.0]), Some([2.0, 3.0])]);
        let drained = (0..30).position(|_| {
            stage.step(FRAME).live_particles == 0 && stage.world.events() == [WorldEvent::Drained(instance)]
        });
        assert!(matches!(drained, Some(14..=16)), "{drained:?}");
    }
}
