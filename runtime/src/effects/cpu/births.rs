//! New particles: those that playback asks for and the children of reactions. The rules and the seeds
//! are those of the shaders' `spawn` and `react`.

use glam::{Affine3A, Vec3};

use super::kernel::{
    AGE, ATTRIBUTES, Births, Block, END, EVENTS, ID, LANES, LIFETIME, LINK, ORIGIN, POSITION, Row, SEED, Simulator,
};
use super::ring::{BORN, Before, COLLIDED, COLLISIONS_SHIFT, DIED, LEFTOVER_SHIFT, MOVED, Ring, between};
use super::state::{PartState, matrix};
use crate::effects::format::{CauseRecord, EmitterRecord, Trigger};
use crate::effects::pose::Transform;
use crate::effects::work::{self, Window, random_count, scramble};

struct Birth {
    slot: u32,
    id: u32,
    seed: u32,
    link: u32,
    /// Seconds since the birth; negative if it is still to come.
    age: f32,
    pose: Affine3A,
    /// Its index in its burst, and the burst's size.
    burst: [u32; 2],
}

/// Gathers births until there are enough for a block, so that they are vectorised too.
pub(super) struct Spawner<'a> {
    ring: &'a mut Ring,
    emitter: &'a EmitterRecord,
    simulator: Simulator,
    state: &'a PartState<'a>,
    /// One block, with at least the ring's rows.
    rows: &'a mut [Row],
    births: Births,
    slots: [u32; LANES],
    count: usize,
}

impl<'a> Spawner<'a> {
    pub fn new(
        ring: &'a mut Ring,
        emitter: &'a EmitterRecord,
        simulator: Simulator,
        state: &'a PartState<'a>,
        rows: &'a mut [Row],
    ) -> Self {
        Self { ring, emitter, simulator, state, rows, births: Births::default(), slots: [0; LANES], count: 0 }
    }

    /// Makes a batch of births, spread evenly from its first to its last, in a step of `dt` seconds.
    pub fn spawn(mut self, batch: &work::Births, dt: f32) {
        let mut place = batch.place;
        if !self.emitter.causes.is_empty() {
            self.ring.born = self.ring.born.max(batch.place + batch.count);
            place += self.ring.head;
        }
        let [first_age, last_age] = batch.moments.map(|moment| (dt - moment).max(0.0));
        let [first, last] = batch.poses;
        let still = (first == last).then(|| matrix(first));
        for index in 0..batch.count {
            let share = index as f32 * (1.0 / (batch.count - 1).max(1) as f32);
            let id = batch.first_id.wrapping_add(index);
            self.add(Birth {
                slot: (place + index) % self.ring.capacity,
                id,
                seed: scramble(self.state.seed ^ scramble(id)),
                link: if index == 0 { batch.link } else { 1 },
                burst: if batch.is_burst { [index, batch.count] } else { [0, 1] },
                age: first_age + (last_age - first_age) * share,
                pose: still.unwrap_or_else(|| {
                    let rotation = first.rotation.lerp(last.rotation, share);
                    matrix(Transform {
                        position: first.position.lerp(last.position, share),
                        rotation,
                        scale: first.scale + (last.scale - first.scale) * share,
                    })
                }),
            });
        }
        self.flush();
    }

