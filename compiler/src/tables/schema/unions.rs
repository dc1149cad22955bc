//! Several alternatives as one type: a choice of texts, or variants with data.

use foldhash::HashSet;
use indexmap::IndexMap;

use super::alternatives::{Alternative, Sort, listed_values, properties};
use super::document::{Part, first, items, text};
use super::types::{Reader, Wanted, has_fields};
use crate::tables::layout::{Choice, Type, Union, Variant, VariantData};
use crate::tree::Entry;

impl<'a> Reader<'a, '_> {
    /// Whether the only alternative is a variant, as for a Rust enum that has one so far.
    pub fn is_lone_variant(&mut self, alternative: &Alternative<'a>) -> bool {
        let is_named = only_field(alternative).is_some_and(|field| is_capitalised(&field.key.text));
        !alternative.branches.is_empty() && (is_named || unit_names(alternative).is_some())
    }

    pub fn union(&mut self, wanted: &Wanted<'a>) -> Option<Type> {
        let alternatives = &wanted.alternatives;
        if alternatives.iter().any(|alternative| alternative.sort == Sort::Any) {
            return Some(Type::Any);
        }
        let objects: Vec<_> = alternatives.iter().filter(|alternative| alternative.sort == Sort::Object).collect();
        let (tag, tag_values) = self.find_tag(&objects).unzip();
        let mut tag_values = tag_values.unwrap_or_default().into_iter();
        let single_fields: Vec<_> = objects.iter().filter_map(|object| only_field(object)).collect();
        let is_external = |field: &Entry| {
            let is_unique = single_fields.iter().filter(|other| other.key.text == field.key.text).count() == 1;
            // A row is always a group of fields, since it also holds `extends` and the like.
            !wanted.is_row && is_unique && (single_fields.len() == objects.len() || is_capitalised(&field.key.text))
        };

        let mut variants: Vec<Variant> = Vec::new();
        let mut scalars: Vec<Alternative> = Vec::new();
        for alternative in alternatives {
            let own = own_parts(alternative, alternatives);
            let description = first(&own, "description").and_then(text).unwrap_or_default();
            let mut add = |name: &str, data| {
                variants.push(Variant { name: name.into(), description: description.into(), data });
            };
            if let Some(names) = unit_names(alternative) {
                for name in names {
                    add(name, VariantData::Unit);
                }
            } else if alternative.sort == Sort::Object
                && let Some(name) = tag_values.next()
            {
                add(name, VariantData::Tagged(self.slot_of(vec![plain(alternative)], &[], None, wanted.at)?));
            } else if let Some(field) = only_field(alternative).filter(|field| is_external(field)) {
                let parts = self.parts(properties(&alternative.parts).map(|(_, entry)| &entry.node))?;
                add(&field.key.text, VariantData::External(self.slot(&parts, None, field.key.span)?));
            } else if matches!(alternative.sort, Sort::List | Sort::Object) {
                let slot = self.slot_of(vec![plain(alternative)], &[], None, wanted.at)?;
                let schemas = alternative.branches.iter().filter_map(|branch| self.document.pointer(branch));
                let schemas = schemas.map(Into::into).collect();
                add(&untagged_name(alternative, &own), VariantData::Untagged { slot, schemas });
            } else {
                self.add_scalar(&mut scalars, alternative, wanted)?;
            }
        }
        if let ([only], []) = (&scalars[..], &variants[..]) {
            return self.single(only, wanted);
        }
        for scalar in scalars {
            let name = untagged_name(&scalar, &[]);
            let slot = self.slot_of(vec![scalar], &[], None, wanted.at)?;
            let data = VariantData::Untagged { slot, schemas: Vec::new() };
            variants.push(Variant { name, description: String::new(), data });
        }

        let name = wanted.name.map(Into::into);
        if variants.iter().all(|variant| matches!(variant.data, VariantData::Unit)) {
            let options: IndexMap<_, _> =
                variants.into_iter().map(|variant| (variant.name, variant.description)).collect();
            return Some(Type::Choice(Choice { name, options }));
        }
        Some(Type::Union(Union { name, tag: tag.map(Into::into), variants }))
    }

    /// The field that holds a different constant text in each of `objects`, and those texts.
    fn find_tag(&mut self, objects: &[&Alternative<'a>]) -> Option<(&'a str, Vec<&'a str>)> {
        properties(&objects.first()?.parts).find_map(|(tag, _)| {
            let mut values = Vec::new();
            for object in objects {
                let schemas = properties(&object.parts).filter(|(name, _)| *name == tag);
                let parts = self.parts(schemas.map(|(_, entry)| &entry.node))?;
                let [value] = listed_values(&parts)?[..] else { return None };
                values.push(text(value)?);
            }
            let distinct: HashSet<_> = values.iter().collect();
            if distinct.len() == values.len() { Some((tag, values)) } else { None }
        })
    }

    /// Keeps one alternative for numbers, one for texts and one for booleans. The validator tells their ranges apart.
    fn add_scalar(&mut self, scalars: &mut Vec<Alternative<'a>>, new: &Alternative<'a>, wanted: &Wanted) -> Option<()> {
        let is_number = |sort| matches!(sort, Sort::Integer | Sort::Number);
        let is_alike = |old: &&mut Alternative| old.sort == new.sort || is_number(old.sort) && is_number(new.sort);
        let Some(old) = scalars.iter_mut().find(is_alike) else {
            scalars.push(plain(new));
            return Some(());
        };
        let kind = |alternative: &Alternative<'a>| first(&alternative.parts, "x-ref").and_then(text);
        if kind(old) != kind(new) {
            let message = "an id cannot be told from the other texts that this value can be";
            return self.refuse(wanted.at, message, "give each its own variant, such as `Item(..)` and `Weapon(..)`");
        }
        if new.sort == Sort::Number {
            old.sort = Sort::Number;
        }
        // The bounds of one alternative are not those of the whole.
        old.parts.retain(|part| part.get("x-ref").is_some() || part.get("x-text").is_some());
        for part in &mut old.parts {
            *part = part.annotations();
        }
        Some(())
    }
}

