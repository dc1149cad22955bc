//! What playback asks of a simulation back end: plain data, with no knowledge of how it is carried out.
//!
//! An instance has a ring of slots for each emitter, at `slot * capacity` in that emitter's store. A
//! back end takes the rounds in order. Within one it takes the emitters in order, and for each it
//! updates or clears the old particles, then makes the births, then the children of reactions.

use super::format::{EffectRecord, EmitterRecord};
use super::pose::Transform;

/// Four 32-bit values, as shaders read them.
pub(crate) type Word = [u32; 4];

/// Slots of a ring, counted from `first` and wrapping round.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Window {
    pub first: u32,
    pub count: u32,
}

/// One step of one instance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tick {
    /// How many steps of this instance come before it.
    pub round: u32,
    pub slot: u32,
    /// Seconds. It is zero for a step that only clears or bursts.
    pub dt: f32,
    /// Where the instance's state at the end of the step starts in [`Work::states`].
    pub state: u32,
    rings: u32,
}

/// What a step does to one emitter's ring.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RingTick {
    /// Whether to free every slot, in place of the update.
    pub clear: bool,
    /// The slots that may be taken when the step begins.
    pub window: Window,
    /// How many births playback asks for. At most the capacity.
    pub born: u32,
    /// Whether reactions may add to it.
    pub fed: bool,
}

impl RingTick {
    /// The slots that may be taken once the step's births are made.
    pub fn window_after(&self, emitter: &EmitterRecord) -> Window {
        if emitter.causes.is_empty() {
            Window { count: (self.window.count + self.born).min(emitter.capacity), ..self.window }
        } else if self.fed || self.window.count + self.born > 0 {
            Window { first: 0, count: emitter.capacity }
        } else {
            Window::default()
        }
    }
}

/// Births spread evenly from a first to a last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Births {
    pub tick: u32,
    pub emitter: u32,
    pub state: u32,
    pub count: u32,
    /// The first one's place in the ring. In a ring that reactions feed, it counts from the back end's own head.
    pub place: u32,
    pub first_id: u32,
    /// How many births ago the first one's stream last gave birth, or 0.
    pub link: u32,
    /// Seconds after the step's start.
    pub moments: [f32; 2],
    pub poses: [Transform; 2],
    /// Whether they are one burst, and not a stretch of a stream.
    pub is_burst: bool,
}

/// Values that parameters have for one burst or stream only: each one's first float, its width and its value.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrides(pub [Option<(u16, u8, [f32; 4])>; Self::MAX]);

impl Overrides {
    pub const MAX: usize = 4;

    pub fn is_empty(&self) -> bool {
        self.0[0].is_none()
    }
}

/// Everything that has happened to one effect's instances since a back end last looked.
#[derive(Debug, Default)]
pub(crate) struct Work {
    pub ticks: Vec<Tick>,
    pub births: Vec<Births>,
    /// Instance states. See [`StateLayout`].
    pub states: Vec<Word>,
    /// Births that were dropped because one step asked for more than a ring holds.
    pub overflow: u32,
    /// The cues that the instance being updated has passed.
    pub cues: Vec<u32>,
    /// Batches of the present step whose state is still to be copied, with the game's values in it.
    pub overridden: Vec<(usize, Overrides)>,
    rings: Vec<RingTick>,
    /// Each instance's latest tick.
    latest: Vec<Option<u32>>,
}

impl Work {
    /// Makes room for a few ordinary frames of this many instances.
    pub fn reserve(&mut self, effect: &EffectRecord, instances: usize) {
        fn hold<T>(list: &mut Vec<T>, length: usize) {
            list.reserve(length.saturating_sub(list.len()));
        }
        let ticks = 2 * instances;
        self.latest.resize(instances, None);
        hold(&mut self.ticks, ticks);
        hold(&mut self.cues, 2 * effect.timeline.cues.len());
        hold(&mut self.overridden, 4);

        hold(&mut self.rings, ticks * effect.emitters.len());
        hold(&mut self.births, ticks * (effect.emitters.len() + effect.timeline.events.len().min(8)));
        hold(&mut self.states, ticks * StateLayout::of(effect).words as usize);
    }

