//! Loading effects one at a time, on any thread.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, PoisonError};

use super::browser::{check_target, is_webgpu};
use super::library::{Library, LoadedEffect};
use super::memo::lock;
use super::pipelines::Pipelines;
use super::target::TargetPipelines;
use super::warm::warm_up;
use super::{RenderError, RenderTarget};
use crate::Handle;
use crate::effects::Effect;

/// A list of effects to load into a renderer, from [`Renderer::loader`](super::Renderer::loader).
///
/// Clones share the list, so any number of threads can work through it while the renderer goes on drawing. Each effect
/// can be played as soon as it has loaded, by the renderer and by its siblings.
///
/// It submits nothing to the queue, because wgpu refuses to configure a surface while another thread does.
#[derive(Clone)]
pub struct Loader {
    library: Arc<Library>,
    list: Arc<List>,
}

#[derive(Default)]
struct List {
    effects: Vec<Effect>,
    started: AtomicUsize,
    loaded: AtomicUsize,
    failed: AtomicUsize,
}

/// How far a [`Loader`] has got, in effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadProgress {
    /// Those that can be played.
    pub loaded: usize,
    /// Those for which [`Loader::load_next`] returned an error.
    pub failed: usize,
    /// All that it was given.
    pub total: usize,
}

impl LoadProgress {
    /// Whether every effect has loaded or failed.
    pub fn is_finished(&self) -> bool {
        self.loaded + self.failed == self.total
    }
}

impl Loader {
    pub(super) fn new(library: &Arc<Library>, effects: &[Handle<Effect>]) -> Result<Self, RenderError> {
        let effects = effects.iter().map(|&effect| library.bundle.get(effect)).collect::<Result<_, _>>()?;
        Ok(Self { library: library.clone(), list: Arc::new(List { effects, ..List::default() }) })
    }

    /// Loads the next effect that no thread has started, and returns it. `None` means that there is none left to start.
    ///
    /// It creates the effect's pipelines and uploads its textures and meshes. It allocates, and does not wait for the GPU.
    ///
    /// # Errors
    /// The device is lost, or refuses the effect. The other effects can still be tried.
    pub fn load_next(&self) -> Result<Option<Handle<Effect>>, RenderError> {
        let Some(effect) = self.list.effects.get(self.list.started.fetch_add(1, Relaxed)) else { return Ok(None) };
        let result = load_effect(&self.library, effect);
        let count = if result.is_ok() { &self.list.loaded } else { &self.list.failed };
        count.fetch_add(1, Release);
        match result {
            Ok(()) => Ok(Some(effect.handle())),
            Err(RenderError::Device(reason)) => Err(RenderError::Device(format!("in {:?}: {reason}", effect.id()))),
            Err(error) => Err(error),
        }
    }

    /// Calls [`Loader::load_next`] until there is no effect left to start. Other threads may still be loading theirs.
    ///
    /// # Errors
    /// It stops at the first error.
    pub fn run(&self) -> Result<(), RenderError> {
        while self.load_next()?.is_some() {}
        Ok(())
    }

    /// As [`Renderer::is_loaded`](super::Renderer::is_loaded), for a thread that does not hold the renderer.
    pub fn is_loaded(&self, effect: Handle<Effect>) -> bool {
        self.library.position(effect).is_some()
    }

    /// How far all its threads have got. It does not wait, and allocates nothing.
    pub fn progress(&self) -> LoadProgress {
        let List { effects, loaded, failed, .. } = &*self.list;
        LoadProgress { loaded: loaded.load(Acquire), failed: failed.load(Acquire), total: effects.len() }
    }
}

impl std::fmt::Debug for Loader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Loader").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

fn load_effect(library: &Library, effect: &Effect) -> Result<(), RenderError> {
    let index = effect.handle().index();
    if library.effects.get(index).is_some() {
        return Ok(());
    }
    // Held to the end, so that a target that is added meanwhile does not miss this effect.
    let targets = library.targets.read().unwrap_or_else(PoisonError::into_inner);
    let mut pipelines = Pipelines::new(library);
    let loaded = library.errors.catching(|| {
        let loaded = LoadedEffect::load(library, effect);
        if let Some(kernels) = &library.kernels {
            kernels.load(&loaded, &mut pipelines)?;
        }
        targets.iter().try_for_each(|target| target.load(&loaded, &mut pipelines))?;
        Ok(loaded)
    })?;
    library.effects.set(index, loaded);
    if pipelines.created > 0 {
        lock(&library.cold_effects).push(index);
    }
    Ok(())
}

/// The pipelines that draw a library's effects into a target, now and as more are loaded.
pub(super) fn load_target(library: &Arc<Library>, target: RenderTarget) -> Result<Arc<TargetPipelines>, RenderError> {
    let mut targets = library.targets.write().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = targets.iter().find(|known| known.target == target) {
        return Ok(known.clone());
    }
    if is_webgpu(&library.device) {
        check_target(&library.device, &target)?;
    }
    let added = Arc::new(library.errors.catching(|| Ok(TargetPipelines::new(library, target)))?);
    for loaded in library.effects.iter() {
        let mut pipelines = Pipelines::new(library);
        library.errors.catching(|| added.load(loaded, &mut pipelines))?;
        if pipelines.created > 0 {
            warm_up(library, loaded.handle.index(), std::slice::from_ref(&added))?;
        }
    }
    targets.push(added.clone());
    Ok(added)
}
