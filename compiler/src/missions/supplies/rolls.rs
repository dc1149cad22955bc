//! What a roll can be worth to a set of players, by the rules that the runtime rolls by.
//!
//! The runtime's odds need a bundle and one player, and give no counts. This runs before there is a bundle, on the
//! nodes that go into it. For players that nothing on the way tells apart it is exact, which the tests check against
//! those odds. For any other set it gives bounds, and a question that splits the set.

use std::collections::BTreeSet;

use foldhash::HashMap;
use fwc_runtime::loot::format::{Draw, DropNode, DropNodes, InputChangeRecord, LootInputRecord, MAX_SMALL_COUNT};

use super::haul::{Aim, Bounds, Haul};
use super::looters::{Answer, Count, Looters, Scope, all};
use crate::loot::loot_tables::LoweredTable;

/// The work of reading one node, beyond one for each pair of terms that it combines.
const COST_OF_A_NODE: usize = 16;

/// What is added up.
#[derive(Clone, Copy)]
pub struct Measure<'a> {
    pub tables: &'a [&'a LoweredTable],
    pub inputs: &'a [&'a LootInputRecord],
    /// Of one of an item.
    pub worth: &'a dyn Fn(usize) -> f64,
    /// False for a table in which nothing has any worth.
    pub is_relevant: &'a dyn Fn(usize) -> bool,
}

/// Where in a roll a node is reached.
#[derive(Clone)]
struct Site {
    table: usize,
    room: usize,
    changes: Vec<InputChangeRecord>,
}

/// A table, its room, and the range that each changed input has there.
type Key = (usize, usize, Vec<(usize, [u64; 2])>);

pub struct Rolls<'a> {
    measure: Measure<'a>,
    looters: Looters,
    aim: Aim,
    known: HashMap<Key, Haul>,
    /// The nested tables that were met before they were known.
    missing: Vec<Site>,
    work: usize,
}

impl<'a> Rolls<'a> {
    pub fn new(measure: Measure<'a>, looters: Looters, aim: Aim) -> Self {
        Self { measure, looters, aim, known: HashMap::default(), missing: Vec::new(), work: 0 }
    }

    /// For one node of a table that the game rolls. `None` when the work runs out.
    pub fn bounds(&mut self, table: usize, node: u32, work: &mut usize) -> Option<Bounds> {
        self.work = *work;
        let bounds = self.with_nested_tables(&Site { table, room: 0, changes: Vec::new() }, node);
        self.missing.clear();
        *work = self.work;
        bounds
    }

    /// Tables can nest deeper than the stack allows, so each is read again once those inside it are known.
    fn with_nested_tables(&mut self, start: &Site, node: u32) -> Option<Bounds> {
        let mut waiting: Vec<Site> = Vec::new();
        loop {
            let Some(site) = waiting.pop() else {
                let haul = self.node(start, node)?;
                if self.missing.is_empty() {
                    return Some(haul.total());
                }
                waiting.append(&mut self.missing);
                continue;
            };
            let key = self.key(&site);
            if self.known.contains_key(&key) {
                continue;
            }
            let haul = self.node(&site, self.measure.tables[site.table].root())?;
            if self.missing.is_empty() {
                self.known.insert(key, haul);
            } else {
                waiting.push(site);
                waiting.append(&mut self.missing);
            }
        }
    }

    fn key(&self, site: &Site) -> Key {
        let changed: BTreeSet<_> = site.changes.iter().map(|change| change.input).collect();
        let span = |input| self.scope(site).span(Some(input)).map(f64::to_bits);
        (site.table, site.room, changed.into_iter().map(|input| (input.index(), span(input))).collect())
    }

    fn scope<'s>(&'s self, site: &'s Site) -> Scope<'s> {
        Scope { looters: &self.looters, inputs: self.measure.inputs, changes: &site.changes }
    }

