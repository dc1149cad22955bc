//! A weapon's spread, recoil, falloff and feedback.

use fwc_runtime::assets::Transform;
use fwc_runtime::combat::format::{FalloffRecord, FeedbackRecord, KickRecord, PoseRecord, RecoilRecord, SpreadRecord};
use fwc_schemas::combat::{FalloffDef, FeedbackDef, RecoilDef, SpreadDef};

use crate::combat::{HAS_NO_EFFECT, require_at_least};
use crate::diagnostics::codes::MISSING_FIELD;
use crate::media::models::rest_transform;
use crate::prelude::*;

pub fn lower_spread(spread: &SpreadDef, at: Place, cx: &mut Context) -> Box<SpreadRecord> {
    let (base, per_shot) = (spread.base.0, spread.per_shot.0);
    let max = spread.max.map_or(base + 10.0 * per_shot, |max| max.0);
    require_at_least(("max", max), ("base", base), at, cx);
    Box::new(SpreadRecord {
        base,
        per_shot,
        max,
        recover_rate: spread.recover_rate.0,
        recover_delay: spread.recover_delay.0,
        ads: spread.ads.0,
        crouching: spread.crouching.0,
        moving: spread.moving.0,
        airborne: spread.airborne.0,
    })
}

pub fn lower_recoil(recoil: &RecoilDef, at: Place, cx: &mut Context) -> Box<KickRecord> {
    let mut pattern: Vec<_> = recoil.pattern.iter().map(|(pitch, yaw)| [pitch.0, yaw.0]).collect();
    if pattern.is_empty() {
        pattern.push([recoil.pitch.0, 0.0]);
    } else if recoil.pitch.0 != 0.0 {
        cx.warning(HAS_NO_EFFECT, at.field("pitch"), "`pitch` is only used when there is no `pattern`")
            .also(at.field("pattern"), "the pattern")
            .help("remove one of them; write `None` for one that is inherited");
    }
    let recoil = RecoilRecord {
        random_cone: recoil.random_cone.0,
        camera_share: recoil.camera_share.0,
        recover_rate: recoil.recover_rate.0,
        recover_delay: recoil.recover_delay.0,
        ads_scale: recoil.ads_scale.0,
    };
    Box::new(KickRecord { pattern, recoil })
}

pub fn lower_falloff(falloff: &FalloffDef, at: Place, cx: &mut Context) -> Box<FalloffRecord> {
    require_at_least(("end", falloff.end.0), ("start", falloff.start.0), at, cx);
    Box::new(FalloffRecord { start: falloff.start.0, end: falloff.end.0, end_scale: falloff.end_scale.0 })
}

pub fn lower_feedback(feedback: &FeedbackDef, at: Place, cx: &mut Context) -> Box<FeedbackRecord> {
    let [muzzle, tracer, impact] =
        [&feedback.muzzle, &feedback.tracer, &feedback.impact].map(|effect| Some(cx.link(effect.as_ref()?)));
    Box::new(FeedbackRecord {
        shake: feedback.shake.0,
        hit_stop: feedback.hit_stop.0,
        model: feedback.model.as_ref().map(|model| cx.link(model)),
        muzzle_node: muzzle_node(feedback, at.field("muzzle_node"), cx),
        muzzle,
        tracer,
        impact,
    })
}

fn muzzle_node(feedback: &FeedbackDef, at: Place, cx: &mut Context) -> Option<(String, PoseRecord)> {
    let node = feedback.muzzle_node.as_ref()?;
    let Some(model) = &feedback.model else {
        cx.error(MISSING_FIELD, at, format!("`muzzle_node` needs a `model` for {node:?} to be a node of"));
        return None;
    };
    let Transform { position, rotation, scale } = rest_transform(model, node, at, cx)?;
    Some((node.clone(), PoseRecord { position, rotation, scale }))
}