    /// Makes the children of what `parents` did in this step. `frame` leads from their space to the world.
    pub fn react(
        mut self,
        cause: &CauseRecord,
        parent: &EmitterRecord,
        parents: &Ring,
        window: Window,
        frame: Affine3A,
    ) {
        let trigger = match cause.trigger {
            Trigger::Birth => BORN,
            Trigger::Death => DIED,
            Trigger::Collision => COLLIDED,
            Trigger::Life => MOVED,
        };
        self.births.given = (0..).zip(&cause.inherited).map(|(float, &word)| u32::from(word != 0) << float).sum();
        let velocity = parent.layout.attributes.iter().find(|attribute| attribute.name == "velocity");
        let velocity = velocity.and_then(|velocity| cause.inherited.iter().position(|&word| word == velocity.word));
        let mut pose = matrix(self.state.pose);

        for slot in parents.slots(window).filter(|&slot| parents.bits(EVENTS, slot) & trigger != 0) {
            let events = parents.bits(EVENTS, slot);
            let collision = if trigger == COLLIDED { events >> COLLISIONS_SHIFT & 0xff } else { 0 };
            let event_seed = scramble(parents.bits(SEED, slot) ^ scramble(cause.salt.wrapping_add(collision)));
            if collision > cause.times || (event_seed >> 8) as f32 >= cause.chance * 16_777_216.0 {
                continue;
            }
            // The stretch of its life that the parent has just covered.
            let end = parents.last_point(slot);
            let start = if trigger & (BORN | MOVED) == 0 {
                end
            } else {
                parents.vector(ORIGIN, slot).extend(parents.get(ORIGIN + 3, slot))
            };
            let due_by = |age: f32| ((age / cause.interval) as u32).min(cause.count);
            let count = random_count(scramble(!event_seed), cause.min_count, cause.count);
            let numbers = if trigger == MOVED { due_by(start.w)..due_by(end.w) } else { 0..count };
            let room = numbers.len().min(self.ring.capacity.saturating_sub(self.ring.born) as usize);
            self.ring.overflow += (numbers.len() - room) as u64;

            for (child, number) in numbers.take(room).enumerate() {
                let (moment, position) = if trigger == MOVED {
                    let moment = (number + 1) as f32 * cause.interval;
                    (moment, between(start, end, moment))
                } else {
                    (start.w + number as f32 * cause.interval, start)
                };
                pose.translation = frame.transform_point3(position.truncate()).into();
                self.inherit(cause, parents, slot, velocity, frame);
                let place = (self.ring.head + self.ring.born) % self.ring.capacity;
                self.ring.born += 1;
                self.add(Birth {
                    slot: place,
                    id: parents.bits(ID, slot).wrapping_mul(cause.count).wrapping_add(number),
                    seed: scramble(event_seed.wrapping_add(number + 1)),
                    link: (child > 0).into(),
                    burst: [number, count],
                    age: end.w - moment + (events >> LEFTOVER_SHIFT) as f32 * 1e-6,
                    pose,
                });
            }
        }
        self.flush();
    }

    /// Hands a parent's attributes to the next birth. `velocity` is where that lies among them.
    fn inherit(&mut self, cause: &CauseRecord, parents: &Ring, slot: u32, velocity: Option<usize>, frame: Affine3A) {
        let (inherited, lane) = (&mut self.births.inherited, self.count);
        inherited
            .iter_mut()
            .zip(&cause.inherited)
            .for_each(|(lanes, &word)| lanes[lane] = parents.attribute(word, slot));
        if let Some([x, y, z, ..]) = velocity.map(|float| &mut inherited[float..]) {
            [x[lane], y[lane], z[lane]] = frame.transform_vector3(Vec3::new(x[lane], y[lane], z[lane])).into();
        }
    }

    fn add(&mut self, birth: Birth) {
        let lane = self.count;
        self.slots[lane] = birth.slot;
        for (row, bits) in
            [(ID, birth.id), (SEED, birth.seed), (LINK, birth.link), (AGE, birth.age.to_bits()), (EVENTS, 0)]
        {
            self.rows[row].0[lane] = f32::from_bits(bits);
        }
        self.births.matrix.iter_mut().zip(birth.pose.to_cols_array()).for_each(|(lanes, cell)| lanes[lane] = cell);
        self.births.burst_index[lane] = birth.burst[0] as f32;
        self.births.burst_count[lane] = birth.burst[1] as f32;
        self.count += 1;
        if self.count == LANES {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let count = std::mem::take(&mut self.count);
        if count == 0 {
            return;
        }
        let mut block = Block::new(self.rows, 1);
        (self.simulator.spawn)(&self.state.part, &self.births, &mut block);
        let [ages, lifetimes, x, y, z] =
            [AGE, LIFETIME, POSITION, POSITION + 1, POSITION + 2].map(|row| block.load(row));
        // Even a life of no length takes one step, in which it is born and dies.
        let end = |i: usize| {
            let lifetime = if (x[i] + y[i] + z[i] + lifetimes[i]).is_finite() { lifetimes[i] } else { 0.0 };
            lifetime.max(f32::MIN_POSITIVE)
        };
        block.store(END, std::array::from_fn(end));
        block.store(AGE, ages.map(|age| age.min(0.0)));
        let before = Before::all(&block);
        let hits = (self.simulator.advance_exactly)(&self.state.part, &mut block, &ages.map(|age| age.max(0.0)));

        for (lane, &slot) in self.slots[..count].iter().enumerate() {
            // A particle that died in this step keeps its slot until its reactions have seen it.
            if self.ring.is_present(slot) || self.ring.bits(EVENTS, slot) & DIED != 0 {
                self.ring.overflow += 1;
                if !self.emitter.replace_oldest {
                    continue;
                }
            }
            for row in (0..ORIGIN).chain(ATTRIBUTES..self.ring.row_count()) {
                self.ring.set(row, slot, self.rows[row].0[lane]);
            }
            self.ring.births += 1;
            self.ring.remember(self.state, slot, before[lane], true, hits[lane] != 0.0);
        }
    }
}
