//! Which point a member takes.

use std::f64::consts::PI;

use fwc_runtime::Rng;
use fwc_runtime::squads::{Activity, Cover, CoverPoint, SquadState, Surroundings};
use fwc_tests::yard::{Wall, Yard, distance};

use super::fight::{is_blocked, random_yard};
use super::{Drill, FRAME, enemy, muster, with_squad};

/// The documented score, worked out for every point of the yard.
#[test]
fn the_first_choice_is_the_best_by_the_documented_score() {
    let mut choices = 0;
    for (written, [hidden, range, flank, near, retreat, taken, detour]) in [
        ("", [3.0, 1.0, 1.0, 0.6, 0.0, 2.0, 1.2]),
        (
            "hidden: 1, range: 2, flank: 4, near: 0.1, retreat: 0.7, taken: 0.3, detour: 0.2",
            [1.0, 2.0, 4.0, 0.1, 0.7, 0.3, 0.2],
        ),
    ] {
        let bundle = with_squad(&format!(
            r#"cover: (longest_dash: 100), senses: (sight_range: 0, fresh_age: 0), weights: (no_shot: 0),
            roles: {{ "one": (weapon: "laser", preferred_range: 9, flank_angle: 50, weights: ({written})) }}"#
        ));
        for seed in 0..60 {
            let mut rng = Rng::from_seed(seed);
            let yard = random_yard(&mut rng);
            let starts = [0, 1, 2].map(|_| [16.0 * rng.unit() - 8.0, 0.0, 0.0]);
            let threats = [1.0, 0.6, 0.2].map(|confidence| ([30.0 * rng.unit() - 15.0, 1.5, 7.0], confidence));
            let mut drill = Drill::new(muster(&bundle, seed, &starts), yard);
            for (tag, ([x, _, z], confidence)) in (0..).zip(threats) {
                drill.squad.tell(enemy(tag, x, z), confidence).unwrap();
            }
            drill.tick(0.1, &[]);

            let (walls, centre) = (&drill.yard.walls, starts.iter().map(|start| start[0]).sum::<f64>() / 3.0);
            let mut held = Vec::new();
            for (start, member) in starts.into_iter().zip(drill.squad.members()) {
                let score = |at @ [x, _, z]: [f64; 3]| {
                    let hides = |threat: [f64; 3]| {
                        let [across, along] = [threat[2] - z, x - threat[0]].map(|part| part / distance(at, threat));
                        [0.0, 0.4, -0.4]
                            .iter()
                            .all(|side| is_blocked(walls, threat, [x + across * side, 0.9, z + along * side]))
                    };
                    let share =
                        threats.iter().filter(|threat| hides(threat.0)).map(|threat| threat.1).sum::<f64>() / 1.8;
                    let nearest = threats.iter().map(|threat| distance(at, threat.0)).fold(f64::MAX, f64::min);
                    let [to_point, to_centre, apart] = [
                        distance(threats[0].0, at),
                        distance(threats[0].0, [centre, 0.0, 0.0]),
                        distance(at, [centre, 0.0, 0.0]),
                    ];
                    let angle =
                        ((to_point.powi(2) + to_centre.powi(2) - apart.powi(2)) / (2.0 * to_point * to_centre)).acos();
                    let score = hidden * share
                        + range * (1.0 - (nearest - 9.0).abs() / 9.0).max(0.0)
                        + flank * (1.0 - (angle - 50f64.to_radians()).abs() / PI)
                        + near * (1.0 - distance(start, at) / 12.0)
                        + retreat * (nearest / 12.0).min(1.0)
                        - taken * f64::from(held.contains(&at))
                        - detour * f64::from(is_blocked(walls, [start[0], 0.4, start[2]], [x, 0.4, z]));
                    (share > 0.0).then_some((score, at))
                };
                let mut points: Vec<_> = drill.cover.points().iter().map(|point| point.position).collect();
                points.retain(|point| distance(start, *point) <= 12.0);
                points.sort_by(|a, b| distance(start, *a).total_cmp(&distance(start, *b)));
                let best = points.into_iter().take(24).filter_map(score).max_by(|a, b| a.0.total_cmp(&b.0));
                assert_eq!(member.destination(), best.map(|(_, at)| at), "seed {seed}");
                held.extend(member.destination());
                choices += usize::from(best.is_some());
            }
        }
    }
    assert!(choices > 300);
}

