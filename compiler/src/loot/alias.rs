//! Builds the alias tables that weighted draws use.

use fwc_runtime::loot::format::Weighted;

/// Vose's method, over `(value, weight)` pairs of which at least one weighs more than 0.
pub fn table(entries: impl IntoIterator<Item = (usize, f64)>) -> Vec<Weighted> {
    let whole = |(position, (value, weight)): (usize, (usize, f64))| Weighted {
        threshold: u64::MAX,
        weight,
        alias: position as u32,
        value: value as u32,
        alias_value: value as u32,
    };
    let mut table: Vec<_> = entries.into_iter().enumerate().map(whole).collect();
    let total: f64 = table.iter().map(|entry| entry.weight).sum();
    let mut fill: Vec<_> = table.iter().map(|entry| entry.weight / total * table.len() as f64).collect();
    let (mut short, mut long): (Vec<_>, Vec<_>) = (0..table.len()).partition(|column| fill[*column] < 1.0);
    // Rounding can leave the last short columns whole. Weightless ones go first, so they never are.
    short.sort_by_key(|column| table[*column].weight == 0.0);
    while let (Some(&donor), Some(column)) = (long.last(), short.pop()) {
        table[column].threshold = (fill[column] * u64::MAX as f64) as u64;
        (table[column].alias, table[column].alias_value) = (donor as u32, table[donor].value);
        fill[donor] -= 1.0 - fill[column];
        if fill[donor] < 1.0 {
            short.extend(long.pop());
        }
    }
    table
}
