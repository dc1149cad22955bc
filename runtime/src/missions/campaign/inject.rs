//! Adding one encounter's phases to another at run time.

use std::iter::successors;

use super::state::State;
use super::{Campaign, EncounterStatus};
use crate::missions::{CampaignRefusal, Encounter, Phase};
use crate::{Bundle, Handle};

/// Where injected phases go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Injection<'a> {
    /// Just before this phase, in the same list.
    Before(&'a Phase),
    /// Just after this phase, in the same list.
    After(&'a Phase),
    /// Inside this phase, after this many of those already there, or last if it has fewer.
    Inside(&'a Phase, usize),
    /// Inside this phase, last.
    Last(&'a Phase),
}

/// A place among a node's children.
#[derive(Clone, Copy)]
pub struct Gap {
    pub parent: usize,
    /// `None` at the front.
    pub after: Option<usize>,
}

impl Campaign {
    /// Adds the phases of `guest`, an encounter that belongs to no mission, to another encounter
    /// that is playing or has yet to start. They stay until that one is completed or stopped, and
    /// until then `guest` cannot be used elsewhere.
    ///
    /// # Errors
    /// [`CampaignRefusal::BehindCursor`] when they would never play; [`CampaignRefusal::NotPlaying`] when the host
    /// has failed; [`CampaignRefusal::InUse`]; [`CampaignRefusal::BelongsToMission`].
    pub fn inject(&mut self, guest: Handle<Encounter>, at: Injection) -> Result<(), CampaignRefusal> {
        let guest = self.free_run(guest)?;
        let (Injection::Before(phase) | Injection::After(phase) | Injection::Inside(phase, _) | Injection::Last(phase)) =
            at;
        let (host, node) = self.locate(phase)?;
        let state = &self.state;
        let parent = state.nodes[node].parent.unwrap_or(node);
        let gap = match at {
            Injection::Before(_) => Gap { parent, after: state.previous(node) },
            Injection::After(_) => Gap { parent, after: Some(node) },
            Injection::Inside(_, index) => Gap { parent: node, after: state.children(node).take(index).last() },
            Injection::Last(_) => Gap { parent: node, after: state.children(node).last() },
        };
        if !state.can_be_guest(guest, host) {
            return Err(CampaignRefusal::InUse);
        }
        match state.runs[host].status {
            EncounterStatus::Failed => return Err(CampaignRefusal::NotPlaying),
            EncounterStatus::Playing if !state.is_ahead(&self.bundle, host, gap) => {
                return Err(CampaignRefusal::BehindCursor);
            }
            _ => self.state.splice(guest, host, gap),
        }
        Ok(())
    }
}

impl State {
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(self.nodes[node].first_child, |child| self.nodes[*child].next)
    }

    pub fn previous(&self, node: usize) -> Option<usize> {
        self.children(self.nodes[node].parent?).take_while(|child| *child != node).last()
    }

    pub fn guests(&self, host: usize) -> impl Iterator<Item = usize> {
        successors(self.runs[host].next_guest, |guest| self.runs[*guest].next_guest)
    }

    pub fn can_be_guest(&self, guest: usize, host: usize) -> bool {
        let run = &self.runs[guest];
        let is_unused = matches!(run.status, EncounterStatus::Idle | EncounterStatus::Completed);
        guest != host && is_unused && run.mission.is_none() && run.next_guest.is_none()
    }

    pub fn splice(&mut self, guest: usize, host: usize, gap: Gap) {
        let root = self.runs[guest].root;
        self.nodes[root].parent = Some(gap.parent);
        self.nodes[root].next = match gap.after {
            Some(after) => self.nodes[after].next.replace(root),
            None => self.nodes[gap.parent].first_child.replace(root),
        };
        let last = self.guests(host).last().unwrap_or(host);
        self.runs[last].next_guest = Some(guest);
        self.runs[guest].host = host;
        self.runs[guest].status = EncounterStatus::Injected;
        self.runs[host].phase_count += self.runs[guest].phase_count;
    }

    /// Whether a playing run has yet to pass a gap, now or in a later iteration.
    fn is_ahead(&self, bundle: &Bundle, run: usize, mut gap: Gap) -> bool {
        let active = self.path(self.runs[run].cursor);
        // Out to the first active node that holds the gap.
        while !active.clone().any(|node| node == gap.parent)
            && let Some(parent) = self.nodes[gap.parent].parent
        {
            gap = Gap { parent, after: self.previous(gap.parent) };
        }
        let playing_child = active.take_while(|node| *node != gap.parent).last();
        let mut from_there = successors(playing_child, |node| self.nodes[*node].next);
        let mut around = self.path(gap.parent).map(|node| &self.nodes[node]);
        from_there.any(|node| Some(node) == gap.after)
            || around.any(|node| node.record(bundle).is_some_and(|phase| node.iteration < phase.repeat.to_native()))
    }
}
