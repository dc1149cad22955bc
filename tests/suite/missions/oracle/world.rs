//! A game around a campaign, which does whatever a game may. It knows the content only as JSON and the public runtime.

use fwc_runtime::combat::Target;
use fwc_runtime::loot::{Drops, Item, Loot, LootInput, LootTable, Looter, Pity};
use fwc_runtime::missions::{Campaign, CampaignEvent, CampaignRefusal, Encounter, Flag, Mission, Signal, Unlock};
use fwc_runtime::progression::XpCurve;
use fwc_runtime::{Bundle, Handle, Rng};
use serde_json::Value;

use super::situation::Horizon;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Deed {
    Accept(Handle<Mission>),
    Grant(Handle<Mission>),
    /// With the seed of its rewards, which also chooses the loot input.
    TurnIn(Handle<Mission>, u64),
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
    Kill(Handle<Target>),
    Buy(Handle<Item>),
    Roll(Handle<LootTable>),
    Craft,
    LevelUp,
    Wait(f64),
}

/// What is the same in every state of one campaign.
pub struct Setting<'a> {
    pub content: &'a Value,
    pub bundle: Bundle,
    pub deeds: Vec<Deed>,
    pub horizon: Horizon,
}

impl<'a> Setting<'a> {
    /// Time passes in steps of `step` seconds. States are told apart as far as any of `all` can tell them apart.
    pub fn new(content: &'a Value, bundle: &Bundle, step: f64, all: &[Value]) -> Self {
        Self { content, bundle: bundle.clone(), deeds: deeds(content, bundle, step), horizon: Horizon::new(all, step) }
    }
}

#[derive(Clone)]
pub struct World<'a> {
    pub setting: &'a Setting<'a>,
    pub campaign: Campaign,
    pub xp: u64,
    pub is_busy: bool,
}

