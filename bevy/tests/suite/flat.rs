//! 2D games, at 100 units to the metre.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use bevy::sprite::SpriteAlphaMode;
use bevy_fwc::prelude::*;

use crate::game::{GAME, Game, at};
use crate::stage::{BLUE, GREEN, METRES, RED, Stage, blended, card};

fn stage() -> MutexGuard<'static, Stage> {
    static STAGE: LazyLock<Mutex<Stage>> = LazyLock::new(|| {
        let mut stage = Stage::new(FwcPlugin::new(GAME).in_2d(100.0), default(), default());
        stage.wait_for(GAME);
        Mutex::new(stage)
    });
    let mut stage = STAGE.lock().unwrap_or_else(PoisonError::into_inner);
    stage.clear();
    stage.camera_2d(100.0 * METRES);
    stage
}

fn sprite(color: Vec4, size: f32) -> Sprite {
    Sprite { alpha_mode: SpriteAlphaMode::Blend, ..Sprite::from_color(LinearRgba::from_vec4(color), Vec2::splat(size)) }
}

fn opaque_square(stage: &mut Stage, color: Color, size: f32, transform: Transform) -> Entity {
    let mesh = stage.resource_mut::<Assets<Mesh>>().add(Rectangle::from_length(size));
    let material = stage.resource_mut::<Assets<ColorMaterial>>().add(color);
    stage.add((Mesh2d(mesh), MeshMaterial2d(material), transform))
}

#[test]
fn an_effect_sorts_among_sprites_by_z() {
    let mut stage = stage();
    stage.add((sprite(RED, 300.0), at(0.0, 0.0, 1.0)));
    stage.add((sprite(BLUE, 300.0), at(0.0, 0.0, 1.002)));
    let effect = stage.add(card(GREEN));
    stage.run(1);
    for (z, order) in [
        (0.0, [GREEN, RED, BLUE]),
        (1.0, [RED, GREEN, BLUE]),
        (1.001, [RED, GREEN, BLUE]),
        (1.002, [RED, BLUE, GREEN]),
        (900.0, [RED, BLUE, GREEN]),
    ] {
        println!("at {z}");
        stage.entity_mut(effect).insert(at(0.0, 0.0, z));
        let picture = stage.picture();
        picture.expect(0.4, 0.0, blended(order));
        picture.expect(0.6, 0.0, blended([RED, BLUE]));
    }
    stage.entity_mut(effect).insert(at(0.0, 0.0, 2000.0));
    stage.picture().expect(0.0, 0.0, blended([RED, BLUE]));
}

#[test]
fn sprites_with_one_z_keep_their_order_while_an_effect_plays() {
    let mut stage = stage();
    for color in [RED, GREEN, BLUE] {
        stage.add((sprite(color, 100.0), at(-100.0, 0.0, 1.0)));
    }
    let before = stage.picture().at(-1.0, 0.0);
    stage.add((card(GREEN), at(100.0, 0.0, 0.0)));
    for _ in 0..4 {
        stage.run(1);
        stage.last_picture().expect(-1.0, 0.0, before);
    }
}

#[test]
fn particles_fall_in_metres_and_stay_in_their_layer() {
    let mut stage = stage();
    let wall = opaque_square(&mut stage, Color::BLACK, 400.0, at(0.0, 0.0, 0.0));
    // It also flies 15 m away from the camera, which is past the wall and past the far plane.
    stage.add((ParticleEffect::new("stone"), at(50.0, 100.0, 0.0)));
    (0..50).for_each(|_| stage.step(0.01));
    stage.picture().expect_spot(0.5, 1.0 - 0.5 * 9.81 * 0.25);
    stage.entity_mut(wall).insert(at(0.0, 0.0, 0.01));
    assert!(stage.picture().is_black());
}

#[test]
fn each_opaque_look_hides_only_what_has_a_lower_z() {
    let mut stage = stage();
    stage.add((sprite(GREEN, 400.0), at(0.0, 0.0, 2.0)));
    stage.add((ParticleEffect::new("solid"), at(-100.0, 0.0, 1.0)));
    stage.add((ParticleEffect::new("solid"), at(100.0, 0.0, 3.0)));
    let picture = stage.picture();
    picture.expect(-1.0, 0.0, [0.5; 3]);
    picture.expect(1.0, 0.0, [1.0, 0.0, 1.0]);
}

#[test]
fn distortion_bends_sprites() {
    let mut stage = stage();
    stage.add((sprite(RED, 100.0), at(100.0, 0.0, 0.0)));
    stage.add((ParticleEffect::new("lens"), at(0.0, 0.0, 1.0)));
    stage.picture().expect(0.0, 0.0, blended([RED]));
}

#[test]
fn a_camera_that_zooms_by_its_scale_zooms_effects_too() {
    let mut stage = stage();
    let camera = stage.query_filtered::<Entity, With<Camera2d>>().single(&stage).unwrap();
    stage.entity_mut(camera).insert(at(100.0, 0.0, 0.0).with_scale(vec3(0.5, 0.5, 1.0)));
    stage.add((card(GREEN), at(125.0, 0.0, 0.0)));
    stage.run(1);
    let picture = stage.picture();
    picture.expect_spot(0.5, 0.0);
    picture.expect(1.4, 0.9, blended([GREEN]));
}

#[test]
fn a_weapon_hits_what_it_points_at_in_any_direction_and_at_any_z() {
    let mut game = Game::server(FwcPlugin::new(GAME).in_2d(100.0));
    for degrees in [0.0, 37.0, 89.0, 90.0, 91.0, 180.0, 270.0f32] {
        let aim = Quat::from_rotation_z(degrees.to_radians());
        let gun = game.add((Weapon::new("rifle"), at(0.0, 0.0, 500.0).with_rotation(aim)));
        let chest = aim * Vec3::X * 4000.0;
        let target = game.add((Target::new("giant"), at(chest.x, chest.y - 90.0, -300.0)));
        game.shoot(gun);
        assert!(game.damage(target) > 0.0, "{degrees}");
        game.despawn(target);
    }
}

#[test]
fn spread_does_not_miss_by_leaving_the_plane() {
    let mut game = Game::server(FwcPlugin::new(GAME).in_2d(100.0));
    let gun = game.add((Weapon::new("shotgun"), at(0.0, 0.0, 0.0)));
    // Six degrees at 6 m are more than the body's radius, and less than half its height.
    game.add((Target::new("giant"), at(640.0, -102.0, 0.0)));
    for _ in 0..5 {
        game.shoot(gun);
        game.run(30);
    }
    assert_eq!(game.get::<Weapon>(gun).unwrap().state().unwrap().counters().hits, 30);
}
