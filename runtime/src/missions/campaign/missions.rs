//! Accepting, doing and turning in missions.

use std::fmt;

use super::objectives::Progress;
use super::state::State;
use super::watch::{Topic, Watcher};
use super::{Campaign, Driver, EncounterStatus};
use crate::bundle::link::Link;
use crate::missions::condition;
use crate::missions::format::{ArchivedRow, ArchivedTest};
use crate::missions::format::{ArchivedSource, Moment};
use crate::missions::mission::StoredMission;
use crate::missions::{CampaignEvent, CampaignRefusal, Mission, Rewards};
use crate::{Bundle, Error, Handle};

/// Where a mission stands.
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

#[derive(Clone)]
pub struct MissionState {
    pub standing: Standing,
    /// The status that the game last heard of.
    pub announced: MissionStatus,
    pub progress: Vec<Progress>,
    /// Indexed by `Moment`.
    pub moments: [Occurrence; 4],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Idle,
    Accepted,
    /// As `Accepted`, and its prerequisites do not apply.
    Granted,
    /// It was accepted and given up, so it stays on offer.
    Abandoned,
}

#[derive(Clone, Copy, Default)]
pub struct Occurrence {
    pub times: u32,
    /// The serial number of the last time.
    pub last_at: u64,
}

impl MissionState {
    pub fn new(mission: StoredMission) -> Self {
        Self {
            standing: Standing::Idle,
            announced: MissionStatus::Locked,
            progress: vec![Progress::default(); mission.objectives.len()],
            moments: Default::default(),
        }
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self.standing, Standing::Accepted | Standing::Granted)
    }

    pub fn completions(&self) -> u32 {
        self.moments[Moment::TurnIn as usize].times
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
        Ok(self.state.missions[self.bundle.link(mission)?.index()].completions())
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
        let mut driver = self.driver(&mut on_event);
        driver.begin(mission, Standing::Accepted);
        driver.review_missions();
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
        let mut driver = self.driver(&mut on_event);
        driver.begin(mission, Standing::Granted);
        driver.review_missions();
        Ok(())
    }

    /// Gives a mission up. Its progress is forgotten and its encounter stops; results that its
    /// phases and stages have applied stay. It can be accepted again even if a flag, a counter or a level that it
    /// needed has changed since, unless its own `on_abandon` or `on_fail` changes that.
    ///
    /// # Errors
    /// [`CampaignRefusal::Mission`] when it has not been accepted.
    pub fn abandon(
        &mut self,
        mission: Handle<Mission>,
        mut on_event: impl FnMut(CampaignEvent),
    ) -> Result<(), CampaignRefusal> {
        let link = self.expect(mission, MissionStatus::is_accepted)?;
        let standing = match self.state.missions[link.index()].standing {
            Standing::Granted => Standing::Idle,
            _ => Standing::Abandoned,
        };
        self.state.drop_mission(&self.bundle, link, standing);
        on_event(CampaignEvent::MissionAbandoned(mission));
        let mut driver = self.driver(&mut on_event);
        driver.reach_moment(link, Moment::Abandon);
        driver.review_missions();
        Ok(())
    }

    /// Completes a mission that is ready, with all of its rewards or none.
    ///
    /// `take` gives the player the XP, items, currencies and loot and returns true, or, when they
    /// do not all fit, gives nothing and returns false. Only after true does the campaign change:
    /// it applies flags and unlocks, and accepts each follow-up that is available.
    /// [`Rewards::roll`] and [`Inventory::collect_all`](crate::progression::Inventory::collect_all) do the giving.
    /// It also takes from the player what [`hand_ins`](Self::hand_ins) lists.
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
        self.driver(&mut on_event).complete(mission);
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
    pub fn status(&self, bundle: &Bundle, mission: Link<Mission>) -> MissionStatus {
        let state = &self.missions[mission.index()];
        let record = bundle.mission(mission);
        if !state.is_accepted() {
            let applies = |row: &_| state.standing != Standing::Abandoned || !is_waived(bundle, record, row);
            return if (state.completions() == 0 || record.repeatable) && self.allows(record, applies) {
                MissionStatus::Available
            } else if state.completions() > 0 {
                MissionStatus::Completed
            } else {
                MissionStatus::Locked
            };
        }
        match record.encounter.as_ref().map(|encounter| self.runs[encounter.index()].status) {
            Some(EncounterStatus::Failed) => return MissionStatus::Failed,
            Some(EncounterStatus::Completed) | None => {}
            Some(_) => return MissionStatus::Active,
        }
        let mut objectives = record.objectives.iter().zip(&state.progress);
        let is_done = objectives.all(|(objective, progress)| objective.optional || objective.count <= progress.count);
        // Otherwise two missions that exclude each other could both be accepted, and both turned in.
        let is_allowed = || state.standing == Standing::Granted || self.allows(record, is_lasting);
        if is_done && is_allowed() { MissionStatus::Ready } else { MissionStatus::Active }
    }

    /// Whether the prerequisites hold, taking each row that does not apply as met.
    fn allows(&self, mission: StoredMission, applies: impl Fn(&ArchivedRow) -> bool) -> bool {
        condition::holds(mission.requires, |row| !applies(row) || self.passes(&row.test) != row.negated)
    }

    pub fn drop_mission(&mut self, bundle: &Bundle, mission: Link<Mission>, standing: Standing) {
        let state = &mut self.missions[mission.index()];
        state.standing = standing;
        state.progress.fill(Progress::default());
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

/// Whether an abandoned mission stays on offer whatever this row says. The row would not have been tested again had
/// the player kept the mission, and the game cannot make it hold again.
fn is_waived(bundle: &Bundle, mission: StoredMission, row: &ArchivedRow) -> bool {
    let mut penalties = [Moment::Fail, Moment::Abandon].into_iter().filter_map(|moment| mission.results_at(moment));
    match row.test {
        ArchivedTest::Flag(flag) => {
            !bundle.record(flag).external
                && !penalties.any(|results| results.changes.iter().any(|change| change.flag() == Some(flag)))
        }
        ArchivedTest::AtLeast(signal, _) | ArchivedTest::AtMost(signal, _) => {
            !matches!(bundle.record(signal).source, ArchivedSource::Count | ArchivedSource::Metric)
                && !penalties.any(|results| results.additions.iter().any(|addition| addition.counter == signal))
        }
        ArchivedTest::Level(_) => row.negated,
        _ => false,
    }
}

impl Driver<'_> {
    fn begin(&mut self, mission: Link<Mission>, standing: Standing) {
        let state = &mut *self.state;
        let accepted = &mut state.missions[mission.index()];
        accepted.standing = standing;
        accepted.announced = MissionStatus::Active;
        accepted.progress.fill(Progress::default());
        state.count_items(self.bundle, mission);
        state.awake.missions.insert(mission.index());
        for position in state.watchers.of(Topic::Accepted(mission)) {
            if let Watcher::Track(track) = state.watchers.at(position) {
                state.tracks[track.index()].reached = 0;
                state.awake.tracks.insert(track.index());
            }
        }
        (self.emit)(CampaignEvent::MissionAccepted(self.bundle.handle(mission)));
        let run = self.bundle.record(mission).encounter.as_ref().map(|encounter| encounter.index());
        if let Some(run) = run {
            self.undo_try(run);
        }
        self.reach_moment(mission, Moment::Accept);
        if let Some(run) = run {
            self.start_run(run);
        }
    }

    pub(super) fn complete(&mut self, mission: Link<Mission>) {
        let bundle = self.bundle;
        self.announce_progress(mission);
        self.state.missions[mission.index()].standing = Standing::Idle;
        self.state.take_hand_ins(bundle, mission);
        if let Some(encounter) = bundle.record(mission).encounter.as_ref() {
            self.state.keep_try(encounter.index());
        }
        self.state.awake.missions.insert(mission.index());
        self.state.wake(Topic::Done(mission));
        (self.emit)(CampaignEvent::MissionCompleted(bundle.handle(mission)));
        self.reach_moment(mission, Moment::TurnIn);
        for follow_up in bundle.view(mission).rewards().follow_ups() {
            let follow_up = Link::new(follow_up.index());
            if self.state.status(bundle, follow_up) == MissionStatus::Available {
                self.begin(follow_up, Standing::Accepted);
            }
        }
        self.review_missions();
    }

    /// Tells the game what has changed for the missions that are awake.
    pub(super) fn review_missions(&mut self) {
        let bundle = self.bundle;
        let mut from = 0;
        while let Some(index) = self.state.awake.missions.next(&mut from) {
            let mission = Link::new(index);
            let handle = bundle.handle(mission);
            if self.state.missions[index].standing == Standing::Accepted
                && !self.state.allows(bundle.mission(mission), |row| row.negated && is_lasting(row))
            {
                self.state.drop_mission(bundle, mission, Standing::Idle);
                (self.emit)(CampaignEvent::MissionWithdrawn(handle));
            }
            self.state.awake.missions.remove(index);
            self.announce_progress(mission);
            let status = self.state.status(bundle, mission);
            match (std::mem::replace(&mut self.state.missions[index].announced, status), status) {
                (before, _) if before == status => {}
                (_, MissionStatus::Available) => (self.emit)(CampaignEvent::MissionAvailable(handle)),
                (_, MissionStatus::Ready) => (self.emit)(CampaignEvent::MissionReady(handle)),
                (_, MissionStatus::Failed) => (self.emit)(CampaignEvent::MissionFailed(handle)),
                (MissionStatus::Available, _) => (self.emit)(CampaignEvent::MissionUnavailable(handle)),
                _ => {}
            }
        }
    }
}
