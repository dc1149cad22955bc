//! The host's render passes, as far as pipelines must know them.

use wgpu::{CompareFunction, TextureFormat};

/// The formats of the passes that effects are drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderTarget {
    pub(super) color: TextureFormat,
    pub(super) depth: Option<TextureFormat>,
    pub(super) samples: u32,
    pub(super) reversed_depth: bool,
    pub(super) shadow: Option<TextureFormat>,
    pub(super) reversed_shadow_depth: bool,
}

impl RenderTarget {
    /// One colour attachment, with no depth and no multisampling. Effects write linear colour, so it
    /// should be a float or sRGB format.
    pub fn new(color: TextureFormat) -> Self {
        Self { color, depth: None, samples: 1, reversed_depth: false, shadow: None, reversed_shadow_depth: false }
    }

    /// With a depth attachment. Every look is tested against it, and solid looks write to it.
    #[must_use]
    pub fn depth(self, format: TextureFormat) -> Self {
        Self { depth: Some(format), ..self }
    }

    /// With this many samples in each pixel of the colour and depth attachments.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// With depth that is 1 near the camera and 0 far away.
    #[must_use]
    pub fn reversed_depth(self) -> Self {
        Self { reversed_depth: true, ..self }
    }

    /// With a depth-only pass of this format for effects to cast shadows in.
    #[must_use]
    pub fn shadows(self, format: TextureFormat) -> Self {
        Self { shadow: Some(format), ..self }
    }

    /// With a shadow map that is 1 near the light and 0 far away.
    #[must_use]
    pub fn reversed_shadow_depth(self) -> Self {
        Self { reversed_shadow_depth: true, ..self }
    }
}

/// The test that a nearer or equal depth passes.
pub(super) fn nearer(reversed: bool) -> CompareFunction {
    if reversed { CompareFunction::GreaterEqual } else { CompareFunction::LessEqual }
}
