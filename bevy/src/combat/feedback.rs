//! The effects that content gives to weapons and statuses.

use bevy::camera::visibility::RenderLayers;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use fwc_runtime::combat::{Explosion, Impact, Shot, WeaponEvent};
use fwc_runtime::effects::{Effect, EffectError, Instance};
use fwc_runtime::{Bundle, Handle};

use super::WeaponMessage;
use super::target::{Arena, TargetState};
use super::weapon::Weapon;
use crate::content::Content;
use crate::effects::Effects;
use crate::problems::Problems;
use crate::space::Space;

/// The parameter of a tracer that is given the metres to what was hit.
const LENGTH: &str = "length";
const FAILURE: &str = "a weapon's effect cannot be played";

/// Where one weapon's effects go.
struct Stage<'a> {
    space: Space,
    layers: &'a RenderLayers,
    /// In 2D, they are drawn at the weapon's Z.
    offset: Vec3,
}

impl<'a> Stage<'a> {
    fn new(weapon: &'a Weapon, transform: &GlobalTransform, space: Space) -> Self {
        let position = transform.translation();
        Self { space, layers: &weapon.impact_layers, offset: position - space.flatten(position) }
    }

    fn point(&self, metres: [f64; 3]) -> Vec3 {
        self.space.to_world(metres) + self.offset
    }

    fn fire(
        &self,
        effects: &mut Effects,
        effect: Handle<Effect>,
        at: [f64; 3],
        direction: Vec3,
    ) -> Result<Instance, EffectError> {
        let instance = effects.fire_along(effect, self.point(at), direction)?;
        if self.layers != &RenderLayers::default() {
            effects.set_layers(instance, self.layers.clone());
        }
        Ok(instance)
    }
}

/// Starts the effects that play once.
pub(super) fn play(
    mut messages: MessageReader<WeaponMessage>,
    (time, content, space): (Res<Time>, Res<Content>, Res<Space>),
    mut effects: ResMut<Effects>,
    weapons: Query<&Weapon>,
    transforms: TransformHelper,
    mut problems: Local<Problems>,
) {
    // A trace has no moment of its own, and follows the event that made it.
    let mut seconds_into_tick = 0.0;
    for message in messages.read() {
        if let WeaponEvent::Shot(Shot { at, .. })
        | WeaponEvent::Impact(Impact { at, .. })
        | WeaponEvent::Blast(Explosion { at, .. }) = message.event
        {
            seconds_into_tick = at;
        }
        let Some(weapon) = weapons.get(message.weapon).ok().filter(|weapon| weapon.plays_effects) else { continue };
        let Ok(transform) = transforms.compute_global_transform(message.weapon) else { continue };
        let stage = Stage::new(weapon, &transform, *space);
        let played = match message.event {
            WeaponEvent::Shot(shot) => shot.effect.map(|effect| {
                let direction = weapon.local_direction(space.is_2d());
                effects.fire_on(effect, (message.weapon, &transform), weapon.muzzle, direction)
            }),
            WeaponEvent::Trace { from, to, effect, .. } => {
                effect.map(|effect| trace(&mut effects, &content, &stage, effect, [from, to]))
            }
            WeaponEvent::Impact(impact) => impact
                .effect
                .map(|effect| stage.fire(&mut effects, effect, impact.point, space.to_world(impact.normal))),
            WeaponEvent::Blast(blast) => {
                blast.effect.map(|effect| stage.fire(&mut effects, effect, blast.point, Vec3::Y))
            }
            _ => None,
        };
        if let Some(instance) = played.and_then(|played| problems.check(FAILURE, played)) {
            effects.start_at(instance, time.elapsed_secs_f64() - time.delta_secs_f64() + seconds_into_tick);
        }
    }
}

fn trace(
    effects: &mut Effects,
    content: &Bundle,
    stage: &Stage,
    effect: Handle<Effect>,
    [from, to]: [[f64; 3]; 2],
) -> Result<Instance, EffectError> {
    let path = stage.point(to) - stage.point(from);
    let instance = stage.fire(effects, effect, from, path)?;
    if let Some(length) = content.get(effect)?.parameters().find(|parameter| parameter.name == LENGTH) {
        effects.set_parameter(instance, length.parameter, &[path.length() / stage.space.units_per_metre()])?;
    }
    Ok(instance)
}

/// Something that has an effect for as long as it lasts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Projectile {
        weapon: Entity,
        id: u64,
    },
    /// By its index, since a handle would not outlast a reload.
    Status {
        target: Entity,
        index: usize,
    },
}

