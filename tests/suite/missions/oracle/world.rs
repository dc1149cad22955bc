//! A game around a campaign, which does whatever a game may. It knows the content only as JSON and the public runtime.

use fwc_runtime::loot::{Drops, Item, Loot, LootTable, Looter};
use fwc_runtime::missions::{Campaign, CampaignEvent, CampaignRefusal, Encounter, Flag, Mission, Signal, Unlock};
use fwc_runtime::progression::XpCurve;
use fwc_runtime::{Bundle, Handle, Rng};
use serde::Deserialize;
use serde_json::Value;

/// More of anything than this makes no difference to a campaign from `campaigns`.
const PLENTY: u64 = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Deed {
    Accept(Handle<Mission>),
    Grant(Handle<Mission>),
    TurnIn(Handle<Mission>),
    Abandon(Handle<Mission>),
    Start(Handle<Encounter>),
    Stop(Handle<Encounter>),
    Fail(Handle<Encounter>),
    Retry(Handle<Encounter>),
    Skip(Handle<Encounter>),
    Force(Handle<Encounter>),
    SetFlag(Handle<Flag>, bool),
    Unlock(Handle<Unlock>),
    SetSignal(Handle<Signal>, f64),
    AddToSignal(Handle<Signal>, f64),
    Buy(Handle<Item>),
    Roll(Handle<LootTable>),
    Craft,
    LevelUp,
    Wait(f64),
}

#[derive(Clone)]
pub struct World<'a> {
    pub content: &'a Value,
    pub campaign: Campaign,
    xp: u64,
    is_busy: bool,
}

/// Every deed that can ever be done in a campaign.
pub fn deeds(content: &Value, bundle: &Bundle) -> Vec<Deed> {
    let mut deeds = vec![Deed::Wait(0.0)];
    for mission in bundle.all::<Mission>() {
        deeds.extend([Deed::Accept, Deed::TurnIn, Deed::Abandon].map(|deed| deed(mission.handle())));
        deeds.extend(mission.is_external().then_some(Deed::Grant(mission.handle())));
    }
    for encounter in bundle.handles() {
        deeds.extend(
            [Deed::Start, Deed::Stop, Deed::Fail, Deed::Retry, Deed::Skip, Deed::Force].map(|deed| deed(encounter)),
        );
    }
    for flag in bundle.all::<Flag>().filter(Flag::is_external) {
        deeds.extend([true, false].map(|is_set| Deed::SetFlag(flag.handle(), is_set)));
    }
    deeds.extend(bundle.all::<Unlock>().filter(Unlock::is_external).map(|unlock| Deed::Unlock(unlock.handle())));
    deeds.extend(bundle.all::<Item>().filter(Item::is_external).map(|item| Deed::Buy(item.handle())));
    for (id, values) in [("dial", &[0.0, 1.0, 2.0][..]), ("flow", &[0.0, 1.0])] {
        deeds.extend(
            bundle.find(id).iter().flat_map(|signal| values.iter().map(|value| Deed::SetSignal(*signal, *value))),
        );
    }
    deeds.extend(bundle.find("bell").iter().flat_map(|bell| [1.0, 2.0].map(|times| Deed::AddToSignal(*bell, times))));
    deeds.extend(bundle.find("guard").map(Deed::Roll));
    deeds.extend(content.get("recipes").map(|_| Deed::Craft));
    deeds.extend(content.get("xp_curves").map(|_| Deed::LevelUp));
    if ["Timer", "deadline", "Accumulated"].iter().any(|word| content.to_string().contains(word)) {
        deeds.push(Deed::Wait(1.0));
    }
    deeds
}

impl<'a> World<'a> {
    pub fn new(content: &'a Value, bundle: &Bundle) -> Self {
        let mut world = Self { content, campaign: Campaign::new(bundle), xp: 0, is_busy: false };
        world.settle();
        world
    }

