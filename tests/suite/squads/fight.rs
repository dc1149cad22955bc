//! Whole fights, judged from positions and walls alone.

use fwc_runtime::combat::{BodyId, WeaponEvent};
use fwc_runtime::squads::{Cover, Enemy, SquadEvent, SquadState, Surroundings};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::allocations;
use fwc_tests::yard::{Wall, Yard};

use super::{Drill, FRAME, enemy, muster, with_squad};

pub const ROLES: &str = r#"roles: {
    "anchor": (weapon: "rifle", preferred_range: 10, shots: 2),
    "flanker": (weapon: "rifle", preferred_range: 8, flank_angle: 60),
}"#;

/// Sixteen walls on a rough grid. Some are low enough to fire over.
pub fn random_yard(rng: &mut Rng) -> Yard {
    Yard::new((0..16).map(|place| {
        let [x, z] = [place % 4, place / 4].map(|step| 7.0 * f64::from(step) - 10.5 + rng.unit() - 0.5);
        let (length, height) = (3.0 + rng.unit(), if rng.below(3) == 0 { 1.2 } else { 2.2 });
        Wall::new(x, z, [[length, height, 0.6], [0.6, height, length], [3.0, height, 3.0]][rng.below(3) as usize])
    }))
}

/// Whether the line crosses one of the wall's four sides below its top. The yard answers the squads by another method.
pub fn is_blocked(walls: &[Wall], a: [f64; 3], b: [f64; 3]) -> bool {
    let crosses = |wall: &Wall, axis: usize, plane: f64| {
        let (other, share) = (2 - axis, (plane - a[axis]) / (b[axis] - a[axis]));
        let (along, height) = (a[other] + (b[other] - a[other]) * share, a[1] + (b[1] - a[1]) * share);
        (0.0..=1.0).contains(&share) && along >= wall.low[other] && along <= wall.high[other] && height <= wall.high[1]
    };
    walls.iter().any(|wall| {
        [0, 2].into_iter().any(|axis| crosses(wall, axis, wall.low[axis]) || crosses(wall, axis, wall.high[axis]))
    })
}

/// Two against four. Nobody is hurt, so it lasts as long as it is played.
#[derive(Clone)]
pub struct Fight {
    pub yard: Yard,
    pub cover: Cover,
    pub sides: [SquadState; 2],
}

impl Fight {
    pub fn new(bundle: &Bundle, seed: u64) -> Self {
        let yard = random_yard(&mut Rng::from_seed(seed));
        let two = muster(bundle, seed, &[[-3.0, 0.0, -7.0], [3.0, 0.0, -7.0]]);
        let four = muster(bundle, !seed, &[-6.0, -2.0, 2.0, 6.0].map(|x| [x, 0.0, 7.0]));
        let mut fight = Self { cover: yard.cover(), yard, sides: [two, four] };
        for side in 0..2 {
            let (heads, count) = fight.heads(1 - side);
            heads[..count].iter().for_each(|head| fight.sides[side].tell(*head, 1.0).unwrap());
        }
        fight
    }

    fn heads(&self, side: usize) -> ([Enemy; 4], usize) {
        let (mut heads, members) = ([enemy(0, 0.0, 0.0); 4], self.sides[side].members());
        for (head, member) in heads.iter_mut().zip(members) {
            let ([x, _, z], height) = (member.position(), if member.is_crouching() { 0.9 } else { 1.6 });
            *head = Enemy::new(BodyId::Tag(10 * side as u64 + member.tag()), [x, height, z]);
        }
        (heads, members.len())
    }

    /// Every shot is heard, and suppresses whoever it passes.
    pub fn frame(&mut self) {
        self.sides.iter_mut().for_each(|squad| self.yard.walk(squad, FRAME));
        self.cover.mark_held(self.sides.iter().flat_map(SquadState::held_points));
        for side in 0..2 {
            let ((own, _), (enemies, count)) = (self.heads(side), self.heads(1 - side));
            let [squad, others] = self.sides.get_disjoint_mut([side, 1 - side]).unwrap();
            let hear = |event| {
                if let SquadEvent::Weapon { member, event: WeaponEvent::Trace { from, to, .. }, .. } = event {
                    others.incoming_fire(from, to);
                    others.tell(own[member], 0.7).unwrap();
                }
            };
            squad.tick(FRAME, Surroundings::new(&self.cover, &enemies[..count]), &mut self.yard, hear).unwrap();
        }
    }
}

