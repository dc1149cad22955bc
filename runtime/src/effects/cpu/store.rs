//! One effect's kernels, and the particles of all its instances.

use super::KernelError;
use super::kernel::{ATTRIBUTES, Code, DrawFn, Kernel, Row, Simulator};
use super::ring::Ring;
use crate::Handle;
use crate::effects::Effect;
use crate::effects::format::LookRecord;
use crate::effects::pool::Pool;
use crate::effects::work::Work;
use crate::instructions::Supported;
use crate::media::Texture;

#[derive(Clone, Debug)]
pub(super) struct EffectCode {
    /// The emitters, then the meshes.
    pub parts: Vec<PartCode>,
    /// Emitters that reactions tie together, in order. Different groups can be stepped at once.
    pub groups: Vec<Vec<usize>>,
    pub instructions: Supported,
}

#[derive(Clone, Debug)]
pub(super) struct PartCode {
    /// `None` for a mesh.
    pub simulator: Option<Simulator>,
    pub draw_fns: Vec<DrawFn>,
    pub attributes: usize,
    /// Those that an emitter's spawn and update graphs sample.
    pub textures: Vec<Texture>,
    /// An emitter's group, and its place in it.
    pub home: (usize, usize),
}

impl EffectCode {
    /// `kernels` is sorted by hash.
    pub fn find(effect: &Effect, kernels: &[Kernel]) -> Result<Self, KernelError> {
        let record = effect.unpack();
        let code_of = |shader: u32| -> Option<Code> {
            let hash = effect.bundle().shared::<Effect>()?.shaders.get(shader as usize)?.kernel.as_ref()?.to_native();
            Some(kernels[kernels.binary_search_by_key(&hash, |kernel| kernel.hash).ok()?].code)
        };
        let part = |shader: Option<u32>, looks: &[LookRecord]| -> Option<PartCode> {
            let mut part =
                PartCode { simulator: None, draw_fns: Vec::new(), attributes: 0, textures: Vec::new(), home: (0, 0) };
            if let Some(shader) = shader {
                let code = code_of(shader)?;
                part.simulator = Some(code.simulator?);
                part.attributes = code.attributes;
            }
            for look in looks {
                let code = code_of(look.shader)?;
                part.draw_fns.push(code.draw_fn?);
                part.attributes = part.attributes.max(code.attributes);
            }
            Some(part)
        };
        let emitters = record.emitters.iter().map(|emitter| part(Some(emitter.shader), &emitter.looks));
        let meshes = record.meshes.iter().map(|mesh| part(None, std::slice::from_ref(&mesh.look)));
        let parts = emitters.chain(meshes).zip(&record.parts).map(|(code, part)| {
            code.ok_or_else(|| KernelError { effect: effect.id().to_owned(), part: part.name.clone() })
        });
        let mut parts: Vec<PartCode> = parts.collect::<Result<_, _>>()?;

        for (part, emitter) in parts.iter_mut().zip(&record.emitters) {
            part.textures = emitter.textures.iter().map(|&link| effect.bundle().view(link)).collect();
        }

        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (index, emitter) in record.emitters.iter().enumerate() {
            let has_parent =
                |group: &mut Vec<usize>| emitter.causes.iter().any(|cause| group.contains(&(cause.parent as usize)));
            let mut group: Vec<usize> = groups.extract_if(.., has_parent).flatten().chain([index]).collect();
            group.sort_unstable();
            groups.push(group);
        }
        for (group, members) in groups.iter().enumerate() {
            members.iter().enumerate().for_each(|(place, &emitter)| parts[emitter].home = (group, place));
        }
        Ok(Self { parts, groups, instructions: Supported::best() })
    }
}

/// One instance's rings for one group of emitters.
#[derive(Debug)]
pub(super) struct EmitterGroup {
    pub rings: Vec<Ring>,
    /// Room for one block of newborns of any of them.
    pub spawn_rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub(super) struct Store {
    /// Whose particles it holds, once it has any room.
    pub effect: Option<Handle<Effect>>,
    /// Each instance's groups in turn.
    pub groups: Vec<EmitterGroup>,
    pub schedule: Schedule,
}

/// Playback's work, in the order in which one instance needs it.
#[derive(Debug, Default)]
pub(super) struct Schedule {
    /// An instance's slot, and a tick.
    ticks: Vec<(u32, u32)>,
    /// A tick and an emitter, and a batch of births.
    births: Vec<((u32, u32), u32)>,
}

fn with_key<K: Ord + Copy>(sorted: &[(K, u32)], key: K) -> impl Iterator<Item = u32> {
    sorted[sorted.partition_point(|entry| entry.0 < key)..]
        .iter()
        .take_while(move |entry| entry.0 == key)
        .map(|entry| entry.1)
}

impl Schedule {
    /// Empties it, and makes as much room as playback has.
    fn reserve(&mut self, work: &Work) {
        self.ticks.clear();
        self.ticks.reserve(work.ticks.capacity());
        self.births.clear();
        self.births.reserve(work.births.capacity());
    }

    pub fn fill(&mut self, work: &Work) {
        self.reserve(work);
        self.ticks.extend(work.ticks.iter().map(|tick| tick.slot).zip(0..));
        self.ticks.sort_unstable();
        self.births.extend(work.births.iter().map(|births| (births.tick, births.emitter)).zip(0..));
        self.births.sort_unstable();
    }

    pub fn ticks(&self, slot: u32) -> impl Iterator<Item = u32> {
        with_key(&self.ticks, slot)
    }

    pub fn births(&self, tick: u32, emitter: usize) -> impl Iterator<Item = u32> {
        with_key(&self.births, (tick, emitter as u32))
    }
}

impl Store {
    /// Makes room for every instance that the pool has room for.
    pub fn grow(&mut self, code: &EffectCode, pool: &Pool) {
        self.effect = Some(pool.handle);
        self.schedule.reserve(&pool.work);
        for index in self.groups.len()..pool.slots.len() * code.groups.len() {
            let members = code.groups[index % code.groups.len()].iter();
            let rings: Vec<Ring> = members
                .map(|&emitter| Ring::new(&pool.effect.emitters[emitter], code.parts[emitter].attributes))
                .collect();
            let rows = rings.iter().map(Ring::row_count).fold(ATTRIBUTES, usize::max);
            self.groups.push(EmitterGroup { rings, spawn_rows: vec![Row::default(); rows] });
        }
    }

    /// `None` for an instance that was spawned after the last step.
    pub fn ring(&self, code: &EffectCode, slot: u32, emitter: usize) -> Option<&Ring> {
        let (group, place) = code.parts[emitter].home;
        Some(&self.groups.get(slot as usize * code.groups.len() + group)?.rings[place])
    }

    pub fn ring_mut(&mut self, code: &EffectCode, slot: u32, emitter: usize) -> Option<&mut Ring> {
        let (group, place) = code.parts[emitter].home;
        Some(&mut self.groups.get_mut(slot as usize * code.groups.len() + group)?.rings[place])
    }

    pub fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.groups.iter().flat_map(|group| &group.rings)
    }
}
