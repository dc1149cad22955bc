//! From the difference between two trees to the smallest change of text.

use fwc_compiler::analysis::{Dialect, Editor, Splice};

use crate::tree::{Entries, Literal, Step, Tree, joined};

enum Change {
    Set(Literal),
    Insert(usize, Literal),
    Remove,
    Rename(String),
}

/// Each path holds in the text that the changes before it leave.
type Changes = Vec<(Vec<Step>, Change)>;

/// `text`, which has `old` at `path`, with `new` there. Whatever the two share keeps its spelling and its comments.
pub fn rewrite(text: &str, dialect: Dialect, path: &[Step], old: &Literal, new: &Literal) -> Option<String> {
    let mut changes = Changes::new();
    compare(path, old, new, &mut changes);
    let moves_a_group = |(_, change): &(_, Change)| match change {
        Change::Set(value) | Change::Insert(_, value) => !value.children().is_empty(),
        _ => false,
    };
    let mut layouts = Vec::new();
    if changes.iter().any(moves_a_group) {
        find_layouts(text, &Editor::new(text, dialect), path, old, &mut layouts);
    }
    changes.into_iter().try_fold(text.to_owned(), |text, (path, change)| {
        let editor = Editor::new(&text, dialect);
        let splices = match change {
            Change::Set(value) => editor.set(&path, with_layouts(value, &layouts))?,
            Change::Insert(index, value) => editor.insert(&path, index, with_layouts(value, &layouts))?,
            Change::Rename(name) => editor.rename(&path, &name)?,
            Change::Remove if matches!(path.last(), Some(Step::Key(_))) => with_heading(&text, editor.remove(&path)?),
            Change::Remove => editor.remove(&path)?,
        };
        Some(Splice::apply(&splices, &text))
    })
}

fn compare(path: &[Step], old: &Literal, new: &Literal, changes: &mut Changes) {
    if old.is_same(new) {
        return;
    }
    if let (Some(before), Some(after)) = (old.as_entries(), new.as_entries()) {
        let step = if matches!(new, Literal::Map(_)) { Step::Key } else { Step::Field };
        return compare_entries(path, before, after, step, changes);
    }
    if are_like_lists(old, new) {
        return compare_items(path, old.as_items().unwrap_or_default(), new.as_items().unwrap_or_default(), changes);
    }
    match (old.as_variant(), new.as_variant()) {
        (Some((name, before)), Some((same, after)))
            if name == same
                && (!shares_brackets(after)
                    || are_like_lists(before, after)
                    || before.as_entries().and(after.as_entries()).is_some()) =>
        {
            compare(&joined(path, [Step::Variant(name.into())]), before, after, changes);
        }
        _ => changes.push((path.to_vec(), Change::Set(new.clone()))),
    }
}

/// Whether one list can become the other item by item. Round brackets with one item would not be a list.
fn are_like_lists(old: &Literal, new: &Literal) -> bool {
    match (old, new.as_items()) {
        (Literal::List(_), Some(_)) => true,
        (Literal::Tuple(_), Some(items)) => items.len() > 1,
        _ => false,
    }
}

/// Inside a variant, these are written in the variant's own brackets.
fn shares_brackets(inside: &Literal) -> bool {
    matches!(inside, Literal::Fields(_) | Literal::Tuple(_))
}

fn compare_entries(path: &[Step], old: &Entries, new: &Entries, step: fn(String) -> Step, changes: &mut Changes) {
    let find = |entries: &Entries, key: &str| entries.iter().position(|(name, _)| name == key);
    let to = |key: &str| joined(path, [step(key.into())]);
    let mut renamed = Vec::new();
    for (index, (key, value)) in new.iter().enumerate() {
        match (find(old, key), old.get(index)) {
            (Some(found), _) => compare(&to(key), &old[found].1, value, changes),
            (None, Some((former, before)))
                if old.len() == new.len()
                    && find(new, former).is_none()
                    && matches!(step(key.clone()), Step::Key(_)) =>
            {
                changes.push((to(former), Change::Rename(key.clone())));
                compare(&to(key), before, value, changes);
                renamed.push(former);
            }
            (None, _) => changes.push((to(key), Change::Set(value.clone()))),
        }
    }
    for (key, _) in old.iter().filter(|(key, _)| find(new, key).is_none() && !renamed.contains(&key)) {
        changes.push((to(key), Change::Remove));
    }
}

