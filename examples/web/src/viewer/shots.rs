//! Where the camera stands for each effect.

use fwc_runtime::effects::{Effect, Pose};
use glam::camera::rh::{proj::directx, view};
use glam::{EulerRot, Mat4, Quat, Vec3};

/// Radians across the picture's shorter side.
const FIELD_OF_VIEW: f32 = 0.55;

/// An effect's id, then the fields of a [`Shot`].
const SHOTS: &[(&str, [f32; 2], f32, f32, f64)] = &[
    ("ablaze", [0.0, 1.2], 3.4, 0.0, 1.0),
    ("acid_bolt", [0.0, 0.0], 3.0, -0.6, 1.0),
    ("acid_splash", [0.0, 0.15], 1.8, 0.0, 0.15),
    ("arc", [0.0, 1.5], 4.2, 0.0, 0.05),
    ("campfire", [0.0, 1.0], 3.2, 0.0, 2.0),
    ("chain_lightning", [2.6, 0.8], 6.6, -0.3, 0.13),
    ("damage_number", [0.0, 0.3], 1.4, -0.1, 0.2),
    ("explosion", [0.0, 2.2], 10.0, 0.0, 0.4),
    ("fireworks", [0.0, 10.0], 28.0, 0.0, 2.0),
    ("fountain", [0.0, 1.1], 3.6, 0.0, 2.0),
    ("heat_wave", [0.0, 1.2], 8.0, 0.0, 0.2),
    ("impact_sparks", [0.0, 0.3], 1.9, 0.0, 0.2),
    ("lava", [0.0, 0.2], 1.7, 0.0, 1.0),
    ("level_up", [0.0, 1.1], 3.8, 0.0, 1.0),
    ("loot_beam", [0.0, 1.3], 3.8, 0.0, 1.0),
    ("muzzle_flash", [0.0, 0.3], 1.2, -0.05, 0.03),
    ("poison", [0.0, 0.2], 1.7, 0.0, 1.0),
    ("portal", [0.0, 1.3], 3.8, 0.0, 1.0),
    ("rain", [0.0, 1.5], 6.5, 0.0, 1.0),
    ("scorch", [0.0, 0.0], 2.8, 0.0, 0.3),
    ("shockwave", [0.0, 0.8], 9.0, 0.0, 0.3),
    ("slag_bolt", [0.0, 0.0], 3.0, -0.6, 1.0),
    ("smoulder", [0.0, 1.6], 4.6, 0.0, 2.5),
    ("spent_case", [0.2, 0.1], 1.0, -1.0, 0.13),
    ("spikes", [0.0, 0.25], 1.7, 0.0, 1.0),
    ("suture_bolt", [0.0, 0.0], 3.0, -0.6, 1.0),
    ("suture_splash", [0.0, 0.15], 1.8, 0.0, 0.15),
    ("sword_arc", [0.0, 0.8], 3.4, -0.3, 0.15),
    ("torch", [0.0, 0.3], 1.2, -0.15, 0.5),
    ("tracer", [0.0, 3.0], 7.5, 0.0, 0.09),
    ("wreck", [0.0, 1.4], 6.0, 0.0, 0.45),
];

pub struct Shot {
    /// The point that the camera looks at.
    middle: Vec3,
    /// Metres across the picture's shorter side.
    pub span: f32,
    /// The floor's height.
    pub floor: f32,
    /// The time of a still.
    pub moment: f64,
}

/// How the viewer has moved the camera.
#[derive(Clone, Copy)]
pub struct Orbit {
    /// Degrees around the effect.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    pub zoom: f32,
}

pub struct Camera {
    pub view: Mat4,
    pub projection: Mat4,
}

impl Shot {
    pub fn of(effect: &Effect) -> Self {
        match SHOTS.iter().find(|(id, ..)| *id == effect.id()) {
            Some(&(_, [x, y], span, floor, moment)) => Self { middle: Vec3::new(x, y, 0.0), span, floor, moment },
            None => {
                let span = effect.radius().map_or(8.0, |radius| radius.clamp(1.0, 8.0));
                let moment = effect.duration().map_or(1.0, |duration| duration / 4.0);
                Self { middle: Vec3::Y * span / 6.0, span, floor: 0.0, moment }
            }
        }
    }

    /// Where the effect stands after some seconds. A projectile flies in a ring, to show its trail.
    pub fn pose(effect: &Effect, seconds: f64) -> Pose {
        if !effect.id().ends_with("_bolt") {
            return Pose::IDENTITY;
        }
        let (sine, cosine) = (7.0 * seconds).sin_cos();
        Pose::along([sine, 0.0, cosine], [cosine, 0.0, -sine])
    }

    pub fn camera(&self, orbit: Orbit, aspect: f32) -> Camera {
        let slope = (0.5 * FIELD_OF_VIEW).tan();
        let distance = 0.5 * self.span / slope / orbit.zoom;
        let turn = Quat::from_euler(EulerRot::YXZ, orbit.yaw.to_radians(), -orbit.pitch.to_radians(), 0.0);
        let upright = 2.0 * (slope / aspect.min(1.0)).atan();
        Camera {
            view: view::look_at_mat4(self.middle + turn * Vec3::Z * distance, self.middle, Vec3::Y),
            projection: directx::perspective(upright, aspect, distance / 20.0, distance * 50.0),
        }
    }

    /// What a light in this direction sees of the effect.
    pub fn light_camera(&self, direction: Vec3) -> Camera {
        let span = self.span;
        Camera {
            view: view::look_at_mat4(self.middle + direction * 2.0 * span, self.middle, Vec3::Y),
            projection: directx::orthographic(-span, span, -span, span, 0.0, 4.0 * span),
        }
    }
}
