//! Objectives' progress, and the items that they count.

use super::state::State;
use super::watch::{Topic, Watcher};
use super::{Campaign, Driver};
use crate::bundle::link::Link;
use crate::loot::Item;
use crate::missions::format::{ArchivedGoalRecord, ArchivedObjectiveRecord};
use crate::missions::{CampaignEvent, Mission, Objective, supplies};
use crate::{Bundle, Error, Handle};

#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub count: u32,
    /// The count that the game last heard of.
    pub announced: u32,
}

#[derive(Clone, Copy, Default)]
pub struct ItemCounts {
    /// In the whole campaign.
    pub collected: u64,
    pub held: u64,
}

impl Campaign {
    /// An objective's progress, from 0 to its count. After its mission is turned in it stays as it
    /// was, which tells whether an optional one was met.
    ///
    /// # Errors
    /// The objective is from another bundle.
    pub fn progress(&self, objective: &Objective) -> Result<u32, Error> {
        let mission = self.bundle.link(objective.mission().handle())?;
        let progress = self.state.missions[mission.index()].progress.get(objective.index());
        Ok(progress.map_or(0, |progress| progress.count))
    }

    /// What turning a mission in now would take from the player: the item and count of each `HandIn` objective
    /// that is met.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn hand_ins(
        &self,
        mission: Handle<Mission>,
    ) -> Result<impl Iterator<Item = (Handle<Item>, u32)> + Clone, Error> {
        let mission = self.bundle.link(mission)?;
        let objectives =
            self.bundle.mission(mission).objectives.iter().zip(&self.state.missions[mission.index()].progress);
        let hand_ins = objectives.filter_map(|(objective, progress)| hand_in(objective, *progress));
        Ok(hand_ins.map(|(item, count)| (self.bundle.handle(item), count)))
    }
}

fn hand_in(objective: &ArchivedObjectiveRecord, progress: Progress) -> Option<(Link<Item>, u32)> {
    match objective.goal {
        ArchivedGoalRecord::HandIn(item) if objective.count <= progress.count => Some((item, objective.count.into())),
        _ => None,
    }
}

impl State {
    /// Adds to the objectives that count `topic`. A party member's deed comes with its distance.
    pub fn credit(&mut self, bundle: &Bundle, topic: Topic, amount: u32, distance: Option<f64>) {
        for position in self.watchers.of(topic) {
            let Watcher::Objective(mission, index) = self.watchers.at(position) else { continue };
            let state = &mut self.missions[mission.index()];
            if !state.is_accepted() {
                continue;
            }
            let objective = &bundle.mission(mission).objectives[index as usize];
            let is_near = |distance| objective.party_radius.as_ref().is_some_and(|radius| *radius >= distance);
            if distance.is_none_or(is_near) {
                let progress = &mut state.progress[index as usize];
                let count = match objective.goal {
                    ArchivedGoalRecord::HandIn(item) => self.items[item.index()].held,
                    _ => u64::from(progress.count) + u64::from(amount),
                };
                progress.count = count.min(objective.count.to_native().into()) as u32;
                self.awake.missions.insert(mission.index());
            }
        }
    }

    pub fn gain(&mut self, bundle: &Bundle, item: Link<Item>, count: u32) {
        let counts = &mut self.items[item.index()];
        counts.collected = counts.collected.saturating_add(count.into());
        counts.held = counts.held.saturating_add(count.into());
        self.credit(bundle, Topic::Collected(item), count, None);
    }

    pub fn lose(&mut self, bundle: &Bundle, item: Link<Item>, count: u32) {
        let counts = &mut self.items[item.index()];
        counts.held = counts.held.saturating_sub(count.into());
        self.credit(bundle, Topic::Collected(item), 0, None);
    }

    /// Counts what the player got before accepting: all that is held for a hand-in, and for a scarce item, all that
    /// earlier completions of this mission have not used.
    pub fn count_items(&mut self, bundle: &Bundle, mission: Link<Mission>) {
        let state = &mut self.missions[mission.index()];
        let completions = u64::from(state.completions());
        for (objective, progress) in bundle.mission(mission).objectives.iter().zip(&mut state.progress) {
            let wanted = u64::from(objective.count.to_native());
            let count = match objective.goal {
                ArchivedGoalRecord::HandIn(item) => self.items[item.index()].held,
                ArchivedGoalRecord::Collect(item) if supplies::is_scarce(bundle, item) => {
                    self.items[item.index()].collected.saturating_sub(wanted * completions).max(progress.count.into())
                }
                _ => continue,
            };
            progress.count = count.min(wanted) as u32;
        }
    }

    pub fn take_hand_ins(&mut self, bundle: &Bundle, mission: Link<Mission>) {
        for (index, objective) in bundle.mission(mission).objectives.iter().enumerate() {
            if let Some((item, count)) = hand_in(objective, self.missions[mission.index()].progress[index]) {
                self.lose(bundle, item, count);
            }
        }
    }
}

impl Driver<'_> {
    pub(super) fn announce_progress(&mut self, mission: Link<Mission>) {
        for (index, progress) in self.state.missions[mission.index()].progress.iter_mut().enumerate() {
            if progress.announced != progress.count {
                progress.announced = progress.count;
                let objective = Objective { mission: self.bundle.view(mission), index };
                (self.emit)(CampaignEvent::Progressed(objective, progress.count));
            }
        }
    }
}
