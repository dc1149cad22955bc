//! The ids of one kind: where each is written, what patches it, and what it extends.

use std::hash::BuildHasher;

use compact_str::CompactString;
use foldhash::HashMap;
use fwc_runtime::format::Names;
use thin_vec::ThinVec;

use super::files::{Files, Generation};
use crate::diagnostics::{Findings, codes, suggest};
use crate::kinds::KindId;
use crate::source::file::Written;
use crate::tree::{FileId, Name};

/// A chain that adds a key at each step takes memory in the square of its length.
const MAX_ANCESTORS: u32 = 256;

/// Where a definition is written. It stays true while the kind's outline does.
#[derive(Debug, Clone, Copy)]
pub struct Writing {
    pub file: FileId,
    pub folder: u32,
    /// Among the file's groups of this kind, of which there is one unless the kind is written twice.
    group: u32,
    index: u32,
}

#[derive(Debug)]
pub struct Slot {
    pub id: CompactString,
    pub base: Writing,
    pub patches: ThinVec<Writing>,
    pub parents: ThinVec<u32>,
    /// The longest chain of ancestors. `None` when what it inherits is not known.
    pub depth: Option<u32>,
    pub is_extended: bool,
    is_abstract: bool,
}

#[derive(Debug, Default)]
pub struct Catalog {
    /// Those that are shipped, in id order, which makes a slot's position its index in the bundle;
    /// then the abstract ones.
    pub slots: Vec<Slot>,
    /// Sorted, each with the index that it now leads to.
    pub former_ids: Vec<(CompactString, u32)>,
    pub findings: Findings,
    pub changed_at: Generation,
    kind: KindId,
    shipped: usize,
    by_id: HashMap<CompactString, u32>,
    outline: Option<u64>,
}

impl Slot {
    pub fn writings(&self) -> impl DoubleEndedIterator<Item = Writing> {
        std::iter::once(self.base).chain(self.patches.iter().copied())
    }
}

impl Catalog {
    pub fn shipped(&self) -> &[Slot] {
        &self.slots[..self.shipped]
    }

    /// The ids as a bundle stores them.
    pub fn names(&self) -> Names {
        Names::new(
            self.shipped().iter().map(|slot| slot.id.as_str()),
            self.former_ids.iter().map(|(id, index)| (id.as_str(), *index)),
        )
    }

