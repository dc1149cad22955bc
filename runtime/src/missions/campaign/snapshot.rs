//! A campaign as a save holds it.

use super::runs::Node;
use super::{Campaign, EncounterStatus, MissionStatus};
use crate::bundle::kind::Stored;
use crate::bundle::link::Link;
use crate::missions::{Encounter, Flag, Mission, Signal, StageTrack, Unlock};

pub const VERSION: u32 = 1;

macro_rules! saved {
    ($($item:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $item
    )*};
}

// Floats are saved as their bits, which every format gives back exactly.
saved! {
    /// A [`Campaign`] as a save holds it. It names everything by id.
    pub struct CampaignSnapshot {
        pub(super) version: u32,
        pub(super) clock: u64,
        pub(super) level: u32,
        pub(super) flags: Vec<(String, bool)>,
        pub(super) unlocks: Vec<String>,
        pub(super) signals: Vec<(String, u64)>,
        pub(super) tracks: Vec<SavedTrack>,
        pub(super) missions: Vec<SavedMission>,
        pub(super) encounters: Vec<SavedRun>,
    }

    pub struct SavedTrack {
        pub id: String,
        pub stage: String,
        /// Stands in for the stage if that is gone.
        pub threshold: u64,
    }

    pub struct SavedMission {
        pub id: String,
        pub active: bool,
        pub granted: bool,
        pub completions: u32,
        pub announced: MissionStatus,
        /// Each objective's id, its progress, and the progress that the game last heard of.
        pub objectives: Vec<(String, u32, u32)>,
    }

    pub struct SavedRun {
        pub id: String,
        pub status: EncounterStatus,
        pub guests: Vec<SavedGuest>,
        /// From the cursor out.
        pub active: Vec<SavedPhase>,
        /// From the checkpoint out, with iterations.
        pub checkpoint: Vec<(NodeName, u32)>,
    }

    /// Guests are listed in the order of play, so what each names is in place before it.
    pub struct SavedGuest {
        pub id: String,
        pub parent: NodeName,
        pub after: Option<NodeName>,
    }

    pub struct SavedPhase {
        pub name: NodeName,
        pub iteration: u32,
        pub elapsed: u64,
        pub totals_on_entry: Vec<(String, u64)>,
    }

    pub struct NodeName {
        pub encounter: String,
        pub phase: Option<String>,
    }
}

impl Campaign {
    /// Captures everything, reports that no tick has followed yet included. Allocates.
    pub fn snapshot(&self) -> CampaignSnapshot {
        let state = &self.state;
        let tracks = state.stages_reached.iter().enumerate().filter_map(|(index, reached)| {
            let stage = &self.bundle.records::<StageTrack>()[index].stages[reached.checked_sub(1)?];
            let threshold = stage.at.to_native().to_bits();
            Some(SavedTrack { id: self.id::<StageTrack>(index), stage: stage.id.to_string(), threshold })
        });
        let unlocks = (0..state.unlocks.len()).filter(|index| state.unlocks[*index]);
        let signals =
            state.signals.iter().enumerate().map(|(index, value)| (self.id::<Signal>(index), value.to_bits()));
        CampaignSnapshot {
            version: VERSION,
            clock: state.clock,
            level: state.level,
            flags: state.flags.iter().enumerate().map(|(index, value)| (self.id::<Flag>(index), *value)).collect(),
            unlocks: unlocks.map(|index| self.id::<Unlock>(index)).collect(),
            signals: signals.collect(),
            tracks: tracks.collect(),
            missions: (0..state.quests.len()).filter_map(|index| self.saved_mission(index)).collect(),
            encounters: (0..state.runs.len()).filter_map(|index| self.saved_run(index)).collect(),
        }
    }

    fn saved_mission(&self, index: usize) -> Option<SavedMission> {
        let quest = &self.state.quests[index];
        let objectives = self.bundle.records::<Mission>()[index].objectives.iter().zip(&quest.progress);
        (quest.is_active || quest.completions > 0 || quest.announced != MissionStatus::Locked).then(|| SavedMission {
            id: self.id::<Mission>(index),
            active: quest.is_active,
            granted: quest.is_granted,
            completions: quest.completions,
            announced: quest.announced,
            objectives: objectives
                .filter(|(_, progress)| progress.count > 0)
                .map(|(objective, progress)| (objective.id.to_string(), progress.count, progress.announced))
                .collect(),
        })
    }

    fn saved_run(&self, index: usize) -> Option<SavedRun> {
        let (state, run) = (&self.state, &self.state.runs[index]);
        if run.status == EncounterStatus::Injected || run.status == EncounterStatus::Idle && run.next_guest.is_none() {
            return None;
        }
        let active = state.active(&self.bundle, index).map(|(node, _)| self.saved_phase(&state.nodes[node]));
        let checkpoint = run.checkpoint.into_iter().flat_map(|checkpoint| state.path(checkpoint));
        let checkpoint = checkpoint.map(|node| &state.nodes[node]).filter(|node| node.phase.is_some());
        Some(SavedRun {
            id: self.id::<Encounter>(index),
            status: run.status,
            guests: self.saved_guests(run.root),
            active: active.collect(),
            checkpoint: checkpoint.map(|node| (self.name(node), node.saved_iteration)).collect(),
        })
    }

    fn saved_guests(&self, root: usize) -> Vec<SavedGuest> {
        let (nodes, mut guests, mut waiting) = (&self.state.nodes, Vec::new(), vec![root]);
        while let Some(index) = waiting.pop() {
            let node = &nodes[index];
            if let (None, Some(parent)) = (node.phase, node.parent) {
                let after = self.state.previous(index).map(|after| self.name(&nodes[after]));
                guests.push(SavedGuest { id: self.name(node).encounter, parent: self.name(&nodes[parent]), after });
            }
            waiting.extend(node.next.into_iter().chain(node.first_child));
        }
        guests
    }

    fn saved_phase(&self, node: &Node) -> SavedPhase {
        let totals =
            node.totals_on_entry.iter().map(|(signal, total)| (self.id::<Signal>(signal.index()), total.to_bits()));
        SavedPhase {
            name: self.name(node),
            iteration: node.iteration,
            elapsed: self.state.clock - node.entered_at,
            totals_on_entry: totals.collect(),
        }
    }

    fn name(&self, node: &Node) -> NodeName {
        let phase = node.record(&self.bundle).map(|phase| phase.id.to_string());
        NodeName { encounter: self.id::<Encounter>(node.encounter), phase }
    }

    fn id<K: Stored>(&self, index: usize) -> String {
        self.bundle.id_of(Link::<K>::new(index)).into()
    }
}
