//! Copying data to the GPU in the encoder's order, so that a view can be prepared and drawn twice in one submission.

use wgpu::util::StagingBelt;
use wgpu::{Buffer, BufferSize, BufferSlice, CommandEncoder, Device, Texture};

use super::browser::is_webgpu;
use super::library::Library;
use super::{FrameStats, RenderError};

const CHUNK_BYTES: u64 = 1 << 19;
const ALIGNMENT: BufferSize = BufferSize::new(16).unwrap();

pub(super) struct Uploader {
    device: Device,
    belt: StagingBelt,
    /// Set for good once a staging buffer could not be written, which is how a lost device shows.
    is_broken: bool,
}

impl Uploader {
    pub fn new(device: &Device) -> Self {
        Self { device: device.clone(), belt: StagingBelt::new(device.clone(), CHUNK_BYTES), is_broken: false }
    }

    /// Makes the staging buffers for two calls in each of the two frames that the GPU may be behind by.
    pub fn reserve(&mut self) {
        for _ in 0..4 {
            self.belt.allocate(const { BufferSize::new(CHUNK_BYTES).unwrap() }, ALIGNMENT);
        }
    }

    /// Unlike the belt's own `write_buffer`, this does not panic on a lost device.
    fn stage(&mut self, bytes: &[u8]) -> Option<BufferSlice<'_>> {
        // Sizes are rounded up, or a frame that grows a little each time would leave a trail of chunks.
        let room = if bytes.len() as u64 > CHUNK_BYTES { bytes.len().next_power_of_two() } else { bytes.len() };
        let slice = self.belt.allocate(BufferSize::new(room as u64)?, ALIGNMENT);
        let written = slice.get_mapped_range_mut().map(|mut view| view.slice(..bytes.len()).copy_from_slice(bytes));
        self.is_broken |= written.is_err();
        written.ok().map(|()| slice)
    }
}

/// Records into an encoder of the renderer's own, and submits it.
pub(super) fn submit(
    library: &Library,
    record: impl FnOnce(&mut Recorder) -> Result<(), RenderError>,
) -> Result<(), RenderError> {
    let device = &library.device;
    library.errors.catching(|| {
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("fwc loading") });
        let (uploader, stats) = (&mut Uploader::new(device), &mut FrameStats::default());
        let mut recorder = Recorder { encoder: &mut encoder, uploader, stats };
        record(&mut recorder)?;
        recorder.finish()?;
        library.queue.submit([encoder.finish()]);
        Ok(())
    })
}

/// What one of the host's calls records with.
pub(super) struct Recorder<'a> {
    pub encoder: &'a mut CommandEncoder,
    pub uploader: &'a mut Uploader,
    pub stats: &'a mut FrameStats,
}

impl Recorder<'_> {
    pub fn device(&self) -> &Device {
        &self.uploader.device
    }

    pub fn write_buffer(&mut self, target: &Buffer, bytes: &[u8]) {
        if let Some(source) = self.uploader.stage(bytes) {
            self.encoder.copy_buffer_to_buffer(source.buffer(), source.offset(), target, 0, bytes.len() as u64);
            self.count(bytes);
        }
    }

    /// Fills whole rows of 16-byte texels, from the top.
    pub fn write_texture(&mut self, target: &Texture, bytes: &[u8]) {
        if let Some(source) = self.uploader.stage(bytes) {
            let row = 16 * target.width();
            let layout =
                wgpu::TexelCopyBufferLayout { offset: source.offset(), bytes_per_row: Some(row), rows_per_image: None };
            self.encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: source.buffer(), layout },
                target.as_image_copy(),
                wgpu::Extent3d { height: bytes.len() as u32 / row, ..target.size() },
            );
            self.count(bytes);
        }
    }

    fn count(&mut self, bytes: &[u8]) {
        self.stats.uploads += 1;
        self.stats.uploaded_bytes += bytes.len() as u64;
    }

    /// Call it last.
    pub fn finish(&mut self) -> Result<(), RenderError> {
        if self.uploader.is_broken && is_webgpu(self.device()) {
            return Err(RenderError::DeviceLost);
        }
        if self.uploader.is_broken {
            return Err(RenderError::Device("a staging buffer could not be written".into()));
        }
        self.uploader.belt.finish_and_recall_on_submit(self.encoder);
        Ok(())
    }
}
