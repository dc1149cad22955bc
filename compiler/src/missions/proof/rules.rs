//! A bundle's campaign as the proof reads it: the records, and who reads and writes what.

use std::collections::BTreeSet;

use foldhash::HashMap;
use fwc_runtime::missions::format::{
    ChangeRecord, EncounterRecord, Exchange, FlagRecord, Gift, GoalRecord, Grant, MissionRecord, Moment, Row,
    SignalRecord, Source, StageTrackRecord, Supply, Test, UnlockRecord, supplies, unpack, unpack_mission,
};
use fwc_runtime::missions::{Encounter, Flag, Mission, Signal, StageTrack, Unlock};
use fwc_runtime::progression::XpCurve;
use fwc_runtime::{Bundle, Handle, Kind};

use super::luck::tests_for_free_tries;

/// One part of a campaign's state. Numbers, here and throughout the proof, are positions in the bundle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Var {
    Done(usize),
    Flag(usize),
    Unlock(usize),
    Signal(usize),
    /// An item that the game does not simply supply.
    Item(usize),
    Level,
}

/// Something that changes the state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Actor {
    /// With its encounter.
    Mission(usize),
    /// One that belongs to no mission.
    Encounter(usize),
    Track(usize),
    Exchange(usize),
}

#[derive(Clone, Copy)]
pub struct Write {
    pub actor: Actor,
    /// Above 0 for setting, granting and giving.
    pub amount: i64,
    /// Otherwise it can happen while the mission is under way.
    pub is_at_turn_in: bool,
}

pub struct Rules {
    pub bundle: Bundle,
    pub missions: Vec<MissionRecord>,
    pub encounters: Vec<EncounterRecord>,
    pub tracks: Vec<StageTrackRecord>,
    pub flags: Vec<FlagRecord>,
    pub unlocks: Vec<UnlockRecord>,
    pub signals: Vec<SignalRecord>,
    pub exchanges: Vec<Exchange>,
    /// By item.
    pub supplies: HashMap<usize, Supply>,
    /// For each mission, the items in `supplies` that it gives.
    pub gifts: Vec<Vec<(usize, Gift)>>,
    /// For each mission whose chance rewards can be counted on: the tests that must pass after a turn-in for that.
    pub luck: HashMap<usize, Vec<Row>>,
    /// Items outside `supplies` that rewards are reported for all the same, because a patch asks for them.
    pub watched_items: Vec<usize>,
    /// For each encounter, its mission.
    pub owners: Vec<Option<usize>>,
    /// For each mission, whether turning another in can accept it.
    pub is_follow_up: Vec<bool>,
    pub levels: Levels,
    writes: HashMap<Var, Vec<Write>>,
}

/// How XP becomes levels. Content does not say which curve is the player's, so the proof takes the most forgiving of
/// those that reach every level that is asked for.
pub struct Levels {
    curves: Vec<XpCurve>,
    first: u32,
    /// The XP at which every curve has reached each level from `first`, as far as they all go.
    totals: Vec<u64>,
    /// The levels that something asks the player to be under.
    pub limits: BTreeSet<u32>,
}

impl Levels {
    /// `tests` has each level that is tested, and whether the player has to be under it.
    fn new(bundle: &Bundle, tests: &[(u32, bool)]) -> Self {
        let highest_asked = tests.iter().map(|(level, _)| *level).max().unwrap_or(1);
        let mut curves: Vec<XpCurve> = bundle.all().collect();
        let highest = curves.iter().map(XpCurve::max_level).max().unwrap_or(0).min(highest_asked);
        curves.retain(|curve| curve.max_level() >= highest);
        let first = curves.iter().map(XpCurve::start_level).min().unwrap_or(1);
        let last = curves.iter().map(XpCurve::max_level).min().unwrap_or(1);
        let limits = tests.iter().filter(|(_, is_limit)| *is_limit).map(|(level, _)| *level).collect();
        let mut levels = Self { curves, first, totals: Vec::new(), limits };
        levels.totals = (first..=last).map(|level| levels.xp_for(level)).collect();
        levels
    }

    /// `None` with no curve, when the game sets levels as it likes.
    pub fn last(&self) -> Option<u32> {
        self.curves.iter().map(XpCurve::max_level).max()
    }

    pub fn at(&self, xp: u64) -> u32 {
        self.first + self.totals.partition_point(|total| *total <= xp).saturating_sub(1) as u32
    }

    pub fn xp_for(&self, level: u32) -> u64 {
        self.curves.iter().map(|curve| curve.total(level)).max().unwrap_or(0)
    }
}