    /// The same world in another build of its content.
    pub fn patched<'b>(&self, content: &'b Value, bundle: &Bundle) -> World<'b> {
        let campaign = Campaign::restore(bundle, &self.campaign.snapshot()).unwrap();
        let mut world = World { content, campaign, xp: self.xp, is_busy: false };
        world.settle();
        world
    }

    pub fn is_done(&self, mission: Handle<Mission>) -> bool {
        self.campaign.completions(mission).unwrap() > 0
    }

    /// Rules most deeds out without a copy of the world.
    pub fn allows(&self, deed: Deed) -> bool {
        use fwc_runtime::missions::{EncounterStatus, MissionStatus};
        let campaign = &self.campaign;
        let is_playing = |encounter| campaign.encounter_status(encounter) == Ok(EncounterStatus::Playing);
        match deed {
            Deed::Accept(mission) => campaign.status(mission) == Ok(MissionStatus::Available),
            Deed::TurnIn(mission) => campaign.status(mission) == Ok(MissionStatus::Ready),
            Deed::Abandon(mission) => campaign.status(mission).unwrap().is_accepted(),
            Deed::Start(encounter) | Deed::Stop(encounter) => campaign.bundle().id(encounter) == Ok("free"),
            Deed::Fail(encounter) | Deed::Skip(encounter) => is_playing(encounter),
            Deed::Retry(encounter) => campaign.encounter_status(encounter) == Ok(EncounterStatus::Failed),
            Deed::Force(encounter) => campaign.cursor(encounter).unwrap().is_some_and(|phase| {
                let mut written = &self.content["encounters"][phase.encounter().id()];
                for index in phase.id()[1..].bytes() {
                    written = &written["phases"][usize::from(index - b'0')];
                }
                written["until"] == "Manual"
            }),
            Deed::SetFlag(flag, is_set) => campaign.is_set(flag) != is_set,
            Deed::SetSignal(signal, value) => campaign.signal(signal) != Ok(value),
            Deed::Wait(0.0) => self.is_busy,
            _ => true,
        }
    }

    /// Returns whether it could be done.
    pub fn perform(&mut self, deed: Deed) -> bool {
        let is_done = self.attempt(deed) == Ok(true);
        self.settle();
        is_done
    }

    /// Frames in which no time passes, until nothing more happens or there have been eight.
    fn settle(&mut self) {
        use CampaignEvent::*;
        for _ in 0..8 {
            let mut is_busy = false;
            self.campaign.tick(0.0, |event| {
                is_busy |= matches!(
                    event,
                    PhaseEntered(..) | PhaseCompleted(..) | PhaseFailed(_) | StageEntered(_) | StageLeft(_)
                );
            });
            self.is_busy = is_busy;
            if !is_busy {
                return;
            }
        }
    }

    fn attempt(&mut self, deed: Deed) -> Result<bool, CampaignRefusal> {
        let bundle = self.campaign.bundle().clone();
        let campaign = &mut self.campaign;
        match deed {
            Deed::Accept(mission) => campaign.accept(mission, drop)?,
            Deed::Grant(mission) => campaign.grant(mission, drop)?,
            Deed::Abandon(mission) => campaign.abandon(mission, drop)?,
            Deed::Start(encounter) => campaign.start(encounter, drop)?,
            Deed::Stop(encounter) => campaign.stop(encounter)?,
            Deed::Fail(encounter) => campaign.fail(encounter, drop)?,
            Deed::Retry(encounter) => campaign.retry(encounter, drop)?,
            Deed::Skip(encounter) => campaign.skip(encounter, drop)?,
            Deed::Force(encounter) => campaign.force(&campaign.cursor(encounter)?.unwrap(), drop)?,
            Deed::SetFlag(flag, is_set) => campaign.set_flag(flag, is_set)?,
            Deed::Unlock(unlock) => campaign.unlock(unlock)?,
            Deed::SetSignal(signal, value) => campaign.set_signal(signal, value)?,
            Deed::AddToSignal(signal, times) => campaign.add_to_signal(signal, times)?,
            Deed::Buy(item) => campaign.collect(item, 1)?,
            Deed::Wait(seconds) => campaign.tick(seconds, drop),
            Deed::LevelUp => self.earn(2 - self.xp % 2),
            Deed::TurnIn(mission) => {
                let rewards = bundle.get(mission)?.rewards();
                let mut drops = Drops::default();
                let take = |_: &_, campaign: &Campaign| {
                    let is_set = |flag| campaign.is_set(flag);
                    rewards
                        .roll(Looter::at_level(campaign.level()).flags(&is_set), &mut Rng::from_seed(0), &mut drops)
                        .is_ok()
                };
                campaign.turn_in(mission, take, drop)?;
                self.take(&drops);
                self.earn(rewards.xp());
            }
            Deed::Roll(table) => {
                let (mut drops, mut rng) = (Drops::default(), Rng::from_seed(0));
                let campaign = &*campaign;
                let is_set = |flag| campaign.is_set(flag);
                for _ in 0..4 {
                    if drops.is_empty() {
                        bundle.get(table)?.roll_for(
                            Looter::at_level(campaign.level()).flags(&is_set),
                            &mut rng,
                            &mut drops,
                        )?;
                    }
                }
                self.take(&drops);
                return Ok(!drops.is_empty());
            }
            Deed::Craft => {
                let recipe = &self.content["recipes"]["forge"];
                let [taken, given] =
                    [&recipe["takes"][0]["item"], &recipe["gives"]].map(|id| bundle.find(id.as_str().unwrap()));
                let (taken, count) = (taken?, recipe["takes"][0]["count"].as_u64().unwrap());
                if campaign.held(taken)? < count || recipe["needs"] == "u" && !campaign.is_unlocked(bundle.find("u")?) {
                    return Ok(false);
                }
                campaign.lose(taken, count as u32)?;
                campaign.collect(given?, 1)?;
            }
        }
        Ok(true)
    }

    fn take(&mut self, drops: &Drops) {
        for loot in drops {
            if let Loot::Item { item, count, .. } = loot {
                self.campaign.collect(item, count).unwrap();
            }
        }
    }

    fn earn(&mut self, xp: u64) {
        if let Ok(curve) = self.campaign.bundle().lookup::<XpCurve>("hero") {
            self.xp = (self.xp + xp).min(4);
            self.campaign.set_level(curve.progress(self.xp).level);
        }
    }

    /// All that the campaign would save, without what only counts up.
    pub fn situation(&self) -> Vec<u8> {
        let bundle = self.campaign.bundle();
        let bytes = postcard::to_allocvec(&self.campaign.snapshot()).unwrap();
        let save: Save = postcard::from_bytes(&bytes).unwrap();
        let value = |id: &str| self.campaign.signal(bundle.find(id).unwrap()).unwrap();
        let mut numbers = vec![self.xp, self.is_busy.into(), save.unlocks.len() as u64];
        numbers.extend(bundle.handles().map(|flag| u64::from(self.campaign.is_set(flag))));
        for signal in bundle.all::<Signal>() {
            let max = if signal.id() == "fame" { PLENTY as f64 } else { 3.0 };
            numbers.push((self.campaign.signal(signal.handle()).unwrap().clamp(-max, max) + 0.0).to_bits());
        }
        numbers.extend(
            bundle.handles().map(|track| self.campaign.stage(track).unwrap().map_or(9, |stage| stage.index() as u64)),
        );
        numbers.extend(bundle.handles().map(|item| self.campaign.held(item).unwrap().min(PLENTY)));
        for mission in bundle.all::<Mission>() {
            let saved = save.missions.iter().find(|saved| saved.id == mission.id());
            let times = u64::from(self.campaign.completions(mission.handle()).unwrap());
            let is_accepted = self.campaign.status(mission.handle()).unwrap().is_accepted();
            numbers.extend([saved.map_or(0, |saved| saved.standing.into()), times.min(1)]);
            for objective in mission.objectives().filter(|_| times == 0 || mission.is_repeatable()) {
                numbers.push(if is_accepted { self.campaign.progress(&objective).unwrap().into() } else { 0 });
                if let fwc_runtime::missions::Goal::Collect(item) = objective.goal() {
                    let collected =
                        save.items.iter().find(|(id, ..)| Ok(*id) == bundle.id(item)).map_or(0, |item| item.1);
                    let count = u64::from(objective.count());
                    numbers.push(collected.saturating_sub(times * count).min(if mission.is_repeatable() {
                        PLENTY
                    } else {
                        count
                    }));
                }
            }
        }
        let mut runs = save.encounters;
        for phase in runs.iter_mut().flat_map(|run| &mut run.active) {
            phase.elapsed = phase.elapsed.min(3_000_000);
            phase.totals.retain_mut(|(signal, total)| {
                *total = (value(signal) - f64::from_bits(*total)).min(2.0) as u64;
                *total > 0
            });
        }
        let undone: Vec<_> = save.flags.iter().filter_map(|(id, .., undo)| Some((id, (*undo)?))).collect();
        postcard::to_allocvec(&(numbers, runs, undone)).unwrap()
    }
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
    _announced: u32,
    _objectives: Vec<(&'a str, u32, u32)>,
    _moments: [(u32, u64); 4],
}

#[derive(Deserialize, serde::Serialize)]
struct SavedRun<'a> {
    id: &'a str,
    status: u32,
    guests: Vec<()>,
    active: Vec<SavedPhase<'a>>,
    checkpoint: Vec<(Name<'a>, u32)>,
    overdue: Option<u64>,
}

#[derive(Deserialize, serde::Serialize)]
struct SavedPhase<'a> {
    #[serde(borrow)]
    name: Name<'a>,
    iteration: u32,
    elapsed: u64,
    totals: Vec<(&'a str, u64)>,
}
