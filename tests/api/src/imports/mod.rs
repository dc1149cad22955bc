//! Finds loops of imports between the top-level modules of each crate in the workspace.
//!
//! A module imports another when any path in it, or in a module inside it, leads there. Items that
//! the crate root defines itself belong to no module.

mod scan;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io;
use std::path::Path;
use std::process::Command;

use scan::{Crate, Target};

use crate::Result;

/// For each top-level module, the modules that it imports and the places where it does.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, BTreeSet<&'a str>>>;

/// Describes each loop in the workspace that holds the current folder.
pub fn check() -> Result<Vec<String>> {
    let output = Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let workspace = Path::new(metadata["workspace_root"].as_str().ok_or("cargo names no workspace")?);
    let packages = metadata["packages"].as_array().ok_or("cargo lists no packages")?;
    let mut faults = Vec::new();
    for target in packages.iter().filter_map(|package| package["targets"].as_array()).flatten() {
        let root = Path::new(target["src_path"].as_str().ok_or("a target has no source")?);
        faults.extend(loops(root.strip_prefix(workspace)?, &|path| std::fs::read_to_string(workspace.join(path)))?);
    }
    Ok(faults)
}

/// Describes the shortest loop through each import of one crate that is on a loop.
fn loops(root: &Path, read: &dyn Fn(&Path) -> io::Result<String>) -> Result<Vec<String>> {
    let scanned = Crate::scan(root, read)?;
    let graph = graph(&scanned);
    let mut loops = BTreeSet::new();
    for (&from, imports) in &graph {
        for &to in imports.keys() {
            if let Some(mut route) = shortest_route(&graph, to, from) {
                // The same loop is found from each of its imports.
                let first = (0..route.len()).min_by_key(|&index| route[index]).unwrap_or(0);
                route.rotate_left(first);
                route.push(route[0]);
                loops.insert((route.len(), route));
            }
        }
    }
    Ok(loops.iter().map(|(_, route)| describe(root, route, &graph)).collect())
}

fn graph(scanned: &Crate) -> Graph<'_> {
    let mut graph = Graph::new();
    for mention in &scanned.mentions {
        let to = match &mention.target {
            Target::InRoot(name) => scanned.module_of_root_name(name),
            Target::Macro(name) => scanned.module_of_macro(name, &mention.from),
        };
        if let Some(to) = to
            && to != mention.from
        {
            graph.entry(&mention.from).or_default().entry(to).or_default().insert(&mention.place);
        }
    }
    graph
}

/// The modules on the way, both ends included.
fn shortest_route<'a>(graph: &Graph<'a>, from: &'a str, to: &str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::from([from]);
    let mut routes = VecDeque::from([vec![from]]);
    while let Some(route) = routes.pop_front() {
        let last = route[route.len() - 1];
        if last == to {
            return Some(route);
        }
        for &next in graph.get(last).into_iter().flat_map(BTreeMap::keys) {
            if seen.insert(next) {
                routes.push_back([&route[..], &[next]].concat());
            }
        }
    }
    None
}

fn describe(root: &Path, route: &[&str], graph: &Graph) -> String {
    const MAX_PLACES: usize = 3;
    let mut text = format!("imports form a loop in {}: {}", root.display(), route.join(" -> "));
    for pair in route.windows(2) {
        let places = &graph[pair[0]][pair[1]];
        let shown: Vec<_> = places.iter().copied().take(MAX_PLACES).collect();
        text += &format!("\n  {} -> {}: {}", pair[0], pair[1], shown.join(", "));
        if places.len() > MAX_PLACES {
            text += &format!(" and {} more", places.len() - MAX_PLACES);
        }
    }
    text
}
