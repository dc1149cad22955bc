//! Values that are made once, by whichever loading thread needs them first.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Index;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Nothing that the renderer locks is ever left half changed, so a panic on another thread does not spoil it.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A value for each key. Threads wait for each other only when they want the same one.
pub(super) struct Memo<K, V> {
    values: Mutex<HashMap<K, Arc<Mutex<Option<V>>>>>,
    /// Those of an earlier memo. One that is not asked for is not passed on again.
    inherited: HashMap<K, V>,
}

impl<K: Copy + Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new(earlier: Option<&Self>) -> Self {
        let mut inherited = HashMap::new();
        if let Some(earlier) = earlier {
            let values = lock(&earlier.values);
            inherited.extend(values.iter().filter_map(|(key, value)| Some((*key, lock(value).clone()?))));
        }
        Self { values: Mutex::default(), inherited }
    }

    /// A failure is not kept.
    pub fn get_or_make<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let slot = lock(&self.values).entry(key).or_default().clone();
        let mut slot = lock(&slot);
        let value = match slot.as_ref().or_else(|| self.inherited.get(&key)) {
            Some(value) => value.clone(),
            None => make()?,
        };
        Ok(slot.insert(value).clone())
    }
}

/// A value for each effect that has been loaded, by its index in the bundle. Reading takes no lock.
pub(super) struct PerEffect<T>(Box<[OnceLock<T>]>);

impl<T> PerEffect<T> {
    pub fn new(effects: usize) -> Self {
        Self((0..effects).map(|_| OnceLock::new()).collect())
    }

    pub fn get(&self, effect: usize) -> Option<&T> {
        self.0.get(effect)?.get()
    }

    /// If two threads load one effect, the first value stays.
    pub fn set(&self, effect: usize, value: T) {
        _ = self.0[effect].set(value);
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter_map(OnceLock::get)
    }
}

/// For an effect that is in the library: the loader sets all its other values before that one.
impl<T> Index<usize> for PerEffect<T> {
    type Output = T;

    fn index(&self, effect: usize) -> &T {
        self.get(effect).expect("the effect is loaded")
    }
}
