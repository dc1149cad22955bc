//! The `status` suite.

use fwc_runtime::combat::{ArenaEvent, Dose, Hit};
use serde_json::{Value, json};

use crate::content::Stage;
use crate::{check, items, number, only, text, time_step};

fn apply(stage: &mut Stage, id: &str, scales: &Value) -> Option<Value> {
    only(scales, "chanceScale durationScale magnitudeScale");
    let mut dose = Dose::new(stage.bundle.find(id).ok()?);
    dose.chance_scale = scales["chanceScale"].as_f64().map_or(dose.chance_scale, |scale| scale.max(0.0));
    dose.duration_scale = scales["durationScale"].as_f64().unwrap_or(dose.duration_scale);
    dose.magnitude_scale = scales["magnitudeScale"].as_f64().unwrap_or(dose.magnitude_scale);
    let applied = stage.arena.apply(stage.target, dose, None, &mut stage.rng).unwrap();
    Some(json!([format!("{:?}", applied.outcome).to_lowercase(), applied.stacks, applied.remaining * 1000.0]))
}

fn hit(stage: &mut Stage, damage_type: &str, base: f64) -> Option<Value> {
    let hit = Hit::new(stage.bundle.find(damage_type).ok()?, base);
    let report = stage.arena.hit(stage.target, &hit, &mut stage.rng, |_| {}).unwrap();
    Some(json!([report.armor, report.damage]))
}

fn tick(stage: &mut Stage, dt: f64, ticks: u64) -> Value {
    let (mut events, id) = (Vec::new(), |status| stage.bundle.id(status).unwrap());
    for i in 0..ticks {
        stage.arena.tick(dt, |event| {
            events.push(match event {
                ArenaEvent::Pulse(pulse) => {
                    json!([i, "damage", id(pulse.status), pulse.stacks, pulse.base, pulse.damage])
                }
                ArenaEvent::StatPulse { status, stacks, delta, .. } => json!([i, "stat", id(status), stacks, delta]),
                ArenaEvent::Expired { status, .. } => json!([i, "expired", id(status)]),
                other => panic!("a tick told of {other:?}"),
            });
        });
    }
    events.into()
}

#[test]
fn status() {
    check("status", |case| {
        only(case, "table zones target statuses script");
        let mut stage = Stage::new(case);
        let play = |step: &Value| match text(&step[0]) {
            "apply" => apply(&mut stage, text(&step[1]), &step[2]),
            "hit" => hit(&mut stage, text(&step[1]), number(&step[2])),
            "tick" => Some(tick(&mut stage, time_step(&step[1]), step[2].as_u64().unwrap_or(1))),
            other => panic!("unknown step {other}"),
        };
        items(&case["script"]).iter().map(play).collect()
    });
}
