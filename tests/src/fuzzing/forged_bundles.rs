//! An input is a byte that chooses a section of the sample game, then the bytes that the section now ends with: an
//! archive's root is at its end. The checksums are then made good. With the byte 255, the rest is a whole bundle.

use fwc_compiler::Build;
use fwc_runtime::assets::Texture;
use fwc_runtime::assets::format::{FilterRecord, PixelFormatRecord, Pixels, RegionRecord, TextureRecord, WrapRecord};
use fwc_runtime::effects::Effect;
use fwc_runtime::effects::format::{EntryRecord, GeometryRecord, ShaderRecord, SharedRecord};
use fwc_runtime::format::{Names, PackedSection, assemble, pack};
use fwc_runtime::tables::Table;
use fwc_runtime::{Bundle, Kind, Rng};
use twox_hash::XxHash3_64;

use super::{Target, mutate};
use crate::playthrough::PARTS;

const WHOLE_BUNDLE: u8 = 255;
const LONGEST_SEED: usize = 48 << 10;
// As in `docs/bundle-format.md`.
const HEADER: usize = 32;
const ROW: usize = 64;

/// A bundle that was altered and given good checksums is refused, or plays.
pub struct ForgedBundles {
    sections: Vec<Section>,
}

struct Section {
    name: String,
    version: u16,
    archive: Vec<u8>,
    honest: PackedSection,
}

impl ForgedBundles {
    /// Alters the sample game.
    pub fn of_sample_game() -> Self {
        Self::of(crate::sample_game())
    }

    /// Alters any game that has effects.
    pub fn of(build: &Build) -> Self {
        let (mut all, bundle) = (sections(build.bytes().unwrap()), build.bundle().unwrap());
        // Every input opens them all, so the two large ones are thinned.
        all.retain(|section| ![Effect::NAME, Texture::NAME].contains(&&*section.name));
        all.extend(sections(&assemble(&[&effects_without_code(bundle), &small_textures(bundle)])));
        Self { sections: all }
    }

    /// The forgery that an input makes, if it opens, and the section that was altered.
    pub fn open(&self, input: &[u8]) -> Option<(Bundle, Option<&str>)> {
        let (&choice, end) = input.split_first()?;
        let victim = (choice != WHOLE_BUNDLE).then(|| usize::from(choice) % self.sections.len());
        let mut bytes = end.to_vec();
        if let Some(victim) = victim {
            let Section { name, version, archive, .. } = &self.sections[victim];
            let archive = [&archive[..archive.len().saturating_sub(end.len())], end].concat();
            let forged = PackedSection::new(name, *version, None, &archive);
            let mut all: Vec<_> = self.sections.iter().map(|section| &section.honest).collect();
            all[victim] = &forged;
            bytes = assemble(&all);
        } else {
            repair_checksums(&mut bytes);
        }
        Some((Bundle::open(bytes).ok()?, victim.map(|victim| self.sections[victim].name.as_str())))
    }
}

fn number(bytes: &[u8], at: usize) -> usize {
    u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap()) as usize
}

fn sections(bundle: &[u8]) -> Vec<Section> {
    let rows = bundle[HEADER..].chunks(ROW).take(number(bundle, 24));
    rows.map(|row| {
        let name = str::from_utf8(&row[..32]).unwrap().trim_end_matches('\0').to_owned();
        let (version, archive) = (number(row, 32) as u16, bundle[number(row, 40)..][..number(row, 48)].to_vec());
        Section { honest: PackedSection::new(&name, version, None, &archive), name, version, archive }
    })
    .collect()
}

/// Shaders and shapes are nearly all of the section, and only a renderer reads them.
fn effects_without_code(bundle: &Bundle) -> PackedSection {
    let shared = bundle.shared::<Effect>().unwrap();
    let shaders = shared.shaders.iter().map(|shader| {
        let entries = shader.entries.iter().map(|entry| EntryRecord { name: entry.name.to_string(), spirv: None });
        let kernel = shader.kernel.as_ref().map(u64::from);
        ShaderRecord { id: shader.id.into(), wgsl: Vec::new(), portable_wgsl: None, kernel, entries: entries.collect() }
    });
    let shared = SharedRecord {
        shaders: shaders.collect(),
        pieces: Vec::new(),
        meshes: vec![GeometryRecord::default(); shared.meshes.len()],
        sort: shared.sort.as_ref().map(u32::from),
        depth: shared.depth.as_ref().map(|shaders| shaders.map(u32::from)),
    };
    let records = bundle.all::<Effect>().map(|effect| {
        let mut record = effect.unpack();
        record.emitters.iter_mut().for_each(|emitter| emitter.table.clear());
        record
    });
    pack::<Effect>(names::<Effect>(bundle), &records.collect::<Vec<_>>(), shared).unwrap()
}

