//! Buffer views that `gltfpack -c` has compressed.

use bytemuck::{Pod, cast_slice, pod_read_unaligned};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde::Deserialize;
use serde_json::Value as Json;

use super::{GltfError, malformed};

pub const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// The extension's part of a buffer or a buffer view.
pub fn extension(object: &Json) -> Option<&Json> {
    EXTENSIONS.iter().find_map(|name| object["extensions"].get(name))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CompressedView {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

impl CompressedView {
    pub fn decoded_length(&self) -> u64 {
        (self.count as u64).saturating_mul(self.byte_stride as u64)
    }

    pub fn decode(&self, source: &[u8]) -> Result<Vec<u8>, GltfError> {
        let (count, stride) = (self.count, self.byte_stride);
        let damaged = |_| GltfError::Malformed("its compressed data cannot be decoded".into());
        if self.mode == "ATTRIBUTES" && stride.is_multiple_of(4) && (4..=256).contains(&stride) {
            let mut bytes = vec![0; count * stride];
            vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, source).map_err(drop).map_err(damaged)?;
            return self.unfilter(bytes);
        }
        let decode = match (self.mode.as_str(), stride) {
            ("TRIANGLES", 2 | 4) if count.is_multiple_of(3) => indexcodec::decode_index_buffer::<u32>,
            ("INDICES", 2 | 4) => indexcodec::decode_index_sequence::<u32>,
            _ => return malformed("its compression has a mode or a stride that glTF does not allow"),
        };
        let mut indices = vec![0; count];
        decode(&mut indices, source).map_err(drop).map_err(damaged)?;
        Ok(indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
    }

    fn unfilter(&self, bytes: Vec<u8>) -> Result<Vec<u8>, GltfError> {
        fn apply<T: Pod>(bytes: &[u8], filter: fn(&mut [T])) -> Vec<u8> {
            let mut values: Vec<T> = bytes.chunks_exact(size_of::<T>()).map(pod_read_unaligned).collect();
            filter(&mut values);
            cast_slice(&values).to_vec()
        }
        Ok(match (self.filter.as_deref(), self.byte_stride) {
            (None | Some("NONE"), _) => bytes,
            (Some("OCTAHEDRAL"), 4) => apply(&bytes, vertexfilter::decode_filter_oct8),
            (Some("OCTAHEDRAL"), 8) => apply(&bytes, vertexfilter::decode_filter_oct16),
            (Some("QUATERNION"), 8) => apply(&bytes, vertexfilter::decode_filter_quat),
            (Some("EXPONENTIAL"), _) => apply(&bytes, vertexfilter::decode_filter_exp),
            (Some("COLOR"), 4) => apply(&bytes, vertexfilter::decode_filter_color8),
            (Some("COLOR"), 8) => apply(&bytes, vertexfilter::decode_filter_color16),
            _ => return malformed("its compression has a filter that glTF does not allow"),
        })
    }
}
