//! The effect component.

use bevy::prelude::*;
use fwc_runtime::effects::{Effect, EffectError, Instance, Parameter};
use fwc_runtime::{Bundle, Name};

use super::playing::Effects;
use crate::content::Content;
use crate::problems::Problems;
use crate::space::Space;

/// Plays an effect at this entity. It follows the entity's transform, visibility and `RenderLayers`.
///
/// A hidden effect plays on unseen. An effect has one scale, which is the transform's largest.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform, Visibility, EffectInstance)]
pub struct ParticleEffect {
    /// Whether its time stands still. It is still drawn.
    pub paused: bool,
    /// Multiplies the time that passes for it.
    pub time_scale: f32,
    /// Whether the entity is despawned once the effect has ended and its last particle has died.
    pub despawns_when_done: bool,
    /// Whether its particles live out their lives when the component is removed, as a rocket's smoke should.
    pub lingers: bool,
    id: String,
    parameters: Vec<(String, ParameterValue)>,
    /// Whether it plays as soon as it has an instance.
    autoplay: bool,
    #[reflect(ignore)]
    requests: Requests,
}

/// What the game has asked for since the last frame, in the order of being carried out.
#[derive(Clone, Copy, Debug, Default)]
struct Requests {
    teleport: bool,
    stop: bool,
    play: bool,
    retrigger: bool,
    finish: bool,
}

impl Default for ParticleEffect {
    fn default() -> Self {
        Self::new("")
    }
}

impl ParticleEffect {
    /// The effect with this id, playing from the start.
    pub fn new(id: impl Name<Effect>) -> Self {
        Self {
            paused: false,
            time_scale: 1.0,
            despawns_when_done: false,
            lingers: false,
            id: id.text().into(),
            parameters: Vec::new(),
            autoplay: true,
            requests: Requests { play: true, ..default() },
        }
    }

    /// With a value for a parameter.
    #[must_use]
    pub fn with(mut self, parameter: impl Name<Parameter>, value: impl Into<ParameterValue>) -> Self {
        self.set(parameter, value);
        self
    }

    /// Waiting for [`play`](Self::play) or [`retrigger`](Self::retrigger).
    #[must_use]
    pub fn stopped(mut self) -> Self {
        self.stop();
        self
    }

    /// With [`despawns_when_done`](Self::despawns_when_done) set.
    #[must_use]
    pub fn despawn_when_done(self) -> Self {
        Self { despawns_when_done: true, ..self }
    }

    /// With [`lingers`](Self::lingers) set.
    #[must_use]
    pub fn lingering(self) -> Self {
        Self { lingers: true, ..self }
    }

    /// The effect's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Sets a parameter, which is clamped to its authored range. It allocates only the first time for each.
    pub fn set(&mut self, parameter: impl Name<Parameter>, value: impl Into<ParameterValue>) {
        match self.parameters.iter_mut().find(|(name, _)| name == parameter.text()) {
            Some((_, kept)) => *kept = value.into(),
            None => self.parameters.push((parameter.text().into(), value.into())),
        }
    }

    /// Removes its particles, and plays it from the start.
    pub fn play(&mut self) {
        self.autoplay = true;
        self.requests = Requests { play: true, teleport: self.requests.teleport, ..default() };
    }

    /// Plays it from the start, and keeps its particles.
    pub fn retrigger(&mut self) {
        self.autoplay = true;
        self.requests = Requests { retrigger: true, finish: false, ..self.requests };
    }

    /// Stops emitting, and lets its particles live out their lives.
    pub fn finish(&mut self) {
        self.autoplay = false;
        self.requests.finish = true;
    }

    /// Removes its particles, and rewinds it.
    pub fn stop(&mut self) {
        self.autoplay = false;
        self.requests = Requests { stop: true, teleport: self.requests.teleport, ..default() };
    }

    /// Takes this frame's move as a jump, which leaves no trail and gives no velocity.
    pub fn teleport(&mut self) {
        self.requests.teleport = true;
    }
}

/// The value of an effect's parameter: one to four numbers. A colour is four, and linear.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct ParameterValue {
    numbers: [f32; 4],
    width: usize,
}