/// Art packs need the size of theirs, which is small already. The effects' own become one pixel.
fn small_textures(bundle: &Bundle) -> PackedSection {
    let mut pixels = Vec::new();
    let records = bundle.all::<Texture>().map(|texture| {
        let is_small = texture.mip(0).len() <= 16 << 10;
        let [width, height] = if is_small { texture.mip_size(0) } else { [1, 1] };
        let regions = vec![RegionRecord { name: "corner".into(), pixels: [0, 0, 1, 1] }];
        let (wrap, filter, start) = (WrapRecord::Repeat, FilterRecord::Linear, pixels.len() as u32);
        let (format, range, source_size) = (PixelFormatRecord::Rgba8, [0.0, 1.0], [width, height]);
        pixels.resize(pixels.len() + (4 * width * height) as usize, 0);
        TextureRecord {
            width,
            height,
            format,
            range,
            mip_count: 1,
            is_srgb: true,
            wrap,
            filter,
            source_size,
            regions,
            start,
        }
    });
    let records: Vec<_> = records.collect();
    pack::<Texture>(names::<Texture>(bundle), &records, Pixels(pixels)).unwrap()
}

fn names<K: Kind>(bundle: &Bundle) -> Names {
    Names::new(bundle.handles::<K>().map(|handle| bundle.id(handle).unwrap()), std::iter::empty())
}

/// Makes good each checksum whose bytes can be found.
fn repair_checksums(bundle: &mut [u8]) {
    let Some(room) = bundle.len().checked_sub(HEADER) else { return };
    let rows = number(bundle, 24).min(room / ROW);
    for row in (0..rows).map(|row| HEADER + row * ROW) {
        let length = number(bundle, row + 48).min(room).next_multiple_of(16);
        let section = bundle.get(number(bundle, row + 40)..).and_then(|rest| rest.get(..length));
        let checksum = XxHash3_64::oneshot(section.unwrap_or_default());
        bundle[row + 56..row + ROW].copy_from_slice(&checksum.to_le_bytes());
    }
    let checksum = XxHash3_64::oneshot(&bundle[16..HEADER + rows * ROW]);
    bundle[8..16].copy_from_slice(&checksum.to_le_bytes());
}

impl Target for ForgedBundles {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let ends = self.sections.iter().map(|section| section.archive.rchunks(LONGEST_SEED).next().unwrap());
        let small = self.sections.iter().filter(|section| ["stats", "xp_curves"].contains(&&*section.name));
        let whole = assemble(&small.map(|section| &section.honest).collect::<Vec<_>>());
        (0..).zip(ends).chain([(WHOLE_BUNDLE, &*whole)]).map(|(choice, bytes)| [&[choice], bytes].concat()).collect()
    }

    fn mutate(&self, input: &mut Vec<u8>, rng: &mut Rng) {
        // The records come last, after whatever is large.
        let start = input.len().saturating_sub(512 << rng.below(8)).max(1);
        mutate::binary(input.get_mut(start..).unwrap_or_default(), rng);
    }

    fn run(&mut self, input: &[u8]) -> bool {
        let Some((bundle, name)) = self.open(input) else { return false };
        for (kind, ids) in fwc_compiler::contents(&bundle) {
            let is_forged = name.is_none_or(|name| name == kind || name == Table::NAME && kind.contains('.'));
            ids.iter().filter(|_| is_forged).for_each(|id| _ = fwc_compiler::describe(&bundle, &kind, id));
        }
        // A part reads kinds from its own area and from those before it, which matters most for the next.
        let first = PARTS.iter().position(|part| name.is_some_and(|name| part.kinds.contains(&name)));
        let parts = first.map_or(PARTS, |first| &PARTS[first..PARTS.len().min(first + 2)]);
        // Forged ids may be out of order, and a save that names them is then refused.
        parts.iter().for_each(|part| _ = super::exercise(part, &bundle));
        true
    }
}
