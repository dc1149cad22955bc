//! Quality tiers, levels of detail, the particle budget and the governor.

use fwc_runtime::effects::{Governor, Pose, QualityTier, World};
use fwc_runtime::render::{RenderTarget, Renderer};
use fwc_tests::gpu::{Camera, Gpu, Setup, Stage};
use fwc_tests::{bundle, get};

use super::*;

const TIERS: &str = r#"quality_tiers: {
    "low": (rank: 0, density: 0.25, max_detail: 0, sorting: false, lighting: false, shadows: false, soft_particles: false, distance_scale: 0.5),
    "medium": (rank: 5, capacity: 0.5, particle_budget: 150),
    "high": (rank: 9),
}"#;

fn stage_of(effects: &str) -> Stage {
    Stage::new(&bundle(&format!("({TIERS}, effects: {{{effects}}})")), &Setup::default())
}

fn set_tier(stage: &mut Stage, id: &str) {
    stage.world.set_quality(Some(&get::<QualityTier>(&stage.bundle, id)));
}

#[test]
fn a_tier_thins_effects_and_switches_features_off_with_no_new_pipeline() {
    let mut stage = stage_of(&format!(
        r##""fx": (
            emitters: {{
                "smoke": (
                    rate: 100, cast_shadows: true, spawn: (lifetime: 0.995),
                    render: (size: 8, color: Fade(Lambert(color: "#ffffff", normal: SphericalNormal), DepthFade(1))),
                ),
                "embers": (rate: 20, detail: 1, spawn: (lifetime: 0.995, position: [3, 3, 0]), {DOT}),
            }},
            lights: {{ "glow": (range: 1, detail: 1) }},
        )"##
    ));
    stage.play("fx", [0.0; 3]);
    let map = Stage::attachment(&stage.gpu, [64; 2], Stage::DEPTH, 1, wgpu::TextureUsages::TEXTURE_BINDING);
    let mut outcome = |tier| {
        set_tier(&mut stage, tier);
        assert!((0..33).all(|_| stage.step(0.04).pipelines_created == 0));
        stage.cast_shadows(&Camera::flat(glam::Vec3::X * 10.0, 4.0), &map);
        let (view, depth) = (stage.camera.view().light([1.0, 0.0, 0.0], [1.0; 3]), stage.depth.clone());
        stage.picture_of(&view.scene_depth(&depth), Some(1.0));
        let stats = stage.renderer.stats();
        let picture = stage.picture();
        assert_eq!(stage.renderer.stats().pipelines_created, 0);
        let is_shaded = picture.at(0.3, 0.5) != picture.at(0.7, 0.5);
        (stats.live_particles, stats.draws, stats.dispatches > 7, is_shaded, stage.world.lights().count())
    };
    assert_eq!(outcome("high"), (120, 4, true, true, 1));
    assert_eq!(outcome("low"), (25, 1, false, false, 0));
    assert_eq!(outcome("high"), (120, 4, true, true, 1));
    let (live, ..) = outcome("medium");
    assert!((45..=66).contains(&live), "{live}");
}

#[test]
fn distance_chooses_a_level_of_detail_for_each_instance() {
    let mut stage = stage_of(&format!(
        r#""fx": (
            emitters: {{ "core": (burst: 40, spawn: (lifetime: 1), {DOT}), "extra": (burst: 1, detail: 1, spawn: (lifetime: 1), {DOT}) }},
            levels_of_detail: [(distance: 10, density: 0.5), (distance: 20, density: 0.01, max_detail: 0), (distance: 40, density: 0)],
        )"#
    ));
    let counts = |stage: &mut Stage| {
        let instances = [5.0, 15.0, 25.0, 45.0].map(|x| stage.play("fx", [x, 0.0, 100.0]));
        stage.step(FRAME);
        let particles = [stage.particles("fx", "core"), stage.particles("fx", "extra")].concat();
        instances.into_iter().for_each(|instance| _ = stage.world.despawn(instance));
        [5.0, 15.0, 25.0, 45.0].map(|x| particles.iter().filter(|it| it.position.x == x).count())
    };
    assert_eq!(counts(&mut stage), [41; 4]);
    stage.world.set_viewer([0.0, 0.0, 100.0]).unwrap();
    assert_eq!(counts(&mut stage), [41, 21, 1, 0]);
    set_tier(&mut stage, "low");
    assert_eq!(counts(&mut stage), [5, 1, 0, 0]);
}

