//! Starting, steering and reading encounters.

use super::{Campaign, EncounterStatus};
use crate::missions::{CampaignEvent, CampaignRefusal, Encounter, Phase};
use crate::time::seconds;
use crate::{Error, Handle};

impl Campaign {
    /// Starts an encounter that belongs to no mission, from its first phase. Nothing is tested
    /// until the next tick.
    ///
    /// # Errors
    /// [`CampaignRefusal::BelongsToMission`]; [`CampaignRefusal::InUse`] when it is playing or injected.
    pub fn start(
        &mut self,
        encounter: Handle<Encounter>,
        mut on_event: impl FnMut(CampaignEvent),
    ) -> Result<(), CampaignRefusal> {
        let run = self.free_run(encounter)?;
        match self.state.runs[run].status {
            EncounterStatus::Playing | EncounterStatus::Injected => return Err(CampaignRefusal::InUse),
            EncounterStatus::Failed => self.state.end_run(&self.bundle, run, EncounterStatus::Idle),
            _ => {}
        }
        let mut driver = self.driver(&mut on_event);
        driver.undo_try(run);
        driver.start_run(run);
        Ok(())
    }

    /// Stops an encounter that belongs to no mission, with no results and no events.
    ///
    /// # Errors
    /// [`CampaignRefusal::BelongsToMission`]; [`CampaignRefusal::InUse`] when it is injected.
    pub fn stop(&mut self, encounter: Handle<Encounter>) -> Result<(), CampaignRefusal> {
        let run = self.free_run(encounter)?;
        if self.state.runs[run].status == EncounterStatus::Injected {
            return Err(CampaignRefusal::InUse);
        }
        self.state.end_run(&self.bundle, run, EncounterStatus::Idle);
        Ok(())
    }

    /// Completes a phase that is playing, once, whatever it waits for and however many iterations
    /// it has left. What is left inside it is skipped. Play then goes on as in a tick of no time.
    ///
    /// # Errors
    /// [`CampaignRefusal::NotPlaying`].
    pub fn force(&mut self, phase: &Phase, mut on_event: impl FnMut(CampaignEvent)) -> Result<(), CampaignRefusal> {
        let (run, node) = self.playing_node(phase)?.ok_or(CampaignRefusal::NotPlaying)?;
        let mut driver = self.driver(&mut on_event);
        driver.cut_short(run, node, false);
        driver.review_missions();
        Ok(())
    }

    /// Skips the innermost phase that is playing and `skippable`. Each phase that would have
    /// played inside it applies its results and gives its lasting cues, in order.
    ///
    /// # Errors
    /// [`CampaignRefusal::NotPlaying`]; [`CampaignRefusal::NotSkippable`].
    pub fn skip(
        &mut self,
        encounter: Handle<Encounter>,
        mut on_event: impl FnMut(CampaignEvent),
    ) -> Result<(), CampaignRefusal> {
        let run = self.playing_run(encounter)?;
        let skippable = self.state.active(&self.bundle, run).find(|(_, phase)| phase.skippable);
        let (node, _) = skippable.ok_or(CampaignRefusal::NotSkippable)?;
        let mut driver = self.driver(&mut on_event);
        driver.cut_short(run, node, true);
        driver.review_missions();
        Ok(())
    }

    /// Fails an encounter for a reason of the game's own, such as the party's death. No phase's
    /// `on_fail` applies.
    ///
    /// # Errors
    /// [`CampaignRefusal::NotPlaying`].
    pub fn fail(
        &mut self,
        encounter: Handle<Encounter>,
        mut on_event: impl FnMut(CampaignEvent),
    ) -> Result<(), CampaignRefusal> {
        let run = self.playing_run(encounter)?;
        let mut driver = self.driver(&mut on_event);
        driver.fail(run, None);
        driver.review_missions();
        Ok(())
    }

    /// Plays a failed encounter again from its last checkpoint, or with none, from the start. The
    /// phases around the checkpoint are entered afresh, in the iterations that they were in.
    ///
    /// A flag that the failed try changed is put back if it would hold a phase up or fail it. Other flags, signals
    /// and objectives stay as they are.
    ///
    /// # Errors
    /// [`CampaignRefusal::NotFailed`].
    pub fn retry(
        &mut self,
        encounter: Handle<Encounter>,
        mut on_event: impl FnMut(CampaignEvent),
    ) -> Result<(), CampaignRefusal> {
        if self.encounter_status(encounter)? != EncounterStatus::Failed {
            return Err(CampaignRefusal::NotFailed);
        }
        let mut driver = self.driver(&mut on_event);
        driver.retry_run(encounter.index());
        driver.review_missions();
        Ok(())
    }

    /// Where an encounter stands.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn encounter_status(&self, encounter: Handle<Encounter>) -> Result<EncounterStatus, Error> {
        Ok(self.state.runs[self.bundle.link(encounter)?.index()].status)
    }

    /// The deepest phase that is playing, which may be an injected one. `None` when the encounter is not playing.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn cursor(&self, encounter: Handle<Encounter>) -> Result<Option<Phase>, Error> {
        Ok(self.playing_phases(encounter)?.next())
    }

    /// The cursor, then each phase around it: where to look for a deadline to show, or a skip to offer.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn playing_phases(&self, encounter: Handle<Encounter>) -> Result<impl Iterator<Item = Phase>, Error> {
        let active = self.state.active(&self.bundle, self.bundle.link(encounter)?.index());
        Ok(active.filter_map(|(node, _)| self.state.nodes[node].view(&self.bundle)))
    }

    /// The iteration that a phase is in, from 0. `None` when it is not playing.
    ///
    /// # Errors
    /// The phase is from another bundle.
    pub fn iteration(&self, phase: &Phase) -> Result<Option<u32>, Error> {
        Ok(self.playing_node(phase)?.map(|(_, node)| self.state.nodes[node].iteration))
    }

    /// Seconds since a phase was last entered. `None` when it is not playing.
    ///
    /// # Errors
    /// The phase is from another bundle.
    pub fn elapsed(&self, phase: &Phase) -> Result<Option<f64>, Error> {
        Ok(self.playing_node(phase)?.map(|(_, node)| seconds(self.state.clock - self.state.nodes[node].entered_at)))
    }

    /// The run that a phase is part of, and its node.
    pub(super) fn locate(&self, phase: &Phase) -> Result<(usize, usize), Error> {
        if *phase.encounter().bundle() != self.bundle {
            return Err(Error::ForeignHandle { kind: "phase" });
        }
        let encounter = phase.encounter().handle().index();
        Ok((self.state.runs[encounter].host, self.state.node_of(encounter, phase.index())))
    }

    fn playing_node(&self, phase: &Phase) -> Result<Option<(usize, usize)>, Error> {
        let (run, node) = self.locate(phase)?;
        Ok(self.state.active(&self.bundle, run).any(|(active, _)| active == node).then_some((run, node)))
    }

    fn playing_run(&self, encounter: Handle<Encounter>) -> Result<usize, CampaignRefusal> {
        match self.encounter_status(encounter)? {
            EncounterStatus::Playing => Ok(encounter.index()),
            _ => Err(CampaignRefusal::NotPlaying),
        }
    }

    pub(super) fn free_run(&self, encounter: Handle<Encounter>) -> Result<usize, CampaignRefusal> {
        let run = self.bundle.link(encounter)?.index();
        match self.state.runs[run].mission {
            Some(_) => Err(CampaignRefusal::BelongsToMission),
            None => Ok(run),
        }
    }
}
