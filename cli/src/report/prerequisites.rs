//! Prerequisites as a graph. Its nodes are the missions, followed by conditions: "any of", "all of", and facts that no
//! mission brings about. Negations are pushed down to the edges, so the graph keeps the logic of the prerequisite.

use std::collections::{BTreeSet, HashMap};

use fwc_runtime::missions::{Change, Encounter, Flag, Mission, Prerequisite, StageTrack, Unlock};
use fwc_runtime::{Bundle, Error, Handle};
use serde_json::{Value, json};

/// A flag that very many missions set would tie all of them to all that ask for it.
const MAX_GIVERS: usize = 8;

#[derive(PartialEq, Eq, Hash)]
enum Gift {
    Flag(Handle<Flag>),
    Unlock(Handle<Unlock>),
}

#[derive(Clone, Copy, PartialEq)]
enum Join {
    All,
    Any,
}

enum Need {
    Mission { index: usize, is_negated: bool },
    Fact(String),
    Joined(Join, Vec<Need>),
}

impl Need {
    /// Flattens parts that are joined in the same way. Negating a join also swaps "all" and "any".
    fn joined(join: Join, is_negated: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let join = if (join == Join::All) == is_negated { Join::Any } else { Join::All };
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::Joined(inner, parts) if inner == join => flat.extend(parts),
                part => flat.push(part),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { Self::Joined(join, flat) }
    }

    fn names_a_mission(&self) -> bool {
        match self {
            Self::Mission { .. } => true,
            Self::Fact(_) => false,
            Self::Joined(_, parts) => parts.iter().any(Self::names_a_mission),
        }
    }
}

pub struct Graph<'a> {
    bundle: &'a Bundle,
    givers: HashMap<Gift, BTreeSet<usize>>,
    pub conditions: Vec<Value>,
}

impl<'a> Graph<'a> {
    pub fn new(bundle: &'a Bundle) -> Result<Self, Error> {
        Ok(Self { bundle, givers: givers(bundle)?, conditions: Vec::new() })
    }

    /// The edges into a mission, which needs all of them. A part that involves no other mission is left to its details.
    pub fn needs(&mut self, mission: &Mission) -> Result<Value, Error> {
        let parts = match self.need(&mission.prerequisite(), false, mission.handle().index())? {
            Need::Joined(Join::All, parts) => parts,
            part => vec![part],
        };
        Ok(parts.into_iter().filter(Need::names_a_mission).map(|part| self.edge(part)).collect())
    }

    fn edge(&mut self, need: Need) -> Value {
        let condition = match need {
            Need::Mission { index, is_negated } => return json!([index, if is_negated { "not" } else { "needs" }]),
            Need::Fact(name) => json!({ "name": name, "needs": [] }),
            Need::Joined(join, parts) => {
                let needs: Value = parts.into_iter().map(|part| self.edge(part)).collect();
                json!({ "name": if join == Join::All { "all of" } else { "any of" }, "needs": needs })
            }
        };
        self.conditions.push(condition);
        json!([self.bundle.handles::<Mission>().len() + self.conditions.len() - 1, "needs"])
    }

    /// The runtime bounds a prerequisite's depth.
    fn need(&self, prerequisite: &Prerequisite, is_negated: bool, owner: usize) -> Result<Need, Error> {
        let joined = |join, parts: &[Prerequisite]| {
            let parts: Vec<_> =
                parts.iter().map(|part| self.need(part, is_negated, owner)).collect::<Result<_, _>>()?;
            Ok(Need::joined(join, is_negated, parts))
        };
        let fact = |text: String| Need::Fact(if is_negated { format!("not {text}") } else { text });
        let given = |gift, has_other_source: bool, text: String| {
            let givers = self.givers.get(&gift).into_iter().flatten().filter(|index| **index != owner);
            let mut parts: Vec<_> =
                givers.take(MAX_GIVERS + 1).map(|&index| Need::Mission { index, is_negated }).collect();
            // The fact stands for every way of getting it that has no edge.
            if parts.is_empty() || parts.len() > MAX_GIVERS || has_other_source {
                parts.truncate(MAX_GIVERS);
                parts.push(fact(text));
            }
            Need::joined(Join::Any, is_negated, parts)
        };
        Ok(match prerequisite {
            Prerequisite::All(parts) => return joined(Join::All, parts),
            Prerequisite::Any(parts) => return joined(Join::Any, parts),
            Prerequisite::Not(part) => return self.need(part, !is_negated, owner),
            Prerequisite::Done(mission) if mission.index() == owner => fact("done before".into()),
            Prerequisite::Done(mission) => Need::Mission { index: mission.index(), is_negated },
            Prerequisite::Flag(handle) => {
                let flag = self.bundle.get(*handle)?;
                given(Gift::Flag(*handle), flag.is_external() || flag.initial(), format!("flag {}", flag.id()))
            }
            Prerequisite::Unlocked(handle) => {
                let unlock = self.bundle.get(*handle)?;
                given(Gift::Unlock(*handle), unlock.is_external(), format!("unlock {}", unlock.id()))
            }
            Prerequisite::Level(level) if is_negated => Need::Fact(format!("below level {level}")),
            Prerequisite::Level(level) => Need::Fact(format!("level {level}")),
            other => fact(format!("{other:?}")),
        })
    }
}

/// The missions that set each flag and grant each unlock.
fn givers(bundle: &Bundle) -> Result<HashMap<Gift, BTreeSet<usize>>, Error> {
    let mut givers: HashMap<Gift, BTreeSet<usize>> = HashMap::new();
    let mut give = |mission: Handle<Mission>, change| {
        let gift = match change {
            Change::Set(flag) => Gift::Flag(flag),
            Change::Unlock(unlock) => Gift::Unlock(unlock),
            _ => return,
        };
        givers.entry(gift).or_default().insert(mission.index());
    };
    for mission in bundle.all::<Mission>() {
        mission.rewards().changes().for_each(|change| give(mission.handle(), change));
        for phase in
            mission.encounter().map(|encounter| bundle.get(encounter)).transpose()?.iter().flat_map(Encounter::phases)
        {
            phase.results().for_each(|change| give(mission.handle(), change));
        }
    }
    for track in bundle.all::<StageTrack>() {
        let Some(mission) = track.mission() else { continue };
        track.stages().for_each(|stage| stage.results().for_each(|change| give(mission, change)));
    }
    Ok(givers)
}
