//! Rewards, objectives and recipes that no inventory can carry.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::loot::Item;
use fwc_runtime::missions::format::{Exchange, GoalRecord, Grant, MissionRecord, Stack};
use fwc_schemas::loot::ItemDef;
use fwc_schemas::progression::InventoryRulesDef;
use fwc_schemas::routines::StationDef;

use super::codes::TOO_HEAVY;
use super::missions::Missions;
use super::supplies::{self, least_mass};
use crate::prelude::*;

/// Masses are added in whole milligrams at run time.
const TOLERANCE: f64 = 1e-6;

pub fn check(cx: &mut Context) {
    let inventories = (0..cx.count::<InventoryRulesDef>()).map(|index| cx.def_at::<InventoryRulesDef>(index));
    let Some(inventories) = inventories.collect::<Option<Vec<_>>>() else { return };
    let Some(&(largest, declared)) = inventories.iter().max_by(|a, b| a.0.capacity.0.total_cmp(&b.0.capacity.0)) else {
        return;
    };
    let capacity = largest.capacity.0;
    let stacks = inventories.iter().map(|(rules, _)| rules.pack_stacks as usize).max().unwrap_or(0);
    let missions: Vec<_> = cx.all::<Missions>().filter_map(|mission| Some((mission.at, mission.lowered?))).collect();
    let records: Vec<_> = missions.iter().map(|(_, lowered)| &lowered.record).collect();
    let table_masses = least_mass(&records, cx).unwrap_or_default();
    let overloads = overloads(&records, capacity, stacks, cx).unwrap_or_default();
    for (at, lowered) in missions {
        let mut mass_of = |item: Link<_>| cx.def_at::<ItemDef>(item.index()).map_or(0.0, |(item, _)| item.mass.0);
        let mut loads = Vec::new();
        let mut rewards = 0.0;
        let mut kinds = 0;
        for grant in &lowered.record.grants {
            match *grant {
                Grant::Item(item, count) => {
                    rewards += mass_of(item) * f64::from(count);
                    kinds += 1;
                }
                Grant::Loot(table) => rewards += table_masses.get(&table.index()).unwrap_or(&0.0),
                Grant::Currency(..) | Grant::FollowUp(_) => {}
            }
        }
        loads.push((at.field("rewards").key().span(), "these rewards weigh at least", rewards));
        let (mut hand_ins, mut kinds_handed_in) = (0.0, 0);
        let mut overload = None;
        for (objective, at) in lowered.record.objectives.iter().zip(&lowered.goals).filter(|(it, _)| !it.optional) {
            if let GoalRecord::Collect(item) | GoalRecord::HandIn(item) = objective.goal {
                overload = overload.or(overloads.get(&item).map(|message| (*at, message.clone())));
            }
            match objective.goal {
                GoalRecord::Collect(item) => loads.push((*at, "one of these weighs", mass_of(item))),
                GoalRecord::HandIn(item) => {
                    hand_ins += mass_of(item) * f64::from(objective.count);
                    kinds_handed_in += 1;
                    loads.push((*at, "what is to be handed in weighs", hand_ins));
                }
                GoalRecord::Kill(_) | GoalRecord::Signal(_) => {}
            }
        }
        let help = "if the game sends it to the stash or raises the capacity, add \"too-heavy\" to `allow` in fwc.ron";
        if let Some((at, what, mass)) = loads.into_iter().find(|(.., mass)| *mass > capacity + TOLERANCE) {
            cx.error(TOO_HEAVY, at, format!("{what} {mass} kg, and no inventory carries more than {capacity} kg"))
                .allowable()
                .label("so the mission can never be turned in")
                .also(declared.field("capacity"), "this is the largest capacity")
                .help(help);
            continue;
        }
        let lists = [("rewards", "these rewards have", kinds), ("objectives", "these hand in", kinds_handed_in)];
        let crowded = lists.into_iter().find(|(.., kinds)| *kinds > stacks).map(|(field, what, kinds)| {
            (
                at.field(field).key().span(),
                format!("{what} {kinds} different items, and no pack holds more than {stacks}"),
            )
        });
        if let Some((at, message)) = crowded.or(overload) {
            cx.error(TOO_HEAVY, at, message).allowable().label("so the mission can never be turned in").help(help);
        }
    }
}

/// For each item that may have to be made by an exchange that no inventory can carry, or from such an item: why.
fn overloads(
    missions: &[&MissionRecord],
    capacity: f64,
    stacks: usize,
    cx: &mut Context,
) -> Option<BTreeMap<Link<Item>, String>> {
    let stations = cx.registry().name(cx.registry().of::<StationDef>());
    let excess = |exchange: &Exchange, cx: &mut Context| {
        let mut loads = Vec::new();
        for (verb, stacks) in [("takes", &exchange.takes), ("gives", &exchange.gives)] {
            if exchange.table == stations {
                // A station can be filled and emptied one item at a time.
                loads.extend(stacks.iter().map(|stack| (verb, vec![Stack { count: 1, ..*stack }])));
            } else {
                loads.push((verb, stacks.clone()));
            }
        }
        loads.into_iter().find_map(|(verb, load)| {
            let mass = |it: &Stack| Some(cx.def_at::<ItemDef>(it.item.index())?.0.mass.0 * f64::from(it.count));
            let mass: f64 = load.iter().filter_map(mass).sum();
            let excess = if mass > capacity + TOLERANCE {
                format!("{mass} kg, and no inventory carries more than {capacity} kg")
            } else if load.len() > stacks {
                format!("{} different items, and no pack holds more than {stacks}", load.len())
            } else {
                return None;
            };
            Some(format!("this needs row {:?} of {:?}, which {verb} {excess}", exchange.row, exchange.table))
        })
    };
    // Finding the supplies is dearer, and seldom needed.
    supplies::exchanges(cx).iter().find_map(|exchange| excess(exchange, cx))?;
    let supplies = supplies::find(missions, cx)?.supplies;
    let exchanges: Vec<_> = supplies.exchanges.iter().map(|exchange| (exchange, excess(exchange, cx))).collect();

    // An item needs none of them if a row that is always open makes it from what the game supplies.
    let mut unsure: BTreeSet<_> = supplies.items.iter().map(|supply| supply.item).collect();
    let is_open = |(exchange, excess): &&(&Exchange, Option<String>)| excess.is_none() && exchange.when.len() <= 1;
    let mut before = usize::MAX;
    while std::mem::replace(&mut before, unsure.len()) > unsure.len() {
        for (exchange, _) in exchanges.iter().filter(is_open) {
            if !exchange.takes.iter().any(|stack| unsure.contains(&stack.item)) {
                exchange.gives.iter().for_each(|stack| _ = unsure.remove(&stack.item));
            }
        }
    }
    let mut overloads = BTreeMap::<_, String>::new();
    let mut before = usize::MAX;
    while std::mem::replace(&mut before, overloads.len()) != overloads.len() {
        for (exchange, excess) in &exchanges {
            let inherited = exchange.takes.iter().find_map(|stack| overloads.get(&stack.item));
            let Some(message) = excess.as_ref().or(inherited).cloned() else { continue };
            for stack in exchange.gives.iter().filter(|stack| unsure.contains(&stack.item)) {
                overloads.entry(stack.item).or_insert_with(|| message.clone());
            }
        }
    }
    Some(overloads)
}
