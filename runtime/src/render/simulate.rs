//! The GPU back end: from playback's work to compute dispatches.

use wgpu::{BindGroup, CommandEncoder, ComputePipeline};

use super::FrameStats;
use super::jobs::{Job, Jobs, Span, Uploader, WORKGROUP};
use super::layouts::bind;
use super::library::{Library, LoadedEffect};
use super::stats::Totals;
use super::store::EffectStore;
use crate::effects::work::{Round, StateLayout, Window, Work};

/// One compute dispatch, after the bind group that holds its job.
pub(super) struct Dispatch {
    pub kernel: ComputePipeline,
    pub groups: [Option<BindGroup>; 2],
    pub job: u32,
    pub workgroups: u32,
}

/// Records the dispatches in one pass, and empties the list.
pub(super) fn record(
    dispatches: &mut Vec<Dispatch>,
    jobs: &BindGroup,
    encoder: &mut CommandEncoder,
    stats: &mut FrameStats,
) {
    if dispatches.is_empty() {
        return;
    }
    stats.dispatches += dispatches.len() as u32;
    let mut pass =
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("fwc effects"), timestamp_writes: None });
    for dispatch in dispatches.drain(..) {
        pass.set_pipeline(&dispatch.kernel);
        pass.set_bind_group(0, jobs, &[dispatch.job]);
        for (index, group) in (1..).zip(dispatch.groups.iter().flatten()) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.dispatch_workgroups(dispatch.workgroups, 1, 1);
    }
}

#[derive(Clone, Copy)]
pub(super) enum Kernel {
    Update,
    Spawn,
    React(usize),
}

pub(super) struct Simulator {
    pub jobs: Jobs,
    pub totals: Totals,
    dispatches: Vec<Dispatch>,
    group: Option<BindGroup>,
}

impl Simulator {
    pub fn new(library: &Library) -> Self {
        Self {
            jobs: Jobs::new(&library.device),
            totals: Totals::new(&library.device),
            dispatches: Vec::new(),
            group: None,
        }
    }

    /// Gathers the dispatches for one effect's work, which has been sorted.
    pub fn add(&mut self, effect: &LoadedEffect, store: &EffectStore, work: &Work) {
        let states = self.jobs.words.len() as u32;
        self.jobs.words.extend_from_slice(&work.states);
        self.totals.dropped += u64::from(work.overflow);
        let layout = StateLayout::of(&effect.record);
        for round in work.rounds() {
            for (index, emitter) in effect.record.emitters.iter().enumerate() {
                let reactions = (0..emitter.causes.len()).map(Kernel::React);
                for kernel in [Kernel::Update, Kernel::Spawn].into_iter().chain(reactions) {
                    let gathering = Gathering { effect, work, round: &round, emitter: index, states };
                    match kernel {
                        Kernel::Update => gathering.updates(&mut self.jobs),
                        Kernel::Spawn => gathering.births(&mut self.jobs),
                        Kernel::React(cause) => {
                            gathering.parents(&mut self.jobs, emitter.causes[cause].parent as usize)
                        }
                    }
                    if let Some(job) = self.jobs.deal(emitter.capacity, layout.part(index)) {
                        self.dispatch(effect, store, index, kernel, job);
                    }
                }
            }
        }
    }

    pub fn dispatch(&mut self, effect: &LoadedEffect, store: &EffectStore, emitter: usize, kernel: Kernel, job: Job) {
        let (loaded, store) = (&effect.emitters[emitter], &store.emitters[emitter]);
        let (kernel, reaction) = match kernel {
            Kernel::Update => (&loaded.update, None),
            Kernel::Spawn => (&loaded.spawn, None),
            Kernel::React(cause) => (&loaded.reactions[cause].0, Some(store.reactions[cause].clone())),
        };
        let groups = [Some(store.simulate.clone()), reaction];
        self.dispatches.push(Dispatch {
            kernel: kernel.clone(),
            groups,
            job: self.jobs.add(job),
            workgroups: job.items.div_ceil(WORKGROUP),
        });
    }

    /// Uploads and records what has been gathered.
    pub fn run(
        &mut self,
        library: &Library,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
        stats: &mut FrameStats,
    ) {
        if !self.dispatches.is_empty() {
            if self.jobs.upload(uploader, encoder, stats) {
                self.group = None;
            }
            let group = self.group.get_or_insert_with(|| {
                bind(
                    &library.device,
                    &library.layouts.step,
                    self.jobs.bindings().into_iter().chain([self.totals.buffer.as_entire_binding()]),
                )
            });
            record(&mut self.dispatches, group, encoder, stats);
        }
        self.jobs.clear();
    }
}

/// Finds the spans of one emitter in one round.
struct Gathering<'a> {
    effect: &'a LoadedEffect,
    work: &'a Work,
    round: &'a Round<'a>,
    emitter: usize,
    /// Where the work's states lie in the frame's data.
    states: u32,
}

impl Gathering<'_> {
    fn updates(&self, jobs: &mut Jobs) {
        let record = &self.effect.record.emitters[self.emitter];
        // Even with no time passing, events must be forgotten and a fed ring's head must move on.
        let always = record.layout.events.is_some() || !record.causes.is_empty();
        for tick in self.round.ticks() {
            let ring = self.work.ring(tick, self.emitter);
            let (window, value) =
                if ring.clear { (Window { first: 0, count: record.capacity }, -1.0) } else { (ring.window, tick.dt) };
            if value != 0.0 || always {
                jobs.spans.push(Span {
                    base: tick.slot * record.capacity,
                    window,
                    state: self.states + tick.state,
                    value,
                });
            }
        }
    }

    fn births(&self, jobs: &mut Jobs) {
        let capacity = self.effect.record.emitters[self.emitter].capacity;
        for births in self.round.births(self.emitter) {
            let tick = &self.work.ticks[births.tick as usize];
            let [first_age, last_age] = births.moments.map(|moment| (tick.dt - moment).max(0.0).to_bits());
            let base = jobs.words.len() as u32;
            jobs.words.extend([
                [tick.slot * capacity, births.place, births.first_id, births.link],
                [first_age, last_age, 0, 0],
            ]);
            jobs.words.extend(births.poses.iter().flat_map(|pose| pose.words()));
            let share = 1.0 / (births.count - 1).max(1) as f32;
            jobs.spans.push(Span {
                base,
                window: Window { first: 0, count: births.count },
                state: self.states + births.state,
                value: share,
            });
        }
    }

    fn parents(&self, jobs: &mut Jobs, parent: usize) {
        let record = &self.effect.record.emitters[parent];
        for tick in self.round.ticks().filter(|tick| self.work.ring(tick, self.emitter).fed) {
            let window = self.work.ring(tick, parent).window_after(record);
            jobs.spans.push(Span {
                base: tick.slot * record.capacity,
                window,
                state: self.states + tick.state,
                value: 0.0,
            });
        }
    }
}
