//! The probability that odds are made of. Every formula adds only positive terms, so a chance of one
//! in a trillion keeps all its digits.

use std::collections::BTreeMap;

/// How often one roll of a node drops something.
#[derive(Clone, Copy, Default)]
pub struct Chance {
    pub expected: f64,
    pub at_least_one: f64,
}

impl Chance {
    /// Rounding can leave a sum of shares a hair above 1.
    pub fn new(expected: f64, at_least_one: f64) -> Self {
        Self { expected, at_least_one: at_least_one.min(1.0) }
    }
}

pub type Chances<K> = BTreeMap<K, Chance>;

/// The chance of either of two independent events.
pub fn either(a: f64, b: f64) -> f64 {
    a + (1.0 - a) * b
}

/// A run of independent tries with the same chance.
#[derive(Clone, Copy, Default)]
pub struct Tries {
    count: f64,
    /// The chance of any hit.
    pub hit: f64,
    /// The sum of `hit` over the shorter runs, from no tries up.
    shorter_hits: f64,
    /// The mean number of tries made, stopping at the first hit.
    pub mean_wait: f64,
}

impl Tries {
    /// By doubling, so that it takes time in proportion to the digits of `count`.
    pub fn of(chance: f64, count: u64) -> Self {
        let one = Self { count: 1.0, hit: chance, shorter_hits: 0.0, mean_wait: 1.0 };
        (0..u64::BITS - count.leading_zeros()).rev().fold(Self::default(), |run, bit| {
            let doubled = run.then(run);
            if count >> bit & 1 == 1 { doubled.then(one) } else { doubled }
        })
    }

    fn then(self, next: Self) -> Self {
        Self {
            count: self.count + next.count,
            hit: either(self.hit, next.hit),
            shorter_hits: self.shorter_hits + next.count * self.hit + (1.0 - self.hit) * next.shorter_hits,
            mean_wait: self.mean_wait + (1.0 - self.hit) * next.mean_wait,
        }
    }
}

/// The chance of any hit when every number of tries from `min` to `max` is equally likely.
pub fn repeated(chance: f64, min: u32, max: u32) -> f64 {
    let further = Tries::of(chance, u64::from(max - min) + 1);
    either(Tries::of(chance, min.into()).hit, further.shorter_hits / further.count)
}

/// A weighted draw without replacement, of `min` to `max` entries.
///
/// Summing over the orders of drawing takes exponential time. But the draw is the same as a race in
/// which each entry arrives after an exponential wait with its weight as the rate, and at any one
/// time the entries are independent. That leaves one smooth integral over time, which the trapezium
/// rule gives to the last few bits of an `f64`.
pub struct Race {
    /// Logarithms of the shares of the total weight, which may be too far apart for an `f64`.
    log_rates: Vec<f64>,
    /// For each count of earlier arrivals, the chance that the draw wants another entry.
    wants_more: Vec<f64>,
}

impl Race {
    /// Every weight is above 0.
    pub fn new(weights: &[f64], min: usize, max: usize) -> Self {
        let log_total = libm::log(weights.iter().sum());
        let wants_more = |earlier: usize| (max + 1 - min.max(earlier + 1)) as f64 / (max + 1 - min) as f64;
        Self {
            log_rates: weights.iter().map(|weight| libm::log(*weight) - log_total).collect(),
            wants_more: (0..max.min(weights.len())).map(wants_more).collect(),
        }
    }

    /// For each entry, the chance that it is drawn with no hit from an entry drawn before it, where
    /// `hits` has each entry's chance of a hit once drawn. With no hits, that is its chance of being drawn.
    pub fn drawn_before_any_hit(&self, hits: &[f64]) -> Vec<f64> {
        let (entries, counts) = (self.log_rates.len(), self.wants_more.len());
        let mut drawn = vec![0.0; entries];
        if counts == 0 {
            return drawn;
        }
        let mut moments = vec![Moment::default(); entries];
        // Row i, column c: the chance that c of the entries before i have arrived, all missing.
        let mut before = vec![0.0; entries * counts];
        before[0] = 1.0;

        for (log_time, width) in self.times() {
            for ((moment, log_rate), hit) in moments.iter_mut().zip(&self.log_rates).zip(hits) {
                *moment = Moment::at(log_rate + log_time, *hit);
            }
            for (entry, moment) in moments[..entries - 1].iter().enumerate() {
                let (row, next) = before[entry * counts..].split_at_mut(counts);
                next[0] = row[0] * moment.waiting;
                for count in 1..counts {
                    next[count] = row[count] * moment.waiting + row[count - 1] * moment.missed;
                }
            }
            // Given c arrivals before an entry: the chance that those after it leave room, all missing.
            let mut room = self.wants_more.clone();
            for ((drawn, moment), row) in drawn.iter_mut().zip(&moments).zip(before.chunks(counts)).rev() {
                *drawn += width * moment.arriving * row.iter().zip(&room).map(|(a, b)| a * b).sum::<f64>();
                for count in 0..counts {
                    room[count] = room[count] * moment.waiting + room.get(count + 1).unwrap_or(&0.0) * moment.missed;
                }
            }
        }
        drawn
    }

