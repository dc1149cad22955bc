//! Squads saved, restored and patched.

use fwc_runtime::Error;
use fwc_runtime::combat::WeaponState;
use fwc_runtime::squads::{SquadSnapshot, SquadState};
use fwc_tests::{bundle, get};

use super::fight::{Fight, ROLES};
use super::{WEAPONS, with_squad};

#[test]
fn a_fight_that_is_saved_at_every_turn_ends_as_one_that_is_not() {
    let plain = with_squad(ROLES);
    // Each new id sorts first, so every handle moves.
    let weapons = WEAPONS.replace(r#""laser":"#, r#""aaa": (extends: "rifle"), "laser":"#);
    let other = bundle(&format!(r#"({weapons} squads: {{ "squad": ({ROLES}), "aaa": ({ROLES}) }})"#));
    let (mut straight, mut broken) = (Fight::new(&plain, 4), Fight::new(&plain, 4));
    for frame in 0..600 {
        straight.frame();
        broken.frame();
        for side in broken.sides.iter_mut().filter(|_| frame % 3 == 0) {
            let save: SquadSnapshot = postcard::from_bytes(&postcard::to_allocvec(&side.snapshot()).unwrap()).unwrap();
            let facings = |squad: &SquadState| Vec::from_iter(squad.members().iter().map(|one| one.cover_point()));
            let before = facings(side);
            *side = SquadState::restore([&plain, &other][frame % 2], &save).unwrap();
            assert_eq!((side.adjustments(), facings(side)), (&[][..], before));
        }
    }
    assert_eq!(straight.sides.map(|side| side.snapshot()), broken.sides.map(|side| side.snapshot()));
}

#[test]
fn a_patch_keeps_what_it_can_and_says_what_it_changed() {
    let old = with_squad(ROLES);
    let mut fight = Fight::new(&old, 4);
    (0..100).for_each(|_| fight.frame());
    *fight.sides[1].members_mut()[2].weapon_mut() = WeaponState::new(&get(&old, "bow"));
    let patched = |fields: &str| {
        let mut fight = fight.clone();
        fight.sides[1].retune(&with_squad(fields)).unwrap();
        let squad = fight.sides[1].clone();
        (0..40).for_each(|_| fight.frame());
        let members = squad.members().iter().map(|one| format!("{} {}", one.role().id(), one.weapon().weapon().id()));
        let changes = squad.adjustments().iter().map(ToString::to_string);
        members.chain(changes).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        patched(&ROLES.replace(r#""anchor": ("#, r#""rock": (was: ["anchor"], "#)),
        "rock rifle, flanker rifle, rock bow, flanker rifle"
    );
    assert_eq!(
        patched(r#"senses: (max_threats: 1), roles: { "anchor": (weapon: "rifle"), "scout": (weapon: "pistol") }"#),
        "anchor rifle, scout pistol, anchor bow, scout pistol, \
         role \"flanker\": reset (2), threat \"squad\": reduced (4), weapon \"rifle\": reset (2)"
    );

    let mut gone = fight.sides[0].clone();
    gone.retune(&bundle(&format!("({WEAPONS})"))).unwrap();
    assert!(gone.is_removed() && gone.members().is_empty() && gone.add(0, [0.0; 3]).is_err());
    assert_eq!(gone.adjustments().len(), 3);
}

#[test]
fn a_save_that_play_could_not_have_made_is_refused() {
    let bundle = with_squad(ROLES);
    let mut save = serde_json::to_value(Fight::new(&bundle, 0).sides[0].snapshot()).unwrap();
    save["members"][0]["position"][0] = 1e300.into();
    let restored = SquadState::restore(&bundle, &serde_json::from_value(save).unwrap());
    assert!(matches!(restored, Err(Error::BadSnapshot { .. })));
}
