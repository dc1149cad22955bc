//! Weighted draws in constant time, through alias tables that the compiler builds.

use std::hint::select_unpredictable;

use super::format::ArchivedWeighted;
use crate::Rng;
use crate::bundle::verify::{Verified, require};

#[allow(missing_docs)]
impl ArchivedWeighted {
    #[inline]
    pub fn value(&self) -> usize {
        self.value.to_native() as usize
    }
}

/// Draws that may land on a closed entry before the open ones are searched instead.
pub(super) const QUICK_TRIES: usize = 4;

/// Checks that a list can be drawn from, and that `allows` each of its values.
#[inline]
pub(crate) fn verify(entries: &[ArchivedWeighted], allows: impl Fn(usize) -> bool) -> Verified {
    let is_sound = |entry: &ArchivedWeighted| {
        entries.get(entry.alias.to_native() as usize).is_some_and(|alias| alias.value == entry.alias_value)
            && (0.0..=1e9).contains(&entry.weight.to_native())
            && allows(entry.value())
    };
    require(!entries.is_empty() && entries.iter().all(is_sound), "a weighted list is malformed")
}

/// A column of a verified list, and whether the draw fell on that entry's own share of it.
#[inline(always)]
fn draw_column(entries: &[ArchivedWeighted], rng: &mut Rng) -> (usize, bool) {
    // One draw serves twice: the product's high half is the column, and its low half is uniform within it.
    let product = u128::from(rng.next_u64()) * entries.len() as u128;
    let column = (product >> 64) as usize;
    (column, (product as u64) < entries[column].threshold.to_native())
}

/// The position of one entry of a verified list.
#[inline]
fn draw(entries: &[ArchivedWeighted], rng: &mut Rng) -> usize {
    let (column, is_own) = draw_column(entries, rng);
    select_unpredictable(is_own, column, entries[column].alias.to_native() as usize)
}

/// The value of one entry of a verified list.
#[inline(always)]
pub(crate) fn draw_value(entries: &[ArchivedWeighted], rng: &mut Rng) -> usize {
    let (column, is_own) = draw_column(entries, rng);
    // A select would be made into a choice of address, which puts the load after the comparison.
    let both = u64::from(entries[column].alias_value.to_native()) << 32 | u64::from(entries[column].value.to_native());
    (both >> (32 * u32::from(!is_own))) as u32 as usize
}

/// As `draw`, among the positions that are open. `None` when none with any weight is.
#[inline]
pub(crate) fn draw_among(
    entries: &[ArchivedWeighted],
    rng: &mut Rng,
    is_open: impl Fn(usize) -> bool,
) -> Option<usize> {
    // Drawing again and searching each give the open entries their exact shares, so any mix of the two does.
    let quick = (0..QUICK_TRIES).map(|_| draw(entries, rng)).find(|position| is_open(*position));
    quick.or_else(|| {
        let open = entries.iter().enumerate().filter(|(position, _)| is_open(*position));
        search(open.map(|(position, entry)| (position, entry.weight.to_native())), rng)
    })
}

/// A weighted draw in linear time, for weights that are only known now. `None` when none is above 0.
#[inline]
pub(crate) fn search<T>(choices: impl Iterator<Item = (T, f64)> + Clone, rng: &mut Rng) -> Option<T> {
    let choices = choices.filter(|(_, weight)| *weight > 0.0);
    let mut rest = rng.unit() * choices.clone().map(|(_, weight)| weight).sum::<f64>();
    let mut chosen = None;
    for (choice, weight) in choices {
        chosen = Some(choice);
        rest -= weight;
        if rest < 0.0 {
            break;
        }
    }
    chosen
}

/// A whole number from `min` to `max`. A fixed one draws nothing.
#[inline]
pub(super) fn between(min: u32, max: u32, rng: &mut Rng) -> u32 {
    if min == max { min } else { min + rng.below(u64::from(max - min) + 1) as u32 }
}
