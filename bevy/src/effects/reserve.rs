//! How many instances of each effect to make room for while loading.

use bevy::platform::collections::HashMap;
use fwc_runtime::combat::{Delivery, Weapon};
use fwc_runtime::effects::{Effect, World};
use fwc_runtime::{Bundle, Handle};

/// Any effect gets room for this many instances, if they hold no more than this many particles between them.
const USUAL: Limit = Limit { instances: 8, particles: 1 << 13 };
/// A weapon's effect gets room for as many more as the weapon can keep playing, up to this.
const OF_WEAPON: Limit = Limit { instances: 1024, particles: 1 << 18 };

#[derive(Clone, Copy)]
struct Limit {
    instances: usize,
    particles: usize,
}

impl Limit {
    fn instances_of(self, effect: &Effect) -> usize {
        self.instances.min(self.particles / (effect.capacity() as usize).max(1))
    }
}

pub(super) fn reserve(world: &mut World, bundle: &Bundle) {
    let mut busiest = vec![0; bundle.handles::<Effect>().len()];
    for weapon in bundle.all::<Weapon>() {
        let mut firing = Firing { bundle, shots_per_second: weapon.peak_rate(), playing: HashMap::new() };
        firing.count(weapon.feedback().muzzle, 1.0, 0.0);
        firing.count_rounds(&weapon, weapon.pellets().into());
        for (effect, instances) in firing.playing {
            busiest[effect.index()] = busiest[effect.index()].max(instances as usize);
        }
    }
    for (effect, busiest) in bundle.all::<Effect>().zip(busiest) {
        let instances = USUAL.instances_of(&effect) + busiest.min(OF_WEAPON.instances_of(&effect));
        // It is refused only if the particles do not fit in a buffer, and then playing that many is refused too.
        _ = world.reserve(effect.handle(), instances.max(1));
    }
}

/// One weapon, with its trigger held.
struct Firing<'a> {
    bundle: &'a Bundle,
    shots_per_second: f64,
    /// The most instances of each effect that it has at once.
    playing: HashMap<Handle<Effect>, f64>,
}

impl Firing<'_> {
    /// `rounds` of this weapon leave with each shot, as pellets or as submunitions.
    fn count_rounds(&mut self, weapon: &Weapon, rounds: f64) {
        let (flight, mut contacts) = match weapon.delivery() {
            Delivery::Projectile { ballistics, .. } => (ballistics.lifetime, rounds),
            Delivery::Melee { max_targets, .. } => (0.0, rounds * f64::from(max_targets)),
            _ => (0.0, rounds),
        };
        contacts *= weapon.pierce().map_or(1.0, |pierce| 1.0 + f64::from(pierce.count));
        self.count(weapon.feedback().tracer, contacts, flight);
        self.count(weapon.feedback().impact, contacts, 0.0);
        for blast in weapon.blasts() {
            self.count(blast.effect(), rounds, 0.0);
        }
        if let Some(split) = weapon.submunitions()
            && let Ok(part) = self.bundle.get(split.weapon)
        {
            self.count_rounds(&part, rounds * f64::from(split.count));
        }
    }

    /// Each shot starts `per_shot` of the effect, which is kept going for `held` seconds.
    fn count(&mut self, effect: Option<Handle<Effect>>, per_shot: f64, held: f64) {
        /// Bevy's longest frame, in which all shots start their effects together.
        const LONGEST_FRAME: f64 = 0.25;
        let Some(Ok(effect)) = effect.map(|effect| self.bundle.get(effect)) else { return };
        let seconds = held + effect.duration().unwrap_or(effect.longest_life()) + LONGEST_FRAME;
        *self.playing.entry(effect.handle()).or_default() += per_shot * (self.shots_per_second * seconds).ceil();
    }
}