    /// The mean of a sum over the entries drawn. Each adds its series in `own`, times the series in `earlier` of every
    /// entry drawn before it.
    pub fn sum_over_drawn(&self, earlier: &[&[f64]], own: &[&[f64]], terms: usize) -> Vec<f64> {
        self.integrate(earlier, own, &self.wants_more, terms)
    }

    /// The mean product of the series of all the entries drawn.
    pub fn product_of_drawn(&self, series: &[&[f64]], terms: usize) -> Vec<f64> {
        let wants = |count: usize| self.wants_more.get(count).copied().unwrap_or(0.0);
        let is_last: Vec<_> = (0..self.wants_more.len()).map(|count| wants(count) - wants(count + 1)).collect();
        let mut product = self.integrate(series, series, &is_last, terms);
        product[0] += 1.0 - wants(0);
        product
    }

    /// As `sum_over_drawn`, where an entry that arrives after n others counts with the weight at n.
    fn integrate(&self, earlier: &[&[f64]], own: &[&[f64]], weights: &[f64], terms: usize) -> Vec<f64> {
        let mut sum = vec![0.0; terms];
        if weights.is_empty() {
            return sum;
        }
        // Row n of each is for n of the entries so far having arrived. In `marked`, one more is arriving now.
        let mut plain = vec![0.0; weights.len() * terms];
        let mut marked = plain.clone();
        for (log_time, width) in self.times() {
            plain.fill(0.0);
            marked.fill(0.0);
            plain[0] = 1.0;
            for ((log_rate, earlier), own) in self.log_rates.iter().zip(earlier).zip(own) {
                let moment = Moment::at(log_rate + log_time, 0.0);
                moment.advance(&mut marked, earlier);
                for (marked, plain) in marked.chunks_mut(terms).zip(plain.chunks(terms)) {
                    add_product(marked, plain, own, moment.arriving);
                }
                moment.advance(&mut plain, earlier);
            }
            for (marked, weight) in marked.chunks(terms).zip(weights) {
                add_product(&mut sum, &[1.0], marked, width * weight);
            }
        }
        sum
    }

    /// The logarithm of each time at which the integrand is taken, with its weight in the sum.
    fn times(&self) -> impl Iterator<Item = (f64, f64)> {
        // The integrand narrows as more entries are drawn. After 40 mean waits an entry has arrived.
        let step = 0.2 / libm::sqrt(self.wants_more.len() as f64);
        let last = libm::log(40.0) - self.log_rates.iter().copied().fold(0.0, f64::min);
        let points = (0..).map(move |index| -4.0 + step * f64::from(index));
        // This change of variable makes both tails vanish double-exponentially.
        let changed = move |point: f64| (point - libm::exp(-point), step * (1.0 + libm::exp(-point)));
        points.take_while(move |point| *point < last + 1.0).map(changed)
    }
}

/// Adds `scale` times the product of two series, as far as `sum` goes.
pub fn add_product(sum: &mut [f64], a: &[f64], b: &[f64], scale: f64) {
    for (shift, a) in a.iter().enumerate().take(sum.len()).filter(|(_, a)| **a != 0.0) {
        for (sum, b) in sum[shift..].iter_mut().zip(b) {
            *sum += scale * a * b;
        }
    }
}

/// One entry at one time in the race.
#[derive(Clone, Copy, Default)]
struct Moment {
    waiting: f64,
    /// The density of its arrival, per unit of the logarithm of time.
    arriving: f64,
    /// It has arrived and did not hit.
    missed: f64,
}

impl Moment {
    /// `log_waits` is the logarithm of the time, counted in the entry's mean waits.
    fn at(log_waits: f64, hit: f64) -> Self {
        let waits = libm::exp(log_waits.min(700.0));
        let waiting = libm::exp(-waits);
        Self { waiting, arriving: waits * waiting, missed: -libm::expm1(-waits) * (1.0 - hit) }
    }

    /// Takes this entry into rows of series, one row for each count of arrivals. If it has arrived, it brings `series`.
    fn advance(&self, rows: &mut [f64], series: &[f64]) {
        let terms = series.len();
        for count in (0..rows.len() / terms).rev() {
            let (fewer, rest) = rows.split_at_mut(count * terms);
            let row = &mut rest[..terms];
            for term in row.iter_mut() {
                *term *= self.waiting;
            }
            if let Some(one_fewer) = fewer.rchunks(terms).next() {
                add_product(row, series, one_fewer, self.missed);
            }
        }
    }
}
