//! What the odds of some tables depend on, for tools that choose which players to show the odds for.

use std::collections::{BTreeMap, BTreeSet};

use crate::bundle::link::Link;
use crate::flags::Flag;
use crate::loot::format::{
    ArchivedCurveRecord, ArchivedDropNode as Node, ArchivedDropNodes, ArchivedGateRecord, ArchivedGearCatalogRecord,
    ArchivedWeightCurves,
};
use crate::loot::{LootInput, LootTable};
use crate::{Bundle, Handle};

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
}

impl Reads {
    /// The tables are of `bundle`. Allocates.
    pub fn of(bundle: &Bundle, tables: impl IntoIterator<Item = LootTable>) -> Self {
        let mut reader = Reader { bundle, reads: Self { levels: [1].into(), ..Self::default() } };
        let Some(nodes) = bundle.shared::<LootTable>() else { return reader.reads };
        let mut unread = Vec::new();
        for table in tables {
            unread.push(table.0.root.to_native());
            for counter in table.0.pity.iter() {
                reader.gate(&bundle.record(*counter).gate);
            }
        }
        let mut seen = BTreeSet::new();
        while let Some(node) = unread.pop() {
            if seen.insert(node) {
                reader.node(nodes, node, &mut unread);
            }
        }
        for values in reader.reads.inputs.values_mut() {
            values.sort_by(f64::total_cmp);
            values.dedup();
        }
        reader.reads
    }
}

struct Reader<'a> {
    bundle: &'a Bundle,
    reads: Reads,
}

impl Reader<'_> {
    fn node(&mut self, nodes: &ArchivedDropNodes, node: u32, unread: &mut Vec<u32>) {
        match nodes.node(node.into()) {
            Node::Nothing | Node::Item(_) | Node::Stack { .. } | Node::Currency { .. } => {}
            Node::Gear { catalog, level_offset, .. } => self.catalog(self.bundle.record(catalog), level_offset.into()),
            Node::Table(table) => unread.push(self.bundle.record(table).root.into()),
            Node::All(run) | Node::FirstOf(run) => unread.extend(run.of(&nodes.children).iter().map(u32::from)),
            Node::OneOf(of) | Node::OneOfOpen { of, .. } | Node::Distinct { of, .. } => {
                unread.extend(of.children.of(&nodes.children).iter().map(u32::from));
            }
            Node::Chance { node, .. }
            | Node::Repeat { node, .. }
            | Node::Limit { node, .. }
            | Node::With { node, .. } => {
                unread.push(node.into());
            }
            Node::Gated { node, gate } | Node::GatedEntry { node, gate } => {
                self.gate(&nodes.gates[gate.to_native() as usize]);
                unread.push(node.into());
            }
            Node::VaryingEntry { node, curve: min @ max } | Node::Varying { node, min, max } => {
                for curve in [min, max].into_iter().filter_map(|curve| nodes.curves.get(curve.to_native() as usize)) {
                    self.curve(curve, 0);
                }
                unread.push(node.into());
            }
        }
    }

    fn catalog(&mut self, catalog: &ArchivedGearCatalogRecord, level_offset: i16) {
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
            return;
        }
        let levels: Vec<_> = corners.map(|level| player_level(level, level_offset)).collect();
        self.reads.slopes.extend(levels.windows(2).map(|pair| (pair[0], pair[1])));
        self.reads.levels.extend(levels);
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