#[test]
fn in_ninety_seconds_of_two_against_four_nobody_is_exposed_for_more_than_three() {
    let bundle = with_squad(ROLES);
    let (mut faults, mut all_shots) = (Vec::new(), 0);
    for seed in 0..32 {
        let mut fight = Fight::new(&bundle, seed);
        let (mut stretches, mut longest, mut exposed_frames) = ([[0u32; 4]; 2], 0, 0);
        for _ in 0..1800 {
            fight.frame();
            for (side, stretches) in stretches.iter_mut().enumerate() {
                let ((own, count), (others, other_count)) = (fight.heads(side), fight.heads(1 - side));
                for (head, stretch) in own[..count].iter().zip(stretches) {
                    let sees = |other: &Enemy| !is_blocked(&fight.yard.walls, other.position, head.position);
                    *stretch = if others[..other_count].iter().any(sees) { *stretch + 1 } else { 0 };
                    longest = longest.max(*stretch);
                    exposed_frames += u32::from(*stretch > 0);
                }
            }
        }
        // Hiding for the whole fight would be no achievement.
        let shots = fight
            .sides
            .each_ref()
            .map(|side| side.members().iter().map(|one| one.weapon().counters().shots).sum::<u64>());
        all_shots += shots[0] + shots[1];
        let longest = f64::from(longest) * FRAME;
        println!(
            "seed {seed}: exposed for at most {longest:.2} s, and {exposed_frames} frames in all; {shots:?} shots"
        );
        if longest > 3.0 || exposed_frames == 0 || shots.contains(&0) {
            faults.push(seed);
        }
    }
    assert_eq!(faults, [0u64; 0]);
    assert!(all_shots > 32 * 150, "only {all_shots} shots");
}

#[test]
fn four_stay_hidden_from_two_players_who_work_round_them() {
    let bundle = with_squad(ROLES);
    let mut faults = Vec::new();
    for seed in 0..12 {
        let mut rng = Rng::from_seed(seed);
        let squad = muster(&bundle, seed, &[-6.0, -2.0, 2.0, 6.0].map(|x| [x, 0.0, 0.0]));
        let mut drill = Drill::new(squad, random_yard(&mut rng));
        let (start, mut stretches, mut longest) = (6.0 * rng.unit(), [0u32; 4], 0);
        for _ in 0..1800 {
            let players = [0, 1].map(|player| {
                let (sin, cos) = (start + 0.08 * drill.time + 0.3 * player as f64).sin_cos();
                enemy(player, 18.0 * sin, 18.0 * cos)
            });
            drill.play(FRAME, &players);
            for (member, stretch) in drill.squad.members().iter().zip(&mut stretches) {
                let ([x, _, z], height) = (member.position(), if member.is_crouching() { 0.9 } else { 1.6 });
                let is_exposed =
                    players.iter().any(|player| !is_blocked(&drill.yard.walls, player.position, [x, height, z]));
                *stretch = if is_exposed { *stretch + 1 } else { 0 };
                longest = longest.max(*stretch);
            }
        }
        let (longest, shots) = (f64::from(longest) * FRAME, drill.shots.len());
        println!("seed {seed}: exposed for at most {longest:.2} s; {shots} shots");
        if longest > 4.0 || shots < 10 {
            faults.push(seed);
        }
    }
    assert_eq!(faults, [0u64; 0]);
}

#[test]
fn a_fight_and_its_rollback_allocate_nothing_and_replay_exactly() {
    let mut fight = Fight::new(&with_squad(ROLES), 3);
    let start = fight.sides.clone();
    let mut ends = Vec::new();
    for _ in 0..2 {
        let allocated = allocations::during(|| {
            fight.sides.iter_mut().zip(&start).for_each(|(side, start)| side.clone_from(start));
            (0..600).for_each(|_| fight.frame());
        });
        assert_eq!(allocated.calls, 0);
        ends.push(fight.sides.each_ref().map(SquadState::snapshot));
    }
    assert_eq!(ends[0], ends[1]);
    assert_ne!(ends[0][0], start[0].snapshot());
}

/// The game moves everyone four times a second, and ticks the squad at several rates in between.
#[test]
fn the_same_surroundings_give_the_same_fight_at_any_step() {
    let roles = ["rifle", "pistol", "carbine", "bow", "torch", "mortar"]
        .map(|weapon| format!(r#""{weapon}": (weapon: "{weapon}", preferred_range: 12, shots: 2),"#));
    let bundle = with_squad(&format!("think_interval: 0.07, roles: {{ {} }}", roles.concat()));
    let play = |steps: &[f64]| {
        let squad = muster(&bundle, 1, &[-7.0, -5.0, -2.0, 2.0, 5.0, 7.0].map(|x| [x, 0.0, 0.0]));
        let mut drill = Drill::new(squad, random_yard(&mut Rng::from_seed(5)));
        for quarter in 0..160 {
            let (sin, cos) = (0.03 * f64::from(quarter)).sin_cos();
            drill.yard.walk(&mut drill.squad, 0.25);
            steps.iter().for_each(|dt| _ = drill.tick(*dt, &[enemy(0, 14.0 * sin, 14.0 * cos)]));
        }
        let shots =
            drill.shots.iter().map(|(time, member, shot)| ((time * 1e6).round(), *member, shot.origin, shot.direction));
        (shots.collect::<Vec<_>>(), drill.squad.snapshot())
    };
    let whole = play(&[0.25]);
    assert!((0..6).all(|member| whole.0.iter().any(|shot| shot.1 == member)), "someone never fired");
    for steps in [&[0.05; 5][..], &[0.01; 25], &[0.000_001, 0.0, 0.123_456, 0.126_543]] {
        let cut = play(steps);
        assert_eq!(cut.0, whole.0);
        assert_eq!(cut.1, whole.1);
    }
}
