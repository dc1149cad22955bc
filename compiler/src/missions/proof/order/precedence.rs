//! An order of events that is kept valid as edges come and go (Pearce and Kelly's algorithm). Unlike the one in
//! `petgraph`, it says which edges make up a cycle.

use indexmap::IndexMap;
use smallvec::SmallVec;

/// The event at the other end, and the edge's label.
type Edge = (usize, usize);
type Edges = SmallVec<[Edge; 1]>;

pub struct Precedence {
    positions: Vec<usize>,
    later: Vec<Edges>,
    earlier: Vec<Edges>,
}

impl Precedence {
    pub fn new(events: usize) -> Self {
        Self {
            positions: (0..events).collect(),
            later: vec![Edges::new(); events],
            earlier: vec![Edges::new(); events],
        }
    }

    pub fn position(&self, event: usize) -> usize {
        self.positions[event]
    }

    /// Fails with the labels of a shortest cycle that the edge would close, its own included.
    pub fn insert(&mut self, before: usize, after: usize, label: usize, work: &mut usize) -> Result<(), Vec<usize>> {
        if self.positions[before] >= self.positions[after] {
            let ahead = self.between(after, before, &self.later);
            *work = work.saturating_sub(ahead.len());
            if ahead.contains_key(&before) {
                let path = std::iter::successors(ahead[&before], |(event, _)| ahead[event]);
                return Err(path.map(|(_, label)| label).chain([label]).collect());
            }
            let behind = self.between(before, after, &self.earlier);
            *work = work.saturating_sub(behind.len());
            let mut events: Vec<_> = behind.keys().chain(ahead.keys()).copied().collect();
            events[..behind.len()].sort_unstable_by_key(|event| self.positions[*event]);
            events[behind.len()..].sort_unstable_by_key(|event| self.positions[*event]);
            let mut places: Vec<_> = events.iter().map(|event| self.positions[*event]).collect();
            places.sort_unstable();
            for (event, place) in events.into_iter().zip(places) {
                self.positions[event] = place;
            }
        }
        self.later[before].push((after, label));
        self.earlier[after].push((before, label));
        Ok(())
    }

    /// Edges are removed in the reverse order of their insertion. One that was never inserted is ignored.
    pub fn remove(&mut self, before: usize, after: usize, label: usize) {
        if self.later[before].last().is_some_and(|edge| edge.1 == label) {
            self.later[before].pop();
            self.earlier[after].pop();
        }
    }

    /// What `start` leads to without passing `end`'s position, each with the edge that leads back toward `start`.
    fn between(
        &self,
        start: usize,
        end: usize,
        edges: &[Edges],
    ) -> IndexMap<usize, Option<Edge>, foldhash::fast::FixedState> {
        let ends = [self.positions[start], self.positions[end]];
        let range = ends[0].min(ends[1])..=ends[0].max(ends[1]);
        let mut found = IndexMap::default();
        found.insert(start, None);
        let mut next = 0;
        while let Some((&event, _)) = found.get_index(next) {
            if event == end {
                break;
            }
            for &(other, label) in edges[event].iter().filter(|edge| range.contains(&self.positions[edge.0])) {
                found.entry(other).or_insert(Some((event, label)));
            }
            next += 1;
        }
        found
    }
}
