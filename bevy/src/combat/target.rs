//! Targets: entities with a place in the arena.

use bevy::ecs::entity_disabling::Disabled;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use fwc_runtime::combat::{self as runtime, ArenaEvent, TargetId, WeaponEvent};
use fwc_runtime::{Handle, Name};

use super::credit::SavedSources;
use super::{SavedAs, TargetMessage, WeaponMessage};
use crate::content::Content;
use crate::problems::Problems;

/// The health, shields and statuses of every [`Target`]. The resource exists once content with a damage table has loaded.
///
/// Use it to deal the game's own hits, to heal and to save. The plugin adds and removes its targets, and ticks it.
#[derive(Resource, Clone, Debug, Deref, DerefMut)]
pub struct Arena(pub runtime::Arena);

/// Gives this entity the health, armour and body of one of the content's `targets`.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform, TargetState)]
pub struct Target {
    /// What weapons hit.
    pub shape: TargetShape,
    id: String,
}

/// What weapons hit of a [`Target`].
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TargetShape {
    /// The upright cylinder of its authored `body`, scaled with the entity and with its feet there. The dead have none.
    /// Shots pass through any colliders that the entity has.
    #[default]
    Body,
    /// The colliders that the game's [`Physics`](crate::Physics) finds on this entity and its descendants.
    Colliders,
}

impl Target {
    /// The target with this id, at full health.
    pub fn new(id: impl Name<runtime::Target>) -> Self {
        Self { shape: TargetShape::Body, id: id.text().into() }
    }

    /// With the shape [`TargetShape::Colliders`].
    #[must_use]
    pub fn with_colliders(self) -> Self {
        Self { shape: TargetShape::Colliders, ..self }
    }

    /// The id that it was made with.
    pub fn id(&self) -> &str {
        &self.id
    }
}

/// A [`Target`]'s place in the [`Arena`], and a copy of its health. It counts as changed only when one of them has.
#[derive(Component, Debug, Default, PartialEq)]
pub struct TargetState {
    id: Option<TargetId>,
    health: f64,
    max_health: f64,
    shield: f64,
}

impl TargetState {
    /// For a target that is already in the arena, because the game has restored both from a save.
    pub fn restored(id: TargetId) -> Self {
        Self { id: Some(id), ..default() }
    }

    /// What the arena knows it by. `None` until the plugin has found it in the content.
    pub fn id(&self) -> Option<TargetId> {
        self.id
    }

    /// Its health.
    pub fn health(&self) -> f64 {
        self.health
    }

    /// Its full health.
    pub fn max_health(&self) -> f64 {
        self.max_health
    }

    /// What its shield holds.
    pub fn shield(&self) -> f64 {
        self.shield
    }

    /// Whether it is in the arena with no health. It stays until the game despawns or revives it.
    pub fn is_dead(&self) -> bool {
        self.max_health > 0.0 && self.health == 0.0
    }

    fn read(arena: &runtime::Arena, id: TargetId) -> Option<Self> {
        let (health, max_health, shield) = (arena.health(id)?, arena.max_health(id)?, arena.shield(id)?);
        Some(Self { id: Some(id), health, max_health, shield })
    }
}

/// A target has lost the last of its health, to a weapon, a status or the game's own call on the [`Arena`].
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Killed {
    /// The entity with the [`Target`].
    pub target: Entity,
    /// What it was, for loot and missions.
    pub profile: Handle<runtime::Target>,
    /// The holder of the weapon that killed it, or that applied the status which did.
    pub by: Option<Entity>,
}

/// The entity of each target that the plugin keeps in the arena.
#[derive(Resource, Default)]
pub(super) struct Owners(HashMap<TargetId, Entity>);

impl Owners {
    pub fn message(&self, event: ArenaEvent) -> Option<TargetMessage> {
        let id = match event {
            ArenaEvent::Applied(application) => application.target,
            ArenaEvent::Pulse(pulse) => pulse.target,
            ArenaEvent::StatPulse { target, .. }
            | ArenaEvent::Expired { target, .. }
            | ArenaEvent::MeterFilled { target, .. } => target,
            _ => return None,
        };
        Some(TargetMessage { target: self.get(id)?, event })
    }

