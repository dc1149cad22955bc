//! Which states are the same: all that a campaign would save, without what only counts up.

use std::collections::BTreeMap;

use fwc_runtime::missions::{Goal, Mission, Signal};
use serde::Deserialize;
use serde_json::Value;

use super::world::World;

/// More of an item than this makes no difference to a campaign from `campaigns`.
const PLENTY: u64 = 6;

/// Beyond these values, the content tells no two apart.
pub struct Horizon {
    /// In seconds, by the ids of an encounter and its phase.
    timers: Vec<(String, String, f64)>,
    fame: (f64, f64),
    /// A signal that moves is told apart in this many steps to a unit.
    steps: f64,
}

/// Calls `visit` for each field, however deep.
fn each_field<'v>(value: &'v Value, visit: &mut dyn FnMut(&str, &'v Value, &'v Value)) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        visit(key, inner, value);
        each_field(inner, visit);
    }
    value.as_array().into_iter().flatten().for_each(|item| each_field(item, visit));
}

fn longest_timer(phase: &Value) -> f64 {
    let mut longest = phase["deadline"].as_f64().unwrap_or(0.0);
    for part in ["until", "fail_when", "branches"] {
        each_field(&phase[part], &mut |key, value, _| {
            if key == "Timer" {
                longest = longest.max(value.as_f64().unwrap());
            }
        });
    }
    longest
}

impl Horizon {
    pub fn new(contents: &[Value], step: f64) -> Self {
        let mut timers = BTreeMap::<_, f64>::new();
        let (mut low, mut high, mut gains, mut losses) = (0f64, 0f64, 0.0, 0.0);
        for content in contents {
            for (encounter, written) in content["encounters"].as_object().into_iter().flatten() {
                each_field(written, &mut |key, id, phase| {
                    if key == "id" {
                        let longest = timers.entry((encounter.clone(), id.as_str().unwrap().to_owned())).or_default();
                        *longest = longest.max(longest_timer(phase));
                    }
                });
            }
            each_field(content, &mut |key, value, around| {
                if let ("fame", Some(amount)) = (key, value.as_f64()) {
                    gains += amount.max(0.0);
                    losses += amount.min(0.0);
                }
                if key == "signal" && value == "fame" {
                    let stages = if around["stages"].is_null() { [None; 2] } else { [Some(-1.0), Some(6.0)] };
                    for bound in
                        [around["at_least"].as_f64(), around["at_most"].as_f64()].iter().chain(&stages).flatten()
                    {
                        low = low.min(*bound);
                        high = high.max(*bound);
                    }
                }
            });
        }
        Self {
            timers: timers.into_iter().map(|((encounter, phase), longest)| (encounter, phase, longest)).collect(),
            fame: (low.min(-2.0) - gains - 1.0, high.max(3.0) - losses + 1.0),
            steps: 4.0 / step,
        }
    }

    fn signal(&self, id: &str, value: f64) -> f64 {
        match id {
            // Steps of two can land on a threshold or pass over it.
            "fame" => {
                let near = value.clamp(self.fame.0, self.fame.1);
                near + (value - near) % 2.0
            }
            "warmth" => (value.min(0.999) * self.steps).floor(),
            _ => (value.min(3.0) * self.steps).round(),
        }
    }

    fn elapsed(&self, (encounter, phase): Name, elapsed: u64) -> u64 {
        let timer = self.timers.iter().find(|timer| timer.0 == encounter && Some(timer.1.as_str()) == phase);
        let counted = (elapsed as f64 / 1e6).min(timer.map_or(0.0, |timer| timer.2));
        (counted * self.steps).floor() as u64
    }
}