fn compare_items(path: &[Step], mut old: &[Literal], new: &[Literal], changes: &mut Changes) {
    let mut index = 0;
    while !old.is_empty() || index < new.len() {
        let (rest, here) = (&new[index..], joined(path, [Step::Item(index)]));
        let comes_later = |item: Option<&Literal>, among: &[Literal]| {
            item.is_none_or(|item| !among[0].is_same(item) && among.iter().any(|it| it.is_same(item)))
        };
        if old.len() > rest.len() && comes_later(rest.first(), old) {
            changes.push((here, Change::Remove));
            old = &old[1..];
        } else if rest.len() > old.len() && comes_later(old.first(), rest) {
            changes.push((path.to_vec(), Change::Insert(index, rest[0].clone())));
            index += 1;
        } else {
            compare(&here, &old[0], &rest[0], changes);
            old = &old[1..];
            index += 1;
        }
    }
}

/// Lists the parts of `value` whose text has lines or comments of its own, for when one of them is moved or copied.
fn find_layouts<'a>(
    text: &str,
    editor: &Editor,
    path: &[Step],
    value: &'a Literal,
    found: &mut Vec<(&'a Literal, String)>,
) {
    let Some(range) = editor.range(path) else { return };
    let written = &text[range.clone()];
    if !written.contains('\n') && !written.contains("/*") {
        return;
    }
    if !(matches!(path.last(), Some(Step::Variant(_))) && shares_brackets(value)) {
        let line = text[..range.start].rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let lines: Vec<_> = written.lines().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
        found.push((value, lines.join("\n")));
    }
    for (step, child) in value.children() {
        find_layouts(text, editor, &joined(path, [step]), child, found);
    }
}

fn with_layouts(value: Literal, layouts: &[(&Literal, String)]) -> Literal {
    match layouts.iter().find(|(known, _)| **known == value) {
        Some((_, written)) => Literal::Verbatim(written.clone()),
        None => with_inner_layouts(value, layouts),
    }
}

fn with_inner_layouts(value: Literal, layouts: &[(&Literal, String)]) -> Literal {
    let items = |items: Vec<Literal>| items.into_iter().map(|item| with_layouts(item, layouts)).collect();
    let entries = |entries: Entries| entries.into_iter().map(|(key, it)| (key, with_layouts(it, layouts))).collect();
    match value {
        Literal::List(inside) => Literal::List(items(inside)),
        Literal::Tuple(inside) => Literal::Tuple(items(inside)),
        Literal::Fields(inside) => Literal::Fields(entries(inside)),
        Literal::Map(inside) => Literal::Map(entries(inside)),
        Literal::Variant(name, Some(inside)) => {
            let lay_out = if shares_brackets(&inside) { with_inner_layouts } else { with_layouts };
            Literal::Variant(name, Some(lay_out(*inside, layouts).into()))
        }
        plain => plain,
    }
}

/// Extends a deletion of whole lines to the comment just above them, which would then seem to be about the next entry.
fn with_heading(text: &str, mut splices: Vec<Splice>) -> Vec<Splice> {
    let Some(Splice { range, .. }) = splices.last_mut() else { return splices };
    while let Some(above) = text[..range.start].strip_suffix('\n') {
        let start = above.rfind('\n').map_or(0, |end| end + 1);
        if !above[start..].trim_start().starts_with("//") {
            break;
        }
        range.start = start;
    }
    splices
}
