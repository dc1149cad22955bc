//! What the schema says of one place: its shape, its default, its choices, and a first value for it.

use fwc_compiler::analysis::forms::{Field, Shape, ShapeId, Shapes};
use fwc_runtime::effects::Effect;
use serde_json::Value as Json;

use crate::edit::Edit;
use crate::graph::Port;
use crate::library::{EFFECTS, MODELS};
use crate::tree::{Literal, Step, Tree, field, joined, name_of, number, numbers, text, tuple, variant, word};
use crate::{colors, parts};

/// First values that show something at once, for fields where 1 would not.
const FIRST_NUMBERS: [(&str, f64); 17] = [
    ("rate", 20.0),
    ("burst", 20.0),
    ("count", 20.0),
    ("burst_every", 0.5),
    ("every", 0.5),
    ("times", 3.0),
    ("capacity", 1000.0),
    ("bounds", 5.0),
    ("seconds", 0.4),
    ("size", 0.05),
    ("amount", 0.3),
    ("frequency", 8.0),
    ("distance", 30.0),
    ("duration", 2.0),
    ("min", 0.0),
    ("max", 2.0),
    ("time", 0.0),
];

/// Of the shapes that `allowed` stands for, the one that a value is written in.
pub fn choose(shapes: &Shapes, allowed: ShapeId, value: Option<&Literal>) -> ShapeId {
    let Shape::Either(choices) = &shapes[allowed] else { return allowed };
    let chosen = choices.iter().map(|choice| choose(shapes, *choice, value));
    let is_written_so = |shape: &ShapeId| match (&shapes[*shape], value) {
        (Shape::Bool, Some(Literal::Bool(_)))
        | (Shape::Number(_), Some(Literal::Number(_)))
        | (Shape::Text { .. }, Some(Literal::Text(_)))
        | (Shape::List { .. }, Some(Literal::List(_) | Literal::Tuple(_)))
        | (Shape::Struct(_) | Shape::Map { .. }, Some(Literal::Fields(_) | Literal::Map(_))) => true,
        (Shape::Enum(variants), Some(Literal::Variant(name, _))) => variants.iter().any(|it| it.name == *name),
        _ => false,
    };
    chosen.clone().find(is_written_so).or(chosen.clone().next()).unwrap_or(allowed)
}

pub fn shape_at(shapes: &Shapes, mut shape: ShapeId, top: &Literal, path: &[Step]) -> Option<ShapeId> {
    for (depth, step) in path.iter().enumerate() {
        shape = match (&shapes[choose(shapes, shape, top.at(&path[..depth]))], step) {
            (Shape::Struct(fields), Step::Field(name)) => fields.iter().find(|field| field.name == *name)?.shape,
            (Shape::Map { values, .. }, Step::Key(_)) => *values,
            (Shape::List { rest, .. }, Step::Item(_)) => *rest,
            (Shape::Enum(variants), Step::Variant(name)) => variants.iter().find(|it| it.name == *name)?.payload?,
            _ => return None,
        };
    }
    Some(shape)
}

pub fn default_of(shapes: &Shapes, field: &Field) -> Option<Literal> {
    match field.default.as_ref()? {
        Json::Bool(flag) => Some(Literal::Bool(*flag)),
        Json::Number(value) => value.as_f64().map(number),
        Json::String(name) if matches!(shapes.only_choice(field.shape), Shape::Enum(_)) => Some(word(name)),
        Json::String(written) => Some(text(written)),
        Json::Array(items) if !items.is_empty() => {
            Some(tuple(&items.iter().map(Json::as_f64).collect::<Option<Vec<_>>>()?))
        }
        _ => None,
    }
}

/// The names that the text at `path` may be. `None` for free text.
pub fn names_for(edit: &Edit, shape: ShapeId, path: &[Step]) -> Option<Vec<String>> {
    let (library, definition) = (edit.library, &edit.definition.value);
    let shapes = library.schema.shapes();
    let keys = |map: &str| definition.map(map).map(|(name, _)| name.to_owned()).collect::<Vec<_>>();
    let others = |kind: &str| {
        let is_itself = |id: &String| kind == edit.definition.name.kind && *id == edit.definition.name.id;
        library.ids(kind).into_iter().filter(|id| !is_itself(id)).collect()
    };
    let names: Vec<_> = path.iter().filter_map(name_of).collect();
    Some(match (&names[..], &shapes[shape]) {
        (["extends"], _) => {
            let all = library.outlines(&edit.definition.name.kind).iter().map(|it| it.id.clone());
            all.filter(|id| *id != edit.definition.name.id).collect()
        }
        (_, Shape::Text { refers_to: Some(kind), .. }) => others(&shapes.kinds[*kind].name),
        ([.., "rate_scale" | "intensity_scale"] | [.., "Parameter", "of"], _) => keys("parameters"),
        (["emitters", own, .., "emitter"], _) => keys("emitters").into_iter().filter(|name| name != own).collect(),
        ([.., "emitter"], _) => keys("emitters"),
        ([.., "Intensity", "of"], _) => keys("lights"),
        ([.., "of"], _) => parts::all(definition).map(|(_, name, _)| name.into()).collect(),
        ([.., "attachment", "node"], _) => {
            let written = definition.at(&path[..path.len() - 1]).and_then(|it| it.word("model")).map(str::to_owned);
            library.model_nodes(&written.or(library.ids(MODELS).into_iter().next())?)
        }
        _ => return None,
    })
}

