//! Looks among other things: order, depth, the scene's colour, lights and views.

use fwc_runtime::render::{Phase, PointLight, RenderTarget};
use fwc_tests::gpu::Camera;
use glam::{Vec3, vec3};
use wgpu::{TextureFormat, TextureUsages};

use super::*;

#[test]
fn a_mirrored_shape_shows_its_outside() {
    on_both(&["mirrored"], |stage| {
        stage.play("mirrored", [0.0; 3]);
        stage.step(FRAME);
        let view = stage.camera.view().light([0.0, 0.0, 1.0], [1.0; 3]).ambient([0.0; 3]);
        assert_color(at(&stage.picture_of(&view, Some(1.0)), 0.0, 0.0), GREEN);
    });
}

#[test]
fn instances_of_different_effects_blend_from_far_to_near() {
    on_both(&["red", "blue"], |stage| {
        for (effect, position) in [("red", [-2.0, 0.0, -3.0]), ("blue", [0.0; 3]), ("red", [2.0, 0.0, 3.0])] {
            stage.play(effect, position);
        }
        stage.step(FRAME);
        let picture = stage.picture();
        assert_eq!([at(&picture, -2.0, 0.0), at(&picture, 2.0, 0.0)], [BLUE, RED]);
        stage.camera = Camera::flat(Vec3::Z * -10.0, 4.0);
        let picture = stage.picture();
        assert_eq!([at(&picture, 2.0, 0.0), at(&picture, -2.0, 0.0)], [RED, BLUE]);
    });
}

#[test]
fn a_thousand_of_one_effect_around_another_take_three_draws() {
    on_both(&["red", "blue"], |stage| {
        stage.play("blue", [0.0; 3]);
        for index in 0..1000 {
            stage.play("red", [(index % 7) as f32 - 3.0, 0.0, index as f32 / 100.0 - 5.0]);
        }
        stage.step(FRAME);
        assert_eq!(at(&stage.picture(), 0.0, 0.0), RED);
        assert!(stage.renderer.stats().draws <= 3, "{:?}", stage.renderer.stats());
    });
}

#[test]
fn a_soft_look_fades_into_its_own_effects_solid_mesh() {
    on_both(&["own_wall"], |stage| {
        // This clears the depth.
        shot(stage, "own_wall");
        stage.picture();
        stage.play("own_wall", [0.0; 3]);
        stage.step(FRAME);
        let depth = stage.depth.clone();
        let picture = stage.picture_of(&stage.camera.view().scene_depth(&depth), None);
        assert_color(at(&picture, -2.0, 0.0), [128; 3]);
        assert_color(at(&picture, 2.0, 0.0), WHITE);
    });
}

#[test]
fn a_marker_shows_through_a_wall_at_one_size_from_any_distance() {
    on_both(&["wall", "marker"], |stage| {
        stage.play("wall", [0.0; 3]);
        stage.play("marker", [0.0, 0.0, -3.0]);
        stage.step(FRAME);
        for distance in [2.0, 40.0] {
            let view = Camera::perspective(Vec3::Z * distance, Vec3::ZERO, 1.0).view().height(128);
            let picture = stage.picture_of(&view, Some(1.0));
            assert_eq!(picture.0.pixels().filter(|pixel| pixel.0[..3] == RED).count(), 100);
        }
    });
}

#[test]
fn a_decal_lies_on_the_scene_inside_its_box() {
    on_both(&["wall", "decal"], |stage| {
        let depth = stage.depth.clone();
        let picture_at = |stage: &mut Stage, z: f32| {
            shot(stage, "wall");
            let decal = stage.play("decal", [0.0, 0.0, z]);
            stage.step(FRAME);
            let picture = stage.picture_of(&stage.camera.view().scene_depth(&depth), None);
            stage.world.despawn(decal);
            picture
        };
        let sunk = picture_at(stage, -0.5);
        assert_eq!(extent(&sunk), [-2.0, -2.0, 2.0, 2.0]);
        assert_eq!(
            [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| at(&sunk, x, y)),
            [RED, GREEN, BLUE, WHITE]
        );
        assert_eq!(picture_at(stage, 1.5).lit_box(), None);

        // From a slant the picture stays where it is on the wall, and so it does from inside the box.
        for eye in [vec3(5.0, 2.0, 5.0), vec3(0.0, 0.0, 1.0)] {
            stage.camera = Camera::perspective(eye, Vec3::ZERO, 1.0);
            let [shallow, deep] = [0.9, -0.2].map(|z| picture_at(stage, z));
            assert!(shallow.lit().count() > 1000 && shallow.differences(&deep, 8) < 20);
        }
    });
}

