//! Typed views of buffers: packed, interleaved, sparse or quantised.

use std::cell::{Cell, OnceCell};

use fwc_runtime::assets::format::{MAX_TRIANGLES, MAX_VERTICES};
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};
use serde::Deserialize;

use super::meshopt::{self, CompressedView};
use super::{Document, GltfError, follow, malformed, within_limit};

/// Every attribute of the largest model, and its indices. An accessor that is sparse or used many
/// times costs a file next to nothing, so the file's size does not bound the work.
const MAX_ELEMENTS: usize = 8 * MAX_VERTICES + 3 * MAX_TRIANGLES;

/// Twice the largest model's vertices and indices.
const MAX_DECOMPRESSED_BYTES: usize = 2 * (48 * MAX_VERTICES + 12 * MAX_TRIANGLES);

pub struct Accessors<'a> {
    document: &'a Document<'a>,
    buffers: &'a [&'a [u8]],
    elements_read: Cell<u64>,
    /// Each compressed buffer view, once it has been read.
    decompressed: Vec<OnceCell<Vec<u8>>>,
    decompressed_bytes: Cell<u64>,
}

impl<'a> Accessors<'a> {
    pub fn new(document: &'a Document<'a>, buffers: &'a [&'a [u8]]) -> Self {
        let decompressed = vec![OnceCell::new(); document.root.buffer_views.len()];
        Self { document, buffers, elements_read: Cell::new(0), decompressed, decompressed_bytes: Cell::new(0) }
    }

    /// Elements of `least` to `N` components. Those that the file lacks are 1, as for a colour's alpha.
    pub fn floats<const N: usize>(&self, index: Index<Accessor>, least: usize) -> Result<Vec<[f32; N]>, GltfError> {
        let values = self.read(index, least, 1.0, float)?;
        if !values.as_flattened().iter().all(|value| value.is_finite()) {
            return malformed(format!("accessor {} has a number that is not finite", index.value()));
        }
        Ok(values)
    }

    /// Indices of vertices or joints, each of which must be below `count`.
    pub fn indices<const N: usize>(
        &self,
        index: Index<Accessor>,
        count: usize,
        noun: &str,
    ) -> Result<Vec<[u32; N]>, GltfError> {
        let values = self.read(index, N, 0, |bytes, component, _| integer(bytes, component))?;
        match values.as_flattened().iter().find(|value| **value as usize >= count) {
            Some(value) => malformed(format!("{noun} {value} is used, and there are only {count}")),
            None => Ok(values),
        }
    }

    fn read<T: Copy + Default, const N: usize>(
        &self,
        index: Index<Accessor>,
        least: usize,
        filler: T,
        convert: impl Fn(&[u8], ComponentType, bool) -> T,
    ) -> Result<Vec<[T; N]>, GltfError> {
        let accessor = follow(&self.document.root.accessors, index, "accessor")?;
        let fault = |reason: &str| GltfError::Malformed(format!("accessor {} {reason}", index.value()));
        let (Valid(GenericComponentType(component)), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(fault("has a type that glTF does not define"));
        };
        let (width, count) = (shape.multiplicity(), accessor.count.0);
        if !(least..=N).contains(&width) {
            return Err(fault(&format!("has {width} components where {N} belong")));
        }
        self.elements_read.set(self.elements_read.get().saturating_add(count));
        within_limit(self.elements_read.get(), MAX_ELEMENTS, "attribute values")?;
        within_limit(count, 3 * MAX_TRIANGLES / N, "values in an accessor")?;

        let size = width * component.size();
        let decode = |bytes: &[u8]| {
            let mut components =
                bytes.chunks(component.size()).map(|bytes| convert(bytes, component, accessor.normalized));
            std::array::from_fn(|_| components.next().unwrap_or(filler))
        };
        let mut values: Vec<[T; N]> = match accessor.buffer_view {
            Some(view) => {
                self.elements(view, accessor.byte_offset.unwrap_or_default().0, count, size)?.map(decode).collect()
            }
            None => vec![decode(&vec![0; size]); count as usize],
        };
        if let Some(sparse) = &accessor.sparse {
            let (places, changes) = (&sparse.indices, &sparse.values);
            let (Valid(IndexComponentType(kind)), true) = (places.component_type, sparse.count.0 <= count) else {
                return Err(fault("has bad sparse indices"));
            };
            let places = self.elements(places.buffer_view, places.byte_offset.0, sparse.count.0, kind.size())?;
            let changes = self.elements(changes.buffer_view, changes.byte_offset.0, sparse.count.0, size)?;
            for (place, change) in places.zip(changes) {
                let value = values.get_mut(integer(place, kind) as usize);
                *value.ok_or_else(|| fault("has a sparse index past its end"))? = decode(change);
            }
        }
        Ok(values)
    }

    /// The bytes of each of `count` elements.
    fn elements(
        &self,
        index: Index<View>,
        offset: u64,
        count: u64,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, GltfError> {
        let view = follow(&self.document.root.buffer_views, index, "buffer view")?;
        let fault = |reason: &str| GltfError::Malformed(format!("buffer view {} {reason}", index.value()));
        let bytes = self.view_bytes(index.value(), view)?;
        let stride = view.byte_stride.map(|stride| stride.0).filter(|stride| *stride > 0).unwrap_or(size);
        if stride < size {
            return Err(fault("has elements that overlap"));
        }
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
        let bytes = part(bytes, offset, length).ok_or_else(|| fault(&format!("is too short for {count} elements")))?;
        Ok(bytes.chunks(stride).map(move |element| &element[..size]))
    }

    fn view_bytes(&self, index: usize, view: &View) -> Result<&[u8], GltfError> {
        let fault = |reason: &str| GltfError::Malformed(format!("buffer view {index} {reason}"));
        let stored = |buffer: usize, offset: u64, length: u64| {
            let buffer = self.buffers.get(buffer).ok_or_else(|| fault("has no buffer"))?;
            part(buffer, offset, length)
                .ok_or_else(|| fault(&format!("runs past the end of its buffer, which has {} bytes", buffer.len())))
        };
        let Some(extension) = meshopt::extension(&self.document.json["bufferViews"][index]) else {
            return stored(view.buffer.value(), view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        };
        if let Some(bytes) = self.decompressed[index].get() {
            return Ok(bytes);
        }
        let compressed = CompressedView::deserialize(extension)
            .map_err(|error| fault(&format!("is not compressed as glTF says: {error}")))?;
        self.decompressed_bytes.set(self.decompressed_bytes.get().saturating_add(compressed.decoded_length()));
        within_limit(self.decompressed_bytes.get(), MAX_DECOMPRESSED_BYTES, "decompressed bytes")?;
        let source = stored(compressed.buffer, compressed.byte_offset, compressed.byte_length)?;
        let bytes = compressed.decode(source).map_err(|error| error.within("buffer view", index, None))?;
        Ok(self.decompressed[index].get_or_init(|| bytes))
    }
}

fn part(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..usize::try_from(start.checked_add(length)?).ok()?)
}

fn word(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |word, byte| word << 8 | u32::from(*byte))
}

/// Anything but an unsigned integer is out of every range.
fn integer(bytes: &[u8], component: ComponentType) -> u32 {
    if matches!(component, ComponentType::U8 | ComponentType::U16 | ComponentType::U32) {
        word(bytes)
    } else {
        u32::MAX
    }
}

fn float(bytes: &[u8], component: ComponentType, is_normalized: bool) -> f32 {
    let word = word(bytes);
    let (value, most) = match component {
        ComponentType::F32 => return f32::from_bits(word),
        ComponentType::I8 => (f32::from(word as i8), i8::MAX.into()),
        ComponentType::I16 => (f32::from(word as i16), i16::MAX.into()),
        ComponentType::U8 => (word as f32, u8::MAX.into()),
        ComponentType::U16 => (word as f32, u16::MAX.into()),
        ComponentType::U32 => (word as f32, u32::MAX as f32),
    };
    if is_normalized { (value / most).max(-1.0) } else { value }
}
