//! What the last build knew of the content, for the controls to offer.

use std::collections::BTreeMap;

use fwc_compiler::analysis::forms::{Outline, Schema, ShapeId};
use fwc_compiler::analysis::{Analysis, DefinitionName};
use fwc_compiler::{Diagnostic, Severity};
use fwc_runtime::Bundle;
use fwc_runtime::assets::{Model, Texture};

use crate::tree::{Literal, Step};

pub const EFFECTS: &str = "effects";
pub const SUBGRAPHS: &str = "subgraphs";
pub const TEXTURES: &str = "textures";
pub const MODELS: &str = "models";

pub struct Library {
    pub schema: Schema,
    outlines: BTreeMap<&'static str, Vec<Outline>>,
    /// After inheritance.
    subgraphs: BTreeMap<String, Literal>,
    /// Of the last build that had no errors.
    pub bundle: Option<Bundle>,
}

/// A diagnostic, and the way to what it marks from the top of its file.
#[derive(Clone)]
pub struct Problem {
    pub diagnostic: Diagnostic,
    pub path: Vec<Step>,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.diagnostic.severity == Severity::Error
    }

    /// Its message and advice, without the quoted text.
    pub fn summary(&self) -> String {
        let Diagnostic { message, label, help, .. } = &self.diagnostic;
        [Some(message), label.as_ref(), help.as_ref()].into_iter().flatten().cloned().collect::<Vec<_>>().join("\n")
    }
}

impl Library {
    pub fn gather(analysis: &mut Analysis, bundle: Option<Bundle>) -> Self {
        let outlines =
            BTreeMap::from([EFFECTS, SUBGRAPHS, TEXTURES, MODELS].map(|kind| (kind, analysis.outlines(kind))));
        let subgraph = |Outline { id, .. }: &Outline| {
            let name = DefinitionName { kind: SUBGRAPHS.into(), id: id.clone() };
            Some((id.clone(), analysis.value(&name, &[])?.value?))
        };
        let subgraphs = outlines[SUBGRAPHS].iter().filter_map(subgraph).collect();
        Self { schema: analysis.schema(), outlines, subgraphs, bundle }
    }

    pub fn outlines(&self, kind: &str) -> &[Outline] {
        self.outlines.get(kind).map_or(&[], Vec::as_slice)
    }

    pub fn outline(&self, kind: &str, id: &str) -> Option<&Outline> {
        self.outlines(kind).iter().find(|outline| outline.id == id)
    }

    /// Those that content can name, so no templates.
    pub fn ids(&self, kind: &str) -> Vec<String> {
        self.outlines(kind).iter().filter(|it| !it.is_abstract).map(|it| it.id.clone()).collect()
    }

    /// Whether a definition has this id, or had it and may still be named so.
    pub fn is_taken(&self, kind: &str, id: &str) -> bool {
        let was_effect = |bundle: &Bundle| bundle.find::<fwc_runtime::effects::Effect>(id).is_ok();
        self.outline(kind, id).is_some() || kind == EFFECTS && self.bundle.as_ref().is_some_and(was_effect)
    }

    pub fn shape_of(&self, kind: &str) -> Option<ShapeId> {
        let shapes = self.schema.shapes();
        Some(shapes.kinds[shapes.kind_named(kind)?].definition)
    }

    pub fn subgraph(&self, id: &str) -> Option<&Literal> {
        self.subgraphs.get(id)
    }

    pub fn regions(&self, texture: &str) -> Vec<String> {
        let texture = self.bundle.as_ref().and_then(|bundle| bundle.lookup::<Texture>(texture).ok());
        texture.iter().flat_map(Texture::regions).map(|(name, _)| name.into()).collect()
    }

    pub fn model_nodes(&self, model: &str) -> Vec<String> {
        let model = self.bundle.as_ref().and_then(|bundle| bundle.lookup::<Model>(model).ok());
        model.iter().flat_map(Model::nodes).filter_map(|node| Some(node.name()?.into())).collect()
    }
}
