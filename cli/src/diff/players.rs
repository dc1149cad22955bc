//! The players whose drop odds are compared.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::loot::{LootInput, LootTable, Looter, Reads, TableOdds, every_table_odds};
use fwc_runtime::missions::Flag;
use fwc_runtime::{Bundle, Error, Handle, Kind};

/// Each costs a pass over every table of both bundles.
const MAX_LEVELS: usize = 16;
const MAX_OTHERS: usize = 48;

/// Flags and inputs are named by their ids in the old bundle, which the new one knows too, unless they are new.
#[derive(Clone, Default)]
pub struct Player {
    pub level: u32,
    pub flags: Vec<String>,
    pub inputs: Vec<(String, f64)>,
}

impl Player {
    /// A flag or an input that the bundle lacks is left out.
    pub fn odds(&self, bundle: &Bundle) -> Vec<(Handle<LootTable>, TableOdds)> {
        let flags: Vec<Handle<Flag>> = self.flags.iter().filter_map(|id| bundle.find(id).ok()).collect();
        let inputs: Vec<_> =
            self.inputs.iter().filter_map(|(id, value)| Some((bundle.find(id).ok()?, *value))).collect();
        every_table_odds(bundle, &Looter::at_level(self.level).flags(&|flag| flags.contains(&flag)).inputs(&inputs))
    }
}

/// The plainest first: each level at which the odds change. Then, at the first and last of those, each flag alone,
/// each input at each value that the tables name, and all flags together. Also says whether any were left out.
pub fn players(old: &Bundle, new: &Bundle) -> Result<(Vec<Player>, bool), Error> {
    let (mut levels, mut flags, mut inputs) = (BTreeSet::new(), BTreeSet::new(), BTreeMap::<_, Vec<f64>>::new());
    for bundle in [old, new] {
        let reads = Reads::of(bundle, bundle.all());
        levels.extend(reads.levels);
        for flag in reads.flags {
            flags.insert(old_id::<Flag>(bundle.id(flag)?, old, new));
        }
        for (input, values) in reads.inputs {
            inputs.entry(old_id::<LootInput>(bundle.id(input)?, old, new)).or_default().extend(values);
        }
    }

    let mut variations: Vec<_> =
        flags.iter().map(|flag| Player { flags: vec![flag.clone()], ..Player::default() }).collect();
    for (input, mut values) in inputs {
        values.sort_by(f64::total_cmp);
        values.dedup();
        variations.extend(
            values.into_iter().map(|value| Player { inputs: vec![(input.clone(), value)], ..Player::default() }),
        );
    }
    if flags.len() > 1 {
        variations.push(Player { flags: flags.into_iter().collect(), ..Player::default() });
    }
    let ends: BTreeSet<_> = levels.first().into_iter().chain(levels.last()).copied().collect();
    let is_cut = levels.len() > MAX_LEVELS || ends.len() * variations.len() > MAX_OTHERS;
    let others =
        ends.into_iter().flat_map(|level| variations.iter().map(move |other| Player { level, ..other.clone() }));
    let plain = levels.into_iter().take(MAX_LEVELS).map(|level| Player { level, ..Player::default() });
    Ok((plain.chain(others.take(MAX_OTHERS)).collect(), is_cut))
}

/// The id that a definition of either bundle had in the old one, if it was there.
fn old_id<K: Kind>(id: &str, old: &Bundle, new: &Bundle) -> String {
    if old.find::<K>(id).is_ok() {
        return id.into();
    }
    let mut formers = new.former_ids::<K>().filter(|(former, now)| *now == id && old.find::<K>(*former).is_ok());
    formers.next().map_or(id, |(former, _)| former).into()
}
