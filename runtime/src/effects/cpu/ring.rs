//! One instance's particles of one emitter, and what their trails and reactions need to remember.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::kernel::{
    AGE, ATTRIBUTES, Block, END, EVENTS, ID, LANES, LIFETIME, LINK, NEVER, ORIGIN, POSITION, Part, Row, SEED, Simulator,
};
use super::ribbon::RibbonPlace;
use super::state::PartState;
use crate::effects::ParticleEventKind;
use crate::effects::format::{EmitterRecord, TrailRecord};
use crate::effects::reports::{MAX_REPORTS, Report};
use crate::effects::work::{Window, Word};

// A particle's events, as the shaders keep them: what happened in its last step, then its collisions so
// far, then the microseconds from its death to the step's end.
pub(super) const BORN: u32 = 1;
pub(super) const DIED: u32 = 2;
pub(super) const COLLIDED: u32 = 4;
pub(super) const MOVED: u32 = 8;
pub(super) const COLLISIONS_SHIFT: u32 = 4;
pub(super) const LEFTOVER_SHIFT: u32 = 12;
const COLLISIONS: u32 = 0xff << COLLISIONS_SHIFT;

#[derive(Debug, Default)]
pub(super) struct Ring {
    rows: Vec<Row>,
    /// Blocks in each row.
    stride: usize,
    pub capacity: u32,
    trail: Option<TrailRecord>,
    /// For each slot, its position and age at each multiple of its trail's interval.
    history: Vec<Vec4>,
    keeps_events: bool,
    /// For each slot, if its ribbons are measured.
    pub ribbon: Vec<RibbonPlace>,
    reporting: Reporting,
    /// Events that the simulation has yet to collect. It never grows.
    pub reports: Vec<Report>,
    pub lost_reports: u64,
    /// Where births go in a ring that reactions feed, and how many this step has made.
    pub head: u32,
    pub born: u32,
    /// Births that took a slot, and births that found none free.
    pub births: u64,
    pub overflow: u64,
}

/// What an emitter reports.
#[derive(Clone, Copy, Debug, Default)]
struct Reporting {
    collisions: bool,
    deaths: bool,
    local_space: bool,
    /// The word of the attribute.
    velocity: Option<u32>,
}

/// A particle before a step.
#[derive(Clone, Copy)]
pub(super) struct Before {
    pub position: Vec3,
    pub age: f32,
    pub end: f32,
}

impl Before {
    pub fn all(block: &Block) -> [Before; LANES] {
        let [x, y, z, age, end] = [POSITION, POSITION + 1, POSITION + 2, AGE, END].map(|row| block.load(row));
        std::array::from_fn(|i| Before { position: Vec3::new(x[i], y[i], z[i]), age: age[i], end: end[i] })
    }
}

impl TrailRecord {
    pub(super) fn interval(&self) -> f32 {
        self.seconds / self.segments as f32
    }

    /// How many are drawn: the recorded points, and the two ends that slide between them.
    pub(super) fn joints(&self) -> usize {
        self.segments as usize + 2
    }
}

impl Ring {
    pub fn new(emitter: &EmitterRecord, attributes: usize) -> Self {
        // An odd stride keeps the rows from falling on the same sets of the cache.
        let stride = (emitter.capacity as usize).div_ceil(LANES) | 1;
        let mut ring = Self {
            rows: vec![Row::default(); stride * (ATTRIBUTES + attributes)],
            stride,
            capacity: emitter.capacity,
            trail: emitter.trail,
            history: vec![
                Vec4::ZERO;
                emitter.trail.map_or(0, |trail| (trail.segments as usize + 1) * emitter.capacity as usize)
            ],
            keeps_events: emitter.layout.events.is_some(),
            ribbon: vec![RibbonPlace::default(); emitter.layout.ribbon.map_or(0, |_| emitter.capacity as usize)],
            reporting: Reporting {
                collisions: emitter.reports_collisions,
                deaths: emitter.reports_deaths,
                local_space: emitter.local_space,
                velocity: emitter.layout.attributes.iter().find(|it| it.name == "velocity").map(|it| it.word),
            },
            reports: Vec::with_capacity(if emitter.reports() {
                (4 * emitter.capacity as usize).min(MAX_REPORTS)
            } else {
                0
            }),
            ..Self::default()
        };
        ring.clear();
        ring
    }

    pub fn clear(&mut self) {
        self.rows[AGE * self.stride..][..self.stride].fill(Row([NEVER; LANES]));
        self.rows[EVENTS * self.stride..][..self.stride].fill(Row::default());
        self.head = 0;
        self.born = 0;
    }

