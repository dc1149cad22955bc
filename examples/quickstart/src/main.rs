//! Fires a rifle at a bandit until he falls.

use fwc_runtime::combat::{Arena, Contact, Look, Ray, WeaponEvent, WeaponState};
use fwc_runtime::effects::cpu::Simulation;
use fwc_runtime::effects::{Pose, World};
use fwc_runtime::{Bundle, Rng};

mod content {
    include!(concat!(env!("OUT_DIR"), "/content.rs"));
}

const FRAME: f64 = 1.0 / 60.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Loading looks names up and allocates.
    let bundle = Bundle::open(content::BUNDLE)?;
    let mut arena = Arena::new(&bundle.lookup(content::damage_tables::PVE)?, 8);
    let bandit = arena.add(bundle.find(content::targets::BANDIT)?)?;
    let mut gun = WeaponState::new(&bundle.lookup(content::weapons::RIFLE)?);
    let mut world = World::new(&bundle, 1);
    let mut particles = Simulation::new(&bundle, content::KERNELS)?;
    let mut rng = Rng::from_seed(1);
    let mut impacts = Vec::new();

    // Your physics says what each ray meets. This one always finds the bandit, 10 m away.
    let mut scene = |_: &Ray| Some(Contact::target(10.0, bandit));

    gun.set_trigger(true);
    while arena.health(bandit) > Some(0.0) {
        arena.tick(FRAME, |_| {});
        gun.tick(FRAME, Look::default(), &mut scene, &mut arena, &mut rng, |event| {
            if let WeaponEvent::Impact(impact) = event {
                impacts.push(impact);
            }
        })?;
        for impact in impacts.drain(..) {
            if let Some(effect) = impact.effect {
                world.fire(effect, Pose::along(impact.point, impact.normal))?;
            }
            if let Some(hit) = impact.hit {
                let sparks = particles.live_particles();
                println!("{} damage, {} health left, {sparks} sparks in the air", hit.damage, hit.health);
            }
        }
        world.tick(FRAME);
        particles.step(&mut world)?;
    }
    Ok(())
}
