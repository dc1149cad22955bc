//! Loading effects some at a time, and on several threads.

use fwc_runtime::Handle;
use fwc_runtime::effects::Effect;
use fwc_runtime::render::{RenderError, RenderTarget, Renderer, RendererBuilder};
use wgpu::TextureFormat;

use super::*;

/// Between them they sort, react, share a texture, read the scene's depth and write their own.
const EFFECTS: &[&str] = &["red", "blue", "fan", "cell", "region", "own_wall", "decal", "haze"];

fn handles(bundle: &Bundle, ids: &[&str]) -> Vec<Handle<Effect>> {
    ids.iter().map(|id| fwc_tests::get::<Effect>(bundle, id).handle()).collect()
}

fn pictures(stage: &mut Stage) -> Vec<Picture> {
    let (depth, color) = (stage.depth.clone(), stage.color.clone());
    let picture = |id: &&str| {
        shot(stage, "red");
        let instance = stage.play(id, [0.0; 3]);
        stage.step(0.1);
        let picture = stage.picture_of(&stage.camera.view().scene_depth(&depth).scene_color(&color), None);
        assert_eq!(stage.renderer.stats().pipelines_created, 0);
        stage.world.despawn(instance);
        picture
    };
    EFFECTS.iter().map(picture).collect()
}

fn builder<'a>(gpu: &'a Gpu, bundle: &'a Bundle, ids: &[&str]) -> RendererBuilder<'a> {
    let target = RenderTarget::new(TextureFormat::Rgba8Unorm).depth(Stage::DEPTH);
    Renderer::builder(&gpu.device, &gpu.queue, bundle, &target).only(&handles(bundle, ids))
}

#[test]
fn threads_load_into_a_playing_renderer_what_loading_at_once_gives() {
    for setup in setups(EFFECTS) {
        let mut at_once = Stage::new(&BUNDLE, &setup);
        let all_pipelines = at_once.renderer.stats().pipelines_created;
        let mut stage = Stage::new(&BUNDLE, &Setup { only: &["red"], ..setup });
        let (counter, sibling) = (stage.renderer.sibling(), stage.renderer.sibling());
        let first_pipelines = stage.renderer.stats().pipelines_created;
        let red = stage.play("red", [0.0; 3]);
        stage.step(FRAME);

        let loader = stage.renderer.loader(&handles(&BUNDLE, EFFECTS)).unwrap();
        assert_eq!((loader.progress().loaded, loader.progress().total), (0, EFFECTS.len()));
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| loader.run().unwrap());
            }
            for _ in 0..5 {
                stage.step(FRAME);
                assert_eq!(at(&stage.picture(), 0.0, 0.0), RED);
            }
        });
        assert!(loader.progress().is_finished() && loader.progress().loaded == EFFECTS.len());
        assert_eq!(first_pipelines + counter.stats().pipelines_created, all_pipelines);

        stage.world.despawn(red);
        stage.renderer = sibling;
        for stage in [&mut stage, &mut at_once] {
            stage.world = fwc_runtime::effects::World::new(&BUNDLE, 1);
        }
        assert!(pictures(&mut stage) == pictures(&mut at_once));
    }
}

#[test]
fn an_effect_plays_once_it_has_loaded_and_in_targets_that_were_added_before() {
    on_both(&["blue"], |stage| {
        let mut plan = stage.renderer.view_plan_for(&RenderTarget::new(TextureFormat::Bgra8Unorm)).unwrap();
        let [cell, fan] = handles(&BUNDLE, &["cell", "fan"])[..] else { unreachable!() };
        let loader = stage.renderer.loader(&[cell, fan]).unwrap();
        stage.play("cell", [0.0; 3]);
        let early = stage.gpu.run(|encoder| stage.renderer.simulate(&mut stage.world, encoder));
        assert!(matches!(early, Err(RenderError::NotLoaded)));

        assert_eq!(loader.load_next().unwrap(), Some(cell));
        assert_eq!([cell, fan].map(|effect| stage.renderer.is_loaded(effect)), [true, false]);
        assert_eq!([cell, fan].map(|effect| loader.is_loaded(effect)), [true, false]);
        assert!(loader.progress().loaded == 1 && !loader.progress().is_finished());
        stage.step(FRAME);
        assert_eq!(at(&stage.picture(), 0.0, 0.0), RED);
        let view = stage.camera.view();
        stage.gpu.run(|encoder| stage.renderer.prepare_into(&mut plan, &stage.world, &view, encoder)).unwrap();
        assert_eq!(plan.draws().len(), 1);

        assert_eq!([loader.load_next().unwrap(), loader.load_next().unwrap()], [Some(fan), None]);
        assert!(loader.progress().is_finished());
    });
}

