//! From playback's work to compute dispatches.

use wgpu::{BindGroup, BindGroupLayout, BindingResource, Buffer, BufferUsages, TextureView};

use super::dispatch::{self, Dispatch};
use super::kernels::EmitterKernels;
use super::rounds::{Round, Rounds};
use super::store::{EffectStore, EmitterStore};
use super::totals::Totals;
use crate::effects::format::EffectRecord;
use crate::effects::pool::Pool;
use crate::effects::work::{StateLayout, Window};
use crate::render::jobs::{Job, Jobs, Span, WORKGROUP, words_per_span};
use crate::render::layouts::{Fetch, bind, buffer};
use crate::render::library::Library;
use crate::render::upload::Recorder;
use crate::render::view::ViewUniform;

/// Long prewarms and seeks of many instances are recorded in parts of about this many words, to fit any device.
const WORDS_IN_PART: usize = 1 << 18;

#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Update,
    Spawn,
    React(usize),
    Ribbons(usize),
}

impl EmitterKernels {
    /// In the order in which a step runs them.
    pub(super) fn of_step(&self) -> impl Iterator<Item = Kernel> {
        [Kernel::Update, Kernel::Spawn].into_iter().chain((0..self.reactions.len()).map(Kernel::React))
    }

    /// Those that run once, after a frame's last step.
    pub(super) fn of_ribbons(&self) -> impl Iterator<Item = Kernel> {
        (0..self.ribbons.len()).map(Kernel::Ribbons)
    }
}

pub(super) struct Simulator {
    pub jobs: Jobs,
    pub totals: Totals,
    layout: BindGroupLayout,
    /// The view and the depth that particles collide with.
    scene: (Buffer, TextureView),
    group: Option<BindGroup>,
    dispatches: Vec<Dispatch>,
    placed: Vec<Option<u32>>,
    rounds: Rounds,
}

impl Simulator {
    pub fn new(library: &Library, layout: &BindGroupLayout) -> Self {
        let device = &library.device;
        let no_view = buffer(device, "fwc blank", size_of::<ViewUniform>() as u64, BufferUsages::UNIFORM);
        Self {
            jobs: Jobs::new(device, Fetch::Buffers),
            totals: Totals::new(device, library.has_reports),
            scene: (no_view, library.blanks.data.clone()),
            layout: layout.clone(),
            group: None,
            dispatches: Vec::new(),
            placed: Vec::new(),
            rounds: Rounds::default(),
        }
    }

    pub fn collide_with(&mut self, view: &Buffer, depth: &TextureView) {
        if (view, depth) != (&self.scene.0, &self.scene.1) {
            self.scene = (view.clone(), depth.clone());
            self.group = None;
        }
    }

    /// Makes room for two steps of every instance that the pools have room for.
    pub fn reserve(&mut self, pools: &[Pool], recorder: &mut Recorder) {
        let (mut words, mut jobs) = (0, 0);
        for pool in pools.iter().filter(|pool| !pool.slots.is_empty()) {
            words += pool.slots.len() * StateLayout::of(&pool.effect).words as usize;
            for emitter in &pool.effect.emitters {
                // Updates, births, ribbons and reactions.
                let kernels = 3 + emitter.causes.len();
                words += pool.slots.len() * kernels * words_per_span(emitter.capacity);
                jobs += kernels;
            }
        }
        if self.jobs.reserve((2 * words).min(2 * WORDS_IN_PART), 2 * jobs, recorder) {
            self.group = None;
        }
    }

    /// Frees every slot of a store.
    pub fn clear(
        &mut self,
        effect: &EffectRecord,
        kernels: &[EmitterKernels],
        store: &EffectStore,
        recorder: &mut Recorder,
    ) {
        for ((emitter, kernels), particles) in effect.emitters.iter().zip(kernels).zip(&store.emitters) {
            let window = Window { first: 0, count: emitter.capacity };
            let span = |slot| Span { base: slot * emitter.capacity, window, state: 0, value: -1.0 };
            self.jobs.spans.extend((0..store.instances).map(span));
            if let Some(job) = self.jobs.deal(emitter.capacity, 0) {
                self.dispatch(kernels, particles, Kernel::Update, job);
            }
        }
        self.run(recorder);
    }

