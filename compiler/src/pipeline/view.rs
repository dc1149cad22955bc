//! What the last build knew of the sources, for the analysis layer to read.

use super::{Catalog, Database, Files, KindId};
use crate::tree::Place;

impl Database {
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// `None` when the build had to stop before it listed the definitions.
    pub fn catalog(&self, kind: KindId) -> Option<&Catalog> {
        Some(&self.kinds.get(kind)?.catalog)
    }

    /// The definition at a position in its catalog, with all that it inherits.
    pub fn resolved(&self, kind: KindId, position: usize) -> Place<'_> {
        self.kinds[kind].resolved[position].place()
    }
}