impl Rules {
    pub fn new(bundle: &Bundle) -> Self {
        let missions: Vec<_> = bundle.all::<Mission>().map(|mission| unpack_mission(&mission)).collect();
        let encounters: Vec<_> = bundle.handles::<Encounter>().map(|encounter| unpack(bundle, encounter)).collect();
        let supplies = supplies(bundle);
        let mut owners = vec![None; encounters.len()];
        let mut is_follow_up = vec![false; missions.len()];
        for (index, mission) in missions.iter().enumerate() {
            if let Some(encounter) = mission.encounter {
                owners[encounter.index()] = Some(index);
            }
            for next in follow_ups(mission) {
                is_follow_up[next] = true;
            }
        }
        let mut gifts = vec![Vec::new(); missions.len()];
        for supply in &supplies.items {
            for gift in &supply.gifts {
                gifts[gift.mission.index()].push((supply.item.index(), gift.clone()));
            }
        }
        let drops = supplies.items.iter().flat_map(|supply| &supply.drops).flat_map(|drop| &drop.when);
        let gates = drops.chain(gifts.iter().flatten().flat_map(|(_, gift)| &gift.when));
        let levels =
            missions.iter().flat_map(|mission| &mission.requires).chain(gates).filter_map(|row| match row.test {
                Test::Level(level) => Some((level, row.negated)),
                _ => None,
            });
        let levels = Levels::new(bundle, &levels.collect::<Vec<_>>());
        let mut rules = Self {
            bundle: bundle.clone(),
            levels,
            tracks: bundle.handles::<StageTrack>().map(|track| unpack(bundle, track)).collect(),
            flags: bundle.handles::<Flag>().map(|flag| unpack(bundle, flag)).collect(),
            unlocks: bundle.handles::<Unlock>().map(|unlock| unpack(bundle, unlock)).collect(),
            signals: bundle.handles::<Signal>().map(|signal| unpack(bundle, signal)).collect(),
            supplies: supplies.items.into_iter().map(|supply| (supply.item.index(), supply)).collect(),
            exchanges: supplies.exchanges,
            missions,
            encounters,
            gifts,
            luck: HashMap::default(),
            watched_items: Vec::new(),
            owners,
            is_follow_up,
            writes: HashMap::default(),
        };
        for actor in rules.actors().collect::<Vec<_>>() {
            for (var, write) in rules.writes_of(actor) {
                rules.writes.entry(var).or_default().push(write);
            }
        }
        for (mission, gifts) in rules.gifts.iter().enumerate() {
            if rules.missions[mission].repeatable
                && gifts.iter().any(|(_, gift)| gift.count == 0)
                && let Some(tests) = tests_for_free_tries(&rules, mission)
            {
                rules.luck.insert(mission, tests);
            }
        }
        rules
    }

    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        let tracks = (0..self.tracks.len()).map(Actor::Track);
        self.goals().chain(tracks).chain((0..self.exchanges.len()).map(Actor::Exchange))
    }

    /// What has to be finishable.
    pub fn goals(&self) -> impl Iterator<Item = Actor> {
        let free = (0..self.encounters.len()).filter(|encounter| self.owners[*encounter].is_none());
        (0..self.missions.len()).map(Actor::Mission).chain(free.map(Actor::Encounter))
    }

    pub fn writes(&self, var: Var) -> &[Write] {
        self.writes.get(&var).map_or(&[], Vec::as_slice)
    }

    /// In the order that they happen, as far as there is one.
    pub fn writes_of(&self, actor: Actor) -> Vec<(Var, Write)> {
        let mut writes = Vec::new();
        let mut add = |(var, amount), is_at_turn_in| writes.push((var, Write { actor, amount, is_at_turn_in }));
        let results = match actor {
            Actor::Mission(mission) => &self.missions[mission].results[..],
            _ => &[],
        };
        let phases = self.encounter_of(actor).map_or(&[][..], |encounter| &self.encounters[encounter].phases);
        for moment in Moment::ALL {
            if moment == Moment::TurnIn {
                for change in phases.iter().flat_map(|phase| &phase.results) {
                    add(effect(change), false);
                }
            }
            for results in results.iter().filter(|results| results.moment == moment) {
                let additions =
                    results.additions.iter().map(|add| (Var::Signal(add.counter.index()), add.amount.into()));
                for effect in results.changes.iter().map(effect).chain(additions) {
                    add(effect, moment == Moment::TurnIn);
                }
            }
        }
        match actor {
            Actor::Mission(mission) => {
                add((Var::Done(mission), 1), true);
                let is_repeatable = self.missions[mission].repeatable;
                for (item, gift) in self.gifts[mission].iter().filter(|(_, gift)| gift.count > 0 || is_repeatable) {
                    add((Var::Item(*item), gift.count.max(1).into()), true);
                }
                for objective in &self.missions[mission].objectives {
                    if let GoalRecord::HandIn(item) = objective.goal {
                        add((Var::Item(item.index()), -i64::from(objective.count)), true);
                    }
                }
            }
            Actor::Track(track) => {
                for change in
                    self.tracks[track].stages.iter().flat_map(|stage| stage.results.iter().chain(&stage.on_leave))
                {
                    add(effect(change), false);
                }
            }
            Actor::Exchange(exchange) => {
                for (stacks, sign) in [(&self.exchanges[exchange].takes, -1), (&self.exchanges[exchange].gives, 1)] {
                    for stack in stacks {
                        add((Var::Item(stack.item.index()), sign * i64::from(stack.count)), false);
                    }
                }
            }
            Actor::Encounter(_) => {}
        }
        writes
    }

    pub fn encounter_of(&self, actor: Actor) -> Option<usize> {
        match actor {
            Actor::Mission(mission) => self.missions[mission].encounter.map(|encounter| encounter.index()),
            Actor::Encounter(encounter) => Some(encounter),
            Actor::Track(_) | Actor::Exchange(_) => None,
        }
    }

    /// The mission that has to be under way for an actor to do anything.
    pub fn mission_of(&self, actor: Actor) -> Option<usize> {
        match actor {
            Actor::Mission(mission) => Some(mission),
            Actor::Track(track) => self.tracks[track].mission.map(|mission| mission.index()),
            Actor::Encounter(_) | Actor::Exchange(_) => None,
        }
    }

    /// Whether a mission that is on offer can cease to be, in a way that having accepted it would have survived.
    pub fn can_lapse(&self, mission: usize) -> bool {
        self.missions[mission].requires.iter().filter_map(tested).any(|(var, wants_high)| match var {
            Var::Done(_) | Var::Unlock(_) => false,
            Var::Level => !wants_high,
            _ => true,
        })
    }

    /// The item of an objective, unless the game simply supplies it.
    pub fn supplied_item(&self, goal: GoalRecord) -> Option<usize> {
        match goal {
            GoalRecord::Collect(item) | GoalRecord::HandIn(item) if self.supplies.contains_key(&item.index()) => {
                Some(item.index())
            }
            _ => None,
        }
    }

    /// Whether the game can give this any value at any time.
    pub fn is_free(&self, var: Var) -> bool {
        match var {
            Var::Flag(flag) => self.flags[flag].external,
            Var::Signal(signal) => matches!(self.signals[signal].source, Source::Count | Source::Metric),
            _ => false,
        }
    }

    /// Whether a phase's test is of nothing, or of something that the game can make as it was for another try.
    pub fn can_be_put_back(&self, row: &Row) -> bool {
        let mapped_from = |var: &Var| match *var {
            Var::Signal(signal) if matches!(self.signals[signal].source, Source::Mapped { .. }) => {
                self.followed(signal).map(Var::Signal)
            }
            _ => None,
        };
        let Some((var, _)) = tested(row) else { return true };
        matches!(row.test, Test::Gained(..))
            || std::iter::successors(Some(var), mapped_from).take(self.signals.len() + 1).any(|var| self.is_free(var))
    }

    /// The missions that can give more of an item than they are sure to.
    pub fn chance_givers(&self, item: usize) -> impl Iterator<Item = usize> {
        self.supplies[&item].gifts.iter().filter(|gift| gift.most > gift.count).map(|gift| gift.mission.index())
    }

    /// The signal that this one follows.
    pub fn followed(&self, signal: usize) -> Option<usize> {
        match self.signals[signal].source {
            Source::Mapped { from: source, .. } | Source::Accumulated { rate: source, .. } => Some(source.index()),
            _ => None,
        }
    }

    pub fn actor_id(&self, actor: Actor) -> &str {
        match actor {
            Actor::Mission(mission) => self.id::<Mission>(mission),
            Actor::Encounter(encounter) => self.id::<Encounter>(encounter),
            Actor::Track(track) => self.id::<StageTrack>(track),
            Actor::Exchange(exchange) => &self.exchanges[exchange].row,
        }
    }

    pub fn handle<K: Kind>(&self, index: usize) -> Handle<K> {
        self.bundle.handle_at(index).expect("the bundle has verified its links")
    }

    pub fn get<K: Kind>(&self, index: usize) -> K {
        self.bundle.get(self.handle(index)).expect("the handle is from this bundle")
    }

    pub fn id<K: Kind>(&self, index: usize) -> &str {
        self.bundle.id(self.handle::<K>(index)).expect("the handle is from this bundle")
    }
}

