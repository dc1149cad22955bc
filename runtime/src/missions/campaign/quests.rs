//! Accepting, doing and turning in missions.

use std::fmt;

use super::state::State;
use super::watch::{Topic, Watcher};
use super::{Campaign, EncounterStatus, Turn};
use crate::bundle::link::Link;
use crate::missions::condition::{self, ArchivedRow, ArchivedTest};
use crate::missions::mission::ArchivedMissionRecord;
use crate::missions::{CampaignEvent, CampaignRefusal, Mission, Objective, Rewards};
use crate::{Bundle, Error, Handle};

/// Where a mission stands.
// Saves may hold a variant by its position, so a new one goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum MissionStatus {
    /// Its prerequisites do not hold.
    Locked,
    /// It can be accepted. A repeatable mission returns to this.
    Available,
    /// It has been accepted, and there is more to do.
    Active,
    /// It can be turned in.
    Ready,
    /// Its encounter failed. Retry the encounter, or abandon the mission.
    Failed,
    /// It has been turned in, and cannot be accepted now.
    Completed,
}

impl MissionStatus {
    /// Whether it is in the player's journal: active, ready or failed.
    pub fn is_accepted(self) -> bool {
        matches!(self, Self::Active | Self::Ready | Self::Failed)
    }
}

impl fmt::Display for MissionStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Locked => "locked",
            Self::Available => "available",
            Self::Active => "active",
            Self::Ready => "ready",
            Self::Failed => "failed",
            Self::Completed => "completed",
        })
    }
}

/// One mission's state.
#[derive(Clone)]
pub struct Quest {
    pub is_active: bool,
    /// It was granted, so its prerequisites do not apply.
    pub is_granted: bool,
    pub completions: u32,
    /// The status that the game last heard of.
    pub announced: MissionStatus,
    pub progress: Vec<Progress>,
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub count: u32,
    pub announced: u32,
}

impl Quest {
    pub fn new(mission: &ArchivedMissionRecord) -> Self {
        let progress = vec![Progress::default(); mission.objectives.len()];
        Self { is_active: false, is_granted: false, completions: 0, announced: MissionStatus::Locked, progress }
    }
}

