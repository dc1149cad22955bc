//! Missions, and the checks that span them.

use foldhash::HashMap;
use fwc_runtime::Bundle;
use fwc_runtime::missions::Mission;
use fwc_runtime::missions::format::{
    Addition, GoalRecord, Grant, MissionRecord, Moment, ObjectiveRecord, ResultsRecord, pack_missions,
};
use fwc_schemas::missions::{Goal, MissionDef, ObjectiveDef, RewardsDef};

use super::codes::{NEEDS_COMPANION, SHARED_ENCOUNTER};
use super::conditions::Table;
use super::flags::{Flags, Unlocks, lower_changes};
use super::signals::{Sort, link_as};
use super::stage_tracks::StageTracks;
use super::{describe, immunity, loads, names, proof, supplies};
use crate::diagnostics::codes::DUPLICATE_KEY;
use crate::loot::{former_ids, members, renames};
use crate::prelude::*;
use crate::progression::xp_curves::XpCurves;
use crate::tree::Span;

pub struct Missions;

pub struct LoweredMission {
    pub record: MissionRecord,
    /// Where each row of `requires` was written.
    pub spans: Vec<Span>,
    /// Where each objective's goal was written.
    pub goals: Vec<Span>,
}

impl Kind for Missions {
    type Def = MissionDef;
    type Target = Mission;
    type Lowered = LoweredMission;

    // Encounters are proved in a game with no missions too.
    const PLAYS_WHEN_EMPTY: bool = true;
    const PLAY_READS_ONLY_CONTEXT: bool = true;

    fn lower(def: &MissionDef, at: Place, cx: &mut Context) -> Option<LoweredMission> {
        let requires = def.requires.as_ref().map(|requires| Table::of_requirement(requires, at.field("requires"), cx));
        let Table { rows, spans } = requires.unwrap_or_default();
        let nothing = RewardsDef::default();
        let rewards = def.rewards.as_deref().unwrap_or(&nothing);
        let mut grants: Vec<_> =
            rewards.items.iter().map(|(item, count)| Grant::Item(cx.link(item), count.0)).collect();
        grants.extend(rewards.currencies.iter().map(|(currency, amount)| Grant::Currency(cx.link(currency), amount.0)));
        grants.extend(rewards.loot.iter().map(|table| Grant::Loot(cx.link(table))));
        grants.extend(rewards.follow_ups.iter().map(|mission| Grant::FollowUp(cx.link(mission))));
        let record = MissionRecord {
            title: def.title.clone(),
            description: def.description.clone(),
            giver: def.giver.clone(),
            turn_in: def.turn_in.clone(),
            requires: rows,
            objectives: members(&def.objectives, at.field("objectives"), cx, lower_objective),
            renames: renames(former_ids(&def.objectives, at.field("objectives"), |objective| &objective.was), cx),
            encounter: def.encounter.as_ref().map(|encounter| cx.link(encounter)),
            xp: rewards.xp,
            grants,
            results: lower_results(def, rewards, at, cx),
            repeatable: def.repeatable,
            external: def.external,
            essential: def.essential,
        };
        check_hand_ins(def, at, cx);
        let goals = at.field("objectives").fields().map(|objective| objective.field("goal").inner().span()).collect();
        Some(LoweredMission { record, spans, goals })
    }

    fn link(cx: &mut Context) -> Option<Linked<Mission>> {
        let records: Vec<_> = cx.all_lowered::<Self>()?.into_iter().map(|lowered| &lowered.record).collect();
        let supplies = supplies::find(&records, cx)?.supplies;
        let (rows, lists) = pack_missions(&records, supplies);
        cx.linked::<Self>(&rows, lists)
    }

    fn check(cx: &mut Context) {
        check_encounters_have_one_owner(cx);
        loads::check(cx);
        immunity::check(cx);
    }

    fn play(bundle: &Bundle, cx: &mut Context) {
        // The proof reads these from the bundle. Reading them here too is what has it repeated when they change.
        _ = (cx.all::<StageTracks>(), cx.all::<Flags>(), cx.all::<Unlocks>(), cx.all::<XpCurves>());
        if let Some(missions) = cx.all_lowered::<Self>()
            && let Some(found) = supplies::find(&missions.iter().map(|lowered| &lowered.record).collect::<Vec<_>>(), cx)
        {
            found.report(cx);
        }
        proof::check(bundle, cx);
    }

