//! A k-d tree over the ground. Unlike a grid, it needs no cell size, so neither a crowd of points nor a wide search slows it.

use glam::DVec2;

/// Below this many points, testing each is faster than splitting.
const LEAF: usize = 8;

/// The middle entry of any stretch splits it, along x and z by turns.
#[derive(Debug, Clone, Default)]
pub(super) struct PointTree(Vec<Entry>);

#[derive(Debug, Clone, Copy)]
struct Entry {
    at: [f64; 2],
    index: usize,
}

impl PointTree {
    pub fn new(points: impl Iterator<Item = DVec2>) -> Self {
        let mut entries: Vec<_> = points.enumerate().map(|(index, at)| Entry { at: at.into(), index }).collect();
        split(&mut entries, 0);
        Self(entries)
    }

    /// Gives `visit` the index and squared distance of each point whose squared distance is at most `reach`. It may
    /// lower the reach for the rest of the search.
    pub fn search(&self, center: DVec2, mut reach: f64, mut visit: impl FnMut(usize, f64, &mut f64)) {
        search(&self.0, 0, center.into(), &mut reach, &mut visit);
    }
}

fn split(entries: &mut [Entry], axis: usize) {
    if entries.len() > LEAF {
        let (low, _, high) =
            entries.select_nth_unstable_by(entries.len() / 2, |a, b| a.at[axis].total_cmp(&b.at[axis]));
        split(low, 1 - axis);
        split(high, 1 - axis);
    }
}

fn search(
    entries: &[Entry],
    axis: usize,
    center: [f64; 2],
    reach: &mut f64,
    visit: &mut impl FnMut(usize, f64, &mut f64),
) {
    if entries.len() <= LEAF {
        return entries.iter().for_each(|entry| offer(entry, center, reach, visit));
    }
    let middle = entries.len() / 2;
    let (low, high) = (&entries[..middle], &entries[middle + 1..]);
    let across = center[axis] - entries[middle].at[axis];
    let (near, far) = if across < 0.0 { (low, high) } else { (high, low) };
    search(near, 1 - axis, center, reach, visit);
    if across * across <= *reach {
        offer(&entries[middle], center, reach, visit);
        search(far, 1 - axis, center, reach, visit);
    }
}

#[inline]
fn offer(entry: &Entry, center: [f64; 2], reach: &mut f64, visit: &mut impl FnMut(usize, f64, &mut f64)) {
    let (x, z) = (entry.at[0] - center[0], entry.at[1] - center[1]);
    let squared = x * x + z * z;
    if squared <= *reach {
        visit(entry.index, squared, reach);
    }
}
