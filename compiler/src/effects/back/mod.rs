//! The back ends: from IR to WGSL, SPIR-V and Rust.
//!
//! Lowering describes each shader as a [`Shader`], which is IR and settings. Text is written only when the bundle is
//! linked or the game's module is generated. No text of an author's reaches it.

mod dialect;
mod draw;
mod kernels;
mod rust;
mod simulate;
mod slopes;
mod spirv;
mod storage;
mod wgsl;

pub use draw::{DrawShader, Primitive, Style};
use fwc_shaders::{COMMON, DEPTH, SORT, VIEW};
pub use kernels::{Kernel, kernels_module};
pub use simulate::{Behavior, SimulateShader};
pub use spirv::compile;
pub use storage::{FIRST_ATTRIBUTE, Storage};
pub use wgsl::{Dialect, Sampling, write_wgsl};

/// Where every shader but a simulation finds the view.
const VIEW_BINDING: &str = "@group(0) @binding(0) var<uniform> view: View;\n";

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

    /// Makes it read its parameters from `floats` further on.
    pub fn shift_parameters(&mut self, floats: u16) {
        let programs = match self {
            Self::Simulate(shader) => vec![&mut shader.spawn, &mut shader.update],
            Self::Draw(shader) => vec![&mut shader.vertex, &mut shader.fragment, &mut shader.particle],
            Self::Sort | Self::DepthCopy { .. } => Vec::new(),
        };
        programs.into_iter().for_each(|program| program.shift_parameters(floats));
    }

    fn wgsl(&self) -> String {
        match self {
            Self::Simulate(shader) => shader.wgsl(),
            Self::Draw(shader) => shader.wgsl(fwc_shaders::FETCH_BUFFERS),
            Self::Sort => join(&[SORT, VIEW_BINDING, VIEW, COMMON]),
            Self::DepthCopy { multisampled: false } => join(&[fwc_shaders::HOST_PLAIN, DEPTH, VIEW_BINDING, VIEW]),
            Self::DepthCopy { multisampled: true } => {
                join(&[fwc_shaders::HOST_MULTISAMPLED, DEPTH, VIEW_BINDING, VIEW])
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

/// The bindings of `count` textures and their samplers, and the functions that sample a rectangle of each.
fn textures(count: usize, group: u32, first_binding: usize) -> String {
    let declare = |slot: usize| {
        let binding = first_binding + 2 * slot;
        format!(
            "@group({group}) @binding({binding}) var texture_{slot}: texture_2d<f32>;\n\
             @group({group}) @binding({}) var sampler_{slot}: sampler;\n\n\
             fn sample_{slot}_within(uv: vec2<f32>, du: vec2<f32>, dv: vec2<f32>, bounds: vec4<f32>) -> vec4<f32> {{\n    \
             let at = inside(textureDimensions(texture_{slot}), uv, du, dv, bounds);\n    \
             return textureSampleLevel(texture_{slot}, sampler_{slot}, at.xy, at.z);\n}}\n\n",
            binding + 1
        )
    };
    (0..count).map(declare).collect::<String>() + if count == 0 { "" } else { fwc_shaders::SAMPLING }
}

/// Generated code goes first, where a reader of `fwc inspect` looks for it.
fn join(pieces: &[&str]) -> String {
    // A checkout with CRLF line ends must give the same bundle.
    pieces.join("\n").replace('\r', "")
}