#[test]
fn a_look_shows_the_scene_displaced_or_nothing_without_one() {
    on_both(&["glyph", "haze"], |stage| {
        assert_eq!(shot(stage, "haze").lit_box(), None);
        shot(stage, "glyph");
        stage.play("haze", [0.0; 3]);
        stage.step(FRAME);
        let color = stage.color.clone();
        let picture = stage.picture_of(&stage.camera.view().scene_color(&color), Some(1.0));
        assert_eq!((extent(&picture), at(&picture, 0.0, 0.0)), ([-2.0, -2.0, 1.0, 2.0], BLUE));
    });
}

#[test]
fn an_effects_own_light_and_the_games_light_its_looks() {
    on_both(&["lamp"], |stage| {
        stage.play("lamp", [0.0; 3]);
        stage.step(FRAME);
        let lights = [PointLight::new([-2.0, 0.0, 1.0], [0.0, 1.0, 0.0], 100.0)];
        let view = stage.camera.view().light([0.0, 1.0, 0.0], [0.0; 3]).ambient([0.0; 3]).point_lights(&lights);
        let picture = stage.picture_of(&view, Some(1.0));
        assert_color(at(&picture, 2.0, 0.0), [204, 4, 0]);
        assert_color(at(&picture, -2.0, 0.0), [4, 204, 0]);
        assert_color(at(&stage.picture_of(&view.effect_light_scale(0.0), Some(1.0)), 2.0, 0.0), [0, 4, 0]);
    });
}

#[test]
fn six_way_lighting_takes_the_map_of_the_side_that_is_lit() {
    on_both(&["smoke"], |stage| {
        stage.play("smoke", [0.0; 3]);
        stage.step(FRAME);
        for (direction, grey) in
            [(Vec3::X, 255), (Vec3::Y, 204), (-Vec3::Z, 153), (-Vec3::X, 102), (-Vec3::Y, 51), (Vec3::Z, 0)]
        {
            let view = stage.camera.view().light(direction.into(), [1.0; 3]).ambient([0.0; 3]);
            assert_color(at(&stage.picture_of(&view, Some(1.0)), 0.0, 0.0), [grey; 3]);
        }
    });
}

#[test]
fn a_view_draws_only_its_layers() {
    on_both(&["red", "blue"], |stage| {
        let red = stage.play("red", [0.0, 0.0, 1.0]);
        stage.play("blue", [0.0; 3]);
        stage.world.set_layers(red, 0b10).unwrap();
        stage.step(FRAME);
        let seen = [0b01, 0b10, 0b100]
            .map(|layers| at(&stage.picture_of(&stage.camera.view().layers(layers), Some(1.0)), 0.0, 0.0));
        assert_eq!(seen, [BLUE, RED, BLACK]);
    });
}

#[test]
fn plans_are_prepared_together_and_drawn_later_in_parts_and_into_other_targets() {
    on_both(&["red"], |stage| {
        stage.play("red", [-2.0, 0.0, -3.0]);
        stage.play("red", [2.0, 0.0, 3.0]);
        stage.step(FRAME);
        let target = RenderTarget::new(TextureFormat::Bgra8Unorm);
        let [mut front, mut back] = [0; 2].map(|_| stage.renderer.view_plan_for(&target).unwrap());
        stage.gpu.run(|encoder| {
            let behind = Camera::flat(Vec3::Z * -10.0, 4.0).view();
            stage
                .renderer
                .prepare_into(&mut front, &stage.world, &stage.camera.view().split_at(&[10.0]), encoder)
                .unwrap();
            stage.renderer.prepare_into(&mut back, &stage.world, &behind, encoder).unwrap();
        });
        let calls: Vec<_> = front.draws().map(|call| (call.phase, call.depth.round())).collect();
        assert_eq!(calls, [(Phase::Transparent, 13.0), (Phase::Transparent, 7.0)]);
        assert_eq!(back.draws().len(), 1);
        assert_eq!(
            [Phase::Opaque, Phase::Transparent, Phase::OnTop].map(|it| front.phase_range(it)),
            [0..0, 0..2, 2..2]
        );

        let color = Stage::attachment(&stage.gpu, [128; 2], TextureFormat::Bgra8Unorm, 1, TextureUsages::COPY_SRC);
        stage.gpu.run(|encoder| {
            let attachment = wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            };
            let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
            front.draw_range(1..9, &mut encoder.begin_render_pass(&pass));
        });
        let picture = Picture(image::RgbaImage::from_raw(128, 128, stage.gpu.read_texture(color.texture())).unwrap());
        assert_eq!((extent(&picture), at(&picture, 2.0, 0.0)), ([1.5, -0.5, 2.5, 0.5], BLUE));
    });
}

