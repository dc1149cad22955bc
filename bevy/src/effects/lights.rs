//! The effects' lights, as Bevy's point lights.

use std::f32::consts::PI;

use bevy::camera::Exposure;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use super::playing::Effects;
use crate::settings::FwcSettings;
use crate::space::Space;

/// The lumens that give a white surface a colour of 1 from one unit away, at an exposure of 1. They spread over 4π
/// steradians, and the surface scatters them over π.
pub(crate) const LUMENS_PER_UNIT: f32 = 4.0 * PI * PI;

/// Marks the [`PointLight`]s that the plugin keeps for the effects' lights. They are hidden while they are not needed.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EffectLight;

/// A point light, in the game's units.
#[derive(Clone, Debug)]
pub(crate) struct Lamp {
    pub position: Vec3,
    /// Linear.
    pub color: Vec3,
    pub lumens: f32,
    pub range: f32,
    pub layers: RenderLayers,
}

/// Lists the lights of the effects that are not hidden, with the strongest at the camera first.
pub(super) fn gather(mut effects: ResMut<Effects>, space: Res<Space>, settings: Res<FwcSettings>) {
    let units = space.units_per_metre();
    // An effect's own glow does not depend on the exposure, so neither does the light that it gives.
    let exposure = effects.viewer.map_or(Exposure::default().exposure(), |viewer| viewer.exposure);
    let lumens = settings.light_scale * LUMENS_PER_UNIT * units * units / exposure;

    let mut lamps = std::mem::take(&mut effects.lamps);
    lamps.clear();
    lamps.extend(effects.lights().filter(|light| light.intensity > 0.0).filter_map(|light| {
        Some(Lamp {
            position: Vec3::from(light.position) * units,
            color: light.color.into(),
            lumens: light.intensity * lumens,
            range: light.range * units,
            layers: effects.layers(light.instance)?,
        })
    }));
    let eye = effects.viewer.map_or(Vec3::ZERO, |viewer| viewer.position * units);
    let strength = |lamp: &Lamp| lamp.lumens / (units * units + lamp.position.distance_squared(eye));
    lamps.sort_unstable_by(|a, b| strength(b).total_cmp(&strength(a)));
    effects.lamps = lamps;
}

pub(super) fn place(
    mut commands: Commands,
    effects: Res<Effects>,
    settings: Res<FwcSettings>,
    space: Res<Space>,
    mut lights: Query<
        (
            &mut PointLight,
            &mut Transform,
            &mut GlobalTransform,
            &mut RenderLayers,
            &mut Visibility,
            &mut InheritedVisibility,
        ),
        With<EffectLight>,
    >,
) {
    let wanted = if space.is_2d() { 0 } else { settings.max_lights };
    for _ in lights.count()..wanted {
        let name = Name::new("Effect light");
        commands.spawn((EffectLight, name, PointLight::default(), RenderLayers::default(), Visibility::Hidden));
    }

    // Transforms and visibility have been propagated already, and a flash cannot wait for the next frame.
    let mut lamps = effects.lamps.iter().take(wanted);
    for (mut light, mut transform, mut global, mut layers, mut visibility, mut inherited) in &mut lights {
        let Some(lamp) = lamps.next() else {
            visibility.set_if_neq(Visibility::Hidden);
            inherited.set_if_neq(InheritedVisibility::HIDDEN);
            continue;
        };
        light.color = LinearRgba::from_vec3(lamp.color).into();
        light.intensity = lamp.lumens;
        light.range = lamp.range;
        transform.translation = lamp.position;
        *global = GlobalTransform::from_translation(lamp.position);
        layers.set_if_neq(lamp.layers.clone());
        visibility.set_if_neq(Visibility::Visible);
        inherited.set_if_neq(InheritedVisibility::VISIBLE);
    }
}