/// wgpu cannot configure a surface while another thread submits.
#[test]
fn a_loader_leaves_submitting_to_the_thread_that_renders() {
    let gpu = Gpu::standard();
    // wgpu numbers submissions, and shows the number only in this way.
    let submissions = || {
        let index = format!("{:?}", gpu.queue.submit([]));
        index.trim_matches(|character: char| !character.is_ascii_digit()).parse::<u64>().unwrap()
    };
    let renderer = builder(&gpu, &BUNDLE, &[]).build().unwrap();
    let before = submissions();
    renderer.loader(&handles(&BUNDLE, &["red", "fan"])).unwrap().run().unwrap();
    assert_eq!(submissions(), before + 1);
    let [first, second] = [0; 2].map(|_| {
        let before = submissions();
        renderer.warm_up().unwrap();
        submissions() - before - 1
    });
    assert!(first >= 2 && second == 0, "{first} and {second}");
}

#[test]
fn an_effect_that_the_device_refuses_is_named_and_the_others_load() {
    // Only an opaque look can be drawn into a format that does not blend.
    let gpu = Gpu::standard();
    let target = RenderTarget::new(TextureFormat::Rgba32Float);
    let renderer = Renderer::builder(&gpu.device, &gpu.queue, &BUNDLE, &target).only(&[]).build().unwrap();
    let effects = handles(&BUNDLE, &["red", "red", "wall"]);
    let loader = renderer.loader(&effects).unwrap();
    for _ in 0..2 {
        assert!(loader.run().unwrap_err().to_string().contains(r#"in "red""#));
    }
    loader.run().unwrap();
    let progress = loader.progress();
    assert_eq!((progress.loaded, progress.failed, progress.is_finished()), (1, 2, true));
    assert!(!renderer.is_loaded(effects[0]) && renderer.is_loaded(effects[2]));
    let foreign = handles(&built(&compiler(r#"(effects: { "a": (lights: { "l": (range: 1) }) })"#).build()), &["a"]);
    assert!(matches!(renderer.loader(&foreign), Err(RenderError::Bundle(_))));
}

#[test]
fn a_renderer_for_a_new_bundle_creates_only_the_pipelines_that_changed() {
    let source = |color: &str, first: &str| {
        super::super::effects(&format!(
            r##"{first} "fx": (emitters: {{ "p": (burst: 1, spawn: (lifetime: 1), blend: Additive, render: (size: 2, color: {color})) }})"##
        ))
    };
    let before = source(r##""#ff0000""##, "");
    // The new effect moves every shader to another place in the bundle.
    let moved = source(r##""#ff0000""##, r#""a": (meshes: { "m": (render: (color: [Uv, 0])) }),"#);
    let recolored = source(r##""#00ff00""##, "");
    let changed = source("[0, Step(0, Age), 0]", "");
    let gpu = Gpu::standard();
    let old = builder(&gpu, &before, &["fx"]).build().unwrap();
    assert_eq!(old.stats().pipelines_created, 3);
    for (bundle, created, color) in [(&moved, 0, RED), (&recolored, 0, GREEN), (&changed, 1, GREEN)] {
        let mut stage = Stage::new(bundle, &Setup::on(gpu.clone()));
        stage.renderer = builder(&gpu, bundle, &["fx"]).reusing(&old).build().unwrap();
        assert_eq!(stage.renderer.stats().pipelines_created, created);
        assert_eq!(at(&shot(&mut stage, "fx"), 0.0, 0.0), color);
    }
    let elsewhere =
        builder(&Gpu::open(Backends::PRIMARY, InstanceFlags::VALIDATION, Limits::defaults()), &before, &["fx"])
            .reusing(&old)
            .build();
    assert_eq!(elsewhere.unwrap().stats().pipelines_created, 3);
}

/// Mesa's software driver has the feature, and keeps nothing in its caches.
#[cfg(target_os = "linux")]
#[test]
fn pipelines_are_created_through_the_hosts_cache() {
    let [gpu, other] = [0; 2].map(|_| Gpu::standard());
    let [own, foreign] = [&gpu, &other].map(|gpu| {
        let descriptor = wgpu::PipelineCacheDescriptor { label: None, data: None, fallback: true };
        // SAFETY: there is no data.
        unsafe { gpu.device.create_pipeline_cache(&descriptor) }
    });
    assert!(builder(&gpu, &BUNDLE, &["red"]).pipeline_cache(&own).build().is_ok() && own.get_data().is_some());
    // wgpu's objection shows that the cache reaches it, for a render pipeline and for a kernel.
    for effect in ["cell", "thrown"] {
        let refused = builder(&gpu, &BUNDLE, &[effect]).pipeline_cache(&foreign).build().unwrap_err();
        assert!(refused.to_string().contains("PipelineCache"), "{refused}");
    }
}
