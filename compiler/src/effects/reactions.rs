//! Checking reactions, and ordering emitters so that parents come first.

use fwc_runtime::effects::format::{CauseRecord, MAX_CHILDREN, Trigger};
use fwc_schemas::effects::limits::MAX_SECONDS;
use fwc_schemas::effects::{EffectDef, ReactionDef, SpaceDef, TriggerDef};
use petgraph::algo::{astar, has_path_connecting};
use petgraph::graphmap::DiGraphMap;

use super::codes::{CONFLICTING_SETTINGS, ENDLESS_REACTION, REACTION_CYCLE};
use super::parts::{Parts, Role};
use super::timeline::count_range;
use crate::diagnostics::codes::{LIMIT_EXCEEDED, MISSING_FIELD, OUT_OF_RANGE};
use crate::prelude::*;

/// A reaction between two emitters, counted in authored order.
#[derive(Clone, Copy)]
pub struct Reaction<'a> {
    pub parent: usize,
    pub child: usize,
    /// Its position among the parent's.
    pub index: usize,
    pub def: &'a ReactionDef,
    pub at: Place<'a>,
}

/// The reactions that have no mistakes.
pub fn lower<'a>(def: &'a EffectDef, parts: &Parts<'a>, cx: &mut Context) -> Vec<Reaction<'a>> {
    let mut reactions = Vec::new();
    let mut graph = DiGraphMap::<usize, ()>::new();
    for emitter in 0..def.emitters.len() {
        graph.add_node(emitter);
    }
    for (parent, emitter) in def.emitters.values().enumerate() {
        for (index, reaction) in emitter.reactions.iter().enumerate() {
            let at = parts.0[parent].at.field("reactions").index(index);
            let is_sound = check_amount(reaction, at, cx);
            let Some(child) = parts.find(&reaction.emitter, &[Role::Emitter], at.field("emitter"), cx) else {
                continue;
            };
            if has_path_connecting(&graph, child, parent, None) {
                let path = astar(&graph, child, |emitter| emitter == parent, |_| 1, |_| 0)
                    .map(|(_, path)| path)
                    .unwrap_or_default();
                let names = [parent].into_iter().chain(path).map(|emitter| parts.0[emitter].record.name.as_str());
                cx.error(
                    REACTION_CYCLE,
                    at.field("emitter"),
                    format!("reactions go round in a circle: {}", suggest::path(names)),
                )
                .help("to repeat a few times, write an emitter for each generation");
                continue;
            }
            graph.add_edge(parent, child, ());
            if def.emitters[child].space == SpaceDef::Local {
                cx.error(
                    CONFLICTING_SETTINGS,
                    at.field("emitter"),
                    format!(
                        "a reaction's children are born in the world, but {:?} has `space: Local`",
                        reaction.emitter
                    ),
                )
                .also(parts.0[child].at.field("space"), "set here");
            } else if is_sound {
                reactions.push(Reaction { parent, child, index, def: reaction, at });
            }
        }
    }
    reactions
}

fn check_amount(def: &ReactionDef, at: Place, cx: &mut Context) -> bool {
    let (code, place, message) = match (def.burst, def.rate, def.duration, def.on) {
        (None, None, ..) => (MISSING_FIELD, at.field("on"), "a reaction needs a `burst` or a `rate`"),
        (Some(_), Some(_), ..) => {
            (CONFLICTING_SETTINGS, at.field("rate"), "a reaction has a `burst` or a `rate`, not both")
        }
        (Some(_), _, _, TriggerDef::Life) => {
            (CONFLICTING_SETTINGS, at.field("burst"), "a reaction with `on: Life` needs a `rate`, not a `burst`")
        }
        (Some(_), _, Some(_), _) => (CONFLICTING_SETTINGS, at.field("duration"), "a `burst` has no `duration`"),
        (_, Some(_), None, on) if on != TriggerDef::Life => {
            (ENDLESS_REACTION, at.field("rate"), "a reaction's `rate` needs a `duration`, or it would never end")
        }
        (.., on) if on != TriggerDef::Collision && def.times != 1 => {
            (CONFLICTING_SETTINGS, at.field("times"), "only a collision can happen several `times`")
        }
        _ => return true,
    };
    cx.error(code, place, message);
    false
}

/// Emitters in authored order, except that each follows all its parents.
pub fn parents_first(emitters: usize, reactions: &[Reaction]) -> Vec<usize> {
    let mut order = Vec::with_capacity(emitters);
    let is_ready = |emitter: &usize, order: &[usize]| {
        !order.contains(emitter)
            && reactions.iter().all(|reaction| reaction.child != *emitter || order.contains(&reaction.parent))
    };
    while let Some(next) = (0..emitters).find(|emitter| is_ready(emitter, &order)) {
        order.push(next);
    }
    order
}

impl Reaction<'_> {
    pub fn trigger(&self) -> Trigger {
        match self.def.on {
            TriggerDef::Birth => Trigger::Birth,
            TriggerDef::Death => Trigger::Death,
            TriggerDef::Collision => Trigger::Collision,
            TriggerDef::Life => Trigger::Life,
        }
    }

    /// `parent` is that emitter's position in the record, and `life` its longest lifetime in seconds.
    pub fn cause(&self, parent: usize, life: f64, inherited: Vec<u32>, cx: &mut Context) -> Option<CauseRecord> {
        let def = self.def;
        let burst = def.burst.map(|count| count_range(count, self.at.field("burst"), cx));
        let count = match (burst, def.rate) {
            (Some([_, most @ 1..=MAX_CHILDREN]), _) => f64::from(most),
            (Some([_, most]), _) => {
                cx.error(
                    OUT_OF_RANGE,
                    self.at.field("burst"),
                    format!("a reaction's burst must be from 1 to {MAX_CHILDREN}, but is {most}"),
                );
                return None;
            }
            (None, rate) => {
                let duration = def.duration.map_or(life, |duration| {
                    if def.on == TriggerDef::Life { duration.0.min(life) } else { duration.0 }
                });
                (rate?.0 * duration).round().max(1.0)
            }
        };
        if count > f64::from(MAX_CHILDREN) {
            cx.error(
                LIMIT_EXCEEDED,
                self.at.field("rate"),
                format!("a particle may have {MAX_CHILDREN} children in one reaction, but this gives it {count}"),
            );
            return None;
        }
        Some(CauseRecord {
            parent: parent as u32,
            trigger: self.trigger(),
            count: count as u32,
            min_count: burst.map_or(count as u32, |[least, _]| least),
            interval: def.rate.map_or(0.0, |rate| (1.0 / rate.0).min(MAX_SECONDS.into()) as f32),
            chance: def.chance.0 as f32,
            times: def.times,
            // The collision's number is added to it.
            salt: (self.index as u32 + 1) << 8,
            inherited,
        })
    }
}
