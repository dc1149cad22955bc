//! What the player and the game can do.

use std::collections::BTreeSet;

use fwc_runtime::missions::format::{GoalRecord, Source, Test};
use fwc_runtime::missions::{EncounterStatus, MissionStatus};

use super::{Board, Kept, MOMENT, Move};
use crate::missions::conditions::holds;
use crate::missions::proof::action::Action;
use crate::missions::proof::inputs::conditions;
use crate::missions::proof::player::Playing;
use crate::missions::proof::rules::{Actor, Var};
use crate::missions::proof::search::{Liberties, Luck};

/// An event that nothing counts past this is tried at every count.
const MAX_SMALL_COUNT: f64 = 4.0;

impl Board<'_, '_> {
    /// All that the player and the game can do now, with what makes progress before what sets it back.
    pub fn moves(&self) -> Vec<Move> {
        let playing = self.playing();
        let mut actions = Vec::new();
        let mut setbacks = Vec::new();
        for kept in &self.kept {
            self.mission_actions(kept, &mut actions, &mut setbacks);
        }
        let idle = self.relevance.idle(self.player);
        self.input_actions(&playing, &idle, &mut actions);
        self.supply_actions(&idle, &mut actions);
        for &encounter in &self.slice.scope.encounters {
            self.encounter_actions(encounter, &playing, &mut actions, &mut setbacks);
        }
        if self.player.is_unsettled {
            actions.push(Action::Wait(0));
        }
        let mut moves: Vec<_> = actions.into_iter().map(Move::Do).collect();
        let next_timer = self.clocks().iter().map(|clock| clock.next_timer - clock.elapsed).min();
        if next_timer.is_some() || self.next_crossing().is_some() {
            let limit = next_timer.unwrap_or(u64::MAX);
            moves.push(Move::Wait(self.slice.inputs.grain.map_or(limit, |grain| grain.min(limit))));
            match (self.slice.inputs.grain, next_timer) {
                (Some(_), None) => moves.push(Move::Wait(limit)),
                (None, Some(_)) if self.slice.inputs.has_rival_clocks && limit > MOMENT => {
                    moves.push(Move::Wait(limit - MOMENT))
                }
                _ => {}
            }
        }
        moves.extend(setbacks.into_iter().map(Move::Do));
        moves
    }

    /// Those, with the lucky turn-ins straight after each plain one. Then taking each stub as turned in if it can still
    /// be, the windfalls and the grants.
    pub fn moves_with(&self, liberties: &Liberties) -> Vec<Move> {
        let is_used_up = |stub: usize| {
            !self.rules.missions[stub].repeatable
                && self.counted_stubs.contains(&stub)
                && self.player.completions(stub) > 0
        };
        let mut moves = Vec::new();
        for step in self.moves() {
            moves.push(step);
            if let Move::Do(Action::Finish(mission)) = step
                && let Some(kept) = self.kept.iter().find(|kept| kept.mission == mission)
            {
                moves.extend(self.lucky_turn_ins(kept, liberties.luck).into_iter().map(Move::Do));
            }
        }
        let stubs = liberties.stubs.iter().filter(|stub| !is_used_up(**stub));
        moves.extend(stubs.map(|stub| Move::Do(Action::Assume(*stub))));
        if liberties.luck == Luck::Any {
            let items = self.slice.scope.items.iter().copied();
            let given = items.filter(|item| !self.slice.other_chance_givers(self.rules, *item).is_empty());
            moves.extend(given.map(|item| Move::Do(Action::Windfall(item))));
        }
        let idle = liberties.grants.iter().filter(|mission| !self.player.status(**mission).is_accepted());
        moves.extend(idle.map(|mission| Move::Do(Action::Grant(*mission))));
        moves
    }

    fn lucky_turn_ins(&self, kept: &Kept, luck: Luck) -> Vec<Action> {
        let mission = kept.mission;
        let mut actions = Vec::new();
        for &item in &kept.chances {
            let most = match luck {
                Luck::Free => 0,
                Luck::Repeated => self.rules.missions[mission].repeatable.into(),
                Luck::Any => self.slice.inputs.items[&item].max_held.clamp(1, u32::MAX.into()) as u32,
            };
            let counts = 1..=most.min(self.player.most_by_chance(mission, item));
            actions.extend(counts.map(|count| Action::Gamble { mission, item, count }));
            if luck == Luck::Free && self.rules.luck.contains_key(&mission) {
                actions.push(Action::FinishWithLuck { mission, item });
            }
        }
        if luck == Luck::Any && kept.chances.len() > 1 {
            actions.push(Action::Jackpot(mission));
        }
        actions
    }

    fn mission_actions(&self, kept: &Kept, actions: &mut Vec<Action>, setbacks: &mut Vec<Action>) {
        let mission = kept.mission;
        let record = &self.rules.missions[mission];
        let status = self.player.status(mission);
        if !status.is_accepted() {
            if status == MissionStatus::Available {
                actions.push(if kept.is_instant { Action::Play(mission) } else { Action::Accept(mission) });
            }
            if record.external && (record.repeatable || status != MissionStatus::Completed) {
                actions.push(Action::Grant(mission));
            }
            return;
        }
        if kept.can_abandon {
            setbacks.push(Action::Abandon(mission));
        }
        let is_over =
            record.encounter.is_none_or(|it| self.player.encounter_status(it.index()) == EncounterStatus::Completed);
        let progress = if kept.followed.is_empty() { Vec::new() } else { self.player.progress(mission) };
        let mut is_met = true;
        for &index in &kept.followed {
            let objective = &record.objectives[index];
            let left = objective.count - progress[index];
            is_met &= objective.optional || left == 0;
            if let (GoalRecord::Signal(signal), 1..) = (objective.goal, left) {
                actions.push(Action::AddToSignal(signal.index(), left.into()));
            }
        }
        if is_over && is_met {
            actions.push(Action::Finish(mission));
        }
    }

