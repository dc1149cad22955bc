//! The update graph: one step of a particle's life.

use fwc_schemas::effects::graph::UpdateGraph;

use super::checker::{Checker, Pipe};
use super::codes::ATTRIBUTE_WIDTH;
use super::emitter::{HEADING, Layout, components};
use super::spawn::written_velocity;
use super::{EmitterContext, Library};
use crate::effects::front::nodes::{Role, SocketType, Stage, State, Value, advance};
use crate::effects::ir::{Attribute, Builder, Id, Input, Op, Output, Program, Vector};
use crate::prelude::Place;

pub(super) fn sets_velocity(graph: &UpdateGraph) -> bool {
    graph.velocity.is_some()
        || graph.attributes.contains_key(Attribute::VELOCITY)
        || !graph.forces.is_empty()
        || !graph.colliders.is_empty()
}

pub(super) fn compile<'s>(
    graph: &'s UpdateGraph,
    emitter: &EmitterContext,
    layout: &mut Layout,
    at: Place<'s>,
    cx: &mut dyn Library<'s>,
) -> Option<Program> {
    let ir = Builder::default();
    let mut checker = Checker::new(cx, emitter.budget, emitter.context(&ir, Stage::Update), &graph.nodes, at);
    checker.context.textures.clone_from(&layout.textures);
    layout.provide(&mut checker, ir.input3(Input::Position));
    checker.late_attributes = graph.attributes.keys().map(String::as_str).filter(|name| !layout.has(name)).collect();

    let (position, velocity) = step(graph, layout, at, &mut checker);
    let mut outputs = components(Output::Position, position);
    if let (Some(stored), Some(heading)) = (layout.find(Attribute::VELOCITY), layout.find(HEADING)) {
        outputs.extend(stored.write(velocity));
        outputs.extend(heading.write(velocity.direction_or(heading.read(&ir))));
    }
    outputs.extend(attributes(graph, layout, at, &mut checker));

    let kill = checker.output("kill", graph.kill.as_ref(), SocketType::Bool).and_then(|kill| kill.bool());
    let hit = checker.output("hit", graph.hit.as_ref(), SocketType::Bool).and_then(|hit| hit.bool());
    let hit = hit.or_else(|| checker.context.hits.iter().copied().reduce(|a, b| a | b));
    outputs.extend(kill.filter(|kill| kill.constant() != Some(false)).map(|kill| (Output::Kill, kill.id())));
    outputs.extend(hit.map(|hit| (Output::Hit, hit.id())));

    outputs.retain(|&(output, id)| match (output, ir.op(id)) {
        (Output::Position(written), Op::Input(Input::Position(read))) => written != read,
        (Output::Attribute(written), Op::Input(Input::Attribute(read))) => written != read,
        _ => true,
    });
    layout.textures.clone_from(&checker.context.textures);
    checker.finish().then(|| ir.finish(outputs))
}

/// Runs `velocity`, `forces`, `position` and `colliders`, and returns the position and velocity that
/// they end with. After a mistake the step goes on from the last good value, so that the rest is checked.
fn step<'s, 'a>(
    graph: &'s UpdateGraph,
    layout: &Layout,
    at: Place<'s>,
    checker: &mut Checker<'_, 's, 'a>,
) -> (Vector<'a>, Vector<'a>) {
    let ir = checker.context.ir;
    let before = layout.find(Attribute::VELOCITY).map_or(ir.vector(&[0.0; 3]), |stored| stored.read(ir));
    let mut velocity = before;
    if let Some((input, at)) = written_velocity(graph.velocity.as_ref(), &graph.attributes, at, checker) {
        let slot = checker.declare(Attribute::VELOCITY, input, at, SocketType::Vec3);
        velocity = checker.read(slot).numbers().unwrap_or(velocity);
    }
    for (index, force) in graph.forces.iter().enumerate() {
        let (value, span) =
            checker.piped(index, force, at, &Pipe { role: Role::Force, values: vec![("velocity", velocity.into())] });
        velocity = checker.fit(value, SocketType::Vec3, span, || "`forces`".to_owned()).numbers().unwrap_or(velocity);
    }
    let written =
        checker.output("position", graph.position.as_ref(), SocketType::Vec3).and_then(|position| position.numbers());
    let mut position =
        written.unwrap_or_else(|| advance(ir.input3(Input::Position), before, velocity, ir.input(Input::Dt)));

    let earlier_hits = checker.context.hits.len();
    for (index, collider) in graph.colliders.iter().enumerate() {
        let values = vec![("velocity", velocity.into()), ("position", position.into())];
        let (value, span) = checker.piped(index, collider, at, &Pipe { role: Role::Collider, values });
        for (name, result) in [("velocity", &mut velocity), ("position", &mut position)] {
            let part = checker.part(&value, name, span);
            *result = checker
                .fit(part, SocketType::Vec3, span, || format!("a collider's `{name}`"))
                .numbers()
                .unwrap_or(*result);
        }
    }
    let collided = checker.context.hits[earlier_hits..].iter().fold(ir.bool(false), |any, &hit| any | hit);
    checker.provide(State::Collided, collided.into());
    checker.provide(State::NextPosition, position.into());
    checker.provide(State::NextVelocity, velocity.into());
    (position, velocity)
}

fn attributes<'s>(
    graph: &'s UpdateGraph,
    layout: &mut Layout,
    at: Place<'s>,
    checker: &mut Checker<'_, 's, '_>,
) -> Vec<(Output, Id)> {
    let mut outputs = Vec::new();
    for (name, input) in graph.attributes.iter().filter(|(name, _)| *name != Attribute::VELOCITY) {
        let at = at.field("attributes").field(name);
        let slot = checker.declare(name, input, at, SocketType::Shared);
        let value = checker.read(slot);
        match (layout.find(name), value.numbers()) {
            (Some(stored), Some(numbers)) if numbers.len() == usize::from(stored.width) => {
                outputs.extend(stored.write(numbers))
            }
            (Some(stored), Some(_)) => {
                let at_spawn = Value::from(stored.read(checker.context.ir)).describe();
                checker.error(
                    ATTRIBUTE_WIDTH,
                    at,
                    format!("the attribute {name:?} is {at_spawn} at spawn, but this is {}", value.describe()),
                );
            }
            _ if layout.has(name) => {}
            _ => outputs.extend(layout.add(name, &value)),
        }
    }
    outputs
}
