//! Where something stands.

use glam::Vec3;

use super::EffectError;
use super::rotation::Rotation;

/// A position, a rotation and a uniform scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Metres.
    pub position: [f32; 3],
    /// A quaternion as x, y, z, w. It is normalised when used.
    pub rotation: [f32; 4],
    /// Multiplies sizes, offsets and launch speeds. Above zero.
    pub scale: f32,
}

impl Pose {
    /// At the origin, unrotated and unscaled.
    pub const IDENTITY: Self = Self::at([0.0; 3]);

    /// At a position in metres, unrotated and unscaled.
    pub const fn at(position: [f32; 3]) -> Self {
        Self { position, rotation: [0.0, 0.0, 0.0, 1.0], scale: 1.0 }
    }

    /// At `origin` in metres and [`pointing`](Self::pointing) along `direction`, from the `f64` vectors
    /// that gameplay gives, such as a shot's origin and direction, or an impact's point and normal.
    pub fn along(origin: [f64; 3], direction: [f64; 3]) -> Self {
        Self::at(origin.map(|metres| metres as f32)).pointing(direction.map(|part| part as f32))
    }

    /// With this rotation: a quaternion as x, y, z, w.
    #[must_use]
    pub const fn rotated(self, rotation: [f32; 4]) -> Self {
        Self { rotation, ..self }
    }

    /// Turned by the shortest arc so that its +Y axis points along `direction`, such as the normal
    /// of a wall that was hit. A direction of zero or with no finite length leaves it unrotated.
    #[must_use]
    pub fn pointing(self, direction: [f32; 3]) -> Self {
        let direction = Vec3::from(direction).normalize_or(Vec3::Y);
        self.rotated(Rotation::from_up(direction).0)
    }

    /// With this scale.
    #[must_use]
    pub const fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// A pose that is known to be usable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub position: Vec3,
    pub rotation: Rotation,
    pub scale: f32,
}

impl Transform {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Rotation::IDENTITY, scale: 1.0 };

    pub fn checked(pose: Pose) -> Result<Self, EffectError> {
        let position = Vec3::from(pose.position);
        match Rotation::normalized(pose.rotation) {
            Some(rotation) if position.is_finite() && pose.scale.is_finite() && pose.scale > 0.0 => {
                Ok(Self { position, rotation, scale: pose.scale })
            }
            _ => Err(EffectError::InvalidArgument("a pose must be finite, with a rotation and a scale above zero")),
        }
    }

    pub fn pose(self) -> Pose {
        Pose { position: self.position.into(), rotation: self.rotation.0, scale: self.scale }
    }

    /// The world pose of something that stands at `local` under this one.
    pub fn place(self, local: Self) -> Self {
        Self {
            position: self.position + self.rotation * local.position * self.scale,
            rotation: self.rotation * local.rotation,
            scale: self.scale * local.scale,
        }
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        if self == other {
            return self;
        }
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.slerp(other.rotation, share),
            scale: self.scale + (other.scale - self.scale) * share,
        }
    }

    /// As shaders read it.
    pub fn words(self) -> [[u32; 4]; 2] {
        bytemuck::cast([self.position.extend(self.scale).to_array(), self.rotation.0])
    }
}
