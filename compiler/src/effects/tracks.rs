//! Checking tracks and giving their keys to what they drive.

use foldhash::HashMap;
use fwc_runtime::effects::format::{Ease, KeyRecord, LightRecord, ParameterRecord};
use fwc_runtime::format::micros;
use fwc_schemas::NonNegative;
use fwc_schemas::effects::graph::Literal;
use fwc_schemas::effects::{EaseDef, KeyDef, TrackDef};

use super::codes::DUPLICATE_TRACK;
use super::front::codes::{TYPE_MISMATCH, UNORDERED_KEYS};
use super::front::{Parameter, Parameters, literal_floats};
use super::parts::{Parts, Role, find_parameter, padded, point, quaternion};
use super::timeline::TimelineLength;
use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::prelude::*;

/// Everything that a track can drive.
pub struct Driven<'r, 'a> {
    pub parts: &'r mut Parts<'a>,
    pub parameters: &'r mut [ParameterRecord],
    pub lights: &'r mut [LightRecord],
}

/// `at` is the list of tracks.
pub fn lower(
    tracks: &[TrackDef],
    at: Place,
    parameters: &Parameters,
    driven: Driven,
    span: &mut TimelineLength,
    cx: &mut Context,
) {
    const PLACED: &[Role] = &[Role::Emitter, Role::Mesh, Role::Light];
    const TURNED: &[Role] = &[Role::Emitter, Role::Mesh];
    let Driven { parts, parameters: records, lights } = driven;
    let amount = |value: &NonNegative, _: Place, _: &mut Context| [value.0 as f32; 4];
    let mut seen = HashMap::default();
    for (index, track) in tracks.iter().enumerate() {
        let (at, named) = (at.index(index), at.index(index).field("of"));
        let (of, keys, target) = match track {
            TrackDef::Position { of, keys } => {
                let part = parts.find(of, PLACED, named, cx);
                (
                    of,
                    lower_keys(keys, at, span, cx, |value, _, _| point(*value)),
                    part.map(|part| &mut parts.0[part].record.position),
                )
            }
            TrackDef::Rotation { of, keys } => {
                let part = parts.find(of, TURNED, named, cx);
                (
                    of,
                    lower_keys(keys, at, span, cx, |value, _, _| quaternion(*value)),
                    part.map(|part| &mut parts.0[part].record.rotation),
                )
            }
            TrackDef::Scale { of, keys } => {
                let part = parts.find(of, TURNED, named, cx);
                (of, lower_keys(keys, at, span, cx, amount), part.map(|part| &mut parts.0[part].record.scale))
            }
            TrackDef::Intensity { of, keys } => {
                let light = parts.find(of, &[Role::Light], named, cx).map(|part| part + lights.len() - parts.0.len());
                (of, lower_keys(keys, at, span, cx, amount), light.map(|light| &mut lights[light].intensity))
            }
            TrackDef::Parameter { of, keys } => {
                let found = find_parameter(parameters, of, named, cx);
                let value = |value: &Literal, at: Place, cx: &mut Context| {
                    found.and_then(|found| parameter_value(&parameters.list[found], value, at, cx)).unwrap_or_default()
                };
                (of, lower_keys(keys, at, span, cx, value), found.map(|found| &mut records[found].track))
            }
        };
        let Some(target) = target else { continue };
        *target = keys;
        if let Some(first) = seen.insert((std::mem::discriminant(track), of), at) {
            cx.error(DUPLICATE_TRACK, at, format!("another track already drives this value of {of:?}"))
                .also(first, "the other track");
        }
    }
}

fn lower_keys<T>(
    keys: &[KeyDef<T>],
    track: Place,
    span: &mut TimelineLength,
    cx: &mut Context,
    value: impl Fn(&T, Place, &mut Context) -> [f32; 4],
) -> Vec<KeyRecord> {
    let mut records: Vec<KeyRecord> = Vec::with_capacity(keys.len());
    for (index, key) in keys.iter().enumerate() {
        let (at, time) = (track.field("keys").index(index), micros(key.time.0));
        if records.last().is_some_and(|last| last.time >= time) {
            let message = format!(
                "a key must come after the one before it, at {} s, but this is at {} s",
                keys[index - 1].time.0,
                key.time.0
            );
            cx.error(UNORDERED_KEYS, at.field("time"), message).help("for a sudden change, use `ease: Step`");
        }
        span.reach(time);
        span.check_key(time, at.field("time"), cx);
        let ease = match key.ease {
            EaseDef::Linear => Ease::Linear,
            EaseDef::In => Ease::In,
            EaseDef::Out => Ease::Out,
            EaseDef::InOut => Ease::InOut,
            EaseDef::Step => Ease::Step,
        };
        records.push(KeyRecord { time, value: value(&key.value, at.field("value"), cx), ease });
    }
    records
}

/// Capacity and bounds are derived from a parameter's range, so a track must keep to it.
fn parameter_value(parameter: &Parameter, value: &Literal, at: Place, cx: &mut Context) -> Option<[f32; 4]> {
    let (floats, name) = (literal_floats(value, at, cx)?, &parameter.name);
    if floats.len() != parameter.default.len() {
        cx.error(
            TYPE_MISMATCH,
            at,
            format!(
                "{name:?} has a width of {}, but this value has a width of {}",
                parameter.default.len(),
                floats.len()
            ),
        );
        return None;
    }
    let mut ranges = floats.iter().zip(parameter.min.iter().zip(&parameter.max));
    if let Some((float, (min, max))) = ranges.find(|(float, (min, max))| !(**min..=**max).contains(float)) {
        cx.error(
            OUT_OF_RANGE,
            at,
            format!("{name:?} is declared to stay from {min} to {max}, but this key has {float}"),
        );
    }
    Some(padded(&floats))
}
