//! A look's vertex and fragment shader.

use fwc_schemas::effects::BlendDef;
use fwc_shaders::{
    COMMON, DRAW, LIGHTING, PARTICLE, SHADE, SHADOW, SHAPE_MESH, SHAPE_QUAD, SHAPE_RIBBON, SHAPE_TRAIL, VIEW,
};

use super::dialect::Stage;
use super::{Kernel, Storage, join};
use crate::effects::ir::{Input, Output, Program, RenderPrograms};

/// Where a look's vertices come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Quad,
    Ribbon,
    Trail,
    Mesh,
}

/// The settings of a look that its shader depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Style {
    pub primitive: Primitive,
    pub blend: BlendDef,
    pub sorted: bool,
    pub casts_shadows: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DrawShader {
    vertex: Program,
    fragment: Program,
    particle: Program,
    varyings: usize,
    textures: usize,
    storage: Storage,
    style: Style,
    /// Whether a quad of a few pixels may be drawn as one larger triangle that is clear outside it.
    has_tiny_quads: bool,
}

impl DrawShader {
    pub fn new(programs: &RenderPrograms, storage: &Storage, style: Style) -> Self {
        let is_translucent = matches!(style.blend, BlendDef::Blend | BlendDef::Additive | BlendDef::Multiply);
        Self {
            vertex: programs.vertex.clone(),
            fragment: programs.fragment.clone(),
            particle: programs.particle.clone(),
            varyings: programs.varyings,
            textures: programs.textures.len(),
            storage: storage.clone(),
            style,
            has_tiny_quads: style.primitive == Primitive::Quad && is_translucent && programs.keeps_shape(),
        }
    }

    pub(super) fn kernel(&self) -> Kernel<'_> {
        Kernel::Draw(self.particle.without_hints())
    }

    /// `fetch` is the template that says where particles are read from.
    pub(super) fn wgsl(&self, fetch: &str) -> String {
        let shape = match self.style.primitive {
            Primitive::Quad => SHAPE_QUAD,
            Primitive::Ribbon => SHAPE_RIBBON,
            Primitive::Trail => SHAPE_TRAIL,
            Primitive::Mesh => SHAPE_MESH,
        };
        let textures = (0..self.textures).map(|slot| {
            format!("@group(2) @binding({}) var texture_{slot}: texture_2d<f32>;\n@group(2) @binding({}) var sampler_{slot}: sampler;\n", 2 * slot, 2 * slot + 1)
        });
        let shadow = if self.style.casts_shadows { SHADOW } else { "" };
        let generated = [graphs(self), self.storage.reading(), varyings(self), textures.collect()].join("\n");
        join(&[&generated, shape, DRAW, SHADE, shadow, LIGHTING, fetch, VIEW, PARTICLE, COMMON])
    }
}

fn graphs(shader: &DrawShader) -> String {
    let DrawShader { storage, style, .. } = shader;
    let coverage = match style.blend {
        BlendDef::Blend | BlendDef::Additive | BlendDef::Multiply => "TRANSLUCENT",
        BlendDef::AlphaTest => "ALPHA_TEST",
        BlendDef::AlphaHash => "ALPHA_HASH",
        BlendDef::Opaque => "OPAQUE",
    };
    let writes = |output| shader.fragment.writes(output);
    let cuts_out = matches!(style.blend, BlendDef::AlphaTest | BlendDef::AlphaHash) || writes(Output::AlphaThreshold);
    // Unless the graph says otherwise, a shadow has the holes that the look has.
    let shadow_threshold = match style.blend {
        _ if writes(Output::ShadowThreshold) => "",
        BlendDef::Opaque if !cuts_out => "",
        BlendDef::Opaque | BlendDef::AlphaTest => "    out.shadow_threshold = out.alpha_threshold;\n",
        _ => "    out.shadow_threshold = 0.5;\n",
    };
    format!(
        "fn vertex_graph(p: Particle, part: Part, corner: Corner) -> Placement {{\n    var out: Placement;\n{}    return out;\n}}\n\n\
         fn fragment_graph(surface: Surface) -> Shade {{\n    var out = Shade(vec4(1.0), {:?}, 0.5, 0.0);\n{}{shadow_threshold}    return out;\n}}\n\n\
         const VALUES: u32 = {}u;\nconst SORTED: bool = {};\nconst STANDALONE: bool = {};\nconst LOCAL_SPACE: bool = {};\n\
         const COVERAGE: u32 = {coverage};\nconst CUTS_OUT: bool = {cuts_out};\nconst TINY_QUADS: bool = {};\n",
        Stage::Vertex.body(&shader.vertex),
        f32::from(u8::from(style.blend == BlendDef::Additive)),
        Stage::Fragment.body(&shader.fragment),
        shader.varyings.max(1),
        style.sorted,
        storage.is_standalone(),
        storage.local_space,
        shader.has_tiny_quads,
    )
}

