//! One graph, and all that its values can name.

use std::cell::RefCell;
use std::collections::HashMap;

use fwc_compiler::analysis::forms::Stage;

use super::{Names, Type};
use crate::library::Library;
use crate::tree::{Literal, Step, Tree, name_of};

pub struct Scope<'a> {
    pub library: &'a Library,
    /// `None` in a subgraph.
    pub stage: Option<Stage>,
    pub graph: &'a Literal,
    pub(super) effect: Option<&'a Literal>,
    pub(super) emitter: Option<&'a Literal>,
    /// The types of named nodes, each worked out once.
    pub(super) types: RefCell<HashMap<String, Type>>,
}

/// A graph that is left out, as `update` may be.
static EMPTY: Literal = Literal::Fields(Vec::new());

impl<'a> Scope<'a> {
    /// For the graph at `path` in an effect, or with an empty path for a subgraph.
    pub fn new(library: &'a Library, definition: &'a Literal, path: &[Step]) -> Option<Self> {
        let stage = match path.last().map(name_of) {
            None => None,
            Some(Some("spawn")) => Some(Stage::Spawn),
            Some(Some("update")) => Some(Stage::Update),
            Some(Some("render")) => Some(Stage::Render),
            Some(_) => return None,
        };
        Some(Self {
            library,
            stage,
            graph: definition.at(path).unwrap_or(&EMPTY),
            effect: stage.map(|_| definition),
            emitter: path.get(..2).and_then(|part| definition.at(part)),
            types: RefCell::default(),
        })
    }

    /// The same place, with another graph in it.
    pub fn with_graph<'b>(&'b self, graph: &'b Literal) -> Scope<'b> {
        Scope { graph, types: RefCell::default(), ..*self }
    }

    /// The named node or subgraph input that a value is wired to, and the part of it that it takes.
    pub fn wire<'v>(&self, value: &'v Literal) -> Option<(&'v str, Option<&'v str>)> {
        let word = value.as_word()?;
        let is_named = |name: &str| {
            ["nodes", "inputs"].iter().any(|map| self.graph.get(map).and_then(|it| it.get(name)).is_some())
        };
        if is_named(word) {
            return Some((word, None));
        }
        word.split_once('.').filter(|(name, _)| is_named(name)).map(|(name, part)| (name, Some(part)))
    }

    pub fn names(&self, names: &Names) -> Vec<String> {
        let attributes = |emitter: &'a Literal| {
            let graphs = ["spawn", "update"].into_iter().filter_map(|graph| emitter.get(graph));
            graphs.flat_map(|graph| graph.map("attributes")).map(|(name, _)| name.to_owned()).collect::<Vec<_>>()
        };
        let mut found = match names {
            Names::Parameters => {
                self.effect.iter().flat_map(|it| it.map("parameters")).map(|(name, _)| name.into()).collect()
            }
            Names::Attributes => self.emitter.map(attributes).unwrap_or_default(),
            Names::InheritedAttributes => {
                let emitters = self.effect.iter().flat_map(|effect| effect.map("emitters"));
                emitters.flat_map(|(_, emitter)| attributes(emitter)).chain(["velocity".into()]).collect()
            }
            Names::Ids(kind) => self.library.ids(kind),
            Names::RegionsOf(texture) => self.library.regions(texture),
        };
        found.sort();
        found.dedup();
        found
    }
}
