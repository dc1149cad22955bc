//! Where the items that missions ask for come from, worked out as the missions are linked.
//!
//! The result goes in the bundle. The proof plays by it, and the runtime reads from it which items are scarce.

mod haul;
mod loot;
mod looters;
mod rolls;
mod yields;

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::loot::{Item, LootTable};
use fwc_runtime::missions::format::{
    ChangeRecord, Exchange, Gift, GoalRecord, Grant, MissionRecord, Row, Stack, Supplies, Supply, Test,
};
use fwc_schemas::loot::{ItemDef, LootTableDef};
use fwc_schemas::missions::{FlagDef, MissionDef, UnlockDef};
use fwc_schemas::{Definition, Ref};
pub use loot::least_mass;

use super::codes::PROOF_UNDECIDED;
use super::conditions::holds;
use super::encounters::Encounters;
use super::flags::Flags;
use super::stage_tracks::StageTracks;
use crate::prelude::*;
use crate::tables::{self, Named};

#[derive(Default)]
pub struct Found {
    pub supplies: Supplies,
    /// The tables that may give more of an item than the supplies say.
    undecided: Vec<(Link<LootTable>, Link<Item>)>,
}

impl Found {
    pub fn report(&self, cx: &mut Context) {
        for (table, item) in &self.undecided {
            let (id, item) = (cx.id_at::<LootTableDef>(table.index()), cx.id_at::<ItemDef>(item.index()));
            let at = cx.place_at::<LootTableDef>(table.index()).key();
            cx.error(PROOF_UNDECIDED, at, format!("could not decide when loot table {id:?} drops item {item:?}"))
                .allowable()
                .label("too many combinations of levels, flags and inputs bear on it")
                .help("to count only on the drops that were found, add \"proof-undecided\" to `allow` in fwc.ron");
        }
    }
}

/// `None` when something that it reads has a mistake.
pub fn find(missions: &[&MissionRecord], cx: &mut Context) -> Option<Found> {
    let goals = missions.iter().flat_map(|mission| &mission.objectives).filter_map(|objective| match objective.goal {
        GoalRecord::Collect(item) | GoalRecord::HandIn(item) => Some(item),
        GoalRecord::Kill(_) | GoalRecord::Signal(_) => None,
    });
    let mut waiting: Vec<_> = goals.collect();
    if waiting.is_empty() {
        return Some(Found::default());
    }
    let mut exchanges = exchanges(cx);
    let mut inputs: BTreeMap<Link<Item>, Vec<Link<Item>>> = BTreeMap::new();
    for exchange in &exchanges {
        for given in &exchange.gives {
            inputs.entry(given.item).or_default().extend(exchange.takes.iter().map(|taken| taken.item));
        }
    }
    let mut loot = loot::Tables::read(missions, cx)?;
    let mut seen = BTreeSet::new();
    let mut items = BTreeMap::new();
    while let Some(item) = waiting.pop() {
        if seen.insert(item)
            && !cx.def_at::<ItemDef>(item.index())?.0.external
            && let Some(supply) = loot.supply(item)
        {
            items.insert(item, supply);
            waiting.extend(inputs.get(&item).into_iter().flatten());
        }
    }
    exchanges
        .retain(|exchange| exchange.takes.iter().chain(&exchange.gives).any(|stack| items.contains_key(&stack.item)));
    for (index, mission) in missions.iter().enumerate() {
        for grant in &mission.grants {
            if let Grant::Item(item, count) = *grant
                && let Some(supply) = items.get_mut(&item)
            {
                supply.gifts.push(Gift { mission: Link::new(index), when: Vec::new(), count, most: count });
            }
        }
    }
    mark_renewable(&mut items, missions, &exchanges, cx)?;
    Some(Found { supplies: Supplies { items: items.into_values().collect(), exchanges }, undecided: loot.undecided })
}

