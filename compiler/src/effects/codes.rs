//! The diagnostics of effects, apart from those of their graphs.

codes! {
    /// An event, track or reaction names an emitter, mesh or light that the effect does not have.
    UNKNOWN_PART = "unknown-part";
    /// An effect's emitters, meshes and lights share one set of names, and two have the same. Rename one.
    DUPLICATE_PART = "duplicate-part";
    /// Two tracks drive the same value. Join their keys in one.
    DUPLICATE_TRACK = "duplicate-track";
    /// An event, key or mesh comes after the timeline's `duration`, so it would never be reached. As a warning: the
    /// timeline ends or loops before a mesh's own `duration` is over.
    AFTER_TIMELINE = "after-timeline";
    /// Reactions lead from an emitter back to itself, so particles could multiply for ever.
    REACTION_CYCLE = "reaction-cycle";
    /// A reaction has a `rate` and no `duration`. Only one with `on: Life` ends by itself.
    ENDLESS_REACTION = "endless-reaction";
    /// Settings of an emitter, mesh or reaction cannot work together, or one of them would do nothing.
    CONFLICTING_SETTINGS = "conflicting-settings";
    /// The compiler cannot tell how long a particle may live, or that is over an hour. Give the
    /// parameters that the lifetime reads a `min` and `max`, or put it through `Clamp`.
    UNBOUNDED_LIFETIME = "unbounded-lifetime";
    /// The compiler cannot tell how many particles an emitter may hold. Give it a `capacity`.
    UNKNOWN_CAPACITY = "unknown-capacity";
    /// An authored `capacity` is less than the timeline can fill, so births may be lost. Raise it, leave
    /// it out, or set `overflow` to say that this is meant.
    LOW_CAPACITY = "low-capacity";
    /// The compiler cannot tell how far something may be drawn from its effect, so it is never culled.
    /// Give it `bounds`, or give the parameters that move or size it a `min` and `max`.
    UNKNOWN_BOUNDS = "unknown-bounds";
    /// A warning: an emitter uses `CollideDepth`, which needs the GPU's depth buffer. Simulated on the CPU, its
    /// particles pass through the scene. Add another collider for them, such as `CollidePlane`.
    GPU_ONLY = "gpu-only";
    /// An effect or emitter shows nothing and causes nothing.
    NOTHING_SHOWN = "nothing-shown";
    /// Two quality tiers have the same `rank`, so neither is above the other.
    DUPLICATE_RANK = "duplicate-rank";
}