    pub fn latest(&self, slot: u32) -> Option<u32> {
        self.latest[slot as usize]
    }

    /// Adds a tick of no length.
    pub fn begin(&mut self, slot: u32, rings: impl Iterator<Item = RingTick>) -> u32 {
        let round = self.latest(slot).map_or(0, |tick| self.ticks[tick as usize].round + 1);
        let tick = self.ticks.len() as u32;
        self.ticks.push(Tick { round, slot, dt: 0.0, state: 0, rings: self.rings.len() as u32 });
        self.rings.extend(rings);
        self.latest[slot as usize] = Some(tick);
        tick
    }

    pub fn ring(&self, tick: &Tick, emitter: usize) -> &RingTick {
        &self.rings[tick.rings as usize + emitter]
    }

    pub fn ring_mut(&mut self, tick: u32, emitter: usize) -> &mut RingTick {
        &mut self.rings[self.ticks[tick as usize].rings as usize + emitter]
    }

    /// Gives each overridden batch a copy of its state, which has now been written, with the game's values in it.
    pub fn apply_overrides(&mut self, layout: StateLayout) {
        for (batch, overrides) in self.overridden.drain(..) {
            let copy = self.states.len();
            let state = std::mem::replace(&mut self.births[batch].state, copy as u32) as usize;
            self.states.extend_from_within(state..state + layout.words as usize);
            let floats = self.states[copy + 1..].as_flattened_mut();
            for (offset, width, value) in overrides.0.into_iter().flatten() {
                let width = usize::from(width);
                floats[usize::from(offset)..][..width].copy_from_slice(&value.map(f32::to_bits)[..width]);
            }
        }
    }

    /// Copies what a back end reads. The rest is used only within a step.
    pub fn copy_from(&mut self, other: &Self) {
        let Self { ticks, births, states, overflow, rings, latest, cues: _, overridden: _ } = other;
        copy_list(&mut self.ticks, ticks);
        copy_list(&mut self.births, births);
        copy_list(&mut self.states, states);
        copy_list(&mut self.rings, rings);
        copy_list(&mut self.latest, latest);
        self.overflow = *overflow;
    }

    pub fn clear(&mut self) {
        for tick in self.ticks.drain(..) {
            self.latest[tick.slot as usize] = None;
        }
        self.births.clear();
        self.states.clear();
        self.rings.clear();

        self.overflow = 0;
    }
}

/// The copy gets all the source's room, so that it allocates only after the source has.
pub(super) fn copy_list<T: Copy>(copy: &mut Vec<T>, source: &Vec<T>) {
    copy.clear();
    copy.reserve_exact(source.capacity());
    copy.extend_from_slice(source);
}

/// An instance's state is a header, then its parameters, then four words for each emitter and mesh: position and
/// scale; rotation; velocity and seed; spin and, for a mesh, age.
///
/// The header is its time, its generation, 1 if its events are reported, and 0. The renderer puts the instance's point
/// lights in the middle two when it draws, and the place of its skinned vertices in the last when it simulates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StateLayout {
    first_part: u32,
    pub words: u32,
}

impl StateLayout {
    pub fn of(effect: &EffectRecord) -> Self {
        let first_part = 1 + effect.parameter_floats().div_ceil(4) as u32;
        Self { first_part, words: first_part + 4 * (effect.emitters.len() + effect.meshes.len()) as u32 }
    }

    pub fn part(self, part: usize) -> u32 {
        self.first_part + 4 * part as u32
    }
}

/// The hash behind every seed. The shaders have the same function. A particle that playback asks for
/// has the seed `scramble(part_seed ^ scramble(id))`.
pub(crate) fn scramble(value: u32) -> u32 {
    let a = (value ^ (value >> 16)).wrapping_mul(0x7feb_352d);
    let b = (a ^ (a >> 15)).wrapping_mul(0x846c_a68b);
    b ^ (b >> 16)
}

/// A number from `min` to `max`, from random bits. The shaders have the same function.
pub(crate) fn random_count(bits: u32, min: u32, max: u32) -> u32 {
    min + bits % (max - min).saturating_add(1)
}
