//! Orders of play.

use fwc_runtime::missions::format::unpack;
use fwc_runtime::missions::{Encounter, Flag, Mission, Phase, Stage, StageTrack, Unlock};
use fwc_runtime::{Bundle, Handle, Kind};

use crate::missions::encounters::LoweredEncounter;
use crate::missions::missions::LoweredMission;
use crate::missions::proof::label::{Act, Label, Owner, Way};
use crate::missions::proof::model::{Model, Rules};
use crate::missions::proof::{self, Undecided};

/// One thing that the player, or the game, does on a route.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Accept the mission, unless it has been taken up as a follow-up.
    Accept(Handle<Mission>),
    /// The game grants this `external` mission.
    Grant(Handle<Mission>),
    /// Do whatever the mission still asks for, and turn it in.
    TurnIn(Handle<Mission>),
    /// Abandon the mission, in order to accept it afresh.
    Abandon(Handle<Mission>),
    /// The game starts this encounter, or stops it and starts it again.
    Start(Handle<Encounter>),
    /// Retry the encounter, which has just failed.
    Retry(Handle<Encounter>),
    /// Complete the phase. Phases are listed only for an encounter that loops, or reads or changes flags or unlocks.
    FinishPhase(Phase),
    /// Complete one iteration of the phase, and go into the next.
    RepeatPhase(Phase),
    /// Skip the phase, with what is left inside it.
    SkipPhase(Phase),
    /// Let the phase fail.
    FailPhase(Phase),
    /// Bring the track's signal to this stage.
    EnterStage(Stage),
    /// Take the track's signal back out of this stage.
    LeaveStage(Stage),
    /// The game sets this `external` flag, or with `false`, clears it.
    SetFlag(Handle<Flag>, bool),
    /// The game grants this `external` unlock.
    Unlock(Handle<Unlock>),
    /// Reach this level.
    ReachLevel(u32),
}

/// Why there is no route to give.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// No order of play finishes the mission. Only a bundle whose proof was undecided can have one.
    #[error("no order of play finishes it")]
    Impossible,
    /// The search reached its bound.
    #[error("the search for an order of play reached its bound")]
    Undecided,
    /// The handle is from another bundle.
    #[error(transparent)]
    Invalid(#[from] fwc_runtime::Error),
}

/// Finds routes through one bundle's missions.
pub struct Planner {
    bundle: Bundle,
    model: Model,
}

impl Planner {
    /// Reads every mission, encounter and stage track, in time and memory proportional to them.
    pub fn new(bundle: &Bundle) -> Self {
        let missions = bundle.handles::<Mission>().map(|mission| unpack(bundle, mission));
        let missions: Vec<_> =
            missions.map(|record| LoweredMission { record, spans: Vec::new(), goals: Vec::new() }).collect();
        let encounters = bundle.handles::<Encounter>().map(|encounter| unpack(bundle, encounter));
        let encounters: Vec<_> = encounters.map(|record| LoweredEncounter { record, spans: Vec::new() }).collect();
        let tracks: Vec<_> = bundle.handles::<StageTrack>().map(|track| unpack(bundle, track)).collect();
        let flags: Vec<_> = bundle.handles::<Flag>().map(|flag| unpack(bundle, flag)).collect();
        let unlocks: Vec<_> = bundle.handles::<Unlock>().map(|unlock| unpack(bundle, unlock)).collect();
        let model = Model::of(&Rules {
            missions: missions.iter().map(Some).collect(),
            encounters: encounters.iter().map(Some).collect(),
            tracks: tracks.iter().map(Some).collect(),
            flags: flags.iter().map(Some).collect(),
            unlocks: unlocks.iter().map(Some).collect(),
            scarce_items: bundle.shared::<Mission>().map_or(&[], |items| items.as_slice()),
            boosts: Vec::new(),
        });
        Self { bundle: bundle.clone(), model }
    }

    /// An order of play from a new campaign, whose last step turns `mission` in. Every step serves
    /// a later one, but there may be a shorter route.
    ///
    /// # Errors
    /// See [`NoRoute`].
    pub fn route(&self, mission: Handle<Mission>) -> Result<Vec<Step>, NoRoute> {
        self.bundle.id(mission)?;
        let moves = proof::route(&self.model, mission.index()).map_err(|Undecided| NoRoute::Undecided)?;
        let mut steps = Vec::new();
        for label in moves.ok_or(NoRoute::Impossible)? {
            self.add_steps(label, &mut steps);
        }
        Ok(steps)
    }

    fn add_steps(&self, label: Label, steps: &mut Vec<Step>) -> Option<()> {
        let (bundle, Label::Move(owner, act)) = (&self.bundle, label) else { return None };
        let index = match owner {
            Owner::Mission(index) | Owner::Encounter(index) | Owner::Track(index) => index,
            Owner::Game => 0,
        };
        let step = match act {
            Act::Play => {
                steps.push(Step::Accept(bundle.handle_at(index)?));
                Step::TurnIn(bundle.handle_at(index)?)
            }
            Act::Accept => Step::Accept(bundle.handle_at(index)?),
            Act::Grant => Step::Grant(bundle.handle_at(index)?),
            Act::TurnIn => Step::TurnIn(bundle.handle_at(index)?),
            Act::Abandon => Step::Abandon(bundle.handle_at(index)?),
            Act::Start => Step::Start(bundle.handle_at(index)?),
            Act::Retry(encounter) => Step::Retry(bundle.handle_at(encounter)?),
            Act::Phase { encounter, phase, way } => {
                let phase = self.definition::<Encounter>(encounter)?.phases().nth(phase)?;
                match way {
                    Way::Finish => Step::FinishPhase(phase),
                    Way::Repeat => Step::RepeatPhase(phase),
                    Way::Skip => Step::SkipPhase(phase),
                    Way::Fail => Step::FailPhase(phase),
                }
            }
            Act::Stage { stage, is_entered } => {
                let stage = self.definition::<StageTrack>(index)?.stages().nth(stage)?;
                if is_entered { Step::EnterStage(stage) } else { Step::LeaveStage(stage) }
            }
            Act::SetFlag(flag, value) => Step::SetFlag(bundle.handle_at(flag)?, value),
            Act::Unlock(unlock) => Step::Unlock(bundle.handle_at(unlock)?),
            Act::ReachLevel(level) => {
                steps.pop_if(|last| matches!(last, Step::ReachLevel(_)));
                Step::ReachLevel(level)
            }
            Act::Bookkeeping => return None,
        };
        steps.push(step);
        Some(())
    }

    fn definition<K: Kind>(&self, index: usize) -> Option<K> {
        self.bundle.get(self.bundle.handle_at(index)?).ok()
    }
}

impl std::fmt::Debug for Planner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Planner").field(&self.bundle).finish()
    }
}
