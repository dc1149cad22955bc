//! The names and resting places of an effect's emitters, meshes and lights.

use fwc_runtime::effects::format::{Ease, KeyRecord, PartRecord};
use fwc_schemas::assets::NodeRef;
use fwc_schemas::effects::EffectDef;
use fwc_schemas::{Coordinate, Degrees};
use glam::{DQuat, Vec3, Vec4};

use super::codes::{DUPLICATE_PART, UNKNOWN_PART};
use super::front::Parameters;
use super::front::codes::{TYPE_MISMATCH, UNKNOWN_PARAMETER};
use crate::media::models::rest_transform;
use crate::prelude::*;

/// What a part is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Emitter,
    Mesh,
    Light,
}

impl Role {
    fn noun(self) -> &'static str {
        match self {
            Self::Emitter => "emitter",
            Self::Mesh => "mesh",
            Self::Light => "light",
        }
    }
}

pub struct Part<'a> {
    pub role: Role,
    pub at: Place<'a>,
    pub record: PartRecord,
}

/// Emitters, then meshes, then lights, each in authored order.
pub struct Parts<'a>(pub Vec<Part<'a>>);

impl<'a> Parts<'a> {
    pub fn new(def: &EffectDef, at: Place<'a>, cx: &mut Context) -> Self {
        let part = |role, field, name: &String, position, rotation, scale: f64, detail| {
            let (position, rotation, scale) =
                (still(point(position)), still(quaternion(rotation)), still([scale as f32; 4]));
            Part {
                role,
                at: at.field(field).field(name),
                record: PartRecord { name: name.clone(), position, rotation, scale, detail },
            }
        };
        let emitters = def
            .emitters
            .iter()
            .map(|(name, it)| part(Role::Emitter, "emitters", name, it.position, it.rotation, it.scale.0, it.detail));
        let meshes = def
            .meshes
            .iter()
            .map(|(name, it)| part(Role::Mesh, "meshes", name, it.position, it.rotation, it.scale.0, it.detail));
        let lights = def
            .lights
            .iter()
            .map(|(name, it)| part(Role::Light, "lights", name, it.position, Default::default(), 1.0, it.detail));
        let parts: Vec<_> = emitters.chain(meshes).chain(lights).collect();
        for (index, part) in parts.iter().enumerate() {
            if let Some(first) = parts[..index].iter().find(|first| first.record.name == part.record.name) {
                let message = format!(
                    "this {} has the same name as a{} {}",
                    part.role.noun(),
                    if first.role == Role::Emitter { "n" } else { "" },
                    first.role.noun()
                );
                cx.error(DUPLICATE_PART, part.at.key(), message).also(first.at.key(), "the name is first used here");
            }
        }
        Self(parts)
    }

    /// Moves each part, with its tracks, onto the node that it or the effect is attached to.
    pub fn attach(&mut self, def: &EffectDef, at: Place, cx: &mut Context) {
        let mut rest = |attachment: &Option<NodeRef>, at: Place| {
            let NodeRef { model, node } = attachment.as_ref()?;
            rest_transform(model, node, at.field("attachment").field("node"), cx)
        };
        let shared = rest(&def.attachment, at);
        let attachments = def.emitters.values().map(|emitter| &emitter.attachment);
        let attachments = attachments.chain(def.meshes.values().map(|mesh| &mesh.attachment));
        let attachments = attachments.chain(def.lights.values().map(|light| &light.attachment));
        for (part, attachment) in self.0.iter_mut().zip(attachments) {
            // A node's scale is left out: exporters put a change of units there, and an effect is in metres.
            let Some(node) = rest(attachment, part.at).or(shared) else { continue };
            let (origin, turn) =
                (Vec3::from(node.position).as_dvec3(), DQuat::from_array(node.rotation.map(f64::from)));
            for key in &mut part.record.position {
                key.value = (origin + turn * Vec3::from_slice(&key.value).as_dvec3()).as_vec3().extend(0.0).into();
            }
            for key in &mut part.record.rotation {
                key.value = (turn * DQuat::from_array(key.value.map(f64::from))).as_quat().into();
            }
        }
    }

    /// The part of this name, which must have one of the roles.
    pub fn find(&self, name: &str, roles: &[Role], at: Place, cx: &mut Context) -> Option<usize> {
        let candidates = || self.0.iter().enumerate().filter(|(_, part)| roles.contains(&part.role));
        let found = candidates().find(|(_, part)| part.record.name == name);
        if found.is_none() {
            let wanted = suggest::listed(roles.iter().map(|role| role.noun()), "or");
            let finding = cx.error(UNKNOWN_PART, at, format!("this effect has no {wanted} named {name:?}"));
            match self.0.iter().find(|part| part.record.name == name) {
                Some(other) => finding.label(format!("this is the name of its {}", other.role.noun())),
                None => finding.suggest(name, candidates().map(|(_, part)| part.record.name.as_str())),
            };
        }
        found.map(|(index, _)| index)
    }
}

/// The farthest that a part ever stands from the root.
pub fn farthest(part: &PartRecord) -> f32 {
    part.position.iter().map(|key| Vec4::from(key.value).length()).fold(0.0, f32::max)
}

impl Part<'_> {
    pub fn offset(&self) -> f32 {
        farthest(&self.record)
    }

    pub fn greatest_scale(&self) -> f32 {
        self.record.scale.iter().map(|key| key.value[0]).fold(0.0, f32::max)
    }
}

/// The position among the parameters of the one with this name.
pub fn find_parameter(parameters: &Parameters, name: &str, at: Place, cx: &mut Context) -> Option<usize> {
    let found = parameters.list.iter().position(|parameter| parameter.name == name);
    if found.is_none() && !parameters.was_refused(name) {
        cx.error(UNKNOWN_PARAMETER, at, format!("this effect has no parameter named {name:?}"))
            .suggest(name, parameters.list.iter().map(|parameter| parameter.name.as_str()));
    }
    found
}

/// The float of a parameter that multiplies something.
pub fn find_multiplier(parameters: &Parameters, name: Option<&str>, at: Place, cx: &mut Context) -> Option<u32> {
    let parameter = &parameters.list[find_parameter(parameters, name?, at, cx)?];
    if parameter.default.len() > 1 {
        cx.error(
            TYPE_MISMATCH,
            at,
            format!("a multiplier is one number, but {:?} has {}", parameter.name, parameter.default.len()),
        );
        return None;
    }
    Some(parameter.offset.into())
}

/// A track that never moves.
pub fn still(value: [f32; 4]) -> Vec<KeyRecord> {
    vec![KeyRecord { time: 0, value, ease: Ease::Linear }]
}

pub fn point([x, y, z]: [Coordinate; 3]) -> [f32; 4] {
    [x.0 as f32, y.0 as f32, z.0 as f32, 0.0]
}

/// Turns about the fixed Z, X and Y axes, in that order, as the `Euler` node does.
pub fn quaternion(angles: [Degrees; 3]) -> [f32; 4] {
    // glam would use the platform's sine, and bundles must be the same everywhere.
    let about = |axis: usize| {
        let (sine, cosine) = libm::sincos(angles[axis].0.to_radians() / 2.0);
        DQuat::from_vec4((glam::DVec3::AXES[axis] * sine).extend(cosine))
    };
    (about(1) * about(0) * about(2)).as_quat().to_array()
}

/// Up to four floats, padded with zeros.
pub fn padded(floats: &[f32]) -> [f32; 4] {
    std::array::from_fn(|index| floats.get(index).copied().unwrap_or(0.0))
}