impl Campaign {
    /// Where a mission stands, counting reports made since the last tick.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn status(&self, mission: Handle<Mission>) -> Result<MissionStatus, Error> {
        Ok(self.state.status(&self.bundle, self.bundle.link(mission)?))
    }

    /// Every mission with its status, in id order.
    pub fn journal(&self) -> impl ExactSizeIterator<Item = (Handle<Mission>, MissionStatus)> + Clone {
        let status = |mission: Handle<Mission>| self.state.status(&self.bundle, Link::new(mission.index()));
        self.bundle.handles().map(move |mission| (mission, status(mission)))
    }

    /// How many times a mission has been turned in.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn completions(&self, mission: Handle<Mission>) -> Result<u32, Error> {
        Ok(self.state.quests[self.bundle.link(mission)?.index()].completions)
    }

    /// An objective's progress, from 0 to its count. After its mission is turned in it stays as it
    /// was, which tells whether an optional one was met.
    ///
    /// # Errors
    /// The objective is from another bundle.
    pub fn progress(&self, objective: &Objective) -> Result<u32, Error> {
        let mission = self.bundle.link(objective.mission().handle())?;
        let progress = self.state.quests[mission.index()].progress.get(objective.index());
        Ok(progress.map_or(0, |progress| progress.count))
    }

    /// Accepts a mission that is available, and starts its encounter.
    ///
    /// # Errors
    /// [`CampaignRefusal::Mission`] when it is not available.
    pub fn accept(
        &mut self,
        mission: Handle<Mission>,
        mut on_event: impl FnMut(CampaignEvent),
    ) -> Result<(), CampaignRefusal> {
        let mission = self.expect(mission, |status| status == MissionStatus::Available)?;
        let mut turn = self.turn(&mut on_event);
        turn.begin(mission, false);
        turn.review_missions();
        Ok(())
    }

    /// As [`accept`](Self::accept), whatever the mission's prerequisites.
    ///
    /// # Errors
    /// [`CampaignRefusal::Mission`] when it is accepted already, or completed and not repeatable.
    pub fn grant(
        &mut self,
        mission: Handle<Mission>,
        mut on_event: impl FnMut(CampaignEvent),
    ) -> Result<(), CampaignRefusal> {
        let repeatable = self.bundle.record(self.bundle.link(mission)?).repeatable;
        let mission =
            self.expect(mission, |status| !status.is_accepted() && (repeatable || status != MissionStatus::Completed))?;
        let mut turn = self.turn(&mut on_event);
        turn.begin(mission, true);
        turn.review_missions();
        Ok(())
    }

    /// Gives a mission up. Its progress is forgotten and its encounter stops; results that its
    /// phases and stages have applied stay.
    ///
    /// # Errors
    /// [`CampaignRefusal::Mission`] when it has not been accepted.
    pub fn abandon(
        &mut self,
        mission: Handle<Mission>,
        mut on_event: impl FnMut(CampaignEvent),
    ) -> Result<(), CampaignRefusal> {
        let link = self.expect(mission, MissionStatus::is_accepted)?;
        self.state.forget(&self.bundle, link);
        on_event(CampaignEvent::MissionAbandoned(mission));
        self.turn(&mut on_event).review_missions();
        Ok(())
    }

    /// Completes a mission that is ready, with all of its rewards or none.
    ///
    /// `take` gives the player the XP, items, currencies and loot and returns true, or, when they
    /// do not all fit, gives nothing and returns false. Only after true does the campaign change:
    /// it applies flags and unlocks, and accepts each follow-up that is available.
    /// [`Rewards::roll`] and [`Inventory::collect_all`](crate::progression::Inventory::collect_all) do the giving.
    ///
    /// # Errors
    /// [`CampaignRefusal::Mission`] when it is not ready, and `take` is not called; [`CampaignRefusal::RewardsDeclined`].
    pub fn turn_in(
        &mut self,
        mission: Handle<Mission>,
        take: impl FnOnce(&Rewards, &Campaign) -> bool,
        mut on_event: impl FnMut(CampaignEvent),
    ) -> Result<(), CampaignRefusal> {
        let mission = self.expect(mission, |status| status == MissionStatus::Ready)?;
        let rewards = self.bundle.view(mission).rewards();
        if !take(&rewards, self) {
            return Err(CampaignRefusal::RewardsDeclined);
        }
        self.turn(&mut on_event).complete(mission, &rewards);
        Ok(())
    }

    fn expect(
        &self,
        mission: Handle<Mission>,
        suits: impl Fn(MissionStatus) -> bool,
    ) -> Result<Link<Mission>, CampaignRefusal> {
        let mission = self.bundle.link(mission)?;
        let status = self.state.status(&self.bundle, mission);
        if suits(status) { Ok(mission) } else { Err(CampaignRefusal::Mission(status)) }
    }
}

impl State {
    fn status(&self, bundle: &Bundle, mission: Link<Mission>) -> MissionStatus {
        let (quest, record) = (&self.quests[mission.index()], bundle.record(mission));
        if !quest.is_active {
            let is_open = quest.completions == 0 || record.repeatable;
            return match is_open && self.allows(record, |_| true) {
                true => MissionStatus::Available,
                false if quest.completions > 0 => MissionStatus::Completed,
                false => MissionStatus::Locked,
            };
        }
        match record.encounter.as_ref().map(|encounter| self.runs[encounter.index()].status) {
            Some(EncounterStatus::Failed) => return MissionStatus::Failed,
            Some(EncounterStatus::Completed) | None => {}
            Some(_) => return MissionStatus::Active,
        }
        let mut objectives = record.objectives.iter().zip(&quest.progress);
        let is_done = objectives.all(|(objective, progress)| objective.optional || objective.count <= progress.count);
        // Otherwise two missions that exclude each other could both be accepted, and both turned in.
        let is_allowed = || quest.is_granted || self.allows(record, is_lasting);
        if is_done && is_allowed() { MissionStatus::Ready } else { MissionStatus::Active }
    }

    /// Whether the prerequisites hold, taking each row that does not `count` as met.
    fn allows(&self, mission: &ArchivedMissionRecord, counts: impl Fn(&ArchivedRow) -> bool) -> bool {
        condition::holds(&mission.requires, |row| !counts(row) || self.passes(&row.test) != row.negated)
    }

