//! What a node means for one looter: the rules that rolling and the odds share.

use rkyv::Archived;

use crate::loot::format::{
    ArchivedDropNode as Node, ArchivedDropNodes, ArchivedRollRoom, ArchivedRun, ArchivedWeighted, RollRoom,
};
use crate::loot::looter::Scope;

#[allow(missing_docs)]
impl ArchivedDropNodes {
    #[inline]
    pub fn node(&self, index: Archived<u32>) -> &Node {
        &self.nodes[index.to_native() as usize]
    }

    pub(in crate::loot) fn is_open(&self, gate: Archived<u32>, scope: &Scope) -> bool {
        scope.passes(&self.gates[gate.to_native() as usize])
    }

    /// False for a `GatedEntry` whose gate is closed.
    pub(in crate::loot) fn applies(&self, entry: Archived<u32>, scope: &Scope) -> bool {
        match self.node(entry) {
            Node::GatedEntry { gate, .. } => self.is_open(*gate, scope),
            _ => true,
        }
    }

    /// An entry's weight in its draw, which is 0 while its gate is closed.
    pub(in crate::loot) fn weight(&self, entry: &ArchivedWeighted, scope: &Scope) -> f64 {
        let (node, weight) = match self.node(entry.value) {
            Node::VaryingEntry { node, curve } => (*node, self.follow(*curve, scope)),
            _ => (entry.value, None),
        };
        if self.applies(node, scope) { weight.unwrap_or(entry.weight.into()) } else { 0.0 }
    }

    /// The node inside a `Varying`, with its numbers as they are in this scope.
    pub(in crate::loot) fn vary(&self, node: Archived<u32>, curves: [Archived<u32>; 2], scope: &Scope) -> Node {
        let [low, high] = curves.map(|curve| self.follow(curve, scope));
        // The node's own numbers are the extremes that the roll's buffers were sized for.
        let counts = |min: u32, max: u32| {
            let whole = |count: f64| libm::floor(count + 0.5) as u32;
            let high = high.map_or(max, whole).min(max);
            (low.map_or(min, whole).min(high), high)
        };
        let mut node = *self.node(node);
        match &mut node {
            Node::Stack { min, max, .. } | Node::Currency { min, max, .. } | Node::Repeat { min, max, .. } => {
                let (low, high) = counts(min.to_native(), max.to_native());
                *min = low.into();
                *max = high.into();
            }
            Node::Distinct { min, max, .. } => {
                let (low, high) = counts((*min).into(), (*max).into());
                *min = low as u8;
                *max = high as u8;
            }
            Node::Limit { max, .. } => *max = counts(0, (*max).into()).1 as u8,
            Node::Chance { p, .. } => *p = high.unwrap_or(1.0).min(p.to_native()).into(),
            _ => {}
        }
        node
    }

    /// `None` where the stored number stands: there is no curve, or the looter passes every gate.
    fn follow(&self, curve: Archived<u32>, scope: &Scope) -> Option<f64> {
        if scope.passes_all() {
            return None;
        }
        self.curves.get(curve.to_native() as usize).map(|curve| scope.value(curve))
    }
}

#[allow(missing_docs)]
impl ArchivedRun {
    /// Empty when it is outside the list, which verifying refuses.
    #[inline]
    pub fn of<'a, T>(&self, list: &'a [T]) -> &'a [T] {
        list.get(self.range()).unwrap_or_default()
    }

    #[inline]
    pub fn range(&self) -> std::ops::Range<usize> {
        self.start.to_native() as usize..self.end.to_native() as usize
    }
}

#[allow(missing_docs)]
impl RollRoom {
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self {
            drops: self.drops.max(other.drops),
            gear: self.gear.max(other.gear),
            pending: self.pending.max(other.pending),
        }
    }
}

impl ArchivedRollRoom {
    pub(crate) fn to_native(&self) -> RollRoom {
        RollRoom { drops: self.drops.into(), gear: self.gear.into(), pending: self.pending.into() }
    }
}