impl ParameterValue {
    fn new(numbers: &[f32]) -> Self {
        Self { numbers: std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0)), width: numbers.len() }
    }

    fn numbers(&self) -> &[f32] {
        &self.numbers[..self.width.min(4)]
    }
}

impl From<f32> for ParameterValue {
    fn from(number: f32) -> Self {
        Self::new(&[number])
    }
}

impl From<Vec2> for ParameterValue {
    fn from(vector: Vec2) -> Self {
        Self::new(&vector.to_array())
    }
}

impl From<Vec3> for ParameterValue {
    fn from(vector: Vec3) -> Self {
        Self::new(&vector.to_array())
    }
}

impl From<Vec4> for ParameterValue {
    fn from(vector: Vec4) -> Self {
        Self::new(&vector.to_array())
    }
}

impl From<Color> for ParameterValue {
    fn from(color: Color) -> Self {
        color.to_linear().to_vec4().into()
    }
}

/// The instance that plays an entity's [`ParticleEffect`]. Pass it to [`Effects`] to seek, emit or pose an emitter.
#[derive(Component, Debug, Default)]
pub struct EffectInstance(Option<(Instance, Effect)>);

impl EffectInstance {
    /// `None` until the content has loaded, or if it has no such effect.
    pub fn get(&self) -> Option<Instance> {
        self.0.as_ref().map(|(instance, _)| *instance)
    }
}

/// Gives each component an instance, and passes on what the game has changed.
pub(super) fn update(
    content: Res<Content>,
    space: Res<Space>,
    mut effects: ResMut<Effects>,
    mut components: Query<(Entity, &mut ParticleEffect, &mut EffectInstance, &GlobalTransform)>,
    mut problems: Local<Problems>,
) {
    for (entity, mut component, mut own, transform) in &mut components {
        let is_alive = own.get().is_some_and(|instance| effects.contains(instance));
        if is_alive && !component.is_changed() && !content.is_changed() {
            continue;
        }
        let component = component.bypass_change_detection();
        let Some(effect) = problems.check("an effect cannot be played", content.lookup::<Effect>(&component.id)) else {
            own.bypass_change_detection().0 = None;
            continue;
        };
        let pose = space.pose(transform).unwrap_or_else(|| space.pose_at(transform.translation()));
        let instance = match &own.0 {
            Some((instance, old)) if is_alive && is_same(&content, old, &effect) => *instance,
            _ => {
                let spawned = effects.spawn_for(entity, effect.handle(), pose);
                let Some(instance) = problems.check("an effect cannot be played", spawned) else { continue };
                component.requests.play |= component.autoplay;
                own.0 = Some((instance, effect.clone()));
                instance
            }
        };
        own.bypass_change_detection().0 = Some((instance, effect.clone()));

        for (name, value) in &component.parameters {
            let set = effect.parameter(name).map_err(EffectError::from);
            let set = set.and_then(|parameter| effects.set_parameter(instance, parameter, value.numbers()));
            if let Err(error) = set {
                problems
                    .report(format!("the parameter {name:?} of the effect {:?} cannot be set: {error}", effect.id()));
            }
        }
        if component.requests.teleport {
            problems.check("an effect cannot be moved", effects.teleport(instance, pose));
        }
        problems.check("an effect cannot be controlled", control(&mut effects, instance, component));
    }
}

/// `old` may be from an earlier bundle, in which it may have had another id.
fn is_same(content: &Bundle, old: &Effect, new: &Effect) -> bool {
    old.handle() == new.handle() || content.find(old.id()) == Ok(new.handle())
}

fn control(effects: &mut Effects, instance: Instance, component: &mut ParticleEffect) -> Result<(), EffectError> {
    let requests = std::mem::take(&mut component.requests);
    if requests.stop {
        effects.stop(instance)?;
    }
    if requests.play {
        effects.play(instance)?;
    } else if requests.retrigger {
        effects.retrigger(instance)?;
    }
    if requests.finish {
        effects.finish(instance)?;
    }
    effects.set_lingers(instance, component.lingers);
    effects.set_paused(instance, component.paused)?;
    effects.set_time_scale(instance, component.time_scale)
}
