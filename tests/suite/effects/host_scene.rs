//! The host's depth, light and shadow map.

use fwc_runtime::render::RenderError;
use fwc_tests::gpu::{Camera, Gpu, Setup, Stage};
use glam::camera::rh::proj::directx;
use glam::{Vec3, vec3};
use wgpu::TextureFormat::{Bgra8Unorm, Depth24PlusStencil8};

use super::*;

/// A wall that leans away to the right, and a soft white sheet that meets it in the middle.
fn fades_into_the_scene(setup: Setup) {
    let bundle = effects(
        r##""wall": (meshes: { "m": (shape: Box, blend: Opaque, rotation: (0, 45, 0), render: (size: [30, 30, 0.001], color: "#000000")) }),
        "sheet": (meshes: { "m": (render: (size: 8, color: Fade("#ffffff", DepthFade(4)))) })"##,
    );
    let mut stage = Stage::new(&bundle, &setup);
    stage.camera = Camera::perspective(Vec3::Z * 10.0, Vec3::ZERO, 1.0);
    if setup.reversed_depth {
        stage.camera.projection = directx::perspective_infinite_reverse(45f32.to_radians(), 1.0, 0.1);
    }
    let wall = stage.play("wall", [0.0; 3]);
    stage.step(FRAME);
    stage.picture();
    stage.world.despawn(wall);
    stage.play("sheet", [0.0; 3]);
    stage.step(FRAME);

    let depth_only = wgpu::TextureViewDescriptor { aspect: wgpu::TextureAspect::DepthOnly, ..Default::default() };
    let (view, depth) = (stage.camera.view(), stage.depth.texture().create_view(&depth_only));
    let (hard, soft) = (stage.picture_of(&view, None), stage.picture_of(&view.scene_depth(&depth), None));
    assert_eq!([0.4, 0.55].map(|across| hard.at(across, 0.5)), [[0; 3], [255; 3]]);
    assert_eq!(soft.at(0.4, 0.5), [0; 3]);
    for column in [70, 80, 100] {
        let slope = (f64::from(column) + 0.5 - 64.0) / 64.0 * 22.5f64.to_radians().tan();
        let gap = 10.0 / (1.0 - slope) - 10.0;
        assert_near(soft.0[(column, 64)][0], gap / 4.0 * 255.0, 3.0);
    }
}

#[test]
fn particles_are_hidden_by_the_hosts_depth_and_fade_near_it() {
    fades_into_the_scene(Setup::default());
}

#[test]
fn that_holds_with_multisampling_and_reversed_infinite_depth() {
    fades_into_the_scene(Setup { samples: 4, reversed_depth: true, ..Setup::default() });
}

#[cfg(target_os = "linux")]
#[test]
fn that_holds_on_gl() {
    let gpu = Gpu::open(wgpu::Backends::GL, wgpu::InstanceFlags::VALIDATION, wgpu::Limits::defaults());
    fades_into_the_scene(Setup { reversed_depth: true, ..Setup::on(gpu) });
}

#[test]
fn that_holds_with_a_stencil_and_another_colour_format() {
    fades_into_the_scene(Setup { format: Bgra8Unorm, depth_format: Depth24PlusStencil8, ..Setup::default() });
}

