//! Playing effects at a fixed step, so that a picture is the same every time.

use std::time::Duration;

use fwc_runtime::Bundle;
use fwc_runtime::effects::format::{LookRecord, Shape};
use fwc_runtime::effects::{Effect, EffectError, Parameter, Pose, QualityTier, World};
use fwc_runtime::render::Renderer;

use super::gpu::Gpu;
use anyhow::Result;

const STEP: Duration = Duration::from_micros(16_667);
const STEPS_PER_SUBMIT: usize = 60;

/// What is played.
pub struct Scenario {
    pub bundle: Bundle,
    pub seed: u64,
    pub quality: Option<QualityTier>,
    pub effects: Vec<PlacedEffect>,
}

pub struct PlacedEffect {
    pub effect: Effect,
    pub pose: Pose,
    pub parameters: Vec<(Parameter, Vec<f32>)>,
}

impl Scenario {
    pub fn has_look(&self, is_wanted: impl Fn(&LookRecord) -> bool) -> bool {
        self.effects.iter().any(|placed| placed.effect.unpack().looks().any(&is_wanted))
    }

    pub fn has_decal(&self) -> bool {
        self.has_look(|look| matches!(look.shape, Shape::Decal(_)))
    }

    /// A world in which every effect has just started.
    pub fn start(&self) -> Result<World, EffectError> {
        let mut world = World::new(&self.bundle, self.seed);
        world.set_quality(self.quality.as_ref());
        for placed in &self.effects {
            let instance = world.spawn(placed.effect.handle(), placed.pose)?;
            for (parameter, value) in &placed.parameters {
                world.set_parameter(instance, *parameter, value)?;
            }
            world.play(instance)?;
        }
        Ok(world)
    }

    /// The seconds that are worth showing: all of a one-shot, or a lap of an endless effect once it has filled out.
    pub fn span(&self) -> Span {
        const MAX_SECONDS: f32 = 30.0;
        let longest =
            |of: fn(&Effect) -> f64| self.effects.iter().map(|placed| of(&placed.effect) as f32).fold(0.0, f32::max);
        if !self.effects.is_empty() && self.effects.iter().all(|placed| placed.effect.duration().is_some()) {
            let length = longest(|effect| effect.duration().unwrap_or(0.0));
            return Span { start: 0.0, length: length.clamp(0.05, MAX_SECONDS), ends: true };
        }
        let lap = longest(|effect| effect.period().unwrap_or(0.0));
        let length = if lap > 0.0 { lap * (1.0 / lap).ceil() } else { 2.0 };
        let filled = longest(Effect::longest_life).max(1.0);
        let start = if lap > 0.0 { lap * (filled / lap).ceil() } else { filled };
        Span {
            start: if start <= MAX_SECONDS { start } else { filled.min(MAX_SECONDS) },
            length: length.min(MAX_SECONDS),
            ends: false,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub start: f32,
    pub length: f32,
    pub ends: bool,
}

impl Span {
    /// Moments that tell its story. A one-shot changes fastest at its start, so they are closer there.
    pub fn moments(self, count: u32) -> impl Iterator<Item = f32> {
        (0..count).map(move |index| {
            let share =
                if self.ends { ((index + 1) as f32 / (count + 1) as f32).powi(2) } else { index as f32 / count as f32 };
            self.start + self.length * share
        })
    }
}

/// One run of a scenario from its start.
pub struct Playback<'a> {
    pub world: World,
    pub renderer: &'a mut Renderer,
    gpu: Gpu,
    now: Duration,
}

impl<'a> Playback<'a> {
    pub fn new(gpu: &Gpu, renderer: &'a mut Renderer, scenario: &Scenario) -> Result<Self> {
        Ok(Self { world: scenario.start()?, renderer, gpu: gpu.clone(), now: Duration::ZERO })
    }

    /// Plays on until `seconds` from the start.
    pub fn advance_to(&mut self, seconds: f32) -> Result<()> {
        let end = Duration::from_micros((f64::from(seconds) * 1e6).round() as u64);
        loop {
            for _ in 0..STEPS_PER_SUBMIT {
                if self.now < end {
                    let step = STEP.min(end - self.now);
                    self.world.tick(step.as_secs_f64());
                    self.now += step;
                }
            }
            let mut encoder = self.gpu.encoder();
            self.renderer.simulate(&mut self.world, &mut encoder)?;
            self.gpu.queue.submit([encoder.finish()]);
            if self.now >= end {
                return Ok(());
            }
        }
    }
}
