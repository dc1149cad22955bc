//! Bevy's lights on effects, and effects' lights and shadows on Bevy's meshes. A matt mesh gives the right answer.

use bevy::camera::Exposure;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_fwc::prelude::*;

use crate::game::at;
use crate::stage::Stage;

fn matt() -> StandardMaterial {
    StandardMaterial { reflectance: 0.0, perceptual_roughness: 0.5, ..default() }
}

#[test]
fn a_lit_effect_is_as_bright_as_a_matt_mesh_beside_it() {
    let mut stage = Stage::shared();
    let camera = stage.camera();
    stage.square(1.0, matt(), at(-1.0, 0.0, 0.0));
    stage.add((ParticleEffect::new("matt"), at(1.0, 0.0, 0.0)));
    let compare = |stage: &mut Stage, light: &str| {
        let picture = stage.picture();
        let (mesh, effect) = (picture.at(-1.0, 0.0), picture.at(1.0, 0.0));
        assert!((0.15..0.9).contains(&mesh.max_element()), "{light} gives the mesh {mesh}");
        assert!(
            effect.abs_diff_eq(mesh, 0.08 * mesh.max_element()),
            "{light} gives the mesh {mesh} and the effect {effect}"
        );
    };
    assert!(stage.picture().is_black());

    let color = Color::linear_rgb(1.0, 0.5, 0.2);
    let aim = at(0.0, 1.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y);
    let sun = stage.add((DirectionalLight { color, illuminance: 2000.0, ..default() }, aim));
    compare(&mut stage, "a sun");
    stage.entity_mut(camera).insert(Exposure { ev100: 11.0 });
    compare(&mut stage, "less exposure");
    stage.entity_mut(camera).insert(Exposure::default());
    stage.entity_mut(sun).insert(RenderLayers::layer(1));
    assert!(stage.picture().is_black());

    let lamp = stage.add((PointLight { color, intensity: 400_000.0, range: 100.0, ..default() }, at(0.0, 0.0, 4.0)));
    compare(&mut stage, "a point light");
    stage.despawn(lamp);

    let lamp = stage.add((ParticleEffect::new("lamp"), at(0.0, 0.0, 2.8)));
    compare(&mut stage, "an effect's light");
    stage.entity_mut(lamp).insert(Visibility::Hidden);
    assert!(stage.picture().is_black());

    stage.insert_resource(GlobalAmbientLight { color, brightness: 500.0, ..default() });
    compare(&mut stage, "ambient light");
}

#[test]
fn an_effects_light_reaches_a_mesh_in_its_first_frame_and_leaves_with_it() {
    let mut stage = Stage::shared();
    stage.camera();
    stage.square(4.0, matt(), at(0.0, 0.0, 0.0));
    assert!(stage.picture().is_black());
    let lamp = stage.add((ParticleEffect::new("lamp"), at(1.0, 0.0, 2.0)));
    stage.run(1);
    // An intensity of 2, from 2 m.
    stage.last_picture().expect(1.0, 0.0, [0.5, 0.0, 0.0]);
    stage.despawn(lamp);
    stage.run(1);
    assert!(stage.last_picture().is_black());
}

#[cfg(feature = "pbr")]
mod shadows {
    use bevy::light::NotShadowCaster;

    use super::*;

    /// Its light travels along (-1, 0, -1).
    fn sun() -> impl Bundle {
        let light = DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() };
        (light, at(1.0, 0.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y))
    }

    #[test]
    fn an_effect_casts_a_shadow_on_a_mesh() {
        let mut stage = Stage::shared();
        stage.camera();
        stage.square(4.0, matt(), at(0.0, 0.0, 0.0));
        let solid = stage.add((ParticleEffect::new("solid"), at(3.0, 0.0, 3.0)));
        let is_shaded = |stage: &mut Stage| {
            let picture = stage.picture();
            assert!(picture.at(0.0, 1.7).x > 0.1, "the wall is lit");
            picture.at(0.0, 0.0).x < 0.02
        };
        let light = stage.add(sun());
        assert!(is_shaded(&mut stage), "by the sun");
        stage.entity_mut(solid).insert(at(100.0, 0.0, 100.0));
        assert!(is_shaded(&mut stage), "from far outside the cascade");
        stage.entity_mut(solid).insert((at(3.0, 0.0, 3.0), NotShadowCaster));
        assert!(!is_shaded(&mut stage), "by what is not a caster");
        stage.entity_mut(solid).remove::<NotShadowCaster>();
        stage.despawn(light);

        let place = at(8.0, 0.0, 8.0).looking_at(Vec3::ZERO, Vec3::Y);
        let light =
            stage.add((PointLight { intensity: 4e6, range: 50.0, shadow_maps_enabled: true, ..default() }, place));
        assert!(is_shaded(&mut stage), "by a point light");
        stage.despawn(light);
        stage.add((SpotLight { intensity: 4e6, range: 50.0, shadow_maps_enabled: true, ..default() }, place));
        assert!(is_shaded(&mut stage), "by a spot light");
    }

    #[test]
    fn a_mesh_shades_the_effects_in_every_cascade() {
        let mut stage = Stage::shared();
        stage.camera();
        stage.add(sun());
        // Each is scaled to look the same size. Only the lower row has something between it and the sun.
        for (x, distance) in [(-1.4, 5.0), (0.0, 18.0), (1.4, 100.0)] {
            let scale = distance / 10.0;
            for y in [1.0, -1.0] {
                let place = at(x * scale, y * scale, 10.0 - distance).with_scale(Vec3::splat(0.5 * scale));
                stage.add((ParticleEffect::new("matt"), place));
                if y < 0.0 {
                    let sunward = place.translation + vec3(1.0, 0.0, 1.0) * 6.0 * scale;
                    stage.square(scale, matt(), Transform::from_translation(sunward));
                }
            }
        }
        let picture = stage.picture();
        for x in [-1.4, 0.0, 1.4] {
            picture.expect(x, 1.0, [3.0 * std::f32::consts::FRAC_1_SQRT_2 / std::f32::consts::PI; 3]);
            picture.expect(x, -1.0, [0.0; 3]);
        }
    }
}
