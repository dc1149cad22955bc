//! An effect follows its entity, and each camera shows what it should.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Hdr, Viewport};
use bevy::prelude::*;
use bevy_fwc::prelude::*;

use crate::game::at;
use crate::stage::{BLUE, GREEN, RED, SIZE, Stage, blended, card, unlit};

#[test]
fn an_effect_follows_its_parents_transform_and_visibility_in_the_same_frame() {
    let mut stage = Stage::shared();
    stage.camera();
    let parent = stage.add((at(0.5, 0.0, 0.0), Visibility::Visible));
    stage.add((card(GREEN), at(0.5, 0.0, 0.0), ChildOf(parent)));
    stage.run(1);
    stage.picture().expect_spot(1.0, 0.0);

    let turned =
        Transform::from_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)).with_scale(Vec3::splat(2.0));
    stage.entity_mut(parent).insert(turned);
    stage.run(1);
    let picture = stage.last_picture();
    picture.expect_spot(0.0, 1.0);
    picture.expect(0.9, 1.0, blended([GREEN]));

    for (hidden, shown) in
        [((Visibility::Hidden, turned), "hidden"), ((Visibility::Visible, turned.with_scale(Vec3::ZERO)), "flat")]
    {
        stage.entity_mut(parent).insert(hidden);
        stage.run(1);
        assert!(stage.last_picture().is_black(), "{shown}");
        stage.entity_mut(parent).insert((Visibility::Visible, turned));
        stage.run(1);
        assert!(stage.last_picture() == picture, "after being {shown}");
    }

    stage.despawn(parent);
    stage.run(1);
    assert!(stage.last_picture().is_black());
}

#[test]
fn a_camera_shows_the_effects_on_its_layers() {
    let mut stage = Stage::shared();
    let camera = stage.camera();
    stage.add((card(RED), at(-1.2, 0.0, 0.0)));
    stage.add((card(GREEN), RenderLayers::layer(40)));
    stage.add((card(BLUE), at(1.2, 0.0, 0.0), RenderLayers::from_layers(&[0, 200])));
    stage.run(1);
    for (layers, shown) in
        [(&[0][..], [true, false, true]), (&[40], [false, true, false]), (&[8, 200], [false, false, true])]
    {
        stage.entity_mut(camera).insert(RenderLayers::from_layers(layers));
        let picture = stage.picture();
        assert_eq!([-1.2, 0.0, 1.2].map(|x| picture.at(x, 0.0) != Vec3::ZERO), shown, "{layers:?}");
    }
}

#[test]
fn each_half_of_a_split_screen_sorts_and_fades_for_itself() {
    let mut stage = Stage::shared();
    for (order, z) in [(0, 10.0), (1, -10.0)] {
        let viewport = Viewport {
            physical_position: uvec2(order * SIZE / 2, 0),
            physical_size: uvec2(SIZE / 2, SIZE),
            ..default()
        };
        let settings = Camera { order: order as isize, viewport: Some(viewport), ..default() };
        let camera = stage.camera();
        stage.entity_mut(camera).insert((settings, Msaa::Off, at(0.0, 0.0, z).looking_at(Vec3::ZERO, Vec3::Y)));
        if order == 1 {
            stage.entity_mut(camera).insert(Hdr);
        }
    }
    let both_sides = |color| StandardMaterial { cull_mode: None, ..unlit(color) };
    stage.square(1.0, both_sides(RED), at(0.0, 1.0, 0.0));
    stage.add((card(GREEN), at(0.0, 1.0, 0.5)));
    stage.square(1.0, both_sides(Vec4::W), at(0.0, -1.0, 0.0));
    stage.add((ParticleEffect::new("soft"), at(0.0, -1.0, -0.5)));
    stage.run(1);
    let picture = stage.picture();
    picture.expect(-1.0, 1.0, blended([RED, GREEN]));
    picture.expect(1.0, 1.0, blended([GREEN, RED]));
    picture.expect(-1.0, -1.0, [0.0; 3]);
    picture.expect(1.0, -1.0, [0.5; 3]);
}

#[test]
fn particles_move_by_virtual_time_and_once_however_many_cameras_there_are() {
    let mut stage = Stage::shared();
    stage.camera();
    let second = stage.camera();
    stage.get_mut::<Camera>(second).unwrap().order = 1;
    let dart = stage.add((ParticleEffect::new("dart"), at(-1.5, 0.0, 0.0)));
    stage.run(10);
    stage.picture().expect_spot(-1.0, 0.0);

    stage.resource_mut::<Time<Virtual>>().pause();
    stage.run(10);
    stage.resource_mut::<Time<Virtual>>().unpause();
    stage.last_picture().expect_spot(-1.0, 0.0);

    stage.resource_mut::<Time<Virtual>>().set_relative_speed(2.0);
    stage.run(5);
    stage.resource_mut::<Time<Virtual>>().set_relative_speed(1.0);
    stage.last_picture().expect_spot(-0.5, 0.0);

    stage.get_mut::<ParticleEffect>(dart).unwrap().time_scale = 3.0;
    stage.run(5);
    stage.last_picture().expect_spot(0.25, 0.0);

    stage.get_mut::<ParticleEffect>(dart).unwrap().paused = true;
    stage.run(5);
    stage.last_picture().expect_spot(0.25, 0.0);
}

#[test]
fn a_shot_is_drawn_in_the_frame_that_fires_it_and_reaches_what_it_hit() {
    let mut stage = Stage::shared();
    stage.camera();
    let gun = stage.add((Weapon::new("rifle").with_direction(Dir3::X), at(-1.5, 0.0, 0.0)));
    stage.add((Target::new("giant"), at(1.42, -1.0, 0.0)));
    stage.picture();
    stage.set_trigger(gun, true);
    stage.step(0.01);
    let picture = stage.last_picture();
    picture.expect(-1.0, 0.0, [0.0, 0.0, 1.0]);
    picture.expect(0.7, 0.0, [0.0, 0.0, 1.0]);
    picture.expect(1.3, 0.0, [0.0; 3]);
    assert!(picture.at(-1.5, 0.0).x > 0.5 && picture.at(1.0, 0.0).x > 0.5, "the flash and the impact are white");

    stage.set_trigger(gun, false);
    stage.run(20);
    assert_eq!(stage.instance_count(), 0);
}
