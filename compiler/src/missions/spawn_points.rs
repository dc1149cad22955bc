//! Lists of spawn points, with models' nodes baked into coordinates.

use fwc_runtime::missions::SpawnPoints;
use fwc_runtime::missions::format::{PointRecord, SpawnPointsRecord};
use fwc_schemas::missions::SpawnPointsDef;
use glam::{DQuat, DVec3};

use super::codes::{NEEDS_COMPANION, NO_SPAWN_POINTS};
use crate::media::models::rest_transform;
use crate::prelude::*;

pub struct SpawnPointLists;

impl Kind for SpawnPointLists {
    type Def = SpawnPointsDef;
    type Target = SpawnPoints;
    type Lowered = SpawnPointsRecord;

    fn lower(def: &SpawnPointsDef, at: Place, cx: &mut Context) -> Option<SpawnPointsRecord> {
        let written = def.points.iter().map(|point| {
            Some(PointRecord { position: point.position.map(|axis| axis.0), yaw: point.yaw.0.to_radians() })
        });
        let mut points: Vec<_> = written.collect();
        match (&def.model, def.nodes.is_empty()) {
            (Some(model), false) => points.extend(def.nodes.iter().enumerate().map(|(index, node)| {
                let rest = rest_transform(model, node, at.field("nodes").index(index), cx)?;
                let forward = DQuat::from_array(rest.rotation.map(f64::from)) * DVec3::Z;
                Some(PointRecord { position: rest.position.map(f64::from), yaw: libm::atan2(forward.x, forward.z) })
            })),
            (Some(_), true) => {
                _ = cx.error(NEEDS_COMPANION, at.field("model"), "`model` gives no points without `nodes`")
            }
            (None, false) => {
                _ = cx.error(NEEDS_COMPANION, at.field("nodes"), "`nodes` needs the `model` that they are in")
            }
            (None, true) if points.is_empty() => {
                cx.warning(NO_SPAWN_POINTS, at, "this list has no points, so nothing spawns from it")
                    .help("give it `points`, or a `model` and `nodes`");
            }
            (None, true) => {}
        }
        Some(SpawnPointsRecord { points: points.into_iter().collect::<Option<_>>()? })
    }

    fn link(cx: &mut Context) -> Option<Linked<SpawnPoints>> {
        cx.as_lowered::<Self>()
    }

    fn describe(list: &SpawnPoints) -> Json {
        let points = list.points().map(|point| json!({ "position": point.position, "yaw": point.yaw.to_degrees() }));
        json!({ "points": points.collect::<Vec<_>>() })
    }
}
