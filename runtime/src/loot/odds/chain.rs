//! The misses on a few pity counters, as a Markov chain, and what they mean for one outcome.
//!
//! A set of events is a bit mask: one bit for each counter's own outcome, in the table's order, and a last bit for
//! the outcome that is asked about. A state is a number with one digit for each counter's misses.

use super::{WAIT_CHANCES, Waits, tries_for};

/// Moves followed in one calculation, after which it settles for what it has.
const MAX_WORK: usize = 20_000_000;
/// Waits are followed roll by roll for this many of the longest counter's cycles, and then at a steady rate.
const FOLLOWED_CYCLES: usize = 50;

/// The chance of exactly each set of events, from the chance of any in each set, by inclusion and exclusion.
pub fn exact_sets<T>(unions: &[T], any: impl Fn(&T) -> f64) -> Vec<f64> {
    // Entry n starts as the chance of nothing outside set n. The 1 in that cancels everywhere but in entry 0.
    let mut chances: Vec<f64> = unions.iter().rev().map(|union| -any(union)).collect();
    for bit in 0..unions.len().trailing_zeros() {
        for set in (0..chances.len()).filter(|set| set >> bit & 1 == 1) {
            chances[set] -= chances[set ^ 1 << bit];
        }
    }
    chances[0] += 1.0;
    chances.into_iter().map(|chance| chance.max(0.0)).collect()
}

/// One counter.
pub struct Guarantee {
    pub after: u32,
    /// The counters that wait for only some of what it waits for. While one of them is due, that one pays for both.
    pub narrower: usize,
    /// The chance that its guaranteed drop has each set of events.
    pub pays: Vec<f64>,
}

/// What one roll does when a certain set of counters is due.
#[derive(Default)]
struct Roll {
    moves: Vec<Move>,
    /// The chance that it has the outcome only through pity, and the mean count that pity adds.
    gains: [f64; 2],
}

struct Move {
    resets: usize,
    chance: f64,
    /// The chance of these resets on a roll that lacks the outcome.
    missing: f64,
}

pub struct Chain {
    /// Each counter's `after`, and the worth of its digit. The longest counter's is the highest.
    digits: Vec<(usize, usize)>,
    states: usize,
    /// The longest counter's `after`, plus 1.
    cycle: usize,
    /// By the set of counters that are due.
    rolls: Vec<Roll>,
}

impl Chain {
    /// `luck` has the chance of each set of events without pity.
    pub fn new(luck: &[f64], counters: &[Guarantee]) -> Self {
        let mut digits: Vec<_> = counters.iter().map(|counter| (counter.after as usize, 0)).collect();
        let mut by_length: Vec<_> = digits.iter_mut().collect();
        by_length.sort();
        let (mut states, mut cycle) = (1, 1);
        for (after, worth) in by_length {
            *worth = states;
            cycle = *after + 1;
            states *= cycle;
        }
        Self { digits, states, cycle, rolls: (0..1 << counters.len()).map(|due| roll(luck, counters, due)).collect() }
    }

    fn due(&self, state: usize) -> usize {
        let digits = self.digits.iter().enumerate();
        digits.fold(0, |due, (bit, (after, worth))| due | usize::from(state / worth % (after + 1) == *after) << bit)
    }

    fn next(&self, state: usize, resets: usize) -> usize {
        let counting = self.digits.iter().enumerate().filter(|(bit, _)| resets >> bit & 1 == 0);
        counting.map(|(_, (after, worth))| (state / worth % (after + 1) + 1) * worth).sum()
    }

    /// The share of rolls, over a long run, on which each set of counters is due.
    ///
    /// The longest counter either counts up or starts again, so one pass through the states in order follows one of
    /// its cycles. Passes repeat until the other counters start each cycle in the same way.
    pub fn long_run(&self) -> Vec<f64> {
        let starts = self.states / self.cycle;
        let mut starting = vec![0.0; starts];
        starting[0] = 1.0;
        let mut work = 0;
        loop {
            let mut visits = starting.clone();
            visits.resize(self.states, 0.0);
            let mut restarting = vec![0.0; starts];
            let mut shares = vec![0.0; self.rolls.len()];
            for state in 0..self.states {
                let visit = visits[state];
                work += 1;
                if visit == 0.0 {
                    continue;
                }
                let due = self.due(state);
                shares[due] += visit;
                for step in &self.rolls[due].moves {
                    let next = self.next(state, step.resets);
                    *(if next < starts { &mut restarting[next] } else { &mut visits[next] }) += visit * step.chance;
                    work += 1;
                }
            }
            let change: f64 = starting.iter().zip(&restarting).map(|(old, new)| (old - new).abs()).sum();
            if change < 1e-10 || work > MAX_WORK {
                let total: f64 = shares.iter().sum();
                return shares.into_iter().map(|share| share / total).collect();
            }
            // Keeping some of the old start settles counters that would otherwise go round in step.
            for (old, new) in starting.iter_mut().zip(restarting) {
                *old += 0.7 * (new - *old);
            }
        }
    }

