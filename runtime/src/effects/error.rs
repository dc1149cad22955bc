//! What can go wrong while playing effects.

/// A call that was refused. It has changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EffectError {
    /// The handle belongs to another bundle.
    #[error(transparent)]
    Bundle(#[from] crate::Error),
    /// The instance has been despawned, or belongs to another world.
    #[error("the instance has been despawned, or belongs to another world")]
    NoSuchInstance,
    /// The parameter or emitter was found in another effect than the instance's.
    #[error("the parameter or emitter belongs to another effect")]
    WrongEffect,
    /// A track drives this parameter or emitter, so the host cannot.
    #[error("a track of the timeline drives this parameter or emitter")]
    Tracked,
    /// A number is not finite, or is out of range.
    #[error("invalid argument: {0}")]
    InvalidArgument(&'static str),
    /// The effect's particles would no longer fit in one buffer.
    #[error("a world holds at most {limit} instances of this effect")]
    #[non_exhaustive]
    TooManyInstances {
        /// How many fit.
        limit: u32,
    },
}
