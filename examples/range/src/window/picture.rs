//! Where fwc's renderer fits into a frame: the game draws its own scene, and the effects go on top.

use eframe::egui;
use eframe::egui_wgpu::RenderState;
use fwc_runtime::effects::World;
use fwc_runtime::render::{RenderTarget, Renderer, View};
use fwc_runtime::{Bundle, Rng};
use glam::camera::rh::{proj::directx::perspective, view::look_to_mat4};
use glam::{DVec3, Mat4, Vec3};

use super::props::Props;
use super::studio::{DEPTH, LIGHT, SAMPLES, Studio};
use crate::Result;
use crate::content::KERNELS;
use crate::game::{Game, right_of};

pub struct Picture {
    renderer: Renderer,
    studio: Studio,
    props: Props,
    /// Apart from the game's, so that the frame rate cannot change a fight.
    shake_rng: Rng,
}

impl Picture {
    pub fn new(graphics: &RenderState, bundle: &Bundle) -> Result<Self> {
        let RenderState { device, queue, .. } = graphics;
        let target = RenderTarget::new(LIGHT).depth(DEPTH).samples(SAMPLES);
        // On GL, eframe asks for a device with no compute shaders.
        let renderer = Renderer::builder(device, queue, bundle, &target).cpu_fallback(KERNELS).build()?;
        Ok(Self {
            renderer,
            studio: Studio::new(graphics, bundle),
            props: Props::new(bundle)?,
            shake_rng: Rng::from_seed(0),
        })
    }

    /// Keeps the particles of the effects that a reload has not changed.
    pub fn take_over(&mut self, old: Self) -> Result {
        Ok(self.renderer.adopt_particles(old.renderer)?)
    }

    /// Fills the window, and gives the matrix from the world to clip space.
    pub fn paint(&mut self, ui: &egui::Ui, graphics: &RenderState, game: &Game, world: &mut World) -> Result<Mat4> {
        let (view, projection) = self.camera(game, ui.max_rect().aspect_ratio());
        let mut encoder = graphics.device.create_command_encoder(&Default::default());
        let canvas = self.studio.draw(ui, view, projection, self.props.place(game)?, world, &mut encoder);

        let mut camera = View::new(view.to_cols_array_2d(), projection.to_cols_array_2d());
        camera = camera.height((ui.max_rect().height() * ui.pixels_per_point()) as u32);
        if let Some([color, depth]) = canvas.readable() {
            camera = camera.scene_color(color).scene_depth(depth); // for heat haze, decals and soft particles
        }
        self.renderer.simulate(world, &mut encoder)?;
        self.renderer.prepare(world, &camera, &mut encoder)?;
        self.renderer.draw(&mut canvas.continue_pass(&mut encoder));

        self.studio.present(ui, &canvas, encoder);
        Ok(projection * view)
    }

    fn camera(&mut self, game: &Game, aspect: f32) -> (Mat4, Mat4) {
        let camera = game.camera();
        let [right, up] = game.clock.shake_offset(&mut self.shake_rng);
        let eye = DVec3::from(camera.origin) + right_of(camera) * right + DVec3::Y * up;
        let view = look_to_mat4(eye.as_vec3(), DVec3::from(camera.direction()).as_vec3(), Vec3::Y);
        let degrees = 55.0 - 20.0 * game.gun.ads_progress() as f32;
        (view, perspective(degrees.to_radians(), aspect, 0.1, 600.0))
    }
}
