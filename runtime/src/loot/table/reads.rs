//! What the odds of some tables depend on, for tools that choose which players to show the odds for.

use std::collections::{BTreeMap, BTreeSet};

use crate::bundle::link::Link;
use crate::flags::Flag;
use crate::loot::format::{
    ArchivedCurveRecord, ArchivedDropNode as Node, ArchivedDropNodes, ArchivedGateRecord, ArchivedGuaranteeRecord,
    ArchivedInputChangeRecord, ArchivedInputOperation, ArchivedWeightCurves,
};
use crate::loot::{GearCatalog, LootInput, LootTable};
use crate::{Bundle, Handle};

const MAX_STEPS: usize = 256;

type Inputs = Vec<(Handle<LootInput>, f64)>;

/// All that some tables read about the looter, through their nested tables, gear and pity counters too.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Reads {
    /// Level 1, and each level at which a gate opens or closes or a curve has a point.
    pub levels: BTreeSet<u32>,
    /// The spans of levels over which a curve is changing.
    pub slopes: BTreeSet<(u32, u32)>,
    pub flags: BTreeSet<Handle<Flag>>,
    /// For each input, rising: its default, its bounds, and each value that a gate or a curve names.
    pub inputs: BTreeMap<Handle<LootInput>, Vec<f64>>,
    /// For each input that a curve follows: the values at which a count that follows it goes up or down by one.
    pub steps: BTreeMap<Handle<LootInput>, Vec<f64>>,
    /// Some count has too many of those to list.
    pub lacks_steps: bool,
    /// What each `With` adds to an input.
    pub shifts: Vec<(Handle<LootInput>, f64)>,
    /// The flags that each gate needs set together, where it needs several.
    pub flag_sets: BTreeSet<Vec<Handle<Flag>>>,
    pub nested: BTreeSet<Handle<LootTable>>,
    pub catalogs: BTreeSet<Handle<GearCatalog>>,
    /// The nodes that were read. The work of finding the odds grows with these.
    pub size: usize,
}

impl Reads {
    /// The tables are of `bundle`. Allocates.
    pub fn of(bundle: &Bundle, tables: impl IntoIterator<Item = LootTable>) -> Self {
        Self::read(bundle, tables, true)
    }

    /// For what one table says itself: its nested tables are listed, and not read.
    pub fn own(table: &LootTable) -> Self {
        Self::read(table.bundle(), [table.clone()], false)
    }

    /// For the weights of a catalog's own rolls. The levels are those of the gear.
    pub fn of_catalog(catalog: &GearCatalog) -> Self {
        let mut reader = Reader::new(catalog.bundle(), false);
        reader.catalog(Link::new(catalog.handle().index()), 0);
        let ArchivedWeightCurves { parts, affixes, .. } = &catalog.record().weight_curves;
        for curve in parts.iter().chain(affixes.iter()).filter_map(|curve| curve.as_ref()) {
            reader.curve(curve, 0);
        }
        reader.finish()
    }

    /// Every combination of the inputs' values, of those that the `With`s turn into them, and of one between each two.
    /// `None` if there are more than `limit`.
    pub fn input_choices(&self, limit: usize) -> Option<Vec<Inputs>> {
        let mut choices = vec![Vec::new()];
        for (input, values) in &self.inputs {
            let mut values = values.clone();
            for (_, shift) in self.shifts.iter().filter(|(shifted, _)| shifted == input) {
                values = values.iter().flat_map(|value| [*value, value - shift]).collect();
                values.sort_by(f64::total_cmp);
                values.dedup();
                if values.len() > limit {
                    return None;
                }
            }
            let between: Vec<_> = values.windows(2).map(|pair| f64::midpoint(pair[0], pair[1])).collect();
            values.extend(between);
            if choices.len() * values.len() > limit {
                return None;
            }
            let with = |choice: &Vec<_>, value: &f64| [&choice[..], &[(*input, *value)]].concat();
            choices = choices.iter().flat_map(|choice| values.iter().map(move |value| with(choice, value))).collect();
        }
        Some(choices)
    }

