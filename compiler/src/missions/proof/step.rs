//! The steps of a route, and their words.

use fwc_runtime::combat::Target;
use fwc_runtime::loot::{Item, LootTable};
use fwc_runtime::missions::{CampaignEvent, Encounter, Flag, Mission, Phase, Signal, Stage, Unlock};
use fwc_runtime::{Bundle, Handle, Kind};

/// One line of a route. Most are something that the player or the game does, after which the campaign is ticked, with
/// no time passing, until nothing more happens. The rest are [outcomes](Self::is_outcome).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// Accept the mission.
    Accept(Handle<Mission>),
    /// The game grants this `external` mission.
    Grant(Handle<Mission>),
    /// Turn the mission in, and report its items and the level that its XP brings.
    TurnIn(Handle<Mission>),
    /// Abandon the mission.
    Abandon(Handle<Mission>),
    /// The game starts this encounter.
    Start(Handle<Encounter>),
    /// The game stops this encounter.
    Stop(Handle<Encounter>),
    /// The game fails this encounter, as when the player dies.
    Fail(Handle<Encounter>),
    /// Retry this encounter.
    Retry(Handle<Encounter>),
    /// Skip the phase, with what is left inside it.
    SkipPhase(Phase),
    /// The game forces this `Manual` phase.
    ForcePhase(Phase),
    /// Kill this many of a target.
    Kill(Handle<Target>, u32),
    /// Pick items up.
    Collect {
        /// Which item.
        item: Handle<Item>,
        /// How many.
        count: u32,
        /// The table that drops them, where that depends on flags or the level. Otherwise the game supplies them.
        from: Option<Handle<LootTable>>,
    },
    /// Use a row of a game's own table, such as a recipe.
    Exchange {
        /// The table's name.
        table: String,
        /// The row's id.
        row: String,
        /// How often.
        times: u32,
    },
    /// The game sets this `external` flag, or with `false`, clears it.
    SetFlag(Handle<Flag>, bool),
    /// The game grants this `external` unlock.
    Unlock(Handle<Unlock>),
    /// The game reports this value of a signal.
    SetSignal(Handle<Signal>, f64),
    /// The game reports an event this many times.
    AddToSignal(Handle<Signal>, f64),
    /// Earn the XP for this level.
    ReachLevel(u32),
    /// Earn XP until the total is this.
    ReachXp(u64),
    /// Let this many seconds pass.
    Wait(f64),
    /// An outcome of turning a mission in: it takes this many of an item.
    HandIn(Handle<Item>, u32),
    /// An outcome of turning a mission in: its rewards have this many more of an item than they are sure to. In a
    /// route, the mission can be played again until they do.
    LuckyReward(Handle<Item>, u32),
    /// An outcome: the phase is completed.
    FinishPhase(Phase),
    /// An outcome: the phase fails.
    FailPhase(Phase),
    /// An outcome: this stage, which has results, is entered.
    EnterStage(Stage),
    /// An outcome: this stage, which has results on leaving, is left.
    LeaveStage(Stage),
}

impl Step {
    /// Whether it follows from the steps before it, with nothing for anyone to do.
    pub fn is_outcome(&self) -> bool {
        matches!(
            self,
            Self::HandIn(..)
                | Self::LuckyReward(..)
                | Self::FinishPhase(_)
                | Self::FailPhase(_)
                | Self::EnterStage(_)
                | Self::LeaveStage(_)
        )
    }

    pub(super) fn observed(event: &CampaignEvent) -> Option<Self> {
        match event {
            CampaignEvent::PhaseCompleted(phase, _) => Some(Self::FinishPhase(phase.clone())),
            CampaignEvent::PhaseFailed(phase) => Some(Self::FailPhase(phase.clone())),
            CampaignEvent::StageEntered(stage) if stage.results().len() > 0 => Some(Self::EnterStage(stage.clone())),
            CampaignEvent::StageLeft(stage) if stage.on_leave().len() > 0 => Some(Self::LeaveStage(stage.clone())),
            _ => None,
        }
    }

