//! Many short texts or lists, stored end to end. That is smaller and far quicker to check than a pointer for each.
//!
//! Empty ones at the end take no room, so a field that no definition uses costs nothing.

use std::ops::Range;

use rkyv::{Archive, Archived, Deserialize, Serialize};

use super::verify::{Verified, Verifier, Verify, require};

/// Texts, read by position.
#[derive(Archive, Serialize, Deserialize, Default)]
pub struct Texts {
    joined: String,
    ends: Vec<u32>,
}

/// Lists, read by position.
#[derive(Archive, Serialize)]
pub struct Lists<T> {
    joined: Vec<T>,
    ends: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { joined: Vec::new(), ends: Vec::new() }
    }
}

impl<'a> FromIterator<&'a str> for Texts {
    fn from_iter<I: IntoIterator<Item = &'a str>>(texts: I) -> Self {
        let mut all = Self::default();
        for text in texts {
            all.joined.push_str(text);
            all.ends.push(all.joined.len() as u32);
        }
        trim(&mut all.ends);
        all
    }
}

impl<'a, T: Clone + 'a> FromIterator<&'a [T]> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = &'a [T]>>(lists: I) -> Self {
        let mut all = Self::default();
        for list in lists {
            all.joined.extend_from_slice(list);
            all.ends.push(all.joined.len() as u32);
        }
        trim(&mut all.ends);
        all
    }
}

fn trim(ends: &mut Vec<u32>) {
    let total = ends.last().copied().unwrap_or(0);
    ends.truncate(ends.partition_point(|end| *end < total) + usize::from(total > 0));
}

#[inline]
fn range(ends: &[Archived<u32>], index: usize) -> Range<usize> {
    let Some(end) = ends.get(index) else { return 0..0 };
    let start = index.checked_sub(1).map_or(0, |before| ends[before].to_native());
    start as usize..end.to_native() as usize
}

impl ArchivedTexts {
    /// Any ends are safe, so texts need no verifying.
    #[inline]
    pub fn get(&self, index: usize) -> &str {
        self.joined.get(range(&self.ends, index)).unwrap_or_default()
    }

    /// How many there are, up to the last that is not empty.
    pub(super) fn count(&self) -> usize {
        self.ends.len()
    }
}

impl<T: Archive> ArchivedLists<T> {
    #[inline]
    pub fn get(&self, index: usize) -> &[T::Archived] {
        self.joined.get(range(&self.ends, index)).unwrap_or_default()
    }

    /// Verifies each list with `verify`, and that none overlap, so that reading them all takes linear time.
    #[inline]
    pub(crate) fn verify_each(&self, verify: impl Fn(&[T::Archived]) -> Verified) -> Verified {
        let mut start = 0;
        for end in self.ends.iter() {
            let end = end.to_native() as usize;
            verify(self.joined.get(start..end).ok_or("its lists overlap")?)?;
            start = end;
        }
        require(start == self.joined.len(), "its lists leave a gap")
    }
}

impl<T: Archive<Archived: Verify>> Verify for ArchivedLists<T> {
    fn verify(&self, check: &Verifier) -> Verified {
        self.verify_each(|list| list.iter().try_for_each(|item| item.verify(check)))
    }
}
