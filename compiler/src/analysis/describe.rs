//! Fields, inputs and nodes in words, for hover and completion.

use super::markdown::paragraphs;
use crate::effects::nodes::{Fallback, Node, Socket, Stages};
use crate::shape::{Field, NumberRange, Shape, ShapeId, Shapes};

/// What may stand somewhere, with its unit and range. It is plain text.
pub fn shape(shapes: &Shapes, id: ShapeId) -> String {
    match shapes.only_choice(id) {
        Shape::Free if shapes.graph_value.is_some_and(|graph| std::ptr::eq(&shapes[graph], shapes.only_choice(id))) => {
            "a value or a node".into()
        }
        Shape::Number(range) => number(range),
        Shape::Either(choices) => {
            let choice = |id: &ShapeId| match shapes.only_choice(*id) {
                Shape::Number(range) => number(range),
                _ => shapes.expected(*id).replace('`', ""),
            };
            choices.iter().map(choice).collect::<Vec<_>>().join("; or ")
        }
        _ => shapes.expected(id).replace('`', ""),
    }
}

fn number(range: &NumberRange) -> String {
    let mut text = String::from(if range.whole { "a whole number" } else { "a number" });
    if let Some(unit) = &range.unit {
        text += &format!(" of {unit}");
    }
    for (bound, included, excluded) in [(range.least, "at least", "above"), (range.most, "at most", "below")] {
        // A bound this large only keeps arithmetic safe, and would be noise.
        if bound.value.abs() < 1e9 {
            text += &format!(", {} {}", if bound.inclusive { included } else { excluded }, bound.value);
        }
    }
    text
}

/// As `shape`, and whether it is required or what its default is.
pub fn field(shapes: &Shapes, field: &Field) -> String {
    let takes = shape(shapes, field.shape);
    match &field.default {
        _ if field.required => format!("{takes} (required)"),
        Some(default) if !default.is_object() => format!("{takes} (default {default})"),
        _ => takes,
    }
}

pub fn socket(socket: &Socket) -> String {
    match socket.fallback.spelling() {
        Some(default) => format!("{} (default {default})", socket.label()),
        None if socket.fallback == Fallback::Required => format!("{} (required)", socket.label()),
        None => socket.label(),
    }
}

/// Its inputs and outputs, on one line.
pub fn signature(node: &Node) -> String {
    let outputs = node.outputs.iter().map(|(name, kind)| format!("{name} {}", kind.label()).trim().to_owned());
    format!("{} -> {}", node.signature(), outputs.collect::<Vec<_>>().join(", "))
}

/// What it does and what each input is for, in Markdown.
pub fn node(node: &Node) -> String {
    let graphs =
        if node.stages == Stages::All { String::new() } else { format!(" Only in {} graphs.", node.stages.describe()) };
    let input = |input: &Socket| format!("- `{}`: {}. {}\n", input.name, socket(input), input.about);
    let inputs: String = node.sockets.iter().map(input).collect();
    paragraphs([format!("{}{graphs}", node.about), inputs.trim_end().into()])
}

/// What `Const`, `Times`, `Plus` or `Edit` does.
pub fn derived(name: &str) -> Option<&'static str> {
    Some(match name {
        "Const" => "The value of a definition under `constants`.",
        "Times" => "The number that this definition inherits or patches, multiplied by this.",
        "Plus" => "The number that this definition inherits or patches, plus this.",
        "Edit" => "Changes the list that this definition inherits or patches, in place of replacing it.",
        _ => return None,
    })
}

/// The fields of an `Edit`.
pub const EDIT_FIELDS: [(&str, &str); 3] = [
    ("add", "Appends these entries."),
    ("remove", "Removes one entry for each of these. Write the entry, enough of its fields, or its `id`."),
    ("change", "Merges each of these into the entry that has the same `id`."),
];
