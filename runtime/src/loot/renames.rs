//! Former ids of a definition's own members, such as the skills of a tree.

use rkyv::Archived;

use super::format::ArchivedRenames;

/// Where the member with this id, present or former, is among `ids`.
pub(crate) fn member_position<'a>(
    renames: &[Archived<(String, String)>],
    id: &str,
    mut ids: impl Iterator<Item = &'a str>,
) -> Option<usize> {
    let id = renames.iter().find(|rename| rename.0 == id).map_or(id, |rename| &rename.1);
    ids.position(|known| known == id)
}

impl ArchivedRenames {
    pub(crate) fn position<'a>(&self, id: &str, ids: impl Iterator<Item = &'a str>) -> Option<usize> {
        member_position(&self.0, id, ids)
    }

    /// The ids that a member used to have.
    pub fn formers<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |rename| rename.1 == id).map(|rename| rename.0.as_str())
    }
}
