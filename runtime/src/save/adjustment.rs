//! What restoring a save changed to fit patched content.

use std::fmt;
use std::ops::Deref;

/// One way in which `restore` or `retune` changed a state to fit patched content. Each state lists its own with
/// `adjustments()`, so that the game can tell the player.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjustment {
    /// What was affected, in words: "item", "affix", "skill".
    pub kind: &'static str,
    /// Its id. For something that was removed, this is the id in the save.
    pub id: String,
    /// What happened to it.
    pub change: Change,
    /// How many: items, rounds, ranks or pieces of gear.
    pub count: u64,
}

/// What an [`Adjustment`] did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Change {
    /// The content no longer has it, so the state no longer holds it.
    Removed,
    /// It was above its new maximum, and was lowered to it.
    Reduced,
    /// It could not stay as it was, and starts again.
    Reset,
    /// It could not stay, and its cost was given back.
    Refunded,
    /// It can no longer be worn. The player still has it.
    TakenOff,
    /// It was moved to where there is room, such as rounds from a smaller magazine to the reserve.
    Moved,
    /// It is kept although there is no room for it, and nothing can be added until there is.
    OverCapacity,
    /// The patch gives it for something that the player had already done.
    Granted,
    /// It was ready to be turned in, and now asks for more. Its progress is kept.
    Reopened,
}

impl Change {
    /// Whether the player has less than the save held.
    pub fn is_loss(self) -> bool {
        matches!(self, Self::Removed | Self::Reduced | Self::Reset)
    }
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let change = match self.change {
            Change::Removed => "removed",
            Change::Reduced => "reduced",
            Change::Reset => "reset",
            Change::Refunded => "refunded",
            Change::TakenOff => "taken off",
            Change::Moved => "moved",
            Change::OverCapacity => "over capacity",
            Change::Granted => "granted",
            Change::Reopened => "reopened",
        };
        write!(f, "{} {:?}: {change} ({})", self.kind, self.id, self.count)
    }
}

/// A state's adjustments: one for each kind, id and change, in that order.
#[derive(Debug, Clone, Default, Eq)]
pub(crate) struct Adjustments(Vec<Adjustment>);

/// They say how a state came about, and are no part of it: a state equals what its own snapshot restores to.
impl PartialEq for Adjustments {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Adjustments {
    /// Adds `count` to the matching adjustment. A count of zero adds nothing.
    pub fn add(&mut self, kind: &'static str, id: &str, change: Change, count: u64) {
        if count == 0 {
            return;
        }
        match self.0.binary_search_by(|other| (other.kind, other.id.as_str(), other.change).cmp(&(kind, id, change))) {
            Ok(index) => self.0[index].count = self.0[index].count.saturating_add(count),
            Err(index) => self.0.insert(index, Adjustment { kind, id: id.into(), change, count }),
        }
    }
}

impl Deref for Adjustments {
    type Target = [Adjustment];

    fn deref(&self) -> &[Adjustment] {
        &self.0
    }
}