#[test]
fn the_budget_sheds_the_least_significant_instances_first() {
    let mut stage = stage_of(&format!(
        r#""torch": (emitters: {{ "p": (rate: 49, spawn: (lifetime: 1), {DOT}) }}),
        "blast": (significance: 100, emitters: {{ "p": (burst: 90, spawn: (lifetime: 0.5), {DOT}) }})"#
    ));
    stage.world.set_viewer([0.0; 3]).unwrap();
    stage.world.set_particle_budget(Some(150));
    let torches = [4.0, 1.0, 3.0, 2.0].map(|x| stage.play("torch", [x, 0.0, 0.0]));
    let burning_after = |stage: &mut Stage, seconds: f64| {
        (0..(seconds * 20.0) as u32).for_each(|_| assert!(stage.step(0.05).live_particles <= 150));
        let mut places = sorted(&stage.particles("torch", "p"), |it| it.position.x);
        places.dedup();
        (places, stage.renderer.stats().shed_instances)
    };
    assert_eq!(burning_after(&mut stage, 1.5), (vec![1.0, 2.0, 3.0], 1));

    stage.world.fire(stage.effect("blast").handle(), Pose::at([9.0, 0.0, 0.0])).unwrap();
    assert_eq!(burning_after(&mut stage, 0.25), (vec![1.0], 3));
    assert_eq!(stage.particles("blast", "p").len(), 90);

    stage.world.set_significance(torches[0], 10.0).unwrap();
    assert_eq!(burning_after(&mut stage, 2.0), (vec![1.0, 2.0, 4.0], 1));
    stage.world.set_particle_budget(None);
    assert_eq!(stage.run(1.0, 20).shed_instances, 0);
}

/// The times at which the governor changes tier, over `seconds` of frames that cost each tier the given milliseconds.
fn govern(governor: &mut Governor, seconds: f64, cost: impl Fn(&str, u32) -> f64) -> Vec<(u32, String)> {
    let (mut now, mut changes) = (0.0, Vec::new());
    for frame in 0.. {
        let time = cost(governor.tier().id(), frame) / 1000.0;
        now += time.max(FRAME);
        if now > seconds {
            break;
        }
        changes.extend(governor.observe(time).map(|tier| (now.round() as u32, tier.id().to_owned())));
    }
    changes
}

#[test]
fn the_governor_steps_down_quickly_up_slowly_and_ignores_hitches() {
    let bundle = bundle(&format!("({TIERS})"));
    let mut governor = Governor::new(&bundle, FRAME).unwrap();
    assert_eq!(govern(&mut governor, 60.0, |_, frame| if frame % 100 == 0 { 900.0 } else { 16.0 }), []);
    assert_eq!(govern(&mut governor, 60.0, |_, _| 40.0), [(1, "medium".into()), (2, "low".into())]);
    assert_eq!(govern(&mut governor, 60.0, |_, _| 14.0), []);
    assert_eq!(govern(&mut governor, 60.0, |_, _| 5.0), [(4, "medium".into()), (8, "high".into())]);
    assert!([f64::NAN, -1.0, 0.0].into_iter().all(|time| governor.observe(time).is_none()));

    // Where one tier is too slow and the next has time to spare, it tries again ever more rarely.
    governor.start_from(&get(&bundle, "medium")).unwrap();
    let changes = govern(&mut governor, 130.0, |tier, _| if tier == "high" { 25.0 } else { 10.0 });
    let tries: Vec<_> = changes.iter().filter(|(_, tier)| tier == "high").map(|(time, _)| *time).collect();
    assert_eq!(tries, [4, 13, 30, 63, 128]);
    assert!(
        Governor::new(&bundle, 0.0).is_err()
            && Governor::new(&effects(r#""fx": (lights: { "l": (range: 1) })"#), FRAME).is_err()
    );
}

#[test]
fn each_tier_of_the_sample_game_shows_less_than_the_one_above_and_creates_no_pipeline() {
    let bundle = fwc_tests::built(fwc_tests::sample_game());
    let (gpu, campfire) = (Gpu::standard(), bundle.find("campfire").unwrap());
    let target = RenderTarget::new(wgpu::TextureFormat::Rgba8Unorm);
    let mut renderer = Renderer::builder(&gpu.device, &gpu.queue, &bundle, &target).only(&[campfire]).build().unwrap();
    let mut world = World::new(&bundle, 1);
    world.fire(campfire, Pose::IDENTITY).unwrap();
    let view = Camera::flat(glam::Vec3::Z * 10.0, 4.0).view();
    let counts = ["low", "high", "medium"].map(|tier| {
        world.set_quality(Some(&get(&bundle, tier)));
        world.tick(4.0);
        gpu.run(|encoder| {
            renderer.simulate(&mut world, encoder).unwrap();
            renderer.prepare(&world, &view, encoder).unwrap();
        });
        assert_eq!(renderer.stats().pipelines_created, 0);
        renderer.stats().live_particles
    });
    assert!(0 < counts[0] && counts[0] < counts[2] && counts[2] < counts[1], "{counts:?}");
}
