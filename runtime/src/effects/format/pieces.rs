//! How shaders are stored.
//!
//! A shader's WGSL is a list of pieces, so the templates that all shaders use are stored once. Generated text and
//! SPIR-V are compressed piece by piece, so a renderer unpacks only what it loads.

use std::borrow::Cow;

use rkyv::rend::u32_le;

use super::{ArchivedPieceRecord, ArchivedSharedRecord, PieceRecord};

/// Far above what the limits on graphs allow. A forged bundle could unpack to any size.
const MAX_SHADER_BYTES: usize = 64 << 20;

/// Most words of SPIR-V are ids within this distance of the latest one.
const NEAR: u32 = 31;

impl PieceRecord {
    /// Compresses bytes.
    pub fn deflated(bytes: &[u8]) -> Self {
        Self::Deflated(miniz_oxide::deflate::compress_to_vec(bytes, 6))
    }
}

impl ArchivedSharedRecord {
    /// A shader's `wgsl` or `portable_wgsl` as text. `None` if a piece is damaged.
    pub fn wgsl(&self, pieces: &[u32_le]) -> Option<String> {
        let mut text = Vec::new();
        for &piece in pieces {
            text.extend_from_slice(&self.piece(piece, MAX_SHADER_BYTES - text.len())?);
        }
        String::from_utf8(text).ok()
    }

    /// Whether every entry point is stored as SPIR-V too.
    pub fn has_spirv(&self) -> bool {
        self.shaders.iter().flat_map(|shader| shader.entries.iter()).all(|entry| entry.spirv.is_some())
    }

    /// An entry point's module. `None` if the piece is damaged.
    pub fn spirv(&self, piece: u32_le) -> Option<Vec<u32>> {
        Some(unpack_words(&self.piece(piece, MAX_SHADER_BYTES / 4)?))
    }

    fn piece(&self, index: u32_le, limit: usize) -> Option<Cow<'_, [u8]>> {
        match self.pieces.get(index.to_native() as usize)? {
            ArchivedPieceRecord::Plain(bytes) => (bytes.len() <= limit).then_some(Cow::Borrowed(bytes)),
            ArchivedPieceRecord::Deflated(bytes) => {
                miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, limit).ok().map(Cow::Owned)
            }
        }
    }
}

/// SPIR-V as LEB128 numbers. An odd one is a distance from the latest id, and an even one is a word itself.
///
/// Ids only ever grow, so the same instructions never repeat as words. As distances they do, and then they compress.
pub fn pack_words(words: &[u32]) -> Vec<u8> {
    let (mut bytes, mut latest) = (Vec::with_capacity(2 * words.len()), 0);
    for &word in words {
        let mut code = u64::from(word) << 1;
        if word.abs_diff(latest) <= NEAR {
            code = u64::from(word.wrapping_sub(latest).wrapping_add(NEAR)) << 1 | 1;
            latest = latest.max(word);
        }
        while code >= 0x80 {
            bytes.push(code as u8 | 0x80);
            code >>= 7;
        }
        bytes.push(code as u8);
    }
    bytes
}

fn unpack_words(bytes: &[u8]) -> Vec<u32> {
    let (mut words, mut latest) = (Vec::with_capacity(bytes.len()), 0_u32);
    for number in bytes.split_inclusive(|&byte| byte < 0x80) {
        let code = number.iter().rfold(0, |code, &byte| code << 7 | u64::from(byte & 0x7f));
        let mut word = (code >> 1) as u32;
        if code & 1 == 1 {
            word = latest.wrapping_add(word).wrapping_sub(NEAR);
            latest = latest.max(word);
        }
        words.push(word);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_words_come_back_as_they_were() {
        let mixed = |index: u32| index.wrapping_mul(0x9e37_79b9);
        let ids = (0..5000).flat_map(|id| [id, mixed(id) >> (id % 32), id.saturating_sub(mixed(id) % 70), id + 32]);
        let words: Vec<u32> = ids.chain([0, u32::MAX, 1 << 31]).collect();
        assert_eq!(unpack_words(&pack_words(&words)), words);
    }
}
