//! Saving a campaign.

use super::missions::Standing;
use super::runs::Node;
use super::signals::Follower;
use super::{Campaign, EncounterStatus, MissionStatus};
use crate::bundle::kind::Stored;
use crate::bundle::link::Link;
use crate::loot::Item;
use crate::missions::format::Moment;
use crate::missions::save::v2 as saved;
use crate::missions::{CampaignSnapshot, Encounter, Flag, Mission, Signal, StageTrack, Unlock};
use crate::save::Version;

impl Campaign {
    /// Captures everything, reports that no tick has followed yet included. Allocates.
    pub fn snapshot(&self) -> CampaignSnapshot {
        let state = &self.state;
        let unlocks = (0..state.unlocks.len()).filter(|index| state.unlocks[*index]);
        let signals = (0..state.signals.len()).filter(|index| state.is_touched[*index]);
        let histories = (0..state.runs.len()).filter_map(|index| self.saved_history(index));
        CampaignSnapshot(saved::Campaign {
            version: Version,
            clock: state.clock,
            level: state.level,
            flags: (0..state.flags.len()).filter_map(|index| self.saved_flag(index)).collect(),
            unlocks: unlocks.map(|index| self.id::<Unlock>(index)).collect(),
            signals: signals.map(|index| (self.id::<Signal>(index), state.signals[index].to_bits())).collect(),
            items: (0..state.items.len()).filter_map(|index| self.saved_item(index)).collect(),
            tracks: (0..state.tracks.len()).filter_map(|index| self.saved_track(index)).collect(),
            missions: (0..state.missions.len()).filter_map(|index| self.saved_mission(index)).collect(),
            encounters: (0..state.runs.len()).filter_map(|index| self.saved_run(index)).collect(),
            history: Some(saved::History { serial: state.serial, encounters: histories.collect() }),
            owed: state.owed,
            courses: state.followers.iter().filter_map(|follower| self.saved_course(follower)).collect(),
        })
    }

    fn saved_course(&self, follower: &Follower) -> Option<saved::Course> {
        let course = follower.course?;
        Some(saved::Course {
            signal: self.id::<Signal>(follower.signal.index()),
            elapsed: self.state.clock - course.since,
            from: course.from.to_bits(),
            input: course.input.to_bits(),
            held_for: course.held_until - course.since,
        })
    }

    fn saved_flag(&self, index: usize) -> Option<saved::Flag> {
        let flag = self.state.flags[index];
        if flag.written_at == 0 {
            return None;
        }
        let undo = flag.undo.map(|undo| saved::Undo {
            encounter: self.id::<Encounter>(undo.run),
            on_start: undo.on_start,
            on_retry: undo.on_retry,
        });
        Some(saved::Flag { id: self.id::<Flag>(index), value: flag.is_set, written_at: flag.written_at, undo })
    }

    fn saved_item(&self, index: usize) -> Option<saved::Item> {
        let counts = self.state.items[index];
        if counts.collected == 0 {
            return None;
        }
        Some(saved::Item { id: self.id::<Item>(index), collected: counts.collected, held: counts.held })
    }

    fn saved_track(&self, index: usize) -> Option<saved::Track> {
        let state = &self.state.tracks[index];
        let entered = &self.bundle.records::<StageTrack>()[index].stages[..state.reached];
        Some(saved::Track {
            threshold: entered.last()?.at.to_native().to_bits(),
            id: self.id::<StageTrack>(index),
            stages: entered.iter().zip(&state.entered_at).map(|(stage, at)| (stage.id.to_string(), *at)).collect(),
        })
    }

