//! From bursts and plays to batches of births.

use super::step::Segment;
use super::{Playback, Throttle};
use crate::effects::format::{EffectRecord, EventRecord, Flow, Trigger};
use crate::effects::pose::Transform;
use crate::effects::work::{Births, Overrides, StateLayout, Work, random_count, scramble};
use crate::time::micros;

/// What one play remembers between steps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stream {
    /// The part of a birth that is owed.
    fraction: f64,
    /// Its latest particle, which a ribbon joins to the next.
    last_id: Option<u32>,
    pub(super) silenced: bool,
    /// Differs for each of its bursts, and from those of every other event.
    salt: u32,
}

impl Stream {
    pub(super) fn of_event(event: u32) -> Self {
        Self { salt: scramble(event), ..Self::default() }
    }

    pub(super) fn cut(&mut self) {
        self.last_id = None;
    }
}

/// A burst or play that the host asked for. Its times are on the instance's clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HostEmission {
    pub serial: u32,
    pub event: EventRecord,
    pub(super) stream: Stream,
    pub(super) overrides: Overrides,
}

/// Births before they have slots.
struct Request {
    emitter: usize,
    count: u32,
    moments: [f32; 2],
    poses: [Transform; 2],
    is_burst: bool,
}

impl Playback {
    /// Schedules an event whose times count from now.
    pub fn schedule(&mut self, serial: u32, event: EventRecord, overrides: Overrides) {
        let (start, end) = (self.clock.saturating_add(event.start), self.clock.saturating_add(event.end));
        let event = EventRecord { start, end, ..event };
        self.emissions.push(HostEmission { serial, event, stream: Stream::default(), overrides });
        self.busy = true;
    }

    /// Bursts at the present pose, with the present parameters.
    pub fn burst_now(
        &mut self,
        effect: &EffectRecord,
        work: &mut Work,
        emitter: usize,
        count: u32,
        overrides: Overrides,
    ) {
        if self.rings.iter().all(super::Ring::is_empty) {
            self.history = super::History::at(self.extent_at(1.0));
        }
        let tick = work.latest(self.slot).unwrap_or_else(|| self.begin_tick(effect, work));
        let state = work.states.len() as u32;
        self.is_heard = true;
        self.write_state(effect, &mut work.states);
        self.is_heard = false;
        let now = &mut work.ticks[tick as usize];
        if now.dt == 0.0 {
            now.state = state;
        }
        let count = self.thinned(effect, emitter, count);
        let poses = [self.pose_of(effect, emitter); 2];
        let request = Request { emitter, count, moments: [now.dt; 2], poses, is_burst: true };
        let batch = work.births.len();
        self.give_birth(effect, work, tick, state, request, &mut Stream::default());
        if !overrides.is_empty() && work.births.len() > batch {
            work.overridden.push((batch, overrides));
            work.apply_overrides(StateLayout::of(effect));
        }
        self.feed_reactions(effect, work, tick);
        self.history.visit(self.extent_at(1.0));
        self.busy = true;
    }

    /// Makes the births of an event that fall in a segment. `from` is the segment's start on the event's clock.
    pub(super) fn emit(
        &mut self,
        effect: &EffectRecord,
        work: &mut Work,
        segment: &Segment,
        event: &EventRecord,
        from: u64,
        stream: &mut Stream,
    ) {
        let emitter = event.emitter as usize;
        let to = from + segment.length;
        let (count, offsets) = match event.flow {
            Flow::Burst { min, max, every } => {
                if every > 0 && stream.silenced {
                    return;
                }
                for moment in bursts_from(event, every, from).take_while(|&moment| segment.covers(from, moment)) {
                    stream.cut();
                    stream.salt = stream.salt.wrapping_add(1);
                    let count = random_count(scramble(self.part_seed(emitter) ^ scramble(!stream.salt)), min, max);
                    let offsets = [(moment - from) as f64; 2];
                    let request = self.request(effect, segment, emitter, self.thinned(effect, emitter, count), offsets);
                    self.give_birth(
                        effect,
                        work,
                        segment.tick,
                        segment.state,
                        Request { is_burst: true, ..request },
                        stream,
                    );
                }
                return;
            }
            Flow::PerSecond(rate) | Flow::PerMetre(rate) => {
                if event.start >= to || event.end <= from || stream.silenced {
                    stream.cut();
                    return;
                }
                let (start, end) = ((event.start.max(from) - from) as f64, (event.end.min(to) - from) as f64);
                let units = match event.flow {
                    Flow::PerMetre(_) => {
                        let [start, end] =
                            [start, end].map(|offset| segment.pose(self, effect, emitter, offset).position);
                        start.as_dvec3().distance(end.as_dvec3())
                    }
                    _ => (end - start) / 1e6,
                };
                let scale =
                    effect.emitters[emitter].rate_scale.map_or(1.0, |float| self.parameters[float as usize].max(0.0));
                let amount = (units * f64::from(rate) * f64::from(scale * self.density(effect, emitter)))
                    .min(f64::from(u32::MAX));
                if amount == 0.0 && matches!(event.flow, Flow::PerSecond(_)) {
                    stream.cut();
                }
                let owed = stream.fraction;
                // The margin keeps rounding from putting off a birth that falls exactly on a step's end.
                let whole = (owed + amount + 1e-9).floor();
                stream.fraction = owed + amount - whole;
                let offset_of = |birth: f64| start + (end - start) * ((birth - owed) / amount).clamp(0.0, 1.0);
                (whole as u32, [offset_of(1.0), offset_of(whole)])
            }
        };
        if count > 0 {
            let request = self.request(effect, segment, emitter, count, offsets);
            self.give_birth(effect, work, segment.tick, segment.state, request, stream);
        }
    }

