//! The weapon component, and the pools that a character's weapons share.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use fwc_runtime::combat::{self as runtime, WeaponState};
use fwc_runtime::{Bundle, Error, Name};

use crate::problems::log_adjustments;

/// A weapon that fires from this entity, and plays the effects of its `feedback`.
///
/// Its projectiles belong to it, so keep the entity while [`WeaponState::has_live_rounds`] is true.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
pub struct Weapon {
    /// Where shots leave, in the entity's own space.
    pub muzzle: Vec3,
    /// The way that it fires, in the entity's own space. By default that is forward: -Z in 3D, and +X in 2D.
    pub direction: Option<Dir3>,
    /// Who gets the credit for its hits, and whose [`Pools`] it draws on. Its shots pass through the holder. By default
    /// it is the nearest of this entity and its ancestors that is a [`Target`](crate::Target), is
    /// [`Hittable`](crate::Hittable) or has pools, or else this entity.
    #[entities]
    pub holder: Option<Entity>,
    /// What the homing rounds that it launches go for.
    #[entities]
    pub lock: Option<Entity>,
    /// Whether the plugin plays its effects.
    pub plays_effects: bool,
    /// The layers of its tracers, impacts and blasts. The muzzle flash is on the entity's own.
    pub impact_layers: RenderLayers,
    id: String,
    trigger: bool,
    #[reflect(ignore)]
    state: Option<WeaponState>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self::new("")
    }
}

impl Weapon {
    /// The weapon with this id, fully loaded.
    pub fn new(id: impl Name<runtime::Weapon>) -> Self {
        Self {
            muzzle: Vec3::ZERO,
            direction: None,
            holder: None,
            lock: None,
            plays_effects: true,
            impact_layers: default(),
            id: id.text().into(),
            trigger: false,
            state: None,
        }
    }

    /// A weapon that the game has restored from a save, or made from rolled gear.
    pub fn from_state(state: WeaponState) -> Self {
        let weapon = Self::new(state.weapon().id());
        Self { state: Some(state), ..weapon }
    }

    /// With this [`muzzle`](Self::muzzle).
    #[must_use]
    pub fn with_muzzle(self, muzzle: Vec3) -> Self {
        Self { muzzle, ..self }
    }

    /// With this [`direction`](Self::direction).
    #[must_use]
    pub fn with_direction(self, direction: Dir3) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// With this [`holder`](Self::holder).
    #[must_use]
    pub fn held_by(self, holder: Entity) -> Self {
        Self { holder: Some(holder), ..self }
    }

    /// The id that it was made with.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Pulls or releases the trigger. A pull that is released before the next tick still fires.
    pub fn set_trigger(&mut self, down: bool) {
        self.trigger = down;
        if let Some(state) = &mut self.state {
            state.set_trigger(down);
        }
    }

    /// Starts a reload. Returns whether one began.
    pub fn reload(&mut self) -> bool {
        self.state.as_mut().is_some_and(WeaponState::reload)
    }

    /// Its ammunition, recoil and projectiles. `None` until the plugin has found it in the content.
    pub fn state(&self) -> Option<&WeaponState> {
        self.state.as_ref()
    }

    /// For its stance, ammunition and numbers. The plugin ticks it, and sets its source, team and lock.
    pub fn state_mut(&mut self) -> Option<&mut WeaponState> {
        self.state.as_mut()
    }

    pub(super) fn local_direction(&self, is_2d: bool) -> Vec3 {
        *self.direction.unwrap_or(if is_2d { Dir3::X } else { Dir3::NEG_Z })
    }

    pub(super) fn is_from(&self, bundle: &Bundle) -> bool {
        self.state.as_ref().is_some_and(|state| state.weapon().bundle().fingerprint() == bundle.fingerprint())
    }

    pub(super) fn load(&mut self, bundle: &Bundle) -> Result<(), Error> {
        match &mut self.state {
            Some(state) => {
                state.retune(bundle)?;
                log_adjustments(state.adjustments());
            }
            None => self.state.insert(WeaponState::new(&bundle.lookup(&self.id)?)).set_trigger(self.trigger),
        }
        Ok(())
    }
}

/// The `shared` pools of one character, such as energy. Every weapon that this entity holds draws on them.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
pub struct Pools(pub runtime::Pools);

impl Pools {
    /// Every pool of the content, at its starting level.
    pub fn new(content: &Bundle) -> Self {
        Self(runtime::Pools::new(content))
    }
}

pub(super) fn tick_pools(time: Res<Time>, mut all: Query<&mut Pools>) {
    for mut pools in &mut all {
        pools.tick(time.delta_secs_f64());
    }
}