    fn saved_mission(&self, index: usize) -> Option<saved::Mission> {
        let state = &self.state.missions[index];
        let is_untouched = state.standing == Standing::Idle && state.moments.iter().all(|moment| moment.times == 0);
        if is_untouched && state.announced == MissionStatus::Locked {
            return None;
        }
        let objectives = self.bundle.mission(Link::new(index)).objectives.iter().zip(&state.progress);
        let occurrence = |moment: Moment| {
            let occurrence = state.moments[moment as usize];
            saved::Occurrence { times: occurrence.times, last_at: occurrence.last_at }
        };
        Some(saved::Mission {
            id: self.id::<Mission>(index),
            standing: match state.standing {
                Standing::Idle => saved::Standing::Idle,
                Standing::Accepted => saved::Standing::Accepted,
                Standing::Granted => saved::Standing::Granted,
                Standing::Abandoned => saved::Standing::Abandoned,
            },
            announced: match state.announced {
                MissionStatus::Locked => saved::MissionStatus::Locked,
                MissionStatus::Available => saved::MissionStatus::Available,
                MissionStatus::Active => saved::MissionStatus::Active,
                MissionStatus::Ready => saved::MissionStatus::Ready,
                MissionStatus::Failed => saved::MissionStatus::Failed,
                MissionStatus::Completed => saved::MissionStatus::Completed,
            },
            is_ready: self.state.status(&self.bundle, Link::new(index)) == MissionStatus::Ready,
            objectives: objectives
                .filter(|(_, progress)| progress.count > 0 || progress.announced > 0)
                .map(|(objective, progress)| saved::Objective {
                    id: objective.id.to_string(),
                    progress: progress.count,
                    announced: progress.announced,
                    is_met: objective.count <= progress.count,
                })
                .collect(),
            accepted: occurrence(Moment::Accept),
            failed: occurrence(Moment::Fail),
            abandoned: occurrence(Moment::Abandon),
            turned_in: occurrence(Moment::TurnIn),
        })
    }

    fn saved_run(&self, index: usize) -> Option<saved::Run> {
        let state = &self.state;
        let run = &state.runs[index];
        let status = match run.status {
            EncounterStatus::Injected => return None,
            EncounterStatus::Idle if run.next_guest.is_none() => return None,
            EncounterStatus::Idle => saved::RunStatus::Idle,
            EncounterStatus::Playing => saved::RunStatus::Playing,
            EncounterStatus::Failed => saved::RunStatus::Failed,
            EncounterStatus::Completed => saved::RunStatus::Completed,
        };
        let active = state.active(&self.bundle, index).map(|(node, _)| self.saved_phase(&state.nodes[node]));
        let checkpoint = run.checkpoint.into_iter().flat_map(|checkpoint| state.path(checkpoint));
        let checkpoint = checkpoint.map(|node| &state.nodes[node]).filter(|node| node.phase.is_some());
        Some(saved::Run {
            id: self.id::<Encounter>(index),
            status,
            guests: self.saved_guests(run.root),
            active: active.collect(),
            checkpoint: checkpoint.map(|node| (self.name(node), node.saved_iteration)).collect(),
        })
    }

    fn saved_history(&self, index: usize) -> Option<saved::EncounterHistory> {
        let started_at = self.state.nodes[self.state.runs[index].root].passed_at;
        let mut passed = Vec::new();
        let mut bypassed = Vec::new();
        let is_behind = self.phases_behind(index);
        for (position, phase) in self.bundle.records::<Encounter>()[index].phases.iter().enumerate() {
            match self.state.nodes[self.state.node_of(index, position)].passed_at {
                0 if is_behind[position] => bypassed.push(phase.id.to_string()),
                0 => {}
                serial => passed.push((phase.id.to_string(), serial)),
            }
        }
        if started_at == 0 && passed.is_empty() && bypassed.is_empty() {
            return None;
        }
        Some(saved::EncounterHistory { id: self.id::<Encounter>(index), started_at, passed, bypassed })
    }

    fn saved_guests(&self, root: usize) -> Vec<saved::Guest> {
        let nodes = &self.state.nodes;
        let mut guests = Vec::new();
        let mut waiting = vec![root];
        while let Some(index) = waiting.pop() {
            let node = &nodes[index];
            if let (None, Some(parent)) = (node.phase, node.parent) {
                let after = self.state.previous(index).map(|after| self.name(&nodes[after]));
                guests.push(saved::Guest { id: self.name(node).encounter, parent: self.name(&nodes[parent]), after });
            }
            waiting.extend(node.next.into_iter().chain(node.first_child));
        }
        guests
    }

    fn saved_phase(&self, node: &Node) -> saved::Phase {
        let totals = node.totals_on_entry.iter().filter(|(signal, _)| self.state.is_touched[signal.index()]);
        saved::Phase {
            name: self.name(node),
            iteration: node.iteration,
            elapsed: self.state.clock - node.entered_at,
            totals_on_entry: totals
                .map(|(signal, total)| (self.id::<Signal>(signal.index()), total.to_bits()))
                .collect(),
        }
    }

    fn name(&self, node: &Node) -> saved::NodeName {
        let phase = node.record(&self.bundle).map(|phase| phase.id.to_string());
        saved::NodeName { encounter: self.id::<Encounter>(node.encounter), phase }
    }

    pub(super) fn id<K: Stored>(&self, index: usize) -> String {
        self.bundle.id_of(Link::<K>::new(index)).into()
    }
}