    /// A slot's position; past `shipped()` for an abstract one.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).map(|position| *position as usize)
    }

    pub fn written<'a>(&self, at: Writing, files: &'a Files) -> &'a Written {
        let mut groups = files[at.file].source.groups.iter().filter(|group| group.kind == self.kind);
        &groups.nth(at.group as usize).expect("the outline is unchanged").definitions[at.index as usize]
    }

    pub fn refresh(&mut self, kind: KindId, files: &Files, now: Generation) {
        let groups = || {
            files.order.iter().flat_map(|(file, folder)| {
                let groups = files[*file].source.groups.iter().filter(move |group| group.kind == kind);
                groups.enumerate().map(move |(nth, group)| (*file, *folder, nth, group))
            })
        };
        let hasher = foldhash::quality::FixedState::default();
        let outline = Some(
            groups()
                .fold(0, |outline, (file, folder, _, group)| hasher.hash_one((outline, file, folder, group.outline))),
        );
        // Findings hold spans, which an edit can move.
        if outline == self.outline && self.findings.0.is_empty() {
            return;
        }
        let changed_at = if outline == self.outline { self.changed_at } else { now };
        *self = Self { kind, outline, changed_at, ..Self::default() };

        let mut writings: Vec<_> = groups()
            .flat_map(|(file, folder, nth, group)| {
                group.definitions.iter().enumerate().map(move |(index, written)| {
                    (written, Writing { file, folder: folder as u32, group: nth as u32, index: index as u32 })
                })
            })
            .collect();
        writings.sort_by_key(|(written, _)| &written.id.text);
        for same_id in writings.chunk_by(|a, b| a.0.id.text == b.0.id.text) {
            self.add(same_id, files);
        }
        self.slots.shrink_to_fit();
        self.slots.sort_by_key(|slot| slot.is_abstract);
        self.shipped = self.slots.partition_point(|slot| !slot.is_abstract);
        self.by_id = self.slots.iter().enumerate().map(|(position, slot)| (slot.id.clone(), position as u32)).collect();
        self.find_parents(files);
        self.measure_depths(files);
        self.collect_former_ids(files);
    }

    fn noun<'a>(&self, files: &'a Files) -> &'a str {
        files.registry.kind(self.kind).noun()
    }

    fn add(&mut self, writings: &[(&Written, Writing)], files: &Files) {
        let noun = self.noun(files);
        let (first, base) = *writings.iter().find(|(written, _)| !written.is_patch).unwrap_or(&writings[0]);
        let id = &first.id;
        let is_known = !first.is_patch && !first.header_is_invalid;
        let mut slot = Slot {
            id: id.text.clone(),
            base,
            patches: ThinVec::new(),
            parents: ThinVec::new(),
            depth: is_known.then_some(0),
            is_extended: false,
            is_abstract: first.is_abstract == Some(true),
        };
        let mut last = (first, base);
        for &(written, at) in writings {
            if written.is_patch && at.folder <= base.folder {
                let finding = self.findings.error(
                    codes::NOTHING_TO_PATCH,
                    written.id.span,
                    format!("no earlier content folder defines {noun} {:?}", id.text),
                );
                let earlier = files.order.iter().filter(|(_, folder)| *folder < at.folder as usize);
                let groups =
                    earlier.flat_map(|(file, _)| &files[*file].source.groups).filter(|group| group.kind == self.kind);
                finding.suggest(
                    &id.text,
                    groups.flat_map(|group| &group.definitions).take(10_000).map(|written| written.id.text.as_str()),
                );
                finding.help("give the folder that defines it first, as in `fwc build base/ mod/`, or remove `patch`");
            } else if written.is_patch && at.folder > last.1.folder {
                slot.patches.push(at);
                slot.is_abstract = written.is_abstract.unwrap_or(slot.is_abstract);
                slot.depth = slot.depth.filter(|_| !written.header_is_invalid);
                last = (written, at);
            } else if !std::ptr::eq(written, first) {
                let (verb, earlier) =
                    if written.is_patch { ("patched twice in one folder", last.0) } else { ("defined twice", first) };
                let finding = self.findings.error(
                    codes::DUPLICATE_ID,
                    written.id.span,
                    format!("{noun} {:?} is {verb}", id.text),
                );
                finding.label("again here").also(earlier.id.span, "first here");
                if !written.is_patch && at.folder > base.folder {
                    finding.help("to change a definition from an earlier folder, add `patch: true`");
                }
            }
        }
        self.slots.push(slot);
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
    fn find_parents(&mut self, files: &Files) {
        for position in 0..self.slots.len() {
            let parents: Option<ThinVec<u32>> =
                self.parent_names(position, files).iter().map(|name| self.by_id.get(&name.text).copied()).collect();
            parents.iter().flatten().for_each(|parent| self.slots[*parent as usize].is_extended = true);
            match parents {
                Some(parents) => self.slots[position].parents = parents,
                None => self.slots[position].depth = None,
            }
        }
    }

    /// Depth first, on a stack of its own, since an author sets how deep it goes.
    fn measure_depths(&mut self, files: &Files) {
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

    fn collect_former_ids(&mut self, files: &Files) {
        let mut former: Vec<(&Name, usize)> = Vec::new();
        for (position, slot) in self.slots.iter().enumerate() {
            former.extend(slot.writings().flat_map(|at| &self.written(at, files).was).map(|name| (name, position)));
        }
        former.sort_by_key(|(name, _)| &name.text);
        former.dedup_by_key(|(name, position)| (&name.text, *position));
        let noun = self.noun(files);
        for same in former.chunk_by(|a, b| a.0.text == b.0.text) {
            let (name, position) = same[0];
            if position >= self.shipped {
                self.findings.error(
                    codes::ABSTRACT_REFERENCE,
                    name.span,
                    format!("saves that name {:?} would lead to an abstract {noun}, which is not shipped", name.text),
                );
            } else if let Some(current) = self.position(&name.text).filter(|current| *current < self.shipped) {
                let current = self.written(self.slots[current].base, files).id.span;
                self.findings
                    .error(codes::DUPLICATE_ID, name.span, format!("the former id {:?} is still in use", name.text))
                    .also(current, "it is defined here");
            }
            for (again, _) in &same[1..] {
                self.findings
                    .error(
                        codes::DUPLICATE_ID,
                        again.span,
                        format!("two definitions claim the former id {:?}", name.text),
                    )
                    .label("again here")
                    .also(name.span, "first here");
            }
            self.former_ids.push((name.text.clone(), position as u32));
        }
    }
}
