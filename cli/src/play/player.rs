//! One effect being played: its renderer, its clock and its parameters.

use fwc_runtime::effects::{Effect, Instance, ParameterInfo, Pose, QualityTier, World};
use fwc_runtime::render::Renderer;

use crate::failure::Outcome;
use crate::render::camera::Camera;
use crate::render::framing::Survey;
use crate::render::gpu::Gpu;
use crate::render::scenario::{PlacedEffect, Scenario};
use crate::render::stage::Stage;

pub const FRAME: f64 = 1.0 / 60.0;
/// The world holds only so many steps for the renderer.
const STEPS_PER_SUBMIT: usize = 60;
const SURVEYED_MOMENTS: u32 = 8;

/// What the user has chosen, which outlasts a reload.
pub struct Settings {
    pub is_paused: bool,
    pub speed: f64,
    pub repeats: bool,
    /// Metres a second around a circle, for trails and whatever else needs motion.
    pub pace: f64,
    pub seed: u64,
    pub tier: Option<QualityTier>,
}

pub struct Player {
    pub effect: Effect,
    pub renderer: Renderer,
    pub world: World,
    /// Seconds since it started.
    pub time: f64,
    /// The seconds that can be scrubbed through.
    pub length: f64,
    /// One for each of the effect's parameters.
    pub values: Vec<[f32; 4]>,
    pub survey: Survey,
    instance: Instance,
    gpu: Gpu,
}

impl Player {
    /// With `before`, an earlier version of the effect, it keeps the parameters that the user had moved.
    pub fn load(stage: &Stage, effect: &Effect, before: Option<&Player>) -> Outcome<Self> {
        let (gpu, bundle) = (stage.gpu.clone(), effect.bundle());
        let mut builder = Renderer::builder(&gpu.device, &gpu.queue, bundle, &Stage::target()).only(&[effect.handle()]);
        if let Some(before) = before {
            builder = builder.reusing(&before.renderer);
        }
        // SAFETY: this process compiled the bundle just now, from source alone, and it was never on disk.
        let mut renderer = unsafe { builder.trusted() }.build()?;

        let placed = PlacedEffect { effect: effect.clone(), pose: Pose::IDENTITY, parameters: Vec::new() };
        let scenario = Scenario { bundle: bundle.clone(), seed: 0, quality: None, effects: vec![placed] };
        let span = scenario.span();
        let moments: Vec<_> = span.moments(SURVEYED_MOMENTS).collect();
        let survey = Survey::new(stage, &mut renderer, &scenario, &moments, Camera::default())?;

        let moved = |info: &ParameterInfo| {
            let mut old = before?.effect.parameters().zip(&before?.values);
            let (_, value) = old
                .find(|(old, value)| old.name == info.name && old.default == info.default && old.default != **value)?;
            Some(std::array::from_fn(|at| value[at].max(info.min[at]).min(info.max[at])))
        };
        let values = effect.parameters().map(|info| moved(&info).unwrap_or(info.default)).collect();
        let mut world = World::new(bundle, 0);
        let instance = world.spawn(effect.handle(), Pose::IDENTITY)?;
        let length = f64::from(span.start + span.length);
        Ok(Self { effect: effect.clone(), renderer, world, time: 0.0, length, values, survey, instance, gpu })
    }

    pub fn ends(&self) -> bool {
        self.effect.duration().is_some()
    }

    /// Plays from the start to `time`. The same settings give the same particles, so scrubbing is steady.
    pub fn replay(&mut self, time: f64, settings: &Settings) -> Outcome {
        self.world = World::new(self.effect.bundle(), settings.seed);
        self.instance = self.world.spawn(self.effect.handle(), Pose::IDENTITY)?;
        self.time = 0.0;
        self.apply(settings)?;
        self.world.play(self.instance)?;
        self.advance(time, settings)
    }

    /// Lets a frame's real time pass.
    pub fn play_on(&mut self, real_seconds: f64, settings: &Settings) -> Outcome {
        /// A one-shot rests this long before it repeats.
        const REST: f64 = 0.25;
        let is_over = self.effect.duration().is_some_and(|duration| self.time >= duration + REST);
        match (settings.is_paused, is_over) {
            (false, true) if settings.repeats => self.replay(0.0, settings),
            (false, false) => self.advance(real_seconds * settings.speed, settings),
            // The renderer's counts are still to be fetched.
            _ => self.advance(0.0, settings),
        }
    }

    fn apply(&mut self, settings: &Settings) -> Outcome {
        self.world.set_quality(settings.tier.as_ref());
        for (info, value) in self.effect.parameters().zip(&self.values).filter(|(info, _)| !info.tracked) {
            self.world.set_parameter(self.instance, info.parameter, &value[..info.width])?;
        }
        Ok(())
    }

    /// The present value of a parameter, which its track may be driving.
    pub fn present(&self, info: &ParameterInfo) -> &[f32] {
        self.world.parameter(self.instance, info.parameter).unwrap_or_default()
    }

    pub fn advance(&mut self, seconds: f64, settings: &Settings) -> Outcome {
        self.apply(settings)?;
        let end = self.time + seconds;
        loop {
            for _ in 0..STEPS_PER_SUBMIT {
                if self.time < end {
                    let next = end.min(self.time + FRAME);
                    self.world.set_pose(self.instance, pose_at(next * settings.pace))?;
                    self.world.tick(next - self.time);
                    self.time = next;
                }
            }
            let mut encoder = self.gpu.encoder();
            let simulated = self.renderer.simulate(&mut self.world, &mut encoder);
            self.gpu.queue.submit([encoder.finish()]);
            if simulated.is_err() || self.time >= end {
                return Ok(simulated?);
            }
        }
    }
}

/// On a circle of one metre's radius that passes through the origin.
fn pose_at(metres: f64) -> Pose {
    Pose::at([metres.sin() as f32, 0.0, metres.cos() as f32 - 1.0])
}
