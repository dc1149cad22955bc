//! Changes to an effect's emitters, meshes, lights and parameters that reach whatever names them.

use crate::graph::{Call, Scope, wiring};
use crate::library::Library;
use crate::tree::{
    END, Literal, Step, Tree, field, fields, joined, key, name_of, number, numbers, text, unused_name, variant, word,
};

/// The fields of an effect that hold its parts, each with what one is called. They share one set of names.
pub const GROUPS: [(&str, &str); 4] =
    [("emitters", "emitter"), ("meshes", "mesh"), ("lights", "light"), ("effects", "inner effect")];

/// Each part's group, name and value.
pub fn all(effect: &Literal) -> impl Iterator<Item = (&'static str, &str, &Literal)> {
    GROUPS.into_iter().flat_map(|(group, _)| effect.map(group).map(move |(name, part)| (group, name, part)))
}

/// The group and name of the part that a path leads into.
pub fn at(path: &[Step]) -> Option<(&str, &str)> {
    match path {
        [Step::Field(group), Step::Key(name), ..] if GROUPS.iter().any(|(known, _)| known == group) => {
            Some((group, name))
        }
        _ => None,
    }
}

/// Returns its path.
pub fn add(effect: &mut Literal, group: &str, name: &str, part: Literal) -> Vec<Step> {
    let path = vec![field(group), key(&unused_name(name, |name| all(effect).any(|(_, taken, _)| taken == name)))];
    effect.put(&path, part);
    path
}

/// With the events, tracks and reactions that name it. Returns the copy's path.
pub fn duplicate(effect: &mut Literal, group: &str, name: &str) -> Option<Vec<Step>> {
    let path = add(effect, group, name, effect.get(group)?.get(name)?.clone());
    for (item, inside) in mentions(effect, name) {
        let (list, mut copy) = (&item[..item.len() - 1], effect.at(&item)?.clone());
        copy.put(&inside, text(name_of(&path[1])?));
        effect.put(&joined(list, [END]), copy);
    }
    Some(path)
}

/// With the events, tracks and reactions that name it.
pub fn remove(effect: &mut Literal, group: &str, name: &str) {
    remove_tidily(effect, &[field(group), key(name)]);
    for (item, _) in mentions(effect, name).iter().rev() {
        remove_tidily(effect, item);
    }
}

/// Removes a value, and the lists and groups that this leaves empty.
pub fn remove_tidily(effect: &mut Literal, mut path: &[Step]) {
    while effect.remove(path).is_some() {
        path = &path[..path.len() - 1];
        if !matches!(path.last(), Some(Step::Field(_))) || effect.at(path).is_some_and(|it| !it.children().is_empty()) {
            break;
        }
    }
}

/// The events, tracks and reactions that name a part, each with the way from it to the name.
fn mentions(effect: &Literal, name: &str) -> Vec<(Vec<Step>, Vec<Step>)> {
    let timeline =
        [("events", "emitter"), ("tracks", "of")].map(|(list, by)| (vec![field("timeline"), field(list)], by));
    let reactions =
        effect.map("emitters").map(|(it, _)| (vec![field("emitters"), key(it), field("reactions")], "emitter"));
    let mut found = Vec::new();
    for (list, by) in timeline.into_iter().chain(reactions) {
        for (step, item) in effect.at(&list).map(Tree::children).unwrap_or_default() {
            let inside = match item.as_variant() {
                Some(("Parameter", _)) => continue,
                Some((name, _)) => vec![Step::Variant(name.into()), field(by)],
                None => vec![field(by)],
            };
            if item.at(&inside).and_then(Tree::as_word) == Some(name) {
                found.push((joined(&list, [step]), inside));
            }
        }
    }
    found
}

/// Gives the entry of a map another name, wherever this definition uses it. The error says why it cannot.
pub fn rename(library: &Library, definition: &mut Literal, path: &[Step], new: &str) -> Result<(), String> {
    let [owner @ .., Step::Field(group), Step::Key(old)] = path else { return Ok(()) };
    let (map, is_part) = (&path[..path.len() - 1], owner.is_empty() && at(path).is_some());
    if new == old {
        return Ok(());
    }
    let is_wired = group == "nodes" || group == "inputs";
    let beside = |group: &str| definition.at(&joined(owner, [field(group), key(new)])).is_some();
    if beside(group)
        || is_part && all(definition).any(|(_, name, _)| name == new)
        || is_wired && (beside("nodes") || beside("inputs"))
    {
        return Err(format!("{new:?} is already in use"));
    }
    if new.is_empty() || is_wired && !wiring::is_wire_name(new) {
        return Err(format!("{new:?} cannot be the name here"));
    }
    let before = definition.clone();
    match group.as_str() {
        _ if is_part => {
            for (item, inside) in mentions(&before, old) {
                definition.put(&joined(&item, inside), text(new));
            }
        }
        _ if is_wired => {
            if let (Some(scope), Some(graph)) = (Scope::new(library, &before, owner), definition.at_mut(owner)) {
                wiring::rename_wires(&scope, graph, old, new);
            }
        }
        "parameters" if owner.is_empty() => definition.visit_mut(&mut |value| {
            rename_input(value, "Parameter", old, new);
            let track = [Step::Variant("Parameter".into()), field("of")];
            for path in [&track[..], &[field("rate_scale")], &[field("intensity_scale")]] {
                if value.at(path).and_then(Tree::as_word) == Some(old) {
                    value.put(path, text(new));
                }
            }
        }),
        "attributes" => rename_attribute(definition, &owner[..owner.len().saturating_sub(1)], old, new),
        _ => {}
    }
    rename_key(definition.at_mut(map), old, new);
    Ok(())
}

