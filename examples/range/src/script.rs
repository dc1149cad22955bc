//! Play with no window. `range_day.script` shows what a script is.

use fwc_runtime::combat::Look;
use glam::DVec3;

use crate::Result;
use crate::game::{Game, Input};

pub const FRAME: f64 = 1.0 / 60.0;

/// Calls `watch` after each frame.
pub fn play(script: &str, game: &mut Game, mut watch: impl FnMut(&Game)) -> Result {
    for (number, line) in (1..).zip(script.trim_start_matches('\u{feff}').lines()) {
        let (frames, mut input) = read(line, game.eye).map_err(|error| format!("line {number}: {error}"))?;
        for _ in 0..frames {
            game.tick(FRAME, input)?;
            watch(game);
            (input.turn, input.take, input.spar) = ([0.0; 2], None, false);
        }
    }
    Ok(())
}

/// How many frames a line lasts, and its input.
fn read(line: &str, eye: Look) -> Result<(u16, Input)> {
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
    let (frames, mut input) = (words.next().map_or(Ok(0), str::parse), Input::default());
    while let Some(word) = words.next() {
        let mut number = || {
            let number = words.next().and_then(|text| text.parse::<f64>().ok()).filter(|number| number.is_finite());
            number.ok_or(format!("`{word}` lacks a number"))
        };
        match word {
            "look" => {
                let way = DVec3::new(number()?, number()?, number()?) - DVec3::from(eye.origin);
                let look = Look::along(eye.origin, way.into());
                input.turn = [look.yaw - eye.yaw, look.pitch - eye.pitch];
            }
            "walk" => input.walk = [number()?, number()?],
            "take" => input.take = (number()? as usize).checked_sub(1),
            "fire" => input.fire = true,
            "sights" => input.sights = true,
            "reload" => input.reload = true,
            "spar" => input.spar = true,
            _ => return Err(format!("`{word}` is not look, walk, take, fire, sights, reload or spar").into()),
        }
    }
    Ok((frames.map_err(|_| "it must start with a count of frames, up to 65535")?, input))
}

/// The state of play, and a hash of it. It names things by id, so content that was not played makes no difference.
pub fn state(game: &Game) -> Result<String> {
    let (mission, counters) = (&game.content.mission, game.gun.counters());
    let mut lines = vec![
        format!("world time {}", game.clock.elapsed().world),
        format!("generator {:016x}", game.rng.seed()),
        format!("feet {}", game.feet()),
        format!("level {} with {} XP", game.experience.level(), game.experience.total()),
        format!("{} completed {} times", mission.id(), game.campaign.completions(mission.handle())?),
        format!("holding {} with {:?} rounds", game.gun.weapon().id(), game.gun.loaded()),
        format!("it has fired {} shots for {} hits", counters.shots, counters.hits),
    ];
    lines.extend(game.gear.iter().map(|gear| format!("it is a level {} {}", gear.level(), gear.name())));
    lines.extend(game.prizes.iter().map(|(gear, place)| format!("{} lies at {place:?}", gear.name())));
    for objective in mission.objectives() {
        lines.push(format!("objective {} at {}", objective.id(), game.campaign.progress(&objective)?));
    }
    for (target, profile) in game.arena.targets().filter_map(|target| Some((target, game.arena.profile(target)?))) {
        lines.push(format!("{} has {:?} health", game.content.bundle.id(profile)?, game.arena.health(target)));
    }
    let text = lines.join("\n");
    // FNV-1a. The standard library's hasher may change between releases.
    let hash =
        text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    Ok(format!("{text}\nhash {hash:016x}\n"))
}
