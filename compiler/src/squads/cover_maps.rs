//! Cover maps: boxes, from a model or written out, baked to points by the runtime's own rule.

use fwc_runtime::assets::Vertex;
use fwc_runtime::assets::format::{ModelRecord, NodeRecord};
use fwc_runtime::squads::format::{CoverMapRecord, CoverPointRecord};
use fwc_runtime::squads::{CoverBox, CoverMap, CoverPoint, CoverRule};
use fwc_schemas::Ref;
use fwc_schemas::assets::ModelDef;
use fwc_schemas::squads::CoverMapDef;
use glam::{Mat4, Vec3};

use super::footprint::upright_box;
use crate::diagnostics::codes::{LIMIT_EXCEEDED, MISSING_FIELD, OUT_OF_RANGE};
use crate::media::models::{Models, UNKNOWN_MODEL_NODE};
use crate::media::requirements::matches;
use crate::prelude::*;

codes! {
    /// A warning: a cover map has boxes, but none of their sides is long and high enough to hide behind. Lower
    /// `min_face_length` or `min_height`, or check the model's `scale`.
    NO_COVER = "no-cover";
}

const MAX_POINTS: usize = 4_000_000;

pub struct CoverMaps;

impl Kind for CoverMaps {
    type Def = CoverMapDef;
    type Target = CoverMap;
    type Lowered = CoverMapRecord;

    fn baked_bytes(def: &CoverMapDef) -> usize {
        def.boxes.len() * 4 * def.max_per_face as usize * size_of::<CoverPointRecord>()
    }

    fn lower(def: &CoverMapDef, at: Place, cx: &mut Context) -> Option<CoverMapRecord> {
        let mut boxes = match (&def.model, def.nodes.is_empty()) {
            (Some(model), false) => model_boxes(model, &def.nodes, at.field("nodes"), cx)?,
            (None, true) => Vec::new(),
            (Some(_), true) => {
                cx.error(MISSING_FIELD, at.field("model"), "`model` gives no cover without `nodes`")
                    .help("for all of its objects, write `nodes: [\"*\"]`");
                return None;
            }
            (None, false) => {
                cx.error(MISSING_FIELD, at.field("nodes"), "`nodes` needs the `model` that they are in");
                return None;
            }
        };
        boxes.extend(def.boxes.iter().map(|one| {
            CoverBox::new(one.position.map(|axis| axis.0), one.size.map(|size| size.0), one.yaw.0.to_radians())
        }));
        if boxes.len() * 4 * def.max_per_face as usize > MAX_POINTS {
            let message = format!("its {} boxes could give more than {MAX_POINTS} cover points", boxes.len());
            cx.error(LIMIT_EXCEEDED, at.key(), message).help("lower `max_per_face`, or split it into several maps");
            return None;
        }
        let Ok(mut points) = rule(def).points(&boxes) else {
            cx.error(OUT_OF_RANGE, at.field("nodes"), "one of these is too large, or too far from the origin");
            return None;
        };
        if points.is_empty() && !boxes.is_empty() {
            warn_of_no_cover(def, &boxes, at, cx);
        }
        let written = def.points.iter();
        points.extend(written.map(|one| CoverPoint::new(one.position.map(|axis| axis.0), one.facing.0.to_radians())));
        Some(CoverMapRecord {
            points: points.iter().map(|one| CoverPointRecord { position: one.position, facing: one.facing }).collect(),
            stand_off: def.stand_off.0,
            spacing: def.spacing.0,
            min_face_length: def.min_face_length.0,
            min_height: def.min_height.0,
            max_per_face: def.max_per_face,
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<CoverMap>> {
        cx.as_lowered::<Self>()
    }

    fn describe(map: &CoverMap) -> Json {
        // A model's numbers are good to about a micrometre.
        let round = |number: f64| (number * 1e6).round() / 1e6 + 0.0;
        let points = map
            .points()
            .map(|point| json!({ "position": point.position.map(round), "facing": round(point.facing.to_degrees()) }));
        let rule = map.rule();
        json!({
            "stand_off": rule.stand_off,
            "spacing": rule.spacing,
            "min_face_length": rule.min_face_length,
            "min_height": rule.min_height,
            "max_per_face": rule.max_per_face,
            "points": points.collect::<Vec<_>>(),
        })
    }
}

fn rule(def: &CoverMapDef) -> CoverRule {
    let mut rule = CoverRule::default();
    rule.stand_off = def.stand_off.0;
    rule.spacing = def.spacing.0;
    rule.min_face_length = def.min_face_length.0;
    rule.min_height = def.min_height.0;
    rule.max_per_face = def.max_per_face;
    rule
}

fn warn_of_no_cover(def: &CoverMapDef, boxes: &[CoverBox], at: Place, cx: &mut Context) {
    let longest = boxes.iter().map(|one| one.size[0].max(one.size[2])).fold(0.0, f64::max);
    let highest = boxes.iter().map(|one| one.size[1]).fold(0.0, f64::max);
    let needed = (def.min_face_length.0 / 0.4).min(def.min_face_length.0 + 2.0 * (def.stand_off.0 + 0.4));
    cx.warning(NO_COVER, at.key(), "none of this map's boxes gives a cover point")
        .label(format!("the longest side is {longest:.2} m, and the highest is {highest:.2} m"))
        .help(format!(
            "a side must be {needed:.2} m long and {:.2} m high, with room in front; to take smaller ones, lower \
             `min_face_length` or `min_height`",
            def.min_height.0
        ));
}

/// A box for each node with a mesh that a pattern matches, in the model's order.
fn model_boxes(id: &Ref<ModelDef>, patterns: &[String], at: Place, cx: &mut Context) -> Option<Vec<CoverBox>> {
    let model = cx.lowered::<Models>(id)?;
    let solid = model.nodes.iter().filter(|node| node.mesh.is_some());
    for (index, pattern) in patterns.iter().enumerate() {
        if !solid.clone().any(|node| matches(pattern, &node.name)) {
            let message = format!("the model {id:?} has no object with a mesh that matches {pattern:?}");
            let names = solid.clone().map(|node| node.name.as_str()).filter(|name| !name.is_empty());
            cx.error(UNKNOWN_MODEL_NODE, at.index(index), message).suggest(&pattern.replace('*', ""), names);
        }
    }
    let chosen = solid.filter(|node| patterns.iter().any(|pattern| matches(pattern, &node.name)));
    Some(chosen.filter_map(|node| node_box(model, node)).collect())
}

fn node_box(model: &ModelRecord, node: &NodeRecord) -> Option<CoverBox> {
    let matrix = Mat4::from_cols_array_2d(&node.matrix).as_dmat4();
    let vertices = model.meshes[node.mesh? as usize].vertices.chunks_exact(size_of::<Vertex>()).map(|bytes| {
        let floats = bytes.as_chunks::<4>().0;
        matrix.transform_point3(Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(floats[axis]))).as_dvec3())
    });
    upright_box(&vertices.collect::<Vec<_>>())
}
