//! Lines and handles in the scene, drawn over its picture.

use std::f32::consts::TAU;

use eframe::egui::{Color32, CursorIcon, Id, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};
use glam::{Affine3A, Mat4, Vec3};

use crate::stage::camera::Camera;
use crate::tree::rounded;
use crate::widgets::{self, AXES, at_drag_start};

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    ui: &'a Ui,
    rect: Rect,
    camera: Camera,
    clip_from_world: Mat4,
    /// The space that points are given in.
    pub frame: Affine3A,
    pub color: Color32,
}

impl<'a> Pen<'a> {
    pub fn new(ui: &'a Ui, rect: Rect, camera: Camera) -> Self {
        let clip_from_world = Mat4::from_cols_array_2d(&camera.clip_from_world(rect.aspect_ratio()));
        Self { ui, rect, camera, clip_from_world, frame: Affine3A::IDENTITY, color: Color32::WHITE }
    }

    pub fn within(self, frame: Affine3A) -> Self {
        Self { frame: self.frame * frame, ..self }
    }

    pub fn colored(self, color: Color32) -> Self {
        Self { color, ..self }
    }

    /// `None` behind the camera.
    fn project(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.clip_from_world * self.frame.transform_point3(point).extend(1.0);
        let at = self.rect.center() + vec2(clip.x, -clip.y) / clip.w * self.rect.size() / 2.0;
        (clip.z > 0.0 && at.distance(self.rect.center()) < 1e5).then_some(at)
    }

    /// The length in this pen's space of a point on screen, at the camera's target.
    pub fn point_size(&self) -> f32 {
        self.camera.height / self.rect.height() / self.frame.transform_vector3(Vec3::X).length().max(1e-6)
    }

    pub fn path(&self, points: impl IntoIterator<Item = Vec3>) {
        let points: Vec<_> = points.into_iter().map(|point| self.project(point)).collect();
        for run in points.split(Option::is_none) {
            self.ui.painter_at(self.rect).line(run.iter().flatten().copied().collect(), Stroke::new(1.2, self.color));
        }
    }

    pub fn circle(&self, centre: Vec3, axis: Vec3, radius: f32) {
        let (across, along) = sides(axis);
        let point = |step: u8| (f32::from(step) * TAU / 48.0).sin_cos();
        self.path((0..=48).map(point).map(|(sin, cos)| centre + (across * cos + along * sin) * radius));
    }

    pub fn sphere(&self, centre: Vec3, radius: f32) {
        Vec3::AXES.into_iter().for_each(|axis| self.circle(centre, axis, radius));
    }

    pub fn cuboid(&self, centre: Vec3, half: Vec3) {
        for axis in 0..3 {
            let [along, first, second] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * half);
            for corner in [first + second, first - second, second - first, -first - second] {
                self.path([centre + corner - along, centre + corner + along]);
            }
        }
    }

    /// Two circles on one axis, and lines between them. Each is a centre and a radius.
    pub fn tube(&self, axis: Vec3, ends: [(Vec3, f32); 2]) {
        let (across, along) = sides(axis);
        ends.iter().for_each(|(centre, radius)| self.circle(*centre, axis, *radius));
        for side in [across, along, -across, -along] {
            self.path(ends.map(|(centre, radius)| centre + side * radius));
        }
    }

    pub fn arrow(&self, from: Vec3, to: Vec3) {
        self.path([from, to]);
        let (Some(from), Some(to)) = (self.project(from), self.project(to)) else { return };
        let back = (from - to).normalized() * 10.0;
        let head = vec![to, to + back + back.rot90() * 0.4, to + back - back.rot90() * 0.4];
        self.ui.painter_at(self.rect).add(Shape::convex_polygon(head, self.color, Stroke::NONE));
    }

    fn grip(&self, id: Id, name: &str, at: Vec3, radius: f32) -> Option<Response> {
        let centre = self.project(at).filter(|centre| self.rect.contains(*centre) || self.ui.is_being_dragged(id))?;
        let response =
            widgets::handle(self.ui, Rect::from_center_size(centre, Vec2::splat(15.0)), id, Sense::drag(), name);
        let is_lit = response.hovered() || response.dragged();
        let (radius, fill) = if is_lit { (5.5, Color32::WHITE) } else { (radius, self.color.to_opaque()) };
        self.ui.painter_at(self.rect).circle(centre, radius, fill, (radius.min(1.0), Color32::BLACK));
        Some(response.on_hover_cursor(CursorIcon::Grab).on_hover_text(name))
    }

    /// A handle at `at`, which moves by `per_unit` for each 1 that is added to `value`. Gives the value while it is dragged.
    pub fn slide(&self, id: Id, name: &str, at: Vec3, per_unit: Vec3, value: f64, radius: f32) -> Option<f64> {
        let response = self.grip(id, name, at, radius)?;
        let nudge = self.point_size() / per_unit.length().max(1e-6);
        let on_screen = (self.project(at + per_unit * nudge)? - self.project(at)?) / nudge;
        let (start, on_screen) = at_drag_start(&response, (value, on_screen));
        // Seen end on, a handle would fly off.
        let by = response.total_drag_delta().filter(|_| response.dragged() && on_screen.length() * nudge > 0.05)?;
        Some(rounded(start + f64::from(by.dot(on_screen) / on_screen.length_sq()), f64::from(3.0 / on_screen.length())))
    }

    /// A handle at `origin + value * scale` that moves across the picture.
    pub fn point(&self, id: Id, name: &str, origin: Vec3, scale: f32, value: [f64; 3]) -> Option<[f64; 3]> {
        let response = self.grip(id, name, origin + vector(value) * scale, 4.0)?;
        let start = at_drag_start(&response, value);
        let by = response.total_drag_delta().filter(|_| response.dragged())?;
        let in_world = self.camera.rotation() * Vec3::new(by.x, -by.y, 0.0) * self.camera.height / self.rect.height();
        let moved = self.frame.inverse().transform_vector3(in_world) / scale;
        let step = f64::from(3.0 * self.point_size() / scale);
        moved.is_finite().then(|| [0, 1, 2].map(|axis| rounded(start[axis] + f64::from(moved[axis]), step)))
    }

    /// An arrow to drag along each axis.
    pub fn axes(&self, id: Id, name: &str, mut value: [f64; 3]) -> Option<[f64; 3]> {
        let (origin, mut is_moved) = (vector(value), false);
        for (index, axis) in Vec3::AXES.into_iter().enumerate() {
            let (pen, tip) = (self.colored(AXES[index]), origin + axis * 56.0 * self.point_size());
            pen.arrow(origin, tip + axis * 6.0 * self.point_size());
            let name = format!("Move {name} along {}", ["X", "Y", "Z"][index]);
            if let Some(moved) = pen.slide(id.with(index), &name, tip, axis, value[index], 0.0) {
                value[index] = moved;
                is_moved = true;
            }
        }
        is_moved.then_some(value)
    }
}

pub fn vector(value: [f64; 3]) -> Vec3 {
    glam::DVec3::from(value).as_vec3()
}

/// Two unit vectors at right angles to an axis and to each other. For +Y, the first is +X.
pub fn sides(axis: Vec3) -> (Vec3, Vec3) {
    let axis = axis.normalize_or(Vec3::Y);
    let across = axis.cross(Vec3::Z).try_normalize().unwrap_or(Vec3::X);
    (across, axis.cross(across))
}
