//! The front end: from authored node graphs to checked IR.
//!
//! `nodes` is the catalogue. `checker` walks one graph, reports its mistakes and builds its IR. `spawn`, `update` and
//! `render` say what each kind of graph reads and writes, and `emitter` joins the three through their attributes.

mod budget;
mod checker;
pub mod codes;
mod emitter;
mod library;
pub(crate) mod nodes;
mod parameters;
mod placement;
mod reference;
mod render;
mod schema;
mod spawn;
mod subgraphs;
mod syntax;
mod update;

pub use budget::GraphBudget;
pub use codes::CODES;
pub use emitter::{CheckedEmitter, EmitterContext, check_emitter};
pub use library::{Library, Mesh, TextureInfo};
pub use parameters::{Parameter, Parameters, literal_floats, lower_parameters};
pub use reference::{node_names, node_reference};
pub use render::{Geometry, RenderSource, compile_mesh};
pub use schema::node_schema;
pub use subgraphs::Subgraphs;
