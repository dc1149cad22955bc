//! Combining odds where no `Limit` applies, so that each outcome needs only its mean and its chance.

use std::collections::HashMap;
use std::rc::Rc;

use super::chance::{self, Chance, Chances, Race};
use super::plan::Rule;

pub fn combine<K: Ord + Copy>(rule: Rule<K>, mut parts: Vec<Rc<Chances<K>>>) -> Rc<Chances<K>> {
    Rc::new(match rule {
        Rule::Drop(_, outcomes) => outcomes.into_iter().collect(),
        Rule::All if parts.len() == 1 => return parts.remove(0),
        Rule::All | Rule::Limit => all(parts),
        Rule::Mix(shares, _) => mixed(parts, shares),
        Rule::Distinct(race) => distinct(&parts, &race),
        Rule::Repeat { max: 0, .. } => Chances::new(),
        Rule::Repeat { min, max } => {
            let mut chances = all(parts);
            for once in chances.values_mut() {
                let expected = once.expected * ((f64::from(min) + f64::from(max)) / 2.0);
                *once = Chance::new(expected, chance::repeated(once.at_least_one, min, max));
            }
            chances
        }
    })
}

/// The smaller parts are added to the largest, so a long chain of tables is not copied at each link.
fn all<K: Ord + Copy>(mut parts: Vec<Rc<Chances<K>>>) -> Chances<K> {
    let Some(largest) = (0..parts.len()).max_by_key(|part| parts[*part].len()) else { return Chances::new() };
    let mut chances = Rc::unwrap_or_clone(parts.swap_remove(largest));
    for (outcome, part) in parts.iter().flat_map(|part| part.iter()) {
        let sum = chances.entry(*outcome).or_default();
        *sum = Chance::new(sum.expected + part.expected, chance::either(sum.at_least_one, part.at_least_one));
    }
    chances
}

/// Each part with its own chance, when no two can both drop an outcome.
fn mixed<K: Ord + Copy>(parts: Vec<Rc<Chances<K>>>, shares: impl IntoIterator<Item = f64>) -> Chances<K> {
    let mut parts: Vec<_> = parts.into_iter().zip(shares).filter(|(_, share)| *share > 0.0).collect();
    let Some(largest) = (0..parts.len()).max_by_key(|part| parts[*part].0.len()) else { return Chances::new() };
    let (largest, share) = parts.swap_remove(largest);
    let mut chances = Rc::unwrap_or_clone(largest);
    for part in chances.values_mut() {
        *part = Chance::new(share * part.expected, share * part.at_least_one);
    }
    for (part, share) in parts {
        for (outcome, part) in part.iter() {
            let sum = chances.entry(*outcome).or_default();
            *sum = Chance::new(sum.expected + share * part.expected, sum.at_least_one + share * part.at_least_one);
        }
    }
    chances
}

fn distinct<K: Ord + Copy>(parts: &[Rc<Chances<K>>], race: &Race) -> Chances<K> {
    if parts.iter().all(|part| part.is_empty()) {
        return Chances::new();
    }
    let mut chances = mixed(parts.to_vec(), race.drawn_before_any_hit(&vec![0.0; parts.len()]));
    // Where several entries can drop an outcome, only the first that does may count toward its chance.
    // Outcomes that come from the same entries with the same chances share one integral.
    let mut known = HashMap::new();
    for (outcome, odds) in &mut chances {
        let hits: Vec<_> = parts.iter().map(|part| part.get(outcome).map_or(0.0, |odds| odds.at_least_one)).collect();
        if hits.iter().filter(|hit| **hit > 0.0).count() > 1 {
            let any_hit = || race.drawn_before_any_hit(&hits).iter().zip(&hits).map(|(first, hit)| first * hit).sum();
            let key: Vec<_> = hits.iter().map(|hit| hit.to_bits()).collect();
            odds.at_least_one = f64::min(*known.entry(key).or_insert_with(any_hit), 1.0);
        }
    }
    chances
}
