//! One frame's work on a definition. Every panel gets this, and the window writes what they leave in it.

use fwc_compiler::analysis::DefinitionName;

use crate::document::Definition;
use crate::library::{Library, Problem};
use crate::tree::{Literal, Step};

pub struct Edit<'a> {
    pub library: &'a Library,
    /// As it was when the frame began.
    pub definition: &'a Definition,
    /// Its problems, with paths from the definition.
    pub problems: &'a [Problem],
    /// What the definition is to become.
    pub value: Literal,
    /// The path to what the inspector shows.
    pub selection: Vec<Step>,
    pub commands: Vec<Command>,
}

/// What is asked of the window, beyond a new value.
#[derive(Clone)]
pub enum Command {
    Save,
    Undo,
    Redo,
    Show(DefinitionName),
    /// The part at this path, once the definition is shown.
    Select(Vec<Step>),
    OpenGallery,
    NewSubgraph,
    /// A copy of the definition, or one that extends it.
    Duplicate {
        inherits: bool,
    },
    Delete,
    /// The entry at this path, or with an empty one the definition.
    AskName(Vec<Step>),
    Override(Vec<Step>),
    Inherit(Vec<Step>),
    Refuse(String),
}

impl<'a> Edit<'a> {
    /// The problems at or inside a path, errors first.
    pub fn problems_in(&self, path: &[Step]) -> Vec<&'a Problem> {
        let mut found: Vec<_> = self.problems.iter().filter(|problem| problem.path.starts_with(path)).collect();
        found.sort_by_key(|problem| !problem.is_error());
        found
    }
}
