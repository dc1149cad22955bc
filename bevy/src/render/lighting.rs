//! Bevy's lights, on the effects.

use std::f32::consts::PI;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::light::CascadeShadowConfig;
use bevy::prelude::*;
use bevy::render::Extract;
use fwc_runtime::render::{self as runtime, View};

use super::lens::RenderCameraItem;
use crate::effects::{EffectLight, Effects, LUMENS_PER_UNIT, Lamp};

/// The share of ambient light that a white mesh gives back. Bevy's shader treats it as a reflection off the roughest surface.
const AMBIENT_ALBEDO: f32 = 0.452;

#[derive(Resource, Default)]
pub(super) struct Lights {
    /// With the brightest first.
    suns: Vec<Sun>,
    /// The game's point lights and the effects' own.
    lamps: Vec<Lamp>,
    /// Of each 3D camera, by its entity in the main world.
    ambient: EntityHashMap<Vec3>,
}

#[cfg_attr(not(feature = "pbr"), expect(dead_code, reason = "shadows read the rest"))]
pub(super) struct Sun {
    /// In the main world.
    pub entity: Entity,
    /// How far from the camera each shadow cascade reaches, in the game's units.
    pub bounds: [f32; 4],
    towards: Vec3,
    lux: Vec3,
    layers: RenderLayers,
}

pub(super) fn extract(
    mut lights: ResMut<Lights>,
    effects: Extract<Option<Res<Effects>>>,
    global_ambient: Extract<Option<Res<GlobalAmbientLight>>>,
    cameras: Extract<Query<(Entity, Option<&AmbientLight>), With<Camera3d>>>,
    suns: Extract<
        Query<(
            Entity,
            &DirectionalLight,
            &CascadeShadowConfig,
            &GlobalTransform,
            &InheritedVisibility,
            Option<&RenderLayers>,
        )>,
    >,
    points: Extract<
        Query<(&PointLight, &GlobalTransform, &ViewVisibility, Option<&RenderLayers>), Without<EffectLight>>,
    >,
) {
    let linear = |color: Color| color.to_linear().to_vec3();
    lights.suns.clear();
    for (entity, light, cascades, transform, visibility, layers) in &suns {
        if visibility.get() {
            lights.suns.push(Sun {
                entity,
                bounds: std::array::from_fn(|index| cascades.bounds.get(index).copied().unwrap_or(f32::INFINITY)),
                towards: *transform.back(),
                lux: linear(light.color) * light.illuminance,
                layers: layers.cloned().unwrap_or_default(),
            });
        }
    }
    lights.suns.sort_unstable_by(|a, b| b.lux.element_sum().total_cmp(&a.lux.element_sum()));

    lights.lamps.clear();
    lights.lamps.extend(effects.iter().flat_map(|effects| effects.lamps.iter().cloned()));
    for (light, transform, visibility, layers) in &points {
        if visibility.get() {
            lights.lamps.push(Lamp {
                position: transform.translation(),
                color: linear(light.color),
                lumens: light.intensity,
                range: light.range,
                layers: layers.cloned().unwrap_or_default(),
            });
        }
    }

    let global = global_ambient.as_ref().map_or(Vec3::ZERO, |light| linear(light.color) * light.brightness);
    lights.ambient.clear();
    for (entity, own) in &cameras {
        lights.ambient.insert(entity, own.map_or(global, |light| linear(light.color) * light.brightness));
    }
}

impl Lights {
    /// The directional lights that a camera sees. The first is its main light.
    pub fn suns(&self, layers: &RenderLayers) -> impl Iterator<Item = &Sun> {
        self.suns.iter().filter(|sun| sun.layers.intersects(layers))
    }

    /// Lights a view as Bevy would light a white, matt mesh. `points` is room for its point lights.
    pub fn apply<'a>(
        &self,
        view: View<'a>,
        camera: &RenderCameraItem,
        units_per_metre: f32,
        points: &'a mut Vec<runtime::PointLight>,
    ) -> View<'a> {
        let exposure = camera.camera.exposure;
        points.clear();
        for lamp in self.lamps.iter().filter(|lamp| lamp.layers.intersects(camera.layers())) {
            let color = lamp.color * (lamp.lumens * exposure / (LUMENS_PER_UNIT * units_per_metre * units_per_metre));
            let (position, range) = (lamp.position / units_per_metre, lamp.range / units_per_metre);
            // The runtime would refuse the whole view.
            if color.is_finite() && position.is_finite() && !range.is_nan() {
                points.push(runtime::PointLight::new(position.into(), color.into(), range.min(f32::MAX)));
            }
        }
        // The effects' own lights are among the lamps, less those that are hidden or on other layers.
        let view = view.point_lights(points).effect_light_scale(0.0);

        // Bevy has no lights in 2D, so the runtime's default light stays.
        let Some(&ambient) = self.ambient.get(&camera.entity()) else { return view };
        let mut suns = self.suns(camera.layers());
        let (towards, lux) = suns.next().map_or((Vec3::Y, Vec3::ZERO), |sun| (sun.towards, sun.lux));
        // A sphere catches a quarter of a sun's light, on average.
        let others: Vec3 = suns.map(|sun| sun.lux / (4.0 * PI)).sum();
        view.light(towards.into(), (lux * exposure / PI).into())
            .ambient(((AMBIENT_ALBEDO * ambient + others) * exposure).into())
    }
}