pub fn exchanges(cx: &mut Context) -> Vec<Exchange> {
    let rows = tables::exchanges(cx);
    let lower = |exchange: tables::Exchange| {
        let tests = exchange.requires.iter().filter_map(|named| match named.kind {
            FlagDef::KIND => Some(Test::Flag(cx.link(&Ref::<FlagDef>::new(named.id)))),
            UnlockDef::KIND => Some(Test::Unlocked(cx.link(&Ref::<UnlockDef>::new(named.id)))),
            MissionDef::KIND => Some(Test::Done(cx.link(&Ref::<MissionDef>::new(named.id)))),
            _ => None,
        });
        let mut when: Vec<_> = tests.map(|test| Row { test, negated: false, depth: 1 }).collect();
        when.insert(0, Row { test: Test::Group(when.len() as u32), negated: false, depth: 0 });
        let (takes, gives) = (stacks(&exchange.takes, cx), stacks(&exchange.gives, cx));
        Exchange { table: exchange.table, row: exchange.row.into(), when, takes, gives }
    };
    rows.into_iter().map(lower).collect()
}

/// The items among what a row names, each once. The game is taken to supply the rest, such as money.
fn stacks(named: &[Named], cx: &mut Context) -> Vec<Stack> {
    let mut counts = BTreeMap::<Link<Item>, u32>::new();
    for named in named.iter().filter(|named| named.kind == ItemDef::KIND) {
        let count = counts.entry(cx.link(&Ref::<ItemDef>::new(named.id))).or_default();
        *count = count.saturating_add(named.count.try_into().unwrap_or(u32::MAX));
    }
    counts.into_iter().map(|(item, count)| Stack { item, count }).collect()
}

/// An item is not scarce if one of its sources, once it has opened, gives it for ever.
fn mark_renewable(
    items: &mut BTreeMap<Link<Item>, Supply>,
    missions: &[&MissionRecord],
    exchanges: &[Exchange],
    cx: &mut Context,
) -> Option<()> {
    if items.is_empty() {
        return Some(());
    }
    let flags = cx.all_lowered::<Flags>()?;
    let encounters = cx.all_lowered::<Encounters>()?;
    let tracks = cx.all_lowered::<StageTracks>()?;
    let lists = (missions.iter().flat_map(|mission| &mission.results).map(|results| &results.changes))
        .chain(encounters.iter().flat_map(|encounter| &encounter.record.phases).map(|phase| &phase.results))
        .chain(tracks.iter().flat_map(|track| &track.stages).flat_map(|stage| [&stage.results, &stage.on_leave]));
    let written = lists.flatten().filter_map(|change| match *change {
        ChangeRecord::Flag(flag, is_set) => Some((flag, is_set)),
        ChangeRecord::Unlock(_) => None,
    });
    let written: BTreeSet<_> = written.collect();
    let stays_open = |rows: &[Row]| {
        holds(rows, &mut |row| match row.test {
            Test::Flag(flag) => flags[flag.index()].external || !written.contains(&(flag, row.negated)),
            Test::Done(_) | Test::Unlocked(_) | Test::Level(_) => !row.negated,
            _ => false,
        })
    };
    let mut has_changed = true;
    while has_changed {
        let is_renewable = |item: Link<Item>| items.get(&item).is_none_or(|supply| !supply.is_scarce);
        let is_endless = |gift: &Gift| {
            let mission = missions[gift.mission.index()];
            let mut takes = mission.objectives.iter().filter_map(|objective| match objective.goal {
                GoalRecord::Collect(item) | GoalRecord::HandIn(item) if !objective.optional => Some(item),
                _ => None,
            });
            mission.repeatable && stays_open(&mission.requires) && stays_open(&gift.when) && takes.all(is_renewable)
        };
        let given = items
            .values()
            .filter(|it| it.drops.iter().any(|drop| stays_open(&drop.when)) || it.gifts.iter().any(is_endless));
        let made =
            exchanges.iter().filter(|it| stays_open(&it.when) && it.takes.iter().all(|stack| is_renewable(stack.item)));
        let found =
            given.map(|supply| supply.item).chain(made.flat_map(|exchange| &exchange.gives).map(|stack| stack.item));
        let found: Vec<_> = found.filter(|item| !is_renewable(*item)).collect();
        has_changed = !found.is_empty();
        for item in found {
            items.entry(item).and_modify(|supply| supply.is_scarce = false);
        }
    }
    Some(())
}
