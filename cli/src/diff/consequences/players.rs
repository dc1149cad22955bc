//! The players for whom drop odds and rolls of gear are compared.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::loot::{LootInput, Looter, Reads};
use fwc_runtime::missions::Flag;
use fwc_runtime::{Bundle, Handle, Kind};

use super::Term;
use crate::figures::plainest_cases;

const MAX_PLAYERS: usize = 4096;
const MAX_VALUES_AN_INPUT: usize = 256;

/// Flags and inputs are named by their ids in the old bundle, which the new one knows too, unless they are new.
pub struct Player {
    pub level: u32,
    flags: Vec<String>,
    inputs: Vec<(String, f64)>,
}

impl Player {
    /// A flag or an input that the bundle lacks is left out.
    pub fn with_looter<T>(&self, bundle: &Bundle, ask: impl FnOnce(&Looter) -> T) -> T {
        let flags: Vec<Handle<Flag>> = self.flags.iter().filter_map(|id| bundle.find(id).ok()).collect();
        let inputs: Vec<_> =
            self.inputs.iter().filter_map(|(id, value)| Some((bundle.find(id).ok()?, *value))).collect();
        ask(&Looter::at_level(self.level).flags(&|flag| flags.contains(&flag)).inputs(&inputs))
    }

    pub fn terms(&self) -> Vec<Term> {
        let flags = (!self.flags.is_empty()).then(|| Term::Flags(self.flags.clone()));
        flags.into_iter().chain((!self.inputs.is_empty()).then(|| Term::Inputs(self.inputs.clone()))).collect()
    }
}

pub struct Players {
    /// The plainest first.
    pub list: Vec<Player>,
    /// Whether it has every combination of levels, flags and inputs that the two sides can tell apart.
    pub is_complete: bool,
}

/// `reads` has what the old side reads, and what the new one does.
pub fn players(reads: [Reads; 2], bundles: [&Bundle; 2]) -> Players {
    let (mut corners, mut middles) = (BTreeSet::new(), BTreeSet::new());
    let (mut flags, mut flag_sets) = (BTreeSet::new(), BTreeSet::new());
    let mut inputs = BTreeMap::<_, (Vec<f64>, Vec<f64>)>::new();
    for (reads, bundle) in reads.into_iter().zip(bundles) {
        let flag_id = |flag: &Handle<Flag>| old_id(*flag, bundle, bundles);
        corners.extend(reads.levels);
        // Weights can give the same odds at both ends of a slope and others between.
        middles.extend(reads.slopes.iter().map(|(from, to)| from.midpoint(*to)));
        flags.extend(reads.flags.iter().map(flag_id));
        flag_sets.extend(reads.flag_sets.iter().map(|set| set.iter().map(flag_id).collect::<Vec<_>>()));
        for (input, values) in reads.inputs {
            inputs.entry(old_id::<LootInput>(input, bundle, bundles)).or_default().0.extend(values);
        }
        for (input, shift) in reads.shifts {
            inputs.entry(old_id(input, bundle, bundles)).or_default().1.push(shift);
        }
    }
    let levels: Vec<u32> = corners.iter().chain(middles.difference(&corners)).copied().collect();
    let flags = Vec::from_iter(flags);
    let inputs: Vec<_> = inputs.into_iter().map(|(id, (named, shifts))| (id, input_values(named, &shifts))).collect();

    // An input's first position leaves it at its default.
    let lengths = inputs.iter().map(|(_, values)| values.len() + 1).chain(flags.iter().map(|_| 2));
    let lengths: Vec<_> = lengths.chain([levels.len()]).collect();
    let has_every_case = lengths.iter().copied().fold(1, usize::saturating_mul) <= MAX_PLAYERS;
    let player = |case: Vec<usize>| {
        let given = inputs.iter().zip(&case).filter(|(_, position)| **position > 0);
        let set = flags.iter().zip(&case[inputs.len()..]).filter(|(_, position)| **position > 0);
        Player {
            level: levels[case[case.len() - 1]],
            flags: set.map(|(flag, _)| flag.clone()).collect(),
            inputs: given.map(|((input, values), position)| (input.clone(), values[position - 1])).collect(),
        }
    };
    let mut list: Vec<_> = plainest_cases(&lengths, MAX_PLAYERS).into_iter().map(player).collect();
    if !has_every_case {
        // The plainest cases may never get to a gate that needs several flags, so those follow the single changes.
        let singles = list.len().min(lengths.iter().map(|length| length - 1).sum::<usize>() + 1);
        let sets = corners.iter().flat_map(|level| flag_sets.iter().map(move |set| (*level, set)));
        let sets = sets.map(|(level, set)| Player { level, flags: set.clone(), inputs: Vec::new() });
        list.splice(singles..singles, sets.take(MAX_PLAYERS));
    }
    let has_every_value = inputs.iter().all(|(_, values)| values.len() < MAX_VALUES_AN_INPUT);
    Players { list, is_complete: has_every_case && has_every_value }
}

/// The values that gates and curves name, those that `With`s shift to one of them, and then one between each two.
fn input_values(mut values: Vec<f64>, shifts: &[f64]) -> Vec<f64> {
    let tidy = |values: &mut Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values.dedup();
    };
    tidy(&mut values);
    for shift in shifts {
        if values.len() < MAX_VALUES_AN_INPUT {
            values.extend(values.iter().map(|value| value - shift).collect::<Vec<_>>());
            tidy(&mut values);
        }
    }
    values.extend(values.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect::<Vec<_>>());
    values
}

/// The id that a definition of either bundle had in the old one, if it was there.
fn old_id<K: Kind>(handle: Handle<K>, bundle: &Bundle, [old, new]: [&Bundle; 2]) -> String {
    let id = bundle.id(handle).unwrap_or_default();
    if old.find::<K>(id).is_ok() {
        return id.into();
    }
    let mut formers = new.former_ids::<K>().filter(|(former, now)| *now == id && old.find::<K>(*former).is_ok());
    formers.next().map_or(id, |(former, _)| former).into()
}