    fn in_words(&self, bundle: &Bundle) -> String {
        fn id<K: Kind>(bundle: &Bundle, handle: &Handle<K>) -> String {
            format!("{:?}", bundle.id(*handle).unwrap_or_default())
        }
        match self {
            Self::Accept(mission) => format!("accept {}", id(bundle, mission)),
            Self::Grant(mission) => format!("the game grants {}", id(bundle, mission)),
            Self::TurnIn(mission) => format!("turn in {}", id(bundle, mission)),
            Self::Abandon(mission) => format!("abandon {}", id(bundle, mission)),
            Self::Start(encounter) => format!("the game starts {}", id(bundle, encounter)),
            Self::Stop(encounter) => format!("the game stops {}", id(bundle, encounter)),
            Self::Fail(encounter) => format!("lose {}", id(bundle, encounter)),
            Self::Retry(encounter) => format!("retry {}", id(bundle, encounter)),
            Self::SkipPhase(phase) => format!("skip {:?}", phase.id()),
            Self::ForcePhase(phase) => format!("the game forces {:?}", phase.id()),
            Self::Kill(target, count) => format!("kill {count} {}", id(bundle, target)),
            Self::Collect { item, count, .. } => format!("collect {count} {}", id(bundle, item)),
            Self::Exchange { table, row, times: 1 } => format!("use {row:?} of `{table}`"),
            Self::Exchange { table, row, times } => format!("use {row:?} of `{table}` {times} times"),
            Self::SetFlag(flag, true) => format!("the game sets {}", id(bundle, flag)),
            Self::SetFlag(flag, false) => format!("the game clears {}", id(bundle, flag)),
            Self::Unlock(unlock) => format!("the game unlocks {}", id(bundle, unlock)),
            Self::SetSignal(signal, value) => format!("{} goes to {value}", id(bundle, signal)),
            Self::AddToSignal(signal, 1.0) => format!("{} happens", id(bundle, signal)),
            Self::AddToSignal(signal, count) => format!("{} happens {count} times", id(bundle, signal)),
            Self::ReachLevel(level) => format!("reach level {level}"),
            Self::ReachXp(total) => format!("reach {total} XP"),
            Self::HandIn(item, count) => format!("hand in {count} {}", id(bundle, item)),
            Self::LuckyReward(item, count) => format!("get {count} {} by luck", id(bundle, item)),
            Self::Wait(seconds) => format!("wait {} s", (seconds * 1e3).round() / 1e3),
            Self::FinishPhase(phase) => format!("phase {:?} is completed", phase.id()),
            Self::FailPhase(phase) => format!("phase {:?} fails", phase.id()),
            Self::EnterStage(stage) => format!("stage {:?} is entered", stage.id()),
            Self::LeaveStage(stage) => format!("stage {:?} is left", stage.id()),
        }
    }
}

/// A play as one short sentence. The middle of a long one is left out.
pub fn in_words(steps: &[Step], bundle: &Bundle) -> String {
    const FIRST: usize = 3;
    const LAST: usize = 9;
    let mut merged: Vec<(Step, bool)> = Vec::new();
    for step in steps
        .iter()
        .filter(|step| !matches!(step, Step::Kill(..) | Step::HandIn(..) | Step::Collect { from: None, .. }))
    {
        match (merged.last_mut(), step) {
            (Some((Step::Wait(total), _)), Step::Wait(more)) => *total += more,
            (Some((Step::Accept(accepted), is_played @ false)), Step::TurnIn(mission)) if accepted == mission => {
                *is_played = true;
            }
            _ => merged.push((step.clone(), false)),
        }
    }
    let words = merged.iter().map(|(step, is_played)| match step {
        Step::Accept(mission) if *is_played => format!("play {:?}", bundle.id(*mission).unwrap_or_default()),
        step => step.in_words(bundle),
    });
    let words: Vec<_> = words.collect();
    let runs = words.chunk_by(|a, b| a == b).map(|run| match run {
        [once] => once.clone(),
        _ => format!("{} ({} times)", run[0], run.len()),
    });
    let mut words: Vec<_> = runs.collect();
    if words.len() > FIRST + LAST + 1 {
        let hidden = FIRST..words.len() - LAST;
        words.splice(hidden.clone(), [format!("({} more steps)", hidden.len())]);
    }
    if words.is_empty() { "start a new campaign".into() } else { words.join(", ") }
}
