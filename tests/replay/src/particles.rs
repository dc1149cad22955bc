//! Plays an effect on the CPU while it moves, turns and grows, and hashes every bit that a game could see of it.

use std::error::Error;
use std::hash::Hasher;

use fwc_runtime::Bundle;
use fwc_runtime::effects::cpu::{Kernel, Simulation};
use fwc_runtime::effects::{Effect, Pose, World};
use twox_hash::XxHash3_64;

/// A camera that is aligned with no axis.
const VIEW: [[f32; 4]; 4] =
    [[0.8, -0.168, 0.576, 0.0], [0.0, 0.96, 0.28, 0.0], [-0.6, -0.224, 0.768, 0.0], [0.3, -1.1, -9.0, 1.0]];

/// Uneven, and in all about two seconds.
const STEPS: [f64; 4] = [0.007, 0.033, 0.1, 0.061];
const FRAMES: usize = 40;

/// It uses no sine, which would be the system's.
fn pose_at(frame: usize) -> Pose {
    let t = frame as f32 / 7.0;
    let placed = Pose::at([0.3 * t, 0.1 * t * t, -0.2 * t]).scaled(0.9 + 0.05 * t);
    match frame {
        0..30 => placed.rotated([0.3 * t, 1.0 - t, 0.1 * t * t, 0.7]),
        30 => placed.pointing([0.0, -1.0, 0.0]),
        _ => placed.pointing([t - 5.0, 0.4, 1.0]),
    }
}

pub fn play(bundle: &Bundle, kernels: &[Kernel], effect: &Effect) -> Result<String, Box<dyn Error>> {
    let (mut world, mut simulation) = (World::new(bundle, 7), Simulation::new(bundle, kernels)?);
    let instance = world.spawn(effect.handle(), pose_at(0))?;
    world.play(instance)?;
    let (mut hasher, mut drawn) = (XxHash3_64::new(), 0);
    let mut hash = |floats: &[f32]| floats.iter().for_each(|float| hasher.write(&float.to_le_bytes()));
    for frame in 0..FRAMES {
        world.set_pose(instance, pose_at(frame + 1))?;
        world.tick(STEPS[frame % STEPS.len()]);
        simulation.step(&mut world)?;
        for event in simulation.particle_events() {
            hash([event.position, event.velocity].as_flattened());
        }
        for light in world.lights() {
            hash(&light.position);
            hash(&[light.intensity, light.range]);
        }
        if frame < 4 || frame % 4 == 3 {
            simulation.draw(&world, VIEW, |batch| {
                drawn += batch.particles.len();
                for particle in batch.particles {
                    hash(particle.transform().as_flattened());
                    hash(&particle.color);
                    hash(&particle.size);
                    hash(&[particle.age, particle.lifetime, particle.id as f32]);
                }
            })?;
        }
    }
    if drawn == 0 {
        return Err(format!("{} drew nothing, so it tests nothing", effect.id()).into());
    }
    let births = simulation.births();
    Ok(format!("particles of {}: {births} born, {drawn} drawn, hash {:016x}", effect.id(), hasher.finish()))
}
