//! Former ids of a definition's own members, such as the skills of a tree.

use super::format::ArchivedRenames;

impl ArchivedRenames {
    /// Where the member with this id, present or former, is among `ids`.
    pub(crate) fn position<'a>(&self, id: &str, mut ids: impl Iterator<Item = &'a str>) -> Option<usize> {
        let id = self.0.iter().find(|rename| rename.0 == id).map_or(id, |rename| &rename.1);
        ids.position(|known| known == id)
    }

    /// The ids that a member used to have.
    pub fn formers<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |rename| rename.1 == id).map(|rename| rename.0.as_str())
    }
}