const ONE: &str = r#"roles: { "one": (weapon: "laser", preferred_range: 10, retreat_below: 0.3) }"#;

fn point_of(drill: &Drill) -> [f64; 3] {
    drill.squad.members()[0].cover_point().unwrap().position
}

#[test]
fn a_member_that_is_flanked_goes_round_its_wall() {
    let yard = Yard::new([Wall::new(0.0, 0.0, [4.0, 2.0, 0.6])]);
    let mut drill = Drill::new(muster(&with_squad(ONE), 0, &[[3.0, 0.0, -2.0]]), yard);
    drill.play(3.0, &[enemy(0, 0.0, 10.0)]);
    assert!(point_of(&drill)[2] < 0.0);
    drill.play(2.5, &[enemy(0, 0.0, -10.0)]);
    assert!(point_of(&drill)[2] > 0.0 && drill.squad.members()[0].position()[2] > 0.0);
}

#[test]
fn a_member_that_is_badly_hurt_stops_firing_and_falls_back() {
    let yard = Yard::new([Wall::new(0.0, 0.0, [3.0, 1.2, 0.6]), Wall::new(6.0, -1.0, [3.0, 1.2, 0.6])]);
    let bundle = with_squad(&format!("cover: (enemy_drift: 1), {}", ONE.replace("range: 10", "range: 5")));
    let (mut drill, player) = (Drill::new(muster(&bundle, 0, &[[0.0, 0.0, -1.0]]), yard), [enemy(0, 0.0, 4.0)]);
    drill.play(6.0, &player);
    assert!(point_of(&drill)[0] == 0.0 && !drill.shots.is_empty());
    drill.squad.members_mut()[0].set_health(0.3);
    drill.shots.clear();
    drill.play(8.0, &player);
    assert!(point_of(&drill)[0] == 6.0 && drill.shots.is_empty(), "{:?}", point_of(&drill));
    drill.squad.members_mut()[0].set_health(0.0);
    drill.play(0.1, &player);
    assert_eq!((drill.squad.members()[0].activity(), drill.squad.held_points().count()), (Activity::Down, 0));
}

#[test]
fn a_point_that_the_game_cannot_walk_it_to_is_given_up() {
    let yard = Yard::new([Wall::new(-3.0, 0.0, [3.0, 2.0, 0.6]), Wall::new(4.0, 0.0, [3.0, 2.0, 0.6])]);
    let mut drill = Drill::new(muster(&with_squad(ONE), 0, &[[0.0, 0.0, -2.0]]), yard);
    drill.tick(0.1, &[enemy(0, 0.0, 10.0)]);
    let first = point_of(&drill);
    drill.tick(1.0, &[enemy(0, 0.0, 10.0)]);
    assert!(first[0] < 0.0 && point_of(&drill)[0] > 0.0);
}

#[test]
fn squads_that_share_cover_keep_to_points_of_their_own() {
    let mut yard = Yard::new([Wall::new(0.0, 0.0, [30.0, 1.2, 0.6])]);
    let mut cover = Cover::new([-2.0, 0.0, 2.0].map(|x| CoverPoint::new([x, 0.0, -1.0], 0.0))).unwrap();
    let mut squads = [1, 2, 3].map(|seed| muster(&with_squad(ONE), seed, &[[0.0, 0.0, -2.0]]));
    for _ in 0..200 {
        cover.mark_held(squads.iter().flat_map(SquadState::held_points));
        for squad in &mut squads {
            yard.walk(squad, FRAME);
            squad.tick(FRAME, Surroundings::new(&cover, &[enemy(0, 0.0, 10.0)]), &mut yard, drop).unwrap();
        }
    }
    let mut held: Vec<_> = squads.iter().flat_map(SquadState::held_points).map(|point| point[0]).collect();
    held.sort_by(f64::total_cmp);
    assert_eq!(held, [-2.0, 0.0, 2.0]);
}

#[test]
fn roles_are_dealt_in_order_and_then_again() {
    let bundle =
        with_squad(r#"roles: { "z": (weapon: "laser"), "a": (weapon: "bow", count: 2), "m": (weapon: "rifle") }"#);
    let squad = muster(&bundle, 0, &[[0.0; 3]; 7]);
    assert_eq!(squad.members().iter().map(|one| one.role().id()).collect::<String>(), "zaamzaa");
    assert_eq!((squad.squad().size(), squad.members()[5].weapon().weapon().id()), (4, "bow"));
}
