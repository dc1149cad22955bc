//! What the compiler derives, such as capacities and bounds, is read but is no fact: a later one may do better.

use std::hint::black_box;

use fwc_runtime::effects::{Effect, Emit, Governor, Instance, Pose, QualityTier, World};
use fwc_runtime::{Bundle, Error, Kind};

use super::{FRAME, Facts, Part, Player, every, list, turn};

pub const PART: Part = Part::new::<Show>("effects", &[Effect::NAME, QualityTier::NAME], survey);

fn survey(bundle: &Bundle, facts: &mut Facts) {
    for effect in every::<Effect>(bundle, facts) {
        black_box((effect.longest_life(), effect.radius(), effect.capacity()));
        let parameters = effect.parameters().map(|it| format!("{} {:?}", it.name, &it.default[..it.width]));
        let (emitters, parameters) = (list(effect.emitters().map(|(name, _)| name)), list(parameters));
        let (ends, period) = (effect.duration().is_some(), list(effect.period()));
        fact!(
            facts,
            "effect {}: ends {ends}, period {period}, emitters {emitters}; parameters {parameters}",
            effect.id()
        );

        let mut world = World::new(bundle, 1);
        if world.fire(effect.handle(), Pose::at([1.0, 0.0, 0.0])).is_ok() {
            world.tick(FRAME);
            let lights = world.lights().map(|light| format!("{:.2?} {:.2?}", light.position, light.color));
            fact!(facts, "effect {} lights: {}", effect.id(), list(lights));
        }
    }
    for tier in every::<QualityTier>(bundle, facts) {
        fact!(facts, "quality tier {}: rank {}", tier.id(), tier.rank());
    }
    if let Ok(mut governor) = Governor::new(bundle, 0.01) {
        (0..100).for_each(|_| _ = governor.observe(1.0));
        fact!(facts, "slow frames lead to quality tier {}", governor.tier().id());
    }
}

/// Plays each effect by turns, two at a time.
struct Show {
    bundle: Bundle,
    world: World,
    playing: [Option<(Effect, Instance)>; 2],
}

const FRAMES_A_TURN: u32 = 8;

impl Player for Show {
    /// A game starts its effects again after loading.
    type Save = ();

    fn new(bundle: &Bundle) -> Self {
        Self { bundle: bundle.clone(), world: World::new(bundle, 7), playing: [None, None] }
    }

    fn frame(&mut self, frame: u32) {
        let (world, round) = (&mut self.world, frame / FRAMES_A_TURN);
        let pose = Pose::at([(frame % 16) as f32, 0.0, 0.0]);
        if frame.is_multiple_of(FRAMES_A_TURN) {
            let next = turn(self.bundle.all::<Effect>(), round)
                .and_then(|effect| world.fire(effect.handle(), pose).ok().map(|instance| (effect, instance)));
            if let Some((_, old)) = std::mem::replace(&mut self.playing[round as usize % 2], next) {
                world.despawn(old);
            }
            world.set_quality(turn(self.bundle.all(), round).as_ref());
        }
        for (effect, instance) in self.playing.iter().flatten() {
            _ = world.set_pose(*instance, pose);
            if let Some(info) = turn(effect.parameters(), frame) {
                _ = world.set_parameter(*instance, info.parameter, &info.max[..info.width]);
            }
            match (frame % (2 * FRAMES_A_TURN), turn(effect.emitters(), round)) {
                (2, Some((_, emitter))) => _ = world.emit(*instance, emitter, Emit::burst(3)),
                (5, _) => _ = world.retrigger(*instance),
                (14, _) => _ = world.finish(*instance),
                _ => {}
            }
        }
        world.tick(FRAME);
        black_box((world.events(), world.lights().count()));
    }

    fn report(&self, _: &mut Facts) {}

    fn snapshot(&self) {}

    fn restore(bundle: &Bundle, (): ()) -> Result<Self, Error> {
        Ok(Self::new(bundle))
    }
}
