//! The spawn graph: a particle's first position, lifetime and attributes.

use fwc_runtime::effects::format::SurfaceRecord;
use fwc_schemas::effects::graph::{NamedInputs, NodeInput, SpawnGraph};

use super::checker::Checker;
use super::codes::CONFLICTING_INPUTS;
use super::emitter::{HEADING, Layout, SPAN, components};
use super::{EmitterContext, Library};
use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::effects::front::nodes::{SocketType, Stage, State, Value};
use crate::effects::ir::{Attribute, Builder, Inherit, Matrix, Output, Program, Space};
use crate::prelude::Place;

pub(super) struct SpawnProgram {
    pub(super) program: Program,
    pub(super) inherits: Vec<Inherit>,
    pub(super) table: Vec<f32>,
    pub(super) surface: Option<SurfaceRecord>,
}

/// A graph's `velocity`, which it may give as a field or among its `attributes`, but not as both.
pub(super) fn written_velocity<'s>(
    field: Option<&'s NodeInput>,
    attributes: &'s NamedInputs,
    at: Place<'s>,
    checker: &mut Checker<'_, 's, '_>,
) -> Option<(&'s NodeInput, Place<'s>)> {
    let (field_at, attribute_at) = (at.field(Attribute::VELOCITY), at.field("attributes").field(Attribute::VELOCITY));
    let attribute = attributes.get(Attribute::VELOCITY);
    if field.is_some() && attribute.is_some() {
        checker
            .error(CONFLICTING_INPUTS, attribute_at.key(), "the velocity is set twice")
            .also(field_at.key(), "here too");
    }
    for (name, what) in
        [(HEADING, "heading"), (SPAN, "`end`")].into_iter().filter(|(name, _)| attributes.contains_key(*name))
    {
        checker.error(
            CONFLICTING_INPUTS,
            at.field("attributes").field(name).key(),
            format!("fwc keeps the particle's {what} under this name"),
        );
    }
    field.map(|field| (field, field_at)).or(attribute.map(|attribute| (attribute, attribute_at)))
}

/// With `will_move`, a particle that is given no velocity starts at rest.
pub(super) fn compile<'s>(
    graph: &'s SpawnGraph,
    will_move: bool,
    emitter: &EmitterContext,
    layout: &mut Layout,
    at: Place<'s>,
    cx: &mut dyn Library<'s>,
) -> Option<SpawnProgram> {
    let ir = Builder::default();
    let zero = ir.vector(&[0.0; 3]);
    let mut checker = Checker::new(cx, emitter.budget, emitter.context(&ir, Stage::Spawn), &graph.nodes, at);

    // Every output is declared before any is worked out, since `Radial` and the like read the others.
    let position = match &graph.position {
        Some(input) => checker.declare("position", input, at.field("position"), SocketType::Vec3),
        None => checker.fixed(zero.into()),
    };
    let lifetime = checker.declare("lifetime", &graph.lifetime, at.field("lifetime"), SocketType::Float);
    let velocity = match written_velocity(graph.velocity.as_ref(), &graph.attributes, at, &mut checker) {
        Some((input, at)) => Some(checker.declare(Attribute::VELOCITY, input, at, SocketType::Vec3)),
        None => will_move.then(|| checker.fixed(zero.into())),
    };
    let others = graph.attributes.iter().filter(|(name, _)| *name != Attribute::VELOCITY);
    let others: Vec<_> = others
        .map(|(name, input)| {
            (name, checker.declare(name, input, at.field("attributes").field(name), SocketType::Shared))
        })
        .collect();
    checker.bind(State::Position, position);
    checker.bind(State::Lifetime, lifetime);
    if let Some(slot) = velocity {
        checker.bind(State::velocity(), slot);
    }
    for &(name, slot) in &others {
        checker.bind(State::Attribute(name.clone()), slot);
    }

    let pose = match emitter.space {
        Space::World => checker.context.emitter_matrix(),
        Space::Local => Matrix::identity(&ir),
    };
    let mut outputs =
        components(Output::Position, pose.apply_to_point(checker.read(position).numbers().unwrap_or(zero)));
    if let Some(seconds) = checker.read(lifetime).numbers() {
        if let Some(seconds) = seconds[0].known().filter(|&seconds| seconds <= 0.0) {
            checker.error(
                OUT_OF_RANGE,
                at.field("lifetime"),
                format!("`lifetime` must be above 0 seconds, but is {seconds}"),
            );
        }
        outputs.push((Output::Lifetime, seconds[0].id()));
    }
    if let Some(slot) = velocity {
        let velocity = pose.apply(checker.read(slot).numbers().unwrap_or(zero));
        let up = pose.apply(ir.vector(&[0.0, 1.0, 0.0])).normalize();
        outputs.extend(layout.add(Attribute::VELOCITY, &velocity.into()));
        outputs.extend(layout.add(HEADING, &Value::from(velocity.direction_or(up))));
    }
    for (name, slot) in others {
        outputs.extend(layout.add(name, &checker.read(slot)));
    }
    if let Some(end) = checker.output("end", graph.end.as_ref(), SocketType::Vec3) {
        let (end, start) = (end.numbers().unwrap_or(zero), checker.read(position).numbers().unwrap_or(zero));
        let span = end.zip(start, |end, start| end.offset_from(start).unwrap_or(end - start));
        outputs.extend(layout.add(SPAN, &pose.apply(span).into()));
    }
    layout.textures.clone_from(&checker.context.textures);
    checker.finish().then(|| SpawnProgram {
        program: ir.finish(outputs),
        inherits: checker.context.inherits,
        table: checker.table,
        surface: checker.first_surface,
    })
}
