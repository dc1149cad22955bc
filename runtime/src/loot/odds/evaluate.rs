//! Works out the odds of each node from those of its parts, once however many others use it.

use std::collections::HashMap;
use std::rc::Rc;

use super::limited::{self, Limited};
use super::plan::{Case, Planner, Rule};
use super::unlimited::{self, Chances};
use super::{Outcome, TableOdds};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::loot::looter::Scope;
use crate::loot::{LootTable, Looter};

/// The odds of each of `tables`: of everything, or of `only` one outcome.
pub fn tables(bundle: &Bundle, tables: &[Link<LootTable>], looter: &Looter, only: Option<Outcome>) -> Vec<TableOdds> {
    let Some(nodes) = bundle.shared::<LootTable>() else { return Vec::new() };
    let mut planner = Planner::new(bundle, nodes, looter);
    let mut results = Results::default();
    let is_wanted = |outcome: Outcome| only.is_none_or(|only| only == outcome);

    let mut order = Vec::new();
    let mut unseen: Vec<_> = tables.iter().map(|table| planner.root(*table)).collect();
    while let Some(case) = unseen.pop() {
        let progress = results.0.entry(case).or_default();
        progress.users += 1;
        if progress.users == 1 {
            order.push(case);
            unseen.extend(planner.step(case).1);
        }
    }
    order.sort_unstable();
    for case in order {
        let (mut rule, parts) = planner.step(case);
        if let Rule::Drop(_, outcomes) = &mut rule {
            outcomes.retain(|(outcome, odds)| odds.expected > 0.0 && is_wanted(*outcome));
        }
        results.evaluate(case, rule, &parts);
    }

    let with_pity = |table: &Link<LootTable>| {
        let mut chances = Rc::unwrap_or_clone(results.take(planner.root(*table)).unlimited);
        for counter in bundle.record(*table).pity.iter().map(|counter| bundle.record(*counter)) {
            let outcome = counter.outcome(bundle);
            if is_wanted(outcome) && Scope::new(bundle, looter, &[]).passes(&counter.gate) {
                let within = &mut chances.entry(outcome).or_default().guaranteed_within;
                *within = Some(within.unwrap_or(u32::MAX).min(counter.after.to_native() + 1));
            }
        }
        TableOdds(chances)
    };
    tables.iter().map(with_pity).collect()
}

#[derive(Default)]
struct Results(HashMap<Case, Progress>);

/// A case's result is in `limited` if it has a limit, and otherwise in `unlimited`.
#[derive(Clone, Default)]
struct Progress {
    /// Those that have yet to take the result. The last can change it in place.
    users: usize,
    unlimited: Rc<Chances>,
    limited: Option<Rc<Limited>>,
}

impl Results {
    fn evaluate(&mut self, case: Case, rule: Rule, parts: &[Case]) {
        let parts: Vec<_> = parts.iter().map(|part| self.take(*part)).collect();
        let progress = self.0.entry(case).or_default();
        if let Some(limit) = case.limit {
            let parts = parts.into_iter().filter_map(|part| part.limited).collect();
            progress.limited = Some(limited::combine(rule, parts, limit.into()));
        } else if let [Progress { limited: Some(inner), .. }] = &parts[..] {
            progress.unlimited = Rc::new(inner.chances());
        } else {
            progress.unlimited = unlimited::combine(rule, parts.into_iter().map(|part| part.unlimited).collect());
        }
    }

    fn take(&mut self, case: Case) -> Progress {
        match self.0.get_mut(&case) {
            Some(progress) if progress.users > 1 => {
                progress.users -= 1;
                progress.clone()
            }
            _ => self.0.remove(&case).unwrap_or_default(),
        }
    }
}
