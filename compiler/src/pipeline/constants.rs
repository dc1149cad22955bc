//! The value of every constant. They are worked out before any other definition, and may use each other.

use foldhash::HashMap;
use petgraph::graph::{DiGraph, NodeIndex};

use super::catalog::{Catalog, canonical};
use super::files::{Files, Generation};
use super::resolve::inherit;
use crate::diagnostics::{Findings, codes, suggest};
use crate::shape::{Constant, Evaluator};
use crate::tree::{Derived, Name, Node, Value};

const VALUE_FIELD: &str = "value";

#[derive(Default)]
pub struct Constants {
    /// By canonical id. One that has a mistake is left out.
    values: HashMap<String, Constant>,
    /// When any value, or where it is written, last changed.
    pub changed_at: Generation,
    /// Only circles. Any other mistake is found again when the constants are resolved as a kind.
    pub findings: Findings,
}

impl Constants {
    pub fn get(&self, id: &str) -> Option<&Constant> {
        self.values.get(&*canonical(id))
    }

    pub fn refresh(&mut self, catalog: &Catalog, files: &Files, now: Generation) {
        let is_saved_anew =
            catalog.slots.iter().flat_map(|slot| slot.writings()).any(|at| files[at.file].changed_at == now);
        if catalog.changed_at < now && !is_saved_anew {
            return;
        }
        let mut fields: Vec<Option<Node>> = vec![None; catalog.slots.len()];
        for position in catalog.by_depth().into_iter().flatten() {
            fields[position] = inherit(position, catalog, files, |parent| fields[parent].clone());
        }
        fields.truncate(catalog.shipped().len());

        let mut fresh = Self::default();
        let shape = files.registry.shapes.kinds[catalog.kind].definition;
        for position in dependency_order(&fields, catalog, &mut fresh.findings) {
            let Some(mut fields) = fields[position].take() else { continue };
            let id = &catalog.slots[position].id;
            Evaluator {
                shapes: &files.registry.shapes,
                constant: &|id| fresh.get(id),
                findings: &mut Findings::default(),
            }
            .definition(&mut fields, shape, "", id);
            if let Some(Node { span, value: Value::Number(value) }) = fields.get(VALUE_FIELD) {
                fresh.values.insert(canonical(id).into(), Constant { value: value.clone(), span: *span });
            }
        }
        fresh.changed_at = if fresh.values == self.values { self.changed_at } else { now };
        *self = fresh;
    }
}

/// Positions, each after those that it uses. Constants in a circle are reported and left out.
fn dependency_order(fields: &[Option<Node>], catalog: &Catalog, findings: &mut Findings) -> Vec<usize> {
    let mut graph = DiGraph::<(), &Name>::new();
    for _ in fields {
        graph.add_node(());
    }
    for (position, fields_of_one) in fields.iter().enumerate() {
        let mut used = Vec::new();
        collect_used(fields_of_one.as_ref().and_then(|fields| fields.get(VALUE_FIELD)), &mut used);
        for name in used {
            if let Some(other) = catalog.position(&name.text).filter(|other| *other < fields.len()) {
                graph.add_edge(NodeIndex::new(position), NodeIndex::new(other), name);
            }
        }
    }

    let mut order = Vec::new();
    for mut component in petgraph::algo::kosaraju_scc(&graph) {
        component.sort_unstable();
        let inside = graph.neighbors(component[0]).find(|other| component.binary_search(other).is_ok());
        let Some(edge) = inside.and_then(|other| graph.find_edge(component[0], other)) else {
            order.push(component[0].index());
            continue;
        };
        let ids = suggest::listed(component.iter().map(|node| format!("{:?}", catalog.slots[node.index()].id)), "and");
        let message = match component.len() {
            1 => format!("the constant {ids} is defined by itself"),
            _ => format!("the constants {ids} are defined by each other"),
        };
        findings.error(codes::CONSTANT_CYCLE, graph[edge].span, message);
    }
    order
}

fn collect_used<'a>(node: Option<&'a Node>, used: &mut Vec<&'a Name>) {
    let Some(Node { value: Value::Derived(derived), .. }) = node else { return };
    match &**derived {
        Derived::Const(name) => used.push(name),
        Derived::Arithmetic { operand, .. } => collect_used(Some(operand), used),
        Derived::Edit { .. } => {}
    }
    collect_used(derived.base(), used);
}
