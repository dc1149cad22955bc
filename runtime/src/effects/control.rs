//! What the host can do to one instance. Every call fails, changing nothing, if the instance is gone.

use super::format::{EventRecord, Flow, MAX_PREWARM, MAX_STEP, NEVER, ParameterRecord};
use super::playback::Phase;
use super::pose::Transform;
use super::work::Overrides;
use super::{Effect, EffectError, Emitter, Instance, Parameter, Pose, World};
use crate::Handle;
use crate::media::{Model, Vertex};
use crate::time::{micros, seconds};

const MAX_SEEK_STEPS: u64 = 10_000;

/// Where an instance is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstanceStatus {
    /// It shows its first frame and its timeline is not running.
    Ready,
    /// Its timeline is running.
    Playing,
    /// Its timeline is over, and it may still have particles.
    Finished,
    /// Its timeline is over, and its particles have gone.
    Drained,
}

/// Particles for one emitter to make, beside those of its timeline.
#[derive(Clone, Copy, Debug)]
pub struct Emit {
    flow: Flow,
    delay: f64,
    duration: Option<f64>,
    /// Each with the length of the value that was given.
    values: [Option<(Parameter, usize, [f32; 4])>; Overrides::MAX],
    has_too_many_values: bool,
}

impl Emit {
    /// This many at once.
    pub fn burst(count: u32) -> Self {
        Self {
            flow: Flow::burst(count),
            delay: 0.0,
            duration: None,
            values: [None; Overrides::MAX],
            has_too_many_values: false,
        }
    }

    /// This many a second, until cancelled.
    pub fn per_second(rate: f32) -> Self {
        Self { flow: Flow::PerSecond(rate), ..Self::burst(0) }
    }

    /// This many for each metre that the emitter moves, until cancelled.
    pub fn per_metre(rate: f32) -> Self {
        Self { flow: Flow::PerMetre(rate), ..Self::burst(0) }
    }

    /// Starting after this many seconds on the instance's clock.
    #[must_use]
    pub fn after(self, delay: f64) -> Self {
        Self { delay, ..self }
    }

    /// With a value of a parameter for these particles alone, such as a beam's target or a number to show. Their spawn
    /// graph reads it with `Parameter`, and keeps it in an attribute if the other graphs need it. The instance's own
    /// value does not change. Up to four parameters can be given.
    #[must_use]
    pub fn with(mut self, parameter: Parameter, value: &[f32]) -> Self {
        let padded = std::array::from_fn(|index| value.get(index).copied().unwrap_or(0.0));
        match self.values.iter_mut().find(|slot| slot.is_none_or(|(given, ..)| given == parameter)) {
            Some(slot) => *slot = Some((parameter, value.len(), padded)),
            None => self.has_too_many_values = true,
        }
        self
    }

    /// Ending after this many seconds. It makes no difference to a burst.
    #[must_use]
    pub fn lasting(self, duration: f64) -> Self {
        Self { duration: Some(duration), ..self }
    }
}

/// A burst or play that [`World::emit`] started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Emission {
    instance: Instance,
    serial: u32,
}

fn checked_time(time: f64) -> Result<u64, EffectError> {
    require(time.is_finite() && time >= 0.0, "a time must be finite and not negative")?;
    Ok(micros(time))
}

/// A value within its parameter's range. `width` is how many numbers the game gave.
fn checked_value(parameter: &ParameterRecord, width: usize, value: &[f32]) -> Result<[f32; 4], EffectError> {
    require(width == parameter.width as usize, "a value must have as many numbers as its parameter")?;
    require(value.iter().all(|number| number.is_finite()), "a parameter's value must be finite")?;
    Ok(parameter.clamped(value))
}

fn require(holds: bool, rule: &'static str) -> Result<(), EffectError> {
    if holds { Ok(()) } else { Err(EffectError::InvalidArgument(rule)) }
}

impl World {
    /// Removes the instance's particles and plays it from the start, with fresh random values. Its pose
    /// and parameters stay.
    pub fn play(&mut self, instance: Instance) -> Result<(), EffectError> {
        let (playback, effect, work) = self.parts(instance)?;
        playback.plays = playback.plays.wrapping_add(1);
        playback.play(effect, work);
        Ok(())
    }

