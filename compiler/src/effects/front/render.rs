//! The render graph: where a particle's shape is drawn and in what colour.

use fwc_runtime::assets::Texture;
use fwc_runtime::effects::format::MAX_TEXTURES;
use fwc_schemas::effects::graph::{NodeInput, RenderGraph};

use super::checker::Checker;
use super::codes::{CONFLICTING_INPUTS, WRONG_GRAPH};
use super::emitter::{Layout, components};
use super::{EmitterContext, GraphBudget, Library, Parameters};
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::effects::front::nodes::{SocketType, Stage, Value};
use crate::effects::ir::{Builder, Float, Id, Input, Matrix, Op, Output, Program, Rate, RenderPrograms, Space, Vector};
use crate::prelude::{Link, Place};

/// WebGPU's default limits leave room for these beside what the shader templates use.
const MAX_VARYINGS: usize = 32;

/// What a render graph is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    /// A flat shape, which faces the camera unless it is given an orientation.
    Quad,
    /// A solid shape or a model.
    Mesh,
    /// A trail or a ribbon.
    Strip,
}

/// A render graph and what it is drawn on.
#[derive(Clone, Copy)]
pub struct RenderSource<'a> {
    /// The graph.
    pub graph: &'a RenderGraph,
    /// Its shape.
    pub geometry: Geometry,
    /// Where the graph itself is written.
    pub at: Place<'a>,
}

/// Compiles the render graph of a standalone mesh, which stands at the origin of its own frame.
/// `None` means that a mistake has been reported.
pub fn compile_mesh<'s>(
    look: &RenderSource<'s>,
    parameters: &Parameters,
    budget: &GraphBudget,
    cx: &mut dyn Library<'s>,
) -> Option<RenderPrograms> {
    compile(look, None, &EmitterContext { parameters, space: Space::Local, budget }, cx)
}

/// The graph's outputs that place the shape, in the frame that the particle is simulated in.
struct Placement<'a> {
    center: Vector<'a>,
    orientation: Option<Matrix<'a>>,
    roll: Float<'a>,
    size: Vector<'a>,
    vertex: Option<Vector<'a>>,
}

/// A standalone mesh has no `layout`.
pub(super) fn compile<'s>(
    look: &RenderSource<'s>,
    layout: Option<&Layout>,
    emitter: &EmitterContext,
    cx: &mut dyn Library<'s>,
) -> Option<RenderPrograms> {
    let ir = Builder::default();
    let mut checker = Checker::new(cx, emitter.budget, emitter.context(&ir, Stage::Render), &look.graph.nodes, look.at);
    let position = if layout.is_some() { ir.input3(Input::Position) } else { ir.vector(&[0.0; 3]) };
    layout.unwrap_or(&Layout::default()).provide(&mut checker, position);

    let placement = place(look, position, &mut checker);
    let mut outputs = paint(look.graph, &mut checker);
    if !checker.finish() {
        return None;
    }
    outputs.extend(placement.in_world(look.geometry, emitter.space, &checker));
    let (whole, textures) = pack_textures(&ir.finish(outputs), &checker.textures);
    let is_fragment = |output| {
        matches!(output, Output::Color(_) | Output::Additivity | Output::AlphaThreshold | Output::ShadowThreshold)
    };
    let (vertex, fragment, varyings) = whole.split(is_fragment, MAX_VARYINGS);
    for (count, most, what) in
        [(textures.len(), MAX_TEXTURES, "textures"), (varyings, MAX_VARYINGS, "floats of the particle in each pixel")]
    {
        if count > most {
            checker.error(
                LIMIT_EXCEEDED,
                look.at,
                format!("a render graph may use {most} {what}, but this uses {count}"),
            );
            return None;
        }
    }
    Some(RenderPrograms {
        vertex,
        fragment,
        varyings,
        particle: at_middle(&whole),
        textures,
        outline: placement.outline(position, emitter.space),
    })
}

