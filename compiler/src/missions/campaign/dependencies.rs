//! The graph of missions.

use foldhash::HashMap;
use fwc_runtime::missions::{Change, Mission, Prerequisite, StageTrack};
use fwc_runtime::{Bundle, Handle};
use indexmap::IndexSet;

/// An edge of the graph of missions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Dependency {
    /// The mission that has an effect.
    pub from: Handle<Mission>,
    /// The mission that it has an effect on.
    pub to: Handle<Mission>,
    /// What the effect is.
    pub relation: Relation,
    /// The change that `from`, its phases or its stages make, when `to` asks about that rather than about `from`.
    pub through: Option<Change>,
}

/// How one mission bears on another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// `to` needs `from`, or needs a change that no other mission makes.
    Needs,
    /// `from` is one of several ways to meet a prerequisite of `to`.
    MayNeed,
    /// `from` goes against a prerequisite of `to`.
    Forbids,
    /// Turning `from` in accepts `to`.
    FollowUp,
}

/// Every edge between two different missions: prerequisites in the id order of `to`, then follow-ups.
pub fn dependencies(bundle: &Bundle) -> Vec<Dependency> {
    let mut graph = Graph::default();
    for mission in bundle.all::<Mission>() {
        let mut changes: Vec<_> = mission.rewards().changes().chain(mission.on_accept()).collect();
        changes.extend(mission.on_fail().chain(mission.on_abandon()));
        if let Some(encounter) = mission.encounter().and_then(|encounter| bundle.get(encounter).ok()) {
            encounter.phases().for_each(|phase| changes.extend(phase.results()));
        }
        graph.note_maker(mission.handle(), changes);
    }
    for track in bundle.all::<StageTrack>() {
        if let Some(mission) = track.mission() {
            track.stages().for_each(|stage| graph.note_maker(mission, stage.results().chain(stage.on_leave())));
        }
    }
    bundle.all::<Mission>().for_each(|mission| graph.read(mission.handle(), &mission.prerequisite(), Relation::Needs));
    for mission in bundle.all::<Mission>() {
        let (from, relation) = (mission.handle(), Relation::FollowUp);
        graph.edges.extend(mission.rewards().follow_ups().map(|to| Dependency { from, to, relation, through: None }));
    }
    graph.edges.into_iter().filter(|edge| edge.from != edge.to).collect()
}

#[derive(Default)]
struct Graph {
    makers: HashMap<Change, IndexSet<Handle<Mission>>>,
    edges: IndexSet<Dependency>,
}

impl Graph {
    fn note_maker(&mut self, mission: Handle<Mission>, changes: impl IntoIterator<Item = Change>) {
        changes.into_iter().for_each(|change| _ = self.makers.entry(change).or_default().insert(mission));
    }

    /// `helps` is the relation of a mission that makes `prerequisite` hold.
    fn read(&mut self, to: Handle<Mission>, prerequisite: &Prerequisite, helps: Relation) {
        let (test, when_so, when_not) = match prerequisite {
            Prerequisite::All(members) => return members.iter().for_each(|member| self.read(to, member, helps)),
            Prerequisite::Any(members) | Prerequisite::Quorum(_, members) => {
                return members.iter().for_each(|member| self.read(to, member, Relation::MayNeed));
            }
            Prerequisite::Not(test) => (&**test, Relation::Forbids, Relation::MayNeed),
            test => (test, helps, Relation::Forbids),
        };
        match *test {
            Prerequisite::Done(from) => {
                _ = self.edges.insert(Dependency { from, to, relation: when_so, through: None })
            }
            Prerequisite::Unlocked(unlock) => self.add_makers(Change::Unlock(unlock), to, when_so),
            Prerequisite::Flag(flag) => {
                self.add_makers(Change::Set(flag), to, when_so);
                self.add_makers(Change::Clear(flag), to, when_not);
            }
            _ => {}
        }
    }

    fn add_makers(&mut self, change: Change, to: Handle<Mission>, relation: Relation) {
        let Some(makers) = self.makers.get(&change) else { return };
        let relation = if relation == Relation::Needs && makers.len() > 1 { Relation::MayNeed } else { relation };
        self.edges.extend(makers.iter().map(|&from| Dependency { from, to, relation, through: Some(change) }));
    }
}
