//! The weights of a catalog's members, any of which can follow a loot input or the gear's level.

use crate::Rng;
use crate::loot::format::{ArchivedWeighted, WeightCurveList};
use crate::loot::looter::Scope;
use crate::loot::weighted;

impl Scope<'_> {
    /// The weight of one member, which has `stored` unless a curve replaces it.
    pub(super) fn weight(&self, curves: &WeightCurveList, member: usize, stored: f64) -> f64 {
        match curves.get(member).and_then(|curve| curve.as_ref()) {
            Some(curve) if !self.passes_all() => self.value(curve),
            _ => stored,
        }
    }

    /// Each member of a draw, with its weight.
    pub(super) fn weights(
        &self,
        curves: &WeightCurveList,
        draw: &[ArchivedWeighted],
    ) -> impl Iterator<Item = (usize, f64)> + Clone {
        draw.iter().map(move |entry| (entry.value(), self.weight(curves, entry.value(), entry.weight.into())))
    }

    /// One member of a draw.
    #[inline(always)]
    pub(super) fn draw(&self, curves: &WeightCurveList, draw: &[ArchivedWeighted], rng: &mut Rng) -> usize {
        if curves.is_empty() { weighted::draw_value(draw, rng) } else { self.search(curves, draw, rng) }
    }

    #[cold]
    fn search(&self, curves: &WeightCurveList, draw: &[ArchivedWeighted], rng: &mut Rng) -> usize {
        // The compiler has checked that some weight is always above 0.
        weighted::search(self.weights(curves, draw), rng).unwrap_or(draw[0].value())
    }
}
