//! What a play is made of.

/// One thing that the player or the game does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Accept(usize),
    Grant(usize),
    /// Meet the objectives that need only the game's help, and turn the mission in.
    Finish(usize),
    /// As `Finish`, and the rewards have an item that they give only by chance. Further tries would have been free.
    FinishWithLuck {
        mission: usize,
        item: usize,
    },
    /// As `Finish`, and the rewards have `count` more of an item than they are sure to, whatever a miss would have cost.
    Gamble {
        mission: usize,
        item: usize,
        count: u32,
    },
    /// As `Finish`, and the rewards have the most of every item.
    Jackpot(usize),
    /// `Accept`, then `Finish`.
    Play(usize),
    Abandon(usize),
    Start(usize),
    Stop(usize),
    Fail(usize),
    Retry(usize),
    Skip(usize),
    /// Force the encounter's cursor.
    Force(usize),
    SetFlag(usize, bool),
    Unlock(usize),
    SetSignal(usize, f64),
    AddToSignal(usize, f64),
    ReachLevel(u32),
    ReachXp(u64),
    /// `drop` is a position among the item's drops.
    Loot {
        item: usize,
        drop: usize,
        count: u32,
    },
    Exchange {
        exchange: usize,
        times: u32,
    },
    /// In microseconds.
    Wait(u64),
    /// Take a mission as turned in, without playing it. No real play has this.
    Assume(usize),
    /// Take one of an item as won from a mission that is not being played. No real play has this either.
    Windfall(usize),
}

impl Action {
    /// The mission that it turns in for real.
    pub fn finishes(self) -> Option<usize> {
        match self {
            Self::Finish(mission) | Self::Play(mission) | Self::Jackpot(mission) => Some(mission),
            Self::FinishWithLuck { mission, .. } | Self::Gamble { mission, .. } => Some(mission),
            _ => None,
        }
    }
}
