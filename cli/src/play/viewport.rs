//! The picture in the middle of the window, and the camera that the mouse moves.

use eframe::egui::{self, Color32, PointerButton, Rect, Sense, TextureId, pos2};
use eframe::egui_wgpu::RenderState;
use glam::Vec3;

use super::player::Player;
use crate::failure::Outcome;
use crate::render::camera::Camera;
use crate::render::framing::floor_for;
use crate::render::gpu::Gpu;
use crate::render::stage::{Canvas, Stage};

const DEGREES_PER_POINT: f32 = 0.35;

pub struct Viewport {
    pub stage: Stage,
    pub has_floor: bool,
    /// The camera is to frame the effect when it is next drawn.
    pub wants_framing: bool,
    camera: Camera,
    graphics: RenderState,
    canvas: Option<(Canvas, [u32; 2], TextureId)>,
    /// The floor is laid for the framing camera, and stays put while the user's moves.
    framed: Camera,
    has_laid_floor: Option<bool>,
}

impl Viewport {
    pub fn new(graphics: RenderState) -> Self {
        let stage = Stage::new(&Gpu { device: graphics.device.clone(), queue: graphics.queue.clone() });
        let camera = Camera::default();
        Self {
            stage,
            has_floor: true,
            wants_framing: true,
            camera,
            graphics,
            canvas: None,
            framed: camera,
            has_laid_floor: None,
        }
    }

    pub fn adapter(&self) -> String {
        let info = self.graphics.adapter.get_info();
        format!("{}, {:?}", info.name, info.backend)
    }

    pub fn ui(&mut self, ui: &mut egui::Ui, player: &mut Player) -> Outcome {
        let response = ui.allocate_response(ui.available_size(), Sense::click_and_drag());
        let largest = self.graphics.device.limits().max_texture_dimension_2d;
        let pixels = response.rect.size() * ui.pixels_per_point();
        let size = [pixels.x, pixels.y].map(|side| (side.round() as u32).clamp(16, largest));
        let aspect = size[0] as f32 / size[1] as f32;
        if std::mem::take(&mut self.wants_framing) || response.double_clicked() {
            self.framed = player.survey.camera(aspect, |_| true).unwrap_or_default();
            self.camera = self.framed;
            self.has_laid_floor = None;
        }
        if self.has_laid_floor.replace(self.has_floor) != Some(self.has_floor) {
            self.stage
                .set_props(self.has_floor.then(|| floor_for(&self.framed, aspect, player.survey.floor)).as_slice());
        }
        self.steer(ui, &response);

        if let Some((_, _, texture)) = self.canvas.take_if(|(_, drawn, _)| *drawn != size) {
            self.graphics.renderer.write().free_texture(&texture);
        }
        let (canvas, _, texture) = self.canvas.get_or_insert_with(|| {
            let canvas = self.stage.canvas(size, false);
            let mut painter = self.graphics.renderer.write();
            let texture =
                painter.register_native_texture(&self.graphics.device, canvas.picture(), wgpu::FilterMode::Linear);
            (canvas, size, texture)
        });
        player.world.set_viewer(self.camera.position().into())?;
        let mut encoder = self.stage.gpu.encoder();
        let drawn = self.stage.draw(&mut player.renderer, &player.world, &self.camera, canvas, &mut encoder);
        self.stage.gpu.queue.submit([encoder.finish()]);
        ui.painter().image(*texture, response.rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        Ok(drawn?)
    }

    fn steer(&mut self, ui: &egui::Ui, response: &egui::Response) {
        let (camera, drag) = (&mut self.camera, response.drag_delta());
        if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
            camera.yaw -= drag.x * DEGREES_PER_POINT;
            camera.pitch = (camera.pitch + drag.y * DEGREES_PER_POINT).clamp(-89.0, 89.0);
        } else {
            camera.target +=
                camera.rotation() * Vec3::new(-drag.x, drag.y, 0.0) * camera.height / response.rect.height().max(1.0);
        }
        if response.hovered() {
            let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 400.0).exp());
            camera.height = (camera.height / zoom).clamp(0.01, 5000.0);
        }
    }
}