    fn read(bundle: &Bundle, tables: impl IntoIterator<Item = LootTable>, reads_nested: bool) -> Self {
        let mut reader = Reader::new(bundle, reads_nested);
        let Some(nodes) = bundle.shared::<LootTable>() else { return reader.reads };
        let mut unread = Vec::new();
        for table in tables {
            unread.push(table.0.root.to_native());
            for counter in table.pity() {
                let counter = bundle.record(*counter);
                reader.gate(&counter.gate);
                if let ArchivedGuaranteeRecord::Gear(catalog, _) = counter.guarantees {
                    reader.catalog(catalog, 0);
                }
            }
        }
        let mut seen = BTreeSet::new();
        while let Some(node) = unread.pop() {
            if seen.insert(node) {
                reader.node(nodes, node, &mut unread);
            }
        }
        reader.reads.size = seen.len();
        reader.finish()
    }
}

struct Reader<'a> {
    bundle: &'a Bundle,
    reads_nested: bool,
    reads: Reads,
}

impl<'a> Reader<'a> {
    fn new(bundle: &'a Bundle, reads_nested: bool) -> Self {
        Self { bundle, reads_nested, reads: Reads { levels: [1].into(), ..Reads::default() } }
    }

    fn finish(mut self) -> Reads {
        for values in self.reads.inputs.values_mut() {
            values.sort_by(f64::total_cmp);
            values.dedup();
        }
        self.reads
    }

    fn node(&mut self, nodes: &ArchivedDropNodes, node: u32, unread: &mut Vec<u32>) {
        let own = nodes.node(node.into());
        match own {
            Node::Nothing | Node::Item(_) | Node::Stack { .. } | Node::Currency { .. } => {}
            Node::Gear { catalog, level_offset, .. } => self.catalog(catalog, level_offset.into()),
            Node::Table(table) => {
                self.reads.nested.insert(self.bundle.handle(table));
                if self.reads_nested {
                    unread.push(self.bundle.record(table).root.into());
                }
            }
            Node::All(run) | Node::FirstOf(run) => unread.extend(run.of(&nodes.children).iter().map(u32::from)),
            Node::OneOf(of) | Node::OneOfOpen { of, .. } | Node::Distinct { of, .. } => {
                unread.extend(of.children.of(&nodes.children).iter().map(u32::from));
            }
            Node::Chance { node, .. } | Node::Repeat { node, .. } | Node::Limit { node, .. } => {
                unread.push(node.into())
            }
            Node::With { node, changes } => {
                changes.of(&nodes.input_changes).iter().for_each(|change| self.change(change));
                unread.push(node.into());
            }
            Node::Gated { node, gate } | Node::GatedEntry { node, gate } => {
                self.gate(&nodes.gates[gate.to_native() as usize]);
                unread.push(node.into());
            }
            Node::VaryingEntry { node, curve: min @ max } | Node::Varying { node, min, max } => {
                for curve in [min, max].into_iter().filter_map(|curve| nodes.curves.get(curve.to_native() as usize)) {
                    self.curve(curve, 0);
                    if matches!(own, Node::Varying { .. }) && !matches!(nodes.node(node), Node::Chance { .. }) {
                        self.steps(curve);
                    }
                }
                unread.push(node.into());
            }
        }
    }

    fn change(&mut self, change: &ArchivedInputChangeRecord) {
        let value = change.value.to_native();
        match change.operation {
            ArchivedInputOperation::Set => self.input(change.input, []),
            ArchivedInputOperation::AtLeast => self.input(change.input, [value]),
            ArchivedInputOperation::Add => {
                self.input(change.input, []);
                self.reads.shifts.push((self.bundle.handle(change.input), value));
            }
        }
    }

