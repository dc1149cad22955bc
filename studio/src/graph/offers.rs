//! What can be put in a port, each ready to use as it is.

use fwc_compiler::analysis::forms::{FAMILIES, Fallback, Node, Role, SocketType, find_node};

use super::{Call, Input, Port, Scope, Type, set_input};
use crate::colors;
use crate::tree::{Literal, Tree, number, numbers, rounded, text, word};

pub struct Offer {
    pub label: String,
    pub family: &'static str,
    pub help: &'static str,
    pub value: Literal,
}

/// What becomes of the value that is there.
#[derive(Clone, Copy)]
pub enum Seed<'a> {
    Dropped,
    /// A plain value, which a node starts from where that makes sense.
    Hint(&'a Literal),
    /// It becomes one of the new node's inputs.
    Kept(&'a Literal),
}

pub fn offers(scope: &Scope, port: &Port, seed: Seed) -> Vec<Offer> {
    let mut offers = Vec::new();
    if port.role == Role::Plain && !matches!(seed, Seed::Kept(_)) {
        offers.extend(plain_values(port, seed));
        offers.extend(wires(scope));
    }
    let mut families: Vec<_> = FAMILIES.iter().collect();
    let usual = usual_families(port);
    families.sort_by_key(|family| usual.iter().position(|title| *title == family.title).unwrap_or(usize::MAX));
    for family in families {
        let is_allowed =
            |node: &&Node| node.name != "Constant" && scope.stage.is_none_or(|stage| node.stages.allows(stage));
        for node in family.nodes.iter().filter(is_allowed) {
            for (name, value) in instances(scope, port, node, seed) {
                let label = name.map_or(node.name.into(), |name| format!("{} {name}", node.name));
                offers.push(Offer { label, family: family.title, help: node.about, value });
            }
        }
    }
    offers.retain(|offer| scope.mismatch(port, &offer.value).is_none() && is_pipeable(scope, port, &offer.value));
    offers
}

/// The families that people most often want in a port, to be listed first.
fn usual_families(port: &Port) -> &'static [&'static str] {
    match (port.label.as_str(), port.kind) {
        _ if port.role != Role::Plain => &["Forces", "Colliders"],
        ("position", _) => &["Shapes"],
        ("velocity", _) => &["Launch", "Random"],
        (_, SocketType::Color | SocketType::Rgb) => &["Curves", "Masks", "Textures", "Colour", "Light"],
        (_, SocketType::Mat3) => &["Orient"],
        (_, SocketType::Bool) => &["Kill volumes", "Logic"],
        _ => &["Random", "Curves"],
    }
}

/// Among forces and colliders, a subgraph must take the velocity so far.
fn is_pipeable(scope: &Scope, port: &Port, value: &Literal) -> bool {
    let Some(call) = scope.call(value).filter(|call| port.role != Role::Plain && call.node.name == "Subgraph") else {
        return true;
    };
    let subgraph = call.input("id").and_then(Tree::as_word).and_then(|id| scope.library.subgraph(id));
    subgraph.is_some_and(|subgraph| subgraph.map("inputs").any(|(name, _)| name == "velocity"))
}

fn plain_values(port: &Port, seed: Seed) -> Vec<Offer> {
    let old = if let Seed::Hint(old) = seed { old.as_numbers() } else { None };
    let part = |index: usize| old.as_ref().map_or(1.0, |old| *old.get(index).unwrap_or(&old[0]));
    let vector = |width| numbers(&(0..width).map(part).collect::<Vec<_>>());
    let values = [
        ("Number", "One number. In a vector, it fills every part.", vector(1)),
        ("Vector of 2", "Two numbers.", vector(2)),
        ("Vector of 3", "Three numbers.", vector(3)),
        ("Colour", "A colour with alpha.", text("#ffffff")),
        ("True or false", "A fixed condition.", Literal::Bool(false)),
    ];
    let is_useful = |label: &str| !(matches!(port.kind, SocketType::Color | SocketType::Rgb) && label != "Colour");
    let values = values.into_iter().filter(|(label, ..)| is_useful(label));
    values.map(|(label, help, value)| Offer { label: label.into(), family: "Values", help, value }).collect()
}

fn wires(scope: &Scope) -> Vec<Offer> {
    let mut offers = Vec::new();
    for (name, node) in scope.graph.map("inputs").chain(scope.graph.map("nodes")) {
        let components: &[&str] = match scope.type_of(&text(name)) {
            Type::Numbers(2) => &["x", "y"],
            Type::Numbers(3) => &["x", "y", "z"],
            Type::Numbers(4) => &["rgb", "r", "g", "b", "a"],
            _ => &[],
        };
        let outputs = scope.named_outputs(node).into_iter().map(|(output, _)| output);
        let parts = outputs.chain(components.iter().map(|part| (*part).to_owned()));
        for label in [name.to_owned()].into_iter().chain(parts.map(|part| format!("{name}.{part}"))) {
            offers.push(Offer {
                value: text(&label),
                label,
                family: "Named nodes",
                help: "A wire from this graph's node.",
            });
        }
    }
    offers
}