fn place<'s, 'a>(look: &RenderSource<'s>, position: Vector<'a>, checker: &mut Checker<'_, 's, 'a>) -> Placement<'a> {
    let (graph, ir) = (look.graph, checker.context.ir);
    for (name, input) in [("position", &graph.position), ("orientation", &graph.orientation)] {
        if input.is_some() && graph.transform.is_some() {
            checker
                .error(CONFLICTING_INPUTS, look.at.field(name).key(), format!("`transform` already gives the {name}"))
                .also(look.at.field("transform").key(), "the transform");
        }
    }
    let mut output = |name: &'s str, input: &'s Option<NodeInput>, kind| {
        let value = checker.output(name, input.as_ref(), kind).unwrap_or(Value::Unknown);
        let vectors = value.matrix().map_or_else(|| value.numbers().into_iter().collect(), |matrix| matrix.columns);
        if vectors.iter().any(|vector| vector.iter().any(|part| ir.rate(part.id()) == Rate::Fragment)) {
            checker
                .error(
                    WRONG_GRAPH,
                    look.at.field(name),
                    format!("`{name}` places the shape, so it cannot depend on the pixel being drawn"),
                )
                .help(
                    "light, normals, Fresnel, DepthFade and WorldPosition can feed only the colour and the thresholds",
                );
        }
        value
    };
    let transform = output("transform", &graph.transform, SocketType::Mat4).matrix();
    let center =
        output("position", &graph.position, SocketType::Vec3).numbers().or(transform.as_ref().map(Matrix::translation));
    let orientation =
        output("orientation", &graph.orientation, SocketType::Mat3).matrix().or(transform.as_ref().map(Matrix::linear));
    let roll = output("roll", &graph.roll, SocketType::Float).numbers().map_or(ir.float(0.0), |roll| roll[0]);
    let size = output("size", &graph.size, SocketType::Size).numbers().unwrap_or(ir.vector(&[1.0; 3]));
    let vertex = output("vertex", &graph.vertex, SocketType::Vec3).numbers();
    Placement { center: center.unwrap_or(position), orientation, roll, size, vertex }
}

fn paint<'s>(graph: &'s RenderGraph, checker: &mut Checker<'_, 's, '_>) -> Vec<(Output, Id)> {
    let ir = checker.context.ir;
    let mut numbers = |name, input: Option<&'s NodeInput>, kind| checker.output(name, input, kind)?.numbers();
    let color = numbers("color", Some(&graph.color), SocketType::Color).unwrap_or(ir.vector(&[1.0; 4]));
    let intensity = numbers("intensity", graph.intensity.as_ref(), SocketType::Float).unwrap_or(ir.vector(&[1.0]));
    let mut outputs = components(Output::Color, (color.to_width(3) * intensity).extend(color[3]));
    for (name, input, output) in [
        ("additivity", &graph.additivity, Output::Additivity),
        ("alpha_threshold", &graph.alpha_threshold, Output::AlphaThreshold),
        ("shadow_threshold", &graph.shadow_threshold, Output::ShadowThreshold),
    ] {
        outputs.extend(numbers(name, input.as_ref(), SocketType::Float).map(|value| (output, value[0].id())));
    }
    outputs
}

fn basis_outputs(basis: &Matrix<'_>) -> Vec<(Output, Id)> {
    (0..9).map(|cell| (Output::Basis(cell as u8), basis.columns[cell / 3][cell % 3].id())).collect()
}

impl<'a> Placement<'a> {
    fn in_world(&self, geometry: Geometry, space: Space, checker: &Checker<'_, '_, 'a>) -> Vec<(Output, Id)> {
        let (context, ir) = (&checker.context, checker.context.ir);
        let size = self.size * ir.input(Input::EmitterScale);
        let sized = |turn: &Matrix<'a>, size| turn.rolled(self.roll).times(&Matrix::diagonal(size));
        let turn = self.orientation.clone().unwrap_or_else(|| Matrix::identity(ir));
        let basis = match space {
            _ if self.orientation.is_none() && geometry == Geometry::Quad => sized(&context.camera().linear(), size),
            Space::World => sized(&turn, size),
            Space::Local => context.emitter_matrix().linear().times(&sized(&turn, self.size)),
        };
        let center =
            if space == Space::Local { context.emitter_matrix().apply_to_point(self.center) } else { self.center };
        let vertex = self.vertex.unwrap_or_else(|| ir.input3(Input::VertexPosition));
        [
            components(Output::Center, center),
            basis_outputs(&basis),
            components(Output::Size, size),
            components(Output::Vertex, vertex),
        ]
        .concat()
    }

    fn outline(&self, position: Vector<'a>, space: Space) -> Option<Program> {
        let offset = |axis: usize| {
            self.center[axis].offset_from(position[axis]).or((space == Space::Local).then_some(self.center[axis]))
        };
        let mut outputs = components(Output::Center, Vector::of(&[offset(0)?, offset(1)?, offset(2)?]));
        outputs.extend(components(Output::Size, self.size));
        outputs.extend(self.orientation.iter().flat_map(basis_outputs));
        outputs.extend(self.vertex.into_iter().flat_map(|vertex| components(Output::Vertex, vertex)));
        Some(position.ir().finish(outputs))
    }
}

/// Numbers the textures that are really sampled from 0.
fn pack_textures(program: &Program, all: &[Link<Texture>]) -> (Program, Vec<Link<Texture>>) {
    let mut used: Vec<u16> = program.texture_slots().collect();
    used.sort_unstable();
    used.dedup();
    let renumber = |ir: &Builder, op| match op {
        Op::Sample { slot, u, v } => Some(ir.push(Op::Sample { slot: used.binary_search(&slot).ok()? as u16, u, v })),
        _ => None,
    };
    (program.rewritten(renumber, |output| output), used.iter().map(|&slot| all[usize::from(slot)]).collect())
}

fn at_middle(whole: &Program) -> Program {
    let stand_in = |ir: &Builder, op| {
        let value = match op {
            Op::Channel(..) => 1.0,
            Op::Input(input) => match input {
                Input::Uv(_) => 0.5,
                Input::Along => return None,
                Input::DepthGap => 1e6,
                Input::VertexColor(_) | Input::Shadow | Input::LightColor(_) => 1.0,
                Input::VertexNormal(2) | Input::Normal(2) | Input::LightDirection(2) | Input::Tangent(0) => 1.0,
                Input::LightDirection(_) | Input::AmbientColor(_) => 0.0,
                _ if input.rate() >= Rate::Surface => 0.0,
                _ => return None,
            },
            _ => return None,
        };
        Some(ir.float(value).id())
    };
    let is_wanted =
        |output| matches!(output, Output::Center(_) | Output::Basis(_) | Output::Size(_) | Output::Color(_));
    whole.only(is_wanted).rewritten(stand_in, |output| output)
}