pub fn situation(world: &World) -> Vec<u8> {
    let (campaign, bundle, horizon) = (&world.campaign, &world.setting.bundle, &world.setting.horizon);
    let bytes = postcard::to_extend(&campaign.snapshot(), Vec::with_capacity(512)).unwrap();
    let save: Save = postcard::from_bytes(&bytes).unwrap();
    let mut numbers = Vec::with_capacity(32);
    numbers.extend([world.xp, world.is_busy.into(), save.unlocks.len() as u64]);
    numbers.extend(bundle.handles().map(|flag| u64::from(campaign.is_set(flag))));
    for signal in bundle.all::<Signal>() {
        numbers.push((horizon.signal(signal.id(), campaign.signal(signal.handle()).unwrap()) + 100.0) as u64);
    }
    numbers
        .extend(bundle.handles().map(|track| campaign.stage(track).unwrap().map_or(9, |stage| stage.index() as u64)));
    numbers.extend(bundle.handles().map(|item| campaign.held(item).unwrap().min(PLENTY)));
    for mission in bundle.all::<Mission>() {
        let saved = save.missions.iter().find(|saved| saved.id == mission.id());
        let times = u64::from(campaign.completions(mission.handle()).unwrap());
        let is_accepted = campaign.status(mission.handle()).unwrap().is_accepted();
        numbers.extend([saved.map_or(0, |saved| saved.standing.into()), times.min(1)]);
        for objective in mission.objectives().filter(|_| times == 0 || mission.is_repeatable()) {
            numbers.push(if is_accepted { campaign.progress(&objective).unwrap().into() } else { 0 });
            if let Goal::Collect(item) = objective.goal() {
                let collected = save.items.iter().find(|(id, ..)| Ok(*id) == bundle.id(item)).map_or(0, |item| item.1);
                let count = u64::from(objective.count());
                let enough = if mission.is_repeatable() { PLENTY } else { count };
                numbers.push(collected.saturating_sub(times * count).min(enough));
            }
        }
    }
    let mut runs = save.encounters;
    for phase in runs.iter_mut().flat_map(|run| &mut run.active) {
        phase.elapsed = horizon.elapsed(phase.name, phase.elapsed);
        phase.totals.retain_mut(|(signal, total)| {
            *total = (campaign.signal(bundle.find(*signal).unwrap()).unwrap() - f64::from_bits(*total)).min(2.0) as u64;
            *total > 0
        });
    }
    let undone: Vec<_> = save.flags.iter().filter_map(|(id, .., undo)| Some((id, (*undo)?))).collect();
    postcard::to_extend(&(numbers, runs, undone), Vec::with_capacity(128)).unwrap()
}

type Name<'a> = (&'a str, Option<&'a str>);
type Undo<'a> = Option<(&'a str, bool, bool)>;

/// The start of a save, as postcard lays it out.
#[derive(Deserialize)]
struct Save<'a> {
    _version_clock_and_level: (u32, u64, u32),
    #[serde(borrow)]
    flags: Vec<(&'a str, bool, u64, Undo<'a>)>,
    unlocks: Vec<&'a str>,
    _signals: Vec<(&'a str, u64)>,
    items: Vec<(&'a str, u64, u64)>,
    _tracks: Vec<SavedTrack<'a>>,
    missions: Vec<SavedMission<'a>>,
    encounters: Vec<SavedRun<'a>>,
}

type SavedTrack<'a> = (&'a str, Vec<(&'a str, u64)>, u64);

#[derive(Deserialize)]
struct SavedMission<'a> {
    id: &'a str,
    standing: u32,
    _announced_and_is_ready: (u32, bool),
    _objectives: Vec<(&'a str, u32, u32, bool)>,
    _moments: [(u32, u64); 4],
}

#[derive(Deserialize, serde::Serialize)]
struct SavedRun<'a> {
    id: &'a str,
    status: u32,
    guests: Vec<()>,
    active: Vec<SavedPhase<'a>>,
    checkpoint: Vec<(Name<'a>, u32)>,
}

#[derive(Deserialize, serde::Serialize)]
struct SavedPhase<'a> {
    #[serde(borrow)]
    name: Name<'a>,
    iteration: u32,
    elapsed: u64,
    totals: Vec<(&'a str, u64)>,
}
