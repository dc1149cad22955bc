//! The JSON Schema of a value in a graph, made from the catalogue so that editors know each node's inputs.

use serde_json::Map;

use crate::effects::front::nodes::{self, Fallback, Node, Socket, SocketType};
use crate::prelude::{Json, json};

fn any_value() -> Json {
    json!({ "$ref": "#/$defs/NodeInput" })
}

/// The schema that stands for `#/$defs/NodeInput`.
pub fn node_schema() -> Json {
    let needs_nothing = |node: &&Node| node.sockets.iter().all(|socket| socket.fallback != Fallback::Required);
    let bare: Vec<_> = nodes::all().filter(needs_nothing).map(|node| node.name).collect();
    let calls: Map<_, _> = nodes::all().map(|node| (node.name.to_owned(), brackets(node))).collect();
    json!({
        "description": "A number, a vector, a colour such as \"#ff8040\", the name of a node, or a node.",
        "anyOf": [
            { "type": "boolean" },
            { "type": "number", "minimum": -3.4e38, "maximum": 3.4e38 },
            { "type": "string", "minLength": 1, "examples": bare },
            { "type": "array", "minItems": 1, "items": any_value() },
            { "type": "object", "minProperties": 1, "maxProperties": 1, "properties": calls, "additionalProperties": false },
        ],
    })
}

/// What may stand in a node's brackets: its inputs by name, or values without names.
fn brackets(node: &Node) -> Json {
    let inputs: Map<_, _> = node.sockets.iter().map(|socket| (socket.name.to_owned(), input(socket))).collect();
    let required: Vec<_> =
        node.sockets.iter().filter(|socket| socket.fallback == Fallback::Required).map(|socket| socket.name).collect();
    let mut forms =
        vec![json!({ "type": "object", "properties": inputs, "required": required, "additionalProperties": false })];
    if let (Some(first), ..=1) = (node.sockets.first(), required.len()) {
        forms.push(accepted(first));
    }
    if node.positional {
        let in_order: Vec<_> = node.sockets.iter().map(accepted).collect();
        let rest = if node.variadic { any_value() } else { false.into() };
        forms.push(json!({ "type": "array", "minItems": required.len(), "prefixItems": in_order, "items": rest }));
    }
    json!({ "description": node.about, "anyOf": forms })
}

fn input(socket: &Socket) -> Json {
    let mut schema = accepted(socket);
    let default = socket.fallback.spelling().map(|default| format!(", by default {default}")).unwrap_or_default();
    schema["description"] = format!("{} ({}{default})", socket.about, socket.label()).trim_start().into();
    schema
}

fn accepted(socket: &Socket) -> Json {
    match socket.kind {
        SocketType::Choice(words) => json!({ "enum": words }),
        SocketType::Name | SocketType::Texture | SocketType::Model => json!({ "type": "string" }),
        SocketType::Inputs => json!({ "type": "object", "additionalProperties": any_value() }),
        SocketType::Keys(_) => {
            let parts = json!([any_value(), any_value(), { "enum": ["Sharp", "Smooth"] }]);
            json!({ "type": "array", "minItems": 1, "items": { "type": "array", "minItems": 2, "prefixItems": parts, "items": false } })
        }
        _ if socket.range[0].is_finite() => ranged(socket),
        _ => any_value(),
    }
}

/// Limits bind only numbers, so a node or a wire still fits.
fn ranged(socket: &Socket) -> Json {
    let ends = ["minimum", "maximum"].into_iter().zip(socket.range).filter(|(_, end)| end.is_finite());
    let mut limits: Map<_, _> = ends.map(|(keyword, end)| (keyword.to_owned(), json!(end as i64))).collect();
    if matches!(socket.kind, SocketType::Whole(..)) {
        limits.insert("multipleOf".into(), 1.into());
    } else if socket.kind != SocketType::Float {
        limits.insert("items".into(), limits.clone().into());
    }
    limits.insert("$ref".into(), any_value()["$ref"].take());
    limits.into()
}
