//! Compiled missions, encounters, tracks and signals, spelt as authors spell them.

use fwc_runtime::Bundle;
use fwc_runtime::format::{Stored, seconds};
use fwc_runtime::loot::format::Renames;
use fwc_runtime::missions::format::{
    ChangeRecord, EncounterRecord, GoalRecord, Grant, Moment, OnFail, Row, Source, Test, id, unpack, unpack_mission,
};
use fwc_runtime::missions::{Encounter, Mission, Signal, StageTrack};

use super::conditions::members;
use super::encounters::Layout;
use crate::prelude::*;

pub fn mission(mission: &Mission) -> Json {
    let (bundle, record) = (mission.bundle(), unpack_mission(mission));
    let mut objectives = json!({});
    for objective in &record.objectives {
        let goal = match objective.goal {
            GoalRecord::Kill(target) => json!({ "Kill": id(bundle, target) }),
            GoalRecord::Collect(item) => json!({ "Collect": id(bundle, item) }),
            GoalRecord::HandIn(item) => json!({ "HandIn": id(bundle, item) }),
            GoalRecord::Signal(signal) => json!({ "Signal": id(bundle, signal) }),
        };
        objectives[&objective.id] = json!({
            "goal": goal, "count": objective.count, "text": objective.text,
            "optional": objective.optional, "party_radius": objective.party_radius,
            "was": formers(&record.renames, &objective.id),
        });
    }
    let (mut items, mut currencies, mut loot, mut follow_ups) = (json!({}), json!({}), Vec::new(), Vec::new());
    for grant in &record.grants {
        match *grant {
            Grant::Item(item, count) => items[id(bundle, item)] = count.into(),
            Grant::Currency(currency, amount) => currencies[id(bundle, currency)] = amount.into(),
            Grant::Loot(table) => loot.push(id(bundle, table)),
            Grant::FollowUp(mission) => follow_ups.push(id(bundle, mission)),
        }
    }
    let results_at = |moment: Moment| {
        let record = record.results.iter().find(|results| results.moment == moment)?;
        let mut described = results(bundle, &record.changes);
        described["add"] =
            record.additions.iter().map(|addition| (id(bundle, addition.counter), addition.amount)).collect();
        Some(described)
    };
    let changes =
        results_at(Moment::TurnIn).unwrap_or_else(|| json!({ "set": [], "clear": [], "unlocks": [], "add": {} }));
    json!({
        "title": record.title, "description": record.description, "giver": record.giver, "turn_in": record.turn_in,
        "requires": (!record.requires.is_empty()).then(|| written(bundle, &record.requires, "Counter")),
        "objectives": objectives,
        "encounter": optional_id(bundle, record.encounter),
        "rewards": {
            "xp": record.xp, "items": items, "currencies": currencies, "loot": loot, "follow_ups": follow_ups,
            "set": changes["set"], "clear": changes["clear"], "unlocks": changes["unlocks"], "add": changes["add"],
        },
        "on_accept": results_at(Moment::Accept), "on_fail": results_at(Moment::Fail),
        "on_abandon": results_at(Moment::Abandon),
        "repeatable": record.repeatable, "external": record.external, "essential": record.essential,
    })
}

pub fn encounter(encounter: &Encounter) -> Json {
    let (bundle, record) = (encounter.bundle(), unpack(encounter.bundle(), encounter.handle()));
    json!({ "phases": phase_list(bundle, &record, &Layout::of(&record.phases), Some(0)) })
}

fn phase_list(bundle: &Bundle, record: &EncounterRecord, layout: &Layout, first: Option<usize>) -> Vec<Json> {
    let name = |index: u32| &record.phases[index as usize].id;
    let describe = |index: usize| {
        let phase = &record.phases[index];
        let spawns = phase.spawns.iter().map(|spawn| {
            json!({
                "entity": spawn.entity, "target": optional_id(bundle, spawn.target), "count": spawn.count,
                "points": optional_id(bundle, spawn.points), "tag": optional_id(bundle, spawn.tag),
            })
        });
        let cues = phase.cues.iter().map(|cue| {
            json!({
                "at": seconds(cue.at), "name": cue.name, "lasting": cue.lasting,
                "effect": optional_id(bundle, cue.effect), "points": optional_id(bundle, cue.points),
            })
        });
        let branches = phase
            .branches
            .iter()
            .map(|branch| json!({ "when": condition(bundle, &branch.when), "to": branch.to.map(name) }));
        json!({
            "id": phase.id, "text": phase.text, "repeat": phase.repeat,
            "phases": phase_list(bundle, record, layout, layout.first_child[index]),
            "until": condition(bundle, &phase.until),
            "spawns": spawns.collect::<Vec<_>>(), "cues": cues.collect::<Vec<_>>(), "branches": branches.collect::<Vec<_>>(),
            "results": results(bundle, &phase.results),
            "deadline": phase.deadline.map(seconds),
            "fail_when": (!phase.fail_when.is_empty()).then(|| condition(bundle, &phase.fail_when)),
            "on_fail": match phase.on_fail {
                OnFail::Fail => json!("Fail"),
                OnFail::Continue => json!("Continue"),
                OnFail::Retry => json!("Retry"),
                OnFail::Goto(to) => json!({ "Goto": name(to) }),
            },
            "checkpoint": phase.checkpoint, "skippable": phase.skippable, "was": formers(&record.renames, &phase.id),
        })
    };
    std::iter::successors(first, |index| layout.next[*index]).map(describe).collect()
}

