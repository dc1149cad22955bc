//! Sampling tracks.

use glam::Vec4;

use crate::effects::format::{Ease, KeyRecord, PartRecord};
use crate::effects::pose::Transform;
use crate::effects::rotation::Rotation;

/// The values on either side of a time, and how far it lies between them.
fn span(keys: &[KeyRecord], time: u64) -> (Vec4, Vec4, f32) {
    let next = keys.partition_point(|key| key.time <= time);
    match (keys[..next].last(), keys.get(next)) {
        (Some(from), Some(to)) => {
            let share = ((time - from.time) as f64 / (to.time - from.time) as f64) as f32;
            (from.value.into(), to.value.into(), ease(to.ease, share))
        }
        (Some(only), None) | (None, Some(only)) => (only.value.into(), only.value.into(), 0.0),
        (None, None) => (Vec4::W, Vec4::W, 0.0),
    }
}

pub(super) fn ease(ease: Ease, share: f32) -> f32 {
    match ease {
        Ease::Linear => share,
        Ease::In => share * share,
        Ease::Out => share * (2.0 - share),
        Ease::InOut => share * share * (3.0 - 2.0 * share),
        Ease::Step => 0.0,
    }
}

pub(super) fn sample(keys: &[KeyRecord], time: u64) -> Vec4 {
    let (from, to, share) = span(keys, time);
    from.lerp(to, share)
}

/// Where a part stands under the root.
pub(super) fn sample_pose(part: &PartRecord, time: u64) -> Transform {
    let (from, to, share) = span(&part.rotation, time);
    let (from, to) = (Rotation(from.into()), Rotation(to.into()));
    Transform {
        position: sample(&part.position, time).truncate(),
        rotation: if share == 0.0 { from } else { from.slerp(to, share) },
        scale: sample(&part.scale, time).x,
    }
}
