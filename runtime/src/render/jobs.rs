//! Dealing the slots of many instances to the threads of one dispatch or draw, and uploading the result.

use bytemuck::{Pod, Zeroable};
use wgpu::util::StagingBelt;
use wgpu::{BindingResource, Buffer, BufferSize, BufferUsages, CommandEncoder, Device};

use super::FrameStats;
use super::layouts::buffer;
use crate::effects::work::{Window, Word};

/// Threads in a workgroup of every compute shader.
pub(super) const WORKGROUP: u32 = 256;
/// A run's count is stored in eight bits.
const LONGEST_RUN: u32 = 255;

/// `Job` in `common.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    pub runs: u32,
    pub run_length: u32,
    pub items: u32,
    pub capacity: u32,
    pub part: u32,
    pub quads: u32,
    pub sorted: u32,
    pub stride: u32,
    pub local_space: u32,
    pub shift: u32,
    pub source: u32,
    pub destination: u32,
}

/// A job at the alignment that dynamic offsets need.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct AlignedJob(Job, [Word; 13]);

/// One instance's share of a job. See `Item` in `common.wgsl`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub base: u32,
    pub window: Window,
    pub state: u32,
    pub value: f32,
}

/// The jobs of one pass, and the data that they read.
pub(super) struct Jobs {
    pub words: Vec<Word>,
    /// The spans of the job that is being gathered.
    pub spans: Vec<Span>,
    jobs: Vec<AlignedJob>,
    word_buffer: Buffer,
    job_buffer: Buffer,
}

impl Jobs {
    pub fn new(device: &Device) -> Self {
        Self {
            words: Vec::new(),
            spans: Vec::new(),
            jobs: Vec::new(),
            word_buffer: buffer(device, "fwc frame", 1 << 16, BufferUsages::STORAGE),
            job_buffer: buffer(device, "fwc jobs", 1 << 14, BufferUsages::UNIFORM),
        }
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.spans.clear();
        self.jobs.clear();
    }

    /// Cuts the gathered spans into runs. There is no job if they are all empty.
    pub fn deal(&mut self, capacity: u32, part: u32) -> Option<Job> {
        let run_length = run_length(&self.spans);
        let runs = self.words.len() as u32;
        for Span { base, window, state, value } in self.spans.drain(..) {
            self.words.extend((0..window.count).step_by(run_length as usize).map(|done| {
                [base, (window.first + done) << 8 | run_length.min(window.count - done), state, value.to_bits()]
            }));
        }
        let items = (self.words.len() as u32 - runs) * run_length;
        (items > 0).then_some(Job { runs, run_length, items, capacity, part, ..Job::default() })
    }

    /// A job of one item that every shader passes over.
    pub fn idle(&mut self) -> Job {
        self.words.push([0; 4]);
        Job { runs: self.words.len() as u32 - 1, run_length: 1, items: 1, capacity: 1, ..Job::default() }
    }

    /// Returns the job's dynamic offset.
    pub fn add(&mut self, job: Job) -> u32 {
        self.jobs.push(AlignedJob(job, Zeroable::zeroed()));
        ((self.jobs.len() - 1) * size_of::<AlignedJob>()) as u32
    }

    /// Records the copies. Returns whether a buffer had to be replaced by a larger one.
    pub fn upload(&mut self, uploader: &mut Uploader, encoder: &mut CommandEncoder, stats: &mut FrameStats) -> bool {
        let mut replaced = false;
        for (target, bytes) in [
            (&mut self.word_buffer, bytemuck::cast_slice(&self.words)),
            (&mut self.job_buffer, bytemuck::cast_slice(&self.jobs)),
        ] {
            if target.size() < bytes.len() as u64 {
                *target = buffer(&uploader.device, "fwc frame", bytes.len().next_power_of_two() as u64, target.usage());
                stats.buffers_created += 1;
                replaced = true;
            }
            uploader.write(encoder, target, bytes, stats);
        }
        replaced
    }

    /// The job and the frame's data.
    pub fn bindings(&self) -> [BindingResource<'_>; 2] {
        let job =
            wgpu::BufferBinding { buffer: &self.job_buffer, offset: 0, size: BufferSize::new(size_of::<Job>() as u64) };
        [BindingResource::Buffer(job), self.word_buffer.as_entire_binding()]
    }
}

/// The longest runs that waste at most an eighth of the threads on padding.
fn run_length(spans: &[Span]) -> u32 {
    let counts = || spans.iter().map(|span| span.window.count);
    let (total, longest) = (counts().sum::<u32>(), counts().max().unwrap_or(0).max(1));
    let mut length = longest.div_ceil(longest.div_ceil(LONGEST_RUN));
    while counts().map(|count| u64::from(count.next_multiple_of(length))).sum::<u64>() > u64::from(total + total / 8) {
        length = length.div_ceil(2);
    }
    length
}

/// Copies data in the encoder's order, so that a view can be prepared and drawn twice in one submission.
pub(super) struct Uploader {
    pub device: Device,
    belt: StagingBelt,
}

impl Uploader {
    pub fn new(device: &Device) -> Self {
        Self { device: device.clone(), belt: StagingBelt::new(device.clone(), 1 << 19) }
    }

    pub fn write(&mut self, encoder: &mut CommandEncoder, target: &Buffer, bytes: &[u8], stats: &mut FrameStats) {
        if let Some(size) = BufferSize::new(bytes.len() as u64) {
            self.belt.write_buffer(encoder, target, 0, size).copy_from_slice(bytes);
            stats.uploads += 1;
            stats.uploaded_bytes += size.get();
        }
    }

    pub fn finish(&mut self, encoder: &CommandEncoder) {
        self.belt.finish_and_recall_on_submit(encoder);
    }
}
