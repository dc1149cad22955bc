//! Frames that are taken from a world and drawn on another thread.

use std::sync::mpsc::channel;

use fwc_runtime::effects::{Effect, Emit, Frame, Instance, Pose, World};
use fwc_tests::{allocations, get};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

const EFFECTS: &[&str] = &["red", "track", "fan", "ribbon", "flashes", "sleeper"];

/// A game that does something at random in each frame.
struct Game {
    world: World,
    instances: Vec<(Instance, Effect)>,
    rng: Xoshiro256PlusPlus,
}

impl Game {
    fn new() -> Self {
        Self { world: World::new(&BUNDLE, 1), instances: Vec::new(), rng: Xoshiro256PlusPlus::seed_from_u64(5) }
    }

    fn play_frame(&mut self) {
        let Self { world, instances, rng } = self;
        instances.retain(|(instance, _)| world.contains(*instance));
        let pose = Pose::at([0; 3].map(|_| rng.random_range(-3.0..3.0)));
        match (instances.choose(rng), rng.random_range(0..8)) {
            (Some((instance, _)), 0) => _ = world.despawn(*instance),
            (Some((instance, _)), 1) => world.set_pose(*instance, pose).unwrap(),
            (Some((instance, _)), 2) => world.play(*instance).unwrap(),
            (Some((instance, effect)), 3) => {
                for (_, emitter) in effect.emitters() {
                    world.emit(*instance, emitter, Emit::burst(1)).unwrap();
                }
            }
            _ => {
                let effect: Effect = get(&BUNDLE, EFFECTS.choose(rng).unwrap());
                instances.push((world.fire(effect.handle(), pose).unwrap(), effect));
            }
        }
        world.tick(rng.random_range(0.0..0.15));
    }
}

fn draw_frame(stage: &mut Stage, frame: &Frame) -> Picture {
    stage.gpu.clone().run(|encoder| {
        stage.renderer.simulate_frame(frame, encoder).unwrap();
        stage.renderer.prepare(frame, &stage.camera.view(), encoder).unwrap();
        stage.draw_prepared(Some(1.0), encoder);
    });
    stage.last_picture()
}

#[test]
fn a_render_thread_draws_from_frames_what_the_world_itself_would_show() {
    for setup in setups(EFFECTS) {
        let (mut direct, mut game) = (Stage::new(&BUNDLE, &setup), Game::new());
        let mut expected = Vec::new();
        for _ in 0..40 {
            game.play_frame();
            std::mem::swap(&mut direct.world, &mut game.world);
            direct.step(0.0);
            expected.push(direct.picture());
            std::mem::swap(&mut direct.world, &mut game.world);
        }
        let changes = expected.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!(changes > 15, "only {changes} frames differ from the one before");

        let ((send, frames), (give_back, spare)) = (channel::<Frame>(), channel());
        (0..3).for_each(|_| give_back.send(Frame::new(&BUNDLE)).unwrap());
        let render_thread = std::thread::spawn(move || {
            // As an engine's extraction does, it copies from a shared reference.
            let (mut extracted, mut pictures) = (Frame::new(&BUNDLE), Vec::new());
            for frame in frames {
                extracted.clone_from(&frame);
                _ = give_back.send(frame);
                pictures.push(draw_frame(&mut direct, &extracted));
            }
            pictures
        });
        let mut game = Game::new();
        for mut frame in spare.iter().take(expected.len()) {
            game.play_frame();
            game.world.tick(0.0);
            game.world.take_frame(&mut frame);
            send.send(frame).unwrap();
        }
        drop(send);
        let pictures = render_thread.join().unwrap();
        assert_eq!(pictures.len(), expected.len());
        assert_eq!(pictures.iter().zip(&expected).position(|(found, expected)| found != expected), None);
    }
}

#[test]
fn a_repeated_frame_moves_nothing_and_a_missed_one_leaves_no_stale_particle() {
    on_both(&["track", "red"], |stage| {
        let mut frame = Frame::new(&BUNDLE);
        stage.play("track", [0.0; 3]);
        stage.world.tick(0.5);
        stage.world.take_frame(&mut frame);
        draw_frame(stage, &frame);
        stage.world.tick(0.1);
        stage.world.take_frame(&mut frame);
        let first = draw_frame(stage, &frame);
        assert!(first.lit_box().is_some() && draw_frame(stage, &frame) == first);

        // The frame that is missed would have replaced this particle with one somewhere else.
        let red = stage.play("red", [2.0, 2.0, 0.0]);
        stage.world.tick(FRAME);
        stage.world.take_frame(&mut frame);
        assert_eq!(at(&draw_frame(stage, &frame), 2.0, 2.0), RED);
        stage.world.teleport(red, Pose::at([2.0, -2.0, 0.0])).unwrap();
        stage.world.play(red).unwrap();
        for _ in 0..2 {
            stage.world.tick(FRAME);
            stage.world.take_frame(&mut frame);
        }
        assert_eq!(draw_frame(stage, &frame).lit_box(), None);
    });
}

#[test]
fn taking_and_copying_a_frame_allocate_nothing() {
    let mut world = World::new(&BUNDLE, 1);
    let effects = EFFECTS.iter().chain(&["lamp"]).map(|id| get::<Effect>(&BUNDLE, id).handle()).collect::<Vec<_>>();
    effects.iter().for_each(|&effect| world.reserve(effect, 50).unwrap());
    let mut frame = Frame::new(&BUNDLE);
    world.take_frame(&mut frame);
    let mut copy = frame.clone();
    let allocated = allocations::during(|| {
        for _ in 0..50 {
            effects.iter().for_each(|&effect| _ = world.fire(effect, Pose::IDENTITY).unwrap());
            world.tick(FRAME);
            world.take_frame(&mut frame);
            copy.clone_from(&frame);
        }
    });
    assert_eq!(allocated.calls, 0);
    assert!(copy.instance_count() == world.instance_count() && copy.events() == world.events());
    assert!(copy.lights().count() > 50 && copy.lights().eq(world.lights()));
}
