//! Thresholds on a signal.

use fwc_runtime::Bundle;
use fwc_runtime::missions::StageTrack;
use fwc_runtime::missions::format::{StageRecord, StageTrackRecord};
use fwc_schemas::missions::{Direction, StageTrackDef};

use super::codes::{NEEDS_COMPANION, STAGE_ORDER};
use super::encounters::index_ids;
use super::flags::lower_results;
use super::signals::{check_starts_above, check_threshold};
use super::{describe, names};
use crate::loot::renames;
use crate::prelude::*;

pub struct StageTracks;

impl Kind for StageTracks {
    type Def = StageTrackDef;
    type Target = StageTrack;
    type Lowered = StageTrackRecord;

    fn lower(def: &StageTrackDef, at: Place, cx: &mut Context) -> Option<StageTrackRecord> {
        let falling = def.direction == Direction::Falling;
        let place = |index| at.field("stages").index(index);
        index_ids("stage", def.stages.iter().enumerate().map(|(index, stage)| (stage.id.as_str(), place(index))), cx);
        check_order(def, at.field("stages"), cx);
        if let Some(first) = def.stages.first().filter(|_| falling) {
            check_starts_above(&def.signal, first.at.0, place(0).field("at"), cx);
        }
        let needs_repeat = |name: &str, at: Place, cx: &mut Context| {
            if !def.repeat {
                cx.error(
                    NEEDS_COMPANION,
                    at.field(name).key(),
                    format!("`{name}` does nothing without `repeat: true`"),
                )
                .help("without `repeat`, a stage is entered once and never left");
            }
        };
        if def.hysteresis.0 > 0.0 {
            needs_repeat("hysteresis", at, cx);
        }
        let stages = def.stages.iter().enumerate().map(|(index, stage)| {
            let at = place(index);
            check_threshold(&def.signal, stage.at.0, falling, at.field("at"), cx);
            let on_leave = lower_results(&stage.on_leave, at.field("on_leave"), cx);
            if !on_leave.is_empty() {
                needs_repeat("on_leave", at, cx);
            }
            StageRecord {
                id: stage.id.clone(),
                at: stage.at.0,
                effect: stage.effect.as_ref().map(|effect| cx.link(effect)),
                points: stage.points.as_ref().map(|points| cx.link(points)),
                results: lower_results(&stage.results, at.field("results"), cx),
                on_leave,
            }
        });
        let formers = def.stages.iter().enumerate().map(|(index, stage)| (&*stage.id, &stage.was[..], place(index)));
        Some(StageTrackRecord {
            stages: stages.collect(),
            renames: renames(formers, cx),
            signal: cx.link(&def.signal),
            falling,
            repeat: def.repeat,
            hysteresis: def.hysteresis.0,
            mission: def.mission.as_ref().map(|mission| cx.link(mission)),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<StageTrack>> {
        cx.as_lowered::<Self>()
    }

    fn describe(track: &StageTrack) -> Json {
        describe::track(track)
    }

    fn generate_parts(bundle: &Bundle, rust: &mut String) {
        names::stages(bundle, rust);
    }
}

/// Reports only the first, since a forgotten `direction` puts every stage out of order.
fn check_order(def: &StageTrackDef, at: Place, cx: &mut Context) {
    let (sign, side, other) = match def.direction {
        Direction::Rising => (1.0, "above", "for a signal that goes down, write `direction: Falling`"),
        Direction::Falling => (-1.0, "below", "for a signal that goes up, write `direction: Rising`"),
    };
    if let Some(index) = def.stages.windows(2).position(|pair| (pair[1].at.0 - pair[0].at.0) * sign <= 0.0) {
        let (before, stage) = (&def.stages[index], &def.stages[index + 1]);
        let message = format!("stage {:?} must be {side} the {} of stage {:?}", stage.id, before.at.0, before.id);
        cx.error(STAGE_ORDER, at.index(index + 1).field("at"), message).help(other);
    }
}
