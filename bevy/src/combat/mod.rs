//! Weapons and targets.
//!
//! `target` keeps the arena in step with the entities. `firing` ticks every weapon against the scene that `physics`
//! makes of the game's world, and `feedback` plays the effects of what happened.

mod credit;
mod feedback;
mod firing;
mod flat;
mod physics;
mod target;
mod weapon;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::ecs::system::{SystemParam, SystemParamItem};
use bevy::prelude::*;
use fwc_runtime::combat::{self as runtime, ArenaEvent, DamageTable, WeaponEvent};
use fwc_runtime::{Bundle, Rng};

pub use self::credit::SavedAs;
pub use self::physics::{HitZone, Hittable, Obstacle, Physics, PhysicsHit, Team};
pub use self::target::{Arena, Killed, Target, TargetShape, TargetState};
pub use self::weapon::{Pools, Weapon};
use crate::content::Content;
use crate::problems::{Problems, log_adjustments};
use crate::schedule::FwcSystems;
use crate::settings::FwcSettings;

/// The random numbers of gameplay. Effects do not draw on them. Save it with the arena, and roll loot with it.
#[derive(Resource, Clone, Debug, Deref, DerefMut)]
pub struct GameplayRng(pub Rng);

/// Something that a weapon did. The messages of all weapons are in the order that they happened.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WeaponMessage {
    /// The entity with the [`Weapon`].
    pub weapon: Entity,
    /// Who [holds](Weapon::holder) it.
    pub holder: Entity,
    /// For an impact on a [`Target`] or on something [`Hittable`], that entity.
    pub struck: Option<Entity>,
    /// What happened, in metres. [`Space::to_world`](crate::Space::to_world) converts its points.
    pub event: WeaponEvent,
}

/// A status or a meter of a target did something.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TargetMessage {
    /// The entity with the [`Target`].
    pub target: Entity,
    /// What happened.
    pub event: ArenaEvent,
}

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let after_firing = (target::finish_tick, feedback::play, feedback::keep);
    app.register_type::<Weapon>()
        .register_type::<Target>()
        .register_type::<Team>()
        .register_type::<HitZone>()
        .register_type::<Hittable>()
        .register_type::<Obstacle>()
        .init_resource::<target::Owners>()
        .init_resource::<credit::SavedSources>()
        .add_message::<WeaponMessage>()
        .add_message::<TargetMessage>()
        .add_message::<Killed>()
        .add_systems(schedule, (target::enlist, target::tick, weapon::tick_pools).chain().in_set(FwcSystems::Targets))
        .add_systems(schedule, after_firing.chain().after(Firing).in_set(FwcSystems::Weapons));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Firing;

pub(crate) fn add_firing<P: SystemParam + 'static>(app: &mut App, schedule: InternedScheduleLabel)
where
    for<'w, 's> SystemParamItem<'w, 's, P>: Physics,
{
    app.add_systems(schedule, firing::fire::<P>.in_set(Firing).in_set(FwcSystems::Weapons));
}

/// Makes the states that are missing, and moves the rest over to new content.
pub(crate) fn load(
    mut commands: Commands,
    content: Res<Content>,
    settings: Res<FwcSettings>,
    arena: Option<ResMut<Arena>>,
    rng: Option<Res<GameplayRng>>,
    mut weapons: Query<&mut Weapon, Allow<Disabled>>,
    mut pools: Query<&mut Pools, Allow<Disabled>>,
    mut problems: Local<Problems>,
) {
    if rng.is_none() {
        commands.insert_resource(GameplayRng(Rng::from_seed(settings.seed)));
    }
    match arena {
        Some(mut arena) if arena.table().bundle().fingerprint() != content.fingerprint() => {
            match problems.check("the targets have been lost", arena.retune(&content)) {
                Some(()) => log_adjustments(arena.adjustments()),
                None => commands.remove_resource::<Arena>(),
            }
        }
        Some(_) => {}
        None => {
            if let Some(Some(table)) = problems.check("there is no arena", damage_table(&content, &settings)) {
                commands.insert_resource(Arena(runtime::Arena::new(&table, settings.target_capacity)));
            }
        }
    }
    for mut weapon in &mut weapons {
        if !weapon.is_from(&content) {
            problems.check("a weapon cannot fire", weapon.load(&content));
        }
    }
    for mut pools in &mut pools {
        if content.is_changed() && problems.check("pools cannot be reloaded", pools.retune(&content)).is_some() {
            log_adjustments(pools.adjustments());
        }
    }
}

/// A bundle of effects alone has none.
fn damage_table(bundle: &Bundle, settings: &FwcSettings) -> Result<Option<DamageTable>, fwc_runtime::Error> {
    match &settings.damage_table {
        Some(id) => bundle.lookup(id).map(Some),
        None => Ok(bundle.all().next()),
    }
}
