//! Places, with models' nodes baked into coordinates.

use fwc_runtime::routines;
use fwc_runtime::routines::format::PlaceRecord;
use fwc_schemas::routines::PlaceDef;
use glam::DVec3;

use crate::diagnostics::codes::{MISSING_FIELD, OUT_OF_RANGE};
use crate::loot::name_record;
use crate::media::decimal;
use crate::media::models::rest_transform;
use crate::prelude::*;

pub struct Places;

impl Kind for Places {
    type Def = PlaceDef;
    type Target = routines::Place;
    type Lowered = PlaceRecord;

    fn lower(def: &PlaceDef, at: Place, cx: &mut Context) -> Option<PlaceRecord> {
        if def.position.is_none() && def.node.is_none() {
            cx.error(MISSING_FIELD, at.key(), "a place needs a `position` or a `node`");
        }
        let mut position = def.position.map_or(DVec3::ZERO, |position| position.map(|axis| axis.0).into());
        if let Some(node) = &def.node {
            let at = at.field("node").field("node");
            position += DVec3::from(rest_transform(&node.model, &node.node, at, cx)?.position.map(decimal));
            if position.abs().max_element() > 1e12 {
                cx.error(OUT_OF_RANGE, at, "this node is too far from the origin");
            }
        }
        Some(PlaceRecord { name: name_record(&def.name), position: position.into() })
    }

    fn link(cx: &mut Context) -> Option<Linked<routines::Place>> {
        cx.as_lowered::<Self>()
    }

    fn describe(place: &routines::Place) -> Json {
        json!({ "name": place.name(), "position": place.position() })
    }
}
