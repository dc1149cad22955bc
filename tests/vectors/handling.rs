//! The `handling` suite.

use fwc_runtime::combat::{Look, Ray, Stance, WeaponEvent};
use serde_json::{Value, json};

use crate::content::Stage;
use crate::{check, items, only, text, time_step};

fn stance(names: &Value) -> Stance {
    let mut stance = Stance::default();
    for name in items(names) {
        *match text(name) {
            "ads" => &mut stance.ads,
            "crouching" => &mut stance.crouching,
            "moving" => &mut stance.moving,
            "airborne" => &mut stance.airborne,
            other => panic!("unknown stance {other}"),
        } = true;
    }
    stance
}

#[test]
fn handling() {
    check("handling", |case| {
        only(case, "handling script");
        let (mut stage, mut gun) = Stage::armed(case);
        let play = |step: &Value| {
            gun.set_stance(stance(&step[1]));
            match text(&step[0]) {
                "fire" => {
                    let mut fired = Value::Null;
                    let note = |event| {
                        if let WeaponEvent::Shot(shot) = event {
                            fired = json!([shot.cone, shot.kick.pitch, shot.kick.yaw]);
                        }
                    };
                    gun.fire_now(Look::default(), &mut |_: &Ray| None, &mut stage.arena, &mut stage.rng, note).unwrap();
                    fired
                }
                "tick" => {
                    for _ in 0..step[3].as_u64().unwrap_or(1) {
                        stage.tick(&mut gun, time_step(&step[2]), |_| {});
                    }
                    let (aim, camera) = (gun.aim_offset(), gun.camera_offset());
                    json!([aim.pitch, aim.yaw, camera.pitch, camera.yaw, gun.cone(), gun.ads_progress()])
                }
                other => panic!("unknown step {other}"),
            }
        };
        items(&case["script"]).iter().map(play).collect()
    });
}
