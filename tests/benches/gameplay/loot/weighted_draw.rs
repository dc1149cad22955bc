//! One whole roll of a table of 1,000 items, its drop read back, against a bare alias index.

use std::convert::Infallible;
use std::hint::black_box;

use fwc_runtime::Rng;
use fwc_runtime::loot::{Drops, Loot, LootTable};
use fwc_tests::{bundle_from_json, get, timing};
use rand::TryRng;
use rand_distr::Distribution;
use rand_distr::weighted::WeightedAliasIndex;
use serde_json::{Value, json};

const ENTRIES: usize = 1000;
const DRAWS: usize = 200_000;

pub fn run() {
    let mut rng = Rng::from_seed(1);
    let weights: Vec<_> = (0..ENTRIES).map(|_| 1 + rng.below(100) as u32).collect();
    let table = table(&weights);
    let mut drops = Drops::for_table(&table);
    // Whole weights are the index's fastest form.
    let index = WeightedAliasIndex::new(weights.clone()).unwrap();

    let ours = || {
        let (table, mut rng, mut counts) = (black_box(&table), Rng::from_seed(2), [0u32; ENTRIES]);
        for _ in 0..DRAWS {
            table.roll(&mut rng, &mut drops);
            if let Some(Loot::Item { item, .. }) = drops.iter().next() {
                counts[item.index()] += 1;
            }
        }
        counts
    };
    let baseline = || {
        let (index, mut rng, mut counts) = (black_box(&index), SameGenerator(Rng::from_seed(2)), [0u32; ENTRIES]);
        for _ in 0..DRAWS {
            counts[index.sample(&mut rng)] += 1;
        }
        counts
    };
    let (ours, baseline) = timing::compare("weighted_draw", 200, DRAWS, ours, baseline);

    let total = f64::from(weights.iter().sum::<u32>());
    for (count, weight) in ours.iter().zip(&weights).chain(baseline.iter().zip(&weights)) {
        let expected = DRAWS as f64 * f64::from(*weight) / total;
        assert!((f64::from(*count) - expected).abs() < 6.0 * expected.sqrt(), "{count} draws, not about {expected}");
    }
}

fn table(weights: &[u32]) -> LootTable {
    // Padded, so that an item's handle is its position here.
    let id = |index: usize| format!("item_{index:04}");
    let items: Value = (0..weights.len()).map(|index| (id(index), json!({}))).collect();
    let entry = |(index, weight)| json!({ "weight": weight, "drop": { "Item": id(index) } });
    let entries: Value = weights.iter().enumerate().map(entry).collect();
    let content = json!({ "items": items, "loot_tables": { "wide": { "drop": { "OneOf": entries } } } });
    get(&bundle_from_json(&content), "wide")
}

struct SameGenerator(Rng);

impl TryRng for SameGenerator {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.0.next_u64() >> 32) as u32)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.next_u64())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| self.0.next_u64() as u8);
        Ok(())
    }
}
