//! Missions whose prerequisites rule each other out, however long the chain between them.

use std::collections::BTreeSet;

use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graphmap::DiGraphMap;

use super::{MAX_NOTES, Note, Reporter, annotate, shortened};
use crate::missions::codes::{EXCLUSIVE_MISSIONS, FORBIDS_DEPENDENCY};
use crate::missions::proof::needs::{Fact, Role, Site};
use crate::missions::proof::rules::{Actor, Var};
use crate::prelude::*;

/// One mission must be turned in before another, as its `requires` says at `site`.
#[derive(Clone, Copy)]
struct Ban {
    first: usize,
    second: usize,
    site: Site,
}

impl Reporter<'_, '_> {
    /// Reports a goal for which the missions that it cannot do without have no order. Returns whether it did.
    pub fn contradiction(&mut self, goal: Actor) -> bool {
        let needs = self.needs;
        let finish = |mission| needs.finish(Actor::Mission(mission));
        let necessary = needs.necessary(needs.finish(goal));
        // An edge leads to what comes later.
        let mut order = DiGraphMap::<usize, Option<Ban>>::new();
        for &node in necessary.keys() {
            for input in needs.nodes[node].necessary() {
                order.add_edge(input.from, node, None);
                if let Role::Fact(Fact { var: Var::Done(second), is_high: false, .. }) = needs.nodes[input.from].role
                    && let Some(site @ Site::Requires { mission: first, .. }) = input.site
                    && first != second
                    && [first, second].iter().all(|mission| necessary.contains_key(&finish(*mission)))
                {
                    order.add_edge(finish(first), finish(second), Some(Ban { first, second, site }));
                }
            }
        }
        let Some(group) = kosaraju_scc(&order).into_iter().find(|group| group.len() > 1) else { return false };
        let group: BTreeSet<_> = group.into_iter().collect();
        let mut inside = order.all_edges().filter(|(from, to, _)| group.contains(from) && group.contains(to));
        let Some(ban) = inside.find_map(|(.., ban)| *ban) else { return false };
        let Some((_, back)) = astar(&order, finish(ban.second), |node| node == finish(ban.first), |_| 1, |_| 0) else {
            return false;
        };
        let bans: Vec<_> =
            [ban].into_iter().chain(back.windows(2).filter_map(|pair| order[(pair[0], pair[1])])).collect();

        let mut notes: Vec<Note> = Vec::new();
        let mut help = Vec::new();
        for ban in bans.iter().take(MAX_NOTES) {
            let (first, second) = (self.missions[ban.first].id, self.missions[ban.second].id);
            notes.push((self.span(ban.site), format!("{first:?} must come before {second:?}")));
            for mission in [ban.first, ban.second] {
                let mut supplier = Actor::Mission(mission);
                let mut chain = Vec::new();
                let mut way = vec![supplier];
                let mut node = finish(mission);
                while let Some((user, site)) = necessary[&node] {
                    if let Some((site, who)) = site.and_then(|site| Some((site, self.owner(site)?))) {
                        chain.extend(self.need(who, node, supplier).map(|text| (self.span(site), text)));
                        supplier = who;
                        way.push(who);
                    }
                    node = user;
                }
                notes.extend(shortened(chain));
                let way = suggest::path(way.iter().rev().map(|actor| self.rules.actor_id(*actor)));
                let line = format!("one way that it depends on this: {way}");
                if way.matches("->").count() > 1 && !help.contains(&line) {
                    help.push(line);
                }
            }
        }

        let name = self.name(goal);
        let (code, message) = if let [only] = bans[..] {
            let forbidden = self.name(Actor::Mission(only.second));
            help.push("drop what it forbids, or give it another way in with `Any`".into());
            (
                FORBIDS_DEPENDENCY,
                format!(
                    "{} forbids {forbidden}, but cannot be finished without it",
                    self.name(Actor::Mission(only.first))
                ),
            )
        } else {
            let rivals: BTreeSet<_> = bans.iter().map(|ban| format!("{:?}", self.missions[ban.second].id)).collect();
            help.push("if one of them should be enough, write `Any`; otherwise drop a `Not`".into());
            (
                EXCLUSIVE_MISSIONS,
                format!("{name} depends on {}, which exclude each other", suggest::listed(rivals, "and")),
            )
        };
        let at = self.place(goal).key();
        annotate(self.cx.error(code, at, message).help(help.join("\n")), notes);
        true
    }
}
