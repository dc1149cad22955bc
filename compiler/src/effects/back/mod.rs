//! The back ends: from IR to WGSL, SPIR-V and Rust.
//!
//! Lowering describes each shader as a [`Shader`], which is IR and settings. Text is written only when the bundle is
//! linked or the game's module is generated. No text of an author's reaches it.

mod dialect;
mod draw;
mod kernels;
mod rust;
mod simulate;
mod spirv;
mod storage;
mod wgsl;

pub use draw::{DrawShader, Primitive, Style};
use fwc_shaders::{COMMON, DEPTH, SORT, VIEW};
pub use kernels::{Kernel, kernels_module};
pub use simulate::SimulateShader;
pub use spirv::compile;
pub use storage::{FIRST_ATTRIBUTE, Storage};
pub use wgsl::{Dialect, write_wgsl};

/// All that decides one shader. Equal graphs and settings give equal values, so they share a shader.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Shader {
    Simulate(SimulateShader),
    Draw(DrawShader),
    Sort,
    DepthCopy { multisampled: bool },
}

impl Shader {
    /// The same graphs as the CPU runs them.
    pub fn kernel(&self) -> Option<Kernel<'_>> {
        match self {
            Self::Simulate(shader) => Some(shader.kernel()),
            Self::Draw(shader) => Some(shader.kernel()),
            Self::Sort | Self::DepthCopy { .. } => None,
        }
    }

    fn wgsl(&self) -> String {
        match self {
            Self::Simulate(shader) => shader.wgsl(),
            Self::Draw(shader) => shader.wgsl(fwc_shaders::FETCH_BUFFERS),
            Self::Sort => join(&[SORT, VIEW, COMMON]),
            Self::DepthCopy { multisampled } => {
                let texture = if *multisampled { "texture_multisampled_2d" } else { "texture_2d" };
                join(&[&format!("@group(0) @binding(1) var host_depth: {texture}<f32>;\n"), DEPTH, VIEW])
            }
        }
    }

    /// A look's shader with no storage buffer, for drawing what the CPU has simulated.
    fn portable_wgsl(&self) -> Option<String> {
        match self {
            Self::Draw(shader) => Some(shader.wgsl(fwc_shaders::FETCH_TEXTURE)),
            _ => None,
        }
    }
}

/// Generated code goes first, where a reader of `fwc inspect` looks for it.
fn join(pieces: &[&str]) -> String {
    // A checkout with CRLF line ends must give the same bundle.
    pieces.join("\n").replace('\r', "")
}
