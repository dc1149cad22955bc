//! The `weapon` suite.

use fwc_runtime::combat::WeaponEvent;
use serde_json::{Value, json};

use crate::content::Stage;
use crate::{check, items, text};

#[test]
fn weapon() {
    check("weapon", |case| {
        let (mut stage, mut gun) = Stage::armed(case);
        let play = |step: &Value| match text(&step[0]) {
            "trigger" => gun.set_trigger(step[1] == true).into(),
            "cancel" => gun.cancel_reload().into(),
            "reload" => gun.reload().into(),
            "interrupt" => gun.interrupt_reload().into(),
            "resume" => gun.resume_reload().into(),
            "tick" => {
                let mut shots = Vec::new();
                for i in 0..step[2].as_u64().unwrap_or(1) {
                    // JSON spells a time that is not finite as null.
                    let dt = step[1].as_f64().unwrap_or(f64::NAN);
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
