//! Which kind a sheet holds, going by its name.

use std::ops::Range;
use std::path::Path;

use heck::ToSnakeCase;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostics::suggest::{self, plain};
use crate::diagnostics::{Findings, codes};
use crate::shape::{KindId, Shapes};
use crate::span::Span;

/// Other names for kinds, from `sheets` in the settings.
#[derive(Debug, Default, PartialEq)]
pub struct SheetNames(pub Vec<(String, KindId)>);

pub enum Placement {
    /// `is_certain` when the sheet is named after the kind and nothing else.
    Kind {
        kind: KindId,
        is_certain: bool,
    },
    Several(Vec<KindId>),
    Nowhere,
}

impl SheetNames {
    /// Tries the tab's name, then the file's, then each folder's from the nearest.
    pub(super) fn place(&self, shapes: &Shapes, path: &Path, tab: Option<&str>) -> Placement {
        // In `vehicles.weapons.csv`, what follows the table's name only tells two files apart.
        let prefix = plain(&path.file_prefix().unwrap_or_default().to_string_lossy());
        let table = shapes.kinds.iter().position(|kind| kind.is_table && plain(&kind.name) == prefix);
        let folders = path.ancestors().skip(1).filter_map(Path::file_name);
        let names = path.file_stem().into_iter().chain(folders).map(|name| name.to_string_lossy());

        for (nth, name) in tab.map(Into::into).into_iter().chain(names).enumerate() {
            let words = words(&name);
            let mut kinds = mentioned(&words, self.0.iter().map(|(name, kind)| (name.as_str(), *kind)));
            if let (None, Some(kind), true) = (tab, table, kinds.is_empty()) {
                return Placement::Kind { kind, is_certain: true };
            }
            if kinds.is_empty() {
                kinds = mentioned(&words, shapes.kinds.iter().enumerate().map(|(id, kind)| (kind.name.as_str(), id)));
            }
            match kinds[..] {
                [] => {}
                [kind] => {
                    let is_certain = nth == 0 && words.concat() == plain(&shapes.kinds[kind].name);
                    return Placement::Kind { kind, is_certain };
                }
                _ => return Placement::Several(kinds),
            }
        }
        Placement::Nowhere
    }
}

/// `Balance v1.2 - LootTables (1)` has the words `balance v1 2 loot tables 1`.
fn words(name: &str) -> Vec<String> {
    name.nfc().collect::<String>().to_snake_case().split('_').filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// The kinds whose names are runs of whole words. `shop items` mentions `shop_items`, and then not `items`.
fn mentioned<'a>(sheet: &[String], names: impl Iterator<Item = (&'a str, KindId)>) -> Vec<KindId> {
    let mut mentions: Vec<(Range<usize>, KindId)> = Vec::new();
    for (name, kind) in names {
        let name = words(name).concat();
        for start in 0..sheet.len() {
            let mut run = String::new();
            for (end, word) in sheet.iter().enumerate().skip(start) {
                run.push_str(word);
                // A number may be joined on, as in `Weapons2`.
                if run == name
                    || run.trim_end_matches(|c: char| c.is_ascii_digit()) == name && !word.starts_with(char::is_numeric)
                {
                    mentions.push((start..end + 1, kind));
                }
                if run.len() >= name.len() {
                    break;
                }
            }
        }
    }
    let is_inside = |inner: &Range<usize>, outer: &Range<usize>| {
        inner != outer && outer.start <= inner.start && inner.end <= outer.end
    };
    let longest = mentions.iter().filter(|(inner, _)| !mentions.iter().any(|(outer, _)| is_inside(inner, outer)));
    let mut kinds: Vec<_> = longest.map(|(_, kind)| *kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

pub fn how_to_pass_over(tab: Option<&str>) -> &'static str {
    match tab {
        Some(_) => "if it is not content, start its name with `#`",
        None => "if it is not content, list it under `exclude` in fwc.ron",
    }
}

pub fn report_unplaced(
    placement: &Placement,
    shapes: &Shapes,
    path: &Path,
    tab: Option<&str>,
    at: Span,
    findings: &mut Findings,
) {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = tab.unwrap_or(&stem);
    let advice = |kind: &str| {
        format!(
            "name it after its kind, such as `{kind}`, or add `sheets: {{ {name:?}: {kind:?} }}` to fwc.ron; {}",
            how_to_pass_over(tab)
        )
    };
    if let Placement::Several(kinds) = placement {
        let listed = suggest::listed(kinds.iter().map(|kind| format!("`{}`", shapes.kinds[*kind].name)), "or");
        let names = || kinds.iter().map(|kind| shapes.kinds[*kind].name.as_str());
        findings
            .error(codes::SHEET_NOT_READ, at, format!("the sheet {name:?} could hold {listed}"))
            .help(advice(suggest::nearest(name, names()).unwrap_or(&shapes.kinds[kinds[0]].name)));
        return;
    }
    let kinds = || shapes.kinds.iter().map(|kind| kind.name.as_str());
    let nearest =
        suggest::nearest(name, kinds()).or_else(|| words(name).iter().find_map(|word| suggest::nearest(word, kinds())));
    findings
        .warning(
            codes::SHEET_NOT_READ,
            at,
            format!("the sheet {name:?} is not read, because its name mentions no kind"),
        )
        .help(advice(nearest.unwrap_or("weapons")));
}
