//! The compiler's alias tables. A unit test there would make the tests compile the whole crate a second time.

#[path = "../../../compiler/src/loot/alias.rs"]
mod alias;

#[test]
fn each_entry_owns_its_share_of_the_columns() {
    let lists: [&[f64]; 5] =
        [&[1.0], &[3.0, 0.5], &[0.0, 1.0, 0.0, 0.1, 0.1], &[1e-12, 1e9, 7.0], &[0.1, 0.1, 0.1, 0.0, 0.1, 0.2]];
    for weights in lists {
        let table = alias::table(weights.iter().copied().enumerate());
        let mut shares = vec![0.0; weights.len()];
        for (column, entry) in table.iter().enumerate() {
            let own = entry.threshold as f64 / u64::MAX as f64;
            shares[column] += own / weights.len() as f64;
            shares[entry.alias as usize] += (1.0 - own) / weights.len() as f64;
        }
        for (share, weight) in shares.iter().zip(weights) {
            assert!((share - weight / weights.iter().sum::<f64>()).abs() < 1e-15, "{weights:?}: {shares:?}");
            assert!(*weight > 0.0 || *share == 0.0);
        }
    }
}