    fn encounter_actions(
        &self,
        encounter: usize,
        playing: &[Playing],
        actions: &mut Vec<Action>,
        setbacks: &mut Vec<Action>,
    ) {
        let is_free = self.rules.owners[encounter].is_none();
        match self.player.encounter_status(encounter) {
            EncounterStatus::Playing => {
                let phases = &self.rules.encounters[encounter].phases;
                let mut playing = playing.iter().filter(|phase| phase.encounter == encounter);
                if playing.clone().any(|phase| phases[phase.phase].skippable) {
                    setbacks.push(Action::Skip(encounter));
                }
                // The game forces a phase that waits for it, once all else that the phase waits for holds.
                if let Some(cursor) = playing.next()
                    && let until = &phases[cursor.phase].until
                    && until.iter().any(|row| matches!(row.test, Test::Manual))
                    && holds(until, &mut |row| {
                        matches!(row.test, Test::Manual) || self.player.passes(row, Some(cursor))
                    })
                {
                    actions.push(Action::Force(encounter));
                }
                setbacks.push(Action::Fail(encounter));
                if is_free {
                    setbacks.push(Action::Stop(encounter));
                }
                return;
            }
            EncounterStatus::Failed => actions.push(Action::Retry(encounter)),
            _ => {}
        }
        if is_free {
            actions.push(Action::Start(encounter));
        }
    }

    fn input_actions(&self, playing: &[Playing], idle: &[Var], actions: &mut Vec<Action>) {
        let player = &*self.player;
        let nearby = self.nearby(playing);
        for var in self.slice.vars.keys().filter(|var| !idle.contains(var)) {
            match *var {
                var if self.rules.is_free(var) && nearby.as_ref().is_some_and(|nearby| !nearby.contains(&var)) => {}
                Var::Flag(flag) if self.rules.flags[flag].external => {
                    actions.push(Action::SetFlag(flag, !player.is_set(flag)))
                }
                Var::Unlock(unlock)
                    if self.rules.unlocks[unlock].external
                        && !player.campaign.is_unlocked(self.rules.handle(unlock)) =>
                {
                    actions.push(Action::Unlock(unlock));
                }
                Var::Level => {
                    let higher = self.slice.inputs.levels.iter().filter(|level| **level > player.campaign.level());
                    actions.extend(higher.map(|level| Action::ReachLevel(*level)));
                    let totals = self.slice.inputs.xp_totals.iter().filter(|total| **total > player.xp);
                    actions.extend(totals.map(|total| Action::ReachXp(*total)));
                }
                Var::Signal(signal) if self.rules.is_free(*var) => {
                    let values = self.slice.inputs.signals[&signal]
                        .values
                        .iter()
                        .filter(|value| **value != player.signal(signal));
                    actions.extend(values.map(|value| Action::SetSignal(signal, *value)));
                }
                Var::Signal(signal) if matches!(self.rules.signals[signal].source, Source::Event) => {
                    let amounts = self.event_amounts(signal, playing);
                    actions.extend(amounts.into_iter().map(|amount| Action::AddToSignal(signal, amount as f64)));
                }
                _ => {}
            }
        }
    }

    fn event_amounts(&self, signal: usize, playing: &[Playing]) -> BTreeSet<u64> {
        let inputs = &self.slice.inputs.signals[&signal];
        let total = self.player.signal(signal);
        let mut gaps: Vec<_> = inputs.values.iter().map(|value| value - total).collect();
        for phase in playing {
            for row in conditions(&self.rules.encounters[phase.encounter].phases[phase.phase]) {
                if let Test::Gained(counted, count) = row.test
                    && counted.index() == signal
                {
                    gaps.push(count - self.player.gained(phase, signal));
                }
            }
        }
        let largest = gaps.iter().copied().fold(0.0, f64::max).ceil();
        if inputs.max_count.max(largest) <= MAX_SMALL_COUNT {
            return (1..=largest as u64).collect();
        }
        gaps.into_iter().filter(|gap| *gap > 0.0).map(|gap| gap.ceil() as u64).collect()
    }

    fn supply_actions(&self, idle: &[Var], actions: &mut Vec<Action>) {
        let is_idle = |item: usize| idle.contains(&Var::Item(item));
        for &item in self.slice.scope.items.iter().filter(|item| !is_idle(**item)) {
            if let Some(drop) = self.rules.supplies[&item].drops.iter().position(|drop| self.player.holds(&drop.when)) {
                actions.extend(self.slice.inputs.items[&item].amounts.iter().map(|count| Action::Loot {
                    item,
                    drop,
                    count: *count,
                }));
            }
        }
        for actor in self.slice.kept.range(Actor::Exchange(0)..) {
            let Actor::Exchange(exchange) = *actor else { continue };
            let record = &self.rules.exchanges[exchange];
            if record.takes.iter().chain(&record.gives).any(|stack| is_idle(stack.item.index())) {
                continue;
            }
            let affordable = self.player.times_affordable(exchange);
            let wanted = self.slice.inputs.times_wanted(&record.gives);
            if affordable.min(wanted) > 1 {
                actions.push(Action::Exchange { exchange, times: affordable.min(wanted) });
            }
            if affordable > 0 {
                actions.push(Action::Exchange { exchange, times: 1 });
            }
        }
    }
}
