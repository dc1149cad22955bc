//! Ribbons, trails and beams.

use fwc_runtime::effects::Emit;
use fwc_tests::gpu::Camera;
use glam::Vec3;

use super::*;

#[test]
fn along_runs_from_head_to_tail_of_a_ribbon_that_was_born_at_once() {
    on_both(&["ribbon"], |stage| {
        let picture = shot(stage, "ribbon");
        assert_eq!(extent(&picture), [-2.0, -0.5, 2.0, 0.5]);
        assert_color(at(&picture, 1.0, 0.0), [64, 32, 255]);
        assert_color(at(&picture, -1.0, 0.0), [191, 96, 255]);
    });
}

#[test]
fn a_texture_stretches_from_end_to_end_of_a_ribbon() {
    on_both(&["textured_ribbon"], |stage| {
        let picture = shot(stage, "textured_ribbon");
        let [head, tail] = [1.0, -1.0].map(|x| [0.5, -0.5].map(|y| at(&picture, x, y)));
        assert!(head.contains(&RED) && head.contains(&BLUE), "{head:?}");
        assert!(tail.contains(&GREEN) && tail.contains(&WHITE), "{tail:?}");
    });
}

#[test]
fn a_beam_that_is_sized_in_pixels_is_as_wide_at_its_far_end() {
    on_both(&["wire"], |stage| {
        stage.play("wire", [0.0; 3]);
        stage.step(FRAME);
        let view = Camera::perspective(Vec3::Z * 10.0, Vec3::ZERO, 1.0).view().height(128);
        let picture = stage.picture_of(&view, Some(1.0));
        let widths = [30, 64, 95].map(|x| (0..128).filter(|&y| picture.0[(x, y)].0[..3] == RED).count());
        assert_eq!(widths, [8; 3]);
    });
}

#[test]
fn a_ribbon_obeys_position_roll_orientation_vertex_and_end() {
    on_both(&["moved_ribbon", "rolled_ribbon", "turned_ribbon", "blade"], |stage| {
        assert_eq!(extent(&shot(stage, "moved_ribbon")), [-2.0, -0.5, 2.0, 0.5]);
        assert_eq!(extent(&shot(stage, "rolled_ribbon")), [-2.0, -0.5, 2.0, 0.5]);
        assert_eq!(extent(&shot(stage, "turned_ribbon")), [-2.0, 0.5, 2.0, 1.5]);
        assert_eq!(extent(&shot(stage, "blade")), [-2.0, 0.0, 2.0, 3.0]);
    });
}

#[test]
fn a_trail_faces_a_direction_and_is_measured_in_metres() {
    on_both(&["track"], |stage| {
        stage.play("track", [0.0; 3]);
        stage.run(1.0, 60);
        let picture = stage.picture();
        assert_eq!(extent(&picture), [-2.0, -0.5, 2.0, 0.5]);
        assert_color(at(&picture, -1.0, 0.0), [191, 0, 255]);
    });
}

#[test]
fn each_beam_reaches_the_end_that_its_burst_was_given() {
    on_both(&["beams", "ray"], |stage| {
        assert_eq!(extent(&shot(stage, "ray")), [0.0, -0.5, 3.0, 0.5]);
        let effect = stage.effect("beams");
        let (target, emitter) = (effect.parameter("target").unwrap(), effect.emitter("p").unwrap());
        let instance = stage.spawn("beams", [0.0; 3]);
        for end in [[3.0, 0.0, 0.0], [0.0, -2.0, 0.0]] {
            stage.world.emit(instance, emitter, Emit::burst(1).with(target, &end)).unwrap();
        }
        stage.step(FRAME);
        let picture = stage.picture();
        assert_eq!(extent(&picture), [-0.25, -2.0, 3.0, 0.25]);
        assert_color(at(&picture, 1.5, 0.0), [129, 97, 255]);
        assert_color(at(&picture, 0.0, -1.0), [130, 65, 255]);
        assert_eq!(stage.world.parameter(instance, target).unwrap(), [0.0; 3]);
    });
}
