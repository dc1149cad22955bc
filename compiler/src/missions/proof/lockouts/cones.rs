//! What each mission can depend on, however far away.
//!
//! A mission's *cone* is all that a play to finish it may have to involve. That leaves out a mission whose turn-in only
//! goes against it, since the player can leave that one alone.

use foldhash::{HashMap, HashSet};
use fwc_runtime::missions::format::GoalRecord;

use crate::missions::proof::rules::{Actor, Rules, Var};
use crate::missions::proof::slice::{self, Read};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Actor(Actor),
    /// A variable, and whether it is wanted high.
    Want(Var, bool),
}

pub struct Cones {
    /// What each part depends on directly.
    inputs: HashMap<Part, Vec<Part>>,
}

impl Cones {
    pub fn new(rules: &Rules) -> Self {
        let wants = |reads: Vec<Read>| {
            let ways = reads.into_iter().flat_map(|read| {
                let other_way = (read.reader.is_forcing() && !read.is_since_entry)
                    .then_some(Part::Want(read.var, !read.wants_high));
                other_way.into_iter().chain([Part::Want(read.var, read.wants_high)])
            });
            ways.collect::<Vec<_>>()
        };
        let mut inputs = HashMap::default();
        let mut waiting: Vec<_> = rules.actors().map(Part::Actor).collect();
        while let Some(part) = waiting.pop() {
            if inputs.contains_key(&part) {
                continue;
            }
            let found = match part {
                Part::Actor(actor) => {
                    let mut found = wants(slice::reads_of(rules, actor));
                    found.extend(rules.mission_of(actor).map(|mission| Part::Actor(Actor::Mission(mission))));
                    found
                }
                Part::Want(var, wants_high) => {
                    let mut found = wants(slice::reads_behind(rules, var));
                    let writes =
                        rules.writes(var).iter().filter(|it| !it.is_at_turn_in || (it.amount > 0) == wants_high);
                    found.extend(writes.map(|write| Part::Actor(write.actor)));
                    found
                }
            };
            waiting.extend(&found);
            inputs.insert(part, found);
        }
        Self { inputs }
    }

    /// Whether anything can want a variable high, or with `false`, low.
    pub fn is_wanted(&self, var: Var, wants_high: bool) -> bool {
        self.inputs.contains_key(&Part::Want(var, wants_high))
    }

    /// Whether an objective takes what can run short, or counts up an event that something wants low.
    pub fn bears_on_others(&self, rules: &Rules, goal: GoalRecord) -> bool {
        match goal {
            GoalRecord::Signal(event) => self.is_wanted(Var::Signal(event.index()), false),
            goal => rules.supplied_item(goal).is_some(),
        }
    }

    /// All that is in the cone of one of these missions.
    pub fn of(&self, missions: impl IntoIterator<Item = usize>) -> HashSet<Part> {
        closure(missions.into_iter().map(|mission| Part::Actor(Actor::Mission(mission))), &self.inputs)
    }

    /// All that has in its cone a part that `is_changed`.
    pub fn affected_by(&self, is_changed: impl Fn(Part) -> bool) -> HashSet<Part> {
        let mut outputs = HashMap::<_, Vec<_>>::default();
        for (part, inputs) in &self.inputs {
            for input in inputs {
                outputs.entry(*input).or_default().push(*part);
            }
        }
        closure(self.inputs.keys().copied().filter(|part| is_changed(*part)), &outputs)
    }
}

fn closure(starts: impl Iterator<Item = Part>, edges: &HashMap<Part, Vec<Part>>) -> HashSet<Part> {
    let mut waiting: Vec<_> = starts.collect();
    let mut found = HashSet::default();
    while let Some(part) = waiting.pop() {
        if found.insert(part) {
            waiting.extend(edges.get(&part).into_iter().flatten());
        }
    }
    found
}
