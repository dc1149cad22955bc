//! What can go wrong in the renderer.

/// Why the renderer could not be made, or refused a frame. A refused call has recorded nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A handle belongs to another bundle.
    #[error(transparent)]
    Bundle(#[from] crate::Error),
    /// The device is below WebGPU's default limits in a way that effects need.
    #[error("effects need {limit} to be at least {needed}, and this device has {found}")]
    Limit {
        /// The field of `wgpu::Limits`.
        limit: &'static str,
        /// The least that would do.
        needed: u64,
        /// What the device was created with.
        found: u64,
    },
    /// wgpu refused a shader, pipeline or texture, for example because the target's format cannot be blended.
    #[error("the device refused the effects: {0}")]
    Device(String),
    /// The world plays an effect from another bundle, or one that the renderer was told to leave out.
    #[error("the world plays an effect that this renderer has not loaded")]
    NotLoaded,
    /// A view was prepared for another world than the one last simulated.
    #[error("this is not the world that the renderer last simulated")]
    OtherWorld,
    /// The view cannot be used.
    #[error("{0}")]
    InvalidView(&'static str),
}

pub(super) fn require_limit(
    limit: &'static str,
    needed: impl Into<u64>,
    found: impl Into<u64>,
) -> Result<(), RenderError> {
    let (needed, found) = (needed.into(), found.into());
    if found >= needed { Ok(()) } else { Err(RenderError::Limit { limit, needed, found }) }
}
