//! The results of slow work, kept in memory for an editor.
//!
//! A keystroke moves every definition in its file, and each of those is lowered again. Without this, that would encode
//! every texture and compile every shader in the file.

use std::sync::{Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;

/// Enough for the shaders of a large game, and the textures of the file that is being edited.
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct MemoryCache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    /// The least recently used is first.
    by_key: IndexMap<u128, Vec<u8>>,
    bytes: usize,
}

impl MemoryCache {
    pub fn get_or_make<E>(&self, key: u128, make: impl FnOnce() -> Result<Vec<u8>, E>) -> Result<Vec<u8>, E> {
        let kept = self.entries().remove(key);
        let value = match kept {
            Some(value) => value,
            None => make()?,
        };
        self.entries().push(key, value.clone());
        Ok(value)
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Entries {
    fn remove(&mut self, key: u128) -> Option<Vec<u8>> {
        let value = self.by_key.shift_remove(&key)?;
        self.bytes -= value.len();
        Some(value)
    }

    fn push(&mut self, key: u128, value: Vec<u8>) {
        // Another thread may have made the same.
        self.remove(key);
        self.bytes += value.len();
        self.by_key.insert(key, value);
        while self.bytes > MAX_BYTES
            && let Some((_, oldest)) = self.by_key.shift_remove_index(0)
        {
            self.bytes -= oldest.len();
        }
    }
}
