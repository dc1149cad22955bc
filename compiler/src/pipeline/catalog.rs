//! The ids of one kind: where each is written, what patches it, and what it extends.

use std::borrow::Cow;
use std::hash::BuildHasher;

use compact_str::CompactString;
use foldhash::HashMap;
use fwc_runtime::format::Names;
use rayon::prelude::*;
use thin_vec::ThinVec;
use unicode_normalization::UnicodeNormalization;

use super::KindId;
use super::files::{Files, Generation};
use crate::diagnostics::suggest::{self, Suggester};
use crate::diagnostics::{Findings, codes};
use crate::source::written::{Patch, Written};
use crate::tree::{FileId, Name};

/// An id with its accents composed. Editors and systems save `é` as one character or as two, and both are one id.
pub fn canonical(id: &str) -> Cow<'_, str> {
    if id.is_ascii() { id.into() } else { id.nfc().collect::<String>().into() }
}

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
    /// When an id last stopped being there, or being shipped.
    pub lost_ids_at: Generation,
    pub kind: KindId,
    shipped: usize,
    /// By canonical id.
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
        self.by_id.get(&*canonical(id)).map(|position| *position as usize)
    }

    pub fn written<'a>(&self, at: Writing, files: &'a Files) -> &'a Written {
        let mut groups = files[at.file].source.groups.iter().filter(|group| group.kind == self.kind);
        &groups.nth(at.group as usize).expect("the outline is unchanged").definitions[at.index as usize]
    }

    /// When the outline has changed, gives each slot's last position: see `earlier_position`.
    pub fn refresh(&mut self, kind: KindId, files: &Files, now: Generation) -> Option<Vec<Option<u32>>> {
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
            return None;
        }
        let changed_at = if outline == self.outline { self.changed_at } else { now };
        let empty = Self { kind, outline, changed_at, lost_ids_at: self.lost_ids_at, ..Self::default() };
        let earlier = std::mem::replace(self, empty);

        let mut writings: Vec<_> = groups()
            .flat_map(|(file, folder, nth, group)| {
                group.definitions.iter().enumerate().map(move |(index, written)| {
                    let at = Writing { file, folder: folder as u32, group: nth as u32, index: index as u32 };
                    (canonical(&written.id.text), written, at)
                })
            })
            .collect();
        writings.par_sort_by(|a, b| a.0.cmp(&b.0));
        self.slots.reserve(writings.len());
        let mut stray_patches = Vec::new();
        for same_id in writings.chunk_by(|a, b| a.0 == b.0) {
            self.add(same_id.iter().map(|(_, written, at)| (*written, *at)), files, &mut stray_patches);
        }
        self.slots.shrink_to_fit();
        self.slots.sort_by(|a, b| (a.is_abstract, &a.id).cmp(&(b.is_abstract, &b.id)));
        self.shipped = self.slots.partition_point(|slot| !slot.is_abstract);
        let positions =
            self.slots.iter().enumerate().map(|(position, slot)| (canonical(&slot.id).into(), position as u32));
        self.by_id = positions.collect();
        self.find_parents(files);
        self.measure_depths(files);
        self.collect_former_ids(files);
        self.report_stray_patches(&stray_patches, files);
        self.report_look_alikes(files);
        if changed_at != now {
            return None;
        }
        let positions: Vec<_> = self.slots.par_iter().map(|slot| self.earlier_position(slot, &earlier)).collect();
        if positions.iter().flatten().count() < earlier.slots.len() {
            self.lost_ids_at = now;
        }
        Some(positions)
    }

    /// Where a slot stood before, if it had the same files and parents. What was made from it then still holds, unless
    /// one of those has changed.
    fn earlier_position(&self, slot: &Slot, earlier: &Self) -> Option<u32> {
        let position = earlier.position(&slot.id)?;
        let was = &earlier.slots[position];
        let file = |at: Writing| (at.file, at.folder);
        let parents = slot.parents.iter().map(|parent| &self.slots[*parent as usize].id);
        let is_same = (&slot.id, slot.depth, slot.is_abstract) == (&was.id, was.depth, was.is_abstract)
            && slot.is_extended == was.is_extended
            && slot.writings().map(file).eq(was.writings().map(file))
            && parents.eq(was.parents.iter().map(|parent| &earlier.slots[*parent as usize].id));
        is_same.then_some(position as u32)
    }

    pub(super) fn noun<'a>(&self, files: &'a Files) -> &'a str {
        files.registry.kind(self.kind).noun()
    }

    /// Makes a slot of everything that has one id. A patch with nothing before it goes to `stray_patches`.
    fn add<'a>(
        &mut self,
        writings: impl Iterator<Item = (&'a Written, Writing)> + Clone,
        files: &Files,
        stray_patches: &mut Vec<&'a Written>,
    ) {
        let noun = self.noun(files);
        let required_patch = || writings.clone().find(|(written, _)| written.patch == Patch::Required);
        let Some((first, base)) = writings.clone().find(|(written, _)| !written.is_patch()).or_else(required_patch)
        else {
            stray_patches.extend(writings.map(|(written, _)| written));
            return;
        };
        let id = &first.id;
        let is_known = !first.is_patch() && !first.header_is_invalid;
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
        for (written, at) in writings {
            if written.is_patch() && at.folder <= base.folder {
                stray_patches.push(written);
            } else if written.is_patch() && at.folder > last.1.folder {
                slot.patches.push(at);
                slot.is_abstract = written.is_abstract.unwrap_or(slot.is_abstract);
                slot.depth = slot.depth.filter(|_| !written.header_is_invalid);
                last = (written, at);
            } else if !std::ptr::eq(written, first) {
                let (verb, earlier) =
                    if written.is_patch() { ("patched twice in one folder", last.0) } else { ("defined twice", first) };
                let finding = self.findings.error(
                    codes::DUPLICATE_ID,
                    written.id.span,
                    format!("{noun} {:?} is {verb}", id.text),
                );
                finding.label("again here").also(earlier.id.span, "first here");
                if !written.is_patch() && at.folder > base.folder {
                    finding.help("to change a definition from an earlier folder, add `patch: true`");
                } else if written.id.text != earlier.id.text {
                    finding.help("one has an accent as a separate character, which makes no other id");
                }
            }
        }
        self.slots.push(slot);
    }

    /// An optional patch may name nothing at all. It may not name something that it will silently miss.
    fn report_stray_patches(&mut self, patches: &[&Written], files: &Files) {
        if patches.is_empty() {
            return;
        }
        let noun = self.noun(files);
        let mut findings = Findings::default();
        let mut defined =
            Suggester::new(self.slots.iter().filter(|slot| self.is_defined(slot, files)).map(|slot| slot.id.as_str()));
        for patch in patches {
            let id = patch.id.text.as_str();
            let later =
                self.position(id).map(|position| &self.slots[position]).filter(|slot| self.is_defined(slot, files));
            let renamed = self.renamed(id);
            if patch.patch == Patch::IfPresent && later.is_none() && renamed.is_none() {
                if let Some(alike) = defined.nearest(id).filter(|nearest| suggest::plain(nearest) == suggest::plain(id))
                {
                    let message = format!("this patch does nothing, because no {noun} is named {id:?}");
                    findings
                        .warning(codes::NOTHING_TO_PATCH, patch.id.span, message)
                        .label(suggest::did_you_mean(id, alike));
                }
                continue;
            }
            let message = format!("no earlier content folder defines {noun} {id:?}");
            let finding = findings.error(codes::NOTHING_TO_PATCH, patch.id.span, message);
            if let Some(current) = renamed {
                finding.label(format!("it was renamed to {current:?}")).help("patch it under its new id");
            } else if let Some(later) = later {
                finding.also(self.written(later.base, files).id.span, "it is defined here");
                finding.help("give the folder that defines it first, as in `fwc build base/ mod/`");
            } else {
                finding.label = defined.nearest(id).map(|nearest| suggest::did_you_mean(id, nearest));
                finding.help("give the folder that defines it first, as in `fwc build base/ mod/`; if that folder is optional, write `patch: IfPresent`");
            }
        }
        self.findings.extend(&findings);
    }

    /// False for a slot that only stands in for a patch of nothing, to keep references to it quiet.
    fn is_defined(&self, slot: &Slot, files: &Files) -> bool {
        !self.written(slot.base, files).is_patch()
    }

    /// The id that a former id now leads to.
    pub fn renamed(&self, id: &str) -> Option<&str> {
        let former = self.former_ids.binary_search_by_key(&id, |(former, _)| former).ok()?;
        Some(&self.slots[self.former_ids[former].1 as usize].id)
    }

    fn report_look_alikes(&mut self, files: &Files) {
        if self.slots.iter().all(|slot| slot.id.is_ascii()) {
            return;
        }
        let mut by_appearance: HashMap<String, &Slot> = HashMap::default();
        let mut findings = Findings::default();
        for slot in &self.slots {
            let first = *by_appearance.entry(suggest::appearance(&slot.id)).or_insert(slot);
            if let Some(difference) = suggest::hidden_difference(&slot.id, &first.id) {
                let message =
                    format!("{} {:?} looks like {:?}, but is another id", self.noun(files), slot.id, first.id);
                findings
                    .warning(codes::LOOK_ALIKE_IDS, self.written(slot.base, files).id.span, message)
                    .label(difference)
                    .also(self.written(first.base, files).id.span, "the other");
            }
        }
        self.findings.extend(&findings);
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
            } else if let Some(current) = self.position(&name.text).filter(|current| *current < self.shipped)
                && self.is_defined(&self.slots[current], files)
                && (current != position || self.slots[current].id == name.text)
            {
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
