//! A game that calls at random.

use fwc_runtime::combat::Target;
use fwc_runtime::loot::Item;
use fwc_runtime::missions::{Campaign, Encounter, Flag, Injection, Mission, Signal};
use fwc_runtime::{Bundle, Handle, Kind, Rng};

use super::game::Hear;

fn any<K: Kind>(bundle: &Bundle, rng: &mut Rng) -> Handle<K> {
    bundle.handle_at(rng.below(bundle.handles::<K>().len() as u64) as usize).unwrap()
}

/// One call that a game might make, sensible or not. Returns whether it was accepted.
pub fn meddle(campaign: &mut Campaign, rng: &mut Rng, events: Hear) -> bool {
    let bundle = campaign.bundle().clone();
    let (mission, encounter) = (any::<Mission>(&bundle, rng), any::<Encounter>(&bundle, rng));
    let host = bundle.get(any::<Encounter>(&bundle, rng)).unwrap();
    let phase = host.phases().nth(rng.below(host.phases().len() as u64) as usize).unwrap();
    match rng.below(24) {
        0 => campaign.accept(mission, events).is_ok(),
        1..=3 => campaign.grant(mission, events).is_ok(),
        4 => campaign.turn_in(mission, |_, _| true, events).is_ok(),
        5 => campaign.abandon(mission, events).is_ok(),
        6 => campaign.start(encounter, events).is_ok(),
        7 => campaign.force(&phase, events).is_ok(),
        8 => campaign.skip(encounter, events).is_ok(),
        9 => campaign.fail(encounter, events).is_ok(),
        10 | 11 => campaign.retry(encounter, events).is_ok(),
        12 => campaign.inject(encounter, Injection::After(&phase)).is_ok(),
        13 => campaign.inject(encounter, Injection::Inside(&phase, 0)).is_ok(),
        14 => campaign.kill(any::<Target>(&bundle, rng)).is_ok(),
        15 => campaign.collect(any::<Item>(&bundle, rng), 7).is_ok(),
        16 => campaign.set_flag(any::<Flag>(&bundle, rng), rng.below(2) == 0).is_ok(),
        17 => campaign.set_signal(any::<Signal>(&bundle, rng), 0.0).is_ok(),
        18 | 19 => campaign.add_to_signal(any::<Signal>(&bundle, rng), rng.unit() * 4.0).is_ok(),
        _ => {
            campaign.tick(rng.unit().powi(3) * 20.0, events);
            true
        }
    }
}