    /// Plays the timeline from the start again, and leaves the particles that are alive. The effect's
    /// `overlap` says how many such plays its emitters have room for.
    pub fn retrigger(&mut self, instance: Instance) -> Result<(), EffectError> {
        let (playback, effect, _) = self.parts(instance)?;
        playback.plays = playback.plays.wrapping_add(1);
        playback.busy = true;
        playback.restart(effect);
        Ok(())
    }

    /// Ends the timeline and every emission, and lets the particles live out their lives.
    pub fn finish(&mut self, instance: Instance) -> Result<(), EffectError> {
        let playback = self.parts(instance)?.0;
        playback.emissions.clear();
        if playback.phase == Phase::Playing {
            playback.phase = Phase::Finished;
        }
        Ok(())
    }

    /// Removes the instance's particles at once, and returns it to its first frame.
    pub fn stop(&mut self, instance: Instance) -> Result<(), EffectError> {
        let (playback, effect, work) = self.parts(instance)?;
        playback.rewind(effect, work);
        Ok(())
    }

    /// Puts the instance where it would be had it been played for `time` seconds, in ticks of `step`, standing
    /// where it is now. It keeps the random values of its present play, and goes on playing from there.
    ///
    /// # Errors
    /// The step is zero or over 0.1 s, or there would be more than 10,000 steps.
    pub fn seek(&mut self, instance: Instance, time: f64, step: f64) -> Result<(), EffectError> {
        let (time, step) = (checked_time(time)?, checked_time(step)?);
        require((1..=MAX_STEP).contains(&step), "the step of a seek must be above zero and at most 0.1 s")?;
        require(time.div_ceil(step) <= MAX_SEEK_STEPS, "a seek takes at most 10,000 steps")?;
        let (playback, effect, work) = self.parts(instance)?;
        playback.seek(effect, work, time, step);
        Ok(())
    }

    /// Runs the instance's present plays for `time` seconds while its timeline stands still, so that it looks as
    /// if it had been going for a while. It takes steps of 1/60 s, or 1,000 longer ones.
    ///
    /// # Errors
    /// The time is negative, or over 100 s.
    pub fn prewarm(&mut self, instance: Instance, time: f64) -> Result<(), EffectError> {
        require(checked_time(time)? <= MAX_PREWARM, "a prewarm lasts at most 100 s")?;
        let (playback, effect, work) = self.parts(instance)?;
        playback.prewarm(effect, work, micros(time));
        Ok(())
    }

    /// Stops or resumes the instance's time. A paused instance is still drawn.
    pub fn set_paused(&mut self, instance: Instance, paused: bool) -> Result<(), EffectError> {
        self.parts(instance)?.0.paused = paused;
        Ok(())
    }

    /// Multiplies the time that passes for this instance.
    ///
    /// # Errors
    /// The scale is negative or not finite.
    pub fn set_time_scale(&mut self, instance: Instance, scale: f32) -> Result<(), EffectError> {
        require(scale.is_finite() && scale >= 0.0, "a time scale must be finite and not negative")?;
        self.parts(instance)?.0.time_scale = scale;
        Ok(())
    }

    /// Replaces the instance's seed. Two instances with one seed give the same particles when next played.
    pub fn set_seed(&mut self, instance: Instance, seed: u32) -> Result<(), EffectError> {
        let (playback, effect, _) = self.parts(instance)?;
        playback.seed = seed ^ effect.seed;
        playback.plays = 0;
        Ok(())
    }

    /// Replaces the effect's authored significance for this instance. The particle budget sheds the lowest first.
    ///
    /// # Errors
    /// The value is negative or not finite.
    pub fn set_significance(&mut self, instance: Instance, significance: f32) -> Result<(), EffectError> {
        require(significance.is_finite() && significance >= 0.0, "a significance must be finite and not negative")?;
        self.parts(instance)?.0.significance = significance;
        Ok(())
    }

    /// Puts the instance on some layers, one for each bit. A view draws it if they share a layer. The default is 1.
    pub fn set_layers(&mut self, instance: Instance, layers: u32) -> Result<(), EffectError> {
        self.parts(instance)?.0.layers = layers;
        Ok(())
    }

