//! A tree of phases becomes a flat list.

use foldhash::HashMap;
use fwc_runtime::Bundle;
use fwc_runtime::format::micros;
use fwc_runtime::missions::Encounter;
use fwc_runtime::missions::format::{BranchRecord, CueRecord, EncounterRecord, OnFail, PhaseRecord, SpawnRecord};
use fwc_schemas::Ref;
use fwc_schemas::missions::{self as authored, CueDef, EncounterDef, PhaseDef, SpawnDef};

use super::codes::{DUPLICATE_STEP, NEEDS_COMPANION, UNKNOWN_PHASE};
use super::conditions::Table;
use super::flags::lower_results;
use super::signals::{Sort, link_as};
use super::spawn_points::SpawnPointLists;
use super::{contradictions, describe, names, timing};
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::loot::{check_id, renames};
use crate::prelude::*;
use crate::tree::Span;

// The runtime does not depend on the schemas, so each has this limit.
const _: () = assert!(authored::MAX_SPAWN_COUNT == SpawnRecord::MAX_COUNT);

pub struct Encounters;

pub struct LoweredEncounter {
    pub record: EncounterRecord,
    pub spans: Vec<PhaseSpans>,
}

/// Where parts of a phase, and the rows of its conditions, were written.
pub struct PhaseSpans {
    pub id: Span,
    pub deadline: Span,
    pub until: Vec<Span>,
    pub fail_when: Vec<Span>,
    pub branches: Vec<Vec<Span>>,
}

/// A phase as written.
pub struct Written<'a> {
    pub def: &'a PhaseDef,
    pub at: Place<'a>,
    pub parent: Option<u32>,
}

impl Kind for Encounters {
    type Def = EncounterDef;
    type Target = Encounter;
    type Lowered = LoweredEncounter;

    fn lower(def: &EncounterDef, at: Place, cx: &mut Context) -> Option<LoweredEncounter> {
        let mut written = Vec::new();
        flatten(&def.phases, at.field("phases"), None, &mut written);
        let ids = index_ids("phase", written.iter().map(|phase| (phase.def.id.as_str(), phase.at)), cx);
        let tree = Tree { written: &written, ids };
        let (phases, spans): (Vec<_>, _) = written.iter().map(|phase| tree.lower(phase, cx)).unzip();
        let renames = renames(written.iter().map(|phase| (phase.def.id.as_str(), &phase.def.was[..], phase.at)), cx);
        if !cx.has_errors() {
            timing::check(&phases, &written, cx);
        }
        if !cx.has_errors() {
            contradictions::check(&phases, &written, cx);
        }
        Some(LoweredEncounter { record: EncounterRecord { phases, renames }, spans })
    }

    fn link(cx: &mut Context) -> Option<Linked<Encounter>> {
        let records: Vec<_> = cx.all_lowered::<Self>()?.into_iter().map(|lowered| &lowered.record).collect();
        cx.linked::<Self>(&records, ())
    }

    fn describe(encounter: &Encounter) -> Json {
        describe::encounter(encounter)
    }

    fn generate_parts(bundle: &Bundle, rust: &mut String) {
        names::phases_and_cues(bundle, rust);
    }
}

fn flatten<'a>(phases: &'a [PhaseDef], list: Place<'a>, parent: Option<u32>, written: &mut Vec<Written<'a>>) {
    for (index, def) in phases.iter().enumerate() {
        let (at, position) = (list.index(index), written.len() as u32);
        written.push(Written { def, at, parent });
        flatten(&def.phases, at.field("phases"), Some(position), written);
    }
}

/// The position of each id, reporting any that is malformed or used twice.
pub fn index_ids<'a>(
    noun: &str,
    parts: impl Iterator<Item = (&'a str, Place<'a>)>,
    cx: &mut Context,
) -> HashMap<&'a str, (usize, Place<'a>)> {
    let mut ids = HashMap::default();
    for (index, (id, at)) in parts.enumerate() {
        check_id(id, at.field("id"), cx);
        let (first, first_at) = *ids.entry(id).or_insert((index, at));
        if first != index {
            cx.error(DUPLICATE_STEP, at.field("id"), format!("another {noun} is already named {id:?}"))
                .also(first_at.field("id"), "the first is here");
        }
    }
    ids
}

struct Tree<'a> {
    written: &'a [Written<'a>],
    ids: HashMap<&'a str, (usize, Place<'a>)>,
}

