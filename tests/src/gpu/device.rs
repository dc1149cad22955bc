//! A device with no window.

use std::sync::LazyLock;
use std::time::Duration;

use wgpu::{Backends, Buffer, BufferUsages, CommandEncoder, Features, Instance, InstanceFlags, Limits, Texture};

/// A device and its queue. Any wgpu error that nothing catches fails the test.
#[derive(Clone)]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// A new device on the system's main backend, with WebGPU's default limits.
    ///
    /// Tests never share one: wgpu runs a callback on whichever thread polls, so a test could read its counts
    /// while another's thread had yet to store them.
    pub fn standard() -> Self {
        static INSTANCE: LazyLock<Instance> = LazyLock::new(|| instance(Backends::PRIMARY, InstanceFlags::VALIDATION));
        Self::on(&INSTANCE, Limits::defaults())
    }

    /// A new device, which can pass shaders through and cache pipelines if its adapter can.
    pub fn open(backends: Backends, flags: InstanceFlags, required_limits: Limits) -> Self {
        Self::on(&instance(backends, flags), required_limits)
    }

    /// A new device with these features alone, which its adapter must have.
    pub fn with_features(backends: Backends, required_features: Features) -> Self {
        let instance = instance(backends, InstanceFlags::VALIDATION);
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        Self { device, queue }
    }

    fn on(instance: &Instance, required_limits: Limits) -> Self {
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()));
        let adapter = adapter.unwrap_or_else(|error| panic!("no adapter; Mesa's software drivers will do: {error}"));
        let required_features = adapter.features() & (Features::PASSTHROUGH_SHADERS | Features::PIPELINE_CACHE);
        let descriptor = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        Self { device, queue }
    }

    /// Submits what `record` records, and waits for it.
    pub fn run<T>(&self, record: impl FnOnce(&mut CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        let index = self.queue.submit([encoder.finish()]);
        let patience = Duration::from_secs(120);
        self.device.poll(wgpu::PollType::Wait { submission_index: Some(index), timeout: Some(patience) }).unwrap();
        result
    }

    /// The contents of a buffer that can be copied from.
    pub fn read_buffer(&self, source: &Buffer) -> Vec<u8> {
        self.read(source.size(), |encoder, copy| encoder.copy_buffer_to_buffer(source, 0, copy, 0, source.size()))
    }

    /// The pixels of a texture whose rows are a multiple of 256 bytes.
    pub fn read_texture(&self, source: &Texture) -> Vec<u8> {
        let row = source.width() * source.format().block_copy_size(None).unwrap();
        self.read((row * source.height()).into(), |encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
            encoder.copy_texture_to_buffer(
                source.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                source.size(),
            );
        })
    }

    fn read(&self, size: u64, fill: impl FnOnce(&mut CommandEncoder, &Buffer)) -> Vec<u8> {
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let copy =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        self.run(|encoder| {
            fill(encoder, &copy);
            encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., Result::unwrap);
        });
        copy.get_mapped_range(..).unwrap().to_vec()
    }
}

fn instance(backends: Backends, flags: InstanceFlags) -> Instance {
    Instance::new(wgpu::InstanceDescriptor {
        backends,
        flags,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    })
}