pub fn track(track: &StageTrack) -> Json {
    let (bundle, record) = (track.bundle(), unpack(track.bundle(), track.handle()));
    let stages = record.stages.iter().map(|stage| {
        json!({
            "id": stage.id, "at": stage.at, "was": formers(&record.renames, &stage.id),
            "effect": optional_id(bundle, stage.effect), "points": optional_id(bundle, stage.points),
            "results": results(bundle, &stage.results), "on_leave": results(bundle, &stage.on_leave),
        })
    });
    json!({
        "signal": id(bundle, record.signal), "direction": if record.falling { "Falling" } else { "Rising" },
        "repeat": record.repeat, "hysteresis": record.hysteresis, "mission": optional_id(bundle, record.mission),
        "stages": stages.collect::<Vec<_>>(),
    })
}

pub fn signal(signal: &Signal) -> Json {
    let (bundle, record) = (signal.bundle(), unpack(signal.bundle(), signal.handle()));
    let kind = match record.source {
        Source::Event => json!("Event"),
        Source::Count => json!("Count"),
        Source::Metric => json!("Metric"),
        Source::Counter => json!("Counter"),
        Source::Mapped { from, input, output, power, smoothing } => json!({ "Mapped": {
            "from": id(bundle, from), "input": input, "output": output, "power": power, "smoothing": smoothing,
        }}),
        Source::Accumulated { rate, max, boost, factor } => json!({ "Accumulated": {
            "rate": id(bundle, rate), "max": (max < Source::UNBOUNDED).then_some(max),
            "boost": boost.map(|flag| json!({ "flag": id(bundle, flag), "factor": factor })),
        }}),
    };
    json!({ "kind": kind, "initial": record.initial })
}

pub fn condition(bundle: &Bundle, rows: &[Row]) -> Json {
    written(bundle, rows, "Metric")
}

/// `bounds` is how a test of a signal's value is spelt there.
fn written(bundle: &Bundle, rows: &[Row], bounds: &str) -> Json {
    let Some(row) = rows.first() else { return json!("Immediate") };
    let plain = match row.test {
        Test::Group(need) => {
            let of: Vec<_> = members(rows).map(|member| written(bundle, member, bounds)).collect();
            match need as usize {
                need if need == of.len() => json!({ "All": of }),
                1 => json!({ "Any": of }),
                _ => json!({ "Quorum": { "count": need, "of": of } }),
            }
        }
        Test::Done(mission) => json!({ "Done": id(bundle, mission) }),
        Test::Flag(flag) => json!({ "Flag": id(bundle, flag) }),
        Test::Unlocked(unlock) => json!({ "Unlocked": id(bundle, unlock) }),
        Test::Level(level) => json!({ "Level": level }),
        Test::Manual => json!("Manual"),
        Test::Timer(wait) => json!({ "Timer": seconds(wait) }),
        Test::AtLeast(signal, bound) => json!({ bounds: { "signal": id(bundle, signal), "at_least": bound } }),
        Test::AtMost(signal, bound) => json!({ bounds: { "signal": id(bundle, signal), "at_most": bound } }),
        Test::Gained(signal, count) => json!({ "Event": { "signal": id(bundle, signal), "count": count as u64 } }),
    };
    if row.negated { json!({ "Not": plain }) } else { plain }
}

fn results(bundle: &Bundle, changes: &[ChangeRecord]) -> Json {
    let (mut set, mut clear, mut unlocks) = (Vec::new(), Vec::new(), Vec::new());
    for change in changes {
        match *change {
            ChangeRecord::Flag(flag, true) => set.push(id(bundle, flag)),
            ChangeRecord::Flag(flag, false) => clear.push(id(bundle, flag)),
            ChangeRecord::Unlock(unlock) => unlocks.push(id(bundle, unlock)),
        }
    }
    json!({ "set": set, "clear": clear, "unlocks": unlocks })
}

fn formers(renames: &Renames, id: &str) -> Json {
    renames.0.iter().filter(|(_, present)| present == id).map(|(former, _)| former.as_str()).collect()
}

fn optional_id<K: Stored>(bundle: &Bundle, link: Option<Link<K>>) -> Option<&str> {
    link.map(|link| id(bundle, link))
}