impl Tree<'_> {
    fn lower(&self, phase: &Written, cx: &mut Context) -> (PhaseRecord, PhaseSpans) {
        let Written { def, at, parent } = *phase;
        let until = Table::unless_immediate(&def.until, at.field("until"), cx);
        let fail_when = def.fail_when.as_ref().map(|when| Table::of_condition(when, at.field("fail_when"), cx));
        let fail_when = fail_when.unwrap_or_default();
        let mut spans = PhaseSpans {
            id: at.field("id").span(),
            deadline: at.field("deadline").span(),
            until: until.spans,
            fail_when: fail_when.spans,
            branches: Vec::new(),
        };
        let branches = def.branches.iter().enumerate().map(|(index, branch)| {
            let at = at.field("branches").index(index);
            let when = Table::unless_immediate(&branch.when, at.field("when"), cx);
            spans.branches.push(when.spans);
            BranchRecord {
                when: when.rows,
                to: branch.to.as_ref().map(|to| self.sibling(to, parent, at.field("to"), cx)),
            }
        });
        let branches = branches.collect();
        let cues = def.cues.iter().enumerate().map(|(index, cue)| lower_cue(cue, at.field("cues").index(index), cx));
        let mut cues: Vec<_> = cues.collect();
        cues.sort_by_key(|cue| cue.at);
        let spawns = def.spawns.iter().enumerate();

        let record = PhaseRecord {
            id: def.id.clone(),
            text: def.text.clone(),
            parent,
            repeat: def.repeat,
            until: until.rows,
            fail_when: fail_when.rows,
            deadline: def.deadline.map(|deadline| micros(deadline.0)),
            on_fail: match &def.on_fail {
                authored::OnFail::Fail => OnFail::Fail,
                authored::OnFail::Continue => OnFail::Continue,
                authored::OnFail::Retry => OnFail::Retry,
                authored::OnFail::Goto(to) => OnFail::Goto(self.sibling(to, parent, at.field("on_fail").inner(), cx)),
            },
            branches,
            spawns: spawns.map(|(index, spawn)| lower_spawn(spawn, at.field("spawns").index(index), cx)).collect(),
            cues,
            results: lower_results(&def.results, at.field("results"), cx),
            checkpoint: def.checkpoint,
            skippable: def.skippable,
        };
        (record, spans)
    }

    fn sibling(&self, id: &str, parent: Option<u32>, at: Place, cx: &mut Context) -> u32 {
        match self.ids.get(id) {
            Some((index, _)) if self.written[*index].parent == parent => return *index as u32,
            Some((_, found)) => {
                cx.error(UNKNOWN_PHASE, at, format!("phase {id:?} is not in the same list as this one"))
                    .also(found.field("id"), "it is here")
                    .help("to leave a list, write a branch with no `to`, and branch again from the phase around it");
            }
            None => {
                // Enough for any list that a person wrote, and quick for one that a script did.
                let siblings = self.written.iter().take(1000).filter(|other| other.parent == parent);
                cx.error(UNKNOWN_PHASE, at, format!("no phase is named {id:?}"))
                    .suggest(id, siblings.map(|other| other.def.id.as_str()));
            }
        }
        0
    }
}

fn lower_cue(cue: &CueDef, at: Place, cx: &mut Context) -> CueRecord {
    if cue.name.is_empty() && cue.effect.is_none() {
        cx.error(NEEDS_COMPANION, at.field("at"), "a cue needs a `name`, an `effect` or both");
    }
    CueRecord {
        at: micros(cue.at.0),
        name: cue.name.clone(),
        effect: cue.effect.as_ref().map(|effect| cx.link(effect)),
        points: cue.points.as_ref().map(|points| cx.link(points)),
        lasting: cue.lasting,
    }
}

fn lower_spawn(spawn: &SpawnDef, at: Place, cx: &mut Context) -> SpawnRecord {
    let entity = spawn.entity.as_deref().or(spawn.target.as_ref().map(Ref::id)).or(spawn.points.as_ref().map(Ref::id));
    if entity.is_none() {
        cx.error(NEEDS_COMPANION, at.field("count"), "a spawn needs a `target`, an `entity` or `points`");
    }
    let places = spawn.points.as_ref().and_then(|points| cx.lowered::<SpawnPointLists>(points));
    let count = match places.map(|list| list.points.len() as u32) {
        Some(0) => 0,
        places => spawn.count.or(places).unwrap_or(1),
    };
    if count > SpawnRecord::MAX_COUNT {
        let message = format!("this spawns {count} things, and the limit is {}", SpawnRecord::MAX_COUNT);
        cx.error(LIMIT_EXCEEDED, at.field("points"), message);
    }
    SpawnRecord {
        entity: entity.unwrap_or_default().into(),
        target: spawn.target.as_ref().map(|target| cx.link(target)),
        points: spawn.points.as_ref().map(|points| cx.link(points)),
        count,
        tag: spawn.tag.as_ref().map(|tag| link_as(Sort::Count, "`tag`", tag, at.field("tag"), cx)),
    }
}

/// How an encounter's phases lead to each other, before branches.
pub struct Layout {
    pub first_child: Vec<Option<usize>>,
    pub next: Vec<Option<usize>>,
}

impl Layout {
    pub fn of(phases: &[PhaseRecord]) -> Self {
        let (mut first_child, mut next, mut first_root) = (vec![None; phases.len()], vec![None; phases.len()], None);
        for (index, phase) in phases.iter().enumerate().rev() {
            next[index] =
                phase.parent.map_or(&mut first_root, |parent| &mut first_child[parent as usize]).replace(index);
        }
        Self { first_child, next }
    }
}