/// A node with its required inputs filled in. One that starts with a name gives an instance for each name.
fn instances(scope: &Scope, port: &Port, node: &'static Node, seed: Seed) -> Vec<(Option<String>, Literal)> {
    let bare = word(node.name);
    let first = scope.inputs(port, &bare).into_iter().next().filter(|first| first.port.is_required);
    let Some(Input { slot, port: Port { names: Some(names), .. }, .. }) = first else {
        return Vec::from_iter(filled(scope, port, bare, seed).map(|value| (None, value)));
    };
    let instance = |name: String| {
        let mut value = bare.clone();
        set_input(&mut value, &slot, Some(text(&name)));
        Some((Some(name), filled(scope, port, value, seed)?))
    };
    scope.names(&names).into_iter().filter_map(instance).collect()
}

fn filled(scope: &Scope, port: &Port, mut value: Literal, seed: Seed) -> Option<Literal> {
    let call @ Call { node, .. } = &Call::read(&value)?;
    // The catalogue lets these take any numbers, but only so many will do.
    let width = match node.name {
        "CombineMatrix" | "CurlNoise" => Some(3),
        "Inherited" => scope.inherited_width(call.input("name")?.as_word()?),
        _ => None,
    };
    let inputs = scope.inputs(port, &value);
    let taker = |old: &Literal, is_wanted: fn(&Port) -> bool| {
        let is_wide_enough = width.is_none_or(|width| scope.type_of(old) == Type::Numbers(width));
        let fits =
            |input: &&Input| input.port.takes_wires() && is_wide_enough && scope.mismatch(&input.port, old).is_none();
        inputs.iter().filter(fits).find(|input| is_wanted(&input.port))
    };
    let is_main = |port: &Port| port.is_required || port.kind == SocketType::Color;
    let mut given = match seed {
        Seed::Kept(old) => vec![(taker(old, is_main).or_else(|| taker(old, |_| true))?, old.clone())],
        Seed::Hint(old) if let Some(started) = started_from(node, old) => inputs.iter().zip(started).collect(),
        Seed::Hint(old) => Vec::from_iter(taker(old, is_main).map(|input| (input, old.clone()))),
        Seed::Dropped => Vec::new(),
    };
    for input in inputs.iter().filter(|input| input.value.is_none()) {
        if given.iter().any(|(taken, _)| taken.slot == input.slot) {
            continue;
        }
        let fallback = node.socket(&input.port.label).map(|index| node.sockets[index].fallback);
        if input.port.is_required {
            let plain = match (node.name, input.port.label.as_str()) {
                ("Split", "part") => text("x"),
                ("CombineMatrix", axis) => numbers(&["x", "y", "z"].map(|it| f64::from(it == axis))),
                _ if let Some(width) = width => numbers(&vec![0.0; width]),
                _ => input.port.plain_value()?,
            };
            given.push((input, plain));
        } else if let (Some(Fallback::Node(default)), Some(stage)) = (fallback, scope.stage)
            && find_node(default).is_some_and(|default| !default.stages.allows(stage))
        {
            // Such as a curve's `LifeRatio`, in a spawn graph.
            given.push((input, word("Random")));
        }
    }
    for (input, inner) in given {
        set_input(&mut value, &input.slot, Some(inner));
    }
    Some(value)
}

/// The first inputs of a node that gives about what the plain value did.
fn started_from(node: &Node, old: &Literal) -> Option<Vec<Literal>> {
    let keys = |ends: [Literal; 2]| {
        let keys = [0.0, 1.0].into_iter().zip(ends).map(|(time, value)| Literal::Tuple(vec![number(time), value]));
        vec![Literal::List(keys.collect())]
    };
    let values = colors::components(old)?;
    let scaled =
        |factor: f64| numbers(&values.iter().map(|it| rounded(it * factor, it.abs() / 100.0)).collect::<Vec<_>>());
    match node.name {
        "Random" if values == [0.0] => Some(vec![number(0.0), number(1.0)]),
        "Random" if old.as_numbers().is_some() => Some(vec![scaled(0.7), scaled(1.3)]),
        "Ramp" => Some(keys([old.clone(), old.clone()])),
        "ColorRamp" if let [red, green, blue, ..] = values[..] => {
            Some(keys([old.clone(), colors::literal([red, green, blue, 0.0], true, old)]))
        }
        _ => None,
    }
}