    fn describe(mission: &Mission) -> Json {
        describe::mission(mission)
    }

    fn generate_parts(bundle: &Bundle, rust: &mut String) {
        names::objectives(bundle, rust);
    }
}

fn lower_objective(id: &str, def: &ObjectiveDef, at: Place, cx: &mut Context) -> ObjectiveRecord {
    if def.party_radius.is_some() && !matches!(def.goal, Goal::Kill(_)) {
        cx.error(NEEDS_COMPANION, at.field("party_radius").key(), "`party_radius` does nothing without a `Kill` goal");
    }
    let goal = match &def.goal {
        Goal::Kill(target) => GoalRecord::Kill(cx.link(target)),
        Goal::Collect(item) => GoalRecord::Collect(cx.link(item)),
        Goal::HandIn(item) => GoalRecord::HandIn(cx.link(item)),
        Goal::Signal(signal) => {
            GoalRecord::Signal(link_as(Sort::Event, "an objective", signal, at.field("goal").inner(), cx))
        }
    };
    ObjectiveRecord {
        id: id.into(),
        text: def.text.clone(),
        goal,
        count: def.count,
        optional: def.optional,
        party_radius: def.party_radius.map(|radius| radius.0),
    }
}

fn lower_results(def: &MissionDef, rewards: &RewardsDef, at: Place, cx: &mut Context) -> Vec<ResultsRecord> {
    if def.on_fail.is_some() && def.encounter.is_none() {
        cx.error(NEEDS_COMPANION, at.field("on_fail").key(), "`on_fail` does nothing without an `encounter`");
    }
    let others = [
        (Moment::Accept, "on_accept", &def.on_accept),
        (Moment::Fail, "on_fail", &def.on_fail),
        (Moment::Abandon, "on_abandon", &def.on_abandon),
    ];
    let others = others.into_iter().filter_map(|(moment, field, results)| {
        results.as_deref().map(|results| (moment, field, &results.set, &results.clear, &results.unlocks, &results.add))
    });
    let on_turn_in = (Moment::TurnIn, "rewards", &rewards.set, &rewards.clear, &rewards.unlocks, &rewards.add);
    let mut all = Vec::new();
    for (moment, field, set, clear, unlocks, add) in others.chain([on_turn_in]) {
        let at = at.field(field);
        let changes = lower_changes(set, clear, unlocks, at, cx);
        let additions = add.iter().filter(|(_, amount)| amount.0 != 0).map(|(signal, amount)| Addition {
            counter: link_as(Sort::Counter, "`add`", signal, at.field("add").field(signal.id()).key(), cx),
            amount: amount.0,
        });
        let additions: Vec<_> = additions.collect();
        if !changes.is_empty() || !additions.is_empty() {
            all.push(ResultsRecord { moment, changes, additions });
        }
    }
    all
}

/// Each hand-in counts all that the player holds, so two would count the same pieces.
fn check_hand_ins(def: &MissionDef, at: Place, cx: &mut Context) {
    let mut firsts = HashMap::default();
    for (id, objective) in &def.objectives {
        let Goal::HandIn(item) = &objective.goal else { continue };
        let goal = |id: &str| at.field("objectives").field(id).field("goal");
        if let Some(first) = firsts.insert(item, id) {
            cx.error(DUPLICATE_KEY, goal(id), format!("another objective already hands in {item:?}"))
                .also(goal(first), "it is here")
                .help("add the counts up in one objective");
        }
    }
}

fn check_encounters_have_one_owner(cx: &mut Context) {
    let mut owners = HashMap::default();
    for mission in cx.all::<Missions>() {
        let Some(encounter) = mission.def.and_then(|def| def.encounter.as_ref()) else { continue };
        let (owner, owner_at) = *owners.entry(encounter).or_insert((mission.id, mission.at));
        if owner != mission.id {
            let message = format!("missions {owner:?} and {:?} both play encounter {encounter:?}", mission.id);
            cx.error(SHARED_ENCOUNTER, mission.at.field("encounter"), message)
                .also(owner_at.field("encounter"), format!("{owner:?} names it here"))
                .help(format!("give one of them its own encounter, written as `(extends: {encounter:?})`"));
        }
    }
}
