//! The picture in the middle of the window, and the camera that the mouse moves.

use std::sync::Arc;

use anyhow::Result;
use eframe::egui::mutex::RwLock;
use eframe::egui::{self, Color32, PointerButton, Rect, Sense, TextureId, pos2};
use glam::Vec3;

use super::player::{Player, Settings};
use super::props::Prop;
use crate::stage::camera::Camera;
use crate::stage::framing::floor_for;
use crate::stage::gpu::Gpu;
use crate::stage::post::Grade;
use crate::stage::{Canvas, Stage};

const DEGREES_PER_POINT: f32 = 0.35;

/// A window's device, and what paints its interface.
pub struct Graphics {
    /// The device.
    pub gpu: Gpu,
    /// The picture is given to this as a texture.
    pub painter: Arc<RwLock<eframe::egui_wgpu::Renderer>>,
}

pub struct Viewport {
    pub stage: Stage,
    pub camera: Camera,
    pub has_floor: bool,
    pub props: Vec<Prop>,
    /// The one that has handles.
    pub held_prop: Option<usize>,
    /// The camera is to frame the effect when it is next drawn.
    pub wants_framing: bool,
    /// The height of the floor.
    pub floor: f32,
    painter: Arc<RwLock<eframe::egui_wgpu::Renderer>>,
    canvas: Option<(Canvas, [u32; 2], TextureId)>,
    /// The floor is laid for the framing camera, and stays put while the user's moves.
    framed: Camera,
    laid: Option<(bool, Vec<Prop>)>,
    drawn: Option<Look>,
}

/// With the effect and the props, all that the picture depends on. A picture that would be the same is not drawn again.
type Look = (Camera, [u32; 2], Grade, [f32; 3], [f32; 2], [u64; 2]);

impl Viewport {
    pub fn new(Graphics { gpu, painter }: Graphics) -> Self {
        Self {
            stage: Stage::new(&gpu),
            camera: Camera::default(),
            has_floor: true,
            props: Vec::new(),
            held_prop: None,
            wants_framing: true,
            floor: 0.0,
            painter,
            canvas: None,
            framed: Camera::default(),
            laid: None,
            drawn: None,
        }
    }

    #[cfg(test)]
    pub fn picture(&self) -> Option<&wgpu::TextureView> {
        self.canvas.as_ref().map(|(canvas, ..)| canvas.picture())
    }

    pub fn adapter(&self) -> String {
        let info = self.stage.gpu.device.adapter_info();
        format!("{}, {:?}", info.name, info.backend)
    }

    /// Fills the room with the picture that `draw` will make later in this frame.
    pub fn ui(&mut self, ui: &mut egui::Ui) -> Rect {
        let (id, rect) = ui.allocate_space(ui.available_size());
        // Its edges belong to the panels around it, which are resized there.
        let response = ui.interact(rect.shrink(5.0), id, Sense::click_and_drag());
        let device = &self.stage.gpu.device;
        let pixels = rect.size() * ui.pixels_per_point();
        let size =
            [pixels.x, pixels.y].map(|side| (side.round() as u32).clamp(16, device.limits().max_texture_dimension_2d));
        if let Some((_, _, texture)) = self.canvas.take_if(|(_, drawn, _)| *drawn != size) {
            self.painter.write().free_texture(&texture);
        }
        let (.., texture) = self.canvas.get_or_insert_with(|| {
            // Thin sparks and trails need it, unless the pixels are small already. A software driver cannot afford it.
            let is_hardware = device.adapter_info().device_type != wgpu::DeviceType::Cpu;
            let fits = size.iter().all(|side| 2 * side <= device.limits().max_texture_dimension_2d);
            let canvas = self.stage.canvas(size, is_hardware && fits && ui.pixels_per_point() < 1.5);
            let texture =
                self.painter.write().register_native_texture(device, canvas.picture(), wgpu::FilterMode::Linear);
            (canvas, size, texture)
        });
        ui.painter().image(*texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        self.wants_framing |= response.double_clicked();
        self.steer(ui, &response);
        rect
    }

    pub fn frame_if_wanted(&mut self, player: &mut Player, settings: &Settings) -> Result<()> {
        let Some((canvas, ..)) = self.canvas.as_ref().filter(|_| self.wants_framing) else { return Ok(()) };
        self.wants_framing = false;
        let survey = player.survey(&self.stage, settings)?;
        self.framed = survey.camera(canvas.aspect(), |_| true).unwrap_or_default();
        self.camera = if self.camera.fov == 0.0 {
            Camera { target: self.framed.target, height: self.framed.height, ..self.camera }
        } else {
            self.framed
        };
        self.floor = survey.floor;
        self.laid = None;
        Ok(())
    }

    pub fn draw(&mut self, player: &mut Player) -> Result<()> {
        let (Some((canvas, size, _)), stage) = (&self.canvas, &mut self.stage) else { return Ok(()) };
        let scenery = Some((self.has_floor, self.props.clone()));
        if self.laid != scenery {
            let floor = self.has_floor.then(|| floor_for(&self.framed, canvas.aspect(), self.floor));
            let props = self.props.iter().map(|prop| prop.mesh(player.effect.bundle()));
            stage.set_props(&props.chain(floor).collect::<Vec<_>>());
            self.laid = scenery;
            self.drawn = None;
        }
        let look =
            (self.camera, *size, stage.grade, stage.background, stage.sun, [stage.hidden_parts, stage.hidden_lights]);
        if self.drawn.replace(look) == Some(look) && !player.has_moved {
            return Ok(());
        }
        player.has_moved = false;
        player.world.set_viewer(self.camera.position().into())?;
        let mut encoder = stage.gpu.encoder();
        let drawn = stage.draw(&mut player.renderer, &player.world, &self.camera, canvas, &mut encoder);
        stage.gpu.queue.submit([encoder.finish()]);
        player.draws = player.renderer.stats().draws;
        Ok(drawn?)
    }

    fn steer(&mut self, ui: &egui::Ui, response: &egui::Response) {
        let (camera, drag) = (&mut self.camera, response.drag_delta());
        if ui.input(|input| input.key_down(egui::Key::L)) {
            let [around, above] = &mut self.stage.sun;
            *around = (*around + drag.x * DEGREES_PER_POINT + 180.0).rem_euclid(360.0) - 180.0;
            *above = (*above - drag.y * DEGREES_PER_POINT).clamp(1.0, 89.0);
        } else if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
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
