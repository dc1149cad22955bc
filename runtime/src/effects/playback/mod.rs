//! The state of one instance. It turns time and the host's calls into [`Work`].

mod clock;
mod emission;
mod extent;
mod posing;
mod prewarm;
mod ring;
mod shown;
mod step;
mod succession;
mod track;

use std::mem::take;

use glam::Vec3;

pub(crate) use self::emission::HostEmission;
use self::emission::Stream;
pub(crate) use self::extent::Extent;
use self::extent::History;
use self::posing::{LivePose, Skin};
use self::ring::Ring;
use super::format::{EffectRecord, NEVER};
use super::pose::Transform;
use super::work::{RingTick, Window, Work, copy_list};

/// Where an instance's timeline is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// The slot holds no instance.
    Free,
    Ready,
    Playing,
    Finished,
}

/// How much of itself an instance may show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Throttle {
    /// Multiplies rates and bursts.
    pub density: f32,
    /// The share of each ring that may fill.
    pub capacity: f32,
    /// Parts of a higher detail are left out.
    pub detail: u8,
}

impl Throttle {
    pub const FULL: Self = Self { density: 1.0, capacity: 1.0, detail: u8::MAX };
}

/// A part's linear and angular velocity, in the world.
#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    velocity: Vec3,
    spin: Vec3,
}

#[derive(Debug)]
pub(crate) struct Playback {
    pub slot: u32,
    /// Counts the slot's tenants, so that an old handle is refused.
    pub generation: u32,
    pub phase: Phase,
    /// Whether it is despawned once drained.
    pub transient: bool,
    /// Whether it has played or emitted since it was last reported as drained.
    pub busy: bool,
    pub paused: bool,
    /// Whether it is paused because no camera sees it.
    pub is_asleep: bool,
    pub layers: u32,
    pub skin: Skin,
    /// Whether the present step is one that the game hears of, and not part of a seek or a prewarm.
    is_heard: bool,
    pub time_scale: f32,
    pub significance: f32,
    pub throttle: Throttle,
    /// Whether the particle budget has silenced it.
    pub shed: bool,
    pub seed: u32,
    /// How many times it has been played. Each play looks different.
    pub plays: u32,
    pub root: LivePose,
    /// The position in the timeline.
    pub cursor: u64,
    pub parameters: Box<[f32]>,
    pub emissions: Vec<HostEmission>,
    /// For each emitter, the pose under the root that the host has given in place of the authored one.
    emitter_poses: Box<[Option<LivePose>]>,
    /// Time since it was last cleared.
    clock: u64,
    mesh_clock: u64,
    /// Where in the timeline an inner effect has yet to prewarm, or `NEVER`. The cursor is never past it.
    next_prewarm: u64,
    /// The part of a microsecond that scaling time has left over.
    carry: f64,
    motions: Box<[Motion]>,
    rings: Box<[Ring]>,
    /// One for each event of the timeline.
    streams: Box<[Stream]>,
    history: History,
}

impl Playback {
    pub fn new(effect: &EffectRecord, slot: u32) -> Self {
        Self {
            slot,
            generation: 0,
            phase: Phase::Free,
            transient: false,
            busy: false,
            paused: false,
            is_asleep: false,
            layers: 1,
            skin: Skin::default(),
            is_heard: false,
            time_scale: 1.0,
            significance: 1.0,
            throttle: Throttle::FULL,
            shed: false,
            seed: 0,
            plays: 0,
            root: LivePose::new(Transform::IDENTITY),
            cursor: 0,
            parameters: vec![0.0; effect.parameter_floats()].into(),
            emissions: Vec::with_capacity(4),
            emitter_poses: vec![None; effect.emitters.len()].into(),
            clock: 0,
            mesh_clock: 0,
            next_prewarm: NEVER,
            carry: 0.0,
            motions: vec![Motion::default(); effect.emitters.len() + effect.meshes.len()].into(),
            rings: vec![Ring::default(); effect.emitters.len()].into(),
            streams: vec![Stream::default(); effect.timeline.events.len()].into(),
            history: History::at(Extent::at(Transform::IDENTITY)),
        }
    }

    /// `other` plays the same effect.
    pub fn copy_from(&mut self, other: &Self) {
        *self = Self {
            skin: take(&mut self.skin),
            parameters: take(&mut self.parameters),
            emissions: take(&mut self.emissions),
            emitter_poses: take(&mut self.emitter_poses),
            motions: take(&mut self.motions),
            rings: take(&mut self.rings),
            streams: take(&mut self.streams),
            ..*other
        };
        self.skin.copy_from(&other.skin);
        self.parameters.copy_from_slice(&other.parameters);
        copy_list(&mut self.emissions, &other.emissions);
        self.emitter_poses.copy_from_slice(&other.emitter_poses);
        self.motions.copy_from_slice(&other.motions);
        self.rings.copy_from_slice(&other.rings);
        self.streams.copy_from_slice(&other.streams);
    }