/// A white sheet 2 m in front of the far plane, which fades over 4 m. Its edge covers half of a pixel.
fn multisampled_sheet(gpu: Gpu) {
    let bundle =
        effects(r##""fx": (meshes: { "m": (render: (size: 4.0625, color: Fade("#ffffff", DepthFade(4)))) })"##);
    let mut stage = Stage::new(&bundle, &Setup { samples: 4, ..Setup::on(gpu) });
    stage.camera = Camera::flat(Vec3::Z * 38.0, 4.0);
    let depth = Stage::attachment(&stage.gpu, [128; 2], Stage::DEPTH, 1, wgpu::TextureUsages::TEXTURE_BINDING);
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    // With no casters, this clears it to the far plane.
    stage.cast_shadows(&stage.camera.clone(), &depth);
    let picture = stage.picture_of(&stage.camera.view().scene_depth(&depth), Some(1.0));
    for (column, expected) in [(30, 0.0), (31, 64.0), (32, 128.0)] {
        assert_near(picture.0[(column, 64)][0], expected, 2.0);
    }
}

#[test]
fn a_multisampled_target_smooths_edges_and_takes_a_depth_of_one_sample() {
    multisampled_sheet(Gpu::standard());
    #[cfg(target_os = "linux")]
    multisampled_sheet(Gpu::open(wgpu::Backends::GL, wgpu::InstanceFlags::VALIDATION, wgpu::Limits::defaults()));
}

#[test]
fn a_depth_that_wgpu_refuses_is_an_error_and_the_next_frame_draws() {
    let bundle = effects(r##""fx": (meshes: { "m": (render: (color: Fade("#ffffff", DepthFade(4)))) })"##);
    let mut stage = Stage::new(&bundle, &Setup { depth_format: Depth24PlusStencil8, ..Setup::default() });
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    let with_stencil = stage.camera.view().scene_depth(&stage.depth);
    let refused = stage.gpu.run(|encoder| stage.renderer.prepare(&stage.world, &with_stencil, encoder));
    assert!(matches!(refused, Err(RenderError::Device(_))), "{refused:?}");
    assert_eq!(stage.picture().lit().count(), 256);
}

#[test]
fn lit_particles_take_the_hosts_light() {
    let mut stage = Stage::of(
        r##""fx": (emitters: { "p": (burst: 1, spawn: (lifetime: 1), render: (size: 8, color: Lambert(color: "#ffffff", normal: SphericalNormal))) })"##,
    );
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    let view = stage.camera.view().ambient([0.0, 0.0, 0.2]);
    let from_right = stage.picture_of(&view.light([5.0, 0.0, 0.0], [1.0, 0.0, 0.0]), Some(1.0));
    assert_eq!(from_right.at(0.25, 0.5), [0, 0, 51]);
    assert_near(from_right.at(0.75, 0.5)[0], 129.0, 2.0);
    let from_above = stage.picture_of(&view.light([0.0, 1.0, 0.0], [0.0, 1.0, 0.0]), Some(1.0));
    assert_eq!(from_above.at(0.5, 0.75), [0, 0, 51]);
    assert_near(from_above.at(0.5, 0.25)[1], 126.0, 2.0);
}

#[test]
fn particles_cast_their_own_outline_into_the_shadow_map_and_receive_from_it() {
    casts_and_receives(false);
    casts_and_receives(true);
}

fn casts_and_receives(reversed_depth: bool) {
    let flat = |eye, reach: f32| {
        let [near, far] = if reversed_depth { [40.0, 0.0] } else { [0.0, 40.0] };
        Camera {
            projection: directx::orthographic(-reach, reach, -reach, reach, near, far),
            ..Camera::flat(eye, reach)
        }
    };
    let bundle = effects(
        r##""fx": (
            emitters: {
                "caster": (burst: 1, cast_shadows: true, spawn: (lifetime: 1, position: [2, 2, 2]), render: (size: 2, color: RoundClip(color: "#0000ff", inner: 0.99))),
                "ghost": (burst: 1, spawn: (lifetime: 1, position: [2, -2, 2]), render: (size: 2, color: "#0000ff")),
            },
            meshes: { "wall": (shape: Box, blend: Opaque, cast_shadows: true, render: (size: [8, 8, 0.01], color: Lambert("#ff0000"))) },
        )"##,
    );
    let mut stage = Stage::new(&bundle, &Setup { reversed_depth, ..Setup::default() });
    stage.camera = flat(Vec3::Z * 10.0, 4.0);
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    let sun = vec3(8.0, 0.0, 4.0);
    let (light, map) = (
        flat(sun, 6.0),
        Stage::attachment(&stage.gpu, [512; 2], Stage::DEPTH, 1, wgpu::TextureUsages::TEXTURE_BINDING),
    );
    stage.cast_shadows(&light, &map);
    assert_eq!(stage.renderer.stats().draws, 2);
    let view = stage.camera.view().light(sun.into(), [1.0; 3]).ambient([0.0; 3]);
    let view = view.shadow_map(&map, (light.projection * light.view).to_cols_array_2d());
    let picture = stage.picture_of(&view, Some(if reversed_depth { 0.0 } else { 1.0 }));
    // The disc's shadow is centred at (-2, 2). Its quad's corner, the ghost and the wall itself cast none.
    assert_eq!(picture.at(0.25, 0.25), [0; 3]);
    assert_eq!(
        [(0.02, 0.14), (0.25, 0.75), (0.5, 0.5)].map(|(across, down)| picture.at(across, down)),
        [[114, 0, 0]; 3]
    );
}

#[test]
fn two_cameras_can_be_drawn_in_one_submission() {
    let mut stage = Stage::of(&dots("burst: 1, spawn: (lifetime: 1, position: [2, 0, 0])"));
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    let (front, spare) = (
        stage.color.clone(),
        Stage::attachment(&stage.gpu, [128; 2], wgpu::TextureFormat::Rgba8Unorm, 1, wgpu::TextureUsages::COPY_SRC),
    );
    stage.gpu.clone().run(|encoder| {
        stage.draw(&stage.camera.view(), Some(1.0), encoder);
        stage.color = spare;
        stage.draw(&Camera::flat(Vec3::Z * -10.0, 4.0).view(), Some(1.0), encoder);
    });
    assert_eq!(stage.last_picture().lit_box(), Some([30, 62, 34, 66]));
    stage.color = front;
    assert_eq!(stage.last_picture().lit_box(), Some([94, 62, 98, 66]));
}
