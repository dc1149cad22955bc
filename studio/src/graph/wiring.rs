//! Joining and parting nodes. Each change gives a new graph, so that a wrong one can be refused before it is written.

use std::collections::{HashMap, HashSet};

use fwc_compiler::analysis::forms::{Role, find_node};

use super::{Address, Input, Port, Scope, Slot, get, set};
use crate::tree::{Literal, Step, Tree, field, key, text, unused_name};

/// Whether a wire with this name would not be taken for a node, a colour or a part.
pub fn is_wire_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('#') && !name.contains('.') && find_node(name).is_none()
}

pub fn named_slot(name: &str) -> Slot {
    Slot::Path(vec![field("nodes"), key(name)])
}

/// The name of the named node or subgraph input at an address.
pub fn name_at(address: &[Slot]) -> Option<&str> {
    match address {
        [Slot::Path(path)] => match &path[..] {
            [Step::Field(map), Step::Key(name)] if map == "nodes" || map == "inputs" => Some(name),
            _ => None,
        },
        _ => None,
    }
}

fn wire_to(name: &str, part: Option<&str>) -> Literal {
    part.map_or(text(name), |part| text(&format!("{name}.{part}")))
}

/// Every input that is wired to a name, with that name and the part that it takes.
fn wires(scope: &Scope) -> Vec<(Address, Port, String, Option<String>)> {
    let mut wires = Vec::new();
    scope.walk(&mut |address, Input { port, value, .. }| {
        if let Some((name, part)) = value.as_ref().filter(|_| port.takes_wires()).and_then(|value| scope.wire(value)) {
            wires.push((address.to_vec(), port.clone(), name.to_owned(), part.map(str::to_owned)));
        }
    });
    wires
}

pub fn rename_wires(scope: &Scope, graph: &mut Literal, old: &str, new: &str) {
    for (address, .., part) in wires(scope).into_iter().filter(|(.., name, _)| name == old) {
        set(graph, &address, Some(wire_to(new, part.as_deref())));
    }
}

/// Adds a node that nothing uses yet, and returns the name that it is given.
pub fn add_loose(graph: &mut Literal, value: Literal) -> String {
    let mut base = String::new();
    let title = if let Literal::Variant(name, _) = &value { name } else { "value" };
    for letter in title.chars() {
        base.extend((letter.is_uppercase() && !base.is_empty()).then_some('_'));
        base.extend(letter.to_lowercase());
    }
    let name =
        unused_name(&base, |name| ["nodes", "inputs"].iter().any(|map| graph.at(&[field(map), key(name)]).is_some()));
    set(graph, &[named_slot(&name)], Some(value));
    name
}

/// Moves a node under `nodes` and wires its place to it. Returns its name.
pub fn hoist(graph: &mut Literal, address: &[Slot]) -> Option<String> {
    let name = add_loose(graph, get(graph, address)?);
    set(graph, address, Some(text(&name)));
    Some(name)
}

/// What an input holds once it is parted from its node.
fn unwired(port: &Port) -> Option<Literal> {
    port.is_required.then(|| port.plain_value()).flatten()
}

/// Whether losing a value would lose more than a few numbers or a word.
fn is_worth_keeping(value: &Literal) -> bool {
    value.as_numbers().is_none() && !value.children().is_empty()
}

/// Parts an input from its node, which stays in the graph to be wired elsewhere.
pub fn disconnect(graph: &mut Literal, target: &[Slot], port: &Port) {
    let old = get(graph, target);
    set(graph, target, unwired(port));
    if let Some(old) = old.filter(is_worth_keeping) {
        add_loose(graph, old);
    }
}

/// The graph with the node at `source`, or one of its outputs, wired to an input. The error says why it cannot be.
pub fn connect(scope: &Scope, source: &[Slot], part: Option<&str>, target: &[Slot]) -> Result<Literal, String> {
    const CIRCLE: &str = "a node cannot use its own result";
    if source == target && part.is_none() {
        return Ok(scope.graph.clone());
    }
    if target.starts_with(source) && target != source {
        return Err(CIRCLE.into());
    }
    let mut graph = scope.graph.clone();
    let (name, is_loose) = match name_at(source) {
        Some(name) => (name.to_owned(), wires(scope).iter().all(|(.., used, _)| used != name)),
        None => (hoist(&mut graph, source).ok_or("that node is gone")?, false),
    };
    let old = get(&graph, target);
    // A node with one use is written in its place, as people write it.
    match graph.at(&[field("nodes"), key(&name)]).filter(|_| is_loose && part.is_none()).cloned() {
        Some(node) => {
            set(&mut graph, target, Some(wire_to(&name, None)));
            if has_circle(&scope.with_graph(&graph), &name) {
                return Err(CIRCLE.into());
            }
            set(&mut graph, target, Some(node));
            set(&mut graph, &[named_slot(&name)], None);
        }
        None => set(&mut graph, target, Some(wire_to(&name, part))),
    }
    let joined = scope.with_graph(&graph);
    if has_circle(&joined, &name) {
        return Err(CIRCLE.into());
    }
    let before = mismatches(scope);
    if let Some(reason) = mismatches(&joined).into_iter().find(|reason| !before.contains(reason)) {
        return Err(reason);
    }
    if let Some(old) = old.filter(is_worth_keeping) {
        add_loose(&mut graph, old);
    }
    Ok(graph)
}

/// Takes out a node. What it fed gets the node's own first input, if that fits there.
pub fn delete(scope: &Scope, address: &[Slot], port: &Port) -> Literal {
    let mut graph = scope.graph.clone();
    if let Some(name) = name_at(address) {
        for (user, port, ..) in wires(scope).iter().rev().filter(|(.., used, _)| used == name) {
            set(&mut graph, user, unwired(port));
        }
        set(&mut graph, address, None);
        return graph;
    }
    let inputs = get(&graph, address).map(|value| scope.inputs(port, &value)).unwrap_or_default();
    let fits = |value: &Literal| port.role == Role::Plain && scope.mismatch(port, value).is_none();
    let passed = inputs.into_iter().find(|input| input.port.takes_wires()).and_then(|input| input.value);
    let passed = passed.filter(|value| value.as_number().is_none() && fits(value));
    set(&mut graph, address, passed.or_else(|| unwired(port)));
    graph
}

fn mismatches(scope: &Scope) -> Vec<String> {
    let mut reasons = Vec::new();
    scope.walk(&mut |_, input| {
        reasons.extend(input.value.as_ref().and_then(|value| scope.mismatch(&input.port, value)))
    });
    reasons
}

fn has_circle(scope: &Scope, start: &str) -> bool {
    let wires = wires(scope);
    let mut uses: HashMap<&str, Vec<&str>> = HashMap::new();
    for (address, _, used, _) in &wires {
        if let Some(user) = name_at(&address[..1]) {
            uses.entry(user).or_default().push(used);
        }
    }
    let (mut waiting, mut seen) = (vec![start], HashSet::new());
    while let Some(user) = waiting.pop() {
        for &used in uses.get(user).into_iter().flatten() {
            if used == start {
                return true;
            }
            waiting.extend(seen.insert(used).then_some(used));
        }
    }
    false
}
