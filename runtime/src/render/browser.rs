//! Hearing WebGPU's verdicts. A browser validates in another process, and answers only after the call has returned.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use wgpu::{Backend, Buffer, BufferUsages, Device, ErrorFilter, TextureFormatFeatureFlags, TextureUsages};

use super::memo::lock;
use super::{RenderError, RenderTarget};

pub(super) fn is_webgpu(device: &Device) -> bool {
    cfg!(target_family = "wasm") && device.adapter_info().backend == Backend::BrowserWebGpu
}

/// Refuses at once a target that the browser would refuse later. WebGPU fixes what each format can do.
pub(super) fn check_target(device: &Device, target: &RenderTarget) -> Result<(), RenderError> {
    let abilities = |format: wgpu::TextureFormat| format.guaranteed_format_features(device.features());
    let attachments = [(Some(target.color), false, target.samples), (target.depth, true, target.samples)];
    for (format, is_depth, samples) in attachments.into_iter().chain([(target.shadow, true, 1)]) {
        let Some(format) = format else { continue };
        let wgpu::TextureFormatFeatures { allowed_usages, flags } = abilities(format);
        let reason = if !device.features().contains(format.required_features()) {
            "needs a feature that the device lacks"
        } else if !allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT) || format.has_depth_aspect() != is_depth {
            "cannot be attached there"
        } else if !is_depth && !flags.contains(TextureFormatFeatureFlags::BLENDABLE) {
            "cannot be blended"
        } else if !flags.sample_count_supported(samples) {
            "cannot have that many samples"
        } else {
            continue;
        };
        return Err(RenderError::Device(format!("the target's format {format:?} {reason}")));
    }
    Ok(())
}

trait Answer: Future<Output = Option<wgpu::Error>> + wgpu::WasmNotSend {}
impl<T: Future<Output = Option<wgpu::Error>> + wgpu::WasmNotSend> Answer for T {}

/// What the browser has said of one library's work, and what it has yet to say.
///
/// A refusal is final. By the time it arrives the invalid object is in use, and would spoil each encoder that it enters.
pub(super) struct Verdicts {
    /// The oldest first.
    awaited: VecDeque<Pin<Box<dyn Answer>>>,
    refusal: Option<String>,
    /// A lost device reports no errors, but cannot map this.
    probe: Buffer,
    probing: Arc<Mutex<Probing>>,
}

#[derive(Default)]
struct Probing {
    is_under_way: bool,
    has_failed: bool,
    waker: Option<Waker>,
}

impl Verdicts {
    pub fn new(device: &Device) -> Self {
        let usage = BufferUsages::MAP_READ;
        let probe = wgpu::BufferDescriptor { label: Some("fwc probe"), size: 8, usage, mapped_at_creation: false };
        Self { awaited: VecDeque::new(), refusal: None, probe: device.create_buffer(&probe), probing: Arc::default() }
    }

    /// Does `work` unless earlier work has been refused, and asks for the verdict on it.
    pub fn watch<T>(
        verdicts: &Mutex<Self>,
        device: &Device,
        work: impl FnOnce() -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        lock(verdicts).so_far()?;
        // wgpu panics on an internal error. Using what it left invalid is a validation error, which is caught.
        let scopes = [ErrorFilter::Validation, ErrorFilter::OutOfMemory].map(|filter| device.push_error_scope(filter));
        let result = work();
        let mut verdicts = lock(verdicts);
        for scope in scopes.into_iter().rev() {
            verdicts.awaited.push_back(Box::pin(scope.pop()));
        }
        verdicts.start_probe();
        result
    }

    /// The verdict on all that the browser has answered for.
    pub fn so_far(&mut self) -> Result<(), RenderError> {
        match self.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(verdict) => verdict,
            Poll::Pending => Ok(()),
        }
    }

    /// Ready at the first failure, or when everything has been answered.
    pub fn poll(&mut self, context: &mut Context) -> Poll<Result<(), RenderError>> {
        while let Some(Poll::Ready(error)) = self.awaited.front_mut().map(|answer| answer.as_mut().poll(context)) {
            self.awaited.pop_front();
            if self.refusal.is_none() {
                self.refusal = error.map(|error| error.to_string());
            }
        }
        let mut probing = lock(&self.probing);
        if probing.has_failed {
            return Poll::Ready(Err(RenderError::DeviceLost));
        }
        if let Some(refusal) = &self.refusal {
            return Poll::Ready(Err(RenderError::Device(refusal.clone())));
        }
        if probing.is_under_way || !self.awaited.is_empty() {
            probing.waker = Some(context.waker().clone());
            return Poll::Pending;
        }
        Poll::Ready(Ok(()))
    }

    fn start_probe(&self) {
        if std::mem::replace(&mut lock(&self.probing).is_under_way, true) {
            return;
        }
        let (probe, probing) = (self.probe.clone(), self.probing.clone());
        self.probe.map_async(wgpu::MapMode::Read, .., move |mapped| {
            probe.unmap();
            let mut probing = lock(&probing);
            probing.is_under_way = false;
            probing.has_failed |= mapped.is_err();
            if let Some(waker) = probing.waker.take() {
                waker.wake();
            }
        });
    }
}
