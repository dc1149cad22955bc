//! A small host for the effect renderer: scenery, a sun with shadows, and a finished picture.
//! It needs only a device, so a window and a file are drawn by the same code.

pub mod camera;
pub mod framing;
pub mod gpu;
pub mod post;
pub mod scenario;
pub mod scenery;

use fwc_runtime::effects::World;
use fwc_runtime::render::{PointLight, RenderError, RenderTarget, Renderer, View};
use glam::Vec3;
use wgpu::{CommandEncoder, TextureView};

use self::camera::Camera;
use self::gpu::{Gpu, Start, begin_pass};
use self::post::{Chain, Grade, HDR, MEASURING_GREY, Post};
use self::scenery::{AMBIENT, DEPTH, SUN, Scenery, SceneryMesh};

const SHADOW_MAP_SIDE: u32 = 1024;

pub struct Stage {
    pub gpu: Gpu,
    /// In linear light.
    pub background: [f32; 3],
    pub grade: Grade,
    /// Unseen props still have depth, for decals to land on.
    pub shows_props: bool,
    /// The sun's degrees around +Y, and above the horizon.
    pub sun: [f32; 2],
    /// A bit for each emitter and mesh that is not drawn, by its place in its effect.
    pub hidden_parts: u64,
    /// The same for lights.
    pub hidden_lights: u64,
    post: Post,
    scenery: Scenery,
    shadow_map: TextureView,
}

/// The textures for one size of picture.
pub struct Canvas {
    light: TextureView,
    /// For a transparent picture, which is drawn twice to find how much of the background it lets through.
    over_white: Option<TextureView>,
    depth: TextureView,
    chain: Chain,
}

impl Canvas {
    /// `Rgba8Unorm`, holding sRGB.
    pub fn picture(&self) -> &TextureView {
        &self.chain.picture
    }

    pub fn aspect(&self) -> f32 {
        self.light.texture().width() as f32 / self.light.texture().height() as f32
    }
}

impl Stage {
    /// What a renderer must be made for.
    pub fn target() -> RenderTarget {
        RenderTarget::new(HDR).depth(DEPTH).shadows(DEPTH)
    }

    pub fn new(gpu: &Gpu) -> Self {
        let shadow_map = gpu.attachment([SHADOW_MAP_SIDE; 2], DEPTH);
        Self {
            gpu: gpu.clone(),
            background: [0.006, 0.0075, 0.012],
            grade: Grade::default(),
            shows_props: true,
            sun: [-30.0, 52.0],
            hidden_parts: 0,
            hidden_lights: 0,
            post: Post::new(gpu),
            scenery: Scenery::new(gpu, &shadow_map),
            shadow_map,
        }
    }

    /// Supersampling draws four times the pixels, which keeps thin sparks whole.
    pub fn canvas(&self, size: [u32; 2], supersample: bool) -> Canvas {
        let drawn = size.map(|side| side << u32::from(supersample));
        let light = self.gpu.attachment(drawn, HDR);
        let over_white = self.grade.is_transparent.then(|| self.gpu.attachment(drawn, HDR));
        let chain = self.post.chain(&light, over_white.as_ref().unwrap_or(&light), size);
        Canvas { chain, light, over_white, depth: self.gpu.attachment(drawn, DEPTH) }
    }

    pub fn set_props(&mut self, props: &[SceneryMesh]) {
        self.scenery.set(props);
    }

    /// Draws a world that the renderer has simulated. Submit the encoder before drawing again.
    pub fn draw(
        &self,
        renderer: &mut Renderer,
        world: &World,
        camera: &Camera,
        canvas: &Canvas,
        encoder: &mut CommandEncoder,
    ) -> Result<(), RenderError> {
        let sun = self.sun_for(camera, canvas.aspect());
        let lights = world.lights().filter(|light| self.hidden_lights >> light.index & 1 == 0);
        let lights: Vec<_> = lights
            .map(|it| PointLight::new(it.position, it.color.map(|channel| channel * it.intensity), it.range))
            .collect();
        renderer.prepare_shadows(world, &sun.view(1.0).hiding_parts(self.hidden_parts), encoder)?;
        renderer.draw_shadows(&mut begin_pass(encoder, None, Some(&self.shadow_map), Start::Clear(Default::default())));

        let draw_scenery = |target: &TextureView, backdrop, encoder: &mut CommandEncoder| {
            let mut pass = begin_pass(encoder, Some(target), Some(&canvas.depth), Start::Clear(backdrop));
            self.scenery.draw(camera.clip_from_world(canvas.aspect()), &sun, &lights, &mut pass);
            drop(pass);
            if !self.shows_props || self.grade.shows_overdraw {
                drop(begin_pass(encoder, Some(target), None, Start::Clear(backdrop)));
            }
        };
        let mut view = self.lit_view(camera, canvas).shadow_map(&self.shadow_map, sun.clip_from_world(1.0));
        view = view.hiding_parts(self.hidden_parts);
        if self.hidden_lights != 0 {
            view = view.effect_light_scale(0.0).point_lights(&lights);
        }
        if self.grade.is_transparent || self.grade.shows_overdraw {
            draw_scenery(&canvas.light, wgpu::Color::TRANSPARENT, encoder);
        } else {
            let [r, g, b] = self.background.map(f64::from);
            draw_scenery(&canvas.light, wgpu::Color { r, g, b, a: 1.0 }, encoder);
            view = view.scene_color(&canvas.light);
        }
        renderer.prepare(world, &view.scene_depth(&canvas.depth), encoder)?;
        renderer.draw(&mut begin_pass(encoder, Some(&canvas.light), Some(&canvas.depth), Start::Keep));
        if let Some(over_white) = &canvas.over_white {
            draw_scenery(over_white, wgpu::Color::WHITE, encoder);
            renderer.draw(&mut begin_pass(encoder, Some(over_white), Some(&canvas.depth), Start::Keep));
        }
        canvas.chain.record(&self.gpu, self.grade, encoder);
        Ok(())
    }

    /// Draws the effects alone, and leaves what `measure` in `post.wgsl` makes of them.
    pub fn measure(
        &self,
        renderer: &mut Renderer,
        world: &World,
        camera: &Camera,
        canvas: &Canvas,
        encoder: &mut CommandEncoder,
    ) -> Result<(), RenderError> {
        let grey = wgpu::Color { r: MEASURING_GREY, g: MEASURING_GREY, b: MEASURING_GREY, a: 0.0 };
        drop(begin_pass(encoder, Some(&canvas.light), Some(&canvas.depth), Start::Clear(grey)));
        renderer.prepare(world, &self.lit_view(camera, canvas).scene_color(&canvas.light), encoder)?;
        renderer.draw(&mut begin_pass(encoder, Some(&canvas.light), Some(&canvas.depth), Start::Keep));
        canvas.chain.measure(encoder);
        Ok(())
    }

    /// The sun is fixed in the world, and its shadow map covers what the camera shows.
    fn sun_for(&self, camera: &Camera, aspect: f32) -> Camera {
        let [yaw, pitch] = self.sun;
        Camera { yaw, pitch, height: 2.0 * camera.height * aspect.max(1.0), fov: 0.0, ..*camera }
    }

    fn lit_view(&self, camera: &Camera, canvas: &Canvas) -> View<'static> {
        let towards_sun = self.sun_for(camera, 1.0).rotation() * Vec3::Z;
        let view = camera.view(canvas.aspect()).height(canvas.picture().texture().height());
        view.light(towards_sun.into(), SUN).ambient(AMBIENT)
    }
}
