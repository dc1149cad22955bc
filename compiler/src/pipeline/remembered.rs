//! Costly work within a `play`, kept from one build to the next under a key of the caller's.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::files::Generation;
use super::memo::Memo;
use super::progress::Meter;
use super::{Context, Pass};

/// Each result, and the last build that asked for it.
type Results = HashMap<String, (Memo<Arc<dyn Any + Send + Sync>>, Generation)>;

#[derive(Default)]
pub struct Remembered(Mutex<Results>);

impl Remembered {
    fn results(&self) -> MutexGuard<'_, Results> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every build must call this, since what changed in one is not known in the next.
    pub fn forget_stale(&self, pass: &Pass) {
        self.results().retain(|_, (memo, _)| memo.holds(pass));
    }

    pub fn forget_unused(&self, now: Generation) {
        self.results().retain(|_, (_, used_at)| *used_at == now);
    }
}

impl<'a> Context<'a> {
    /// The result of `work`, which runs again only when something that it read through its context has been edited.
    /// `key` must tell apart all else that it depends on. The result must hold no span, since definitions move.
    /// Only for `play`.
    pub fn remember<T: Any + Send + Sync>(
        &mut self,
        key: String,
        work: impl FnOnce(&mut Context<'a>) -> Option<T>,
    ) -> Option<Arc<T>> {
        let (remembered, now) = (&self.pass.database.remembered, self.pass.database.now);
        if let Some((memo, used_at)) = remembered.results().get_mut(&key) {
            *used_at = now;
            return memo.value.clone()?.downcast().ok();
        }
        let mut cx = Context::new(self.pass, None);
        let value = work(&mut cx).map(Arc::new);
        Meter::new(self.pass.options.on_progress.as_deref(), "measurements", 1).step();
        self.findings.extend(&cx.findings);
        if let Some(value) = value.clone().filter(|_| cx.findings.0.is_empty()) {
            remembered.results().insert(key, (cx.finish(Some(value as _)), now));
        }
        value
    }

    /// Where a definition is written, by its kind's own name and its index in the bundle. This counts as reading it.
    pub fn place_in(&mut self, kind: &str, index: usize) -> Option<crate::tree::Place<'a>> {
        let kind = self.registry().kinds().position(|known| known.name() == kind)?;
        self.reads.ids.insert(kind);
        self.reads.definitions.push((kind as u32, index as u32));
        Some(self.pass.database.kinds[kind].resolved.get(index)?.place())
    }
}
