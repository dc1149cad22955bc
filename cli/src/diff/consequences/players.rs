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

/// The values to try on one axis: those that show most changes, and then those that it takes to be sure.
struct Axis<T> {
    values: Vec<T>,
    coarse: usize,
    is_complete: bool,
}

/// What gates, curves and `With`s say of one input.
#[derive(Default)]
struct Named {
    values: Vec<f64>,
    shifts: Vec<f64>,
    /// `None` if no curve follows it.
    steps: Option<Vec<f64>>,
}

/// `reads` has what the old side reads, and what the new one does. At most `spare` players are for the finer cases.
pub fn players(reads: [Reads; 2], bundles: [&Bundle; 2], spare: usize) -> Players {
    let (mut corners, mut slopes) = (BTreeSet::new(), BTreeSet::new());
    let (mut flags, mut flag_sets) = (BTreeSet::new(), BTreeSet::new());
    let mut inputs = BTreeMap::<_, Named>::new();
    let has_every_step = reads.iter().all(|reads| !reads.lacks_steps);
    for (reads, bundle) in reads.into_iter().zip(bundles) {
        let flag_id = |flag: &Handle<Flag>| old_id(*flag, bundle, bundles);
        let input_id = |input: Handle<LootInput>| old_id(input, bundle, bundles);
        corners.extend(reads.levels);
        slopes.extend(reads.slopes);
        flags.extend(reads.flags.iter().map(flag_id));
        flag_sets.extend(reads.flag_sets.iter().map(|set| set.iter().map(flag_id).collect::<Vec<_>>()));
        for (input, values) in reads.inputs {
            inputs.entry(input_id(input)).or_default().values.extend(values);
        }
        for (input, shift) in reads.shifts {
            inputs.entry(input_id(input)).or_default().shifts.push(shift);
        }
        for (input, steps) in reads.steps {
            inputs.entry(input_id(input)).or_default().steps.get_or_insert_default().extend(steps);
        }
    }
    let levels = levels(&corners, &slopes);
    let flags = Vec::from_iter(flags);
    let inputs: Vec<_> = inputs.into_iter().map(|(id, named)| (id, input_values(named))).collect();

    // An input's first position leaves it at its default.
    let [coarse, fine] = [false, true].map(|is_fine| {
        let of_inputs = inputs.iter().map(|(_, axis)| 1 + if is_fine { axis.values.len() } else { axis.coarse });
        let of_levels = if is_fine { levels.values.len() } else { levels.coarse };
        of_inputs.chain(flags.iter().map(|_| 2)).chain([of_levels]).collect::<Vec<_>>()
    });
    let count = |lengths: &[usize]| lengths.iter().copied().fold(1, usize::saturating_mul);
    let player = |case: Vec<usize>| {
        let given = inputs.iter().zip(&case).filter(|(_, position)| **position > 0);
        let set = flags.iter().zip(&case[inputs.len()..]).filter(|(_, position)| **position > 0);
        Player {
            level: levels.values[case[case.len() - 1]],
            flags: set.map(|(flag, _)| flag.clone()).collect(),
            inputs: given.map(|((input, axis), position)| (input.clone(), axis.values[position - 1])).collect(),
        }
    };
    let mut list: Vec<_> = plainest_cases(&coarse, MAX_PLAYERS).into_iter().map(player).collect();
    let room = MAX_PLAYERS.min(list.len().saturating_add(spare));
    if count(&coarse) > MAX_PLAYERS {
        // The plainest cases may never get to a gate that needs several flags, so those follow the single changes.
        let singles = list.len().min(coarse.iter().map(|length| length - 1).sum::<usize>() + 1);
        let sets = corners.iter().flat_map(|level| flag_sets.iter().map(move |set| (*level, set)));
        let sets = sets.map(|(level, set)| Player { level, flags: set.clone(), inputs: Vec::new() });
        list.splice(singles..singles, sets.take(MAX_PLAYERS));
    } else if fine != coarse {
        let is_fine = |case: &Vec<usize>| case.iter().zip(&coarse).any(|(position, length)| position >= length);
        let left = room - list.len();
        list.extend(plainest_cases(&fine, room).into_iter().filter(is_fine).take(left).map(player));
    }
    let has_every_value = has_every_step && levels.is_complete && inputs.iter().all(|(_, axis)| axis.is_complete);
    Players { list, is_complete: count(&fine) <= room && has_every_value }
}

/// Off a slope, the odds stay as they are from one corner to the next. On one, any level may be the one that differs,
/// since counts are rounded.
fn levels(corners: &BTreeSet<u32>, slopes: &BTreeSet<(u32, u32)>) -> Axis<u32> {
    let mut values = Vec::from_iter(corners.iter().copied());
    // The ends of each slope are corners.
    let spans = corners.iter().copied().zip(corners.iter().copied().skip(1));
    let spans: Vec<_> = spans.filter(|(from, to)| slopes.iter().any(|it| it.0 <= *from && *to <= it.1)).collect();
    let mut seen = corners.clone();
    // A gate may shut at the end of a span, and weights can give the same odds at both ends and others between.
    let telling = spans.iter().flat_map(|(from, to)| [to - 1, from.midpoint(*to)]);
    values.extend(telling.filter(|level| seen.insert(*level)));
    let coarse = values.len();
    let rest = spans.iter().flat_map(|(from, to)| *from..*to).filter(|level| !seen.contains(level));
    values.extend(rest.take(MAX_PLAYERS));
    Axis { is_complete: values.len() < coarse + MAX_PLAYERS, values, coarse }
}

/// The values that gates and curves name, and one between each two. The finer ones add the steps of counts, and a
/// second value between each two, since curves that mirror each other meet in the middle.
fn input_values(Named { values, shifts, steps }: Named) -> Axis<f64> {
    let between =
        |values: &[f64], share: f64| Vec::from_iter(values.windows(2).map(|it| it[0] * (1.0 - share) + it[1] * share));
    let named = shifted(values.clone(), &shifts);
    let mut is_complete = named.len() < MAX_VALUES_AN_INPUT;
    let middles = between(&named, 0.5);
    let mut all = [named, middles].concat();
    let coarse = all.len();
    if let Some(steps) = steps {
        let edges = shifted([values, steps].concat(), &shifts);
        is_complete &= edges.len() < MAX_VALUES_AN_INPUT;
        let mut finer = [between(&edges, 0.5), between(&edges, 0.37), edges].concat();
        finer.retain(|value| !all.contains(value));
        all.extend(finer);
    }
    Axis { values: all, coarse, is_complete }
}

/// Rising, with those that `With`s shift to one of them.
fn shifted(mut values: Vec<f64>, shifts: &[f64]) -> Vec<f64> {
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
