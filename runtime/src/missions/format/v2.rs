//! Version 2 of the `signals` and `missions` sections. The area's other sections are still at version 1.

use std::collections::BTreeMap;

use rkyv::{Archive, Deserialize, Serialize};

use super::v1::{self, ChangeRecord, Grant, Row};
use crate::bundle::link::Link;
use crate::bundle::lists::{Lists, Texts};
use crate::combat::Target;
use crate::loot::format::Renames;
use crate::loot::{Item, LootTable};
use crate::missions::{Encounter, Flag, Mission, Signal};

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct SignalRecord {
    pub source: Source,
    pub initial: Option<f64>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub enum Source {
    Event,
    Count,
    Metric,
    Mapped { from: Link<Signal>, input: [f64; 2], output: [f64; 2], power: f64, smoothing: f64 },
    Accumulated { rate: Link<Signal>, max: f64, boost: Option<Link<Flag>>, factor: f64 },
    Counter,
}

/// A mission's numbers. Its texts and lists are in [`MissionLists`], at the same position.
#[derive(Archive, Serialize)]
pub struct MissionRow {
    pub xp: u64,
    pub encounter: Option<Link<Encounter>>,
    pub repeatable: bool,
    pub external: bool,
    pub essential: bool,
}

#[derive(Archive, Serialize)]
pub struct MissionLists {
    pub titles: Texts,
    pub descriptions: Texts,
    pub givers: Texts,
    pub turn_ins: Texts,
    pub requires: Lists<Row>,
    pub objectives: Lists<ObjectiveRecord>,
    pub renames: Lists<(String, String)>,
    pub grants: Lists<Grant>,
    pub results: Lists<ResultsRecord>,
    pub supplies: Supplies,
}

/// One mission whole, as the compiler works with it.
#[derive(Clone)]
pub struct MissionRecord {
    pub title: String,
    pub description: String,
    pub giver: String,
    pub turn_in: String,
    pub requires: Vec<Row>,
    pub objectives: Vec<ObjectiveRecord>,
    pub renames: Renames,
    pub encounter: Option<Link<Encounter>>,
    pub xp: u64,
    pub grants: Vec<Grant>,
    /// One for each moment that changes anything.
    pub results: Vec<ResultsRecord>,
    pub repeatable: bool,
    pub external: bool,
    pub essential: bool,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct ObjectiveRecord {
    pub id: String,
    pub text: String,
    pub goal: GoalRecord,
    pub count: u32,
    pub optional: bool,
    pub party_radius: Option<f64>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub enum GoalRecord {
    Kill(Link<Target>),
    Collect(Link<Item>),
    Signal(Link<Signal>),
    HandIn(Link<Item>),
}

/// When a mission's results apply.
#[derive(Archive, Serialize, Deserialize, Debug, Clone, Copy, PartialEq, Eq)]
#[rkyv(compare(PartialEq))]
pub enum Moment {
    Accept,
    Fail,
    Abandon,
    TurnIn,
}

impl Moment {
    pub const ALL: [Self; 4] = [Self::Accept, Self::Fail, Self::Abandon, Self::TurnIn];
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct ResultsRecord {
    pub moment: Moment,
    pub changes: Vec<ChangeRecord>,
    pub additions: Vec<Addition>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub struct Addition {
    pub counter: Link<Signal>,
    pub amount: i32,
}

/// Where the items that missions ask for come from. The game supplies any item that is not listed.
#[derive(Archive, Serialize, Deserialize, Clone, Default)]
pub struct Supplies {
    /// Sorted by item.
    pub items: Vec<Supply>,
    pub exchanges: Vec<Exchange>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct Supply {
    pub item: Link<Item>,
    /// Every source of it can run out, so objectives count what was collected before they began.
    pub is_scarce: bool,
    pub drops: Vec<WorldDrop>,
    pub gifts: Vec<Gift>,
}

/// A table that the game rolls as often as it likes can drop the item while `when` holds.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct WorldDrop {
    pub table: Link<LootTable>,
    pub when: Vec<Row>,
}

/// Turning a mission in while `when` holds gives at least `count`, and by chance up to `most`.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct Gift {
    pub mission: Link<Mission>,
    pub when: Vec<Row>,
    pub count: u32,
    pub most: u32,
}

/// A row of a game's own table, such as a recipe, that the player can use while `when` holds.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct Exchange {
    pub table: String,
    pub row: String,
    pub when: Vec<Row>,
    pub takes: Vec<Stack>,
    pub gives: Vec<Stack>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub struct Stack {
    pub item: Link<Item>,
    pub count: u32,
}

impl From<v1::SignalRecord> for SignalRecord {
    fn from(old: v1::SignalRecord) -> Self {
        let source = match old.source {
            v1::Source::Event => Source::Event,
            v1::Source::Count => Source::Count,
            v1::Source::Metric => Source::Metric,
            v1::Source::Mapped { from, input, output, power, smoothing } => {
                Source::Mapped { from, input, output, power, smoothing }
            }
            v1::Source::Accumulated { rate, max, boost, factor } => Source::Accumulated { rate, max, boost, factor },
        };
        Self { source, initial: old.initial }
    }
}

impl From<v1::MissionRecord> for MissionRecord {
    fn from(old: v1::MissionRecord) -> Self {
        let mut results = Vec::new();
        if !old.results.is_empty() {
            results.push(ResultsRecord { moment: Moment::TurnIn, changes: old.results, additions: Vec::new() });
        }
        Self {
            title: old.title,
            description: old.description,
            giver: old.giver,
            turn_in: old.turn_in,
            requires: old.requires,
            objectives: old.objectives.into_iter().map(Into::into).collect(),
            renames: old.renames,
            encounter: old.encounter,
            xp: old.xp,
            grants: old.grants,
            results,
            repeatable: old.repeatable,
            external: old.external,
            essential: false,
        }
    }
}

impl From<v1::ObjectiveRecord> for ObjectiveRecord {
    fn from(old: v1::ObjectiveRecord) -> Self {
        let goal = match old.goal {
            v1::GoalRecord::Kill(target) => GoalRecord::Kill(target),
            v1::GoalRecord::Collect(item) => GoalRecord::Collect(item),
            v1::GoalRecord::Signal(signal) => GoalRecord::Signal(signal),
        };
        Self {
            id: old.id,
            text: old.text,
            goal,
            count: old.count,
            optional: old.optional,
            party_radius: old.party_radius,
        }
    }
}

/// Version 1 lists the items that only missions give.
pub(crate) fn upgrade_missions(
    missions: Vec<v1::MissionRecord>,
    items: Vec<Link<Item>>,
) -> Option<(Vec<MissionRow>, MissionLists)> {
    let supply = |item| (item, Supply { item, is_scarce: true, drops: Vec::new(), gifts: Vec::new() });
    let mut supplies: BTreeMap<_, _> = items.into_iter().map(supply).collect();
    for (index, mission) in missions.iter().enumerate() {
        for grant in &mission.grants {
            if let Grant::Item(item, count) = *grant
                && let Some(supply) = supplies.get_mut(&item)
            {
                supply.gifts.push(Gift { mission: Link::new(index), when: Vec::new(), count, most: count });
                supply.is_scarce &= !mission.repeatable;
            }
        }
    }
    let supplies = Supplies { items: supplies.into_values().collect(), exchanges: Vec::new() };
    let missions: Vec<MissionRecord> = missions.into_iter().map(Into::into).collect();
    Some(pack_missions(&missions.iter().collect::<Vec<_>>(), supplies))
}

pub fn pack_missions(missions: &[&MissionRecord], supplies: Supplies) -> (Vec<MissionRow>, MissionLists) {
    let row = |&&MissionRecord { xp, encounter, repeatable, external, essential, .. }| MissionRow {
        xp,
        encounter,
        repeatable,
        external,
        essential,
    };
    let lists = MissionLists {
        titles: missions.iter().map(|mission| &*mission.title).collect(),
        descriptions: missions.iter().map(|mission| &*mission.description).collect(),
        givers: missions.iter().map(|mission| &*mission.giver).collect(),
        turn_ins: missions.iter().map(|mission| &*mission.turn_in).collect(),
        requires: missions.iter().map(|mission| &*mission.requires).collect(),
        objectives: missions.iter().map(|mission| &*mission.objectives).collect(),
        renames: missions.iter().map(|mission| &*mission.renames.0).collect(),
        grants: missions.iter().map(|mission| &*mission.grants).collect(),
        results: missions.iter().map(|mission| &*mission.results).collect(),
        supplies,
    };
    (missions.iter().map(row).collect(), lists)
}
