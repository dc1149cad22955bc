//! Effect graphs: the checker, each node, and the back ends.

mod analysis;
mod catalogue;
mod collisions;
pub mod cpu;
mod curves;
mod distributions;
mod gpu;
mod limits;
mod mistakes;
mod mutations;
mod programs;
mod random_graphs;
mod rig;
mod values;
