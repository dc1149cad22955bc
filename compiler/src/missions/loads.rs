//! Rewards and objectives that no inventory can carry.

use fwc_runtime::missions::format::{GoalRecord, Grant};
use fwc_schemas::loot::ItemDef;
use fwc_schemas::progression::InventoryRulesDef;

use super::codes::TOO_HEAVY;
use super::missions::Missions;
use super::supplies::least_mass;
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
                Grant::Loot(table) => rewards += table_masses.get(table.index()).unwrap_or(&0.0),
                Grant::Currency(..) | Grant::FollowUp(_) => {}
            }
        }
        loads.push((at.field("rewards").key().span(), "these rewards weigh at least", rewards));
        let mut hand_ins = 0.0;
        for (objective, at) in lowered.record.objectives.iter().zip(&lowered.goals).filter(|(it, _)| !it.optional) {
            match objective.goal {
                GoalRecord::Collect(item) => loads.push((*at, "one of these weighs", mass_of(item))),
                GoalRecord::HandIn(item) => {
                    hand_ins += mass_of(item) * f64::from(objective.count);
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
        } else if kinds > stacks {
            let message = format!("these rewards have {kinds} different items, and no pack holds more than {stacks}");
            cx.error(TOO_HEAVY, at.field("rewards").key(), message)
                .allowable()
                .label("so the mission can never be turned in")
                .help(help);
        }
    }
}
