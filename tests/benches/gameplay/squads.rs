//! A tick of a hundred squads in a large level, against a hundred ticks of one squad in a small one.

use fwc_runtime::combat::{BodyId, WeaponEvent};
use fwc_runtime::squads::{Cover, Enemy, Squad, SquadEvent, SquadState, Surroundings};
use fwc_tests::yard::{Wall, Yard};
use fwc_tests::{bundle, get, timing};

const SQUADS: usize = 100;
const MEMBERS: usize = 10;
const FRAME: f64 = 1.0 / 60.0;
/// Three seconds: long enough for every member to search, peek and fire.
const FRAMES: usize = 180;
const YARD_SIDE: f64 = 45.0;

const CONTENT: &str = r#"(
    damage_types: { "kinetic": () },
    weapons: { "rifle": (
        rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 120), damage: (type: "kinetic", base: 20),
        magazine: (capacity: 30, reload: 1.8), handling: (spread: (base: 1)),
    ) },
    squads: { "squad": (roles: {
        "anchor": (weapon: "rifle", preferred_range: 12, shots: 3),
        "flanker": (weapon: "rifle", preferred_range: 9, flank_angle: 70),
    }) },
)"#;

pub fn run() {
    if !timing::is_wanted("squad_tick") {
        return;
    }
    let squad = get(&bundle(CONTENT), "squad");
    let (mut large, mut small) = (Level::new(&squad, SQUADS), Level::new(&squad, 1));
    assert_eq!([large.cover.points().len(), small.cover.points().len()], [10_000, 100]);
    large.play(FRAMES);
    small.play(FRAMES);
    timing::compare("squad_tick", 12, FRAMES, || large.play(FRAMES), || small.play(SQUADS * FRAMES));

    // Each fight has its own seed, so the two sides do the same work only on average.
    let work = |level: &Level| [level.shots, level.fights.iter().map(|fight| fight.yard.sight_lines).sum()];
    for (ours, baseline) in work(&large).into_iter().zip(work(&small)) {
        assert!((0.8..1.25).contains(&(ours as f64 / baseline as f64)), "the work differs: {ours} and {baseline}");
    }
}

/// Yards side by side, with all their cover in one index.
struct Level {
    cover: Cover,
    fights: Vec<Fight>,
    shots: u64,
}

/// Ten members against two players, who run round the yard's middle.
struct Fight {
    middle: [f64; 2],
    yard: Yard,
    squad: SquadState,
    time: f64,
}

impl Level {
    fn new(squad: &Squad, yards: usize) -> Self {
        let fights: Vec<_> = (0..yards).map(|index| Fight::new(squad, index)).collect();
        let cover = Cover::new(fights.iter().flat_map(|fight| fight.yard.cover_points())).unwrap();
        Self { cover, fights, shots: 0 }
    }

    #[inline(never)]
    fn play(&mut self, frames: usize) {
        for _ in 0..frames {
            for fight in &mut self.fights {
                self.shots += fight.tick(&self.cover);
            }
        }
    }
}

impl Fight {
    fn new(definition: &Squad, index: usize) -> Self {
        let [x, z] = [index % 10, index / 10].map(|place| place as f64 * YARD_SIDE);
        let yard = Yard::new((0..25).map(|wall| {
            let size = [[6.0, 2.0, 0.8], [0.8, 1.2, 6.0]][wall % 2];
            Wall::new(x + 7.0 * (wall % 5) as f64 - 14.0, z + 7.0 * (wall / 5) as f64 - 14.0, size)
        }));
        let mut squad = SquadState::new(definition, None, index as u64);
        for member in 0..MEMBERS {
            squad.add(member as u64, [x + 2.0 * member as f64 - 9.0, 0.0, z - 10.5]).unwrap();
        }
        Self { middle: [x, z], yard, squad, time: index as f64 }
    }

    /// Returns how many shots were fired. Members walk straight, since finding a way is the game's work.
    fn tick(&mut self, cover: &Cover) -> u64 {
        self.time += FRAME;
        let enemies = [0, 1].map(|player| {
            let (sin, cos) = (0.3 * self.time + 0.7 * player as f64).sin_cos();
            Enemy::new(BodyId::Tag(100 + player), [self.middle[0] + 4.5 * sin, 1.5, self.middle[1] + 4.5 * cos])
        });
        Yard::default().walk(&mut self.squad, FRAME);
        let mut shots = 0;
        let count = |event| shots += u64::from(matches!(event, SquadEvent::Weapon { event: WeaponEvent::Shot(_), .. }));
        self.squad.tick(FRAME, Surroundings::new(cover, &enemies), &mut self.yard, count).unwrap();
        shots
    }
}
