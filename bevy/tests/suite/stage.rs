//! A game that draws into an image, and the pixels that it draws.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use bevy::camera::{RenderTarget, ScalingMode};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::{DirectionalLightShadowMap, PointLightShadowMap};
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_asset::RenderAssets;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::settings::WgpuSettings;
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_fwc::prelude::*;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::game::{GAME, Game, at};

/// The picture's width and height in pixels.
pub const SIZE: u32 = 64;
/// Its width and height in metres, at the origin.
pub const METRES: f32 = 4.0;

#[derive(Deref, DerefMut)]
pub struct Stage {
    #[deref]
    game: Game,
    image: Handle<Image>,
}

/// Marks what the next test clears away.
#[derive(Component)]
struct Prop;

impl Stage {
    /// Most tests share one, because a software driver takes long to compile Bevy's shaders. It is empty, with no camera.
    pub fn shared() -> MutexGuard<'static, Self> {
        static STAGE: LazyLock<Mutex<Stage>> = LazyLock::new(|| {
            let mut stage = Stage::new(FwcPlugin::new(GAME), default(), default());
            stage.wait_for(GAME);
            Mutex::new(stage)
        });
        let mut stage = STAGE.lock().unwrap_or_else(PoisonError::into_inner);
        stage.clear();
        stage
    }

    /// Its content has not loaded yet.
    pub fn new(plugin: FwcPlugin, settings: FwcSettings, wgpu: WgpuSettings) -> Self {
        let window = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
        let render = RenderPlugin { synchronous_pipeline_compilation: true, render_creation: wgpu.into(), ..default() };
        let mut plugins =
            DefaultPlugins.set(window).set(render).disable::<WinitPlugin>().disable::<PipelinedRenderingPlugin>();
        // A process has one log.
        static HAS_LOG: Mutex<bool> = Mutex::new(false);
        if std::mem::replace(&mut HAS_LOG.lock().unwrap(), true) {
            plugins = plugins.disable::<LogPlugin>();
        }
        let mut app = App::new();
        app.add_plugins((plugins, plugin))
            .insert_resource(settings)
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(GlobalAmbientLight::NONE)
            .insert_resource(DirectionalLightShadowMap { size: 256 })
            .insert_resource(PointLightShadowMap { size: 128 });
        let mut image = Image::new_target_texture(SIZE, SIZE, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        Self { game: Game::new(app), image }
    }

    pub fn clear(&mut self) {
        for prop in self.query_filtered::<Entity, With<Prop>>().iter(self).collect::<Vec<_>>() {
            _ = self.try_despawn(prop);
        }
        self.insert_resource(GlobalAmbientLight::NONE);
        // A test that has failed may have left a weapon's effects playing.
        (0..4).for_each(|_| self.step(0.25));
    }

    pub fn add(&mut self, components: impl Bundle) -> Entity {
        self.game.add((Prop, components))
    }

    /// Bevy does not upload its images again to a new device.
    pub fn resend_image(&mut self) {
        let image = self.image.clone();
        self.resource_mut::<Assets<Image>>().get_mut(&image).unwrap().into_inner();
    }

    fn output(&self) -> impl Bundle + use<> {
        (RenderTarget::from(self.image.clone()), Tonemapping::None, DebandDither::Disabled)
    }

    /// At (0, 0, 10), facing the origin.
    pub fn camera(&mut self) -> Entity {
        let projection = Projection::from(PerspectiveProjection { fov: 2.0 * (METRES / 20.0).atan(), ..default() });
        let output = self.output();
        self.add((Camera3d::default(), output, projection, at(0.0, 0.0, 10.0)))
    }

    /// It shows this many units across.
    pub fn camera_2d(&mut self, units: f32) -> Entity {
        let scaling_mode = ScalingMode::Fixed { width: units, height: units };
        let output = self.output();
        self.add((
            Camera2d,
            output,
            Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }),
        ))
    }

    /// A square that faces +Z.
    pub fn square(&mut self, size: f32, material: StandardMaterial, transform: Transform) -> Entity {
        let mesh = self.resource_mut::<Assets<Mesh>>().add(Rectangle::from_length(size));
        let material = self.resource_mut::<Assets<StandardMaterial>>().add(material);
        self.add((Mesh3d(mesh), MeshMaterial3d(material), transform))
    }

    /// Runs frames in which no time passes, so that Bevy's new assets arrive, and returns the last.
    pub fn picture(&mut self) -> Picture {
        (0..3).for_each(|_| self.step(0.0));
        self.last_picture()
    }

    pub fn last_picture(&mut self) -> Picture {
        assert!(self.resource::<Messages<AppExit>>().is_empty(), "wgpu has reported an error");
        let world = self.0.sub_apps[&bevy::app::AppLabel::intern(&RenderApp)].world();
        let (device, queue) = (world.resource::<RenderDevice>().wgpu_device(), world.resource::<RenderQueue>());
        let texture = &world.resource::<RenderAssets<GpuImage>>().get(&self.image).unwrap().texture;
        let (size, usage) = (u64::from(4 * SIZE * SIZE), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let buffer =
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let bytes = buffer.get_mapped_range(..).unwrap();
        let linear = |&[red, green, blue, _]: &[u8; 4]| LinearRgba::from(Srgba::rgb_u8(red, green, blue)).to_vec3();
        Picture(bytes.as_chunks().0.iter().map(linear).collect())
    }
}

