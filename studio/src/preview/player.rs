//! One effect being played: its renderer, its clock and its parameters.

use fwc_runtime::effects::format::EffectRecord;
use fwc_runtime::effects::{Effect, Instance, ParameterInfo, Pose, QualityTier, World};
use fwc_runtime::render::Renderer;

use super::counts::Counts;
use crate::stage::Stage;
use crate::stage::camera::Camera;
use crate::stage::framing::Survey;
use crate::stage::gpu::Gpu;
use crate::stage::scenario::{PlacedEffect, Scenario, Span};
use anyhow::Result;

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
    pub record: EffectRecord,
    pub renderer: Renderer,
    pub world: World,
    pub counts: Counts,
    /// Seconds since it started.
    pub time: f64,
    /// The seconds that can be scrubbed through.
    pub length: f64,
    /// One for each of the effect's parameters.
    pub values: Vec<[f32; 4]>,
    /// Whether the picture would differ from the last that was drawn.
    pub has_moved: bool,
    /// In the last picture that was drawn.
    pub draws: u32,
    /// Where an endless effect has filled out, and how long its lap is.
    span: Span,
    instance: Instance,
    gpu: Gpu,
}

/// Each of an effect's parameters, with its default and the value that the user has left it at.
pub struct MovedParameters(Vec<(String, [f32; 4], [f32; 4])>);

impl MovedParameters {
    /// A parameter with a new default starts from that. One with a new name in an old one's place is the old one.
    fn value(&self, effect: &Effect, index: usize, info: &ParameterInfo) -> Option<[f32; 4]> {
        let renamed = self.0.get(index).filter(|(name, ..)| effect.parameters().all(|other| other.name != name));
        let (_, default, value) = self.0.iter().find(|(name, ..)| name == info.name).or(renamed)?;
        (*default == info.default).then(|| std::array::from_fn(|at| value[at].max(info.min[at]).min(info.max[at])))
    }
}

impl Player {
    pub fn renderer(stage: &Stage, effect: &Effect, before: Option<&Player>) -> Result<Renderer> {
        let Gpu { device, queue } = &stage.gpu;
        let mut builder = Renderer::builder(device, queue, effect.bundle(), &Stage::target()).only(&[effect.handle()]);
        if let Some(before) = before {
            builder = builder.reusing(&before.renderer);
        }
        // SAFETY: this process compiled the bundle just now, from source alone, and it was never on disk.
        Ok(unsafe { builder.trusted() }.build()?)
    }

    /// With `before`, an earlier version of the effect, it goes on from that one's moment.
    pub fn new(
        stage: &Stage,
        effect: &Effect,
        renderer: Renderer,
        moved: Option<&MovedParameters>,
        before: Option<Player>,
        settings: &Settings,
    ) -> Result<Self> {
        let (span, record) = (scenario(effect).span(), effect.unpack());
        let value = |(index, info): (usize, ParameterInfo)| {
            moved.and_then(|it| it.value(effect, index, &info)).unwrap_or(info.default)
        };
        let mut world = World::new(effect.bundle(), 0);
        let mut player = Self {
            effect: effect.clone(),
            renderer,
            instance: world.spawn(effect.handle(), Pose::IDENTITY)?,
            world,
            counts: Counts::new(&record),
            record,
            time: 0.0,
            length: f64::from(span.start + span.length),
            values: effect.parameters().enumerate().map(value).collect(),
            has_moved: true,
            draws: 0,
            span,
            gpu: stage.gpu.clone(),
        };
        before.iter().for_each(|before| player.counts.continue_from(&before.counts));
        match before {
            Some(mut before) if before.effect.plays_like(effect) => {
                before.world.reload(effect.bundle());
                player.renderer.adopt_particles(before.renderer)?;
                Ok(Self { world: before.world, instance: before.instance, time: before.time, ..player })
            }
            _ => player.replay(before.map_or(0.0, |before| before.time), settings).map(|()| player),
        }
    }

    pub fn moved_parameters(&self) -> MovedParameters {
        let entry = |(info, value): (ParameterInfo, &[f32; 4])| {
            (info.name.into(), info.default, if info.tracked { info.default } else { *value })
        };
        MovedParameters(self.effect.parameters().zip(&self.values).map(entry).collect())
    }

    /// Looks at the whole effect, and then comes back to the present moment.
    pub fn survey(&mut self, stage: &Stage, settings: &Settings) -> Result<Survey> {
        let moments: Vec<_> = self.span.moments(SURVEYED_MOMENTS).collect();
        let survey = Survey::new(stage, &mut self.renderer, &scenario(&self.effect), &moments, Camera::default())?;
        self.replay(self.time, settings)?;
        Ok(survey)
    }

    /// A time within `length` that looks the same. An endless effect may have run for hours.
    fn equivalent(&self, time: f64) -> f64 {
        let (start, lap) = (f64::from(self.span.start), f64::from(self.span.length));
        if self.ends() || time <= self.length {
            time.clamp(0.0, self.length + 1.0)
        } else {
            start + (time - start) % lap
        }
    }

    /// Seconds into the timeline.
    pub fn playhead(&self) -> f64 {
        self.effect.period().map_or(self.equivalent(self.time), |period| self.time % period)
    }

    pub fn pose(&self) -> Pose {
        self.world.pose(self.instance).unwrap_or(Pose::IDENTITY)
    }

    pub fn refresh_counts(&self) {
        self.counts.refresh(&self.gpu, &self.renderer, &self.effect, &self.record);
    }

    pub fn ends(&self) -> bool {
        self.effect.duration().is_some()
    }

    /// Plays from the start to `time`. The same settings give the same particles, so scrubbing is steady.
    pub fn replay(&mut self, time: f64, settings: &Settings) -> Result<()> {
        self.world = World::new(self.effect.bundle(), settings.seed);
        self.instance = self.world.spawn(self.effect.handle(), Pose::IDENTITY)?;
        self.time = 0.0;
        self.has_moved = true;
        self.apply(settings)?;
        self.world.play(self.instance)?;
        self.advance(self.equivalent(time), settings)
    }

    /// Lets a frame's real time pass.
    pub fn play_on(&mut self, real_seconds: f64, settings: &Settings) -> Result<()> {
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

    fn apply(&mut self, settings: &Settings) -> Result<()> {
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

    pub fn advance(&mut self, seconds: f64, settings: &Settings) -> Result<()> {
        self.apply(settings)?;
        let end = self.time + seconds;
        self.has_moved |= seconds > 0.0;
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

fn scenario(effect: &Effect) -> Scenario {
    let placed = PlacedEffect { effect: effect.clone(), pose: Pose::IDENTITY, parameters: Vec::new() };
    Scenario { bundle: effect.bundle().clone(), seed: 0, quality: None, effects: vec![placed] }
}

/// On a circle of one metre's radius that passes through the origin.
fn pose_at(metres: f64) -> Pose {
    Pose::at([metres.sin() as f32, 0.0, metres.cos() as f32 - 1.0])
}
