//! Objectives that collect what only other missions give.

use foldhash::HashMap;
use fwc_runtime::missions::format::{GoalRecord, Grant, MissionRecord};

use super::{AS_WRITTEN, Builder, Reading};
use crate::missions::proof::label::{Act, Owner, Subject};
use crate::missions::proof::puzzle::Input;

/// The most turn-ins that are followed one by one for an objective, and for all objectives together.
const MOST_GIFTS: (u64, u64) = (256, 100_000);

/// An objective that all other missions together give too little for.
pub struct Shortfall {
    pub mission: usize,
    pub objective: usize,
    pub item: usize,
    pub given: u64,
}

#[derive(Clone, Copy)]
struct Giver<'a> {
    mission: usize,
    record: &'a MissionRecord,
    amount: u32,
}

impl Giver<'_> {
    /// How often it is worth playing toward `count`.
    fn times(&self, count: u32) -> u32 {
        if self.record.repeatable { count.div_ceil(self.amount.max(1)) } else { 1 }
    }

    fn is_followed_by(&self, mission: usize) -> bool {
        self.record.grants.iter().any(|grant| matches!(grant, Grant::FollowUp(next) if next.index() == mission))
    }
}

impl Builder<'_> {
    pub(super) fn add_supplies(&mut self) {
        let rules = self.rules;
        let missions = rules.missions.iter().enumerate().filter_map(|(index, lowered)| Some((index, (*lowered)?)));
        let mut givers: HashMap<_, Vec<Giver>> = rules.scarce_items.iter().map(|item| (*item, Vec::new())).collect();
        for (mission, lowered) in missions.clone() {
            for grant in &lowered.record.grants {
                if let Grant::Item(item, amount) = grant
                    && let Some(givers) = givers.get_mut(item)
                {
                    givers.push(Giver { mission, record: &lowered.record, amount: *amount });
                }
            }
        }
        let mut room = MOST_GIFTS.1;
        for (mission, lowered) in missions {
            for (index, objective) in lowered.record.objectives.iter().enumerate() {
                let GoalRecord::Collect(item) = objective.goal else { continue };
                let Some(givers) = givers.get(&item) else { continue };
                let (others, count) = (givers.iter().filter(|giver| giver.mission != mission), objective.count);
                let gifts: u64 = others.clone().map(|giver| u64::from(giver.times(count))).sum();
                let given = others.clone().map(|giver| u64::from(giver.times(count)) * u64::from(giver.amount)).sum();
                if given < count.into() {
                    self.model.shortfalls.push(Shortfall { mission, objective: index, item: item.index(), given });
                } else if objective.optional {
                    continue;
                } else if others.clone().any(|giver| u64::from(giver.times(count)) > MOST_GIFTS.0) || gifts > room {
                    self.model.unchecked.push(mission);
                } else {
                    room -= gifts;
                    let inputs = others.flat_map(|giver| self.gifts(giver, mission, item.index(), count)).collect();
                    let enough = self.model.puzzle.add_gate(count.into(), inputs);
                    self.active(mission);
                    self.missions[mission]
                        .to_turn_in
                        .push(Input { at: lowered.goals.get(index).copied(), ..enough.into() });
                }
            }
        }
    }

    /// A fact for each time that `giver` can be turned in while `collector` is accepted.
    fn gifts(&mut self, giver: &Giver, collector: usize, item: usize, count: u32) -> Vec<Input> {
        let given = self.fact(Subject::Given(item), false);
        self.missions[giver.mission].on_turn_in.push(given);
        let (mut gifts, mut resets) = (vec![given], vec![self.not(given)]);
        // A follow-up is accepted before the game can report the rewards, so they count for it.
        match giver.is_followed_by(collector) {
            true if giver.record.repeatable => resets.clear(),
            true => {
                let inputs = vec![given.into(), self.handed_on(giver, collector)];
                gifts = vec![self.model.puzzle.add_gate(1, inputs)];
            }
            false => {}
        }
        if giver.times(count) > 1 {
            gifts = (0..giver.times(count)).map(|_| self.fact(Subject::Given(item), false)).collect();
            for (before, gift) in std::iter::once(self.always).chain(gifts.iter().copied()).zip(&gifts) {
                let effects = vec![self.not(given), *gift];
                self.add_move(Owner::Mission(collector), Act::Bookkeeping, vec![given.into(), before.into()], effects);
                resets.push(self.not(*gift));
            }
        }
        self.missions[collector].on_accept.extend(resets);
        gifts.into_iter().map(|from| Input { from, weight: giver.amount, at: None }).collect()
    }

    /// That `giver` is done, and its follow-up could be accepted as it was turned in.
    fn handed_on(&mut self, giver: &Giver, follow_up: usize) -> Input {
        let (done, in_time) = (self.missions[giver.mission].done, self.marker());
        let after = [vec![done], self.effects(&giver.record.results)].concat();
        let rows = self.rules.missions[follow_up].map_or(&[][..], |mission| &mission.record.requires);
        let needs = vec![self.not(done).into(), self.condition(rows, &[], Reading { after: &after, ..AS_WRITTEN })];
        self.add_move(Owner::Mission(follow_up), Act::Bookkeeping, needs, vec![in_time]);
        self.all(vec![done.into(), in_time.into()])
    }
}
