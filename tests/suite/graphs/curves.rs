//! Random curves on every back end, against the manual's description of them.

use fwc_runtime::effects::cpu::Simulation;
use fwc_runtime::effects::{Pose, World};
use glam::Mat4;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cpu::{self, KERNELS, SOURCE};
use super::gpu::on_both;
use super::rig::{Rig, assert_near};

/// Each key's time and value, and whether it is smooth.
struct Curve(Vec<(f64, f64, bool)>);

impl Curve {
    /// Times are eighths from 0 to 1, so many make steps.
    fn random(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let key = |_| (f64::from(rng.random_range(0..=8)) / 8.0, rng.random_range(0.0..1.0), rng.random_bool(0.5));
        let mut keys: Vec<_> = (0..=seed % 12).map(key).collect();
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(keys)
    }

    /// `value` spells each key's value.
    fn written(&self, value: impl Fn(f64) -> String) -> String {
        let key = |&(time, it, smooth): &(f64, f64, bool)| {
            format!("({time}, {}, {})", value(it), if smooth { "Smooth" } else { "Sharp" })
        };
        format!("[{}]", self.0.iter().map(key).collect::<Vec<_>>().join(", "))
    }

    /// A Hermite spline that is level at a smooth key, and follows the straight line at a sharp one.
    fn at(&self, t: f64) -> f64 {
        let next = self.0.partition_point(|key| key.0 <= t);
        let (Some(from), Some(to)) = (self.0[..next].last(), self.0.get(next)) else {
            return self.0[next.saturating_sub(1)].1;
        };
        let u = (t - from.0) / (to.0 - from.0);
        let [leaving, arriving] = [from.2, to.2].map(|smooth| if smooth { 0.0 } else { 1.0 });
        let share = u * u * (3.0 - 2.0 * u) + leaving * u * (1.0 - u) * (1.0 - u) - arriving * u * u * (1.0 - u);
        from.1 + (to.1 - from.1) * share
    }
}

/// Particles read a curve from before its first key to after its last, and exactly at each.
fn moment(id: u32) -> f64 {
    (f64::from(id) - 16.0) / 32.0
}

#[test]
fn the_evaluator_and_the_gpu_follow_any_keys() {
    let curves: Vec<_> = (0..24).map(Curve::random).collect();
    // Keys with fixed values are a table, and the others are code.
    let spellings: [fn(f64) -> String; 2] =
        [|value| value.to_string(), |value| format!(r#"Multiply({value}, Parameter("one"))"#)];
    for spelling in spellings {
        let names: Vec<_> = (0..curves.len()).map(|index| format!("\"x{index}\"")).collect();
        let ramp = |(name, curve): (_, &Curve)| format!(r#"{name}: Ramp(t: "t", keys: {})"#, curve.written(spelling));
        let rig = Rig::new(&format!(
            r#"parameters: {{"one": (default: 1)}}, keep: [{}],
               spawn: (nodes: {{"t": Divide(Subtract(Id, 16), 32)}}, lifetime: 1, attributes: {{{}}})"#,
            names.join(", "),
            names.iter().zip(&curves).map(ramp).collect::<Vec<_>>().join(", ")
        ));
        for (id, values) in (0..).zip(on_both(&rig).chunks(curves.len())) {
            for ((_, on_gpu, evaluated), curve) in values.iter().zip(&curves) {
                assert_near(&[*on_gpu, *evaluated], &[curve.at(moment(id)) as f32; 2], 1e-5, &curve.written(spelling));
            }
        }
    }
}

#[test]
fn one_kernel_follows_any_keys() {
    for seed in 0..6 {
        let curves = [0, 1, 2].map(|stage| Curve::random(3 * seed + stage));
        let source = (0..).zip(&curves).fold(SOURCE.to_owned(), |source, (stage, curve)| {
            source.replace(&format!("[(0, 0.{stage}), (1, 1)]"), &curve.written(|value| value.to_string()))
        });
        let bundle = cpu::bundle(&source);
        let (mut world, mut simulation) = (World::new(&bundle, 1), Simulation::new(&bundle, KERNELS).unwrap());
        world.fire(bundle.find("curves").unwrap(), Pose::IDENTITY).unwrap();
        for _ in 0..2 {
            world.tick(0.1);
            simulation.step(&mut world).unwrap();
        }
        let mut particles = Vec::new();
        simulation.draw(&world, Mat4::IDENTITY.to_cols_array_2d(), |batch| particles.extend(batch.particles)).unwrap();
        assert_eq!(particles.len(), 64);
        for particle in &particles {
            let particle: &fwc_runtime::effects::cpu::Particle = particle;
            let [at_birth, in_update, drawn] = [0, 1, 2].map(|stage| curves[stage].at(moment(particle.id)));
            let twice = curves[2].at(0.01 + drawn * 0.9);
            let expected = [at_birth, in_update, drawn, twice].map(|value| value as f32);
            assert_near(&particle.color, &expected, 1e-4, &format!("seed {seed}"));
        }
    }
}
