//! Orders of play, for tools.

use std::collections::BTreeSet;

use fwc_runtime::missions::Mission;
use fwc_runtime::{Bundle, Handle};

use super::action::Action;
use super::needs::Needs;
use super::player::narrate;
use super::prover::{Prover, Verdict};
use super::rules::{Actor, Rules};
use super::{Step, finish_everything};

/// Why there is no route to give.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// No order of play finishes the mission. A bundle that passed the proof has no such mission.
    #[error("no order of play finishes it")]
    Impossible,
    /// The search reached its bound, or could not settle a matter of timing.
    #[error("the search for an order of play was undecided")]
    Undecided,
    /// The handle is from another bundle.
    #[error(transparent)]
    Invalid(#[from] fwc_runtime::Error),
}

/// Finds routes through one bundle's missions.
pub struct Planner {
    rules: Rules,
    needs: Needs,
}

impl Planner {
    /// Reads every mission, encounter and stage track, in time and memory proportional to them.
    pub fn new(bundle: &Bundle) -> Self {
        let rules = Rules::new(bundle);
        Self { needs: Needs::new(&rules), rules }
    }

    /// A play from a new campaign that ends by turning `mission` in. A real campaign has played it. It leaves out the
    /// missions that are not needed, but there may be a shorter one.
    ///
    /// # Errors
    /// See [`NoRoute`].
    pub fn route(&self, mission: Handle<Mission>) -> Result<Vec<Step>, NoRoute> {
        self.rules.bundle.id(mission)?;
        let (mut steps, _) = narrate(&self.rules, &self.actions(mission.index())?);
        let end = steps.iter().position(|step| *step == Step::TurnIn(mission));
        let hand_ins = |end: usize| steps[end + 1..].iter().take_while(|step| matches!(step, Step::HandIn(..))).count();
        steps.truncate(end.map_or(0, |end| end + 1 + hand_ins(end)));
        Ok(steps)
    }

    fn actions(&self, mission: usize) -> Result<Vec<Action>, NoRoute> {
        let goal = Actor::Mission(mission);
        let mut prover = Prover::new(&self.rules, &self.needs);
        if prover.reach[self.needs.finish(goal)].is_none() {
            return Err(NoRoute::Impossible);
        }
        let mut play = prover.new_play();
        prover.achieve(&mut play, &[mission], &BTreeSet::new());
        if play.player.has_finished(goal) {
            return Ok(play.actions);
        }
        match prover.decide(goal) {
            Ok(Verdict::Finished(play)) => return Ok(play.actions),
            Ok(Verdict::Impossible(..)) => return Err(NoRoute::Impossible),
            Err(_) => {}
        }
        // The build may have come upon it on the way to something else.
        let mut prover = Prover::new(&self.rules, &self.needs);
        finish_everything(&mut prover, |prover, goal| match prover.decide(goal) {
            Ok(Verdict::Finished(play)) => prover.tour(play),
            _ => false,
        });
        prover.witness(goal).map(<[_]>::to_vec).ok_or(NoRoute::Undecided)
    }
}

impl std::fmt::Debug for Planner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Planner").field(&self.rules.bundle).finish()
    }
}