#[test]
fn in_a_viewport_a_look_shows_the_scene_of_its_own_camera() {
    on_both(&["repeated_region", "haze"], |stage| {
        let color = stage.color.clone();
        // The camera has the target's lower right quarter, where the pass leaves what is there.
        let draw = |stage: &mut Stage, effect: &str| {
            let instance = stage.play(effect, [0.0; 3]);
            stage.step(FRAME);
            let view = stage.camera.view().scene_color(&color).viewport([64; 2], [64; 2]);
            stage.gpu.run(|encoder| {
                stage.renderer.prepare(&stage.world, &view, encoder).unwrap();
                let (depth_ops, ops) = (
                    Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), ..Default::default() }),
                    wgpu::Operations { load: wgpu::LoadOp::Load, ..Default::default() },
                );
                let color =
                    wgpu::RenderPassColorAttachment { view: &color, depth_slice: None, resolve_target: None, ops };
                let depth = wgpu::RenderPassDepthStencilAttachment { view: &stage.depth, depth_ops, stencil_ops: None };
                let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                    color_attachments: &[Some(color)],
                    depth_stencil_attachment: Some(depth),
                    ..Default::default()
                });
                pass.set_viewport(64.0, 64.0, 64.0, 64.0, 0.0, 1.0);
                stage.renderer.draw(&mut pass);
            });
            stage.world.despawn(instance);
            stage.last_picture()
        };
        let (scene, hazy) = (draw(stage, "repeated_region"), draw(stage, "haze"));
        // The haze is 32 pixels wide, and shows what is 8 pixels to the right.
        assert!(hazy != scene && (81..111).all(|x| hazy.0[(x, 96)] == scene.0[(x + 8, 96)]));

        let outside = stage.camera.view().scene_color(&color).viewport([65, 64], [64; 2]);
        assert!(stage.gpu.run(|encoder| stage.renderer.prepare(&stage.world, &outside, encoder)).is_err());
    });
}

#[test]
fn each_shadow_plan_holds_the_casters_that_its_light_sees() {
    let mut stage = Stage::of(
        r##""fx": (meshes: {
            "caster": (cast_shadows: true, blend: Opaque, shape: Box, render: (color: "#ffffff")),
            "glow": (render: (color: "#ffffff")),
        })"##,
    );
    stage.play("fx", [6.0, 0.0, 0.0]);
    stage.step(FRAME);
    let cascades = [2.0, 8.0].map(|reach| {
        let (mut plan, light) = (stage.renderer.shadow_plan(), Camera::flat(Vec3::Y * 10.0, reach).view());
        stage.gpu.run(|encoder| stage.renderer.prepare_into(&mut plan, &stage.world, &light, encoder)).unwrap();
        plan
    });
    let covered = cascades.map(|plan| {
        let map = Stage::attachment(&stage.gpu, [64; 2], Stage::DEPTH, 1, TextureUsages::COPY_SRC);
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), ..Default::default() });
        let depth = wgpu::RenderPassDepthStencilAttachment { view: &map, depth_ops, stencil_ops: None };
        let pass = wgpu::RenderPassDescriptor { depth_stencil_attachment: Some(depth), ..Default::default() };
        stage.gpu.run(|encoder| plan.draw(&mut encoder.begin_render_pass(&pass)));
        let depths: Vec<f32> = bytemuck::pod_collect_to_vec(&stage.gpu.read_texture(map.texture()));
        (plan.draws().len(), depths.iter().filter(|&&depth| depth < 1.0).count())
    });
    assert_eq!(covered, [(0, 0), (1, 16)]);
}
