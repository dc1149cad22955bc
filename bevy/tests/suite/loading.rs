//! Loading, reloading, and what is left to create afterwards.

use std::path::Path;

use bevy::asset::LoadState;
use bevy::camera::Hdr;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::renderer::{RenderDevice, RenderInstance};
use bevy::render::settings::WgpuSettings;
use bevy_fwc::prelude::*;
use bevy_fwc::runtime::effects::Effect;
use bevy_fwc::runtime::missions::Mission;
use bevy_fwc::{CameraKind, ContentSource, EffectInstance, RenderStats};

use crate::game::{GAME, Game, PATCHED, at, bytes};
use crate::stage::{GREEN, METRES, Stage, blended, card};

/// As `fwc watch` does it.
fn save(folder: &Path, bytes: &[u8]) {
    std::fs::write(folder.join("next"), bytes).unwrap();
    std::fs::rename(folder.join("next"), folder.join("game.fwb")).unwrap();
}

#[test]
fn saving_the_file_retunes_a_fight_and_a_campaign_and_a_damaged_file_changes_nothing() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("watched");
    std::fs::create_dir_all(&folder).unwrap();
    save(&folder, &bytes(GAME));
    let assets =
        AssetPlugin { file_path: folder.display().to_string(), watch_for_changes_override: Some(true), ..default() };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, TransformPlugin, FwcPlugin::new("game.fwb")));
    let mut game = Game::new(app);
    let player = game.add(Transform::IDENTITY);
    let gun = game.add((Weapon::new("rifle"), at(0.0, 1.0, 0.0), ChildOf(player)));
    let [_, second] = [-4.0, -8.0].map(|z| game.add((Target::new("bandit"), at(0.0, 0.0, z))));
    let fire = game.add(ParticleEffect::new("stream"));
    game.wait_for(GAME);

    let content = game.resource::<Content>().clone();
    let mut campaign = Campaign::new(&content);
    campaign.accept(content.find("hunt").unwrap()).unwrap();
    game.entity_mut(player).insert(campaign);
    game.set_trigger(gun, true);
    game.run(25);
    let kept = |game: &Game| {
        let bandits = game.resource::<Content>().lookup::<Mission>("hunt").unwrap().objective("bandits").unwrap();
        let instance = game.get::<EffectInstance>(fire).unwrap().get().unwrap();
        (
            game.get::<Weapon>(gun).unwrap().state().unwrap().loaded().unwrap(),
            game.damage(second),
            game.get::<Campaign>(player).unwrap().progress(&bandits).unwrap(),
            game.resource::<Effects>().time(instance).unwrap(),
        )
    };
    assert_eq!(kept(&game), (17, 30.0, 1, 1.25));

    save(&folder, &bytes(PATCHED)[..1000]);
    let source = game.resource::<ContentSource>().id();
    game.wait_until("the failure", |game| {
        matches!(game.resource::<AssetServer>().load_state(source), LoadState::Failed(_))
    });
    assert_eq!(game.resource::<Content>().fingerprint(), content.fingerprint());

    save(&folder, &bytes(PATCHED));
    game.wait_for(PATCHED);
    assert_eq!(kept(&game), (17, 30.0, 1, 1.25));
    let loads: Vec<_> = game.take::<ContentLoaded>().iter().map(|loaded| loaded.is_reload).collect();
    assert_eq!(loads, [false, true]);

    // The trigger is still held, and each shot now deals 25.
    game.run(2);
    assert_eq!(game.damage(second), 55.0);
    game.run(4);
    assert_eq!(kept(&game), (14, 100.0, 2, 1.55));
}

#[test]
fn particles_fly_on_through_a_reload_and_effects_outlast_a_lost_device() {
    let mut stage = Stage::new(FwcPlugin::new(GAME), default(), default());
    stage.camera_2d(METRES);
    let dart = stage.add((ParticleEffect::new("dart"), at(-1.0, 0.0, 0.0)));
    stage.wait_for(GAME);
    stage.run(10);
    let red = stage.picture();
    red.expect(-0.5, 0.0, [1.0, 0.0, 0.0]);

    stage.replace_bundle(PATCHED);
    let old = stage.resource::<Content>().fingerprint();
    stage.wait_until("the reload", |stage| stage.resource::<Content>().fingerprint() != old);
    stage.last_picture().expect(-0.5, 0.0, [0.0, 0.0, 1.0]);
    stage.run(10);
    stage.last_picture().expect_spot(0.0, 0.0);

    stage.despawn(dart);
    stage.add(ParticleEffect::new("marker"));
    stage.insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Recover(default())));
    let lost = stage.resource::<RenderDevice>().wgpu_device().clone();
    lost.destroy();
    _ = lost.poll(wgpu::PollType::wait_indefinitely());
    let frames = stage.resource::<RenderStats>().frame.frame;
    stage.wait_until("a new renderer", |stage| (1..frames).contains(&stage.resource::<RenderStats>().frame.frame));
    stage.resend_image();
    stage.picture().expect(0.0, 0.0, [1.0, 1.0, 0.0]);
}