    /// Gives a free slot a new tenant.
    pub fn occupy(&mut self, effect: &EffectRecord, work: &mut Work, root: Transform, seed: u32) {
        self.transient = false;
        self.busy = false;
        self.paused = false;
        self.shed = false;
        self.time_scale = 1.0;
        self.significance = effect.significance;
        self.root = LivePose::new(root);
        self.seed = seed;
        self.plays = 0;
        self.mesh_clock = 0;
        self.layers = 1;
        self.is_asleep = false;
        self.skin.emitters = 0;
        self.skin.radius = 0.0;
        self.emitter_poses.fill(None);
        for parameter in &effect.parameters {
            let width = parameter.width as usize;
            self.parameters[parameter.offset as usize..][..width].copy_from_slice(&parameter.default[..width]);
        }
        self.rewind(effect, work);
    }

    pub fn vacate(&mut self, effect: &EffectRecord, work: &mut Work) {
        self.rewind(effect, work);
        self.phase = Phase::Free;
        self.generation = self.generation.wrapping_add(1);
    }

    /// Removes every particle and returns to the first frame.
    pub fn rewind(&mut self, effect: &EffectRecord, work: &mut Work) {
        self.clear(effect, work, |_| true);
        self.emissions.clear();
        self.restart(effect);
        self.phase = Phase::Ready;
        self.clock = 0;
        self.next_prewarm = NEVER;
        self.carry = 0.0;
        self.history = History::at(self.extent_at(1.0));
    }

    /// Plays the timeline from its start, leaving particles as they are.
    pub fn restart(&mut self, effect: &EffectRecord) {
        self.phase = Phase::Playing;
        self.cursor = 0;
        for (event, stream) in (0..).zip(&mut self.streams) {
            *stream = Stream::of_event(event);
        }
        self.forget_motion();
        self.apply_parameter_tracks(effect);
    }

    pub fn forget_motion(&mut self) {
        self.remember_poses(false);
        self.motions.fill(Motion::default());
        let host_streams = self.emissions.iter_mut().map(|emission| &mut emission.stream);
        self.streams.iter_mut().chain(host_streams).for_each(Stream::cut);
    }

    /// Removes the particles of the chosen emitters.
    pub fn clear(&mut self, effect: &EffectRecord, work: &mut Work, chosen: impl Fn(usize) -> bool) {
        let mut tick = None;
        for emitter in (0..self.rings.len()).filter(|&emitter| chosen(emitter)) {
            if self.rings[emitter].dirty {
                // A tick clears before it gives birth, so one that has births cannot be reused.
                let tick = *tick.get_or_insert_with(|| match self.open_tick(work) {
                    Some(open) if (0..self.rings.len()).all(|ring| work.ring_mut(open, ring).born == 0) => open,
                    _ => self.begin_tick(effect, work),
                });
                *work.ring_mut(tick, emitter) =
                    RingTick { clear: true, window: Window::default(), born: 0, fed: false };
            }
            self.rings[emitter] = Ring::default();
        }
        for (stream, event) in self.streams.iter_mut().zip(&effect.timeline.events) {
            if chosen(event.emitter as usize) {
                stream.cut();
            }
        }
    }

    /// Forgets the particles of a back end that has been emptied.
    pub fn forget_particles(&mut self) {
        self.rings.fill(Ring::default());
        self.forget_motion();
    }

    /// Ends the plays of one emitter, until the timeline next starts them.
    pub fn silence(&mut self, effect: &EffectRecord, emitter: u32) {
        self.emissions.retain(|emission| emission.event.emitter != emitter);
        let now = effect.timeline.read_part(emitter as usize, self.cursor);
        for (stream, event) in self.streams.iter_mut().zip(&effect.timeline.events) {
            stream.silenced |= event.emitter == emitter && now.is_running() && event.start <= now.time;
        }
    }

    /// Whether a step could change anything.
    pub fn is_active(&self) -> bool {
        self.phase == Phase::Playing || !self.emissions.is_empty() || !self.rings.iter().all(Ring::is_empty)
    }

    /// About how many particles it has, if each lives as long as it can.
    pub fn population(&self, effect: &EffectRecord) -> u64 {
        let rings = self.rings.iter().zip(&effect.emitters);
        rings.map(|(ring, emitter)| u64::from(ring.population(emitter, self.clock))).sum()
    }

    /// The latest tick, if no time has passed in it yet.
    fn open_tick(&self, work: &Work) -> Option<u32> {
        work.latest(self.slot).filter(|&tick| work.ticks[tick as usize].dt == 0.0)
    }

    fn begin_tick(&self, effect: &EffectRecord, work: &mut Work) -> u32 {
        let rings = self.rings.iter().zip(&effect.emitters).map(|(ring, emitter)| {
            let window = match ring.window(emitter) {
                // Births carry on from the head, even in an empty ring.
                Window { count: 0, .. } => Window { first: ring.head, count: 0 },
                window => window,
            };
            RingTick { clear: false, window, born: 0, fed: false }
        });
        work.begin(self.slot, rings)
    }

    fn apply_parameter_tracks(&mut self, effect: &EffectRecord) {
        for (index, parameter) in effect.parameters.iter().enumerate().filter(|(_, it)| !it.track.is_empty()) {
            let time = effect.timeline.read(effect.timeline.parameter_clock(index), self.cursor).time;
            let (value, width) = (track::sample(&parameter.track, time).to_array(), parameter.width as usize);
            self.parameters[parameter.offset as usize..][..width].copy_from_slice(&value[..width]);
        }
    }
}