    /// Over a long run: the share of rolls that have the outcome only through pity, and the mean count that pity adds.
    pub fn gains(&self, long_run: &[f64]) -> [f64; 2] {
        [0, 1].map(|gain| self.rolls.iter().zip(long_run).map(|(roll, share)| roll.gains[gain] * share).sum())
    }

    /// The rolls that a new player needs for each chance. `share` is the outcome's over a long run.
    pub fn waits(&self, share: f64) -> Waits {
        let work_a_roll = if self.digits.len() == 1 { 1 } else { self.states * self.rolls[0].moves.len().max(1) };
        let rolls = (MAX_WORK / work_a_roll).min(FOLLOWED_CYCLES * self.cycle);
        let waiting = if self.digits.len() == 1 { self.waiting_on_one(rolls) } else { self.waiting_on_several(rolls) };

        let followed = waiting.len() - 1;
        // Whole cycles, since pity may come at the same point of each.
        let window = followed / self.cycle / 2 * self.cycle;
        let measured = 1.0 - libm::pow(waiting[followed] / waiting[followed - window], 1.0 / window as f64);
        let steady = if window > 0 && share > 1e-9 && measured > 0.0 { measured } else { share };
        WAIT_CHANCES.map(|chance| {
            let rolls = waiting.partition_point(|waiting| *waiting > 1.0 - chance + 1e-12);
            if rolls <= followed {
                return rolls as f32;
            }
            (followed as f64 + tries_for(1.0 - (1.0 - chance) / waiting[followed], steady)) as f32
        })
    }

    /// The chance of still lacking the outcome after 0, 1, 2... rolls, as far as it matters.
    fn waiting_on_several(&self, rolls: usize) -> Vec<f64> {
        let mut now = vec![0.0; self.states];
        now[0] = 1.0;
        let mut waiting = vec![1.0];
        while is_unfinished(&waiting, rolls) {
            let mut next = vec![0.0; self.states];
            for (state, chance) in now.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                for step in &self.rolls[self.due(state)].moves {
                    next[self.next(state, step.resets)] += chance * step.missing;
                }
            }
            waiting.push(next.iter().sum());
            now = next;
        }
        waiting
    }

    /// The same for one counter, in constant time for each roll: those who are due were reset `after` rolls ago.
    fn waiting_on_one(&self, rolls: usize) -> Vec<f64> {
        let missing = |due: usize, resets: usize| {
            self.rolls[due].moves.iter().find(|step| step.resets == resets).map_or(0.0, |step| step.missing)
        };
        let (counts_up, is_reset, is_paid) = (missing(0, 0), missing(0, 1), missing(1, 1));
        let after = self.cycle - 1;
        let reaches_due = libm::pow(counts_up, after as f64);
        let (mut waiting, mut reset) = (vec![1.0], vec![1.0]);
        while is_unfinished(&waiting, rolls) {
            let now = waiting.len() - 1;
            let due = now.checked_sub(after).map_or(0.0, |then| reset[then] * reaches_due);
            let early = (waiting[now] - due).max(0.0);
            reset.push(early * is_reset + due * is_paid);
            waiting.push(early * counts_up + reset[now + 1]);
        }
        waiting
    }
}

fn is_unfinished(waiting: &[f64], rolls: usize) -> bool {
    waiting.len() <= rolls && waiting[waiting.len() - 1] > 1.0 - WAIT_CHANCES[WAIT_CHANCES.len() - 1]
}

/// Takes the counters in turn, as a real roll does.
fn roll(luck: &[f64], counters: &[Guarantee], due: usize) -> Roll {
    let possible = |chances: &[f64]| chances.iter().copied().enumerate().filter(|it| it.1 > 0.0).collect::<Vec<_>>();
    let outcome = 1 << counters.len();
    let mut roll = Roll::default();
    // The events so far, and their chance.
    let mut paths = possible(luck);
    for (position, counter) in counters.iter().enumerate() {
        let own = 1 << position;
        for (events, chance) in std::mem::take(&mut paths) {
            if events & own != 0 || due & own == 0 || due & counter.narrower != 0 {
                paths.push((events, chance));
                continue;
            }
            for (paid, share) in possible(&counter.pays) {
                paths.push((events | paid, chance * share));
                if paid & outcome != 0 {
                    roll.gains[0] += if events & outcome == 0 { chance * share } else { 0.0 };
                    roll.gains[1] += chance * share;
                }
            }
        }
    }
    for (events, chance) in paths {
        let resets = (events | due) & !outcome;
        let missing = if events & outcome == 0 { chance } else { 0.0 };
        match roll.moves.iter_mut().find(|step| step.resets == resets) {
            Some(step) => {
                step.chance += chance;
                step.missing += missing;
            }
            None => roll.moves.push(Move { resets, chance, missing }),
        }
    }
    roll
}