    /// Births from a first to a last, which are these microseconds into a segment.
    fn request(
        &self,
        effect: &EffectRecord,
        segment: &Segment,
        emitter: usize,
        count: u32,
        offsets: [f64; 2],
    ) -> Request {
        let moments = offsets.map(|offset| ((segment.offset as f64 + offset) / 1e6) as f32);
        let poses = offsets.map(|offset| segment.pose(self, effect, emitter, offset));
        Request { emitter, count, moments, poses, is_burst: false }
    }

    pub(super) fn allows(&self, effect: &EffectRecord, part: usize) -> bool {
        let Throttle { density, detail, .. } = self.throttle;
        !self.shed && density > 0.0 && effect.parts[part].detail <= detail
    }

    fn density(&self, effect: &EffectRecord, emitter: usize) -> f32 {
        if self.allows(effect, emitter) { self.throttle.density } else { 0.0 }
    }

    /// Rounds up, so that a lone flash survives any density above zero.
    fn thinned(&self, effect: &EffectRecord, emitter: usize, count: u32) -> u32 {
        let density = f64::from(self.density(effect, emitter));
        (f64::from(count) * density * (1.0 - 1e-7)).ceil() as u32
    }

    fn give_birth(
        &mut self,
        effect: &EffectRecord,
        work: &mut Work,
        tick: u32,
        state: u32,
        request: Request,
        stream: &mut Stream,
    ) {
        let Request { emitter, count: asked, moments, poses: [first_pose, mut last_pose], is_burst } = request;
        let (record, ring) = (&effect.emitters[emitter], &mut self.rings[emitter]);
        let allowed = match self.throttle.capacity {
            1.0.. => asked,
            share => asked.min(
                ((record.capacity as f32 * share).ceil() as u32).saturating_sub(ring.population(record, self.clock)),
            ),
        };
        // Two births of one tick must never share a slot.
        let born = work.ring_mut(tick, emitter).born;
        let count = allowed.min(record.capacity - born).min(if is_burst { record.max_burst } else { u32::MAX });
        work.overflow = work.overflow.saturating_add(allowed - count);
        if count == 0 {
            return;
        }
        work.ring_mut(tick, emitter).born += count;
        // Back ends blend the two rotations component by component.
        last_pose.rotation = last_pose.rotation.near(first_pose.rotation);
        let link = stream.last_id.map_or(0, |last| ring.next_id.wrapping_sub(last));
        work.births.push(Births {
            tick,
            emitter: emitter as u32,
            state,
            count,
            place: if record.causes.is_empty() { ring.head } else { born },
            first_id: ring.next_id,
            link: if link < record.capacity { link } else { 0 },
            moments,
            poses: [first_pose, last_pose],
            is_burst,
        });
        let youngest = micros((work.ticks[tick as usize].dt - moments[1]).into());
        ring.add(record, count, self.clock.saturating_sub(youngest));
        stream.last_id = Some(ring.next_id.wrapping_sub(1));
    }

    /// Keeps each ring that reactions feed awake for as long as its parents could fill it.
    pub(super) fn feed_reactions(&mut self, effect: &EffectRecord, work: &mut Work, tick: u32) {
        for (child, record) in effect.emitters.iter().enumerate() {
            for cause in &record.causes {
                let parent = &effect.emitters[cause.parent as usize];
                let step = *work.ring_mut(tick, cause.parent as usize);
                let possible = match cause.trigger {
                    Trigger::Birth if parent.causes.is_empty() => step.born > 0,
                    _ => step.window_after(parent).count > 0,
                };
                if possible && self.allows(effect, child) {
                    let ring = &mut self.rings[child];
                    ring.fed_until = ring.fed_until.max(Some(self.clock + cause.delay() + record.hold));
                    ring.dirty = true;
                    work.ring_mut(tick, child).fed = true;
                }
            }
        }
    }
}

/// The moments of an event's bursts, from `from` on.
fn bursts_from(event: &EventRecord, every: u64, from: u64) -> impl Iterator<Item = u64> + use<> {
    let (first, last) = match every {
        0 => (event.start, event.start),
        _ => (event.start + from.saturating_sub(event.start).next_multiple_of(every), event.end),
    };
    (first..=last).step_by(every.clamp(1, u32::MAX.into()) as usize).filter(move |&moment| moment >= from)
}
