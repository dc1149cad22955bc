//! What is out of reach even if nothing is ever undone: something that nothing supplies, or a circle with no way in.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;
use fwc_runtime::missions::Mission;
use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::{MAX_NOTES, Reporter, annotate, shortened};
use crate::diagnostics::Code;
use crate::missions::codes::{
    COUNTER_NEVER_REACHED, FLAG_NEVER_SET, ITEM_NEVER_GIVEN, LEVEL_PAST_CURVES, NO_ORDER_OF_PLAY, PREREQUISITE_CYCLE,
    UNLOCK_NEVER_GRANTED,
};
use crate::missions::proof::MAX_ERRORS;
use crate::missions::proof::needs::{Fact, Input, Role, Site};
use crate::missions::proof::rules::{Actor, Var};
use crate::prelude::*;

type Reach = [Option<usize>];

impl Reporter<'_, '_> {
    pub fn out_of_reach(&mut self, reach: &Reach) {
        let needs = self.needs;
        let blocked = self.blocked_goals(reach);
        let mut uses: BTreeMap<usize, Vec<Site>> = BTreeMap::new();
        for (node, site) in
            needs.mentions.iter().filter(|(node, _)| needs.nodes[*node].total() < needs.nodes[*node].threshold)
        {
            uses.entry(*node).or_default().push(*site);
        }
        let mut excused = Vec::new();
        for (node, sites) in uses {
            self.missing(node, sites, blocked[node]);
            excused.extend(blocked[node].map(|_| node));
        }
        // What follows from one mistake stays quiet, so each is taken as mended before looking for the next.
        for _ in 0..MAX_ERRORS {
            let reach = needs.reach(&excused, &[]);
            let blocked = self.blocked_goals(&reach);
            let mut waits = DiGraphMap::<usize, ()>::new();
            for node in (0..reach.len()).filter(|node| blocked[*node].is_some()) {
                waits.add_node(node);
                waits.extend(self.lacking(node, &reach).map(|input| (node, input.from)));
            }
            // The first group waits for no other.
            let Some(mut group) = kosaraju_scc(&waits).into_iter().next() else { return };
            group.sort_unstable();
            match self.circle_in(&group, &reach) {
                Some(circle) => self.circle(&circle),
                None => self.unreachable(group[0], &blocked),
            }
            excused.extend(group);
        }
    }

    fn lacking<'r>(&'r self, node: usize, reach: &'r Reach) -> impl Iterator<Item = &'r Input> {
        self.needs.nodes[node].inputs.iter().filter(|input| reach[input.from].is_none())
    }

    /// For each node, the nearest goal that waits for it in vain, and the last place on the way where that is written.
    fn blocked_goals(&self, reach: &Reach) -> Vec<Option<(Actor, Option<Site>)>> {
        let mut blocked = vec![None; reach.len()];
        let goals = self.rules.goals().map(|goal| (self.needs.finish(goal), goal, None));
        let mut waiting: VecDeque<_> = goals.filter(|(node, ..)| reach[*node].is_none()).collect();
        while let Some((node, goal, site)) = waiting.pop_front() {
            if blocked[node].is_none() {
                blocked[node] = Some((goal, site));
                waiting.extend(self.lacking(node, reach).map(|input| (input.from, goal, input.site.or(site))));
            }
        }
        blocked
    }

    /// Something that nothing supplies, and that no mission names itself: an ingredient, or a gate on loot.
    fn unreachable(&mut self, node: usize, blocked: &[Option<(Actor, Option<Site>)>]) {
        match (self.needs.nodes[node].role, blocked[node]) {
            (Role::Fact(_), Some((_, Some(site)))) => self.missing(node, vec![site], blocked[node]),
            (_, Some((goal, _))) => {
                let (at, message) = (self.place(goal).key(), format!("no order of play finishes {}", self.name(goal)));
                self.cx.error(NO_ORDER_OF_PLAY, at, message).help("one of its conditions can never hold");
            }
            (_, None) => {}
        }
    }

    fn missing(&mut self, node: usize, mut sites: Vec<Site>, blocks: Option<(Actor, Option<Site>)>) {
        let Role::Fact(fact) = self.needs.nodes[node].role else { return };
        sites.sort_by_key(|site| blocks.is_none_or(|(_, blocking)| blocking != Some(*site)));
        let (code, message, help) = self.shortage(fact, self.needs.nodes[node].total());
        let at = self.span(sites[0]);
        let notes =
            sites.iter().take(MAX_NOTES).map(|site| (self.span(*site), "it is also asked for here".into())).collect();
        let finding = match blocks {
            Some((goal, _)) => {
                let label = format!("so {} can never be finished", self.name(goal));
                self.cx.error(code, at, message).label(label)
            }
            None if code == NO_ORDER_OF_PLAY => return,
            None if code == ITEM_NEVER_GIVEN => self.cx.warning(code, at, message).label("so this can never be met"),
            None => self.cx.warning(code, at, message).label("so this always goes the same way"),
        };
        annotate(finding.help(help), notes);
    }

