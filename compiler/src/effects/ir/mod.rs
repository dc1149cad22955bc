//! The intermediate representation: the scalar, branch-free code that every graph is lowered to.
//!
//! A [`Program`] is a list of instructions whose operands point backwards, from [`Input`]s that the runtime supplies
//! to [`Output`]s that it stores. There are no vectors, loops or calls, so a back end only has to spell about thirty
//! instructions. Nodes build programs through [`Builder`], which folds constants and shares equal work as it goes.
//! An author's numbers are not constants: `numbers` says why. A program can also be evaluated, or run on intervals to
//! find the ranges of its outputs.
//!
//! This module imports neither `front` nor `back`.

mod builder;
mod curve;
mod emitter;
mod evaluate;
mod interval;
mod matrix;
mod numbers;
mod op;
mod ports;
mod program;
mod symbol;
mod vector;

pub(crate) use builder::Builder;
pub(crate) use curve::{Key, curve};
pub use emitter::{Attribute, EmitterPrograms, Inherit, RenderPrograms, Space};
pub use evaluate::Environment;
pub use interval::Interval;
pub(crate) use matrix::Matrix;
pub(crate) use op::{Binary, Id, Op, Type, Unary};
pub use op::{Query, Scalar};
pub(crate) use ports::Rate;
pub use ports::{Input, Output};
pub use program::Program;
pub(crate) use symbol::{Bool, Float, Operand, Uint};
pub(crate) use vector::Vector;
