//! Missions that a restored save can still finish, but can lose by playing on.
//!
//! The build proves that no play of a new campaign meets a dead end or loses an essential mission. A save can stand
//! where no such play does: under a deadline that its phases no longer meet, for example. So the build's survey is made
//! again from the saves.

use super::Checker;
use super::saves::Saves;
use crate::missions::proof::action::Action;
use crate::missions::proof::board::Board;
use crate::missions::proof::player::narrate;
use crate::missions::proof::prover::{WORK_PER_QUESTION, deepen};
use crate::missions::proof::rules::Actor;
use crate::missions::proof::search::Undecided;
use crate::missions::proof::slice::Slice;
use crate::missions::proof::states::States;
use crate::missions::proof::step;
use crate::missions::proof::survey::Promise;

impl Checker<'_, '_> {
    /// Which saves can go on to lose a mission, as words that follow its name.
    pub(super) fn check_later_play(&mut self, mission: usize, work: &mut usize) -> Result<Option<String>, Undecided> {
        let patch = self.patch;
        let is_essential = patch.new.missions[mission].essential
            && patch.former_mission(mission).is_none_or(|former| patch.old.missions[former].essential);
        let promise = if is_essential { Promise::Essential } else { Promise::NoDeadEnd };
        if self.new.is_sure[mission] || !is_essential && self.new.is_plainly_finishable(mission, promise) {
            return Ok(None);
        }
        let mut slice = Slice::new(patch.new, Actor::Mission(mission), []);
        let mut also = Vec::new();
        let mut depth = 1;
        loop {
            let given = self.new.given(&slice, promise);
            let mut stubs: Vec<_> = slice.stubs.iter().copied().filter(|stub| !given.contains(stub)).collect();
            // Where nothing has changed, a save stands where some play of a new campaign does.
            if !patch.touches(&slice) && self.new.survey(&slice, &given, promise, work)?.is_none() {
                return Ok(None);
            }
            if patch.touches(&slice) || stubs.is_empty() {
                slice.is_of_saves = true;
                let former = patch.former_slice(&slice, &also)?;
                let goals = self.former_goals(&slice);
                let Some(play) = self.survey_saves(&slice, &former, &goals, promise, work)? else { return Ok(None) };
                let shared: Vec<_> = slice.stubs.iter().filter_map(|stub| patch.former_mission(*stub)).collect();
                let known = also.len();
                also.extend(former.stubs.iter().filter(|stub| !shared.contains(stub)));
                also.extend(former.behind_windfalls(patch.old, &play));
                if stubs.is_empty() {
                    stubs = given;
                }
                if stubs.is_empty() && also.len() == known {
                    let play = step::in_words(&narrate(patch.old, &play).0, &patch.old.bundle);
                    let fate = if is_essential { "is essential, and may be lost" } else { "may become a dead end" };
                    return Ok(Some(format!("{fate} for a save made at some moment after this play: {play}")));
                }
            }
            slice = slice.widened(patch.new, &stubs, deepen(&mut depth));
            let cost = 100 * slice.kept.len() + 4 * patch.new.missions.len();
            *work = work.checked_sub(cost).ok_or(Undecided::Bound)?;
        }
    }

    /// Marks a mission whose timers have changed as sure if no save can lose it, so that later ones can rest on it.
    pub(super) fn try_every_timing(&mut self, mission: usize) {
        let mut slice = Slice::new(self.patch.new, Actor::Mission(mission), []);
        if self.new.is_sure[mission] || !slice.inputs.does_timing_matter() || !self.patch.touches(&slice) {
            return;
        }
        slice.is_of_saves = true;
        let suspect = self.with_work(WORK_PER_QUESTION / 4, |checker, work| {
            let former = checker.patch.former_slice(&slice, &[])?;
            checker.survey_saves(&slice, &former, &[], Promise::Essential, work)
        });
        self.new.is_sure[mission] = suspect == Ok(None);
    }

    /// The play of a save that could finish `goals` before, and from which the promise may be broken.
    fn survey_saves(
        &mut self,
        slice: &Slice,
        former: &Slice,
        goals: &[usize],
        promise: Promise,
        work: &mut usize,
    ) -> Result<Option<Vec<Action>>, Undecided> {
        let Some(mut survey) = self.new.plan_survey(slice, &[], promise) else { return Ok(None) };
        survey.reliable.extend(self.new.given(slice, promise));
        survey.reliable.retain(|stub| !self.may_have_to_be_repeated(*stub));
        let (patch, needs) = (self.patch, self.old.needs);
        let mut board = Board::new(slice, &mut self.new.prover.scratch);
        let found = Saves::find(patch, needs, [&mut self.old.board(former, &[]), &mut board], goals, work)?;

        let mut states = States::default();
        let (mut starts, mut plays) = (Vec::new(), Vec::new());
        for (save, _) in found.saves.iter().zip(found.with_hope(&[])).filter(|(_, has_hope)| *has_hope) {
            found.restored.graph.visit(&mut board, save.restored);
            let node = states.add(&board);
            for ages in found.ages(save, &board) {
                starts.push((node, ages));
                plays.push(&save.play);
            }
        }
        let suspect = survey.find_suspect_from(states, &starts, &mut board, work)?;
        Ok(suspect.map(|suspect| plays[suspect.start].clone()))
    }
}
