//! The render graph: where a particle's shape is drawn and in what colour.

use fwc_runtime::effects::format::MAX_TEXTURES;
use fwc_schemas::effects::graph::{NodeInput, RenderGraph};

use super::checker::Checker;
use super::emitter::{Layout, SPAN, components};
use super::placement::Placement;
use super::{EmitterContext, GraphBudget, Library, Parameters};
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::effects::front::nodes::{SocketType, Stage};
use crate::effects::ir::{Builder, Id, Input, Op, Output, Program, Rate, RenderPrograms, Space};
use crate::prelude::Place;

/// WebGPU's default limits leave room for these beside what the shader templates use.
const MAX_VARYINGS: usize = 32;

/// What a render graph is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    /// A flat shape, which faces the camera unless it is given an orientation.
    Quad,
    /// A solid shape or a model.
    Mesh,
    Ribbon,
    Trail,
    Beam,
}

impl Geometry {
    pub fn is_strip(self) -> bool {
        matches!(self, Self::Ribbon | Self::Trail | Self::Beam)
    }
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

    let stored_span = layout.and_then(|layout| layout.find(SPAN)).map(|span| span.read(&ir));
    let placement = Placement::new(look, position, stored_span, &mut checker);
    let orientation_may_mirror = checker.context.has_reflection;
    let mut outputs = paint(look.graph, &mut checker);
    if !checker.finish() {
        return None;
    }
    outputs.extend(placement.in_world(&checker.context));
    if let Some(distance) = placement.beam_distance() {
        let (names, values): (Vec<_>, Vec<_>) = outputs.into_iter().unzip();
        let values = ir.substitute(&values, |_, op| (op == Op::Input(Input::StripDistance)).then_some(distance.id()));
        outputs = names.into_iter().zip(values).collect();
    }
    let mut whole = ir.finish(outputs);
    let slots = Program::pack_textures(&mut [&mut whole]);
    let textures: Vec<_> = slots.iter().map(|&slot| checker.context.textures[usize::from(slot)].link).collect();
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
        outline: placement.outline(emitter.space),
        facing: placement.facing(),
        keeps_shape: placement.keeps_shape(),
        moves_center: placement.moves_center(),
        orientation_may_mirror,
    })
}

fn paint<'s>(graph: &'s RenderGraph, checker: &mut Checker<'_, 's, '_>) -> Vec<(Output, Id)> {
    let ir = checker.context.ir;
    let mut numbers = |name, input: Option<&'s NodeInput>, kind| checker.output(name, input, kind)?.numbers();
    let color = numbers("color", Some(&graph.color), SocketType::Color).unwrap_or(ir.vector(&[1.0; 4]));
    let intensity = numbers("intensity", graph.intensity.as_ref(), SocketType::Float).unwrap_or(ir.numbers(&[1.0]));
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

fn at_middle(whole: &Program) -> Program {
    let stand_in = |ir: &Builder, op| {
        let value = match op {
            Op::Channel(texel, _) => match ir.op(texel) {
                Op::Sample { .. } => 1.0,
                Op::Query(..) => 0.0,
                _ => return None,
            },
            Op::Input(input) => match input {
                Input::Uv(_) => 0.5,
                Input::Along | Input::StripDistance => return None,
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
