//! Dealing the slots of many instances to the threads of one dispatch or draw, and uploading the result.

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, Buffer, BufferSize, BufferUsages, Device, TextureFormat, TextureUsages, TextureView};

use super::layouts::{Fetch, buffer, flat_texture};
use super::upload::Recorder;
use crate::effects::format::{MAX_PARTICLE_BYTES, TABLE_WIDTH};
use crate::effects::work::{Window, Word};

/// Threads in a workgroup of every compute shader.
pub(super) const WORKGROUP: u32 = 256;
/// A run's count is stored in eight bits.
const MAX_RUN_LENGTH: u32 = 255;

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
    pub batches: u32,
    pub batch_bits: u32,
    pub tag: u32,
    pub padding: u32,
}

/// A job at the alignment that dynamic offsets need.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct AlignedJob(Job, [Word; 12]);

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
    /// How many words the device can take at once.
    pub max_words: usize,
    jobs: Vec<AlignedJob>,
    data: Data,
    job_buffer: Buffer,
}

/// Where the words go.
enum Data {
    Buffer(Buffer),
    Texture(TextureView),
}

impl Data {
    fn new(device: &Device, fetch: Fetch, words: usize) -> Self {
        match fetch {
            Fetch::Buffers => Self::Buffer(buffer(device, "fwc frame", 16 * words as u64, BufferUsages::STORAGE)),
            Fetch::Texture => {
                let (size, usage) = ([TABLE_WIDTH, words as u32 / TABLE_WIDTH], TextureUsages::TEXTURE_BINDING);
                let descriptor =
                    flat_texture("fwc frame", size, TextureFormat::Rgba32Uint, usage | TextureUsages::COPY_DST);
                Self::Texture(device.create_texture(&descriptor).create_view(&Default::default()))
            }
        }
    }
}

impl Jobs {
    pub fn new(device: &Device, fetch: Fetch) -> Self {
        Self {
            words: Vec::new(),
            spans: Vec::new(),
            max_words: match fetch {
                Fetch::Buffers => MAX_PARTICLE_BYTES as usize / 16,
                Fetch::Texture => (TABLE_WIDTH * TABLE_WIDTH) as usize,
            },
            jobs: Vec::new(),
            data: Data::new(device, fetch, 1 << 12),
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

    /// Makes room on the GPU for this many words and jobs. Returns whether a buffer had to be replaced by a larger one.
    pub fn reserve(&mut self, words: usize, jobs: usize, recorder: &mut Recorder) -> bool {
        let created = recorder.stats.buffers_created;
        let (fetch, room) = match &self.data {
            Data::Buffer(buffer) => (Fetch::Buffers, buffer.size() as usize / 16),
            Data::Texture(view) => (Fetch::Texture, (TABLE_WIDTH * view.texture().height()) as usize),
        };
        if room < words {
            self.data = Data::new(recorder.device(), fetch, words.next_power_of_two());
            recorder.stats.buffers_created += 1;
        }
        let bytes = (jobs * size_of::<AlignedJob>()) as u64;
        if self.job_buffer.size() < bytes {
            self.job_buffer = buffer(recorder.device(), "fwc jobs", bytes.next_power_of_two(), BufferUsages::UNIFORM);
            recorder.stats.buffers_created += 1;
        }
        recorder.stats.buffers_created > created
    }

    /// Records the copies. Returns whether a buffer had to be replaced by a larger one.
    pub fn upload(&mut self, recorder: &mut Recorder) -> bool {
        let has_grown = self.reserve(self.words.len(), self.jobs.len(), recorder);
        match &self.data {
            Data::Buffer(buffer) => recorder.write_buffer(buffer, bytemuck::cast_slice(&self.words)),
            Data::Texture(view) => {
                self.words.resize(self.words.len().next_multiple_of(TABLE_WIDTH as usize), [0; 4]);
                recorder.write_texture(view.texture(), bytemuck::cast_slice(&self.words));
            }
        }
        recorder.write_buffer(&self.job_buffer, bytemuck::cast_slice(&self.jobs));
        has_grown
    }

    /// The job and the frame's data.
    pub fn bindings(&self) -> [BindingResource<'_>; 2] {
        let job =
            wgpu::BufferBinding { buffer: &self.job_buffer, offset: 0, size: BufferSize::new(size_of::<Job>() as u64) };
        let data = match &self.data {
            Data::Buffer(buffer) => buffer.as_entire_binding(),
            Data::Texture(view) => BindingResource::TextureView(view),
        };
        [BindingResource::Buffer(job), data]
    }
}

/// The most words that a job's runs take for each span of up to `capacity` slots, with a sort's list of their batches.
/// [`run_length`] stops halving at a sixteenth of the mean span.
pub(super) fn words_per_span(capacity: u32) -> usize {
    24 + capacity as usize / 100
}

/// The longest runs that waste at most an eighth of the threads on padding.
fn run_length(spans: &[Span]) -> u32 {
    let counts = || spans.iter().map(|span| span.window.count);
    let (total, longest) = (counts().sum::<u32>(), counts().max().unwrap_or(0).max(1));
    let mut length = longest.div_ceil(longest.div_ceil(MAX_RUN_LENGTH));
    while counts().map(|count| u64::from(count.next_multiple_of(length))).sum::<u64>() > u64::from(total + total / 8) {
        length = length.div_ceil(2);
    }
    length
}