    pub fn get(&self, id: TargetId) -> Option<Entity> {
        self.0.get(&id).copied()
    }
}

/// Adds new targets to the arena, and removes those whose entities have gone.
pub(super) fn enlist(
    content: Res<Content>,
    arena: Option<ResMut<Arena>>,
    mut owners: ResMut<Owners>,
    mut saved: ResMut<SavedSources>,
    mut targets: Query<(Entity, Ref<Target>, &mut TargetState), Allow<Disabled>>,
    mut problems: Local<Problems>,
) {
    let Some(mut arena) = arena else {
        if !targets.is_empty() {
            problems.report("targets cannot be hurt, because there is no damage table".into());
        }
        return;
    };
    for (entity, target, mut state) in &mut targets {
        let present = state.id.and_then(|id| arena.profile(id));
        let is_restored = state.id.is_some() && state.max_health == 0.0;
        let is_known = !is_restored && state.id.is_some_and(|id| owners.get(id) == Some(entity));
        if present.is_some() && is_known && !target.is_changed() {
            continue;
        }
        let id = match (content.find(&target.id), state.id) {
            (Ok(profile), Some(id)) if present == Some(profile) => Ok(id),
            (profile, _) => profile.and_then(|profile| arena.add(profile)),
        };
        let id = problems.check("a target cannot be hurt", id);
        if let Some(id) = id.filter(|_| is_restored) {
            saved.note(&arena, id);
        }
        // One that it already had keeps its last health, so that a death in this frame is still noticed.
        if !(is_known && id == state.id) {
            state.set_if_neq(id.and_then(|id| TargetState::read(&arena, id)).unwrap_or_default());
        }
        owners.0.extend(id.map(|id| (id, entity)));
    }
    owners.0.retain(|&id, &mut entity| {
        let is_kept = targets.get(entity).is_ok_and(|(_, _, state)| state.id == Some(id));
        if !is_kept {
            arena.remove(id);
            saved.forget(id);
        }
        is_kept
    });
}

pub(super) fn tick(
    time: Res<Time>,
    mut arena: If<ResMut<Arena>>,
    owners: Res<Owners>,
    mut messages: MessageWriter<TargetMessage>,
) {
    arena.tick(time.delta_secs_f64(), |event| _ = messages.write_batch(owners.message(event)));
}

/// Copies each target's health after the weapons have fired, and tells of the deaths.
pub(super) fn finish_tick(
    arena: If<Res<Arena>>,
    mut targets: Query<(Entity, &mut TargetState), (With<Target>, Allow<Disabled>)>,
    mut of_weapons: MessageReader<WeaponMessage>,
    mut of_targets: MessageReader<TargetMessage>,
    mut killed: MessageWriter<Killed>,
    mut saved: ResMut<SavedSources>,
    successors: Query<(Entity, &SavedAs), Allow<Disabled>>,
    mut killers: Local<HashMap<TargetId, Option<Entity>>>,
) {
    killers.clear();
    for message in of_weapons.read() {
        match message.event {
            WeaponEvent::Impact(impact) => {
                killers.extend(impact.hit.filter(|hit| hit.killed).map(|hit| (hit.target, Some(message.holder))));
            }
            WeaponEvent::Arena(ArenaEvent::Applied(application)) => saved.renew(&application, message.holder),
            _ => {}
        }
    }
    killers.extend(of_targets.read().filter_map(|message| match message.event {
        ArenaEvent::Pulse(pulse) if pulse.killed => {
            Some((pulse.target, pulse.source.and_then(|source| saved.entity(pulse.target, source, &successors))))
        }
        _ => None,
    }));
    for (entity, mut state) in &mut targets {
        let Some(id) = state.id else { continue };
        let (Some(now), Some(profile)) = (TargetState::read(&arena, id), arena.profile(id)) else { continue };
        let killer = killers.get(&id);
        if killer.is_some() || (now.is_dead() && !state.is_dead()) {
            killed.write(Killed { target: entity, profile, by: killer.copied().flatten() });
        }
        state.set_if_neq(now);
    }
}
