//! A frame's work as a value, for engines that render on another thread.

use std::ops::Deref;

use super::World;
use crate::Bundle;

/// A read-only copy of a [`World`], with the steps that it took since the frame before. [`World::take_frame`] fills it.
///
/// It shares nothing that the world changes, so a render thread can simulate and draw it while the game plays the next
/// frame. It dereferences to the copy: pass `&frame` wherever a `&World` is wanted.
///
/// Simulate every frame, in order. A frame that is simulated twice in a row moves its particles once. After one is left
/// out, the living particles are forgotten.
///
/// Filling a frame again, or calling `clone_from`, allocates only if the world has allocated since the last time.
#[derive(Debug)]
pub struct Frame(World);

impl Frame {
    /// A frame with nothing in it.
    pub fn new(bundle: &Bundle) -> Self {
        Self(World::new(bundle, 0))
    }
}

impl Clone for Frame {
    fn clone(&self) -> Self {
        let mut frame = Self::new(&self.bundle);
        frame.clone_from(self);
        frame
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.copy_from(source);
    }
}

impl Deref for Frame {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl World {
    /// Copies the world into `frame`, and hands its waiting steps over to it. Call it once a frame, after [`World::tick`].
    pub fn take_frame(&mut self, frame: &mut Frame) {
        frame.0.copy_from(self);
        self.finish_work();
    }
}

/// The world whose particles a back end holds, and the batch of its steps that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bookmark {
    pub world: u32,
    batch: u32,
}

impl Bookmark {
    /// Just before the world's waiting steps.
    pub fn before(world: &World) -> Self {
        Self { world: world.id, batch: world.batch }
    }

    /// Just after them.
    pub fn after(world: &World) -> Self {
        Self { world: world.id, batch: world.batch.wrapping_add(1) }
    }

    /// Whether the particles are of this world, with none of its steps missed.
    pub fn follows(self, world: &World) -> bool {
        self == Self::before(world) || self == Self::after(world)
    }
}
