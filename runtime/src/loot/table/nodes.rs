//! What a node means for one looter: the rules that rolling and the odds share.

use rkyv::Archived;

use crate::bundle::link::Link;
use crate::loot::format::{
    ArchivedDraw, ArchivedDropNode as Node, ArchivedDropNodes, ArchivedRollRoom, ArchivedRun, ArchivedWeighted, Draw,
    DropNodes, INLINE_ITEM, RollRoom, Run,
};
use crate::loot::looter::Scope;

#[allow(missing_docs)]
impl ArchivedDropNodes {
    #[inline]
    pub fn node(&self, index: Archived<u32>) -> Node {
        match index.to_native().checked_sub(INLINE_ITEM) {
            Some(item) => Node::Item(Link::new(item as usize)),
            None => self.nodes[index.to_native() as usize],
        }
    }

    /// A draw's nodes and their entries. One is empty if the draw is outside its list, which verifying refuses.
    #[inline]
    pub fn draw(&self, draw: ArchivedDraw) -> (&[Archived<u32>], &[ArchivedWeighted]) {
        let children = draw.children.of(&self.children);
        let entries = self.entries.get(draw.entries.to_native() as usize..).and_then(|rest| rest.get(..children.len()));
        (children, entries.unwrap_or_default())
    }

    pub(in crate::loot) fn is_open(&self, gate: Archived<u32>, scope: &Scope) -> bool {
        scope.passes(&self.gates[gate.to_native() as usize])
    }

    /// False for a `GatedEntry` whose gate is closed.
    pub(in crate::loot) fn applies(&self, entry: Archived<u32>, scope: &Scope) -> bool {
        match self.node(entry) {
            Node::GatedEntry { gate, .. } => self.is_open(gate, scope),
            _ => true,
        }
    }

    /// An entry's weight in its draw, which is 0 while its gate is closed.
    pub(in crate::loot) fn weight(&self, node: Archived<u32>, entry: &ArchivedWeighted, scope: &Scope) -> f64 {
        let (node, weight) = match self.node(node) {
            Node::VaryingEntry { node, curve } => (node, self.follow(curve, scope)),
            _ => (node, None),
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
        let mut node = self.node(node);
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
impl DropNodes {
    /// A draw's nodes, each with its weight.
    pub fn draw(&self, draw: Draw) -> impl ExactSizeIterator<Item = (u32, f64)> + Clone {
        let weights = self.entries[draw.entries as usize..].iter().map(|entry| entry.weight);
        self.children[draw.children.range()].iter().copied().zip(weights)
    }
}

#[allow(missing_docs)]
impl Run {
    /// Adds `items` to the end of `list`, and gives their place in it.
    pub fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = list.len() as u32;
        list.extend(items);
        Self { start, end: list.len() as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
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
