//! Missions, and the checks that span them.

use foldhash::HashMap;
use fwc_runtime::Bundle;
use fwc_runtime::loot::Item;
use fwc_runtime::missions::Mission;
use fwc_runtime::missions::format::{GoalRecord, Grant, MissionRecord, ObjectiveRecord, Test};
use fwc_schemas::missions::{Goal, MissionDef, ObjectiveDef, RewardsDef};

use super::codes::{LEVEL_PAST_CURVES, NEEDS_COMPANION, SHARED_ENCOUNTER};
use super::conditions::Table;
use super::flags::lower_changes;
use super::signals::{Sort, link_as};
use super::{describe, names};
use crate::loot::items::Items;
use crate::loot::loot_tables::all_droppable_items;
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
            results: lower_changes(&rewards.set, &rewards.clear, &rewards.unlocks, at.field("rewards"), cx),
            repeatable: def.repeatable,
            external: def.external,
        };
        let goals = at.field("objectives").fields().map(|objective| objective.field("goal").inner().span()).collect();
        Some(LoweredMission { record, spans, goals })
    }

    fn link(cx: &mut Context) -> Option<Linked<Mission>> {
        let records: Vec<_> = cx.all_lowered::<Self>()?.into_iter().map(|lowered| &lowered.record).collect();
        let scarce_items = items_only_missions_give(cx);
        cx.linked::<Self>(&records, scarce_items)
    }

    fn check(cx: &mut Context) {
        check_encounters_have_one_owner(cx);
        check_levels(cx);
        super::proof::check(cx);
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

fn records<'a>(cx: &mut Context<'a>) -> impl Iterator<Item = &'a MissionRecord> + use<'a> {
    cx.all::<Missions>().filter_map(|mission| Some(&mission.lowered?.record))
}

/// The items to collect that are neither external nor in any loot table, sorted.
pub fn items_only_missions_give(cx: &mut Context) -> Vec<Link<Item>> {
    let goals = records(cx).flat_map(|mission| &mission.objectives).map(|objective| objective.goal);
    let mut items: Vec<_> =
        goals.filter_map(|goal| if let GoalRecord::Collect(item) = goal { Some(item) } else { None }).collect();
    items.sort_unstable();
    items.dedup();
    items.retain(|item| cx.lowered_at::<Items>(*item).is_some_and(|item| !item.external));
    if !items.is_empty() {
        let dropped = all_droppable_items(cx);
        items.retain(|item| dropped.as_ref().is_some_and(|dropped| !dropped.contains(item)));
    }
    items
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

fn check_levels(cx: &mut Context) {
    let missions = cx.all::<Missions>().filter_map(|mission| mission.lowered);
    let rows = missions.flat_map(|mission| mission.record.requires.iter().zip(&mission.spans));
    let levels = rows.filter_map(|(row, span)| match row.test {
        Test::Level(level) if !row.negated => Some((level, *span)),
        _ => None,
    });
    let levels: Vec<_> = levels.collect();
    if levels.is_empty() || !cx.is_sound() {
        return;
    }
    let Some(last) = cx.all::<XpCurves>().filter_map(|curve| Some(curve.def?.max_level)).max() else { return };
    for (level, span) in levels.into_iter().filter(|(level, _)| *level > last) {
        cx.warning(
            LEVEL_PAST_CURVES,
            span,
            format!("this needs level {level}, but no XP curve goes past level {last}"),
        );
    }
}
