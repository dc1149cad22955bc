//! Playing a real `Campaign`, one action at a time. Every play that the proof considers goes through here.

use std::collections::BTreeSet;

use fwc_runtime::Rng;
use fwc_runtime::format::{Link, micros, seconds};
use fwc_runtime::loot::{self, Drops, Item, Loot, LootTable, Looter, Reads};
use fwc_runtime::missions::format::{GoalRecord, Probe, Row, Test};
use fwc_runtime::missions::{Campaign, CampaignEvent, CampaignRefusal, EncounterStatus, Mission, MissionStatus, Phase};

use super::Step;
use super::action::Action;
use super::rules::{Actor, Rules};
use crate::missions::conditions::holds;

/// After each action the campaign is ticked, with no time passing, until nothing more happens, but at most this often.
const MAX_FRAMES: usize = 8;
/// A chance that is 1 but for rounding. The least of so many rolls is taken as what such a drop is sure to give.
const CERTAIN: f64 = 1.0 - 1e-12;
const TRIAL_ROLLS: usize = 256;
/// A table that tells more combinations of loot inputs apart is not counted on.
const MAX_INPUT_CHOICES: usize = 256;

#[derive(Clone)]
pub struct Player<'a> {
    pub rules: &'a Rules,
    pub campaign: Campaign,
    pub xp: u64,
    /// What the last action led to.
    pub events: Vec<CampaignEvent>,
    /// Whether the last action's frames ran out while things were still happening.
    pub is_unsettled: bool,
    /// Everything that was done, when this is `Some`.
    pub steps: Option<Vec<Step>>,
}

type Outcome = Result<(), CampaignRefusal>;

/// Any refusal will do for an action whose own conditions do not hold.
const REFUSED: Outcome = Err(CampaignRefusal::NotPlaying);

