//! Residents saved, restored and patched.

use std::collections::BTreeSet;

use fwc_runtime::routines::{Residents, ResidentsSnapshot};
use fwc_runtime::{Error, Rng};
use fwc_tests::{bundle, bundle_from_json, get};
use serde_json::json;

use super::nearness::{crowd, meddle};
use super::{assert_near, content, plans_that_can_be_kept};

#[test]
fn a_town_that_is_saved_at_every_turn_goes_on_as_one_that_is_not() {
    let mut content =
        content(&plans_that_can_be_kept(&mut Rng::from_seed(1), 8), json!({ "near_radius": 30, "budget": 12 }));
    let plain = bundle_from_json(&content);
    // Each new id sorts first, so every handle moves.
    content["needs"]["!"] = json!({ "decay": 1 });
    content["places"]["!"] = json!({ "position": [1, 2, 3] });
    content["routines"]["!"] = json!({ "needs": ["!", "food", "dirt"], "stops": [{ "place": "!", "arrive_at": 0 }] });
    let other = bundle_from_json(&content);
    let play = |is_saved: bool| {
        let (mut rng, mut pinned, mut events, mut bundle) = (Rng::from_seed(2), BTreeSet::new(), Vec::new(), &plain);
        let mut residents = crowd(bundle, 50, &mut rng);
        for turn in 0..300 {
            meddle(&mut residents, bundle, &mut pinned, &mut rng);
            residents.tick(4.0 * rng.unit(), &[[100.0 * rng.unit(), 0.0, 0.0]], |event| events.push(event));
            if is_saved {
                let save: ResidentsSnapshot =
                    postcard::from_bytes(&postcard::to_allocvec(&residents.snapshot()).unwrap()).unwrap();
                bundle = [&other, &plain][turn % 2];
                residents = Residents::restore(bundle, &save).unwrap();
                assert_eq!(residents.adjustments(), []);
            }
        }
        (residents.snapshot(), events)
    };
    assert_eq!(play(true), play(false));
}

const OLD: &str = r#"(
    needs: { "food": (decay: 0.1), "rest": (decay: 0.01), "faith": (decay: 0) },
    places: { "home": (position: [0, 0, 0]), "shed": (position: [9, 0, 0]) },
    routines: {
        "smith": (needs: ["food", "rest", "faith"], stops: [(place: "home", arrive_at: 0)]),
        "monk": (stops: [(place: "home", arrive_at: 0)]),
    },
    populations: { "town": (near_radius: 20) },
)"#;

const NEW: &str = r#"(
    needs: { "meals": (was: ["food"], decay: 0.5), "rest": (decay: 0.01, max: 50), "fun": (decay: 1, start: 70) },
    places: { "house": (was: ["home"], position: [0, 0, 0]) },
    routines: { "farrier": (was: ["smith"], needs: ["meals", "rest", "fun"], stops: [(place: "house", arrive_at: 0)]) },
)"#;

#[test]
fn a_patch_changes_the_future_and_not_the_past() {
    let (old, new) = (bundle(OLD), bundle(NEW));
    let mut residents = Residents::new(&get(&old, "town"), 2, 0.0);
    let [monk, smith] = ["monk", "smith"].map(|routine| residents.add(old.find(routine).unwrap(), 0.0).unwrap());
    for (place, position) in [("home", [1.0, 2.0, 3.0]), ("shed", [0.0; 3])] {
        residents.set_place(smith, old.find(place).unwrap(), position).unwrap();
    }
    residents.tick(100.0, &[[0.0; 3]], drop);
    residents.retune(&new).unwrap();
    assert_eq!(
        Vec::from_iter(residents.adjustments().iter().map(ToString::to_string)),
        [
            r#"need "faith": removed (1)"#,
            r#"need "rest": reduced (1)"#,
            r#"place "shed": removed (1)"#,
            r#"population "town": removed (1)"#,
            r#"resident "monk": removed (1)"#,
        ]
    );
    assert!(residents.is_removed() && residents.near().eq([smith]));
    residents.tick(10.0, &[[0.0; 3]], drop);
    assert_near(
        ["meals", "rest", "fun"].map(|need| residents.need(smith, new.find(need).unwrap()).unwrap()),
        [85.0, 49.9, 60.0],
    );
    assert_eq!([smith, monk].map(|one| residents.position(one)), [Some([1.0, 2.0, 3.0]), None]);
    assert!(residents.add(old.find("smith").unwrap(), 0.0).is_err());
    assert_ne!(residents.add(new.find("farrier").unwrap(), 0.0).unwrap(), monk);
}

#[test]
fn a_save_that_play_could_not_have_made_is_refused() {
    let bundle = bundle(OLD);
    let mut residents = Residents::new(&get(&bundle, "town"), 1, 0.0);
    residents.add(bundle.find("smith").unwrap(), 0.0).unwrap();
    let mut save = serde_json::to_value(residents.snapshot()).unwrap();
    save["slots"][0]["delay"] = i64::MIN.into();
    let restored = Residents::restore(&bundle, &serde_json::from_value(save).unwrap());
    assert!(matches!(restored, Err(Error::BadSnapshot { .. })));
}
