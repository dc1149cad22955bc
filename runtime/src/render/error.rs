//! What can go wrong in the renderer.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use wgpu::{Device, ErrorFilter};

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

/// Turns wgpu's complaints about `work`, which would otherwise panic, into an error.
pub(super) fn catching<T>(device: &Device, work: impl FnOnce() -> Result<T, RenderError>) -> Result<T, RenderError> {
    // A browser answers later, and a scope would only hide its complaints from the console.
    if cfg!(target_family = "wasm") && device.adapter_info().backend == wgpu::Backend::BrowserWebGpu {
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
