//! From playback's work to compute dispatches.

use wgpu::{BindGroup, BindGroupLayout, Device};

use super::dispatch::{self, Dispatch};
use super::kernels::EmitterKernels;
use super::rounds::{Round, Rounds};
use super::store::{EffectStore, EmitterStore};
use super::totals::Totals;
use crate::effects::format::EffectRecord;
use crate::effects::work::{StateLayout, Window, Work};
use crate::render::jobs::{Job, Jobs, Span, WORKGROUP};
use crate::render::layouts::{Fetch, bind};
use crate::render::upload::Recorder;

/// Long prewarms and seeks of many instances are recorded in parts of about this many words, to fit any device.
const WORDS_IN_PART: usize = 1 << 18;

#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Update,
    Spawn,
    React(usize),
}

impl EmitterKernels {
    /// In the order in which a step runs them.
    pub(super) fn all(&self) -> impl Iterator<Item = Kernel> {
        [Kernel::Update, Kernel::Spawn].into_iter().chain((0..self.reactions.len()).map(Kernel::React))
    }
}

pub(super) struct Simulator {
    pub jobs: Jobs,
    pub totals: Totals,
    layout: BindGroupLayout,
    group: Option<BindGroup>,
    dispatches: Vec<Dispatch>,
    placed: Vec<Option<u32>>,
    rounds: Rounds,
}

impl Simulator {
    pub fn new(device: &Device, layout: &BindGroupLayout) -> Self {
        Self {
            jobs: Jobs::new(device, Fetch::Buffers),
            totals: Totals::new(device),
            layout: layout.clone(),
            group: None,
            dispatches: Vec::new(),
            placed: Vec::new(),
            rounds: Rounds::default(),
        }
    }

    /// Gathers the dispatches for one effect's work.
    pub fn add(
        &mut self,
        effect: &EffectRecord,
        kernels: &[EmitterKernels],
        store: &EffectStore,
        work: &Work,
        recorder: &mut Recorder,
    ) {
        let layout = StateLayout::of(effect);
        let state_words = layout.words as usize;
        self.totals.dropped += u64::from(work.overflow);
        self.placed.clear();
        self.placed.resize(work.states.len() / state_words, None);
        let mut rounds = std::mem::take(&mut self.rounds);
        for round in rounds.of(work) {
            if self.jobs.words.len() > WORDS_IN_PART {
                self.run(recorder);
                self.placed.fill(None);
            }
            for (index, (emitter, kernels)) in effect.emitters.iter().zip(kernels).enumerate() {
                for kernel in kernels.all() {
                    let placed = &mut self.placed;
                    let mut gathering = Gathering { effect, work, round: &round, emitter: index, placed, state_words };
                    match kernel {
                        Kernel::Update => gathering.updates(&mut self.jobs),
                        Kernel::Spawn => gathering.births(&mut self.jobs),
                        Kernel::React(cause) => {
                            gathering.parents(&mut self.jobs, emitter.causes[cause].parent as usize)
                        }
                    }
                    if let Some(job) = self.jobs.deal(emitter.capacity, layout.part(index)) {
                        self.dispatch(kernels, &store.emitters[index], kernel, job);
                    }
                }
            }
        }
        self.rounds = rounds;
    }

    pub fn dispatch(&mut self, kernels: &EmitterKernels, store: &EmitterStore, kernel: Kernel, job: Job) {
        let (kernel, reaction) = match kernel {
            Kernel::Update => (&kernels.update, None),
            Kernel::Spawn => (&kernels.spawn, None),
            Kernel::React(cause) => (&kernels.reactions[cause].0, Some(store.reactions[cause].clone())),
        };
        self.dispatches.push(Dispatch {
            kernel: kernel.clone(),
            groups: [Some(store.simulate.clone()), reaction],
            job: self.jobs.add(job),
            workgroups: job.items.div_ceil(WORKGROUP),
        });
    }

    /// Uploads and records what has been gathered.
    pub fn run(&mut self, recorder: &mut Recorder) {
        if !self.dispatches.is_empty() {
            if self.jobs.upload(recorder) {
                self.group = None;
            }
            let group = self.group.get_or_insert_with(|| {
                let resources = self.jobs.bindings().into_iter().chain([self.totals.buffer.as_entire_binding()]);
                bind(recorder.device(), &self.layout, resources)
            });
            dispatch::record(&mut self.dispatches, group, recorder);
        }
        self.jobs.clear();
    }
}

/// Finds the spans of one emitter in one round.
struct Gathering<'a> {
    effect: &'a EffectRecord,
    work: &'a Work,
    round: &'a Round<'a>,
    emitter: usize,
    /// Where each of the work's states lies in the frame's data, once it has been copied there.
    placed: &'a mut [Option<u32>],
    state_words: usize,
}

impl Gathering<'_> {
    fn place(&mut self, state: u32, jobs: &mut Jobs) -> u32 {
        // A tick that only clears has no state, and reads none.
        let Some(placed) = self.placed.get_mut(state as usize / self.state_words) else { return 0 };
        *placed.get_or_insert_with(|| {
            let at = jobs.words.len() as u32;
            jobs.words.extend_from_slice(&self.work.states[state as usize..][..self.state_words]);
            at
        })
    }

    fn updates(&mut self, jobs: &mut Jobs) {
        let record = &self.effect.emitters[self.emitter];
        // Even with no time passing, events must be forgotten and a fed ring's head must move on.
        let always = record.layout.events.is_some() || !record.causes.is_empty();
        for tick in self.round.ticks() {
            let ring = self.work.ring(tick, self.emitter);
            let (window, value) =
                if ring.clear { (Window { first: 0, count: record.capacity }, -1.0) } else { (ring.window, tick.dt) };
            if value != 0.0 || always {
                let state = self.place(tick.state, jobs);
                jobs.spans.push(Span { base: tick.slot * record.capacity, window, state, value });
            }
        }
    }

    fn births(&mut self, jobs: &mut Jobs) {
        let capacity = self.effect.emitters[self.emitter].capacity;
        for births in self.round.births(self.emitter) {
            let tick = &self.work.ticks[births.tick as usize];
            let [first_age, last_age] = births.moments.map(|moment| (tick.dt - moment).max(0.0).to_bits());
            let state = self.place(births.state, jobs);
            let base = jobs.words.len() as u32;
            jobs.words.extend([
                [tick.slot * capacity, births.place, births.first_id, births.link],
                [first_age, last_age, 0, 0],
            ]);
            jobs.words.extend(births.poses.iter().flat_map(|pose| pose.words()));
            let share = 1.0 / (births.count - 1).max(1) as f32;
            jobs.spans.push(Span { base, window: Window { first: 0, count: births.count }, state, value: share });
        }
    }

    fn parents(&mut self, jobs: &mut Jobs, parent: usize) {
        let record = &self.effect.emitters[parent];
        let (work, emitter) = (self.work, self.emitter);
        for tick in self.round.ticks().filter(|tick| work.ring(tick, emitter).fed) {
            let (window, state) = (work.ring(tick, parent).window_after(record), self.place(tick.state, jobs));
            jobs.spans.push(Span { base: tick.slot * record.capacity, window, state, value: 0.0 });
        }
    }
}
