//! The spellings of a value, in which RON and JSON differ.

use fwc_schemas::Dynamic;
use twox_hash::XxHash3_64;

use crate::prelude::*;
use crate::tree::Span;

/// In one node's brackets, or in one list of keys.
pub(super) const MAX_VALUES: usize = 256;

/// Something that an author wrote, and where.
#[derive(Clone, Copy)]
pub(super) struct Authored<'s> {
    pub(super) value: &'s Dynamic,
    pub(super) at: Place<'s>,
}

impl<'s> Authored<'s> {
    /// A node with brackets, `Name(..)` or `{"Name": ..}`: its name and what is inside.
    pub(super) fn call(self) -> Option<(&'s str, Authored<'s>)> {
        match self.value {
            Dynamic::Variant(name, Some(inside)) => Some((name, Authored { value: inside, at: self.at.inner() })),
            Dynamic::Map(entries) if entries.len() == 1 => {
                let (name, value) = entries.first().filter(|(name, _)| name.starts_with(char::is_uppercase))?;
                Some((name, Authored { value, at: self.at.field(name) }))
            }
            _ => None,
        }
    }

    /// Text, or a RON word without quotes.
    pub(super) fn word(self) -> Option<&'s str> {
        match self.value {
            Dynamic::Text(word) | Dynamic::Variant(word, None) => Some(word),
            _ => None,
        }
    }

    /// A list's items, up to one more than any node takes.
    pub(super) fn items(self) -> Option<Vec<Authored<'s>>> {
        let Dynamic::List(items) = self.value else { return None };
        Some(
            items
                .iter()
                .enumerate()
                .take(MAX_VALUES + 1)
                .map(|(index, value)| Authored { value, at: self.at.index(index) })
                .collect(),
        )
    }

    pub(super) fn entries(self) -> Option<impl Iterator<Item = (&'s str, Authored<'s>)>> {
        let Dynamic::Map(entries) = self.value else { return None };
        Some(entries.iter().zip(self.at.fields()).map(|((name, value), at)| (name.as_str(), Authored { value, at })))
    }

    /// The entries of a map that is not JSON's spelling of a node.
    pub(super) fn fields(self) -> Option<impl Iterator<Item = (&'s str, Authored<'s>)>> {
        if self.call().is_some() { None } else { self.entries() }
    }

    /// What an error about this value marks: for a node, its name.
    pub(super) fn span(self) -> Span {
        match (self.value, self.call()) {
            (Dynamic::Map(_), Some((_, inside))) => inside.at.key().span(),
            _ => self.at.span(),
        }
    }
}

/// Extends a node's path by one step. Random values are salted with the path, so they survive edits
/// elsewhere in the graph, and equal graphs give equal shaders.
pub(super) fn salted(salt: u32, step: &str) -> u32 {
    XxHash3_64::oneshot_with_seed(salt.into(), step.as_bytes()) as u32
}

pub(super) fn bad_color(text: &str) -> String {
    format!("{text:?} is not a colour: write \"#rrggbb\" or \"#rrggbbaa\"")
}
