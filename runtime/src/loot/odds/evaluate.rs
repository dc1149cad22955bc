//! Works out the odds of each node from those of its parts, once however many others use it.

use std::collections::HashMap;
use std::rc::Rc;

use super::chance::{Chance, Chances};
use super::limited::{self, Limited};
use super::plan::{Case, Planner, Rule};
use super::{Outcome, unlimited};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::loot::{LootTable, Looter};

/// The odds of each of `tables`, without pity. `restate` turns the odds that one drop is each outcome into the odds
/// of whatever is asked about.
pub fn tables<K: Ord + Copy>(
    bundle: &Bundle,
    tables: &[Link<LootTable>],
    looter: &Looter,
    restate: impl Fn(Vec<(Outcome, Chance)>) -> Vec<(K, Chance)>,
) -> Vec<Chances<K>> {
    let Some(nodes) = bundle.shared::<LootTable>() else { return Vec::new() };
    let mut planner = Planner::new(bundle, nodes, looter);
    let mut results = Results(HashMap::new());

    let mut order = Vec::new();
    let mut unseen: Vec<_> = tables.iter().map(|table| planner.root(*table)).collect();
    while let Some(case) = unseen.pop() {
        let progress = results.0.entry(case).or_insert_with(Progress::new);
        progress.users += 1;
        if progress.users == 1 {
            order.push(case);
            unseen.extend(planner.step(case).1);
        }
    }
    order.sort_unstable();
    for case in order {
        let (rule, parts) = planner.step(case);
        results.evaluate(case, rule.map(&restate), &parts);
    }
    tables.iter().map(|table| Rc::unwrap_or_clone(results.take(planner.root(*table)).unlimited)).collect()
}

struct Results<K>(HashMap<Case, Progress<K>>);

/// A case's result is in `limited` if it has a limit, and otherwise in `unlimited`.
#[derive(Clone)]
struct Progress<K> {
    /// Those that have yet to take the result. The last can change it in place.
    users: usize,
    unlimited: Rc<Chances<K>>,
    limited: Option<Rc<Limited<K>>>,
}

impl<K> Progress<K> {
    fn new() -> Self {
        Self { users: 0, unlimited: Rc::default(), limited: None }
    }
}

impl<K: Ord + Copy> Results<K> {
    fn evaluate(&mut self, case: Case, rule: Rule<K>, parts: &[Case]) {
        let parts: Vec<_> = parts.iter().map(|part| self.take(*part)).collect();
        let progress = self.0.entry(case).or_insert_with(Progress::new);
        if let Some(limit) = case.limit {
            let parts = parts.into_iter().filter_map(|part| part.limited).collect();
            progress.limited = Some(limited::combine(rule, parts, limit.into()));
        } else if let [Progress { limited: Some(inner), .. }] = &parts[..] {
            progress.unlimited = Rc::new(inner.chances());
        } else {
            progress.unlimited = unlimited::combine(rule, parts.into_iter().map(|part| part.unlimited).collect());
        }
    }

    fn take(&mut self, case: Case) -> Progress<K> {
        match self.0.get_mut(&case) {
            Some(progress) if progress.users > 1 => {
                progress.users -= 1;
                progress.clone()
            }
            _ => self.0.remove(&case).unwrap_or_else(Progress::new),
        }
    }
}
