//! Blending, sorting, culling and textures. The camera sees 16 pixels a metre.

use fwc_runtime::effects::Pose;
use fwc_tests::gpu::{Camera, Setup, Stage};
use fwc_tests::{built, compile_files, repository};
use glam::{Vec3, vec3};

use super::*;

#[test]
fn each_blend_mode_meets_the_scene_in_its_own_way() {
    let modes = [
        ("blend: Blend", "", [102, 51, 51]),
        ("blend: Additive", "", [153, 102, 102]),
        ("blend: Blend", "additivity: 0.5", [128, 77, 77]),
        ("blend: Multiply", "", [71, 51, 51]),
        ("blend: Opaque", "", [102, 0, 0]),
        ("blend: AlphaTest", "alpha_threshold: 0.4", [102, 0, 0]),
        ("blend: AlphaTest", "alpha_threshold: 0.6", [102, 102, 102]),
    ];
    let mesh = |name: usize, x: f32, y: f32, blend: &str, more: &str| {
        format!(r#""{name}": (position: ({x}, {y}, 0), {blend}, render: (color: [0.4, 0, 0, 0.5], {more})),"#)
    };
    let meshes: String = modes
        .iter()
        .enumerate()
        .map(|(index, (blend, more, _))| mesh(index, index as f32 - 3.0, 0.0, blend, more))
        .collect();
    let mut stage =
        Stage::of(&format!(r#""fx": (meshes: {{ {meshes} {} }})"#, mesh(9, 0.0, 2.5, "blend: AlphaHash", "size: 2")));
    stage.background = wgpu::Color { r: 0.4, g: 0.4, b: 0.4, a: 1.0 };
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    let picture = stage.picture();
    for (index, (blend, more, expected)) in modes.into_iter().enumerate() {
        let found = picture.at((index + 1) as f32 / 8.0, 0.5);
        assert!(
            found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1),
            "{blend}, {more}: {found:?}"
        );
    }
    let hashed = picture.0.enumerate_pixels().filter(|(_, row, pixel)| *row < 48 && pixel[1] == 0).count();
    assert!(hashed.abs_diff(32 * 32 / 2) < 50, "{hashed}");
}

#[test]
fn blended_particles_are_drawn_far_to_near_across_instances() {
    // Each is opaque and smaller than those behind it, with its depth as its colour. In the right order the shade only rises inwards.
    let mut stage = Stage::of(
        r#""fx": (emitters: { "p": (
            rate: 4000, spawn: (lifetime: Random(0.2, 1), position: [0, 0, Random(0, 1)]),
            render: (size: [Mix(8, 0, "Position.z"), 0.125], color: ["Position.z", 0, 0, 1]),
        )})"#,
    );
    (0..9).for_each(|_| _ = stage.play("fx", [0.0; 3]));
    for _ in 0..4 {
        stage.run(0.3, 10);
        let picture = stage.picture();
        for column in 0..64 {
            let expected = (column as f64 + 0.5) / 64.0 * 255.0;
            assert_near(picture.0[(column, 64)][0], expected, 1.0);
        }
    }
    assert!(stage.renderer.stats().live_particles > 20_000);
}

#[test]
fn particles_at_one_depth_keep_their_order_while_others_come_and_go() {
    let mut stage = Stage::of(
        r#""fx": (emitters: { "p": (
            rate: 10, spawn: (lifetime: 0.55), render: (color: [Divide(Id, 255), 0, 0, 1]),
        )})"#,
    );
    stage.play("fx", [0.0; 3]);
    for newest in 0..20 {
        stage.step(0.1);
        assert_eq!(stage.picture().at(0.5, 0.5)[0], newest);
    }
}

#[test]
fn effects_are_drawn_far_to_near_and_their_looks_by_layer() {
    let mut stage = Stage::of(
        r##""red": (meshes: { "top": (layer: 1, render: (color: "#ff0000")), "under": (render: (color: "#ffffff")) }),
        "blue": (meshes: { "m": (render: (color: "#0000ff")) })"##,
    );
    stage.play("red", [0.0, 0.0, 1.0]);
    stage.play("blue", [0.0; 3]);
    stage.step(FRAME);
    assert_eq!(stage.picture().at(0.5, 0.5), [255, 0, 0]);
    stage.camera = Camera::flat(Vec3::Z * -10.0, 4.0);
    assert_eq!(stage.picture().at(0.5, 0.5), [0, 0, 255]);
}

