//! The inputs of any value, and reaching one by its address.

use fwc_compiler::analysis::forms::{Role, Shape, SocketType};

use super::types::declared_kind;
use super::{Call, Names, Port, Scope};
use crate::library::{EFFECTS, MODELS, SUBGRAPHS, TEXTURES};
use crate::tree::{Literal, Step, Tree, field, joined, key};

/// One step from a graph or a value to one of its inputs. Unlike a path, it does not depend on spelling.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    /// What is at this path: a graph's field, an entry of one, a part of a vector, or a key's value.
    Path(Vec<Step>),
    Socket(usize),
    SubgraphInput(String),
}

/// From the top of a graph to an input.
pub type Address = Vec<Slot>;

pub struct Input {
    pub slot: Slot,
    pub port: Port,
    pub value: Option<Literal>,
    /// From its owner to where it is written.
    pub steps: Vec<Step>,
}

impl Input {
    fn at(steps: Vec<Step>, port: Port, value: Option<&Literal>) -> Self {
        Self { slot: Slot::Path(steps.clone()), port, value: value.cloned(), steps }
    }
}

/// The socket of `Subgraph` that holds its inputs by name.
const BY_NAME: usize = 1;

impl Scope<'_> {
    /// The graph's own outputs. Each list has an empty place after its last item.
    pub fn outputs(&self) -> Vec<Input> {
        let shapes = self.library.schema.shapes();
        let fields_of = |shape| if let Shape::Struct(fields) = shapes.only_choice(shape) { &fields[..] } else { &[] };
        let inside = |shape, name: &str| {
            let shape = fields_of(shape).iter().find(|field| field.name == name)?.shape;
            Some(if let Shape::Map { values, .. } = shapes.only_choice(shape) { *values } else { shape })
        };
        let shape = match self.stage {
            Some(stage) => self.library.shape_of(EFFECTS).and_then(|it| inside(inside(it, "emitters")?, stage.name())),
            None => self.library.shape_of(SUBGRAPHS),
        };
        let mut outputs = Vec::new();
        for output in shape.map(fields_of).unwrap_or_default() {
            let name = output.name.as_str();
            let port = |label: &str| Port::of_output(name, label, &output.description);
            match name {
                "attributes" | "outputs" => {
                    for (entry, value) in self.graph.map(name) {
                        let port = Port { is_required: true, ..port(entry) };
                        outputs.push(Input::at(vec![field(name), key(entry)], port, Some(value)));
                    }
                }
                "forces" | "colliders" => {
                    let items = self.graph.list(name);
                    for index in 0..=items.len() {
                        let port = port(&format!("{} {}", name.trim_end_matches('s'), index + 1));
                        outputs.push(Input::at(vec![field(name), Step::Item(index)], port, items.get(index)));
                    }
                }
                _ if matches!(shapes.only_choice(output.shape), Shape::Free) && name != "custom" => {
                    let port = Port { is_required: output.required, ..port(name) };
                    outputs.push(Input::at(vec![field(name)], port, self.graph.get(name)));
                }
                _ => {}
            }
        }
        outputs
    }

    pub fn named_nodes(&self) -> Vec<Input> {
        let input = |(name, value)| {
            let port = Port { is_required: true, ..Port::new(name, "", SocketType::Anything) };
            Input::at(vec![field("nodes"), key(name)], port, Some(value))
        };
        self.graph.map("nodes").map(input).collect()
    }

    /// The node that a value is, unless the graph has given that word another meaning.
    pub fn call(&self, value: &Literal) -> Option<Call> {
        if self.wire(value).is_some() { None } else { Call::read(value) }
    }

    /// The inputs of the value in a port. A plain value has none.
    pub fn inputs(&self, port: &Port, value: &Literal) -> Vec<Input> {
        if let SocketType::Keys(kind) = port.kind {
            // Only a key that is worked out while playing needs an input of its own.
            let keys = (0..).zip(value.as_items().unwrap_or_default());
            let keys: Vec<_> =
                keys.filter_map(|(index, key)| Some((index, key.as_items()?.first_chunk::<2>()?))).collect();
            if keys.iter().all(|(_, [_, value])| crate::colors::components(value).is_some()) {
                return Vec::new();
            }
            let input = |(index, [time, value]): (usize, &[Literal; 2])| {
                let label = format!("at {}", time.as_number().unwrap_or_default());
                let port = Port { label, kind: *kind, is_required: true, ..port.clone() };
                Input::at(vec![Step::Item(index), Step::Item(1)], port, Some(value))
            };
            return keys.into_iter().map(input).collect();
        }
        if !port.takes_wires() || value.as_numbers().is_some() {
            return Vec::new();
        }
        if let Some(parts) = value.as_items() {
            let labels = if port.is_color { ["r", "g", "b", "a"] } else { ["x", "y", "z", "w"] };
            let input = |((index, part), label)| {
                let port = Port { is_required: true, unit: port.unit, ..Port::new(label, "", SocketType::Anything) };
                Input::at(vec![Step::Item(index)], port, Some(part))
            };
            return parts.iter().enumerate().zip(labels).map(input).collect();
        }
        self.call(value).map(|call| self.sockets(port, &call)).unwrap_or_default()
    }

    fn sockets(&self, owner: &Port, call: &Call) -> Vec<Input> {
        // In a list of forces or colliders, these come from the node before.
        let piped: &[&str] = match owner.role {
            Role::Plain => &[],
            Role::Force => &["velocity"],
            Role::Collider => &["velocity", "position"],
        };
        let first_word = call.inputs.first().and_then(|first| first.as_ref()?.as_word()).unwrap_or_default();
        let mut inputs = Vec::new();
        for index in 0..call.inputs.len() + usize::from(call.node.variadic) {
            let (socket, value) = (call.socket(index), call.inputs.get(index).cloned().flatten());
            if socket.kind == SocketType::Inputs {
                inputs.extend(self.subgraph_inputs(first_word, value.as_ref(), &call.steps(index), piped));
                continue;
            }
            if piped.contains(&socket.name) && value.is_none() {
                continue;
            }
            let mut port = Port::of_socket(socket);
            if index >= call.node.sockets.len() {
                port.label = char::from_u32(u32::from(b'a') + index as u32 % 26).unwrap_or('x').into();
                port.is_required = false;
            }
            port.is_smooth = call.input("smooth") == Some(&Literal::Bool(true));
            port.names = match (socket.kind, call.node.name, socket.name) {
                (SocketType::Texture, ..) => Some(Names::Ids(TEXTURES)),
                (SocketType::Model, ..) => Some(Names::Ids(MODELS)),
                (SocketType::Name, _, "region") => Some(Names::RegionsOf(first_word.into())),
                (SocketType::Name, "Subgraph", _) => Some(Names::Ids(SUBGRAPHS)),
                (SocketType::Name, "Parameter", _) => Some(Names::Parameters),
                (SocketType::Name, "Attribute", _) => Some(Names::Attributes),
                (SocketType::Name, "Inherited", _) => Some(Names::InheritedAttributes),
                _ => None,
            };
            if matches!(socket.kind, SocketType::Shared | SocketType::Keys(SocketType::Shared)) && socket.name != "t" {
                port.is_color |= owner.is_color;
                // These give back one of their inputs, or something between them.
                if ["Random", "Ramp", "Mix", "Select", "Wave", "Min", "Max"].contains(&call.node.name) {
                    port.unit = owner.unit;
                    port.range = owner.range;
                }
            }
            inputs.push(Input { slot: Slot::Socket(index), port, value, steps: call.steps(index) });
        }
        inputs
    }

    fn subgraph_inputs(&self, id: &str, given: Option<&Literal>, steps: &[Step], piped: &[&str]) -> Vec<Input> {
        let declared: Vec<_> = self.library.subgraph(id).iter().flat_map(|it| it.map("inputs")).collect();
        let mut ports: Vec<_> = declared
            .iter()
            .filter(|(name, _)| !piped.contains(name))
            .map(|(name, input)| Port {
                default: input.get("default").cloned(),
                is_required: input.get("default").is_none(),
                ..Port::new(name, "", declared_kind(input))
            })
            .collect();
        // One that the subgraph lacks is shown, so that it can be removed.
        for (name, _) in given.and_then(Tree::as_entries).into_iter().flatten() {
            if !ports.iter().any(|port| port.label == *name) {
                ports.push(Port::new(name, "", SocketType::Anything));
            }
        }
        let input = |port: Port| Input {
            slot: Slot::SubgraphInput(port.label.clone()),
            value: given.and_then(|given| given.get(&port.label)).cloned(),
            steps: joined(steps, [key(&port.label)]),
            port,
        };
        ports.into_iter().map(input).collect()
    }

    /// Visits every input of the graph, written or not, with its address.
    pub fn walk(&self, visit: &mut dyn FnMut(&[Slot], &Input)) {
        for input in self.outputs().into_iter().chain(self.named_nodes()) {
            self.walk_from(&mut Address::new(), &input, visit);
        }
    }

    fn walk_from(&self, address: &mut Address, input: &Input, visit: &mut dyn FnMut(&[Slot], &Input)) {
        address.push(input.slot.clone());
        visit(address, input);
        for inner in input.value.iter().flat_map(|value| self.inputs(&input.port, value)) {
            self.walk_from(address, &inner, visit);
        }
        address.pop();
    }
}

