//! Which known state stands for a new one.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::Board;

/// For each key, the nodes that have it.
#[derive(Clone, Default)]
pub struct Seen(HashMap<Vec<u64>, SmallVec<[Known; 1]>>);

#[derive(Clone)]
struct Known {
    node: usize,
    overshoot: Overshoot,
}

/// What a key leaves out, and a counter's way back can turn on.
#[derive(Clone, Default)]
pub(super) struct Overshoot {
    /// For each counter, how far it is past its margins on a side where something wants it back.
    pub debts: Vec<u64>,
    /// The same on any other side, and for each item, how many are held beyond plenty.
    pub reserves: Vec<u64>,
}

impl Overshoot {
    fn is_within(&self, other: &Self) -> bool {
        let mut pairs = self.debts.iter().zip(&other.debts).chain(self.reserves.iter().zip(&other.reserves));
        pairs.all(|(own, other)| own <= other)
    }
}

/// The node for a state.
#[derive(Clone, Copy)]
pub struct Match {
    pub node: usize,
    /// The state is further out than the node, so it may lack a way back that the node has.
    pub is_further: bool,
}

impl Seen {
    /// It is `new` unless a known node stands for the board's state. A node never stands for a state that is nearer in
    /// any way, or the way back from far out would seem to lead nowhere.
    pub fn find_or_add(&mut self, board: &Board, key: Vec<u64>, new: usize) -> Match {
        let overshoot = board.overshoot();
        let known = self.0.entry(key).or_default();
        let fitting = known.iter().filter(|known| known.overshoot.is_within(&overshoot));
        let matches =
            fitting.map(|known| Match { node: known.node, is_further: known.overshoot.debts != overshoot.debts });
        if let Some(found) = matches.min_by_key(|found| found.is_further) {
            return found;
        }
        known.push(Known { node: new, overshoot });
        Match { node: new, is_further: false }
    }
}
