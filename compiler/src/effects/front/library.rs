//! What a graph needs from the rest of the content.

use fwc_runtime::assets::Texture;
use fwc_schemas::Ref;
use fwc_schemas::assets::{ModelDef, TextureDef};
use fwc_schemas::effects::graph::SubgraphDef;

use crate::diagnostics::{Code, Finding};
use crate::media::models::Models;
use crate::media::textures::region_uv;
use crate::prelude::*;
use crate::tree::Span;

/// Three positions, then their three normals.
pub type Triangle = [[f32; 3]; 6];

/// A look-up that gives `None` has reported why, or the definition's own mistake has been.
pub trait Library<'s> {
    fn error(&mut self, code: Code, at: Span, message: String) -> &mut Finding;
    fn warning(&mut self, code: Code, at: Span, message: String) -> &mut Finding;
    fn subgraph(&mut self, id: &str, at: Span) -> Option<(&'s SubgraphDef, Place<'s>)>;
    fn texture(&mut self, id: &str, at: Span) -> Option<Link<Texture>>;
    /// A named rectangle of a texture, as u, v, width and height.
    fn region(&mut self, texture: &str, name: &str, at: Place) -> Option<[f32; 4]>;
    fn triangles(&mut self, model: &str, at: Span) -> Option<Vec<Triangle>>;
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

    fn texture(&mut self, id: &str, at: Span) -> Option<Link<Texture>> {
        let reference = self.check_id::<TextureDef>(id, at)?;
        Some(self.link(&reference))
    }

    fn region(&mut self, texture: &str, name: &str, at: Place) -> Option<[f32; 4]> {
        region_uv(&Ref::new(texture), name, at, self)
    }

    fn triangles(&mut self, model: &str, at: Span) -> Option<Vec<Triangle>> {
        let reference = self.check_id::<ModelDef>(model, at)?;
        let geometry = self.lowered::<Models>(&reference)?.geometry();
        let triangle = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|index| &geometry.vertices[index as usize]);
            [a.position, b.position, c.position, a.normal, b.normal, c.normal]
        };
        Some(geometry.indices.as_chunks().0.iter().map(triangle).collect())
    }
}
