//! Proof that an export still has what the game finds by name.

use std::ops::RangeInclusive;

use fwc_schemas::assets::{CountedName, Requirement};

use crate::diagnostics::codes::OUT_OF_RANGE;
use crate::prelude::*;

codes! {
    /// A model lacks a node, clip or vertex attribute that its `requires` lists, or has the wrong number of
    /// them. It was renamed, deleted or left out of the export.
    MODEL_REQUIREMENT = "model-requirement";
}

/// One sort of named thing in a model's file.
pub struct Inventory<'a> {
    pub file: &'a str,
    /// "node", "clip".
    pub noun: &'a str,
    /// What a count counts, in the plural.
    pub counted: &'a str,
    /// The names that each counted thing has.
    pub names: Vec<Vec<&'a str>>,
    /// What to do when the file has none at all.
    pub advice: &'a str,
}

impl Inventory<'_> {
    pub fn check(&self, requirements: &[Requirement], at: Place, cx: &mut Context) {
        for (index, requirement) in requirements.iter().enumerate() {
            let at = at.index(index);
            match requirement {
                Requirement::Name(name) => self.check_one(name, 1..=usize::MAX, at, cx),
                Requirement::Counted(counted) => {
                    if let Some(wanted) = wanted(counted, at, cx) {
                        self.check_one(&counted.name, wanted, at.field("name"), cx);
                    }
                }
            }
        }
    }

    fn check_one(&self, pattern: &str, wanted: RangeInclusive<usize>, at: Place, cx: &mut Context) {
        let Self { file, noun, counted, .. } = self;
        let found: Vec<_> =
            self.names.iter().filter_map(|names| names.iter().copied().find(|name| matches(pattern, name))).collect();
        if wanted.contains(&found.len()) {
            return;
        }
        if found.is_empty() {
            let relation = if pattern.contains('*') { "that matches" } else { "named" };
            let known: indexmap::IndexSet<_> = self.names.iter().flatten().copied().collect();
            let finding = cx.error(MODEL_REQUIREMENT, at, format!("{file:?} has no {noun} {relation} {pattern:?}"));
            match suggest::nearest(&pattern.replace('*', ""), known.iter().copied()) {
                Some(nearest) => finding.label(format!("the nearest is {nearest:?}")),
                None if known.is_empty() => finding.help(self.advice),
                None => finding.help(format!("it has {}", quoted(known))),
            };
            return;
        }
        let number = match wanted.into_inner() {
            (min, max) if min == max => format!("exactly {min}"),
            (min, _) if found.len() < min => format!("at least {min}"),
            (_, max) => format!("at most {max}"),
        };
        let message =
            format!("{pattern:?} must match {number} of the {counted} in {file:?}, but matches {}", found.len());
        cx.error(MODEL_REQUIREMENT, at, message).help(format!("it matches {}", quoted(found)));
    }
}

fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    suggest::listed(names.into_iter().map(|name| format!("{name:?}")), "and")
}

fn wanted(counted: &CountedName, at: Place, cx: &mut Context) -> Option<RangeInclusive<usize>> {
    let [count, min, max] = [counted.count, counted.min, counted.max].map(|bound| bound.map(|bound| bound as usize));
    match (count, min, max) {
        (Some(count), None, None) => return Some(count..=count),
        (Some(_), ..) => {
            cx.error(OUT_OF_RANGE, at.field("count").key(), "`count` leaves no room for `min` or `max`")
                .help("keep either `count` or the range");
        }
        (None, Some(min), Some(max)) if min > max => {
            let message = format!("`max` must be at least `min`, which is {min}, but is {max}");
            cx.error(OUT_OF_RANGE, at.field("max"), message);
        }
        (None, ..) => {
            let max = max.unwrap_or(usize::MAX);
            return Some(min.unwrap_or(max.min(1))..=max);
        }
    }
    None
}

/// Only `*` is special, since artists' names are full of dots and brackets.
pub fn matches(pattern: &str, name: &str) -> bool {
    let Some((head, pattern)) = pattern.split_once('*') else { return pattern == name };
    let (middle, tail) = pattern.rsplit_once('*').unwrap_or(("", pattern));
    let between = name.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    between.and_then(|rest| middle.split('*').try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}
