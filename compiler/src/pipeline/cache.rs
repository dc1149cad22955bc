//! Slow, pure work, kept on disk by the hash of its inputs.

use std::fs;

use twox_hash::XxHash3_128;

use super::Context;
use super::output::write_unflushed;

impl Context<'_> {
    /// What `make` returned for the same `inputs` in an earlier build, or else what it returns now.
    /// The inputs must decide the result; start them with a name for the work. An entry that is
    /// damaged or cannot be written costs only time.
    pub fn cached<E>(&self, inputs: &[&[u8]], make: impl FnOnce() -> Result<Vec<u8>, E>) -> Result<Vec<u8>, E> {
        let Some(folder) = &self.content.cache_folder else { return make() };
        let mut key = env!("CARGO_PKG_VERSION").as_bytes().to_vec();
        key.extend(inputs.iter().flat_map(|input| XxHash3_128::oneshot(input).to_le_bytes()));
        let key = XxHash3_128::oneshot(&key);
        // Seeded by the key, so an entry under another's name is damaged too.
        let checksum = |bytes: &[u8]| XxHash3_128::oneshot_with_seed(key as u64, bytes).to_le_bytes();

        let path = folder.join(format!("{key:032x}"));
        if let Ok(entry) = fs::read(&path)
            && let Some((bytes, stored)) = entry.split_last_chunk()
            && checksum(bytes) == *stored
        {
            return Ok(bytes.to_vec());
        }
        let bytes = make()?;
        _ = write_unflushed(&path, &[&bytes, &checksum(&bytes)[..]].concat());
        Ok(bytes)
    }
}
