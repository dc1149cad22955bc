//! What each definition of a kind extends, and how deep that goes.

use thin_vec::ThinVec;

use super::catalog::Catalog;
use super::files::Files;
use crate::diagnostics::{codes, suggest};
use crate::tree::Name;

/// A chain that adds a key at each step takes memory in the square of its length.
const MAX_ANCESTORS: u32 = 256;

impl Catalog {
    /// Positions, in groups that each inherit only from earlier groups.
    pub fn by_depth(&self) -> Vec<Vec<usize>> {
        let mut by_depth: Vec<Vec<usize>> = Vec::new();
        for (position, slot) in self.slots.iter().enumerate() {
            let depth = slot.depth.unwrap_or(0) as usize;
            by_depth.resize_with(by_depth.len().max(depth + 1), Vec::new);
            by_depth[depth].push(position);
        }
        by_depth
    }

    /// The last writing that has `extends` decides it.
    fn parent_names<'a>(&self, position: usize, files: &'a Files) -> &'a [Name] {
        self.slots[position]
            .writings()
            .rev()
            .find_map(|at| self.written(at, files).extends.as_deref())
            .unwrap_or_default()
    }

    /// An unknown parent is reported with the file's other references.
    pub(super) fn find_parents(&mut self, files: &Files) {
        for position in 0..self.slots.len() {
            let parents: Option<ThinVec<u32>> =
                self.parent_names(position, files).iter().map(|name| Some(self.position(&name.text)? as u32)).collect();
            parents.iter().flatten().for_each(|parent| self.slots[*parent as usize].is_extended = true);
            match parents {
                Some(parents) => self.slots[position].parents = parents,
                None => self.slots[position].depth = None,
            }
        }
    }

    /// Depth first, on a stack of its own, since an author sets how deep it goes.
    pub(super) fn measure_depths(&mut self, files: &Files) {
        #[derive(Clone, Copy)]
        enum Mark {
            Unseen,
            OnPathAt(usize),
            Done,
        }
        let mut marks = vec![Mark::Unseen; self.slots.len()];
        // Each step is a slot and how many of its parents have been visited.
        let mut path: Vec<(usize, usize)> = Vec::new();
        for start in 0..self.slots.len() {
            if matches!(marks[start], Mark::Unseen) {
                marks[start] = Mark::OnPathAt(0);
                path.push((start, 0));
            }
            while let Some((position, visited)) = path.last_mut() {
                let position = *position;
                let Some(parent) = self.slots[position].parents.get(*visited).map(|parent| *parent as usize) else {
                    self.settle_depth(position, files);
                    marks[position] = Mark::Done;
                    path.pop();
                    continue;
                };
                *visited += 1;
                match marks[parent] {
                    Mark::Unseen => {
                        marks[parent] = Mark::OnPathAt(path.len());
                        path.push((parent, 0));
                    }
                    Mark::OnPathAt(step) if self.slots[parent].depth.take().is_some() => {
                        self.report_cycle(&path[step..], files)
                    }
                    _ => {}
                }
            }
        }
    }

    fn settle_depth(&mut self, position: usize, files: &Files) {
        let slot = &self.slots[position];
        let depth = slot
            .parents
            .iter()
            .try_fold(0, |depth: u32, parent| Some(depth.max(self.slots[*parent as usize].depth? + 1)));
        let depth = slot.depth.and(depth);
        if depth > Some(MAX_ANCESTORS) {
            let message = format!(
                "{} {:?} inherits through more than the limit of {MAX_ANCESTORS} generations",
                self.noun(files),
                slot.id
            );
            self.findings.error(codes::LIMIT_EXCEEDED, self.parent_names(position, files)[0].span, message);
        }
        self.slots[position].depth = depth.filter(|depth| *depth <= MAX_ANCESTORS);
    }

    fn report_cycle(&mut self, cycle: &[(usize, usize)], files: &Files) {
        let id = |position: usize| self.slots[position].id.as_str();
        let path = suggest::path(cycle.iter().chain(&cycle[..1]).map(|(position, _)| id(*position)));
        let message = format!("{} {:?} extends itself: {path}", self.noun(files), id(cycle[0].0));
        let steps: Vec<_> = cycle
            .iter()
            .take(6)
            .map(|(position, visited)| {
                let parent = &self.parent_names(*position, files)[visited - 1];
                (parent.span, format!("{:?} extends {:?}", id(*position), parent.text))
            })
            .collect();
        let finding = self.findings.error(codes::INHERITANCE_CYCLE, steps[0].0, message).label(&steps[0].1);
        finding.related.extend_from_slice(&steps[1..]);
    }
}
