//! Hashes this crate's source, for the key of the cache of shaders and assets.

use std::hash::{DefaultHasher, Hasher};

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for entry in walkdir::WalkDir::new("src").sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            hasher.write(&std::fs::read(entry.path())?);
        }
    }
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=FWC_SOURCE_HASH={:016x}", hasher.finish());
    Ok(())
}
