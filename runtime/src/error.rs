/// Why a bundle, a name, a handle or a snapshot was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not begin as a bundle does.
    #[error("this is not an fwc bundle: it lacks the signature that `fwc build` writes")]
    NotABundle,
    /// The bundle is shorter or longer than it was written.
    #[error("the bundle is {}: it has {found} bytes and should have {expected}",
        if found < expected { "cut short" } else { "too long" })]
    #[non_exhaustive]
    WrongLength {
        /// Bytes that were written. For a bundle that ends inside its header, the header's size.
        expected: u64,
        /// Bytes that were given.
        found: u64,
    },
    /// Part of the bundle fails its checksum or breaks a rule of the format.
    #[error("the bundle is damaged in {part}: {reason}")]
    #[non_exhaustive]
    Damaged {
        /// The header, a section, or a definition.
        part: String,
        /// What is wrong there.
        reason: String,
    },
    /// The bundle holds something that only a later runtime can play.
    #[error("{part} needs fwc-runtime {needs} or later, and this is {}", env!("CARGO_PKG_VERSION"))]
    #[non_exhaustive]
    NeedsNewerRuntime {
        /// The section that this runtime cannot read.
        part: String,
        /// The earliest version that reads it.
        needs: String,
    },
    /// The bundle has no such definition, or a definition has no such part.
    #[error("no {kind} is named {id:?}")]
    #[non_exhaustive]
    UnknownId {
        /// What was looked for, in words: "weapon", "loot table".
        kind: &'static str,
        /// The id that was given.
        id: String,
    },
    /// The handle came from another bundle. Look its id up again in this one.
    #[error("this {kind} handle belongs to another bundle")]
    #[non_exhaustive]
    ForeignHandle {
        /// What the handle names, in words.
        kind: &'static str,
    },
    /// A snapshot is from a later release, or holds values that play could not have produced.
    #[error("the snapshot cannot be restored: {reason}")]
    #[non_exhaustive]
    BadSnapshot {
        /// What is wrong with it.
        reason: String,
    },
    /// Generated code was written for other content than this bundle's.
    #[error("the generated code for {what} does not match this bundle; generate it again and rebuild the game")]
    #[non_exhaustive]
    StaleCode {
        /// The table or effect that differs.
        what: String,
    },
    /// An argument is not finite, or is outside its documented range. Nothing was changed.
    #[error("invalid argument: {reason}")]
    #[non_exhaustive]
    InvalidArgument {
        /// Which argument, and what it must be.
        reason: &'static str,
    },
}

impl Error {
    pub(crate) fn damaged(part: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::Damaged { part: part.into(), reason: reason.into() }
    }

    pub(crate) fn bad_snapshot(reason: impl Into<String>) -> Self {
        Self::BadSnapshot { reason: reason.into() }
    }
}