fn effect(change: &ChangeRecord) -> (Var, i64) {
    match *change {
        ChangeRecord::Flag(flag, is_set) => (Var::Flag(flag.index()), if is_set { 1 } else { -1 }),
        ChangeRecord::Unlock(unlock) => (Var::Unlock(unlock.index()), 1),
    }
}

/// What a row tests, and whether a higher value helps it hold.
pub fn tested(row: &Row) -> Option<(Var, bool)> {
    let (var, wants_higher) = match row.test {
        Test::Done(mission) => (Var::Done(mission.index()), true),
        Test::Flag(flag) => (Var::Flag(flag.index()), true),
        Test::Unlocked(unlock) => (Var::Unlock(unlock.index()), true),
        Test::Level(_) => (Var::Level, true),
        Test::AtLeast(signal, _) | Test::Gained(signal, _) => (Var::Signal(signal.index()), true),
        Test::AtMost(signal, _) => (Var::Signal(signal.index()), false),
        Test::Group(_) | Test::Manual | Test::Timer(_) => return None,
    };
    Some((var, wants_higher != row.negated))
}

pub fn follow_ups(mission: &MissionRecord) -> impl Iterator<Item = usize> {
    mission.grants.iter().filter_map(|grant| match grant {
        Grant::FollowUp(next) => Some(next.index()),
        _ => None,
    })
}
