//! Members act only on what they have seen or been told.

use fwc_runtime::Rng;
use fwc_runtime::combat::BodyId;
use fwc_runtime::squads::{Activity, SquadEvent};
use fwc_tests::yard::{Wall, Yard};

use super::fight::{ROLES, is_blocked, random_yard};
use super::{Drill, FRAME, enemy, muster, with_squad};

/// Two worlds differ only in where the enemy is while nobody can see it.
#[test]
fn where_an_unseen_enemy_is_changes_nothing() {
    let bundle = with_squad(ROLES);
    let (mut seen_frames, mut swapped_frames) = (0, 0);
    for seed in 0..6 {
        let mut rng = Rng::from_seed(seed);
        let squad = muster(&bundle, seed, &[[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);
        let mut real = Drill::new(squad, random_yard(&mut rng));
        let mut other = real.clone();
        let mut reported = Vec::new();
        for _ in 0..800 {
            real.yard.walk(&mut real.squad, FRAME);
            other.yard.walk(&mut other.squad, FRAME);
            let is_unseen =
                |position| real.squad.members().iter().all(|one| is_blocked(&real.yard.walls, one.eye(), position));
            let (sin, cos) = (0.25 * real.time).sin_cos();
            let (player, decoy) =
                (enemy(0, 14.0 * sin, 14.0 * cos), enemy(0, 40.0 * rng.unit() - 20.0, 40.0 * rng.unit() - 20.0));
            let is_swapped = is_unseen(player.position) && is_unseen(decoy.position);
            if !is_unseen(player.position) {
                reported.push(player.position);
                seen_frames += 1;
            }
            swapped_frames += u32::from(is_swapped);
            assert_eq!(real.tick(FRAME, &[player]), other.tick(FRAME, &[if is_swapped { decoy } else { player }]));
            for member in real.squad.members() {
                let mut known = member.threats().iter().map(|threat| threat.position).chain(member.aim());
                assert!(known.all(|position| reported.contains(&position)));
            }
        }
        assert_eq!(real.squad.snapshot(), other.squad.snapshot());
    }
    assert!(seen_frames > 300 && swapped_frames > 1000, "{seen_frames} and {swapped_frames}");
}

#[test]
fn a_member_fires_where_it_was_told_until_that_is_old_and_then_forgets() {
    let bundle = with_squad(r#"senses: (sight_range: 6), roles: { "one": (weapon: "laser") }"#);
    let mut drill = Drill::new(muster(&bundle, 0, &[[0.0; 3]]), Yard::default());
    let truth = [enemy(7, -9.0, 0.0)];
    drill.play(2.0, &truth);
    assert_eq!((drill.squad.members()[0].activity(), drill.shots.len()), (Activity::Idle, 0));

    drill.squad.tell(enemy(7, 0.0, 10.0), 1.0).unwrap();
    drill.play(10.0, &truth);
    let threat = drill.squad.members()[0].threats()[0];
    assert!((threat.confidence - 0.5).abs() < 1e-9 && threat.age() == 10.0 && !threat.is_firsthand, "{threat:?}");
    drill.play(8.9, &truth);
    assert_eq!(drill.squad.members()[0].activity(), Activity::WithoutCover);
    assert!(drill.shots.iter().all(|(.., shot)| shot.direction[0] == 0.0 && shot.direction[2] > 0.99));
    assert!((13.3..=14.0).contains(&drill.shots.last().unwrap().0));
    drill.play(0.2, &truth);
    assert_eq!((drill.squad.members()[0].activity(), drill.squad.members()[0].threats()), (Activity::Idle, &[][..]));
}

#[test]
fn a_sighting_is_called_out_to_mates_in_earshot() {
    for (senses, expected) in [("", [1.0, 0.8, 0.0]), ("callout_confidence: 0", [1.0, 0.0, 0.0])] {
        let bundle = with_squad(&format!(r#"senses: ({senses}), roles: {{ "one": (weapon: "laser") }}"#));
        let squad = muster(&bundle, 0, &[[0.0, 0.0, 1.0], [0.0, 0.0, -5.0], [0.0, 0.0, -50.0]]);
        let mut drill = Drill::new(squad, Yard::new([Wall::new(0.0, 0.0, [200.0, 9.0, 0.5])]));
        let events = drill.tick(0.1, &[enemy(7, 0.0, 9.0)]);
        assert!(matches!(events[0], SquadEvent::Spotted { member: 0, enemy: BodyId::Tag(7), .. }));
        let sure =
            drill.squad.members().iter().map(|one| one.threats().first().map_or(0.0, |threat| threat.confidence));
        assert_eq!(sure.collect::<Vec<_>>(), expected);
        drill.squad.forget(BodyId::Tag(7));
        assert!(drill.squad.members().iter().all(|one| one.threats().is_empty()));
    }
}

#[test]
fn a_member_keeps_its_six_strongest_threats() {
    let mut squad = muster(&with_squad(ROLES), 0, &[[0.0; 3]]);
    for (tag, confidence) in (0..).zip([0.3, 0.9, 0.04, 0.5, 0.2, 1.0, 0.6, 0.1, 0.7]) {
        squad.tell(enemy(tag, 5.0, 5.0), confidence).unwrap();
    }
    let kept: Vec<_> = squad.members()[0].threats().iter().map(|threat| threat.enemy).collect();
    assert_eq!(kept, [5, 1, 8, 6, 3, 0].map(BodyId::Tag));
    assert!(squad.tell(enemy(0, f64::NAN, 0.0), 1.0).is_err());
}