#[test]
fn an_effect_is_drawn_while_any_particle_is_in_view_and_culled_when_none_can_be() {
    let mut stage =
        Stage::of(&dots("burst: 1, spawn: (lifetime: 2, velocity: [10, 9.81, 0]), update: (forces: [Gravity])"));
    let instance = stage.play("fx", [-19.0, 0.0, 0.0]);
    stage.play("fx", [500.0, 0.0, 0.0]);
    stage.run(1.0, 20);
    // The root goes far away, and the particle flies on into view.
    stage.world.teleport(instance, Pose::at([-900.0, 0.0, 0.0])).unwrap();
    stage.run(0.9, 20);
    assert_eq!((stage.picture().lit().count(), stage.renderer.stats().visible_instances), (16, 1));

    stage.camera = Camera::perspective(vec3(0.0, 0.0, 200.0), vec3(0.0, 0.0, 300.0), 1.0);
    stage.step(0.0);
    stage.picture();
    assert_eq!(stage.renderer.stats().draws, 0);
}

#[test]
fn a_particle_thrown_by_its_emitters_motion_is_not_culled() {
    let mut stage = Stage::of(&dots("capacity: 9, rate: 1, spawn: (lifetime: 1.5, velocity: ObjectVelocity)"));
    let instance = stage.play("fx", [-110.0, 0.0, 0.0]);
    stage.step(0.9);
    stage.world.set_pose(instance, Pose::at([-100.0, 0.0, 0.0])).unwrap();
    stage.step(0.1);
    stage.run(1.0, 10);
    assert_eq!(stage.picture().lit().count(), 16);
}

#[test]
fn no_value_that_is_not_finite_reaches_the_target() {
    let bundle = effects(
        r#""fx": (
            parameters: { "big": (default: 1e9) },
            meshes: {
                "infinite": (position: (-2, 0, 0), render: (nodes: { "b": Parameter("big") }, color: [Multiply("b", "b", "b", "b", "b"), "b", -1, 1])),
                "undefined": (position: (2, 0, 0), bounds: 1, render: (nodes: { "huge": Exp(Parameter("big")) }, color: Sin("huge"), additivity: Cos("huge"))),
                "nowhere": (bounds: 1, render: (size: Exp(Parameter("big")), color: 1)),
            },
        )"#,
    );
    let mut stage = Stage::new(&bundle, &Setup { format: wgpu::TextureFormat::Rgba16Float, ..Setup::default() });
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    stage.gpu.clone().run(|encoder| stage.draw(&stage.camera.view(), Some(1.0), encoder));
    let halves: Vec<u16> = bytemuck::pod_collect_to_vec(&stage.gpu.read_texture(stage.color.texture()));
    assert!(halves.iter().all(|half| *half < 0x7c00));
    assert_eq!(halves.iter().filter(|half| **half == 0x7bff).count(), 16 * 16);
}

#[test]
fn a_flipbook_shows_its_cells_in_turn_and_upright() {
    // Four cells of 4 by 4 pixels, each with a white top row.
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [128, 128, 0, 255]];
    let sheet = image::RgbaImage::from_fn(8, 8, |x, y| {
        image::Rgba(if y % 4 == 0 { [255; 4] } else { colors[(y / 4 * 2 + x / 4) as usize] })
    });
    let mut png = std::io::Cursor::new(Vec::new());
    sheet.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let content = r#"(
        textures: { "sheet": (file: "sheet.png", filter: Nearest) },
        effects: { "fx": (emitters: { "p": (
            burst: 1, spawn: (lifetime: 1), render: (size: 8, color: AnimatedTexture(id: "sheet", columns: 2, rows: 2, looping: true)),
        )})},
    )"#;
    let bundle = built(&compile_files(&[("content/fx.ron", content.as_bytes()), ("content/sheet.png", png.get_ref())]));
    let mut stage = Stage::new(&bundle, &Setup { format: wgpu::TextureFormat::Rgba8UnormSrgb, ..Setup::default() });
    stage.play("fx", [0.0; 3]);
    for (dt, color) in [1e-6, 0.25, 0.25, 0.25].into_iter().zip(colors) {
        stage.step(dt);
        let picture = stage.picture();
        assert_eq!(picture.at(0.5, 0.1), [255; 3]);
        assert!(
            picture.at(0.5, 0.6).iter().zip(color).all(|(found, expected)| found.abs_diff(expected) <= 1),
            "{:?}",
            picture.at(0.5, 0.6)
        );
    }
}

