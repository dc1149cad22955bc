//! Joining the programs of graphs to the WGSL templates.

mod dialect;
mod draw;
mod simulate;
mod spirv;
mod storage;

pub use draw::{Style, draw};
use fwc_shaders::{COMMON, DEPTH, SORT, VIEW};
pub use simulate::simulate;
pub use spirv::compile;
pub use storage::Storage;

/// A whole shader. It holds no text of an author's, and equal graphs and settings give equal text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source {
    wgsl: String,
    /// The same with no storage buffer, for drawing what the CPU has simulated.
    portable_wgsl: Option<String>,
    /// The same graphs as Rust, for the CPU.
    pub kernel: Option<String>,
}

impl Source {
    /// Generated code comes first, where a reader of `fwc inspect` looks for it.
    fn join(pieces: &[&str]) -> Self {
        // A checkout with CRLF line ends must give the same bundle.
        Self { wgsl: pieces.join("\n").replace('\r', ""), portable_wgsl: None, kernel: None }
    }

    fn with_kernel(self, kernel: String) -> Self {
        Self { kernel: Some(kernel), ..self }
    }
}

pub fn sort() -> Source {
    Source::join(&[SORT, VIEW, COMMON])
}

pub fn depth_copy(multisampled: bool) -> Source {
    let texture = if multisampled { "texture_multisampled_2d" } else { "texture_2d" };
    Source::join(&[&format!("@group(0) @binding(1) var host_depth: {texture}<f32>;\n"), DEPTH, VIEW])
}