    /// Gives `MeshPoint` the vertices of a model as the game has skinned them, for this instance. They are in the model's
    /// space, in the order of [`Model::geometry`], and stay until the next call. It allocates the first time.
    ///
    /// # Errors
    /// No emitter of the effect spawns on that model, the number of vertices is not the model's, or one is not finite.
    pub fn set_mesh_vertices(
        &mut self,
        instance: Instance,
        model: Handle<Model>,
        vertices: &[Vertex],
    ) -> Result<(), EffectError> {
        let model = self.bundle.link(model)?;
        let (playback, effect, _) = self.parts(instance)?;
        let mut surfaces = effect.emitters.iter().filter_map(|emitter| emitter.surface);
        let surface = surfaces.find(|surface| surface.model == model);
        let surface = surface.ok_or(EffectError::InvalidArgument("no emitter of this effect spawns on that model"))?;
        require(vertices.len() == surface.vertices as usize, "there must be one vertex for each of the model's")?;
        let floats: &[f32] = bytemuck::cast_slice(Vertex::bytes(vertices));
        require(floats.iter().all(|float| float.is_finite()), "a vertex must be finite")?;
        playback.set_skin(effect, model, vertices);
        Ok(())
    }

    /// Moves the instance. The next tick spreads its births along the way, and takes the move as velocity.
    ///
    /// # Errors
    /// The pose is not finite, or has no rotation or scale.
    pub fn set_pose(&mut self, instance: Instance, pose: Pose) -> Result<(), EffectError> {
        self.parts(instance)?.0.root.now = Transform::checked(pose)?;
        Ok(())
    }

    /// Moves the instance with no particles along the way and no velocity, and cuts its ribbons.
    ///
    /// # Errors
    /// Those of [`World::set_pose`].
    pub fn teleport(&mut self, instance: Instance, pose: Pose) -> Result<(), EffectError> {
        self.set_pose(instance, pose)?;
        self.parts(instance)?.0.forget_motion();
        Ok(())
    }

    /// Puts one emitter at a pose under the instance's root, in place of its authored one, as for an emitter
    /// that follows a bone. It jumps there the first time, and from then on moves as with [`World::set_pose`].
    ///
    /// # Errors
    /// The emitter is another effect's or a track moves it, and those of [`World::set_pose`].
    pub fn set_emitter_pose(&mut self, instance: Instance, emitter: Emitter, pose: Pose) -> Result<(), EffectError> {
        self.check_owner(instance, emitter.effect)?;
        let (playback, effect, _) = self.parts(instance)?;
        let part = &effect.parts[emitter.index as usize];
        if [&part.position, &part.rotation, &part.scale].iter().any(|keys| keys.len() > 1) {
            return Err(EffectError::Tracked);
        }
        playback.pose_emitter(emitter.index as usize, Transform::checked(pose)?);
        Ok(())
    }

    /// Sets a parameter of this instance, clamped to its authored range. It builds no shader.
    ///
    /// # Errors
    /// The parameter is another effect's or has a track, or the value is not finite or not of its width.
    pub fn set_parameter(
        &mut self,
        instance: Instance,
        parameter: Parameter,
        value: &[f32],
    ) -> Result<(), EffectError> {
        self.check_owner(instance, parameter.effect)?;
        let (playback, effect, _) = self.parts(instance)?;
        let record = &effect.parameters[parameter.index as usize];
        if !record.track.is_empty() {
            return Err(EffectError::Tracked);
        }
        let clamped = checked_value(record, value.len(), value)?;
        playback.parameters[record.offset as usize..][..value.len()].copy_from_slice(&clamped[..value.len()]);
        Ok(())
    }

    /// The present value of a parameter.
    ///
    /// # Errors
    /// The parameter is another effect's.
    pub fn parameter(&self, instance: Instance, parameter: Parameter) -> Result<&[f32], EffectError> {
        self.check_owner(instance, parameter.effect)?;
        let record = &self.pools[instance.pool as usize].effect.parameters[parameter.index as usize];
        Ok(&self.playback(instance)?.parameters[record.offset as usize..][..record.width as usize])
    }

    /// Where the instance stands.
    pub fn pose(&self, instance: Instance) -> Result<Pose, EffectError> {
        Ok(self.playback(instance)?.root.now.pose())
    }

    /// How many seconds the instance is into its timeline, or into the present lap.
    pub fn time(&self, instance: Instance) -> Result<f64, EffectError> {
        Ok(seconds(self.playback(instance)?.cursor))
    }

