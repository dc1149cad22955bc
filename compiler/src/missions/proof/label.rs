//! What a puzzle's facts and moves stand for. Numbers are positions in the bundle.

#[derive(Clone, Copy)]
pub enum Label {
    Plain,
    /// That the subject is so, or with `false`, that it is not.
    Fact(Subject, bool),
    Move(Owner, Act),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Done(usize),
    Flag(usize),
    Unlock(usize),
    Level(u32),
    /// This item has been given since the mission that collects it was accepted.
    Given(usize),
    /// Stands for a condition that cannot hold as it is written.
    Impossible,
}

/// Whose move it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Mission(usize),
    /// One that belongs to no mission.
    Encounter(usize),
    Track(usize),
    Game,
}

#[derive(Clone, Copy)]
pub enum Act {
    /// Accepting and turning in, for a mission that gains nothing by waiting in between.
    Play,
    Accept,
    Grant,
    TurnIn,
    Abandon,
    Start,
    Retry(usize),
    Phase {
        encounter: usize,
        phase: usize,
        way: Way,
    },
    Stage {
        stage: usize,
        is_entered: bool,
    },
    SetFlag(usize, bool),
    Unlock(usize),
    ReachLevel(u32),
    /// Nothing that anyone does.
    Bookkeeping,
}

/// How a phase is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Finish,
    Repeat,
    Skip,
    Fail,
}

impl Label {
    pub fn opposite(self) -> Self {
        if let Self::Fact(subject, is_so) = self { Self::Fact(subject, !is_so) } else { self }
    }

    pub fn owner(self) -> Owner {
        if let Self::Move(owner, _) = self { owner } else { Owner::Game }
    }
}
