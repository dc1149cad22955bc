//! Ticking every weapon together, so that a fight is the same at any frame rate.

use bevy::ecs::system::{StaticSystemParam, SystemParam, SystemParamItem};
use bevy::prelude::*;
use fwc_runtime::combat::{
    Bodies, BodyId, FeelProfile, Look, Overlap, Scene, Shared, Standing, WeaponEvent, WeaponScheduler,
};

use super::flat::{self, Flat};
use super::physics::{Colliders, Physics, Roles};
use super::target::{Arena, Target, TargetShape, TargetState};
use super::weapon::{Pools, Weapon};
use super::{GameplayRng, TargetMessage, WeaponMessage};
use crate::content::Content;
use crate::problems::Problems;
use crate::space::Space;

/// The default `segment_padding` of a feel profile, for content that has none.
const SEGMENT_PADDING: f64 = 0.15;

pub(super) struct Scratch {
    scheduler: WeaponScheduler,
    /// Each weapon's entity, its holder and its aim.
    aimed: Vec<(Entity, Entity, Look)>,
    standing: Vec<Standing>,
    overlaps: Vec<Overlap>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { scheduler: WeaponScheduler::new(64), aimed: Vec::new(), standing: Vec::new(), overlaps: Vec::new() }
    }
}

pub(super) fn fire<P: SystemParam + 'static>(
    physics: StaticSystemParam<P>,
    (time, content, space): (Res<Time>, Res<Content>, Res<Space>),
    (mut arena, mut rng): (Option<ResMut<Arena>>, ResMut<GameplayRng>),
    roles: Roles,
    targets: Query<(Entity, &Target, &TargetState)>,
    mut weapons: Query<(Entity, &mut Weapon)>,
    mut all_pools: Query<&mut Pools>,
    (mut of_weapons, mut of_targets): (MessageWriter<WeaponMessage>, MessageWriter<TargetMessage>),
    (mut scratch, mut problems): (Local<Scratch>, Local<Problems>),
) where
    for<'w, 's> SystemParamItem<'w, 's, P>: Physics,
{
    // A tick of no length would still fire a ready weapon, so a click in a pause menu would do damage.
    if time.delta().is_zero() {
        return;
    }
    let mut physics = physics.into_inner();
    let Scratch { scheduler, aimed, standing, overlaps } = &mut *scratch;
    aimed.clear();
    for (entity, mut weapon) in &mut weapons {
        let placed = roles.transforms.compute_global_transform(entity);
        if let Some(transform) = problems.check("a weapon cannot fire", placed) {
            aimed.extend(aim(entity, &mut weapon, &transform, &roles, *space));
        }
    }
    // A query's order changes when components are added.
    aimed.sort_unstable_by_key(|(entity, ..)| entity.index_u32());
    standing.clear();
    if let Some(arena) = arena.as_deref().filter(|_| !aimed.is_empty()) {
        let with_bodies = targets.iter().filter(|(_, target, _)| target.shape == TargetShape::Body);
        standing.extend(with_bodies.filter_map(|(entity, _, state)| stand(entity, state, arena, &roles, *space)));
        standing.sort_unstable_by_key(|one| one.target.index());
    }
    let padding = content.all::<FeelProfile>().next().map_or(SEGMENT_PADDING, |feel| feel.aim_rule().segment_padding);

    scheduler.begin_tick(time.delta_secs_f64(), aimed.len());
    while let Some(turn) = scheduler.next_turn() {
        let (entity, holder, look) = aimed[turn.index()];
        let Some(state) = weapons.get_mut(entity).ok().and_then(|(_, weapon)| weapon.into_inner().state_mut()) else {
            continue;
        };
        let mut shared = Shared::default();
        if let Some(arena) = &mut arena {
            shared = shared.arena(arena);
        }
        if let Ok(pools) = all_pools.get_mut(holder) {
            shared = shared.pools(pools.into_inner());
        }
        let colliders = Colliders {
            physics: &mut physics,
            roles: &roles,
            content: &content,
            space: *space,
            weapon: entity,
            holder,
            overlaps,
        };
        let mut scene = Flat((Bodies::padded(padding, standing), colliders));
        let scene: &mut dyn Scene = if space.is_2d() { &mut scene } else { &mut scene.0 };
        let played = state.take_turn(turn, look, scene, shared, &mut rng, |event| {
            let mut struck = None;
            match event {
                WeaponEvent::Impact(impact) => struck = impact.blow.and_then(|blow| Entity::try_from_bits(blow.tag?)),
                WeaponEvent::Arena(event) => _ = of_targets.write_batch(roles.owners.message(event)),
                _ => {}
            }
            of_weapons.write(WeaponMessage { weapon: entity, holder, struck, event });
        });
        problems.check("a weapon cannot fire", played);
    }
    // The arena holds this tick's pulses back while weapons may still fire into it.
    if let Some(arena) = &mut arena {
        arena.tick(0.0, |event| _ = of_targets.write_batch(roles.owners.message(event)));
    }
}

/// Tells a weapon who holds it. Returns its entity, that holder and its aim.
fn aim(
    entity: Entity,
    weapon: &mut Weapon,
    transform: &GlobalTransform,
    roles: &Roles,
    space: Space,
) -> Option<(Entity, Entity, Look)> {
    let mut direction = transform.affine().transform_vector3(weapon.local_direction(space.is_2d())).as_dvec3();
    if space.is_2d() {
        direction = flat::aimable(direction);
    }
    let look = Look::along(space.to_metres(transform.transform_point(weapon.muzzle)), direction.into());
    let (holder, lock) = (weapon.holder.unwrap_or_else(|| roles.holder(entity)), weapon.lock);
    let state = weapon.state_mut()?;
    state.set_source(Some(holder.to_bits()));
    state.set_team(roles.team(entity).or_else(|| roles.team(holder)));
    state.set_lock(lock.map(|lock| BodyId::Tag(lock.to_bits())));
    Some((entity, holder, look))
}

fn stand(entity: Entity, state: &TargetState, arena: &Arena, roles: &Roles, space: Space) -> Option<Standing> {
    let id = state.id().filter(|&id| arena.health(id) > Some(0.0))?;
    let mut body = arena.table().bundle().get(arena.profile(id)?).ok()?.body();
    let transform = roles.transforms.compute_global_transform(entity).ok()?;
    let axes = transform.affine().matrix3;
    // 2D games leave the scale in Z at 1, or set it to anything.
    let depth = if space.is_2d() { 0.0 } else { axes.z_axis.length() };
    let (width, height) = (f64::from(axes.x_axis.length().max(depth)), f64::from(axes.y_axis.length()));
    if !(width * height).is_normal() {
        return None;
    }
    body.shape.radius *= width;
    body.shape.bottom *= height;
    body.shape.top *= height;
    body.shape.head_above *= height;
    let mut standing = Standing::new(id, body, space.to_metres(transform.translation()));
    standing.tag = Some(entity.to_bits());
    standing.team = roles.team(entity);
    Some(standing)
}
