//! The `subgraphs` kind. Each is checked by itself here, and expanded wherever it is used.

use fwc_schemas::Ref;
use fwc_schemas::effects::graph::SubgraphDef;
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graphmap::DiGraphMap;
use serde_json::Map;

use super::checker::{Checker, input_kind};
use super::codes::{CONFLICTING_INPUTS, GRAPH_CYCLE, MISSING_INPUT};
use super::syntax::Authored;
use super::{GraphBudget, node_schema};
use crate::effects::front::nodes::{self, GraphContext, State, Value};
use crate::effects::ir::{Builder, Input, Matrix, Space};
use crate::prelude::*;
use crate::tree::Span;

pub struct Subgraphs;

impl SourceKind for Subgraphs {
    type Def = SubgraphDef;

    fn check(def: &SubgraphDef, at: Place, cx: &mut Context) {
        check_alone(def, at, &GraphBudget::new(cx.limits()), cx);
    }

    fn check_all(cx: &mut Context) {
        check_circles(cx);
    }

    fn refine_schema(named: &mut Map<String, Json>) {
        named.insert("NodeInput".into(), node_schema());
    }
}

/// Whatever depends on the use, such as an untyped input or an attribute, is unknown here and checked there.
fn check_alone<'s>(def: &'s SubgraphDef, at: Place<'s>, budget: &GraphBudget, cx: &mut dyn super::Library<'s>) {
    let ir = Builder::default();
    let mut checker = Checker::new(cx, budget, GraphContext::new(&ir, None, Space::World, None), &def.nodes, at);
    for state in [State::Position, State::velocity(), State::Heading, State::NextPosition, State::NextVelocity] {
        checker.provide(state, ir.input3(Input::Position).into());
    }
    for (name, input) in &def.inputs {
        if def.nodes.contains_key(name) {
            checker
                .error(
                    CONFLICTING_INPUTS,
                    at.field("nodes").field(name).key(),
                    format!("{name:?} names both a node and an input"),
                )
                .also(at.field("inputs").field(name).key(), "the input");
        }
        checker.name_value(name, stand_in(&ir, input_kind(input)));
    }
    let defaults = def.inputs.iter().filter_map(|(name, input)| {
        Some((name, input.default.as_ref()?, at.field("inputs").field(name).field("default"), input_kind(input)))
    });
    let outputs = def
        .outputs
        .iter()
        .map(|(name, output)| (name, output, at.field("outputs").field(name), nodes::SocketType::Anything));
    for (name, input, at, kind) in defaults.chain(outputs) {
        let slot = checker.declare(name, input, at, kind);
        checker.read(slot);
    }
    if checker.output("output", def.output.as_ref(), nodes::SocketType::Anything).is_none() && def.outputs.is_empty() {
        checker.error(MISSING_INPUT, at, "a subgraph needs an `output`, or `outputs` with names");
    }
    checker.finish();
}

fn check_circles(cx: &mut Context) {
    let mut uses = DiGraphMap::<usize, Span>::new();
    for user in 0..cx.count::<SubgraphDef>() {
        let Some((def, at)) = cx.def_at::<SubgraphDef>(user) else { continue };
        let nodes = def.nodes.values().zip(at.field("nodes").fields());
        let outputs = def.outputs.iter().map(|(name, input)| (input, at.field("outputs").field(name)));
        let defaults = def.inputs.iter().filter_map(|(name, input)| {
            Some((input.default.as_ref()?, at.field("inputs").field(name).field("default")))
        });
        let values =
            nodes.chain(outputs).chain(defaults).chain(def.output.iter().map(|input| (input, at.field("output"))));
        let mut unread: Vec<Authored> = values.map(|(input, at)| Authored { value: &input.0, at }).collect();
        while let Some(written) = unread.pop() {
            if let Some(id) = used_id(written)
                && let Some(used) = id.word().and_then(|id| cx.index(&Ref::<SubgraphDef>::new(id)))
            {
                uses.add_edge(user, used, id.span());
            }
            unread.extend(written.items().into_iter().flatten());
            match written.call() {
                Some((_, inside)) => unread.push(inside),
                None => unread.extend(written.entries().into_iter().flatten().map(|(_, value)| value)),
            }
        }
    }
    for mut knot in kosaraju_scc(&uses) {
        knot.sort_unstable();
        let first = knot[0];
        let Some((_, next, &span)) = uses.edges(first).find(|(_, next, _)| knot.binary_search(next).is_ok()) else {
            continue;
        };
        let back = astar(&uses, next, |index| index == first, |_| 1, |_| 0).map(|(_, path)| path).unwrap_or_default();
        let path = suggest::path([first].into_iter().chain(back).map(|index| cx.id_at::<SubgraphDef>(index)));
        cx.error(GRAPH_CYCLE, span, format!("a subgraph uses itself: {path}"));
    }
}

/// The `id` of a `Subgraph` node.
fn used_id(written: Authored<'_>) -> Option<Authored<'_>> {
    let (_, inside) = written.call().filter(|(name, _)| *name == "Subgraph")?;
    match inside.fields() {
        Some(mut fields) => fields.find(|(name, _)| *name == "id").map(|(_, id)| id),
        None => Some(inside),
    }
}

/// A value of an input's type. A float or a condition could be wanted as a constant, such as a count
/// of octaves, and only a use can say whether it is one.
fn stand_in(ir: &Builder, kind: nodes::SocketType) -> Value<'_> {
    let pose = Matrix::input(ir, Input::EmitterMatrix);
    match kind {
        nodes::SocketType::Vec2 => pose.columns[0].to_width(2).into(),
        nodes::SocketType::Vec3 => pose.columns[0].to_width(3).into(),
        nodes::SocketType::Color => pose.columns[0].into(),
        nodes::SocketType::Mat3 => pose.linear().into(),
        nodes::SocketType::Mat4 => pose.into(),
        _ => Value::Unknown,
    }
}