    /// The code, message and help for a fact whose sources give only `total`.
    fn shortage(&self, fact: Fact, total: u64) -> (Code, String, String) {
        let subject = self.subject(fact.var);
        match fact.var {
            Var::Flag(_) => {
                let verb = if fact.is_high { "set" } else { "clear" };
                let help =
                    format!("add it to a `{verb}` list, or if the game {verb}s it, mark the flag `external: true`");
                (FLAG_NEVER_SET, format!("nothing {verb}s {subject}"), help)
            }
            Var::Unlock(_) => {
                let help = "add it to an `unlocks` list, or if the game grants it, mark the unlock `external: true`";
                (UNLOCK_NEVER_GRANTED, format!("nothing grants {subject}"), help.into())
            }
            Var::Item(item) => {
                let by_chance = self.rules.supplies[&item].gifts.iter().find(|gift| gift.count == 0);
                let message = match (total, by_chance) {
                    (0, Some(gift)) => {
                        let giver = self.rules.id::<Mission>(gift.mission.index());
                        format!("{subject} comes only by chance, from the one roll that mission {giver:?} gives")
                    }
                    (0, None) => format!("nothing gives {subject}"),
                    _ => format!("this takes {} of {subject}, and only {total} can be had", fact.bound),
                };
                let help = "give it in a reward or a loot table; a table that a mission rolls counts only as that reward\n\
                            if the game hands it out itself, mark the item `external: true`";
                (ITEM_NEVER_GIVEN, message, help.into())
            }
            Var::Level if fact.is_high => {
                let last = self.rules.levels.last().unwrap_or_default();
                let message = format!("this needs level {}, but no XP curve goes past level {last}", fact.bound);
                (LEVEL_PAST_CURVES, message, "ask for a lower level, or raise the curve's `max_level`".into())
            }
            Var::Signal(_) => {
                let (verb, bound) = if fact.is_high { ("up", fact.bound) } else { ("down", fact.bound - 1) };
                let message =
                    format!("{subject} never gets {verb} to {bound}: missions move it that way by {total} in all");
                (COUNTER_NEVER_REACHED, message, "change the bound, or `add` to it in more missions".into())
            }
            Var::Level | Var::Done(_) => {
                (NO_ORDER_OF_PLAY, "this condition can never hold".into(), "remove it, or the `Not` around it".into())
            }
        }
    }

    /// A shortest circle through the first thing that an author asked for within `group`, which is sorted.
    fn circle_in(&self, group: &[usize], reach: &Reach) -> Option<Vec<Input>> {
        let within = |node: usize| self.lacking(node, reach).filter(|input| group.binary_search(&input.from).is_ok());
        let (start, first) =
            group.iter().find_map(|node| Some((*node, *within(*node).find(|input| input.site.is_some())?)))?;
        let mut needed_by = HashMap::default();
        let mut waiting = VecDeque::from([(start, first)]);
        while !needed_by.contains_key(&start) {
            let (node, input) = waiting.pop_front()?;
            needed_by.entry(input.from).or_insert_with(|| {
                waiting.extend(within(input.from).map(|next| (input.from, *next)));
                (node, input)
            });
        }
        let back =
            std::iter::successors(Some(needed_by[&start]), |(node, _)| (*node != start).then(|| needed_by[node]));
        let mut circle: Vec<_> = back.map(|(_, input)| input).filter(|input| input.site.is_some()).collect();
        circle.reverse();
        Some(circle)
    }

    /// Each link is supplied by the owner of the next.
    fn circle(&mut self, links: &[Input]) {
        let sites: Vec<_> = links.iter().filter_map(|link| link.site).collect();
        let mut owners: Vec<_> = sites.iter().chain(&sites[..1]).filter_map(|site| self.owner(*site)).collect();
        let notes = links.iter().zip(&sites).zip(owners.windows(2));
        let notes =
            notes.filter_map(|((link, site), pair)| Some((self.span(*site), self.need(pair[0], link.from, pair[1])?)));
        let notes = shortened(notes.collect());
        owners.dedup();
        let message = match owners[..] {
            [only] => format!("{} waits for something that only it brings about", self.name(only)),
            _ => {
                let path = suggest::path(owners.iter().map(|owner| self.rules.actor_id(*owner)));
                format!("missions wait for each other in a circle with no way in: {path}")
            }
        };
        let help = "remove one of these conditions, add another way in with `Any`, or mark what the game supplies `external: true`";
        let (at, label) = notes[0].clone();
        annotate(self.cx.error(PREREQUISITE_CYCLE, at, message).label(label).help(help), notes);
    }

    pub(super) fn need(&self, who: Actor, node: usize, supplier: Actor) -> Option<String> {
        let Role::Fact(fact) = self.needs.nodes[node].role else { return None };
        let need = format!("{:?} needs {}", self.rules.actor_id(who), self.wanted(fact));
        Some(match fact.var {
            Var::Done(_) => need,
            _ => format!("{need}, which comes from {}", self.name(supplier)),
        })
    }
}
