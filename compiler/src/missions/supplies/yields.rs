//! How much of one item a table gives, for each level and set of flags.
//!
//! The game may pass any inputs, so they count as luck does. Players are split only by what turns out to matter.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use foldhash::HashMap;
use fwc_runtime::loot::format::{DropNode, GateRecord};

use super::haul::{Aim, Bounds};
use super::looters::{Looters, Question, Scope};
use super::rolls::{Measure, Rolls};

/// The most sets of players that one part of a table is split into.
const MAX_CASES: usize = 2048;

/// Being in any of these sets.
pub type Condition = Vec<Looters>;

/// A table that the game rolls, or one part of its outermost `All`.
#[derive(Clone, Copy)]
struct Part<'p> {
    table: usize,
    node: u32,
    /// The gates of the pity counters that can add the item.
    pity: &'p [&'p GateRecord],
}

pub struct Yields<'a> {
    measure: Measure<'a>,
    rolls: HashMap<(Looters, Aim), Rolls<'a>>,
    reads_inputs: bool,
    /// Once it is 0, whoever has not been looked at is taken to get nothing.
    pub work: usize,
}

impl<'a> Yields<'a> {
    pub fn new(measure: Measure<'a>) -> Self {
        Self { measure, rolls: HashMap::default(), reads_inputs: false, work: 0 }
    }

    /// Who can get any.
    pub fn can_drop(&mut self, table: usize, pity: &[&GateRecord]) -> Condition {
        let mut ways = Vec::new();
        for node in self.parts(table) {
            let cases = self.cases(Part { table, node, pity }, [Aim::Most], 1.0);
            ways.extend(condition(&cases, |[most]| most > 0));
        }
        ways
    }

    /// What each condition adds to the least that a roll gives, and to the most.
    pub fn amounts(&mut self, table: usize, pity: &[&GateRecord]) -> BTreeMap<Condition, [u32; 2]> {
        self.reads_inputs = false;
        if pity.is_empty() {
            let parts = self.parts(table);
            let amounts = self.add_up(table, &parts, pity);
            // Parts that read one input cannot each have their own worst value of it.
            if parts.len() == 1 || !self.reads_inputs {
                return amounts;
            }
        }
        self.add_up(table, &[self.measure.tables[table].root()], pity)
    }

    /// Taken apart, gates that have nothing to do with each other need not be tried in every combination.
    fn parts(&self, table: usize) -> Vec<u32> {
        let table = self.measure.tables[table];
        match table.nodes.nodes[table.root() as usize] {
            DropNode::All(run) => table.nodes.children[run.range()].to_vec(),
            _ => vec![table.root()],
        }
    }

    fn add_up(&mut self, table: usize, nodes: &[u32], pity: &[&GateRecord]) -> BTreeMap<Condition, [u32; 2]> {
        let mut amounts = BTreeMap::<_, [u32; 2]>::new();
        for &node in nodes {
            let cases = self.cases(Part { table, node, pity }, [Aim::Least, Aim::Most], u32::MAX.into());
            for is_sure in [true, false] {
                let amount = |[least, most]: [u32; 2]| if is_sure { least } else { most.saturating_sub(least) };
                let steps: BTreeSet<_> = cases.iter().map(|(_, figures)| amount(*figures)).collect();
                let mut below = 0;
                for step in steps.into_iter().filter(|step| *step > 0) {
                    let [least, most] = amounts.entry(condition(&cases, |it| amount(it) >= step)).or_default();
                    *least = least.saturating_add(if is_sure { step - below } else { 0 });
                    *most = most.saturating_add(step - below);
                    below = step;
                }
            }
        }
        amounts
    }

    /// Sets that between them hold every player once, each with its figure for each aim, up to `cap`.
    fn cases<const N: usize>(&mut self, part: Part, aims: [Aim; N], cap: f64) -> Vec<(Looters, [u32; N])> {
        let mut cases = Vec::new();
        let mut waiting = VecDeque::from([Looters::ALL]);
        while let Some(looters) = waiting.pop_front() {
            if cases.len() + waiting.len() > MAX_CASES {
                self.work = 0;
            }
            let bounds = aims.map(|aim| self.over_inputs(part, &looters, aim, cap));
            if bounds.iter().any(Option::is_none) {
                cases.push((looters, [0; N]));
            } else if let Some(question) = bounds.iter().flatten().find_map(|bounds| bounds.question) {
                waiting.extend(looters.split(question));
            } else {
                cases.push((looters, bounds.map(|bounds| bounds.map_or(0, |bounds| bounds.low.abs() as u32))));
            }
        }
        cases
    }

    /// With whichever inputs suit the aim. Any question that is left is about the level or a flag.
    fn over_inputs(&mut self, part: Part, looters: &Looters, aim: Aim, cap: f64) -> Option<Bounds> {
        let mut best = Bounds::exactly(f64::NEG_INFINITY);
        let mut waiting = vec![(self.bounds(part, looters, aim)?.at_most(cap), looters.clone())];
        while let Some((bounds, looters)) = waiting.pop() {
            match bounds.question {
                _ if bounds.high <= best.low => {}
                Some(question @ Question::Input(..)) => {
                    self.reads_inputs = true;
                    let start = waiting.len();
                    for half in looters.split(question) {
                        waiting.push((self.bounds(part, &half, aim)?.at_most(cap), half));
                    }
                    waiting[start..].sort_by(|a, b| a.0.high.total_cmp(&b.0.high));
                }
                _ => best = best.or(bounds),
            }
        }
        Some(best)
    }

    fn bounds(&mut self, part: Part, looters: &Looters, aim: Aim) -> Option<Bounds> {
        let measure = self.measure;
        let new = || Rolls::new(measure, looters.clone(), aim);
        let rolls = self.rolls.entry((looters.clone(), aim)).or_insert_with(new);
        let rolled = rolls.bounds(part.table, part.node, &mut self.work)?;
        // A counter pays only on a roll that lacks the item, and no one roll is sure to be its turn.
        let scope = Scope { looters, inputs: measure.inputs, changes: &[] };
        let paid = part.pity.iter().filter(|_| aim == Aim::Most).map(|gate| match scope.passes(gate) {
            Ok(is_open) => Bounds::exactly(u8::from(is_open).into()),
            Err(question) => Bounds::ZERO.either(Bounds::exactly(1.0), Some(question)),
        });
        Some(paid.fold(rolled, Bounds::or))
    }
}

/// Who is in a case that `holds`, with no test that makes no difference. So what a flag or a level only ever helps
/// is never said to need it clear or low.
fn condition<T: Copy>(cases: &[(Looters, T)], holds: impl Fn(T) -> bool) -> Condition {
    let others: Vec<_> = cases.iter().filter(|(_, figures)| !holds(*figures)).map(|(looters, _)| looters).collect();
    let mut ways = Condition::new();
    for (looters, _) in cases.iter().filter(|(_, figures)| holds(*figures)) {
        if !ways.iter().any(|way| way.contains(looters)) {
            ways.push(looters.widened(&others));
        }
    }
    ways.sort();
    ways
}
