//! The scalar, branch-free code that every graph is lowered to.
//!
//! Nodes build it through [`Builder`], which folds and shares as it goes. A finished [`Program`] is
//! what the back ends read: WGSL, Rust, the evaluator and interval analysis.

mod builder;
mod evaluate;
mod interval;
mod matrix;
mod op;
mod ports;
mod program;
mod rust;
mod symbol;
mod vector;
mod wgsl;

pub(crate) use builder::Builder;
pub use evaluate::Environment;
pub use interval::Interval;
pub(crate) use matrix::Matrix;
pub use op::Scalar;
pub(crate) use op::{Id, Op};
pub(crate) use ports::Rate;
pub use ports::{Input, Output};
pub use program::Program;
pub(crate) use rust::{Loop, Source};
pub(crate) use symbol::{Bool, Float, Operand, Uint};
pub(crate) use vector::Vector;
pub use wgsl::Dialect;
