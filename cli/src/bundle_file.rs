//! Opening the bundle, and finding the id, that a command names.

use std::path::Path;

use fwc_runtime::{Bundle, Kind};

use crate::failure::{Failure, Outcome};

pub fn open(path: &Path) -> Outcome<Bundle> {
    let name = path.display();
    if path.is_dir() {
        return Err(Failure::call(format!(
            "{name} is a folder, and this needs a bundle; `fwc build {name}` makes one"
        )));
    }
    // A pipe that the shell made has a writer. Any other, or a device, might never end.
    let is_from_shell = ["/dev/stdin", "/dev/fd", "/proc/self/fd"].iter().any(|name| path.starts_with(name));
    if path.exists() && !path.is_file() && !is_from_shell {
        return Err(Failure::call(format!("cannot read {name}: it is a device or a pipe, not a file")));
    }
    let bytes = std::fs::read(path).map_err(|error| Failure::call(format!("cannot read {name}: {error}")))?;
    Bundle::open(bytes).map_err(|error| Failure::content(format!("{name}: {error}")))
}

pub fn find<K: Kind>(bundle: &Bundle, id: &str) -> Outcome<K> {
    let known = bundle.handles::<K>().filter_map(|handle| bundle.id(handle).ok());
    let handle = bundle.find(id).map_err(|error| unknown(error, id, known))?;
    Ok(bundle.get(handle)?)
}

/// The failure for a `name` that is none of `known`, with the nearest or the first few.
pub fn unknown<'a>(message: impl std::fmt::Display, name: &str, known: impl IntoIterator<Item = &'a str>) -> Failure {
    const MAX_SHOWN: usize = 30;
    let known: Vec<_> = known.into_iter().collect();
    Failure::call(match fwc_compiler::nearest(name, known.iter().copied()) {
        Some(nearest) => format!("{message}; did you mean {nearest:?}?"),
        None if known.is_empty() => format!("{message}; there are none"),
        None if known.len() > MAX_SHOWN => {
            format!("{message}; there are {} and {} more", known[..MAX_SHOWN].join(", "), known.len() - MAX_SHOWN)
        }
        None => format!("{message}; there are {}", known.join(", ")),
    })
}
