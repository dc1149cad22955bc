//! Draws effects with wgpu 30.
