//! A look's vertex and fragment shader.

use fwc_runtime::effects::format::Facing;
use fwc_schemas::effects::BlendDef;
use fwc_shaders::{
    ANGLES, COMMON, DRAW, FETCH_BUFFERS, LIGHTING, NUMBERS, PARTICLE, SAMPLING, SHADE, SHADOW, SHAPE_BEAM, SHAPE_MESH,
    SHAPE_QUAD, SHAPE_RIBBON, SHAPE_TRAIL, STRIP, VIEW,
};

use super::dialect::Stage;
use super::storage::Slot;
use super::{Kernel, Storage, VIEW_BINDING, Wgsl, numbers_binding, textures};
use crate::effects::ir::{Input, Output, Program, Query, RenderPrograms};

/// Where a look's vertices come from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Quad,
    Ribbon,
    Trail,
    Beam,
    Mesh,
    Decal,
}

/// The settings of a look that its shader depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Style {
    pub primitive: Primitive,
    pub blend: BlendDef,
    pub sorted: bool,
    pub casts_shadows: bool,
    pub on_top: bool,
    /// Whether the shader discards back faces itself, since the shape may be mirrored.
    pub culls_back_faces: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DrawShader {
    pub(super) vertex: Program,
    pub(super) fragment: Program,
    pub(super) particle: Program,
    varyings: usize,
    textures: usize,
    slot: Slot,
    style: Style,
    facing: Facing,
    moves_center: bool,
    /// Whether a quad of a few pixels may be drawn as one larger triangle that is clear outside it.
    has_tiny_quads: bool,
}

/// What a look's code loads.
pub struct LookNumbers {
    pub shader: Vec<u32>,
    /// Apart from the shader's, so that a kernel does not depend on what only pixels need.
    pub kernel: Vec<u32>,
}

impl DrawShader {
    pub fn new(programs: &RenderPrograms, storage: &Storage, style: Style, beam_segments: u32) -> (Self, LookNumbers) {
        let is_translucent = matches!(style.blend, BlendDef::Blend | BlendDef::Additive | BlendDef::Multiply);
        let ([vertex, fragment], shader) =
            Program::separate_numbers([&programs.vertex, &programs.fragment], &storage.settings(beam_segments));
        let ([particle], kernel) = Program::separate_numbers([&programs.particle], &[]);
        let code = Self {
            vertex,
            fragment,
            particle,
            varyings: programs.varyings,
            textures: programs.textures.len(),
            slot: storage.slot.clone(),
            style,
            facing: programs.facing,
            moves_center: programs.moves_center,
            has_tiny_quads: style.primitive == Primitive::Quad && is_translucent && programs.keeps_shape,
        };
        (code, LookNumbers { shader, kernel })
    }

    pub(super) fn kernel(&self) -> Kernel<'_> {
        Kernel::Draw(self.particle.without_hints())
    }

    pub(super) fn wgsl(&self) -> Wgsl {
        let mut generated = vec![graphs(self), self.slot.reading(), varyings(self), textures(self.textures, 2, 0)];
        generated.push(numbers_binding(2, 2 * self.textures) + VIEW_BINDING);
        let mut templates = match self.style.primitive {
            Primitive::Quad => vec![SHAPE_QUAD],
            Primitive::Ribbon => vec![SHAPE_RIBBON, STRIP],
            Primitive::Trail => vec![SHAPE_TRAIL, STRIP],
            Primitive::Beam => vec![SHAPE_BEAM, STRIP],
            Primitive::Mesh | Primitive::Decal => vec![SHAPE_MESH],
        };
        if templates.contains(&STRIP) {
            generated.push(self.strip_constants());
        }
        templates.extend([DRAW, SHADE, LIGHTING, FETCH_BUFFERS, VIEW, PARTICLE, NUMBERS, ANGLES, COMMON]);
        templates.extend(self.style.casts_shadows.then_some(SHADOW));
        templates.extend((self.textures > 0).then_some(SAMPLING));
        Wgsl { generated: generated.join("\n"), templates }
    }

    fn strip_constants(&self) -> String {
        let facing = match self.facing {
            Facing::Camera => "FACES_CAMERA",
            Facing::Direction => "FACES_DIRECTION",
            Facing::Fixed => "FIXED",
        };
        format!(
            "const FACING: u32 = {facing};\nconst MOVES_CENTER: bool = {};\nconst ROLLS: bool = {};\nconst READS_METRES: bool = {};\n",
            self.moves_center,
            self.vertex.writes(Output::Roll),
            self.vertex.reads(Input::StripDistance) || self.fragment.reads(Input::StripDistance),
        )
    }
}

