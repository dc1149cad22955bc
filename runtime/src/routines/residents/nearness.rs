//! Turning residents near and far.

use super::resident::Resident;
use super::{ResidentEvent, Residents};
use crate::ground::{distance, is_position};

impl Residents {
    /// The pinned come first. Those who leave go next, which makes room for those who come.
    pub(super) fn switch(&mut self, viewers: &[[f64; 3]], on_event: &mut impl FnMut(ResidentEvent)) {
        let mut switches = self.population.max_switches();
        let budget = self.population.budget().map_or(u64::MAX, u64::from);
        while switches > 0
            && let Some(&index) = self.summoned.first()
        {
            self.turn_near(index, on_event);
            switches -= 1;
        }
        let mut place = 0;
        while switches > 0
            && let Some(&index) = self.near.get(place)
        {
            if self.unpinned(index).is_some_and(|one| self.distance(one, viewers) > self.population.far_radius()) {
                self.turn_far(index, on_event);
                switches -= 1;
            } else {
                place += 1;
            }
        }
        while switches > 0
            && self.near_cost > budget
            && let Some(index) = self.costliest(viewers)
        {
            self.turn_far(index, on_event);
            switches -= 1;
        }
        if switches == 0 {
            return;
        }
        self.find_candidates(viewers, budget);
        for place in 0..self.candidates.len() {
            let index = self.candidates[place].1;
            if switches > 0 && self.unpinned(index).is_some_and(|one| self.fits(one, budget)) {
                self.turn_near(index, on_event);
                switches -= 1;
            }
        }
    }

    fn unpinned(&self, index: u32) -> Option<&Resident> {
        self.slots[index as usize].as_ref().filter(|resident| !resident.is_pinned)
    }

    fn cost(&self, resident: &Resident) -> u64 {
        self.bundle.record(resident.routine).cost.to_native().into()
    }

    fn fits(&self, resident: &Resident, budget: u64) -> bool {
        self.cost(resident) <= budget.saturating_sub(self.near_cost)
    }

    /// To the nearest viewer.
    fn distance(&self, resident: &Resident, viewers: &[[f64; 3]]) -> f64 {
        let position = resident.position(&self.bundle, self.now);
        let viewers = viewers.iter().filter(|viewer| is_position(**viewer));
        viewers.map(|viewer| distance(position, *viewer)).fold(f64::INFINITY, f64::min)
    }

    /// Of those who cost the same, the farthest.
    fn costliest(&self, viewers: &[[f64; 3]]) -> Option<u32> {
        let near = self.near.iter().filter_map(|&index| Some((index, self.unpinned(index)?)));
        let ranked = near.map(|(index, one)| (self.cost(one), self.distance(one, viewers), index));
        let worst = ranked.filter(|(cost, ..)| *cost > 0).max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        worst.map(|(.., index)| index)
    }

    /// Lists the far residents who are within the near radius and fit the budget, nearest first.
    fn find_candidates(&mut self, viewers: &[[f64; 3]], budget: u64) {
        self.candidates.clear();
        // Backwards, since filing one again moves the last into its place.
        for place in (0..self.lookout.watched().len()).rev() {
            let (index, ()) = self.lookout.watched()[place];
            let Some(resident) = self.unpinned(index) else { continue };
            let distance = self.distance(resident, viewers);
            if distance <= self.population.near_radius() && self.fits(resident, budget) {
                self.candidates.push((distance, index));
            } else if self.lookout.is_well_clear(distance) {
                self.refile(index);
            }
        }
        self.candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    }

    fn turn_near(&mut self, index: u32, on_event: &mut impl FnMut(ResidentEvent)) {
        self.edit(index, |resident, _, _| resident.is_near = true);
        if let Some(resident) = self.id_at(index)
            && let Some(position) = self.position(resident)
        {
            on_event(ResidentEvent::TurnedNear { resident, position });
        }
    }

    fn turn_far(&mut self, index: u32, on_event: &mut impl FnMut(ResidentEvent)) {
        self.edit(index, |resident, bundle, now| {
            resident.is_near = false;
            if let Some(body) = resident.body.take() {
                resident.stray_from(body, bundle, now);
            }
        });
        if let Some(resident) = self.id_at(index) {
            on_event(ResidentEvent::TurnedFar { resident });
        }
    }
}