/// The alternative as a schema by itself.
fn plain<'a>(alternative: &Alternative<'a>) -> Alternative<'a> {
    Alternative { branches: Vec::new(), ..alternative.clone() }
}

/// The parts that `alternative` does not share with all the others, from its last branch on.
fn own_parts<'a>(alternative: &Alternative<'a>, all: &[Alternative]) -> Vec<Part<'a>> {
    let branch = alternative.branches.last();
    let is_branch = |part: &Part| branch.is_some_and(|branch| std::ptr::eq(*branch, part.node));
    let is_shared = |part: &Part| {
        all.len() > 1 && all.iter().all(|other| other.parts.iter().any(|other| std::ptr::eq(other.node, part.node)))
    };
    alternative.parts.iter().copied().skip_while(|part| !is_branch(part)).filter(|part| !is_shared(part)).collect()
}

fn unit_names<'a>(alternative: &Alternative<'a>) -> Option<Vec<&'a str>> {
    if alternative.sort != Sort::Text || first(&alternative.parts, "x-ref").is_some() {
        return None;
    }
    Some(listed_values(&alternative.parts)?.into_iter().filter_map(text).collect())
}

/// The one field of an object that has exactly one, such as `Heal` in `{ "Heal": .. }`.
fn only_field<'a>(alternative: &Alternative<'a>) -> Option<&'a Entry> {
    let parts = &alternative.parts;
    let (name, field) = properties(parts).next()?;
    let is_required = parts.iter().flat_map(|part| items(part.get("required"))).any(|node| text(node) == Some(name));
    let is_alone = alternative.sort == Sort::Object && properties(parts).all(|(other, _)| other == name);
    if is_alone && (is_required || is_capitalised(name)) { Some(field) } else { None }
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// The name in `$defs`, the title, or else something that describes it.
fn untagged_name(alternative: &Alternative, own: &[Part]) -> String {
    if let Some(name) = own.iter().find_map(|part| part.name).or_else(|| first(own, "title").and_then(text)) {
        return name.into();
    }
    match alternative.sort {
        Sort::Object if has_fields(&alternative.parts) => {
            let names: Vec<_> = properties(own).take(2).map(|(name, _)| name).collect();
            if names.is_empty() { "Group".into() } else { names.join(" ") }
        }
        Sort::Object => "Map".into(),
        Sort::Text if first(&alternative.parts, "x-ref").is_some() => "Id".into(),
        sort => format!("{sort:?}"),
    }
}
