//! Compiles one emitter's graphs by themselves, so that tests can run its programs on every back end.

use fwc_runtime::assets::format::WrapRecord;
use fwc_schemas::effects::graph::{ParameterDef, RenderGraph, SpawnGraph, SubgraphDef, UpdateGraph};
use fwc_schemas::{IndexMap, Limits};
pub use fwc_shaders::{ANGLES as ANGLES_WGSL, NUMBERS as NUMBERS_WGSL};
use serde::Deserialize;

pub use super::back::{Dialect, Sampling, write_wgsl};
use super::front::{
    EmitterContext, Geometry, GraphBudget, Library, Mesh, RenderSource, TextureInfo, check_emitter, lower_parameters,
};
pub use super::front::{Parameters, node_names, node_reference, node_schema};
use super::ir::Space;
pub use super::ir::{
    Attribute, EmitterPrograms, Environment, Input, Interval, Output, Program, Query, RenderPrograms, Scalar,
};
pub use super::reach::{Extent, Reach};
use crate::diagnostics::{Code, Finding, Findings};
use crate::prelude::{Link, Place};
use crate::tree::Span;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    #[serde(default)]
    parameters: IndexMap<String, ParameterDef>,
    #[serde(default)]
    subgraphs: IndexMap<String, SubgraphDef>,
    /// The triangles of each model: three positions, then their normals.
    #[serde(default)]
    models: IndexMap<String, Vec<[[f32; 3]; 6]>>,
    /// The regions of each texture.
    #[serde(default)]
    textures: IndexMap<String, IndexMap<String, [f32; 4]>>,
    #[serde(default)]
    local: bool,
    /// Attributes to keep though nothing reads them.
    #[serde(default)]
    keep: Vec<String>,
    spawn: SpawnGraph,
    #[serde(default)]
    update: UpdateGraph,
    render: Option<RenderGraph>,
}

struct InlineLibrary<'s> {
    source: &'s Source,
    at: Place<'s>,
    findings: Findings,
}

impl<'s> Library<'s> for InlineLibrary<'s> {
    fn error(&mut self, code: Code, at: Span, message: String) -> &mut Finding {
        self.findings.error(code, at, message)
    }

    fn warning(&mut self, code: Code, at: Span, message: String) -> &mut Finding {
        self.findings.warning(code, at, message)
    }

    fn subgraph(&mut self, id: &str, _: Span) -> Option<(&'s SubgraphDef, Place<'s>)> {
        Some((self.source.subgraphs.get(id)?, self.at.field("subgraphs").field(id)))
    }

    fn texture(&mut self, id: &str, _: Span) -> Option<TextureInfo> {
        let link = Link::new(self.source.textures.get_index_of(id)?);
        Some(TextureInfo {
            link,
            wrap: WrapRecord::Clamp,
            is_srgb: false,
            blur: [0.0; 2],
            channels: 4,
            range: [0.0, 1.0],
        })
    }

    fn region(&mut self, texture: &str, name: &str, _: Place) -> Option<[f32; 4]> {
        self.source.textures.get(texture)?.get(name).copied()
    }

    fn mesh(&mut self, model: &str, _: Span) -> Option<Mesh> {
        let (index, _, triangles) = self.source.models.get_full(model)?;
        let corners =
            triangles.iter().flat_map(|triangle| [0, 1, 2].map(|corner| (triangle[corner], triangle[corner + 3])));
        let vertices =
            corners.map(|([x, y, z], [nx, ny, nz])| [x, y, z, nx, ny, nz, x, z, 1.0, 1.0, 1.0, 1.0]).collect();
        let triangles =
            (0..triangles.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner)).collect();
        Some(Mesh { link: Link::new(index), vertices, triangles })
    }
}

/// Compiles RON with the fields of `Source`. An error is each mistake's code and message, one a line.
pub fn compile(text: &str) -> Result<(EmitterPrograms, Parameters), String> {
    let report = |findings: &Findings| {
        findings.0.iter().map(|finding| format!("{}: {}\n", finding.code, finding.message)).collect::<String>()
    };
    let mut findings = Findings::default();
    let tree = crate::syntax::ron::parse(text, 0, &mut findings).ok_or_else(|| report(&findings))?;
    let source = Source::deserialize(&tree).map_err(|error| error.to_string())?;
    let at = Place::new(Some(&tree), tree.span);
    let mut library = InlineLibrary { source: &source, at, findings };

    let parameters = lower_parameters(&source.parameters, at.field("parameters"), &mut library);
    let space = if source.local { Space::Local } else { Space::World };
    let setting = EmitterContext { parameters: &parameters, space, budget: &GraphBudget::new(&Limits::default()) };
    let looks: Vec<_> = source
        .render
        .iter()
        .map(|graph| RenderSource { graph, geometry: Geometry::Quad, at: at.field("render") })
        .collect();
    let checked = check_emitter(&source.spawn, &source.update, &looks, &setting, at, &mut library);
    let keep: Vec<&str> = source.keep.iter().map(String::as_str).collect();
    Ok((checked.ok_or_else(|| report(&library.findings))?.finish(&keep), parameters))
}