impl<'a> Player<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self::resume(rules, Campaign::new(&rules.bundle), 0)
    }

    pub fn resume(rules: &'a Rules, mut campaign: Campaign, xp: u64) -> Self {
        campaign.set_level(campaign.level().max(rules.levels.at(xp)));
        let mut player = Self { rules, campaign, xp, events: Vec::new(), is_unsettled: false, steps: None };
        player.settle();
        player.events = Vec::new();
        player
    }

    /// Returns whether all of it could be done.
    pub fn perform(&mut self, action: Action) -> bool {
        self.events.clear();
        let is_done = self.act(action).is_ok();
        self.settle();
        if let Some(steps) = &mut self.steps {
            steps.extend(self.events.iter().filter_map(Step::observed));
        }
        is_done
    }

    /// As `perform`, in a slice that keeps these. A follow-up outside it has no bearing on it, and is dropped.
    pub fn perform_within(&mut self, action: Action, kept: &BTreeSet<Actor>) -> bool {
        let is_done = self.perform(action);
        for event in &self.events {
            if let CampaignEvent::MissionAccepted(mission) = event
                && !kept.contains(&Actor::Mission(mission.index()))
            {
                Probe::drop_mission(&mut self.campaign, mission.index());
            }
        }
        is_done
    }

    fn settle(&mut self) {
        for _ in 0..MAX_FRAMES {
            let before = self.events.len();
            self.campaign.tick(0.0, |event| keep(&mut self.events, event));
            self.is_unsettled = self.events.len() > before;
            if !self.is_unsettled {
                return;
            }
        }
    }

    fn log(&mut self, step: Step) {
        if let Some(steps) = &mut self.steps {
            steps.push(step);
        }
    }

    fn act(&mut self, action: Action) -> Outcome {
        let rules = self.rules;
        let campaign = &mut self.campaign;
        let hear = |event| keep(&mut self.events, event);
        let step = match action {
            Action::Accept(mission) => {
                campaign.accept(rules.handle(mission), hear).map(|()| Step::Accept(rules.handle(mission)))?
            }
            Action::Grant(mission) => {
                campaign.grant(rules.handle(mission), hear).map(|()| Step::Grant(rules.handle(mission)))?
            }
            Action::Abandon(mission) => {
                campaign.abandon(rules.handle(mission), hear)?;
                Step::Abandon(rules.handle(mission))
            }
            Action::Start(encounter) => {
                campaign.start(rules.handle(encounter), hear)?;
                Step::Start(rules.handle(encounter))
            }
            Action::Stop(encounter) => {
                campaign.stop(rules.handle(encounter))?;
                Step::Stop(rules.handle(encounter))
            }
            Action::Fail(encounter) => {
                campaign.fail(rules.handle(encounter), hear)?;
                Step::Fail(rules.handle(encounter))
            }
            Action::Retry(encounter) => {
                campaign.retry(rules.handle(encounter), hear)?;
                Step::Retry(rules.handle(encounter))
            }
            Action::Skip(encounter) => {
                let Some(phase) = campaign.playing_phases(rules.handle(encounter))?.find(Phase::is_skippable) else {
                    return REFUSED;
                };
                campaign.skip(rules.handle(encounter), hear)?;
                Step::SkipPhase(phase)
            }
            Action::Force(encounter) => {
                let Some(phase) = campaign.cursor(rules.handle(encounter))? else { return REFUSED };
                campaign.force(&phase, hear)?;
                Step::ForcePhase(phase)
            }
            // A tidied route can be left with such an action, whose only effect is the frames that follow it.
            Action::SetFlag(flag, is_set) if campaign.is_set(rules.handle(flag)) == is_set => {
                return if self.is_unsettled { self.act(Action::Wait(0)) } else { Ok(()) };
            }
            Action::SetFlag(flag, is_set) => {
                campaign.set_flag(rules.handle(flag), is_set)?;
                Step::SetFlag(rules.handle(flag), is_set)
            }
            Action::Unlock(unlock) => {
                campaign.unlock(rules.handle(unlock))?;
                Step::Unlock(rules.handle(unlock))
            }
            Action::SetSignal(signal, value) => {
                campaign.set_signal(rules.handle(signal), value)?;
                Step::SetSignal(rules.handle(signal), value)
            }
            Action::AddToSignal(signal, amount) => {
                campaign.add_to_signal(rules.handle(signal), amount)?;
                Step::AddToSignal(rules.handle(signal), amount)
            }
            Action::Wait(time) => {
                campaign.tick(seconds(time), hear);
                Step::Wait(seconds(time))
            }
            Action::ReachLevel(level) => {
                if level <= campaign.level() || rules.levels.last().is_some_and(|last| level > last) {
                    return REFUSED;
                }
                campaign.set_level(level);
                self.xp = self.xp.max(rules.levels.xp_for(level));
                Step::ReachLevel(level)
            }
            Action::ReachXp(total) => {
                self.earn(total.saturating_sub(self.xp));
                Step::ReachXp(total)
            }
            Action::Loot { item, drop, count } => {
                let drop = &rules.supplies[&item].drops[drop];
                if !self.holds(&drop.when) {
                    return REFUSED;
                }
                self.campaign.collect(rules.handle(item), count)?;
                Step::Collect { item: rules.handle(item), count, from: Some(rules.handle(drop.table.index())) }
            }
            Action::Exchange { exchange, times } => return self.exchange(exchange, times),
            Action::Finish(mission) => return self.finish(mission),
            Action::FinishWithLuck { mission, item } => return self.finish_with_luck(mission, item),
            Action::Gamble { mission, item, count } => {
                if self.most_by_chance(mission, item) < count {
                    return REFUSED;
                }
                return self.finish(mission).and_then(|()| self.win(item, count));
            }
            Action::Jackpot(mission) => {
                let items = rules.gifts[mission].iter().map(|(item, _)| (*item, self.most_by_chance(mission, *item)));
                let won: BTreeSet<_> = items.filter(|(_, count)| *count > 0).collect();
                self.finish(mission)?;
                return won.into_iter().try_for_each(|(item, count)| self.win(item, count));
            }
            Action::Windfall(item) => return self.win(item, 1),
            Action::Play(mission) => {
                self.act(Action::Accept(mission))?;
                // A game has a frame in between, in which the mission's stages can close it.
                self.settle();
                return self.finish(mission);
            }
            Action::Assume(mission) => {
                let gifts = self.gifts(mission);
                Probe::complete(&mut self.campaign, mission, |event| keep(&mut self.events, event));
                self.take_rewards(mission, gifts)?;
                Step::TurnIn(rules.handle(mission))
            }
        };
        self.log(step);
        Ok(())
    }

    fn finish(&mut self, mission: usize) -> Outcome {
        let rules = self.rules;
        let handle = rules.handle(mission);
        if !self.status(mission).is_accepted() {
            return REFUSED;
        }
        for (objective, record) in rules.get::<Mission>(mission).objectives().zip(&rules.missions[mission].objectives) {
            let count = record.count - self.campaign.progress(&objective)?;
            if record.optional || count == 0 || rules.supplied_item(record.goal).is_some() {
                continue;
            }
            match record.goal {
                GoalRecord::Kill(target) => {
                    Probe::kill(&mut self.campaign, target, count);
                    self.log(Step::Kill(rules.handle(target.index()), count));
                }
                GoalRecord::Collect(item) | GoalRecord::HandIn(item) => self.get_from_game(item, count)?,
                GoalRecord::Signal(signal) => {
                    self.act(Action::AddToSignal(signal.index(), count.into()))?;
                    self.settle();
                }
            }
        }
        let gifts = self.gifts(mission);
        let hand_ins: Vec<_> = self.campaign.hand_ins(handle)?.collect();
        self.campaign.turn_in(handle, |_, _| true, |event| keep(&mut self.events, event))?;
        self.log(Step::TurnIn(handle));
        for (item, count) in hand_ins {
            self.log(Step::HandIn(item, count));
        }
        self.take_rewards(mission, gifts)
    }

    /// It is refused unless the player could have gone on trying, had the item not come.
    fn finish_with_luck(&mut self, mission: usize, item: usize) -> Outcome {
        let rules = self.rules;
        let may_come = |player: &Self| player.most_by_chance(mission, item) > 0;
        if !may_come(self) {
            return REFUSED;
        }
        self.finish(mission)?;
        let are_tries_free =
            rules.luck.get(&mission).is_some_and(|tests| tests.iter().all(|row| self.passes(row, None)));
        if !are_tries_free || !may_come(self) || self.status(mission) != MissionStatus::Available {
            return REFUSED;
        }
        self.win(item, 1)
    }

    /// How many more of an item the mission's rewards can have now than they are sure to.
    pub fn most_by_chance(&self, mission: usize, item: usize) -> u32 {
        let gifts = self.rules.gifts[mission].iter().filter(|(given, gift)| *given == item && self.holds(&gift.when));
        gifts.map(|(_, gift)| gift.most.saturating_sub(gift.count)).fold(0, u32::saturating_add)
    }

    fn win(&mut self, item: usize, count: u32) -> Outcome {
        let item = self.rules.handle(item);
        self.campaign.collect(item, count)?;
        self.log(Step::LuckyReward(item, count));
        Ok(())
    }

    fn get_from_game(&mut self, item: Link<Item>, count: u32) -> Outcome {
        let item = self.rules.handle(item.index());
        self.campaign.collect(item, count)?;
        self.log(Step::Collect { item, count, from: None });
        Ok(())
    }

    /// Rewards are rolled before the mission's own results apply.
    fn gifts(&self, mission: usize) -> Vec<(usize, u32)> {
        let gifts = self.rules.gifts[mission].iter().filter(|(_, gift)| self.holds(&gift.when));
        let watched = self.rules.watched_items.iter().map(|item| (*item, self.least_reward(mission, *item)));
        gifts.map(|(item, gift)| (*item, gift.count)).chain(watched).collect()
    }

    /// How many of an item a mission is sure to give, for one whose sources the bundle does not list.
    fn least_reward(&self, mission: usize, item: usize) -> u32 {
        let (rewards, item) = (self.rules.get::<Mission>(mission).rewards(), self.rules.handle(item));
        let is_set = |flag| self.campaign.is_set(flag);
        let least = |table: &LootTable, inputs: &[_]| {
            let looter = || Looter::at_level(self.campaign.level()).flags(&is_set).inputs(inputs);
            if table.odds(&looter()).of(loot::Outcome::Item(item)).at_least_one < CERTAIN {
                return 0;
            }
            let (mut rng, mut drops) = (Rng::from_seed(0), Drops::default());
            let counts = (0..TRIAL_ROLLS).filter_map(|_| {
                table.roll_for(looter(), &mut rng, &mut drops).ok()?;
                let counts = drops.iter().map(|loot| match loot {
                    Loot::Item { item: given, count, .. } if given == item => count,
                    _ => 0,
                });
                Some(counts.fold(0, u32::saturating_add))
            });
            counts.min().unwrap_or(0)
        };
        let mut total: u32 = rewards.items().filter(|(given, _)| *given == item).map(|(_, count)| count).sum();
        for table in rewards.loot().filter(|table| least(table, &[]) > 0) {
            let choices = Reads::of(&self.rules.bundle, [table.clone()]).input_choices(MAX_INPUT_CHOICES);
            let counts = choices.iter().flatten().map(|inputs| least(&table, inputs));
            total = total.saturating_add(counts.min().unwrap_or(0));
        }
        total
    }

    fn take_rewards(&mut self, mission: usize, gifts: Vec<(usize, u32)>) -> Outcome {
        for (item, count) in gifts {
            self.campaign.collect(self.rules.handle(item), count)?;
        }
        self.earn(self.rules.missions[mission].xp);
        Ok(())
    }

    fn earn(&mut self, xp: u64) {
        self.xp = self.xp.saturating_add(xp);
        self.campaign.set_level(self.campaign.level().max(self.rules.levels.at(self.xp)));
    }

    fn exchange(&mut self, index: usize, times: u32) -> Outcome {
        let rules = self.rules;
        let exchange = &rules.exchanges[index];
        if self.times_affordable(index) < times || !self.holds(&exchange.when) {
            return REFUSED;
        }
        for stack in &exchange.takes {
            let count = stack.count.saturating_mul(times);
            if !rules.supplies.contains_key(&stack.item.index()) {
                self.get_from_game(stack.item, count)?;
            }
            self.campaign.lose(rules.handle(stack.item.index()), count)?;
        }
        for stack in &exchange.gives {
            self.campaign.collect(rules.handle(stack.item.index()), stack.count.saturating_mul(times))?;
        }
        self.log(Step::Exchange { table: exchange.table.clone(), row: exchange.row.clone(), times });
        Ok(())
    }

    pub fn times_affordable(&self, exchange: usize) -> u32 {
        let takes = self.rules.exchanges[exchange].takes.iter();
        let limited = takes.filter(|stack| self.rules.supplies.contains_key(&stack.item.index()));
        let times = limited.map(|stack| self.held(stack.item.index()) / u64::from(stack.count)).min();
        times.unwrap_or(u64::MAX).try_into().unwrap_or(u32::MAX)
    }

    pub fn status(&self, mission: usize) -> MissionStatus {
        self.campaign.status(self.rules.handle(mission)).unwrap_or(MissionStatus::Locked)
    }

    pub fn completions(&self, mission: usize) -> u32 {
        self.campaign.completions(self.rules.handle(mission)).unwrap_or_default()
    }

    pub fn encounter_status(&self, encounter: usize) -> EncounterStatus {
        self.campaign.encounter_status(self.rules.handle(encounter)).unwrap_or(EncounterStatus::Idle)
    }

    pub fn has_finished(&self, goal: Actor) -> bool {
        match goal {
            Actor::Mission(mission) => self.completions(mission) > 0,
            Actor::Encounter(encounter) => self.encounter_status(encounter) == EncounterStatus::Completed,
            Actor::Track(_) | Actor::Exchange(_) => false,
        }
    }

    pub fn is_set(&self, flag: usize) -> bool {
        self.campaign.is_set(self.rules.handle(flag))
    }

    pub fn signal(&self, signal: usize) -> f64 {
        self.campaign.signal(self.rules.handle(signal)).unwrap_or_default()
    }

    pub fn held(&self, item: usize) -> u64 {
        self.campaign.held(self.rules.handle(item)).unwrap_or_default()
    }

    /// Each objective's progress.
    pub fn progress(&self, mission: usize) -> Vec<u32> {
        let mission = self.rules.get::<Mission>(mission);
        mission.objectives().map(|objective| self.campaign.progress(&objective).unwrap_or_default()).collect()
    }

    /// From the cursor out.
    pub fn playing(&self, encounter: usize) -> Vec<Playing> {
        let phases = self.campaign.playing_phases(self.rules.handle(encounter)).into_iter().flatten();
        let playing = phases.map(|phase| Playing {
            encounter,
            phase: phase.index(),
            iteration: self.campaign.iteration(&phase).ok().flatten().unwrap_or_default(),
            elapsed: micros(self.campaign.elapsed(&phase).ok().flatten().unwrap_or_default()),
        });
        playing.collect()
    }

    pub fn holds(&self, rows: &[Row]) -> bool {
        holds(rows, &mut |row| self.passes(row, None))
    }

    /// Whether one test holds, in a phase or outside any. This only guides the search and words its findings: what
    /// an action does is for the campaign to say.
    pub fn passes(&self, row: &Row, phase: Option<&Playing>) -> bool {
        let passes = match row.test {
            Test::Done(mission) => self.completions(mission.index()) > 0,
            Test::Flag(flag) => self.is_set(flag.index()),
            Test::Unlocked(unlock) => self.campaign.is_unlocked(self.rules.handle(unlock.index())),
            Test::Level(level) => self.campaign.level() >= level,
            Test::AtLeast(signal, bound) => self.signal(signal.index()) >= bound,
            Test::AtMost(signal, bound) => self.signal(signal.index()) <= bound,
            Test::Timer(wait) => phase.is_some_and(|phase| phase.elapsed >= wait),
            Test::Gained(signal, count) => phase.is_some_and(|phase| self.gained(phase, signal.index()) >= count),
            Test::Group(_) | Test::Manual => false,
        };
        passes != row.negated
    }

    pub fn gained(&self, phase: &Playing, signal: usize) -> f64 {
        Probe::gained(&self.campaign, (phase.encounter, phase.phase), Link::new(signal))
    }
}

/// A phase that is playing.
#[derive(Clone, Copy)]
pub struct Playing {
    pub encounter: usize,
    pub phase: usize,
    pub iteration: u32,
    /// In microseconds.
    pub elapsed: u64,
}

/// Keeps the events that show play moving on.
fn keep(events: &mut Vec<CampaignEvent>, event: CampaignEvent) {
    use CampaignEvent::{
        MissionAccepted, PhaseCompleted, PhaseEntered, PhaseFailed, PhaseSkipped, StageEntered, StageLeft,
    };
    if matches!(
        event,
        MissionAccepted(_)
            | PhaseEntered(..)
            | PhaseCompleted(..)
            | PhaseSkipped(_)
            | PhaseFailed(_)
            | StageEntered(_)
            | StageLeft(_)
    ) {
        events.push(event);
    }
}

/// The steps of a play from a new campaign, and where it ends.
pub fn narrate<'a>(rules: &'a Rules, actions: &[Action]) -> (Vec<Step>, Player<'a>) {
    let mut player = Player::new(rules);
    player.steps = Some(Vec::new());
    for action in actions {
        player.perform(*action);
    }
    (player.steps.take().unwrap_or_default(), player)
}
