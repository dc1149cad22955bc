//! The spellings of a value, in which RON and JSON differ.

use fwc_schemas::Dynamic;
use twox_hash::XxHash3_64;

use crate::prelude::*;
use crate::tree::Span;

/// In one node's brackets, or in one list of keys.
pub(super) const MOST_VALUES: usize = 256;

/// Something that an author wrote, and where.
#[derive(Clone, Copy)]
pub(super) struct Written<'s> {
    pub(super) value: &'s Dynamic,
    pub(super) at: Place<'s>,
}

impl<'s> Written<'s> {
    /// A node with brackets, `Name(..)` or `{"Name": ..}`: its name and what is inside.
    pub(super) fn call(self) -> Option<(&'s str, Written<'s>)> {
        match self.value {
            Dynamic::Variant(name, Some(inside)) => Some((name, Written { value: inside, at: self.at.inner() })),
            Dynamic::Map(entries) if entries.len() == 1 => {
                let (name, value) = entries.first().filter(|(name, _)| name.starts_with(char::is_uppercase))?;
                Some((name, Written { value, at: self.at.field(name) }))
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
    pub(super) fn items(self) -> Option<Vec<Written<'s>>> {
        let Dynamic::List(items) = self.value else { return None };
        Some(
            items
                .iter()
                .enumerate()
                .take(MOST_VALUES + 1)
                .map(|(index, value)| Written { value, at: self.at.index(index) })
                .collect(),
        )
    }

    pub(super) fn entries(self) -> Option<impl Iterator<Item = (&'s str, Written<'s>)>> {
        let Dynamic::Map(entries) = self.value else { return None };
        Some(entries.iter().zip(self.at.fields()).map(|((name, value), at)| (name.as_str(), Written { value, at })))
    }

    /// The entries of a map that is not JSON's spelling of a node.
    pub(super) fn fields(self) -> Option<impl Iterator<Item = (&'s str, Written<'s>)>> {
        self.entries().filter(|_| self.call().is_none())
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

/// `#rrggbb` or `#rrggbbaa` in sRGB, as linear colour and alpha.
pub fn parse_color(text: &str) -> Option<[f32; 4]> {
    let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let number = u32::from_str_radix(digits, 16).ok()?;
    let [red, green, blue, alpha] = match digits.len() {
        6 => number << 8 | 0xff,
        8 => number,
        _ => return None,
    }
    .to_be_bytes()
    .map(|byte| f32::from(byte) / 255.0);
    let linear = |c: f32| if c <= 0.04045 { c / 12.92 } else { libm::powf((c + 0.055) / 1.055, 2.4) };
    Some([linear(red), linear(green), linear(blue), alpha])
}

pub(super) fn bad_color(text: &str) -> String {
    format!("{text:?} is not a colour: write \"#rrggbb\" or \"#rrggbbaa\"")
}