struct Kept {
    instance: Instance,
    effect: Effect,
    is_seen: bool,
}

#[derive(Default)]
pub(super) struct Lasting(HashMap<Source, Kept>);

impl Lasting {
    /// Starts the source's effect, unless it is playing.
    fn keep(
        &mut self,
        effects: &mut Effects,
        source: Source,
        effect: Effect,
        start: impl FnOnce(&mut Effects) -> Result<Instance, EffectError>,
    ) -> Result<Instance, EffectError> {
        if let Some(kept) = self.0.get_mut(&source).filter(|kept| effects.contains(kept.instance)) {
            if kept.effect.id() == effect.id() {
                kept.is_seen = true;
                kept.effect = effect;
                return Ok(kept.instance);
            }
            effects.finish(kept.instance)?;
        }
        let instance = start(effects)?;
        self.0.insert(source, Kept { instance, effect, is_seen: true });
        Ok(instance)
    }
}

/// Keeps an effect on each projectile and status that has one, and lets the rest die down.
pub(super) fn keep(
    mut messages: MessageReader<WeaponMessage>,
    (content, space, arena): (Res<Content>, Res<Space>, Option<Res<Arena>>),
    mut effects: ResMut<Effects>,
    weapons: Query<(Entity, &Weapon)>,
    targets: Query<(Entity, &TargetState)>,
    transforms: TransformHelper,
    (mut lasting, mut problems): (Local<Lasting>, Local<Problems>),
) {
    let stage_of = |entity| {
        let (_, weapon) = weapons.get(entity).ok().filter(|(_, weapon)| weapon.plays_effects)?;
        Some(Stage::new(weapon, &transforms.compute_global_transform(entity).ok()?, *space))
    };
    for &WeaponMessage { weapon, event, .. } in messages.read() {
        match event {
            WeaponEvent::Launched { projectile, effect: Some(effect), .. } => {
                let (Some(stage), Ok(definition)) = (stage_of(weapon), content.get(effect)) else { continue };
                let (at, direction) = (projectile.position, space.to_world(projectile.velocity));
                let instance = problems.check(FAILURE, stage.fire(&mut effects, effect, at, direction));
                let kept = instance.map(|instance| Kept { instance, effect: definition, is_seen: false });
                let source = Source::Projectile { weapon, id: projectile.id };
                // A weapon that has taken another's place numbers its projectiles afresh.
                if let Some(old) = kept.and_then(|kept| lasting.0.insert(source, kept)) {
                    _ = effects.finish(old.instance);
                }
            }
            // The trail reaches all the way to what was hit.
            WeaponEvent::Impact(impact) => {
                if let Some(kept) = impact.projectile.and_then(|id| lasting.0.get(&Source::Projectile { weapon, id }))
                    && let (Some(stage), Ok(mut pose)) = (stage_of(weapon), effects.pose(kept.instance))
                {
                    pose.position = space.pose_at(stage.point(impact.point)).position;
                    problems.check(FAILURE, effects.set_pose(kept.instance, pose));
                }
            }
            _ => {}
        }
    }

    for (entity, weapon) in &weapons {
        let Some(state) = weapon.state().filter(|state| !state.projectiles().is_empty()) else { continue };
        let Some(stage) = stage_of(entity) else { continue };
        for projectile in state.projectiles() {
            let Some(kept) = lasting.0.get_mut(&Source::Projectile { weapon: entity, id: projectile.id }) else {
                continue;
            };
            let pose = effects.pose_along(stage.point(projectile.drawn_at()), space.to_world(projectile.velocity));
            kept.is_seen = effects.set_pose(kept.instance, pose).is_ok();
        }
    }

    for (entity, state) in &targets {
        let (Some(arena), Some(id)) = (&arena, state.id()) else { continue };
        for active in arena.statuses(id) {
            let visual = content.get(active.status).ok().and_then(|status| content.get(status.visual()?).ok());
            let (Some(effect), Ok(transform)) = (visual, transforms.compute_global_transform(entity)) else { continue };
            let (source, handle) = (Source::Status { target: entity, index: active.status.index() }, effect.handle());
            let start = |effects: &mut Effects| effects.fire_on(handle, (entity, &transform), Vec3::ZERO, Vec3::Y);
            problems.check("a status's effect cannot be played", lasting.keep(&mut effects, source, effect, start));
        }
    }

    lasting.0.retain(|_, kept| {
        if !kept.is_seen {
            // It may have ended by itself.
            _ = effects.finish(kept.instance);
        }
        std::mem::take(&mut kept.is_seen)
    });
}