fn graphs(shader: &DrawShader) -> String {
    let DrawShader { slot, style, .. } = shader;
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
         const VALUES: u32 = {}u;\nconst SORTED: bool = {};\nconst STANDALONE: bool = {};\nconst ON_TOP: bool = {};\n\
         const IS_DECAL: bool = {};\nconst CULLS_BACK_FACES: bool = {};\n\
         const COVERAGE: u32 = {coverage};\nconst CUTS_OUT: bool = {cuts_out};\nconst TINY_QUADS: bool = {};\n",
        Stage::Vertex.body(&shader.vertex),
        f32::from(u8::from(style.blend == BlendDef::Additive)),
        Stage::Fragment.body(&shader.fragment),
        shader.varyings.max(1),
        style.sorted,
        slot.is_standalone(),
        style.on_top,
        style.primitive == Primitive::Decal,
        style.culls_back_faces,
        shader.has_tiny_quads,
    )
}

/// `Varyings`, with only what the fragment stage needs, and the functions that fill and empty it.
fn varyings(shader: &DrawShader) -> String {
    let DrawShader { fragment, style, .. } = shader;
    let reads = |is_wanted: fn(Input) -> bool| fragment.inputs().any(is_wanted);
    let reads_world =
        reads(|input| matches!(input, Input::WorldPosition(_) | Input::Tangent(_) | Input::Shadow | Input::DepthGap));
    // A decal works out its normal, coordinates and position from the scene.
    let is_decal = style.primitive == Primitive::Decal;
    let mut smooth = floats(&[
        ("world", 3, is_decal || reads_world || fragment.queries().next().is_some()),
        ("normal", 3, !is_decal && reads(|input| matches!(input, Input::Normal(_)))),
        ("corner.uv", 2, !is_decal && reads(|input| matches!(input, Input::Uv(_) | Input::Tangent(_)))),
        ("corner.overhang", 2, shader.has_tiny_quads),
        ("corner.position", 3, !is_decal && reads(|input| matches!(input, Input::VertexPosition(_)))),
        ("corner.normal", 3, reads(|input| matches!(input, Input::VertexNormal(_)))),
        ("corner.color", 4, reads(|input| matches!(input, Input::VertexColor(_)))),
        ("corner.along", 1, fragment.reads(Input::Along)),
        ("corner.metres", 1, fragment.reads(Input::StripDistance)),
    ]);
    let mut flat = floats(&[
        ("mirrored", 1, is_decal || style.culls_back_faces),
        ("lights", 2, fragment.queries().any(Query::is_light)),
        ("to_box[0]", 4, is_decal),
        ("to_box[1]", 4, is_decal),
        ("to_box[2]", 4, is_decal),
    ]);
    // The values are the same all over a particle, but differ along a ribbon or a trail.
    let values = (0..shader.varyings).map(|index| format!("values[{index}]"));
    if matches!(style.primitive, Primitive::Ribbon | Primitive::Trail) {
        smooth.extend(values);
    } else {
        flat.extend(values);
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

/// Each float of the fields that are wanted, given their names and widths.
fn floats(fields: &[(&str, usize, bool)]) -> Vec<String> {
    let mut floats = Vec::new();
    for &(name, width, _) in fields.iter().filter(|(.., is_wanted)| *is_wanted) {
        floats.extend((0..width).map(|index| if width == 1 { name.to_owned() } else { format!("{name}[{index}]") }));
    }
    floats
}
