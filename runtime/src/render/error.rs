//! What can go wrong in the renderer.

use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use wgpu::{Device, ErrorFilter};

use super::browser::{Verdicts, is_webgpu};
use super::memo::lock;
use crate::effects::cpu::KernelError;

/// Why the renderer could not be made, or refused a frame.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A handle belongs to another bundle.
    #[error(transparent)]
    Bundle(#[from] crate::Error),
    /// The device cannot simulate particles, and the builder was given no kernels to fall back on.
    #[error(
        "simulating on the GPU needs {limit} to be at least {needed}, and this device has {found}: \
         raise the limit, or give the builder kernels with `cpu_fallback`"
    )]
    #[non_exhaustive]
    Limit {
        /// The field of `wgpu::Limits`.
        limit: &'static str,
        /// The least that would do.
        needed: u64,
        /// What the device was created with.
        found: u64,
    },
    /// The CPU kernels do not match the bundle.
    #[error(transparent)]
    Kernels(#[from] KernelError),
    /// wgpu refused a shader, pipeline or texture, for example because the target's format cannot be blended.
    ///
    /// WebGPU says so only later. Every call of the renderer then returns this, and you need a new one.
    #[error("the device refused the effects: {0}")]
    Device(String),
    /// The device has been lost or destroyed. Make a renderer on a new one; the world plays on.
    #[error("the GPU device has been lost")]
    DeviceLost,
    /// The world plays an effect from another bundle, or one that has not been loaded yet.
    #[error("the world plays an effect that this renderer has not loaded")]
    NotLoaded,
    /// A view was prepared for another world than the one last simulated.
    #[error("this is not the world that the renderer last simulated")]
    OtherWorld,
    /// The view cannot be used.
    #[error("{0}")]
    InvalidView(&'static str),
}

/// Where a library's work meets its device's complaints, whether they come at once or later.
#[derive(Clone)]
pub(super) struct Errors {
    pub device: Device,
    /// Only on WebGPU.
    verdicts: Option<Arc<Mutex<Verdicts>>>,
}

impl Errors {
    pub fn new(device: &Device) -> Self {
        let verdicts = is_webgpu(device).then(|| Mutex::new(Verdicts::new(device)).into());
        Self { device: device.clone(), verdicts }
    }

    /// As [`catching`]. On WebGPU, a complaint about `work` is the error of a later call.
    pub fn catching<T>(&self, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
        match &self.verdicts {
            Some(verdicts) => Verdicts::watch(verdicts, &self.device, work),
            None => catching(&self.device, work),
        }
    }

    /// Whether nothing that the library has made is known to be invalid.
    pub fn is_sound(&self) -> bool {
        self.verdicts.as_ref().is_none_or(|verdicts| lock(verdicts).so_far().is_ok())
    }

    /// Waits for the complaints that are still to come.
    pub async fn settle(&self) -> Result<(), RenderError> {
        let Some(verdicts) = &self.verdicts else { return Ok(()) };
        std::future::poll_fn(|context| lock(verdicts).poll(context)).await
    }
}

/// Turns wgpu's complaints about `work`, which would otherwise panic, into an error. Call it within [`Errors::catching`].
pub(super) fn catching<T>(device: &Device, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
    // The browser's answer goes to the scope around this one.
    if is_webgpu(device) {
        return work();
    }
    let scopes = [ErrorFilter::Validation, ErrorFilter::OutOfMemory, ErrorFilter::Internal]
        .map(|filter| device.push_error_scope(filter));
    let mut result = work();
    for scope in scopes.into_iter().rev() {
        if let Poll::Ready(Some(error)) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            result = Err(RenderError::Device(error.to_string()));
        }
    }
    result.map_err(|error| {
        if matches!(error, RenderError::Device(_)) && is_lost(device) { RenderError::DeviceLost } else { error }
    })
}

/// The device's one callback for its loss belongs to the host, so this asks for a buffer and sees whether it gets one.
fn is_lost(device: &Device) -> bool {
    let usage = wgpu::BufferUsages::COPY_SRC;
    let probe = wgpu::BufferDescriptor { label: Some("fwc probe"), size: 8, usage, mapped_at_creation: true };
    device.create_buffer(&probe).get_mapped_range(..).is_err()
}