pub fn unlit(color: Vec4) -> StandardMaterial {
    StandardMaterial { unlit: true, ..Color::from(LinearRgba::from_vec4(color)).into() }
}

/// Linear colours.
#[derive(PartialEq)]
pub struct Picture(Vec<Vec3>);

impl Picture {
    /// At this many metres right of and above the middle.
    pub fn at(&self, x: f32, y: f32) -> Vec3 {
        let [column, row] = [x, -y].map(|metres| ((metres / METRES + 0.5) * SIZE as f32) as u32);
        self.0[(row * SIZE + column) as usize]
    }

    #[track_caller]
    pub fn expect(&self, x: f32, y: f32, color: impl Into<Vec3>) {
        let (found, color) = (self.at(x, y), color.into());
        assert!(found.abs_diff_eq(color, 0.02), "({x}, {y}) is {found}, not {color}");
    }

    /// Checks that the middle of all that is not black is within a pixel of this place.
    #[track_caller]
    pub fn expect_spot(&self, x: f32, y: f32) {
        let lit = (0..).zip(&self.0).filter(|(_, color)| color.max_element() > 0.1);
        let places: Vec<_> =
            lit.map(|(index, _): (u32, _)| uvec2(index % SIZE, index / SIZE).as_vec2() + 0.5).collect();
        let found = (places.iter().sum::<Vec2>() / (places.len() as u32 * SIZE) as f32 - 0.5) * vec2(METRES, -METRES);
        assert!(found.abs_diff_eq(vec2(x, y), METRES / SIZE as f32), "the spot is at {found}, not ({x}, {y})");
    }

    pub fn is_black(&self) -> bool {
        self.0.iter().all(|&color| color == Vec3::ZERO)
    }
}

/// What translucent colours come to over black, when they are listed from back to front.
pub fn blended(colors: impl IntoIterator<Item = Vec4>) -> Vec3 {
    colors.into_iter().fold(Vec3::ZERO, |behind, color| behind.lerp(color.truncate(), color.w))
}

pub const RED: Vec4 = vec4(1.0, 0.0, 0.0, 0.5);
pub const GREEN: Vec4 = vec4(0.0, 1.0, 0.0, 0.5);
pub const BLUE: Vec4 = vec4(0.0, 0.0, 1.0, 0.5);

pub fn card(color: Vec4) -> ParticleEffect {
    use crate::content::effects::{CARD, card};
    ParticleEffect::new(CARD).with(card::TINT, color)
}
