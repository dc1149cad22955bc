//! What an engine with its own sorting, shadow cascades and loading screen asks of a plan.

use fwc_runtime::effects::Effect;
use fwc_runtime::render::{Phase, RenderError};
use fwc_tests::gpu::Camera;
use glam::Vec3;
use wgpu::TextureUsages;

use super::*;

#[test]
fn split_at_every_instances_depth_each_has_calls_of_its_own_in_every_phase() {
    on_both(&["red", "mirrored"], |stage| {
        for z in [3.0, -1.0, 0.7] {
            stage.play("red", [0.0, 0.0, z]);
            stage.play("mirrored", [0.0, 0.0, z - 2.1]);
        }
        stage.play("red", [100.0, 0.0, 0.0]);
        let hidden = stage.play("red", [0.0; 3]);
        stage.world.set_layers(hidden, 0).unwrap();
        stage.step(FRAME);

        let view = stage.camera.view();
        let mut depths: Vec<f32> = stage.renderer.instance_depths(&stage.world, &view).collect();
        let mut plan = stage.renderer.view_plan();
        let split = view.split_at(&depths);
        stage.gpu.run(|encoder| stage.renderer.prepare_into(&mut plan, &stage.world, &split, encoder)).unwrap();
        let calls: Vec<_> = plan.draws().map(|call| (call.phase, (10.0 * call.depth).round())).collect();
        let opaque = [131.0, 114.0, 91.0].map(|depth| (Phase::Opaque, depth));
        assert_eq!(calls, [opaque, [110.0, 93.0, 70.0].map(|depth| (Phase::Transparent, depth))].concat());

        let mut drawn: Vec<f32> = plan.draws().map(|call| call.depth).collect();
        drawn.sort_by(f32::total_cmp);
        depths.sort_by(f32::total_cmp);
        assert_eq!(depths, drawn);
    });
}

#[test]
fn each_instance_reads_the_shadow_cascade_of_its_depth() {
    on_both(&["smooth"], |stage| {
        for (x, z) in [(-3.5, 4.0), (0.0, 0.0), (3.5, -4.0)] {
            stage.play("smooth", [x, 0.0, z]);
        }
        stage.step(FRAME);
        let [dark, clear] = [0.0, 1.0].map(|depth| {
            let map = Stage::attachment(&stage.gpu, [4; 2], Stage::DEPTH, 1, TextureUsages::TEXTURE_BINDING);
            let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(depth), ..Default::default() });
            let depth = wgpu::RenderPassDepthStencilAttachment { view: &map, depth_ops, stencil_ops: None };
            let pass = wgpu::RenderPassDescriptor { depth_stencil_attachment: Some(depth), ..Default::default() };
            stage.gpu.run(|encoder| drop(encoder.begin_render_pass(&pass)));
            map
        });
        let light = Camera::flat(Vec3::Z * 10.0, 8.0);
        let matrix = (light.projection * light.view).to_cols_array_2d();
        let view = stage.camera.view().light([0.0, 0.0, 1.0], [1.0; 3]).ambient([0.0; 3]);
        let cascaded = view.shadow_cascade(&dark, matrix, 8.0).shadow_cascade(&clear, matrix, 11.0);
        let picture = stage.picture_of(&cascaded.shadow_cascade(&dark, matrix, 12.0), Some(1.0));
        assert_eq!([-3.0, 0.0, 3.0].map(|x| at(&picture, x, 0.0)), [BLACK, WHITE, BLACK]);

        let five = [12.0, 13.0, 14.0].into_iter().fold(cascaded, |view, far| view.shadow_cascade(&dark, matrix, far));
        for view in [five, cascaded.shadow_cascade(&dark, matrix, 9.0)] {
            let prepared = stage.gpu.run(|encoder| stage.renderer.prepare(&stage.world, &view, encoder));
            assert!(matches!(prepared, Err(RenderError::InvalidView(_))));
        }
    });
}

#[test]
fn a_reserved_plan_creates_nothing_for_as_many_instances_as_the_world_reserved() {
    const EFFECTS: &[&str] = &["red", "blue", "own_wall"];
    on_both(EFFECTS, |stage| {
        for id in EFFECTS {
            stage.world.reserve(stage.bundle.find::<Effect>(id).unwrap(), 700).unwrap();
        }
        stage.step(FRAME);
        let [mut reserved, mut plain] = [0; 2].map(|_| stage.renderer.view_plan());
        let size = Some([128; 2]);
        stage.gpu.run(|encoder| stage.renderer.reserve_plan(&mut reserved, &stage.world, size, size, encoder)).unwrap();

        for index in 0..700 {
            for id in EFFECTS {
                stage.play(id, [0.0, 0.0, index as f32 / 100.0]);
            }
        }
        stage.step(FRAME);
        let view = stage.camera.view().scene_depth(&stage.depth);
        let created = [&mut reserved, &mut plain].map(|plan| {
            stage.gpu.run(|encoder| stage.renderer.prepare_into(plan, &stage.world, &view, encoder)).unwrap();
            stage.renderer.stats().buffers_created
        });
        assert!(created[0] == 0 && created[1] >= 3, "{created:?}");
    });
}
