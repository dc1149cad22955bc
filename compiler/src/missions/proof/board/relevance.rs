//! What of a slice can make no difference for now, and so need not be tried or told apart.
//!
//! Without this, the states of parts that are played one after the other would multiply. There are two cases:
//!
//! - A signal or a flag of the game's is *spent* once every mission that it bears on is done for good.
//! - An item is a *staple* if whatever is held of it could be got again at any later time, with no effect on anything
//!   else. Any play can put off getting staples until a mission lacks nothing else, so only such plays are tried.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::missions::EncounterStatus;
use fwc_runtime::missions::format::{GoalRecord, Row};

use crate::missions::proof::player::Player;
use crate::missions::proof::rules::{Actor, Rules, Var, tested};
use crate::missions::proof::slice::{Slice, reads_behind, reads_of};

#[derive(Default)]
pub struct Relevance {
    /// Each variable that can be spent, with the missions that it bears on.
    lifetimes: Vec<(Var, Vec<usize>)>,
    /// The staples, and the flags and the level if only their drops read them.
    staples: BTreeSet<Var>,
    /// The missions that ask for a staple.
    customers: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum User {
    Actor(Actor),
    /// One that follows it, or an item whose drops it gates.
    Var(Var),
}

type Users = BTreeMap<Var, BTreeSet<User>>;

impl Relevance {
    pub fn new(rules: &Rules, slice: &Slice) -> Self {
        // Other content reads a save, and may tell anything in it apart.
        if slice.is_of_saves {
            return Self::default();
        }
        let users = users(rules, slice);
        let inputs = users.keys().filter(|var| matches!(var, Var::Signal(_)) || rules.is_free(**var));
        let lifetimes = inputs.filter_map(|var| Some((*var, missions_reached(rules, &users, *var)?))).collect();
        let mut staples = staples(rules, slice, &users);
        let asks_for_one = |mission: &usize| {
            let mut items = rules.missions[*mission].objectives.iter().filter_map(|it| rules.supplied_item(it.goal));
            items.any(|item| staples.contains(&Var::Item(item)))
        };
        let customers = slice.missions().filter(asks_for_one).collect();
        let is_gate = |(var, users): &(&Var, &BTreeSet<User>)| {
            (**var == Var::Level || rules.is_free(**var))
                && users.iter().all(|user| matches!(user, User::Var(item) if staples.contains(item)))
        };
        let gates: Vec<_> = users.iter().filter(is_gate).map(|(var, _)| *var).collect();
        staples.extend(gates);
        Self { lifetimes, staples, customers }
    }

    /// The variables that make no difference where the player stands.
    pub fn idle(&self, player: &Player) -> Vec<Var> {
        let spent = self.lifetimes.iter().filter(|(_, missions)| missions.iter().all(|it| player.completions(*it) > 0));
        let mut idle: Vec<_> = spent.map(|(var, _)| *var).collect();
        let is_waiting = |mission: &usize| {
            let encounter = player.rules.missions[*mission].encounter;
            player.status(*mission).is_accepted()
                && encounter.is_none_or(|it| player.encounter_status(it.index()) == EncounterStatus::Completed)
        };
        if !self.customers.iter().any(is_waiting) {
            idle.extend(&self.staples);
        }
        idle
    }
}

fn users(rules: &Rules, slice: &Slice) -> Users {
    let mut users = Users::new();
    for &actor in &slice.kept {
        let mut vars: Vec<_> = reads_of(rules, actor).into_iter().map(|read| read.var).collect();
        if let Actor::Mission(mission) = actor {
            vars.extend(rules.missions[mission].objectives.iter().filter_map(|objective| match objective.goal {
                GoalRecord::Signal(signal) => Some(Var::Signal(signal.index())),
                _ => None,
            }));
        }
        for var in vars {
            users.entry(var).or_default().insert(User::Actor(actor));
        }
    }
    for &var in slice.vars.keys() {
        for read in reads_behind(rules, var) {
            users.entry(read.var).or_default().insert(User::Var(var));
        }
    }
    users
}

/// The missions that a variable bears on. `None` if it bears on something that can always be played again.
fn missions_reached(rules: &Rules, users: &Users, var: Var) -> Option<Vec<usize>> {
    let mut missions = Vec::new();
    let mut seen = BTreeSet::new();
    let mut waiting = vec![User::Var(var)];
    while let Some(user) = waiting.pop() {
        match user {
            _ if !seen.insert(user) => {}
            User::Var(var) => waiting.extend(users.get(&var).into_iter().flatten()),
            User::Actor(Actor::Mission(mission)) if !rules.missions[mission].repeatable => missions.push(mission),
            User::Actor(track @ Actor::Track(_)) => {
                waiting.extend(rules.writes_of(track).into_iter().map(|(var, _)| User::Var(var)));
            }
            User::Actor(_) => return None,
        }
    }
    Some(missions)
}

fn staples(rules: &Rules, slice: &Slice, users: &Users) -> BTreeSet<Var> {
    // Whether each test, once it has held, can be made to hold again without touching anything but drops.
    let stays_open = |rows: &[Row]| {
        rows.iter().filter_map(tested).all(|(var, wants_high)| match var {
            Var::Done(_) | Var::Unlock(_) | Var::Level => wants_high,
            _ if rules.is_free(var) => {
                users.get(&var).into_iter().flatten().all(|user| matches!(user, User::Var(Var::Item(_))))
            }
            _ => rules.writes(var).iter().all(|write| write.is_at_turn_in && (write.amount > 0) == wants_high),
        })
    };
    let is_plentiful = |item: &&usize| {
        let supply = &rules.supplies[*item];
        !supply.is_scarce && supply.gifts.is_empty() && supply.drops.iter().all(|drop| stays_open(&drop.when))
    };
    let mut staples: BTreeSet<_> = slice.scope.items.iter().filter(is_plentiful).map(|item| Var::Item(*item)).collect();
    loop {
        let before = staples.len();
        for &actor in slice.kept.range(Actor::Exchange(0)..) {
            let Actor::Exchange(exchange) = actor else { continue };
            let items = rules.writes_of(actor).into_iter().map(|(item, _)| item);
            let items: Vec<_> = items.filter(|item| slice.vars.contains_key(item)).collect();
            if !stays_open(&rules.exchanges[exchange].when) || !items.iter().all(|item| staples.contains(item)) {
                staples.retain(|item| !items.contains(item));
            }
        }
        if staples.len() == before {
            return staples;
        }
    }
}
