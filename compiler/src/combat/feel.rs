//! Feel profiles: time, shake, the order of a frame, and aim.

use fwc_runtime::combat::FeelProfile;
use fwc_runtime::combat::format::{AimRuleRecord, FeelRecord, TimeRuleRecord};
use fwc_schemas::combat::{ClockDef, FeelProfileDef, FramePhaseDef};

use super::{PHASE_ORDER, check_unrepeated};
use crate::prelude::*;

pub struct FeelProfiles;

impl Kind for FeelProfiles {
    type Def = FeelProfileDef;
    type Target = FeelProfile;
    type Lowered = FeelRecord;

    fn lower(def: &FeelProfileDef, at: Place, cx: &mut Context) -> Option<FeelRecord> {
        check_phases(&def.phases, at.field("phases"), cx);
        Some(FeelRecord {
            time: TimeRuleRecord {
                max_frame: def.max_frame.0,
                hit_stop_scale: def.hit_stop_scale.0,
                shake_decay: def.shake_decay.0,
                shake_amplitude: def.shake_amplitude.0,
            },
            aim: AimRuleRecord {
                reach: def.aim.reach.0,
                open_distance: def.aim.open_distance.0,
                segment_padding: def.aim.segment_padding.0,
            },
            time_scales: def.time_scales.iter().map(|(name, speed)| (name.clone(), speed.0)).collect(),
            phases: def.phases.iter().map(|phase| (phase.name.clone(), phase.clock == ClockDef::World)).collect(),
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<FeelProfile>> {
        cx.as_lowered::<Self>()
    }

    fn describe(profile: &FeelProfile) -> Json {
        let phases = profile.phases().map(
            |(phase, name)| json!({ "name": name, "clock": if phase.uses_world_time() { "World" } else { "Raw" } }),
        );
        let mut all = object!(profile.time_rule() => max_frame, hit_stop_scale, shake_decay, shake_amplitude);
        all["time_scales"] = profile.time_scales().collect();
        all["phases"] = phases.collect();
        all["aim"] = object!(profile.aim_rule() => reach, open_distance, segment_padding);
        all
    }
}

fn check_phases(phases: &[FramePhaseDef], at: Place, cx: &mut Context) {
    let name_at = |index| at.index(index).field("name");
    check_unrepeated(phases.iter().map(|phase| phase.name.as_str()), name_at, cx);
    let Some(first) = phases.iter().position(|phase| phase.clock == ClockDef::World) else { return };
    for (index, late) in phases.iter().enumerate().skip(first).filter(|(_, phase)| phase.clock == ClockDef::SetsScale) {
        cx.error(
            PHASE_ORDER,
            name_at(index),
            format!("{:?} sets time scales after world time has been used", late.name),
        )
        .also(name_at(first), "the first phase that uses world time")
        .help(format!("move it before {:?}", phases[first].name));
    }
}
