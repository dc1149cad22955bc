//! An app that a test steps by hand.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::app::SubApps;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_fwc::prelude::*;
use bevy_fwc::runtime::Bundle as FwcBundle;
use bevy_fwc::{BundleAsset, ContentSource};

pub const GAME: &str = "tests/game.fwb";
pub const PATCHED: &str = "tests/patched.fwb";
/// Seconds.
pub const FRAME: f64 = 0.05;

pub fn bytes(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(path)).expect("run `bevy/run test`")
}

pub fn bundle(path: &str) -> FwcBundle {
    FwcBundle::open(bytes(path)).unwrap()
}

/// Every message of one type since the last [`Game::take`].
#[derive(Resource)]
struct Heard<M: Message>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let hear = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(messages.read().cloned());
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, hear);
}

pub struct Game(pub SubApps);

impl Game {
    /// With no renderer, and its content loaded.
    pub fn server(plugin: FwcPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin, plugin));
        let mut game = Self::new(app);
        game.wait_for(GAME);
        game
    }

    pub fn new(mut app: App) -> Self {
        listen::<WeaponMessage>(&mut app);
        listen::<TargetMessage>(&mut app);
        listen::<Killed>(&mut app);
        listen::<CampaignMessage>(&mut app);
        listen::<EffectMessage>(&mut app);
        listen::<bevy_fwc::ParticleMessage>(&mut app);
        listen::<ContentLoaded>(&mut app);
        app.finish();
        app.cleanup();
        Self(std::mem::take(app.sub_apps_mut()))
    }

    pub fn step(&mut self, seconds: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
        self.0.update();
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.step(FRAME));
    }

    /// Runs frames in which no time passes, until something that is on another thread has happened.
    pub fn wait_until(&mut self, what: &str, mut has_happened: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !has_happened(self) {
            assert!(start.elapsed() < Duration::from_secs(600), "gave up waiting for {what}");
            self.step(0.0);
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn wait_for(&mut self, path: &str) {
        let wanted = bundle(path).fingerprint();
        self.wait_until(path, |game| game.get_resource::<Content>().is_some_and(|it| it.fingerprint() == wanted));
    }

    /// Replaces the asset, as the file watcher does.
    pub fn replace_bundle(&mut self, path: &str) {
        let source = self.resource::<ContentSource>().id();
        self.resource_mut::<Assets<BundleAsset>>().insert(source, BundleAsset(bundle(path))).unwrap();
    }

    pub fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.resource_mut::<Heard<M>>().0)
    }

    pub fn add(&mut self, components: impl Bundle) -> Entity {
        self.spawn(components).id()
    }

    pub fn set_trigger(&mut self, weapon: Entity, down: bool) {
        self.get_mut::<Weapon>(weapon).unwrap().set_trigger(down);
    }

    /// Fires one shot of a weapon that is ready, and lets it become ready again.
    pub fn shoot(&mut self, weapon: Entity) {
        self.set_trigger(weapon, true);
        self.step(0.01);
        self.set_trigger(weapon, false);
        self.step(0.2);
    }

    pub fn damage(&self, target: Entity) -> f64 {
        let state = self.get::<TargetState>(target).unwrap();
        state.max_health() - state.health()
    }

    pub fn instance_count(&self) -> usize {
        self.resource::<Effects>().instance_count()
    }
}

impl std::ops::Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        self.0.main.world()
    }
}

impl std::ops::DerefMut for Game {
    fn deref_mut(&mut self) -> &mut World {
        self.0.main.world_mut()
    }
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}
