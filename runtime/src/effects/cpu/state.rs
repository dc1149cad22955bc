//! Reads an instance's state, which playback lays out for shaders.

use glam::{Affine3A, Vec4};

use super::kernel::Part;
use crate::effects::format::EffectRecord;
use crate::effects::pose::Transform;
use crate::effects::rotation::Rotation;
use crate::effects::work::{StateLayout, Word};

/// One emitter or mesh of one instance.
pub(super) struct PartState<'a> {
    pub part: Part<'a>,
    pub pose: Transform,
    pub seed: u32,
    /// A standalone mesh's age.
    pub age: f32,
    /// The instance's, if its events in this step are reported.
    pub heard_generation: Option<u32>,
}

impl<'a> PartState<'a> {
    /// `state` starts with the instance's first word.
    pub fn read(effect: &'a EffectRecord, state: &'a [Word], part: usize) -> Self {
        let layout = StateLayout::of(effect);
        let floats: &[[f32; 4]] = bytemuck::cast_slice(state);
        let [place, rotation, motion, spin] =
            [0, 1, 2, 3].map(|word| Vec4::from(floats[layout.part(part) as usize + word]));
        let pose = Transform { position: place.truncate(), rotation: Rotation(rotation.into()), scale: place.w };
        let part = Part {
            time: floats[0][0],
            scale: pose.scale,
            matrix: matrix(pose).to_cols_array(),
            velocity: motion.truncate().into(),
            spin: spin.truncate().into(),
            parameters: floats[1..layout.part(0) as usize].as_flattened(),
            numbers: effect.emitters.get(part).map_or(&[], |emitter| &emitter.numbers),
            table: effect.emitters.get(part).map_or(&[], |emitter| &emitter.table),
            skin: &[],
            textures: &[],
            instructions: Default::default(),
        };
        let [_, generation, is_heard, _] = state[0];
        Self {
            part,
            pose,
            seed: motion.w.to_bits(),
            age: spin.w,
            heard_generation: (is_heard != 0).then_some(generation),
        }
    }
}

pub(super) fn matrix(pose: Transform) -> Affine3A {
    let [x, y, z] = pose.rotation.axes();
    Affine3A::from_cols((x * pose.scale).into(), (y * pose.scale).into(), (z * pose.scale).into(), pose.position.into())
}
