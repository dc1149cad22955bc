//! Choosing the variant that a value is, and saying what it could have been.

use super::{Completer, Step, span_of};
use crate::diagnostics::{codes, suggest};
use crate::tables::cell::Content;
use crate::tables::layout::{Type, Union, Variant, VariantData, entries_of, text_of};
use crate::tree::{Node, Span};

impl<'a> Completer<'a, '_> {
    pub(super) fn union(&mut self, node: &'a Node, union: &'a Union, span: Span) -> Option<Content<'a>> {
        let candidates = self.layout.candidates(union, node);
        let key = (std::ptr::from_ref(node), std::ptr::from_ref(union));
        // The first that fits wins. If none does, the first says why.
        if candidates.len() > 1 && !self.choices.contains_key(&key) {
            for (nth, (index, data)) in candidates.iter().enumerate() {
                let (reported, keys) = (self.findings.0.len(), self.key_references.len());
                let content = self.variant(union, *index, data, span);
                if self.findings.0.len() == reported && content.as_ref().is_some_and(|content| self.is_valid(content)) {
                    self.choices.insert(key, nth);
                    return content;
                }
                self.findings.0.truncate(reported);
                self.key_references.truncate(keys);
            }
            self.choices.insert(key, 0);
        }
        let chosen = candidates.get(self.choices.get(&key).copied().unwrap_or(0));
        match chosen.copied().or_else(|| Some((self.nearest_group(union, node)?, node))) {
            Some((index, data)) => self.variant(union, index, data, span),
            None => self.no_variant(node, union, span),
        }
    }

    fn is_valid(&self, content: &Content) -> bool {
        let Content::Variant { variant, data, .. } = content else { return true };
        let VariantData::Untagged { schemas, .. } = &variant.data else { return true };
        self.declaration.validators.satisfy(schemas, &data.to_json())
    }

    /// The untagged group that has the most of the fields in `node`.
    fn nearest_group(&self, union: &Union, node: &Node) -> Option<usize> {
        let entries = entries_of(node)?;
        let scores = union.variants.iter().enumerate().filter_map(|(index, variant)| {
            let VariantData::Untagged { slot, .. } = &variant.data else { return None };
            let group = self.layout.group(slot.type_id)?;
            Some((entries.clone().filter(|(key, _)| group.fields.contains_key(key.text.as_str())).count(), index))
        });
        scores.rev().max_by_key(|(known, _)| *known).filter(|(known, _)| *known > 0).map(|(_, index)| index)
    }

    fn no_variant(&mut self, node: &Node, union: &Union, span: Span) -> Option<Content<'a>> {
        let tagged = union.variants.iter().filter(|variant| matches!(variant.data, VariantData::Tagged(_)));
        let names = tagged.map(|variant| variant.name.as_str());
        if let (Some(tag), Some(mut entries)) = (&union.tag, entries_of(node)) {
            if let Some((_, value)) = entries.find(|(key, _)| key.text == *tag) {
                return self.unknown_variant(text_of(value).unwrap_or_default(), span_of(value, span), names);
            }
            let names = suggest::listed(names.map(|name| format!("{name:?}")), "or");
            let message = format!("{} needs `{tag}`", self.subject());
            self.findings.error(codes::MISSING_FIELD, span, message).help(format!("`{tag}` can be {names}"));
            return None;
        }
        self.refuse(span, &format!("must be {}", self.expected_variants(union)))
    }

    fn variant(&mut self, union: &'a Union, index: usize, node: &'a Node, span: Span) -> Option<Content<'a>> {
        let variant = &union.variants[index];
        let data = match &variant.data {
            VariantData::Unit => return Some(Content::Choice { index, name: &variant.name }),
            VariantData::External(slot) => self.inside(Step::Name(&variant.name), node, slot, span)?,
            VariantData::Untagged { slot, .. } => self.slot(node, slot, span)?,
            VariantData::Tagged(_) if entries_of(node).is_none() => {
                return self.refuse(span, "must be a group of fields");
            }
            VariantData::Tagged(slot) => {
                let group = self.layout.group(slot.type_id)?;
                let tag = (union.tag.as_deref()?, variant.name.as_str());
                self.nested(span, |this| this.group(node, group, Some(tag), span))?
            }
        };
        Some(Content::Variant { index, variant, data: Box::new(data) })
    }

    pub(super) fn expected(&self, of: &Type) -> String {
        match of {
            Type::Any => "a value".into(),
            Type::Bool => "`true` or `false`".into(),
            Type::Integer => "a whole number".into(),
            Type::Number => "a number".into(),
            Type::Text | Type::Translatable => "text".into(),
            Type::Reference(kind) => format!("an id from `{kind}`"),
            Type::Choice(choice) => suggest::listed(choice.options.keys().map(|name| format!("`{name}`")), "or"),
            Type::Curve { .. } | Type::Gradient | Type::List(_) => "a list".into(),
            Type::Tuple(tuple) => format!("a list of {}", tuple.items.len()),
            Type::Map(_) => "a map of names to values".into(),
            Type::Group(group) => format!("({})", group.fields.keys().cloned().collect::<Vec<_>>().join(", ")),
            Type::Union(union) => self.expected_variants(union),
        }
    }

    fn expected_variants(&self, union: &Union) -> String {
        let spell = |variant: &Variant| match &variant.data {
            VariantData::Unit => format!("`{}`", variant.name),
            VariantData::External(_) => format!("`{}(..)`", variant.name),
            VariantData::Tagged(_) => format!("`{}(..)`", variant.bracket_name()),
            VariantData::Untagged { slot, .. } => self.expected(&self.layout[slot.type_id]),
        };
        suggest::listed(union.variants.iter().map(spell), "or")
    }

    pub(super) fn unknown_variant<'n, T>(
        &mut self,
        name: &str,
        span: Span,
        known: impl Iterator<Item = &'n str>,
    ) -> Option<T> {
        let message = format!("{} cannot be `{name}`", self.subject());
        self.findings.error(codes::UNKNOWN_VARIANT, span, message).suggest(name, known);
        None
    }
}
