//! Positions in a level, for the areas that measure distance along the ground.

use glam::{DVec2, DVec3};

use crate::Error;

/// Far beyond any level, and small enough that squared distances stay finite.
const MAX_COORDINATE: f64 = 1e15;

pub const BAD_POSITION: Error = Error::InvalidArgument { reason: "a position must be finite, and within 1e15 metres" };

pub fn is_position(position: [f64; 3]) -> bool {
    position.iter().all(|along| along.abs() <= MAX_COORDINATE)
}

pub fn checked(position: [f64; 3]) -> Result<[f64; 3], Error> {
    if is_position(position) { Ok(position) } else { Err(BAD_POSITION) }
}

/// Its x and z.
#[inline]
pub fn flat(position: [f64; 3]) -> DVec2 {
    DVec2::new(position[0], position[2])
}

/// Height does not count.
#[inline]
pub fn distance(from: [f64; 3], to: [f64; 3]) -> f64 {
    let (x, z) = (to[0] - from[0], to[2] - from[2]);
    (x * x + z * z).sqrt()
}

/// Moved along the ground.
#[inline]
pub fn shifted(position: [f64; 3], by: DVec2) -> [f64; 3] {
    [position[0] + by.x, position[1], position[2] + by.y]
}

#[inline]
pub fn raised(position: [f64; 3], height: f64) -> [f64; 3] {
    [position[0], position[1] + height, position[2]]
}

pub fn between(from: [f64; 3], to: [f64; 3], share: f64) -> [f64; 3] {
    (DVec3::from(from) + (DVec3::from(to) - DVec3::from(from)) * share).into()
}

/// The unit vector of a yaw: 0 is along +z, and it turns toward +x.
pub fn heading(yaw: f64) -> DVec2 {
    libm::sincos(yaw).into()
}