/// `Varyings`, with only what the fragment program reads, and the functions that fill and empty it.
fn varyings(shader: &DrawShader) -> String {
    let reads = |is_wanted: fn(Input) -> bool| shader.fragment.inputs().any(is_wanted);
    let surface = [
        (
            "world",
            3,
            reads(|input| {
                matches!(input, Input::WorldPosition(_) | Input::Tangent(_) | Input::Shadow | Input::DepthGap)
            }),
        ),
        ("normal", 3, reads(|input| matches!(input, Input::Normal(_)))),
        ("corner.uv", 2, reads(|input| matches!(input, Input::Uv(_) | Input::Tangent(_)))),
        ("corner.overhang", 2, shader.has_tiny_quads),
        ("corner.position", 3, reads(|input| matches!(input, Input::VertexPosition(_)))),
        ("corner.normal", 3, reads(|input| matches!(input, Input::VertexNormal(_)))),
        ("corner.color", 4, reads(|input| matches!(input, Input::VertexColor(_)))),
    ];
    let wanted = surface.into_iter().filter(|&(.., is_read)| is_read);
    let mut smooth: Vec<_> =
        wanted.flat_map(|(name, width, _)| (0..width).map(move |index| format!("{name}[{index}]"))).collect();
    smooth.extend(shader.fragment.reads(Input::Along).then(|| "corner.along".to_owned()));
    // The values are the same all over a particle, but differ along a strip.
    let mut flat: Vec<_> = (0..shader.varyings).map(|index| format!("values[{index}]")).collect();
    if matches!(shader.style.primitive, Primitive::Ribbon | Primitive::Trail) {
        smooth.append(&mut flat);
    }

    let (mut fields, mut pack, mut unpack) = (String::new(), String::new(), String::new());
    let groups = smooth
        .chunks(4)
        .map(|floats| (floats, ""))
        .chain(flat.chunks(4).map(|floats| (floats, "@interpolate(flat, either) ")));
    for (location, (floats, interpolation)) in groups.enumerate() {
        fields += &format!("    @location({location}) {interpolation}floats_{location}: vec4<f32>,\n");
        for (index, float) in floats.iter().enumerate() {
            pack += &format!("    varyings.floats_{location}[{index}] = surface.{float};\n");
            unpack += &format!("    surface.{float} = varyings.floats_{location}[{index}];\n");
        }
    }
    format!(
        "struct Varyings {{\n    @builtin(position) clip: vec4<f32>,\n{fields}}}\n\n\
         fn pack(surface: Surface) -> Varyings {{\n    var varyings: Varyings;\n    varyings.clip = surface.clip;\n{pack}    return varyings;\n}}\n\n\
         fn unpack(varyings: Varyings) -> Surface {{\n    var surface: Surface;\n    surface.clip = varyings.clip;\n{unpack}    return surface;\n}}\n"
    )
}