#[test]
fn every_shape_is_a_metre_across_and_faces_outwards() {
    let shapes = [
        ("Quad", 1.0),
        ("Octagon", 0.828),
        ("Box", 1.0),
        ("Sphere(detail: 1)", 0.73),
        ("Sphere(detail: 4)", 0.785),
        ("Ring(inner: 0.5)", 0.589),
        ("Cylinder", 1.0),
    ];
    let effect = |(index, (shape, _)): (usize, &(&str, f64))| {
        let turn = if shape.starts_with("Ring") { 90 } else { 0 };
        format!(
            r#""{index}": (meshes: {{ "m": (shape: {shape}, rotation: ({turn}, 0, 0), two_sided: false, render: (size: 6, color: [Max("VertexNormal.z", 0), 1, 0])) }}),"#
        )
    };
    let mut stage = Stage::of(&shapes.iter().enumerate().map(effect).collect::<String>());
    for (index, (shape, area)) in shapes.into_iter().enumerate() {
        let instance = stage.play(&index.to_string(), [0.0; 3]);
        stage.step(FRAME);
        let picture = stage.picture();
        assert!(
            (picture.lit().count() as f64 / (96.0 * 96.0) - area).abs() < 0.02,
            "{shape}: {}",
            picture.lit().count()
        );
        assert!(shape.starts_with("Ring") || picture.at(0.5, 0.5)[0] > 230, "{shape}");
        stage.world.despawn(instance);
    }
}

#[test]
fn particles_can_be_models_and_be_born_on_one() {
    let content = r##"(
        models: { "rock": (file: "rock.glb") },
        effects: { "fx": (emitters: {
            "rocks": (burst: 2, shape: Model("rock"), blend: Opaque, spawn: (lifetime: 1, position: [Mix(-2, 2, Min(Id, 1)), 0, 0]), render: (color: "#ffffff")),
            "dust": (burst: 500, spawn: (lifetime: 1, position: MeshPoint("rock")), render: (size: 0, color: 0)),
        })},
    )"##;
    let rock = std::fs::read(repository("content/art/models/rock.glb")).unwrap();
    let mut stage = Stage::new(
        &built(&compile_files(&[("content/fx.ron", content.as_bytes()), ("content/rock.glb", &rock)])),
        &Setup::default(),
    );
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    let model: fwc_runtime::assets::Model = fwc_tests::get(&stage.bundle, "rock");
    let [least, most] = model.bounds();
    let [left, _, right, _] = stage.picture().lit_box().unwrap();
    assert_near((right - left) as f32 / 16.0, (4.0 + most[0] - least[0]).into(), 0.15);
    let distances = sorted(&stage.particles("fx", "dust"), |it| it.position.length());
    assert!(
        distances[0] > 0.3 * model.radius()
            && distances[499] <= model.radius()
            && distances[499] > 0.85 * model.radius()
    );
}

#[test]
fn a_tiny_quad_looks_the_same_as_one_triangle_as_it_does_as_two() {
    // A look that names its `vertex` always has two.
    let looks = [("one", ""), ("two", "vertex: VertexPosition,")].map(|(id, vertex)| {
        let emitters = ["Blend", "Additive", "Multiply"].map(|blend| {
            format!(
                r#""{blend}": (burst: 300, blend: {blend}, spawn: (lifetime: 1, position: Box(7)),
                    render: ({vertex} size: Random([0.02, 0.02], 0.06), roll: Random(0, 360), color: [Uv, 1, 0.8])),"#
            )
        });
        format!(r#""{id}": (emitters: {{ {} }}),"#, emitters.concat())
    });
    let bundle = effects(&looks.concat());
    for samples in [1, 4] {
        let mut stage = Stage::new(&bundle, &Setup { size: [640; 2], samples, ..Setup::default() });
        stage.background = wgpu::Color { r: 0.3, g: 0.3, b: 0.3, a: 1.0 };
        let [one, two] = ["one", "two"].map(|id| {
            let instance = stage.spawn(id, [0.0; 3]);
            stage.world.set_seed(instance, 1).and_then(|()| stage.world.play(instance)).unwrap();
            stage.step(FRAME);
            let picture = stage.picture();
            stage.world.despawn(instance);
            picture
        });
        // A pixel whose centre lies on an edge may go either way.
        let (covered, different) = (two.differences(&stage.picture(), 2), one.differences(&two, 2));
        assert!(covered > 5000 && different < covered / 200, "{different} of {covered} differ with {samples} samples");
    }
}