fn rename_attribute(effect: &mut Literal, emitter: &[Step], old: &str, new: &str) {
    let Some(own) = effect.at_mut(emitter) else { return };
    own.visit_mut(&mut |value| rename_input(value, "Attribute", old, new));
    for graph in ["spawn", "update"] {
        rename_key(own.at_mut(&[field(graph), field("attributes")]), old, new);
    }
    let children: Vec<_> = own.list("reactions").iter().filter_map(|it| Some(key(it.word("emitter")?))).collect();
    for child in children {
        if let Some(child) = effect.at_mut(&[field("emitters"), child]) {
            child.visit_mut(&mut |value| rename_input(value, "Inherited", old, new));
        }
    }
}

fn rename_key(map: Option<&mut Literal>, old: &str, new: &str) {
    for (name, _) in map.and_then(Tree::entries_mut).into_iter().flatten().filter(|(name, _)| name == old) {
        *name = new.into();
    }
}

/// If `value` is this node, and its first input is the old name.
fn rename_input(value: &mut Literal, node: &str, old: &str, new: &str) {
    if value.as_variant().is_some_and(|(name, _)| name == node)
        && let Some(mut call) = Call::read(value)
        && call.inputs[0].as_ref().and_then(Tree::as_word) == Some(old)
    {
        call.inputs[0] = Some(text(new));
        *value = call.write();
    }
}

/// Shows a texture on a part, tinted by the colour that it had. It takes the place of a round mask or another texture.
pub fn show_texture(part: &mut Literal, texture: &str) {
    let Some(color) = part.at_mut(&[field("render"), field("color")]) else { return };
    let sample = variant("Texture", text(texture));
    let mut is_replaced = false;
    color.visit_mut(&mut |value| {
        if !is_replaced && value.as_variant().is_some_and(|(name, _)| name == "Texture") {
            *value = sample.clone();
            is_replaced = true;
        }
    });
    if !is_replaced {
        let tint = match Call::read(color) {
            Some(mask) if mask.node.name == "RoundClip" => mask.inputs[0].clone(),
            _ => Some(color.clone()),
        };
        // The tint may have three numbers, and the texture has four.
        let with_alpha = |tint| variant("Fade", Literal::Tuple(vec![tint, number(1.0)]));
        let has_alpha = |tint: &Literal| match tint {
            Literal::Text(word) => word.starts_with('#'),
            _ => Call::read(tint)
                .is_some_and(|call| call.node.outputs[0].1 == fwc_compiler::analysis::forms::SocketType::Color),
        };
        *color = match tint.map(|tint| if has_alpha(&tint) { tint } else { with_alpha(tint) }) {
            Some(tint) => variant("Multiply", Literal::Tuple(vec![sample, tint])),
            None => sample,
        };
    }
}

pub fn new_mesh() -> Literal {
    let render = fields([("size", number(1.0)), ("color", text("#80c0ff80"))]);
    fields([
        ("shape", variant("Ring", fields([("inner", number(0.8))]))),
        ("blend", word("Additive")),
        ("render", render),
    ])
}

pub fn new_light() -> Literal {
    let position = crate::tree::tuple(&[0.0, 0.5, 0.0]);
    fields([("color", text("#ffd890")), ("intensity", number(8.0)), ("range", number(5.0)), ("position", position)])
}

/// The effect with each look adding 1 to the red of every pixel that it covers.
pub fn counting_layers(effect: &Literal) -> Literal {
    let mut effect = effect.clone();
    let looks: Vec<_> = all(&effect).map(|(group, name, _)| vec![field(group), key(name)]).collect();
    for path in looks.iter().flat_map(|part| [part.clone(), joined(part, [field("trail")])]) {
        let Some(look) = effect.at_mut(&path).filter(|look| look.get("render").is_some()) else { continue };
        look.set("blend", Some(word("Additive")));
        look.put(&[field("render"), field("color")], numbers(&[1.0, 0.0, 0.0, 1.0]));
        for name in ["intensity", "additivity", "alpha_threshold"] {
            look.remove(&[field("render"), field(name)]);
        }
    }
    effect
}