pub fn get(owner: &Literal, address: &[Slot]) -> Option<Literal> {
    let Some((slot, rest)) = address.split_first() else { return Some(owner.clone()) };
    match slot {
        Slot::Path(path) => get(owner.at(path)?, rest),
        Slot::Socket(index) => get(Call::read(owner)?.inputs.get(*index)?.as_ref()?, rest),
        Slot::SubgraphInput(name) => get(Call::read(owner)?.inputs.get(BY_NAME)?.as_ref()?.get(name)?, rest),
    }
}

/// Writes an input, or with `None` leaves it out.
pub fn set(owner: &mut Literal, address: &[Slot], value: Option<Literal>) {
    match address {
        [] => {}
        [slot] => set_input(owner, slot, value),
        [slot, rest @ ..] => {
            let Some(mut inner) = get(owner, &address[..1]) else { return };
            set(&mut inner, rest, value);
            set_input(owner, slot, Some(inner));
        }
    }
}

pub fn set_input(owner: &mut Literal, slot: &Slot, value: Option<Literal>) {
    let call = || Call::read(owner);
    match slot {
        Slot::Path(path) => match value {
            Some(value) => owner.put(path, value),
            None => {
                owner.remove(path);
                if path.len() > 1 && owner.at(&path[..1]).is_some_and(|group| group.children().is_empty()) {
                    owner.remove(&path[..1]);
                }
            }
        },
        Slot::Socket(index) if let Some(mut call) = call() => {
            // A region belongs to the texture that is being replaced.
            if let (SocketType::Texture, Some(region)) = (call.socket(*index).kind, call.node.socket("region")) {
                call.inputs[region] = None;
            }
            call.inputs.resize(call.inputs.len().max(index + 1), None);
            call.inputs[*index] = value;
            *owner = call.write();
        }
        Slot::SubgraphInput(name) if let Some(mut call) = call() => {
            let mut given = call.inputs[BY_NAME].take().unwrap_or(Literal::Map(Vec::new()));
            given.set(name, value);
            call.inputs[BY_NAME] = (!given.children().is_empty()).then_some(given);
            *owner = call.write();
        }
        _ => {}
    }
}