    /// Where the instance is in its life.
    pub fn status(&self, instance: Instance) -> Result<InstanceStatus, EffectError> {
        let playback = self.playback(instance)?;
        Ok(match playback.phase {
            Phase::Free | Phase::Ready => InstanceStatus::Ready,
            Phase::Playing => InstanceStatus::Playing,
            Phase::Finished if playback.is_active() => InstanceStatus::Finished,
            Phase::Finished => InstanceStatus::Drained,
        })
    }

    /// Starts a burst or a play on one emitter, whether or not the timeline is running. Any number may overlap.
    ///
    /// A burst with no delay uses the pose and parameters of this moment, so two in one frame can land in
    /// two places. An emitter's derived capacity counts only its timeline: author one that has room for these.
    ///
    /// # Errors
    /// The emitter or a parameter is another effect's, a rate or time is negative or not finite, or a value does not fit
    /// its parameter.
    pub fn emit(&mut self, instance: Instance, emitter: Emitter, what: Emit) -> Result<Emission, EffectError> {
        self.check_owner(instance, emitter.effect)?;
        let start = checked_time(what.delay)?;
        let end = match what.flow {
            Flow::Burst { .. } => start,
            Flow::PerSecond(rate) | Flow::PerMetre(rate) => {
                require(rate.is_finite() && rate >= 0.0, "a rate must be finite and not negative")?;
                what.duration.map(checked_time).transpose()?.map_or(NEVER, |duration| start.saturating_add(duration))
            }
        };
        let overrides = self.overrides(instance, &what)?;
        self.serial = self.serial.wrapping_add(1);
        let serial = self.serial;
        let (playback, effect, work) = self.parts(instance)?;
        match what.flow {
            Flow::Burst { max: 0, .. } | Flow::PerSecond(0.0) | Flow::PerMetre(0.0) => {}
            Flow::Burst { max, .. } if start == 0 => {
                playback.burst_now(effect, work, emitter.index as usize, max, overrides)
            }
            flow => playback.schedule(serial, EventRecord { emitter: emitter.index, start, end, flow }, overrides),
        }
        Ok(Emission { instance, serial })
    }

    /// Ends one play or delayed burst, and leaves its particles. Returns whether it was still going.
    pub fn cancel(&mut self, emission: Emission) -> bool {
        let Ok((playback, ..)) = self.parts(emission.instance) else { return false };
        let found = playback.emissions.iter().position(|going| going.serial == emission.serial);
        found.map(|index| playback.emissions.remove(index)).is_some()
    }

    /// Ends everything that one emitter is playing, and leaves its particles. Later events of the timeline still start.
    ///
    /// # Errors
    /// The emitter is another effect's.
    pub fn stop_emitter(&mut self, instance: Instance, emitter: Emitter) -> Result<(), EffectError> {
        self.check_owner(instance, emitter.effect)?;
        let (playback, effect, _) = self.parts(instance)?;
        playback.silence(effect, emitter.index);
        Ok(())
    }

    /// Does what [`World::stop_emitter`] does, removes that emitter's particles, and forgets the instance's motion.
    ///
    /// # Errors
    /// The emitter is another effect's.
    pub fn reset_emitter(&mut self, instance: Instance, emitter: Emitter) -> Result<(), EffectError> {
        self.stop_emitter(instance, emitter)?;
        let (playback, effect, work) = self.parts(instance)?;
        playback.clear(effect, work, |index| index == emitter.index as usize);
        playback.forget_motion();
        Ok(())
    }

    fn overrides(&self, instance: Instance, what: &Emit) -> Result<Overrides, EffectError> {
        require(!what.has_too_many_values, "a burst or a stream can have values for four parameters")?;
        let mut overrides = Overrides::default();
        for (target, (parameter, width, value)) in overrides.0.iter_mut().zip(what.values.into_iter().flatten()) {
            self.check_owner(instance, parameter.effect)?;
            let record = &self.pools[instance.pool as usize].effect.parameters[parameter.index as usize];
            *target = Some((record.offset as u16, record.width as u8, checked_value(record, width, &value)?));
        }
        Ok(overrides)
    }

    fn check_owner(&self, instance: Instance, owner: Handle<Effect>) -> Result<(), EffectError> {
        self.playback(instance)?;
        if self.pools[instance.pool as usize].handle == owner { Ok(()) } else { Err(EffectError::WrongEffect) }
    }
}