/// For the `parameters` of an inner effect, those that it has, with their defaults.
pub fn inner_parameters(edit: &Edit, path: &[Step]) -> Option<Vec<(String, Literal)>> {
    let [_, _, Step::Field(name)] = path else { return None };
    if name != "parameters" || parts::at(path)?.0 != EFFECTS {
        return None;
    }
    let id = edit.definition.value.at(&path[..2])?.word("effect")?;
    let effect = edit.library.bundle.as_ref().and_then(|bundle| bundle.lookup::<Effect>(id).ok());
    let widened = |value: &f32| value.to_string().parse().unwrap_or(0.0);
    let parameters = effect.iter().flat_map(Effect::parameters);
    Some(
        parameters
            .map(|it| (it.name.into(), numbers(&it.default[..it.width].iter().map(widened).collect::<Vec<_>>())))
            .collect(),
    )
}

/// A first value for the place at `path`, which builds where one can.
pub fn starter(edit: &Edit, allowed: ShapeId, path: &[Step]) -> Literal {
    let shapes = edit.library.schema.shapes();
    let shape = choose(shapes, allowed, None);
    let name = path.iter().rev().find(|step| matches!(step, Step::Field(_))).and_then(name_of).unwrap_or_default();
    let first_number = FIRST_NUMBERS.iter().find(|(field, _)| *field == name).map(|(_, value)| *value);
    let inside = |shape: ShapeId, step: Step| starter(edit, shape, &joined(path, [step]));
    match &shapes[shape] {
        Shape::Free => {
            first_number.map(number).or(Port::of_output(name, name, "").plain_value()).unwrap_or(number(1.0))
        }
        Shape::Null => Literal::None,
        Shape::Bool => Literal::Bool(true),
        Shape::Number(_) if matches!(path.last(), Some(Step::Item(_))) => number(0.0),
        Shape::Number(range) => number(first_number.unwrap_or(1.0).max(range.least.value).min(range.most.value)),
        Shape::Text { .. } => {
            names_for(edit, shape, path).and_then(|names| names.into_iter().next()).map_or(text(name), Literal::Text)
        }
        Shape::List { length, first, rest, .. } => {
            let items = (0..*length.start()).map(|index| inside(*first.get(index).unwrap_or(rest), Step::Item(index)));
            if length.start() == length.end() {
                Literal::Tuple(items.collect())
            } else {
                Literal::List(items.collect())
            }
        }
        Shape::Map { .. } => Literal::Map(Vec::new()),
        Shape::Struct(fields) => {
            // A reaction needs a count, a parameter a range, and a trail a width that is not a metre.
            let is_needed = |it: &&Field| it.required || ["burst", "min", "max", "size"].contains(&it.name.as_str());
            let mut entries: Vec<_> = fields
                .iter()
                .filter(is_needed)
                .map(|it| (it.name.clone(), inside(it.shape, field(&it.name))))
                .collect();
            // A key comes after the last.
            if let ([list @ .., Step::Item(_)], Some((_, time))) =
                (path, entries.iter_mut().find(|(name, _)| name == "time"))
            {
                let last = edit.definition.value.at(list).and_then(|keys| keys.as_items()?.last()?.number("time"));
                *time = number(last.map_or(0.0, |last| crate::tree::rounded(last + 0.25, 0.001)));
            }
            Literal::Fields(entries)
        }
        Shape::Enum(variants) => {
            let Some(first) = variants.iter().find(|it| it.name == "Death").or(variants.first()) else {
                return Literal::None;
            };
            Literal::Variant(
                first.name.clone(),
                first.payload.map(|it| inside(it, Step::Variant(first.name.clone())).into()),
            )
        }
        Shape::Either(_) => Literal::None,
    }
}

/// The other ways in which a value may be written, each with the value that way.
pub fn spellings(
    shapes: &Shapes,
    allowed: ShapeId,
    value: Option<&Literal>,
    starter: impl Fn() -> Literal,
) -> Vec<(&'static str, Literal)> {
    let (current, mut choices, mut found) = (choose(shapes, allowed, value), vec![allowed], Vec::new());
    let inside = value.map(|value| value.as_variant().map_or(value, |(_, inside)| inside));
    let first = inside.and_then(colors::components).or(starter().as_numbers()).map_or(1.0, |values| values[0]);
    let is_derived = value.and_then(Tree::as_variant).is_some() && !matches!(shapes[current], Shape::Enum(_));
    let takes_numbers = |shape: ShapeId| matches!(shapes.only_choice(shape), Shape::Number(_));
    while let Some(choice) = choices.pop() {
        match &shapes[choice] {
            Shape::Either(inner) => choices.extend(inner.iter().rev()),
            Shape::Number(_) if is_derived => found.push(("Use a plain number", starter())),
            _ if choice == current => {}
            Shape::Number(_) => found.push(("Make it one number", number(first))),
            Shape::Enum(variants) if variants.iter().any(|it| it.name == "Random") => {
                found.push(("Make it random", variant("Random", tuple(&[first, (first * 1.5).ceil()]))));
            }
            Shape::List { length, rest, .. } if takes_numbers(*rest) && length.start() < length.end() => {
                found.push(("Make it a vector", numbers(&[first; 3])));
            }
            Shape::Text { refers_to: None, .. } if takes_numbers(choose(shapes, allowed, None)) => {
                found.push(("Make it a colour", text("#ffffff")));
            }
            _ => {}
        }
    }
    found
}
