//! Births, forces, what the game is told, sleep and reloading.

use std::collections::BTreeSet;

use fwc_runtime::assets::{Model, Vertex};
use fwc_runtime::effects::{Emit, ParticleEvent, ParticleEventKind, Pose, World, WorldEvent};
use fwc_tests::get;
use fwc_tests::gpu::Camera;
use glam::Vec3;

use super::*;

fn events_of(stage: &mut Stage, frames: u32, mut each_frame: impl FnMut(&mut Stage)) -> Vec<ParticleEvent> {
    let mut events = Vec::new();
    for _ in 0..frames {
        each_frame(stage);
        stage.step(FRAME);
        events.extend(stage.renderer.particle_events());
    }
    events
}

#[test]
fn a_repeating_burst_draws_every_count_in_its_range_and_never_overflows() {
    on_both(&["random"], |stage| {
        stage.play("random", [0.0; 3]);
        let totals: Vec<_> = (0..60).map(|burst| stage.step(if burst == 0 { 0.01 } else { 0.1 }).total_born).collect();
        let counts: BTreeSet<_> = totals.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert_eq!(counts, BTreeSet::from([2, 3, 4, 5]));
        assert_eq!(stage.renderer.stats().total_overflow, 0);
    });
}

#[test]
fn a_burst_repeats_as_often_at_any_frame_rate() {
    on_both(&["thrice"], |stage| {
        assert_eq!(stage.effect("thrice").duration(), Some(5.5));
        for rate in [1, 7, 60] {
            stage.play("thrice", [0.0; 3]);
            let before = stage.renderer.stats().total_born;
            assert_eq!(stage.run(1.0, rate).total_born - before, 12);
        }
    });
}

#[test]
fn an_inner_effect_appears_at_its_start_with_its_prewarm_done() {
    on_both(&["late_jet"], |stage| {
        stage.play("late_jet", [0.0; 3]);
        stage.step(0.25);
        assert_eq!(extent(&stage.picture()), [-0.125, 0.375, 0.125, 0.625]);
        // The first of the jet was born 0.875 s before its start. The outer particle has had only its own 0.55 s.
        stage.step(0.3);
        let picture = stage.picture();
        assert_eq!((extent(&picture)[2], at(&picture, 1.0, 0.0), at(&picture, 0.0, 1.1)), (2.375, RED, BLUE));
    });
}

#[test]
fn children_know_their_place_in_a_random_burst() {
    on_both(&["fan"], |stage| {
        let mut sizes = BTreeSet::new();
        for _ in 0..24 {
            let instance = stage.play("fan", [0.0; 3]);
            stage.run(0.1, 20);
            let picture = stage.picture();
            assert_eq!(extent(&picture), [-2.125, -0.125, 2.125, 0.125]);
            sizes.insert(picture.lit().count() / 16);
            stage.world.despawn(instance);
        }
        assert_eq!(sizes, BTreeSet::from([3, 4, 5, 6]));
    });
}

#[test]
fn mesh_points_follow_the_vertices_that_the_game_gives_each_instance() {
    on_both(&["skin"], |stage| {
        let (model, emitter) = (get::<Model>(&stage.bundle, "triangle"), stage.effect("skin").emitter("p").unwrap());
        let pose = |vertex: &Vertex| Vertex {
            position: (Vec3::from(vertex.position) * -3.0).into(),
            uv: [1.0, 0.0],
            color: [1.0, 1.0, 0.0, 1.0],
            ..*vertex
        };
        let posed: Vec<_> = model.geometry().vertices.iter().map(pose).collect();
        let instances = [0; 2].map(|_| stage.spawn("skin", [0.0; 3]));
        stage.world.set_mesh_vertices(instances[1], model.handle(), &posed).unwrap();
        assert!(stage.world.set_mesh_vertices(instances[0], model.handle(), &posed[1..]).is_err());
        for instance in instances {
            stage.world.emit(instance, emitter, Emit::burst(2000)).unwrap();
        }
        stage.step(FRAME);
        let picture = stage.picture();
        assert_eq!(
            [(0.3, 0.3), (0.8, 0.8), (-1.0, -1.0), (-2.0, -2.0)].map(|(x, y)| at(&picture, x, y)),
            [BLUE, BLACK, RED, BLACK]
        );
    });
}

#[test]
fn particles_settle_on_a_sphere_from_both_sides() {
    on_both(&["shell"], |stage| {
        assert!(stage.effect("shell").radius().unwrap() < 40.0);
        stage.play("shell", [0.0; 3]);
        stage.run(2.0, 15);
        let picture = stage.picture();
        assert!(picture.lit().count() > 300);
        assert!(picture.lit().all(|[x, y]| ((x as f32 - 63.5).hypot(y as f32 - 63.5) - 32.0).abs() < 2.0));
    });
}

#[test]
fn the_game_hears_of_each_collision_and_death_once() {
    on_both(&["thrown"], |stage| {
        let instance = stage.play("thrown", [0.0, 2.0, 0.0]);
        let [hit, death] = events_of(stage, 45, |_| {})[..] else { panic!("there were not two events") };
        assert_eq!([hit.kind, death.kind], [ParticleEventKind::Collision, ParticleEventKind::Death]);
        assert_eq!((hit.instance, hit.emitter), (instance, stage.effect("thrown").emitter("p").unwrap()));
        assert!(Vec3::from(hit.position).abs_diff_eq([1.0, 2.0, 0.0].into(), 0.04), "{hit:?}");
        assert!(Vec3::from(death.position).abs_diff_eq([1.0, 2.0, 0.5].into(), 0.04), "{death:?}");
        assert_eq!(hit.velocity, [0.0, 0.0, 2.0]);
    });
}

