//! The `weapon` suite.

use fwc_runtime::combat::WeaponEvent;
use serde_json::{Value, json};

use crate::content::Stage;
use crate::{check, items, only, text, time_step};

#[test]
fn weapon() {
    check("weapon", |case| {
        only(case, "weapon maxShotsPerTick script");
        let (mut stage, mut gun) = Stage::armed(case);
        let play = |step: &Value| match text(&step[0]) {
            "trigger" => {
                gun.set_trigger(step[1] == true);
                Value::Null
            }
            "cancel" => {
                gun.cancel_reload();
                Value::Null
            }
            "reload" => gun.reload().into(),
            "interrupt" => gun.interrupt_reload().into(),
            "resume" => gun.resume_reload().into(),
            "tick" => {
                let mut shots = Vec::new();
                for i in 0..step[2].as_u64().unwrap_or(1) {
                    let dt = time_step(&step[1]);
                    stage.tick(&mut gun, dt, |event| shots.extend(matches!(event, WeaponEvent::Shot(_)).then_some(i)));
                }
                let state = format!("{:?}", gun.reload_state()).to_lowercase();
                json!([shots, gun.loaded(), gun.reserve(), state, gun.reload_fraction(), gun.burst_left()])
            }
            other => panic!("unknown step {other}"),
        };
        items(&case["script"]).iter().map(play).collect()
    });
}
