//! A look's vertex and fragment shader.

use fwc_runtime::effects::format::Shape;
use fwc_schemas::effects::BlendDef;
use fwc_shaders::{
    COMMON, DRAW, FETCH_BUFFERS, FETCH_TEXTURE, LIGHTING, PARTICLE, SHADE, SHADOW, SHAPE_MESH, SHAPE_QUAD,
    SHAPE_RIBBON, SHAPE_TRAIL, VIEW,
};

use super::dialect::Stage;
use super::{Source, Storage};
use crate::effects::graph::RenderPrograms;
use crate::effects::ir::{Input, Output};

/// The settings of a look that its shader depends on.
pub struct Style<'a> {
    pub shape: &'a Shape,
    pub blend: BlendDef,
    pub sorted: bool,
    pub casts_shadows: bool,
}

impl Style<'_> {
    /// Whether a quad of a few pixels may be drawn as one larger triangle that is clear outside it.
    fn has_tiny_quads(&self, programs: &RenderPrograms) -> bool {
        let is_translucent = matches!(self.blend, BlendDef::Blend | BlendDef::Additive | BlendDef::Multiply);
        matches!(self.shape, Shape::Quad) && is_translucent && programs.keeps_shape()
    }
}

pub fn draw(programs: &RenderPrograms, storage: &Storage, style: &Style) -> Source {
    let shape = match style.shape {
        Shape::Quad => SHAPE_QUAD,
        Shape::Ribbon => SHAPE_RIBBON,
        Shape::Trail => SHAPE_TRAIL,
        Shape::Mesh(_) | Shape::Model(_) => SHAPE_MESH,
    };
    let textures = (0..programs.textures.len()).map(|slot| {
        format!("@group(2) @binding({}) var texture_{slot}: texture_2d<f32>;\n@group(2) @binding({}) var sampler_{slot}: sampler;\n", 2 * slot, 2 * slot + 1)
    });
    let varyings = varyings(programs, style);
    let shadow = if style.casts_shadows { SHADOW } else { "" };
    let generated = [graphs(programs, storage, style), storage.reading(), varyings, textures.collect()].join("\n");
    let [source, portable] = [FETCH_BUFFERS, FETCH_TEXTURE]
        .map(|fetch| Source::join(&[&generated, shape, DRAW, SHADE, shadow, LIGHTING, fetch, VIEW, PARTICLE, COMMON]));
    Source { portable_wgsl: Some(portable.wgsl), ..source }.with_kernel(programs.rust())
}

fn graphs(programs: &RenderPrograms, storage: &Storage, style: &Style) -> String {
    let coverage = match style.blend {
        BlendDef::Blend | BlendDef::Additive | BlendDef::Multiply => "TRANSLUCENT",
        BlendDef::AlphaTest => "ALPHA_TEST",
        BlendDef::AlphaHash => "ALPHA_HASH",
        BlendDef::Opaque => "OPAQUE",
    };
    let writes = |output| programs.fragment.writes(output);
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
        Stage::Vertex.body(&programs.vertex),
        f32::from(u8::from(style.blend == BlendDef::Additive)),
        Stage::Fragment.body(&programs.fragment),
        programs.varyings.max(1),
        style.sorted,
        storage.layout.is_none(),
        storage.local_space,
        style.has_tiny_quads(programs),
    )
}

/// `Varyings`, with only what the fragment program reads, and the functions that fill and empty it.
fn varyings(programs: &RenderPrograms, style: &Style) -> String {
    let reads = |is_wanted: fn(Input) -> bool| programs.fragment.inputs().any(is_wanted);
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
        ("corner.overhang", 2, style.has_tiny_quads(programs)),
        ("corner.position", 3, reads(|input| matches!(input, Input::VertexPosition(_)))),
        ("corner.normal", 3, reads(|input| matches!(input, Input::VertexNormal(_)))),
        ("corner.color", 4, reads(|input| matches!(input, Input::VertexColor(_)))),
    ];
    let wanted = surface.into_iter().filter(|&(.., is_read)| is_read);
    let mut smooth: Vec<_> =
        wanted.flat_map(|(name, width, _)| (0..width).map(move |index| format!("{name}[{index}]"))).collect();
    smooth.extend(programs.fragment.reads(Input::Along).then(|| "corner.along".to_owned()));
    // The values are the same all over a particle, but differ along a strip.
    let mut flat: Vec<_> = (0..programs.varyings).map(|index| format!("values[{index}]")).collect();
    if matches!(style.shape, Shape::Ribbon | Shape::Trail) {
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