#[test]
fn particles_bounce_off_the_depth_buffer_on_the_gpu_and_off_their_other_collider_on_the_cpu() {
    on_both(&["wall", "bouncer"], |stage| {
        stage.camera = Camera::perspective([3.0, 2.0, 8.0].into(), Vec3::ZERO, 1.0);
        shot(stage, "wall");
        stage.play("bouncer", [0.0; 3]);
        let depth = stage.depth.clone();
        let events = events_of(stage, 45, |stage| _ = stage.picture_of(&stage.camera.view().scene_depth(&depth), None));
        let wall = if stage.renderer.cpu_simulation().is_some() { -1.0 } else { 0.0 };
        let [hit] = events[..] else { panic!("{events:?}") };
        assert!(
            (hit.position[2] - wall).abs() < 0.05 && Vec3::from(hit.velocity).abs_diff_eq(Vec3::Z * 2.0, 0.05),
            "{hit:?}"
        );
    });
}

#[test]
fn cues_come_once_a_lap_and_in_order_at_any_frame_rate() {
    let effect = get::<fwc_runtime::effects::Effect>(&BUNDLE, "drum");
    let [boom, tap] = ["boom", "tap"].map(|name| effect.cue(name).unwrap());
    for ticks in [1, 7, 100] {
        let mut world = World::new(&BUNDLE, 1);
        let instance = world.fire(effect.handle(), Pose::IDENTITY).unwrap();
        let mut heard = Vec::new();
        for _ in 0..ticks {
            world.tick(0.75 / f64::from(ticks));
            heard.extend_from_slice(world.events());
        }
        assert_eq!(heard, [boom, tap, tap, boom, tap].map(|cue| WorldEvent::Cue(instance, cue)), "in {ticks} ticks");
    }
}

#[test]
fn an_effect_sleeps_while_no_camera_sees_it() {
    on_both(&["sleeper"], |stage| {
        let [near, far] = [0.0, 50.0].map(|x| stage.play("sleeper", [x, 0.0, 0.0]));
        let seen = (stage.camera.projection * stage.camera.view).to_cols_array_2d();
        stage.world.set_cameras(&[seen]).unwrap();
        stage.run(0.5, 10);
        assert_eq!([near, far].map(|instance| stage.world.time(instance).unwrap()), [0.5, 0.0]);
        stage.world.teleport(far, Pose::at([2.0, 0.0, 0.0])).unwrap();
        stage.run(0.5, 10);
        assert_eq!(stage.world.time(far).unwrap(), 0.5);
        assert_eq!(at(&stage.picture(), 2.0, 0.0), WHITE);
    });
}

#[test]
fn a_reload_keeps_the_particles_of_unchanged_effects_and_restarts_the_rest() {
    // A new effect moves the others, "sleeper" changes, and "thrice" goes.
    let source = SOURCE.replace(r#""sleeper": ("#, r#""a": (lights: { "l": (range: 1) }), "sleeper": (seed: 3, "#);
    let changed = built(&compiler(&source.replace(r#""thrice""#, r#""other""#)).build());
    for setup in setups(&["track", "random", "sleeper", "thrice"]) {
        let mut stage = Stage::new(&BUNDLE, &setup);
        stage.play("track", [0.0; 3]);
        let [kept, restarted, gone] = ["random", "sleeper", "thrice"].map(|id| stage.play(id, [50.0, 0.0, 0.0]));
        stage.run(0.75, 20);
        let before = stage.picture();
        assert!(before.lit_box().is_some());

        stage.world.reload(&changed);
        let fresh = Stage::new(&changed, &Setup { only: &["track", "random", "sleeper"], ..setup }).renderer;
        let old = std::mem::replace(&mut stage.renderer, fresh);
        stage.renderer.adopt_particles(old).unwrap();
        stage.step(1e-6);
        assert_eq!(stage.picture().differences(&before, 2), 0);
        assert_eq!([kept, restarted].map(|instance| stage.world.time(instance).unwrap()), [0.750_001, 1e-6]);
        assert!(stage.world.time(gone).is_err());
    }
}

#[test]
fn inner_effects_play_at_their_own_time_and_place_with_their_own_parameters() {
    on_both(&["flashes"], |stage| {
        let (effect, instance) = (stage.effect("flashes"), stage.play("flashes", [0.0; 3]));
        stage.world.set_parameter(instance, effect.parameter("second_tint").unwrap(), &[0.0, 1.0, 0.0, 1.0]).unwrap();
        let mut seen = Vec::new();
        for _ in 0..4 {
            stage.step(0.17);
            let picture = stage.picture();
            assert_eq!([at(&picture, 0.0, 0.0), at(&picture, -2.0, 0.0)], [BLUE, RED]);
            let has_cue = stage.world.events().contains(&WorldEvent::Cue(instance, effect.cue("pop").unwrap()));
            seen.push((
                at(&picture, 0.9, 2.9),
                stage.world.lights().filter(|light| light.intensity > 0.0).count(),
                has_cue,
            ));
        }
        assert_eq!(seen, [(BLACK, 1, true), (BLACK, 1, false), (GREEN, 2, false), (GREEN, 2, true)]);
        assert_eq!(effect.duration(), Some(2.5));
    });
}