    fn catalog(&mut self, catalog: Link<GearCatalog>, level_offset: i16) {
        self.reads.catalogs.insert(self.bundle.handle(catalog));
        let catalog = self.bundle.record(catalog);
        // The weights of parts and affixes change no outcome's odds.
        let ArchivedWeightCurves { makers, bases, rarities, uniques, .. } = &catalog.weight_curves;
        for curve in [makers, bases, rarities, uniques]
            .into_iter()
            .flat_map(|curves| curves.iter().filter_map(|curve| curve.as_ref()))
        {
            self.curve(curve, level_offset);
        }
        for unique in catalog.uniques.iter() {
            self.levels(unique.min_level.into(), unique.max_level.into(), level_offset);
        }
    }

    fn gate(&mut self, gate: &ArchivedGateRecord) {
        for condition in gate.conditions() {
            self.levels(condition.min_level.into(), condition.max_level.into(), 0);
            let flags = condition.flags.iter().chain(condition.not_flags.iter());
            self.reads.flags.extend(flags.map(|flag| self.bundle.handle(*flag)));
            if condition.flags.len() > 1 {
                self.reads.flag_sets.insert(condition.flags.iter().map(|flag| self.bundle.handle(*flag)).collect());
            }
            for range in condition.inputs.iter() {
                // One value on each side of each bound.
                let (min, max) = (range.min.to_native(), range.max.to_native());
                self.input(range.input, [min - 1.0, min, max, max + 1.0]);
            }
        }
    }

    fn levels(&mut self, min: u32, max: u32, level_offset: i16) {
        if min > 1 {
            self.reads.levels.insert(player_level(min.into(), level_offset));
        }
        if max < u32::MAX {
            self.reads.levels.insert(player_level(f64::from(max) + 1.0, level_offset));
        }
    }

    fn curve(&mut self, curve: &ArchivedCurveRecord, level_offset: i16) {
        let corners = curve.points().map(|(input, _)| input);
        if let Some(input) = curve.input.as_ref() {
            self.input(*input, corners);
            self.reads.steps.entry(self.bundle.handle(*input)).or_default();
            return;
        }
        let levels: Vec<_> = corners.map(|level| player_level(level, level_offset)).collect();
        self.reads.slopes.extend(levels.windows(2).map(|pair| (pair[0], pair[1])));
        self.reads.levels.extend(levels);
    }

    /// A count is rounded, so it changes where its curve passes a half.
    fn steps(&mut self, curve: &ArchivedCurveRecord) {
        let Some(input) = curve.input.as_ref() else { return };
        let record = self.bundle.record(*input);
        let steps = self.reads.steps.entry(self.bundle.handle(*input)).or_default();
        let points: Vec<_> = curve.points().collect();
        for pair in points.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
            let ((from, first), (to, last)) = (pair[0], pair[1]);
            let lowest = libm::floor(first.min(last) + 0.5) + 0.5;
            let halves = (0..=MAX_STEPS).map(|nth| lowest + nth as f64).take_while(|half| *half <= first.max(last));
            if steps.len() + halves.clone().count() > MAX_STEPS {
                self.reads.lacks_steps = true;
                continue;
            }
            steps.extend(halves.map(|half| record.clamp(from + (to - from) * (half - first) / (last - first))));
        }
    }

    fn input(&mut self, input: Link<LootInput>, values: impl IntoIterator<Item = f64>) {
        let record = self.bundle.record(input);
        let own = [record.default, record.min, record.max].map(f64::from);
        // An open end is stored as the largest number.
        let values = values.into_iter().chain(own).filter(|value| value.abs() < f64::MAX);
        self.reads.inputs.entry(self.bundle.handle(input)).or_default().extend(values.map(|value| record.clamp(value)));
    }
}

/// The first level of player whose gear, with this offset, reaches `level`.
fn player_level(level: f64, level_offset: i16) -> u32 {
    (libm::ceil(level - f64::from(level_offset)) as u32).max(1)
}
