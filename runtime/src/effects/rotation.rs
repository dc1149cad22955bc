//! Rotations that give the same bits on every processor.
//!
//! glam's `Quat` does not. Each of its SIMD versions adds in another order, NEON's fuses, and the rest call the
//! system's sine. Its features `scalar-math` and `libm` would cure that, but would also slow the game's own glam.

use std::ops::{Mul, Neg};

use glam::Vec3;

/// A unit quaternion: x, y, z, w.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rotation(pub [f32; 4]);

/// A cosine above this is 1 but for rounding.
const PARALLEL: f32 = 1.0 - 2.0 * f32::EPSILON;

impl Rotation {
    pub const IDENTITY: Self = Self([0.0, 0.0, 0.0, 1.0]);

    /// `None` if it is zero or has no finite length.
    pub fn normalized(parts: [f32; 4]) -> Option<Self> {
        let scale = 1.0 / Self(parts).dot(Self(parts)).sqrt();
        (scale.is_finite() && scale > 0.0).then(|| Self(parts.map(|part| part * scale)))
    }

    /// The shortest turn from +Y to a unit vector.
    pub fn from_up(to: Vec3) -> Self {
        if to.y > PARALLEL {
            return Self::IDENTITY;
        }
        if to.y < -PARALLEL {
            return Self([0.0, 0.0, -1.0, 0.0]);
        }
        Self::normalized([to.z, 0.0, -to.x, 1.0 + to.y]).unwrap_or(Self::IDENTITY)
    }

    pub fn dot(self, other: Self) -> f32 {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        (a * e + c * g) + (b * f + d * h)
    }

    pub fn inverse(self) -> Self {
        let [x, y, z, w] = self.0;
        Self([-x, -y, -z, w])
    }

    /// The same rotation, with the sign that is nearer to `other`.
    pub fn near(self, other: Self) -> Self {
        if self.dot(other) < 0.0 { -self } else { self }
    }

    /// Blends part by part, as shaders do. `other` must be [`near`](Self::near).
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self.weighted(1.0 - share, other, share)
    }

    /// Turns at an even rate, by the shorter way.
    pub fn slerp(self, other: Self, share: f32) -> Self {
        let other = other.near(self);
        let cosine = self.dot(other);
        if cosine > PARALLEL {
            return self.lerp(other, share);
        }
        let angle = libm::acosf(cosine);
        self.weighted(libm::sinf(angle * (1.0 - share)), other, libm::sinf(angle * share))
    }

    /// Its axis times its angle in radians, by the shorter way.
    pub fn scaled_axis(self) -> Vec3 {
        let (axis, w) = self.near(Self::IDENTITY).split();
        let sine = axis.length();
        if sine < 1e-8 { Vec3::ZERO } else { axis * (2.0 * libm::atan2f(sine, w) / sine) }
    }

    /// Where it takes +X, +Y and +Z.
    pub fn axes(self) -> [Vec3; 3] {
        let (axis, w) = self.split();
        let (x, y, z, w) = (2.0 * axis.x * axis, 2.0 * axis.y * axis, 2.0 * axis.z * axis, 2.0 * w * axis);
        [
            Vec3::new(1.0 - (y.y + z.z), x.y + w.z, x.z - w.y),
            Vec3::new(x.y - w.z, 1.0 - (x.x + z.z), y.z + w.x),
            Vec3::new(x.z + w.y, y.z - w.x, 1.0 - (x.x + y.y)),
        ]
    }

    fn weighted(self, weight: f32, other: Self, other_weight: f32) -> Self {
        Self::normalized(std::array::from_fn(|part| self.0[part] * weight + other.0[part] * other_weight))
            .unwrap_or(self)
    }

    fn split(self) -> (Vec3, f32) {
        let [x, y, z, w] = self.0;
        (Vec3::new(x, y, z), w)
    }
}

impl Neg for Rotation {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.map(f32::neg))
    }
}

impl Mul for Rotation {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        let ((a, a_w), (b, b_w)) = (self.split(), first.split());
        let axis = a_w * b + b_w * a + a.cross(b);
        Self([axis.x, axis.y, axis.z, a_w * b_w - a.dot(b)])
    }
}

impl Mul<Vec3> for Rotation {
    type Output = Vec3;

    fn mul(self, vector: Vec3) -> Vec3 {
        let (axis, w) = self.split();
        vector + 2.0 * axis.cross(axis.cross(vector) + w * vector)
    }
}

#[cfg(test)]
mod tests {
    use glam::{DQuat, DVec3, Vec4};

    use super::*;
    use crate::effects::work::scramble;

    fn random(seed: u32) -> [f32; 4] {
        [0, 1, 2, 3].map(|part| scramble(4 * seed + part + 1).cast_signed() as f32 / 2e9)
    }

    fn exact(rotation: Rotation) -> DQuat {
        DQuat::from_array(rotation.0.map(f64::from)).normalize()
    }

    #[track_caller]
    fn assert_close(ours: Vec3, exact: DVec3) {
        assert!(ours.as_dvec3().abs_diff_eq(exact, 2e-5), "{ours}, not {exact}");
    }

    #[test]
    fn it_agrees_with_glam_in_double_precision() {
        for seed in 0..2000 {
            let a = Rotation::normalized(random(seed)).unwrap();
            // From far apart to equal, and of either sign.
            let nudge = Vec4::from(random(seed + 9000)) * 4.0 / (1 << (seed % 28)) as f32;
            let b = Rotation::normalized((Vec4::from(a.0) + nudge).into()).unwrap();
            let b = if seed % 3 == 0 { -b } else { b };
            let (vector, share) = (Vec3::from_slice(&random(seed + 5000)), (seed % 11) as f32 / 10.0);
            let (exact_a, exact_b, exact_vector) = (exact(a), exact(b), vector.as_dvec3());

            assert_close(a * b * vector, exact_a * exact_b * exact_vector);
            assert_close(a.inverse() * (a * vector), exact_vector);
            assert_close(a.slerp(b, share) * vector, exact_a.slerp(exact_b, share.into()) * exact_vector);
            assert_close(a.lerp(b.near(a), share) * vector, exact_a.lerp(exact_b, share.into()) * exact_vector);
            assert_close(b.scaled_axis(), (exact_b * exact_b.w.signum()).to_scaled_axis());
            for (ours, axis) in a.axes().into_iter().zip(DVec3::AXES) {
                assert_close(ours, exact_a * axis);
            }
        }
    }

    #[test]
    fn up_is_turned_to_any_direction() {
        let random = (0..200).map(|seed| Vec3::from_slice(&random(seed)).normalize());
        for to in random.chain([Vec3::Y, Vec3::NEG_Y, Vec3::X]) {
            let shortest = DQuat::from_rotation_arc(DVec3::Y, to.as_dvec3().normalize());
            assert_close(Rotation::from_up(to) * Vec3::ONE, shortest * DVec3::ONE);
        }
    }
}
