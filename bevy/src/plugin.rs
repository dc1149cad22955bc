//! The plugin, and the order of its parts.

use bevy::asset::AssetPath;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::ecs::system::{SystemParam, SystemParamItem};
use bevy::light::SimulationLightSystems;
use bevy::prelude::*;

use crate::combat::{self, Physics};
use crate::content::{self, BundleAsset, BundleLoader, Content, ContentLoaded, ContentSource, Incoming};
use crate::schedule::FwcSystems;
use crate::settings::FwcSettings;
use crate::space::Space;
use crate::{campaign, effects, render};

/// Loads a bundle, and plays and draws its content. Add it after Bevy's own plugins.
///
/// With no renderer, as on a server, it needs only `MinimalPlugins` and `AssetPlugin`.
#[must_use]
pub struct FwcPlugin {
    path: Option<AssetPath<'static>>,
    space: Space,
    gameplay: InternedScheduleLabel,
    add_firing: fn(&mut App, InternedScheduleLabel),
}

/// A plugin that loads nothing until the game inserts a [`ContentSource`].
impl Default for FwcPlugin {
    fn default() -> Self {
        Self {
            path: None,
            space: Space::new(1.0, false),
            gameplay: PostUpdate.intern(),
            add_firing: combat::add_firing::<()>,
        }
    }
}

impl FwcPlugin {
    /// Plays the bundle at this asset path.
    pub fn new(path: impl Into<AssetPath<'static>>) -> Self {
        Self { path: Some(path.into()), ..default() }
    }

    /// For a game in the XY plane, in which this many units make a metre of the content.
    ///
    /// # Panics
    /// The number is not finite and above zero.
    pub fn in_2d(self, units_per_metre: f32) -> Self {
        Self { space: Space::new(units_per_metre, true), ..self }
    }

    /// For a 3D game whose unit is not the metre.
    ///
    /// # Panics
    /// The number is not finite and above zero.
    pub fn in_3d(self, units_per_metre: f32) -> Self {
        Self { space: Space::new(units_per_metre, false), ..self }
    }

    /// Lets weapons hit the game's own colliders. `P` is a [`SystemParam`] that implements [`Physics`].
    pub fn with_physics<P: SystemParam + 'static>(self) -> Self
    where
        for<'w, 's> SystemParamItem<'w, 's, P>: Physics,
    {
        Self { add_firing: combat::add_firing::<P>, ..self }
    }

    /// Ticks targets, weapons and campaigns in this schedule, such as [`FixedUpdate`], and not in [`PostUpdate`].
    pub fn with_gameplay_in(self, schedule: impl ScheduleLabel) -> Self {
        Self { gameplay: schedule.intern(), ..self }
    }
}

impl Plugin for FwcPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<BundleAsset>()
            .init_asset_loader::<BundleLoader>()
            .init_resource::<FwcSettings>()
            .init_resource::<Incoming>()
            .insert_resource(self.space)
            .add_message::<ContentLoaded>();
        if let Some(path) = &self.path {
            let source = ContentSource(app.world().resource::<AssetServer>().load(path.clone()));
            app.insert_resource(source);
        }

        // The swap comes after `Update` has read the last frame's messages, whose handles belong to the old bundle.
        let load = (
            content::receive,
            content::swap.run_if(campaign::have_told_all),
            (effects::load, combat::load, campaign::load).run_if(resource_exists::<Content>),
        );
        let gameplay = || (FwcSystems::Targets, FwcSystems::Weapons, FwcSystems::Campaigns);
        app.add_systems(PostUpdate, load.chain().in_set(FwcSystems::Load))
            .configure_sets(self.gameplay, gameplay().chain().run_if(resource_exists::<Content>))
            .configure_sets(
                PostUpdate,
                (
                    FwcSystems::Load.before(TransformSystems::Propagate),
                    gameplay().after(TransformSystems::Propagate).after(FwcSystems::Load).before(FwcSystems::Effects),
                    FwcSystems::Effects
                        .after(VisibilitySystems::VisibilityPropagate)
                        .after(CameraUpdateSystems)
                        .before(SimulationLightSystems::UpdateBounds)
                        .run_if(resource_exists::<Content>),
                ),
            );

        effects::build(app);
        combat::build(app, self.gameplay);
        (self.add_firing)(app, self.gameplay);
        campaign::build(app, self.gameplay);
        render::build(app);
    }
}