/// The pipelines and textures that wgpu holds, and its buffers.
fn held_by_wgpu(stage: &Stage) -> [usize; 4] {
    let world = stage.0.sub_apps[&bevy::app::AppLabel::intern(&RenderApp)].world();
    let hub = world.resource::<RenderInstance>().generate_report().unwrap().hub;
    [hub.render_pipelines, hub.compute_pipelines, hub.textures, hub.buffers].map(|kind| kind.num_kept_from_user)
}

#[test]
fn play_creates_nothing_that_loading_could_have() {
    let later = CameraKind { hdr: false, msaa: Msaa::Off };
    // A graphics menu may list more samples than the device has.
    let cameras = vec![CameraKind { msaa: Msaa::Sample8, ..later }, later];
    let mut stage = Stage::new(FwcPlugin::new(GAME), FwcSettings { cameras, ..default() }, default());
    let (camera, mirror) = (stage.camera(), stage.camera());
    stage.entity_mut(mirror).insert((Camera { order: 1, is_active: false, ..default() }, Hdr));
    stage.add((
        DirectionalLight { shadow_maps_enabled: true, ..default() },
        at(0.0, 1.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    stage.wait_for(GAME);
    stage.picture();
    let play = |stage: &mut Stage, frames| {
        let (mut created, mut draws) = ([0; 2], 0);
        for _ in 0..frames {
            stage.run(1);
            stage.last_picture();
            let frame = stage.resource::<RenderStats>().frame;
            created = [created[0] + frame.pipelines_created, created[1] + frame.buffers_created];
            draws = draws.max(frame.draws);
        }
        assert!(draws > 15, "{draws} draws");
        created
    };

    // Every effect for the first time, and a weapon with its trigger held.
    // Bevy's own buffers come and go by one or two.
    let quiet_frame = |_| {
        stage.picture();
        held_by_wgpu(&stage)
    };
    let before = (0..3).map(quiet_frame).max().unwrap();
    let gun = stage.add((Weapon::new("shotgun").with_direction(Dir3::X), at(-1.5, 0.0, 0.0)));
    stage.add((Target::new("giant"), at(1.0, -1.0, 0.0)));
    stage.set_trigger(gun, true);
    for effect in stage.resource::<Content>().clone().all::<Effect>() {
        // Bevy makes buffers of its own for its first point light.
        if effect.id() != "lamp" {
            stage.add(ParticleEffect::new(effect.id()));
        }
    }
    assert_eq!(play(&mut stage, 30), [0, 0]);
    let after = held_by_wgpu(&stage);
    assert!(after[..3] == before[..3] && after[3] <= before[3], "{before:?} became {after:?}");

    stage.get_mut::<Camera>(mirror).unwrap().is_active = true;
    assert_eq!(play(&mut stage, 3), [0, 0]);
    stage.entity_mut(camera).insert(later.msaa);
    assert_eq!(play(&mut stage, 3)[0], 0);
    // This kind of camera was not foreseen, which shows that the count counts.
    stage.entity_mut(camera).insert(Hdr);
    assert!(play(&mut stage, 3)[0] > 0);
}

#[test]
fn a_device_that_cannot_simulate_draws_from_the_cpu_or_else_plays_without_effects() {
    for cpu_fallback in [Some(crate::content::KERNELS), None] {
        let limits = wgpu::Limits { max_storage_buffer_binding_size: 1 << 24, ..default() };
        let device = WgpuSettings { constrained_limits: Some(limits), ..default() };
        let mut stage = Stage::new(FwcPlugin::new(GAME), FwcSettings { cpu_fallback, ..default() }, device);
        stage.camera_2d(METRES);
        stage.add(card(GREEN));
        let gun = stage.add((Weapon::new("rifle"), at(0.0, 11.0, 0.0)));
        let bandit = stage.add((Target::new("bandit"), at(0.0, 10.0, -4.0)));
        stage.wait_for(GAME);
        stage.shoot(gun);
        stage.picture().expect(0.0, 0.0, blended(cpu_fallback.map(|_| GREEN)));
        assert_eq!((stage.damage(bandit), stage.resource::<RenderStats>().frame.dispatches), (10.0, 0));
    }
}