    fn nodes(&self, site: &Site) -> &'a DropNodes {
        &self.measure.tables[site.table].nodes
    }

    fn spend(&mut self, site: &Site, steps: usize) -> Option<()> {
        self.work = self.work.saturating_sub(steps * (COST_OF_A_NODE + site.changes.len() + site.room * site.room));
        (self.work > 0).then_some(())
    }

    fn nothing(&self, site: &Site) -> Haul {
        Haul::nothing(self.aim, site.room)
    }

    /// It recurses as deep as a source file nests.
    fn node(&mut self, site: &Site, node: u32) -> Option<Haul> {
        self.spend(site, 1)?;
        let nodes = self.nodes(site);
        let (node, curves) = match nodes.nodes[node as usize] {
            DropNode::Varying { node, min, max } => {
                (nodes.nodes[node as usize], [min, max].map(|curve| nodes.curves.get(curve as usize)))
            }
            node => (node, [None; 2]),
        };
        let scope = self.scope(site);
        let counts = |min: u32, max: u32| {
            [(curves[0], min), (curves[1], max)].map(|(curve, fixed)| match curve {
                Some(curve) => scope.count(curve, |count| ((count + 0.5).floor() as u32).min(max)),
                None => Count::exactly(fixed),
            })
        };
        match node {
            DropNode::Nothing | DropNode::Varying { .. } => Some(self.nothing(site)),
            DropNode::Item(item) => Some(Haul::single(self.aim, site.room, (self.measure.worth)(item.index()))),
            DropNode::Gear { .. } => Some(Haul::single(self.aim, site.room, 0.0)),
            DropNode::Stack { item, min, max } => {
                Some(self.stack(site, counts(min, max), (self.measure.worth)(item.index())))
            }
            DropNode::Currency { min, max, .. } => Some(self.stack(site, counts(min, max), 0.0)),
            DropNode::Table(table) => Some(self.nested(Site { table: table.index(), ..site.clone() })),
            DropNode::All(run) => {
                let mut haul = self.nothing(site);
                for child in &nodes.children[run.range()] {
                    haul = haul.then(&self.node(site, *child)?);
                }
                Some(haul)
            }
            DropNode::OneOf(of) | DropNode::OneOfOpen { of, .. } => self.draw(site, of, [Count::exactly(1); 2]),
            DropNode::Distinct { min, max, of, .. } => self.draw(site, of, counts(min.into(), max.into())),
            DropNode::Repeat { node, min, max } => self.repeat(site, node, counts(min, max)),
            DropNode::Chance { node, p } => {
                let times = [1.0, 0f64.next_up()].map(|needed| match curves[1] {
                    Some(curve) => scope.count(curve, |p| (p >= needed).into()),
                    None => Count::exactly((p >= needed).into()),
                });
                self.repeat(site, node, times)
            }
            DropNode::Gated { node, gate } => match scope.passes(&nodes.gates[gate as usize]) {
                Ok(false) => Some(self.nothing(site)),
                is_open => Some(self.nothing(site).unless(is_open, &self.node(site, node)?)),
            },
            DropNode::GatedEntry { node, .. } | DropNode::VaryingEntry { node, .. } => self.node(site, node),
            DropNode::FirstOf(run) => self.first_of(site, &nodes.children[run.range()]),
            DropNode::Limit { max, node } => self.limit(site, node, counts(0, max.into())[1]),
            DropNode::With { node, changes } => {
                let changes = [&site.changes[..], &nodes.input_changes[changes.range()]].concat();
                self.node(&Site { changes, ..*site }, node)
            }
        }
    }

    fn nested(&mut self, site: Site) -> Haul {
        let nothing = self.nothing(&site);
        if site.room == 0 && !(self.measure.is_relevant)(site.table) {
            return nothing;
        }
        if let Some(haul) = self.known.get(&self.key(&site)) {
            return haul.clone();
        }
        self.missing.push(site);
        nothing
    }

    /// Whether an entry takes part in its draw or its `FirstOf`.
    fn applies(&self, site: &Site, entry: u32) -> Answer {
        let (nodes, scope) = (self.nodes(site), self.scope(site));
        match nodes.nodes[entry as usize] {
            DropNode::GatedEntry { gate, .. } => scope.passes(&nodes.gates[gate as usize]),
            DropNode::VaryingEntry { node, curve } => {
                let has_weight = scope.count(&nodes.curves[curve as usize], |weight| (weight > 0.0).into());
                all([self.applies(site, node), has_weight.question.map_or(Ok(has_weight.low > 0), Err)])
            }
            _ => Ok(true),
        }
    }

    fn first_of(&mut self, site: &Site, entries: &[u32]) -> Option<Haul> {
        let mut tried = Vec::new();
        for entry in entries {
            let applies = self.applies(site, *entry);
            if !matches!(applies, Ok(false)) {
                tried.push((applies, self.node(site, *entry)?));
            }
            if matches!(applies, Ok(true)) {
                break;
            }
        }
        Some(tried.iter().rfold(self.nothing(site), |rest, (applies, haul)| rest.unless(*applies, haul)))
    }

    fn stack(&self, site: &Site, counts: [Count; 2], worth: f64) -> Haul {
        self.any_count(counts, 1, |count| match count {
            0 => self.nothing(site),
            _ => Haul::single(self.aim, site.room, worth * f64::from(count)),
        })
    }

    fn repeat(&mut self, site: &Site, node: u32, counts: [Count; 2]) -> Option<Haul> {
        let once = self.node(site, node)?;
        if site.room == 0 {
            return Some(self.any_count(counts, 0, |times| once.times(times)));
        }
        // Of more rolls than there is room for, one drops nothing or is cut off, and further ones can do the same.
        let enough = counts[1].high.min(site.room as u32 + 1);
        self.spend(site, enough as usize)?;
        let hauls = std::iter::successors(Some(self.nothing(site)), |haul| Some(haul.then(&once)));
        let hauls: Vec<_> = hauls.take(enough as usize + 1).collect();
        Some(self.any_count(counts, enough, |times| hauls[times.min(enough) as usize].clone()))
    }

    fn draw(&mut self, site: &Site, of: Draw, counts: [Count; 2]) -> Option<Haul> {
        let mut entries = Vec::new();
        for (entry, _) in self.nodes(site).draw(of).filter(|(_, weight)| *weight > 0.0) {
            let applies = self.applies(site, entry);
            if !matches!(applies, Ok(false)) {
                entries.push((applies, self.node(site, entry)?));
            }
        }
        entries.sort_by_key(|(applies, _)| applies.is_err());

        // For each count, drawing that many of the entries so far, or all if they are fewer: the lot, and any of them.
        let most = counts[1].high as usize;
        let mut drawn = vec![[self.nothing(site), self.nothing(site)]; most + 1];
        let (mut sure, mut unsure, mut blanks) = (0, 0, 0);
        let mut doubt = Ok(false);
        for (applies, entry) in &entries {
            if entry.is_blank() && blanks >= most {
                continue;
            }
            self.spend(site, 4 * most)?;
            for count in (1..=most).rev() {
                let [lot, some] = &drawn[count - 1];
                let with = [lot.shuffled_with(some, entry), some.or(&some.then(entry))];
                let can_pass_over = if sure >= count || sure + unsure < count { Ok(sure >= count) } else { doubt };
                for (without, with) in drawn[count].iter_mut().zip(with) {
                    *without = without.unless(*applies, &with.unless(can_pass_over, &without.or(&with)));
                }
            }
            if applies.is_ok() {
                sure += 1;
                blanks += usize::from(entry.is_blank());
            } else {
                unsure += 1;
                doubt = *applies;
            }
        }
        Some(self.any_count(counts, MAX_SMALL_COUNT as u32, |count| drawn[count as usize][0].clone()))
    }

    fn limit(&mut self, site: &Site, node: u32, max: Count) -> Option<Haul> {
        if max.high == 0 {
            return Some(self.nothing(site));
        }
        let inner = self.node(&Site { room: max.high as usize, ..site.clone() }, node)?;
        let hauls = (max.low..=max.high).map(|max| inner.limited(self.aim, max as usize, site.room));
        hauls.reduce(|all, haul| all.or_by_count(&haul, max.question))
    }

    /// Luck chooses a count from `min` to `max`. Above `small`, no count is better or worse than both ends of a range.
    fn any_count(&self, [min, max]: [Count; 2], small: u32, haul: impl Fn(u32) -> Haul) -> Haul {
        let question =
            if self.aim == Aim::Most { max.question.or(min.question) } else { min.question.or(max.question) };
        let over = |low: u32, high: u32, combine: &dyn Fn(&Haul, &Haul) -> Haul| {
            let rest = (low..high.min(small + 1)).skip(1).chain((high > low).then_some(high));
            rest.fold(haul(low), |all, count| combine(&all, &haul(count)))
        };
        let widest = over(min.low.min(max.low), max.high, &Haul::or);
        if question.is_none() {
            return widest;
        }
        // Every player's range has all of the first of these, or one of the second.
        let narrowest = if min.high <= max.low {
            over(min.high, max.low, &Haul::or)
        } else {
            over(max.low, min.high.min(max.high), &|all, haul| all.or_by_count(haul, question))
        };
        widest.or_by_count(&narrowest, question)
    }
}