    /// Gathers the dispatches for the work of the world's pool of this number.
    pub fn add(
        &mut self,
        number: u32,
        pool: &Pool,
        kernels: &[EmitterKernels],
        store: &EffectStore,
        recorder: &mut Recorder,
    ) {
        let (effect, work) = (&pool.effect, &pool.work);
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
                for kernel in kernels.of_step() {
                    let placed = &mut self.placed;
                    let mut gathering = Gathering { pool, round: &round, emitter: index, placed, state_words };
                    match kernel {
                        Kernel::Update | Kernel::Ribbons(_) => gathering.updates(&mut self.jobs),
                        Kernel::Spawn => gathering.births(&mut self.jobs),
                        Kernel::React(cause) => {
                            gathering.parents(&mut self.jobs, emitter.causes[cause].parent as usize)
                        }
                    }
                    if let Some(job) = self.jobs.deal(emitter.capacity, layout.part(index)) {
                        let job = Job { tag: number << 8 | index as u32, ..job };
                        self.dispatch(kernels, &store.emitters[index], kernel, job);
                    }
                }
            }
        }
        self.rounds = rounds;
        self.measure_ribbons(pool, kernels, store);
    }

    fn measure_ribbons(&mut self, pool: &Pool, kernels: &[EmitterKernels], store: &EffectStore) {
        for (index, kernels) in kernels.iter().enumerate().filter(|(_, kernels)| !kernels.ribbons.is_empty()) {
            let capacity = pool.effect.emitters[index].capacity;
            for playback in pool.instances().filter(|playback| pool.work.latest(playback.slot).is_some()) {
                let window = playback.window(&pool.effect, index);
                self.jobs.spans.push(Span { base: playback.slot * capacity, window, state: 0, value: 0.0 });
            }
            if let Some(job) = self.jobs.deal(capacity, 0) {
                for kernel in kernels.of_ribbons() {
                    self.dispatch(kernels, &store.emitters[index], kernel, job);
                }
            }
        }
    }

    pub fn dispatch(&mut self, kernels: &EmitterKernels, store: &EmitterStore, kernel: Kernel, job: Job) {
        let (kernel, reaction) = match kernel {
            Kernel::Update => (&kernels.update, None),
            Kernel::Spawn => (&kernels.spawn, None),
            Kernel::Ribbons(pass) => (&kernels.ribbons[pass], None),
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
                let (view, depth) = (self.scene.0.as_entire_binding(), BindingResource::TextureView(&self.scene.1));
                let resources =
                    self.jobs.bindings().into_iter().chain([self.totals.buffer.as_entire_binding(), view, depth]);
                bind(recorder.device(), &self.layout, resources)
            });
            dispatch::record(&mut self.dispatches, group, recorder);
        }
        self.jobs.clear();
    }
}

/// Finds the spans of one emitter in one round.
struct Gathering<'a> {
    pool: &'a Pool,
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
            jobs.words.extend_from_slice(&self.pool.work.states[state as usize..][..self.state_words]);
            at
        })
    }

    /// As `place`, with the vertices that the game has skinned for this emitter, if it has and they fit.
    fn place_for_births(&mut self, state: u32, slot: u32, jobs: &mut Jobs) -> u32 {
        let floats: &[[f32; 4]] = self.pool.slots[slot as usize].skin.of(self.emitter).as_chunks().0;
        let plain = self.place(state, jobs);
        if floats.is_empty() || jobs.words.len() + floats.len() > jobs.max_words / 2 {
            return plain;
        }
        // The instance's other emitters may spawn on another model, so this one gets its own copy of the state.
        let copy = jobs.words.len();
        jobs.words.extend_from_within(plain as usize..plain as usize + self.state_words);
        jobs.words[copy][3] = jobs.words.len() as u32;
        jobs.words.push([4 * floats.len() as u32, 0, 0, 0]);
        jobs.words.extend_from_slice(bytemuck::cast_slice(floats));
        copy as u32
    }

    fn updates(&mut self, jobs: &mut Jobs) {
        let record = &self.pool.effect.emitters[self.emitter];
        // Even with no time passing, events must be forgotten and a fed ring's head must move on.
        let always = record.layout.events.is_some() || !record.causes.is_empty();
        for tick in self.round.ticks() {
            let ring = self.pool.work.ring(tick, self.emitter);
            let (window, value) =
                if ring.clear { (Window { first: 0, count: record.capacity }, -1.0) } else { (ring.window, tick.dt) };
            if value != 0.0 || always {
                let state = self.place(tick.state, jobs);
                jobs.spans.push(Span { base: tick.slot * record.capacity, window, state, value });
            }
        }
    }

    fn births(&mut self, jobs: &mut Jobs) {
        let capacity = self.pool.effect.emitters[self.emitter].capacity;
        for births in self.round.births(self.emitter) {
            let tick = &self.pool.work.ticks[births.tick as usize];
            let [first_age, last_age] = births.moments.map(|moment| (tick.dt - moment).max(0.0).to_bits());
            let state = self.place_for_births(births.state, tick.slot, jobs);
            let burst = if births.is_burst { births.count as f32 } else { 0.0 };
            let base = jobs.words.len() as u32;
            jobs.words.extend([
                [tick.slot * capacity, births.place, births.first_id, births.link],
                [first_age, last_age, burst.to_bits(), 0],
            ]);
            jobs.words.extend(births.poses.iter().flat_map(|pose| pose.words()));
            let share = 1.0 / (births.count - 1).max(1) as f32;
            jobs.spans.push(Span { base, window: Window { first: 0, count: births.count }, state, value: share });
        }
    }

    fn parents(&mut self, jobs: &mut Jobs, parent: usize) {
        let record = &self.pool.effect.emitters[parent];
        let (work, emitter) = (&self.pool.work, self.emitter);
        for tick in self.round.ticks().filter(|tick| work.ring(tick, emitter).fed) {
            let (window, state) =
                (work.ring(tick, parent).window_after(record), self.place_for_births(tick.state, tick.slot, jobs));
            jobs.spans.push(Span { base: tick.slot * record.capacity, window, state, value: 0.0 });
        }
    }
}
