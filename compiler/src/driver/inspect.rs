//! What a finished bundle holds, by the names that its content used.

use fwc_runtime::Bundle;
use fwc_runtime::locales::Locale;
use fwc_runtime::tables::Table;

use super::kinds::BUILT_IN;
use crate::pipeline::{AnyKind, CUSTOM_FIELD, Registry};
use crate::{locales, tables};

/// Each built-in kind, under its name in the game that this bundle is of.
fn built_in_kinds(bundle: &Bundle) -> impl Iterator<Item = (String, &'static dyn AnyKind)> {
    let is_table = |name: &str| bundle.find::<Table>(name).is_ok();
    BUILT_IN.kinds().map(move |kind| (Registry::name_beside_tables(kind.name(), is_table), kind))
}

fn built_in_kind(bundle: &Bundle, wanted: &str) -> Option<&'static dyn AnyKind> {
    built_in_kinds(bundle).find(|(name, _)| name == wanted).map(|(_, kind)| kind)
}

/// What a bundle's locales are listed under.
fn locales_kind(bundle: &Bundle) -> String {
    Registry::name_beside_tables(locales::KIND, |name| bundle.find::<Table>(name).is_ok())
}

/// Each kind and table that a bundle holds, by name, with its ids in order.
pub fn contents(bundle: &Bundle) -> Vec<(String, Vec<String>)> {
    let built_in = built_in_kinds(bundle).map(|(name, kind)| {
        let ids = (0..).map_while(|index| kind.id_at(bundle, index));
        (name, ids.map(Into::into).collect())
    });
    let mut contents: Vec<(_, Vec<_>)> =
        built_in.chain(tables::row_ids(bundle)).filter(|(_, ids)| !ids.is_empty()).collect();
    contents.sort();
    contents
}

/// A bundle's locales, listed as if they were a kind, which `describe` takes too. `None` when it has none.
pub fn locale_listing(bundle: &Bundle) -> Option<(String, Vec<String>)> {
    let tags = locales::tags(bundle);
    if tags.is_empty() { None } else { Some((locales_kind(bundle), tags)) }
}

/// The former ids of one kind or table in a bundle, each with the id that it now leads to.
pub fn former_ids(bundle: &Bundle, kind: &str) -> Vec<(String, String)> {
    let owned = |(former, current): (&str, &str)| (former.into(), current.into());
    match built_in_kind(bundle, kind) {
        Some(built_in) => built_in.former_ids(bundle).into_iter().map(owned).collect(),
        None => bundle.lookup::<Table>(kind).iter().flat_map(Table::former_ids).map(owned).collect(),
    }
}

/// One definition as the bundle holds it, after inheritance and defaults, as JSON text. `id` may be
/// a former id. `None` when the bundle has no such kind or id.
pub fn describe(bundle: &Bundle, kind: &str, id: &str) -> Option<String> {
    Some(description(bundle, kind, id)?.to_string())
}

/// As `describe`, with the texts that players of `locale` see.
pub fn describe_in(bundle: &Bundle, kind: &str, id: &str, locale: &Locale) -> Option<String> {
    let mut description = description(bundle, kind, id)?;
    let renamed = former_ids(bundle, kind).into_iter().find(|(former, _)| former == id);
    let id = renamed.as_ref().map_or(id, |(_, current)| current);
    locales::translate_description(&mut description, bundle, locale, kind, id);
    Some(description.to_string())
}

fn description(bundle: &Bundle, kind: &str, id: &str) -> Option<serde_json::Value> {
    if kind == locales_kind(bundle) {
        return locales::describe(bundle, id);
    }
    let Some(built_in) = built_in_kind(bundle, kind) else {
        return tables::describe_row(bundle, &BUILT_IN, kind, id);
    };
    let mut description = built_in.describe(bundle, id)?;
    if let Some(custom) = tables::describe_row(bundle, &BUILT_IN, &format!("{kind}.{CUSTOM_FIELD}"), id) {
        description[CUSTOM_FIELD] = custom;
    }
    Some(description)
}