/// Every deed that can ever be done in a campaign.
fn deeds(content: &Value, bundle: &Bundle, step: f64) -> Vec<Deed> {
    let mut deeds = vec![Deed::Wait(0.0)];
    for mission in bundle.all::<Mission>() {
        deeds.extend([Deed::Accept, Deed::Abandon].map(|deed| deed(mission.handle())));
        deeds.push(Deed::TurnIn(mission.handle(), 0));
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
    // A falling stage at 1 is left only above its hysteresis.
    let has_gap = content["stage_tracks"]["track"]["hysteresis"] == 1.0;
    let dial = if has_gap { &[0.0, 1.0, 2.0, 3.0][..] } else { &[0.0, 1.0, 2.0] };
    for (id, values) in [("dial", dial), ("flow", &[0.0, 1.0])] {
        deeds.extend(
            bundle.find(id).iter().flat_map(|signal| values.iter().map(|value| Deed::SetSignal(*signal, *value))),
        );
    }
    deeds.extend(bundle.find("bell").iter().flat_map(|bell| [1.0, 2.0].map(|times| Deed::AddToSignal(*bell, times))));
    deeds.extend(bundle.find("rat").map(Deed::Kill));
    deeds.extend(bundle.find("guard").map(Deed::Roll));
    deeds.extend(content.get("recipes").map(|_| Deed::Craft));
    deeds.extend(content.get("xp_curves").map(|_| Deed::LevelUp));
    let text = content.to_string();
    if ["Timer", "deadline", "Accumulated", "smoothing"].iter().any(|word| text.contains(word)) {
        deeds.push(Deed::Wait(step));
    }
    deeds
}

impl<'a> World<'a> {
    pub fn new(setting: &'a Setting) -> Self {
        let mut world = Self { setting, campaign: Campaign::new(&setting.bundle), xp: 0, is_busy: false };
        world.settle();
        world
    }

    /// The same world in another build of its content.
    pub fn patched<'b>(&self, setting: &'b Setting) -> World<'b> {
        let campaign = Campaign::restore(&setting.bundle, &self.campaign.snapshot()).unwrap();
        let mut world = World { setting, campaign, xp: self.xp, is_busy: false };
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
            Deed::TurnIn(mission, _) => campaign.status(mission) == Ok(MissionStatus::Ready),
            Deed::Abandon(mission) => campaign.status(mission).unwrap().is_accepted(),
            Deed::Start(encounter) | Deed::Stop(encounter) => campaign.bundle().id(encounter) == Ok("free"),
            Deed::Fail(encounter) | Deed::Skip(encounter) => is_playing(encounter),
            Deed::Retry(encounter) => campaign.encounter_status(encounter) == Ok(EncounterStatus::Failed),
            Deed::Force(encounter) => campaign.cursor(encounter).unwrap().is_some_and(|phase| {
                let mut written = &self.setting.content["encounters"][phase.encounter().id()];
                for index in phase.id()[1..].bytes() {
                    written = &written["phases"][usize::from(index - b'0')];
                }
                written["until"] == "Manual"
            }),
            Deed::SetFlag(flag, is_set) => campaign.is_set(flag) != is_set,
            Deed::SetSignal(signal, value) => campaign.signal(signal) != Ok(value),
            Deed::Unlock(unlock) => !campaign.is_unlocked(unlock),
            Deed::LevelUp => self.xp < 4,
            Deed::Wait(0.0) => self.is_busy,
            _ => true,
        }
    }

    /// The ways that a deed can go. All but a turn-in have one.
    pub fn outcomes(&self, deed: Deed) -> Vec<Deed> {
        let Deed::TurnIn(mission, _) = deed else { return vec![deed] };
        let is_rolled = self.setting.bundle.get(mission).unwrap().rewards().loot().next().is_some();
        let seeds = if is_rolled { self.rolls() } else { 1 };
        let rolls: Vec<_> = (0..seeds).map(|seed| self.rewards(mission, seed)).collect();
        let firsts = (0..rolls.len()).filter(|seed| !rolls[..*seed].contains(&rolls[*seed]));
        firsts.map(|seed| Deed::TurnIn(mission, seed as u64)).collect()
    }

    pub fn rewards(&self, mission: Handle<Mission>, seed: u64) -> Vec<(Handle<Item>, u32)> {
        let (rewards, mut drops) = (self.setting.bundle.get(mission).unwrap().rewards(), Drops::default());
        let is_set = |flag| self.campaign.is_set(flag);
        let inputs = self.inputs(seed);
        let looter = Looter::at_level(self.campaign.level()).flags(&is_set).inputs(&inputs);
        rewards.roll(looter, &mut Rng::from_seed(seed), &mut drops).unwrap();
        items(&drops)
    }

    /// Enough to see every outcome of a table.
    fn rolls(&self) -> u64 {
        if self.inputs(0).is_empty() { 24 } else { 72 }
    }

    fn inputs(&self, seed: u64) -> Vec<(Handle<LootInput>, f64)> {
        self.setting.bundle.handles().map(|input| (input, (seed % 3) as f64)).collect()
    }

    /// The first item that comes of rolling a table again and again.
    fn first_drop(&self, table: &LootTable) -> Option<Handle<Item>> {
        let (mut drops, mut rng, mut pity) = (Drops::default(), Rng::from_seed(0), Pity::new(&self.setting.bundle));
        let is_set = |flag| self.campaign.is_set(flag);
        (0..self.rolls()).find_map(|seed| {
            let inputs = self.inputs(seed);
            let looter = Looter::at_level(self.campaign.level()).flags(&is_set).inputs(&inputs).pity(&mut pity);
            table.roll_for(looter, &mut rng, &mut drops).unwrap();
            items(&drops).first().map(|(item, _)| *item)
        })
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
        let bundle = &self.setting.bundle;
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
            Deed::Kill(target) => campaign.kill(target)?,
            Deed::Buy(item) => campaign.collect(item, 1)?,
            Deed::Wait(seconds) => campaign.tick(seconds, drop),
            Deed::LevelUp => self.earn(2 - self.xp % 2),
            Deed::TurnIn(mission, seed) => {
                let items = self.rewards(mission, seed);
                self.campaign.turn_in(mission, |_, _| true, drop)?;
                self.take(items);
                self.earn(bundle.get(mission)?.rewards().xp());
            }
            Deed::Roll(table) => {
                let Some(item) = self.first_drop(&bundle.get(table)?) else { return Ok(false) };
                self.take(vec![(item, 1)]);
            }
            Deed::Craft => {
                let recipe = &self.setting.content["recipes"]["forge"];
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

    fn take(&mut self, items: Vec<(Handle<Item>, u32)>) {
        for (item, count) in items {
            self.campaign.collect(item, count).unwrap();
        }
    }

    fn earn(&mut self, xp: u64) {
        if let Ok(curve) = self.campaign.bundle().lookup::<XpCurve>("hero") {
            self.xp = (self.xp + xp).min(4);
            self.campaign.set_level(curve.progress(self.xp).level);
        }
    }
}

fn items(drops: &Drops) -> Vec<(Handle<Item>, u32)> {
    let items = drops.iter().filter_map(|loot| match loot {
        Loot::Item { item, count, .. } => Some((item, count)),
        _ => None,
    });
    items.collect()
}
