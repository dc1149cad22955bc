//! The back ends: from IR to WGSL, SPIR-V and Rust.
//!
//! Lowering describes each shader as a [`Shader`], which is IR and settings. Text is written only when the bundle is
//! linked or the game's module is generated. No text of an author's reaches it.

mod cache;
mod compile;
mod dialect;
mod draw;
mod kernels;
mod rust;
mod simulate;
mod slopes;
mod spirv;
mod storage;
mod wgsl;

pub use cache::{ShaderCache, SharedShader};
pub use compile::Pieces;
pub use draw::{DrawShader, Primitive, Style};
use fwc_shaders::{COMMON, DEPTH, FETCH_BUFFERS, FETCH_TEXTURE, HOST_MULTISAMPLED, HOST_PLAIN, SORT, VIEW};
pub use kernels::{Kernel, kernels_module};
pub use simulate::{Behavior, SimulateShader};
pub use storage::{FIRST_ATTRIBUTE, Storage};
pub use wgsl::{Dialect, Sampling, write_wgsl};

/// Where every shader but a simulation finds the view.
const VIEW_BINDING: &str = "@group(0) @binding(0) var<uniform> view: View;\n";

/// All that decides one shader. It holds no number of an author's, so effects that differ only in those share it.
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

    fn wgsl(&self) -> Wgsl {
        match self {
            Self::Simulate(shader) => shader.wgsl(),
            Self::Draw(shader) => shader.wgsl(),
            Self::Sort => Wgsl { generated: VIEW_BINDING.into(), templates: vec![SORT, VIEW, COMMON] },
            Self::DepthCopy { multisampled } => {
                let host = if *multisampled { HOST_MULTISAMPLED } else { HOST_PLAIN };
                Wgsl { generated: VIEW_BINDING.into(), templates: vec![host, DEPTH, VIEW] }
            }
        }
    }
}

/// A shader's text. Generated code goes first, where a reader of `fwc inspect` looks for it.
struct Wgsl {
    generated: String,
    templates: Vec<&'static str>,
}

impl Wgsl {
    fn text(&self) -> String {
        self.templates.iter().fold(self.generated.clone(), |text, template| text + &Self::piece(template))
    }

    fn piece(template: &str) -> String {
        // A checkout with CRLF line ends must give the same bundle.
        format!("\n{}", template.replace('\r', ""))
    }

    /// If it is a look's: the same with no storage buffer, for drawing what the CPU has simulated.
    fn portable(&self) -> Option<Self> {
        let mut templates = self.templates.clone();
        *templates.iter_mut().find(|template| **template == FETCH_BUFFERS)? = FETCH_TEXTURE;
        Some(Self { generated: self.generated.clone(), templates })
    }
}

fn numbers_binding(group: u32, binding: usize) -> String {
    format!("@group({group}) @binding({binding}) var<uniform> numbers: Numbers;\n")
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
    (0..count).map(declare).collect()
}
