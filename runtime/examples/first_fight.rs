//! Plays the sample game's first mission with nothing but `fwc-runtime`:
//!
//! ```sh
//! cargo run --release -- build content/
//! cargo run -p fwc-runtime --example first_fight -- build/content.fwb
//! ```

use std::error::Error;
use std::io::Write;

use fwc_runtime::combat::{Arena, Contact, Look, Ray, Target, WeaponState};
use fwc_runtime::loot::{Drops, Loot, LootTable};
use fwc_runtime::missions::Campaign;
use fwc_runtime::missions::{Mission, MissionStatus};
use fwc_runtime::progression::Experience;
use fwc_runtime::{Bundle, Rng};

const FRAME: f64 = 1.0 / 60.0;
const METRES_AWAY: f64 = 12.0;
const GIVE_UP_AFTER: f64 = 60.0;

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    let run = || {
        let path = std::env::args_os().nth(1).ok_or("give the path of the sample game's bundle")?;
        let bytes = std::fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        play(&Bundle::open(bytes)?, &mut std::io::stdout())
    };
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(1, |()| 0).into()
}

/// Tells the story of the fight to `log`.
pub fn play(bundle: &Bundle, log: &mut impl Write) -> Result<(), Box<dyn Error>> {
    // Loading: this is where names are looked up and memory is allocated.
    let scavenger: Target = bundle.lookup("scavenger")?;
    let pockets: LootTable = bundle.lookup("scavenger")?;
    let mission: Mission = bundle.lookup("landfall")?;
    let mut arena = Arena::new(&bundle.lookup("pve")?, 1);
    let mut gun = WeaponState::new(&bundle.lookup("rifle")?);
    let mut hero = Experience::new(&bundle.lookup("hero")?);
    let mut campaign = Campaign::new(bundle);
    let mut drops = Drops::for_table(&pockets);
    let mut rng = Rng::from_seed(1);

    campaign.accept(mission.handle(), |_| {})?;
    writeln!(log, "Accepted {}", mission.title())?;
    let mut enemy = arena.add(scavenger.handle())?;
    let mut time = 0.0;
    gun.set_trigger(true);

    while campaign.status(mission.handle())? != MissionStatus::Ready {
        time += FRAME;
        if time > GIVE_UP_AFTER {
            return Err("the mission takes more than a rifle and scavengers".into());
        }
        // A real game asks its physics what each ray meets. Here every shot hits.
        let mut scene = |_: &Ray| Some(Contact::target(METRES_AWAY, enemy));
        arena.tick(FRAME, |_| {});
        gun.tick(FRAME, Look::default(), &mut scene, &mut arena, &mut rng, |_| {})?;

        if arena.health(enemy) == Some(0.0) {
            writeln!(log, "Killed a {} at {time:.2} s", scavenger.name())?;
            campaign.kill(scavenger.handle())?;
            pockets.roll(&mut rng, &mut drops);
            for loot in &drops {
                match loot {
                    Loot::Item { item, count, .. } => writeln!(log, "  found {count} x {}", bundle.get(item)?.name())?,
                    Loot::Currency { currency, amount, .. } => {
                        writeln!(log, "  found {amount} {}", bundle.get(currency)?.name())?;
                    }
                    Loot::Gear(gear) => writeln!(log, "  found a {}", gear.name())?,
                    _ => {}
                }
            }
            arena.remove(enemy);
            enemy = arena.add(scavenger.handle())?;
        }
        campaign.tick(FRAME, |_| {});
    }

    // This hero has no pack to overfill, so the rewards are always taken.
    campaign.turn_in(mission.handle(), |_, _| true, |_| {})?;
    let xp = mission.rewards().xp();
    writeln!(log, "Completed {} for {xp} XP", mission.title())?;
    for level in hero.grant(xp) {
        writeln!(log, "Reached level {level}")?;
    }
    Ok(())
}
