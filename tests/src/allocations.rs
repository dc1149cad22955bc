//! Counting what one thread allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What some code allocated.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Allocated {
    /// Allocations and reallocations.
    pub calls: usize,
    /// Bytes that those asked for.
    pub bytes: usize,
    /// Bytes given back.
    pub freed: usize,
}

thread_local! {
    static TOTAL: Cell<Allocated> = const { Cell::new(Allocated { calls: 0, bytes: 0, freed: 0 }) };
}

/// The system's allocator, counted. A test binary makes it its `#[global_allocator]`.
pub struct Counting;

// SAFETY: every call goes to the system's allocator unchanged, and the counter, which is constant
// and has no destructor, never allocates. The provided `realloc` calls these two.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        TOTAL.with(|total| {
            total.update(|sum| Allocated { calls: sum.calls + 1, bytes: sum.bytes + layout.size(), ..sum })
        });
        // SAFETY: the caller's contract is passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        TOTAL.with(|total| total.update(|sum| Allocated { freed: sum.freed + layout.size(), ..sum }));
        // SAFETY: the caller's contract is passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// What `work` allocates on this thread.
pub fn during(work: impl FnOnce()) -> Allocated {
    drop(std::hint::black_box(Box::new(0)));
    let before = TOTAL.get();
    assert!(before.calls > 0, "this binary does not use the counting allocator");
    work();
    let after = TOTAL.get();
    Allocated {
        calls: after.calls - before.calls,
        bytes: after.bytes - before.bytes,
        freed: after.freed - before.freed,
    }
}
