//! Zone, crit draw, type, armour and health, over hits in a random order.

use std::hint::black_box;

use fwc_runtime::Rng;
use fwc_runtime::combat::Hit;
use fwc_tests::timing::compare;

use super::{Game, TARGETS, TYPES, enemies};

const HITS: usize = 512;
const PASSES: usize = 64;

pub fn run() {
    let (mut game, mut enemies, mut rng) = (Game::new(), enemies(), Rng::from_seed(1));
    let mut draw = |bound: usize| rng.below(bound as u64) as usize;
    let plain: Vec<_> = (0..HITS).map(|_| (draw(TARGETS), draw(4), draw(3), 10.0 + draw(40) as f64)).collect();
    let types = TYPES.map(|id| game.bundle.find(id).unwrap());
    let handles: Vec<_> = plain
        .iter()
        .map(|&(target, sort, zone, base)| (game.targets[target], types[sort], game.zones[zone], base))
        .collect();

    let ours = || {
        let (mut rng, mut total) = (Rng::from_seed(2), 0.0);
        for _ in 0..PASSES {
            for &(target, damage_type, zone, base) in black_box(&handles) {
                let mut hit = Hit::new(damage_type, base);
                hit.zone = Some(zone);
                total += game.arena.hit(target, &hit, &mut rng, |_| {}).unwrap().damage;
            }
        }
        (total, game.arena.health(game.targets[1]).unwrap(), rng)
    };
    let baseline = || {
        let (mut rng, mut total) = (Rng::from_seed(2), 0.0);
        for _ in 0..PASSES {
            for &(target, damage_type, zone, base) in black_box(&plain) {
                total += enemies[target].hit(damage_type, zone, base, &mut rng);
            }
        }
        (total, enemies[1].health, rng)
    };
    let (ours, baseline) = compare("damage_hit", 2000, HITS * PASSES, ours, baseline);
    assert_eq!(ours, baseline);
}
