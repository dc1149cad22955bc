//! From authored node graphs to checked programs.

mod allowance;
mod checker;
pub mod codes;
mod emitter;
mod kernels;
mod library;
mod parameters;
mod reach;
mod reference;
mod render;
mod schema;
mod spawn;
mod subgraphs;
mod syntax;
mod update;
pub mod workbench;

pub use allowance::Allowance;
pub use codes::CODES;
pub use emitter::{Attribute, CheckedEmitter, EmitterPrograms, Inherit, Setting, Space, check_emitter};
pub use kernels::{kernel_hash, kernels_module};
pub use library::Library;
pub use parameters::{Parameter, Parameters, literal_floats, lower_parameters};
pub use reach::Reach;
pub use render::{Geometry, Look, RenderPrograms, compile_mesh};
pub use schema::node_schema;
pub use subgraphs::Subgraphs;
pub use syntax::parse_color;
