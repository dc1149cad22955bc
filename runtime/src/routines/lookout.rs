//! Which far residents are worth looking at.
//!
//! Each viewer has an *anchor*, which follows it only once it has moved half the near radius. Residents within one and
//! a half radii of an anchor are *watched*, and nobody else can be near a viewer. A walker's path is straight, so the
//! moment at which it must be watched is known when it sets out. The rest need attention only when an anchor moves.

use glam::DVec2;

use super::agenda::Agenda;
use super::grid::Grid;
use super::roster::Roster;
use crate::combat::reserved::{Reserved, clone_by_field};
use crate::ground::{flat, is_position};

/// A tick allocates only for more viewers than this.
const RESERVED_VIEWERS: usize = 256;
/// Watching starts this much further out than it must, to allow for rounding.
const ALLOWANCE: f64 = 1.01;

/// Where a resident is on the ground, from `since` to `until`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Path {
    pub from: DVec2,
    /// Metres in a microsecond.
    pub velocity: DVec2,
    pub since: u64,
    pub until: u64,
}

impl Path {
    /// The first moment from `now` at which it is within `reach` of `center`. That may be rounded down.
    fn enters(&self, center: DVec2, reach: f64, now: u64) -> Option<u64> {
        let offset = self.from + self.velocity * (now - self.since) as f64 - center;
        if offset.length_squared() <= (reach * ALLOWANCE) * (reach * ALLOWANCE) {
            return Some(now);
        }
        let pace = self.velocity.length_squared();
        let nearest = -offset.dot(self.velocity) / pace;
        let room = reach * reach - (offset + self.velocity * nearest).length_squared();
        if !(nearest > 0.0 && room >= 0.0) {
            return None;
        }
        let moment = now.saturating_add(((nearest - (room / pace).sqrt()) as u64).max(1));
        (moment < self.until).then_some(moment)
    }
}

#[derive(Debug)]
pub(super) struct Lookout {
    /// How far a viewer may be from its anchor.
    leash: f64,
    /// How far from an anchor residents are watched.
    reach: f64,
    /// `None` for a viewer that has had no finite position.
    anchors: Reserved<Vec<Option<DVec2>>>,
    standing: Grid,
    walking: Roster<Path>,
    watched: Roster<()>,
}

clone_by_field!(Lookout { leash, reach, anchors, standing, walking, watched });

impl Lookout {
    pub fn new(near_radius: f64) -> Self {
        let leash = near_radius.max(1.0) / 2.0;
        Self {
            leash,
            reach: near_radius + leash,
            anchors: Reserved::new(RESERVED_VIEWERS),
            standing: Grid::new(2.0 * leash),
            walking: Roster::new(),
            watched: Roster::new(),
        }
    }

    pub fn grow(&mut self, capacity: usize) {
        self.standing.grow(capacity);
        self.walking.grow(capacity);
        self.watched.grow(capacity);
    }

    #[inline]
    pub fn watched(&self) -> &[(u32, ())] {
        self.watched.entries()
    }

    /// Whether someone this far from every viewer need not be watched.
    pub fn is_well_clear(&self, distance: f64) -> bool {
        distance > (self.reach + self.leash) * ALLOWANCE * ALLOWANCE
    }

    /// Takes a far resident's new path, which starts now. Returns when the resident must be filed again.
    pub fn file(&mut self, resident: u32, path: Path) -> u64 {
        self.remove(resident);
        if path.velocity == DVec2::ZERO {
            self.standing.insert(resident, path.from);
        } else {
            self.walking.set(resident, path);
        }
        match self.anchors.iter().flatten().filter_map(|anchor| path.enters(*anchor, self.reach, path.since)).min() {
            Some(moment) if moment > path.since => return moment,
            Some(_) => self.watched.set(resident, ()),
            None => {}
        }
        path.until
    }

    pub fn remove(&mut self, resident: u32) {
        self.standing.remove(resident);
        self.walking.remove(resident);
        self.watched.remove(resident);
    }

    /// Moves the anchor of each viewer that has left its own.
    #[inline]
    pub fn follow(&mut self, viewers: &[[f64; 3]], now: u64, agenda: &mut Agenda) {
        self.anchors.resize(viewers.len(), None);
        for (index, viewer) in viewers.iter().enumerate() {
            let is_held = |anchor: DVec2| anchor.distance_squared(flat(*viewer)) <= self.leash * self.leash;
            if !self.anchors[index].is_some_and(is_held) && is_position(*viewer) {
                self.anchors[index] = Some(flat(*viewer));
                self.survey(flat(*viewer), now, agenda);
            }
        }
    }

    fn survey(&mut self, anchor: DVec2, now: u64, agenda: &mut Agenda) {
        self.standing.visit_within(anchor, self.reach * ALLOWANCE, |resident| self.watched.set(resident, ()));
        for (resident, path) in self.walking.entries() {
            match path.enters(anchor, self.reach, now) {
                Some(moment) if moment > now => agenda.bring_forward(*resident, moment),
                Some(_) => self.watched.set(*resident, ()),
                None => {}
            }
        }
    }
}
