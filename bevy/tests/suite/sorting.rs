//! Effects among Bevy's transparent meshes, and against its depth.

use bevy::camera::Hdr;
use bevy::prelude::*;
use bevy_fwc::ParticleMessage;
use bevy_fwc::prelude::*;
use bevy_fwc::runtime::Rng;

use crate::game::at;
use crate::stage::{BLUE, GREEN, RED, Stage, blended, card, unlit};

/// Runs a check with and without HDR and multisampling.
fn with_each_camera(stage: &mut Stage, mut check: impl FnMut(&mut Stage)) {
    for (hdr, msaa) in [(false, Msaa::Sample4), (true, Msaa::Off), (true, Msaa::Sample4), (false, Msaa::Off)] {
        println!("HDR {hdr}, {msaa:?}");
        let camera = stage.camera();
        stage.entity_mut(camera).insert(msaa);
        if hdr {
            stage.entity_mut(camera).insert(Hdr);
        }
        check(stage);
        stage.despawn(camera);
    }
}

#[test]
fn an_effect_is_drawn_between_two_glass_panes() {
    let mut stage = Stage::shared();
    stage.square(3.0, unlit(RED), at(0.0, 0.0, -1.0));
    stage.square(3.0, unlit(BLUE), at(0.0, 0.0, 1.0));
    let effect = stage.add(card(GREEN));
    stage.run(1);
    with_each_camera(&mut stage, |stage| {
        for (z, order) in [(0.0, [RED, GREEN, BLUE]), (-2.0, [GREEN, RED, BLUE]), (2.0, [RED, BLUE, GREEN])] {
            stage.entity_mut(effect).insert(at(0.0, 0.0, z));
            let picture = stage.picture();
            picture.expect(0.0, 0.0, blended(order));
            picture.expect(1.0, 0.0, blended([RED, BLUE]));
        }
    });
}

/// Bevy batches the panes, and fwc the effects. Each batch must break wherever the other kind comes between.
#[test]
fn any_stack_of_effects_and_panes_blends_from_far_to_near() {
    let mut rng = Rng::from_seed(7);
    let mut stage = Stage::shared();
    for _ in 0..6 {
        stage.clear();
        let camera = stage.camera();
        stage.entity_mut(camera).insert((Hdr, Msaa::Off));
        let mesh = stage.resource_mut::<Assets<Mesh>>().add(Rectangle::default());
        let glass = stage.resource_mut::<Assets<StandardMaterial>>().add(unlit(RED.with_w(0.3)));
        let mut stack = Vec::new();
        for _ in 0..10 {
            let z = rng.unit() as f32 * 8.0 - 4.0;
            let color = [RED, GREEN, BLUE][rng.below(3) as usize].with_w(0.3);
            if color.x == 1.0 {
                stage.add((Mesh3d(mesh.clone()), MeshMaterial3d(glass.clone()), at(0.0, 0.0, z)));
            } else {
                stage.add((card(color), at(0.0, 0.0, z)));
            }
            stack.push((z, color));
        }
        stack.sort_by(|a, b| a.0.total_cmp(&b.0));
        stage.run(1);
        stage.picture().expect(0.0, 0.0, blended(stack.iter().map(|(_, color)| *color)));
    }
}

#[test]
fn a_soft_particle_fades_into_a_wall_and_is_hidden_behind_it() {
    let mut stage = Stage::shared();
    stage.square(4.0, unlit(Vec4::W), at(0.0, 0.0, 0.0));
    for (x, z) in [(-1.2, 0.5), (0.0, 2.0), (1.2, -0.5)] {
        stage.add((ParticleEffect::new("soft"), at(x, 0.0, z)));
    }
    with_each_camera(&mut stage, |stage| {
        let picture = stage.picture();
        picture.expect(-1.2, 0.0, [0.5; 3]);
        picture.expect(0.0, 0.0, [1.0; 3]);
        picture.expect(1.2, 0.0, [0.0; 3]);
    });
}

#[test]
fn an_opaque_look_hides_glass_and_a_look_on_top_shows_through_all() {
    let mut stage = Stage::shared();
    stage.camera();
    stage.add((ParticleEffect::new("solid"), at(-1.0, 0.0, 0.0)));
    stage.square(1.0, unlit(GREEN), at(-1.0, 0.5, -1.0));
    stage.square(1.0, unlit(GREEN), at(-1.0, -0.5, 1.0));
    stage.add((ParticleEffect::new("marker"), at(1.0, 0.0, -1.0)));
    stage.square(1.5, unlit(Vec4::W), at(1.0, 0.0, 0.0));
    stage.square(1.5, unlit(BLUE), at(1.0, 0.0, 1.0));
    let picture = stage.picture();
    picture.expect(-1.0, 0.25, [1.0, 0.0, 1.0]);
    picture.expect(-1.0, -0.25, [0.5; 3]);
    picture.expect(1.0, 0.0, [1.0, 1.0, 0.0]);
}

#[test]
fn distortion_shows_the_scene_beside_it() {
    let mut stage = Stage::shared();
    stage.square(1.0, unlit(RED.with_w(1.0)), at(1.0, 0.0, -0.1));
    stage.add(ParticleEffect::new("lens"));
    with_each_camera(&mut stage, |stage| stage.picture().expect(0.0, 0.0, [1.0, 0.0, 0.0]));
}

#[test]
fn a_particle_bounces_off_the_main_cameras_depth_and_the_game_hears_of_it() {
    let mut stage = Stage::shared();
    stage.camera();
    // An overlay, as for a gun in the player's hands. It is drawn last, and sees no wall.
    let overlay = stage.camera();
    let layer = bevy::camera::visibility::RenderLayers::layer(1);
    stage.entity_mut(overlay).insert((Camera { order: 1, clear_color: ClearColorConfig::None, ..default() }, layer));
    stage.square(4.0, unlit(Vec4::W), at(0.0, 0.0, -1.0));
    stage.picture();
    let ball = stage.add(ParticleEffect::new("ball"));
    for _ in 0..20 {
        stage.run(1);
        stage.last_picture();
    }
    let heard = stage.take::<ParticleMessage>();
    assert_eq!(heard.len(), 1);
    assert_eq!(heard[0].entity, Some(ball));
    assert!((heard[0].event.position[2] + 1.0).abs() < 0.15 && heard[0].event.velocity[2] > 0.0, "{heard:?}");
}
