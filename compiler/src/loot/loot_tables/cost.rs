//! The most that one roll can drop, and the most work that it can take.

use fwc_runtime::loot::format::{Draw, DropNode, DropNodes};

/// Sums saturate, so tables that double at every step are measured as quickly as any.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub drops: u64,
    pub gear: u64,
    pub steps: u64,
    /// The depth of the roll's stack.
    pub pending: u64,
    /// The most entries of any `Distinct` that draws without replacement, and of any such inside a `Limit`.
    pub distinct: usize,
    pub limited_distinct: usize,
}

impl Cost {
    pub const ONE_DROP: Self = Self { drops: 1, gear: 0, steps: 0, pending: 0, distinct: 0, limited_distinct: 0 };
    pub const ONE_GEAR: Self = Self { gear: 1, ..Self::ONE_DROP };

    pub fn then(self, next: Self) -> Self {
        Self {
            drops: self.drops.saturating_add(next.drops),
            gear: self.gear.saturating_add(next.gear),
            steps: self.steps.saturating_add(next.steps),
            ..self.or(next)
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            drops: self.drops.max(other.drops),
            gear: self.gear.max(other.gear),
            steps: self.steps.max(other.steps),
            pending: self.pending.max(other.pending),
            distinct: self.distinct.max(other.distinct),
            limited_distinct: self.limited_distinct.max(other.limited_distinct),
        }
    }

    fn times(self, count: u64) -> Self {
        let [drops, gear, steps] = [self.drops, self.gear, self.steps].map(|once| once.saturating_mul(count));
        Self { drops, gear, steps, ..self }
    }

    fn with(self, steps: u64, pending: u64) -> Self {
        Self { steps: self.steps.saturating_add(steps), pending: self.pending + pending, ..self }
    }
}

/// The cost of a lowered table's root, given those of all tables. `None` when it needs one that has none.
pub fn of_table(table: &DropNodes, tables: &[Option<Cost>]) -> Option<Cost> {
    let mut costs: Vec<Cost> = Vec::with_capacity(table.nodes.len());
    for node in &table.nodes {
        let entries = |draw| {
            let drawable = table.draw(draw).filter(|(_, weight)| *weight > 0.0);
            drawable.map(|(node, _)| costs[node as usize])
        };
        let distinct = |draw: Draw, count: usize| {
            let largest = |measure: fn(Cost) -> u64| {
                let mut measures: Vec<_> = entries(draw).map(measure).collect();
                measures.sort_unstable();
                measures.into_iter().rev().take(count).fold(0, u64::saturating_add)
            };
            let (drops, gear, steps) = (largest(|it| it.drops), largest(|it| it.gear), largest(|it| it.steps));
            let any = entries(draw).fold(Cost::default(), Cost::or);
            Cost { drops, gear, steps, ..any }.with((draw.children.range().len() * count) as u64, count as u64)
        };
        let cost = match *node {
            DropNode::Nothing | DropNode::Stack { max: 0, .. } | DropNode::Currency { max: 0, .. } => Cost::default(),
            DropNode::Item(_) | DropNode::Stack { .. } | DropNode::Currency { .. } => Cost::ONE_DROP,
            DropNode::Gear { .. } => Cost::ONE_GEAR,
            DropNode::Table(table) => tables[table.index()]?,
            DropNode::All(run) => {
                let children = table.children[run.range()].iter().map(|child| costs[*child as usize]);
                children.fold(Cost::default(), Cost::then).with(0, 1)
            }
            DropNode::OneOf(draw) => entries(draw).fold(Cost::default(), Cost::or),
            DropNode::OneOfOpen { of, .. } | DropNode::Distinct { min: 1, max: 1, of, .. } => distinct(of, 1),
            DropNode::Distinct { max, of, .. } => {
                distinct(of, max.into()).or(Cost { distinct: of.children.range().len(), ..Cost::default() })
            }
            DropNode::FirstOf(run) => {
                let children = table.children[run.range()].iter().map(|child| costs[*child as usize]);
                children.fold(Cost::default(), Cost::or).with(run.range().len() as u64, 0)
            }
            DropNode::Limit { max, node } => {
                let inner = costs[node as usize];
                let (drops, gear) = (inner.drops.min(max.into()), inner.gear.min(max.into()));
                Cost { drops, gear, limited_distinct: inner.distinct, ..inner }.with(0, 1)
            }
            DropNode::With { node, changes } => costs[node as usize].with(0, changes.range().len() as u64),
            DropNode::Repeat { node, max, .. } => costs[node as usize].times(max.into()).with(0, 1),
            DropNode::Chance { node, .. }
            | DropNode::Gated { node, .. }
            | DropNode::GatedEntry { node, .. }
            | DropNode::VaryingEntry { node, .. }
            | DropNode::Varying { node, .. } => costs[node as usize],
        };
        costs.push(cost.with(1, 0));
    }
    costs.pop()
}
