//! Compares the public API of the libraries with the committed listings, so that every change to it
//! shows in review. `FWC_UPDATE=1` rewrites them.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use crate::Result;

const LIBRARIES: [&str; 2] = ["fwc_runtime", "fwc_compiler"];
/// The crates whose items may appear in the API. Of serde, only its traits do.
const MAY_BE_NAMED: [&str; 9] =
    ["fwc_runtime", "fwc_compiler", "core", "alloc", "std", "wgpu", "wgpu_types", "serde", "serde_core"];
const PRIMITIVES: [&str; 4] = ["bool", "f64", "i64", "str"];
const ADVICE: &str = "If that is meant, run this again with FWC_UPDATE=1. \
    If it breaks a use that the docs show, give the upgrade step in CHANGELOG.md.";

pub fn check() -> Result<Vec<String>> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or(here.join("../../target"), Into::into);
    let mut doc = Command::new(env!("CARGO"));
    doc.args(["doc", "--workspace", "--lib", "--no-deps", "--locked", "--quiet"]);
    if !doc.current_dir(here.join("../..")).env("RUSTDOC", here.join("rustdoc-json")).status()?.success() {
        return Err("rustdoc failed".into());
    }

    let mut faults = Vec::new();
    for library in LIBRARIES {
        let api = public_api::Builder::from_rustdoc_json(target.join(format!("doc/{library}.json")));
        let api = api.omit_blanket_impls(true).build()?;
        let current = listing(api.items().map(ToString::to_string));
        let path = here.join(format!("{library}.txt"));
        if std::env::var_os("FWC_UPDATE").is_some() {
            std::fs::write(&path, &current)?;
        }
        let committed = std::fs::read_to_string(&path)?;
        let [current, committed] = [&current, &committed].map(|text| text.lines().collect::<BTreeSet<_>>());
        faults.extend(committed.difference(&current).map(|line| format!("removed: {line}")));
        faults.extend(current.difference(&committed).map(|line| format!("added: {line}")));
        if current != committed {
            faults.push(format!("The public API of {library} has changed. {ADVICE}"));
        }
        for line in current.iter().filter(|line| names_a_dependency(line)) {
            faults.push(format!("exposes a dependency: {line}"));
        }
    }
    Ok(faults)
}

/// One line an item. Methods of trait impls, and auto traits but `Send` and `Sync`, would bury the rest.
fn listing(items: impl Iterator<Item = String>) -> String {
    let mut in_trait_impl = false;
    let mut listing = String::new();
    for item in items {
        let is_member = in_trait_impl && item.starts_with("pub fn ");
        if !item.starts_with("pub fn ") && !item.starts_with("pub type ") {
            in_trait_impl = item.starts_with("impl") && item.contains(" for ");
        }
        let is_incidental = ["Freeze for", "Unpin for", "UnwindSafe for", "StructuralPartialEq for"];
        if !(is_member && is_method(&item)) && !is_incidental.iter().any(|name| item.contains(name)) {
            listing += &item;
            listing.push('\n');
        }
    }
    listing
}

/// Whether a function's path goes through a type, and not only through modules.
fn is_method(function: &str) -> bool {
    function.split('(').next().is_some_and(|path| path.contains(char::is_uppercase))
}

fn names_a_dependency(line: &str) -> bool {
    let paths = line.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':'));
    let mut roots = paths.filter_map(|path| Some(path.split_once("::")?.0));
    roots.any(|root| {
        root.starts_with(char::is_lowercase) && !MAY_BE_NAMED.contains(&root) && !PRIMITIVES.contains(&root)
    })
}