    #[cfg(feature = "wgpu-30")]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + size_of_val(&self.history[..])
    }

    pub fn row_count(&self) -> usize {
        self.rows.len() / self.stride
    }

    pub fn get(&self, row: usize, slot: u32) -> f32 {
        self.rows[row * self.stride + slot as usize / LANES].0[slot as usize % LANES]
    }

    pub fn set(&mut self, row: usize, slot: u32, value: f32) {
        self.rows[row * self.stride + slot as usize / LANES].0[slot as usize % LANES] = value;
    }

    pub fn bits(&self, row: usize, slot: u32) -> u32 {
        self.get(row, slot).to_bits()
    }

    pub fn vector(&self, row: usize, slot: u32) -> Vec3 {
        Vec3::new(self.get(row, slot), self.get(row + 1, slot), self.get(row + 2, slot))
    }

    pub fn block(&mut self, index: usize) -> Block<'_> {
        Block::new(&mut self.rows[index..], self.stride)
    }

    pub fn is_alive(&self, slot: u32) -> bool {
        (0.0..self.get(END, slot)).contains(&self.get(AGE, slot))
    }

    /// Whether the slot is taken. A dead particle keeps it until its trail has gone.
    pub fn is_present(&self, slot: u32) -> bool {
        self.get(AGE, slot) < self.get(END, slot) + self.trail.map_or(0.0, |trail| trail.seconds)
    }

    /// Its last position, and the age at which it got there.
    pub fn last_point(&self, slot: u32) -> Vec4 {
        self.vector(POSITION, slot).extend(self.get(AGE, slot).min(self.get(END, slot)).max(0.0))
    }

    /// Slots in the order of their births.
    pub fn slots(&self, window: Window) -> impl Iterator<Item = u32> + use<> {
        let wrapped = (window.first + window.count).saturating_sub(self.capacity);
        (window.first..window.first + window.count - wrapped).chain(0..wrapped)
    }

    /// The blocks that hold a window, each once.
    pub fn blocks(&self, window: Window) -> [Range<usize>; 2] {
        let (first, end) = (window.first as usize, (window.first + window.count) as usize);
        let start = first / LANES;
        let wrapped = end.saturating_sub(self.capacity as usize).div_ceil(LANES).min(start);
        if window.count == 0 {
            [0..0, 0..0]
        } else {
            [start..end.min(self.capacity as usize).div_ceil(LANES), 0..wrapped]
        }
    }

    pub fn update(&mut self, simulator: Simulator, state: &PartState, window: Window, dt: f32) {
        let part = &state.part;
        for blocks in self.blocks(window) {
            if !self.keeps_events && self.trail.is_none() {
                if dt > 0.0 {
                    self.advance_plainly(simulator, part, blocks, dt);
                }
                continue;
            }
            for index in blocks {
                for events in &mut self.rows[EVENTS * self.stride + index].0 {
                    *events = f32::from_bits(events.to_bits() & COLLISIONS);
                }
                if dt > 0.0 {
                    let before = Before::all(&self.block(index));
                    let hits = (simulator.advance_exactly)(part, &mut self.block(index), &[dt; LANES]);
                    for lane in 0..LANES {
                        self.remember(
                            state,
                            (index * LANES + lane) as u32,
                            before[lane],
                            before[lane].age < 0.0,
                            hits[lane] != 0.0,
                        );
                    }
                }
            }
        }
    }

    /// For an emitter whose dead are never read.
    fn advance_plainly(&mut self, simulator: Simulator, part: &Part, mut blocks: Range<usize>, dt: f32) {
        while let Some(index) = blocks.next() {
            let block = self.block(index);
            if block.has_unborn() {
                (simulator.advance_exactly)(part, &mut self.block(index), &[dt; LANES]);
            } else if block.has_living() {
                blocks.start =
                    (simulator.advance_evenly)(part, part.numbers, &mut self.rows, self.stride, index..blocks.end, dt);
            }
        }
    }

    /// Notes what the step that a particle has just taken did, for its trail and its reactions.
    pub fn remember(&mut self, state: &PartState, slot: u32, before: Before, is_newborn: bool, was_hit: bool) {
        let after = self.get(AGE, slot);
        if !(before.age < before.end && after >= 0.0) {
            return;
        }
        let (start, end) = (before.position.extend(before.age.max(0.0)), self.last_point(slot));
        if let Some(trail) = self.trail {
            self.extend_trail(trail, slot, start, end, is_newborn);
        }
        if !self.keeps_events {
            return;
        }
        (ORIGIN..).zip(start.to_array()).for_each(|(row, value)| self.set(row, slot, value));
        let mut events = self.bits(EVENTS, slot) | MOVED | if is_newborn { BORN } else { 0 };
        if was_hit && events & COLLISIONS != COLLISIONS {
            events += COLLIDED + (1 << COLLISIONS_SHIFT);
        }
        if after >= self.get(END, slot) {
            events |= DIED | (((after - end.w) * 1e6) as u32) << LEFTOVER_SHIFT;
        }
        self.set(EVENTS, slot, f32::from_bits(events));
        if was_hit && self.reporting.collisions {
            self.report(ParticleEventKind::Collision, state, slot);
        }
        if events & DIED != 0 && self.reporting.deaths {
            self.report(ParticleEventKind::Death, state, slot);
        }
    }

    fn report(&mut self, kind: ParticleEventKind, state: &PartState, slot: u32) {
        let Some(generation) = state.heard_generation else { return };
        if self.reports.len() == self.reports.capacity() {
            self.lost_reports += 1;
            return;
        }
        let mut position = self.vector(POSITION, slot);
        let read = |word: u32| Vec3::from([0, 1, 2].map(|axis| self.attribute(word + axis, slot)));
        let mut velocity = self.reporting.velocity.map_or(Vec3::ZERO, read);
        if self.reporting.local_space {
            position = state.pose.position + state.pose.rotation * position * state.pose.scale;
            velocity = state.pose.rotation * velocity * state.pose.scale;
        }
        // The simulation knows whose ring this is, and fills in the rest.
        let (position, velocity) = (position.into(), velocity.into());
        self.reports.push(Report { kind, pool: 0, emitter: 0, slot: 0, generation, position, velocity });
    }

    fn history_index(trail: TrailRecord, slot: u32, point: u32) -> usize {
        slot as usize * (trail.segments as usize + 1) + (point % (trail.segments + 1)) as usize
    }

    fn extend_trail(&mut self, trail: TrailRecord, slot: u32, start: Vec4, end: Vec4, is_newborn: bool) {
        if is_newborn {
            self.history[Self::history_index(trail, slot, 0)] = start;
        }
        let last = (end.w / trail.interval()) as u32;
        let first = ((start.w / trail.interval()) as u32).saturating_add(1).max(last.saturating_sub(trail.segments));
        for point in first..=last {
            self.history[Self::history_index(trail, slot, point)] =
                between(start, end, point as f32 * trail.interval());
        }
    }

    /// Where a particle was at an age that its trail still covers.
    pub fn position_at(&self, trail: TrailRecord, slot: u32, age: f32) -> Vec3 {
        let head = self.last_point(slot);
        let newest = (head.w / trail.interval()) as u32;
        let point = ((age / trail.interval()) as u32).clamp(newest.saturating_sub(trail.segments), newest);
        let end = if point == newest { head } else { self.history[Self::history_index(trail, slot, point + 1)] };
        between(self.history[Self::history_index(trail, slot, point)], end, age).truncate()
    }

    /// Fills one slot as the shaders lay it out. It leaves out the events, which no look reads.
    pub fn write_slot(&self, emitter: &EmitterRecord, slot: u32, out: &mut [Word]) {
        if !self.is_present(slot) {
            return out.fill([0; 4]);
        }
        let (layout, age, end) = (&emitter.layout, self.get(AGE, slot), self.get(END, slot));
        if let Some(trail) = self.trail {
            for (word, point) in out.iter_mut().rev().zip(0..=trail.segments) {
                *word = self.history[Self::history_index(trail, slot, point)].to_array().map(f32::to_bits);
            }
        }
        if let (Some(group), Some(place)) = (layout.ribbon, self.ribbon.get(slot as usize)) {
            out[group as usize] = [0, place.along.to_bits(), place.distance.to_bits(), 0];
        }
        // A zero word marks a free slot, so an age of zero is stored as minus zero.
        out[0] = self.vector(POSITION, slot).extend(if age == 0.0 { -0.0 } else { age }).to_array().map(f32::to_bits);
        let words = out.as_flattened_mut();
        for (word, row) in [(layout.lifetime, LIFETIME), (layout.id, ID), (layout.seed, SEED), (layout.link, LINK)] {
            if let Some(word) = word {
                words[word as usize] = self.bits(row, slot);
            }
        }
        if let Some(word) = layout.ended {
            let ended = if age < end { NEVER } else { end };
            words[word as usize] = ended.to_bits();
        }
        for word in layout.attributes.iter().flat_map(|attribute| attribute.word..attribute.word + attribute.width) {
            words[word as usize] = self.attribute(word, slot).to_bits();
        }
    }

    /// An attribute's float, by its word in the shaders' layout, where attributes follow position and age.
    pub fn attribute(&self, word: u32, slot: u32) -> f32 {
        let row = (word as usize).checked_sub(4).map(|float| ATTRIBUTES + float);
        row.filter(|&row| row < self.row_count()).map_or(0.0, |row| self.get(row, slot))
    }
}

/// The point at an age on the line between two others, which have their ages in `w`.
pub(super) fn between(start: Vec4, end: Vec4, age: f32) -> Vec4 {
    start.lerp(end, ((age - start.w) / (end.w - start.w).max(1e-9)).clamp(0.0, 1.0))
}
