//! The `projectile` suite.

use fwc_runtime::combat::{Contact, Look, Ray, WeaponEvent};
use serde_json::json;

use crate::content::Stage;
use crate::{check, number, only};

#[test]
fn projectile() {
    check("projectile", |case| {
        only(case, "delivery maxInFlight falloff base yaw pitch dt wallZ every");
        let (Stage { mut arena, target, mut rng, .. }, mut gun) = Stage::armed(case);
        let mut wall = |ray: &Ray| {
            let distance = (case["wallZ"].as_f64()? - ray.origin[2]) / ray.direction[2];
            (0.0..=ray.length).contains(&distance).then(|| Contact::target(distance, target))
        };
        let [yaw, pitch] = ["yaw", "pitch"].map(|angle| case[angle].as_f64().unwrap_or(0.0));
        let look = Look::new([0.0; 3], yaw, pitch);
        let (mut path, mut end) = (Vec::new(), None);
        gun.set_trigger(true);
        // The round leaves on step 0.
        for step in 0u64.. {
            let note = |event| match event {
                WeaponEvent::Impact(impact) => {
                    end = Some(json!(["hit", step, impact.distance, impact.hit.unwrap().damage]))
                }
                WeaponEvent::Expired(_) => end = Some(json!(["expired", step])),
                _ => {}
            };
            gun.tick(number(&case["dt"]), look, &mut wall, &mut arena, &mut rng, note).unwrap();
            let [round] = gun.projectiles() else { break };
            if step > 0 && case["every"].as_u64().is_some_and(|every| step.is_multiple_of(every)) {
                let [x, y, z] = round.position;
                path.push(json!([step, x, y, z, round.distance]));
            }
        }
        json!({ "path": path, "end": end })
    });
}
