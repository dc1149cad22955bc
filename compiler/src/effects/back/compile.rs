//! From a shader's IR to what a bundle stores of it.

use fwc_runtime::Platform;
use fwc_runtime::effects::format::{EntryRecord, PieceRecord, ShaderRecord, pack_words};
use indexmap::IndexSet;
use twox_hash::XxHash3_64;

use super::spirv::{translate, validate};
use super::{Shader, Wgsl};
use crate::prelude::Context;

/// A shader in every tier that the platform uses.
pub struct CompiledShader {
    id: u64,
    kernel: Option<u64>,
    generated: PieceRecord,
    templates: Vec<&'static str>,
    portable_templates: Option<Vec<&'static str>>,
    /// Each entry point's name and SPIR-V.
    entries: Vec<(String, Option<PieceRecord>)>,
}

/// An error says why the shader is not valid.
pub fn compile(shader: &Shader, cx: &Context) -> Result<CompiledShader, String> {
    let wgsl = shader.wgsl();
    let (text, portable) = (wgsl.text(), wgsl.portable());
    // A browser takes no SPIR-V. Every other platform has Vulkan on some devices, and needs WGSL on the rest.
    let has_spirv = cx.platform() != Some(Platform::Web);
    let (generated, entries) = cx.cached_value(&[b"shader", text.as_bytes(), &[has_spirv.into()]], || {
        if let Some(portable) = &portable {
            validate(&portable.text())?;
        }
        let (module, info) = validate(&text)?;
        let mut entries: Vec<_> = module.entry_points.iter().map(|entry| (entry.name.clone(), None)).collect();
        if has_spirv {
            for ((_, spirv), words) in entries.iter_mut().zip(translate(module, &info)?) {
                *spirv = Some(PieceRecord::deflated(&pack_words(&words)));
            }
        }
        Ok::<_, String>((PieceRecord::deflated(wgsl.generated.as_bytes()), entries))
    })?;
    Ok(CompiledShader {
        id: XxHash3_64::oneshot(text.as_bytes()),
        kernel: shader.kernel().map(|kernel| kernel.id()),
        generated,
        templates: wgsl.templates,
        portable_templates: portable.map(|portable| portable.templates),
        entries,
    })
}

/// The pieces of all of a bundle's shaders, each held once.
#[derive(Default)]
pub struct Pieces {
    pieces: IndexSet<PieceRecord>,
    templates: foldhash::HashMap<&'static str, u32>,
}

impl Pieces {
    pub fn add_shader(&mut self, shader: &CompiledShader) -> ShaderRecord {
        let generated = self.add(shader.generated.clone());
        let mut wgsl = |templates: &Vec<&'static str>| {
            [generated].into_iter().chain(templates.iter().map(|template| self.add_template(template))).collect()
        };
        let (wgsl, portable_wgsl) = (wgsl(&shader.templates), shader.portable_templates.as_ref().map(wgsl));
        let entries = shader
            .entries
            .iter()
            .map(|(name, spirv)| EntryRecord { name: name.clone(), spirv: spirv.clone().map(|spirv| self.add(spirv)) });
        ShaderRecord { id: shader.id, wgsl, portable_wgsl, kernel: shader.kernel, entries: entries.collect() }
    }

    pub fn finish(self) -> Vec<PieceRecord> {
        self.pieces.into_iter().collect()
    }

    fn add(&mut self, piece: PieceRecord) -> u32 {
        self.pieces.insert_full(piece).0 as u32
    }

    /// Every shader reads these, so they are not compressed.
    fn add_template(&mut self, template: &'static str) -> u32 {
        let add = || self.pieces.insert_full(PieceRecord::Plain(Wgsl::piece(template).into_bytes())).0 as u32;
        *self.templates.entry(template).or_insert_with(add)
    }
}
