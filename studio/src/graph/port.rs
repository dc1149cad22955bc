//! A place in a graph that takes a value.

use fwc_compiler::analysis::forms::{Fallback, Role, Socket, SocketType};

use crate::tree::{Literal, number, numbers, text, word};

#[derive(Clone)]
pub struct Port {
    pub label: String,
    pub help: String,
    pub kind: SocketType,
    pub range: [f64; 2],
    pub unit: &'static str,
    /// Whether its numbers are red, green and blue.
    pub is_color: bool,
    /// For a curve, whether its keys are smooth unless they say.
    pub is_smooth: bool,
    /// What stands in when it is left out.
    pub default: Option<Literal>,
    pub is_required: bool,
    /// The nodes that it takes, for an item of `forces` or `colliders`.
    pub role: Role,
    pub names: Option<Names>,
}

/// What a name may be chosen from.
#[derive(Clone)]
pub enum Names {
    Parameters,
    Attributes,
    InheritedAttributes,
    Ids(&'static str),
    RegionsOf(String),
}

impl Port {
    pub fn new(label: &str, help: &str, kind: SocketType) -> Self {
        let is_named_a_color = ["color", "colour", "tint"].iter().any(|word| label.contains(word));
        Self {
            label: label.into(),
            help: help.into(),
            kind,
            range: [f64::NEG_INFINITY, f64::INFINITY],
            unit: unit_in(help),
            is_color: matches!(kind, SocketType::Color | SocketType::Rgb) || is_named_a_color,
            is_smooth: false,
            default: None,
            is_required: false,
            role: Role::Plain,
            names: None,
        }
    }

    pub fn of_socket(socket: &Socket) -> Self {
        // Through text, so that 0.1 stays 0.1.
        let widened = |value: &f32| value.to_string().parse().unwrap_or(0.0);
        let default = match socket.fallback {
            Fallback::Required | Fallback::Absent => None,
            Fallback::Numbers(values) => Some(numbers(&values.iter().map(widened).collect::<Vec<_>>())),
            Fallback::Flag(flag) => Some(Literal::Bool(flag)),
            Fallback::Word(name) | Fallback::Node(name) => Some(word(name)),
        };
        Self {
            range: socket.range.each_ref().map(widened),
            default,
            is_required: socket.fallback == Fallback::Required,
            ..Self::new(socket.name, socket.about, socket.kind)
        }
    }

    /// One of a graph's own fields, or an entry of one. The schema has these only as values of some type.
    pub fn of_output(field: &str, label: &str, help: &str) -> Self {
        let (kind, default) = match field {
            "position" | "end" | "velocity" | "facing" | "vertex" | "forces" | "colliders" => (SocketType::Vec3, None),
            "intensity" => (SocketType::Float, Some(number(1.0))),
            "roll" => (SocketType::Float, Some(number(0.0))),
            "lifetime" | "additivity" | "alpha_threshold" | "shadow_threshold" => (SocketType::Float, None),
            "color" => (SocketType::Color, None),
            "size" => (SocketType::Size, Some(number(1.0))),
            "orientation" => (SocketType::Mat3, None),
            "transform" => (SocketType::Mat4, None),
            "kill" | "hit" => (SocketType::Bool, None),
            "attributes" => (SocketType::Shared, None),
            _ => (SocketType::Anything, None),
        };
        let range = match field {
            "lifetime" | "size" | "intensity" => [0.0, f64::INFINITY],
            "additivity" | "alpha_threshold" | "shadow_threshold" => [0.0, 1.0],
            _ => [f64::NEG_INFINITY, f64::INFINITY],
        };
        let role = match field {
            "forces" => Role::Force,
            "colliders" => Role::Collider,
            _ => Role::Plain,
        };
        Self { default, range, role, ..Self::new(label, help, kind) }
    }

    /// Whether it takes a value that nodes can work out, and not a word or a flag.
    pub fn takes_wires(&self) -> bool {
        use SocketType::{Choice, Flag, Inputs, Keys, Model, Name, Texture, Whole};
        !matches!(self.kind, Whole(..) | Flag | Choice(_) | Name | Keys(_) | Texture | Model | Inputs)
    }

    /// The plainest value that fits. `None` for a name, which has to be chosen.
    pub fn plain_value(&self) -> Option<Literal> {
        let one = 1f64.clamp(self.range[0], self.range[1]);
        Some(match self.kind {
            _ if self.role == Role::Force => word("Gravity"),
            _ if self.role == Role::Collider => word("CollidePlane"),
            SocketType::Color | SocketType::Rgb => text("#ffffff"),
            SocketType::Vec2 => numbers(&[one, one]),
            SocketType::Vec3 => numbers(&[0.0, one, 0.0]),
            SocketType::Bool | SocketType::Flag => Literal::Bool(false),
            SocketType::Mat3 | SocketType::Matrix => crate::tree::variant("Scale", number(1.0)),
            SocketType::Mat4 => word("WorldMatrix"),
            SocketType::Choice(words) => word(words[0]),
            SocketType::Keys(values) => {
                let ends = match values {
                    SocketType::Color => [text("#ffffff"), text("#ffffff00")],
                    _ => [number(1.0), number(0.0)],
                };
                Literal::List(
                    [0.0, 1.0].into_iter().zip(ends).map(|(at, it)| Literal::Tuple(vec![number(at), it])).collect(),
                )
            }
            SocketType::Name | SocketType::Texture | SocketType::Model | SocketType::Inputs => return None,
            _ => number(one),
        })
    }
}

/// The unit that a description gives, as it is written after a number.
pub fn unit_in(help: &str) -> &'static str {
    const UNITS: [(&str, &str); 9] = [
        ("metres per second squared", " m/s²"),
        ("metres per second", " m/s"),
        ("metres a second", " m/s"),
        ("acceleration", " m/s²"),
        ("particles a second", " /s"),
        ("children a second", " /s"),
        ("metres", " m"),
        ("seconds", " s"),
        ("degrees", "°"),
    ];
    let first_sentence = help.split(". ").next().unwrap_or_default().to_lowercase();
    UNITS.iter().find(|(words, _)| first_sentence.contains(words)).map_or("", |(_, unit)| unit)
}