    /// Adds to the objectives that count `topic`. A party member's deed comes with its distance.
    pub fn credit(&mut self, bundle: &Bundle, topic: Topic, amount: u32, distance: Option<f64>) {
        for position in self.watchers.of(topic) {
            let Watcher::Objective(mission, index) = self.watchers.at(position) else { continue };
            let quest = &mut self.quests[mission.index()];
            if !quest.is_active {
                continue;
            }
            let objective = &bundle.record(mission).objectives[index as usize];
            let is_near = |distance| objective.party_radius.as_ref().is_some_and(|radius| *radius >= distance);
            if distance.is_none_or(is_near) {
                let progress = &mut quest.progress[index as usize];
                progress.count = progress.count.saturating_add(amount).min(objective.count.into());
                self.awake.missions.insert(mission.index());
            }
        }
    }

    fn forget(&mut self, bundle: &Bundle, mission: Link<Mission>) {
        let quest = &mut self.quests[mission.index()];
        quest.is_active = false;
        quest.progress.fill(Progress::default());
        self.awake.missions.insert(mission.index());
        if let Some(encounter) = bundle.record(mission).encounter.as_ref() {
            self.end_run(bundle, encounter.index(), EncounterStatus::Idle);
        }
    }
}

/// Whether a row is about something that, once true, stays true.
fn is_lasting(row: &ArchivedRow) -> bool {
    matches!(row.test, ArchivedTest::Done(_) | ArchivedTest::Unlocked(_))
}

impl Turn<'_> {
    fn begin(&mut self, mission: Link<Mission>, is_granted: bool) {
        let state = &mut *self.state;
        let quest = &mut state.quests[mission.index()];
        (quest.is_active, quest.is_granted, quest.announced) = (true, is_granted, MissionStatus::Active);
        quest.progress.fill(Progress::default());
        state.awake.missions.insert(mission.index());
        for position in state.watchers.of(Topic::Accepted(mission)) {
            if let Watcher::Track(track) = state.watchers.at(position) {
                state.stages_reached[track.index()] = 0;
                state.awake.tracks.insert(track.index());
            }
        }
        (self.emit)(CampaignEvent::MissionAccepted(self.bundle.handle(mission)));
        if let Some(encounter) = self.bundle.record(mission).encounter.as_ref() {
            self.start_run(encounter.index());
        }
    }

    fn complete(&mut self, mission: Link<Mission>, rewards: &Rewards) {
        self.announce_progress(mission);
        let quest = &mut self.state.quests[mission.index()];
        (quest.is_active, quest.completions) = (false, quest.completions.saturating_add(1));
        self.state.awake.missions.insert(mission.index());
        self.state.wake(Topic::Done(mission));
        (self.emit)(CampaignEvent::MissionCompleted(self.bundle.handle(mission)));
        self.apply(&self.bundle.record(mission).results);
        for follow_up in rewards.follow_ups().map(|follow_up| Link::new(follow_up.index())) {
            if self.state.status(self.bundle, follow_up) == MissionStatus::Available {
                self.begin(follow_up, false);
            }
        }
        self.review_missions();
    }

    /// Tells the game what has changed for the missions that are awake.
    pub(super) fn review_missions(&mut self) {
        let (bundle, mut from) = (self.bundle, 0);
        while let Some(index) = self.state.awake.missions.next(&mut from) {
            let mission = Link::new(index);
            let (handle, quest) = (bundle.handle(mission), &self.state.quests[index]);
            let is_bound = quest.is_active && !quest.is_granted;
            if is_bound && !self.state.allows(bundle.record(mission), |row| row.negated && is_lasting(row)) {
                self.state.forget(bundle, mission);
                (self.emit)(CampaignEvent::MissionWithdrawn(handle));
            }
            self.state.awake.missions.remove(index);
            self.announce_progress(mission);
            let status = self.state.status(bundle, mission);
            match (std::mem::replace(&mut self.state.quests[index].announced, status), status) {
                (before, _) if before == status => {}
                (_, MissionStatus::Available) => (self.emit)(CampaignEvent::MissionAvailable(handle)),
                (_, MissionStatus::Ready) => (self.emit)(CampaignEvent::MissionReady(handle)),
                (_, MissionStatus::Failed) => (self.emit)(CampaignEvent::MissionFailed(handle)),
                (MissionStatus::Available, _) => (self.emit)(CampaignEvent::MissionUnavailable(handle)),
                _ => {}
            }
        }
    }

    fn announce_progress(&mut self, mission: Link<Mission>) {
        for (index, progress) in self.state.quests[mission.index()].progress.iter_mut().enumerate() {
            if std::mem::replace(&mut progress.announced, progress.count) != progress.count {
                (self.emit)(CampaignEvent::Progressed(
                    Objective { mission: self.bundle.view(mission), index },
                    progress.count,
                ));
            }
        }
    }
}
