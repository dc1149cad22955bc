//! What a graph needs from the rest of the content.

use fwc_runtime::assets::format::WrapRecord;
use fwc_runtime::assets::{Model, Texture, Vertex};
use fwc_schemas::Ref;
use fwc_schemas::assets::{ModelDef, TextureDef};
use fwc_schemas::effects::graph::SubgraphDef;

use crate::diagnostics::{Code, Finding};
use crate::media::models::Models;
use crate::media::textures::{Textures, region};
use crate::prelude::*;
use crate::tree::Span;

/// What decides how a texture is sampled.
#[derive(Clone)]
pub struct TextureInfo {
    pub link: Link<Texture>,
    pub wrap: WrapRecord,
    /// Whether a sample is the file's value decoded as sRGB.
    pub is_srgb: bool,
    /// How far in u and v `max_size` has blurred each part of an atlas into the next.
    pub blur: [f32; 2],
    /// As `PixelFormat::channels`. The GPU gives a grey texture as red.
    pub channels: usize,
    /// The least and the greatest value of any channel.
    pub range: [f32; 2],
}

/// A model at rest, as one mesh.
pub struct Mesh {
    pub link: Link<Model>,
    /// Position, normal, uv and colour.
    pub vertices: Vec<[f32; 12]>,
    pub triangles: Vec<[u32; 3]>,
}

/// A look-up that gives `None` has reported why, or the definition's own mistake has been.
pub trait Library<'s> {
    fn error(&mut self, code: Code, at: Span, message: String) -> &mut Finding;
    fn warning(&mut self, code: Code, at: Span, message: String) -> &mut Finding;
    fn subgraph(&mut self, id: &str, at: Span) -> Option<(&'s SubgraphDef, Place<'s>)>;
    fn texture(&mut self, id: &str, at: Span) -> Option<TextureInfo>;
    /// A named rectangle of a texture, as u, v, width and height.
    fn region(&mut self, texture: &str, name: &str, at: Place) -> Option<[f32; 4]>;
    fn mesh(&mut self, model: &str, at: Span) -> Option<Mesh>;
}

impl<'s, 'c: 's> Library<'s> for Context<'c> {
    fn error(&mut self, code: Code, at: Span, message: String) -> &mut Finding {
        Context::error(self, code, at, message)
    }

    fn warning(&mut self, code: Code, at: Span, message: String) -> &mut Finding {
        Context::warning(self, code, at, message)
    }

    fn subgraph(&mut self, id: &str, at: Span) -> Option<(&'s SubgraphDef, Place<'s>)> {
        let reference = self.check_id::<SubgraphDef>(id, at)?;
        self.def(&reference)
    }

    fn texture(&mut self, id: &str, at: Span) -> Option<TextureInfo> {
        let reference = self.check_id::<TextureDef>(id, at)?;
        let texture = self.lowered::<Textures>(&reference)?;
        Some(TextureInfo {
            link: self.link(&reference),
            wrap: texture.record.wrap,
            is_srgb: texture.is_srgb_file,
            blur: texture.blur,
            channels: texture.format.channels(),
            range: texture.record.range,
        })
    }

    fn region(&mut self, texture: &str, name: &str, at: Place) -> Option<[f32; 4]> {
        region(&Ref::new(texture), name, at, self).map(|region| region.uv)
    }

    fn mesh(&mut self, model: &str, at: Span) -> Option<Mesh> {
        let reference = self.check_id::<ModelDef>(model, at)?;
        let geometry = self.lowered::<Models>(&reference)?.geometry();
        let vertices = bytemuck::cast_slice(Vertex::bytes(&geometry.vertices)).to_vec();
        Some(Mesh { link: self.link(&reference), vertices, triangles: geometry.indices.as_chunks().0.to_vec() })
    }
}
